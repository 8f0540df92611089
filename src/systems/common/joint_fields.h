/* The fields of joints that belong to no one system. */
#ifndef SHOVE_SYSTEMS_COMMON_JOINT_FIELDS_H
#define SHOVE_SYSTEMS_COMMON_JOINT_FIELDS_H

#include "base/math/trig.h"
#include "systems/rows.h"

/* clang-format off */
enum {
    BALL = BIT(SHOVE_BALL),
    DISTANCE = BIT(SHOVE_DISTANCE),
    WHEEL = BIT(SHOVE_WHEEL),
    GENERIC = BIT(SHOVE_GENERIC),
    DRIVEN = BIT(SHOVE_HINGE) | BIT(SHOVE_SLIDER) | DISTANCE | WHEEL,
};

#define STRENGTH(in) NUMBER(in, 0, SHOVE_MAX_FORCE)
/* The six rows of one coordinate. `axis` is what stands before its members' names, and `length` is its unit. */
/* NOLINTBEGIN(bugprone-macro-parentheses): parts of names */
#define AXIS_ROWS(label, axis, used, length, force, reach, speed_limit) \
    ROW(label "limits", axis limits, MEASURED(RANGE, length, -(reach), reach), used, OPTIONAL | OWNER, \
        "The lowest and highest value. Equal values lock it."), \
    ROW(label "motor.speed", axis motor.speed, NUMBER(length "/s", -(speed_limit), speed_limit), used, OWNER, \
        "The speed that the motor drives towards."), \
    ROW(label "motor.max_force", axis motor.max_force, STRENGTH(force), used, OWNER, \
        "The most that the motor gives."), \
    ROW(label "spring.stiffness", axis spring.stiffness, STRENGTH(force "/" length), used, OWNER, \
        "How hard the spring pulls towards its target."), \
    ROW(label "spring.damping", axis spring.damping, STRENGTH(force " s/" length), used, OWNER, \
        "How hard the spring resists speed."), \
    ROW(label "spring.target", axis spring.target, NUMBER(length, -(reach), reach), used, OWNER, \
        "Where the spring rests, measured from the start.")
/* NOLINTEND(bugprone-macro-parentheses) */
#define LINEAR_ROWS(name, i) \
    AXIS_ROWS("linear." name ".", linear[i]., GENERIC, "m", "N", SHOVE_MAX_POSITION, SHOVE_MAX_SPEED)
#define ANGULAR_ROWS(name, i) AXIS_ROWS("angular." name ".", angular[i]., GENERIC, "rad", "N m", 3.15, SHOVE_MAX_SPIN)
#define SPRING_ROWS(way, speed, force, speed_limit) \
    ROW(#way ".spring_speed", way##_spring_speed, VECTOR(speed, speed_limit), GENERIC, 0, \
        "For X, Y and Z: the speed that each spring's damping pulls towards."), \
    ROW(#way ".spring_max_force", way##_spring_max_force, MEASURED(VECTOR, force, 0, SHOVE_MAX_FORCE), GENERIC, OWNER, \
        "For X, Y and Z: the most that each spring gives; 0 is no limit.")

