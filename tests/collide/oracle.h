/* How far apart two convex bodies are, by trying every face and every pair of edges in double precision. */
#ifndef SHOVE_TESTS_COLLIDE_ORACLE_H
#define SHOVE_TESTS_COLLIDE_ORACLE_H

#include "geometry/hull/hull.h"
#include "support/scene.h"

/* The hull of some points, grown by a ball and by a disc about `axis`. */
typedef struct body {
    uint32_t point_count, face_count, edge_count;
    dvec3 points[HULL_MAX_VERTICES], normals[HULL_MAX_FACES], tails[3 * HULL_MAX_VERTICES],
        spans[3 * HULL_MAX_VERTICES];
    double ball, disc;
    dvec3 axis;
} body;

typedef struct parting {
    dvec3 normal;
    double gap;
} parting;

static inline void body_from_hull(body *self, const hull *solid, dvec3 position, dquat turn) {
    self->point_count = solid->vertex_count;
    self->face_count = solid->face_count;
    self->edge_count = solid->edge_count;
    self->ball = self->disc = 0;
    self->axis = (dvec3){0, 1, 0};
    for (uint32_t i = 0; i < solid->vertex_count; i++)
        self->points[i] = dvec3_add(position, dquat_rotate(turn, dvec3_from(column_at(solid->vertices, i))));
    for (uint32_t i = 0; i < solid->face_count; i++)
        self->normals[i] = dquat_rotate(turn, dvec3_from(column_at(solid->normals, i)));
    for (uint32_t i = 0; i < solid->edge_count; i++) {
        self->tails[i] = dvec3_add(position, dquat_rotate(turn, dvec3_from(column_at(solid->edge_tails, i))));
        self->spans[i] = dquat_rotate(turn, dvec3_from(column_at(solid->edge_spans, i)));
    }
}

/* A triangle, or a segment that is a capsule's or a cylinder's axis. */
static inline void body_from_points(body *self, const dvec3 *points, uint32_t count, double ball, double disc) {
    self->point_count = self->edge_count = count;
    for (uint32_t i = 0; i < count; i++) {
        self->points[i] = self->tails[i] = points[i];
        self->spans[i] = dvec3_sub(points[(i + 1) % count], points[i]);
    }
    self->axis = dvec3_unit_or(self->spans[0], (dvec3){0, 1, 0});
    self->face_count = 1;
    self->normals[0] = dvec3_unit_or(dvec3_cross(self->spans[0], self->spans[1]), self->axis);
    self->ball = ball;
    self->disc = disc;
}

static inline double extent(const body *self, dvec3 direction) {
    double most = -1e300;
    for (uint32_t i = 0; i < self->point_count; i++)
        most = greater(most, dvec3_dot(self->points[i], direction));
    return most + self->ball + (self->disc > 0 ? self->disc * dvec3_length(dvec3_cross(self->axis, direction)) : 0);
}

static inline double gap_along(const body *a, const body *b, dvec3 normal) {
    return -extent(b, reversed(normal)) - extent(a, normal);
}

static inline void try_normal(const body *a, const body *b, dvec3 direction, parting *best) {
    dvec3 normal = dvec3_unit_or(direction, best->normal);
    double gap = gap_along(a, b, normal);
    if (gap > best->gap)
        *best = (parting){normal, gap};
}

/* Whether no point lies beyond the edge along the direction. The search starts where the last one ended. */
static inline bool stands_out(const body *self, uint32_t edge, dvec3 direction, uint32_t *point) {
    double limit = dvec3_dot(self->tails[edge], direction) + 1e-6 * dvec3_length(direction);
    for (uint32_t i = 0; i < self->point_count; i++, *point = *point + 1 < self->point_count ? *point + 1 : 0)
        if (dvec3_dot(self->points[*point], direction) > limit)
            return false;
    return true;
}

/* The widest gap along any direction. It is exact for polyhedra that overlap, and else the best that a search finds. */
static inline parting widest_gap(const body *a, const body *b, dvec3 hint) {
    parting best = {hint, gap_along(a, b, hint)};
    for (int side = -1; side <= 1; side += 2) {
        for (uint32_t i = 0; i < a->face_count; i++)
            try_normal(a, b, dvec3_scale(a->normals[i], side), &best);
        for (uint32_t i = 0; i < b->face_count; i++)
            try_normal(a, b, dvec3_scale(b->normals[i], side), &best);
        for (uint32_t i = 0, on_a = 0, on_b = 0; i < a->edge_count; i++)
            for (uint32_t k = 0; k < b->edge_count; k++) {
                dvec3 across = dvec3_scale(dvec3_cross(a->spans[i], b->spans[k]), side);
                if (stands_out(a, i, across, &on_a) && stands_out(b, k, reversed(across), &on_b))
                    try_normal(a, b, across, &best);
            }
    }
    dice random = {1};
    for (int i = 0; i < 150; i++)
        try_normal(a, b, dvec3_add_scaled(best.normal, roll_direction(&random), pow(0.94, i)), &best);
    return best;
}

/* How far a point is outside the body, or less. */
static inline double outside(const body *self, dvec3 point) {
    dvec3 radial = dvec3_cross(self->axis, dvec3_cross(dvec3_sub(point, self->points[0]), self->axis));
    radial = dvec3_unit_or(radial, self->normals[0]);
    double most = self->ball + self->disc > 0 ? dvec3_dot(radial, point) - extent(self, radial) : -1e300;
    for (uint32_t i = 0; i < 2 * self->face_count; i++) {
        dvec3 normal = dvec3_scale(self->normals[i / 2], i % 2 ? -1 : 1);
        most = greater(most, dvec3_dot(normal, point) - extent(self, normal));
    }
    return most;
}

#endif
