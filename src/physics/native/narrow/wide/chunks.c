/* Visits a chunk of active pairs: collides those that have moved, and lists what the rest of the step needs. Most pairs
 * keep their manifolds from step to step (contact recycling, after Catto's Box2D and Box3D). */
#include "physics/native/narrow/wide/chunks.h"

#include "collide/wide/wide.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/kernels.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/narrow/wide/collide.h"
#include "physics/native/narrow/wide/stale.h"
#include "physics/native/plan/turning.h"

/* How far ahead the pairs are fetched from memory. */
enum { PAIRS_AHEAD = 64 };

typedef struct chunk_work {
    native *self;
    pair_chunk *chunk;
    uint32_t body_a[PAIRS_PER_CHUNK], body_b[PAIRS_PER_CHUNK];
    bool resting[PAIRS_PER_CHUNK];
    uint32_t task_counts[ROUTE_COUNT];
    narrow_task tasks[ROUTE_COUNT][PAIRS_PER_CHUNK];
} chunk_work;

static void list_fast(pair_chunk *chunk, uint32_t index, uint32_t steps) {
    chunk->fast[chunk->fast_count] = (uint8_t)index;
    chunk->inner_steps[chunk->fast_count++] = (uint8_t)steps;
}

/* Lists those of the `turning` lanes that need inner steps, and those `passing` that a curved path may lead into. */
static void note_fast(chunk_work *work, uint32_t first, uint32_t turning, uint32_t passing) {
    const island_memory *memories = work->self->memories.items;
    for (uint32_t lanes = turning | passing; lanes;) {
        uint32_t lane = take_lane(&lanes), index = first + lane;
        uint32_t steps = turning >> lane & 1
                             ? pair_inner_steps(work->self, &work->self->pairs.items[work->chunk->first + index])
                             : 0;
        if (steps ||
            ((passing >> lane & 1) && memories[work->body_a[index]].bend + memories[work->body_b[index]].bend > 0))
            list_fast(work->chunk, index, steps);
    }
}

/* The lanes in which a part may turn too far. */
KERNEL uint32_t fast_lanes(const wide_pair *pairs, const wide_pose *a, const wide_pose *b, float seconds) {
    wide squared = wide_max(wv_dot(a->spin, a->spin), wv_dot(b->spin, b->spin));
    return mask_bits(less(splat(FAST_TURN * FAST_TURN / (seconds * seconds)), squared) |
                     has_bit(pairs->state, PAIR_TOOTHED_BIT));
}

/* Returns those of the lanes that are to be collided. In those `on_ground`, one part rests. */
KERNEL uint32_t find_stale(chunk_work *work, uint32_t first, const wide_pair *pairs, wide extra_travel, uint32_t lanes,
                           uint32_t on_ground) {
    const native *self = work->self;
    wide_pose a, b;
    GATHER(a, self->poses.items, &work->body_a[first]);
    GATHER(b, self->poses.items, &work->body_b[first]);
    uint32_t stale = lanes & mask_bits(is_stale(pairs, &a, &b, extra_travel, self->seconds));
    uint32_t turning = stale & fast_lanes(pairs, &a, &b, self->seconds),
             passing = stale & on_ground & ~mask_bits(has_bit(pairs->state, 0));
    if (turning | passing)
        note_fast(work, first, turning, passing);
    return self->retrying ? lanes & mask_bits(negative(pairs->slack)) : stale;
}

/* A sleeper wakes when something active touches it, or when what it touched is gone. */
static void note_waking(chunk_work *work, uint32_t index) {
    const uint32_t *nodes = work->self->nodes.items;
    pair_chunk *chunk = work->chunk;
    if (nodes[work->body_a[index]] == NODE_ASLEEP || nodes[work->body_b[index]] == NODE_ASLEEP)
        chunk->waking[chunk->waking_count++] = (uint8_t)index;
}

/* A body that is falling asleep, and so has no parked pairs yet, wakes if what it touched has been moved or taken
 * away. */
