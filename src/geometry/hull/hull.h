/* Making hulls. Each is one block of memory, which memory_release frees. */
#ifndef SHOVE_GEOMETRY_HULL_HULL_H
#define SHOVE_GEOMETRY_HULL_HULL_H

#include "geometry/def.h"
#include "geometry/moments.h"

/* By Euler's formula. */
enum { HULL_MAX_FACES = 2 * HULL_MAX_VERTICES - 4, HULL_MAX_CORNERS = 3 * HULL_MAX_FACES };

/* Convex and closed, with faces listed as in a hull. */
typedef struct polyhedron {
    uint32_t vertex_count, face_count;
    dvec3 vertices[HULL_MAX_VERTICES];
    uint16_t face_start[HULL_MAX_FACES + 1], face_vertices[HULL_MAX_CORNERS];
} polyhedron;

/* The convex hull of the points. Beyond the limits on vertices it keeps those that stand out most. */
shove_status polyhedron_from_points(const shove_allocator *allocator, const dvec3 *points, uint32_t count,
                                    polyhedron *result, shape_error *error);
void polyhedron_from_wedge(dvec3 size, polyhedron *result);
void polyhedron_from_hull(const hull *source, const linear_map *stretch, polyhedron *result);
moments polyhedron_moments(const polyhedron *solid);

/* Null when out of memory. */
hull *hull_from_polyhedron(const shove_allocator *allocator, const polyhedron *solid);
hull *hull_from_box(const shove_allocator *allocator, vec3 half);

/* Sets the part's bounds, and its core about `center`. `half` is that of a long box about the core which lies well
 * inside the hull, however the hull is turned in its frame. */
void hull_measure(const hull *solid, dvec3 center, shape_part *part);

#endif
