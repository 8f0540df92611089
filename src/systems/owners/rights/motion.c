/* Velocities, forces and impulses from an owner. Each costs what a push of no distance would. */
#include "world/objects/motion.h"
#include "systems/characters/character.h"
#include "systems/owners/effort.h"
#include "systems/owners/rights/gate.h"
#include "world/objects/objects.h"

/* What is left of `now` once it has been slowed to the nearest it can get to `wanted`. Slowing is free. */
static dvec3 slowed_towards(dvec3 now, dvec3 wanted) {
    double along = dvec3_dot(now, wanted), whole = dvec3_dot(now, now);
    return along >= whole ? now : dvec3_scale(now, fmax(along, 0) / whole);
}

static shove_status launch_platform(const actor *who, object *it, const dvec3 *velocity, const dvec3 *spin) {
    shove_object_def def;
    object_describe(who->world, it, &def);
    def.velocity = velocity ? *velocity : def.velocity;
    def.angular_velocity = spin ? *spin : def.angular_velocity;
    if (payer_of(it) != who->account)
        return change_object(who, it, &def, NULL);
    limit_platform(who, reach_from(it->collider, it->center), &def.velocity, &def.angular_velocity);
    return object_launch(who->world, it, &def.velocity, &def.angular_velocity);
}

static shove_status set_spin(const actor *who, object *it, const shove_body_state *state, dvec3 wanted) {
    shove_body_def body;
    if (!takes_spin(it))
        return SHOVE_OK;
    if (object_body(who->world, it, &body) != SHOVE_OK)
        return who->world->status;
    double most = who->limits.max_speed / reach_from(it->collider, it->center);
    wanted =
        no_longer_than(without_locked(wanted, body.locked >> 3), fmax(most, dvec3_length(state->angular_velocity)));
    dvec3 kept = slowed_towards(state->angular_velocity, wanted), change = dvec3_sub(wanted, kept);
    double share =
        account_pay(who->world, who->account, effort_of_spinning(&body, dquat_unrotate(state->pose.rotation, change)));
    wanted = share < 1 ? dvec3_add_scaled(kept, change, share) : wanted;
    return object_launch(who->world, it, NULL, &wanted);
}

shove_status launch_object(const actor *who, object *it, const dvec3 *velocity, const dvec3 *spin) {
    if (it->mobility == SHOVE_SCRIPTED)
        return launch_platform(who, it, velocity, spin);
    if (it->motion != SHOVE_MOTION_DYNAMIC)
        return SHOVE_OK;
    shove_body_state state = object_state(who->world, it);
    if (spin)
        return set_spin(who, it, &state, *spin);
    dvec3 wanted = no_longer_than(without_locked(*velocity, SETTING(it, uint32_t, locked)),
                                  top_speed_of(who->world, &who->limits, it, state.velocity));
    dvec3 kept = slowed_towards(state.velocity, wanted), change = dvec3_sub(wanted, kept);
    double share = account_pay(who->world, who->account, it->mass * dvec3_length(change));
    wanted = share < 1 ? dvec3_add_scaled(kept, change, share) : wanted;
    return object_launch(who->world, it, &wanted, NULL);
}

typedef struct load {
    const char *name;
    bool instant; /* an impulse, not a force */
    dvec3 linear, angular;
    const dvec3 *point;
} load;

/* The share of the load that keeps the object within the speed caps. */
static double share_within_caps(const actor *who, const object *it, const load *given, double seconds) {
    dvec3 velocity = object_state(who->world, it).velocity, change = dvec3_scale(given->linear, seconds / it->mass);
    double most = top_speed_of(who->world, &who->limits, it, velocity), share = 1;
    double a = dvec3_dot(change, change), b = dvec3_dot(change, velocity);
    if (a > 0 && dvec3_length(dvec3_add(velocity, change)) > most)
        share = (sqrt(b * b + a * fmax(most * most - dvec3_dot(velocity, velocity), 0)) - b) / a;
    double turn = dvec3_length(given->angular) * seconds, most_turn = SHOVE_MAX_SPIN * it->least_moment;
    return turn * share > most_turn ? most_turn / turn : share;
}

static shove_status apply(shove_world *world, const char *owner, shove_id id, load given) {
    actor who;
    object *it = object_to_edit(world, owner, id, &who);
    if (!it || !check_vector(world, given.name, given.linear, SHOVE_MAX_FORCE) ||
        !check_vector(world, given.name, given.angular, SHOVE_MAX_FORCE) ||
        (given.point && !check_vector(world, "point", *given.point, SHOVE_MAX_POSITION)))
        return world->status;
    if (!is_simulated(it)) /* a stopped body would save forces up */
        return SHOVE_OK;
    if (!takes_spin(it))
        given.angular = DVEC3_ZERO;
    else if (given.point)
        given.angular =
            dvec3_cross(dvec3_sub(*given.point, pose_point(object_frame(world, it), it->center)), given.linear);
    double spin = 0, seconds = given.instant ? 1 : step_seconds(world);
    if (object_spin_effort(world, it, given.angular, &spin) != SHOVE_OK)
        return world->status;
    double share = share_within_caps(&who, it, &given, seconds);
    share *= account_pay(world, who.account, (dvec3_length(given.linear) + spin) * seconds * share);
    if (!(share > 0))
        return SHOVE_OK;
    (given.instant ? world->backend->add_impulse : world->backend->add_force)(
        world->physics, it->body, dvec3_scale(given.linear, share), dvec3_scale(given.angular, share));
    if (it->mobility == SHOVE_CHARACTER)
        character_note_pushed(it);
    return SHOVE_OK;
}

static shove_status add_load(shove_world *world, const char *owner, shove_id id, load given) {
    return world_finish_for(world, id, apply(world, owner, id, given));
}

shove_status shove_add_force_as(shove_world *world, const char *owner, shove_id id, shove_vec3 force,
                                const shove_vec3 *point) {
    if (is_level(owner))
        return point ? shove_add_force_at(world, id, force, *point) : shove_add_force(world, id, force);
    return add_load(world, owner, id, (load){"force", .linear = force, .point = point});
}

shove_status shove_add_impulse_as(shove_world *world, const char *owner, shove_id id, shove_vec3 impulse,
                                  const shove_vec3 *point) {
    if (is_level(owner))
        return point ? shove_add_impulse_at(world, id, impulse, *point) : shove_add_impulse(world, id, impulse);
    return add_load(world, owner, id, (load){"impulse", true, .linear = impulse, .point = point});
}

shove_status shove_add_torque_as(shove_world *world, const char *owner, shove_id id, shove_vec3 torque) {
    return is_level(owner) ? shove_add_torque(world, id, torque)
                           : add_load(world, owner, id, (load){"torque", .angular = torque});
}

shove_status shove_add_angular_impulse_as(shove_world *world, const char *owner, shove_id id,
                                          shove_vec3 angular_impulse) {
    return is_level(owner) ? shove_add_angular_impulse(world, id, angular_impulse)
                           : add_load(world, owner, id, (load){"angular_impulse", true, .angular = angular_impulse});
}
