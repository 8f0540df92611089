/* Putting objects somewhere, and giving them velocities. */
#ifndef SHOVE_WORLD_OBJECTS_MOTION_H
#define SHOVE_WORLD_OBJECTS_MOTION_H

#include "base/math/rotation.h"
#include "world/objects/pose.h"

/* The values are already checked. A null velocity stays as it is. */
shove_status object_place(shove_world *world, object *it, shove_pose pose);
shove_status object_launch(shove_world *world, object *it, const dvec3 *velocity, const dvec3 *angular_velocity);

#endif
