#include "systems/owners/motors.h"

#include "base/math/trig.h"
#include "systems/owners/accounts.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"

/* Keeps the sum over any number of joints in range. */
#define MOST_COUNTED_FORCE 4e9

static uint32_t account_in(const joint *it, size_t offset) {
    return account_of_stored(*(const stored_text *)settings_peek(SHOVE_KIND_JOINT, &it->settings, offset));
}

uint32_t joint_owner(const joint *it) { return account_in(it, offsetof(shove_joint_def, owner)); }
uint32_t joint_payer(const joint *it) { return account_in(it, offsetof(shove_joint_def, paid_by)); }

/* A motor at speed 0 is a brake, and needs no power. */
static double powered_force(shove_constraint_def *rules, int index) {
    const shove_axis_def *rule = axis_rule(rules, index);
    return is_steering(rules, index) ? rule->spring_force : rule->motor_speed != 0 ? rule->motor_force : 0;
}

uint64_t motor_force_of(shove_constraint_def rules) {
    double total = 0;
    for (int i = 0; i < COORDINATES; i++)
        total += powered_force(&rules, i);
    return (uint64_t)ceil(fmin(total, MOST_COUNTED_FORCE));
}

uint64_t joint_motor_force(const shove_world *world, const joint *it) {
    return motor_force_of(joint_constraint(world, it));
}

/* One of the joint's two frames, and how it moves. */
static shove_body_state end_state(const shove_world *world, const joint *it, int end) {
    if (!it->ends[end])
        return (shove_body_state){it->frames[end]};
    const object *holder = object_at(world, it->ends[end]);
    shove_body_state state = object_state(world, holder);
    state.pose = object_frame(world, holder);
    shove_pose frame = pose_mul(state.pose, it->frames[end]);
    return (shove_body_state){frame, velocity_at(holder, &state, frame.position), state.angular_velocity};
}

void joint_coordinates(const shove_world *world, const joint *it, const shove_constraint_def *rules,
                       coordinate found[COORDINATES]) {
    static const dvec3 UNITS[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    shove_body_state a = end_state(world, it, 0), b = end_state(world, it, 1);
    dvec3 gap = dvec3_sub(b.pose.position, a.pose.position), spin = dvec3_sub(b.angular_velocity, a.angular_velocity);
    dvec3 drift = dvec3_sub(dvec3_sub(b.velocity, a.velocity), dvec3_cross(a.angular_velocity, gap));
    dquat turn = pose_relative(a.pose, b.pose).rotation;
    swing_turn swing = swing_to(dquat_rotate(turn, UNITS[0]));
    dvec3 angles = {angle_near(twist_angle(turn), rules->winding), swing.angle * swing.axis.y,
                    swing.angle * swing.axis.z};
    for (int i = 0; i < 3; i++) {
        dvec3 axis = dquat_rotate(a.pose.rotation, UNITS[i]);
        dvec3 along = rules->radial && i == 0 ? dvec3_unit_or(gap, axis) : axis;
        dvec3 about = i == 0 ? dquat_rotate(b.pose.rotation, UNITS[0]) : axis;
        found[i] = (coordinate){dvec3_dot(gap, along), dvec3_dot(drift, along), along};
        found[3 + i] = (coordinate){dvec3_dot(angles, UNITS[i]), dvec3_dot(spin, about), about};
    }
}

static bool is_running(const shove_world *world, const joint *it) {
    for (int end = 0; it->constraint != NO_CONSTRAINT && end < 2; end++) {
        const object *holder = it->ends[end] ? object_at(world, it->ends[end]) : NULL;
        if (holder && is_simulated(holder) && !world->backend->is_asleep(world->physics, holder->body))
            return true;
    }
    return false;
}

double joint_motor_work(const shove_world *world, const joint *it) {
    if (!is_running(world, it))
        return 0;
    shove_constraint_def rules = joint_constraint(world, it);
    coordinate now[COORDINATES];
    dvec3 loads[2];
    joint_coordinates(world, it, &rules, now);
    world->backend->constraint_load(world->physics, it->constraint, &loads[0], &loads[1]);
    double power = 0;
    for (int i = 0; i < COORDINATES; i++) {
        double most = powered_force(&rules, i), load = dvec3_dot(loads[i / 3], now[i].axis);
        power += fmax(fmax(fmin(load, most), -most) * now[i].rate, 0);
    }
    return power * step_seconds(world);
}

void joint_set_power(shove_world *world, const joint *it, bool powered) {
    if (it->constraint == NO_CONSTRAINT)
        return;
    shove_constraint_def rules = joint_constraint(world, it);
    coordinate now[COORDINATES];
    joint_coordinates(world, it, &rules, now);
    for (int i = 0; !powered && i < COORDINATES; i++) {
        shove_axis_def *rule = axis_rule(&rules, i);
        if (now[i].rate * rule->motor_speed > 0)
            rule->motor_force = 0;
        rule->motor_speed = 0;
        if (is_steering(&rules, i))
            rule->stiffness = 0;
    }
    world->backend->redefine_constraint(world->physics, it->constraint, &rules);
}
