/* The kinds of change that are single calls, and that no command shares. */
#ifndef SHOVE_EDIT_COMMANDS_CALLS_H
#define SHOVE_EDIT_COMMANDS_CALLS_H

#include "edit/transaction.h"

request_handler call_remove, call_set_several, call_move, call_add_load, call_attach, call_detach, call_push, call_cut;
request_handler call_write_mail, call_set_mailbox, call_add_room, call_add_path, call_interact;

#endif
