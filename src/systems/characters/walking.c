/* A character's controller: one step of walking, falling or flying.
 *
 * Speed comes only from the legs' motors. The controller sets a velocity itself just to turn it along the ground, to
 * pass on a platform's changes of speed, and to jump. */
#include "systems/characters/walking.h"

#include "systems/characters/ground.h"
#include "world/interactions.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/shapes/shapes.h"

#define AIR_CONTROL 0.5    /* the share of its strength that it has in the air */
#define STILL 0.05         /* m/s */
#define FLIGHT_DRAG 1.0    /* 1/s: how fast a push fades in flight */
#define LEAST_FRICTION 0.1 /* a slide ends even on ice */

/* How its ground moves under it. */
typedef struct ground_motion {
    shove_pose pose;
    dvec3 velocity; /* of the ground's body */
    dvec3 belt;     /* of its surface, beyond that */
    bool reacts;    /* it feels the legs' push */
} ground_motion;

static dvec3 in_plane(dvec3 v, dvec3 normal) { return dvec3_add_scaled(v, normal, -dvec3_dot(v, normal)); }

/* The direction along the ground that has this level heading. */
static dvec3 up_the_ground(dvec3 heading, dvec3 normal) {
    dvec3 lifted = dvec3_add_scaled(dvec3_scale(heading, fmax(normal.y, 0.05)), DVEC3_UP, -dvec3_dot(heading, normal));
    return dvec3_unit_or(lifted, DVEC3_ZERO);
}

static ground_motion motion_under(const walker *who, const ground_contact *under) {
    const object *ground = under->ground;
    shove_body_state state;
    who->world->backend->get_state(who->world->physics, ground->body, &state);
    ground_motion motion = {state.pose};
    if (ground->stopped)
        return motion;
    motion.belt = in_plane(dquat_rotate(state.pose.rotation, SETTING(ground, dvec3, surface_velocity)), under->normal);
    motion.reacts = is_simulated(ground) &&
                    class_response(who->world, who->it->class_index, ground->class_index) != SHOVE_PAIR_B_MOVES_A;
    motion.velocity = velocity_at(ground, &state, under->point);
    if (!motion.reacts && !is_zero(state.angular_velocity)) { /* along the chord, not the tangent, of its circle */
        double seconds = step_seconds(who->world);
        dvec3 arm = dvec3_sub(under->point, pose_point(state.pose, ground->center));
        dvec3 turned = dquat_rotate(turn_from_vector(dvec3_scale(state.angular_velocity, seconds)), arm);
        motion.velocity = dvec3_add_scaled(state.velocity, dvec3_sub(turned, arm), 1 / seconds);
    }
    return motion;
}

/* Motors have a limit each, not one for all directions. So X points along what is missing, and while X cannot make that
 * up in one step, the others rest. The character then pushes with just its strength, and slides along what stops it. */
static void aim_motors(const walker *who, leg_drive *legs, dvec3 missing, double strength) {
    bool straining = dvec3_length(missing) * who->it->mass > strength * step_seconds(who->world);
    dvec3 spare = dvec3_from(vec3_perpendicular(vec3_from(legs->normal)));
    dvec3 along = in_plane(straining ? missing : who->self->drive.along, legs->normal);
    legs->along = dvec3_unit_or(dvec3_length(along) > 1e-6 ? along : in_plane(spare, legs->normal), spare);
    legs->force = (dvec3){strength, 0, straining ? 0 : strength};
}

/* The force that the legs use. They leave alone as much of what is missing as pushes account for, and that fades at
 * `slowing` m/s^2 whatever their strength. */
static double strength_in_slide(const walker *who, dvec3 missing, double slowing) {
    character *self = who->self;
    double seconds = step_seconds(who->world), gap = dvec3_length(missing), slide = fmin(self->slide, gap);
    self->slide = slide > STILL ? fmax(slide - slowing * seconds, 0) : 0;
    if (self->slide == 0)
        return self->strength;
    return fmax(who->it->mass * slowing, fmin(self->strength, who->it->mass * (gap - self->slide) / seconds));
}

