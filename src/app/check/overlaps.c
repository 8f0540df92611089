/* Objects that start inside each other. A pair counts only if contacts can move one of the two. */
#include <math.h>
#include <stdlib.h>

#include "app/check/probe.h"

/* Objects that all start in one place overlap in the square of their number. */
enum { MOST_OVERLAPS = 100000 };

typedef struct overlap {
    uint32_t later, earlier; /* objects, in the file's order */
    double depth;            /* m */
} overlap;

typedef ARRAY(overlap) overlap_list;

static bool collect(overlap_query *query, uint32_t object, overlap_list *found) {
    checker *level = query->level;
    overlap_query_clear(query);
    if (!overlap_query_add(query, object) || !overlap_query_run(query, (shove_vec3){0}, OVERLAP_TOLERANCE))
        return false;
    for (uint32_t i = 0; i < query->hits.count; i++) {
        const shove_hit *hit = &query->hits.items[i];
        uint32_t other = checker_index(level, hit->object);
        overlap pair = {object > other ? object : other, object > other ? other : object, hit->distance};
        if (!ARRAY_PUSH(&C_HEAP, *found, pair))
            return checker_out_of_memory(level);
    }
    return true;
}

static int compare_pairs(const void *first, const void *second) {
    const overlap *a = first, *b = second;
    return a->later != b->later ? (a->later > b->later) - (a->later < b->later)
                                : (a->earlier > b->earlier) - (a->earlier < b->earlier);
}

/* Each pair once, at its later object, with its greatest depth. */
static void report(checker *self, overlap_list *found) {
    qsort(found->items, found->count, sizeof *found->items, compare_pairs);
    double depth = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const overlap *pair = &found->items[i];
        depth = fmax(depth, pair->depth);
        if (i + 1 < found->count && compare_pairs(pair, pair + 1) == 0)
            continue;
        location where = level_location(self->level, "objects", pair->later);
        log_error(self->log, &where, "starts %.3f m inside %s", depth, checker_name(self, pair->earlier).text);
        depth = 0;
    }
}

bool check_overlaps(checker *self) {
    overlap_query query = {self};
    overlap_list found = {0};
    bool done = true;
    for (uint32_t i = 0; done && i < self->objects.count; i++) {
        if (found.count >= MOST_OVERLAPS) {
            log_error(self->log, NULL, "has so many overlaps that the search stopped at %s",
                      checker_name(self, i).text);
            break;
        }
        done = !self->objects.items[i].dynamic || collect(&query, i, &found);
    }
    if (done && found.count)
        report(self, &found);
    ARRAY_RELEASE(&C_HEAP, found);
    overlap_query_release(&query);
    return done;
}
