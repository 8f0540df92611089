/* Velocities, forces and impulses from an owner. Each costs what a push of no distance would. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_MOTION_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_MOTION_H

#include "systems/owners/rights/principal.h"
#include "world/objects/forces.h"

/* One of the velocities is null. This is not called for the level. */
shove_status object_launch_for(const principal *who, object *it, const dvec3 *velocity, const dvec3 *spin);
/* The load has passed `check_load`. */
shove_status object_add_load_for(const principal *who, object *it, const applied_load *asked);

#endif
