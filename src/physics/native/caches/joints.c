/* Joints' numbers, rules and forces. The rules come from the file, since a character's legs keep those of an earlier
 * step; they are applied as a definition, so that all that follows from them is worked out here. */
#include "physics/native/caches/joints.h"

#include "physics/native/caches/bodies.h"
#include "physics/native/joints/joints.h"

static void transfer_axis(archive *file, joint_axis axis, shove_axis_def *def) {
    archive_flag(file, &axis.limited);
    float places[] = {axis.low, axis.high, axis.motor_speed, axis.target, axis.spring_speed};
    float strengths[] = {axis.motor_force, axis.stiffness, axis.damping, axis.spring_force};
    ARCHIVE_FLOATS(file, places, MOST_LENGTH);
    ARCHIVE_FLOATS(file, strengths, MOST_AMOUNT);
    archive_require(file, strengths[0] >= 0 && strengths[1] >= 0 && strengths[2] >= 0 && strengths[3] >= 0);
    *def = (shove_axis_def){axis.limited, places[0],    places[1], places[2],    strengths[0],
                            strengths[1], strengths[2], places[3], strengths[3], places[4]};
}

static shove_pose transfer_frame(archive *file, vec3 origin, quat turn) {
    ARCHIVE_FLOATS(file, origin, MOST_LENGTH);
    transfer_turn(file, &turn);
    return (shove_pose){dvec3_from(origin), dquat_from(turn)};
}

static void transfer_rules(transfer *work, joint rules, uint32_t id) {
    archive *file = work->file;
    shove_constraint_def def = {.tag = rules.tag,
                                .angles = rules.angles,
                                .radial = rules.radial,
                                .coned = rules.coned,
                                .cone = rules.cone,
                                .break_force = rules.break_force,
                                .break_torque = rules.break_torque};
    def.frame_a = transfer_frame(file, rules.origin_a, rules.turns[0]);
    def.frame_b = transfer_frame(file, rules.origin_b, rules.turns[1]);
    for (int i = 0; i < 6; i++)
        transfer_axis(file, rules.axes[i], i < 3 ? &def.linear[i] : &def.angular[i - 3]);
    if (work->loaded && archive_ok(file))
        joint_apply_def(work->self, id, &def);
}

static void transfer_forces(archive *file, native *self, uint32_t id) {
    joint_forces *forces = &self->joint_cores.items[id].forces;
    ARCHIVE_FLOATS(file, self->joints.items[id].row_forces, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, self->joints.items[id].twist, MOST_LENGTH);
    ARCHIVE_FLOATS(file, self->joints.items[id].winding, MOST_LENGTH);
    ARCHIVE_FLOATS(file, self->joints.items[id].gains, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, self->joints.items[id].references, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, forces->point_force, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, forces->force, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, forces->torque, MOST_AMOUNT);
    float *loads[] = {&forces->strain, &forces->load, &forces->tension_a, &forces->tension_b, &forces->stretch};
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        ARCHIVE_FLOATS(file, *loads[i], MOST_AMOUNT);
        archive_require(file, *loads[i] >= 0);
    }
}

static void adopt_joint(transfer *work, uint32_t handle, uint32_t id) {
    native *self = work->self;
    const joint *made = &work->loaded->joints.items[handle];
    self->joints.items[id] = (joint){.live = true,
                                     .collide = made->collide,
                                     .weld = made->weld,
                                     .owns_body = {made->owns_body[0], made->owns_body[1]}};
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t holder = work->bodies[work->loaded->joint_edges.items[2 * handle + end].body];
        self->joint_edges.items[2 * id + end] = (edge){holder, EDGE_LOOSE, 0};
        self->bodies.items[holder].joint_count++;
        work->loose_edges++;
    }
}

static bool transfer_joint(transfer *work, uint32_t handle, size_t place) {
    native *self = work->self;
    const native *source = work->loaded ? work->loaded : self;
    uint32_t id = handle;
    for (uint32_t end = 0; end < 2; end++)
        if (source->joints.items[handle].owns_body[end])
            transfer_body(work, source->joint_edges.items[2 * handle + end].body);
    archive_index(work->file, &id, self->joints.count);
    if (!archive_require(work->file, id && !self->joints.items[id].live))
        return false;
    if (work->loaded) {
        work->constraints[place] = id;
        adopt_joint(work, handle, id);
    }
    transfer_rules(work, source->joints.items[handle], id);
    archive_flag(work->file, &self->joints.items[id].fused);
    if (!self->joints.items[id].fused) /* a fused weld's load is worked out when it is asked for */
        transfer_forces(work->file, self, id);
    archive_flag(work->file, &self->joint_summaries.items[id].broken);
    return archive_ok(work->file);
}

static void check_lists(native *self, archive *file) {
    for (uint32_t i = 0; i < self->active_joints.count; i++) {
        joint_summary *summary = &self->joint_summaries.items[self->active_joints.items[i]];
        archive_require(file, !summary->listed);
        summary->listed = true;
    }
    for (uint32_t i = 0; i < self->free_joints.count; i++) {
        joint *unused = &self->joints.items[self->free_joints.items[i]];
        archive_require(file, self->free_joints.items[i] && !unused->live);
        unused->live = true;
    }
    for (uint32_t i = 0; i < self->free_joints.count; i++)
        self->joints.items[self->free_joints.items[i]].live = false;
}

bool transfer_joints(transfer *work, const shove_handles *handles) {
    native *self = work->self;
    for (size_t i = 0; i < handles->constraint_count; i++)
        if (!transfer_joint(work, *handles->constraints[i], i))
            return false;
    if (archive_indices(work->file, &self->free_joints, self->joints.count) &&
        archive_indices(work->file, &self->active_joints, self->joints.count) && work->loaded)
        check_lists(self, work->file);
    return archive_ok(work->file);
}
