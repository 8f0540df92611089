/* Where an uneven side will come to rest.
 *
 * A small move adds a plane to the separations. The load sinks furthest when the triangle under it, on the lower hull
 * of the points, touches. That is a linear programme, and the simplex method finds it in a few swaps of a corner. The
 * answer does not depend on the present tilt, so it catches a small body that tips over in one step, and does not
 * change while the body comes to rest. */
#include "collide/corners.h"

/* Contacts are soft, so the outermost points count as this much lower, which favours a wide triangle. It is about a
 * resting body's sag: in metres, and at most a share of the patch's width. */
#define SAG 2e-4f
#define SAG_SHARE 2e-3f
/* m. A step's fall from rest, g t^2. */
#define STEP_FALL 3e-3f
/* A share of a triangle that is under this is rounding. */
#define LEAST_SHARE 1e-3f

/* Most take one to three. */
enum { MOST_SWAPS = 16 };

/* A point's shares, or barycentric coordinates, are its offset from the centre times `gradients`, plus the centre's. */
typedef struct triangle {
    vec3 gradients[3];
    float shares[3];
} triangle;

static triangle triangle_of(const patch *three, vec3 center) {
    const vec3 *c = three->points;
    float per_area = 1 / vec3_dot(vec3_cross(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0])), three->normal);
    triangle made;
    for (int i = 0; i < 3; i++) {
        vec3 tail = c[(i + 1) % 3];
        made.gradients[i] = vec3_scale(vec3_cross(three->normal, vec3_sub(c[(i + 2) % 3], tail)), per_area);
        made.shares[i] = vec3_dot(made.gradients[i], vec3_sub(center, tail));
    }
    return made;
}

static float share_at(const triangle *base, int corner, vec3 offset) {
    return base->shares[corner] + vec3_dot(base->gradients[corner], offset);
}

static uint32_t least_of(const float *values, uint32_t count) {
    uint32_t least = 0;
    for (uint32_t i = 1; i < count; i++)
        least = values[i] < values[least] ? i : least;
    return least;
}

/* Swaps corners until the triangle holds the centre. False if the points do not surround it. */
static bool surround(patch *three, const candidates *from, triangle *base) {
    for (int swap = 0; swap < MOST_SWAPS; swap++) {
        *base = triangle_of(three, from->center);
        uint32_t corner = least_of(base->shares, 3);
        if (base->shares[corner] >= -LEAST_SHARE)
            return true;
        choice beyond = {0, 0};
        for (uint32_t i = 0; i < from->count; i++)
            offer(&beyond, i, vec3_dot(vec3_sub(from->center, from->points[i].point), base->gradients[corner]));
        if (beyond.score <= 0)
            return false;
        set_corner(three, corner, &from->points[beyond.point]);
    }
    return false;
}

/* How much lower a point counts: the sum of the squares of its offset from the centre along two rows. They follow the
 * points' spread, so that a narrow patch is widened as much as a round one. */
typedef struct paraboloid {
    vec3 rows[2];
} paraboloid;

static float lowering(const paraboloid *self, vec3 offset) {
    float x = vec3_dot(self->rows[0], offset), y = vec3_dot(self->rows[1], offset);
    return x * x + y * y;
}

/* The rows are the inverse of the Cholesky factor of the second moments, scaled so that no point gains over `sag`. */
static paraboloid paraboloid_of(const candidates *from, vec3 along, float sag) {
    vec3 aside = vec3_cross(from->normal, along), ahead = vec3_cross(aside, from->normal);
    float xx = 0, xy = 0, yy = 0, most = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, from->center);
        float x = vec3_dot(ahead, offset), y = vec3_dot(aside, offset);
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    paraboloid made = {{vec3_scale(ahead, 1 / sqrtf(xx)), vec3_scale(vec3_add_scaled(aside, ahead, -xy / xx),
                                                                     1 / sqrtf(maxf(yy - xy * xy / xx, 1e-6f * yy)))}};
    for (uint32_t i = 0; i < from->count; i++)
        most = maxf(most, lowering(&made, vec3_sub(from->points[i].point, from->center)));
    return (paraboloid){{vec3_scale(made.rows[0], sqrtf(sag / most)), vec3_scale(made.rows[1], sqrtf(sag / most))}};
}

/* The plane through three corners' lowered separations. */
typedef struct support_plane {
    paraboloid lower;
    float level; /* at the centre */
    vec3 slope;
} support_plane;

static support_plane support_plane_of(const patch *three, const triangle *base, vec3 center, const paraboloid *lower) {
    support_plane made = {*lower, 0, {0, 0, 0}};
    for (int i = 0; i < 3; i++) {
        float height = three->separations[i] - lowering(lower, vec3_sub(three->points[i], center));
        made.level += base->shares[i] * height;
        made.slope = vec3_add_scaled(made.slope, base->gradients[i], height);
    }
    return made;
}

