#include "physics/native/breaking/candidates.h"

#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/breaking/fracture.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/plan/lookup.h"

/* The scratch has the capacity for every assembly. */
static assembly *add_candidate(native *self, uint32_t index) {
    assembly *it = &self->assemblies.items[index];
    if (!it->candidate) {
        it->candidate = true;
        it->link_ratio = it->joint_ratio = it->change_ratio = 0;
        it->met_references = 0;
        it->payer = self->bodies.items[it->first_member].account;
        self->welding.candidates.items[self->welding.candidates.count++] = index;
    }
    return it;
}

/* The force and the torque about the anchor at this end, in the frame of the body that the solver moves there. */
static void joint_load_at(const native *self, uint32_t id, uint32_t end, vec3 load[2]) {
    const joint_forces *forces = &self->joint_cores.items[id].forces;
    dvec3 force = dvec3_from(forces->force), torque = dvec3_from(forces->torque);
    if (end == 0)
        torque = dvec3_add(
            torque,
            dvec3_cross(dvec3_sub(joint_frame(self, id, 1).position, joint_frame(self, id, 0).position), force));
    dquat turn = dquat_from(self->poses.items[solver_body(self, joint_body(self, id, end))].turn);
    load[0] = stored_forces(dquat_unrotate(turn, force));
    load[1] = stored_forces(dquat_unrotate(turn, torque));
}

static float joint_load_ratio(const native *self, uint32_t id, uint32_t end, const assembly *loaded,
                              const vec3 load[2]) {
    const joint *it = &self->joints.items[id];
    double force = dvec3_length(dvec3_from(load[0])), torque = dvec3_length(dvec3_from(load[1]));
    if (it->gains[end][0] > 0)
        return (float)(force * it->gains[end][0] + torque * it->gains[end][1]);
    torque += force * vec3_length(vec3_sub(end ? it->origin_b : it->origin_a,
                                           self->masses.items[joint_body(self, id, end)].center));
    return (float)(force * loaded->force_gain + torque * loaded->torque_gain);
}

static bool has_reference(const joint *it, uint32_t end) {
    return !vec3_is_zero(it->references[end][0]) || !vec3_is_zero(it->references[end][1]);
}

/* Returns what the joint adds to the ratio. */
static float add_joint(const native *self, uint32_t id, uint32_t end, assembly *loaded) {
    const joint *it = &self->joints.items[id];
    vec3 load[2];
    joint_load_at(self, id, end, load);
    const vec3 change[2] = {vec3_sub(load[0], it->references[end][0]), vec3_sub(load[1], it->references[end][1])};
    float ratio = joint_load_ratio(self, id, end, loaded, load);
    loaded->joint_ratio += ratio;
    loaded->change_ratio += joint_load_ratio(self, id, end, loaded, change);
    loaded->met_references += has_reference(it, end);
    return ratio;
}

/* Call after a search. */
static void note_references(native *self, assembly *it) {
    it->references = 0;
    FOR_EACH_MEMBER (id, self, it)
        FOR_EACH_JOINT_EDGE (at, self, id) {
            joint *held = &self->joints.items[at / 2];
            if (held->fused)
                continue;
            joint_load_at(self, at / 2, at % 2, held->references[at % 2]);
            it->references += has_reference(held, at % 2);
        }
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
    assembly *loaded = add_candidate(self, self->bodies.items[id].assembly);
    float ratio =
        it->size == JOINTS ? add_joint(self, it->item, id == it->b, loaded) : contact_load_ratio(self, it, loaded);
    loaded->link_ratio += it->size == JOINTS && loaded->composite ? 0 : ratio;
    if (loaded->composite || !home)
        return;
    loaded->payer = self->bodies.items[it->a ^ it->b ^ id].account;
    loaded->base_ratio = minf(loaded->base_ratio + (home->group == NO_GROUP ? ratio : 0), 1);
}

static void list_candidates(native *self) {
    const step_plan *plan = &self->plan;
    for (const link_ends *it = plan->tried_links.items; it < ARRAY_END(plan->tried_links); it++)
        for (int end = 0; end < 2; end++)
            if (is_fragile(self, end ? it->b : it->a))
                add_link_ratio(self, it, end ? it->b : it->a);
    for (uint32_t i = 0; i < self->awake.count; i++)
        if (is_fragile(self, self->awake.items[i]))
            add_candidate(self, self->bodies.items[self->awake.items[i]].assembly);
    for (uint32_t i = 0; i < self->perturbed.count; i++)
        if (assembly_is_fragile(&self->assemblies.items[self->perturbed.items[i]]))
            add_candidate(self, self->perturbed.items[i]);
}

/* What all but a free assembly's joints add. A spin w pulls on the members with at most M R w^2 in all. */
static float other_ratio(const native *self, const assembly *it) {
    float ratio = it->base_ratio + it->link_ratio + (it->loaded_step == self->step ? it->step_ratio : 0);
    if (!it->composite)
        return ratio;
    const body_effort *effort = &self->efforts.items[it->composite];
    vec3 spin = self->poses.items[it->composite].spin;
    float held = self->masses.items[it->composite].locked ? effort->load : 0;
    return ratio + (held + effort->mass * effort->radius * vec3_dot(spin, spin)) * it->force_gain;
}

/* The other loads that a search saw may go again, so they count against its margin. */
static bool try_assembly(native *self, assembly *it, double share) {
    float other = other_ratio(self, it);
    if (!it->composite)
        return other < 1 || assembly_break(self, it, share);
    bool steady = it->met_references == it->references && other + it->change_ratio < it->margin;
    if (steady || other + it->joint_ratio < 1 || !tried_island(self, it->composite, it->composite))
        return true;
    bool complete = assembly_break(self, it, share);
    it->margin = complete ? maxf(it->margin - other, 0) : 0;
    note_references(self, it);
    return complete;
}

bool candidates_break(native *self, double share) {
    index_array *candidates = &self->welding.candidates;
    bool complete = ARRAY_RESERVE(self->allocator, *candidates, self->assemblies.count);
    if (complete)
        list_candidates(self);
    for (uint32_t i = 0; i < candidates->count; i++) {
        assembly *it = &self->assemblies.items[candidates->items[i]];
        it->candidate = false;
        complete = complete && try_assembly(self, it, share);
    }
    candidates->count = 0;
    contacts_forget_index(self);
    return complete;
}
