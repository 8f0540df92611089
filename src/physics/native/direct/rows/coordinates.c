#include "physics/native/direct/rows/coordinates.h"

#include "base/math/rotation.h"

static uint32_t rows_of(uint32_t traits, int coordinate) {
    return traits >> coordinate * ROWS_PER_AXIS & ((1u << ROWS_PER_AXIS) - 1);
}

/* A motor needs only its axis, which saves an arctangent. */
static bool needs_value(uint32_t traits, int coordinate) { return rows_of(traits, coordinate) & ~(1u << ROW_MOTOR); }

/* The swing takes a's X axis to b's, `tip`: it is a turn by the angle t about the unit axis s. Its parts are t s, which
 * changes along s at the rate w.s, and across s at the rate w.(tip x s) t / sin t. All is in frame a. */
static void measure_swing(dvec3 tip, joint_pose *pose) {
    swing_turn swing = swing_to(tip);
    dvec3 s = swing.axis, across = dvec3_scale(dvec3_cross(tip, s), lesser(swing.per_sine, MOST_ANGLE_GAIN));
    pose->axes[4] = dvec3_add_scaled(dvec3_scale(s, s.y), across, -s.z);
    pose->axes[5] = dvec3_add_scaled(dvec3_scale(s, s.z), across, s.y);
    pose->axes[CONE_COORDINATE] = s;
    pose->values[4] = swing.angle * s.y;
    pose->values[5] = swing.angle * s.z;
    pose->values[CONE_COORDINATE] = swing.angle;
}

/* The twist changes at the rate w.(a.x + b.x) / (1 + a.x . b.x). */
static void measure_twist(uint32_t traits, dquat turn, dvec3 tip, joint_pose *pose) {
    pose->axes[3] = dvec3_scale((dvec3){tip.x + 1, tip.y, tip.z}, 1 / greater(1 + tip.x, 0.5 / MOST_ANGLE_GAIN));
    pose->values[3] = needs_value(traits, 3) ? twist_angle(turn) : 0;
}

/* Spin about b's X axis, steering about a's Y axis, and the axle's tilt. With the axle at the tilt t, and l along it
 * without the tilt, they change at the rates w.l / cos t, w.(y - l tan t) and w.(l x y). */
static void measure_wheel(uint32_t traits, const linear_map *b, joint_pose *pose) {
    double cosine = sqrt(b->x.x * b->x.x + b->x.z * b->x.z), gain = 1 / greater(cosine, 1 / MOST_ANGLE_GAIN);
    dvec3 level = dvec3_unit_or((dvec3){b->x.x, 0, b->x.z}, (dvec3){1, 0, 0});
    pose->axes[3] = dvec3_scale(level, gain);
    pose->axes[4] = dvec3_add_scaled((dvec3){0, 1, 0}, level, -b->x.y * gain);
    pose->axes[5] = pose->axes[CONE_COORDINATE] = (dvec3){-level.z, 0, level.x};
    pose->values[3] = needs_value(traits, 3) ? trig_atan2(-b->z.y, b->y.y) : 0;
    pose->values[4] = -b->x.z * angle_per_sine(fabs(b->x.z), b->x.x);
    pose->values[5] = pose->values[CONE_COORDINATE] = b->x.y * angle_per_sine(fabs(b->x.y), cosine);
}

static void measure_angles(uint32_t traits, dquat turn, const linear_map *frame_a, joint_pose *pose) {
    linear_map b = linear_from_rotation(turn);
    if (traits >> JOINT_WHEEL_BIT & 1) {
        measure_wheel(traits, &b, pose);
    } else {
        measure_twist(traits, turn, b.x, pose);
        measure_swing(b.x, pose);
    }
    for (int i = 3; i < COORDINATE_COUNT; i++)
        pose->axes[i] = linear_apply(frame_a, pose->axes[i]);
}

static void measure_offsets(uint32_t traits, const linear_map *frame, joint_pose *pose) {
    pose->axes[0] = frame->x;
    pose->axes[1] = frame->y;
    pose->axes[2] = frame->z;
    if (traits >> JOINT_RADIAL_BIT & 1) {
        pose->axes[0] = dvec3_unit_or(pose->gap, frame->x);
        pose->axes[1] = any_perpendicular(pose->axes[0]);
        pose->axes[2] = dvec3_cross(pose->axes[0], pose->axes[1]);
    }
    for (int i = 0; i < 3; i++)
        pose->values[i] = dvec3_dot(pose->gap, pose->axes[i]);
}

void coordinates_measure(const joint_part *it, const placement *a, const placement *b, joint_pose *pose) {
    pose->arms[0] = linear_apply(&a->axes, it->anchors[0]);
    pose->arms[1] = linear_apply(&b->axes, it->anchors[1]);
    pose->gap = dvec3_add(dvec3_sub(b->center, a->center), dvec3_sub(pose->arms[1], pose->arms[0]));
    linear_map frame = LINEAR_IDENTITY;
    bool point = it->traits >> JOINT_POINT_BIT & 1;
    if (point)
        measure_offsets(0, &frame, pose);
    if (!(it->traits & (JOINT_SLOTS | 1u << JOINT_RADIAL_BIT))) /* a radial joint always has its lateral rows */
        return;
    dquat turn_a = dquat_mul(a->turn, dquat_from(it->rules->frames[0]));
    dquat turn_b = dquat_mul(b->turn, dquat_from(it->rules->frames[1]));
    frame = linear_from_rotation(turn_a);
    if (!point)
        measure_offsets(it->traits, &frame, pose);
    if ((it->traits & JOINT_SLOTS) >> 3 * ROWS_PER_AXIS)
        measure_angles(it->traits, dquat_mul(dquat_conjugate(turn_a), turn_b), &frame, pose);
}
