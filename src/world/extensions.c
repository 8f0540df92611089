#include "world/extensions.h"

#include "base/platform/platform.h"
#include "world/state.h"

static shove_status run_timed(shove_world *world, extension *it, shove_status (*hook)(shove_world *, void *)) {
    if (!hook)
        return SHOVE_OK;
    double start = platform_seconds();
    shove_status status = hook(world, it->state);
    it->seconds += platform_seconds() - start;
    return status;
}

shove_status extensions_before_step(shove_world *world) {
    shove_status status = SHOVE_OK;
    for (extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT && !status; it++) {
        it->seconds = 0;
        if (it->hooks)
            status = run_timed(world, it, it->hooks->before_step);
    }
    return status;
}

shove_status extensions_after_step(shove_world *world) {
    shove_status status = SHOVE_OK;
    for (int slot = EXTENSION_COUNT - 1; slot >= 0 && !status; slot--)
        if (world->extensions[slot].hooks)
            status = run_timed(world, &world->extensions[slot], world->extensions[slot].hooks->after_step);
    return status;
}

void extensions_spawned(shove_world *world, shove_id id) {
#pragma GCC unroll 16
    for (int slot = 0; slot < EXTENSION_COUNT; slot++) {
        const extension *it = &world->extensions[slot];
        if (it->hooks && it->hooks->spawned)
            it->hooks->spawned(world, it->state, id);
    }
}

void extensions_removing(shove_world *world, shove_id id) {
    for (const extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT; it++)
        if (it->hooks && it->hooks->removing)
            it->hooks->removing(world, it->state, id);
}

void extensions_script_changed(shove_world *world, shove_id id) {
    for (const extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT; it++)
        if (it->hooks && it->hooks->script_changed)
            it->hooks->script_changed(world, it->state, id);
}

uint64_t extensions_hash(shove_world *world, uint64_t seed) {
    for (const extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT; it++)
        if (it->hooks && it->hooks->hash)
            seed = it->hooks->hash(world, it->state, seed);
    return seed;
}

void extensions_restored(shove_world *world) {
    for (const extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT; it++)
        if (it->hooks && it->hooks->restored)
            it->hooks->restored(world, it->state);
}

void extensions_release(shove_world *world) {
    for (int slot = EXTENSION_COUNT - 1; slot >= 0; slot--) {
        extension *it = &world->extensions[slot];
        if (it->hooks && it->hooks->release)
            it->hooks->release(world, it->state);
        *it = (extension){0};
    }
}
