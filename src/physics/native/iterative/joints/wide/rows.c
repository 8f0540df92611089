/* Joints' rules as rows for one step. Each coordinate has a value and an axis: the value changes at the rate of b's
 * motion relative to a, dotted with the axis. A batch has each row that any of its joints has. */
#include "physics/native/iterative/joints/wide/rows.h"

#include "base/lanes/trig.h"
#include "base/math/trig.h"

#define UNBOUNDED 1e30f

typedef struct coordinate {
    wvec3 axis;
    wide value;
} coordinate;

typedef struct row_maker {
    const solver *work;
    joint_batch *batch;
    wide traits;
    uint32_t any_traits;
} row_maker;

/* The number that lies in each lane's joint where `first` does in joint 0. */
KERNEL wide from_joints(const row_maker *maker, const float *first) {
    wide values = splat(0);
    UNROLLED for (int lane = 0; lane < LANES; lane++) values[lane] =
        first[maker->batch->items.at[lane] * (sizeof(joint) / sizeof(float))];
    return values;
}

/* What one row is to do, in the lanes where it is `present`. `most` is in N or N m. */
typedef struct row_rule {
    row_kind kind;
    mask present, one_sided;
    coordinate error;
    wide slot, most;
} row_rule;

static row_lanes *add_row(const row_maker *maker, const row_rule *rule, bool linear) {
    joint_batch *batch = maker->batch;
    row_lanes *row = &batch->rows[batch->row_count++];
    const joint *joints = maker->work->self->joints.items;
    wide_int slots = __builtin_convertvector(rule->slot, wide_int);
    wide force = splat(0), most = only(rule->present, rule->most);
    UNROLLED for (int lane = 0; lane < LANES; lane++) force[lane] =
        joints[batch->items.at[lane]].row_forces[slots[lane]];
    row->kind = rule->kind;
    row->linear = linear;
    row->start_axis = wv_only(rule->present, rule->error.axis);
    row->error = only(rule->present, rule->error.value);
    row->most = most * maker->work->substep;
    row->least = only(invert(rule->one_sided), -row->most);
    row->impulse = wide_clamp(force, -most, most) * maker->work->substep;
    row->slots = indices_from_bits(choose(rule->present, (wide)slots, (wide)((wide_int){0} + JOINT_MOST_ROWS)));
    return row;
}

/* The same angle, within half a turn of `middle`. */
KERNEL wide wide_angle_near(wide angle, wide middle) {
    wide turns = wide_clamp((middle - angle) * (float)(0.5 / PI), splat(-1e9f), splat(1e9f));
    wide_int whole = __builtin_convertvector(turns + 0.4999999f * wide_sign(turns), wide_int);
    return angle + __builtin_convertvector(whole, wide) * (float)(2 * PI);
}

/* An angle is measured the short way from `middle`, unless the joint counts its turns. */
KERNEL wide value_near(const row_maker *maker, uint32_t index, wide value, wide middle) {
    if (index < 3)
        return value;
    mask wound = has_bit(maker->traits, JOINT_WOUND_BIT);
    return choose(wound & equal(splat((float)index), splat(3)), value, wide_angle_near(value, middle));
}

/* Brings each wound joint's count of turns up to this step's start. */
KERNEL wide counted_twist(const row_maker *maker, wide twist) {
    joint *joints = maker->work->self->joints.items;
    mask wound = has_bit(maker->traits, JOINT_WOUND_BIT);
    twist = choose(wound, wide_angle_near(twist, from_joints(maker, &joints->twist)), twist);
    for (uint32_t lanes = mask_bits(wound); lanes;) {
        uint32_t lane = take_lane(&lanes);
        joints[maker->batch->items.at[lane]].twist = twist[lane];
    }
    return twist;
}

KERNEL row_rule plain_rule(const row_maker *maker, uint32_t index, row_kind kind, coordinate error) {
    uint32_t slot = index * ROWS_PER_AXIS + kind;
    return (row_rule){
        kind, has_bit(maker->traits, (int)slot), negative(splat(0)), error, splat((float)slot), splat(UNBOUNDED)};
}

