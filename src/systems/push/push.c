#include "systems/push/push.h"

#include "systems/owners/effort.h"
#include "systems/push/rules.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "systems/tanks/tanks.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"

DECLARE_SYSTEM(PUSH);

/* It keeps only the last result, for the caller to read. */
const system_def PUSH_SYSTEM = {.state_size = sizeof(shove_push_result)};

/* One push, with its impulses in world axes. */
typedef struct push_job {
    shove_world *world;
    shove_push_settings settings;
    object *pusher, *target;
    shove_body_state target_state;
    dvec3 linear, angular;
} push_job;

static shove_push_outcome permission(const push_job *job) {
    const object *target = job->target;
    if (!has_body(target) || !is_simulated(target))
        return SHOVE_PUSH_IMMOVABLE;
    const char *owner = account_name(job->world, job->pusher->account);
    bool owns_target = job->pusher->account == target->account,
         is_target = owner && (owns_target || owner == target->entry.name);
    if (target->mobility == SHOVE_CHARACTER && SETTING(target, bool, admin) && !is_target)
        return SHOVE_PUSH_ADMIN;
    uint32_t slot = room_holding(job->world, job->target_state.pose.position, occupant_of(job->world, target)->room);
    const shove_room_def *around = slot ? &room_at(job->world, slot)->def : NULL;
    if (around && around->no_push && owner != around->owner && !owns_target)
        return SHOVE_PUSH_NO_PUSH_ROOM;
    return SHOVE_PUSH_ALLOWED;
}

static shove_status measure(const push_job *job, push_demand *demand) {
    shove_pose pose = job->target_state.pose;
    dvec3 gap = dvec3_sub(pose.position, object_state(job->world, job->pusher).pose.position);
    *demand = (push_demand){dvec3_length(job->linear), dvec3_length(job->angular), .distance = dvec3_length(gap),
                            .pusher_mass = job->pusher->mass};
    return job->settings.rules == SHOVE_PUSH_FAIR
               ? object_spin_effort(job->world, job->target, job->angular, &demand->spin_effort)
               : SHOVE_OK;
}

/* Takes the cost from the tanks, and leaves in `job` the impulses that it bought. */
static shove_status pay(push_job *job, const push_demand *demand) {
    shove_world *world = job->world;
    const shove_push_settings *push = &job->settings;
    bool fair = push->rules == SHOVE_PUSH_FAIR;
    double capacity = tank_capacity(push, job->pusher->mass);
    const push_funds before = {capacity * tank_fill(world, job->pusher), account_energy(world, job->pusher->account)};
    push_funds left = before;
    push_scales scales = fair ? fair_push(push, demand, &left) : classic_push(push, demand, &left);
    if (left.pusher < before.pusher && !tank_set_fill(world, job->pusher, left.pusher / capacity))
        return fail_for_memory(world);
    if (left.owner < before.owner)
        account_leave_energy(world, job->pusher->account, left.owner);
    job->linear = dvec3_scale(job->linear, scales.linear);
    job->angular = takes_spin(job->target) ? dvec3_scale(job->angular, scales.angular) : DVEC3_ZERO;
    return SHOVE_OK;
}

static bool rides_on(const shove_world *world, const object *rider, const object *carrier) {
    while (handler_of(rider->mobility)->rides && rider->carrier) {
        rider = object_at(world, rider->carrier);
        if (rider == carrier)
            return true;
    }
    return false;
}

/* The cap is on the sum of a step's thrusts, so what it cuts from one still counts against the next. */
static dvec3 velocity_after_thrust(const push_job *job, dvec3 change) {
    step_thrust *thrust = &((character *)job->target->controller)->thrust;
    dvec3 velocity = job->target_state.velocity;
    if (thrust->step != job->world->steps)
        *thrust = (step_thrust){job->world->steps};
    thrust->fastest = fmax(thrust->fastest, dvec3_length(velocity));
    dvec3 wanted = dvec3_add(dvec3_add(velocity, thrust->excess), change);
    dvec3 allowed = no_longer_than(wanted, fmax(job->settings.max_attachment_speed, thrust->fastest));
    thrust->excess = dvec3_sub(wanted, allowed);
    return allowed;
}

/* Cuts the linear impulse to what the speed caps allow, and tells the controller of it. */
static void pass_through_controller(push_job *job) {
    object *it = job->target;
    dvec3 velocity = job->target_state.velocity;
    dvec3 change = without_locked(dvec3_scale(job->linear, 1 / it->mass), SETTING(it, uint32_t, locked));
    if (is_zero(change))
        return;
    dvec3 after =
        rides_on(job->world, job->pusher, it)
            ? velocity_after_thrust(job, change)
            : no_longer_than(dvec3_add(velocity, change), fmax(job->settings.max_pushed_speed, dvec3_length(velocity)));
    change = dvec3_sub(after, velocity);
    job->linear = dvec3_scale(change, it->mass);
    character_note_shoved(it, change);
}

/* A push that came to nothing does not even wake its target. */
static void deliver(push_job *job) {
    const object *it = job->target;
    if (it->mobility == SHOVE_CHARACTER)
        pass_through_controller(job);
    job->linear = no_longer_than(job->linear, SHOVE_MAX_SPEED * it->mass);
    job->angular = no_longer_than(job->angular, MOST_SPIN_CHANGE * it->least_moment);
    if (!is_zero(job->linear) || !is_zero(job->angular))
        job->world->backend->add_impulse(job->world->physics, it->body, job->linear, job->angular);
}

static object *find_object(shove_world *world, const char *role, shove_id id) {
    object *it = registry_find(&world->objects, id);
    if (!it)
        world_fail(world, SHOVE_NOT_FOUND, "\"%s\" names no object", role);
    return it;
}

static shove_status check_pusher(const principal *who, const object *pusher) {
    bool allowed = !who->account || pusher->account == who->account;
    return allowed ? SHOVE_OK : FORBID(who, "\"pusher\" must be an object of \"%.100s\"", who->name);
}

static shove_status push(const principal *who, const shove_push_def *def, shove_push_result *result) {
    shove_world *world = who->world;
    push_job job = {world, push_settings_of(world), find_object(world, "pusher", def->pusher)};
    job.target = job.pusher ? find_object(world, "target", def->target) : NULL;
    if (!job.target || check_pusher(who, job.pusher) != SHOVE_OK ||
        !check_vector(world, "linear", def->linear, SHOVE_MAX_PUSH) ||
        !check_vector(world, "angular", def->angular, SHOVE_MAX_PUSH))
        return world->status;
    if (!rooms_refresh(world))
        return fail_for_memory(world);
    job.target_state = object_state(world, job.target);
    dquat frame = def->local_frame ? job.target_state.pose.rotation : DQUAT_IDENTITY;
    job.linear = dquat_rotate(frame, def->linear);
    job.angular = dquat_rotate(frame, def->angular);
    shove_push_outcome outcome = permission(&job);
    if (outcome != SHOVE_PUSH_ALLOWED) {
        *result = (shove_push_result){outcome};
        return SHOVE_OK;
    }
    push_demand demand;
    if (measure(&job, &demand) != SHOVE_OK || pay(&job, &demand) != SHOVE_OK)
        return world->status;
    deliver(&job);
    *result = (shove_push_result){outcome, job.linear, job.angular};
    return SHOVE_OK;
}

const shove_push_result *push_for(const principal *who, const shove_push_def *def) {
    shove_push_result *result = SYSTEM_STATE(who->world, PUSH);
    return push(who, def, result) == SHOVE_OK ? result : NULL;
}
