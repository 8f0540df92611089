/* Box against box, a pair to each lane: 15 separating axes, then one face clipped by another without a branch. */
#include "collide/wide/wide.h"

/* Both ends of each of the incident face's four clipped edges, and the reference face's four corners. */
enum { CANDIDATES = 12 };

/* A box's axes, reordered so that z is the one in question. */
typedef struct box_view {
    wmat3 axes;
    wvec3 half, center;
} box_view;

typedef struct edge_axis {
    wide separation;
    wvec3 normal, along_a, along_b;
} edge_axis;

/* In the reference face's frame: x and y across it, z the height above it. */
typedef struct candidates {
    wvec3 points[CANDIDATES];
    mask valid[CANDIDATES];
} candidates;

KERNEL wide largest(wvec3 a) { return wide_max(a.x, wide_max(a.y, a.z)); }

/* Turns the axes round so that the one with the highest score comes last. */
KERNEL box_view view_along(box_view box, wvec3 scores) {
    mask is_x = at_most(scores.y, scores.x) & at_most(scores.z, scores.x),
         is_y = invert(is_x) & at_most(scores.z, scores.y);
    wmat3 m = box.axes;
    wvec3 h = box.half;
    box.axes = (wmat3){wv_choose(is_x, m.y, wv_choose(is_y, m.z, m.x)), wv_choose(is_x, m.z, wv_choose(is_y, m.x, m.y)),
                       wv_choose(is_x, m.x, wv_choose(is_y, m.y, m.z))};
    box.half = wv_choose(is_x, (wvec3){h.y, h.z, h.x}, wv_choose(is_y, (wvec3){h.z, h.x, h.y}, h));
    return box;
}

KERNEL box_view view_choose(mask when, box_view yes, box_view no) {
    return (box_view){{wv_choose(when, yes.axes.x, no.axes.x), wv_choose(when, yes.axes.y, no.axes.y),
                       wv_choose(when, yes.axes.z, no.axes.z)},
                      wv_choose(when, yes.half, no.half),
                      wv_choose(when, yes.center, no.center)};
}

KERNEL void offer_edge_axis(edge_axis *best, box_view a, box_view b, wvec3 along_a, wvec3 along_b, wvec3 axis) {
    wide squared = wv_dot(axis, axis), offset = wv_dot(axis, b.center);
    wide reach = wv_dot(wv_abs(axis), a.half) + wv_dot(wv_abs(wm_apply_transposed(b.axes, axis)), b.half);
    wide per_length = 1 / wide_sqrt(wide_max(squared, splat(1e-6f)));
    wide separation = (wide_abs(offset) - reach) * per_length;
    mask better = less(splat(1e-4f), squared) & less(best->separation, separation);
    best->separation = choose(better, separation, best->separation);
    best->normal = wv_choose(better, wv_scale(axis, per_length * wide_sign(offset)), best->normal);
    best->along_a = wv_choose(better, along_a, best->along_a);
    best->along_b = wv_choose(better, along_b, best->along_b);
}

KERNEL edge_axis best_edge_axis(box_view a, box_view b) {
    edge_axis best = {splat(-3e38f), a.axes.x, a.axes.y, a.axes.z};
    wvec3 edges[3] = {b.axes.x, b.axes.y, b.axes.z};
    for (int i = 0; i < 3; i++) {
        wvec3 e = edges[i];
        offer_edge_axis(&best, a, b, a.axes.x, e, (wvec3){splat(0), -e.z, e.y});
        offer_edge_axis(&best, a, b, a.axes.y, e, (wvec3){e.z, splat(0), -e.x});
        offer_edge_axis(&best, a, b, a.axes.z, e, (wvec3){-e.y, e.x, splat(0)});
    }
    return best;
}

/* The middle of the box's edge that runs `along` and lies furthest in `direction`, and half its length. */
KERNEL wvec3 supporting_edge(box_view box, wvec3 along, wvec3 direction, wide *half_length) {
    box = view_along(box, wv_abs(wm_apply_transposed(box.axes, along)));
    *half_length = box.half.z;
    wvec3 middle = wv_add_scaled(box.center, box.axes.x, box.half.x * wide_sign(wv_dot(box.axes.x, direction)));
    return wv_add_scaled(middle, box.axes.y, box.half.y * wide_sign(wv_dot(box.axes.y, direction)));
}

