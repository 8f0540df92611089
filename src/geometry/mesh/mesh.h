/* Making meshes. */
#ifndef SHOVE_GEOMETRY_MESH_MESH_H
#define SHOVE_GEOMETRY_MESH_MESH_H

#include "geometry/build.h"
#include "geometry/moments.h"

/* Makes the part for a mesh or a heightfield, with `stretch` baked in. A closed mesh's triangles all face outward. */
shove_status mesh_make_part(const shove_allocator *allocator, const shape_def *def, const linear_map *stretch,
                            shape_part *part, mesh **made, moments *mass, shape_error *error);
void mesh_release(const shove_allocator *allocator, mesh *source);

size_t mesh_def_point_count(const shape_def *def);
dvec3 mesh_def_point(const shape_def *def, size_t index);
/* Appends three of those points for each triangle, with coincident points made one. A closed mesh's all face outward.
 * False when out of memory. */
bool mesh_list_triangles(const shove_allocator *allocator, const shove_shape *leaf, index_array *corners);
size_t mesh_def_triangle_count(const shape_def *def);

#endif
