/* What is static over and under a body, which tells whether it is in the ground or in a room. All use `nearby`. */
#ifndef SHOVE_ODE_OVERLAP_GROUND_H
#define SHOVE_ODE_OVERLAP_GROUND_H

#include "collide/queries/query.h"
#include "physics/ode/state.h"

static inline dvec3 up_in(const ode_backend *self) { return dvec3_unit_or(reversed(self->gravity), NO_VECTOR); }

/* Into `nearby`. */
void ode_find_static(ode_backend *self, aabb box);
/* The first static part on a ray from the body's centre that would stop it, or 0. */
uint32_t ode_probe_static(ode_backend *self, const ode_body *body, dvec3 direction, double reach, part_hit *nearest);
/* Whether its centre is in the open, with a floor somewhere under it. */
bool ode_is_above_floor(ode_backend *self, const ode_body *body);
/* The heightfield that its centre is `depth` under, or 0 if it has none, or has something to land on. */
uint32_t ode_buried_under(ode_backend *self, const ode_body *body, double *depth);

#endif
