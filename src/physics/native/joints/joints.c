#include "physics/native/joints/joints.h"

#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/joints/welds.h"

bool joints_forbid_contact(const native *self, uint32_t a, uint32_t b) {
    const body *bodies = self->bodies.items;
    uint32_t fewer = bodies[a].joint_count < bodies[b].joint_count ? a : b, other = a ^ b ^ fewer;
    for (uint32_t at = bodies[fewer].first_joint; at; at = self->joint_edges.items[at].next)
        if (self->joint_edges.items[at ^ 1].body == other && !self->joints.items[at / 2].collide)
            return true;
    return false;
}

/* The slots of the rows of one kind, on all six axes. */
static uint32_t slots_of_kind(row_kind kind) { return 0x111111u << kind; }

/* It is a point joint, and has only limits besides. */
static bool is_plain(uint32_t traits) {
    uint32_t looked_at =
        1u << JOINT_POINT_BIT | 1u << JOINT_WOUND_BIT | slots_of_kind(ROW_MOTOR) | slots_of_kind(ROW_SPRING);
    return (traits & looked_at) == 1u << JOINT_POINT_BIT;
}

/* The body's mass at the anchor's distance from its centre, over its mean moment of inertia. */
static float leverage(const body_mass *mass, vec3 anchor) {
    vec3 moments = mass->moments;
    return mass->inverse_mass > 0
               ? 3 * vec3_dot(anchor, anchor) / (mass->inverse_mass * (moments.x + moments.y + moments.z))
               : 0;
}

/* Whether the iterative solver would hold this joint badly, in any island. */
static bool joint_is_demanding(const native *self, uint32_t id, uint32_t a, uint32_t b) {
    const body_mass *mass_a = &self->masses.items[a], *mass_b = &self->masses.items[b];
    const joint_anchors *anchors = &self->joint_cores.items[id].anchors;
    float least = minf(mass_a->inverse_mass, mass_b->inverse_mass);
    return (least > 0 && maxf(mass_a->inverse_mass, mass_b->inverse_mass) > DEMANDING_RATIO * least) ||
           maxf(leverage(mass_a, anchors->anchor_a), leverage(mass_b, anchors->anchor_b)) > DEMANDING_RATIO;
}

void joint_bind(native *self, uint32_t id) {
    joint *it = &self->joints.items[id];
    joint_summary *summary = &self->joint_summaries.items[id];
    joint_core *core = &self->joint_cores.items[id];
    summary->traits &= ~(uint32_t)(JOINT_MATCHED | JOINT_HAS_PEERS);
    for (uint32_t end = 0; end < 2; end++)
        summary->ends[end] = solver_body(self, joint_body(self, id, end));
    summary->open = it->weld && !it->fused && weld_can_fuse(self, joint_body(self, id, 0), joint_body(self, id, 1));
    if (it->fused)
        return;
    for (uint32_t end = 0; end < 2; end++) {
        transform frame = {end ? it->origin_b : it->origin_a, it->turns[end]};
        if (summary->ends[end] != joint_body(self, id, end))
            frame = transform_mul(transform_from(member_local_pose(self, joint_body(self, id, end)), (dvec3){0, 0, 0}),
                                  frame);
        *(end ? &core->anchors.anchor_b : &core->anchors.anchor_a) =
            vec3_sub(frame.position, self->masses.items[summary->ends[end]].center);
        it->frames[end] = frame.rotation;
    }
    summary->demanding = summary->holds && (!is_plain(summary->traits) ||
                                            joint_is_demanding(self, id, summary->ends[0], summary->ends[1]));
}

void joints_bind_all(native *self, uint32_t body_id) {
    FOR_EACH_JOINT_EDGE (at, self, body_id)
        joint_bind(self, at / 2);
}

void joint_list_active(native *self, uint32_t id) {
    joint_unmatch(&self->joint_summaries.items[id]);
    if (!self->joint_summaries.items[id].listed)
        self->active_joints.items[self->active_joints.count++] = id;
    self->joint_summaries.items[id].listed = true;
}

static joint_axis make_axis(const shove_axis_def *def) {
    return (joint_axis){
        (float)def->low,          (float)def->high,    (float)def->motor_speed, (float)def->motor_force,
        (float)def->stiffness,    (float)def->damping, (float)def->target,      (float)def->spring_force,
        (float)def->spring_speed, def->limited};
}

static bool axis_is_locked(const joint_axis *axis) { return axis->limited && axis->low >= axis->high; }

uint32_t joint_axis_slots(const joint_axis *axis) {
    if (axis_is_locked(axis))
        return 1u << ROW_LOW;
    return (axis->motor_force > 0 ? 1u << ROW_MOTOR : 0) |
           (axis->stiffness > 0 || axis->damping > 0 ? 1u << ROW_SPRING : 0) |
           (axis->limited ? 1u << ROW_LOW | 1u << ROW_HIGH : 0);
}

