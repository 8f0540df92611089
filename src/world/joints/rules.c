/* What each type of joint asks of the six coordinates. X is the joint's axis. */
#include "physics/backend.h"
#include "world/joints/degrees.h"
#include "world/joints/joints.h"
#include <stdio.h>

/* A wheel's steering, when not rigid, is a spring that reaches its full torque this far from its target (rad) and
 * closes the gap in about this time (s). */
#define STEERING_GIVE 0.02
#define STEERING_LAG 0.05

static const shove_axis_def LOCKED = {.limited = true};

/* A half turn is pi, however it was rounded. Only a hinge's angles may be greater. */
static double clamp_angle(double angle) {
    return fabs(angle) > PI && fabs(angle) <= 3.15 ? copysign(PI, angle) : angle;
}

static shove_axis_def linear_rule(shove_range limits, shove_motor motor, shove_spring spring) {
    bool limited = is_set(limits.low);
    return (shove_axis_def){limited,
                            limited ? limits.low : 0,
                            limited ? limits.high : 0,
                            motor.speed,
                            motor.max_force,
                            spring.stiffness,
                            spring.damping,
                            spring.target};
}

static shove_axis_def angular_rule(shove_range limits, shove_motor motor, shove_spring spring) {
    shove_axis_def rule = linear_rule(limits, motor, spring);
    rule.low = clamp_angle(rule.low);
    rule.high = clamp_angle(rule.high);
    rule.target = clamp_angle(rule.target);
    return rule;
}

static void set_spring_drive(shove_axis_def *rule, double speed, double max_force) {
    rule->spring_speed = speed;
    rule->spring_force = max_force;
}

static void set_spring_drives(shove_axis_def rules[3], dvec3 speed, dvec3 max_force) {
    set_spring_drive(&rules[0], speed.x, max_force.x);
    set_spring_drive(&rules[1], speed.y, max_force.y);
    set_spring_drive(&rules[2], speed.z, max_force.z);
}

static void set_cone(shove_constraint_def *rules, double cone) {
    rules->coned = is_set(cone) && cone < PI;
    rules->cone = rules->coned ? cone : 0;
}

/* With no limits and no spring, nothing else would hold it. */
static bool is_slack(const shove_axis_def *rule) {
    return !rule->limited && rule->stiffness == 0 && rule->damping == 0 && rule->motor_force == 0;
}

static shove_axis_def distance_rule(const joint *it, const shove_joint_def *def) {
    shove_axis_def rule = linear_rule(def->limits, def->motor, def->spring);
    rule.target = it->start_length + rule.target > 0 ? it->start_length + rule.target : 0;
    return is_slack(&rule) ? (shove_axis_def){true, it->start_length, it->start_length} : rule;
}

static void wheel_rules(const shove_joint_def *def, shove_constraint_def *rules) {
    shove_axis_def suspension = linear_rule(def->limits, (shove_motor){0}, def->spring);
    double torque = def->steering_torque, stiffness = torque / STEERING_GIVE;
    rules->angles = SHOVE_ANGLES_WHEEL;
    rules->linear[1] = is_slack(&suspension) ? LOCKED : suspension;
    rules->angular[0] = (shove_axis_def){.motor_speed = def->motor.speed, .motor_force = def->motor.max_force};
    rules->angular[1] = is_set(torque) ? (shove_axis_def){.stiffness = stiffness,
                                                          .damping = stiffness * STEERING_LAG,
                                                          .target = def->steering,
                                                          .spring_force = torque}
                                       : (shove_axis_def){true, def->steering, def->steering};
}

/* To the back end 0 means never, so a joint that bears nothing gets a strength just above it. */
static double breaking_load(double optional) { return !is_set(optional) ? 0 : optional > 1e-9 ? optional : 1e-9; }

shove_constraint_def joint_rules(const joint *it, const shove_joint_def *def) {
    shove_constraint_def rules = {.frame_a = it->frames[0],
                                  .frame_b = it->frames[1],
                                  .linear = {LOCKED, LOCKED, LOCKED},
                                  .angular = {LOCKED, LOCKED, LOCKED},
                                  .collide = def->collide,
                                  .break_force = breaking_load(def->break_force),
                                  .break_torque = breaking_load(def->break_torque)};
    const shove_axis_def loose = {0};
    switch (def->type) {
    case SHOVE_WELD:
        rules.weld = true;
        break;
    case SHOVE_BALL:
        rules.angular[0] = angular_rule(def->twist, (shove_motor){0}, (shove_spring){0});
        rules.angular[1] = rules.angular[2] = loose;
        set_cone(&rules, def->cone);
        break;
    case SHOVE_HINGE:
        rules.angular[0] = angular_rule(def->limits, def->motor, def->spring);
        set_spring_drive(&rules.angular[0], def->spring_speed, def->spring_max_force);
        rules.winding = is_wound(&rules.angular[0]) ? it->winding : 0;
        break;
    case SHOVE_SLIDER:
        rules.linear[0] = linear_rule(def->limits, def->motor, def->spring);
        set_spring_drive(&rules.linear[0], def->spring_speed, def->spring_max_force);
        break;
    case SHOVE_DISTANCE:
        rules.radial = true;
        rules.linear[0] = distance_rule(it, def);
        set_spring_drive(&rules.linear[0], def->spring_speed, def->spring_max_force);
        rules.linear[1] = rules.linear[2] = rules.angular[0] = rules.angular[1] = rules.angular[2] = loose;
        break;
    case SHOVE_WHEEL:
        wheel_rules(def, &rules);
        set_spring_drive(&rules.linear[1], def->spring_speed, def->spring_max_force);
        break;
    case SHOVE_GENERIC:
        for (int i = 0; i < 3; i++) {
            rules.linear[i] = linear_rule(def->linear[i].limits, def->linear[i].motor, def->linear[i].spring);
            rules.angular[i] = angular_rule(def->angular[i].limits, def->angular[i].motor, def->angular[i].spring);
        }
        set_spring_drives(rules.linear, def->linear_spring_speed, def->linear_spring_max_force);
        set_spring_drives(rules.angular, def->angular_spring_speed, def->angular_spring_max_force);
        set_cone(&rules, def->cone);
        break;
    }
    return rules;
}

void joint_warn(shove_world *world, const joint *it, const shove_joint_def *def) {
    const char *name = field_in_degrees(def);
    if (!name)
        return;
    char text[SHOVE_MAX_TEXT];
    snprintf(text, sizeof text, "hinge \"%.100s\": " DEGREES_WARNING, it->entry.name ? it->entry.name : "", name);
    world_warn(world, text);
}

shove_status joint_check(shove_world *world, const shove_joint_def *def) {
    bool hinge = def->type == SHOVE_HINGE, limited = is_set(def->limits.low);
    if ((hinge || def->type == SHOVE_WHEEL) && fabs(def->motor.speed) > SHOVE_MAX_SPIN)
        return world_fail(world, SHOVE_INVALID, "\"motor.speed\" must be from %g to %g rad/s, not %g", -SHOVE_MAX_SPIN,
                          SHOVE_MAX_SPIN, def->motor.speed);
    if (def->type == SHOVE_DISTANCE && limited && def->limits.low < 0)
        return world_fail(world, SHOVE_INVALID, "\"limits\" of a distance joint are lengths, and so cannot be %g",
                          def->limits.low);
    return SHOVE_OK;
}
