#include "physics/native/solve.h"

#include "physics/native/direct/inner.h"
#include "physics/native/direct/step.h"
#include "physics/native/kernels.h"
#include "physics/native/work.h"

static uint32_t group_links(const group *sized) { return sized->link_count[JOINTS] + sized->link_count[CONTACTS]; }

static uint64_t group_work(const group *sized) {
    return (uint64_t)(group_links(sized) + sized->body_count) * (TIERS[sized->tier].substeps + 4);
}

static bool run_systems(native *self, const group *solved, workspace *space) {
    for (uint32_t i = 0; i < solved->system_count; i++) {
        system_plan *plan = group_system(self, solved, i);
        if (!(plan->inner_steps ? system_run_inner : system_run)(self, plan, space))
            return false;
    }
    return true;
}

/* `pool` is null unless all threads are to share this group. */
static void solve_group(native *self, const group *solved, workspace *space, jobs *pool, bool trial) {
    bool fresh = solved->trial == trial && solved->kind != GROUP_STORED;
    if (fresh && !(solved->kind == GROUP_DIRECT ? run_systems(self, solved, space)
                                                : self->kernels->solve_group(self, solved, space, pool)))
        self->out_of_memory = true;
    else if (!trial && group_stores_results(solved))
        self->kernels->commit_results(self, solved);
}

typedef struct group_job {
    native *self;
    bool trial;
} group_job;

static void solve_lone_groups(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const group_job *job = context;
    const step_plan *plan = &job->self->plan;
    for (uint32_t i = begin; i < end; i++)
        solve_group(job->self, &plan->groups.items[plan->lone_groups.items[i]], &job->self->workspaces[worker], NULL,
                    job->trial);
}

/* A group that would hold up the other threads is shared among all of them; the rest get a thread each. Driven bodies
 * move last, because every group that touches one reads where it started. */
bool groups_solve(native *self, bool trial) {
    step_plan *plan = &self->plan;
    const group *groups = plan->groups.items;
    uint64_t total = 0, threads = jobs_threads(self->pool);
    if (!ARRAY_RESERVE(self->allocator, plan->lone_groups, plan->groups.count))
        return false;
    for (uint32_t i = 0; i < plan->groups.count; i++)
        total += group_work(&groups[i]);
    plan->lone_groups.count = 0;
    self->broad.stale |= !trial;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        if (trial && !groups[i].trial)
            continue;
        if (group_links(&groups[i]) < LEAST_SHARED_CONSTRAINTS || 3 * threads * group_work(&groups[i]) < total)
            plan->lone_groups.items[plan->lone_groups.count++] = i;
        else
            solve_group(self, &groups[i], &self->workspaces[threads], threads > 1 ? self->pool : NULL, trial);
    }
    jobs_for(self->pool, plan->lone_groups.count, 1, solve_lone_groups, &(group_job){self, trial});
    group driven = {.first_body = plan->bodies.count - self->driven.count, .body_count = self->driven.count};
    if (driven.body_count && !trial)
        solve_group(self, &driven, &self->workspaces[0], self->pool, false);
    work_note_groups(self, trial);
    return !self->out_of_memory;
}
