/* Support functions and bounds. */
#include "collide/gjk/convex.h"

#include "base/math/quad.h"
#include "geometry/round.h"

double convex_round_radius(const round_solid *solid) {
    return solid->balls && !solid->stretched ? lesser(solid->radius[0], solid->radius[1]) : 0;
}

_Static_assert(GEOMETRY_PADDING == 16, "vertices are taken four quads at a time");

static uint32_t unpadded(uint32_t left) { return (1u << (left < GEOMETRY_PADDING ? left : GEOMETRY_PADDING)) - 1; }

/* Single precision finds the few vertices that may be the farthest, and double precision chooses among them. */
static dvec3 hull_support(const shape_part *part, dvec3 direction) {
    const hull *solid = part->hull;
    vec3 rough = vec3_from(direction);
    quad along[HULL_MAX_VERTICES / 4], most = quad_splat(-3e38f);
    uint32_t count = (solid->vertex_count + GEOMETRY_PADDING - 1) / GEOMETRY_PADDING * 4;
    for (size_t first = 0; first < count; first += 4)
        for (size_t i = first; i < first + 4; i++) {
            along[i] = quad_load(solid->vertices.x + 4 * i) * rough.x + quad_load(solid->vertices.y + 4 * i) * rough.y +
                       quad_load(solid->vertices.z + 4 * i) * rough.z;
            most = quad_max(most, along[i]);
        }
    vec3 far = aabb_reach(part->bounds);
    quad least = quad_greatest(most) - (1e-6f * vec3_dot(vec3_abs(rough), far) + 1e-30f);
    uint32_t best = 0;
    double farthest = -1e300;
    for (uint32_t first = 0; first < count; first += 4) {
        uint32_t near = quad_bits(along[first] >= least) | quad_bits(along[first + 1] >= least) << 4 |
                        quad_bits(along[first + 2] >= least) << 8 | quad_bits(along[first + 3] >= least) << 12;
        for (near &= unpadded(solid->vertex_count - 4 * first); near; near &= near - 1) {
            uint32_t vertex = 4 * first + (uint32_t)__builtin_ctz(near);
            double exact = dvec3_dot(direction, dvec3_from(column_at(solid->vertices, vertex)));
            best = exact > farthest ? vertex : best;
            farthest = greater(exact, farthest);
        }
    }
    return dvec3_from(column_at(solid->vertices, best));
}

dvec3 convex_support_of_solid(const convex *self, const dvec3 *direction) {
    const shape_part *part = self->part;
    dvec3 d = self->in_place ? *direction : linear_apply_transposed(&self->place.axes, *direction);
    dvec3 support = part->kind == PART_HULL ? hull_support(part, d) : round_support(part->round, d, self->radius);
    return self->in_place ? support : affine_apply(&self->place, support);
}

static dvec3 farthest_along_axes(const convex *self, double sign) {
    return (dvec3){convex_support(self, (dvec3){sign, 0, 0}).x, convex_support(self, (dvec3){0, sign, 0}).y,
                   convex_support(self, (dvec3){0, 0, sign}).z};
}

static dvec3 dvec3_spread(dvec3 axis, float half) {
    return (dvec3){fabs(axis.x) * half, fabs(axis.y) * half, fabs(axis.z) * half};
}

aabb convex_bounds(const convex *self) {
    dvec3 low, high;
    if (self->part && self->part->kind <= PART_BOX) {
        const linear_map *axes = &self->place.axes;
        vec3 half = self->part->half;
        dvec3 extent = dvec3_add(dvec3_add(dvec3_spread(axes->x, half.x), dvec3_spread(axes->y, half.y)),
                                 dvec3_spread(axes->z, half.z));
        low = dvec3_sub(self->place.origin, extent);
        high = dvec3_add(self->place.origin, extent);
    } else {
        low = farthest_along_axes(self, -1);
        high = farthest_along_axes(self, 1);
    }
    double rounding = 3e-7 * (greater(largest_magnitude(low), largest_magnitude(high)) + self->radius);
    return aabb_grow((aabb){vec3_from(low), vec3_from(high)}, (float)(self->radius + rounding));
}