static float height_above(const support_plane *plane, const candidates *from, uint32_t i) {
    vec3 offset = vec3_sub(from->points[i].point, from->center);
    return from->points[i].separation - lowering(&plane->lower, offset) - plane->level - vec3_dot(plane->slope, offset);
}

/* Takes in the lowest point, in place of the corner whose loss keeps the centre inside, until none is lower. */
static support_plane descend(patch *three, const candidates *from, float sag, triangle *base) {
    paraboloid lower = paraboloid_of(from, vec3_sub(three->points[1], three->points[0]), sag);
    for (int swap = 0;; swap++) {
        support_plane plane = support_plane_of(three, base, from->center, &lower);
        choice lowest = {0, 0};
        for (uint32_t i = 0; i < from->count; i++)
            offer(&lowest, i, -height_above(&plane, from, i));
        if (lowest.score < from->precision / 4 || swap == MOST_SWAPS)
            return plane;
        float ratios[3];
        for (int i = 0; i < 3; i++) {
            float share = share_at(base, i, vec3_sub(from->points[lowest.point].point, from->center));
            ratios[i] = share > LEAST_SHARE ? base->shares[i] / share : 3e38f;
        }
        set_corner(three, least_of(ratios, 3), &from->points[lowest.point]);
        *base = triangle_of(three, from->center);
    }
}

/* The point that would touch next, if the load moved over the nearest side that has any beyond it. */
static choice next_to_touch(const candidates *from, const triangle *base, const support_plane *plane, float sag) {
    float distances[3];
    for (int side = 0; side < 3; side++)
        distances[side] = base->shares[side] / vec3_length(base->gradients[side]);
    choice best = {0, 0};
    for (int tries = 0; tries < 3 && best.score <= 0; tries++) {
        int side = (int)least_of(distances, 3);
        distances[side] = 3e38f;
        for (uint32_t i = 0; i < from->count; i++) {
            float beyond = -share_at(base, side, vec3_sub(from->points[i].point, from->center)) - LEAST_SHARE;
            offer(&best, i, beyond / (maxf(height_above(plane, from, i), 0) + sag));
        }
    }
    return best;
}

/* How far the centre is inside the four corners, or a negative distance: the least over the sides of their outline. */
static float room_within(const vec3 corners[PATCH_POINTS], const candidates *from) {
    float room = 3e38f;
    for (int tail = 0; tail < PATCH_POINTS; tail++)
        for (int step = 1; step < PATCH_POINTS; step++) {
            vec3 span = vec3_sub(corners[(tail + step) % PATCH_POINTS], corners[tail]);
            vec3 inward = vec3_unit_or(vec3_cross(from->normal, span), vec3_splat(0));
            bool is_side = true;
            for (int other = 1; other < PATCH_POINTS; other++)
                is_side &= other == step ||
                           vec3_dot(vec3_sub(corners[(tail + other) % PATCH_POINTS], corners[tail]), inward) >= 0;
            room = is_side ? minf(room, vec3_dot(vec3_sub(from->center, corners[tail]), inward)) : room;
        }
    return room;
}

/* The corner that the point can best stand in for. */
static uint32_t spare_corner(const patch *four, const candidates *from, vec3 point) {
    choice best = {0, -3e38f};
    for (uint32_t i = 0; i < PATCH_POINTS; i++) {
        vec3 corners[PATCH_POINTS] = {four->points[0], four->points[1], four->points[2], four->points[3]};
        corners[i] = point;
        offer(&best, i, room_within(corners, from));
    }
    return best.point;
}

bool corners_settle(patch *result, const candidates *from) {
    contact_point deepest = {result->points[0], result->normal, result->separations[0]};
    triangle base;
    if (!surround(result, from, &base))
        return false;
    float sag = minf(SAG, SAG_SHARE * from->width);
    support_plane plane = descend(result, from, sag, &base);
    if (!(plane.level - deepest.separation < STEP_FALL))
        return false;
    add_corner(result, from, next_to_touch(from, &base, &plane, sag));
    if (deepest.separation < result->separations[least_of(result->separations, result->count)] - sag) {
        uint32_t corner = result->count < PATCH_POINTS ? result->count++ : spare_corner(result, from, deepest.point);
        set_corner(result, corner, &deepest);
    }
    uint32_t first = least_of(result->separations, result->count);
    deepest = (contact_point){result->points[first], result->normal, result->separations[first]};
    set_corner(result, first, &(contact_point){result->points[0], result->normal, result->separations[0]});
    set_corner(result, 0, &deepest);
    return true;
}
