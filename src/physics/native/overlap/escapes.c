#include "physics/native/overlap/escapes.h"

#include <stdlib.h>

#include "physics/native/overlap/overlap.h"

static int by_escape(const void *one, const void *other) {
    const body_escape *a = one, *b = other;
    return a->mover != b->mover ? (a->mover < b->mover ? -1 : 1) : (a->other > b->other) - (a->other < b->other);
}

const body_escape *escape_between(const escape_array *list, uint32_t mover, uint32_t other) {
    body_escape key = {mover, other};
    return list->count ? bsearch(&key, list->items, list->count, sizeof key, by_escape) : NULL;
}

static bool recall_pair(native *self, const pair *it) {
    uint32_t a = proxy_body(self, it->proxy_a), b = proxy_body(self, it->proxy_b), mover = mover_of(self, a, b);
    for (uint32_t i = 0; a && b && i < MESH_MANIFOLDS; i++) {
        const manifold *source = &self->manifolds.items[it->manifold + i * (it->state >> i & 1)];
        if (!(it->state >> i & 1) || source->surface.size < SIZE_BURIED)
            continue;
        vec3 normal = quat_rotate(self->poses.items[a].turn, source->shape.normal);
        body_escape path = {mover, other_of(self, a, b, mover), mover == b ? normal : vec3_neg(normal)};
        return ARRAY_PUSH(self->allocator, self->overlaps.recalled, path);
    }
    /* Its contacts were only dropped, so it has no direction. */
    return !a || !b ||
           ARRAY_PUSH(self->allocator, self->overlaps.recalled, (body_escape){mover, other_of(self, a, b, mover)});
}

/* Regrouping may have made one body of several that each had a path. Those are forgotten, as no order prefers one. */
static void forget_repeats(escape_array *list) {
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < list->count; first = end) {
        while (end < list->count && !by_escape(&list->items[first], &list->items[end]))
            end++;
        list->items[kept] = list->items[first];
        kept += end == first + 1;
    }
    list->count = kept;
}

bool overlaps_recall(native *self) {
    escape_array *recalled = &self->overlaps.recalled;
    recalled->count = 0;
    /* A body that has woken may have brought such a pair back. */
    for (uint32_t i = 0; (self->escaping || self->newcomers) && i < self->pairs.count; i++)
        if (self->pairs.items[i].slack == SLACK_ESCAPING && !recall_pair(self, &self->pairs.items[i]))
            return false;
    self->escaping = recalled->count > 0;
    if (recalled->count)
        qsort(recalled->items, recalled->count, sizeof *recalled->items, by_escape);
    forget_repeats(recalled);
    return true;
}
