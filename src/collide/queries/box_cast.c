/* The box meets the hull while its centre is within their Minkowski sum. Each face of that sum comes from a face of one
 * of them, or from an edge of the box and an edge on the hull's outline as seen along it. So the cast is a ray clipped
 * by those planes, and the shortest way out of an overlap is through the nearest of them. Single precision chooses the
 * plane, four at a time, and double precision works out the hit. */
#include "collide/queries/box_cast.h"

#include "collide/quad_columns.h"

/* A plane's code is its source, plus SOURCES times the index of the face or edge. Sources 0 to 2 are the hull's edges
 * with each of the box's axes. */
enum { FROM_HULL_FACE = 3, FROM_BOX_FACE, SOURCES = 8 };

typedef struct best_plane {
    quad score, code;
} best_plane;

typedef struct clipping {
    quad_vec3 center, direction, axes[3];
    quad half[3];
    float rounding;   /* m */
    best_plane entry; /* the last to be crossed inwards, by distance */
    best_plane apart; /* the one that the centre starts furthest outside */
    quad leave;
} clipping;

static inline void keep_best(best_plane *best, quad score, quad code) {
    best->code = quad_choose(score > best->score, code, best->code);
    best->score = quad_max(score, best->score);
}

static uint32_t best_code(best_plane best, float *score) {
    quad most = quad_greatest(best.score);
    *score = most[0];
    return (uint32_t)best.code[__builtin_ctz(quad_bits(best.score == most) | 8)];
}

/* The centre starts `gap` outside each plane. */
static inline __attribute__((always_inline)) void clip(clipping *self, quad_vec3 normal, quad gap, quad code) {
    quad rate = qv_dot(normal, self->direction);
    quad crossing = (gap - self->rounding) / quad_max(quad_abs(rate), quad_splat(1e-20f));
    self->leave = quad_min(self->leave, quad_choose(rate >= 0, -crossing, self->leave));
    keep_best(&self->entry, quad_choose(rate >= 0, quad_splat(0), crossing), code);
    keep_best(&self->apart, gap, code);
}

static inline quad extent(const clipping *self, quad_vec3 normal, int axis) {
    return quad_abs(qv_dot(normal, self->axes[axis])) * self->half[axis];
}

static quad codes_from(uint32_t first) { return ((float)first + (quad){0, 1, 2, 3}) * (float)SOURCES; }

static void clip_by_hull_faces(clipping *self, const hull *solid) {
    for (uint32_t first = 0; first < solid->face_count; first += 4) {
        quad_vec3 normal = quads_at(solid->normals, first);
        quad reach = quad_load(solid->offsets + first) + extent(self, normal, 0) + extent(self, normal, 1) +
                     extent(self, normal, 2);
        clip(self, normal, qv_dot(normal, self->center) - reach, codes_from(first) + (float)FROM_HULL_FACE);
    }
}

/* Faces 0 to 2 have the box's axes for normals, and 4 to 6 their opposites. The last lane repeats the one before. */
static void clip_by_box_faces(clipping *self, const hull *solid) {
    const quad_vec3 *a = self->axes;
    quad_vec3 normal = {{a[0].x[0], a[1].x[0], a[2].x[0], a[2].x[0]},
                        {a[0].y[0], a[1].y[0], a[2].y[0], a[2].y[0]},
                        {a[0].z[0], a[1].z[0], a[2].z[0], a[2].z[0]}};
    quad half = {self->half[0][0], self->half[1][0], self->half[2][0], self->half[2][0]};
    quad low = quad_splat(3e38f), high = -low, middle = qv_dot(normal, self->center);
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        quad along = qv_dot(normal, qv_splat(column_at(solid->vertices, i)));
        low = quad_min(low, along);
        high = quad_max(high, along);
    }
    quad code = (quad){0, 1, 2, 2} * (float)SOURCES + (float)FROM_BOX_FACE;
    clip(self, normal, middle - high - half, code);
    clip(self, (quad_vec3){-normal.x, -normal.y, -normal.z}, low - middle - half, code + 4.0f * SOURCES);
}

