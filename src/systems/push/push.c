/* A push from start to end: who may push whom, what it costs, and how the target takes it. */
#include "systems/characters/character.h"
#include "systems/owners/accounts.h"
#include "systems/owners/effort.h"
#include "systems/owners/rights/gate.h"
#include "systems/push/rules.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "systems/tanks/tanks.h"
#include "world/objects/body.h"
#include "world/objects/motion.h"

DECLARE_SYSTEM(PUSH);

/* It keeps only the last result, for the caller to read. */
const system_def PUSH_SYSTEM = {.state_size = sizeof(shove_push_result)};

/* One push, with its impulses in world axes. */
typedef struct push_act {
    shove_world *world;
    shove_push_settings settings;
    object *pusher, *target;
    shove_body_state target_state;
    dvec3 linear, angular;
} push_act;

static shove_push_outcome permission(const push_act *act) {
    const object *target = act->target;
    if (!has_body(target) || !is_simulated(target))
        return SHOVE_PUSH_IMMOVABLE;
    const char *owner = account_name(act->world, act->pusher->account);
    bool owns_target = act->pusher->account == target->account,
         is_target = owner && (owns_target || owner == target->entry.name);
    if (target->mobility == SHOVE_CHARACTER && SETTING(target, bool, admin) && !is_target)
        return SHOVE_PUSH_ADMIN;
    uint32_t slot = room_holding(act->world, act->target_state.pose.position, occupant_of(act->world, target)->room);
    const shove_room_def *around = slot ? &room_at(act->world, slot)->def : NULL;
    if (around && around->no_push && owner != around->owner && !owns_target)
        return SHOVE_PUSH_NO_PUSH_ROOM;
    return SHOVE_PUSH_ALLOWED;
}

static shove_status measure(const push_act *act, push_demand *demand) {
    shove_pose pose = act->target_state.pose;
    dvec3 gap = dvec3_sub(pose.position, object_state(act->world, act->pusher).pose.position);
    *demand = (push_demand){dvec3_length(act->linear), dvec3_length(act->angular), .distance = dvec3_length(gap),
                            .pusher_mass = act->pusher->mass};
    return act->settings.rules == SHOVE_PUSH_FAIR
               ? object_spin_effort(act->world, act->target, act->angular, &demand->spin_effort)
               : SHOVE_OK;
}

/* Takes the cost from the tanks, and leaves in `act` the impulses that it bought. */
static shove_status pay(push_act *act, const push_demand *demand) {
    shove_world *world = act->world;
    const shove_push_settings *push = &act->settings;
    bool fair = push->rules == SHOVE_PUSH_FAIR;
    double capacity = tank_capacity(push, act->pusher->mass);
    const push_funds before = {capacity * tank_fill(world, act->pusher), account_energy(world, act->pusher->account)};
    push_funds left = before;
    push_scales scales = fair ? fair_push(push, demand, &left) : classic_push(push, demand, &left);
    if (left.pusher < before.pusher && !tank_set_fill(world, act->pusher, left.pusher / capacity))
        return fail_for_memory(world);
    if (left.owner < before.owner)
        account_leave_energy(world, act->pusher->account, left.owner);
    act->linear = dvec3_scale(act->linear, scales.linear);
    act->angular = takes_spin(act->target) ? dvec3_scale(act->angular, scales.angular) : DVEC3_ZERO;
    return SHOVE_OK;
}

static bool rides_on(const shove_world *world, const object *rider, const object *carrier) {
    while (rider->mobility == SHOVE_ATTACHED && rider->carrier) {
        rider = object_at(world, rider->carrier);
        if (rider == carrier)
            return true;
    }
    return false;
}

/* The cap is on the sum of a step's thrusts, so what it cuts from one still counts against the next. */
static dvec3 velocity_after_thrust(const push_act *act, dvec3 change) {
    step_thrust *thrust = &((character *)act->target->controller)->thrust;
    dvec3 velocity = act->target_state.velocity;
    if (thrust->step != act->world->steps)
        *thrust = (step_thrust){act->world->steps};
    thrust->fastest = fmax(thrust->fastest, dvec3_length(velocity));
    dvec3 wanted = dvec3_add(dvec3_add(velocity, thrust->excess), change);
    dvec3 allowed = no_longer_than(wanted, fmax(act->settings.max_attachment_speed, thrust->fastest));
    thrust->excess = dvec3_sub(wanted, allowed);
    return allowed;
}

