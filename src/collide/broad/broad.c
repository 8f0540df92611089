/* Keeps the proxies in their three trees, and decides when each tree is sorted again. */
#include "collide/broad/broad.h"

/* The active tree is sorted again when its groups' bounds have grown by this factor, and its proxies have moved about
 * LEAST_MOVES times each; or after MOST_MOVES, whatever its bounds. */
#define SPRAWL 1.25f
enum { LEAST_MOVES = 6, MOST_MOVES = 64, GROUPS_PER_REFIT = 32 };

bool broad_start(broad_phase *self, const shove_allocator *allocator, const collide_kernels *kernels) {
    *self = (broad_phase){.allocator = allocator, .kernels = kernels};
    return ARRAY_PUSH(allocator, self->proxies, (proxy){AABB_EMPTY.min, AABB_EMPTY.max, 0, PROXY_RESTING}) &&
           ARRAY_PUSH(allocator, self->places, (proxy_place){.paired = AABB_EMPTY}) && broad_reserve(self, 0);
}

void broad_release(broad_phase *self) {
    const shove_allocator *allocator = self->allocator;
    for (int home = 0; home < HOME_COUNT; home++)
        tree_release(&self->trees[home], allocator);
    for (uint32_t i = 0; i < self->found.count; i++)
        ARRAY_RELEASE(allocator, self->found.items[i].pairs);
    ARRAY_RELEASE(allocator, self->found);
    ARRAY_RELEASE(allocator, self->proxies);
    ARRAY_RELEASE(allocator, self->places);
    ARRAY_RELEASE(allocator, self->free_ids);
    ARRAY_RELEASE(allocator, self->retired_ids);
    ARRAY_RELEASE(allocator, self->paired_groups);
    ARRAY_RELEASE(allocator, self->moved_masks);
    ARRAY_RELEASE(allocator, self->sorting);
}

bool broad_reserve(broad_phase *self, uint32_t extra) {
    const shove_allocator *allocator = self->allocator;
    size_t count = (size_t)self->proxies.count + extra, groups = active_room(count) / TREE_FAN + 1;
    return ARRAY_RESERVE(allocator, self->proxies, count) && ARRAY_RESERVE(allocator, self->places, count) &&
           ARRAY_RESERVE(allocator, self->free_ids, count) && ARRAY_RESERVE(allocator, self->retired_ids, count) &&
           ARRAY_RESERVE(allocator, self->sorting, count) && ARRAY_RESERVE(allocator, self->paired_groups, groups) &&
           ARRAY_RESERVE(allocator, self->moved_masks, groups) &&
           tree_reserve(&self->trees[HOME_ACTIVE], allocator, active_room(count));
}

static void append(broad_phase *self, proxy_home home, uint32_t id) {
    self->places.items[id].home = home;
    self->places.items[id].entry = tree_append(&self->trees[home], id, proxy_box(&self->proxies.items[id]));
}

static void detach(broad_phase *self, uint32_t id) {
    tree_remove(&self->trees[self->places.items[id].home], self->places.items[id].entry);
}

/* Empties a tree into the sorting array. */
static void drain(broad_phase *self, proxy_home home) {
    tree *drained = &self->trees[home];
    for (uint32_t entry = 0; entry < drained->ids.count; entry++) {
        uint32_t id = drained->ids.items[entry];
        if (id) {
            vec3 center = aabb_center(proxy_box(&self->proxies.items[id]));
            self->sorting.items[self->sorting.count++] = (tree_item){{center.x, center.y, center.z}, id};
        }
    }
    tree_clear(drained);
}

static void refill(broad_phase *self, proxy_home home) {
    for (uint32_t i = 0; i < self->sorting.count; i++)
        append(self, home, self->sorting.items[i].id);
    self->sorting.count = 0;
}

/* Sorts a tree, together with whatever was drained before. */
static void sort_tree(broad_phase *self, proxy_home home) {
    drain(self, home);
    tree_sort(self->sorting.items, self->sorting.count);
    self->trees[home].sorted = self->sorting.count;
    refill(self, home);
    if (home == HOME_ACTIVE) {
        self->moves_since_sort = 0;
        self->active_sorts++;
        self->least_surface = 3e30f;
    }
}

