/* Sorts the islands into groups, each of which one thread solves from start to finish. Small islands that are solved
 * alike share a group, which stays in a core's cache through all its sub-steps. How islands are grouped has no effect
 * on their results. */
#include "physics/native/plan/plan.h"

#include "physics/native/breaking/trials.h"
#include "physics/native/joints/active.h"
#include "physics/native/plan/effort.h"
#include "physics/native/plan/islands.h"
#include "physics/native/plan/lookup.h"
#include "physics/native/plan/systems.h"

/* A group is full at this many constraints and bodies together: about 0.1 ms of either solver. */
enum { GROUP_SIZE = 1024, DIRECT_GROUP_SIZE = 64 };

/* Islands of one sort may share a group. Below these, a sort is a tier. */
enum { SORT_DIRECT = TIER_COUNT, SORT_STORED, ISLAND_SORTS };

static uint32_t group_size(const group *sized) {
    return sized->body_count + sized->link_count[JOINTS] + sized->link_count[CONTACTS];
}

/* `open` is the group that the island's sort is filling. One that is large, or has both solvers, gets its own. */
static bool place_island(native *self, island *placed, uint32_t sort, uint32_t *open) {
    step_plan *plan = &self->plan;
    uint32_t full = sort == SORT_DIRECT ? DIRECT_GROUP_SIZE : GROUP_SIZE;
    bool alone = placed->bodies + placed->carried.constraints >= full || (sort < TIER_COUNT && placed->systems);
    placed->group = *open;
    if (alone || placed->group == NO_GROUP || group_size(&plan->groups.items[placed->group]) >= full) {
        placed->group = plan->groups.count;
        *open = alone ? *open : placed->group;
        group_kind kind = sort == SORT_DIRECT ? GROUP_DIRECT : sort == SORT_STORED ? GROUP_STORED : GROUP_ITERATIVE;
        if (!ARRAY_PUSH(self->allocator, plan->groups,
                        (group){.kind = kind, .tier = placed->tier, .trial = placed->trial}))
            return false;
    }
    group *home = &plan->groups.items[placed->group];
    home->body_count += placed->bodies;
    home->system_count += placed->systems;
    home->link_count[JOINTS] += placed->carried.joints;
    home->link_count[CONTACTS] += placed->carried.constraints - placed->carried.joints;
    return true;
}

static bool group_islands(native *self) {
    step_plan *plan = &self->plan;
    uint32_t open[2][ISLAND_SORTS];
    for (int i = 0; i < ISLAND_SORTS; i++)
        open[0][i] = open[1][i] = NO_GROUP;
    for (uint32_t i = 0; i < plan->islands.count; i++) {
        island *placed = &plan->islands.items[i];
        uint32_t sort = placed->stored ? SORT_STORED : island_is_direct(placed) ? SORT_DIRECT : placed->tier;
        placed->group = NO_GROUP;
        if (!island_sleeps(self, placed) && !place_island(self, placed, sort, &open[placed->trial][sort]))
            return false;
    }
    return true;
}

/* Gives each group its runs, and empties them for filling. */
static bool lay_out_groups(native *self) {
    step_plan *plan = &self->plan;
    uint32_t bodies = 0, links = 0, systems = 0;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        group *laid = &plan->groups.items[i], full = *laid;
        *laid = (group){full.kind,
                        full.tier,
                        full.trial,
                        .first_body = bodies,
                        .first_system = systems,
                        .first_link = {links, links + full.link_count[JOINTS]}};
        bodies += full.body_count;
        systems += full.system_count;
        links += full.link_count[JOINTS] + full.link_count[CONTACTS];
        plan->contact_count += full.link_count[CONTACTS];
    }
    return ARRAY_RESIZE(self->allocator, plan->links, links) &&
           ARRAY_RESIZE(self->allocator, plan->group_systems, systems) &&
           ARRAY_RESERVE(self->allocator, plan->sleepers, self->awake.count - bodies) &&
           ARRAY_RESIZE(self->allocator, plan->bodies, bodies + self->driven.count) &&
           ARRAY_RESIZE(self->allocator, self->moved, bodies + self->driven.count);
}

