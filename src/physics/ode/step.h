/* Steps the ODE back end. */
#ifndef SHOVE_ODE_STEP_H
#define SHOVE_ODE_STEP_H

#include "physics/ode/state.h"

shove_status ode_step(void *backend, double seconds, shove_vec3 gravity);

static inline void ode_warn(const ode_backend *self, const char *message) {
    if (self->def.warn)
        self->def.warn(self->def.context, message);
}

#endif
