#include "world/backends.h"

#include "geometry/build.h"
#include "systems/characters/character.h"
#include "systems/crush/crush.h"
#include "world/events.h"
#include "world/interactions.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/objects.h"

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

/* The world as the new back end is building it. The arrays are by slot, and for passages by crush. */
typedef struct migration {
    const shove_backend *backend;
    void *physics;
    shove_body *bodies;
    shove_constraint *constraints, *passages;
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
    shove_body *body = &to->bodies[slot_of(world, it)];
    shove_status status = to->backend->add_body(to->physics, &plan.body, &state, body);
    if (status == SHOVE_OK && it->stopped)
        to->backend->set_stopped(to->physics, *body, true);
    return refused_by(world, to, status, "a body");
}

static shove_status copy_world(shove_world *world, const migration *to) {
    to->bodies[0] = SHOVE_NO_BODY;
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        to->bodies[slot] = SHOVE_NO_BODY;
        if (has_body(object_at(world, slot)) && copy_body(world, to, object_at(world, slot)) != SHOVE_OK)
            return world->status;
    }
    shove_status status = SHOVE_OK;
    for (uint32_t slot = world->joints.first; slot && !status; slot = joint_at(world, slot)->entry.order.next) {
        const joint *it = joint_at(world, slot);
        shove_constraint_def def = joint_constraint(world, it);
        def.a = to->bodies[it->ends[0]];
        def.b = to->bodies[it->ends[1]];
        to->constraints[slot] = NO_CONSTRAINT;
        if (it->constraint != NO_CONSTRAINT)
            status = to->backend->add_constraint(to->physics, &def, &to->constraints[slot]);
    }
    for (uint32_t i = 0; i < world->crushes.count && !status; i++) {
        const crush *it = &world->crushes.items[i];
        shove_constraint_def def = crush_passage(to->bodies[id_slot(it->mover)], to->bodies[id_slot(it->victim)]);
        to->passages[i] = NO_CONSTRAINT;
        if (it->passage != NO_CONSTRAINT)
            status = to->backend->add_constraint(to->physics, &def, &to->passages[i]);
    }
    return refused_by(world, to, status, "a joint");
}

static void move_in(shove_world *world, const migration *to) {
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next) {
        object *it = object_at(world, slot);
        if (it->mobility == SHOVE_CHARACTER)
            character_lift_legs(world, it);
        it->body = to->bodies[slot];
    }
    for (uint32_t slot = world->joints.first; slot; slot = joint_at(world, slot)->entry.order.next)
        joint_at(world, slot)->constraint = to->constraints[slot];
    for (uint32_t i = 0; i < world->crushes.count; i++)
        world->crushes.items[i].passage = to->passages[i];
    world->backend->destroy(world->physics);
    world->backend = world->def.backend = to->backend;
    world->physics = to->physics;
    events_expect_recount(world);
}

shove_status backend_switch(shove_world *world, const shove_backend *backend) {
    migration to = {.backend = backend};
    if (backend_start(world, &to.backend, &to.physics) != SHOVE_OK)
        return world->status;
    to.bodies = memory_allocate(world->allocator, (size_t)world->objects.slots + 1, sizeof *to.bodies);
    to.constraints = memory_allocate(world->allocator, world->joints.slots, sizeof *to.constraints);
    to.passages = memory_allocate(world->allocator, world->crushes.count, sizeof *to.passages);
    bool has_room = to.bodies && to.constraints && to.passages;
    shove_status status = has_room ? copy_world(world, &to) : fail_for_memory(world);
    if (has_room && status == SHOVE_OK)
        move_in(world, &to);
    else
        to.backend->destroy(to.physics);
    memory_release(world->allocator, to.bodies);
    memory_release(world->allocator, to.constraints);
    memory_release(world->allocator, to.passages);
    return status;
}

shove_status shove_switch_backend(shove_world *world, const shove_backend *backend) {
    return world_finish(world, backend_switch(world, backend));
}