/* An edge is on the outline if the axis is in front of one of its faces and behind the other. The plane's normal is
 * then the blend of theirs that is square to the axis. False if a knife edge makes that uncertain. */
static bool clip_by_edges(clipping *self, const hull *solid) {
    quad_mask uncertain = {0, 0, 0, 0};
    for (uint32_t first = 0; first < solid->edge_count; first += 4) {
        quad_vec3 left = quads_at(solid->edge_left, first), right = quads_at(solid->edge_right, first);
        quad_vec3 offset = qv_sub(self->center, quads_at(solid->edge_tails, first));
        uncertain |= qv_dot(left, right) < -0.9f;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            quad l = qv_dot(left, self->axes[axis]), r = qv_dot(right, self->axes[axis]), p = quad_abs(r),
                 q = quad_abs(l);
            quad_vec3 n = {left.x * p + right.x * q, left.y * p + right.y * q, left.z * p + right.z * q};
            quad scale = 1 / quad_sqrt(qv_dot(n, n) + 1e-30f);
            n = (quad_vec3){n.x * scale, n.y * scale, n.z * scale};
            /* A face wins a tie. */
            quad gap =
                qv_dot(n, offset) - extent(self, n, (axis + 1) % 3) - extent(self, n, (axis + 2) % 3) - self->rounding;
            clip(self, n, quad_choose((l * r < 0) & (p + q > 1e-7f), gap, quad_splat(-1e15f)),
                 codes_from(first) + (float)axis);
        }
    }
    return !quad_bits(uncertain);
}

static dvec3 box_axis(const convex *box, uint32_t axis) {
    return axis == 0 ? box->place.axes.x : axis == 1 ? box->place.axes.y : box->place.axes.z;
}

/* The plane of a code: its normal, how far the box starts outside it, and a point of each shape that supports it. */
static separation exact_plane(const convex *target, const convex *box, uint32_t code) {
    const hull *solid = target->part->hull;
    uint32_t source = code % SOURCES, index = code / SOURCES;
    separation plane;
    if (source == FROM_HULL_FACE) {
        plane.normal = dvec3_from(column_at(solid->normals, index));
        plane.on_a = dvec3_scale(plane.normal, solid->offsets[index]);
    } else if (source == FROM_BOX_FACE) {
        plane.normal = dvec3_scale(box_axis(box, index % 4), index < 4 ? 1 : -1);
        plane.on_a = convex_support(target, plane.normal);
    } else {
        dvec3 axis = box_axis(box, source), left = dvec3_from(column_at(solid->edge_left, index));
        dvec3 across = dvec3_cross(dvec3_from(column_at(solid->edge_spans, index)), axis);
        plane.normal = dvec3_unit_or(across, left);
        plane.on_a = dvec3_from(column_at(solid->edge_tails, index));
        if (dvec3_dot(plane.normal, dvec3_add(left, dvec3_from(column_at(solid->edge_right, index)))) < 0)
            plane.normal = reversed(plane.normal);
    }
    plane.on_b = convex_support(box, reversed(plane.normal));
    plane.distance = dvec3_dot(plane.normal, dvec3_sub(plane.on_b, plane.on_a));
    return plane;
}

static bool hull_holds(const hull *solid, dvec3 point, float slack) {
    quad outside = quad_splat(0);
    for (uint32_t first = 0; first < solid->face_count; first += 4)
        outside = quad_max(outside, qv_dot(quads_at(solid->normals, first), qv_splat(vec3_from(point))) -
                                        quad_load(solid->offsets + first));
    return !quad_bits(outside > slack);
}

