#include "physics/native/narrow/parking.h"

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
