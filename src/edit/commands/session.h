/* The commands that are about no one thing: undo, redo, and the switch of back end. */
#ifndef SHOVE_EDIT_COMMANDS_SESSION_H
#define SHOVE_EDIT_COMMANDS_SESSION_H

#include "edit/transaction.h"

request_handler do_undo, do_backend;

#endif
