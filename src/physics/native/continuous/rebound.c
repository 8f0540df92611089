#include "physics/native/continuous/rebound.h"

#include "physics/native/bodies/activity.h"
#include "physics/native/plan/turning.h"

/* A search outward from one bounce. Its queue is the plan's list of rebounding bodies. */
typedef struct rebound {
    native *self;
    const link *struck;
    float reach;  /* m: the furthest that it can send a body in this step */
    bool crowded; /* a third body is within reach */
    bool failed;
} rebound;

static float extra_travel_of(const native *self, uint32_t id) {
    return self->broad.proxies.items[self->bodies.items[id].first_proxy].extra_travel;
}

/* A heap takes no inner steps, and its bounces come at the step's end. */
static void enqueue(rebound *search, uint32_t id) {
    native *self = search->self;
    index_array *queue = &self->plan.rebounding;
    uint32_t node = self->nodes.items[id];
    if (!(node_is_awake(node) || node == NODE_ASLEEP) || self->memories.items[id].heaped ||
        extra_travel_of(self, id) >= search->reach || queue->count == HEAP_BODIES)
        return;
    for (uint32_t i = 0; i < queue->count; i++)
        if (queue->items[i] == id)
            return;
    search->failed |= !ARRAY_PUSH(self->allocator, *queue, id);
}

static bool note_neighbour(void *context, uint32_t proxy_id) {
    rebound *search = context;
    uint32_t id = proxy_body(search->self, proxy_id);
    if (id == search->struck->a || id == search->struck->b || search->self->parts.items[proxy_id].surface.sensor)
        return true;
    search->crowded = true;
    enqueue(search, id);
    return true;
}

/* In a crowd, pairs of all with all would be too dense to solve, and a body's neighbours shield it from the rest. */
static void widen(native *self, uint32_t id, float reach) {
    uint32_t crowd = self->plan.rebounding.count;
    float margin =
        crowd * (crowd - 1) / 2 > FREE_LOOPS ? minf(reach, CROWD_MARGIN_SHARE * self->masses.items[id].radius) : reach;
    body_wake(self, id);
    for (uint32_t part = self->bodies.items[id].first_proxy; part; part = self->parts.items[part].next)
        broad_move(&self->broad, part, aabb_grow(proxy_box(&self->broad.proxies.items[part]), margin), reach);
}

static bool is_jerk(const native *self, const link *struck, float reach) {
    float radius = minf(self->masses.items[struck->a].radius, self->masses.items[struck->b].radius);
    return reach > 2 * MESH_TOOTH_SHARE * radius && contact_hooks(self, struck->a, struck->b, struck->item) &&
           parts_are_toothed(self, self->bodies.items[struck->a].first_proxy,
                             self->bodies.items[struck->b].first_proxy);
}

static bool follow(native *self, const link *struck, bool *widened) {
    float restitution = self->manifolds.items[struck->item].surface.restitution;
    rebound search = {self, struck, (1 + restitution) * struck->load.impact * self->seconds};
    index_array *queue = &self->plan.rebounding;
    if (search.reach < 2 * MARGIN_LEAST || (restitution == 0 && !is_jerk(self, struck, search.reach)))
        return true;
    queue->count = 0;
    enqueue(&search, struck->a);
    enqueue(&search, struck->b);
    for (uint32_t i = 0; i < queue->count; i++) {
        aabb box = AABB_EMPTY;
        for (uint32_t part = self->bodies.items[queue->items[i]].first_proxy; part; part = self->parts.items[part].next)
            box = aabb_union(box, proxy_box(&self->broad.proxies.items[part]));
        broad_overlap(&self->broad, aabb_grow(box, search.reach), note_neighbour, &search);
    }
    for (uint32_t i = 0; search.crowded && i < queue->count; i++)
        widen(self, queue->items[i], search.reach);
    *widened |= search.crowded;
    return !search.failed;
}

bool rebounds_widen(native *self, bool *widened) {
    *widened = false;
    for (const pair_chunk *chunk = self->chunks.items; chunk < ARRAY_FROM(self->chunks, self->chunk_count); chunk++)
        for (uint32_t i = 0; chunk->bounces && i < chunk->links.count; i++)
            if (chunk->links.items[i].load.impact > 0 && !follow(self, &chunk->links.items[i], widened))
                return false;
    return true;
}
