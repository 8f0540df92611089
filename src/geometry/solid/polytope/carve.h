/* Cutting one polytope by several others. */
#ifndef SHOVE_GEOMETRY_SOLID_POLYTOPE_CARVE_H
#define SHOVE_GEOMETRY_SOLID_POLYTOPE_CARVE_H

#include "geometry/solid/polytope/polytope.h"

/* A face of a removed part that already lay in the cutter's face: what was behind it is bared without being cut. */
typedef struct bared_face {
    const polytope *removed;
    uint32_t face;
    solid_color color;
} bared_face;

/* What is left of the polytope, and has yet to be cut by the later cutters. */
typedef struct remainder_part {
    polytope *form;
    uint32_t next_cutter;
} remainder_part;

/* Carving appends to the lists that are not null. */
typedef struct carving {
    csg_context *csg;
    polytope *const *cutters;
    bool paints; /* new faces take the cutters' colours */
    polytope_list *outside, *inside;
    ARRAY(bared_face) bared; /* only where the colour may differ */
    ARRAY(remainder_part) pending;
    polytope_list divided;
} carving;

typedef enum carved { CARVED_NONE, CARVED_SOME, CARVED_ALL } carved;

/* How much of `form`, which must be borrowed, lies within the chosen cutters. Only for CARVED_SOME are parts appended.
 */
carved carve(carving *self, polytope *form, const index_array *chosen);

/* What two polytopes share: new, or `form` itself, or null. */
polytope *polytope_common(csg_context *csg, polytope *form, const polytope *cutter);

#endif
