/* Bringing any closed shape into the frame of an operation, as polytopes. */
#ifndef SHOVE_GEOMETRY_SOLID_OPERAND_OPERAND_H
#define SHOVE_GEOMETRY_SOLID_OPERAND_OPERAND_H

#include "geometry/solid/operand/converter.h"

typedef struct solid_style {
    solid_matter matter;
    bool ignored;
} solid_style;

/* An unscaled shape, placed in the frame of the result. */
typedef struct solid_operand {
    const shove_shape *shape;
    affine_map map;
    const solid_style *styles; /* one for each part */
} solid_operand;

/* Refuses an operand that is not closed. `name` is for the message. */
bool operand_check(csg_context *csg, const solid_operand *operand, const char *name);
/* The polytopes are borrowed, and may overlap. */
polytope_list operand_polytopes(snapper *snap, const solid_operand *operand, aabb window);

#endif
