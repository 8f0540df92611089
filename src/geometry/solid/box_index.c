#include "geometry/solid/box_index.h"

#include "geometry/mesh/tree.h"

#include <stdlib.h>

enum { LEAST_FOR_TREE = 32 };

box_index box_index_make(workshop *shop, polytope *const *forms, uint32_t count) {
    box_index self = {SHOP_ARRAY(shop, aabb, count), count, SHOP_ARRAY(shop, uint32_t, count)};
    if (!self.boxes || !self.order)
        return (box_index){0};
    for (uint32_t i = 0; i < count; i++)
        self.boxes[i] = forms[i]->bounds;
    if (count >= LEAST_FOR_TREE && shop_spend(shop, 40 * (uint64_t)count))
        mesh_tree_build(&shop->scratch, self.boxes, count, self.order, &self.tree);
    return self;
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void sort_indices(uint32_t *indices, uint32_t count) {
    if (count > 1)
        qsort(indices, count, sizeof *indices, compare_indices);
}

void box_index_find(workshop *shop, const box_index *self, aabb box, uint32_t end, index_array *found) {
    found->count = 0;
    if (!self->tree.nodes) {
        for (uint32_t i = 0; i < self->count && i < end; i++)
            if (aabb_overlaps(box, self->boxes[i]))
                SHOP_PUSH(shop, *found, i);
        shop_spend(shop, 1 + self->count / 4);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, &self->tree, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf); shop->work += 2)
        for (uint32_t i = leaf.first; i < leaf.end; i++)
            if (self->order[i] < end && aabb_overlaps(box, self->boxes[self->order[i]]))
                SHOP_PUSH(shop, *found, self->order[i]);
    sort_indices(found->items, found->count);
    shop_spend(shop, 10 + 5 * (uint64_t)found->count);
}
