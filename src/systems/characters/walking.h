/* A character's controller. */
#ifndef SHOVE_SYSTEMS_CHARACTERS_WALKING_H
#define SHOVE_SYSTEMS_CHARACTERS_WALKING_H

#include "world/errors.h"

/* Before the physics of a step. */
shove_status character_drive(shove_world *world, object *it);

#endif
