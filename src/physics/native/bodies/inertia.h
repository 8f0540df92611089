/* Arithmetic on inertia tensors. */
#ifndef SHOVE_NATIVE_BODIES_INERTIA_H
#define SHOVE_NATIVE_BODIES_INERTIA_H

#include "base/math/affine.h"
#include "physics/native/records.h"

/* In the body's frame, about its centre of mass. */
static inline linear_map inertia_tensor(const body_mass *mass) {
    vec3 d = mass->moments, o = mass->products;
    return (linear_map){{d.x, o.z, o.y}, {o.z, d.y, o.x}, {o.y, o.x, d.z}};
}

/* R I R^T, for the rotation R whose columns are the axes. */
static inline linear_map rotated_inertia(const linear_map *own, const linear_map *axes) {
    linear_map turned = linear_mul(axes, own), back = linear_transposed(axes);
    return linear_mul(&turned, &back);
}

/* I + m (r.r - r r^T): the parallel axis theorem. */
static inline void add_point_inertia(linear_map *inertia, double mass, dvec3 r) {
    dvec3 m = dvec3_scale(r, mass);
    inertia->x = dvec3_add(inertia->x, (dvec3){m.y * r.y + m.z * r.z, -m.x * r.y, -m.x * r.z});
    inertia->y = dvec3_add(inertia->y, (dvec3){-m.x * r.y, m.x * r.x + m.z * r.z, -m.y * r.z});
    inertia->z = dvec3_add(inertia->z, (dvec3){-m.x * r.z, -m.y * r.z, m.x * r.x + m.y * r.y});
}

static inline void add_scaled_map(linear_map *sum, const linear_map *added, double scale) {
    *sum = (linear_map){dvec3_add_scaled(sum->x, added->x, scale), dvec3_add_scaled(sum->y, added->y, scale),
                        dvec3_add_scaled(sum->z, added->z, scale)};
}

#endif
