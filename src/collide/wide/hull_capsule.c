/* A sphere or capsule against a box or hull, with a face or an edge to each lane. */
#include "collide/polygon.h"
#include "collide/wide/wide.h"

/* A capsule within about 14 degrees of lying on a face, or 6 of lying along an edge, gets points at both ends. */
#define ON_FACE 0.97f
#define ALONG_EDGE 0.99f

typedef struct segment {
    vec3 start, span;
} segment;

typedef struct nearest_edge {
    uint32_t edge;
    vec3 core;   /* the nearest point on the capsule's segment */
    vec3 normal; /* from the edge to it */
    float distance;
} nearest_edge;

static uint32_t find_face(const hull *solid, segment axis, float *distance) {
    wide_search search = search_start();
    for (uint32_t first = 0; first < solid->face_count; first += LANES) {
        wvec3 normals = columns_load(solid->normals, first);
        wide lowest = wv_dot(normals, wv_splat(axis.start)) + wide_min(wv_dot(normals, wv_splat(axis.span)), splat(0));
        search_offer(&search, lowest - wide_load(solid->offsets + first), first);
    }
    return search_finish(search, distance);
}

static uint32_t aligned_face(const hull *solid, vec3 direction, float *alignment) {
    wide_search search = search_start();
    for (uint32_t first = 0; first < solid->face_count; first += LANES)
        search_offer(&search, wv_dot(columns_load(solid->normals, first), wv_splat(direction)), first);
    return search_finish(search, alignment);
}

/* Its `distance` is the separation along the normal, which is the true distance only if that edge is the nearest part
 * of the hull, and less otherwise. */
static nearest_edge find_edge(const hull *solid, segment axis) {
    float on_edges[3 * HULL_MAX_VERTICES + GEOMETRY_PADDING], on_axes[3 * HULL_MAX_VERTICES + GEOMETRY_PADDING];
    wvec3 start = wv_splat(axis.start), span = wv_splat(axis.span);
    wide_search search = search_start();
    for (uint32_t first = 0; first < solid->edge_count; first += LANES) {
        wvec3 tails = columns_load(solid->edge_tails, first), spans = columns_load(solid->edge_spans, first);
        wide on_edge, on_axis;
        closest_on_segments(tails, spans, start, span, &on_edge, &on_axis);
        wvec3 apart = wv_sub(wv_add_scaled(start, span, on_axis), wv_add_scaled(tails, spans, on_edge));
        wide_store(on_edges + first, on_edge);
        wide_store(on_axes + first, on_axis);
        search_offer(&search, -wv_dot(apart, apart), first);
    }
    float score = 0;
    nearest_edge nearest = {.edge = search_finish(search, &score)};
    nearest.core = vec3_add_scaled(axis.start, axis.span, on_axes[nearest.edge]);
    vec3 point = vec3_add_scaled(column_at(solid->edge_tails, nearest.edge), column_at(solid->edge_spans, nearest.edge),
                                 on_edges[nearest.edge]);
    nearest.normal = vec3_unit_or(vec3_sub(nearest.core, point), column_at(solid->edge_left, nearest.edge));
    wide highest = splat(-3e38f);
    for (uint32_t first = 0; first < solid->vertex_count; first += LANES)
        highest = wide_max(highest, wv_dot(columns_load(solid->vertices, first), wv_splat(nearest.normal)));
    nearest.distance =
        vec3_dot(nearest.normal, axis.start) + minf(vec3_dot(nearest.normal, axis.span), 0) - lanes_max(highest);
    return nearest;
}

/* Where the segment passes through the hull, the way out is across it and an edge on the hull's outline. */
static void find_penetrated_edge(const hull *solid, segment axis, nearest_edge *best) {
    for (uint32_t edge = 0; edge < solid->edge_count; edge++) {
        vec3 left = column_at(solid->edge_left, edge), right = column_at(solid->edge_right, edge);
        float on_left = vec3_dot(left, axis.span), on_right = vec3_dot(right, axis.span);
        if (on_left * on_right >= 0)
            continue;
        vec3 normal = vec3_unit_or(vec3_add_scaled(vec3_scale(left, fabsf(on_right)), right, fabsf(on_left)), left);
        vec3 tail = column_at(solid->edge_tails, edge);
        float distance = vec3_dot(normal, vec3_sub(axis.start, tail)) + minf(vec3_dot(normal, axis.span), 0);
        if (distance > best->distance)
            *best = (nearest_edge){edge, edge_crossing(tail, column_at(solid->edge_spans, edge), axis.start, axis.span),
                                   normal, distance};
    }
}

