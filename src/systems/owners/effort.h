/* Motion measured in N s, which is what tanks hold. */
#ifndef SHOVE_SYSTEMS_OWNERS_EFFORT_H
#define SHOVE_SYSTEMS_OWNERS_EFFORT_H

#include "systems/characters/character.h"
#include "world/objects/pose.h"

static inline bool takes_spin(const object *it) {
    return it->mobility == SHOVE_RIGID && (SETTING(it, uint32_t, locked) & SHOVE_LOCK_TURN) != SHOVE_LOCK_TURN;
}

/* The linear impulse that carries as much kinetic energy as this angular one, which is in the body's axes. */
double spin_effort(const shove_body_def *body, dvec3 angular);
/* The same for an object, in world axes; 0 if it ignores spin. */
shove_status object_spin_effort(shove_world *world, const object *it, dvec3 angular, double *effort);
/* The effort that would give the body this spin from rest, which is in its axes. */
double effort_of_spinning(const shove_body_def *body, dvec3 spin);

/* The object's mass, inertia and the like. The shape and the surfaces are left out. */
shove_status object_body(shove_world *world, const object *it, shove_body_def *body);

/* The speed that an owner may bring the object to. It is never less than it has. */
static inline double top_speed_of(const shove_world *world, const shove_budgets *limits, const object *it, dvec3 now) {
    double most = is_person(it) ? fmin(limits->max_speed, world->def.push.max_attachment_speed) : limits->max_speed;
    return fmax(most, dvec3_length(now));
}

#endif