static shove_status fly(const walker *who, dvec3 velocity) {
    dvec3 missing = dvec3_sub(who->self->walk, velocity);
    leg_drive legs = {.normal = DVEC3_UP, .velocity = who->self->walk};
    if (dvec3_length(level_part(missing)) < dvec3_length(missing) - 1e-3)
        legs.normal =
            dvec3_unit_or(in_plane(dvec3_from(vec3_perpendicular(vec3_from(dvec3_unit_or(missing, DVEC3_UP)))),
                                   dvec3_unit_or(missing, DVEC3_UP)),
                          DVEC3_UP);
    double drag = FLIGHT_DRAG * fmin(who->self->slide, dvec3_length(missing));
    aim_motors(who, &legs, missing, strength_in_slide(who, missing, drag));
    legs.force.y = legs.force.z;
    return character_set_legs(who->world, who->it, &legs);
}

/* With no walk it is a projectile. With one, it steers relative to the ground that it left. */
static shove_status fall(const walker *who, dvec3 velocity, const surroundings *around) {
    character *self = who->self;
    leg_drive legs = {.along = {1, 0, 0}, .normal = DVEC3_UP};
    self->mode = SHOVE_MODE_AIR;
    self->standing = self->climbing = self->diving = false;
    if (!is_zero(level_part(self->walk))) {
        double strength = AIR_CONTROL * self->strength;
        if (around->slipping) /* too little to hold it on the slope */
            strength = fmin(strength, 0.25 * dvec3_length(weight_of(who)));
        legs.velocity = level_part(dvec3_add(self->carried, around->wish));
        aim_motors(who, &legs, dvec3_sub(legs.velocity, level_part(velocity)), strength);
    }
    return character_set_legs(who->world, who->it, &legs);
}

/* A frictionless capsule would turn its fall into speed down the slope. Feet do not. */
static dvec3 land(const character *self, dvec3 relative, const ground_contact *under, dvec3 flow) {
    dvec3 sliding = in_plane(relative, under->normal);
    double speed = dvec3_length(sliding);
    double own = dvec3_length(level_part(dvec3_sub(dvec3_add(self->pace, self->carried), flow)));
    double allowed = fmax(own, dvec3_length(level_part(self->walk)));
    return self->thrown || speed <= allowed ? relative : dvec3_add_scaled(relative, sliding, allowed / speed - 1);
}

/* Turns its velocity along the ground and towards it, over crests and down stairs, and gives back the pace that it lost
 * by bumping into a slope or a step. */
static dvec3 follow_ground(const walker *who, dvec3 relative, const ground_contact *under, const surroundings *around) {
    character *self = who->self;
    double seconds = step_seconds(who->world), wanted = dvec3_length(around->wish);
    bool bends = self->diving || dvec3_dot(under->normal, self->normal) < 0.9999;
    bool floats = under->gap > 0.005 * self->radius;
    self->diving = false;
    if (under->ledge || !(bends || floats || dvec3_dot(relative, under->normal) > STILL))
        return relative;
    dvec3 wish = dvec3_unit_or(around->wish, DVEC3_ZERO);
    double most = self->pushed || around->jostled ? SHOVE_MAX_SPEED : fmax(dvec3_length(self->pace), wanted);
    double falling = fmin(dvec3_dot(relative, self->normal), 0);
    double speed = dvec3_length(dvec3_add_scaled(relative, self->normal, -falling));
    dvec3 pace = dvec3_scale(dvec3_unit_or(level_part(relative), wish), speed);
    if (bends)
        pace = dvec3_add_scaled(pace, wish, fmax(fmin(dvec3_dot(self->pace, wish), wanted) - dvec3_dot(pace, wish), 0));
    speed = fmin(dvec3_length(pace), most);
    if (speed < STILL)
        return relative;
    double dive = floats ? fmin(under->gap / seconds, 0.7 * speed) : 0;
    self->diving = floats;
    dvec3 forward = up_the_ground(dvec3_unit_or(pace, wish), under->normal);
    return dvec3_add_scaled(dvec3_scale(forward, sqrt(speed * speed - dive * dive)), under->normal, -dive);
}

/* Edges and slopes that it brushes can add to a frictionless capsule's speed. Only a push should. */
static dvec3 keep_to_pace(const character *self, dvec3 relative) {
    double most = fmax(dvec3_length(self->pace), dvec3_length(level_part(self->walk)));
    double speed = dvec3_length(level_part(relative));
    return speed > 1.001 * most && most > STILL ? dvec3_scale(relative, most / speed) : relative;
}

