/* The objects that a tool acts on. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_TARGETS_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_TARGETS_H

#include "app/play/tools/common/tool.h"

/* The object that the player points at. If there is none, it says so. */
shove_id tool_require_target(play_toolbox *tools);

/* For tools with two clicks: notes the first, and is true on the second, which is on another object. */
bool tool_pick_pair(play_toolbox *tools);
/* The first click's place in the world. */
dvec3 tool_picked_point(const play_toolbox *tools);
dvec3 tool_picked_normal(const play_toolbox *tools);

/* Highlights what was picked, and what is pointed at unless it is anchored and would light up the whole ground. */
void preview_targets(play_toolbox *tools, tool_preview *preview);

#endif
