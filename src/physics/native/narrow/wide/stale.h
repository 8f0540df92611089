#ifndef SHOVE_NATIVE_NARROW_WIDE_STALE_H
#define SHOVE_NATIVE_NARROW_WIDE_STALE_H

#include "physics/native/wide/records.h"

/* Whether the parts will have moved by the pair's slack when this step ends. */
KERNEL mask is_stale(const wide_pair *pairs, const wide_pose *a, const wide_pose *b, wide extra_travel, float seconds) {
    wvec3 arm_a = wq_rotate(a->turn, pairs->mark_a), arm_b = wq_rotate(b->turn, pairs->mark_b);
    wvec3 moved = wv_sub(wv_add(centers_apart(a, b), arm_b), arm_a);
    wide turned = 2 * wv_length(wq_axis(wq_mul(wq_conjugate(wq_mul(a->turn, pairs->turn)), b->turn)));
    wide distance = wv_length(moved) + wv_length(relative_velocity(a, arm_a, b, arm_b)) * seconds;
    wide angle = turned + wv_length(wv_sub(b->spin, a->spin)) * seconds;
    return at_most(pairs->slack, distance + angle * pairs->lever + extra_travel);
}

#endif
