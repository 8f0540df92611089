/* Making shapes. */
#ifndef SHOVE_GEOMETRY_BUILD_H
#define SHOVE_GEOMETRY_BUILD_H

#include "geometry/mass.h"
#include "geometry/shape.h"

/* Makes a shape with one reference. It copies the allocator and the arrays, and retains the children or the base. */
shove_status shape_create(const shove_allocator *allocator, const shape_def *def, shove_shape **shape,
                          shape_error *error);

/* `base` with a scale baked in: the same parts in the same order. Scaling a scaled shape multiplies the scales, so the
 * result's base is never itself scaled. A scale of 1 gives that base with one more reference. */
shove_status shape_scaled(const shove_allocator *allocator, const shove_shape *base, dvec3 scale, shove_shape **shape,
                          shape_error *error);

/* Makes a shape with one reference. The solid becomes the shape's, or is released. */
shove_status shape_from_solid(const shove_allocator *allocator, cell_set *made, shove_shape **result,
                              shape_error *error);

#endif
