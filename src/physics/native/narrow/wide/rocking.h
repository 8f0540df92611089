/* Contacts on which a body can rock: a weighted ball, a plank on a log, a hook on a rail.
 *
 * The solvers keep a contact's levers through a step. Taken at its start, they give a restoring torque that is half a
 * step late, which feeds a swing of angular frequency w at the rate w^2 t / 2. So such a pair is collided where it will
 * stand in the middle of the step. That is the leapfrog rule, which keeps a swing's energy. */
#ifndef SHOVE_NATIVE_NARROW_WIDE_ROCKING_H
#define SHOVE_NATIVE_NARROW_WIDE_ROCKING_H

#include "physics/native/narrow/wide/batch.h"

/* A body rocks if it touches at a point or along a line, and its centre of mass is nearer to that, along the normal,
 * than a centre of the surfaces' curvature. One that does not turn is left out, since it may be the ground. */
KERNEL mask may_rock(const pair_batch *batch, const world_patch *found) {
    wide height_a = wv_dot(found->normal, found->points[0]), height_b = wv_dot(found->normal, batch->offset) - height_a;
    wide bound = (1 - LEAST_ECCENTRICITY) * batch->curve + wide_min(found->gaps[0], splat(0));
    return invert(has_point(found->count, 2)) &
           ((less(height_a, bound) & positive(wv_dot(batch->a.spin, batch->a.spin))) |
            (less(height_b, bound) & positive(wv_dot(batch->b.spin, batch->b.spin))));
}

/* Notes which pairs may rock. Their manifolds last only while they are all but still. */
KERNEL void note_rocking(pair_batch *batch, mask rocks) {
    wide_int state = (wide_int)batch->pair.state & ~PAIR_ROCKS;
    batch->pair.state = choose(rocks, (wide)(state | PAIR_ROCKS), (wide)state);
    batch->pair.slack =
        choose(rocks, wide_min(batch->pair.slack, splat(ROCKING_SPEED * batch->seconds)), batch->pair.slack);
}

/* Moves the tasks of rocking pairs to the middle of the step, unless they are so fast that they could pass something by
 * then. `thickness` is the thicker part's, and `size` the smaller one's radius. */
KERNEL void time_rocking(pair_batch *batch, wide thickness, wide size) {
    mask rocks = has_bit(batch->pair.state, PAIR_ROCKS_BIT) & has_bit(batch->pair.state, PAIR_TOUCHED_BIT);
    if (!any(rocks))
        return;
    wvec3 approach = relative_velocity(&batch->a, wq_rotate(batch->a.turn, batch->pair.mark_a), &batch->b,
                                       wq_rotate(batch->b.turn, batch->pair.mark_b));
    wide speed = wv_length(approach) + size * wv_length(wv_sub(batch->b.spin, batch->a.spin));
    wide depth = wide_min(thickness, size);
    rocks &= less(splat(ROCKING_SPEED), speed) & less(speed * batch->seconds, depth);
    batch->task.time = choose(rocks, splat(0.5f * batch->seconds), batch->task.time);
    batch->task.least_gap = choose(rocks, -depth, batch->task.least_gap);
}

#endif
