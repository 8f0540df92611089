/* Casts a box through a broad phase's tree, nearest child first, by the slab test on a group of boxes at a time. */
#include "collide/wide/wide.h"

/* A cast, as the slab test needs it along each axis. The offsets are in floats, from the start of a group. */
typedef struct slab_cast {
    wide leading[3], trailing[3], slope[3];
    uint32_t near_side[3], far_side[3];
} slab_cast;

KERNEL void slab_cast_start(slab_cast *self, const box_cast *cast) {
    UNROLLED for (uint32_t axis = 0; axis < 3; axis++) {
        float step = vec3_at(cast->direction, (int)axis), from = vec3_at(cast->from, (int)axis);
        float slope = fabsf(step) > 1e-20f ? 1 / step : 1e20f, ahead = copysignf(vec3_at(cast->half, (int)axis), slope);
        uint32_t backwards = slope < 0;
        self->leading[axis] = splat(from + ahead);
        self->trailing[axis] = splat(from - ahead);
        self->slope[axis] = splat(slope);
        self->near_side[axis] = (axis + 3 * backwards) * TREE_FAN;
        self->far_side[axis] = (axis + 3 - 3 * backwards) * TREE_FAN;
    }
}

/* A key is the distance at which the cast enters a box, with the box's place in its group for its lowest bits. So the
 * least key names the nearest box, and no sort is needed. None is denormal, as the host may flush those to zero. */
#define LEAST_KEY 1e-30f
#define NO_KEY 3e38f

/* A group that the cast is part of the way through. */
typedef struct open_group {
    wide keys[TREE_FAN / LANES];
    float next; /* the least key not yet taken */
    uint32_t group;
} open_group;

KERNEL void group_open(open_group *opened, const box_group *group, const slab_cast *cast, float reach) {
    static const int32_t places[TREE_FAN] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const float *sides = (const float *)group;
    UNROLLED for (uint32_t first = 0; first < TREE_FAN; first += LANES) {
        wide enter = splat(0), leave = splat(reach);
        UNROLLED for (int axis = 0; axis < 3; axis++) {
            wide near = wide_load(sides + cast->near_side[axis] + first),
                 far = wide_load(sides + cast->far_side[axis] + first);
            enter = wide_max(enter, (near - cast->leading[axis]) * cast->slope[axis]);
            leave = wide_min(leave, (far - cast->trailing[axis]) * cast->slope[axis]);
        }
        wide_int place;
        memcpy(&place, places + first, sizeof place);
        wide key = (wide)(((wide_int)wide_max(enter, splat(LEAST_KEY)) & -TREE_FAN) | place);
        opened->keys[first / LANES] = choose(at_most(enter, leave * 1.00001f), key, splat(NO_KEY));
    }
    wide least = opened->keys[0];
    UNROLLED for (uint32_t i = 1; i < TREE_FAN / LANES; i++) least = wide_min(least, opened->keys[i]);
    opened->next = lanes_min(least);
}

/* Gives the nearest box's entry. The key after it is found now, while the processor waits for that box's memory. */
KERNEL uint32_t take_nearest(open_group *opened) {
    uint32_t bits = 0;
    memcpy(&bits, &opened->next, sizeof bits);
    wide least = splat(NO_KEY);
    UNROLLED for (uint32_t i = 0; i < TREE_FAN / LANES; i++) least =
        wide_min(least, choose(less(splat(opened->next), opened->keys[i]), opened->keys[i], splat(NO_KEY)));
    opened->next = lanes_min(least);
    return opened->group * TREE_FAN + bits % TREE_FAN;
}

void WIDE(cast_tree)(const tree *self, box_cast *cast, proxy_visitor *visit, void *context) {
    if (!self->ids.count)
        return;
    slab_cast slabs;
    slab_cast_start(&slabs, cast);
    open_group path[TREE_LEVELS];
    uint32_t top = tree_top(self), level = top;
    group_open(&path[top], self->levels[top].items, &slabs, cast->reach);
    path[top].group = 0;
    while (level <= top) {
        if (path[level].next > cast->reach * 1.00002f + 2 * LEAST_KEY) {
            level++;
            continue;
        }
        uint32_t entry = take_nearest(&path[level]);
        if (level > 0) {
            if (--level == 0)
                __builtin_prefetch(&self->ids.items[(size_t)entry * TREE_FAN]);
            group_open(&path[level], &self->levels[level].items[entry], &slabs, cast->reach);
            path[level].group = entry;
        } else if (!visit(context, self->ids.items[entry])) {
            return;
        }
    }
}
