/* A mesh's tree over the boxes, or a plain search where they are few. */
#include "geometry/solid/polytope/box_index.h"

#include "base/sort.h"
#include "geometry/mesh/tree.h"

enum { LEAST_FOR_TREE = 32 };

box_index box_index_make(csg_context *csg, polytope *const *forms, uint32_t count) {
    box_index self = {CSG_ARRAY(csg, aabb, count), count, CSG_ARRAY(csg, uint32_t, count)};
    if (!self.boxes || !self.order)
        return (box_index){0};
    for (uint32_t i = 0; i < count; i++)
        self.boxes[i] = forms[i]->bounds;
    if (count >= LEAST_FOR_TREE && csg_spend(csg, 40 * (uint64_t)count))
        mesh_tree_build(&csg->scratch, self.boxes, count, self.order, &self.tree);
    return self;
}

void box_index_find(csg_context *csg, const box_index *self, aabb box, uint32_t end, index_array *found) {
    found->count = 0;
    if (!self->tree.nodes) {
        for (uint32_t i = 0; i < self->count && i < end; i++)
            if (aabb_overlaps(box, self->boxes[i]))
                CSG_PUSH(csg, *found, i);
        csg_spend(csg, 1 + self->count / 4);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, &self->tree, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf); csg->work += 2)
        for (uint32_t i = leaf.first; i < leaf.end; i++)
            if (self->order[i] < end && aabb_overlaps(box, self->boxes[self->order[i]]))
                CSG_PUSH(csg, *found, self->order[i]);
    sort_indices(found->items, found->count);
    csg_spend(csg, 10 + 5 * (uint64_t)found->count);
}
