/* What the view makes of an object's appearance. */
#ifndef SHOVE_VIEW_APPEARANCE_H
#define SHOVE_VIEW_APPEARANCE_H

#include "base/math/dvec.h"
#include "shove/debug_draw.h"
#include "shove/shapes.h"

/* Null if there is nothing to draw. */
static inline const shove_shape *visible_shape(const shove_appearance *it) { return it->looks ? it->looks : it->shape; }

static inline bool is_static(const shove_appearance *it) {
    return it->mobility == SHOVE_ANCHORED || it->mobility == SHOVE_SCENERY;
}

/* Whether a static thing with these half extents, in the world's axes, is something to stand on. */
static inline bool is_ground(vec3 half) { return minf(half.x, half.z) >= maxf(3, 3 * half.y); }

/* False, with `bounds` as they were, for a null shape. */
static inline bool read_bounds(const shove_world *world, const shove_shape *shape, aabb *bounds) {
    dvec3 min, max;
    if (shove_shape_bounds(world, shape, &min, &max) != SHOVE_OK)
        return false;
    *bounds = (aabb){vec3_from(min), vec3_from(max)};
    return true;
}

#endif
