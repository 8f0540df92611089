/* Projects vertices and crosses edges along the normal, four at a time. */
#include "collide/overlay.h"

#include "collide/quad_columns.h"

/* Sines. A face that leans less than this from the normal is a wall, and has no height of its own. */
#define WALL_LEAN 0.01f
/* A hull may rock on to an edge that is within 4 degrees of level. The limits of its reach, in metres, are a step's
 * fall at the far end of a plank, 1.5 g t^2, and twice the furthest that a pair moves before it is collided again. */
#define LEVEL_SLOPE 0.07f
#define LEAST_REACH 4e-3f
#define MOST_REACH 2e-2f
/* A vertex is over a hull if it misses by less than this share of its coordinates: some tens of roundings. */
#define MISS_SHARE 3e-6f

enum { MOST_EDGES = 3 * HULL_MAX_VERTICES };

/* The edges of a that face b and come near it, padded to whole quads. */
typedef struct near_edges {
    uint32_t count;
    float tails[3][MOST_EDGES], spans[3][MOST_EDGES];
} near_edges;

/* A bit for each item of the quad at `first` that is not padding. */
static uint32_t real_items(uint32_t first, uint32_t count) {
    return count - first < 4 ? (1u << (count - first)) - 1 : 15;
}

static uint32_t take_item(uint32_t *bits) {
    uint32_t item = (uint32_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return item;
}

static float top_along(const hull *solid, vec3 direction) {
    quad top = quad_splat(-3e38f);
    for (uint32_t first = 0; first < solid->vertex_count; first += 4)
        top = quad_max(top, qv_dot(quads_at(solid->vertices, first), qv_splat(direction)));
    return quad_greatest(top)[0];
}

/* Of the four edges from `first`, those that can be seen from `up` and rise above `floor`. */
static inline uint32_t edges_in_view(const hull *solid, uint32_t first, quad_vec3 up, float floor) {
    quad high = qv_dot(quads_at(solid->edge_tails, first), up) +
                quad_max(qv_dot(quads_at(solid->edge_spans, first), up), quad_splat(0));
    quad facing =
        quad_max(qv_dot(quads_at(solid->edge_left, first), up), qv_dot(quads_at(solid->edge_right, first), up));
    return quad_bits((high > floor) & (facing > WALL_LEAN)) & real_items(first, solid->edge_count);
}

/* How many nearly level edges lie above `floor`, apart from those of the face whose normal is `known`. */
static uint32_t level_edges(const hull *solid, vec3 direction, float floor, vec3 known) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < solid->edge_count; first += 4) {
        quad_vec3 spans = quads_at(solid->edge_spans, first);
        quad rise = qv_dot(spans, qv_splat(direction));
        quad low = qv_dot(quads_at(solid->edge_tails, first), qv_splat(direction)) + quad_min(rise, quad_splat(0));
        uint32_t level = quad_bits((low > floor) & (rise * rise < LEVEL_SLOPE * LEVEL_SLOPE * qv_dot(spans, spans)));
        for (level &= real_items(first, solid->edge_count); level;) {
            uint32_t edge = first + take_item(&level);
            vec3 left = column_at(solid->edge_left, edge), right = column_at(solid->edge_right, edge);
            count +=
                !vec3_equal(left, known) && !vec3_equal(right, known) && vec3_dot(vec3_add(left, right), direction) > 0;
        }
        if (count > 1)
            break;
    }
    return count;
}

bool rests_on_more(const hull *solid, vec3 direction, float reach, uint32_t face) {
    float heights[HULL_MAX_VERTICES];
    quad top = quad_splat(-3e38f);
    for (uint32_t first = 0; first < solid->vertex_count; first += 4) {
        quad four = qv_dot(quads_at(solid->vertices, first), qv_splat(direction));
        memcpy(heights + first, &four, sizeof four);
        top = quad_max(top, four);
    }
    /* Most often the face or the edge has all the high vertices. Padding may count one again, which only costs time. */
    float floor = quad_greatest(top)[0] - clampf(reach, LEAST_REACH, MOST_REACH);
    quad_mask high = {0, 0, 0, 0};
    for (uint32_t first = 0; first < solid->vertex_count; first += 4)
        high -= quad_load(heights + first) > floor;
    int32_t others = high[0] + high[1] + high[2] + high[3];
    if (face == ONE_EDGE)
        return others > 2 && level_edges(solid, direction, floor, vec3_splat(0)) > 1;
    for (uint32_t i = solid->face_start[face]; i < solid->face_start[face + 1]; i++)
        others -= heights[solid->face_vertices[i]] > floor;
    return others > 0 && level_edges(solid, direction, floor, column_at(solid->normals, face));
}

