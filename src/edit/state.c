#include "edit/state.h"

static shove_status after_step(shove_world *world) {
    if (is_time_to_collect(world))
        history_sweep(world, &construction_of(world)->undo);
    return SHOVE_OK;
}

static void removing(shove_world *world, shove_id id) { lineage_forget(&construction_of(world)->undo, id); }

static void release(shove_world *world) {
    chronicle_release(world, &construction_of(world)->undo);
    ARRAY_RELEASE(world->allocator, construction_of(world)->outcome_ids);
}

const system_def EDIT_SYSTEM = {
    .state_size = sizeof(construction),
    .on = {.release = release, .removing = removing, .after_step = after_step},
};
