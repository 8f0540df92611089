#include "app/play/tools/common/preview.h"

#include "base/math/dvec.h"

void preview_highlight(tool_preview *preview, shove_id object, view_color color) {
    if (object && preview->highlight_count < sizeof preview->highlights / sizeof *preview->highlights)
        preview->highlights[preview->highlight_count++] = (view_highlight){object, color};
}

void preview_shape(tool_preview *preview, const shove_shape *shape, shove_pose pose, view_color color) {
    if (shape && preview->ghost_count < sizeof preview->ghosts / sizeof *preview->ghosts)
        preview->ghosts[preview->ghost_count++] = (view_ghost){shape, pose, {1, 1, 1}, color};
}

void preview_line(tool_preview *preview, shove_vec3 from, shove_vec3 to, view_color color) {
    color.alpha = 1;
    if (preview->line_count < sizeof preview->lines / sizeof *preview->lines)
        preview->lines[preview->line_count++] = (view_line){from, to, color, 2.5F, true};
}

void preview_beam(tool_preview *preview, shove_pose eye, shove_vec3 through, shove_vec3 to, view_color color) {
    preview->beam = (view_beam){pose_point(eye, (dvec3){0.22, -0.3, -0.45}), through, to, color};
    preview->beam_count = 1;
}

void preview_attach(const tool_preview *preview, view_frame *frame) {
    frame->highlights = preview->highlights;
    frame->highlight_count = preview->highlight_count;
    frame->ghosts = preview->ghosts;
    frame->ghost_count = preview->ghost_count;
    frame->lines = preview->lines;
    frame->line_count = preview->line_count;
    frame->beams = &preview->beam;
    frame->beam_count = preview->beam_count;
}
