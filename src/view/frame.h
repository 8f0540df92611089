/* What to draw in a frame, and what that took. */
#ifndef SHOVE_VIEW_FRAME_H
#define SHOVE_VIEW_FRAME_H

#include "shove/debug_draw.h"
#include "view/camera.h"

/* In sRGB, from 0 to 1, as an object's `color` is. */
typedef struct view_color {
    float red, green, blue, alpha;
} view_color;

/* An object that glows, as one under the pointer does. Alpha is the strength: 0.3 is a hint and 1 is bright. */
typedef struct view_highlight {
    shove_id object;
    view_color color;
} view_highlight;

/* A see-through shape that is not in the world. What lies inside other things shows more faintly. */
typedef struct view_ghost {
    const shove_shape *shape; /* of the world that is drawn */
    shove_pose pose;
    shove_vec3 scale;
    view_color color;
} view_ghost;

typedef struct view_line {
    shove_vec3 from, to; /* equal ends make a dot */
    view_color color;
    float width; /* pixels */
    bool on_top; /* it shows through what is in front of it */
} view_line;

/* A glowing curve that leaves `from` towards `through` and bends to end at `to`. */
typedef struct view_beam {
    shove_vec3 from, through, to;
    view_color color;
} view_beam;

typedef struct view_quality {
    int samples;     /* for each pixel; with 1, edges are smoothed by FXAA, and with 0 not at all */
    int shadow_size; /* texels along a shadow map's edge; 0: no shadows */
    float scale;     /* the picture is drawn at this share of its size, and stretched */
    bool occlusion;  /* ambient occlusion, and clouds */
} view_quality;

typedef struct view_frame {
    int width, height; /* pixels */
    view_camera camera;
    double blend; /* from 0 (poses as before the last step) to 1 (as they now are) */
    view_quality quality;
    uint32_t overlays; /* SHOVE_DRAW_ bits */
    shove_id hidden;   /* casts a shadow but is not seen, as one's own body */
    const view_highlight *highlights;
    const view_ghost *ghosts;
    const view_line *lines;
    const view_beam *beams;
    size_t highlight_count, ghost_count, line_count, beam_count;
    shove_id in_hand; /* drawn at `hand` in place of its own pose, as a tool is before the eye */
    shove_pose hand;
} view_frame;

/* About the last frame. */
typedef struct view_statistics {
    uint32_t draw_calls, objects, meshes; /* objects in sight; meshes held */
    uint64_t triangles;
    double prepare_seconds; /* of the work before the first call to OpenGL */
} view_statistics;

#endif
