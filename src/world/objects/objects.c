#include "world/objects/objects.h"

#include "systems/characters/character.h"
#include "systems/crush/crush.h"
#include "systems/owners/accounts.h"
#include "systems/owners/effort.h"
#include "systems/owners/throttle.h"
#include "systems/paths/followers.h"
#include "systems/rooms/rooms.h"
#include "systems/tanks/tanks.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/moulds.h"
#include "world/shapes/shapes.h"

#include <string.h>

/* A frozen scripted object keeps its velocities in its settings, for when it thaws. */
static bool stores_velocity(const shove_object_def *def) { return def->frozen && def->mobility == SHOVE_SCRIPTED; }

void object_describe(const shove_world *world, const object *it, shove_object_def *def) {
    settings_unpack(SHOVE_KIND_OBJECT, &it->settings, def);
    shove_body_state state = object_state(world, it);
    def->name = it->entry.name;
    def->watched = list_is_linked(it->as_watched);
    def->energy = tank_fill(world, it);
    def->detaches_as = it->mobility == SHOVE_ATTACHED ? it->former_mobility : SHOVE_ATTACHED;
    def->position = state.pose.position;
    def->rotation = state.pose.rotation;
    if (!stores_velocity(def)) {
        /* Far out on a spinning carrier, a rider may be faster than any attribute can say. */
        def->velocity = has_body(it) ? state.velocity : no_longer_than(state.velocity, 0.999 * SHOVE_MAX_SPEED);
        def->angular_velocity = state.angular_velocity;
    }
    if (it->mobility == SHOVE_ON_PATH)
        def->path_time = follower_time(it);
    if (!shove_exists(world, def->attached_to) || (it->mobility == SHOVE_ATTACHED && !it->carrier))
        def->attached_to = SHOVE_NO_ID;
}

static uint64_t rows_kept_elsewhere(const shove_object_def *def) {
    const mobility_handler *handler = handler_of(def->mobility);
    uint64_t rows = ROW_BIT(OBJECT_ROW_NAME) | ROW_BIT(OBJECT_ROW_WATCHED) | ROW_BIT(OBJECT_ROW_DETACHES_AS);
    if (handler->has_body)
        rows |= ROW_BIT(OBJECT_ROW_POSITION) | (handler->upright ? 0 : ROW_BIT(OBJECT_ROW_ROTATION));
    if (!stores_velocity(def))
        rows |= ROW_BIT(OBJECT_ROW_VELOCITY) | ROW_BIT(OBJECT_ROW_SPIN);
    return def->mobility == SHOVE_ON_PATH ? rows | ROW_BIT(OBJECT_ROW_PATH_TIME) : rows;
}

static inline bool pack_as_it_is(shove_world *world, const object *it, const shove_object_def *def, uint64_t given,
                                 settings *packed) {
    return settings_pack_rows(&world->texts, SHOVE_KIND_OBJECT, def, given & ~rows_kept_elsewhere(def), &it->settings,
                              packed);
}

/* A rider's pose is kept relative to its carrier. */
static bool pack_riding(shove_world *world, const object *it, const shove_object_def *def, settings *packed) {
    shove_pose carrier = object_state(world, object_at(world, id_slot(def->attached_to))).pose;
    shove_pose pose = pose_relative(carrier, (shove_pose){def->position, def->rotation});
    shove_object_def riding = *def;
    riding.position = pose.position;
    riding.rotation = pose.rotation;
    return pack_as_it_is(world, it, &riding, rows_that_differ(SHOVE_KIND_OBJECT, &riding), packed);
}

