/* The mobility and the attributes of arcade objects. */
#ifndef SHOVE_SYSTEMS_ARCADE_FIELDS_H
#define SHOVE_SYSTEMS_ARCADE_FIELDS_H

#include "world/objects/mobility.h"

extern const mobility_handler ARCADE_HANDLER;

/* clang-format off */
#define ARCADE_ATTRIBUTES() \
    ATTRIBUTE("max_speed", max_speed, NUMBER("m/s", 1e-6, SHOVE_MAX_SPEED), ARCADE, OPTIONAL | OWNER, REBUILD, \
              "It never moves faster."), \
    ATTRIBUTE("air_drag", air_drag, DAMPING, ARCADE, OWNER, REBUILD, "Speed decays as exp(-drag t)."),
/* clang-format on */

#endif
