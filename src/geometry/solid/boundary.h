/* A solid's surface, as triangles. */
#ifndef SHOVE_GEOMETRY_SOLID_BOUNDARY_H
#define SHOVE_GEOMETRY_SOLID_BOUNDARY_H

#include "geometry/solid/cell_set.h"

typedef struct boundary_triangle {
    uint32_t corners[3];
    uint32_t cell, face;
} boundary_triangle;

typedef struct solid_boundary {
    ARRAY(dvec3) points;
    ARRAY(boundary_triangle) triangles;
} solid_boundary;

/* The faces that no cell covers, as a closed surface with no T-junctions. It lasts as long as the csg_context. */
solid_boundary solid_find_boundary(csg_context *csg, const cell_set *source);

#endif
