/* The sub-steps' iterations over contacts. */
#include "physics/native/iterative/contacts/wide/solve.h"

#include "physics/native/iterative/contacts/wide/finish.h"
#include "physics/native/iterative/contacts/wide/friction.h"
#include "physics/native/iterative/contacts/wide/prepare.h"
#include "physics/native/iterative/wide/soft.h"

/* What one batch hands from phase to phase. */
typedef struct tile_state {
    contact_bodies on;
    wvec3 normal, friction; /* each holds velocities going into its solve, and changes of impulse coming out */
    pressure_center at;
} tile_state;

/* Sets each point's bias for the sub-step. Its gap is the one at the step's start, but no deeper than the deflection,
 * plus the motion so far. */
KERNEL void measure(const solver *work, contact_batch *batch, const contact_bodies *on, bool multipoint) {
    wvec3 motion = normal_coordinates(batch, motion_at_center(batch, on, true));
    for (contact_point_lanes *point = batch->points; point < batch->points + (multipoint ? batch->point_count : 1);
         point++) {
        wide gap = wide_max(point->gap, -batch->deflection) + (multipoint ? at_point(point, motion) : motion.x);
        point->bias = one_sided_bias(work, gap, splat(work->tuning.baumgarte));
        point->total += point->impulse;
    }
    batch->drift_x += batch->centripetal_x;
    batch->drift_y += batch->centripetal_y;
}

/* In this file `multipoint` is false only if no lane has a second point. The terms that it leaves out are then zero. */
KERNEL void read_bodies(const contact_batch *batch, tile_state *state, bool multipoint) {
    relative_motion motion = motion_at_center(batch, &state->on, false);
    wvec3 normal = normal_coordinates(batch, motion), slip = friction_coordinates(batch, motion);
    if (multipoint) {
        state->normal = normal;
        state->friction = slip;
    } else {
        state->normal.x = normal.x;
        state->friction.x = slip.x;
        state->friction.y = slip.y;
    }
}

/* The soft constraint of soft.h, projected on to impulses that push:
 *
 *     p' = max(p - min(d p, m MOST_YIELD / h) - m (u + bias), 0).
 *
 * The cap on the decay makes the contact rigid under a load that would press it in faster. */
KERNEL wide wanted_impulse(const solver *work, const contact_batch *batch, const contact_point_lanes *point,
                           wide speed) {
    wide decayed = wide_min(point->impulse * batch->decay, point->mass * (MOST_YIELD * work->rate));
    return positive_part(point->impulse - decayed - point->mass * point->bias - point->mass * speed);
}

KERNEL void solve_single_point(const solver *work, contact_batch *batch, tile_state *state) {
    contact_point_lanes *point = &batch->points[0];
    wide impulse = wanted_impulse(work, batch, point, state->normal.x), change = impulse - point->impulse;
    point->impulse = impulse;
    wvec3 friction =
        find_friction(batch, find_pressure_center(batch, &impulse, false),
                      wv_add_scaled(state->friction, batch->slip_by_push, change), work->tuning.decay, false);
    state->normal.x = change;
    state->friction.x = friction.x - batch->friction_impulse.x;
    state->friction.y = friction.y - batch->friction_impulse.y;
    batch->friction_impulse.x = friction.x;
    batch->friction_impulse.y = friction.y;
}

KERNEL void solve_points(const solver *work, contact_batch *batch, tile_state *state) {
    wvec3 velocity = state->normal, sum = wv_zero();
    contact_point_lanes *points = batch->points;
    for (int i = 0; i < batch->point_count; i++)
        change_impulse(batch, i, &points[i].impulse,
                       wanted_impulse(work, batch, &points[i], at_point(&points[i], velocity)), &velocity, &sum);
    for (int round = 1; batch->iterated && round < IMPACT_ITERATIONS; round++)
        for (int i = 0; i < batch->point_count; i++) {
            wide wanted = wanted_impulse(work, batch, &points[i], at_point(&points[i], velocity));
            change_impulse(batch, i, &points[i].impulse, choose(batch->iterated_lanes, wanted, points[i].impulse),
                           &velocity, &sum);
        }
    state->normal = sum;
}

KERNEL void prepare_friction(const contact_batch *batch, tile_state *state) {
    const contact_point_lanes *points = batch->points;
    wide impulses[PATCH_POINTS] = {points[0].impulse, points[1].impulse, points[2].impulse, points[3].impulse};
    state->at = find_pressure_center(batch, impulses, true);
    state->friction = slip_after(batch, state->friction, state->normal);
}

