/* A mesh's triangle with what is known of its neighbours: which contacts with it are real, and which are seams. */
#ifndef SHOVE_COLLIDE_FACET_H
#define SHOVE_COLLIDE_FACET_H

#include "collide/gjk/convex.h"

typedef struct facet {
    dvec3 corners[3], normal;
    dvec3 outs[3]; /* unit, in the plane and out across each edge */
    const float *bends;
    double slack; /* m: a point this near to an edge is on it */
} facet;

/* `shape` is the triangle, placed. */
static inline facet facet_from(const convex *shape, const float bends[3]) {
    const dvec3 *c = shape->corners;
    facet self = {.corners = {c[0], c[1], c[2]}, .bends = bends, .slack = 1e-6 + 1e-7 * shape->size};
    self.normal = dvec3_unit_or(area_vector(c[0], c[1], c[2]), (dvec3){0, 1, 0});
    for (int i = 0; i < 3; i++)
        self.outs[i] = dvec3_unit_or(dvec3_cross(dvec3_sub(c[(i + 1) % 3], c[i]), self.normal), self.normal);
    return self;
}

static inline double facet_height(const facet *self, dvec3 point) {
    return dvec3_dot(self->normal, dvec3_sub(point, self->corners[0]));
}

static inline double facet_beyond(const facet *self, int edge, dvec3 point) {
    return dvec3_dot(self->outs[edge], dvec3_sub(point, self->corners[edge]));
}

/* `side` is 1 for the front and -1 for the back. An open edge is a ridge from both. */
static inline bool facet_has_ridge(const facet *self, int edge, double side) {
    return self->bends[edge] == EDGE_OPEN || self->bends[edge] * side > 0;
}

static inline bool facet_covers(const facet *self, dvec3 point) {
    return facet_beyond(self, 0, point) <= self->slack && facet_beyond(self, 1, point) <= self->slack &&
           facet_beyond(self, 2, point) <= self->slack;
}

/* Whether a body's corner, sunk by `depth`, presses on this triangle. A corner that has sunk a little through a floor
 * must not catch on the walls buried under it, so at flat edges and square valleys it is judged from a few millimetres
 * nearer to the body's centre. A corner sunk into a valley is over neither slope, so valleys give way. */
static inline bool facet_bears(const facet *self, dvec3 point, double side, double depth, dvec3 center) {
    const double nudge = 6e-3;
    for (int i = 0; i < 3; i++)
        if (facet_beyond(self, i, point) > self->slack + 2 * nudge + depth)
            return false;
    dvec3 inward = dvec3_sub(center, point);
    inward = dvec3_add_scaled(inward, self->normal, -dvec3_dot(inward, self->normal));
    dvec3 nudged = dvec3_add_scaled(point, inward, nudge / greater(dvec3_length(inward), 2 * nudge));
    for (int i = 0; i < 3; i++) {
        double steepness = facet_has_ridge(self, i, side) ? 0 : fabs((double)self->bends[i]);
        bool may_hide = self->bends[i] == 0 || steepness > 0.9;
        double give = steepness * (depth + (may_hide ? 0 : nudge / 3));
        if (facet_beyond(self, i, may_hide ? nudged : point) > self->slack + give)
            return false;
    }
    return true;
}

/* The sine of the angle at which the neighbour climbs along a unit direction, from the edge. */
static inline double facet_neighbour_rise(const facet *self, int edge, dvec3 direction) {
    double bend = self->bends[edge];
    if (self->bends[edge] == EDGE_OPEN)
        return -1;
    return sqrt(1 - bend * bend) * dvec3_dot(direction, self->outs[edge]) - bend * dvec3_dot(direction, self->normal);
}

/* Whether the edge stands proud of its neighbour along the direction, give or take an angle. */
static inline bool facet_edge_exposed(const facet *self, int edge, dvec3 direction, double angle) {
    return self->bends[edge] != 0 && facet_neighbour_rise(self, edge, direction) <= angle;
}

/* False if the point is on an edge over which the normal leans, and the neighbour there is in the way. */
static inline bool facet_admits(const facet *self, dvec3 point, dvec3 normal, double angle) {
    for (int i = 0; i < 3; i++)
        if (facet_beyond(self, i, point) > -10 * self->slack && dvec3_dot(normal, self->outs[i]) > angle &&
            facet_neighbour_rise(self, i, normal) > angle)
            return false;
    return true;
}

#endif
