/* Depenetration, for bodies that are deeper in others than their contacts can undo, or have been put under a
 * heightfield. */
#ifndef SHOVE_ODE_OVERLAP_DEPENETRATION_H
#define SHOVE_ODE_OVERLAP_DEPENETRATION_H

#include "physics/ode/state.h"

/* Where this step's contacts would not part two bodies, replaces them with a push that does. */
void ode_depenetrate(ode_backend *self);

/* All that is static counts as one body. */
static inline shove_body obstacle_of(const ode_backend *self, const ode_part *part) {
    return body_of(self, part)->def.motion == SHOVE_MOTION_STATIC ? SHOVE_NO_BODY : part->body;
}

/* Whether the body has a path out of what has the part, in this step. */
static inline bool has_escape(const ode_backend *self, const ode_body *body, const ode_part *from) {
    return body->escape.step == self->step && body->escape.from == obstacle_of(self, from);
}

/* Whether it is pushed along that path. */
static inline bool is_escaping(const ode_backend *self, const ode_body *body, const ode_part *from) {
    return has_escape(self, body, from) && body->escape.pushed;
}

#endif
