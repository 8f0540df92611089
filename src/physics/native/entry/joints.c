#include "physics/native/entry/joints.h"

#include "physics/native/assembly/members.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/parts.h"
#include "physics/native/entry/bodies.h"
#include "physics/native/joints/joints.h"
#include "physics/native/joints/welds.h"
#include "physics/native/loads/loads.h"

static void wake_ends(native *self, uint32_t id) {
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t holder = solver_body(self, joint_body(self, id, end));
        body_wake(self, holder);
        self->efforts.items[holder].still_time = 0;
    }
    joint_list_active(self, id);
}

static bool reserve_joint(native *self) {
    if (self->free_joints.count)
        return true;
    if (!joints_reserve(self, (size_t)self->joints.count + 1))
        return false;
    self->joints.items[self->joints.count].live = false;
    self->joint_summaries.items[self->joints.count] = (joint_summary){.broken = true};
    self->free_joints.items[self->free_joints.count++] = self->joints.count++;
    return true;
}

/* Of two bodies whose pairs must be made afresh, the one with fewer to lose; 0 if they cannot touch. */
static uint32_t body_to_renew(const native *self, uint32_t a, uint32_t b) {
    if (a == SHOVE_NO_BODY || b == SHOVE_NO_BODY || !self->bodies.items[a].first_proxy ||
        !self->bodies.items[b].first_proxy)
        return 0;
    if (is_member(&self->bodies.items[a]) != is_member(&self->bodies.items[b]) &&
        self->bodies.items[a].motion == self->bodies.items[b].motion)
        return is_member(&self->bodies.items[a]) ? b : a;
    return self->masses.items[a].radius < self->masses.items[b].radius ? a : b;
}

static bool reserve_renewal(native *self, uint32_t id) {
    return parts_reserve(self, shape_part_count(self->bodies.items[id].shape));
}

/* A weld that can fuse needs no new proxies, since regrouping ends its bodies' pairs. */
shove_status native_add_constraint(void *backend, const shove_constraint_def *def, shove_constraint *id) {
    native *self = backend;
    uint32_t ends[2] = {def->a, def->b};
    if (def->a == def->b)
        return SHOVE_INVALID;
    bool fuses =
        def->weld && weld_can_fuse(self, def->a == SHOVE_NO_BODY ? 0 : def->a, def->b == SHOVE_NO_BODY ? 0 : def->b);
    uint32_t renewed = def->collide ? 0 : body_to_renew(self, def->a, def->b);
    if (!reserve_joint(self) || (renewed && !reserve_renewal(self, renewed)) ||
        (def->weld && !members_reserve(self, (size_t)self->bodies.count + 1)))
        return SHOVE_OUT_OF_MEMORY;
    for (int end = 0; end < 2; end++)
        if (ends[end] == SHOVE_NO_BODY && !body_add_bare(self, (shove_pose){.rotation = {0, 0, 0, 1}}, &ends[end]))
            return SHOVE_OUT_OF_MEMORY;
    *id = self->free_joints.items[--self->free_joints.count];
    self->joints.items[*id] = (joint){.live = true,
                                      .collide = def->collide,
                                      .weld = def->weld,
                                      .owns_body = {def->a == SHOVE_NO_BODY, def->b == SHOVE_NO_BODY}};
    self->joint_cores.items[*id] = (joint_core){.anchors.traits = 0};
    self->joint_summaries.items[*id].broken = false;
    for (uint32_t end = 0; end < 2; end++) {
        edge_attach(self->joint_edges.items, &self->bodies.items[ends[end]].first_joint, 2 * *id + end, ends[end]);
        self->bodies.items[ends[end]].joint_count++;
    }
    joint_apply_def(self, *id, def);
    if (fuses)
        joint_unsettle_ends(self, *id);
    else if (renewed)
        parts_renew(self, renewed);
    wake_ends(self, *id);
    return SHOVE_OK;
}

static bool same_frames(const joint *a, const joint *b) {
    const quat *p = a->turns, *q = b->turns;
    float moved = vec3_length(vec3_sub(a->origin_a, b->origin_a)) + vec3_length(vec3_sub(a->origin_b, b->origin_b));
    for (int end = 0; end < 2; end++)
        moved += fabsf(p[end].x - q[end].x) + fabsf(p[end].y - q[end].y) + fabsf(p[end].z - q[end].z) +
                 fabsf(p[end].w - q[end].w);
    return moved == 0;
}

/* A fused weld whose frames have moved must be judged afresh, as if its bodies had been placed. */
void native_redefine_constraint(void *backend, shove_constraint id, const shove_constraint_def *def) {
    native *self = backend;
    joint *changed = &self->joints.items[id], old = *changed;
    uint32_t *traits = &self->joint_summaries.items[id].traits;
    bool alone = (*traits & (JOINT_MATCHED | JOINT_HAS_PEERS)) == JOINT_MATCHED;
    joint_apply_def(self, id, def);
    *traits |= alone ? JOINT_MATCHED : 0;
    for (uint32_t end = 0; end < 2 && !same_frames(changed, &old); end++)
        joint_forget_gains(changed, end);
    if (changed->fused) {
        changed->fused = same_frames(changed, &old) && !changed->owns_body[0] && !changed->owns_body[1];
        joint_unsettle_ends(self, id);
    }
    wake_ends(self, id);
}

/* Without memory the next step says so, and the bodies collide again only once their boxes have parted. */
void native_remove_constraint(void *backend, shove_constraint id) {
    native *self = backend;
    joint *removed = &self->joints.items[id];
    uint32_t renewed =
        removed->collide || removed->fused ? 0 : body_to_renew(self, joint_body(self, id, 0), joint_body(self, id, 1));
    if (removed->fused)
        joint_unsettle_ends(self, id);
    wake_ends(self, id);
    for (uint32_t end = 0; end < 2; end++) {
        body *holder = &self->bodies.items[joint_body(self, id, end)];
        edge_detach(self->joint_edges.items, &holder->first_joint, 2 * id + end);
        holder->joint_count--;
        if (removed->owns_body[end])
            native_remove_body(self, joint_body(self, id, end));
    }
    removed->live = removed->weld = removed->fused = false;
    self->joint_summaries.items[id].broken = true;
    self->free_joints.items[self->free_joints.count++] = id;
    if (renewed && reserve_renewal(self, renewed))
        parts_renew(self, renewed);
    else if (renewed)
        self->out_of_memory = true;
}

/* A fused weld's load is only worked out when it is asked for, which changes nothing that a step reads. */
void native_constraint_load(const void *backend, shove_constraint id, shove_vec3 *force, shove_vec3 *torque) {
    native *self = (native *)(uintptr_t)backend; /* NOLINT(performance-no-int-to-ptr) */
    if (self->joints.items[id].fused && self->joints.items[id].load_step != self->step + 1 && !weld_find_load(self, id))
        self->out_of_memory = true;
    const joint_forces *forces = &self->joint_cores.items[id].forces;
    *force = dvec3_from(vec3_add(forces->force, (vec3){0, 0, 0}));
    *torque = dvec3_from(vec3_add(forces->torque, (vec3){0, 0, 0}));
}
