/* A world's systems: starting them, attaching extensions, and calling their hooks. */
#ifndef SHOVE_WORLD_SYSTEMS_H
#define SHOVE_WORLD_SYSTEMS_H

#include "world/state.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name */
#define FOR_EACH_HOOK(world, row, hook) \
    for (system_row *row = world_lasting(world)->first.next_with[HOOK_INDEX(hook)]; row; \
         row = row->next_with[HOOK_INDEX(hook)])
/* NOLINTEND(bugprone-macro-parentheses) */

/* Calls a hook of each system that has it, with the world and these arguments. The second stops once `status` is bad.
 */
#define SYSTEMS_CALL(world, hook, ...) \
    FOR_EACH_HOOK (world, row_, hook) \
    row_->def->on.hook(world, __VA_ARGS__)
#define SYSTEMS_TRY(status, world, hook, ...) \
    FOR_EACH_HOOK (world, row_, hook) \
    (status) = (status) ? (status) : row_->def->on.hook(world, __VA_ARGS__)

static inline bool systems_have(const shove_world *world, size_t hook_index) {
    return world_lasting(world)->first.next_with[hook_index] != NULL;
}

static inline shove_status systems_check(shove_world *world, const shove_object_def *def) {
    shove_status status = SHOVE_OK;
    SYSTEMS_TRY(status, world, check, def);
    return status;
}

/* Gives each row of the table its state, and sizes the records of objects and joints. False when out of memory. */
bool systems_start(shove_world *world);
/* The extensions go first, while the world is still whole. */
void extensions_release(shove_world *world);
void systems_release(shove_world *world);

#endif
