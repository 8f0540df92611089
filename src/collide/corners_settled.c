/* Where an uneven side will come to rest.
 *
 * A small move adds a plane to the separations. The load sinks furthest when the triangle under it, on the lower hull
 * of the points, touches. That is a linear programme, and the simplex method finds it in a few swaps of a corner. The
 * answer does not depend on the present tilt, so it catches a small body that tips over in one step, and does not
 * change while the body comes to rest. */
#include "collide/corners.h"

/* Contacts are soft, so the outermost points count as this much lower, which favours a wide triangle. It is about a
 * resting body's sag: in metres, and at most a share of the patch's width. */
#define GIVE 2e-4f
#define GIVE_SHARE 2e-3f
/* m. A step's fall from rest, g t^2. */
#define STEP_FALL 3e-3f
/* Shares of a triangle: one that is under this is rounding, and a centre within this of a side is as good as on it. */
#define LEAST_SHARE 1e-3f
#define NEAR_SIDE 0.02f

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

/* The plane through three corners' separations, each less `bend` times its squared distance from the centre. */
typedef struct footing {
    float bend, level;
    vec3 slope;
} footing;

static footing footing_of(const patch *three, const triangle *base, vec3 center, float bend) {
    footing made = {bend, 0, {0, 0, 0}};
    for (int i = 0; i < 3; i++) {
        float height = three->separations[i] - bend * squared_across(vec3_sub(three->points[i], center), three->normal);
        made.level += base->shares[i] * height;
        made.slope = vec3_add_scaled(made.slope, base->gradients[i], height);
    }
    return made;
}

static float height_above(const footing *plane, const candidates *from, uint32_t i) {
    vec3 offset = vec3_sub(from->points[i].point, from->center);
    return from->points[i].separation - plane->bend * squared_across(offset, from->normal) - plane->level -
           vec3_dot(plane->slope, offset);
}

/* Takes in the lowest point, in place of the corner whose loss keeps the centre inside, until none is lower. */
static footing descend(patch *three, const candidates *from, float give, triangle *base) {
    for (int swap = 0;; swap++) {
        footing plane = footing_of(three, base, from->center, 4 * give / (from->width * from->width));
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

/* The point that would touch next, if the load were a little way off the centre. */
static choice next_to_touch(const candidates *from, const triangle *base, const footing *plane, float give) {
    float urgency[3];
    for (int k = 0; k < 3; k++)
        urgency[k] = 1 / (maxf(base->shares[k], 0) + NEAR_SIDE);
    choice best = {0, 0};
    for (uint32_t i = 0; i < from->count; i++) {
        float beyond = 0;
        for (int k = 0; k < 3; k++)
            beyond = maxf(beyond, -(share_at(base, k, vec3_sub(from->points[i].point, from->center)) + LEAST_SHARE) *
                                      urgency[k]);
        offer(&best, i, beyond / (maxf(height_above(plane, from, i), 0) + give));
    }
    return best;
}

bool corners_settle(patch *result, const candidates *from) {
    contact_point deepest = {result->points[0], result->normal, result->separations[0]};
    triangle base;
    if (!surround(result, from, &base))
        return false;
    float give = minf(GIVE, GIVE_SHARE * from->width);
    footing plane = descend(result, from, give, &base);
    if (!(plane.level - deepest.separation < STEP_FALL))
        return false;
    if (deepest.separation < result->separations[least_of(result->separations, 3)] - from->precision)
        set_corner(result, result->count++, &deepest);
    else
        add_corner(result, from, next_to_touch(from, &base, &plane, give));
    uint32_t first = least_of(result->separations, result->count);
    deepest = (contact_point){result->points[first], result->normal, result->separations[first]};
    set_corner(result, first, &(contact_point){result->points[0], result->normal, result->separations[0]});
    set_corner(result, 0, &deepest);
    return true;
}
