#include "collide/patch.h"

/* Normals within about 3 degrees share a patch. */
#define CLUSTER_ALIGNMENT 0.9985f
/* Points nearer than this, in metres, count as one. */
#define SAME_POINT 1e-4f
/* In widths of the patch: the hover at which a point counts for half its distance. Any corners of a flat patch will
 * hold it once it has settled, so there width matters most. Corners that hover round a crown would let that sink in. */
#define FLAT_HOVER 4e-3f
#define CROWNED_HOVER 1e-4f
/* In widths of the patch: a triangle whose side is nearer than this to the middle may tip over that side. */
#define TIPPING_ROOM 0.1f
/* Two props may be tangled once they overlap by this share of the smaller, if neither is more than LIKE_SIZES times the
 * other. */
#define TANGLED_SHARE 0.04f
#define LIKE_SIZES 4.0f

static uint32_t deepest_point(const contact_point *points, uint32_t count) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; i++)
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    return deepest;
}

/* The points from which a patch's corners are chosen. */
typedef struct candidates {
    const contact_point *points;
    uint32_t count;
    vec3 normal, middle;
    float width; /* m: of their bounds */
    float level; /* m: the separation at which a point's weight would be infinite */
} candidates;

/* When the patch tilts, a point sinks in by the tolerated hover at an angle of (its height + that hover) / its
 * distance. The corner that is wanted is the first to do so: the one with the most distance times this weight. */
static float weight(const candidates *from, uint32_t i) { return 1 / (from->points[i].separation - from->level); }

static float squared_across(vec3 offset, vec3 normal) {
    vec3 across = vec3_cross(offset, normal);
    return vec3_dot(across, across);
}

static void keep(patch *result, const contact_point *kept) {
    result->points[result->count] = kept->point;
    result->separations[result->count++] = kept->separation;
}

/* The deepest point may lie inside the patch, where it supports little; then a corner that is all but as deep serves.
 */
static uint32_t first_corner(const candidates *from, uint32_t deepest) {
    uint32_t corner = deepest;
    float most = 0, limit = from->points[deepest].separation + minf(SAME_POINT, CROWNED_HOVER * from->width);
    for (uint32_t i = 0; i < from->count && from->count > PATCH_POINTS; i++) {
        if (from->points[i].separation >= limit)
            continue;
        float squared = squared_across(vec3_sub(from->points[i].point, from->points[deepest].point), from->normal);
        corner = squared > most ? i : corner;
        most = maxf(squared, most);
    }
    return corner;
}

typedef struct choice {
    uint32_t point;
    float score;
} choice;

/* Written without a branch, which would be mispredicted. */
static void offer(choice *best, uint32_t point, float score) {
    best->point = score > best->score ? point : best->point;
    best->score = maxf(score, best->score);
}

static bool add_choice(patch *result, const candidates *from, choice best) {
    if (best.score > 0)
        keep(result, &from->points[best.point]);
    return best.score > 0;
}

static bool add_second(patch *result, const candidates *from) {
    choice best = {0, 0};
    for (uint32_t i = 0; i < from->count; i++) {
        float squared = squared_across(vec3_sub(from->points[i].point, result->points[0]), from->normal);
        offer(&best, i, (squared - SAME_POINT * SAME_POINT) * weight(from, i) * weight(from, i));
    }
    return add_choice(result, from, best);
}

/* Areas are doubled. One under `least` is a sliver. */
static bool add_third(patch *result, const candidates *from, float least) {
    vec3 aside = vec3_cross(vec3_sub(result->points[1], result->points[0]), from->normal);
    choice best = {0, 0};
    for (uint32_t i = 0; i < from->count; i++)
        offer(&best, i,
              (fabsf(vec3_dot(vec3_sub(from->points[i].point, result->points[0]), aside)) - least) * weight(from, i));
    return add_choice(result, from, best);
}

/* The corner beyond the side from `tail` to `head` that best puts the middle inside the patch. */
static choice enclose_middle(const candidates *from, vec3 tail, vec3 head, vec3 up, float least) {
    vec3 outward = vec3_cross(vec3_sub(head, tail), up);
    vec3 past_tail = vec3_cross(vec3_sub(from->middle, tail), up);
    vec3 past_head = vec3_cross(vec3_sub(head, from->middle), up);
    choice best = {0, 0};
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, from->middle);
        float room = minf(vec3_dot(offset, past_tail), vec3_dot(offset, past_head));
        offer(&best, i,
              (minf(room, vec3_dot(vec3_sub(from->points[i].point, tail), outward)) - least) * weight(from, i));
    }
    return best;
}

