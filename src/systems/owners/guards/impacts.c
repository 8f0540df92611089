#include "systems/owners/guards/impacts.h"

#include "systems/characters/character.h"
#include "systems/owners/accounts.h"
#include "world/objects/motion.h"
#include "world/systems.h"

/* m/s^2. A character that is carried, and so gains speed no faster than this, may go as fast as its vehicle. */
#define GENTLE 120.0
/* The share of a body's momentum that contacts must have given it, for its speed to be their doing. */
#define STRUCK 0.1
enum { MOST_TRACED = 32 }; /* bodies through which an impact is followed back */

typedef struct trace {
    const object *bodies[MOST_TRACED];
    int count;
    bool from_player;
    double impulse; /* of all the first body's contacts */
} trace;

static void trace_add(trace *found, const object *it) {
    for (int i = 0; i < found->count; i++)
        if (found->bodies[i] == it)
            return;
    if (found->count < MOST_TRACED)
        found->bodies[found->count++] = it;
}

static bool trace_impact(shove_world *world, const object *victim, trace *found) {
    *found = (trace){{victim}, 1};
    for (int next = 0; next < found->count && !found->from_player; next++) {
        if (!object_contacts(world, found->bodies[next], 0))
            return false;
        for (uint32_t i = 0; i < world->contacts.count; i++) {
            const shove_body_contact *contact = &world->contacts.items[i];
            const object *other = registry_find(&world->objects, contact->other);
            if (!other || contact->impulse == 0 || other->motion == SHOVE_MOTION_STATIC)
                continue;
            uint32_t mover = other->mobility == SHOVE_CHARACTER ? 0 : mover_of(world, other);
            found->from_player |= mover && mover != victim->account;
            found->impulse += next == 0 ? fabs(contact->impulse) : 0;
            if (other->motion == SHOVE_MOTION_DYNAMIC)
                trace_add(found, other);
        }
    }
    return true;
}

static double allowed_speed(const shove_world *world, const object *it) {
    if (it->mobility != SHOVE_CHARACTER)
        return world->def.budgets.max_speed;
    double before = ((const character *)it->controller)->start_speed;
    return fmax(world->def.push.max_pushed_speed, before + GENTLE * step_seconds(world));
}

static void slow_to(shove_world *world, object *it, shove_body_state state, double speed) {
    shove_pose before = world->backend->previous_pose(world->physics, it->body);
    dvec3 travel = dvec3_sub(state.pose.position, before.position);
    double share = speed / dvec3_length(state.velocity), most = speed * step_seconds(world);
    /* What is only a little too fast stays where it is, or it would be put into what struck it. */
    if (dvec3_length(travel) > 8 * most) {
        world->backend->set_pose(world->physics, it->body, &before);
        SYSTEMS_CALL(world, placed, it);
    }
    dvec3 spin = it->mobility == SHOVE_RIGID ? dvec3_scale(state.angular_velocity, share) : DVEC3_ZERO;
    world->backend->set_velocity(world->physics, it->body, dvec3_scale(state.velocity, share), spin);
}

bool impacts_limit(shove_world *world, const shove_backend_report *report) {
    for (size_t i = 0; i < report->moved_count; i++) {
        object *it = registry_find(&world->objects, report->moved[i]);
        if (!it || it->motion != SHOVE_MOTION_DYNAMIC)
            continue;
        shove_body_state state;
        world->backend->get_state(world->physics, it->body, &state);
        double speed = dvec3_length(state.velocity), allowed = allowed_speed(world, it);
        trace found;
        if (speed <= allowed)
            continue;
        if (!trace_impact(world, it, &found))
            return false;
        if (found.from_player && (it->mobility == SHOVE_CHARACTER || found.impulse > STRUCK * it->mass * speed))
            slow_to(world, it, state, allowed);
    }
    return true;
}
