/* The commands of a player's own body: moving, pushing, sitting, and its tool. */
#ifndef SHOVE_EDIT_COMMANDS_PLAYERS_H
#define SHOVE_EDIT_COMMANDS_PLAYERS_H

#include "edit/transaction.h"

request_handler do_push, do_walk, do_jump, do_fly, do_sit, do_stand, do_equip, do_input;

#endif
