/* Measures each coordinate, and writes a row for its lock, motor, spring and limits. */
#include "physics/ode/joints/coordinates.h"

#include "base/math/trig.h"
#include "physics/ode/joints/rows.h"

/* An angle's limit gets a row only within this many radians, beyond what two steps at the present rate would cover. */
#define LIMIT_REACH 0.15
#define LONG_LEVER 50 /* as `leverage` measures it */

/* It changes at the rate of b's motion relative to a, dotted with the axis. */
typedef struct coordinate {
    dvec3 axis;
    double value;
} coordinate;

typedef struct joint_writer {
    row_writer rows;
    double seconds;
    dvec3 spin; /* b's, relative to a */
} joint_writer;

static bool is_locked(const shove_axis_def *rule) { return rule->limited && rule->low == rule->high; }
static bool is_sprung(const shove_axis_def *rule) { return rule->stiffness > 0 || rule->damping > 0; }

static uint32_t row_count(const shove_axis_def *rule) {
    return is_locked(rule) ? 1 : 2u * rule->limited + (rule->motor_force > 0) + is_sprung(rule);
}

static bool drives(const shove_axis_def *rule) {
    return !is_locked(rule) &&
           ((rule->motor_force > 0 && rule->motor_speed != 0) || (rule->damping > 0 && rule->spring_speed != 0));
}

joint_needs ode_joint_needs(const shove_constraint_def *def) {
    joint_needs needs = {.anchors_coincide = !def->radial};
    uint32_t linear = 0, angular = def->coned;
    for (int i = 0; i < 3; i++) {
        needs.anchors_coincide &= is_locked(&def->linear[i]) && def->linear[i].low == 0;
        needs.drives |= drives(&def->linear[i]) || drives(&def->angular[i]);
        linear += row_count(&def->linear[i]);
        angular += row_count(&def->angular[i]);
    }
    needs.most_joints = linear + (angular + 2) / 3;
    needs.angular = angular > 0;
    return needs;
}

/* Keeps a gap from closing past 0. */
static void write_stop(joint_writer *to, bool angular, dvec3 axis, double gap) {
    if (angular && gap > LIMIT_REACH - 2 * to->seconds * lesser(dvec3_dot(to->spin, axis), 0))
        return;
    double speed = -(gap > 0 ? gap : ERROR_REDUCTION * gap) / to->seconds;
    ode_write_row(&to->rows, (row){angular, axis, speed, .one_sided = true});
}

/* How far a coordinate is past a mark; for an angle that wraps, the short way round. */
static double past(bool wraps, double value, double mark) { return wraps ? angle_near(value - mark, 0) : value - mark; }

static void write_coordinate(joint_writer *to, const shove_axis_def *rule, bool angular, coordinate now) {
    bool wraps = angular && !is_wound(rule);
    if (is_locked(rule)) {
        double speed = -ERROR_REDUCTION * past(wraps, now.value, rule->low) / to->seconds;
        ode_write_row(&to->rows, (row){angular, now.axis, speed, .most = dInfinity});
        return;
    }
    if (rule->motor_force > 0)
        ode_write_row(&to->rows, (row){angular, now.axis, rule->motor_speed, .most = rule->motor_force});
    /* Implicit Euler over a step h, for a spring k and a damper c: f = -k (x + h v) - c (v - v0). So v = softness (c v0
     * - k x) - softness f, with softness = 1 / (k h + c). */
    if (is_sprung(rule)) {
        double softness = lesser(1 / (rule->stiffness * to->seconds + rule->damping), 1e100);
        double speed =
            softness * (rule->damping * rule->spring_speed - rule->stiffness * past(wraps, now.value, rule->target));
        double most = rule->spring_force > 0 ? rule->spring_force : dInfinity;
        ode_write_row(&to->rows, (row){angular, now.axis, speed, softness, most});
    }
    if (rule->limited) {
        double half = 0.5 * (rule->high - rule->low), offset = past(wraps, now.value, rule->low + half);
        write_stop(to, angular, now.axis, half + offset);
        write_stop(to, angular, reversed(now.axis), half - offset);
    }
}

static double angle_of(double sine, double cosine) { return trig_atan2f((float)sine, (float)cosine); }

/* All that follows is in frame a. `turn` is frame b's rotation. */
static coordinate wheel_angle(int index, dquat turn) {
    const dvec3 up = {0, 1, 0};
    linear_map b = linear_from_rotation(turn);
    if (index == 0)
        return (coordinate){b.x, angle_of(-b.z.y, b.y.y)};
    if (index == 1)
        return (coordinate){up, angle_of(-b.x.z, b.x.x)};
    dvec3 level = dvec3_cross(b.x, up);
    return (coordinate){dvec3_unit_or(level, (dvec3){0, 0, 1}), angle_of(b.x.y, dvec3_length(level))};
}

static coordinate swing_angle(dvec3 tip) {
    dvec3 pivot = {0, -tip.z, tip.y};
    return (coordinate){dvec3_unit_or(pivot, (dvec3){0, 1, 0}), angle_of(dvec3_length(pivot), tip.x)};
}

