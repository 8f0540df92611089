/* Pairs and their manifolds. Where a manifold lies decides nothing, so they are packed afresh. */
#include "physics/native/caches/pairs.h"

#include "physics/native/broad/pairs.h"
#include "physics/native/caches/broad.h"

enum { LEAST_PAIR_BYTES = 60 };

static void transfer_direction(archive *file, vec3 *direction) {
    ARCHIVE_FLOATS(file, *direction, 2);
    archive_require(file, fabsf(vec3_dot(*direction, *direction) - 1) < 1e-2f);
}

static void transfer_patch(archive *file, manifold_shape *shape) {
    transfer_direction(file, &shape->normal);
    transfer_direction(file, &shape->tangent);
    transfer_direction(file, &shape->normal_b);
    ARCHIVE_FLOATS(file, shape->arm_a, 1e8f);
    ARCHIVE_FLOATS(file, shape->arm_b, 1e8f);
    ARCHIVE_FLOATS(file, shape->radius_b, 1e8f);
    ARCHIVE_FLOATS(file, shape->count, PATCH_POINTS);
    ARCHIVE_FLOATS(file, shape->x, 1e8f);
    ARCHIVE_FLOATS(file, shape->y, 1e8f);
    ARCHIVE_FLOATS(file, shape->gaps, 2e9f);
    ARCHIVE_FLOATS(file, shape->drift, 1e3f * MOST_SPEED);
    archive_require(file, shape->count >= 1 && shape->count == floorf(shape->count));
}

static void transfer_load(archive *file, manifold *it) {
    manifold_surface *surface = &it->surface;
    ARCHIVE_FLOATS(file, it->forces, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, surface->strain, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, surface->force, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, surface->impact, MOST_LENGTH);
    ARCHIVE_FLOATS(file, surface->size, SIZE_BURIED + PATCH_POINTS);
    bool pushes = surface->strain >= 0 && surface->force >= 0;
    for (int i = 0; i < PATCH_POINTS; i++)
        pushes &= it->forces.normal[i] >= 0;
    archive_require(file,
                    pushes && (surface->size == it->shape.count || surface->size == it->shape.count + SIZE_BURIED));
}

static manifold_surface transfer_materials(archive *file, manifold_surface surface) {
    bool feels[2] = {surface.feels_a > 0, surface.feels_b > 0};
    ARCHIVE_FLOATS(file, surface.friction, 1e6f);
    ARCHIVE_FLOATS(file, surface.restitution, 1);
    archive_flag(file, &feels[0]);
    archive_flag(file, &feels[1]);
    archive_require(file, surface.friction >= 0 && surface.restitution >= 0 && (feels[0] || feels[1]));
    return (manifold_surface){surface.friction, surface.restitution, feels[0] ? 1 : 0, feels[1] ? 1 : 0};
}

static void transfer_manifolds(archive *file, native *self, pair *owner) {
    uint32_t count = pair_route(owner) >= ROUTE_MESH ? MESH_MANIFOLDS : 1;
    manifold_surface materials =
        transfer_materials(file, self->manifolds.items[file->reading ? 0 : owner->manifold].surface);
    if (file->reading) {
        owner->manifold = self->manifolds.count;
        for (uint32_t i = 0; i < count; i++)
            archive_has_memory(file, ARRAY_PUSH(self->allocator, self->manifolds, (manifold){.surface = materials}));
    }
    archive_require(file, (owner->state & PAIR_MANIFOLDS) >> count == 0);
    for (uint32_t i = 0; i < count && archive_ok(file); i++)
        if (owner->state >> i & 1) {
            transfer_patch(file, &self->manifolds.items[owner->manifold + i].shape);
            transfer_load(file, &self->manifolds.items[owner->manifold + i]);
        }
}

/* Whether the kernel that its state names can take its parts. */
static bool is_sound(const native *self, const pair *read, bool parked) {
    uint32_t a = proxy_body(self, read->proxy_a), b = proxy_body(self, read->proxy_b);
    if (read->state & PAIR_SENSES ? (read->state & PAIR_MANIFOLDS) || pair_route(read) : read->state & PAIR_INSIDE)
        return false;
    bool searches = is_tree_box(self, read->proxy_a) || is_tree_box(self, read->proxy_b);
    uint32_t searching = PAIR_TREE | PAIR_SENSES | PAIR_TOUCHED;
    if (searches ? (read->state & searching) != searching : read->state & PAIR_TREE)
        return false;
    if (!a || !b)
        return !parked && (a || proxy_was_retired(self, read->proxy_a)) &&
               (b || proxy_was_retired(self, read->proxy_b));
    return (a != b || (read->state & PAIR_PARTED)) &&
           self->parts.items[read->proxy_a].shape->kind >= self->parts.items[read->proxy_b].shape->kind &&
           ((read->state & PAIR_SENSES) || pair_route(read) == pair_route_for(self, read->proxy_a, read->proxy_b));
}