/* `given` has each row of `def` that is not at its default. */
static inline bool pack(shove_world *world, const object *it, const shove_object_def *def, uint64_t given,
                        settings *packed) {
    if (def->mobility == SHOVE_ATTACHED && def->attached_to)
        return pack_riding(world, it, def, packed);
    return pack_as_it_is(world, it, def, given, packed);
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

/* Takes the legs of the characters that stand on the object off it. */
static void shed_standers(shove_world *world, object *it) {
    for (uint32_t slot = it->riders, next = 0; slot; slot = next) {
        object *rider = object_at(world, slot);
        next = rider->as_rider.next;
        if (rider->mobility == SHOVE_CHARACTER)
            character_lift_legs(world, rider);
    }
}

static void remove_body(shove_world *world, object *it) {
    if (!has_body(it))
        return;
    if (it->mobility == SHOVE_CHARACTER)
        character_lift_legs(world, it);
    shed_standers(world, it);
    crush_forget(world, it);
    joints_disengage(world, it);
    world->backend->remove_body(world->physics, it->body);
    it->body = SHOVE_NO_BODY;
    it->stopped = it->room_stopped = false;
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

static bool can_hold_back(const object *it) {
    uint32_t locked = settings_may_have(&it->settings, OBJECT_ROW_LOCKED) ? SETTING(it, uint32_t, locked) : 0;
    return it->collider && (it->motion != SHOVE_MOTION_DYNAMIC || (locked & SHOVE_LOCK_MOVE));
}

/* Lets go of all that the object's attributes gave it, apart from its body and its driver. */
static void shed_attributes(shove_world *world, object *it) {
    const mobility_handler *handler = handler_of(it->mobility);
    if (handler->end)
        handler->end(world, it);
    accounts_leave(world, it);
    world->immovable_count -= can_hold_back(it);
    shape_release(it->collider);
    settings_release(&world->texts, SHOVE_KIND_OBJECT, &it->settings);
}

static void swap_mobility(shove_world *world, object *it, shove_mobility mobility, void *driver) {
    if (it->mobility == SHOVE_CHARACTER)
        character_lift_legs(world, it);
    duty_leave(world, it);
    slab_return(&world->texts.blocks, it->driver, handler_of(it->mobility)->driver_size);
    it->driver = driver;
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

static inline __attribute__((always_inline)) shove_status prepare(shove_world *world, const object *it,
                                                                  shove_object_def *def, uint32_t *account) {
    if (def->attached_to && !registry_find(&world->objects, def->attached_to))
        return world_fail(world, SHOVE_NOT_FOUND, "\"attached_to\" names no object");
    if (it->mobility == SHOVE_ATTACHED && def->mobility != SHOVE_ATTACHED)
        def->attached_to = SHOVE_NO_ID;
    if (def->looks && !check_shape(world, def->looks))
        return world->status;
    const mobility_handler *handler = handler_of(def->mobility);
    if (handler->prepare && handler->prepare(world, it, def) != SHOVE_OK)
        return world->status;
    const char *owner = owner_named_by(def);
    bool opened =
        (!owner || account_open(world, owner, account)) && (!def->paid_by || account_open(world, def->paid_by, NULL));
    return opened ? SHOVE_OK : fail_for_memory(world);
}

/* What a change may fail to get, held until the object takes it over. */
typedef struct belongings {
    settings settings;
    void *driver; /* null unless the mobility is new and has one */
} belongings;

/* The last step of a change that can fail. It then changes nothing, and releases the plan's shape. */
static inline shove_status acquire(shove_world *world, object *it, const shove_object_def *def, uint64_t given,
                                   body_plan *plan, belongings *got) {
    size_t driver_size = def->mobility != it->mobility ? handler_of(def->mobility)->driver_size : 0;
    *got = (belongings){.driver = driver_size ? slab_take(world->allocator, &world->texts.blocks, driver_size) : NULL};
    shove_status status = (got->driver || !driver_size) && pack(world, it, def, given, &got->settings)
                              ? apply_body(world, it, def, plan)
                              : fail_for_memory(world);
    if (status != SHOVE_OK) {
        settings_release(&world->texts, SHOVE_KIND_OBJECT, &got->settings);
        slab_return(&world->texts.blocks, got->driver, driver_size);
        shape_release(plan->body.shape);
    }
    return status;
}

/* The object has its mobility, its body and its settings, and nothing else of any earlier attributes. */
static inline void take_attributes(shove_world *world, object *it, const shove_object_def *def, const body_plan *plan,
                                   uint32_t account) {
    it->tank_time = world->seconds;
    it->former_mobility = (uint8_t)def->detaches_as;
    adopt_plan(it, plan);
    world->immovable_count += can_hold_back(it);
    accounts_enter(world, it, account);
    if (handler_of(def->mobility)->start)
        handler_of(def->mobility)->start(world, it, def);
}

shove_status object_configure(shove_world *world, object *it, shove_object_def *def) {
    body_plan plan;
    uint32_t account = 0;
    if (prepare(world, it, def, &account) != SHOVE_OK || body_plan_make(world, def, &plan) != SHOVE_OK)
        return world->status;
    def->energy = tank_fill_at_mass(world, it, def->energy, plan.body.mass);
    bool new_mobility = def->mobility != it->mobility, new_motion = plan.body.motion != it->motion;
    bool jointed = is_jointed(it), was_upright = handler_of(it->mobility)->upright;
    bool changes_hands = it->account != account;
    shove_pose frame = jointed ? object_frame(world, it) : POSE_IDENTITY;
    belongings got;
    shove_status status = acquire(world, it, def, rows_that_differ(SHOVE_KIND_OBJECT, def), &plan, &got);
    if (status != SHOVE_OK)
        return status;
    shed_attributes(world, it);
    it->settings = got.settings;
    if (new_mobility)
        swap_mobility(world, it, def->mobility, got.driver);
    take_attributes(world, it, def, &plan, account);
    if (jointed &&
        handler_of(def->mobility)->upright != was_upright) /* its frame has turned, and its joints must not */
        joints_move_frames(world, it, dquat_mul(dquat_conjugate(object_frame(world, it).rotation), frame.rotation),
                           (dvec3){1, 1, 1});
    if (new_mobility || new_motion)
        crush_forget(world, it);
    object_watch(world, it, def->watched);
    rooms_place(world, it);
    if (jointed && new_motion)
        rooms_review_partners(world, it);
    throttle_apply(world, it);
    duty_update(world, it);
    if (changes_hands)
        extensions_script_changed(world, id_of(world, it));
    return SHOVE_OK;
}

/* `object_configure` for a blank record, which has nothing to undo. `given` is as for `pack`. */
static shove_status configure_new(shove_world *world, object *it, shove_object_def *def, uint64_t given) {
    uint32_t account = 0;
    if (prepare(world, it, def, &account) != SHOVE_OK)
        return world->status;
    if (handler_of(def->mobility)->prepare)
        given = rows_that_differ(SHOVE_KIND_OBJECT, def);
    body_plan made, *plan = mould_recall(world, def, given);
    if (!plan) {
        plan = &made;
        if (body_plan_make(world, def, plan) != SHOVE_OK)
            return world->status;
        mould_remember(world, def, given, plan);
    }
    belongings got;
    shove_status status = acquire(world, it, def, given, plan, &got);
    if (status != SHOVE_OK)
        return status;
    it->settings = got.settings;
    it->driver = got.driver;
    it->mobility = (uint8_t)def->mobility;
    it->has_tank = true;
    take_attributes(world, it, def, plan, account);
    object_watch(world, it, def->watched);
    rooms_place(world, it);
    if (account)
        throttle_apply(world, it);
    if (def->mobility != SHOVE_RIGID)
        duty_update(world, it);
    return SHOVE_OK;
}

void object_watch(shove_world *world, object *it, bool watched) {
    if (watched == list_is_linked(it->as_watched))
        return;
    (watched ? list_append : list_unlink)(&world->objects, offsetof(object, as_watched), &world->watched,
                                          slot_of(world, it));
}

void object_strand(shove_world *world, object *it) {
    shove_pose pose = object_state(world, it).pose;
    rider_move(world, it, 0);
    object_place(world, it, pose);
}

static void shed_riders(shove_world *world, object *it) {
    shed_standers(world, it);
    while (it->riders) {
        object *rider = object_at(world, it->riders);
        if (object_detach(world, rider) != SHOVE_OK)
            object_strand(world, rider);
    }
}

void object_remove(shove_world *world, object *it) {
    extensions_removing(world, id_of(world, it));
    shed_riders(world, it);
    for (int end = 0; end < 2; end++)
        while (it->joints[end])
            joint_remove(world, joint_at(world, it->joints[end]));
    object_watch(world, it, false);
    rooms_forget(world, it);
    remove_body(world, it);
    shed_attributes(world, it);
    swap_mobility(world, it, SHOVE_SCENERY, NULL);
    record_remove(world, &world->objects, slot_of(world, it));
}

shove_status object_spawn(shove_world *world, const shove_object_def *given, shove_id *id) {
    shove_object_def def;
    uint64_t rows = 0;
    if (!object_def_import(&def, given, &rows, world_refusal(world)))
        return fail_as_worded(world);
    if (def.attached_to && !registry_find(&world->objects, def.attached_to))
        return world_fail(world, SHOVE_NOT_FOUND, "\"attached_to\" names no object");
    uint32_t slot = record_add(world, &world->objects, def.name);
    if (!slot)
        return world->status;
    object *it = object_at(world, slot);
    it->body = SHOVE_NO_BODY;
    it->mobility = SHOVE_SCENERY;
    shove_status status = configure_new(world, it, &def, rows);
    if (status != SHOVE_OK) {
        record_cancel(world, &world->objects, slot);
        return status;
    }
    *id = id_of(world, it);
    extensions_spawned(world, *id);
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
