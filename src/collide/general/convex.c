/* Two convex parts: GJK or EPA gives the normal, and clipping gives the points. */
#include "collide/general/feature.h"
#include "collide/general/general.h"
#include "collide/overlay.h"

/* A later point must be better by this much to be chosen, so that rounding does not swap equal points between steps. */
static const double steadiness = 1.001, equal_depth = 2e-5;

static int deepest_point(const feature_contact *all) {
    int best = 0;
    for (int i = 1; i < all->count; i++)
        if (all->separations[i] < all->separations[best] - equal_depth)
            best = i;
    return best;
}

/* The point that adds most area on the left of the line from `tail` to `head`, or -1. */
static int widest_point(const feature_contact *all, int tail, int head, double *area) {
    int best = -1;
    for (int i = 0; i < all->count; i++) {
        double added = dvec3_dot(area_vector(all->points[tail], all->points[head], all->points[i]), all->normal);
        if (added > *area * steadiness) {
            *area = added;
            best = i;
        }
    }
    return best;
}

/* The deepest point, the one farthest from it, and two more that span the most area. */
static uint32_t choose_points(const feature_contact *all, int chosen[PATCH_POINTS]) {
    chosen[0] = chosen[1] = deepest_point(all);
    double squared = 1e-12;
    for (int i = 0; i < all->count; i++) {
        double apart = squared_length(dvec3_sub(all->points[i], all->points[chosen[0]]));
        if (apart > squared * steadiness) {
            squared = apart;
            chosen[1] = i;
        }
    }
    if (chosen[1] == chosen[0])
        return 1;
    double left_area = 1e-5 * squared, right_area = left_area;
    int left = widest_point(all, chosen[0], chosen[1], &left_area);
    int right = widest_point(all, chosen[1], chosen[0], &right_area);
    if (left < 0 && right < 0)
        return 2;
    bool on_left = left_area >= right_area;
    int corners[3] = {chosen[on_left ? 0 : 1], chosen[on_left ? 1 : 0], on_left ? left : right};
    chosen[2] = corners[2];
    chosen[3] = -1;
    double area = 1e-5 * squared;
    for (int side = 0; side < 3; side++) {
        int beyond = widest_point(all, corners[(side + 1) % 3], corners[side], &area);
        chosen[3] = beyond >= 0 ? beyond : chosen[3];
    }
    return chosen[3] >= 0 ? 4 : 3;
}

/* A patch is a sliver along the rims if its very middle is at both. */
static bool is_grazing(const convex *a, const convex *b, const feature_contact *all) {
    dvec3 on_b = {0, 0, 0};
    double distance = 0;
    for (int i = 0; i < all->count; i++) {
        on_b = dvec3_add_scaled(on_b, all->points[i], 1.0 / all->count);
        distance += all->separations[i] / all->count;
    }
    double width = pair_graze_width(a->part, b->part);
    return convex_grazes(b, a, on_b, all->normal, width) &&
           convex_grazes(a, b, dvec3_add_scaled(on_b, all->normal, -distance), all->normal, width);
}

/* Where b is a hull with more than one face to rest on, chooses the points again from among all of them. `result` has
 * those of the one face. */
static void spread_over_faces(const convex *a, const shape_part *b, transform pose, float margin, patch *result) {
    vec3 down = quat_unrotate(pose.rotation, vec3_neg(result->normal));
    if (!rests_on_more(b->hull, down, margin, feature_face(b->hull, dvec3_from(down))))
        return;
    feature side;
    convex_feature(a, dvec3_from(result->normal), &side);
    if (side.count < 2)
        return;
    vec3 corners[OVERLAY_POLYGON_CORNERS];
    for (int i = 0; i < side.count; i++)
        corners[i] = untransform_point(pose, vec3_from(side.points[i]));
    overlay all;
    all.normal = down;
    all.limit = margin;
    overlay_polygon(b->hull, corners, (uint32_t)side.count, &all);
    float deepest = 3e38f;
    for (contact_point *at = all.points; at < all.points + all.count; at++) {
        at->point = transform_point(pose, vec3_add_scaled(at->point, down, -at->separation));
        deepest = minf(deepest, at->separation);
    }
    all.normal = result->normal;
    all.limit = 3e38f;
    /* The overlay misses a disc's rim between its corners, and a straight side that lies along an edge. */
    for (uint32_t i = 0; i < result->count; i++)
        if (side.count == 2 || result->separations[i] < deepest - (float)equal_depth)
            overlay_add(&all, result->points[i], result->separations[i]);
    vec3 center = smaller_core(a->part, b, pose);
    patch_reduce_about(result, all.points, all.count, &center);
}

void collide_convex(const shape_part *a, const shape_part *b, transform pose, float margin, patch *result) {
    affine_map here = {LINEAR_IDENTITY, {0, 0, 0}}, there = affine_from_transform(pose);
    convex first = convex_from_part(a, &here), second = convex_from_part(b, &there);
    separation nearest;
    bool close = convex_separation(&first, &second, margin, &nearest);
    *result = (patch){.normal = vec3_from(nearest.normal), .gap = (float)nearest.distance};
    if (!close)
        return;
    feature_contact all;
    convex_contact(&first, &second, &nearest, margin, &all);
    int chosen[PATCH_POINTS];
    result->normal = vec3_from(all.normal);
    result->count = choose_points(&all, chosen);
    for (uint32_t i = 0; i < result->count; i++) {
        result->points[i] = vec3_from(all.points[chosen[i]]);
        result->separations[i] = (float)all.separations[chosen[i]];
    }
    if (a->kind == PART_ROUND && b->kind == PART_HULL)
        spread_over_faces(&first, b, pose, margin, result);
    result->grazing = is_grazing(&first, &second, &all);
}
