/* Four corners for a patch, from its deepest point outward.
 *
 * When the patch tilts about that point, another sinks in by a tolerance at an angle of (its height + the tolerance) /
 * its distance. Each next corner is the first that would: the one with the most distance times a weight, which is 1 /
 * (its height + the tolerance). */
#include "collide/corners.h"

/* Points nearer than this, in metres, count as one. */
#define SAME_POINT 1e-4f
/* Separations are alike within this: in metres, and at most a share of the patch's width. A body that hops by that in
 * each step can still sleep. */
#define PRECISION 5e-5f
#define PRECISION_SHARE 1e-4f
/* In widths of the patch: the tolerance of a flat one. Any corners will hold that once it has settled, so width matters
 * most. An uneven one has only its precision, or what lies between its corners would sink in. */
#define FLAT_TOLERANCE 4e-3f
/* In widths of the patch: a triangle whose side is nearer than this to the centre may tip over that side, and one that
 * is thinner than this is a line. */
#define TIPPING_ROOM 0.1f
#define SLIVER 2e-4f
/* In widths of the patch: soft contacts may hold a load this far beyond their outline for a while. */
#define OFF_CENTER 0.02f

/* `level` is the first corner's separation, less the tolerance. */
static float weight(const candidates *from, uint32_t i, float level) {
    return 1 / (from->points[i].separation - level);
}

/* The deepest point may lie inside a level patch, where it supports little. So outer points count as a little deeper.
 */
static uint32_t first_corner(const candidates *from, vec3 middle) {
    choice best = {0, -3e38f};
    float favour = 2 * from->precision / (from->width * from->width + SAME_POINT * SAME_POINT);
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, middle);
        offer(&best, i, favour * vec3_dot(offset, offset) - from->points[i].separation);
    }
    return best.point;
}

/* Chooses the second corner and the third, as far as the points spread. Areas are doubled. */
static void span(patch *result, const candidates *from, float level) {
    choice second = {0, 0}, third = {0, 0};
    result->count = 1;
    for (uint32_t i = 0; i < from->count; i++) {
        float squared = squared_across(vec3_sub(from->points[i].point, result->points[0]), from->normal);
        offer(&second, i, (squared - SAME_POINT * SAME_POINT) * weight(from, i, level) * weight(from, i, level));
    }
    if (!add_corner(result, from, second))
        return;
    vec3 aside = vec3_cross(vec3_sub(result->points[1], result->points[0]), from->normal);
    for (uint32_t i = 0; i < from->count; i++) {
        float area = fabsf(vec3_dot(vec3_sub(from->points[i].point, result->points[0]), aside));
        offer(&third, i, (area - SLIVER * from->width * from->width) * weight(from, i, level));
    }
    add_corner(result, from, third);
}

/* The corner beyond the side from `tail` to `head` that best puts the centre inside the patch. */
static choice enclose_center(const candidates *from, vec3 tail, vec3 head, vec3 up, float level) {
    vec3 outward = vec3_cross(vec3_sub(head, tail), up);
    vec3 past_tail = vec3_cross(vec3_sub(from->center, tail), up);
    vec3 past_head = vec3_cross(vec3_sub(head, from->center), up);
    choice best = {0, 0};
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, from->center);
        float area = minf(minf(vec3_dot(offset, past_tail), vec3_dot(offset, past_head)),
                          vec3_dot(vec3_sub(from->points[i].point, tail), outward));
        offer(&best, i, (area - SLIVER * from->width * from->width) * weight(from, i, level));
    }
    return best;
}

/* The sides of three corners, and the one that the centre is furthest beyond. */
typedef struct outline {
    vec3 up, outward[3]; /* the corners run counter-clockwise about `up`; each of `outward` is as long as its side */
    choice weakest;      /* its score is in metres, and negative inside */
} outline;

static outline outline_of(const patch *three, const candidates *from) {
    const vec3 *corners = three->points;
    vec3 turn = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    outline made;
    made.up = vec3_dot(turn, from->normal) < 0 ? vec3_neg(from->normal) : from->normal;
    made.weakest = (choice){0, -3e38f};
    for (uint32_t side = 0; side < 3; side++) {
        vec3 outward = made.outward[side] = vec3_cross(vec3_sub(corners[(side + 1) % 3], corners[side]), made.up);
        if (from->count > PATCH_POINTS)
            offer(&made.weakest, side, vec3_dot(vec3_sub(from->center, corners[side]), outward) / vec3_length(outward));
    }
    return made;
}