static void add_point(patch *result, const convex_pair *pair, vec3 core, float distance) {
    vec3 point = vec3_add_scaled(core, result->normal, -pair->radius_b);
    bool wanted = distance - pair->radius_b < pair->margin;
    for (uint32_t i = 0; i < result->count; i++) {
        vec3 apart = vec3_sub(point, result->points[i]);
        wanted &= vec3_dot(apart, apart) > 1e-3f * pair->half_b.y * pair->half_b.y;
    }
    result->points[result->count] = point;
    result->separations[result->count] = distance - pair->radius_b;
    result->count += wanted;
}

/* Adds the ends of the stretch over the face, the lower first. Returns the lower one's height. */
static float add_face_points(patch *result, const hull *solid, uint32_t face, const convex_pair *pair, segment axis) {
    float from = 0, to = 0;
    if (!segment_over_face(solid, face, axis.start, axis.span, &from, &to))
        return 3e38f;
    vec3 normal = column_at(solid->normals, face);
    float height = vec3_dot(normal, axis.start) - solid->offsets[face], rise = vec3_dot(normal, axis.span);
    float lower = rise < 0 ? to : from, higher = rise < 0 ? from : to;
    add_point(result, pair, vec3_add_scaled(axis.start, axis.span, lower), height + lower * rise);
    if (pair->half_b.y > 0)
        add_point(result, pair, vec3_add_scaled(axis.start, axis.span, higher), height + higher * rise);
    return height + lower * rise;
}

static void add_points_along_edge(patch *result, const hull *solid, uint32_t edge, const convex_pair *pair,
                                  segment axis) {
    vec3 tail = column_at(solid->edge_tails, edge), span = column_at(solid->edge_spans, edge);
    float along = vec3_dot(span, axis.span), squared = vec3_dot(span, span);
    if (along * along <= ALONG_EDGE * squared * vec3_dot(axis.span, axis.span))
        return;
    for (int end = 0; end < 2; end++) {
        float fraction = (vec3_dot(vec3_sub(tail, axis.start), span) + (float)end * squared) / along;
        vec3 core = vec3_add_scaled(axis.start, axis.span, clampf(fraction, 0, 1));
        vec3 apart =
            vec3_sub(core, vec3_add_scaled(tail, span, clampf(vec3_dot(vec3_sub(core, tail), span) / squared, 0, 1)));
        if (vec3_dot(apart, result->normal) > ON_FACE * vec3_length(apart))
            add_point(result, pair, core, vec3_length(apart));
    }
}

void WIDE(collide_hull_capsule)(const hull *a, const convex_pair *pair, patch *result) {
    vec3 half = quat_rotate(pair->turn, pair->half_b);
    segment axis = {vec3_sub(pair->position, half), vec3_scale(half, 2)};
    float distance = 0, tolerance = 1e-4f * pair->radius_b;
    uint32_t face = find_face(a, axis, &distance);
    result->normal = column_at(a->normals, face);
    result->gap = distance - pair->radius_b;
    nearest_edge penetrated = {.distance = distance + tolerance};
    if (distance < 0)
        find_penetrated_edge(a, axis, &penetrated);
    if (penetrated.distance > distance + tolerance && penetrated.distance <= 0) {
        result->normal = penetrated.normal;
        result->gap = penetrated.distance - pair->radius_b;
        add_point(result, pair, penetrated.core, penetrated.distance);
        return;
    }
    /* A segment may be under every face's plane and yet outside, where it passes a thin edge. */
    bool inside = distance < 0 && penetrated.distance <= 0;
    if (result->gap >= pair->margin ||
        ((inside || distance >= 0) && add_face_points(result, a, face, pair, axis) <= distance + tolerance))
        return;

    /* The capsule's lowest point is not over the face, so an edge may be nearer. */
    nearest_edge nearest = find_edge(a, axis);
    if (nearest.distance > distance) {
        result->normal = nearest.normal;
        result->gap = nearest.distance - pair->radius_b;
    } else if (inside || nearest.distance < distance - tolerance) {
        /* Its lowest end is at a neighbour that is all but in the face's plane. */
        nearest.core = vec3_add_scaled(axis.start, axis.span, vec3_dot(result->normal, axis.span) < 0);
    }
    result->count = 0;
    add_point(result, pair, nearest.core, result->gap + pair->radius_b);
    if (!result->count || pair->half_b.y == 0)
        return;
    float alignment = 0;
    face = aligned_face(a, result->normal, &alignment);
    if (alignment > ON_FACE)
        add_face_points(result, a, face, pair, axis);
    if (result->count == 1)
        add_points_along_edge(result, a, nearest.edge, pair, axis);
}
