/* Finds the bodies that may be stuck in each other, and gathers the contacts between each two. All that is anchored
 * counts as one body. While nothing is buried, this costs one look at each link. */
#include "physics/native/overlap/judge.h"

#include <stdlib.h>
#include <string.h>

/* A search may take milliseconds, so a heap in one spot would cost that times the square of its number. */
enum { MOST_SEARCHES = 3 };

/* The one that is awake or, of two, the smaller. */
static uint32_t mover_of(const native *self, uint32_t a, uint32_t b) {
    if (!node_is_awake(self->nodes.items[a]) || !node_is_awake(self->nodes.items[b]))
        return node_is_awake(self->nodes.items[a]) ? a : b;
    float radius_a = self->efforts.items[a].radius, radius_b = self->efforts.items[b].radius;
    return radius_a < radius_b || (radius_a == radius_b && a < b) ? a : b;
}

static uint32_t other_of(const native *self, uint32_t a, uint32_t b, uint32_t mover) {
    return body_is_anchored(&self->bodies.items[a ^ b ^ mover]) ? 0 : a ^ b ^ mover;
}

/* The one contact between two free convex bodies is already their shortest way out. */
static bool may_stick(const native *self, const link *it) {
    bool a = node_is_awake(self->nodes.items[it->a]), b = node_is_awake(self->nodes.items[it->b]);
    return a != b || (a && !(is_convex(self, it->a) && is_convex(self, it->b)));
}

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
        body_escape way = {mover, other_of(self, a, b, mover), mover == b ? normal : vec3_neg(normal)};
        return ARRAY_PUSH(self->allocator, self->overlaps.recalled, way);
    }
    /* Its contacts were only dropped, so it has no direction. */
    return !a || !b ||
           ARRAY_PUSH(self->allocator, self->overlaps.recalled, (body_escape){mover, other_of(self, a, b, mover)});
}

/* Regrouping may have made one body of several that each had a way. Those are forgotten, as no order prefers one. */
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

static bool mark_suspect(native *self, uint32_t id) {
    overlap_scratch *scratch = &self->overlaps;
    if (!scratch->suspects.count) {
        if (!ARRAY_RESIZE(self->allocator, scratch->suspects, (size_t)self->awake.count + NODE_FIRST_AWAKE))
            return false;
        memset(scratch->suspects.items, 0, scratch->suspects.count * sizeof *scratch->suspects.items);
    }
    scratch->suspects.items[self->nodes.items[id]] = node_is_awake(self->nodes.items[id]);
    return true;
}

static bool mark_suspects(native *self) {
    bool done = true;
    for (uint32_t i = 0; i < self->overlaps.recalled.count; i++)
        done &= mark_suspect(self, self->overlaps.recalled.items[i].mover);
    for (uint32_t i = 0; self->newcomers && i < self->awake.count; i++)
        done &= !is_new_build(self, self->awake.items[i]) || mark_suspect(self, self->awake.items[i]);
    for (uint32_t c = 0; c < self->chunk_count; c++) {
        const link_array links = self->chunks.items[c].links;
        for (uint32_t i = 0; i < links.count; i++)
            if (is_buried(&links.items[i]) && may_stick(self, &links.items[i]))
                done &= mark_suspect(self, mover_of(self, links.items[i].a, links.items[i].b));
    }
    return done;
}

static int by_bodies(const void *one, const void *other) {
    const overlap_contact *a = one, *b = other;
    const uint32_t keys[][2] = {{a->mover, b->mover}, {a->other, b->other}, {a->chunk, b->chunk}, {a->link, b->link}};
    for (int i = 0; i < 4; i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool list_contacts(native *self) {
    overlap_scratch *scratch = &self->overlaps;
    const bool *suspects = scratch->suspects.items;
    const uint32_t *nodes = self->nodes.items;
    for (uint32_t c = 0; c < self->chunk_count; c++) {
        const link_array links = self->chunks.items[c].links;
        for (uint32_t i = 0; i < links.count; i++) {
            const link *it = &links.items[i];
            if (!suspects[nodes[it->a]] && !suspects[nodes[it->b]])
                continue;
            uint32_t mover = mover_of(self, it->a, it->b);
            if (suspects[nodes[mover]] && may_stick(self, it) &&
                !ARRAY_PUSH(self->allocator, scratch->contacts,
                            (overlap_contact){mover, other_of(self, it->a, it->b, mover), c, i}))
                return false;
        }
    }
    if (scratch->contacts.count)
        qsort(scratch->contacts.items, scratch->contacts.count, sizeof *scratch->contacts.items, by_bodies);
    return true;
}

/* Moves on to the next two bodies that are worth a look, before `end`. */
static bool next_overlap(const native *self, overlap *found, const overlap_contact *end) {
    for (bool suspect = false; !suspect;) {
        overlap_contact *first = found->end;
        if (first == end)
            return false;
        *found = (overlap){first, first, escape_between(&self->overlaps.recalled, first->mover, first->other)};
        suspect = found->recalled || (!first->other && is_new_build(self, first->mover));
        while (found->end < end && found->end->other == first->other)
            suspect |= is_buried(link_of(self, found->end++));
    }
    return true;
}

static bool resolve_mover(native *self, overlap_contact *first, const overlap_contact *end) {
    uint32_t count = 0;
    for (overlap found = {.end = first}; next_overlap(self, &found, end);)
        count++;
    for (overlap found = {.end = first}; next_overlap(self, &found, end);) {
        found.crowded = count > MOST_SEARCHES && found.contacts->other;
        if (!overlap_judge(self, &found))
            return false;
    }
    return true;
}

static void remove_dropped(link_array *links) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->count; i++)
        if (links->items[i].item != LINK_DROPPED)
            links->items[kept++] = links->items[i];
    links->count = kept;
}

bool overlaps_resolve(native *self) {
    overlap_scratch *scratch = &self->overlaps;
    scratch->suspects.count = scratch->contacts.count = scratch->escapes.count = 0;
    if (!mark_suspects(self) || (scratch->suspects.count && !list_contacts(self)))
        return false;
    overlap_contact *contacts = scratch->contacts.items;
    for (uint32_t first = 0, end = 0; first < scratch->contacts.count; first = end) {
        while (end < scratch->contacts.count && contacts[end].mover == contacts[first].mover)
            end++;
        if (!resolve_mover(self, &contacts[first], &contacts[end]))
            return false;
    }
    for (uint32_t i = 0; i < scratch->contacts.count; i++) {
        link_array *links = &self->chunks.items[contacts[i].chunk].links;
        if (contacts[i].link < links->count && links->items[contacts[i].link].item == LINK_DROPPED)
            remove_dropped(links);
    }
    return true;
}
