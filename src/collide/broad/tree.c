/* Appends, grows and removes entries, and sorts them by splitting along the widest axis. */
#include "collide/broad/tree.h"

bool tree_reserve(tree *self, const shove_allocator *allocator, size_t entries) {
    if (!ARRAY_RESERVE(allocator, self->ids, entries + TREE_FAN))
        return false;
    for (int level = 0; level < TREE_LEVELS; level++) {
        entries = entries / TREE_FAN + 1;
        if (!ARRAY_RESERVE(allocator, self->levels[level], entries))
            return false;
    }
    return true;
}

void tree_release(tree *self, const shove_allocator *allocator) {
    ARRAY_RELEASE(allocator, self->ids);
    for (int level = 0; level < TREE_LEVELS; level++)
        ARRAY_RELEASE(allocator, self->levels[level]);
}

void tree_clear(tree *self) {
    self->ids.count = self->holes = self->sorted = 0;
    for (int level = 0; level < TREE_LEVELS; level++)
        self->levels[level].count = 0;
}

/* Starts the groups that hold a new entry, which is the first of its group. */
static void open_groups(tree *self, uint32_t entry) {
    for (uint32_t i = 0; i < TREE_FAN; i++)
        self->ids.items[entry + i] = 0;
    for (int level = 0; level < TREE_LEVELS; level++) {
        entry /= TREE_FAN;
        if (entry < self->levels[level].count)
            return;
        box_group *group = &self->levels[level].items[self->levels[level].count++];
        for (uint32_t i = 0; i < TREE_FAN; i++)
            group_set_box(group, i, AABB_EMPTY);
    }
}

uint32_t tree_append(tree *self, uint32_t id, aabb box) {
    uint32_t entry = self->ids.count++;
    if (entry % TREE_FAN == 0)
        open_groups(self, entry);
    self->ids.items[entry] = id;
    tree_set_box(self, entry, box);
    return entry;
}

static bool stretch(float *low, float *high, float least, float most) {
    bool grew = false;
    if (least < *low)
        *low = least, grew = true;
    if (most > *high)
        *high = most, grew = true;
    return grew;
}

void tree_set_box(tree *self, uint32_t entry, aabb box) {
    group_set_box(&self->levels[0].items[entry / TREE_FAN], entry % TREE_FAN, box);
    bool grew = true;
    for (int level = 1; grew && level < TREE_LEVELS; level++) {
        entry /= TREE_FAN;
        box_group *group = &self->levels[level].items[entry / TREE_FAN];
        uint32_t at = entry % TREE_FAN;
        grew = stretch(&group->min[0][at], &group->max[0][at], box.min.x, box.max.x);
        grew |= stretch(&group->min[1][at], &group->max[1][at], box.min.y, box.max.y);
        grew |= stretch(&group->min[2][at], &group->max[2][at], box.min.z, box.max.z);
    }
}

void tree_remove(tree *self, uint32_t entry) {
    group_set_box(&self->levels[0].items[entry / TREE_FAN], entry % TREE_FAN, AABB_EMPTY);
    self->ids.items[entry] = 0;
    self->holes++;
}

static int widest_axis(const tree_item *items, uint32_t count) {
    aabb bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        vec3 center = {items[i].center[0], items[i].center[1], items[i].center[2]};
        bounds = aabb_union(bounds, (aabb){center, center});
    }
    vec3 half = aabb_half(bounds);
    return half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 1 : 2;
}

/* Moves the items below the pivot, or equal to it too, to the front, without a branch that depends on them. */
static uint32_t partition(tree_item *items, uint32_t begin, uint32_t end, int axis, float pivot, bool or_equal) {
    uint32_t boundary = begin;
    for (uint32_t i = begin; i < end; i++) {
        tree_item item = items[i];
        bool below = or_equal ? items[i].center[axis] <= pivot : items[i].center[axis] < pivot;
        items[i] = items[boundary];
        items[boundary] = item;
        boundary += below;
    }
    return boundary;
}

/* Hoare's selection: afterwards no item before `split` is beyond one after it. Pivots are pseudo-random. */
static void select_split(tree_item *items, uint32_t count, uint32_t split, int axis) {
    uint32_t begin = 0, end = count, random = count;
    while (begin < split && split < end) {
        random = random * 1664525u + 1013904223u;
        float pivot = items[begin + (random >> 8) % (end - begin)].center[axis];
        uint32_t boundary = partition(items, begin, end, axis, pivot, false);
        if (boundary == begin) {
            begin = partition(items, begin, end, axis, pivot, true);
            if (begin == boundary)
                return;
        } else if (split < boundary) {
            end = boundary;
        } else {
            begin = boundary;
        }
    }
}

void tree_sort(tree_item *items, uint32_t count) { /* NOLINT(misc-no-recursion): each call halves the count */
    while (count > TREE_FAN) {
        uint32_t unit = TREE_FAN;
        while (unit * TREE_FAN < count)
            unit *= TREE_FAN;
        uint32_t split = (count + unit - 1) / unit / 2 * unit;
        select_split(items, count, split, widest_axis(items, count));
        tree_sort(items, split);
        items += split;
        count -= split;
    }
}
