/* Quick tests in single precision that rule out most of a leaf's triangles, all at once, before a cast's exact test.
 * Each allows for its own rounding, and so never rules out a hit. */
#ifndef SHOVE_COLLIDE_QUERIES_CULL_H
#define SHOVE_COLLIDE_QUERIES_CULL_H

#include "collide/gjk/convex.h"
#include "geometry/mesh/tree.h"

_Static_assert(MESH_LEAF_SIZE == 4, "a leaf fits in a quad");

typedef struct leaf_quads {
    quad_vec3 corners[3], normal;
    quad size;     /* no corner is further from the point that they are measured from */
    unsigned live; /* a bit for each triangle */
} leaf_quads;

static inline __attribute__((always_inline)) quad_vec3 gather_quads(const mesh_triangle *const triangles[4],
                                                                    size_t offset) {
    quad a = quad_load((const char *)triangles[0] + offset), b = quad_load((const char *)triangles[1] + offset);
    quad c = quad_load((const char *)triangles[2] + offset), d = quad_load((const char *)triangles[3] + offset);
    quad ab = __builtin_shufflevector(a, b, 0, 4, 1, 5), cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    return (quad_vec3){__builtin_shufflevector(ab, cd, 0, 1, 4, 5), __builtin_shufflevector(ab, cd, 2, 3, 6, 7),
                       __builtin_shufflevector(__builtin_shufflevector(a, b, 2, 6, 3, 7),
                                               __builtin_shufflevector(c, d, 2, 6, 3, 7), 0, 1, 4, 5)};
}

static inline __attribute__((always_inline)) void load_leaf(leaf_quads *self, const mesh *source, triangle_range leaf,
                                                            vec3 from) {
    const mesh_triangle *triangles[4];
    for (uint32_t i = 0; i < 4; i++)
        triangles[i] = &source->triangles[leaf.first + i < leaf.end ? leaf.first + i : leaf.first];
    self->size = quad_splat(0);
    for (size_t i = 0; i < 3; i++) {
        self->corners[i] = qv_sub(gather_quads(triangles, i * sizeof(vec3)), qv_splat(from));
        self->size = quad_max(self->size, qv_taxicab(self->corners[i]));
    }
    self->normal = gather_quads(triangles, offsetof(mesh_triangle, normal));
    self->live = (1u << (leaf.end - leaf.first)) - 1;
}

/* A bit for each triangle that a line may pass through: it does not if it passes two edges on opposite hands. */
static inline unsigned cull_by_line(const mesh *source, triangle_range leaf, vec3 from, vec3 direction) {
    leaf_quads all;
    load_leaf(&all, source, leaf, from);
    quad_vec3 across[2] = {qv_cross(qv_splat(direction), all.corners[0]),
                           qv_cross(qv_splat(direction), all.corners[1])};
    quad u = qv_dot(across[0], all.corners[1]), v = qv_dot(across[1], all.corners[2]),
         w = -qv_dot(across[0], all.corners[2]);
    quad rounding = 1e-6f * all.size * all.size + 1e-30f;
    return all.live & ~quad_bits((quad_min(u, quad_min(v, w)) < -rounding) & (quad_max(u, quad_max(v, w)) > rounding));
}

/* A box, grown by a radius, that holds a moving shape. */
typedef struct cull_box {
    vec3 center, direction;
    vec3 arms[3]; /* from the centre to a face */
    float radius;
} cull_box;

static inline cull_box cull_box_around(const convex *moving, dvec3 direction) {
    cull_box self = {.direction = vec3_from(direction)};
    const shape_part *part = moving->part;
    if (part) {
        const linear_map *axes = &moving->place.axes;
        vec3 half = part->kind == PART_CAPSULE ? part->half : aabb_half(part->bounds);
        self.center = vec3_from(affine_apply(&moving->place, dvec3_from(aabb_center(part->bounds))));
        self.arms[0] = vec3_scale(vec3_from(axes->x), half.x);
        self.arms[1] = vec3_scale(vec3_from(axes->y), half.y);
        self.arms[2] = vec3_scale(vec3_from(axes->z), half.z);
        self.radius = part->radius;
    } else {
        self.center = vec3_from(moving->corners[0]);
        self.arms[0] = vec3_from(dvec3_sub(moving->corners[1], moving->corners[0]));
        self.arms[1] = vec3_from(dvec3_sub(moving->corners[2], moving->corners[0]));
    }
    self.radius += 3e-5f + 1e-4f * (float)moving->size + 4e-7f * (float)largest_magnitude(dvec3_from(self.center));
    return self;
}

static inline __attribute__((always_inline)) quad cull_box_extent(const cull_box *shape, quad_vec3 axis) {
    return quad_abs(qv_dot(axis, qv_splat(shape->arms[0]))) + quad_abs(qv_dot(axis, qv_splat(shape->arms[1]))) +
           quad_abs(qv_dot(axis, qv_splat(shape->arms[2])));
}

/* Keeps the distances d at which d `rate` is at most `room`. */
static inline __attribute__((always_inline)) void cull_clip(quad rate, quad room, quad *enter, quad *leave) {
    quad_mask rises = rate >= 0;
    quad limit = room / quad_max(quad_abs(rate), quad_splat(1e-20f));
    *leave = quad_min(*leave, quad_choose(rises, limit, *leave));
    *enter = quad_max(*enter, quad_choose(rises, *enter, -limit));
}

/* A bit for each triangle that the shape may meet within `reach`, by separating axes: the normal, and one across each
 * edge. It meets none before its distance in `entries`. */
static inline unsigned cull_by_box(const mesh *source, triangle_range leaf, const cull_box *shape, float reach,
                                   quad *entries) {
    leaf_quads all;
    load_leaf(&all, source, leaf, shape->center);
    quad_vec3 direction = qv_splat(shape->direction);
    quad radius = shape->radius + 4e-6f * all.size, enter = quad_splat(0), leave = quad_splat(reach);
    quad climb = qv_dot(all.normal, direction), height = qv_dot(all.normal, all.corners[0]);
    quad thickness = cull_box_extent(shape, all.normal) + radius;
    cull_clip(climb, thickness + height, &enter, &leave);
    cull_clip(-climb, thickness - height, &enter, &leave);
    if (!(all.live & quad_bits(enter <= leave)))
        return 0;
    for (int i = 0; i < 3; i++) {
        quad_vec3 out = qv_cross(qv_sub(all.corners[(i + 1) % 3], all.corners[i]), all.normal);
        /* Rounding can turn a very short edge, and the far corner may then be the outermost. */
        quad edge = quad_max(qv_dot(out, all.corners[i]), qv_dot(out, all.corners[(i + 2) % 3]));
        cull_clip(qv_dot(out, direction), edge + cull_box_extent(shape, out) + radius * quad_sqrt(qv_dot(out, out)),
                  &enter, &leave);
    }
    *entries = enter;
    return all.live & quad_bits(enter <= leave);
}

#endif
