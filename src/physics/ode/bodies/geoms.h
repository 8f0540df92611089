/* ODE's geoms for parts. */
#ifndef SHOVE_ODE_BODIES_GEOMS_H
#define SHOVE_ODE_BODIES_GEOMS_H

#include "physics/ode/state.h"

/* Whether ODE's own colliders serve for it. */
static inline bool ode_has_shape(const shape_part *shape) { return shape->kind <= PART_BOX && !is_thin(shape); }

/* The part's geom, made and placed. Any other shape has a box about it, for ODE's space. */
dGeomID ode_geom(ode_backend *self, ode_part *part);
void ode_destroy_geom(ode_backend *self, ode_part *part);
uint32_t ode_geom_part(dGeomID geom);

#endif