static void note_unsettled(chunk_work *work, uint32_t index) {
    const native *self = work->self;
    pair_chunk *chunk = work->chunk;
    for (int end = 0; end < 2 && (self->pairs.items[chunk->first + index].state & PAIR_MANIFOLDS); end++) {
        uint32_t own = end ? work->body_b[index] : work->body_a[index],
                 other = end ? work->body_a[index] : work->body_b[index];
        if (self->nodes.items[own] != NODE_FIXED && self->efforts.items[own].still_time >= SLEEP_DELAY &&
            self->nodes.items[other] == NODE_FIXED && (!other || self->bodies.items[other].disturbed))
            chunk->waking[chunk->waking_count++] = (uint8_t)index;
    }
}

static void note_leaving(chunk_work *work, uint32_t index, bool parted) {
    pair *leaving = &work->self->pairs.items[work->chunk->first + index];
    work->chunk->leaving[work->chunk->leaving_count++] = (uint8_t)index;
    work->resting[index] = !parted;
    if (!parted)
        return;
    if (leaving->state & PAIR_MANIFOLDS)
        note_waking(work, index);
    leaving->state = (leaving->state & ~(uint32_t)PAIR_MANIFOLDS) | PAIR_PARTED;
}

/* A pair that has a manifold will rewrite it. */
PREFETCHER prefetch_manifold(const native *self, const pair *stale) {
    const manifold *old = &self->manifolds.items[stale->state & PAIR_MANIFOLDS ? stale->manifold : 0];
    __builtin_prefetch(&old->shape);
    __builtin_prefetch(&old->shape.x);
    __builtin_prefetch(&old->forces);
}

/* In the step of the break, the pieces have not yet been given their speed. */
static bool still_crumbles(const chunk_work *work, uint32_t index) {
    pair *it = &work->self->pairs.items[work->chunk->first + index];
    if (work->self->retrying || vec3_length(pair_velocity(work->self, it)) > HARD_IMPACT_SPEED)
        return true;
    it->state &= ~(uint32_t)PAIR_CRUMBLES;
    return false;
}

static void check_pairs(chunk_work *work, uint32_t first) {
    const native *self = work->self;
    uint32_t count = work->chunk->count - first, live = mask_bits(first_lanes(count));
    const pair *records = &self->pairs.items[work->chunk->first];
    for (uint32_t ahead = first + PAIRS_AHEAD; ahead < first + PAIRS_AHEAD + LANES; ahead++)
        __builtin_prefetch(&records[work->chunk->first + ahead < self->pairs.count ? ahead : 0]);
    wide_pair pairs;
    wide_proxy a, b;
    GATHER(pairs, records, indices_in_row(first, count).at);
    GATHER(a, self->broad.proxies.items, indices_from_bits(pairs.proxy_a).at);
    GATHER(b, self->broad.proxies.items, indices_from_bits(pairs.proxy_b).at);
    wide_store(&work->body_a[first], a.body);
    wide_store(&work->body_b[first], b.body);
    wide extra_travel = positive_part(a.extra_travel) + positive_part(b.extra_travel);
    /* A pair stays parted, in case a step that ran out of memory left it here and the broad phase has found it
     * again. */
    uint32_t parted =
        mask_bits(invert(wv_at_most(a.min, b.max) & wv_at_most(b.min, a.max)) | has_bit(pairs.state, PAIR_PARTED_BIT));
    uint32_t leaving = live & (parted | mask_bits(negative(a.extra_travel) & negative(b.extra_travel)));
    for (uint32_t changed = self->disturbed.count
                                ? live
                                : live & parted & mask_bits(negative(a.extra_travel) | negative(b.extra_travel));
         changed;)
        note_unsettled(work, first + take_lane(&changed));
    uint32_t solid = live & ~leaving & mask_bits(invert(has_bit(pairs.state, PAIR_SENSES_BIT)));
    for (uint32_t crumbling = live & ~leaving & mask_bits(has_bit(pairs.state, PAIR_CRUMBLES_BIT)); crumbling;) {
        uint32_t lane = take_lane(&crumbling);
        solid &= ~((uint32_t)still_crumbles(work, first + lane) << lane);
    }
    uint32_t stale = find_stale(work, first, &pairs, extra_travel, solid,
                                mask_bits(negative(a.extra_travel) | negative(b.extra_travel)));
    while (leaving) {
        uint32_t lane = take_lane(&leaving);
        note_leaving(work, first + lane, parted >> lane & 1);
    }
    while (stale) {
        uint32_t lane = take_lane(&stale), index = first + lane, route = pair_route(&records[index]);
        prefetch_manifold(self, &records[index]);
        work->tasks[route][work->task_counts[route]++] = (narrow_task){.pair = work->chunk->first + index,
                                                                       .body_a = work->body_a[index],
                                                                       .body_b = work->body_b[index],
                                                                       .extra_travel = extra_travel[lane]};
    }
}

