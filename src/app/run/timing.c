#include "app/run/timing.h"

#include <stdlib.h>
#include <string.h>

#include "formats/files/heap.h"

bool timing_add_step(timing *times, double seconds) { return ARRAY_PUSH(&C_HEAP, times->step_seconds, seconds); }

static bool add_stage(timing *times, shove_stage_time stage) {
    for (uint32_t i = 0; i < times->stages.count; i++)
        if (strcmp(times->stages.items[i].name, stage.name) == 0) {
            times->stages.items[i].seconds += stage.seconds;
            return true;
        }
    return ARRAY_PUSH(&C_HEAP, times->stages, stage);
}

static busy_island *find_island(timing *times, shove_id object) {
    const keymap_key key = {1, object};
    const uint64_t *known = keymap_find(&times->island_indices, key);
    if (known)
        return &times->islands.items[*known];
    bool added = ARRAY_PUSH(&C_HEAP, times->islands, (busy_island){object}) &&
                 heap_map_put(&times->island_indices, key, times->islands.count - 1);
    return added ? &times->islands.items[times->islands.count - 1] : NULL;
}

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

bool timing_add_profile(timing *times, const shove_profile *profile) {
    if (!profile)
        return false;
    for (size_t i = 0; i < profile->stage_count; i++)
        if (!add_stage(times, profile->stages[i]))
            return false;
    for (size_t i = 0; i < profile->effort_count; i++) {
        const shove_island_effort *effort = &profile->efforts[i];
        busy_island *island = find_island(times, effort->tag);
        if (!island)
            return false;
        island->steps++;
        island->bodies = larger(island->bodies, effort->bodies);
        island->constraints = larger(island->constraints, effort->constraints);
        island->substeps = larger(island->substeps, effort->substeps);
        island->direct = larger(island->direct, effort->direct);
    }
    return true;
}

void timing_release(timing *times) {
    ARRAY_RELEASE(&C_HEAP, times->step_seconds);
    ARRAY_RELEASE(&C_HEAP, times->stages);
    ARRAY_RELEASE(&C_HEAP, times->islands);
    keymap_release(&C_HEAP, &times->island_indices);
}

static int compare_seconds(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double island_work(const busy_island *island) {
    return (double)island->steps * island->constraints * island->substeps;
}

static int compare_islands(const void *a, const void *b) {
    const busy_island *first = a, *second = b;
    if (island_work(first) != island_work(second))
        return island_work(first) > island_work(second) ? -1 : 1;
    return (first->object > second->object) - (first->object < second->object);
}

step_summary timing_finish(timing *times) {
    size_t count = times->step_seconds.count;
    double *seconds = times->step_seconds.items, total = 0;
    if (count == 0)
        return (step_summary){0};
    if (times->islands.count)
        qsort(times->islands.items, times->islands.count, sizeof *times->islands.items, compare_islands);
    qsort(seconds, count, sizeof *seconds, compare_seconds);
    for (size_t i = 0; i < count; i++)
        total += seconds[i];
    return (step_summary){.mean = 1000 * total / (double)count,
                          .median = 500 * (seconds[(count - 1) / 2] + seconds[count / 2]),
                          .p99 = 1000 * seconds[count - count / 100 - 1],
                          .max = 1000 * seconds[count - 1]};
}
