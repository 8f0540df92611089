/* Welds, hinges, ropes and motors: click one thing, and then another. */
#ifndef SHOVE_APP_PLAY_TOOLS_JOINTS_H
#define SHOVE_APP_PLAY_TOOLS_JOINTS_H

#include "app/play/tools/common/tool.h"

extern const tool WELD_TOOL, HINGE_TOOL, ROPE_TOOL, MOTOR_TOOL;

/* Those of the object that the player points at. */
void remove_joints(play_toolbox *tools);

#endif
