/* Systems within a group of the iterative solver: a crane whose ball is in a heap, or a truck that drives through one.
 *
 * Each system is one more block of the iteration. Its bodies have slots like any other, and the group's constraints
 * push them as if they were free. What those pushes come to is then handed to the system as a known impulse. It solves
 * and moves its bodies, and writes them back over whatever the group has made of them. */
#include "physics/native/iterative/wide/coupling.h"

#include "physics/native/direct/step.h"
#include "physics/native/direct/velocities.h"

static solver_state *state_of(const solver *work, const system_body *it) {
    return &work->states[work->self->slots.items[work->self->nodes.items[it->id] - NODE_FIRST_AWAKE]];
}

static spatial velocity_in(const solver_state *state) {
    return spatial_of(dvec3_from(state->velocity), dvec3_from(state->spin));
}

/* `shown` keeps the velocity as the group sees it, rounding and all: see `split_coordinate`. */
static void show(const solver *work, system_body *it, spatial velocity) {
    solver_state *state = state_of(work, it);
    volatile vec3 linear = vec3_from(DVEC3(velocity.linear)), angular = vec3_from(DVEC3(velocity.angular));
    state->velocity = linear;
    state->spin = angular;
    it->shown = velocity_in(state);
}

static void take_pushes(const solver *work, system_body *it) {
    it->coupling = spatial_add(it->coupling, spatial_sub(velocity_in(state_of(work, it)), it->shown));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `it` is declared */
#define FOR_EACH_BODY(it, system) \
    for (system_body *it = (system)->bodies; (it) < (system)->bodies + (system)->body_count; (it)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The first iteration needs to see where the system is going, so it is solved once for the pushes of the last step. */
static void guess_first_substep(const solver *work, direct_system *system) {
    FOR_EACH_BODY (it, system)
        take_pushes(work, it);
    system_try_velocities(system);
    FOR_EACH_BODY (it, system) {
        show(work, it, it->velocity);
        it->velocity = it->before;
    }
}

/* The next iteration starts from the same change of velocity again, as it does for the group's own bodies. */
static void take_substep(const solver *work, direct_system *system) {
    FOR_EACH_BODY (it, system)
        take_pushes(work, it);
    system_update_velocities(system);
    FOR_EACH_BODY (it, system)
        it->shown = spatial_sub(it->velocity, it->before);
    system_update_positions(system);
}

static void show_substep(const solver *work, direct_system *system) {
    bool last = system->done == system->plan->substeps;
    FOR_EACH_BODY (it, system) {
        solver_state *state = state_of(work, it);
        show(work, it, last ? it->velocity : spatial_add(it->velocity, it->shown));
        state->moved = vec3_from(dvec3_sub(it->now.center, it->start));
        state->turned = vec3_from(it->turned);
        state->turn = quat_mul(quat_from(it->now.turn), quat_conjugate(work->self->poses.items[it->id].turn));
        it->coupling = last ? SPATIAL_ZERO : it->coupling;
    }
}

static void take_last_velocities(const solver *work, direct_system *system) {
    FOR_EACH_BODY (it, system)
        take_pushes(work, it);
    system_update_velocities(system);
}

static void finish(const solver *work, direct_system *system) {
    FOR_EACH_BODY (it, system)
        it->coupling = work->overlapping ? velocity_in(state_of(work, it)) : SPATIAL_ZERO;
    system_finish(system);
}

static void run_system(const solver *work, direct_system *system, coupling_pass pass) {
    switch (pass) {
    case COUPLING_MARK:
        FOR_EACH_BODY (it, system)
            it->shown = velocity_in(state_of(work, it));
        break;
    case COUPLING_GUESS:
        guess_first_substep(work, system);
        break;
    case COUPLING_SUBSTEP:
        take_substep(work, system);
        break;
    case COUPLING_SHOW:
        show_substep(work, system);
        break;
    case COUPLING_RELAX:
        take_last_velocities(work, system);
        break;
    case COUPLING_FINISH:
        finish(work, system);
        break;
    }
}

typedef struct coupling_job {
    const solver *work;
    coupling_pass pass;
} coupling_job;

static void run_systems(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const coupling_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        run_system(job->work, group_system(job->work->self, job->work->solved, i)->state, job->pass);
}

void WIDE(couple_systems)(const solver *work, coupling_pass pass) {
    jobs_for(work->pool, work->solved->system_count, 1, run_systems, &(coupling_job){work, pass});
}

bool WIDE(begin_systems)(const solver *work) {
    native *self = work->self;
    size_t size = 0;
    for (uint32_t i = 0; i < work->solved->system_count; i++)
        size += system_size(self, group_system(self, work->solved, i));
    if (!ARRAY_RESERVE(self->allocator, work->space->systems, size / CACHE_LINE))
        return false;
    char *memory = (char *)work->space->systems.items;
    for (uint32_t i = 0; i < work->solved->system_count; i++) {
        system_plan *plan = group_system(self, work->solved, i);
        plan->state = system_begin(self, plan, memory, USE_COUPLED);
        memory += system_size(self, plan);
    }
    return true;
}
