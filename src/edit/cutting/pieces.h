/* The pieces of an operation on objects, from solids to bodies. */
#ifndef SHOVE_EDIT_CUTTING_PIECES_H
#define SHOVE_EDIT_CUTTING_PIECES_H

#include "edit/cutting/shapes.h"

/* How matter moves: rigidly, with this velocity at `center`. */
typedef struct rigid_motion {
    dvec3 center, velocity, spin;
} rigid_motion;

/* One side of an operation, as it stood before. */
typedef struct operand {
    shove_id id; /* SHOVE_NO_ID for a bare shape */
    shove_object_def def;
    double density_factor; /* its mass over what its densities give */
    rigid_motion motion;
} operand;

typedef struct piece {
    shove_object_def def; /* its shape is held */
    const cell_set *solid;
    shove_id id;
} piece;

typedef struct cut {
    shove_world *world;
    shove_solid_operation operation;
    operand a, b;
    piece *pieces;
    uint32_t count;
} cut;

operand operand_of(shove_world *world, const object *it);

/* Makes shapes of the result's solids and works out each piece's attributes. */
shove_status pieces_plan(cut *self, solid_result *result, dvec3 scale);
void pieces_release(cut *self);

/* Sends the joints and riders of an object to the pieces nearest to their anchors. A joint between the two operands
 * stays, to be removed with b. */
void pieces_take_over(const cut *self, shove_id from);

#endif