/* Motors alone would let it creep. So a character that stands remembers its spot, and gives that up only when pushed.
 */
static dvec3 back_to_spot(const walker *who, const ground_contact *under, const ground_motion *motion, dvec3 relative) {
    character *self = who->self;
    dvec3 sole = dvec3_add_scaled(who->heel, DVEC3_UP, -self->radius);
    dvec3 away = in_plane(dvec3_sub(pose_point(motion->pose, self->spot), sole), under->normal);
    if (!self->standing || dvec3_length(away) > 0.02 * self->radius) {
        self->standing = is_zero(motion->belt) && dvec3_length(relative) < 2 * STILL;
        self->spot = pose_relative(motion->pose, (shove_pose){sole, DQUAT_IDENTITY}).position;
        return DVEC3_ZERO;
    }
    return dvec3_length(away) < 2e-4 ? DVEC3_ZERO : dvec3_scale(away, 0.25 / step_seconds(who->world));
}

static void set_velocity(const walker *who, dvec3 velocity) {
    velocity = without_locked(velocity, SETTING(who->it, uint32_t, locked));
    who->world->backend->set_velocity(who->world->physics, who->it->body, velocity, DVEC3_ZERO);
}

/* From ground that gives way, the legs do the jump, so that the ground feels it. */
static shove_status jump(const walker *who, const ground_contact *under, const ground_motion *motion, dvec3 velocity,
                         const surroundings *around) {
    character *self = who->self;
    double speed = self->jump;
    const shove_value used = shove_number(0);
    settings_put(&who->world->texts, &who->it->settings, shove_field_find(SHOVE_KIND_OBJECT, "jump"), &used);
    self->jump = 0;
    if (!motion->reacts) {
        velocity.y = motion->velocity.y + speed;
        set_velocity(who, velocity);
        return fall(who, velocity, around);
    }
    self->mode = SHOVE_MODE_AIR;
    self->standing = self->climbing = self->diving = false;
    double force =
        who->it->mass * (motion->velocity.y + speed - velocity.y) / step_seconds(who->world) - weight_of(who).y;
    leg_drive legs = {slot_of(under->ground),    dvec3_add_scaled(self->heel, under->normal, -self->radius),
                      .along = {1, 0, 0},        .normal = DVEC3_UP,
                      .velocity = {0, speed, 0}, .force = {0, fmax(force, 0), 0}};
    return character_set_legs(who->world, who->it, &legs);
}

static shove_status push_on_ground(const walker *who, const ground_contact *under, const ground_motion *motion,
                                   dvec3 relative, dvec3 wish) {
    character *self = who->self;
    dvec3 normal = under->ledge && dvec3_dot(wish, under->normal) > 0 ? DVEC3_UP : under->normal; /* off it, level */
    double dive = self->diving ? dvec3_dot(relative, normal) : 0;
    double speed = sqrt(fmax(dvec3_dot(wish, wish) - dive * dive, 0));
    dvec3 wanted = dvec3_scale(up_the_ground(dvec3_unit_or(wish, DVEC3_ZERO), normal), speed);
    if (is_zero(wish))
        wanted = back_to_spot(who, under, motion, relative);
    else
        self->standing = false;
    leg_drive legs = {motion->reacts ? slot_of(under->ground) : 0,
                      dvec3_add_scaled(self->heel, under->normal, -self->radius), .normal = normal,
                      .velocity =
                          dvec3_add(dvec3_add(wanted, motion->belt), motion->reacts ? DVEC3_ZERO : motion->velocity)};
    dvec3 weight = weight_of(who), missing = in_plane(dvec3_sub(wanted, relative), normal);
    double friction = self->slide > 0 ? fmax(SETTING(under->ground, double, friction), LEAST_FRICTION) : 0;
    double slowing = friction * fabs(dvec3_dot(weight, normal)) / who->it->mass;
    aim_motors(who, &legs, missing, strength_in_slide(who, missing, slowing));
    legs.force.x += fabs(dvec3_dot(weight, legs.along));
    legs.force.z += fabs(dvec3_dot(weight, dvec3_cross(legs.along, legs.normal)));
    return character_set_legs(who->world, who->it, &legs);
}