KERNEL void solve_friction(const solver *work, contact_batch *batch, tile_state *state) {
    wvec3 impulse = find_friction(batch, state->at, state->friction, work->tuning.decay, true);
    state->friction = wv_sub(impulse, batch->friction_impulse);
    batch->friction_impulse = impulse;
}

KERNEL void iterate_tile(const solver *work, contact_batch *batches, uint32_t count, bool opens, bool multipoint) {
    tile_state states[TILE];
    for (uint32_t i = 0; i < count; i++) {
        if (opens) {
            load_bodies(work, &batches[i], PASS_OPEN, &states[i].on);
            measure(work, &batches[i], &states[i].on, multipoint);
        } else {
            load_bodies(work, &batches[i], PASS_CLOSE, &states[i].on);
        }
        read_bodies(&batches[i], &states[i], multipoint);
    }
    for (uint32_t i = 0; i < count; i++)
        if (multipoint)
            solve_points(work, &batches[i], &states[i]);
        else
            solve_single_point(work, &batches[i], &states[i]);
    for (uint32_t i = 0; multipoint && i < count; i++)
        prepare_friction(&batches[i], &states[i]);
    for (uint32_t i = 0; multipoint && i < count; i++)
        solve_friction(work, &batches[i], &states[i]);
    for (uint32_t i = 0; i < count; i++) {
        apply_patch_impulse(&batches[i], &states[i].on, states[i].normal, states[i].friction, multipoint);
        store_bodies(work, &batches[i], &states[i].on);
    }
}

/* A tile's batches are all spread, or none is. */
static void iterate_contacts(const solver *work, uint32_t begin, uint32_t end, bool opens) {
    for (uint32_t count = 0; begin < end; begin += count) {
        contact_batch *batches = &work->contacts[begin];
        bool multipoint = batches->point_count > 1;
        for (count = 1; count < TILE && begin + count < end && (batches[count].point_count > 1) == multipoint;)
            count++;
        if (multipoint)
            iterate_tile(work, batches, count, opens, true);
        else
            iterate_tile(work, batches, count, opens, false);
    }
}

static void warm(const contact_batch *batch, contact_bodies *on) {
    wvec3 sum = wv_zero();
    for (int i = 0; i < batch->point_count; i++)
        sum = wv_add(sum, from_point(&batch->points[i], batch->points[i].impulse));
    apply_patch_impulse(batch, on, sum, batch->friction_impulse, true);
}

static void run_batch(solver *work, uint32_t index, solver_pass pass) {
    contact_batch *batch = &work->contacts[index];
    contact_bodies on;
    if (pass == PASS_START)
        WIDE(prepare_contacts)(work, batch, work->space->spans[CONTACTS].items[index]);
    if (pass == PASS_START || pass == PASS_WARM) {
        load_bodies(work, batch, PASS_WARM, &on);
        warm(batch, &on);
    } else {
        load_bodies(work, batch, PASS_RELAX, &on);
        if (pass == PASS_RELAX)
            WIDE(relax_contacts)(work, batch, &on);
        else
            WIDE(recover_contacts)(work, batch, &on);
    }
    store_bodies(work, batch, &on);
}

/* Manifolds lie all over memory, so those of the batch after next are asked for early. */
PREFETCHER prefetch_manifolds(const solver *work, uint32_t index, solver_pass pass) {
    const batch_span span = work->space->spans[CONTACTS].items[index];
    for (const schedule_entry *next = &work->space->entries.items[span.first_entry], *end = next + span.count;
         next < end; next++) {
        const manifold *wanted = &work->self->manifolds.items[next->item];
        __builtin_prefetch(&wanted->forces);
        if (pass == PASS_START) {
            __builtin_prefetch(&wanted->shape);
            __builtin_prefetch(&wanted->shape.x);
        }
    }
}

void WIDE(solve_contacts)(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const stage_job *job = context;
    solver *work = job->work;
    begin += job->first;
    end += job->first;
    if (job->pass == PASS_OPEN || job->pass == PASS_CLOSE) {
        iterate_contacts(work, begin, end, job->pass == PASS_OPEN);
        return;
    }
    for (uint32_t index = begin; index < end; index++) {
        if ((job->pass == PASS_START || job->pass == PASS_RELAX) && index + 2 < work->space->spans[CONTACTS].count)
            prefetch_manifolds(work, index + 2, job->pass);
        run_batch(work, index, job->pass);
    }
}
