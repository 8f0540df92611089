/* Capturing blueprints, and making them ready to be placed. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_STAMP_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_STAMP_H

#include "app/play/tools/common/tool.h"

/* `owned` is the same blueprint if the stamp is to destroy it, and else null. */
void stamp_set(tool_stamp *stamp, const shove_blueprint *blueprint, shove_blueprint *owned, display_text name);
void stamp_release(tool_stamp *stamp);

/* The group that the player points at or holds, facing as it does now; null, with a notice, if there is none. */
shove_blueprint *tool_capture(play_toolbox *tools);

#endif
