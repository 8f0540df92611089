/* Taking hold of what a gun points at. */
#ifndef SHOVE_EDIT_COMMANDS_GRABBING_H
#define SHOVE_EDIT_COMMANDS_GRABBING_H

#include "edit/transaction.h"

request_handler do_grab;

#endif
