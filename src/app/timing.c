#include "app/timing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool timing_add_step(timing *times, double seconds) {
    return ARRAY_PUSH(&times->allocator, times->step_seconds, seconds);
}

static bool add_stage(timing *times, shove_stage_time stage) {
    for (uint32_t i = 0; i < times->stages.count; i++)
        if (strcmp(times->stages.items[i].name, stage.name) == 0) {
            times->stages.items[i].seconds += stage.seconds;
            return true;
        }
    return ARRAY_PUSH(&times->allocator, times->stages, stage);
}

static busy_island *find_island(timing *times, shove_id object) {
    char key[17];
    snprintf(key, sizeof key, "%" PRIx64, object);
    if (!times->island_indices)
        times->island_indices = json_object();
    const json_t *index = json_object_get(times->island_indices, key);
    if (index)
        return &times->islands.items[json_integer_value(index)];
    bool added = ARRAY_PUSH(&times->allocator, times->islands, (busy_island){object}) &&
                 json_object_set_new(times->island_indices, key, json_integer(times->islands.count - 1)) == 0;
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
    ARRAY_RELEASE(&times->allocator, times->step_seconds);
    ARRAY_RELEASE(&times->allocator, times->stages);
    ARRAY_RELEASE(&times->allocator, times->islands);
    json_decref(times->island_indices);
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
