/* Wheels and seats. These only make parts: the driving is done by the seat's script, seat.lua. */
#ifndef SHOVE_APP_PLAY_TOOLS_VEHICLE_H
#define SHOVE_APP_PLAY_TOOLS_VEHICLE_H

#include "app/play/tools/common/tool.h"

extern const tool WHEEL_TOOL, SEAT_TOOL;

/* seat.lua, which the build turns into text. */
extern const char SEAT_SCRIPT[];

#endif
