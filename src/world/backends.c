#include "world/backends.h"

#include "geometry/build.h"
#include "world/events.h"
#include "world/interactions.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/objects.h"
#include "world/systems.h"

shove_status backend_start(shove_world *world, const shove_backend **backend, void **physics) {
    const shove_backend *chosen = *backend ? *backend : shove_native_backend();
    const shove_world_def *wanted = &world->def;
    shove_backend_def def = {wanted->allocator, wanted->jobs,   wanted->threads, wanted->simd,
                             wanted->sleep,     class_response, world_warn,      world};
    shove_status status = chosen->create(&def, physics);
    *backend = chosen;
    if (status == SHOVE_OUT_OF_MEMORY)
        return fail_for_memory(world);
    if (status == SHOVE_UNSUPPORTED && wanted->simd != SHOVE_SIMD_AUTO)
        return world_fail(world, status, "\"simd\" names instructions that this build or CPU does not have");
    return status == SHOVE_OK ? status : world_fail(world, status, "the %s back end could not start", chosen->name);
}

/* What is to become of a constraint's handle. */
typedef struct new_handle {
    shove_constraint *kept_at, handle;
} new_handle;

/* The world as the new back end is building it.  */
typedef struct migration {
    const shove_backend *backend;
    void *physics;
    shove_body *bodies; /* by slot */

    ARRAY(new_handle) handles;
    const shove_allocator *allocator;
    shove_status status; /* of copying the constraints */
} migration;

static shove_status refused_by(shove_world *world, const migration *to, shove_status status, const char *what) {
    if (status == SHOVE_OUT_OF_MEMORY)
        return fail_for_memory(world);
    return status ? world_fail(world, status, "the %s back end could not take %s", to->backend->name, what) : status;
}

static shove_status copy_body(shove_world *world, const migration *to, const object *it) {
    shove_object_def def;
    shove_body_state state;
    body_plan plan;
    object_describe(world, it, &def);
    if (body_plan_make(world, &def, &plan) != SHOVE_OK)
        return world->status;
    shape_release(plan.body.shape);
    plan.body.shape = it->collider; /* the same geometry, and the one that the object keeps alive */
    plan.body.tag = id_of(world, it);
    world->backend->get_state(world->physics, it->body, &state);
    shove_body *body = &to->bodies[slot_of(it)];
    shove_status status = to->backend->add_body(to->physics, &plan.body, &state, body);
    if (status == SHOVE_OK && it->stopped)
        to->backend->set_stopped(to->physics, *body, true);
    return refused_by(world, to, status, "a body");
}

static void copy_constraint(void *context, const held_constraint *it) {
    migration *to = context;
    if (!it->def || to->status != SHOVE_OK)
        return;
    shove_constraint_def def = *it->def;
    new_handle made = {it->handle};
    def.a = to->bodies[it->ends[0]];
    def.b = to->bodies[it->ends[1]];
    to->status = to->backend->add_constraint(to->physics, &def, &made.handle);
    if (to->status == SHOVE_OK && !ARRAY_PUSH(to->allocator, to->handles, made))
        to->status = SHOVE_OUT_OF_MEMORY;
}

static shove_status copy_world(shove_world *world, migration *to) {
    to->bodies[0] = SHOVE_NO_BODY;
    FOR_EACH_SLOT (&world->objects, slot) {
        to->bodies[slot] = SHOVE_NO_BODY;
        if (has_body(object_at(world, slot)) && copy_body(world, to, object_at(world, slot)) != SHOVE_OK)
            return world->status;
    }
    FOR_EACH_SLOT (&world->joints, slot) {
        const joint *it = joint_at(world, slot);
        shove_constraint_def def = joint_constraint(world, it);
        if (it->constraint != NO_CONSTRAINT)
            copy_constraint(to,
                            &(held_constraint){&joint_at(world, slot)->constraint, &def, {it->ends[0], it->ends[1]}});
    }
    SYSTEMS_CALL(world, list_constraints, copy_constraint, to);
    return refused_by(world, to, to->status, "a joint");
}

static void move_in(shove_world *world, const migration *to) {
    FOR_EACH_HOOK (world, row, switching)
        row->def->on.switching(world);
    FOR_EACH_SLOT (&world->objects, slot)
        object_at(world, slot)->body = to->bodies[slot];
    for (uint32_t i = 0; i < to->handles.count; i++)
        *to->handles.items[i].kept_at = to->handles.items[i].handle;
    world->backend->destroy(world->physics);
    world->backend = world->def.backend = to->backend;
    world->physics = to->physics;
    events_expect_recount(world);
}

shove_status backend_switch(shove_world *world, const shove_backend *backend) {
    migration to = {.backend = backend, .allocator = world->allocator};
    if (backend_start(world, &to.backend, &to.physics) != SHOVE_OK)
        return world->status;
    to.bodies = memory_allocate(world->allocator, (size_t)world->objects.slots + 1, sizeof *to.bodies);
    shove_status status = to.bodies ? copy_world(world, &to) : fail_for_memory(world);
    if (to.bodies && status == SHOVE_OK)
        move_in(world, &to);
    else
        to.backend->destroy(to.physics);
    memory_release(world->allocator, to.bodies);
    ARRAY_RELEASE(world->allocator, to.handles);
    return status;
}

shove_status shove_switch_backend(shove_world *world, const shove_backend *backend) {
    return world_finish(world, backend_switch(world, backend));
}
