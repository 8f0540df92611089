/* Cutting with a shape, and combining two objects. */
#ifndef SHOVE_APP_PLAY_TOOLS_SOLIDS_H
#define SHOVE_APP_PLAY_TOOLS_SOLIDS_H

#include "app/play/tools/common/tool.h"

extern const tool CUT_TOOL, UNITE_TOOL, CARVE_TOOL, INTERSECT_TOOL;

#endif