/* Returns the joint's traits. */
static uint32_t apply_axes(joint *changed, const shove_constraint_def *def, bool *restless) {
    bool point = !def->radial;
    for (int i = 0; i < 3; i++) {
        changed->axes[i] = def->radial && i ? (joint_axis){.limited = false} : make_axis(&def->linear[i]);
        changed->axes[3 + i] = make_axis(&def->angular[i]);
        point &= axis_is_locked(&changed->axes[i]) && changed->axes[i].low == 0;
    }
    changed->coned = def->coned && def->cone >= NARROWEST_CONE;
    if (def->coned && !changed->coned)
        changed->axes[4] = changed->axes[5] = (joint_axis){.limited = true};
    uint32_t traits = (uint32_t)changed->coned << CONE_SLOT | (uint32_t)point << JOINT_POINT_BIT |
                      (uint32_t)def->radial << JOINT_RADIAL_BIT |
                      (uint32_t)(def->angles == SHOVE_ANGLES_WHEEL) << JOINT_WHEEL_BIT |
                      (uint32_t)is_wound(&def->angular[0]) << JOINT_WOUND_BIT;
    *restless = false;
    for (int i = point ? 3 : 0; i < 6; i++) {
        const joint_axis *axis = &changed->axes[i];
        traits |= joint_axis_slots(axis) << i * ROWS_PER_AXIS;
        *restless |=
            (axis->motor_force > 0 && axis->motor_speed != 0) || (axis->damping > 0 && axis->spring_speed != 0);
    }
    return traits;
}

void joint_apply_def(native *self, uint32_t id, const shove_constraint_def *def) {
    joint *changed = &self->joints.items[id];
    joint_summary *summary = &self->joint_summaries.items[id];
    joint_core *core = &self->joint_cores.items[id];
    for (uint32_t end = 0; end < 2; end++) {
        shove_pose frame = end ? def->frame_b : def->frame_a;
        if (changed->owns_body[end])
            body_place(self, joint_body(self, id, end), frame.position, QUAT_IDENTITY);
        *(end ? &changed->origin_b : &changed->origin_a) =
            changed->owns_body[end] ? (vec3){0, 0, 0} : vec3_from(frame.position);
        changed->turns[end] = quat_from(frame.rotation);
    }
    summary->traits = core->anchors.traits = apply_axes(changed, def, &summary->restless);
    summary->holds = summary->traits & ((JOINT_SLOTS & ~slots_of_kind(ROW_MOTOR)) | 1u << JOINT_POINT_BIT);
    if ((float)def->winding != changed->winding || !(summary->traits >> JOINT_WOUND_BIT & 1))
        changed->twist = changed->winding = (float)def->winding;
    changed->tag = def->tag;
    changed->cone = (float)def->cone;
    changed->break_force = (float)def->break_force;
    changed->break_torque = (float)def->break_torque;
    changed->angles = def->angles;
    changed->radial = def->radial;
    summary->breakable = def->break_force > 0 || def->break_torque > 0;
    if (!(summary->traits >> JOINT_POINT_BIT & 1))
        core->forces.point_force = (vec3){0, 0, 0};
    joint_bind(self, id);
}

bool joints_reserve(native *self, size_t count) {
    const shove_allocator *allocator = self->allocator;
    return ARRAY_RESERVE(allocator, self->joints, count) && ARRAY_RESERVE(allocator, self->joint_cores, count) &&
           ARRAY_RESERVE(allocator, self->joint_summaries, count) &&
           ARRAY_RESERVE(allocator, self->joint_edges, 2 * count) &&
           ARRAY_RESERVE(allocator, self->free_joints, count) && ARRAY_RESERVE(allocator, self->active_joints, count);
}

/* The spring's speed on the lighter body alone, which is the fastest that it can have. */
float joint_ring_rate(const native *self, const link_ends *joined) {
    float fastest = 0;
    uint32_t springs = self->joint_summaries.items[joined->item].traits & slots_of_kind(ROW_SPRING);
    for (; springs; springs &= springs - 1) {
        int index = __builtin_ctz(springs) / ROWS_PER_AXIS;
        const joint_axis *axis = &self->joints.items[joined->item].axes[index];
        float response = 0;
        for (int end = 0; end < 2; end++) {
            const body_mass *mass = &self->masses.items[end ? joined->b : joined->a];
            float moment = minf(mass->moments.x, minf(mass->moments.y, mass->moments.z));
            response += index < 3 || mass->inverse_mass == 0 ? mass->inverse_mass : 1 / moment;
        }
        if (axis->damping * axis->damping * response < axis->stiffness)
            fastest = maxf(fastest, sqrtf(axis->stiffness * response));
    }
    return fastest;
}
