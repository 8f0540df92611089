/* Refits and searches the broad phase's trees, a group of boxes at a time. */
#include "collide/wide/wide.h"

enum { TREE_STACK = TREE_FAN * TREE_LEVELS };

typedef struct wide_box {
    wvec3 min, max;
} wide_box;

typedef struct tree_node {
    uint32_t level, group;
} tree_node;

KERNEL wvec3 corner_load(const float corner[3][TREE_FAN], uint32_t first) {
    return (wvec3){wide_load(&corner[0][first]), wide_load(&corner[1][first]), wide_load(&corner[2][first])};
}

KERNEL wide_box boxes_load(const box_group *group, uint32_t first) {
    return (wide_box){corner_load(group->min, first), corner_load(group->max, first)};
}

KERNEL void corner_store(float corner[3][TREE_FAN], uint32_t first, wvec3 stored) {
    wide_store(&corner[0][first], stored.x);
    wide_store(&corner[1][first], stored.y);
    wide_store(&corner[2][first], stored.z);
}

/* One bit for each box of the group that overlaps `box`. */
KERNEL uint32_t group_overlaps(const box_group *group, aabb box) {
    uint32_t bits = 0;
    UNROLLED for (uint32_t first = 0; first < TREE_FAN; first += LANES) {
        wide_box boxes = boxes_load(group, first);
        bits |= mask_bits(wv_at_most(boxes.min, wv_splat(box.max)) & wv_at_most(wv_splat(box.min), boxes.max)) << first;
    }
    return bits;
}

KERNEL aabb group_bounds(const box_group *group) {
    wide_box all = boxes_load(group, 0);
    for (uint32_t first = LANES; first < TREE_FAN; first += LANES) {
        wide_box boxes = boxes_load(group, first);
        all = (wide_box){wv_min(all.min, boxes.min), wv_max(all.max, boxes.max)};
    }
    return (aabb){{lanes_min(all.min.x), lanes_min(all.min.y), lanes_min(all.min.z)},
                  {lanes_max(all.max.x), lanes_max(all.max.y), lanes_max(all.max.z)}};
}

KERNEL void refit_entry(tree *self, uint32_t level, uint32_t group) {
    aabb bounds = group_bounds(&self->levels[level].items[group]);
    group_set_box(&self->levels[level + 1].items[group / TREE_FAN], group % TREE_FAN, bounds);
}

void WIDE(refit_groups)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    broad_phase *self = context;
    tree *active = &self->trees[HOME_ACTIVE];
    for (uint32_t group = begin; group < end; group++) {
        uint32_t moved = 0;
        for (uint32_t first = 0; first < TREE_FAN; first += LANES) {
            const uint32_t *ids = &active->ids.items[group * TREE_FAN + first];
            wide_proxy now, paired;
            GATHER(now, self->proxies.items, ids);
            GATHER(paired, self->places.items, ids);
            corner_store(active->levels[0].items[group].min, first, now.min);
            corner_store(active->levels[0].items[group].max, first, now.max);
            corner_store(self->paired_groups.items[group].min, first, paired.min);
            corner_store(self->paired_groups.items[group].max, first, paired.max);
            mask same = wv_at_most(now.min, paired.min) & wv_at_most(paired.min, now.min) &
                        wv_at_most(now.max, paired.max) & wv_at_most(paired.max, now.max);
            moved |= mask_bits(invert(same)) << first;
        }
        self->moved_masks.items[group] = moved;
        refit_entry(active, 0, group);
    }
}

void WIDE(refit_levels)(tree *self) {
    for (uint32_t level = 1; level + 1 < TREE_LEVELS; level++)
        for (uint32_t group = 0; group < self->levels[level].count; group++)
            refit_entry(self, level, group);
}

/* Lists the groups of the lowest level whose bounds overlap a box. */
typedef struct group_walk {
    tree_node stack[TREE_STACK];
    uint32_t depth;
} group_walk;

