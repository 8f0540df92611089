/* The world's own overlays. The rest are drawn by systems. */
#ifndef SHOVE_WORLD_DEBUG_OVERLAYS_H
#define SHOVE_WORLD_DEBUG_OVERLAYS_H

#include "world/debug/pen.h"

/* Each is false when out of memory. */
bool draw_contacts(const pen *self);
bool draw_joints(const pen *self);
bool draw_sleep(const pen *self);
bool draw_islands(const pen *self);
bool draw_shapes(const pen *self);

#endif
