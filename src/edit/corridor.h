/* Every change by a player or a script goes down this corridor, where its form is checked, listeners hear of it, its
 * owner's rights and budgets are applied, and it becomes an undo step. */
#ifndef SHOVE_EDIT_CORRIDOR_H
#define SHOVE_EDIT_CORRIDOR_H

#include "edit/request.h"

/* Makes the change whole, or refuses it and tells the host why. A refusal leaves the world and the accounts as they
 * were. It may bring the request's values to their fields' own forms. */
shove_status edit_submit(shove_world *world, request *asked);

#endif
