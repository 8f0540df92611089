#include "world/objects/objects.h"

#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/pose.h"
#include "world/shapes/shapes.h"
#include "world/systems.h"
#include <string.h>

/* A frozen scripted object keeps its velocities in its settings, for when it thaws. */
static bool stores_velocity(const shove_object_def *def) { return def->frozen && def->mobility == SHOVE_SCRIPTED; }

void object_describe(const shove_world *world, const object *it, shove_object_def *def) {
    settings_unpack(SHOVE_KIND_OBJECT, &it->settings, def);
    shove_body_state state = object_state(world, it);
    def->name = it->entry.name;
    def->position = state.pose.position;
    def->rotation = state.pose.rotation;
    if (!stores_velocity(def)) {
        /* Far out on a spinning carrier, a rider may be faster than any attribute can say. */
        def->velocity = has_body(it) ? state.velocity : no_longer_than(state.velocity, 0.999 * SHOVE_MAX_SPEED);
        def->angular_velocity = state.angular_velocity;
    }
    for (row_cursor at = settings_rows(SHOVE_KIND_OBJECT, &it->settings); rows_next(&at);)
        if (at.row->field.type == SHOVE_TYPE_ID && !shove_exists(world, *id_in(at.row, def)))
            *id_in(at.row, def) = SHOVE_NO_ID;
    if (handler_of(it->mobility)->rides && !it->carrier)
        def->attached_to = SHOVE_NO_ID;
    SYSTEMS_CALL(world, describe, it, def);
}

/* `rows` has each row of `def` that is not at its default, and loses those that are kept elsewhere. */
static inline bool pack_rows(shove_world *world, const object *it, const shove_object_def *def, row_set *rows,
                             settings *packed) {
    const field_table *table = field_table_of(SHOVE_KIND_OBJECT);
    for (row_cursor at = rows_in(table, rows->words); rows_next(&at);) {
        bool velocity = at.row->effect == EFFECT_VELOCITY || at.row->effect == EFFECT_SPIN;
        if (at.row->unstored >> def->mobility & 1 && !(velocity && stores_velocity(def)))
            rows_remove(rows, (size_t)(at.row - table->rows));
    }
    return settings_pack_rows(&world->texts, SHOVE_KIND_OBJECT, def, rows, &it->settings, packed);
}

/* A rider's pose is kept relative to its carrier. */
static bool pack(shove_world *world, const object *it, const shove_object_def *def, row_set *rows, settings *packed) {
    if (!def->attached_to || !handler_of(def->mobility)->rides)
        return pack_rows(world, it, def, rows, packed);
    shove_pose carrier = object_state(world, object_of(world, def->attached_to)).pose;
    shove_pose pose = pose_relative(carrier, (shove_pose){def->position, def->rotation});
    shove_object_def riding = *def;
    riding.position = pose.position;
    riding.rotation = pose.rotation;
    rows_that_differ(SHOVE_KIND_OBJECT, &riding, rows);
    return pack_rows(world, it, &riding, rows, packed);
}

static shove_body_state state_for(const shove_object_def *def, const shove_body_def *body) {
    shove_body_state state = {{def->position, handler_of(def->mobility)->upright ? DQUAT_IDENTITY : def->rotation}};
    if (body->motion != SHOVE_MOTION_STATIC) {
        state.velocity = body->locked ? without_locked(def->velocity, body->locked) : def->velocity;
        state.angular_velocity =
            body->locked ? without_locked(def->angular_velocity, body->locked >> 3) : def->angular_velocity;
    }
    return state;
}

static shove_status add_body(shove_world *world, object *it, const shove_body_def *def, const shove_body_state *state) {
    shove_body body = SHOVE_NO_BODY;
    shove_status status = world->backend->add_body(world->physics, def, state, &body);
    if (status != SHOVE_OK)
        return fail_if_backend_did(world, status, "add a body");
    it->body = body;
    status = is_jointed(it) ? joints_engage(world, it) : SHOVE_OK;
    if (status != SHOVE_OK) {
        joints_disengage(world, it);
        world->backend->remove_body(world->physics, it->body);
        it->body = SHOVE_NO_BODY;
    }
    return status;
}

static shove_status change_body(shove_world *world, object *it, const shove_body_def *def,
                                const shove_body_state *state) {
    shove_status status = world->backend->redefine_body(world->physics, it->body, def);
    if (status != SHOVE_OK)
        return fail_if_backend_did(world, status, "change a body");
    shove_body_state now;
    world->backend->get_state(world->physics, it->body, &now);
    if (!same_pose(now.pose, state->pose))
        world->backend->set_pose(world->physics, it->body, &state->pose);
    if (!same_vector(now.velocity, state->velocity) || !same_vector(now.angular_velocity, state->angular_velocity))
        world->backend->set_velocity(world->physics, it->body, state->velocity, state->angular_velocity);
    return SHOVE_OK;
}

