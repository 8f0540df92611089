/* A sphere or capsule against a mesh, with a triangle to each lane. */
#include "collide/wide/triangles.h"

/* At most two points on a face, and one on each edge. */
enum { TRIANGLE_POINTS = 5, ADVANCE_ROUNDS = 3 };
/* A squared cosine: a capsule within a degree of lying along a ridge also gets a point at each end of that stretch. */
#define ALONG_RIDGE 0.9997f
enum { RIDGE_ENDS = 6 };

typedef struct moving_capsule {
    wvec3 start, span, travel; /* measured from its centre */
    float radius, margin, graze;
} moving_capsule;

typedef struct lane_points {
    wide along; /* the fraction along the capsule's segment */
    wide on_edge;
    wide separation;
    wvec3 normal;
    uint32_t lanes;
} lane_points;

/* The share of the travel at which a capsule that is `level` with a triangle rolls on to it over a rim, or 0. It only
 * grazes that rim, which may so give no contact. */
KERNEL wide share_until_over(const wide_triangles *triangles, const moving_capsule *capsule, mask level) {
    wide share = splat(0);
    UNROLLED for (int i = 0; i < 3; i++) {
        mask rim = level & at_most(splat(RIM_BEND), triangles->stored.bends[i]);
        if (any(rim))
            share = wide_max(share,
                             only(rim, share_until_touch(-wv_dot(triangles->outward[i], triangles->stored.corners[i]),
                                                         closing(triangles->outward[i], capsule->travel))));
    }
    return share;
}

/* The ends of the stretch of the segment that is over the triangle when it reaches the triangle's plane. */
KERNEL void find_face_points(const wide_triangles *triangles, const moving_capsule *capsule, lane_points points[2]) {
    wvec3 normal = triangles->stored.normal;
    wide height = wv_dot(normal, wv_sub(capsule->start, triangles->stored.corners[0])) - capsule->radius;
    wide rise = wv_dot(normal, capsule->span), closed = closing(normal, capsule->travel);
    wide lowest = height + wide_min(rise, splat(0));
    mask level = less(wide_abs(lowest), splat(0.25f * capsule->graze));
    wide share = wide_max(share_until_touch(lowest, closed), share_until_over(triangles, capsule, level));
    wvec3 start = wv_add_scaled(capsule->start, capsule->travel, share);
    wide from = splat(0), to = splat(1);
    UNROLLED for (int i = 0; i < 3; i++) {
        /* The slack covers the wedge over a ridge that is too slight to give a contact of its own. At any other it
         * covers only rounding, or it would hold a ball past a ledge. */
        wide lean =
            choose(less(splat(LEAN_TOLERANCE), triangles->stored.bends[i]), splat(1e-3f), splat(LEAN_TOLERANCE));
        wide beyond =
            wv_dot(triangles->outward[i], wv_sub(start, triangles->stored.corners[i])) - lean * capsule->radius;
        wide gain = wv_dot(triangles->outward[i], capsule->span);
        wide crossing = -beyond * wide_sign(gain) / wide_max(wide_abs(gain), splat(1e-12f));
        from = choose(negative(gain), wide_max(from, crossing), from);
        to = choose(negative(gain), to, wide_min(to, crossing));
    }
    mask over = triangles->live & at_most(from, to);
    for (int i = 0; i < 2; i++) {
        wide along = i ? to : from, separation = height + along * rise;
        points[i] = (lane_points){along, splat(0), separation, normal,
                                  mask_bits(over & less(separation, capsule->margin + closed))};
    }
}

/* A rod that lies across a ridge at a slant is behind the far triangle's plane where it is nearest to its middle. So if
 * all of the stretch that is over a triangle is well behind it, the rod is on the other side, unless it has come
 * through the surface. */
KERNEL void correct_sides(const mesh_pair *pair, wide_triangles *triangles, const moving_capsule *capsule,
                          lane_points points[2]) {
    mask behind = less(wide_max(points[0].separation, points[1].separation), splat(-1.5f * capsule->radius));
    uint32_t lanes = mask_bits(behind) & points[0].lanes;
    if (!lanes)
        return;
    wvec3 middle = wv_add_scaled(capsule->start, capsule->span, 0.5f * (points[0].along + points[1].along));
    lanes &= ~mask_bits(is_through(pair, middle, lanes));
    wide sign = splat(1);
    while (lanes)
        sign[take_lane(&lanes)] = -1;
    turn_over(triangles, sign);
    find_face_points(triangles, capsule, points);
}

KERNEL lane_points nearest_to_edge(const wide_triangles *triangles, int edge, const moving_capsule *capsule,
                                   wide share) {
    wvec3 start = wv_add_scaled(capsule->start, capsule->travel, share), tail = triangles->stored.corners[edge];
    wide on_edge, along;
    closest_on_segments(tail, triangles->spans[edge], start, capsule->span, &on_edge, &along);
    wvec3 apart =
        wv_sub(wv_add_scaled(start, capsule->span, along), wv_add_scaled(tail, triangles->spans[edge], on_edge));
    return (lane_points){along, on_edge, wv_length(apart) - capsule->radius,
                         wv_unit_or(apart, triangles->stored.normal), 0};
}

