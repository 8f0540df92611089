/* Placing shapes and blueprints, and the duplicator. */
#ifndef SHOVE_APP_PLAY_TOOLS_SPAWN_H
#define SHOVE_APP_PLAY_TOOLS_SPAWN_H

#include "app/play/tools/common/tool.h"

extern const tool SPAWN_TOOL, DUPLICATE_TOOL;

#endif
