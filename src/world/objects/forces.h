/* Forces, torques and impulses from a caller. */
#ifndef SHOVE_WORLD_OBJECTS_FORCES_H
#define SHOVE_WORLD_OBJECTS_FORCES_H

#include "world/errors.h"

typedef struct applied_load {
    const char *name; /* of the argument, for messages */
    bool instant;     /* an impulse, not a force */
    dvec3 linear, angular;
    const dvec3 *point; /* where `linear` acts; null for the centre of mass */
} applied_load;

/* Whether its numbers are in range. If not, it records the refusal. */
bool check_load(shove_world *world, const applied_load *given);
/* Its angular part about the object's centre of mass. */
dvec3 load_moment(const shove_world *world, const object *it, const applied_load *given);
/* The load has passed `check_load`. */
shove_status object_add_load(shove_world *world, object *it, const applied_load *given);

#endif
