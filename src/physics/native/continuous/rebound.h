/* Boxes and contacts are made for the velocities of the step's start, but a bounce sends its bodies off within the
 * step. So before it is solved, they and all that they could pass it on to have their boxes widened for that. So do a
 * chain's links when it is jerked, for a slack one would be pulled through the next. */
#ifndef SHOVE_NATIVE_CONTINUOUS_REBOUND_H
#define SHOVE_NATIVE_CONTINUOUS_REBOUND_H

#include "physics/native/state.h"

/* Call after the narrow phase. If it sets `widened`, pairs must be found and collided again. False when out of
 * memory. */
bool rebounds_widen(native *self, bool *widened);

#endif
