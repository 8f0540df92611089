/* Finds the bodies that may be stuck in each other, and gathers the contacts between each two. All that is anchored
 * counts as one body. While nothing is buried, this costs one look at each link. */
#include "physics/native/overlap/resolve.h"

#include <stdlib.h>
#include <string.h>

#include "physics/native/overlap/escapes.h"
#include "physics/native/overlap/judge.h"

/* The one contact between two free convex bodies is already their shortest escape path. */
static bool may_stick(const native *self, const link *it) {
    bool a = node_is_awake(self->nodes.items[it->a]), b = node_is_awake(self->nodes.items[it->b]);
    return a != b || (a && !(is_convex(self, it->a) && is_convex(self, it->b)));
}

static bool mark_candidate(native *self, uint32_t id) {
    overlap_scratch *scratch = &self->overlaps;
    if (!scratch->candidates.count) {
        if (!ARRAY_RESIZE(self->allocator, scratch->candidates, (size_t)self->awake.count + NODE_FIRST_AWAKE))
            return false;
        memset(scratch->candidates.items, 0, scratch->candidates.count * sizeof *scratch->candidates.items);
    }
    scratch->candidates.items[self->nodes.items[id]] = node_is_awake(self->nodes.items[id]);
    return true;
}

static bool mark_candidates(native *self) {
    bool done = true;
    for (uint32_t i = 0; i < self->overlaps.recalled.count; i++)
        done &= mark_candidate(self, self->overlaps.recalled.items[i].mover);
    for (uint32_t i = 0; self->newcomers && i < self->awake.count; i++)
        done &= !is_new_build(self, self->awake.items[i]) || mark_candidate(self, self->awake.items[i]);
    for (uint32_t c = 0; c < self->chunk_count; c++) {
        const link_array links = self->chunks.items[c].links;
        for (uint32_t i = 0; i < links.count; i++)
            if (is_buried(&links.items[i]) && may_stick(self, &links.items[i]))
                done &= mark_candidate(self, mover_of(self, links.items[i].a, links.items[i].b));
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
    const bool *candidates = scratch->candidates.items;
    const uint32_t *nodes = self->nodes.items;
    for (uint32_t c = 0; c < self->chunk_count; c++) {
        const link_array links = self->chunks.items[c].links;
        for (uint32_t i = 0; i < links.count; i++) {
            const link *it = &links.items[i];
            if (!candidates[nodes[it->a]] && !candidates[nodes[it->b]])
                continue;
            uint32_t mover = mover_of(self, it->a, it->b);
            if (candidates[nodes[mover]] && may_stick(self, it) &&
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
    for (bool candidate = false; !candidate;) {
        overlap_contact *first = found->end;
        if (first == end)
            return false;
        *found = (overlap){first, first, escape_between(&self->overlaps.recalled, first->mover, first->other)};
        candidate = found->recalled || (!first->other && is_new_build(self, first->mover));
        while (found->end < end && found->end->other == first->other)
            candidate |= is_buried(link_of(self, found->end++));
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
    scratch->candidates.count = scratch->contacts.count = scratch->escapes.count = 0;
    if (!mark_candidates(self) || (scratch->candidates.count && !list_contacts(self)))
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