void overlay_add(overlay *result, vec3 on_b, float separation) {
    if (!(separation < result->limit))
        return;
    if (result->count == OVERLAY_POINTS) {
        patch kept = {.normal = result->normal};
        patch_reduce(&kept, result->points, result->count);
        for (result->count = 0; result->count < kept.count; result->count++)
            result->points[result->count] =
                (contact_point){kept.points[result->count], result->normal, kept.separations[result->count]};
    }
    result->points[result->count++] = (contact_point){on_b, result->normal, separation};
}

/* How far a point is above the hull, along `up`: where it would cross the last plane on its way down. Huge if it would
 * miss the hull, or is not under `limit`. */
static float height_over(const hull *solid, vec3 point, vec3 up, float limit) {
    quad height = quad_splat(-3e38f), outside = height;
    for (uint32_t first = 0; first < solid->face_count; first += 4) {
        quad_vec3 normals = quads_at(solid->normals, first);
        quad rate = qv_dot(normals, qv_splat(up));
        quad distance = qv_dot(normals, qv_splat(point)) - quad_load(solid->offsets + first);
        height =
            quad_max(height, quad_choose(rate > WALL_LEAN, distance / quad_max(rate, quad_splat(WALL_LEAN)), height));
    }
    float found = quad_greatest(height)[0];
    if (found == -3e38f || found >= limit)
        return 3e38f;
    vec3 foot = vec3_add_scaled(point, up, -found);
    for (uint32_t first = 0; first < solid->face_count; first += 4)
        outside = quad_max(outside,
                           qv_dot(quads_at(solid->normals, first), qv_splat(foot)) - quad_load(solid->offsets + first));
    float size = fabsf(point.x) + fabsf(point.y) + fabsf(point.z) + fabsf(found);
    return quad_greatest(outside)[0] <= MISS_SHARE * size ? found : 3e38f;
}

/* `down` is the normal reversed, in b's frame. The floors are the heights along those two that a near point exceeds. */
typedef struct facing_pair {
    const hull *a;
    const placed_hull *b;
    vec3 down;
    float floor_a, floor_b;
} facing_pair;

static void add_vertices(const facing_pair *pair, overlay *result) {
    const placed_hull *b = pair->b;
    for (uint32_t i = 0; i < b->solid->vertex_count; i++) {
        vec3 vertex = column_at(b->solid->vertices, i);
        if (vec3_dot(vertex, pair->down) <= pair->floor_b)
            continue;
        vertex = placed_point(b, vertex);
        overlay_add(result, vertex, height_over(pair->a, vertex, result->normal, result->limit));
    }
    for (uint32_t i = 0; i < pair->a->vertex_count && b->solid->face_count; i++) {
        vec3 vertex = column_at(pair->a->vertices, i);
        if (vec3_dot(vertex, result->normal) <= pair->floor_a)
            continue;
        float height = height_over(b->solid, mat3_apply_transposed(&b->turn, vec3_sub(vertex, b->position)), pair->down,
                                   result->limit);
        if (height < result->limit)
            overlay_add(result, vec3_add_scaled(vertex, result->normal, height), height);
    }
}

static vec3_columns columns_of(float rows[3][MOST_EDGES]) { return (vec3_columns){rows[0], rows[1], rows[2]}; }

static void gather_edges(const hull *solid, vec3 up, float floor, near_edges *near) {
    near->count = 0;
    for (uint32_t first = 0; first < solid->edge_count; first += 4)
        for (uint32_t seen = edges_in_view(solid, first, qv_splat(up), floor); seen; near->count++) {
            uint32_t edge = first + take_item(&seen);
            column_set(columns_of(near->tails), near->count, column_at(solid->edge_tails, edge));
            column_set(columns_of(near->spans), near->count, column_at(solid->edge_spans, edge));
        }
    for (uint32_t i = near->count; i % 4; i++) {
        column_set(columns_of(near->tails), i, vec3_splat(0));
        column_set(columns_of(near->spans), i, vec3_splat(0));
    }
}

