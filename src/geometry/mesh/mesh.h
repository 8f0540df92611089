/* Making meshes. */
#ifndef SHOVE_GEOMETRY_MESH_MESH_H
#define SHOVE_GEOMETRY_MESH_MESH_H

#include "geometry/def.h"
#include "geometry/moments.h"

/* Makes the part for a mesh or a heightfield, with `stretch` baked in. A closed mesh's triangles all face outward. */
shove_status mesh_make_part(const shove_allocator *allocator, const shape_def *def, const linear_map *stretch,
                            shape_part *part, mesh **made, moments *mass, shape_error *error);
void mesh_release(const shove_allocator *allocator, mesh *source);

#endif