static void remove_body(shove_world *world, object *it) {
    if (!has_body(it))
        return;
    SYSTEMS_CALL(world, losing_body, it);
    joints_disengage(world, it);
    world->backend->remove_body(world->physics, it->body);
    it->body = SHOVE_NO_BODY;
    it->stopped = false;
}

/* The one part of a change that can fail after the plan is made. */
static inline __attribute__((always_inline)) shove_status apply_body(shove_world *world, object *it,
                                                                     const shove_object_def *def, body_plan *plan) {
    if (!handler_of(def->mobility)->has_body) {
        remove_body(world, it);
        return SHOVE_OK;
    }
    plan->body.tag = id_of(world, it);
    shove_body_state state = state_for(def, &plan->body);
    return has_body(it) ? change_body(world, it, &plan->body, &state) : add_body(world, it, &plan->body, &state);
}

/* Lets go of all that the object's attributes gave it, apart from its body and its controller. */
static void shed_attributes(shove_world *world, object *it) {
    const mobility_handler *handler = handler_of(it->mobility);
    if (handler->end)
        handler->end(world, it);
    SYSTEMS_CALL(world, leave, it);
    shape_release(it->collider);
    settings_release(&world->texts, SHOVE_KIND_OBJECT, &it->settings);
}

static void swap_mobility(shove_world *world, object *it, shove_mobility mobility, void *controller) {
    if (handler_of(it->mobility)->quit)
        handler_of(it->mobility)->quit(world, it);
    object_deactivate(world, it);
    slab_return(&world->texts.blocks, it->controller, handler_of(it->mobility)->controller_size);
    it->controller = controller;
    it->mobility = (uint8_t)mobility;
}

static void adopt_plan(object *it, const body_plan *plan) {
    it->collider = has_body(it) ? plan->body.shape : NULL;
    it->motion = (uint8_t)plan->body.motion;
    it->center = plan->body.center_of_mass;
    it->mass = plan->body.mass;
    it->least_moment = (float)least_moment(&plan->body);
    it->class_index = plan->class_index;
    it->part_classes = plan->part_classes;
    it->compound = it->collider && shape_part_count(it->collider) > 1;
    if (!has_body(it))
        shape_release(plan->body.shape);
}

static shove_status check_carrier(shove_world *world, const shove_object_def *def) {
    if (def->attached_to && !registry_find(&world->objects, def->attached_to))
        return world_fail(world, SHOVE_NOT_FOUND, "\"attached_to\" names no object");
    return SHOVE_OK;
}

/* Lets the mobility and the systems refuse or amend the attributes, and plans the body. */
static inline shove_status prepare(shove_world *world, const object *it, shove_object_def *def, body_plan *plan) {
    const mobility_handler *handler = handler_of(def->mobility);
    def->name = it->entry.name;
    if (handler_of(it->mobility)->rides && !handler->rides)
        def->attached_to = SHOVE_NO_ID;
    if (def->looks && !check_shape(world, def->looks))
        return SHOVE_INVALID;
    shove_status status = handler->prepare ? handler->prepare(world, it, def) : SHOVE_OK;
    status = status ? status : systems_check(world, def);
    SYSTEMS_TRY(status, world, admit, def);
    return status ? status : body_plan_make(world, def, plan);
}

