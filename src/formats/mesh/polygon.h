/* Cutting a mesh file's polygons into triangles. */
#ifndef SHOVE_FORMATS_MESH_POLYGON_H
#define SHOVE_FORMATS_MESH_POLYGON_H

#include "base/memory.h"

/* A concave polygon costs the square of its corners, so their number is limited. */
enum { POLYGON_MAX_CORNERS = 4096 };

/* Writes count - 2 triangles with the polygon's winding, and uses `corners` up. A convex polygon becomes a fan about
 * its first corner, and a concave one keeps its outline. */
void polygon_triangulate(const shove_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *triangles);

#endif
