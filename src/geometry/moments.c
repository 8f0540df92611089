/* Integrates over simplices, in closed form. */
#include "geometry/moments.h"

/* A simplex of n corners has the second moment volume (sum of r r^T + (sum of r)(sum of r)^T) / (n (n + 1)). */
static void add_simplex(moment_sum *sum, const dvec3 corners[3], double volume, double corner_count) {
    double share = volume / (corner_count * (corner_count + 1));
    dvec3 total = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        dvec3 r = dvec3_sub(corners[i], sum->origin);
        linear_add_outer(&sum->second, r, share);
        total = dvec3_add(total, r);
    }
    linear_add_outer(&sum->second, total, share);
    sum->first = dvec3_add_scaled(sum->first, total, volume / corner_count);
    sum->volume += volume;
}

void moment_sum_add_cone(moment_sum *sum, const dvec3 corners[3], double weight) {
    dvec3 area = area_vector(corners[0], corners[1], corners[2]);
    add_simplex(sum, corners, weight * dvec3_dot(area, dvec3_sub(corners[0], sum->origin)) / 6, 4);
}

void moment_sum_add_sheet(moment_sum *sum, const dvec3 corners[3], double thickness) {
    add_simplex(sum, corners, thickness * dvec3_length(area_vector(corners[0], corners[1], corners[2])) / 2, 3);
}

void moment_sum_add(moment_sum *sum, const moments *body, double weight) {
    dvec3 r = dvec3_sub(body->center, sum->origin);
    double volume = body->volume * weight;
    sum->volume += volume;
    sum->first = dvec3_add_scaled(sum->first, r, volume);
    linear_add_outer(&sum->second, r, volume);
    sum->second.x = dvec3_add_scaled(sum->second.x, body->spread.x, weight);
    sum->second.y = dvec3_add_scaled(sum->second.y, body->spread.y, weight);
    sum->second.z = dvec3_add_scaled(sum->second.z, body->spread.z, weight);
}

/* The parallel axis theorem moves the second moment to the centre. */
moments moment_sum_total(const moment_sum *sum) {
    if (!(sum->volume > 0))
        return (moments){.volume = 0};
    dvec3 r = dvec3_scale(sum->first, 1 / sum->volume);
    moments total = {sum->volume, dvec3_add(sum->origin, r), sum->second};
    linear_add_outer(&total.spread, r, -sum->volume);
    return total;
}

/* Under p -> A p + b, the volume grows by det A, and the spread S becomes det(A) A S A^T. */
moments moments_mapped(const moments *body, const affine_map *map) {
    double growth = linear_determinant(&map->axes);
    linear_map transposed = linear_transposed(&map->axes);
    linear_map half = linear_mul(&map->axes, &body->spread);
    linear_map spread = linear_mul(&half, &transposed);
    return (moments){body->volume * growth,
                     affine_apply(map, body->center),
                     {dvec3_scale(spread.x, growth), dvec3_scale(spread.y, growth), dvec3_scale(spread.z, growth)}};
}
