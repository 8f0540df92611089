/* Hull against hull, by separating axes, with a face or an edge to each lane. Edge pairs are pruned on the Gauss map
 * (Gregorius, "The Separating Axis Test between Convex Polyhedra", 2013). */
#include "collide/overlay.h"
#include "collide/polygon.h"
#include "collide/wide/wide.h"

typedef struct face_axis {
    uint32_t face;
    float separation;
    float separations[2 * HULL_MAX_VERTICES + GEOMETRY_PADDING]; /* of every face */
} face_axis;

typedef struct edge_axis {
    float separation;
    vec3 normal;
    uint32_t edge_a, edge_b;
} edge_axis;

KERNEL wide_search furthest_vertices(const hull *solid, vec3 direction) {
    wide_search search = search_start();
    for (uint32_t first = 0; first < solid->vertex_count; first += LANES)
        search_offer(&search, wv_dot(columns_load(solid->vertices, first), wv_splat(direction)), first);
    return search;
}

uint32_t WIDE(supporting_face)(const hull *solid, vec3 direction) {
    wvec3 towards = wv_splat(direction);
    wide_search faces = search_start();
    float score = 0;
    vec3 tip = column_at(solid->vertices, search_finish(furthest_vertices(solid, direction), &score));
    float tolerance = 1e-5f * (fabsf(tip.x) + fabsf(tip.y) + fabsf(tip.z)) + 1e-4f;
    for (uint32_t first = 0; first < solid->face_count; first += LANES) {
        wvec3 normals = columns_load(solid->normals, first);
        mask misses = less(splat(tolerance), wide_load(solid->offsets + first) - wv_dot(normals, wv_splat(tip)));
        search_offer(&faces, wv_dot(normals, towards) - only(misses, splat(2)), first);
    }
    return search_finish(faces, &score);
}

static void find_face_axis(const hull *solid, const placed_hull *other, face_axis *best) {
    float corners[3][HULL_MAX_VERTICES];
    for (uint32_t first = 0; first < other->solid->vertex_count; first += LANES) {
        wvec3 corner = wm_apply(wm_splat(other->turn), columns_load(other->solid->vertices, first));
        wide_store(&corners[0][first], corner.x + other->position.x);
        wide_store(&corners[1][first], corner.y + other->position.y);
        wide_store(&corners[2][first], corner.z + other->position.z);
    }
    wide_search search = search_start();
    for (uint32_t first = 0; first < solid->face_count; first += LANES) {
        wvec3 normals = columns_load(solid->normals, first);
        wide lowest = splat(3e38f);
        for (uint32_t i = 0; i < other->solid->vertex_count; i++)
            lowest = wide_min(lowest, wv_dot(normals, wv_splat((vec3){corners[0][i], corners[1][i], corners[2][i]})));
        lowest -= wide_load(solid->offsets + first);
        wide_store(best->separations + first, lowest);
        search_offer(&search, lowest, first);
    }
    best->face = search_finish(search, &best->separation);
}

static float separation_along(const hull *a, const placed_hull *b, vec3 normal) {
    return vec3_dot(normal, b->position) - lanes_max(furthest_vertices(a, normal).score) -
           lanes_max(furthest_vertices(b->solid, mat3_apply_transposed(&b->turn, vec3_neg(normal))).score);
}

/* One edge of b against all of a's. They make a face of the Minkowski difference where their arcs cross, and that
 * crossing is the axis: unlike a cross product, it stays exact as the edges become parallel. Rounding can make the
 * short arcs of nearly flat edges seem to cross, so an axis that would win is measured again over all the vertices. */
static void offer_edge(const hull *a, const placed_hull *b, uint32_t edge, edge_axis *best) {
    wvec3 span = wv_splat(mat3_apply(&b->turn, column_at(b->solid->edge_spans, edge)));
    wvec3 left = wv_splat(mat3_apply(&b->turn, column_at(b->solid->edge_left, edge)));
    wvec3 right = wv_splat(mat3_apply(&b->turn, column_at(b->solid->edge_right, edge)));
    for (uint32_t first = 0; first < a->edge_count; first += LANES) {
        wvec3 spans = columns_load(a->edge_spans, first);
        wvec3 lefts = columns_load(a->edge_left, first), rights = columns_load(a->edge_right, first);
        wide left_b = wv_dot(left, spans), right_b = wv_dot(right, spans);
        wide left_a = wv_dot(lefts, span), right_a = wv_dot(rights, span);
        mask crossing = negative(wide_max(wide_max(left_b * right_b, left_a * right_a), left_b * right_a));
        if (!any(crossing))
            continue;
        wvec3 tail = wv_splat(placed_point(b, column_at(b->solid->edge_tails, edge)));
        wvec3 axis = wv_add_scaled(wv_scale(lefts, wide_abs(right_a)), rights, wide_abs(left_a));
        wide length = wv_length(axis);
        axis = wv_scale(axis, 1 / wide_max(length, splat(1e-15f)));
        wide estimate = wv_dot(axis, wv_sub(tail, columns_load(a->edge_tails, first)));
        crossing &= less(splat(1e-15f), length) & less(splat(best->separation), estimate);
        for (uint32_t lanes = mask_bits(crossing); lanes;) {
            uint32_t lane = take_lane(&lanes);
            if (estimate[lane] <= best->separation || first + lane >= a->edge_count)
                continue;
            vec3 normal = wv_lane(&axis, lane);
            float separation = separation_along(a, b, normal);
            if (separation > best->separation)
                *best = (edge_axis){separation, normal, first + lane, edge};
        }
    }
}

