#include "physics/native/scratch.h"

#include <string.h>

#include "base/platform/platform.h"
#include "physics/native/copy.h"

/* A world is quiet while its awake bodies and pairs are fewer than the most so far by this factor and this many. */
enum { QUIET_FACTOR = 8, QUIET_MARGIN = 16384, QUIET_STEPS = 16 };

#define RELEASE(array) ARRAY_RELEASE(self->allocator, array)

static void release_workspace(const native *self, workspace *space) {
#define RELEASE_MEMBER(member) RELEASE(space->member);
    FOR_EACH_WORKSPACE_ARRAY(RELEASE_MEMBER)
    space->scheduled = (group){.body_count = 0};
}

void scratch_release(native *self) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; self->workspaces && i <= jobs_threads(self->pool); i++)
        release_workspace(self, &self->workspaces[i]);
    for (uint32_t i = 0; i < self->chunks.count; i++)
        RELEASE(self->chunks.items[i].links), RELEASE(self->chunks.items[i].events);
    RELEASE(self->spare_pairs), RELEASE(self->pair_places), RELEASE(self->chunks), RELEASE(self->contact_edges);
    RELEASE(self->contact_pairs), RELEASE(self->work), RELEASE(self->events), RELEASE(self->moved);
    RELEASE(self->island_efforts), RELEASE(self->results);
#define RELEASE_PLANNED(member) RELEASE(plan->member);
    FOR_EACH_PLAN_ARRAY(RELEASE_PLANNED)
#define RELEASE_OVERLAP(member) RELEASE(self->overlaps.member);
    FOR_EACH_OVERLAP_ARRAY(RELEASE_OVERLAP)
#define RELEASE_WELDING(member) RELEASE(self->welding.member);
    FOR_EACH_ASSEMBLY_SCRATCH(RELEASE_WELDING)
    self->chunk_count = self->welding.graph.prepared = 0;
}

/* The active pairs must keep capacity for the parked ones, but capacity that was never written to takes no real
 * memory. */
static void renew_pairs(native *self) {
    pair *fresh = memory_allocate_unset(self->allocator, self->pairs.capacity, sizeof *fresh);
    if (!fresh)
        return;
    if (self->pairs.count)
        memcpy(fresh, self->pairs.items, self->pairs.count * sizeof *fresh);
    memory_release(self->allocator, self->pairs.items);
    self->pairs.items = fresh;
}

void scratch_trim(native *self) {
    size_t busy = (size_t)self->awake.count + self->pairs.count;
    self->busiest = busy > self->busiest ? busy : self->busiest;
    self->quiet_steps = busy * QUIET_FACTOR + QUIET_MARGIN < self->busiest ? self->quiet_steps + 1 : 0;
    if (self->quiet_steps < QUIET_STEPS)
        return;
    renew_pairs(self);
    scratch_release(self);
    lasting_arrays_shed(self);
    if (!self->allocator->allocate) /* the chunks' lists were many small blocks */
        platform_trim_heap();
    self->busiest = 0;
}
