#include "physics/native/assembly/regroup.h"

#include <string.h>

#include "physics/native/assembly/components.h"
#include "physics/native/assembly/composite.h"
#include "physics/native/assembly/members.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/breaking/fracture.h"
#include "physics/native/broad/pairs.h"
#include "physics/native/broad/parts.h"
#include "physics/native/joints/joints.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/narrow/parking.h"

bool assemblies_reserve(native *self, size_t count) {
    const shove_allocator *allocator = self->allocator;
    return ARRAY_RESERVE(allocator, self->assemblies, count) &&
           ARRAY_RESERVE(allocator, self->free_assemblies, count) && ARRAY_RESERVE(allocator, self->perturbed, count);
}

/* For the worst that can come of it, so that nothing fails half-way. */
static bool reserve(native *self) {
    const shove_allocator *allocator = self->allocator;
    assembly_scratch *scratch = &self->welding;
    size_t count = self->unsettled.count, parts = 0;
    for (uint32_t i = 0; i < count; i++) {
        const shove_shape *shape = self->bodies.items[self->unsettled.items[i]].shape;
        parts += shape ? shape_part_count(shape) : 0;
    }
    if (!assemblies_reserve(self, self->assemblies.count + count + 1))
        return false;
    if (!self->assemblies.count)
        self->assemblies.items[self->assemblies.count++] = (assembly){.first_member = 0};
    return ARRAY_RESERVE(allocator, scratch->order, count) && ARRAY_RESERVE(allocator, scratch->queue, count) &&
           ARRAY_RESERVE(allocator, scratch->components, count) &&
           bodies_reserve(self, self->bodies.count + count / 2) && parts_reserve(self, parts);
}

static const uint32_t *bodies_of(const native *self, const component *it) {
    return &self->welding.order.items[it->first];
}

/* Members of one assembly have no pairs with each other. When it splits, its largest piece keeps its proxies, and the
 * others get new ones, so that the pairs between the pieces are found. */
static void choose_successors(native *self) {
    const component *all = self->welding.components.items;
    for (uint32_t index = 0; index < self->welding.components.count; index++)
        for (uint32_t i = 0; i < all[index].count; i++) {
            assembly *old = assembly_of(self, bodies_of(self, &all[index])[i]);
            if (old->dirty && (old->successor == UINT32_MAX || all[index].count > all[old->successor - 1].count))
                old->successor = index + 1;
        }
}

/* Takes the body out of the step. Its velocities are then its kept ones, and its role is loose, unless it is grounded
 * and will stay just as it is. */
static void detach(native *self, uint32_t id, uint32_t index) {
    body *it = &self->bodies.items[id];
    body_pose *pose = &self->poses.items[id];
    bool grounded = self->welding.components.items[index].grounded;
    if (it->role == ROLE_LONE) {
        body_wake(self, id);
        body_velocities(self, id, &it->kept_velocity, &it->kept_spin);
        pose->velocity = pose->spin = (vec3){0, 0, 0};
        it->asleep = false;
        body_halt(self, id);
        pairs_unpark(self, id);
        parts_drop_tree(self, id);
        it->role = ROLE_LOOSE;
        return;
    }
    const assembly *old = assembly_of(self, id);
    bool renewed = old->successor != index + 1 || (!old->composite && !grounded);
    if (old->composite)
        self->memories.items[id] = self->memories.items[old->composite];
    if (renewed)
        parts_replace(self, id);
    if (renewed || !grounded || it->role != ROLE_GROUNDED || self->members.items[id].placed)
        it->role = ROLE_LOOSE;
    pairs_unpark(self, it->role == ROLE_LOOSE ? id : 0);
}

static void dissolve_old(native *self) {
    const assembly_scratch *scratch = &self->welding;
    for (uint32_t index = 0; index < scratch->components.count; index++)
        for (uint32_t i = 0; i < scratch->components.items[index].count; i++)
            detach(self, bodies_of(self, &scratch->components.items[index])[i], index);
    for (uint32_t i = 0; i < scratch->order.count; i++) {
        body *it = &self->bodies.items[scratch->order.items[i]];
        if (self->assemblies.items[it->assembly].dirty)
            assembly_free(self, it->assembly);
        it->assembly = 0;
    }
}

