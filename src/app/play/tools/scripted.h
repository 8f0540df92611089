/* The level's own tools: scripted objects of class "tool", whose mail may have a "tool" (a title) and a "help". */
#ifndef SHOVE_APP_PLAY_TOOLS_SCRIPTED_H
#define SHOVE_APP_PLAY_TOOLS_SCRIPTED_H

#include "app/play/tools/common/tool.h"

extern const tool SCRIPTED_TOOL;

bool is_scripted_tool(const play_toolbox *tools, shove_id object);
/* Its title, or else its label. */
display_text scripted_tool_name(const play_toolbox *tools, shove_id object);
/* SHOVE_NO_ID when the player's hands are empty. */
shove_id tool_in_hand(const play_toolbox *tools);

#endif
