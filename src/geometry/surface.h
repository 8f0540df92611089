/* A leaf's surface in double precision, worked out again from its definition. */
#ifndef SHOVE_GEOMETRY_SURFACE_H
#define SHOVE_GEOMETRY_SURFACE_H

#include "geometry/hull/hull.h"
#include "geometry/shape.h"

/* `leaf` is a box, a wedge or a hull. */
shove_status polyhedron_from_leaf(const shove_allocator *allocator, const shove_shape *leaf, polyhedron *result,
                                  shape_error *error);

/* Appends three indices for `mesh_def_point` for each triangle, with coincident points made one. A closed mesh's all
 * face outward. False when out of memory. */
bool mesh_list_triangles(const shove_allocator *allocator, const shove_shape *leaf, index_array *corners);

#endif