/* A body's weight is most likely over the middle, so the last corner guards the side that it would tip over. */
static void add_fourth(patch *result, const candidates *from, float least) {
    const vec3 *corners = result->points;
    vec3 turn = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    vec3 up = vec3_dot(turn, from->normal) < 0 ? vec3_neg(from->normal) : from->normal, outward[3];
    for (int side = 0; side < 3; side++)
        outward[side] = vec3_cross(vec3_sub(corners[(side + 1) % 3], corners[side]), up);
    choice weakest = {0, 0}, best = {0, 0};
    for (uint32_t side = 0; side < 3 && from->count > PATCH_POINTS; side++)
        offer(&weakest, side,
              TIPPING_ROOM * from->width +
                  vec3_dot(vec3_sub(from->middle, corners[side]), outward[side]) / vec3_length(outward[side]));
    if (weakest.score > 0 &&
        add_choice(result, from,
                   enclose_middle(from, corners[weakest.point], corners[(weakest.point + 1) % 3], up, least)))
        return;
    for (uint32_t i = 0; i < from->count; i++) {
        vec3 offset = vec3_sub(from->points[i].point, corners[0]);
        float area = maxf(maxf(vec3_dot(offset, outward[0]), vec3_dot(offset, outward[2])),
                          vec3_dot(vec3_sub(from->points[i].point, corners[1]), outward[1]));
        offer(&best, i, (area - least) * weight(from, i));
    }
    add_choice(result, from, best);
}

/* Whether any point lies more than `depth` under the plane of the patch's three corners' separations. */
static bool is_crowned(const patch *three, const candidates *from, float depth) {
    vec3 first = vec3_sub(three->points[1], three->points[0]), second = vec3_sub(three->points[2], three->points[0]);
    vec3 rise = vec3_sub(vec3_scale(second, three->separations[1] - three->separations[0]),
                         vec3_scale(first, three->separations[2] - three->separations[0]));
    vec3 slope = vec3_scale(vec3_cross(rise, from->normal), 1 / vec3_dot(vec3_cross(first, second), from->normal));
    float lowest = 3e38f;
    for (const contact_point *at = from->points; at < from->points + from->count; at++)
        lowest = minf(lowest, at->separation - vec3_dot(vec3_sub(at->point, three->points[0]), slope));
    return lowest < three->separations[0] - depth;
}

void patch_reduce(patch *result, const contact_point *points, uint32_t count) {
    result->count = 0;
    if (count < 2) {
        if (count)
            keep(result, points);
        return;
    }
    uint32_t deepest = deepest_point(points, count);
    aabb bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        bounds = aabb_union(bounds, (aabb){points[i].point, points[i].point});
    candidates from = {points, count, result->normal, aabb_center(bounds), 2 * vec3_length(aabb_half(bounds)), 0};
    float least = 2e-4f * from.width * from.width;
    /* The second term keeps the level below the deepest point in spite of rounding. */
    float hover = CROWNED_HOVER * from.width + 1e-6f * (fabsf(points[deepest].separation) + 1);
    keep(result, &points[first_corner(&from, deepest)]);
    from.level = points[deepest].separation - hover - FLAT_HOVER * from.width;
    if (!add_second(result, &from) || count == 2)
        return;
    bool wide = add_third(result, &from, least);
    if (wide && count > PATCH_POINTS && is_crowned(result, &from, hover)) {
        from.level = points[deepest].separation - hover;
        result->count = 1;
        wide = add_second(result, &from) && add_third(result, &from, least);
    }
    if (wide && count > 3)
        add_fourth(result, &from, least);
}

uint32_t patch_cluster(contact_point *points, uint32_t count, float radius, patch *patches, uint32_t capacity) {
    uint32_t made = 0;
    for (; count && made < capacity; made++) {
        contact_point seed = points[deepest_point(points, count)];
        uint32_t alike = 0;
        for (uint32_t i = 0; i < count; i++) {
            contact_point point = points[i];
            if (vec3_dot(point.normal, seed.normal) < CLUSTER_ALIGNMENT)
                continue;
            point.point = vec3_add_scaled(point.point, vec3_sub(point.normal, seed.normal), radius);
            points[i] = points[alike];
            points[alike++] = point;
        }
        patches[made] = (patch){.normal = seed.normal, .gap = seed.separation};
        patch_reduce(&patches[made], points, alike);
        points += alike;
        count -= alike;
    }
    return made;
}

uint32_t patch_untangle(const shape_part *a, const shape_part *b, transform pose, patch *patches, uint32_t count) {
    float size_a = vec3_length(aabb_half(a->bounds)), size_b = vec3_length(aabb_half(b->bounds));
    if (count < 2 || patches[0].gap > -TANGLED_SHARE * minf(size_a, size_b) ||
        maxf(size_a, size_b) > LIKE_SIZES * minf(size_a, size_b))
        return count;
    vec3 middle_a = aabb_center(a->bounds), middle_b = transform_point(pose, aabb_center(b->bounds));
    vec3 away = vec3_unit_or(vec3_sub(middle_b, middle_a), patches[0].normal);
    bool tangled = false;
    for (uint32_t i = 0; i < count; i++)
        tangled |= patches[i].gap < 0.25f * patches[0].gap && vec3_dot(patches[i].normal, away) < 0.3f;
    if (!tangled)
        return count;
    patches[0] = (patch){.normal = away,
                         .gap = patches[0].gap,
                         .points = {vec3_scale(vec3_add(middle_a, middle_b), 0.5f)},
                         .separations = {patches[0].gap},
                         .count = 1};
    return 1;
}
