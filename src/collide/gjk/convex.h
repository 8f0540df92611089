/* A convex part or a triangle, placed in a common frame and known by its farthest points. All in double precision, so
 * that a coin can meet a runway. */
#ifndef SHOVE_COLLIDE_GJK_CONVEX_H
#define SHOVE_COLLIDE_GJK_CONVEX_H

#include "base/math/affine.h"
#include "geometry/part.h"

/* A core, grown on all sides by `radius`. */
typedef struct convex {
    const shape_part *part; /* null for a triangle */
    union {
        affine_map place; /* a part's */
        dvec3 corners[4]; /* a triangle has three; the last only fills the space */
    };
    dvec3 center; /* some point inside */
    double radius;
    double size;   /* about half the longest extent */
    bool in_place; /* `place` is known to change nothing */
} convex;

double convex_round_radius(const round_solid *solid);

static inline convex convex_placed(const shape_part *part, const affine_map *place, dvec3 center, bool in_place) {
    convex self; /* an initialiser would clear it all first, which takes longer than the rest */
    self.part = part;
    self.place = *place;
    self.center = center;
    self.radius = part->kind == PART_ROUND ? convex_round_radius(part->round) : part->radius;
    self.size = largest_magnitude(dvec3_from(aabb_half(part->bounds)));
    self.in_place = in_place;
    return self;
}

static inline convex convex_from_part(const shape_part *part, const affine_map *place) {
    return convex_placed(part, place, affine_apply(place, dvec3_from(part->core)), false);
}

/* In the part's own frame. */
static inline convex convex_in_place(const shape_part *part) {
    static const affine_map identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
    return convex_placed(part, &identity, dvec3_from(part->core), true);
}

/* A null `place` leaves it where it is. */
static inline convex convex_from_triangle(const vec3 corners[3], const affine_map *place) {
    dvec3 a = dvec3_from(corners[0]), b = dvec3_from(corners[1]), c = dvec3_from(corners[2]);
    if (place) {
        a = affine_apply(place, a);
        b = affine_apply(place, b);
        c = affine_apply(place, c);
    }
    convex self;
    self.part = NULL;
    self.corners[0] = a;
    self.corners[1] = b;
    self.corners[2] = self.corners[3] = c;
    self.center = dvec3_scale(dvec3_add(a, dvec3_add(b, c)), 1.0 / 3);
    self.radius = 0;
    self.size = greater(largest_magnitude(dvec3_sub(b, a)), largest_magnitude(dvec3_sub(c, a))) / 2;
    self.in_place = false;
    return self;
}

static inline convex convex_shifted(const convex *self, dvec3 shift) {
    convex moved = *self;
    moved.center = dvec3_add(self->center, shift);
    if (self->part)
        moved.place.origin = dvec3_add(self->place.origin, shift);
    for (int i = 0; !self->part && i < 4; i++)
        moved.corners[i] = dvec3_add(self->corners[i], shift);
    return moved;
}

/* Adding zero turns -0 into 0. It has no branch, which would be guessed wrong half the time. */
static inline double toward(double direction, float half) { return copysign(half, direction + 0.0); }

/* For a hull or a round solid. */
dvec3 convex_support_of_solid(const convex *self, const dvec3 *direction);

/* The core's farthest point along `direction`, which need not have unit length. */
static inline __attribute__((always_inline)) dvec3 convex_support(const convex *self, dvec3 direction) {
    const shape_part *part = self->part;
    if (!part) {
        double first = dvec3_dot(direction, self->corners[0]), second = dvec3_dot(direction, self->corners[1]);
        int third = dvec3_dot(direction, self->corners[2]) > greater(first, second);
        return self->corners[2 * third + (!third & (second > first))];
    }
    if (part->kind == PART_CAPSULE)
        return dvec3_add_scaled(self->place.origin, self->place.axes.y,
                                toward(dvec3_dot(direction, self->place.axes.y), part->half.y));
    if (part->kind != PART_BOX)
        return convex_support_of_solid(self, &direction);
    if (self->in_place)
        return (dvec3){toward(direction.x, part->half.x), toward(direction.y, part->half.y),
                       toward(direction.z, part->half.z)};
    dvec3 d = linear_apply_transposed(&self->place.axes, direction);
    return affine_apply(&self->place,
                        (dvec3){toward(d.x, part->half.x), toward(d.y, part->half.y), toward(d.z, part->half.z)});
}

/* The whole shape's farthest point along a unit direction. */
static inline dvec3 convex_extreme(const convex *self, dvec3 direction) {
    return dvec3_add_scaled(convex_support(self, direction), direction, self->radius);
}

/* Rounded outward. */
aabb convex_bounds(const convex *self);

/* The length below which the algorithms do not tell distances between the two apart. */
static inline double convex_precision(const convex *a, const convex *b) {
    return 1e-7 * lesser(a->size, b->size) + 1e-11 * greater(a->size, b->size);
}

typedef struct separation {
    double distance; /* along the normal; negative when they overlap */
    dvec3 normal;    /* unit, from a to b */
    dvec3 on_a, on_b;
} separation;

/* The nearest points, or the shortest way out of an overlap. If they are more than `limit` apart it may stop early and
 * return false, with only a normal and a distance along it that is above the limit. */
bool convex_separation(const convex *a, const convex *b, double limit, separation *result);

/* Moves b along a unit direction until it meets a. The distance is then how far it went: 0 if they began in contact
 * and b moves further in. False if they do not meet within `reach`, or begin in contact and b does not move in. */
bool convex_cast(const convex *a, const convex *b, dvec3 direction, double reach, separation *result);

#endif