/* Whether holes and unsorted entries make up more than one part in `parts`. */
static bool is_untidy(const tree *checked, uint32_t parts) {
    return checked->ids.count - checked->sorted + checked->holes > checked->ids.count / parts + 2 * TREE_FAN;
}

/* Closes the active tree's holes, far more quickly than a sort. Its groups are then askew, so the next step sorts it.
 */
static void close_holes(broad_phase *self) {
    tree *active = &self->trees[HOME_ACTIVE];
    uint32_t sorted = 0;
    for (uint32_t entry = 0; entry < active->sorted; entry++)
        sorted += active->ids.items[entry] != 0;
    drain(self, HOME_ACTIVE);
    refill(self, HOME_ACTIVE);
    active->sorted = sorted;
    self->moves_since_sort = UINT32_MAX / 2;
}

static void activate(broad_phase *self, uint32_t id) {
    const tree *active = &self->trees[HOME_ACTIVE];
    if (active->ids.count - active->holes > 4 * active->sorted + 1024)
        sort_tree(self, HOME_ACTIVE);
    else if (active->ids.count >= active_room(self->proxies.count))
        close_holes(self);
    append(self, HOME_ACTIVE, id);
}

uint32_t broad_add_hidden(broad_phase *self, uint32_t body) {
    uint32_t id = self->free_ids.count ? self->free_ids.items[--self->free_ids.count] : self->proxies.count++;
    self->places.count = self->proxies.count;
    self->proxies.items[id] = (proxy){AABB_EMPTY.min, AABB_EMPTY.max, body, PROXY_RESTING};
    self->places.items[id] = (proxy_place){.paired = AABB_EMPTY, .home = HOME_HIDDEN};
    return id;
}

void broad_show(broad_phase *self, uint32_t id, aabb box, float extra_travel) {
    self->proxies.items[id] = (proxy){box.min, box.max, self->proxies.items[id].body, extra_travel};
    self->places.items[id].paired = AABB_EMPTY;
    activate(self, id);
}

uint32_t broad_add(broad_phase *self, aabb box, uint32_t body) {
    uint32_t id = broad_add_hidden(self, body);
    broad_show(self, id, box, 0);
    return id;
}

void broad_hide(broad_phase *self, uint32_t id) {
    if (!broad_is_hidden(self, id))
        detach(self, id);
    self->places.items[id].home = HOME_HIDDEN;
    self->proxies.items[id] = (proxy){AABB_EMPTY.min, AABB_EMPTY.max, self->proxies.items[id].body, PROXY_RESTING};
}

void broad_remove(broad_phase *self, uint32_t id) {
    broad_hide(self, id);
    self->proxies.items[id].body = 0;
    index_array *ids = broad_was_paired(self, id) ? &self->retired_ids : &self->free_ids;
    ids->items[ids->count++] = id;
}

void broad_move(broad_phase *self, uint32_t id, aabb box, float extra_travel) {
    proxy *moved = &self->proxies.items[id];
    *moved = (proxy){box.min, box.max, moved->body, extra_travel};
    if (self->places.items[id].home == HOME_ACTIVE) {
        tree_set_box(&self->trees[HOME_ACTIVE], self->places.items[id].entry, box);
    } else {
        detach(self, id);
        activate(self, id);
    }
}

void broad_rest(broad_phase *self, uint32_t id) {
    self->proxies.items[id].extra_travel = PROXY_RESTING;
    self->some_resting = true;
}

void broad_recycle_ids(broad_phase *self) {
    while (self->retired_ids.count)
        self->free_ids.items[self->free_ids.count++] = self->retired_ids.items[--self->retired_ids.count];
}

static void refit_active(broad_phase *self, jobs *pool) {
    jobs_for(pool, self->trees[HOME_ACTIVE].levels[0].count, GROUPS_PER_REFIT, self->kernels->refit_groups, self);
    self->kernels->refit_levels(&self->trees[HOME_ACTIVE]);
    self->stale = false;
}

/* The surface of the lowest groups' bounds, to which the cost of searching them is about proportional. */
static float group_surface(const tree *measured) {
    float surface = 0;
    for (uint32_t group = 0; group < measured->levels[0].count; group++) {
        aabb bounds = group_box(&measured->levels[1].items[group / TREE_FAN], group % TREE_FAN);
        vec3 half = bounds.min.x <= bounds.max.x ? aabb_half(bounds) : vec3_splat(0);
        surface += half.x * half.y + half.y * half.z + half.z * half.x;
    }
    return surface;
}

