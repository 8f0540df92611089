/* A tree of boxes with 16 children to a node and no pointers: entry i of one level bounds group i of the level below.
 * Entries are appended and blanked in place, and sorted into good groups now and then. */
#ifndef SHOVE_COLLIDE_BROAD_TREE_H
#define SHOVE_COLLIDE_BROAD_TREE_H

#include "base/math/vec.h"
#include "base/memory.h"

/* The same at every vector width, so that pairs are found in the same order. */
enum { TREE_FAN = 16, TREE_LEVELS = 7 };

typedef struct box_group {
    float min[3][TREE_FAN], max[3][TREE_FAN];
} box_group;

typedef struct tree {
    ARRAY(box_group) levels[TREE_LEVELS]; /* level 0 holds the entries' own boxes */
    index_array ids;                      /* of each entry, 0 for a hole; padded with holes to a whole group */
    uint32_t holes;
    uint32_t sorted; /* the entries after these were appended since the last sort */
} tree;

typedef struct tree_item {
    float center[3];
    uint32_t id;
} tree_item;

/* Return false to end the search. */
typedef bool proxy_visitor(void *context, uint32_t id);

typedef struct box_cast {
    vec3 from, direction, half;
    float reach; /* a visitor may shorten it */
} box_cast;

static inline aabb group_box(const box_group *group, uint32_t place) {
    return (aabb){{group->min[0][place], group->min[1][place], group->min[2][place]},
                  {group->max[0][place], group->max[1][place], group->max[2][place]}};
}

static inline void group_set_box(box_group *group, uint32_t place, aabb box) {
    for (int axis = 0; axis < 3; axis++) {
        group->min[axis][place] = vec3_at(box.min, axis);
        group->max[axis][place] = vec3_at(box.max, axis);
    }
}

/* The lowest level that is a single group. */
static inline uint32_t tree_top(const tree *self) {
    uint32_t level = 0;
    while (self->levels[level].count > 1)
        level++;
    return level;
}

bool tree_reserve(tree *self, const shove_allocator *allocator, size_t entries);
void tree_release(tree *self, const shove_allocator *allocator);
void tree_clear(tree *self);

/* Room must be reserved. Returns the entry. */
uint32_t tree_append(tree *self, uint32_t id, aabb box);
/* The levels above only ever grow, until the tree is refitted or cleared. */
void tree_set_box(tree *self, uint32_t entry, aabb box);
void tree_remove(tree *self, uint32_t entry);

/* Orders items so that appending them in turn makes compact groups at every level. */
void tree_sort(tree_item *items, uint32_t count);

#endif