/* Tries only the edges of b that come within `reach` of the plane of a's best face: no others can touch a. */
static void find_edge_axis(const hull *a, uint32_t face, const placed_hull *b, float reach, edge_axis *best) {
    vec3 normal = column_at(a->normals, face);
    wvec3 up = wv_splat(mat3_apply_transposed(&b->turn, normal));
    float ceiling = a->offsets[face] - vec3_dot(normal, b->position) + reach;
    for (uint32_t first = 0; first < b->solid->edge_count; first += LANES) {
        wide lowest = wv_dot(columns_load(b->solid->edge_tails, first), up) +
                      wide_min(wv_dot(columns_load(b->solid->edge_spans, first), up), splat(0));
        uint32_t near = mask_bits(less(lowest, splat(ceiling)) & first_lanes(b->solid->edge_count - first));
        while (near)
            offer_edge(a, b, first + take_lane(&near), best);
    }
}

/* The edges' crossing, unless they miss each other. */
static void edge_contact(const hull *a, const placed_hull *b, const edge_axis *edges, float miss, patch *result) {
    vec3 tail = column_at(a->edge_tails, edges->edge_a), span = column_at(a->edge_spans, edges->edge_a);
    vec3 point = edge_crossing(tail, span, placed_point(b, column_at(b->solid->edge_tails, edges->edge_b)),
                               mat3_apply(&b->turn, column_at(b->solid->edge_spans, edges->edge_b)));
    vec3 offset = vec3_sub(vec3_add_scaled(point, edges->normal, -edges->separation), tail);
    float along = clampf(vec3_dot(offset, span) / vec3_dot(span, span), 0, 1);
    result->points[0] = point;
    result->separations[0] = edges->separation;
    result->count = vec3_length(vec3_add_scaled(offset, span, -along)) < miss;
}

/* Clips the incident hull's supporting face against the reference face. Both hulls are placed in a's frame. False if
 * one face of each is not all that they could rest on. */
static bool face_contact(const placed_hull *reference, uint32_t face, const placed_hull *incident, bool reference_is_b,
                         float margin, patch *result) {
    vec3 normal = reference_is_b ? vec3_neg(result->normal) : result->normal;
    vec3 down = mat3_apply_transposed(&incident->turn, vec3_neg(normal));
    uint32_t facing = WIDE(supporting_face)(incident->solid, down);
    if (rests_on_more(reference->solid, column_at(reference->solid->normals, face), margin, face) ||
        rests_on_more(incident->solid, down, margin, facing))
        return false;
    polygon window, clipped;
    polygon_from_face(&window, reference->solid, face, &reference->turn, reference->position);
    polygon_from_face(&clipped, incident->solid, facing, &incident->turn, incident->position);
    polygon_clip(&clipped, window.corners, window.count, normal);
    float offset = reference->solid->offsets[face] + vec3_dot(normal, reference->position);
    contact_point points[POLYGON_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < clipped.count; i++) {
        float height = vec3_dot(normal, clipped.corners[i]) - offset;
        points[count].point = vec3_add_scaled(clipped.corners[i], normal, reference_is_b ? -height : 0);
        points[count].separation = height;
        count += height < margin;
    }
    patch_reduce(result, points, count);
    return true;
}

