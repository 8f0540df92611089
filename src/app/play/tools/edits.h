/* Paint, push and remove. */
#ifndef SHOVE_APP_PLAY_TOOLS_EDITS_H
#define SHOVE_APP_PLAY_TOOLS_EDITS_H

#include "app/play/tools/common/tool.h"

extern const tool PAINT_TOOL, PUSH_TOOL, REMOVE_TOOL;

#endif
