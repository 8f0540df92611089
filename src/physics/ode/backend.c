/* The ODE back end's table, and the calls that concern it as a whole. */
#include "base/hash.h"
#include "base/platform/platform.h"
#include "physics/ode/bodies/bodies.h"
#include "physics/ode/bodies/geoms.h"
#include "physics/ode/bodies/sleep.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/joints/joints.h"
#include "physics/ode/library.h"
#include "physics/ode/queries.h"
#include "physics/ode/step.h"
#include "shove/ode.h"

static void warn_of_settings(const ode_backend *self) {
    if (self->def.threads > 1 || self->def.jobs.start)
        ode_warn(self, "the ode back end runs on one thread, so \"threads\" and \"jobs\" have no effect");
    if (self->def.simd != SHOVE_SIMD_AUTO)
        ode_warn(self, "the ode back end has no choice of vector instructions, so \"simd\" has no effect");
    if (self->def.allocator.allocate)
        ode_warn(self, "ODE takes its own memory from the C library, and not from \"allocator\"");
}

static shove_status create(const shove_backend_def *def, void **backend) {
    ode_backend *self = memory_allocate(&def->allocator, 1, sizeof *self);
    if (!self)
        return SHOVE_OUT_OF_MEMORY;
    self->def = *def;
    self->allocator = &self->def.allocator;
    self->kernels = collide_kernels_for(platform_widest_simd());
    self->free_body = SHOVE_NO_BODY;
    shove_status status = ode_open(self);
    if (status != SHOVE_OK) {
        memory_release(&def->allocator, self);
        return status;
    }
    warn_of_settings(self);
    *backend = self;
    return SHOVE_OK;
}

static void destroy(void *backend) {
    ode_backend *self = backend;
    const shove_allocator allocator = self->def.allocator;
    ode_enter(self);
    for (uint32_t id = 1; id < self->parts.count; id++)
        ode_destroy_geom(self, &self->parts.items[id]);
    ode_close(self);
    ode_leave(self);
    for (int which = 0; which < TREE_COUNT; which++)
        tree_release(&self->trees[which], &allocator);
    void *blocks[] = {self->bodies.items,
                      self->parts.items,
                      self->touches.items,
                      self->joints.items,
                      self->touch_links.items,
                      self->joint_links.items,
                      self->awake.items,
                      self->sorting.items,
                      self->nearby.items,
                      self->pairs.items,
                      self->contacts.items,
                      self->runs.items,
                      self->feedback.items,
                      self->triangles.items,
                      self->points.items,
                      self->events.items,
                      self->moved.items,
                      self->work.items,
                      self};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        memory_release(&allocator, blocks[i]);
}

static void set_sleep(void *backend, bool allowed) {
    ode_backend *self = backend;
    self->def.sleep = allowed;
    for (shove_body id = 0; !allowed && id < self->bodies.count; id++)
        ode_wake(self, id);
}

static void report(const void *backend, shove_backend_report *out) {
    const ode_backend *self = backend;
    *out = (shove_backend_report){.threads = 1,
                                  .simd = SHOVE_SIMD_SCALAR,
                                  .awake_bodies = self->awake.count,
                                  .contacts = self->contacts.count,
                                  .islands = self->islands,
                                  .stages = self->stages,
                                  .stage_count = self->step ? STAGE_COUNT : 0,
                                  .events = self->events.items,
                                  .event_count = self->reported_events,
                                  .moved = self->moved.items,
                                  .moved_count = self->moved.count,
                                  .work = self->work.items,
                                  .work_count = self->work.count};
}

/* ODE carries no forces from step to step, only its seed. */
static uint64_t hash_state(const void *backend, uint64_t hash) {
    const ode_backend *self = backend;
    for (shove_body id = 0; id < self->bodies.count; id++) {
        const ode_body *body = &self->bodies.items[id];
        if (!body->def.shape)
            continue;
        dquat turn = body->state.pose.rotation;
        const dvec3 values[] = {body->state.pose.position,
                                {turn.x, turn.y, turn.z},
                                {turn.w, body->idle, body->awake},
                                body->state.velocity,
                                body->state.angular_velocity,
                                body->force,
                                body->torque};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            hash = hash_dvec3(hash, values[i]);
    }
    return hash_word(hash, self->seed);
}

const shove_backend *shove_ode_backend(void) {
    static const shove_backend table = {
        .name = "ode",
        .create = create,
        .destroy = destroy,
        .set_sleep = set_sleep,
        .step = ode_step,
        .report = report,
        .hash = hash_state,
        .add_body = ode_add_body,
        .redefine_body = ode_redefine_body,
        .remove_body = ode_remove_body,
        .get_state = ode_get_state,
        .previous_pose = ode_previous_pose,
        .set_pose = ode_set_pose,
        .set_velocity = ode_set_velocity,
        .add_force = ode_add_force,
        .add_impulse = ode_add_impulse,
        .is_asleep = ode_is_asleep,
        .wake = ode_wake,
        .set_stopped = ode_set_stopped,
        .refilter = ode_refilter,
        .contacts = ode_contacts,
        .add_constraint = ode_add_constraint,
        .redefine_constraint = ode_redefine_constraint,
        .remove_constraint = ode_remove_constraint,
        .constraint_load = ode_constraint_load,
        .cast_ray = ode_cast_ray,
        .cast_shape = ode_cast_shape,
        .overlap = ode_overlap,
    };
    return &table;
}