shove_status object_check(shove_world *world, const object *it, const shove_object_def *given) {
    static const object BLANK = {.body = SHOVE_NO_BODY, .mobility = SHOVE_SCENERY};
    const mobility_handler *handler = handler_of(given->mobility);
    shove_object_def def = *given;
    body_plan plan;
    if (!it && !def_import(SHOVE_KIND_OBJECT, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (check_carrier(world, &def) || (handler->prepare && handler->prepare(world, it ? it : &BLANK, &def)) ||
        systems_check(world, &def) || body_plan_draft(world, &def, &plan))
        return world->status;
    shape_release(plan.body.shape);
    return SHOVE_OK;
}

/* What a change may fail to get, held until the object takes it over. */
typedef struct resources {
    settings settings;
    void *controller; /* null unless the mobility is new and has one */
} resources;

/* The last step of a change that can fail. It then changes nothing, and releases the plan's shape. */
static inline shove_status acquire(shove_world *world, object *it, const shove_object_def *def, row_set *given,
                                   body_plan *plan, resources *got) {
    size_t controller_size = def->mobility != it->mobility ? handler_of(def->mobility)->controller_size : 0;
    *got = (resources){.controller =
                           controller_size ? slab_take(world->allocator, &world->texts.blocks, controller_size) : NULL};
    shove_status status = (got->controller || !controller_size) && pack(world, it, def, given, &got->settings)
                              ? apply_body(world, it, def, plan)
                              : fail_for_memory(world);
    if (status != SHOVE_OK) {
        settings_release(&world->texts, SHOVE_KIND_OBJECT, &got->settings);
        slab_return(&world->texts.blocks, got->controller, controller_size);
        shape_release(plan->body.shape);
    }
    return status;
}

/* The object has its mobility, its body and its settings, and nothing else of any earlier attributes. */
static inline void take_attributes(shove_world *world, object *it, const shove_object_def *def, const body_plan *plan) {
    adopt_plan(it, plan);
    SYSTEMS_CALL(world, enter, it);
    if (handler_of(def->mobility)->start)
        handler_of(def->mobility)->start(world, it, def);
}

static inline void announce(shove_world *world, object *it, const shove_object_def *def, bool new_mobility,
                            bool new_motion) {
    SYSTEMS_CALL(world, changed, it, def, new_mobility, new_motion);
    object_review_stop(world, it);
    object_review_activity(world, it);
}

shove_status object_configure(shove_world *world, object *it, shove_object_def *def) {
    body_plan plan;
    if (check_carrier(world, def) != SHOVE_OK || prepare(world, it, def, &plan) != SHOVE_OK)
        return world->status;
    SYSTEMS_CALL(world, change_mass, it, def, plan.body.mass);
    bool new_mobility = def->mobility != it->mobility, new_motion = plan.body.motion != it->motion;
    bool jointed = is_jointed(it), was_upright = handler_of(it->mobility)->upright;
    shove_pose frame = jointed ? object_frame(world, it) : POSE_IDENTITY;
    resources got;
    row_set given;
    rows_that_differ(SHOVE_KIND_OBJECT, def, &given);
    shove_status status = acquire(world, it, def, &given, &plan, &got);
    if (status != SHOVE_OK)
        return status;
    shed_attributes(world, it);
    it->settings = got.settings;
    if (new_mobility)
        swap_mobility(world, it, def->mobility, got.controller);
    take_attributes(world, it, def, &plan);
    if (jointed &&
        handler_of(def->mobility)->upright != was_upright) /* its frame has turned, and its joints must not */
        joints_move_frames(world, it, dquat_mul(dquat_conjugate(object_frame(world, it).rotation), frame.rotation),
                           (dvec3){1, 1, 1});
    announce(world, it, def, new_mobility, new_motion);
    return SHOVE_OK;
}

/* `object_configure` for a blank record, which has nothing to undo. `given` has the rows that are not at their
 * defaults. */
static shove_status configure_new(shove_world *world, object *it, shove_object_def *def, row_set *given) {
    body_plan plan;
    resources got;
    if (prepare(world, it, def, &plan) != SHOVE_OK)
        return world->status;
    if (handler_of(def->mobility)->prepare)
        rows_that_differ(SHOVE_KIND_OBJECT, def, given);
    shove_status status = acquire(world, it, def, given, &plan, &got);
    if (status != SHOVE_OK)
        return status;
    it->settings = got.settings;
    it->controller = got.controller;
    it->mobility = (uint8_t)def->mobility;
    take_attributes(world, it, def, &plan);
    announce(world, it, def, false, false);
    it->spawned = true;
    return SHOVE_OK;
}

void object_remove(shove_world *world, object *it) {
    SYSTEMS_CALL(world, removing, id_of(world, it));
    for (int end = 0; end < 2; end++)
        while (it->joints[end])
            joint_remove(world, joint_at(world, it->joints[end]));
    SYSTEMS_CALL(world, removed, it);
    remove_body(world, it);
    shed_attributes(world, it);
    swap_mobility(world, it, SHOVE_SCENERY, NULL);
    record_remove(world, &world->objects, slot_of(it));
}

shove_status object_spawn(shove_world *world, const shove_object_def *given, shove_id *id) {
    shove_object_def def;
    row_set rows;
    if (!object_def_import(&def, given, &rows, world_refusal(world)))
        return fail_as_worded(world);
    if (check_carrier(world, &def) != SHOVE_OK)
        return world->status;
    uint32_t slot = record_add(world, &world->objects, def.name);
    if (!slot)
        return world->status;
    object *it = object_at(world, slot);
    it->body = SHOVE_NO_BODY;
    it->mobility = SHOVE_SCENERY;
    shove_status status = configure_new(world, it, &def, &rows);
    if (status != SHOVE_OK) {
        record_cancel(world, &world->objects, slot);
        return status;
    }
    *id = id_of(world, it);
    SYSTEMS_CALL(world, spawned, *id);
    return SHOVE_OK;
}

shove_id shove_spawn(shove_world *world, const shove_object_def *def) {
    shove_id id = SHOVE_NO_ID;
    world_finish(world, object_spawn(world, def, &id));
    return id;
}

shove_status shove_describe(shove_world *world, shove_id id, shove_object_def *def) {
    const object *it = object_lookup(world, id);
    if (!it)
        return world_finish(world, SHOVE_NOT_FOUND);
    if (!check_given(def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    object_describe(world, it, def);
    return SHOVE_OK;
}
