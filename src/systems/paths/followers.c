/* A path object is kinematic. Each step aims it at the path's next pose, so that errors never add up and what rests on
 * it feels its true velocity. */

#include "systems/paths/followers.h"

#include "systems/paths/fields.h"
#include "systems/paths/paths.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"
#include <stdio.h>

/* Differences below these are rounding: in seconds, and in metres or radians. */
#define TIME_SLACK 1e-9
#define POSE_SLACK 5e-7

static path *route_of(const shove_world *world, const object *it) {
    return path_at(world, ((const follower *)it->controller)->path);
}

static bool repeats(const path *route) {
    return route->def.end == SHOVE_END_LOOP || route->def.end == SHOVE_END_PING_PONG;
}

static double wrapped(const path *route, double time) {
    double duration = path_duration(route), period = route->def.end == SHOVE_END_PING_PONG ? 2 * duration : duration;
    if (!repeats(route) || period < TIME_SLACK)
        return time < duration - TIME_SLACK ? time : duration;
    return time <= period + TIME_SLACK ? time : time - period * floor(time / period);
}

static shove_pose pose_at(const path *route, double time, dquat own_rotation) {
    double duration = path_duration(route);
    shove_pose pose =
        path_pose(route, route->def.end == SHOVE_END_PING_PONG && time > duration ? 2 * duration - time : time);
    if (!route->turns)
        pose.rotation = own_rotation;
    return pose;
}

static dvec3 rate_over(dvec3 change, double seconds) {
    return dvec3_length(change) < POSE_SLACK ? DVEC3_ZERO : dvec3_scale(change, 1 / seconds);
}

static shove_body_state going(const object *it, shove_pose from, shove_pose to, double seconds) {
    return (shove_body_state){from,
                              rate_over(dvec3_sub(pose_point(to, it->center), pose_point(from, it->center)), seconds),
                              rate_over(turn_between(from.rotation, to.rotation), seconds)};
}

/* Gives it the velocities that take it to where its path will be. */
static shove_status follower_drive(shove_world *world, object *it) {
    follower *self = it->controller;
    const path *route = route_of(world, it);
    double seconds = step_seconds(world), next = wrapped(route, self->time + seconds);
    shove_body_state now;
    world->backend->get_state(world->physics, it->body, &now);
    if (next < self->time && route->def.end == SHOVE_END_LOOP && !path_is_closed(route)) {
        now.pose = pose_at(route, 0, now.pose.rotation);
        world->backend->set_pose(world->physics, it->body, &now.pose);
    }
    shove_body_state wanted = going(it, now.pose, pose_at(route, next, now.pose.rotation), seconds);
    if (!is_zero(wanted.velocity) || !is_zero(wanted.angular_velocity) || !is_zero(now.velocity) ||
        !is_zero(now.angular_velocity))
        world->backend->set_velocity(world->physics, it->body, wanted.velocity, wanted.angular_velocity);
    self->time = next;
    return SHOVE_OK;
}

/* The last step may have been cut short by the end, so the velocity comes from the path itself. */
static shove_status derail(shove_world *world, object *it) {
    const path *route = route_of(world, it);
    const double moment = 1e-3;
    shove_object_def def;
    object_describe(world, it, &def);
    shove_body_state leaving = going(it, pose_at(route, path_duration(route) - moment, def.rotation),
                                     pose_at(route, path_duration(route), def.rotation), moment);
    def.mobility = SHOVE_RIGID;
    def.velocity = leaving.velocity;
    def.angular_velocity = leaving.angular_velocity;
    return object_configure(world, it, &def);
}

/* Its mass or its force may be one that no rigid object can have. That must not fail every step from now on. */
static void warn_of_staying(shove_world *world, const path *route) {
    char text[SHOVE_MAX_TEXT];
    snprintf(text, sizeof text, "an object stops at the end of the path \"%.100s\", as it cannot turn rigid: %s",
             route->entry.name, world->error);
    world_warn(world, text);
}

/* Stops, removes or derails it if it has reached the end. */
static shove_status follower_finish(shove_world *world, object *it) {
    follower *self = it->controller;
    const path *route = route_of(world, it);
    if (repeats(route) || self->time < path_duration(route))
        return SHOVE_OK;
    if (route->def.end == SHOVE_END_DERAIL) {
        shove_status status = derail(world, it);
        if (status == SHOVE_OK || status == SHOVE_OUT_OF_MEMORY)
            return status;
        warn_of_staying(world, route);
    }
    if (route->def.end == SHOVE_END_REMOVE) {
        object_remove(world, it);
        return SHOVE_OK;
    }
    world->backend->set_velocity(world->physics, it->body, DVEC3_ZERO, DVEC3_ZERO);
    self->parked = true;
    object_review_activity(world, it);
    return SHOVE_OK;
}

static shove_status prepare(shove_world *world, const object *it, shove_object_def *def) {
    if (!def->path)
        return world_fail(world, SHOVE_INVALID, "\"path\" must be given for a path object");
    const path *route = registry_find(paths_of(world), shove_find(world, SHOVE_KIND_PATH, def->path));
    if (!route)
        return world_fail(world, SHOVE_NOT_FOUND, "\"path\" names no path: \"%.100s\"", def->path);
    def->path_time = wrapped(route, def->path_time);
    if (it->mobility == SHOVE_ON_PATH && route_of(world, it) == route && follower_time(it) == def->path_time)
        return SHOVE_OK;
    shove_pose pose = pose_at(route, def->path_time, def->rotation);
    def->position = pose.position;
    def->rotation = pose.rotation;
    def->velocity = def->angular_velocity = DVEC3_ZERO;
    return SHOVE_OK;
}

static void start(shove_world *world, object *it, const shove_object_def *def) {
    shove_id route = shove_find(world, SHOVE_KIND_PATH, def->path);
    *(follower *)it->controller = (follower){.path = id_slot(route), .time = def->path_time};
    route_of(world, it)->followers++;
}

static void end(shove_world *world, object *it) { route_of(world, it)->followers--; }

static shove_status check_place(shove_world *world, const object *it, bool moves) {
    if (moves || route_of(world, it)->turns)
        return world_fail(world, SHOVE_INVALID, "its path gives its pose; set \"path_time\" or \"mobility\" instead");
    return SHOVE_OK;
}

static bool is_active(const shove_world *world, const object *it) {
    (void)world;
    return !((const follower *)it->controller)->parked;
}

const mobility_handler PATH_HANDLER = {.has_body = true,
                                       .motion = SHOVE_MOTION_KINEMATIC,
                                       .controller_size = sizeof(follower),
                                       .prepare = prepare,
                                       .start = start,
                                       .end = end,
                                       .check_place = check_place,
                                       .is_active = is_active,
                                       .before_physics = follower_drive,
                                       .after_physics = follower_finish};

void restart_path(shove_object_def *def) { def->path_time = 0; }