static void overlay_contact(const shape_part *a, const shape_part *b, const placed_hull *b_in_a,
                            const convex_pair *pair, patch *result) {
    overlay all;
    all.normal = result->normal;
    all.limit = pair->margin;
    overlay_hulls(a->hull, b_in_a, &all);
    vec3 center = smaller_core(a, b, (transform){pair->position, pair->turn});
    patch_reduce_about(result, all.points, all.count, &center);
    if (result->count || result->gap >= 0)
        return;
    /* Only rounding can leave an overlap with no point. Then a tip stands in: the one that is nearer to the centre. */
    float height = 0;
    vec3 down = mat3_apply_transposed(&b_in_a->turn, vec3_neg(result->normal));
    vec3 tip_a = column_at(a->hull->vertices, search_finish(furthest_vertices(a->hull, result->normal), &height));
    vec3 tip_b =
        placed_point(b_in_a, column_at(b->hull->vertices, search_finish(furthest_vertices(b->hull, down), &height)));
    bool on_a = vec3_length(vec3_sub(tip_a, center)) < vec3_length(vec3_sub(tip_b, center));
    result->points[0] = on_a ? vec3_add_scaled(tip_a, result->normal, result->gap) : tip_b;
    result->separations[0] = result->gap;
    result->count = result->gap < -GRAZE_SHARE * minf(a->core_radius, b->core_radius);
}

/* Most pairs meet with one face or edge each. False if that is not all, or misses the overlap's depth. `face` is the
 * best face, and `edges` is null unless they gave a better axis. */
static bool plain_contact(const placed_hull *a, const placed_hull *b, bool on_b, uint32_t face, const edge_axis *edges,
                          float width, float margin, patch *result) {
    if (!edges || vec3_dot(edges->normal, result->normal) >= EDGE_ALIGNMENT) {
        if (!face_contact(on_b ? b : a, face, on_b ? a : b, on_b, margin, result))
            return false;
    } else {
        if (rests_on_more(a->solid, edges->normal, margin, ONE_EDGE) ||
            rests_on_more(b->solid, mat3_apply_transposed(&b->turn, vec3_neg(edges->normal)), margin, ONE_EDGE))
            return false;
        result->normal = edges->normal;
        edge_contact(a->solid, b, edges, result->gap < 0 ? width : 2 * margin, result);
    }
    return result->gap >= 0 || (result->count && result->separations[0] < result->gap + 0.5f * width);
}

/* Whether a face that is far from facing along `normal` all but separates the hulls too. */
static bool grazes(const hull *solid, const face_axis *faces, vec3 normal, float width) {
    for (uint32_t first = 0; first < solid->face_count; first += LANES)
        if (any(less(splat(-width), wide_load(faces->separations + first)) &
                less(wide_abs(wv_dot(columns_load(solid->normals, first), wv_splat(normal))), splat(GRAZE_ALIGNMENT))))
            return true;
    return false;
}

void WIDE(collide_hulls)(const shape_part *a, const shape_part *b, const convex_pair *pair, patch *result) {
    placed_hull a_in_a = {a->hull, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
    placed_hull b_in_a = {b->hull, mat3_from_quat(pair->turn), pair->position};
    face_axis faces_a, faces_b;
    find_face_axis(a->hull, &b_in_a, &faces_a);
    result->normal = column_at(a->hull->normals, faces_a.face);
    result->gap = faces_a.separation;
    if (result->gap >= pair->margin)
        return;

    placed_hull a_in_b = {a->hull, mat3_from_quat(quat_conjugate(pair->turn)),
                          vec3_neg(mat3_apply_transposed(&b_in_a.turn, pair->position))};
    find_face_axis(b->hull, &a_in_b, &faces_b);
    float width = pair_graze_width(a, b);
    bool on_b = faces_b.separation > faces_a.separation + EDGE_ADVANTAGE * width;
    if (on_b) {
        result->normal = vec3_neg(mat3_apply(&b_in_a.turn, column_at(b->hull->normals, faces_b.face)));
        result->gap = faces_b.separation;
    }
    if (result->gap >= pair->margin)
        return;

    edge_axis edges = {.separation = result->gap + EDGE_ADVANTAGE * width, .edge_a = UINT32_MAX};
    find_edge_axis(a->hull, faces_a.face, &b_in_a, maxf(pair->margin, -result->gap), &edges);
    bool edges_lead = edges.edge_a != UINT32_MAX;
    result->gap = edges_lead ? edges.separation : result->gap;
    if (result->gap >= pair->margin) {
        result->normal = edges.normal;
        return;
    }
    if (may_plunge(a, pair->margin - result->gap) || may_plunge(b, pair->margin - result->gap) ||
        !plain_contact(&a_in_a, &b_in_a, on_b, on_b ? faces_b.face : faces_a.face, edges_lead ? &edges : NULL, width,
                       pair->margin, result)) {
        result->normal = edges_lead ? edges.normal : result->normal;
        overlay_contact(a, b, &b_in_a, pair, result);
    }
    result->grazing = grazes(a->hull, &faces_a, result->normal, width) &&
                      grazes(b->hull, &faces_b, mat3_apply_transposed(&b_in_a.turn, result->normal), width);
}
