/* One step: find contacts, hand ODE its joints, let it solve and integrate, and take the result. */
#include "physics/ode/step.h"

#include "base/platform/platform.h"
#include "physics/ode/bodies/motion.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/bodies/sleep.h"
#include "physics/ode/contacts/contact_joints.h"
#include "physics/ode/contacts/contacts.h"
#include "physics/ode/contacts/pairs.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/continuous/sweeps.h"
#include "physics/ode/joints/joints.h"
#include "physics/ode/library.h"
#include "physics/ode/overlap/depenetration.h"
#include "physics/ode/work.h"

#include <string.h>

static void end_stage(ode_backend *self, int stage, double *since) {
    static const char *const names[STAGE_COUNT] = {"pairs", "contacts", "constraints", "solve", "finish"};
    double now = platform_seconds();
    self->stages[stage] = (shove_stage_time){names[stage], now - *since};
    *since = now;
}

static bool is_ok(const ode_backend *self) { return !self->failed && !self->out_of_memory; }

static void run(ode_backend *self, void (*task)(ode_backend *self)) {
    if (is_ok(self) && !ode_attempt(self, task))
        self->failed = true;
}

/* ODE's colliders keep nothing between calls, so a pair on which one asserts can go to Shove's instead. */
static void run_colliders(ode_backend *self, void (*task)(ode_backend *self)) {
    self->next_pair = 0;
    self->pair_asserted = false;
    while (is_ok(self) && !ode_attempt(self, task)) {
        self->failed = self->pair_asserted;
        self->pair_asserted = true;
        self->warning = "ODE could not collide a pair of shapes, so Shove's collision layer did";
    }
}

static void constrain(ode_backend *self) {
    size_t records = self->contacts.count + ode_list_joints(self);
    ode_count_work(self);
    self->out_of_memory |= !ARRAY_RESERVE(self->allocator, self->feedback, records) ||
                           !ARRAY_RESERVE(self->allocator, self->moved, self->awake.count) ||
                           !ode_reserve_events(self, self->runs.count);
    if (self->out_of_memory)
        return;
    for (uint32_t i = 0; i < self->awake.count; i++)
        ode_send_forces(self, &self->bodies.items[self->awake.items[i]], self->gravity);
    self->feedback.count = self->contacts.count;
    ode_join_contacts(self);
    ode_join_joints(self);
}

static void solve(ode_backend *self) {
    self->out_of_memory = !dWorldQuickStep(self->world, self->seconds);
    dJointGroupEmpty(self->step_joints);
}

/* The bodies have moved, so this cannot fail. A sensor that is crossed while memory is short goes unnoticed. */
static void finish(ode_backend *self) {
    ode_read_contacts(self);
    ode_read_joints(self);
    for (uint32_t i = 0; i < self->awake.count; i++)
        ode_read_body(self, &self->bodies.items[self->awake.items[i]]);
    ode_sweep(self);
    if (self->out_of_memory)
        self->warning = "memory ran out, so a fast body crossed a sensor unnoticed";
    self->out_of_memory = false;
    self->awake_tree_stale = true;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        ode_body *body = &self->bodies.items[self->awake.items[i]];
        ode_place_parts(self, body);
        self->moved.items[self->moved.count++] = body->def.tag;
    }
    ode_review_touches(self);
    ode_update_sleep(self);
    self->reported_events = self->events.count;
}

static void begin(ode_backend *self, double seconds, dvec3 gravity) {
    self->events.count -= self->reported_events;
    if (self->events.count)
        memmove(self->events.items, self->events.items + self->reported_events,
                self->events.count * sizeof *self->events.items);
    self->reported_events = self->moved.count = self->pairs.count = self->contacts.count = 0;
    if (!is_zero(dvec3_sub(gravity, self->gravity)))
        for (shove_body id = 0; id < self->bodies.count; id++)
            ode_wake(self, id);
    self->step++;
    self->seconds = seconds;
    self->gravity = gravity;
    self->out_of_memory = !dAllocateODEDataForThread((unsigned)dAllocateMaskAll); /* a world may change threads */
}

shove_status ode_step(void *backend, double seconds, shove_vec3 gravity) {
    ode_backend *self = backend;
    ode_enter(self);
    double since = platform_seconds();
    begin(self, seconds, gravity);
    run_colliders(self, ode_pair_resting);
    run(self, ode_pair_awake);
    end_stage(self, STAGE_PAIRS, &since);
    run_colliders(self, ode_collide_pairs);
    run(self, ode_depenetrate);
    end_stage(self, STAGE_CONTACTS, &since);
    run(self, constrain);
    end_stage(self, STAGE_CONSTRAINTS, &since);
    run(self, solve);
    end_stage(self, STAGE_SOLVE, &since);
    bool stepped = is_ok(self);
    if (stepped)
        finish(self);
    end_stage(self, STAGE_FINISH, &since);
    ode_leave(self);
    if (self->failed)
        self->warning = "an assertion failed inside ODE; the world is as it was, and runs again on a new back end";
    if (self->warning)
        ode_warn(self, self->warning);
    self->warning = NULL;
    return stepped ? SHOVE_OK : self->failed ? SHOVE_UNSUPPORTED : SHOVE_OUT_OF_MEMORY;
}