static vec3 world_surface_velocity(const native *self, uint32_t proxy_id) {
    uint32_t id = self->parts.items[proxy_id].owner;
    return quat_rotate(quat_from(body_frame(self, id).rotation), self->bodies.items[id].surface_velocity);
}

static void list_links(chunk_work *work, uint32_t index, const pair *touching) {
    native *self = work->self;
    link_array *links = &work->chunk->links;
    uint32_t a = work->body_a[index], b = work->body_b[index];
    bool conveys = touching->state & PAIR_CONVEYS;
    for (uint32_t places = touching->state & PAIR_MANIFOLDS; places;) {
        uint32_t item = touching->manifold + take_lane(&places);
        const manifold_surface *surface = &self->manifolds.items[item].surface;
        links->items[links->count++] = (link){a,
                                              b,
                                              item,
                                              {surface->strain, surface->force, surface->impact, surface->size},
                                              conveys,
                                              unfelt_by(surface),
                                              .demanding = surface->feels_a * surface->feels_b == 0};
        if (surface->restitution > 0 || (touching->state & PAIR_TOOTHED))
            work->chunk->bounces |= surface->impact > 0;
        if (conveys)
            self->manifolds.items[item].shape.drift = vec3_sub(world_surface_velocity(self, touching->proxy_b),
                                                               world_surface_velocity(self, touching->proxy_a));
    }
}

static bool list_results(chunk_work *work) {
    pair_chunk *chunk = work->chunk;
    const pair *pairs = &work->self->pairs.items[chunk->first];
    uint8_t notable[PAIRS_PER_CHUNK] = {0};
    uint32_t count = 0;
    for (uint32_t index = 0; index < chunk->count; index++) {
        notable[count] = (uint8_t)index;
        __builtin_prefetch(
            &work->self->manifolds.items[pairs[index].state & PAIR_MANIFOLDS ? pairs[index].manifold : 0].surface);
        count += (pairs[index].state & (PAIR_MANIFOLDS | PAIR_SENSES)) != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = notable[i];
        if (!ARRAY_RESERVE(work->self->allocator, chunk->links, chunk->links.count + MESH_MANIFOLDS))
            return false;
        list_links(work, index, &pairs[index]);
        if (work->resting[index])
            continue;
        chunk->watched[chunk->watched_count] = (uint8_t)index;
        chunk->watched_count += !(pairs[index].state & PAIR_TOUCHED);
        if (!(pairs[index].state & PAIR_SENSES))
            note_waking(work, index);
    }
    return true;
}

static void update_chunk(native *self, pair_chunk *chunk, uint32_t worker) {
    chunk_work work;
    work.self = self;
    work.chunk = chunk;
    memset(work.resting, 0, sizeof work.resting);
    memset(work.task_counts, 0, sizeof work.task_counts);
    chunk->links.count = chunk->leaving_count = chunk->waking_count = chunk->watched_count = chunk->fast_count = 0;
    chunk->bounces = false;
    for (uint32_t first = 0; first < chunk->count; first += LANES)
        check_pairs(&work, first);
    for (uint32_t route = 0; route < ROUTE_COUNT; route++)
        WIDE(collide_tasks)
    (self, route, work.tasks[route], work.task_counts[route], &(narrow_step){self->poses.items, self->seconds, worker});
    if (!list_results(&work))
        self->out_of_memory = true;
}

void WIDE(update_chunks)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const chunk_range *range = context;
    for (uint32_t i = begin; i < end; i++)
        update_chunk(range->self, &range->self->chunks.items[range->first + i], worker);
}
