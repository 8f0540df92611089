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
KERNEL mask may_rock(const meeting *met, const world_patch *found) {
    wide height_a = wv_dot(found->normal, found->points[0]), height_b = wv_dot(found->normal, met->offset) - height_a;
    wide bound = (1 - LEAST_ECCENTRICITY) * met->curve + wide_min(found->gaps[0], splat(0));
    return invert(has_point(found->count, 2)) & ((less(height_a, bound) & positive(wv_dot(met->a.spin, met->a.spin))) |
                                                 (less(height_b, bound) & positive(wv_dot(met->b.spin, met->b.spin))));
}

/* Notes which pairs may rock. Their manifolds last only while they are all but still. */
KERNEL void note_rocking(meeting *met, mask rocks) {
    wide_int state = (wide_int)met->pair.state & ~PAIR_ROCKS;
    met->pair.state = choose(rocks, (wide)(state | PAIR_ROCKS), (wide)state);
    met->pair.slack = choose(rocks, wide_min(met->pair.slack, splat(ROCKING_PACE * met->seconds)), met->pair.slack);
}

/* Moves the tasks of rocking pairs to the middle of the step, unless they are so fast that they could pass something by
 * then. `thickness` is the thicker part's, and `size` the smaller one's radius. */
KERNEL void time_rocking(meeting *met, wide thickness, wide size) {
    mask rocks = has_bit(met->pair.state, PAIR_ROCKS_BIT) & has_bit(met->pair.state, PAIR_TOUCHED_BIT);
    if (!any(rocks))
        return;
    wvec3 approach = relative_velocity(&met->a, wq_rotate(met->a.turn, met->pair.mark_a), &met->b,
                                       wq_rotate(met->b.turn, met->pair.mark_b));
    wide pace = wv_length(approach) + size * wv_length(wv_sub(met->b.spin, met->a.spin));
    wide depth = wide_min(thickness, size);
    rocks &= less(splat(ROCKING_PACE), pace) & less(pace * met->seconds, depth);
    met->task.time = choose(rocks, splat(0.5f * met->seconds), met->task.time);
    met->task.least_gap = choose(rocks, -depth, met->task.least_gap);
}

#endif
