#include "systems/owners/rights/motion.h"

#include "systems/owners/effort.h"
#include "systems/owners/rights/changes.h"
#include "systems/owners/rights/draft.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

/* What is left of `now` once it has been slowed to the nearest it can get to `wanted`. Slowing is free. */
static dvec3 slowed_towards(dvec3 now, dvec3 wanted) {
    double along = dvec3_dot(now, wanted), whole = dvec3_dot(now, now);
    return along >= whole ? now : dvec3_scale(now, fmax(along, 0) / whole);
}

static shove_status launch_platform(const principal *who, object *it, const dvec3 *velocity, const dvec3 *spin) {
    shove_object_def def;
    object_describe(who->world, it, &def);
    def.velocity = velocity ? *velocity : def.velocity;
    def.angular_velocity = spin ? *spin : def.angular_velocity;
    if (payer_of(it) != who->account)
        return object_configure_for(who, it, &def);
    limit_platform(who, reach_from(it->collider, it->center), &def.velocity, &def.angular_velocity);
    return object_launch(who->world, it, &def.velocity, &def.angular_velocity);
}

static shove_status set_spin(const principal *who, object *it, const shove_body_state *state, dvec3 wanted) {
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

shove_status object_launch_for(const principal *who, object *it, const dvec3 *velocity, const dvec3 *spin) {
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

/* The share of the load that keeps the object within the speed caps. */
static double share_within_caps(const principal *who, const object *it, const applied_load *given, double seconds) {
    dvec3 velocity = object_state(who->world, it).velocity, change = dvec3_scale(given->linear, seconds / it->mass);
    double most = top_speed_of(who->world, &who->limits, it, velocity), share = 1;
    double a = dvec3_dot(change, change), b = dvec3_dot(change, velocity);
    if (a > 0 && dvec3_length(dvec3_add(velocity, change)) > most)
        share = (sqrt(b * b + a * fmax(most * most - dvec3_dot(velocity, velocity), 0)) - b) / a;
    double turn = dvec3_length(given->angular) * seconds, most_turn = SHOVE_MAX_SPIN * it->least_moment;
    return turn * share > most_turn ? most_turn / turn : share;
}

shove_status object_add_load_for(const principal *who, object *it, const applied_load *asked) {
    shove_world *world = who->world;
    if (!who->account)
        return object_add_load(world, it, asked);
    if (!is_simulated(it)) /* a stopped body would save forces up */
        return SHOVE_OK;
    applied_load given = *asked;
    given.angular = takes_spin(it) ? load_moment(world, it, asked) : DVEC3_ZERO;
    double spin = 0, seconds = given.instant ? 1 : step_seconds(world);
    if (object_spin_effort(world, it, given.angular, &spin) != SHOVE_OK)
        return world->status;
    double share = share_within_caps(who, it, &given, seconds);
    share *= account_pay(world, who->account, (dvec3_length(given.linear) + spin) * seconds * share);
    if (!(share > 0))
        return SHOVE_OK;
    (given.instant ? world->backend->add_impulse : world->backend->add_force)(
        world->physics, it->body, dvec3_scale(given.linear, share), dvec3_scale(given.angular, share));
    object_note_disturbed(it);
    return SHOVE_OK;
}
