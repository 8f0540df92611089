#include "physics/native/trials.h"

#include "physics/native/assembly/breaking.h"
#include "physics/native/assembly/loads.h"
#include "physics/native/assembly/members.h"
#include "physics/native/contacts.h"
#include "physics/native/joints.h"
#include "physics/native/plan.h"

static bool is_fragile(const native *self, uint32_t id) {
    return self->fragile_assemblies && assembly_is_fragile(assembly_of(self, id));
}

static bool mark_links(native *self, uint32_t list) {
    const link_array *links = link_list(self, list);
    for (const link *it = links->items; it < links->items + links->count; it++) {
        if (!(list == 0 && self->joint_summaries.items[it->item].breakable) && !is_fragile(self, it->a) &&
            !is_fragile(self, it->b))
            continue;
        if (link_island(self, it))
            link_island(self, it)->trial = true;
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

bool joint_break(native *self, uint32_t id, dvec3 force, dvec3 torque, double ratio) {
    index_array *braking = &self->welding.braking;
    if (!ARRAY_RESERVE(self->allocator, *braking, (size_t)braking->count + 1) ||
        !ARRAY_PUSH(self->allocator, self->events,
                    (shove_body_event){.kind = SHOVE_BODY_BREAK, .a = self->joints.items[id].tag}))
        return false;
    braking->items[braking->count++] = id;
    joint_make_brake(self, id, dvec3_scale(force, 1 / ratio), dvec3_scale(torque, 1 / ratio));
    return true;
}

void trials_end(native *self) {
    index_array *braking = &self->welding.braking;
    while (braking->count)
        self->joint_summaries.items[braking->items[--braking->count]].broken = true;
}

/* Null unless it was solved in this round. */
static island *tried_island(const native *self, uint32_t a, uint32_t b) {
    island *home =
        plan_island_of(self, self->nodes.items[a] > self->nodes.items[b] ? self->nodes.items[a] : self->nodes.items[b]);
    return home && home->group != NO_GROUP && !home->stored ? home : NULL;
}

static double joint_ratio(const native *self, const link_ends *it) {
    if (it->size != JOINTS || !self->joint_summaries.items[it->item].breakable || !tried_island(self, it->a, it->b))
        return 0;
    const joint_forces *forces = &self->joint_cores.items[it->item].forces;
    return load_ratio(&self->joints.items[it->item], dvec3_length(dvec3_from(forces->force)),
                      dvec3_length(dvec3_from(forces->torque)));
}

static bool break_joints(native *self, double share) {
    const link_ends *first = self->plan.tried_links.items, *end = first + self->plan.tried_links.count;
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

/* The scratch has room for every assembly. */
static assembly *suspect(native *self, uint32_t index) {
    assembly *it = &self->assemblies.items[index];
    if (!it->suspect) {
        it->suspect = true;
        it->link_ratio = 0;
        it->payer = self->bodies.items[it->first_member].account;
        self->welding.suspects.items[self->welding.suspects.count++] = index;
    }
    return it;
}

/* The joint's load is about b's anchor. */
static float joint_load_ratio(const native *self, uint32_t id, uint32_t end, const assembly *loaded) {
    const joint_forces *forces = &self->joint_cores.items[id].forces;
    const float *gains = self->joints.items[id].gains[end];
    double force = dvec3_length(dvec3_from(forces->force)), torque = dvec3_length(dvec3_from(forces->torque));
    if (end == 0)
        torque += force * dvec3_length(dvec3_sub(joint_frame(self, id, 1).position, joint_frame(self, id, 0).position));
    if (gains[0] > 0)
        return (float)(force * gains[0] + torque * gains[1]);
    const joint *it = &self->joints.items[id];
    torque += force * vec3_length(vec3_sub(end ? it->origin_b : it->origin_a,
                                           self->masses.items[joint_body(self, id, end)].center));
    return (float)(force * loaded->force_gain + torque * loaded->torque_gain);
}

static float contact_load_ratio(const native *self, const link_ends *it, const assembly *loaded) {
    const manifold *source = &self->manifolds.items[it->item];
    bool crushes = !node_is_awake(self->nodes.items[it->a]) && !node_is_awake(self->nodes.items[it->b]) &&
                   source->surface.impact > CRUSHING_SPEED;
    float push = maxf(source->forces.impulse / self->seconds, source->surface.force);
    return crushes ? 1 : push * (1 + source->surface.friction) * loaded->force_gain;
}

/* What falls asleep on a grounded assembly goes on loading it. Whoever disturbs one pays for its search. */
static void add_link_ratio(native *self, const link_ends *it, uint32_t id) {
    const island *home = plan_island_of(self, self->nodes.items[it->a ^ it->b ^ id]);
    assembly *loaded = suspect(self, self->bodies.items[id].assembly);
    float ratio = it->size == JOINTS ? joint_load_ratio(self, it->item, id == it->b, loaded)
                                     : contact_load_ratio(self, it, loaded);
    loaded->link_ratio += ratio;
    if (loaded->composite || !home)
        return;
    loaded->payer = self->bodies.items[it->a ^ it->b ^ id].account;
    loaded->base_ratio = minf(loaded->base_ratio + (home->group == NO_GROUP ? ratio : 0), 1);
}

static void list_suspects(native *self) {
    const step_plan *plan = &self->plan;
    for (const link_ends *it = plan->tried_links.items; it < plan->tried_links.items + plan->tried_links.count; it++)
        for (int end = 0; end < 2; end++)
            if (is_fragile(self, end ? it->b : it->a))
                add_link_ratio(self, it, end ? it->b : it->a);
    for (uint32_t i = 0; i < self->awake.count; i++)
        if (is_fragile(self, self->awake.items[i]))
            suspect(self, self->bodies.items[self->awake.items[i]].assembly);
    for (uint32_t i = 0; i < self->stirred.count; i++)
        if (assembly_is_fragile(&self->assemblies.items[self->stirred.items[i]]))
            suspect(self, self->stirred.items[i]);
}

/* A spin w pulls on the members with at most M R w^2 in all. */
static bool may_break(const native *self, const assembly *it) {
    float ratio = it->base_ratio + it->link_ratio + (it->loaded_step == self->step ? it->step_ratio : 0);
    if (it->composite) {
        const body_effort *effort = &self->efforts.items[it->composite];
        vec3 spin = self->poses.items[it->composite].spin;
        if (!tried_island(self, it->composite, it->composite))
            return false;
        ratio += (self->masses.items[it->composite].locked ? effort->load : 0) * it->force_gain;
        ratio += effort->mass * effort->radius * vec3_dot(spin, spin) * it->force_gain;
    }
    return !(ratio < 1);
}

static bool break_assemblies(native *self, double share) {
    index_array *suspects = &self->welding.suspects;
    bool complete = ARRAY_RESERVE(self->allocator, *suspects, self->assemblies.count);
    if (complete)
        list_suspects(self);
    for (uint32_t i = 0; i < suspects->count; i++) {
        assembly *it = &self->assemblies.items[suspects->items[i]];
        it->suspect = false;
        complete = complete && (!may_break(self, it) || assembly_break(self, it, share));
    }
    suspects->count = 0;
    contacts_forget_index(self);
    return complete;
}

static bool is_dirty(const native *self, uint32_t id) { return self->assemblies.count && assembly_of(self, id)->dirty; }

static void mark_stored(native *self) {
    const step_plan *plan = &self->plan;
    for (const link_ends *it = plan->tried_links.items; it < plan->tried_links.items + plan->tried_links.count; it++) {
        uint32_t node =
            self->nodes.items[it->a] > self->nodes.items[it->b] ? self->nodes.items[it->a] : self->nodes.items[it->b];
        if (node_is_awake(node) && (is_dirty(self, it->a) || is_dirty(self, it->b)))
            plan_island_of(self, node)->worst_ratio = INFINITY;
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

bool trials_judge(native *self, double share, bool *broke) {
    uint32_t before = self->welding.braking.count;
    if ((self->fragile_assemblies && !break_assemblies(self, share)) || !break_joints(self, share))
        return false;
    *broke = self->welding.braking.count > before;
    if (*broke)
        mark_stored(self);
    return true;
}