static void fill_bodies(native *self) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const island *home = &plan->islands.items[plan->island_of.items[i]];
        if (home->group == NO_GROUP) {
            plan->sleepers.items[plan->sleepers.count++] = self->awake.items[i];
        } else {
            group *filled = &plan->groups.items[home->group];
            plan->bodies.items[filled->first_body + filled->body_count++] = self->awake.items[i];
        }
    }
    for (uint32_t i = 0; i < self->driven.count; i++)
        plan->bodies.items[plan->bodies.count - self->driven.count + i] = self->driven.items[i];
}

static void fill_links(native *self, const link_array *links, int kind) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < links->count; i++) {
        const link *placed = &links->items[i];
        const island *home = island_between(self, placed->a, placed->b);
        if (!home || home->group == NO_GROUP || (home->systems && link_system(self, placed) != NO_SYSTEM))
            continue;
        group *filled = &plan->groups.items[home->group];
        plan->links.items[filled->first_link[kind] + filled->link_count[kind]++] =
            (link_ends){placed->a, placed->b, placed->item, (uint32_t)placed->load.size};
    }
}

static void fill_systems(native *self) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < plan->systems.count; i++) {
        system_plan *placed = &plan->systems.items[i];
        const island *home = &plan->islands.items[placed->island];
        if (!placed->body_count)
            continue;
        group *filled = &plan->groups.items[home->group];
        plan->group_systems.items[filled->first_system + filled->system_count++] = i;
        placed->inner_steps = island_is_direct(home) ? placed->inner_steps : 0;
        placed->substeps = island_is_direct(home) ? placed->substeps : TIERS[home->tier].substeps;
    }
}

static bool choose_solvers(native *self) {
    step_plan *plan = &self->plan;
    island *first = plan->islands.items, *end = ARRAY_END(plan->islands);
    for (island *it = first; it < end; it++)
        effort_choose(self, it);
    if (!systems_gather(self))
        return false;
    bool mixed = false;
    for (island *it = first; it < end; it++) {
        mixed |= it->systems && it->direct_links < it->carried.constraints;
        if (it->systems && it->direct_links == it->carried.constraints)
            it->carried.constraints = it->carried.joints = 0;
    }
    if (mixed)
        islands_measure_rest(self);
    for (island *it = first; it < end; it++)
        if (it->carried.constraints && (it->systems || it->overloaded))
            effort_choose_for_rest(self, it);
    return !(plan->systems.count || plan->may_break) ||
           ARRAY_RESERVE(self->allocator, self->results, self->bodies.count);
}

bool plan_step(native *self) {
    step_plan *plan = &self->plan;
    plan->groups.count = plan->sleepers.count = plan->contact_count = 0;
    plan->may_break = false;
    if (!joints_link(self) || !islands_find(self) || !trials_mark(self))
        return false;
    if (!self->awake.count)
        plan->systems.count = 0;
    else if (!choose_solvers(self))
        return false;
    if (!group_islands(self) || !lay_out_groups(self))
        return false;
    fill_bodies(self);
    fill_systems(self);
    for (uint32_t list = 0; list < link_list_count(self); list++)
        fill_links(self, link_list(self, list), list ? CONTACTS : JOINTS);
    return true;
}

bool plan_conclude(native *self) {
    const step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < self->awake.count; i++)
        if (!plan->islands.items[plan->island_of.items[i]].stored)
            island_remember(&plan->islands.items[plan->island_of.items[i]],
                            &self->memories.items[self->awake.items[i]]);
    for (uint32_t i = 0; i < plan->islands.count; i++) {
        const island *noted = &plan->islands.items[i];
        if (noted->group == NO_GROUP || (!noted->tier && !noted->systems))
            continue;
        shove_island_effort effort = {
            self->bodies.items[noted->first_body].tag, noted->bodies, noted->carried.constraints + noted->direct_links,
            island_is_direct(noted) ? noted->substeps : TIERS[noted->tier].substeps, noted->direct_links};
        if (!ARRAY_PUSH(self->allocator, self->island_efforts, effort))
            return false;
    }
    return true;
}
