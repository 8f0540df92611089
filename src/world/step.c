/* A world's step, and what can be read about it. */
#include "systems/owners/step.h"
#include "base/hash.h"
#include "base/math/arithmetic.h"
#include "base/platform/platform.h"
#include "systems/characters/character.h"
#include "systems/crush/crush.h"
#include "systems/owners/accounts.h"
#include "systems/paths/followers.h"
#include "systems/rooms/rooms.h"
#include "systems/tanks/tanks.h"
#include "world/events.h"
#include "world/joints/joints.h"
#include "world/lasting.h"
#include "world/sweep.h"
#include <string.h>

enum { STAGE_ROOMS, STAGE_MOBILITIES, STAGE_EVENTS };

/* Adds the time since `*clock` to a stage, and restarts the clock. */
static void lap(shove_world *world, int stage, double *clock) {
    double now = platform_seconds();
    if (stage >= 0)
        world->stage_seconds[stage] += now - *clock;
    *clock = now;
}

/* Platforms go first, so that characters know how their ground is about to move. */
static shove_status drive(shove_world *world) {
    for (uint32_t slot = world->movers; slot; slot = object_at(world, slot)->on_duty.next)
        if (object_at(world, slot)->mobility == SHOVE_ON_PATH)
            follower_drive(world, object_at(world, slot));
    shove_status status = SHOVE_OK;
    for (uint32_t slot = world->walkers; slot && !status; slot = object_at(world, slot)->on_duty.next)
        status = character_drive(world, object_at(world, slot));
    return status;
}

static shove_status finish_paths(shove_world *world) {
    shove_status status = SHOVE_OK;
    for (uint32_t slot = world->movers, next = 0; slot && !status; slot = next) {
        object *it = object_at(world, slot);
        next = it->on_duty.next;
        if (it->mobility == SHOVE_ON_PATH)
            status = follower_finish(world, it);
    }
    return status;
}

static shove_status run_stages(shove_world *world) {
    double clock = 0;
    memset(world->stage_seconds, 0, sizeof world->stage_seconds);
    shove_status status = extensions_before_step(world);
    if (status != SHOVE_OK)
        return status;
    lap(world, -1, &clock);
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    lap(world, STAGE_ROOMS, &clock);
    if (owners_before_physics(world) != SHOVE_OK || drive(world) != SHOVE_OK)
        return world->status;
    lap(world, STAGE_MOBILITIES, &clock);

    status = world->backend->step(world->physics, step_seconds(world), world->def.gravity);
    shove_backend_report report;
    world->backend->report(world->physics, &report);
    if (status == SHOVE_OUT_OF_MEMORY)
        events_abandon(world, &report);
    if (status != SHOVE_OK)
        return fail_if_backend_did(world, status, "take a step");
    world->steps++;
    world->seconds += step_seconds(world);

    lap(world, -1, &clock);
    status = events_collect(world, &report) ? crush_update(world) : fail_for_memory(world);
    lap(world, STAGE_EVENTS, &clock);
    rooms_follow(world, report.moved, report.moved_count);
    lap(world, STAGE_ROOMS, &clock);
    status = status == SHOVE_OK ? owners_after_physics(world, &report) : status;
    status = status == SHOVE_OK ? finish_paths(world) : status;
    lap(world, STAGE_MOBILITIES, &clock);
    status = status == SHOVE_OK ? extensions_after_step(world) : status;
    world_sweep(world);
    return status;
}

/* The host may have changed how numbers are rounded, and a step must not depend on that. */
static shove_status with_default_rounding(shove_status (*work)(shove_world *world), shove_world *world) {
    lasting_state *lasting = world_lasting(world);
    if (lasting->stepping)
        return world_fail(world, SHOVE_INVALID, "a world cannot be stepped from within its own step");
    lasting->stepping = true;
    fenv_t host = arithmetic_reset();
    shove_status status = work(world);
    arithmetic_restore(&host);
    lasting->stepping = false;
    return status;
}

static shove_status prepare(shove_world *world) {
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    return world->backend->prepare ? fail_if_backend_did(world, world->backend->prepare(world->physics), "prepare")
                                   : SHOVE_OK;
}

shove_status shove_prepare(shove_world *world) { return world_finish(world, with_default_rounding(prepare, world)); }

