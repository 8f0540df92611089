/* An object as it is, or as it would be. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_DRAFT_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_DRAFT_H

#include "world/objects/body.h"

typedef struct draft {
    shove_object_def def;
    body_plan plan;
    shove_pose frame; /* of its body */
} draft;

/* On success the caller ends it with `draft_release`. The second is for the object as it now stands. */
shove_status draft_make(shove_world *world, const shove_object_def *def, draft *made);
shove_status draft_of_object(shove_world *world, const object *it, draft *made);
void draft_release(draft *made);

/* What `object_frame` would give for an object with these attributes. */
shove_pose frame_of_def(const shove_object_def *def);
/* It has a body, and is not a sensor. */
bool draft_is_solid(const draft *it);
static inline dvec3 draft_center(const draft *it) { return pose_point(it->frame, it->plan.body.center_of_mass); }
/* How far the shape may reach from this point in its frame. */
double reach_from(const shove_shape *shape, dvec3 point);

#endif
