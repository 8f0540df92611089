/* Keeps the last step's motion from taking one part deep into another. Parts are still where the step began. */
#ifndef SHOVE_ODE_HOLDS_H
#define SHOVE_ODE_HOLDS_H

#include "physics/ode/impact.h"
#include "physics/ode/state.h"

#define SKIN 0.005 /* m: how deep a thick part is held, well past SURFACE_LAYER so that ODE finds the contact */

static inline double skin_of(const shape_part *shape) { return lesser(SKIN, SKIN_SHARE * thickness_of(shape)); }

/* Holds back the first part's body, which is free, or lifts it and marks it `lifted`. */
void ode_hold(ode_backend *self, uint32_t id, uint32_t other_id, bool may_lift);
/* How far a turn about the centre of mass moves the part's surface, at most. A capsule turns as its segment does. */
double ode_swing(const ode_part *part, const ode_body *body, dvec3 turn);
/* Of the body's centre, as the obstacle saw it. */
dvec3 ode_travel_past(const ode_body *body, const ode_body *obstacle);

#endif