/* Finds where they touch once the box has moved by `shift` onto the plane. False unless that point is on both. */
static bool find_touch(const convex *target, const convex *box, uint32_t code, const separation *plane, dvec3 shift,
                       float slack, dvec3 *point) {
    const hull *solid = target->part->hull;
    dvec3 corner = dvec3_add(plane->on_b, shift);
    *point = code % SOURCES == FROM_HULL_FACE ? corner : plane->on_a;
    if (code % SOURCES < FROM_HULL_FACE) {
        dvec3 span = dvec3_from(column_at(solid->edge_spans, code / SOURCES));
        dvec3 sideways = dvec3_cross(plane->normal, box_axis(box, code % SOURCES));
        double along = dvec3_dot(sideways, dvec3_sub(corner, *point)), whole = dvec3_dot(sideways, span);
        if (whole * whole < 1e-4 * squared_length(span))
            return false;
        *point = dvec3_add_scaled(*point, span, between(along / whole, 0, 1));
    }
    dvec3 inner = rigid_unapply(&box->place, dvec3_sub(*point, shift));
    vec3 half = box->part->half;
    return greater(fabs(inner.x) - half.x, greater(fabs(inner.y) - half.y, fabs(inner.z) - half.z)) <= slack &&
           (code % SOURCES != FROM_HULL_FACE || hull_holds(solid, *point, slack));
}

static bool is_missed(const clipping *self) { return quad_bits(quad_greatest(self->entry.score) > self->leave) != 0; }

static void start_clipping(clipping *self, const convex *box, dvec3 direction, double reach) {
    self->center = qv_splat(vec3_from(box->place.origin));
    self->direction = qv_splat(vec3_from(direction));
    for (uint32_t axis = 0; axis < 3; axis++) {
        self->axes[axis] = qv_splat(vec3_from(box_axis(box, axis)));
        self->half[axis] = quad_splat(vec3_at(box->part->half, (int)axis));
    }
    self->entry = (best_plane){quad_splat(0), quad_splat(0)};
    self->apart = (best_plane){quad_splat(-3e38f), quad_splat(0)};
    self->leave = quad_splat((float)reach);
}

verdict box_cast_at_hull(const convex *target, const convex *box, dvec3 direction, double reach, separation *hit) {
    const hull *solid = target->part->hull;
    double span = largest_magnitude(dvec3_from(aabb_center(target->part->bounds))) + target->size +
                  largest_magnitude(box->place.origin) + box->size;
    if (span > 100 * lesser(target->size, box->size))
        return VERDICT_OPEN;
    clipping all;
    all.rounding = (float)(1e-6 * span);
    start_clipping(&all, box, direction, reach);
    clip_by_box_faces(&all, solid);
    clip_by_hull_faces(&all, solid);
    if (is_missed(&all))
        return VERDICT_MISS;
    if (!clip_by_edges(&all, solid))
        return VERDICT_OPEN;
    if (is_missed(&all))
        return VERDICT_MISS;
    float gap = 0, entry = 0;
    uint32_t code = best_code(all.apart, &gap);
    if (fabsf(gap) < 4 * all.rounding)
        return VERDICT_OPEN;
    code = gap > 0 ? best_code(all.entry, &entry) : code;
    separation plane = exact_plane(target, box, code);
    double closing = -dvec3_dot(plane.normal, direction);
    if (gap < 0 && closing < -1e-2 && fabs(plane.distance - gap) < 4 * all.rounding)
        return VERDICT_MISS;
    if (closing < 1e-2 || (gap > 0 ? plane.distance <= 0 : fabs(plane.distance - gap) >= 4 * all.rounding))
        return VERDICT_OPEN;
    double travelled = gap > 0 ? plane.distance / closing : 0;
    dvec3 shift = gap > 0 ? dvec3_scale(direction, travelled) : dvec3_scale(plane.normal, -plane.distance), point;
    if (travelled > reach || !find_touch(target, box, code, &plane, shift, all.rounding, &point))
        return VERDICT_OPEN;
    *hit = (separation){travelled, plane.normal, point, gap > 0 ? point : dvec3_sub(point, shift)};
    return VERDICT_HIT;
}
