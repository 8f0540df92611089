/* The wide twins of the native back end's records. */
#ifndef SHOVE_NATIVE_WIDE_RECORDS_H
#define SHOVE_NATIVE_WIDE_RECORDS_H

#include "base/lanes/records.h"
#include "base/lanes/vec.h"
#include "physics/native/records.h"

WIDE_RECORD(wide_pose, BODY_POSE_FIELDS);
WIDE_RECORD(wide_mass, BODY_MASS_FIELDS);
WIDE_RECORD(wide_result, BODY_RESULT_FIELDS);
WIDE_RECORD(wide_geometry, PART_GEOMETRY_FIELDS);
WIDE_RECORD(wide_pair, PAIR_FIELDS);
WIDE_RECORD(wide_manifold, MANIFOLD_SHAPE_FIELDS);
WIDE_RECORD(wide_manifold_forces, MANIFOLD_FORCES_FIELDS);
WIDE_RECORD(wide_surface, MANIFOLD_SURFACE_FIELDS);
WIDE_RECORD(wide_anchors, JOINT_ANCHORS_FIELDS);
WIDE_RECORD(wide_joint_forces, JOINT_FORCES_FIELDS);
WIDE_RECORD(wide_entry, SCHEDULE_ENTRY_FIELDS);

KERNEL wide contact_margin(wide thickness) {
    return wide_clamp(MARGIN_SHARE * thickness, splat(MARGIN_LEAST), splat(MARGIN_MOST));
}

/* From a's centre of mass to b's. */
KERNEL wvec3 centers_apart(const wide_pose *a, const wide_pose *b) {
    return wv_add(wv_sub(b->high, a->high), wv_sub(b->low, a->low));
}

/* The velocity of b's point relative to a's, each given by its arm from that body's centre. */
KERNEL wvec3 relative_velocity(const wide_pose *a, wvec3 arm_a, const wide_pose *b, wvec3 arm_b) {
    return wv_sub(wv_add(b->velocity, wv_cross(b->spin, arm_b)), wv_add(a->velocity, wv_cross(a->spin, arm_a)));
}

KERNEL wvec3 within(wvec3 a, float limit) {
    return wv_min(wv_max(a, wv_splat(vec3_splat(-limit))), wv_splat(vec3_splat(limit)));
}

#endif
