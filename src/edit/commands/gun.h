/* The commands that work a gun. */
#ifndef SHOVE_EDIT_COMMANDS_GUN_H
#define SHOVE_EDIT_COMMANDS_GUN_H

#include "edit/transaction.h"
#include "systems/gun/gun.h"

request_handler do_aim, do_reel, do_turn, do_snap, do_mode, do_freeze, do_release, do_throw;

/* The actor's gun, which must hold something; else null, with the refusal recorded. If the grab is still the last undo
 * step, the command becomes part of it. */
gun *holding_gun(transaction *tx);
/* The actor's gun, to be read. If it has never used one, that is `unused`, so that a refusal leaves it without. */
const gun *peek_gun(const transaction *tx, gun *unused);
/* Refuses a player's tool that is too far from its holder. */
shove_status check_arm(const transaction *tx, dvec3 tool);
/* Placing does not wait for a step, so that one can build in a paused world. */
shove_status follow_tool(const transaction *tx, gun *self);

#endif