/* A ridge is met where the travel reaches it: the plane of its nearest point at the start would stop a near miss. */
KERNEL lane_points find_edge_point(const wide_triangles *triangles, int edge, const moving_capsule *capsule) {
    mask ridge = triangles->live & less(splat(LEAN_TOLERANCE), triangles->stored.bends[edge]);
    if (!any(ridge))
        return (lane_points){.lanes = 0};
    wide share = splat(0);
    lane_points point = nearest_to_edge(triangles, edge, capsule, share);
    for (int round = 0; round < ADVANCE_ROUNDS; round++) {
        wide closed = closing(point.normal, capsule->travel), left = closed * (1 - share);
        mask advance = ridge & less(splat(0.25f * capsule->graze), left) &
                       less(point.separation - capsule->graze, left) &
                       less(splat(-0.125f * capsule->graze), point.separation);
        if (!any(advance))
            break;
        share = wide_min(share + only(advance, (point.separation + 0.25f * capsule->graze) * inverse_or_zero(closed)),
                         splat(1));
        point = nearest_to_edge(triangles, edge, capsule, share);
    }
    wide closed = closing(point.normal, capsule->travel);
    mask brushes = equal(share, splat(1)) & less(splat(-0.25f * capsule->graze), point.separation);
    point.separation += share * closed;
    mask faced = edge_may_face(triangles, edge, point.normal) &
                 (positive(point.on_edge) | edge_may_face(triangles, (edge + 2) % 3, point.normal)) &
                 (less(point.on_edge, splat(1)) | edge_may_face(triangles, (edge + 1) % 3, point.normal));
    point.lanes = mask_bits(ridge & invert(brushes) & less(point.separation, capsule->margin + closed) &
                            positive(wv_dot(point.normal, triangles->outward[edge])) & faced);
    return point;
}

/* A lane's point, slid to a fraction `along` the segment, which runs from -`half` to `half`. */
KERNEL void add_point(const mesh_pair *pair, vec3 half, const lane_points *point, uint32_t lane, float along,
                      contact_points *found) {
    vec3 normal = wv_lane(&point->normal, lane), core = vec3_add_scaled(pair->pose.position, half, 2 * along - 1);
    float rise = 2 * (along - point->along[lane]) * vec3_dot(normal, half);
    found->items[found->count++] =
        (contact_point){vec3_add_scaled(core, normal, -pair->convex->radius), normal, point->separation[lane] + rise};
}

static void add_ridge_ends(const mesh_pair *pair, vec3 half, const wide_triangles *triangles, int edge,
                           const lane_points *point, uint32_t lane, contact_points *found) {
    vec3 tail = wv_lane(&triangles->stored.corners[edge], lane), span = wv_lane(&triangles->spans[edge], lane);
    float along = vec3_dot(span, half), squared = vec3_dot(span, span);
    float aside = vec3_dot(span, wv_lane(&point->normal, lane));
    if (along * along <= ALONG_RIDGE * squared * vec3_dot(half, half) || aside * aside > (1 - ALONG_RIDGE) * squared)
        return;
    for (int end = 0; end < 2; end++) {
        float reach = (vec3_dot(tail, span) + (float)end * squared) / along;
        add_point(pair, half, point, lane, clampf(0.5f + 0.5f * reach, 0, 1), found);
    }
}

bool WIDE(collide_triangles_capsule)(const mesh_pair *pair, contact_points *found) {
    vec3 half = quat_rotate(pair->pose.rotation, pair->convex->half);
    float radius = pair->convex->radius;
    moving_capsule capsule = {
        wv_splat(vec3_neg(half)), wv_splat(vec3_scale(half, 2)), wv_splat(pair->travel), radius, pair->margin,
        graze_width(radius)};
    for (uint32_t first = 0; first < pair->triangles->count; first += LANES) {
        if (!ARRAY_RESERVE(pair->allocator, *found, found->count + (TRIANGLE_POINTS + RIDGE_ENDS) * LANES))
            return false;
        wide_triangles triangles;
        load_triangles(&triangles, pair, first, pair->pose.position);
        lane_points points[TRIANGLE_POINTS];
        find_face_points(&triangles, &capsule, points);
        if (pair->convex->half.y == 0)
            points[1].lanes = 0;
        else if (!pair->surface->solid_below)
            correct_sides(pair, &triangles, &capsule, points);
        for (int edge = 0; edge < 3; edge++)
            points[2 + edge] = find_edge_point(&triangles, edge, &capsule);
        /* Triangle by triangle, so that the order is the same at every width. */
        uint32_t lanes = points[0].lanes | points[1].lanes | points[2].lanes | points[3].lanes | points[4].lanes;
        while (lanes) {
            uint32_t lane = take_lane(&lanes);
            for (int i = 0; i < TRIANGLE_POINTS; i++) {
                if (!(points[i].lanes >> lane & 1))
                    continue;
                add_point(pair, half, &points[i], lane, points[i].along[lane], found);
                if (i >= 2 && pair->convex->half.y > 0)
                    add_ridge_ends(pair, half, &triangles, i - 2, &points[i], lane, found);
            }
        }
    }
    return true;
}