static void make_lone(native *self, uint32_t id) {
    body *it = &self->bodies.items[id];
    body_effort *effort = &self->efforts.items[id];
    it->role = ROLE_LONE;
    member *left = &self->members.items[id];
    left->current = false;
    left->impulse = left->angular_impulse = (vec3){0, 0, 0};
    body_store_velocity(self, id, dvec3_from(it->kept_velocity), dvec3_from(it->kept_spin));
    effort->speed = effort->velocity_change;
    effort->velocity_change = 0;
    parts_lay_out(self, id);
}

static uint32_t add_assembly(native *self) {
    if (self->free_assemblies.count)
        return self->free_assemblies.items[--self->free_assemblies.count];
    self->assemblies.items[self->assemblies.count] = (assembly){.first_member = 0};
    return self->assemblies.count++;
}

static void make_assembly(native *self, const component *found) {
    uint32_t index = add_assembly(self);
    assembly *it = &self->assemblies.items[index];
    it->member_count = found->count;
    for (uint32_t i = found->count; i-- > 0;) {
        uint32_t id = bodies_of(self, found)[i];
        body *joining = &self->bodies.items[id];
        edge_attach(self->member_edges.items, &it->first_member, id, index);
        joining->assembly = index;
        it->stopped_count += joining->stopped;
        self->members.items[id].current = !found->grounded;
        memset(self->members.items[id].displacement, 0, sizeof self->members.items[id].displacement);
        self->members.items[id].placed = joining->role == ROLE_LOOSE;
        joining->role = found->grounded ? ROLE_GROUNDED : ROLE_MOVING;
        if (found->grounded && self->members.items[id].placed)
            parts_lay_out(self, id);
    }
    if (!found->grounded)
        composite_add(self, index);
    assembly_find_gains(self, it);
    assembly_perturb(self, index);
}

static void make_component(native *self, const component *found) {
    if (found->count > 1 || found->grounded)
        make_assembly(self, found);
    else
        make_lone(self, *bodies_of(self, found));
}

/* A grounded member counts as placed if anything about it has changed. */
static void wake_results(native *self, const component *found) {
    for (uint32_t i = 0; i < (found->grounded ? found->count : 1); i++)
        if (!found->grounded || self->members.items[bodies_of(self, found)[i]].placed)
            body_changed(self, bodies_of(self, found)[i]);
}

/* A joint within an assembly carries nothing. Any other may have come between two of the solver's bodies. */
static void bind_joints(native *self, uint32_t id) {
    FOR_EACH_JOINT_EDGE (at, self, id) {
        const joint_summary *summary = &self->joint_summaries.items[at / 2];
        joint_bind(self, at / 2);
        joint_forget_gains(&self->joints.items[at / 2], at % 2);
        if (!self->joints.items[at / 2].fused && self->bodies.items[id].assembly && !summary->broken &&
            self->bodies.items[id].assembly == self->bodies.items[self->joint_edges.items[at ^ 1].body].assembly)
            self->joint_cores.items[at / 2].forces = (joint_forces){.strain = 0};
    }
}

bool assemblies_regroup(native *self) {
    const assembly_scratch *scratch = &self->welding;
    if (!self->unsettled.count)
        return true;
    components_gather(self);
    if (!reserve(self))
        return false;
    contacts_forget_index(self);
    self->welding.graph.prepared = 0;
    for (uint32_t i = 0; i < self->unsettled.count; i++)
        member_make_current(self, self->unsettled.items[i]);
    components_find(self);
    choose_successors(self);
    dissolve_old(self);
    for (uint32_t i = 0; i < scratch->components.count; i++)
        make_component(self, &scratch->components.items[i]);
    for (uint32_t i = 0; i < self->unsettled.count; i++)
        bind_joints(self, self->unsettled.items[i]);
    pairs_review(self);
    for (uint32_t i = 0; i < scratch->components.count; i++)
        wake_results(self, &scratch->components.items[i]);
    for (uint32_t i = 0; i < self->unsettled.count; i++)
        self->members.items[self->unsettled.items[i]].unsettled = self->members.items[self->unsettled.items[i]].placed =
            false;
    self->unsettled.count = 0;
    return true;
}
