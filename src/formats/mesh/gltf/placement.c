#include "formats/mesh/gltf/placement.h"

#include "base/math/rotation.h"

/* Exporters work in floats, so scales and right angles are off by a few parts in 10^7. Taken at their word, they would
 * make every sphere an ellipsoid. */
#define FLOAT_NOISE 1e-5
/* The range of a level's "scale". */
#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e6

static double snap(double value, double to) { return fabs(value - to) <= FLOAT_NOISE * fabs(to) ? to : value; }

static dvec3 without_noise(dvec3 scale) {
    double x = snap(scale.x, 1), y = snap(snap(scale.y, 1), x);
    return (dvec3){x, y, snap(snap(snap(scale.z, 1), y), x)};
}

static bool is_usable_scale(dvec3 s) {
    return lesser(s.x, lesser(s.y, s.z)) >= LEAST_SCALE && largest_magnitude(s) <= MOST_SCALE;
}

static linear_map stretched(linear_map axes, dvec3 by) {
    return (linear_map){dvec3_scale(axes.x, by.x), dvec3_scale(axes.y, by.y), dvec3_scale(axes.z, by.z)};
}

dquat rotation_towards(dvec3 x, dvec3 y) {
    x = dvec3_unit_or(x, (dvec3){1, 0, 0});
    dvec3 z = dvec3_unit_or(dvec3_cross(x, y), any_perpendicular(x));
    return rotation_from_axes(x, dvec3_cross(z, x), z);
}

bool placement_flattens(const placement *where) {
    dvec3 s = where->scale;
    return lesser(s.x, lesser(s.y, s.z)) < LEAST_SCALE ||
           !(fabs(linear_determinant(&where->map.axes)) > 1e-9 * s.x * s.y * s.z);
}

placement placement_from_map(affine_map map, dquat fallback) {
    linear_map m = map.axes;
    dvec3 s = {dvec3_length(m.x), dvec3_length(m.y), dvec3_length(m.z)};
    placement result = {map, false, fallback, without_noise(s)};
    if (placement_flattens(&result))
        return result;
    bool mirrors = linear_determinant(&m) < 0;
    dvec3 cosines = {dvec3_dot(m.y, m.z) / (s.y * s.z), dvec3_dot(m.z, m.x) / (s.z * s.x),
                     dvec3_dot(m.x, m.y) / (s.x * s.y)};
    result.rotation = rotation_towards(mirrors ? reversed(m.x) : m.x, m.y);
    result.plain = !mirrors && largest_magnitude(cosines) <= FLOAT_NOISE && is_usable_scale(result.scale);
    return result;
}

placement placement_from_parts(dvec3 position, dquat rotation, dvec3 scale) {
    scale = without_noise(scale);
    affine_map map = {stretched(linear_from_rotation(rotation), scale), position};
    return is_usable_scale(scale) ? (placement){map, true, rotation, scale} : placement_from_map(map, rotation);
}

placement placement_mul(const placement *outer, const placement *inner) {
    affine_map map = affine_mul(&outer->map, &inner->map);
    dquat rotation = dquat_mul(outer->rotation, inner->rotation);
    if (outer->plain && inner->plain && (is_uniform_scale(outer->scale) || is_identity_rotation(inner->rotation)))
        return placement_from_parts(map.origin, rotation, dvec3_mul(outer->scale, inner->scale));
    return placement_from_map(map, rotation);
}

placement placement_unsigned(const placement *where, dvec3 own_scale) {
    dvec3 signs = {own_scale.x < 0 ? -1 : 1, own_scale.y < 0 ? -1 : 1, own_scale.z < 0 ? -1 : 1};
    if (where->plain && is_unit_scale(signs))
        return *where;
    affine_map map = {stretched(where->map.axes, signs), where->map.origin};
    if (linear_determinant(&map.axes) < 0)
        map.axes.x = reversed(map.axes.x);
    return placement_from_map(map, where->rotation);
}

bool placement_is_identity(const placement *where) {
    return where->plain && is_zero(where->map.origin) && is_identity_rotation(where->rotation) &&
           is_unit_scale(where->scale);
}

affine_map affine_inverse(const affine_map *map) {
    linear_map axes = linear_inverse(&map->axes);
    return (affine_map){axes, reversed(linear_apply(&axes, map->origin))};
}

/* Turns columns p and q by the angle whose cosine and sine are given. */
static void rotate_columns(dvec3 *p, dvec3 *q, double c, double s) {
    dvec3 first = *p;
    *p = dvec3_sub(dvec3_scale(first, c), dvec3_scale(*q, s));
    *q = dvec3_add(dvec3_scale(first, s), dvec3_scale(*q, c));
}

/* One of Jacobi's rotations: after it, the matrix does not couple the two axes. */
static void jacobi_rotate(const linear_map *matrix, dvec3 *p, dvec3 *q) {
    dvec3 image_p = linear_apply(matrix, *p), image_q = linear_apply(matrix, *q);
    double pp = dvec3_dot(*p, image_p), qq = dvec3_dot(*q, image_q), pq = dvec3_dot(*p, image_q);
    if (!(fabs(pq) > 1e-15 * (fabs(pp) + fabs(qq))))
        return;
    double cotangent = (qq - pp) / (2 * pq);
    double tangent = copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1);
    rotate_columns(p, q, cosine, tangent * cosine);
}

principal_axes principal_axes_of(const linear_map *symmetric) {
    enum { SWEEPS = 8 }; /* each one doubles the correct digits */
    linear_map r = LINEAR_IDENTITY;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        jacobi_rotate(symmetric, &r.x, &r.y);
        jacobi_rotate(symmetric, &r.x, &r.z);
        jacobi_rotate(symmetric, &r.y, &r.z);
    }
    linear_map images = linear_mul(symmetric, &r);
    return (principal_axes){rotation_towards(r.x, r.y),
                            {dvec3_dot(r.x, images.x), dvec3_dot(r.y, images.y), dvec3_dot(r.z, images.z)}};
}

linear_map principal_axes_matrix(principal_axes axes) {
    linear_map r = linear_from_rotation(axes.rotation), scaled = stretched(r, axes.values);
    linear_map transposed = linear_transposed(&r), m = linear_mul(&scaled, &transposed);
    m.y.x = m.x.y;
    m.z.x = m.x.z;
    m.z.y = m.y.z;
    return m;
}