KERNEL void walk_start(group_walk *walk, const tree *self) {
    uint32_t top = tree_top(self);
    walk->stack[0] = (tree_node){.level = top ? top : 1};
    walk->depth = self->ids.count > 0;
}

KERNEL bool walk_next(group_walk *walk, const tree *self, aabb box, uint32_t *group) {
    while (walk->depth) {
        tree_node node = walk->stack[--walk->depth];
        if (node.level == 0) {
            *group = node.group;
            return true;
        }
        for (uint32_t bits = group_overlaps(&self->levels[node.level].items[node.group], box); bits;)
            walk->stack[walk->depth++] = (tree_node){node.level - 1, node.group * TREE_FAN + take_lane(&bits)};
    }
    return false;
}

/* New pairs between the moved entries of an active group and another group. Two moved entries pair from the earlier. */
static void pair_groups(const broad_phase *self, uint32_t group, proxy_home home, uint32_t other, found_pairs *found) {
    const tree *active = &self->trees[HOME_ACTIVE], *others = &self->trees[home];
    const box_group *boxes = &active->levels[0].items[group], *other_boxes = &others->levels[0].items[other];
    const box_group *other_paired = home == HOME_ACTIVE ? &self->paired_groups.items[other] : other_boxes;
    uint32_t other_moved = home == HOME_ACTIVE && other <= group ? self->moved_masks.items[other] : 0;
    if (other_moved == (1u << TREE_FAN) - 1 && other < group)
        return;
    aabb other_bounds = group_box(&others->levels[1].items[other / TREE_FAN], other % TREE_FAN);
    for (uint32_t near = self->moved_masks.items[group] & group_overlaps(boxes, other_bounds); near;) {
        uint32_t entry = take_lane(&near);
        uint32_t earlier = other == group ? other_moved & ((2u << entry) - 1) : other_moved;
        uint32_t fresh = group_overlaps(other_boxes, group_box(boxes, entry)) & ~earlier &
                         ~group_overlaps(other_paired, group_box(&self->paired_groups.items[group], entry));
        while (fresh) {
            proxy_pair pair = {active->ids.items[group * TREE_FAN + entry],
                               others->ids.items[other * TREE_FAN + take_lane(&fresh)]};
            if (self->proxies.items[pair.a].body != self->proxies.items[pair.b].body)
                found->failed |= !ARRAY_PUSH(self->allocator, found->pairs, pair);
        }
    }
}

static void find_group_pairs(const broad_phase *self, uint32_t group, found_pairs *found) {
    aabb bounds = group_box(&self->trees[HOME_ACTIVE].levels[1].items[group / TREE_FAN], group % TREE_FAN);
    for (proxy_home home = HOME_ACTIVE; home < HOME_COUNT; home++) {
        group_walk walk;
        walk_start(&walk, &self->trees[home]);
        for (uint32_t other = 0; walk_next(&walk, &self->trees[home], bounds, &other);)
            pair_groups(self, group, home, other, found);
    }
}

void WIDE(find_pairs)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    broad_phase *self = context;
    uint32_t groups = self->trees[HOME_ACTIVE].levels[0].count;
    for (uint32_t block = begin; block < end; block++) {
        found_pairs *found = &self->found.items[block];
        found->pairs.count = 0;
        found->failed = false;
        for (uint32_t group = block * GROUPS_PER_BLOCK; group < (block + 1) * GROUPS_PER_BLOCK && group < groups;
             group++)
            if (self->moved_masks.items[group])
                find_group_pairs(self, group, found);
    }
}

bool WIDE(overlap_tree)(const tree *self, aabb box, proxy_visitor *visit, void *context) {
    group_walk walk;
    walk_start(&walk, self);
    for (uint32_t group = 0; walk_next(&walk, self, box, &group);)
        for (uint32_t bits = group_overlaps(&self->levels[0].items[group], box); bits;)
            if (!visit(context, self->ids.items[group * TREE_FAN + take_lane(&bits)]))
                return false;
    return true;
}
