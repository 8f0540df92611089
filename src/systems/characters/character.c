#include "systems/characters/character.h"

#include "base/math/trig.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"

void character_read_orders(object *it) {
    character *self = it->controller;
    self->walk = SETTING(it, dvec3, walk);
    self->jump = SETTING(it, double, jump);
    self->step_height = SETTING(it, double, step_height);
    self->strength = SETTING(it, double, strength);
    self->least_up = trig_cos(SETTING(it, double, max_slope)) - 1e-6;
    self->orders_changed = true;
}

void character_note_pushed(object *it) { ((character *)it->controller)->pushed = true; }

void character_note_shoved(object *it, dvec3 change) {
    character *self = it->controller;
    self->slide += dvec3_length(self->flying ? change : (dvec3){change.x, 0, change.z});
    self->pushed = true;
}

void character_note_placed(object *it) {
    character *self = it->controller;
    self->mode = self->flying ? SHOVE_MODE_FLY : SHOVE_MODE_AIR;
    self->standing = self->climbing = false;
    self->carried = DVEC3_ZERO;
    self->thrown = true;
}

void character_lift_legs(shove_world *world, object *it) {
    character *self = it->controller;
    if (self->has_legs)
        world->backend->remove_constraint(world->physics, self->legs);
    self->has_legs = false;
    rider_move(world, it, 0);
}

static bool is_near(dvec3 a, dvec3 b, double slack) {
    dvec3 gap = dvec3_sub(a, b);
    return dvec3_dot(gap, gap) <= slack * slack;
}

static bool same_drive(const leg_drive *a, const leg_drive *b) {
    return is_near(a->foot, b->foot, 1e-3) && is_near(a->along, b->along, 1e-3) &&
           is_near(a->normal, b->normal, 1e-3) && is_near(a->velocity, b->velocity, 1e-5) &&
           is_near(a->force, b->force, 1e-2 * a->force.x);
}

static shove_constraint_def legs_for(const shove_world *world, const object *it, const leg_drive *wanted) {
    dvec3 across = dvec3_cross(wanted->along, wanted->normal);
    shove_pose foot = {wanted->foot, rotation_from_axes(wanted->along, wanted->normal, across)};
    const object *ground = wanted->ground ? object_at(world, wanted->ground) : NULL;
    shove_pose in_world = pose_mul(object_frame(world, it), foot);
    return (shove_constraint_def){
        .a = ground ? ground->body : SHOVE_NO_BODY,
        .b = it->body,
        .frame_a = ground ? pose_relative(object_frame(world, ground), in_world) : in_world,
        .frame_b = foot,
        .linear = {{.motor_speed = dvec3_dot(wanted->velocity, wanted->along), .motor_force = wanted->force.x},
                   {.motor_speed = dvec3_dot(wanted->velocity, wanted->normal), .motor_force = wanted->force.y},
                   {.motor_speed = dvec3_dot(wanted->velocity, across), .motor_force = wanted->force.z}},
        .collide = true};
}

shove_status character_set_legs(shove_world *world, object *it, const leg_drive *wanted) {
    character *self = it->controller;
    if (self->has_legs && self->drive.ground != wanted->ground)
        character_lift_legs(world, it);
    if (self->has_legs && same_drive(&self->drive, wanted))
        return SHOVE_OK;
    shove_constraint_def def = legs_for(world, it, wanted);
    self->drive = *wanted;
    if (self->has_legs) {
        world->backend->redefine_constraint(world->physics, self->legs, &def);
        return SHOVE_OK;
    }
    shove_status status = world->backend->add_constraint(world->physics, &def, &self->legs);
    self->has_legs = status == SHOVE_OK;
    rider_move(world, it, self->has_legs ? wanted->ground : 0);
    return fail_if_backend_did(world, status, "give a character its legs");
}