/* Over a crest it leaves the new ground, and in a dip the old; only a launch leaves both. */
static bool is_launched(const character *self, dvec3 velocity, const ground_contact *under, dvec3 flow, bool jostled) {
    double rising = dvec3_dot(dvec3_sub(velocity, flow), under->normal);
    if (self->mode != SHOVE_MODE_GROUND)
        return rising > (self->pushed ? 0.02 : 0.2);
    double was_rising = dvec3_dot(dvec3_sub(velocity, self->carried), self->normal);
    return fmin(rising, was_rising) > (self->pushed ? 0.02 : jostled ? 1 : 1 + dvec3_length(self->pace));
}

static shove_status walk(const walker *who, dvec3 velocity, const ground_contact *under, const surroundings *around) {
    character *self = who->self;
    ground_motion motion = motion_under(who, under);
    dvec3 flow = dvec3_add(motion.velocity, motion.belt);
    if (is_launched(self, velocity, under, flow, around->jostled))
        return fall(who, velocity, around);
    shove_id ground = id_of(who->world, under->ground);
    bool grounded = self->mode == SHOVE_MODE_GROUND, same_ground = grounded && ground == self->ground;
    bool rides = same_ground && !motion.reacts && is_zero(motion.belt);
    dvec3 relative = dvec3_sub(velocity, rides ? self->carried : flow), before = dvec3_sub(velocity, flow);
    relative = grounded ? follow_ground(who, relative, under, around) : land(self, relative, under, flow);
    bool steady = grounded && !self->thrown && (rides || (is_zero(flow) && is_zero(self->carried)));
    if (steady)
        relative = keep_to_pace(self, relative);
    if (!grounded && around->slipping) /* or the slope would turn the rest of its fall into speed */
        relative = in_plane(relative, under->normal);
    velocity = dvec3_add(relative, flow);
    if (!is_zero(dvec3_sub(relative, before)))
        set_velocity(who, velocity);
    double speed = dvec3_length(self->diving ? relative : in_plane(relative, under->normal));
    if (steady)
        speed = fmin(speed, fmax(dvec3_length(self->pace), dvec3_length(level_part(self->walk))));
    self->mode = SHOVE_MODE_GROUND;
    self->standing &= same_ground;
    self->thrown = false;
    self->climbing = under->step_up;
    self->ground = ground;
    self->floor = under->point.y + motion.velocity.y * step_seconds(who->world);
    self->normal = under->normal;
    self->carried = flow;
    self->pace = dvec3_scale(dvec3_unit_or(level_part(relative), DVEC3_ZERO), speed);
    return self->jump > 0 ? jump(who, under, &motion, velocity, around)
                          : push_on_ground(who, under, &motion, relative, around->wish);
}

static shove_status walk_or_fall(const walker *who, dvec3 velocity) {
    character *self = who->self;
    shove_world *world = who->world;
    if (!self->probe)
        self->probe = world_shape(
            world, &SHOVE_SHAPE(.type = SHOVE_SPHERE, .radius = fmax((1 - PROBE_SKIN) * self->radius, SHAPE_MIN_SIZE)));
    if (!self->probe || !object_contacts(world, who->it, 0))
        return fail_for_memory(world);
    /* A walker holds on to ground that falls away, by more the faster it goes. */
    double reach = 0.03 * self->radius;
    if (self->mode == SHOVE_MODE_GROUND)
        reach = 2 * reach + fmin(6 * dvec3_length(self->pace) * step_seconds(world), self->step_height);
    ground_contact under = find_ground(who, reach);
    surroundings around = read_contacts(who, &under);
    self->thrown |= self->pushed || around.jostled;
    return under.ground ? walk(who, velocity, &under, &around) : fall(who, velocity, &around);
}

shove_status character_drive(shove_world *world, object *it) {
    character *self = it->controller;
    self->start_speed = 0;
    if (self->orders_changed || !is_zero(self->walk))
        world->backend->wake(world->physics, it->body);
    else if (world->backend->is_asleep(world->physics, it->body))
        return SHOVE_OK;
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    walker who = {world, it, self, dvec3_add(state.pose.position, self->heel)};
    self->pushed |= self->forced || is_jointed(it);
    shove_status status = self->flying ? fly(&who, state.velocity) : walk_or_fall(&who, state.velocity);
    self->orders_changed = self->pushed = false;
    world->backend->get_state(world->physics, it->body, &state);
    self->start_speed = dvec3_length(state.velocity);
    return status;
}
