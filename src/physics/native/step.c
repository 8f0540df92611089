#include "physics/native/step.h"

#include "base/math/arithmetic.h"
#include "base/platform/platform.h"
#include "physics/native/assembly/forces.h"
#include "physics/native/assembly/members.h"
#include "physics/native/assembly/regroup.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/breaking/brakes.h"
#include "physics/native/breaking/trials.h"
#include "physics/native/broad/pairs.h"
#include "physics/native/broad/parts.h"
#include "physics/native/continuous/driven_meshes.h"
#include "physics/native/continuous/rebound.h"
#include "physics/native/joints/active.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/narrow/events.h"
#include "physics/native/narrow/parking.h"
#include "physics/native/narrow/update.h"
#include "physics/native/overlap/escapes.h"
#include "physics/native/overlap/resolve.h"
#include "physics/native/overlap/sunken.h"
#include "physics/native/plan/plan.h"
#include "physics/native/scratch.h"
#include "physics/native/solve.h"
#include "physics/native/work.h"

/* Each stage goes on only if the one before had its memory. */
static bool run_stage(native *self, step_stage stage, bool (*run)(native *self), bool proceed) {
    double start = platform_seconds();
    proceed = proceed && run(self);
    self->stage_times[stage].seconds += platform_seconds() - start;
    return proceed;
}

/* Any worker may get any group, so all are given the capacity that one has needed. A steady step then never
 * allocates. */
static bool level_workspaces(native *self) {
    uint32_t threads = jobs_threads(self->pool);
    bool leveled = true;
    for (uint32_t i = 0; threads > 1 && i < 2 * threads; i++) {
        const workspace *from = &self->workspaces[i % threads];
        workspace *to = &self->workspaces[(i + 1) % threads];
#define MATCH(member) leveled &= ARRAY_RESERVE(self->allocator, to->member, memory_wanted_for(from->member.capacity));
        FOR_EACH_WORKSPACE_ARRAY(MATCH)
    }
    return leveled;
}

static bool find_pairs(native *self) {
    if (!assemblies_regroup(self))
        return false;
    assemblies_begin_step(self);
    return pairs_add_new(self, !self->retrying);
}

static bool update_pairs(native *self) {
    bool widened = false;
    return pairs_update(self) && (self->retrying || rebounds_widen(self, &widened)) &&
           (!widened || (pairs_add_new(self, false) && pairs_update(self)));
}

/* A wall that was just placed has now woken what it touches. It rests at once, so that it stops fast bodies in this
 * step. */
static bool collide(native *self) {
    if (!overlaps_recall(self) || !update_pairs(self))
        return false;
    bool new_ground = heightfield_was_placed(self);
    bodies_rest_disturbed(self);
    return broad_settle(&self->broad) && overlaps_resolve(self) && (self->retrying || sunken_find(self, new_ground));
}

/* The last round's results stand, whatever they have overloaded; the next step breaks that. */
static bool try_islands(native *self) {
    double share = self->break_rounds < SINGLE_BREAK_ROUNDS ? 1 : SHATTER_SHARE;
    self->retrying = false;
    return !self->plan.may_break || (groups_solve(self, true) && (self->break_rounds++ == MOST_BREAK_ROUNDS ||
                                                                  trials_judge(self, share, &self->retrying)));
}

static bool solve(native *self) {
    if (!plan_conclude(self) || !groups_solve(self, false))
        return false;
    work_finish(self);
    return assemblies_end_step(self);
}

static bool finish(native *self) {
    bool reported = pairs_report(self) && level_workspaces(self);
    for (uint32_t i = 0; i < self->plan.sleepers.count; i++)
        body_sleep(self, self->plan.sleepers.items[i]);
    pairs_retire(self);
    bodies_clear_forces(self);
    driven_meshes_keep_sides(self);
    sunken_raise(self);
    return joints_review(self) && reported && !self->out_of_memory;
}

static bool run_stages(native *self) {
    bool done = !self->out_of_memory && work_begin(self);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        self->stage_times[stage].seconds = 0;
    self->break_rounds = 0;
    do {
        done = run_stage(self, STAGE_BROAD, find_pairs, done);
        done = run_stage(self, STAGE_NARROW, collide, done);
        done = run_stage(self, STAGE_PLAN, plan_step, done);
        done = run_stage(self, STAGE_SOLVE, try_islands, done);
    } while (done && self->retrying);
    self->retrying = false;
    done = run_stage(self, STAGE_SOLVE, solve, done);
    done = run_stage(self, STAGE_EVENTS, finish, done);
    brakes_release(self);
    return done;
}

/* Boxes and loads are prepared for a step like the last, so they are redone if this one differs. */
static void adopt_settings(native *self, float seconds, vec3 gravity) {
    bool new_gravity = gravity.x != self->gravity.x || gravity.y != self->gravity.y || gravity.z != self->gravity.z;
    if (!new_gravity && seconds == self->seconds)
        return;
    self->seconds = seconds;
    self->gravity = gravity;
    for (uint32_t id = 1; new_gravity && id < self->bodies.count; id++)
        body_wake(self, id);
    for (uint32_t index = 1; new_gravity && index < self->assemblies.count; index++)
        assembly_perturb(self, index);
    for (uint32_t i = 0; i < self->awake.count; i++)
        body_changed(self, self->awake.items[i]);
    for (uint32_t i = 0; i < self->driven.count; i++)
        parts_activate(self, self->driven.items[i]);
}

shove_status native_step(void *backend, double seconds, shove_vec3 gravity) {
    native *self = backend;
    fenv_t host_environment = arithmetic_reset();
    double shared_before = jobs_shared_seconds(self->pool);
    self->step++;
    self->events.count = self->moved.count = self->island_efforts.count = 0;
    contacts_forget_index(self);
    scratch_trim(self);
    adopt_settings(self, (float)seconds, vec3_from(gravity));
    bool done = run_stages(self);
    if (!done)
        self->moved.count = 0;
    self->out_of_memory = false;
    self->shared_seconds = jobs_shared_seconds(self->pool) - shared_before;
    jobs_release(self->pool);
    arithmetic_restore(&host_environment);
    return done ? SHOVE_OK : SHOVE_OUT_OF_MEMORY;
}

shove_status native_prepare(void *backend) {
    native *self = backend;
    if (!assemblies_regroup(self))
        return SHOVE_OUT_OF_MEMORY;
    /* Before the first step nothing sleeps, so a new static body has nobody to wake. */
    if (self->step == 0)
        bodies_rest_disturbed(self);
    contacts_forget_index(self);
    bool done = pairs_add_new(self, false);
    jobs_release(self->pool);
    if (done && self->step == 0)
        pairs_park_resting(self);
    return done ? SHOVE_OK : SHOVE_OUT_OF_MEMORY;
}
