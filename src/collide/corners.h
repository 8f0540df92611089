/* What the two ways of choosing a patch's corners share: corners_spread.c and corners_settled.c. */
#ifndef SHOVE_COLLIDE_CORNERS_H
#define SHOVE_COLLIDE_CORNERS_H

#include "collide/patch.h"

/* The points from which the corners are chosen. */
typedef struct candidates {
    const contact_point *points;
    uint32_t count;
    vec3 normal;
    vec3 center;     /* where the load most likely is */
    float width;     /* m: of their bounds */
    float precision; /* m: separations that differ by less are alike */
} candidates;

typedef struct choice {
    uint32_t point;
    float score;
} choice;

/* Written without a branch, which would be mispredicted. */
static inline void offer(choice *best, uint32_t point, float score) {
    best->point = score > best->score ? point : best->point;
    best->score = maxf(score, best->score);
}

static inline void set_corner(patch *result, uint32_t corner, const contact_point *point) {
    result->points[corner] = point->point;
    result->separations[corner] = point->separation;
}

/* Adds the point if it scored above 0. */
static inline bool add_corner(patch *result, const candidates *from, choice best) {
    if (best.score > 0)
        set_corner(result, result->count++, &from->points[best.point]);
    return best.score > 0;
}

static inline float squared_across(vec3 offset, vec3 normal) {
    vec3 across = vec3_cross(offset, normal);
    return vec3_dot(across, across);
}

/* The gradient, across `normal`, of a height that rises by the given amounts along two offsets. */
static inline vec3 slope_from(vec3 first, float first_rise, vec3 second, float second_rise, vec3 normal) {
    vec3 across = vec3_cross(vec3_sub(vec3_scale(second, first_rise), vec3_scale(first, second_rise)), normal);
    return vec3_scale(across, 1 / vec3_dot(vec3_cross(first, second), normal));
}

/* Takes three corners that are not in a row, the deepest first. Replaces them with those that the patch will settle on
 * under a load at the centre, and adds a fourth. False, with the corners spoilt, if it will not settle within a step.
 */
bool corners_settle(patch *result, const candidates *from);

#endif
