/* The pieces of an operation on objects, from solids to bodies. */
#ifndef SHOVE_EDIT_CUTTING_PIECES_H
#define SHOVE_EDIT_CUTTING_PIECES_H

#include "edit/cutting/shapes.h"

/* How matter moves: rigidly, with this velocity at `center`. */
typedef struct flow {
    dvec3 center, velocity, spin;
} flow;

/* One side of an operation, as it stood before. */
typedef struct party {
    shove_id id; /* SHOVE_NO_ID for a bare shape */
    shove_object_def def;
    double heaviness; /* its mass over what its densities give */
    flow motion;
} party;

typedef struct piece {
    shove_object_def def; /* its shape is held */
    const cell_set *solid;
    shove_id id;
} piece;

typedef struct surgery {
    shove_world *world;
    shove_solid_operation operation;
    party a, b;
    piece *pieces;
    uint32_t count;
} surgery;

party party_of(shove_world *world, const object *it);

/* Makes shapes of the result's solids and works out each piece's attributes. */
shove_status pieces_plan(surgery *self, solid_result *result, dvec3 scale);
void pieces_release(surgery *self);

/* Sends the joints and riders of an object to the pieces nearest to their anchors. A joint between the two parties
 * stays, to be removed with b. */
void pieces_take_over(const surgery *self, shove_id from);

#endif
