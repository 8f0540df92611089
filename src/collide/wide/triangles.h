/* A mesh's triangles, one to each lane, as a convex part sees them. */
#ifndef SHOVE_COLLIDE_WIDE_TRIANGLES_H
#define SHOVE_COLLIDE_WIDE_TRIANGLES_H

#include "collide/queries/query.h"
#include "collide/wide/wide.h"

/* A normal may lean this far (a sine) past the neighbouring triangle's, and an edge that bends less counts as flat. */
#define LEAN_TOLERANCE 0.01f
/* A part that reaches this many half thicknesses beyond its core can sink an end through while it lies almost flat. */
#define THIN_PART 4.0f

typedef struct wide_triangles {
    struct {
        wvec3 corners[3]; /* measured from the convex part's core */
        wvec3 normal;     /* towards the convex part */
        wide bends[3];    /* as seen from that side; 1 or more where any lean is allowed */
        wide source;
    } stored;
    wide side; /* 1 where the corners run counter-clockwise about the normal, else -1 */
    wvec3 spans[3];
    wvec3 outward[3]; /* unit, in the triangle's plane, across each edge */
    mask live;
} wide_triangles;

_Static_assert(sizeof(mesh_triangle) == 16 * sizeof(float), "wide_triangles mirrors mesh_triangle");

/* Of the `lanes`, those in which the surface stands between the part's core and a point that is measured from it. */
KERNEL mask is_through(const mesh_pair *pair, wvec3 points, uint32_t lanes) {
    const shape_part surface = {.kind = PART_MESH, .mesh = pair->surface};
    vec3 core = transform_point(pair->pose, pair->convex->core);
    wide through = splat(0);
    while (lanes) {
        uint32_t lane = take_lane(&lanes);
        vec3 offset = wv_lane(&points, lane);
        part_hit hit;
        through[lane] = part_cast_ray(&surface, core, vec3_unit_or(offset, (vec3){0, 1, 0}), vec3_length(offset), &hit);
    }
    return positive(through);
}

/* Which side of each triangle the part is on: 1 for the front. A long part's core may be behind the plane of a small,
 * far triangle whose front it rests on, so the nearest point of the part's inner box decides. But if a thin
 * part has sunk an end through the surface, its core decides, or it would be held from both sides. */
KERNEL wide find_side(const wide_triangles *self, const mesh_pair *pair) {
    const shape_part *convex = pair->convex;
    wvec3 normal = self->stored.normal, nearest = wv_scale(normal, wv_dot(normal, self->stored.corners[0]));
    UNROLLED for (int i = 0; i < 3; i++) {
        wide beyond = wv_dot(self->outward[i], wv_sub(nearest, self->stored.corners[i]));
        nearest = wv_sub_scaled(nearest, self->outward[i], positive_part(beyond));
    }
    vec3 inner = vec3_max(vec3_sub(aabb_half(convex->bounds), vec3_splat(convex->core_radius)), vec3_splat(0));
    wvec3 half = wv_splat(convex->kind == PART_HULL ? convex->half : inner);
    wmat3 turn = wm_splat(mat3_from_quat(pair->pose.rotation));
    wvec3 inside = wm_apply(turn, wv_min(wv_max(wm_apply_transposed(turn, nearest), wv_neg(half)), half));
    wide side = wide_sign(wv_dot(normal, wv_sub(inside, self->stored.corners[0])));
    if (vec3_length(inner) < THIN_PART * convex->core_radius)
        return side;
    mask differs = self->live & positive(side * wv_dot(normal, self->stored.corners[0]));
    return any(differs) ? choose(is_through(pair, inside, mask_bits(differs)), -side, side) : side;
}

/* Those for which `sign` is -1 are seen from their other side. */
KERNEL void turn_over(wide_triangles *self, wide sign) {
    self->side *= sign;
    UNROLLED for (int i = 0; i < 3; i++) {
        wide bend = self->stored.bends[i];
        self->stored.bends[i] = choose(less(splat(1.5f), bend), bend, bend * sign);
    }
    self->stored.normal = wv_scale(self->stored.normal, sign);
}

KERNEL void load_triangles(wide_triangles *self, const mesh_pair *pair, uint32_t first, vec3 core) {
    uint32_t left = pair->triangles->count - first;
    lane_indices indices;
    for (uint32_t lane = 0; lane < LANES; lane++)
        indices.at[lane] = pair->triangles->items[first + (lane < left ? lane : 0)];
    GATHER(self->stored, pair->surface->triangles, indices.at);
    self->live = first_lanes(left);
    UNROLLED for (int i = 0; i < 3; i++) self->stored.corners[i] = wv_sub(self->stored.corners[i], wv_splat(core));
    UNROLLED for (int i = 0; i < 3; i++) {
        self->spans[i] = wv_sub(self->stored.corners[(i + 1) % 3], self->stored.corners[i]);
        wvec3 outward = wv_cross(self->spans[i], self->stored.normal);
        self->outward[i] = wv_scale(outward, inverse_or_zero(wv_length(outward)));
    }
    self->side = splat(1);
    if (!pair->surface->solid_below)
        turn_over(self, find_side(self, pair));
}

/* Whether the surface really faces this way at an edge. A normal that leans further over the edge than the neighbour's
 * does would be a ghost contact: it would stop a body that slides across. */
KERNEL mask may_face(wvec3 face_normal, wvec3 outward, wide bend, wvec3 normal) {
    return less(splat(-0.7f), wv_dot(normal, face_normal)) &
           less(wv_dot(normal, outward), positive_part(bend) + LEAN_TOLERANCE);
}

KERNEL mask edge_may_face(const wide_triangles *self, int edge, wvec3 normal) {
    return may_face(self->stored.normal, self->outward[edge], self->stored.bends[edge], normal);
}

/* How far a travel closes a gap along `normal`. */
KERNEL wide closing(wvec3 normal, wvec3 travel) { return positive_part(-wv_dot(normal, travel)); }

/* The share of the travel at which a gap has closed, or 0 if it never does. */
KERNEL wide share_until_touch(wide gap, wide closed) {
    return only(less(gap, closed), positive_part(gap) * inverse_or_zero(closed));
}

#endif
