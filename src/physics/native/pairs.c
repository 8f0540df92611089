#include "physics/native/pairs.h"

#include "physics/native/assembly/breaking.h"
#include "physics/native/assembly/members.h"
#include "physics/native/bodies.h"
#include "physics/native/joints.h"
#include "physics/native/kernels.h"
#include "physics/native/turning.h"

static const body *owner_of(const native *self, uint32_t proxy_id) {
    return &self->bodies.items[self->parts.items[proxy_id].owner];
}

/* A grounded member counts as moved by what is driven, which may break its welds. */
static bool is_moved_by(const body *it, const body *other) {
    return it->motion == SHOVE_MOTION_DYNAMIC && (it->role != ROLE_GROUNDED || other->motion == SHOVE_MOTION_KINEMATIC);
}

shove_pair_response pair_response(const native *self, uint32_t a, uint32_t b) {
    const body_part *part_a = &self->parts.items[a], *part_b = &self->parts.items[b];
    const body *body_a = owner_of(self, a), *body_b = owner_of(self, b);
    if ((body_a->motion == SHOVE_MOTION_STATIC && body_b->motion == SHOVE_MOTION_STATIC) ||
        (is_member(body_a) && is_member(body_b) && body_a->assembly == body_b->assembly) ||
        (part_a->surface.sensor && part_b->surface.sensor) || joints_forbid_contact(self, part_a->owner, part_b->owner))
        return SHOVE_PAIR_IGNORE;
    shove_pair_response response = SHOVE_PAIR_COLLIDE;
    if (self->def.respond)
        response = self->def.respond(self->def.context, part_a->surface.class_index, part_b->surface.class_index);
    if (response == SHOVE_PAIR_IGNORE)
        return response;
    if (response == SHOVE_PAIR_NOTIFY || part_a->surface.sensor || part_b->surface.sensor)
        return SHOVE_PAIR_NOTIFY;
    bool moves_a = is_moved_by(body_a, body_b) && response != SHOVE_PAIR_A_MOVES_B;
    bool moves_b = is_moved_by(body_b, body_a) && response != SHOVE_PAIR_B_MOVES_A;
    return moves_a || moves_b ? response : SHOVE_PAIR_IGNORE;
}

static vec3 part_velocity(const native *self, uint32_t proxy_id) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    return vec3_add(pose->velocity,
                    vec3_cross(pose->spin, quat_rotate(pose->turn, self->geometries.items[proxy_id].middle)));
}

vec3 pair_velocity(const native *self, const pair *it) {
    return vec3_sub(part_velocity(self, it->proxy_b), part_velocity(self, it->proxy_a));
}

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

/* Pairs of two static parts, which are many when a level loads, need no room. */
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
    for (pair *it = self->pairs.items; it < self->pairs.items + self->pairs.count; it++) {
        if ((it->state & PAIR_TREE) || !proxy_body(self, it->proxy_a) || !proxy_body(self, it->proxy_b) ||
            !(is_unsettled(self, it->proxy_a) || is_unsettled(self, it->proxy_b)))
            continue;
        it->slack = -1;
        if (pair_response(self, it->proxy_a, it->proxy_b) == SHOVE_PAIR_IGNORE)
            it->state = (it->state & ~(uint32_t)PAIR_MANIFOLDS) | PAIR_PARTED;
    }
}

/* Covers the active pairs from `first` on with further chunks. */
static bool open_chunks(native *self, uint32_t first) {
    for (; first < self->pairs.count; first += PAIRS_PER_CHUNK) {
        if (self->chunk_count == self->chunks.count &&
            !ARRAY_PUSH(self->allocator, self->chunks, (pair_chunk){.count = 0}))
            return false;
        pair_chunk *chunk = &self->chunks.items[self->chunk_count++];
        chunk->first = first;
        chunk->count = self->pairs.count - first < PAIRS_PER_CHUNK ? self->pairs.count - first : PAIRS_PER_CHUNK;
    }
    return true;
}

static void wake_ends(native *self, const pair *touching) {
    for (int end = 0; end < 2; end++) {
        uint32_t id = proxy_body(self, end ? touching->proxy_b : touching->proxy_a);
        body_wake(self, id);
        if (self->efforts.items[id].still_time >= SLEEP_DELAY)
            self->efforts.items[id].still_time = 0;
    }
}

