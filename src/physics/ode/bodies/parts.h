/* The parts of bodies, and the two trees that find them: ODE's spaces search by visiting every geom. */
#ifndef SHOVE_ODE_BODIES_PARTS_H
#define SHOVE_ODE_BODIES_PARTS_H

#include "physics/ode/state.h"

/* After this, adding `extra` parts cannot fail. Nor, ever, can moving one from tree to tree. */
bool ode_reserve_parts(ode_backend *self, uint32_t extra);
void ode_add_parts(ode_backend *self, shove_body id, const shove_surface *surfaces);
void ode_remove_parts(ode_backend *self, ode_body *body);
/* Brings the parts to their body's pose. */
void ode_place_parts(ode_backend *self, ode_body *body);
/* Moves the parts to the tree that `body->awake` now calls for. */
void ode_refile_parts(ode_backend *self, ode_body *body);

/* A box in single precision that holds `bounds` at `pose`. */
aabb ode_world_box(aabb bounds, shove_pose pose);
/* Brought up to date. */
const tree *ode_tree(ode_backend *self, int which);
/* Appends the parts whose boxes overlap this one to `nearby`, in ascending order. */
void ode_find_parts(ode_backend *self, int which, aabb box);

#endif