/* A crowd that lands all at once must not leave its room for events behind for ever. */
static void forget_events(shove_world *world) {
    enum { LARGE_LIST = 1 << 15 };
    bool oversized = world->events.list.capacity > LARGE_LIST && world->events.list.count == 0;
    events_clear(world);
    if (oversized)
        ARRAY_RELEASE(world->allocator, world->events.list);
}

shove_status shove_step(shove_world *world) {
    forget_events(world);
    return world_finish(world, with_default_rounding(run_stages, world));
}

shove_status shove_advance(shove_world *world, double seconds, int max_steps) {
    if (!(seconds >= 0 && seconds <= 1e9))
        return world_finish(world,
                            world_fail(world, SHOVE_INVALID, "\"seconds\" must be from 0 to 1e9, not %g", seconds));
    if (max_steps < 1)
        return world_finish(world,
                            world_fail(world, SHOVE_INVALID, "\"max_steps\" must be at least 1, not %d", max_steps));
    double owed = world->spare_time + seconds * world->def.step_rate;
    double whole = floor(owed + 1e-9); /* sixty sixtieths of a second are sixty steps, however they round */
    world->spare_time = fmax(owed - whole, 0);
    forget_events(world);
    shove_status status = SHOVE_OK;
    for (int taken = 0; taken < max_steps && taken < whole && status == SHOVE_OK; taken++)
        status = with_default_rounding(run_stages, world);
    return world_finish(world, status);
}

uint64_t shove_step_count(const shove_world *world) { return world->steps; }

double shove_seconds(const shove_world *world) { return world->seconds; }

shove_status shove_set_clock(shove_world *world, uint64_t steps, double seconds) {
    if (!(seconds >= 0 && seconds <= 1e15) || steps >> 53)
        return world_finish(world, world_fail(world, SHOVE_INVALID, "the step and the time must be from 0 to 1e15"));
    if (world->objects.living)
        return world_finish(world, world_fail(world, SHOVE_INVALID, "the clock is set before any object is made"));
    world->steps = steps;
    world->seconds = seconds;
    return SHOVE_OK;
}

const shove_profile *shove_last_profile(shove_world *world) {
    static const char *const NAMES[WORLD_STAGES] = {"rooms", "mobilities", "events"};
    shove_backend_report report;
    world->backend->report(world->physics, &report);
    if (!ARRAY_RESIZE(world->allocator, world->stages, report.stage_count + WORLD_STAGES + EXTENSION_COUNT)) {
        world_finish(world, fail_for_memory(world));
        return NULL;
    }
    shove_stage_time *next = world->stages.items;
    for (const extension *it = world->extensions; it < world->extensions + EXTENSION_COUNT; it++)
        if (it->hooks && it->hooks->stage)
            *next++ = (shove_stage_time){it->hooks->stage, it->seconds};
    for (int stage = 0; stage < WORLD_STAGES; stage++) {
        for (size_t i = 0; stage == STAGE_EVENTS && i < report.stage_count; i++)
            *next++ = report.stages[i];
        *next++ = (shove_stage_time){NAMES[stage], world->stage_seconds[stage]};
    }
    world->stages.count = (uint32_t)(next - world->stages.items);
    world->profile =
        (shove_profile){world->backend->name, report.threads,      report.simd,          report.awake_bodies,
                        report.contacts,      report.islands,      world->stages.items,  world->stages.count,
                        report.efforts,       report.effort_count, report.shared_seconds};
    return &world->profile;
}

uint64_t shove_hash(shove_world *world) {
    uint64_t hash = hash_number(hash_word(0, world->steps), world->def.step_rate);
    hash =
        hash_number(hash_number(hash_number(hash, world->def.gravity.x), world->def.gravity.y), world->def.gravity.z);
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        const object *it = object_at(world, slot);
        hash = settings_hash(SHOVE_KIND_OBJECT, &it->settings, hash_word(hash, id_of(world, it)));
        hash = tank_hash(world, it, hash);
        if (it->mobility == SHOVE_ON_PATH)
            hash = hash_number(hash, follower_time(it));
        if (it->mobility == SHOVE_CHARACTER)
            hash = character_hash(it, hash);
    }
    for (uint32_t slot = world->joints.first; slot; slot = joint_at(world, slot)->entry.order.next)
        hash = joint_hash(joint_at(world, slot), hash_word(hash, slot));
    return world->backend->hash(world->physics, extensions_hash(world, accounts_hash(world, hash)));
}
