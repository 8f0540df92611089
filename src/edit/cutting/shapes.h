/* Operations on a world's shapes. */
#ifndef SHOVE_EDIT_CUTTING_SHAPES_H
#define SHOVE_EDIT_CUTTING_SHAPES_H

#include "world/shapes/shapes.h"

typedef struct placed_shape {
    const shove_shape *shape;
    affine_map map;        /* into the result's frame */
    solid_matter matter;   /* for the parts that have none of their own */
    double density_factor; /* multiplies every density that is given */
} placed_shape;

affine_map map_of(shove_pose pose, dvec3 scale);

/* These two record their refusals. */
shove_status check_operation(shove_world *world, shove_solid_operation operation);
shove_status check_operand_part(shove_world *world, const shove_part_def *given, shove_part_def *part);

/* Fills in the task's operands and runs it. The caller releases the result. */
shove_status combine_placed(shove_world *world, const placed_shape *a, const placed_shape *b, solid_task task,
                            solid_result *result);
/* Takes a piece's solid out of the result, as a shape with one reference. Null with the refusal recorded. */
shove_shape *take_piece(shove_world *world, solid_result *result, uint32_t index);

#endif
