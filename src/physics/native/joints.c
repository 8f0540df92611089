#include "physics/native/joints.h"

#include "physics/native/assembly/loads.h"
#include "physics/native/assembly/members.h"
#include "physics/native/bodies.h"
#include "physics/native/plan.h"
#include "physics/native/shared_axes.h"

#include <string.h>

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

/* It is pinned, and has only limits besides. */
static bool is_plain(uint32_t traits) {
    uint32_t looked_at =
        1u << JOINT_PINNED_BIT | 1u << JOINT_WOUND_BIT | slots_of_kind(ROW_MOTOR) | slots_of_kind(ROW_SPRING);
    return (traits & looked_at) == 1u << JOINT_PINNED_BIT;
}

void joint_seat(native *self, uint32_t id) {
    joint *it = &self->joints.items[id];
    joint_summary *summary = &self->joint_summaries.items[id];
    joint_core *core = &self->joint_cores.items[id];
    summary->traits &= ~(uint32_t)(JOINT_MATCHED | JOINT_HAS_FELLOWS);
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

void joints_seat_all(native *self, uint32_t body_id) {
    FOR_EACH_JOINT_EDGE (at, self, body_id)
        joint_seat(self, at / 2);
}

/* What it shares with its fellows may have changed. A joint that is alone stays so until another is seated. */
static void unmatch(joint_summary *summary) {
    if (summary->traits & JOINT_HAS_FELLOWS)
        summary->traits &= ~(uint32_t)JOINT_MATCHED;
}

void joint_list_active(native *self, uint32_t id) {
    unmatch(&self->joint_summaries.items[id]);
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

/* One bit for each kind of row that the axis has. A lock is a lower limit that holds both ways. */
static uint32_t axis_slots(const joint_axis *axis) {
    if (axis_is_locked(axis))
        return 1u << ROW_LOW;
    return (axis->motor_force > 0 ? 1u << ROW_MOTOR : 0) |
           (axis->stiffness > 0 || axis->damping > 0 ? 1u << ROW_SPRING : 0) |
           (axis->limited ? 1u << ROW_LOW | 1u << ROW_HIGH : 0);
}

/* Returns the joint's traits. */
static uint32_t apply_axes(joint *changed, const shove_constraint_def *def, bool *restless) {
    bool pinned = !def->radial;
    for (int i = 0; i < 3; i++) {
        changed->axes[i] = def->radial && i ? (joint_axis){.limited = false} : make_axis(&def->linear[i]);
        changed->axes[3 + i] = make_axis(&def->angular[i]);
        pinned &= axis_is_locked(&changed->axes[i]) && changed->axes[i].low == 0;
    }
    changed->coned = def->coned && def->cone >= NARROWEST_CONE;
    if (def->coned && !changed->coned)
        changed->axes[4] = changed->axes[5] = (joint_axis){.limited = true};
    uint32_t traits = (uint32_t)changed->coned << CONE_SLOT | (uint32_t)pinned << JOINT_PINNED_BIT |
                      (uint32_t)def->radial << JOINT_RADIAL_BIT |
                      (uint32_t)(def->angles == SHOVE_ANGLES_WHEEL) << JOINT_WHEEL_BIT |
                      (uint32_t)is_wound(&def->angular[0]) << JOINT_WOUND_BIT;
    *restless = false;
    for (int i = pinned ? 3 : 0; i < 6; i++) {
        const joint_axis *axis = &changed->axes[i];
        traits |= axis_slots(axis) << i * ROWS_PER_AXIS;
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
    summary->holds = summary->traits & ((JOINT_SLOTS & ~slots_of_kind(ROW_MOTOR)) | 1u << JOINT_PINNED_BIT);
    if ((float)def->winding != changed->winding || !(summary->traits >> JOINT_WOUND_BIT & 1))
        changed->twist = changed->winding = (float)def->winding;
    changed->tag = def->tag;
    changed->cone = (float)def->cone;
    changed->break_force = (float)def->break_force;
    changed->break_torque = (float)def->break_torque;
    changed->angles = def->angles;
    changed->radial = def->radial;
    summary->breakable = def->break_force > 0 || def->break_torque > 0;
    if (!(summary->traits >> JOINT_PINNED_BIT & 1))
        core->forces.pin = (vec3){0, 0, 0};
    joint_seat(self, id);
}

static void wake_ends(native *self, uint32_t id) {
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t holder = solver_body(self, joint_body(self, id, end));
        body_wake(self, holder);
        self->efforts.items[holder].still_time = 0;
    }
    joint_list_active(self, id);
}

/* The ground has nothing to regroup, and may have much else welded to it. */
static void unsettle_ends(native *self, uint32_t id) {
    for (uint32_t end = 0; end < 2; end++) {
        const body *holder = &self->bodies.items[joint_body(self, id, end)];
        if (holder->motion == SHOVE_MOTION_DYNAMIC || is_member(holder))
            member_unsettle(self, joint_body(self, id, end));
    }
}

bool joints_reserve(native *self, size_t count) {
    const shove_allocator *allocator = self->allocator;
    return ARRAY_RESERVE(allocator, self->joints, count) && ARRAY_RESERVE(allocator, self->joint_cores, count) &&
           ARRAY_RESERVE(allocator, self->joint_summaries, count) &&
           ARRAY_RESERVE(allocator, self->joint_edges, 2 * count) &&
           ARRAY_RESERVE(allocator, self->free_joints, count) && ARRAY_RESERVE(allocator, self->active_joints, count);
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
        unsettle_ends(self, *id);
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
    bool alone = (*traits & (JOINT_MATCHED | JOINT_HAS_FELLOWS)) == JOINT_MATCHED;
    joint_apply_def(self, id, def);
    *traits |= alone ? JOINT_MATCHED : 0;
    for (uint32_t end = 0; end < 2 && !same_frames(changed, &old); end++)
        joint_forget_gains(changed, end);
    if (changed->fused) {
        changed->fused = same_frames(changed, &old) && !changed->owns_body[0] && !changed->owns_body[1];
        unsettle_ends(self, id);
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
        unsettle_ends(self, id);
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

/* The spring's pace on the lighter body alone, which is the fastest that it can have. */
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

static int sort_of(uint32_t traits) {
    uint32_t slots = traits & JOINT_SLOTS;
    if (!(traits >> JOINT_PINNED_BIT & 1))
        return SORT_LOOSE;
    return !slots ? SORT_BARE_PIN : slots & (slots - 1) ? SORT_PIN_AND_ROWS : SORT_PIN_AND_ROW;
}

bool joints_link(native *self) {
    link_array *links = &self->plan.joint_links;
    if (!ARRAY_RESERVE(self->allocator, *links, self->active_joints.count))
        return false;
    links->count = 0;
    uint32_t matched = JOINT_MATCHED;
    for (uint32_t i = 0; i < self->active_joints.count; i++) {
        uint32_t id = self->active_joints.items[i], a = self->joint_summaries.items[id].ends[0],
                 b = self->joint_summaries.items[id].ends[1];
        joint_summary *summary = &self->joint_summaries.items[id];
        __builtin_prefetch(
            &self->joint_cores.items[self->active_joints.items[i + 16 < self->active_joints.count ? i + 16 : i]]
                 .forces.strain);
        summary->listed =
            !summary->broken && a != b && (node_is_awake(self->nodes.items[a]) || node_is_awake(self->nodes.items[b]));
        if (!summary->listed) {
            unmatch(summary);
            matched &= summary->traits;
            continue;
        }
        matched &= summary->traits;
        const joint_forces *forces = &self->joint_cores.items[id].forces;
        summary->tension_a = forces->tension_a;
        summary->tension_b = forces->tension_b;
        self->active_joints.items[links->count] = id;
        links->items[links->count++] = (link){a,
                                              b,
                                              id,
                                              {forces->strain, forces->pull, 0, (float)sort_of(summary->traits)},
                                              summary->restless,
                                              .holds = summary->holds,
                                              .demanding = summary->demanding};
        self->plan.may_break |= summary->breakable;
    }
    self->active_joints.count = links->count;
    return matched || !links->count || shared_axes_find(self);
}

static bool note_winding(native *self, joint *wound) {
    if (fabsf(wound->twist - wound->winding) <= (float)WINDING_SLACK)
        return true;
    shove_body_event event = {.kind = SHOVE_BODY_WIND, .a = wound->tag, .winding = wound->twist};
    wound->winding = wound->twist;
    return ARRAY_PUSH(self->allocator, self->events, event);
}

bool joints_review(native *self) {
    for (uint32_t i = 0; i < self->active_joints.count; i++) {
        uint32_t id = self->active_joints.items[i];
        const joint_summary *summary = &self->joint_summaries.items[id];
        if (summary->open && weld_is_closed(self, id))
            unsettle_ends(self, id);
        if ((summary->traits >> JOINT_WOUND_BIT & 1) && !note_winding(self, &self->joints.items[id]))
            return false;
    }
    return true;
}

/* A motor with no speed on each of frame a's axes. */
void joint_make_brake(native *self, uint32_t id, dvec3 force, dvec3 torque) {
    joint *it = &self->joints.items[id];
    joint_summary *summary = &self->joint_summaries.items[id];
    joint_core *core = &self->joint_cores.items[id];
    dquat turn = joint_frame(self, id, 0).rotation;
    vec3 limits[2] = {stored_forces(dquat_unrotate(turn, force)), stored_forces(dquat_unrotate(turn, torque))};
    summary->traits = 0;
    for (int i = 0; i < 6; i++) {
        it->axes[i] = (joint_axis){.motor_force = fabsf(vec3_at(limits[i / 3], i % 3))};
        summary->traits |= axis_slots(&it->axes[i]) << i * ROWS_PER_AXIS;
    }
    memset(it->row_forces, 0, sizeof it->row_forces);
    core->anchors.traits = summary->traits;
    core->forces = (joint_forces){.force = stored_forces(force), .torque = stored_forces(torque)};
    if (it->fused) {
        it->collide = true;
        unsettle_ends(self, id);
    }
    it->weld = it->fused = it->radial = it->coned = summary->holds = summary->breakable = summary->restless = false;
    it->spent = true;
    it->angles = SHOVE_ANGLES_TWIST_SWING;
    joint_seat(self, id);
    joint_list_active(self, id);
}
