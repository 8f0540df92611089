/* How volume is distributed, in a form that any affine map carries over exactly. */
#ifndef SHOVE_GEOMETRY_MOMENTS_H
#define SHOVE_GEOMETRY_MOMENTS_H

#include "base/math/affine.h"

/* A zeroed one is empty. */
typedef struct moments {
    double volume;
    dvec3 center;
    linear_map spread; /* the integral of r r^T, with r measured from the centre */
} moments;

/* Integrals of 1, r and r r^T about `origin`, which is near the body so that little cancels. */
typedef struct moment_sum {
    dvec3 origin;
    double volume;
    dvec3 first;
    linear_map second;
} moment_sum;

/* The tetrahedron from the origin to a triangle, negative if the triangle faces the origin. */
void moment_sum_add_cone(moment_sum *sum, const dvec3 corners[3], double weight);
void moment_sum_add_sheet(moment_sum *sum, const dvec3 corners[3], double thickness);
void moment_sum_add(moment_sum *sum, const moments *body, double weight);
moments moment_sum_total(const moment_sum *sum);

moments moments_mapped(const moments *body, const affine_map *map);

#endif
