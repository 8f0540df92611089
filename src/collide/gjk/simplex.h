/* Up to four points of the Minkowski difference a - b of two cores. */
#ifndef SHOVE_COLLIDE_GJK_SIMPLEX_H
#define SHOVE_COLLIDE_GJK_SIMPLEX_H

#include "collide/gjk/convex.h"

typedef struct simplex_vertex {
    dvec3 point, on_a;
} simplex_vertex;

typedef struct simplex {
    simplex_vertex vertices[4];
    double weights[4];
    int count;
} simplex;

static inline __attribute__((always_inline)) simplex_vertex difference_support(const convex *a, const convex *b,
                                                                               dvec3 direction) {
    dvec3 on_a = convex_support(a, direction);
    return (simplex_vertex){dvec3_sub(on_a, convex_support(b, reversed(direction))), on_a};
}

/* Does nothing if the point is there already. */
static inline bool simplex_add(simplex *self, simplex_vertex vertex) {
    for (int i = 0; i < self->count; i++)
        if (squared_length(dvec3_sub(self->vertices[i].point, vertex.point)) == 0)
            return false;
    self->vertices[self->count++] = vertex;
    return true;
}

/* Keeps only the vertices around the point nearest to `target`, sets their weights, and returns that point less the
 * target. All four stay only if they enclose it. */
dvec3 simplex_reduce(simplex *self, dvec3 target);
/* The weighted mean of the vertices. */
simplex_vertex simplex_blend(const simplex *self);

/* The shortest way apart for two cores whose simplex touches or encloses the origin: the expanding polytope algorithm
 * (van den Bergen). */
separation simplex_penetration(const convex *a, const convex *b, const simplex *start);

#endif