static bool transfer_pair(archive *file, native *self, pair *it, bool parked) {
    archive_index(file, &it->proxy_a, self->broad.proxies.count);
    archive_index(file, &it->proxy_b, self->broad.proxies.count);
    archive_index(file, &it->state, ROUTE_COUNT << PAIR_ROUTE_SHIFT);
    ARCHIVE_FLOATS(file, it->mark_a, MOST_LENGTH);
    ARCHIVE_FLOATS(file, it->mark_b, MOST_LENGTH);
    transfer_turn(file, &it->turn);
    ARCHIVE_FLOATS(file, it->lever, MOST_LENGTH);
    ARCHIVE_FLOATS(file, it->slack, 3.4e38f);
    if (file->reading && archive_ok(file)) {
        it->manifold = 0;
        archive_require(file, is_sound(self, it, parked));
    }
    if (archive_ok(file) && !(it->state & PAIR_SENSES))
        transfer_manifolds(file, self, it);
    return archive_ok(file);
}

static bool reserve(native *self, uint32_t active, uint32_t parked) {
    const shove_allocator *allocator = self->allocator;
    for (uint32_t i = 0; i < self->idle_manifolds; i++)
        if (!ARRAY_PUSH(allocator, self->manifolds, (manifold){.shape.count = 0}))
            return false;
    if (!ARRAY_RESERVE(allocator, self->pairs, (size_t)active + parked) ||
        !ARRAY_RESIZE(allocator, self->parked, parked) || !ARRAY_RESERVE(allocator, self->free_parked, parked) ||
        !ARRAY_RESERVE(allocator, self->parked_edges, 2 * (size_t)parked))
        return false;
    self->pairs.count = active;
    for (size_t at = 0; at < 2 * (size_t)parked; at++)
        self->parked_edges.items[at] = (edge){0, 0, 0};
    return true;
}

/* A free place is marked while this runs by edges on body 0. */
static void transfer_parked(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    edge *edges = self->parked_edges.items;
    for (uint32_t i = 0; !work->loaded && i < self->free_parked.count; i++)
        edges[2 * self->free_parked.items[i]].body = 0;
    for (uint32_t index = 1; index < self->parked.count && archive_ok(file); index++) {
        pair *it = &self->parked.items[index];
        uint32_t used = edges[2 * index].body != 0;
        if (!archive_index(file, &used, 2) || (used && !transfer_pair(file, self, it, true)) || !work->loaded)
            continue;
        if (!used) {
            self->free_parked.items[self->free_parked.count++] = index;
            continue;
        }
        edges[2 * index] = (edge){proxy_body(self, it->proxy_a), EDGE_LOOSE, 0};
        edges[2 * index + 1] = (edge){proxy_body(self, it->proxy_b), EDGE_LOOSE, 0};
        work->loose_edges += 2;
    }
    for (uint32_t id = 1; id < self->bodies.count && archive_ok(file); id++)
        if (self->bodies.items[id].live)
            transfer_edges(work, edges, 2 * (size_t)self->parked.count, id, &self->bodies.items[id].first_parked);
}

bool transfer_pairs(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    uint32_t active = self->pairs.count, parked = self->parked.count;
    archive_count(file, &active, LEAST_PAIR_BYTES);
    archive_count(file, &parked, sizeof(uint32_t));
    if (!archive_require(file, parked > 0) ||
        (work->loaded && !archive_has_memory(file, reserve(self, active, parked))))
        return false;
    for (uint32_t i = 0; i < active; i++)
        if (!transfer_pair(file, self, &self->pairs.items[i], false))
            return false;
    transfer_parked(work);
    uint32_t manifolds = self->manifolds.count;
    return archive_has_memory(file,
                              ARRAY_RESERVE(self->allocator, self->free_manifolds[0], manifolds) &&
                                  ARRAY_RESERVE(self->allocator, self->free_manifolds[1], manifolds / MESH_MANIFOLDS));
}
