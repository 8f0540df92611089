/* Reads a hull's arrays four items at a time. */
#ifndef SHOVE_COLLIDE_QUAD_COLUMNS_H
#define SHOVE_COLLIDE_QUAD_COLUMNS_H

#include "base/math/quad.h"
#include "geometry/part.h"

static inline quad_vec3 quads_at(vec3_columns columns, uint32_t first) {
    return (quad_vec3){quad_load(columns.x + first), quad_load(columns.y + first), quad_load(columns.z + first)};
}

#endif
