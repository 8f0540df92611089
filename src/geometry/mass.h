/* A shape's volume, mass, centre of mass and inertia. */
#ifndef SHOVE_GEOMETRY_MASS_H
#define SHOVE_GEOMETRY_MASS_H

#include "base/math/dvec.h"

/* In the shape's frame. A closed mesh is a solid whatever its winding; an open one is a thin shell. */
typedef struct mass_properties {
    double volume, mass;
    dvec3 center;
    double inertia[3][3]; /* about the centre */
} mass_properties;

/* At a density of 1. */
mass_properties shape_part_mass(const shove_shape *shape, uint32_t part);
/* `densities` has one for each part, or is null for all 1. Where parts overlap, both count. With no mass at all, the
 * centre and the inertia are zero. */
mass_properties shape_mass(const shove_shape *shape, const double *densities);
/* The same with one density, above 0, for all parts. */
mass_properties shape_even_mass(const shove_shape *shape, double density);

/* In the shape's frame. The type is in geometry/moments.h. */
struct moments shape_part_moments(const shove_shape *shape, uint32_t part);

#endif