/* Where the edges cross, on b's. They may not, when the boxes are apart. */
KERNEL wvec3 edge_contact(box_view a, box_view b, const edge_axis *edge, wide margin, mask *crossing) {
    wide half_a, half_b;
    wvec3 middle_a = supporting_edge(a, edge->along_a, edge->normal, &half_a);
    wvec3 middle_b = supporting_edge(b, edge->along_b, wv_neg(edge->normal), &half_b);
    wvec3 apart = wv_sub(middle_b, middle_a), across = wv_cross(edge->along_a, edge->along_b);
    wide per_area = inverse_or_zero(wv_dot(across, across));
    wide on_a = wv_dot(wv_cross(apart, edge->along_b), across) * per_area;
    wide on_b = wv_dot(wv_cross(apart, edge->along_a), across) * per_area;
    *crossing =
        negative(edge->separation) | (less(wide_abs(on_a), half_a + margin) & less(wide_abs(on_b), half_b + margin));
    return wv_add_scaled(middle_b, edge->along_b, wide_clamp(on_b, -half_b, half_b));
}

/* Narrows the stretch of a line, from `middle` by -1 to 1 times `half`, to where one coordinate is within `limit`. */
KERNEL void clip_to_slab(wide middle, wide half, wide limit, wide *from, wide *to) {
    wide per_half = 1 / wide_max(wide_abs(half), splat(1e-12f));
    middle *= wide_sign(half);
    *from = wide_max(*from, (-limit - middle) * per_half);
    *to = wide_min(*to, (limit - middle) * per_half);
}

/* The incident face is `center` plus or minus `p` and `q`. */
KERNEL void find_candidates(candidates *found, wvec3 center, wvec3 p, wvec3 q, wvec3 limits, wide margin) {
    wide determinant = p.x * q.y - p.y * q.x;
    wide per_area = wide_sign(determinant) * inverse_or_zero(wide_abs(determinant));
    UNROLLED for (int i = 0; i < 4; i++) {
        float side = i & 1 ? 1.0f : -1.0f;
        wvec3 middle = wv_add(center, wv_times(i & 2 ? p : q, side)), half = i & 2 ? q : p;
        wide from = splat(-1), to = splat(1);
        clip_to_slab(middle.x, half.x, limits.x, &from, &to);
        clip_to_slab(middle.y, half.y, limits.y, &from, &to);
        found->points[i] = wv_add_scaled(middle, half, wide_min(from, splat(1)));
        found->points[i + 4] = wv_add_scaled(middle, half, wide_max(to, splat(-1)));
        found->valid[i] = found->valid[i + 4] = at_most(from, to);

        wide x = side * limits.x, y = i & 2 ? limits.y : -limits.y;
        wide by_p = ((x - center.x) * q.y - (y - center.y) * q.x) * per_area;
        wide by_q = ((y - center.y) * p.x - (x - center.x) * p.y) * per_area;
        found->points[i + 8] = (wvec3){x, y, center.z + by_p * p.z + by_q * q.z};
        found->valid[i + 8] = at_most(wide_max(wide_abs(by_p), wide_abs(by_q)), splat(1.0001f));
    }
    for (int i = 0; i < CANDIDATES; i++)
        found->valid[i] &= less(found->points[i].z, margin);
}

typedef struct best_point {
    wide score;
    wvec3 point;
} best_point;

KERNEL void offer_point(best_point *best, const candidates *found, int i, wide score) {
    mask better = found->valid[i] & less(best->score, score);
    best->score = choose(better, score, best->score);
    best->point = wv_choose(better, found->points[i], best->point);
}

