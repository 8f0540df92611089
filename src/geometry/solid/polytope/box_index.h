/* Finding which of many boxes overlap another. */
#ifndef SHOVE_GEOMETRY_SOLID_POLYTOPE_BOX_INDEX_H
#define SHOVE_GEOMETRY_SOLID_POLYTOPE_BOX_INDEX_H

#include "geometry/part.h"
#include "geometry/solid/polytope/polytope.h"

typedef struct box_index {
    aabb *boxes;
    uint32_t count, *order;
    mesh tree; /* without nodes if there are few boxes */
} box_index;

/* Over the polytopes' bounds. */
box_index box_index_make(csg_context *csg, polytope *const *forms, uint32_t count);
/* Sets `found` to those below `end` that overlap or touch the box, in ascending order. */
void box_index_find(csg_context *csg, const box_index *self, aabb box, uint32_t end, index_array *found);

#endif
