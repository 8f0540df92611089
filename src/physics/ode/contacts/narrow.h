/* The points where two parts overlap. */
#ifndef SHOVE_ODE_CONTACTS_NARROW_H
#define SHOVE_ODE_CONTACTS_NARROW_H

#include "physics/ode/state.h"

enum { MOST_POINTS = 16 };

/* Writes up to MOST_POINTS, with normals from a to b, and returns how many. */
uint32_t ode_collide(ode_backend *self, ode_part *a, ode_part *b, ode_contact *points);
/* Unlike contacts, this also holds for a part that lies wholly inside another. */
bool ode_parts_overlap(const ode_backend *self, const ode_part *a, const ode_part *b);
/* Whether the travel takes the part into the other from outside, by more than SURFACE_LAYER. */
bool ode_runs_into(const ode_part *part, const ode_part *other, dvec3 travel);

#endif
