/* The commands that make, change and remove things. */
#ifndef SHOVE_EDIT_COMMANDS_BUILDING_H
#define SHOVE_EDIT_COMMANDS_BUILDING_H

#include "edit/transaction.h"

request_handler do_spawn, do_join, do_set; /* these serve the single calls too */
request_handler do_remove, do_paint, do_cut;

/* Sets a field of a thing that the owner may edit. A refusal names the thing. */
shove_status tx_set(const transaction *tx, shove_id id, const shove_field *field, shove_value value);

#endif