#define COMMON_JOINT_FIELDS() \
    ATTRIBUTE("name", name, PLAIN(TEXT), EVERY, OPTIONAL, NAME, "Unique among joints."), \
    ROW("type", type, CHOICE(JOINT_NAMES), EVERY, REQUIRED | FIXED, "What it lets b do relative to a."), \
    ROW("a", a, PLAIN(ID), EVERY, OPTIONAL | FIXED, "The first object; the world, if left out."), \
    ROW("b", b, PLAIN(ID), EVERY, OPTIONAL | FIXED, "The second object; the world, if left out."), \
    ROW("anchor", anchor, POSITION, EVERY, OPTIONAL | FIXED, \
        "Where they are joined, in the world. By default b's origin, or a's for a distance joint or when b is the " \
        "world."), \
    ROW("axis", axis, VECTOR("", SHOVE_MAX_POSITION), EVERY & ~(BIT(SHOVE_WELD) | DISTANCE), \
        OPTIONAL | FIXED | DIRECTION, "In the world. By default +X for a wheel or generic joint, else +Y."), \
    ROW("up", up, VECTOR("", SHOVE_MAX_POSITION), WHEEL | GENERIC, OPTIONAL | FIXED | DIRECTION, \
        "A wheel's suspension and steering axis, or a generic joint's Y. By default as near to +Y as the axis " \
        "allows."), \
    ROW("collide", collide, PLAIN(BOOLEAN), EVERY, 0, "Whether a and b still collide."), \
    ROW("break_force", break_force, STRENGTH("N"), EVERY, OPTIONAL | OWNER, "It breaks under more than this."), \
    ROW("break_torque", break_torque, STRENGTH("N m"), EVERY, OPTIONAL | OWNER, "It breaks under more than this."), \
    ROW("limits", limits, MEASURED(RANGE, \
        "m or rad", -SHOVE_MAX_POSITION, SHOVE_MAX_POSITION), DRIVEN, OPTIONAL | OWNER, \
        "A hinge's angle, a slider's or wheel's travel, or a distance joint's length. Equal values lock it."), \
    ROW("motor.speed", motor.speed, NUMBER("m/s or rad/s", -SHOVE_MAX_SPEED, SHOVE_MAX_SPEED), DRIVEN, OWNER, \
        "The speed that the motor drives towards. A wheel's motor spins it."), \
    ROW("motor.max_force", motor.max_force, STRENGTH("N or N m"), DRIVEN, OWNER, "The most that the motor gives."), \
    ROW("spring.stiffness", spring.stiffness, STRENGTH("N/m or N m/rad"), DRIVEN, OWNER, \
        "How hard the spring pulls towards its target. A wheel's spring is its suspension."), \
    ROW("spring.damping", spring.damping, STRENGTH("N s/m or N m s/rad"), DRIVEN, OWNER, \
        "How hard the spring resists speed."), \
    ROW("spring.target", spring.target, NUMBER("m or rad", -SHOVE_MAX_POSITION, SHOVE_MAX_POSITION), DRIVEN, OWNER, \
        "Where the spring rests, measured from the start."), \
    ROW("spring.speed", spring_speed, NUMBER("m/s or rad/s", -SHOVE_MAX_SPEED, SHOVE_MAX_SPEED), DRIVEN, 0, \
        "The speed that the spring's damping pulls towards."), \
    ROW("spring.max_force", spring_max_force, STRENGTH("N or N m"), DRIVEN, OWNER, \
        "The most that the spring gives; 0 is no limit."), \
    ROW("cone", cone, NUMBER("rad", 0, 3.15), BALL | GENERIC, OPTIONAL | OWNER, \
        "How far b's axis may swing from a's."), \
    ROW("twist", twist, MEASURED(RANGE, "rad", -3.15, 3.15), BALL, OPTIONAL | OWNER, \
        "How far b may turn about the axis."), \
    ROW("steering", steering, NUMBER("rad", -PI, PI), WHEEL, OWNER, "The wheel's turn about its up axis."), \
    ROW("steering_torque", steering_torque, STRENGTH("N m"), WHEEL, OPTIONAL | OWNER, \
        "The most that holds the steering. If left out, the steering is rigid."), \
    LINEAR_ROWS("x", 0), LINEAR_ROWS("y", 1), LINEAR_ROWS("z", 2), \
    ANGULAR_ROWS("x", 0), ANGULAR_ROWS("y", 1), ANGULAR_ROWS("z", 2), \
    SPRING_ROWS(linear, "m/s", "N", SHOVE_MAX_SPEED), SPRING_ROWS(angular, "rad/s", "N m", SHOVE_MAX_SPIN), \
    ROW("anchor_b", anchor_b, POSITION, DISTANCE, OPTIONAL | FIXED, \
        "The end on b, in the world. By default b's origin."), \
    ROW("frame_a.position", frame_a.position, VECTOR("m", 2 * SHOVE_MAX_POSITION), EVERY, OPTIONAL | FIXED, \
        "In place of anchors and axes: where the joint is, in a's own frame. By default where b's frame is."), \
    ROW("frame_a.rotation", frame_a.rotation, ROTATION, EVERY, OPTIONAL | FIXED, \
        "How the joint is turned in a's own frame: its X is the axis, and its Y is up."), \
    ROW("frame_b.position", frame_b.position, VECTOR("m", 2 * SHOVE_MAX_POSITION), EVERY, OPTIONAL | FIXED, \
        "The same in b's own frame. By default where a's frame is."), \
    ROW("frame_b.rotation", frame_b.rotation, ROTATION, EVERY, OPTIONAL | FIXED, "The same in b's own frame."), \
    ROW("length", length, NUMBER("m", 0, 4 * SHOVE_MAX_POSITION), DISTANCE, OPTIONAL | FIXED, \
        "The length at the start, which a rod keeps. By default how far apart the ends are."), \
    ROW("winding", winding, NUMBER("rad", -MOST_WINDING, MOST_WINDING), BIT(SHOVE_HINGE), FIXED, \
        "With limits or a spring's target beyond a half turn: about how far it has turned, which tells the turn " \
        "that it is on."),
/* clang-format on */

#endif