/* Twice the area of the triangle, positive when it runs counter-clockwise. */
KERNEL wide signed_area(wvec3 a, wvec3 b, wvec3 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/* Keeps the deepest point, the one furthest from it, and the two that add the most area. Returns how many. */
KERNEL wide reduce_candidates(const candidates *found, wvec3 kept[PATCH_POINTS]) {
    best_point first = {splat(-3e38f), wv_zero()}, second = {splat(0), wv_zero()}, third = second, fourth = second;
    /* The slight lean makes a level patch start from the same corner every time. */
    for (int i = 0; i < CANDIDATES; i++)
        offer_point(&first, found, i, 1e-3f * found->points[i].x + 7e-4f * found->points[i].y - found->points[i].z);
    for (int i = 0; i < CANDIDATES; i++) {
        wvec3 apart = wv_sub(found->points[i], first.point);
        offer_point(&second, found, i, apart.x * apart.x + apart.y * apart.y);
    }
    for (int i = 0; i < CANDIDATES; i++)
        offer_point(&third, found, i, wide_abs(signed_area(first.point, second.point, found->points[i])));
    wide outward = -wide_sign(signed_area(first.point, second.point, third.point));
    for (int i = 0; i < CANDIDATES; i++) {
        wvec3 p = found->points[i];
        wvec3 areas = {signed_area(first.point, second.point, p), signed_area(second.point, third.point, p),
                       signed_area(third.point, first.point, p)};
        offer_point(&fourth, found, i, largest(wv_scale(areas, outward)));
    }
    kept[0] = first.point;
    kept[1] = second.point;
    kept[2] = third.point;
    kept[3] = fourth.point;
    mask one = less(splat(-1e38f), first.score), two = one & less(splat(1e-8f), second.score);
    mask three = two & less(1e-3f * second.score, third.score), four = three & less(1e-3f * second.score, fourth.score);
    return only(one, splat(1)) + only(two, splat(1)) + only(three, splat(1)) + only(four, splat(1));
}

/* The reference box's z axis points at the incident box. Returns the number of points. */
KERNEL wide face_contact(box_view reference, box_view incident, mask on_reference, wide margin, wide_patch *result) {
    wvec3 normal = reference.axes.z;
    incident = view_along(incident, wv_abs(wm_apply_transposed(incident.axes, normal)));
    wvec3 origin = wv_add_scaled(reference.center, normal, reference.half.z);
    wvec3 center =
        wv_sub_scaled(incident.center, incident.axes.z, incident.half.z * wide_sign(wv_dot(incident.axes.z, normal)));
    candidates found;
    find_candidates(&found, wm_apply_transposed(reference.axes, wv_sub(center, origin)),
                    wm_apply_transposed(reference.axes, wv_scale(incident.axes.x, incident.half.x)),
                    wm_apply_transposed(reference.axes, wv_scale(incident.axes.y, incident.half.y)), reference.half,
                    margin);
    wvec3 kept[PATCH_POINTS];
    wide count = reduce_candidates(&found, kept);
    for (int i = 0; i < PATCH_POINTS; i++) {
        result->separations[i] = kept[i].z;
        kept[i].z = choose(on_reference, splat(0), kept[i].z);
        result->points[i] = wv_add(origin, wm_apply(reference.axes, kept[i]));
    }
    return count;
}

/* Whether a face axis far from the normal all but separates them too. */
KERNEL mask grazes(wvec3 separations, wvec3 alignments, wide width) {
    wide limit = splat(GRAZE_ALIGNMENT);
    return (less(-width, separations.x) & less(wide_abs(alignments.x), limit)) |
           (less(-width, separations.y) & less(wide_abs(alignments.y), limit)) |
           (less(-width, separations.z) & less(wide_abs(alignments.z), limit));
}

void WIDE(collide_boxes)(const wide_convex_pair *pair, wide_patch *result) {
    box_view a = {wm_from_quat(wq_identity()), pair->half_a, wv_zero()};
    box_view b = {wm_from_quat(pair->turn), pair->half_b, pair->position};
    wmat3 spread = wm_abs(b.axes);
    wvec3 faces_a = wv_sub(wv_abs(b.center), wv_add(a.half, wm_apply(spread, b.half)));
    wvec3 faces_b =
        wv_sub(wv_abs(wm_apply_transposed(b.axes, b.center)), wv_add(b.half, wm_apply_transposed(spread, a.half)));
    wide width = wide_min(splat(GRAZE_WIDTH), -GRAZE_SHARE * largest(wv_neg(wv_min(a.half, b.half))));
    mask on_b = less(largest(faces_a) + EDGE_ADVANTAGE * width, largest(faces_b));
    wide face_gap = choose(on_b, largest(faces_b), largest(faces_a));

    box_view reference = view_along(view_choose(on_b, b, a), wv_choose(on_b, faces_b, faces_a));
    wvec3 normal = wv_scale(reference.axes.z, wide_sign(wv_dot(reference.axes.z, b.center)));
    reference.axes.z = wv_choose(on_b, wv_neg(normal), normal);
    *result = (wide_patch){.normal = normal, .gap = face_gap};
    mask near = less(face_gap, pair->margin);
    if (!any(near))
        return;

    edge_axis edge = best_edge_axis(a, b);
    mask edges_lead = near & less(face_gap + EDGE_ADVANTAGE * width, edge.separation);
    mask on_edges = edges_lead & less(wv_dot(edge.normal, normal), splat(EDGE_ALIGNMENT));
    result->gap = choose(edges_lead, edge.separation, face_gap);
    result->normal = wv_choose(on_edges, edge.normal, normal);
    wide count = face_contact(reference, view_choose(on_b, a, b), on_b, pair->margin, result);
    if (any(on_edges)) {
        mask crossing;
        result->points[0] = wv_choose(on_edges, edge_contact(a, b, &edge, pair->margin, &crossing), result->points[0]);
        result->separations[0] = choose(on_edges, edge.separation, result->separations[0]);
        count = choose(on_edges, only(crossing, splat(1)), count);
    }
    mask grazing =
        grazes(faces_a, result->normal, width) & grazes(faces_b, wm_apply_transposed(b.axes, result->normal), width);
    result->count = (wide) __builtin_convertvector(only(less(result->gap, pair->margin), count), wide_int);
    result->grazing = (wide) __builtin_convertvector(only(near & grazing, splat(1)), wide_int);
}
