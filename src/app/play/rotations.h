/* Rotations that the player and the tools share. */
#ifndef SHOVE_APP_PLAY_ROTATIONS_H
#define SHOVE_APP_PLAY_ROTATIONS_H

#include "base/math/dvec.h"
#include "base/math/trig.h"

#define DEGREE (PI / 180)
#define RIGHTWARD ((dvec3){1, 0, 0})
#define UPWARD ((dvec3){0, 1, 0})
#define FORWARD ((dvec3){0, 0, -1})
#define NO_ROTATION ((dquat){0, 0, 0, 1})

static inline dquat rotation_about(dvec3 unit_axis, double angle) {
    dvec3 half = dvec3_scale(unit_axis, sin(angle / 2));
    return (dquat){half.x, half.y, half.z, cos(angle / 2)};
}

/* The angle about +Y that turns -Z to where the rotation faces. */
static inline double heading_of(dquat rotation) {
    dvec3 ahead = dquat_rotate(rotation, FORWARD);
    return atan2(-ahead.x, -ahead.z);
}

/* The rotation that takes +Y to `up`, which is a unit vector, and -Z as near to `ahead` as that allows. */
static inline dquat look_rotation(dvec3 up, dvec3 ahead) {
    dvec3 axis = dvec3_cross(UPWARD, up);
    dquat tilt = rotation_about(dvec3_unit_or(axis, RIGHTWARD), atan2(dvec3_length(axis), up.y));
    dvec3 local = dquat_unrotate(tilt, ahead);
    return dquat_mul(tilt, rotation_about(UPWARD, atan2(-local.x, -local.z)));
}

/* Of the six directions along the rotation's axes, the nearest to `wanted`. */
static inline dvec3 nearest_axis(dquat rotation, dvec3 wanted) {
    dvec3 local = dquat_unrotate(rotation, wanted);
    double x = fabs(local.x), y = fabs(local.y), z = fabs(local.z);
    dvec3 axis = x > y && x > z ? (dvec3){copysign(1, local.x), 0, 0}
                 : y > z        ? (dvec3){0, copysign(1, local.y), 0}
                                : (dvec3){0, 0, copysign(1, local.z)};
    return dquat_rotate(rotation, axis);
}

/* The part of `v` that lies across the unit vector. */
static inline dvec3 project_on_plane(dvec3 v, dvec3 unit) { return dvec3_add_scaled(v, unit, -dvec3_dot(v, unit)); }

static inline double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }
static inline double rounded_to(double value, double step) { return step * round(value / step); }

#endif
