/* Resizing what a gun holds, with all that is jointed to it or rides on it, about the grabbed point. */
#ifndef SHOVE_EDIT_COMMANDS_RESIZING_H
#define SHOVE_EDIT_COMMANDS_RESIZING_H

#include "edit/transaction.h"

request_handler do_resize;

#endif
