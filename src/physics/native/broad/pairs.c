#include "physics/native/broad/pairs.h"

#include "physics/native/breaking/debris.h"
#include "physics/native/broad/exposure.h"
#include "physics/native/broad/order.h"
#include "physics/native/narrow/response.h"
#include "physics/native/plan/turning.h"

/* A pair's a is the part of the later kind or, of two alike, the larger. */
static bool goes_first(const native *self, uint32_t a, uint32_t b) {
    part_kind kind_a = self->parts.items[a].shape->kind, kind_b = self->parts.items[b].shape->kind;
    const part_geometry *size_a = &self->geometries.items[a], *size_b = &self->geometries.items[b];
    if (kind_a != kind_b)
        return kind_a > kind_b;
    return size_a->reach != size_b->reach ? size_a->reach > size_b->reach : a < b;
}

uint32_t pair_route_for(const native *self, uint32_t a, uint32_t b) {
    part_kind kind_a = self->parts.items[a].shape->kind, kind_b = self->parts.items[b].shape->kind;
    if (kind_a != PART_MESH)
        return convex_route_for(kind_a, kind_b);
    return part_is_dynamic(self, a) || kind_b >= PART_ROUND ? ROUTE_MESH_GENERAL : ROUTE_MESH;
}

static bool conveys(const native *self, uint32_t proxy_id) {
    vec3 velocity = owner_of(self, proxy_id)->surface_velocity;
    return velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
}

static uint32_t take_manifolds(native *self, bool row, manifold_surface surface) {
    index_array *spare = &self->free_manifolds[row];
    uint32_t count = row ? MESH_MANIFOLDS : 1, first = self->manifolds.count;
    if (spare->count)
        first = spare->items[--spare->count];
    else
        self->manifolds.count += count;
    for (uint32_t i = 0; i < count; i++)
        self->manifolds.items[first + i].surface = surface;
    return first;
}

/* The exposed parts of a tree are searched for with the tree. */
static bool is_tree_pair(const native *self, uint32_t a, uint32_t b) {
    return is_tree_box(self, a) == is_tree_box(self, self->bodies.items[proxy_body(self, a)].first_proxy) &&
           is_tree_box(self, b) == is_tree_box(self, self->bodies.items[proxy_body(self, b)].first_proxy);
}

static void add_pair(native *self, proxy_pair found) {
    bool in_order = goes_first(self, found.a, found.b);
    uint32_t a = in_order ? found.a : found.b, b = in_order ? found.b : found.a;
    bool searches = is_tree_box(self, a) || is_tree_box(self, b);
    shove_pair_response response = !searches                  ? pair_response(self, a, b)
                                   : is_tree_pair(self, a, b) ? SHOVE_PAIR_NOTIFY
                                                              : SHOVE_PAIR_IGNORE;
    if (response == SHOVE_PAIR_IGNORE)
        return;
    self->pairs_out_of_order++;
    pair *added = &self->pairs.items[self->pairs.count++];
    *added = (pair){.proxy_a = a,
                    .proxy_b = b,
                    .state = PAIR_SENSES | (searches ? PAIR_TREE | PAIR_TOUCHED : 0),
                    .turn = QUAT_IDENTITY,
                    .slack = -1};
    if (response == SHOVE_PAIR_NOTIFY)
        return;
    const shove_surface *surface_a = &self->parts.items[a].surface, *surface_b = &self->parts.items[b].surface;
    uint32_t route = pair_route_for(self, a, b);
    added->state = route << PAIR_ROUTE_SHIFT | (conveys(self, a) || conveys(self, b) ? PAIR_CONVEYS : 0);
    added->state |= parts_are_toothed(self, a, b) ? PAIR_TOOTHED : 0;
    if (self->members.count && pieces_crumble(self, self->parts.items[a].owner, self->parts.items[b].owner))
        added->state |= PAIR_CRUMBLES;
    added->manifold = take_manifolds(
        self, route >= ROUTE_MESH,
        (manifold_surface){.friction = (float)pair_friction(surface_a, surface_b),
                           .restitution = (float)pair_restitution(surface_a, surface_b),
                           .feels_a = response == SHOVE_PAIR_A_MOVES_B && part_is_dynamic(self, a) ? 0 : 1,
                           .feels_b = response == SHOVE_PAIR_B_MOVES_A && part_is_dynamic(self, b) ? 0 : 1});
}

/* Pairs of two static parts, which are many when a level loads, need no capacity. */
static bool reserve_pairs(native *self) {
    size_t pairs = 0, manifolds = self->manifolds.count;
    for (uint32_t block = 0; block < self->broad.found_blocks; block++) {
        found_pairs *found = &self->broad.found.items[block];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < found->pairs.count; i++) {
            proxy_pair ends = found->pairs.items[i];
            if (self->bodies.items[proxy_body(self, ends.a)].motion == SHOVE_MOTION_STATIC &&
                self->bodies.items[proxy_body(self, ends.b)].motion == SHOVE_MOTION_STATIC)
                continue;
            bool row = self->parts.items[ends.a].shape->kind == PART_MESH ||
                       self->parts.items[ends.b].shape->kind == PART_MESH;
            manifolds += row ? MESH_MANIFOLDS : 1;
            found->pairs.items[kept++] = ends;
        }
        found->pairs.count = kept;
        pairs += kept;
    }
    const shove_allocator *allocator = self->allocator;
    pairs += (size_t)self->pairs.count + self->parked.count - self->free_parked.count;
    return ARRAY_RESERVE(allocator, self->pairs, pairs) && ARRAY_RESERVE(allocator, self->manifolds, manifolds) &&
           ARRAY_RESERVE(allocator, self->free_manifolds[0], manifolds) &&
           ARRAY_RESERVE(allocator, self->free_manifolds[1], manifolds / MESH_MANIFOLDS);
}

static bool add_found(native *self) {
    if (!broad_find_pairs(&self->broad, self->pool) || !reserve_pairs(self))
        return false;
    for (uint32_t block = 0; block < self->broad.found_blocks; block++) {
        const found_pairs *found = &self->broad.found.items[block];
        for (uint32_t i = 0; i < found->pairs.count; i++)
            add_pair(self, found->pairs.items[i]);
    }
    return broad_accept_pairs(&self->broad, self->pool);
}

/* The broad phase is searched twice only if a tree's pair is so new that it already exposes something. */
bool pairs_add_new(native *self, bool hiding) {
    trees_expose(self, 0);
    if (hiding)
        trees_hide_unwanted(self);
    uint32_t old = self->pairs.count;
    return add_found(self) && (!trees_expose(self, old) || add_found(self)) && pairs_keep_order(self);
}

static bool is_unsettled(const native *self, uint32_t proxy_id) {
    uint32_t owner = self->parts.items[proxy_id].owner;
    return owner < self->members.count && self->members.items[owner].unsettled;
}

void pairs_review(native *self) {
    for (pair *it = self->pairs.items; it < ARRAY_END(self->pairs); it++) {
        if ((it->state & PAIR_TREE) || !proxy_body(self, it->proxy_a) || !proxy_body(self, it->proxy_b) ||
            !(is_unsettled(self, it->proxy_a) || is_unsettled(self, it->proxy_b)))
            continue;
        it->slack = -1;
        if (pair_response(self, it->proxy_a, it->proxy_b) == SHOVE_PAIR_IGNORE)
            it->state = (it->state & ~(uint32_t)PAIR_MANIFOLDS) | PAIR_PARTED;
    }
}
