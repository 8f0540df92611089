/* Mends contacts at the seams between static parts. */
#ifndef SHOVE_ODE_CONTACTS_SEAMS_H
#define SHOVE_ODE_CONTACTS_SEAMS_H

#include "physics/ode/state.h"

static inline bool may_have_seams(const ode_backend *self, const ode_part *fixed, const ode_part *moving) {
    return moving->among_static && body_of(self, fixed)->def.motion == SHOVE_MOTION_STATIC &&
           fixed->shape->kind != PART_CAPSULE;
}

/* Contacts are in a's frame, as the kernels give them. Both use `nearby`. */
void ode_mend_patch(ode_backend *self, const ode_part *a, const ode_part *b, transform pose, vec3 travel, patch *found);
void ode_mend_points(ode_backend *self, const ode_part *a, const ode_part *b, transform pose, vec3 travel,
                     contact_points *found);

#endif