/* Cuts the linear impulse to what the speed caps allow, and tells the controller of it. */
static void pass_through_controller(push_act *act) {
    object *it = act->target;
    dvec3 velocity = act->target_state.velocity;
    dvec3 change = without_locked(dvec3_scale(act->linear, 1 / it->mass), SETTING(it, uint32_t, locked));
    if (is_zero(change))
        return;
    dvec3 after =
        rides_on(act->world, act->pusher, it)
            ? velocity_after_thrust(act, change)
            : no_longer_than(dvec3_add(velocity, change), fmax(act->settings.max_pushed_speed, dvec3_length(velocity)));
    change = dvec3_sub(after, velocity);
    act->linear = dvec3_scale(change, it->mass);
    character_note_shoved(it, change);
}

/* A push that came to nothing does not even wake its target. */
static void deliver(push_act *act) {
    const object *it = act->target;
    if (it->mobility == SHOVE_CHARACTER)
        pass_through_controller(act);
    act->linear = no_longer_than(act->linear, SHOVE_MAX_SPEED * it->mass);
    act->angular = no_longer_than(act->angular, MOST_SPIN_CHANGE * it->least_moment);
    if (!is_zero(act->linear) || !is_zero(act->angular))
        act->world->backend->add_impulse(act->world->physics, it->body, act->linear, act->angular);
}

static object *party(shove_world *world, const char *role, shove_id id) {
    object *it = registry_find(&world->objects, id);
    if (!it)
        world_fail(world, SHOVE_NOT_FOUND, "\"%s\" names no object", role);
    return it;
}

static shove_status check_pusher(shove_world *world, const char *owner, const object *pusher) {
    actor who;
    if (is_level(owner))
        return SHOVE_OK;
    if (actor_start(world, owner, &who) != SHOVE_OK)
        return world->status;
    return pusher->account == who.account ? SHOVE_OK
                                          : FORBID(&who, "\"pusher\" must be an object of \"%.100s\"", who.name);
}

static shove_status push(shove_world *world, const char *owner, const shove_push_def *given,
                         shove_push_result *result) {
    shove_push_def def = SHOVE_PUSH();
    if (!struct_import(&def, sizeof def, given, world_refusal(world)))
        return fail_as_worded(world);
    push_act act = {world, push_settings_of(world), party(world, "pusher", def.pusher)};
    act.target = act.pusher ? party(world, "target", def.target) : NULL;
    if (!act.target || check_pusher(world, owner, act.pusher) != SHOVE_OK ||
        !check_vector(world, "linear", def.linear, SHOVE_MAX_PUSH) ||
        !check_vector(world, "angular", def.angular, SHOVE_MAX_PUSH))
        return world->status;
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    act.target_state = object_state(world, act.target);
    dquat frame = def.local_frame ? act.target_state.pose.rotation : DQUAT_IDENTITY;
    act.linear = dquat_rotate(frame, def.linear);
    act.angular = dquat_rotate(frame, def.angular);
    shove_push_outcome outcome = permission(&act);
    if (outcome != SHOVE_PUSH_ALLOWED) {
        *result = (shove_push_result){outcome};
        return SHOVE_OK;
    }
    push_demand demand;
    if (measure(&act, &demand) != SHOVE_OK || pay(&act, &demand) != SHOVE_OK)
        return world->status;
    deliver(&act);
    *result = (shove_push_result){outcome, act.linear, act.angular};
    return SHOVE_OK;
}

const shove_push_result *shove_push_as(shove_world *world, const char *owner, const shove_push_def *def) {
    shove_push_result *result = SYSTEM_STATE(world, PUSH);
    return world_finish(world, push(world, owner, def, result)) == SHOVE_OK ? result : NULL;
}

const shove_push_result *shove_push(shove_world *world, const shove_push_def *def) {
    return shove_push_as(world, NULL, def);
}