static void add_drives(const row_maker *maker, uint32_t index, const coordinate *at) {
    const joint_axis *axis = &maker->work->self->joints.items->axes[index];
    uint32_t kinds = maker->any_traits >> index * ROWS_PER_AXIS;
    if (kinds >> ROW_MOTOR & 1) {
        row_rule motor = plain_rule(maker, index, ROW_MOTOR, *at);
        motor.most = from_joints(maker, &axis->motor_force);
        add_row(maker, &motor, index < 3)->speed = from_joints(maker, &axis->motor_speed);
    }
    if (!(kinds >> ROW_SPRING & 1))
        return;
    wide target = from_joints(maker, &axis->target), most = from_joints(maker, &axis->spring_force);
    wide value = value_near(maker, index, at->value, target);
    row_rule spring = plain_rule(maker, index, ROW_SPRING, (coordinate){at->axis, value - target});
    spring.most = choose(positive(most), most, spring.most);
    row_lanes *row = add_row(maker, &spring, index < 3);
    row->speed = from_joints(maker, &axis->spring_speed);
    row->stiffness = only(spring.present, from_joints(maker, &axis->stiffness));
    row->damping = only(spring.present, from_joints(maker, &axis->damping));
}

/* The first row is the lock, or an angle's nearer limit, so that most batches need no second. */
static void add_limits(const row_maker *maker, uint32_t index, const coordinate *at) {
    const joint_axis *axis = &maker->work->self->joints.items->axes[index];
    wide low = from_joints(maker, &axis->low), high = from_joints(maker, &axis->high);
    wide value = value_near(maker, index, at->value, 0.5f * (low + high));
    row_rule first = plain_rule(maker, index, ROW_LOW, (coordinate){at->axis, value - low});
    row_rule second = plain_rule(maker, index, ROW_HIGH, (coordinate){wv_neg(at->axis), high - value});
    first.one_sided = second.one_sided = second.present;
    if (index >= 3 && any(second.present)) {
        mask swapped = second.present & at_most(high - value, value - low);
        wide sign = choose(swapped, splat(-1), splat(1)), step = only(swapped, splat(1));
        first.error = (coordinate){wv_scale(at->axis, sign), choose(swapped, high - value, value - low)};
        second.error = (coordinate){wv_scale(at->axis, -sign), choose(swapped, value - low, high - value)};
        first.slot += step;
        second.slot -= step;
        second.present &= less(second.error.value, splat(FAR_LIMIT));
    }
    add_row(maker, &first, index < 3);
    if (any(second.present))
        add_row(maker, &second, index < 3);
}

/* Axes 0 to 2 are linear. The solver measures those itself, so their value is 0. */
KERNEL void add_axis_rows(const row_maker *maker, uint32_t index, coordinate at) {
    uint32_t kinds = maker->any_traits >> index * ROWS_PER_AXIS;
    if (kinds & (1u << ROW_MOTOR | 1u << ROW_SPRING))
        add_drives(maker, index, &at);
    if (kinds >> ROW_LOW & 1)
        add_limits(maker, index, &at);
}

KERNEL bool has_axis(const row_maker *maker, uint32_t index) {
    return (maker->any_traits >> index * ROWS_PER_AXIS & ((1u << ROWS_PER_AXIS) - 1)) != 0;
}

/* The swing takes a's X axis to b's, `axle`: it is a turn by the angle t about the unit axis s. Its parts are t s. For
 * the relative spin w, that changes along s at the rate w . s, and across s at the rate w . (axle x s) t / sin t. All
 * is in frame a.
 *
 * This is `swing_to` of base/math/rotation.h in single precision, and without branches. */
KERNEL void swing_coordinates(wvec3 axle, coordinate *swing, coordinate parts[2]) {
    wide sine = wide_sqrt(axle.y * axle.y + axle.z * axle.z), per_sine = inverse_or_zero(sine);
    wvec3 s = wv_choose(less(splat(LEAST_SWING_SINE), sine), (wvec3){splat(0), -axle.z * per_sine, axle.y * per_sine},
                        wv_splat((vec3){0, 1, 0}));
    wide angle = wide_atan2(sine, axle.x);
    wvec3 across = wv_scale(wv_cross(axle, s), choose(less(splat(SMALL_SWING_SINE), sine),
                                                      wide_min(angle * per_sine, splat(MOST_ANGLE_GAIN)), splat(1)));
    *swing = (coordinate){s, angle};
    parts[0] = (coordinate){wv_sub_scaled(wv_scale(s, s.y), across, s.z), angle * s.y};
    parts[1] = (coordinate){wv_add_scaled(wv_scale(s, s.z), across, s.y), angle * s.z};
}

