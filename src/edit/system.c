/* The row for commands in the table of systems. */
#include "edit/history/history.h"
#include "edit/history/ids.h"
#include "edit/state.h"

static shove_status after_step(shove_world *world) {
    if (is_time_to_collect(world))
        history_collect(world);
    return SHOVE_OK;
}

static void release(shove_world *world) {
    shove_forget_history(world);
    keymap_release(world->allocator, &edit_state_of(world)->revived);
    ARRAY_RELEASE(world->allocator, edit_state_of(world)->outcome_ids);
}

const system_def EDIT_SYSTEM = {
    .state_size = sizeof(edit_state),
    .on = {.release = release, .removing = revived_forget, .after_step = after_step},
};
