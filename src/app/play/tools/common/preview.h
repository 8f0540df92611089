/* What a tool adds to the picture, to show what a click would do. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_PREVIEW_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_PREVIEW_H

#include "view/frame.h"

#define AIMED_COLOR ((view_color){1, 1, 1, 0.25F})
#define PICKED_COLOR ((view_color){1, 0.8F, 0.2F, 0.7F})
#define MAKING_COLOR ((view_color){0.4F, 1, 0.5F, 0.4F})
#define CUTTING_COLOR ((view_color){1, 0.25F, 0.2F, 0.4F})
#define BEAM_COLOR ((view_color){0.3F, 0.75F, 1, 0.8F})

typedef struct tool_preview {
    view_highlight highlights[64];
    view_ghost ghosts[2];
    view_line lines[12];
    view_beam beam;
    size_t highlight_count, ghost_count, line_count, beam_count;
} tool_preview;

void preview_highlight(tool_preview *preview, shove_id object, view_color color);
void preview_shape(tool_preview *preview, const shove_shape *shape, shove_pose pose, view_color color);
void preview_line(tool_preview *preview, shove_vec3 from, shove_vec3 to, view_color color);
/* From the hand of a player whose eye is there. */
void preview_beam(tool_preview *preview, shove_pose eye, shove_vec3 through, shove_vec3 to, view_color color);

/* Points the frame at the preview, which must last until the frame is drawn. */
void preview_attach(const tool_preview *preview, view_frame *frame);

#endif