/* The twist is 2 atan(q.x / q.w), for the relative rotation q. It changes at the rate w . (a.x + b.x) / (1 + a.x .
 * b.x), for the relative spin w and the frames' X axes. */
KERNEL coordinate twist_coordinate(wquat relative, wvec3 axle) {
    wvec3 axis = wv_scale((wvec3){axle.x + 1, axle.y, axle.z}, 1 / wide_max(1 + axle.x, splat(0.5f / MOST_ANGLE_GAIN)));
    return (coordinate){axis, 2 * wide_atan2(wide_sign(relative.w) * relative.x, wide_abs(relative.w))};
}

/* A wheel's angles are its spin about b's X axis, its steering about a's Y axis, and its axle's tilt. */
static void take_wheel_coordinates(mask wheels, const wmat3 *b, coordinate angles[3]) {
    wvec3 up = wv_splat((vec3){0, 1, 0}), tilt_axis = wv_cross(b->x, up);
    wvec3 axes[3] = {b->x, up, wv_unit_or(tilt_axis, wv_splat((vec3){0, 0, 1}))};
    wide rises[3] = {-b->z.y, -b->x.z, b->x.y}, runs[3] = {b->y.y, b->x.x, wv_length(tilt_axis)};
    for (int i = 0; i < 3; i++)
        angles[i] = (coordinate){wv_choose(wheels, axes[i], angles[i].axis),
                                 choose(wheels, wide_atan2(rises[i], runs[i]), angles[i].value)};
}

KERNEL void add_cone(const row_maker *maker, wvec3 axis, wide swing) {
    wide cone = from_joints(maker, &maker->work->self->joints.items->cone);
    mask present = has_bit(maker->traits, CONE_SLOT);
    row_rule rule = {ROW_HIGH, present, present, {wv_neg(axis), cone - swing}, splat(CONE_SLOT), splat(UNBOUNDED)};
    add_row(maker, &rule, false);
}

void WIDE(prepare_rows)(const solver *work, joint_batch *batch, wide traits, wquat turn_a, wquat turn_b) {
    row_maker maker = {work, batch, traits, 0};
    UNROLLED for (int lane = 0; lane < LANES; lane++) maker.any_traits |= (uint32_t)((wide_int)traits)[lane];
    wquat frames[2];
    GATHER_MEMBER(frames, work->self->joints.items, frames, batch->items.at);
    wquat frame_a = wq_mul(turn_a, frames[0]);
    wquat relative = wq_mul(wq_conjugate(frame_a), wq_mul(turn_b, frames[1]));
    wmat3 a = wm_from_quat(frame_a), b = wm_from_quat(relative);
    coordinate angles[3], swing;
    swing_coordinates(b.x, &swing, &angles[1]);
    angles[0] = has_axis(&maker, 3) ? twist_coordinate(relative, b.x) : swing;
    if (maker.any_traits >> JOINT_WOUND_BIT & 1)
        angles[0].value = counted_twist(&maker, angles[0].value);
    if (maker.any_traits >> JOINT_WHEEL_BIT & 1)
        take_wheel_coordinates(has_bit(traits, JOINT_WHEEL_BIT), &b, angles);

    for (uint32_t i = 0; i < 3; i++)
        if (has_axis(&maker, 3 + i))
            add_axis_rows(&maker, 3 + i, (coordinate){wm_apply(a, angles[i].axis), angles[i].value});
    if (maker.any_traits >> CONE_SLOT & 1)
        add_cone(&maker, wm_apply(a, swing.axis), swing.value);
    wvec3 directions[3] = {wv_choose(has_bit(traits, JOINT_RADIAL_BIT), wv_splat((vec3){1, 0, 0}), a.x), a.y, a.z};
    for (uint32_t i = 0; i < 3; i++)
        if (has_axis(&maker, i))
            add_axis_rows(&maker, i, (coordinate){directions[i], splat(0)});
}
