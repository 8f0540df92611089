/* Boolean operations on solids: constructive solid geometry (CSG). */
#ifndef SHOVE_GEOMETRY_SOLID_COMBINE_H
#define SHOVE_GEOMETRY_SOLID_COMBINE_H

#include "geometry/solid/operand/operand.h"

typedef enum solid_operation { SOLID_SUBTRACT, SOLID_UNITE, SOLID_INTERSECT } solid_operation;

typedef struct solid_task {
    solid_operation operation;
    solid_operand a, b; /* if a is a solid, it is taken as it is, without its map and styles */
    double metre;       /* in the result's frame, which may yet be scaled */
    bool separate;      /* give each connected piece a solid */
    bool recentre;      /* give each piece but the first an origin in its middle */
    uint64_t work_limit;
} solid_task;

typedef struct solid_result {
    solid_piece_array pieces; /* largest first, without those that are all slivers */
    bool unchanged;           /* the result is a, and there are no pieces */
    uint64_t work;
} solid_result;

/* On failure the result has only its work. */
shove_status solid_combine(const shove_allocator *allocator, const solid_task *task, solid_result *result,
                           shape_error *error);

/* With the solids that are still in it. */
void solid_result_release(const shove_allocator *allocator, solid_result *result);

#endif