/* One edge of b against a's. They cross where a's passes through the upright plane that holds b's, between its ends. */
static void add_crossings(near_edges *near, vec3 tail, vec3 span, overlay *result) {
    vec3 aside = vec3_cross(span, result->normal), ahead = vec3_cross(result->normal, aside);
    float length = vec3_dot(ahead, span);
    for (uint32_t first = 0; first < near->count; first += 4) {
        quad from = qv_dot(qv_sub(quads_at(columns_of(near->tails), first), qv_splat(tail)), qv_splat(aside));
        quad to = from + qv_dot(quads_at(columns_of(near->spans), first), qv_splat(aside));
        for (uint32_t crossing = quad_bits((from < 0) ^ (to < 0)); crossing;) {
            uint32_t i = take_item(&crossing);
            vec3 on_a = vec3_add_scaled(column_at(columns_of(near->tails), first + i),
                                        column_at(columns_of(near->spans), first + i), from[i] / (from[i] - to[i]));
            float along = vec3_dot(vec3_sub(on_a, tail), ahead);
            if (along <= 0 || along >= length)
                continue;
            vec3 on_b = vec3_add_scaled(tail, span, along / length);
            overlay_add(result, on_b, vec3_dot(vec3_sub(on_b, on_a), result->normal));
        }
    }
}

void overlay_hulls(const hull *a, const placed_hull *b, overlay *result) {
    facing_pair pair = {.a = a, .b = b, .down = mat3_apply_transposed(&b->turn, vec3_neg(result->normal))};
    float apart = vec3_dot(b->position, result->normal) - result->limit;
    pair.floor_a = apart - top_along(b->solid, pair.down);
    pair.floor_b = apart - top_along(a, result->normal);
    result->count = 0;
    add_vertices(&pair, result);
    near_edges near;
    gather_edges(a, result->normal, pair.floor_a, &near);
    for (uint32_t first = 0; first < b->solid->edge_count; first += 4)
        for (uint32_t seen = edges_in_view(b->solid, first, qv_splat(pair.down), pair.floor_b); seen;) {
            uint32_t edge = first + take_item(&seen);
            add_crossings(&near, placed_point(b, column_at(b->solid->edge_tails, edge)),
                          mat3_apply(&b->turn, column_at(b->solid->edge_spans, edge)), result);
        }
}

/* The polygon is dressed as a hull with no thickness: its two faces, and a wall on each side. Arrays are padded by
 * going round it again. */
void overlay_polygon(const hull *a, const vec3 *corners, uint32_t count, overlay *result) {
    enum { ROOM = OVERLAY_POLYGON_CORNERS + 4 };
    float rows[13][ROOM];
    hull flat = {.vertex_count = count,
                 .face_count = count > 2 ? count + 2 : 0,
                 .edge_count = count > 2 ? count : 1,
                 .vertices = {rows[0], rows[1], rows[2]},
                 .normals = {rows[3], rows[4], rows[5]},
                 .offsets = rows[6],
                 .edge_spans = {rows[7], rows[8], rows[9]},
                 .edge_left = {rows[10], rows[11], rows[12]}};
    flat.edge_tails = flat.vertices;
    flat.edge_right = flat.edge_left;
    vec3 area = vec3_cross(vec3_sub(corners[count / 3], corners[0]), vec3_sub(corners[2 * count / 3], corners[0]));
    vec3 up = vec3_unit_or(area, result->normal);
    for (uint32_t i = 0, corner = 0; i < (count + 5) / 4 * 4; i++) {
        vec3 tail = corners[corner];
        corner = corner + 1 < count ? corner + 1 : 0;
        vec3 span = vec3_sub(corners[corner], tail),
             normal = i < 2 ? (i ? up : vec3_neg(up)) : vec3_unit_or(vec3_cross(span, up), up);
        column_set(flat.vertices, i, tail);
        column_set(flat.edge_spans, i, span);
        column_set(flat.edge_left, i, vec3_neg(result->normal));
        column_set(flat.normals, i, normal);
        /* Both faces go through one corner, or rounding at a far one would leave nothing between them. */
        flat.offsets[i] = vec3_dot(normal, i < 2 ? corners[0] : tail);
    }
    overlay_hulls(a, &(placed_hull){&flat, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}}, result);
}
