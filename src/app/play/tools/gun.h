/* The physics gun. */
#ifndef SHOVE_APP_PLAY_TOOLS_GUN_H
#define SHOVE_APP_PLAY_TOOLS_GUN_H

#include "app/play/tools/common/tool.h"

extern const tool GUN_TOOL;

/* Once a frame, while it is the current tool. */
void gun_update(play_toolbox *tools);
/* Turns what the gun holds by the mouse's counts. False if the player is not doing that. */
bool gun_turn(play_toolbox *tools, int right, int down);

#endif