bool broad_find_pairs(broad_phase *self, jobs *pool) {
    const tree *active = &self->trees[HOME_ACTIVE];
    uint32_t moves = self->surface > SPRAWL * self->least_surface ? LEAST_MOVES : MOST_MOVES;
    if (is_untidy(active, 8) || self->moves_since_sort > moves * active->ids.count)
        sort_tree(self, HOME_ACTIVE);
    uint32_t blocks = (active->levels[0].count + GROUPS_PER_BLOCK - 1) / GROUPS_PER_BLOCK;
    while (self->found.count < blocks)
        if (!ARRAY_PUSH(self->allocator, self->found, (found_pairs){.failed = false}))
            return false;
    self->found_blocks = blocks;
    refit_active(self, pool);
    self->surface = group_surface(active);
    self->least_surface = minf(self->least_surface, self->surface);
    jobs_for(pool, blocks, 2, self->kernels->find_pairs, self);
    for (uint32_t i = 0; i < blocks; i++)
        if (self->found.items[i].failed)
            return false;
    return true;
}

static void remember_boxes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    broad_phase *self = context;
    for (uint32_t group = begin; group < end; group++)
        for (uint32_t moved = self->moved_masks.items[group]; moved; moved &= moved - 1) {
            uint32_t id = self->trees[HOME_ACTIVE].ids.items[group * TREE_FAN + (uint32_t)__builtin_ctz(moved)];
            self->places.items[id].paired = proxy_box(&self->proxies.items[id]);
        }
}

bool broad_settle(broad_phase *self) {
    if (!self->some_resting)
        return true;
    tree *active = &self->trees[HOME_ACTIVE], *recent = &self->trees[HOME_RECENT],
         *settled = &self->trees[HOME_SETTLED];
    for (uint32_t entry = 0; entry < active->ids.count; entry++) {
        uint32_t id = active->ids.items[entry];
        if (!id || !proxy_rests(&self->proxies.items[id]))
            continue;
        if (!tree_reserve(recent, self->allocator, recent->ids.count + 1))
            return false;
        detach(self, id);
        append(self, HOME_RECENT, id);
    }
    self->some_resting = false;
    bool merge = recent->ids.count + settled->holes > settled->ids.count / 4 + 16 * TREE_FAN;
    if (merge) {
        if (!tree_reserve(settled, self->allocator, (size_t)settled->ids.count + recent->ids.count))
            return false;
        drain(self, HOME_RECENT);
        sort_tree(self, HOME_SETTLED);
    } else if (is_untidy(recent, 8)) {
        sort_tree(self, HOME_RECENT);
    }
    return true;
}

bool broad_accept_pairs(broad_phase *self, jobs *pool) {
    uint32_t groups = self->trees[HOME_ACTIVE].levels[0].count;
    for (uint32_t group = 0; group < groups; group++)
        self->moves_since_sort += (uint32_t)__builtin_popcount(self->moved_masks.items[group]);
    jobs_for(pool, groups, 4 * GROUPS_PER_REFIT, remember_boxes, self);
    return broad_settle(self);
}

void broad_overlap(broad_phase *self, aabb box, proxy_visitor *visit, void *context) {
    if (self->stale)
        refit_active(self, NULL);
    for (int home = 0; home < HOME_COUNT; home++)
        if (!self->kernels->overlap_tree(&self->trees[home], box, visit, context))
            return;
}

void broad_overlap_resting(const broad_phase *self, aabb box, proxy_visitor *visit, void *context) {
    if (self->kernels->overlap_tree(&self->trees[HOME_SETTLED], box, visit, context))
        self->kernels->overlap_tree(&self->trees[HOME_RECENT], box, visit, context);
}

void broad_cast_resting(const broad_phase *self, box_cast *cast, proxy_visitor *visit, void *context) {
    self->kernels->cast_tree(&self->trees[HOME_SETTLED], cast, visit, context);
    self->kernels->cast_tree(&self->trees[HOME_RECENT], cast, visit, context);
}

void broad_cast(broad_phase *self, box_cast *cast, proxy_visitor *visit, void *context) {
    if (self->stale)
        refit_active(self, NULL);
    broad_cast_resting(self, cast, visit, context);
    self->kernels->cast_tree(&self->trees[HOME_ACTIVE], cast, visit, context);
}
