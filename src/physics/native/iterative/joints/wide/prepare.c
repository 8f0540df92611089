/* Brings joints into world axes and lane batches for a step. */
#include "physics/native/iterative/joints/wide/prepare.h"

#include "physics/native/iterative/joints/wide/rows.h"

PREFETCHER prefetch_next_joints(const solver *work, batch_span span) {
    const native *self = work->self;
    const batch_span *last = &work->space->spans[JOINTS].items[work->space->spans[JOINTS].count - 1];
    for (uint32_t i = span.first_entry + 16;
         i < span.first_entry + 16 + span.count && i < last->first_entry + last->count; i++) {
        const schedule_entry *next = &work->space->entries.items[i];
        if (next->item >= self->joints.count)
            continue;
        __builtin_prefetch(&self->joint_cores.items[next->item]);
        __builtin_prefetch(&self->joint_cores.items[next->item].forces.strain);
        uint32_t slots = self->joint_summaries.items[next->item].traits & JOINT_SLOTS;
        if (!slots)
            continue;
        const joint *rules = &self->joints.items[next->item];
        uint32_t first = (uint32_t)__builtin_ctz(slots);
        __builtin_prefetch(rules->frames);
        __builtin_prefetch(&rules->cone);
        __builtin_prefetch(&rules->row_forces[first]);
        for (uint32_t axis = first / ROWS_PER_AXIS; axis < 6; axis++)
            __builtin_prefetch(&rules->axes[axis]);
    }
}

wide WIDE(prepare_joints)(const solver *work, joint_batch *batch, batch_span span) {
    const native *self = work->self;
    prefetch_next_joints(work, span);
    wide_entry entries;
    wide_anchors anchors;
    wide_joint_forces forces;
    wide_pose a, b;
    GATHER(entries, work->space->entries.items, indices_in_row(span.first_entry, span.count).at);
    batch->items = indices_from_bits(entries.item);
    GATHER(anchors, self->joint_cores.items, batch->items.at);
    GATHER_MEMBER(forces, self->joint_cores.items, forces, batch->items.at);
    GATHER(a, self->poses.items, indices_from_bits(entries.body_a).at);
    GATHER(b, self->poses.items, indices_from_bits(entries.body_b).at);
    uint32_t idle = idle_slot(work, JOINTS, (size_t)(batch - work->joints));
    load_end(work, &batch->a, entries.slot_a, entries.store_a, idle, splat(1));
    load_end(work, &batch->b, entries.slot_b, entries.store_b, idle, splat(1));
    batch->arm_a = batch->a.arm = wq_rotate(a.turn, anchors.anchor_a);
    batch->arm_b = batch->b.arm = wq_rotate(b.turn, anchors.anchor_b);
    batch->centers_apart = centers_apart(&a, &b);
    if (any(has_bit(anchors.traits, JOINT_POINT_BIT)))
        batch->point_impulse = wv_times(forces.point_force, work->substep);
    else
        batch->radial = has_bit(anchors.traits, JOINT_RADIAL_BIT);
    batch->turned = batch->total = batch->total_twist = wv_zero();
    batch->rows = &work->rows[span.first_row];
    batch->count = span.count;
    batch->row_count = 0;
    if (any(negative_int(-((wide_int)anchors.traits & JOINT_SLOTS))))
        WIDE(prepare_rows)(work, batch, anchors.traits, a.turn, b.turn);
    return forces.stretch;
}
