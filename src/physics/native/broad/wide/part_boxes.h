/* The broad phase's box for a part. */
#ifndef SHOVE_NATIVE_BROAD_WIDE_PART_BOXES_H
#define SHOVE_NATIVE_BROAD_WIDE_PART_BOXES_H

#include "physics/native/state.h"
#include "physics/native/wide/records.h"

typedef struct wide_bounds {
    wvec3 min, max;
} wide_bounds;

KERNEL wvec3 all_three(wide value) { return (wvec3){value, value, value}; }

KERNEL wide_bounds bounds_around(wvec3 middle, wvec3 half) {
    return (wide_bounds){wv_sub(middle, half), wv_add(middle, half)};
}

KERNEL wide_bounds bounds_grown(wide_bounds box, wide by) {
    return (wide_bounds){wv_sub(box.min, all_three(by)), wv_add(box.max, all_three(by))};
}

KERNEL wide_bounds bounds_swept(wide_bounds box, wvec3 by) {
    return (wide_bounds){wv_add(box.min, wv_min(by, wv_zero())), wv_add(box.max, wv_max(by, wv_zero()))};
}

KERNEL mask bounds_contain(wide_bounds outer, wide_bounds inner) {
    return wv_at_most(outer.min, inner.min) & wv_at_most(inner.max, outer.max);
}

/* Most new bodies are one centred part at rest. Only a single lane gains by asking. */
KERNEL bool is_surely_zero(wvec3 a) { return LANES == 1 && fabsf(a.x[0]) + fabsf(a.y[0]) + fabsf(a.z[0]) == 0; }

/* How much further than its velocity says a body may go in a step. */
KERNEL wide extra_travel_of(const native *self, wvec3 force, wide inverse_mass) {
    return wide_min(wv_length(force) * inverse_mass * self->seconds, splat(MOST_SPEED)) * self->seconds;
}

/* What a point near the body loses in single precision. */
KERNEL wide rounding_at(const wide_pose *pose) {
    wvec3 far = wv_abs(pose->high);
    return POSITION_ROUNDING * (far.x + far.y + far.z);
}

/* The half sizes along the world's axes of a box that turns with the part. */
KERNEL wvec3 spread_half(const wide_geometry *part, const wide_pose *pose, wvec3 half) {
    bool unturned = is_surely_zero(wq_axis(part->turn)) && part->turn.w[0] == 1;
    return wm_apply(wm_abs(wm_from_quat(unturned ? pose->turn : wq_mul(pose->turn, part->turn))), half);
}

/* All that the part may touch in the next step. A turn by the angle t moves a point at r by at most min(t, 2) r. */
KERNEL wide_bounds needed_box(const native *self, const wide_geometry *part, const wide_pose *pose, wide extra_travel) {
    wvec3 middle = is_surely_zero(part->middle) ? part->middle : wq_rotate(pose->turn, part->middle);
    wvec3 half = spread_half(part, pose, part->half);
    wide margin = part->radius + 0.5f * contact_margin(part->thickness) + extra_travel;
    if (!is_surely_zero(pose->spin)) {
        wide angle = wide_min(wv_length(pose->spin) * self->seconds, splat(2));
        half = wv_add(half, all_three(angle * part->reach));
        margin += angle * wv_length(middle);
    }
    half = wv_min(half, all_three(part->reach));
    margin += rounding_at(pose);
    wide_bounds box = bounds_around(wv_add(pose->high, middle), wv_add(half, all_three(margin)));
    return is_surely_zero(pose->velocity) ? box : bounds_swept(box, wv_times(pose->velocity, self->seconds));
}

/* Replaces a box that has become too small or far too large, and returns those lanes. */
KERNEL mask fit_box(const native *self, const wide_geometry *part, const wide_pose *pose, wide extra_travel,
                    wide_bounds *box) {
    wide_bounds needed = needed_box(self, part, pose, extra_travel);
    wide margin = wide_min(BOX_MARGIN_SHARE * (part->reach + part->radius), splat(BOX_MARGIN_MOST));
    mask unfit =
        invert(bounds_contain(*box, needed) & bounds_contain(bounds_grown(needed, MOST_BOX_MARGINS * margin), *box));
    wvec3 ahead = wv_min(wv_max(wv_times(pose->velocity, self->seconds), all_three(-margin)), all_three(margin));
    wide_bounds fresh = bounds_swept(bounds_grown(needed, margin), ahead);
    *box = (wide_bounds){wv_choose(unfit, fresh.min, box->min), wv_choose(unfit, fresh.max, box->max)};
    return unfit;
}

#endif
