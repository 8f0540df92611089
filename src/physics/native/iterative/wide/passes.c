/* The order of a group's passes. */
#include "physics/native/iterative/wide/passes.h"

#include "physics/native/iterative/contacts/wide/solve.h"
#include "physics/native/iterative/joints/wide/general.h"
#include "physics/native/iterative/joints/wide/point.h"
#include "physics/native/iterative/schedule.h"
#include "physics/native/iterative/wide/coupling.h"
#include "physics/native/iterative/wide/finish.h"
#include "physics/native/iterative/wide/integrate.h"

/* How many constraints a thread takes at a time, where all share one region. */
enum { BATCH_GRAIN = 512 / LANES };

static bool reserve_bytes(const solver *work, byte_array *bytes, size_t count, size_t size, void *items) {
    if (!ARRAY_RESERVE(work->self->allocator, *bytes, count * size + 1))
        return false;
    memcpy(items, &bytes->items, sizeof bytes->items);
    return true;
}

static bool reserve_scratch(solver *work) {
    workspace *space = work->space;
    size_t slots = FIRST_BODY_SLOT + (size_t)work->layout.blocks * LANES;
    size_t with_idle = slots + space->spans[JOINTS].count + space->spans[CONTACTS].count;
    return with_idle <= INT32_MAX / sizeof(solver_state) &&
           reserve_bytes(work, &space->states, with_idle, sizeof *work->states, &work->states) &&
           reserve_bytes(work, &space->inertias, slots, sizeof *work->inertias, &work->inertias) &&
           reserve_bytes(work, &space->blocks, work->layout.blocks, sizeof *work->blocks, &work->blocks) &&
           reserve_bytes(work, &space->joint_batches, space->spans[JOINTS].count, sizeof *work->joints,
                         &work->joints) &&
           reserve_bytes(work, &space->rows, work->layout.rows, sizeof *work->rows, &work->rows) &&
           reserve_bytes(work, &space->contact_batches, space->spans[CONTACTS].count, sizeof *work->contacts,
                         &work->contacts);
}

/* What to do in each region. A sub-step opens on the way down through the regions and closes on the way back up.
 * Iterating back and then forth is symmetric; with one direction alone, warm starting feeds the slow vibrations of a
 * large stack until it walks apart. */
typedef struct region_job {
    solver *work;
    solver_pass pass; /* PASS_OPEN stands for a whole sub-step */
    uint32_t first;   /* the first region of the level in progress */
    bool down, up, deep;
} region_job;

static void run_stage(solver *work, solver_stage stage, solver_pass pass, uint32_t worker, jobs *pool) {
    job_function *function = stage.point    ? WIDE(solve_point_joints)
                             : stage.joints ? WIDE(solve_general_joints)
                                            : WIDE(solve_contacts);
    stage_job job = {work, pass, stage.first_batch};
    if (pool && !stage.serial)
        jobs_for(pool, stage.count, BATCH_GRAIN, function, &job);
    else if (!stage.serial)
        function(&job, 0, stage.count, worker);
    for (uint32_t i = 0; stage.serial && i < stage.count; i++) {
        uint32_t batch = pass == PASS_OPEN ? stage.count - 1 - i : i;
        function(&job, batch, batch + 1, worker);
    }
}

/* Recovery ends with the smallest regions, which hold the walls, and in each with the joints, so that parting two
 * bodies does not pull a third off them. */
static void enter_region(const region_job *job, uint32_t index, uint32_t worker, jobs *pool) {
    region entered = job->work->space->regions.items[index];
    const solver_stage *stages = job->work->space->stages.items;
    for (uint32_t i = entered.stage_count; job->pass == PASS_OPEN && i-- > 0;)
        run_stage(job->work, stages[entered.first_stage + i], PASS_OPEN, worker, pool);
    for (uint32_t i = 0; job->pass == PASS_RECOVER && i < entered.stage_count; i++)
        run_stage(job->work, stages[entered.first_stage + (i + entered.joint_stages) % entered.stage_count],
                  PASS_RECOVER, worker, pool);
}

