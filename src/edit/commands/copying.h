/* The commands that make copies. */
#ifndef SHOVE_EDIT_COMMANDS_COPYING_H
#define SHOVE_EDIT_COMMANDS_COPYING_H

#include "edit/transaction.h"

request_handler do_duplicate, do_blueprint;

#endif
