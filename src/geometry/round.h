/* Convex solids of revolution about Y, perhaps stretched. */
#ifndef SHOVE_GEOMETRY_ROUND_H
#define SHOVE_GEOMETRY_ROUND_H

#include "geometry/def.h"
#include "geometry/moments.h"

/* The hull of two discs or of two balls, centred on the Y axis, and then mapped by `stretch`. */
struct round_solid {
    bool balls, stretched;
    double y[2], radius[2];     /* bottom and top */
    double side_out, side_rise; /* the unit normal of the straight side: away from the axis, and along it */
    linear_map stretch, unstretch;
};

/* `def` is a sphere, capsule, cylinder or cone. */
round_solid round_from_def(const shape_def *def, const linear_map *stretch);
/* Before the stretch. */
moments round_moments(const round_solid *solid);
/* Sets the part's bounds and core. */
void round_measure(const round_solid *solid, shape_part *part);

/* The farthest point along `direction`, with each ball smaller by `inset`. */
static inline dvec3 round_support(const round_solid *solid, dvec3 direction, double inset) {
    dvec3 d = solid->stretched ? linear_apply_transposed(&solid->stretch, direction) : direction;
    dvec3 out = {d.x, solid->balls ? d.y : 0, d.z};
    double length = dvec3_length(out);
    int end = (solid->y[1] - solid->y[0]) * d.y + (solid->radius[1] - solid->radius[0]) * length > 0;
    dvec3 point = dvec3_scale(out, length > 1e-100 ? (solid->radius[end] - inset) / length : 0);
    point.y += solid->y[end];
    return solid->stretched ? linear_apply(&solid->stretch, point) : point;
}

/* Whether a stretch that maps three axes to these leaves circles about the first one round, to a part in a million. */
static inline bool keeps_circles(dvec3 axis, dvec3 u, dvec3 v) {
    double skew = fabs(dvec3_dot(axis, u)) + fabs(dvec3_dot(axis, v)) + fabs(dvec3_dot(u, v));
    return skew + fabs(dvec3_dot(u, u) - dvec3_dot(v, v)) < 1e-6 * dvec3_dot(u, u);
}

/* The unit axis about which a part is round, in its own frame, or zero. A stretched ball's may be any of three. */
static inline vec3 part_axle(const shape_part *part) {
    const round_solid *solid = part->round;
    if (!solid || !solid->stretched)
        return (vec3){0, solid || part->kind == PART_CAPSULE ? 1 : 0, 0};
    const dvec3 axes[3] = {solid->stretch.y, solid->stretch.z, solid->stretch.x};
    for (int i = 0; i < (solid->balls && solid->y[0] == solid->y[1] ? 3 : 1); i++)
        if (keeps_circles(axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]))
            return vec3_from(dvec3_unit_or(axes[i], axes[i]));
    return (vec3){0, 0, 0};
}

#endif