static void leave_region(const region_job *job, uint32_t index, uint32_t worker, jobs *pool) {
    region left = job->work->space->regions.items[index];
    for (uint32_t i = 0; job->pass != PASS_RECOVER && i < left.stage_count; i++)
        run_stage(job->work, job->work->space->stages.items[left.first_stage + i],
                  job->pass == PASS_OPEN ? PASS_CLOSE : job->pass, worker, pool);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the region */
static void run_region(const region_job *job, uint32_t index, uint32_t worker) {
    if (job->down)
        enter_region(job, index, worker, NULL);
    for (uint32_t half = 2 * index; job->deep && half < 2 * index + 2 && half < job->work->space->regions.count; half++)
        run_region(job, half, worker);
    if (job->up)
        leave_region(job, index, worker, NULL);
}

static void run_regions(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const region_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        run_region(job, job->first + i, worker);
}

static void run_level(solver *work, solver_pass pass, uint32_t level, bool down, bool up) {
    region_job job = {work, pass, 1u << level, down, up, down && up};
    if (level == 0 && !job.deep)
        (down ? enter_region : leave_region)(&job, 1, 0, work->pool);
    else
        jobs_for(work->pool, 1u << level, 1, run_regions, &job);
}

static uint32_t split_level(const solver *work) {
    uint32_t split = 0, threads = work->pool ? jobs_threads(work->pool) : 1;
    while (split < work->layout.depth && 1u << split < threads)
        split++;
    return split;
}

/* Goes level by level until there is a region for each thread, which then does all that lies within it. */
static void run_pass(solver *work, solver_pass pass) {
    uint32_t split = split_level(work);
    for (uint32_t level = 0; (pass == PASS_OPEN || pass == PASS_RECOVER) && level < split; level++)
        run_level(work, pass, level, true, false);
    run_level(work, pass, split, true, true);
    for (uint32_t level = split; pass != PASS_RECOVER && level-- > 0;)
        run_level(work, pass, level, false, true);
}

typedef struct body_job {
    solver *work;
    job_function *function;
    uint32_t level, blocks;
} body_job;

static void run_region_bodies(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const body_job *job = context;
    const region *regions = &job->work->space->regions.items[1u << job->level];
    uint32_t first = regions[begin].first_body / LANES,
             last = end < 1u << job->level ? regions[end].first_body / LANES : job->blocks;
    job->function(job->work, first, last < job->blocks ? last : job->blocks, worker);
}

/* Each region's bodies go to the thread that iterations its constraints. */
static void run_bodies(solver *work, job_function *function, uint32_t blocks) {
    body_job job = {work, function, split_level(work), blocks};
    jobs_for(work->pool, 1u << job.level, 1, run_region_bodies, &job);
}

/* `left` counts this one. */
static void run_substep(solver *work, uint32_t left) {
    run_pass(work, PASS_OPEN);
    WIDE(couple_systems)(work, COUPLING_SUBSTEP);
    bool afresh = left > 1 && left % SUBSTEPS_PER_WARM == 1;
    run_bodies(work,
               left == 1 ? WIDE(advance_bodies_last)
               : afresh  ? WIDE(advance_bodies_afresh)
                         : WIDE(advance_bodies),
               work->layout.blocks);
    if (afresh)
        run_pass(work, PASS_WARM);
    WIDE(couple_systems)(work, COUPLING_SHOW);
}

bool WIDE(solve_group)(native *self, const group *solved, workspace *space, jobs *pool) {
    solver work = {.self = self, .solved = solved, .space = space, .pool = pool, .tuning = TIERS[solved->tier]};
    work.substep = self->seconds / (float)work.tuning.substeps;
    work.rate = 1 / work.substep;
    if (!schedule_group(self, solved, LANES, space))
        return false;
    work.layout = space->layout;
    if (!reserve_scratch(&work) || !WIDE(begin_systems)(&work))
        return false;
    work.states[FIXED_SLOT] = (solver_state){.turn = QUAT_IDENTITY};
    work.inertias[FIXED_SLOT] = (solver_inertia){.linear = {0, 0, 0}};
    run_bodies(&work, WIDE(start_bodies), work.layout.blocks);
    WIDE(couple_systems)(&work, COUPLING_MARK);
    run_pass(&work, PASS_START);
    WIDE(couple_systems)(&work, COUPLING_GUESS);
    for (uint32_t left = work.tuning.substeps; left > 0; left--)
        run_substep(&work, left);
    run_pass(&work, PASS_RELAX);
    WIDE(couple_systems)(&work, COUPLING_RELAX);
    if (work.overlapping) {
        run_bodies(&work, WIDE(set_velocities_aside), work.layout.blocks);
        for (int iteration = 0; iteration < (work.buried ? BURIED_ITERATIONS : 1); iteration++)
            run_pass(&work, PASS_RECOVER);
    }
    run_bodies(&work, WIDE(finish_bodies), work.layout.own_blocks);
    WIDE(couple_systems)(&work, COUPLING_FINISH);
    return true;
}
