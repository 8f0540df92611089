/* The broad phase: finds the pairs of boxes that have begun to overlap.
 *
 * Each proxy has a box with room to move, and remembers the box that it had when pairs were last found. A pair is new
 * when the boxes overlap and the remembered ones do not. So the caller holds a pair exactly while its boxes overlap,
 * and no table of pairs is needed. */
#ifndef SHOVE_COLLIDE_BROAD_BROAD_H
#define SHOVE_COLLIDE_BROAD_BROAD_H

#include "base/lanes/record.h"
#include "base/platform/jobs.h"
#include "collide/broad/tree.h"
#include "collide/kernels.h"

/* `extra_travel` is how much further than its velocity says an active proxy may go in a step, in metres, or
 * PROXY_RESTING. */
#define PROXY_FIELDS(number, bits, vector, rotation) \
    vector min, max; \
    bits body; \
    number extra_travel;
RECORD(proxy, PROXY_FIELDS);
#define PROXY_RESTING (-1.0f)

/* Resting proxies live in trees that a step only reads. Newcomers have a small one, which is cheap to sort. A hidden
 * proxy is in none: it keeps its id and its body, and has an empty box. */
typedef enum proxy_home { HOME_ACTIVE, HOME_RECENT, HOME_SETTLED, HOME_COUNT, HOME_HIDDEN = HOME_COUNT } proxy_home;

typedef struct proxy_place {
    aabb paired; /* the box when pairs were last found; empty for a new proxy */
    uint32_t home, entry;
} proxy_place;

typedef struct proxy_pair {
    uint32_t a, b;
} proxy_pair;

typedef struct found_pairs {
    _Alignas(CACHE_LINE) ARRAY(proxy_pair) pairs;
    bool failed;
} found_pairs;

/* New pairs are listed by blocks of this many groups of the active tree. */
enum { GROUPS_PER_BLOCK = 8 };

typedef struct broad_phase {
    const shove_allocator *allocator;
    const collide_kernels *kernels;
    ARRAY(proxy) proxies; /* proxy 0 is empty, and stands for none */
    ARRAY(proxy_place) places;
    index_array free_ids;
    index_array retired_ids; /* removed, but pairs may still name them */
    tree trees[HOME_COUNT];
    ARRAY(box_group) paired_groups; /* beside the active tree's lowest level */
    index_array moved_masks;        /* for each of those groups, the entries whose box is not the paired one */
    ARRAY(tree_item) sorting;
    ARRAY(found_pairs) found; /* in a repeatable order */
    uint32_t found_blocks;
    uint32_t moves_since_sort, active_sorts;
    float surface, least_surface; /* of the active tree's groups: now, and since it was sorted */
    bool stale;        /* boxes were written straight into `proxies`, and the active tree has not seen them */
    bool some_resting; /* the active tree may hold resting proxies */
} broad_phase;

static inline aabb proxy_box(const proxy *self) { return (aabb){self->min, self->max}; }
static inline bool proxy_rests(const proxy *self) { return self->extra_travel < 0; }

static inline bool broad_is_hidden(const broad_phase *self, uint32_t id) {
    return self->places.items[id].home == HOME_HIDDEN;
}

/* Whether a pair may name it. */
static inline bool broad_was_paired(const broad_phase *self, uint32_t id) {
    return self->places.items[id].paired.min.x <= self->places.items[id].paired.max.x;
}

static inline bool broad_has_resting(const broad_phase *self) {
    return self->trees[HOME_RECENT].ids.count || self->trees[HOME_SETTLED].ids.count;
}

/* The most entries, holes included, that the active tree has while there are this many proxies. */
static inline size_t active_room(size_t proxies) { return proxies + proxies / 4 + TREE_FAN; }

bool broad_start(broad_phase *self, const shove_allocator *allocator, const collide_kernels *kernels);
void broad_release(broad_phase *self);

/* After this, adding `extra` proxies cannot fail. Nor, ever, can moving or removing one. */
bool broad_reserve(broad_phase *self, uint32_t extra);
/* The new proxy is active. */
uint32_t broad_add(broad_phase *self, aabb box, uint32_t body);
uint32_t broad_add_hidden(broad_phase *self, uint32_t body);
/* Its pairs must have ended before it is shown again. It is then active, and all its pairs are new. */
void broad_hide(broad_phase *self, uint32_t id);
void broad_show(broad_phase *self, uint32_t id, aabb box, float extra_travel);
void broad_remove(broad_phase *self, uint32_t id);
/* Makes the proxy active, with this box. */
void broad_move(broad_phase *self, uint32_t id, aabb box, float extra_travel);
void broad_rest(broad_phase *self, uint32_t id);

/* Fills `found`. False when out of memory. */
bool broad_find_pairs(broad_phase *self, jobs *pool);
/* Call once the found pairs are taken; until then, they would be found again. False when out of memory, but they count
 * as taken. */
bool broad_accept_pairs(broad_phase *self, jobs *pool);
/* Moves resting proxies out of the active tree; accepting pairs does so too. Call only while no box has changed since
 * then. False when out of memory. */
bool broad_settle(broad_phase *self);
/* Call once no pair names a removed proxy. */
void broad_recycle_ids(broad_phase *self);

/* Neither changes what later steps do. */
void broad_overlap(broad_phase *self, aabb box, proxy_visitor *visit, void *context);
void broad_cast(broad_phase *self, box_cast *cast, proxy_visitor *visit, void *context);
/* These see resting proxies only, and may run on many threads while the active ones move. */
void broad_overlap_resting(const broad_phase *self, aabb box, proxy_visitor *visit, void *context);
void broad_cast_resting(const broad_phase *self, box_cast *cast, proxy_visitor *visit, void *context);

#endif
