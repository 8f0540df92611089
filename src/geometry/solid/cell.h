/* A finished polytope, with what collision and mass need of it. Solids share the cells that a cut left alone.
 *
 * All of a cell follows from its faces in their order, however it came about, so one that is loaded has the same bits.
 */
#ifndef SHOVE_GEOMETRY_SOLID_CELL_H
#define SHOVE_GEOMETRY_SOLID_CELL_H

#include "geometry/moments.h"
#include "geometry/part.h"
#include "geometry/solid/polytope/polytope.h"

#include <stdatomic.h>

/* So that it has no more vertices than a hull may. */
enum { CELL_MAX_FACES = HULL_MAX_VERTICES / 2 + 2 };

typedef struct solid_cell {
    atomic_uint references;
    polytope *form; /* borrowed */
    hull *hull;     /* null for a sliver, which is too thin to collide */
    aabb bounds;    /* these three as in a shape_part */
    vec3 core;
    float core_radius;
    moments mass;
} solid_cell;

/* With one reference. `origin` is the point, in whole centimetres, that becomes the cell's origin. */
solid_cell *cell_make(csg_context *csg, const polytope *form, const int32_t origin[3]);
solid_cell *cell_retain(solid_cell *self);
void cell_release(const shove_allocator *allocator, solid_cell *self);

#endif
