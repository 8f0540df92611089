#include "physics/native/breaking/trials.h"

#include "physics/native/bodies/roles.h"
#include "physics/native/breaking/brakes.h"
#include "physics/native/breaking/candidates.h"
#include "physics/native/joints/joints.h"
#include "physics/native/plan/islands.h"
#include "physics/native/plan/lookup.h"

static bool mark_links(native *self, uint32_t list) {
    const link_array *links = link_list(self, list);
    for (const link *it = links->items; it < ARRAY_END(*links); it++) {
        if (!(list == 0 && self->joint_summaries.items[it->item].breakable) && !is_fragile(self, it->a) &&
            !is_fragile(self, it->b))
            continue;
        island *home = island_between(self, it->a, it->b);
        if (home)
            home->trial = true;
        if (!ARRAY_PUSH(self->allocator, self->plan.tried_links,
                        (link_ends){it->a, it->b, it->item, list ? CONTACTS : JOINTS}))
            return false;
    }
    return true;
}

bool trials_mark(native *self) {
    step_plan *plan = &self->plan;
    plan->tried_links.count = 0;
    plan->may_break |= self->fragile_assemblies > 0;
    for (uint32_t list = 0; plan->may_break && list < (self->fragile_assemblies ? link_list_count(self) : 1); list++)
        if (!mark_links(self, list))
            return false;
    for (uint32_t i = 0; self->fragile_assemblies && i < self->awake.count; i++)
        plan->islands.items[plan->island_of.items[i]].trial |= is_fragile(self, self->awake.items[i]);
    return true;
}

static double joint_ratio(const native *self, const link_ends *it) {
    if (it->size != JOINTS || !self->joint_summaries.items[it->item].breakable || !tried_island(self, it->a, it->b))
        return 0;
    const joint_forces *forces = &self->joint_cores.items[it->item].forces;
    return load_ratio(&self->joints.items[it->item], dvec3_length(dvec3_from(forces->force)),
                      dvec3_length(dvec3_from(forces->torque)));
}

static bool break_joints(native *self, double share) {
    const link_ends *first = self->plan.tried_links.items, *end = ARRAY_END(self->plan.tried_links);
    for (const link_ends *it = first; it < end; it++)
        if (joint_ratio(self, it) > 1)
            tried_island(self, it->a, it->b)->worst_ratio =
                greater(tried_island(self, it->a, it->b)->worst_ratio, joint_ratio(self, it));
    for (const link_ends *it = first; it < end; it++) {
        double ratio = joint_ratio(self, it);
        if (ratio <= 1 || ratio < share * tried_island(self, it->a, it->b)->worst_ratio)
            continue;
        if (share == 1)
            tried_island(self, it->a, it->b)->worst_ratio = INFINITY;
        const joint_forces *forces = &self->joint_cores.items[it->item].forces;
        if (!joint_break(self, it->item, dvec3_from(forces->force), dvec3_from(forces->torque), ratio))
            return false;
    }
    return true;
}

static bool is_dirty(const native *self, uint32_t id) { return self->assemblies.count && assembly_of(self, id)->dirty; }

static void mark_stored(native *self) {
    const step_plan *plan = &self->plan;
    for (const link_ends *it = plan->tried_links.items; it < ARRAY_END(plan->tried_links); it++) {
        island *home = island_between(self, it->a, it->b);
        if (home && (is_dirty(self, it->a) || is_dirty(self, it->b)))
            home->worst_ratio = INFINITY;
    }
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const island *home = &plan->islands.items[plan->island_of.items[i]];
        uint32_t id = self->awake.items[i];
        bool stored = home->trial && home->group != NO_GROUP && home->worst_ratio == 0 && !is_dirty(self, id);
        if (stored && !home->stored)
            island_remember(home, &self->memories.items[id]);
        self->memories.items[id].stored = stored;
    }
}

/* Inner steps have made contacts that the plan did not list. */
static bool list_inner_contacts(native *self, const system_plan *solved) {
    for (uint32_t i = 0; i < solved->pair_count; i++) {
        const pair *near = &self->pairs.items[self->plan.inner_pairs.items[solved->first_pair + i]];
        uint32_t a = proxy_body(self, near->proxy_a), b = proxy_body(self, near->proxy_b);
        for (uint32_t place = 0; place < MESH_MANIFOLDS && (is_fragile(self, a) || is_fragile(self, b)); place++)
            if ((near->state >> place & 1) && !ARRAY_PUSH(self->allocator, self->plan.tried_links,
                                                          (link_ends){a, b, near->manifold + place, CONTACTS}))
                return false;
    }
    return true;
}

static bool was_tried(const native *self, const system_plan *solved) {
    return solved->body_count && solved->inner_steps && self->plan.islands.items[solved->island].trial;
}

/* Its pairs were last collided late in the step, which is now to begin again. */
static void forget_inner_contacts(native *self, const system_plan *solved) {
    if (self->memories.items[self->plan.system_bodies.items[solved->first_body]].stored)
        return;
    for (uint32_t i = 0; i < solved->pair_count; i++)
        self->pairs.items[self->plan.inner_pairs.items[solved->first_pair + i]].slack = -1;
}

bool trials_judge(native *self, double share, bool *broke) {
    const system_plan *first = self->plan.systems.items, *end = ARRAY_END(self->plan.systems);
    for (const system_plan *it = first; self->fragile_assemblies && it < end; it++)
        if (was_tried(self, it) && !list_inner_contacts(self, it))
            return false;
    uint32_t before = self->welding.braking.count;
    if ((self->fragile_assemblies && !candidates_break(self, share)) || !break_joints(self, share))
        return false;
    *broke = self->welding.braking.count > before;
    if (*broke)
        mark_stored(self);
    for (const system_plan *it = first; *broke && it < end; it++)
        if (was_tried(self, it))
            forget_inner_contacts(self, it);
    return true;
}
