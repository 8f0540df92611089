/* Making, changing and removing objects. */
#ifndef SHOVE_WORLD_OBJECTS_OBJECTS_H
#define SHOVE_WORLD_OBJECTS_OBJECTS_H

#include "world/errors.h"

static inline bool same_vector(dvec3 a, dvec3 b) { return is_zero(dvec3_sub(a, b)); }

static inline bool same_pose(shove_pose a, shove_pose b) {
    dquat p = a.rotation, q = b.rotation;
    return same_vector(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

/* The attributes that would spawn the object as it now stands. */
void object_describe(const shove_world *world, const object *it, shove_object_def *def);
/* Gives the object all of these attributes but its name, or changes nothing. Each field is already in its range. */
shove_status object_configure(shove_world *world, object *it, shove_object_def *def);
shove_status object_spawn(shove_world *world, const shove_object_def *given, shove_id *id);
/* Refuses what `object_configure` would, or for a null `it` what `object_spawn` would, a name that is taken apart. It
 * changes nothing. */
shove_status object_check(shove_world *world, const object *it, const shove_object_def *given);
void object_remove(shove_world *world, object *it);

#endif
