/* The most that an owner may make of an object. What the level has put beyond a cap may stay so, but go no further.
 * These are not called for the level. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_CAPS_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_CAPS_H

#include "systems/owners/rights/draft.h"
#include "systems/owners/rights/principal.h"

/* Refuses what is beyond a cap, and further beyond it than `before`, which is null for a new object. */
shove_status check_caps(const principal *who, const object *it, const draft *before, const draft *after);
/* For a script of the owner's that takes the place of one of `replaced` bytes. */
shove_status check_source(const principal *who, size_t replaced, const char *source);

#endif
