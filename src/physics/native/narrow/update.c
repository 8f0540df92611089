#include "physics/native/narrow/update.h"

#include "physics/native/bodies/activity.h"
#include "physics/native/kernels.h"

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