/* `tip` is b's X axis. The swing's parts are its angle times its axis, which turns faster the wider the swing. */
static coordinate twist_swing_angle(int index, dquat turn, dvec3 tip, coordinate swing) {
    if (index == 0) {
        dvec3 halfway = {tip.x + 1, tip.y, tip.z};
        return (coordinate){dvec3_scale(halfway, 1 / greater(halfway.x, 0.05)),
                            2 * angle_of(turn.w < 0 ? -turn.x : turn.x, fabs(turn.w))};
    }
    double sine = sqrt(tip.y * tip.y + tip.z * tip.z), gain = sine > 1e-3 ? lesser(swing.value / sine, 10) : 1;
    double along = index == 1 ? swing.axis.y : swing.axis.z, aside = index == 1 ? -swing.axis.z : swing.axis.y;
    return (coordinate){dvec3_add_scaled(dvec3_scale(swing.axis, along), dvec3_cross(tip, swing.axis), gain * aside),
                        swing.value * along};
}

/* Returns where a wound joint will stand after the step, at its present rate. */
static double write_angles(joint_writer *to, const shove_constraint_def *def, dquat frame_a, dquat frame_b) {
    double winding = def->winding;
    dquat turn = dquat_mul(dquat_conjugate(frame_a), frame_b);
    dvec3 tip = dquat_rotate(turn, (dvec3){1, 0, 0});
    coordinate swing = swing_angle(tip);
    for (int i = 0; i < 3; i++) {
        if (!row_count(&def->angular[i]))
            continue;
        coordinate now =
            def->angles == SHOVE_ANGLES_WHEEL ? wheel_angle(i, turn) : twist_swing_angle(i, turn, tip, swing);
        now.axis = dquat_rotate(frame_a, now.axis);
        if (is_wound(&def->angular[i])) {
            const shove_axis_def *rule = &def->angular[i];
            now.value = angle_near(now.value, def->winding);
            winding = now.value + to->seconds * dvec3_dot(to->spin, now.axis);
            winding = rule->limited ? between(winding, lesser(rule->low, now.value), greater(rule->high, now.value))
                                    : winding;
        }
        write_coordinate(to, &def->angular[i], true, now);
    }
    if (def->coned)
        write_stop(to, true, dquat_rotate(frame_a, reversed(swing.axis)), def->cone - swing.value);
    return winding;
}

static void write_offsets(joint_writer *to, const shove_constraint_def *def, shove_pose frame_a, dvec3 anchor_b) {
    linear_map a = linear_from_rotation(frame_a.rotation);
    dvec3 offset = dvec3_sub(anchor_b, frame_a.position);
    const dvec3 axes[3] = {def->radial ? dvec3_unit_or(offset, a.x) : a.x, a.y, a.z};
    for (int i = 0; i < (def->radial ? 1 : 3); i++)
        write_coordinate(to, &def->linear[i], false, (coordinate){axes[i], dvec3_dot(offset, axes[i])});
}

static bool can_turn(const ode_body *body) {
    return body && is_free(body) && (body->def.locked & SHOVE_LOCK_TURN) != SHOVE_LOCK_TURN;
}

/* How much more easily a sideways push on the lever turns the body than moves it. */
static double leverage(const ode_body *body, dvec3 anchor) {
    if (!can_turn(body))
        return 0;
    const double(*inertia)[3] = body->def.inertia;
    return 3 * body->def.mass * squared_length(dvec3_sub(anchor, body->center)) /
           (inertia[0][0] + inertia[1][1] + inertia[2][2]);
}

/* ODE's ball joint has its rows along the world's axes. At the end of a long lever they are all but the same row, and
 * the solver cannot tell them apart; rows along and across the lever are independent. */
static void write_point_constraint(joint_writer *to, const ode_body *a, const ode_body *b, dvec3 on_a, dvec3 on_b) {
    const ode_body *body = leverage(a, on_a) > leverage(b, on_b) ? a : b;
    if (!body || leverage(body, on_b) < LONG_LEVER) {
        ode_write_ball(&to->rows, on_a, on_b);
        return;
    }
    dvec3 along = dvec3_unit_or(dvec3_sub(on_b, body->center), (dvec3){1, 0, 0});
    dvec3 across = dvec3_unit_or(any_perpendicular(along), along);
    const dvec3 axes[3] = {along, across, dvec3_cross(along, across)};
    for (int i = 0; i < 3; i++)
        write_coordinate(to, &(shove_axis_def){.limited = true}, false,
                         (coordinate){axes[i], dvec3_dot(dvec3_sub(on_b, on_a), axes[i])});
}

static dvec3 spin_of(const ode_body *body) { return body && body->awake ? body->state.angular_velocity : NO_VECTOR; }

void ode_write_joint(ode_backend *self, const ode_joint *joint, const ode_body *a, const ode_body *b, joint_run *run) {
    const shove_constraint_def *def = &joint->def;
    shove_pose frame_a = a ? pose_mul(a->state.pose, def->frame_a) : def->frame_a;
    shove_pose frame_b = b ? pose_mul(b->state.pose, def->frame_b) : def->frame_b;
    const ode_body *first = &self->bodies.items[run->on_b ? def->b : def->a], *second = run->on_b ? a : b;
    joint_writer to = {{self, first->handle, second ? second->handle : NULL, run->on_b ? 1 : -1, frame_b.position},
                       self->seconds,
                       dvec3_sub(spin_of(b), spin_of(a))};
    run->first = self->feedback.count;
    run->lever =
        dvec3_sub(joint->needs.anchors_coincide && !run->on_b ? frame_a.position : frame_b.position, first->center);
    if (joint->needs.anchors_coincide)
        write_point_constraint(&to, a, b, frame_a.position, frame_b.position);
    else
        write_offsets(&to, def, frame_a, frame_b.position);
    bool turns = joint->needs.angular && (can_turn(a) || can_turn(b));
    run->winding = turns ? write_angles(&to, def, frame_a.rotation, frame_b.rotation) : def->winding;
    run->count = self->feedback.count - run->first;
}
