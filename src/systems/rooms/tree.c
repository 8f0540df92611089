#include "systems/rooms/tree.h"

static double along(dvec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
static dvec3 lowest(dvec3 a, dvec3 b) { return (dvec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)}; }
static dvec3 highest(dvec3 a, dvec3 b) { return (dvec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)}; }

/* A box holds its lower faces and not its upper ones, so rooms that share a wall share no point. */
static bool holds(dvec3 min, dvec3 max, dvec3 p) {
    return min.x <= p.x && p.x < max.x && min.y <= p.y && p.y < max.y && min.z <= p.z && p.z < max.z;
}

static bool overlap(const room_node *a, const room_node *b) {
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.y < b->max.y && b->min.y < a->max.y &&
           a->min.z < b->max.z && b->min.z < a->max.z;
}

static bool is_leaf(const room_state *state, uint32_t node) { return state->tree.items[node].skip == node + 1; }

static const shove_room_def *def_by_age(const shove_world *world, uint32_t age) {
    return &room_at(world, rooms_of(world)->by_age.items[age])->def;
}

/* Moves the rooms whose middles lie low along the node's longest side to the front, and counts them. */
static uint32_t partition(const shove_world *world, const room_node *node, uint32_t *ages, uint32_t count) {
    dvec3 size = dvec3_sub(node->max, node->min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        const shove_room_def *def = def_by_age(world, ages[i]);
        if (along(dvec3_add(def->min, def->max), axis) < along(dvec3_add(node->min, node->max), axis)) {
            uint32_t age = ages[i];
            ages[i] = ages[low];
            ages[low++] = age;
        }
    }
    return low > count / 16 && low < count - count / 16 ? low : count / 2; /* which keeps the tree shallow */
}

static void build(shove_world *world, uint32_t *ages, uint32_t count) {
    room_state *state = rooms_of(world);
    room_node *node = &state->tree.items[state->tree.count++];
    *node = (room_node){def_by_age(world, ages[0])->min, def_by_age(world, ages[0])->max, ages[0]};
    for (uint32_t i = 1; i < count; i++) {
        node->min = lowest(node->min, def_by_age(world, ages[i])->min);
        node->max = highest(node->max, def_by_age(world, ages[i])->max);
    }
    if (count > 1) {
        uint32_t low = partition(world, node, ages, count);
        build(world, ages, low);
        build(world, ages + low, count - low);
    }
    node->skip = state->tree.count;
}

static bool overlaps_older(const room_state *state, const room_node *leaf) {
    for (uint32_t at = 0; at < state->tree.count;) {
        const room_node *node = &state->tree.items[at];
        bool meets = overlap(node, leaf);
        if (meets && is_leaf(state, at) && node->room < leaf->room)
            return true;
        at = meets ? at + 1 : node->skip;
    }
    return false;
}

bool room_tree_build(shove_world *world) {
    room_state *state = rooms_of(world);
    uint32_t count = room_records(world)->living;
    if (!state->tree_stale || state->tree_ahead)
        return true;
    if (!ARRAY_RESERVE(world->allocator, state->tree, 2 * (size_t)count) ||
        !ARRAY_RESIZE(world->allocator, state->by_age, count) ||
        !ARRAY_RESIZE(world->allocator, state->wanted, count) ||
        !ARRAY_RESERVE(world->allocator, state->running, count))
        return false;
    for (uint32_t age = 0, slot = room_records(world)->first; slot;
         age++, slot = room_at(world, slot)->entry.order.next) {
        state->by_age.items[age] = slot;
        state->wanted.items[age] = age; /* borrowed as scratch */
    }
    state->tree.count = 0;
    if (count)
        build(world, state->wanted.items, count);
    for (uint32_t at = 0; at < state->tree.count; at++) {
        const room_node *node = &state->tree.items[at];
        if (is_leaf(state, at))
            room_at(world, state->by_age.items[node->room])->overlapped = overlaps_older(state, node);
    }
    state->tree_ahead = true;
    return true;
}

bool room_tree_refresh(shove_world *world) {
    if (!room_tree_build(world))
        return false;
    rooms_of(world)->tree_stale = rooms_of(world)->tree_ahead = false;
    return true;
}

uint32_t room_holding(const shove_world *world, dvec3 point, uint32_t likely) {
    const room_state *state = rooms_of(world);
    const room *guess = likely ? room_at(world, likely) : NULL;
    if (guess && !guess->overlapped && holds(guess->def.min, guess->def.max, point))
        return likely;
    uint32_t oldest = UINT32_MAX;
    for (uint32_t at = 0; at < state->tree.count;) {
        const room_node *node = &state->tree.items[at];
        bool inside = holds(node->min, node->max, point);
        if (inside && is_leaf(state, at) && node->room < oldest)
            oldest = node->room;
        at = inside ? at + 1 : node->skip;
    }
    return oldest == UINT32_MAX ? 0 : state->by_age.items[oldest];
}
