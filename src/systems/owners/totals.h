/* What each owner has. An object or a joint leaves the totals before its settings change, and enters them afterwards.
 * The accounts that it names are open. */
#ifndef SHOVE_SYSTEMS_OWNERS_TOTALS_H
#define SHOVE_SYSTEMS_OWNERS_TOTALS_H

#include "systems/owners/accounts.h"

void accounts_enter(shove_world *world, object *it);
void accounts_leave(shove_world *world, object *it);
void accounts_enter_joint(shove_world *world, joint *it);
void accounts_leave_joint(shove_world *world, joint *it);

#endif
