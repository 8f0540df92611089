/* Motion clamping: cuts a body's last step short at the time of impact. Parts are still where the step began. */
#ifndef SHOVE_ODE_CONTINUOUS_CLAMPING_H
#define SHOVE_ODE_CONTINUOUS_CLAMPING_H

#include "physics/ode/continuous/impact.h"
#include "physics/ode/state.h"

#define SKIN 0.005 /* m: how deep a thick part is stopped, well past SURFACE_LAYER so that ODE finds the contact */

static inline double skin_of(const shape_part *shape) { return lesser(SKIN, SKIN_SHARE * thickness_of(shape)); }

/* Clamps the motion of the first part's body, which is free, or lifts it and marks it `lifted`. */
void ode_clamp_motion(ode_backend *self, uint32_t id, uint32_t other_id, bool may_lift);
/* How far a turn about the centre of mass moves the part's surface, at most. A capsule turns as its segment does. */
double ode_turn_arc(const ode_part *part, const ode_body *body, dvec3 turn);
/* Of the body's centre, as the obstacle saw it. */
dvec3 ode_travel_past(const ode_body *body, const ode_body *obstacle);

#endif
