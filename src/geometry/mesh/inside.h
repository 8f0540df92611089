/* What a mesh encloses. Everything is in its frame, and nothing allocates. */
#ifndef SHOVE_GEOMETRY_MESH_INSIDE_H
#define SHOVE_GEOMETRY_MESH_INSIDE_H

#include "base/math/affine.h"
#include "geometry/part.h"

/* Whether the ray meets any triangle. */
bool mesh_blocks(const mesh *source, dvec3 from, dvec3 ray);
/* Whether the mesh is seen to wind round the point, either way, along each of several rays. It need not be closed. */
bool mesh_surrounds(const mesh *source, dvec3 point);
/* Whether a closed mesh winds round the point. Adds the leaves of its tree that were searched to `leaves`. */
bool mesh_encloses(const mesh *source, dvec3 point, uint64_t *leaves);
/* Whether the part is a closed mesh that winds round the point. */
bool part_encloses(const shape_part *part, vec3 point);

#endif
