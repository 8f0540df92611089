/* A world's step, and what can be read about it. */
#include "base/math/arithmetic.h"
#include "base/platform/platform.h"
#include "world/events.h"
#include "world/interactions.h"
#include "world/objects/mobility.h"
#include "world/state.h"
#include "world/systems.h"

/* Adds the time since `*clock` to a stage, and restarts the clock. */
static void lap(double *stage, double *clock) {
    double now = platform_seconds();
    *stage += now - *clock;
    *clock = now;
}

/* Around a hook. The time of a system that has no stage of its own goes to the mobilities'. */
static void lap_before(shove_world *world, const system_row *row, double *clock) {
    if (row->def->stage)
        lap(&world->mobility_seconds, clock);
}

static shove_status lap_after(system_row *row, shove_status status, double *clock) {
    if (row->def->stage)
        lap(&row->seconds, clock);
    return status;
}

static shove_status run_mobilities(shove_world *world, bool before) {
    shove_status status = SHOVE_OK;
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        for (uint32_t slot = dynamic ? world->active_dynamic : world->active_kinematic, next = 0; slot && !status;
             slot = next) {
            object *it = object_at(world, slot);
            const mobility_handler *handler = handler_of(it->mobility);
            shove_status (*hook)(shove_world *, object *) = before ? handler->before_physics : handler->after_physics;
            next = it->as_active.next;
            status = hook ? hook(world, it) : SHOVE_OK;
        }
    }
    return status;
}

static shove_status begin_step(shove_world *world, double *clock) {
    FOR_EACH_HOOK (world, row, before_step) {
        lap_before(world, row, clock);
        if (lap_after(row, row->def->on.before_step(world), clock) != SHOVE_OK)
            return world->status;
    }
    shove_status status = run_mobilities(world, true);
    lap(&world->mobility_seconds, clock);
    return status;
}

static shove_status step_physics(shove_world *world, shove_backend_report *report) {
    shove_status status = world->backend->step(world->physics, step_seconds(world), world->def.gravity);
    world->backend->report(world->physics, report);
    if (status == SHOVE_OUT_OF_MEMORY)
        events_abandon(world, report);
    if (status != SHOVE_OK)
        return fail_if_backend_did(world, status, "take a step");
    world->steps++;
    world->seconds += step_seconds(world);
    return SHOVE_OK;
}

static shove_status end_step(shove_world *world, const shove_backend_report *report, double *clock) {
    shove_status status = events_collect(world, report) ? SHOVE_OK : fail_for_memory(world);
    lap(&world->event_seconds, clock);
    FOR_EACH_HOOK (world, row, after_physics) {
        lap_before(world, row, clock);
        status = lap_after(row, status ? status : row->def->on.after_physics(world, report), clock);
    }
    status = status ? status : run_mobilities(world, false);
    FOR_EACH_HOOK (world, row, after_step) {
        lap_before(world, row, clock);
        status = lap_after(row, status ? status : row->def->on.after_step(world), clock);
    }
    lap(&world->mobility_seconds, clock);
    return status;
}

static shove_status run_stages(shove_world *world) {
    world->mobility_seconds = world->event_seconds = 0;
    for (system_row *row = world_lasting(world)->first.next; row; row = row->next)
        row->seconds = 0;
    shove_backend_report report;
    double clock = platform_seconds();
    if (begin_step(world, &clock) != SHOVE_OK || step_physics(world, &report) != SHOVE_OK)
        return world->status;
    clock = platform_seconds();
    shove_status status = end_step(world, &report, &clock);
    if (status != SHOVE_OK)
        return status;
    FOR_EACH_HOOK (world, row, stepped)
        row->def->on.stepped(world);
    if (is_time_to_collect(world))
        classes_collect(world);
    return SHOVE_OK;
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
    FOR_EACH_HOOK (world, row, prepare)
        if (row->def->on.prepare(world) != SHOVE_OK)
            return world->status;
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

static bool list_stages(shove_world *world, const shove_backend_report *report) {
    bool whole = true;
    world->stages.count = 0;
    for (const system_row *row = world_lasting(world)->first.next; row; row = row->next)
        if (row->def->stage)
            whole &= ARRAY_PUSH(world->allocator, world->stages, ((shove_stage_time){row->def->stage, row->seconds}));
    whole &= ARRAY_PUSH(world->allocator, world->stages, ((shove_stage_time){"mobilities", world->mobility_seconds}));
    for (size_t i = 0; i < report->stage_count; i++)
        whole &= ARRAY_PUSH(world->allocator, world->stages, report->stages[i]);
    return whole && ARRAY_PUSH(world->allocator, world->stages, ((shove_stage_time){"events", world->event_seconds}));
}

const shove_profile *shove_last_profile(shove_world *world) {
    shove_backend_report report;
    world->backend->report(world->physics, &report);
    if (!list_stages(world, &report)) {
        world_finish(world, fail_for_memory(world));
        return NULL;
    }
    world->profile =
        (shove_profile){world->backend->name, report.threads,      report.simd,          report.awake_bodies,
                        report.contacts,      report.islands,      world->stages.items,  world->stages.count,
                        report.efforts,       report.effort_count, report.shared_seconds};
    return &world->profile;
}
