/* Where an owner may put a solid. Overlap is removed with whatever force it takes, so putting one into a stranger would
 * be a push that nobody pays for. Looking is charged as physics work. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_PLACING_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_PLACING_H

#include "systems/owners/rights/draft.h"
#include "systems/owners/rights/principal.h"

/* Refuses to put a solid where it would shove or cage a stranger, or make too much work. `it` and `before` are null for
 * a new object. With `strict`, what nothing can move may not be put into the owner's own bodies either. This and the
 * next are not called for the level. */
shove_status check_place(const principal *who, const object *it, const draft *before, const draft *after, bool strict);
/* Charges for splitting the meshes of a dynamic body that is the first with its shape, or refuses an owner in debt. */
shove_status charge_splitting(const principal *who, const draft *after);

/* As `shove_check_placing`. */
shove_status check_placing(const principal *who, shove_id id, const shove_object_def *def);

#endif