/* The last corner guards the side that the load would tip over, if there is one. */
static void add_fourth(patch *result, const candidates *from, float level) {
    outline sides = outline_of(result, from);
    const vec3 *corners = result->points, *outward = sides.outward;
    choice weakest = sides.weakest, best = {0, 0};
    if (weakest.score > -TIPPING_ROOM * from->width &&
        add_corner(result, from,
                   enclose_center(from, corners[weakest.point], corners[(weakest.point + 1) % 3], sides.up, level)))
        return;
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, corners[0]);
        float area = maxf(maxf(vec3_dot(offset, outward[0]), vec3_dot(offset, outward[2])),
                          vec3_dot(vec3_sub(from->points[i].point, corners[1]), outward[1]));
        offer(&best, i, (area - SLIVER * from->width * from->width) * weight(from, i, level));
    }
    add_corner(result, from, best);
}

/* The point that is furthest under the line or plane of the corners, and the furthest that any is from it. */
static choice lowest_point(const patch *result, const candidates *from, float *unevenness) {
    const vec3 *at = result->points;
    const float *heights = result->separations;
    vec3 first = vec3_sub(at[1], at[0]);
    vec3 slope =
        result->count > 2
            ? slope_from(first, heights[1] - heights[0], vec3_sub(at[2], at[0]), heights[2] - heights[0], from->normal)
            : slope_from(first, heights[1] - heights[0], vec3_cross(from->normal, first), 0, from->normal);
    choice lowest = {0, 0};
    *unevenness = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        float depth = heights[0] + vec3_dot(vec3_sub(from->points[i].point, at[0]), slope) - from->points[i].separation;
        offer(&lowest, i, depth);
        *unevenness = maxf(fabsf(depth), *unevenness);
    }
    return lowest;
}

/* A patch that rests on three corners well away from the centre has its load elsewhere. */
static bool rests_elsewhere(const patch *three, const candidates *from) {
    return three->count == 3 && maxf(three->separations[1], three->separations[2]) < 0 &&
           outline_of(three, from).weakest.score > OFF_CENTER * from->width;
}

static void reduce_uneven(patch *result, const candidates *from, bool knows_center) {
    float level = result->separations[0] - from->precision, unevenness = 0;
    if (from->count > PATCH_POINTS) {
        patch settled = *result;
        span(result, from, level);
        if (knows_center && settled.count == 3 && !rests_elsewhere(result, from) && corners_settle(&settled, from)) {
            *result = settled;
            return;
        }
    }
    if (result->count == 3)
        add_fourth(result, from, level);
    if (result->count < PATCH_POINTS) {
        choice lowest = lowest_point(result, from, &unevenness);
        add_corner(result, from, (choice){lowest.point, lowest.score - from->precision});
    }
}

static void keep_few(patch *result, const contact_point *points, uint32_t count) {
    bool swap = count == 2 && points[1].separation < points[0].separation;
    for (uint32_t i = 0; i < count; i++)
        set_corner(result, i, &points[i ^ swap]);
    bool same = count == 2 &&
                squared_across(vec3_sub(points[1].point, points[0].point), result->normal) <= SAME_POINT * SAME_POINT;
    result->count = count - same;
}

void patch_reduce_about(patch *result, const contact_point *points, uint32_t count, const vec3 *center) {
    if (count <= 2) {
        keep_few(result, points, count);
        return;
    }
    aabb bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        bounds = aabb_union(bounds, (aabb){points[i].point, points[i].point});
    float width = 2 * vec3_length(aabb_half(bounds)), unevenness = 0;
    float rounding = 1e-6f * (fabsf(points[0].separation) + width);
    candidates from = {points,         count,
                       result->normal, center ? *center : aabb_center(bounds),
                       width,          minf(PRECISION, PRECISION_SHARE * width) + rounding + 1e-9f};
    set_corner(result, 0, &points[first_corner(&from, aabb_center(bounds))]);
    float level = result->separations[0] - from.precision - FLAT_TOLERANCE * width;
    span(result, &from, level);
    if (result->count == 1 || result->count == count)
        return;
    lowest_point(result, &from, &unevenness);
    if (unevenness > 2 * from.precision)
        reduce_uneven(result, &from, center);
    else if (result->count == 3)
        add_fourth(result, &from, level);
}
