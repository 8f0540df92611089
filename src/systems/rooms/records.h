/* Making and removing rooms. */
#ifndef SHOVE_SYSTEMS_ROOMS_RECORDS_H
#define SHOVE_SYSTEMS_ROOMS_RECORDS_H

#include "systems/rooms/state.h"

void rooms_release(shove_world *world);

#endif
