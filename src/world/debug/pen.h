/* What overlays draw with. */
#ifndef SHOVE_WORLD_DEBUG_PEN_H
#define SHOVE_WORLD_DEBUG_PEN_H

#include "geometry/shape.h"
#include "shove/debug_draw.h"
#include "world/debug/blend.h"

enum {
    INK_RED = 0xff3b30,
    INK_ORANGE = 0xff9500,
    INK_YELLOW = 0xffe000,
    INK_GREEN = 0x30e060,
    INK_CYAN = 0x30e0ff,
    INK_BLUE = 0x3868ff,
    INK_PINK = 0xff50e0,
    INK_GREY = 0x808890,
    INK_WHITE = 0xffffff,
};

typedef struct pen {
    shove_world *world;
    shove_debug_draw_def def;
} pen;

void pen_line(const pen *self, dvec3 from, dvec3 to, uint32_t color);
void pen_point(const pen *self, dvec3 at, uint32_t color);
/* In the frame `pose`. */
void pen_box(const pen *self, shove_pose pose, dvec3 min, dvec3 max, uint32_t color);
/* About the X axis of `pose`. */
void pen_circle(const pen *self, shove_pose pose, double radius, uint32_t color);

/* Whether a ball comes within the reach that was asked for. */
bool pen_reaches(const pen *self, dvec3 center, double radius);
/* The same for an object's collider, whose pose it gives. False for an object with no body. */
bool pen_reaches_body(const pen *self, const object *it, shove_pose *frame);

#endif
