#include "edit/state.h"

#include "edit/commands.h"
#include "world/sweep.h"

static shove_status before_step(shove_world *world, void *state) {
    return guns_before_step(world, &((construction *)state)->guns);
}

static shove_status after_step(shove_world *world, void *state) {
    if (is_time_to_sweep(world))
        history_sweep(world, &((construction *)state)->undo);
    return guns_after_step(world, &((construction *)state)->guns);
}

static void removing(shove_world *world, void *state, shove_id id) {
    construction *self = state;
    guns_forget(world, &self->guns, id);
    lineage_forget(&self->undo, id);
}

static uint64_t hash(shove_world *world, void *state, uint64_t seed) {
    return guns_hash(world, &((construction *)state)->guns, seed);
}

static void release(shove_world *world, void *state) {
    construction *self = state;
    guns_release(world, &self->guns);
    chronicle_release(world, &self->undo);
    ARRAY_RELEASE(world->allocator, self->outcome_ids);
    memory_release(world->allocator, self);
}

void count_visits(shove_world *world, size_t things) {
    if (construction_of(world))
        construction_of(world)->visits += things;
}

uint64_t command_visits(const shove_world *world) {
    return construction_of(world) ? construction_of(world)->visits : 0;
}

construction *construction_open(shove_world *world) {
    static const extension_hooks HOOKS = {.stage = "guns",
                                          .before_step = before_step,
                                          .after_step = after_step,
                                          .removing = removing,
                                          .hash = hash,
                                          .release = release};
    construction *self = construction_of(world);
    if (self)
        return self;
    self = memory_allocate(world->allocator, 1, sizeof *self);
    if (self)
        world->extensions[EXTENSION_CONSTRUCTION] = (extension){&HOOKS, self};
    else
        fail_for_memory(world);
    return self;
}
