/* Making a solid from a list of its cells. */
#ifndef SHOVE_GEOMETRY_SOLID_LOAD_H
#define SHOVE_GEOMETRY_SOLID_LOAD_H

#include "geometry/solid/cell_set.h"

/* Each cell takes the next `face_count` faces. */
typedef struct solid_cell_def {
    uint32_t face_count;
    solid_matter matter;
} solid_cell_def;

/* The counts and the planes' coefficients are already in range. It refuses cells that are empty, are unbounded or
 * overlap. */
shove_status solid_load(const shove_allocator *allocator, const solid_cell_def *cells, uint32_t cell_count,
                        const solid_face *faces, cell_set **made, shape_error *error);

#endif