/* A pair that has only just come to rest is not parked yet, so a search through a woken island does not cross it. */
static void wake_across_resting_pairs(native *self) {
    for (uint32_t awake = 0; awake != self->awake.count;) {
        awake = self->awake.count;
        for (uint32_t c = 0; c < self->chunk_count; c++) {
            const pair_chunk *chunk = &self->chunks.items[c];
            for (uint32_t i = 0; i < chunk->leaving_count; i++) {
                const pair *resting = &self->pairs.items[chunk->first + chunk->leaving[i]];
                if ((resting->state & PAIR_MANIFOLDS) &&
                    (node_is_awake(self->nodes.items[proxy_body(self, resting->proxy_a)]) ||
                     node_is_awake(self->nodes.items[proxy_body(self, resting->proxy_b)])))
                    wake_ends(self, resting);
            }
        }
    }
}

bool pairs_update(native *self) {
    self->chunk_count = 0;
    for (uint32_t done = 0; done < self->pairs.count;) {
        chunk_range range = {self, self->chunk_count};
        if (!open_chunks(self, done))
            return false;
        done = self->pairs.count;
        jobs_for(self->pool, self->chunk_count - range.first, 1, self->kernels->update_chunks, &range);
        if (self->out_of_memory)
            return false;
        uint32_t awake = self->awake.count;
        for (uint32_t c = range.first; c < self->chunk_count; c++) {
            const pair_chunk *chunk = &self->chunks.items[c];
            for (uint32_t i = 0; i < chunk->waking_count; i++)
                wake_ends(self, &self->pairs.items[chunk->first + chunk->waking[i]]);
        }
        if (self->awake.count != awake)
            wake_across_resting_pairs(self);
    }
    return true;
}

static bool park(native *self, const pair *resting) {
    if (!self->free_parked.count) {
        size_t count = (size_t)self->parked.count + 1;
        if (!ARRAY_RESERVE(self->allocator, self->parked, count) ||
            !ARRAY_RESERVE(self->allocator, self->parked_edges, 2 * count) ||
            !ARRAY_RESERVE(self->allocator, self->free_parked, count)) {
            self->out_of_memory = true;
            return false;
        }
        self->free_parked.items[self->free_parked.count++] = self->parked.count++;
    }
    uint32_t index = self->free_parked.items[--self->free_parked.count];
    self->parked.items[index] = *resting;
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t id = proxy_body(self, end ? resting->proxy_b : resting->proxy_a);
        edge_attach(self->parked_edges.items, &self->bodies.items[id].first_parked, 2 * index + end, id);
    }
    return true;
}

void pairs_unpark(native *self, uint32_t id) {
    edge *edges = self->parked_edges.items;
    for (uint32_t at = 0; (at = self->bodies.items[id].first_parked) != 0;) {
        edge_detach(edges, &self->bodies.items[id].first_parked, at);
        edge_detach(edges, &self->bodies.items[edges[at ^ 1].body].first_parked, at ^ 1);
        self->pairs.items[self->pairs.count++] = self->parked.items[at / 2];
        self->free_parked.items[self->free_parked.count++] = at / 2;
    }
}

/* Whether the pair leaves the active list. */
static bool retire(native *self, const pair *leaving) {
    if (leaving->state & PAIR_PARTED) {
        index_array *spare = &self->free_manifolds[pair_route(leaving) >= ROUTE_MESH];
        if (!(leaving->state & PAIR_SENSES))
            spare->items[spare->count++] = leaving->manifold;
        return true;
    }
    const proxy *proxies = self->broad.proxies.items;
    return proxy_rests(&proxies[leaving->proxy_a]) && proxy_rests(&proxies[leaving->proxy_b]) && park(self, leaving);
}

void pairs_park_resting(native *self) {
    for (uint32_t i = self->pairs.count; i-- > 0;) {
        pair *leaving = &self->pairs.items[i];
        if (proxy_body(self, leaving->proxy_a) && proxy_body(self, leaving->proxy_b) && retire(self, leaving))
            *leaving = self->pairs.items[--self->pairs.count];
    }
}

void pairs_retire(native *self) {
    for (uint32_t c = self->chunk_count; c-- > 0;) {
        const pair_chunk *chunk = &self->chunks.items[c];
        for (uint32_t i = chunk->leaving_count; i-- > 0;) {
            pair *leaving = &self->pairs.items[chunk->first + chunk->leaving[i]];
            if (retire(self, leaving))
                *leaving = self->pairs.items[--self->pairs.count];
        }
    }
    broad_recycle_ids(&self->broad);
}
