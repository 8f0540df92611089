/* What owners pay for in each step: forces, motors, scripted objects and physics work. */
#ifndef SHOVE_SYSTEMS_OWNERS_STEP_H
#define SHOVE_SYSTEMS_OWNERS_STEP_H

#include "world/errors.h"

/* No script runs between these and the back end's step, so that none can slip past its bill. */
shove_status owners_before_physics(shove_world *world);
shove_status owners_after_physics(shove_world *world, const shove_backend_report *report);

#endif
