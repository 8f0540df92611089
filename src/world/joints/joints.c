#include "world/joints/joints.h"

#include "base/math/rotation.h"
#include "world/ids.h"
#include "world/objects/pose.h"
#include "world/systems.h"

static size_t link_offset(int end) { return offsetof(joint, at_end) + (size_t)end * sizeof(list_link); }

/* A frame's rotation is kept so near to unit length that describing the joint and making it again keeps its bits. */
static dquat steady_unit(dquat q) {
    return fabs(sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) > 1e-15 ? dquat_unit(q) : q;
}

joint *joint_after(const shove_world *world, const object *end, const joint *previous) {
    bool as_a = !previous || previous->ends[0] == slot_of(end);
    uint32_t slot = previous ? previous->at_end[!as_a].next : end->joints[0];
    if (!slot && as_a)
        slot = end->joints[1];
    return slot ? joint_at(world, slot) : NULL;
}

static shove_constraint_def constraint_from(const shove_world *world, const joint *it, const shove_joint_def *def) {
    shove_constraint_def constraint = joint_rules(it, def);
    constraint.tag = id_of_joint(world, it);
    constraint.a = it->ends[0] ? object_at(world, it->ends[0])->body : SHOVE_NO_BODY;
    constraint.b = it->ends[1] ? object_at(world, it->ends[1])->body : SHOVE_NO_BODY;
    return constraint;
}

shove_constraint_def joint_constraint(const shove_world *world, const joint *it) {
    shove_joint_def def;
    settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
    return constraint_from(world, it, &def);
}

static shove_status engage(shove_world *world, joint *it) {
    for (int end = 0; end < 2; end++)
        if (it->ends[end] && !has_body(object_at(world, it->ends[end])))
            return SHOVE_OK;
    shove_constraint_def def = joint_constraint(world, it);
    shove_constraint constraint = NO_CONSTRAINT;
    shove_status status = world->backend->add_constraint(world->physics, &def, &constraint);
    if (status == SHOVE_OK)
        it->constraint = constraint;
    return fail_if_backend_did(world, status, "add a joint");
}

static void disengage(shove_world *world, joint *it) {
    if (it->constraint != NO_CONSTRAINT)
        world->backend->remove_constraint(world->physics, it->constraint);
    it->constraint = NO_CONSTRAINT;
}

shove_status joints_engage(shove_world *world, const object *end) {
    shove_status status = SHOVE_OK;
    for (joint *it = joint_after(world, end, NULL); it && !status; it = joint_after(world, end, it))
        status = engage(world, it);
    return status;
}

void joints_disengage(shove_world *world, const object *end) {
    for (joint *it = joint_after(world, end, NULL); it; it = joint_after(world, end, it))
        disengage(world, it);
}

void joint_reframe(shove_world *world, joint *it, const shove_pose frames[2], double length) {
    it->frames[0] = frames[0];
    it->frames[1] = frames[1];
    it->start_length = length;
    shove_constraint_def def = joint_constraint(world, it);
    if (it->constraint != NO_CONSTRAINT)
        world->backend->redefine_constraint(world->physics, it->constraint, &def);
}

void joints_move_frames(shove_world *world, const object *end, dquat turn, dvec3 scale) {
    for (joint *it = joint_after(world, end, NULL); it; it = joint_after(world, end, it)) {
        shove_pose *frame = &it->frames[it->ends[0] != slot_of(end)];
        frame->position = dvec3_mul(frame->position, scale);
        *frame = pose_mul((shove_pose){DVEC3_ZERO, turn}, *frame);
        frame->rotation = steady_unit(frame->rotation);
        joint_reframe(world, it, it->frames, it->start_length);
    }
}

static shove_status orient(shove_world *world, const shove_joint_def *def, dquat *rotation) {
    const dvec3 east = {1, 0, 0}, up = {0, 1, 0};
    bool two_axes = def->type == SHOVE_WHEEL || def->type == SHOVE_GENERIC, given_up = two_axes && is_set(def->up.x);
    dvec3 x = is_set(def->axis.x) ? dvec3_unit_or(def->axis, up) : two_axes ? east : up;
    dvec3 z = dvec3_cross(x, given_up ? dvec3_unit_or(def->up, up) : up);
    if (dvec3_length(z) < 1e-3) {
        if (given_up)
            return world_fail(world, SHOVE_INVALID, "\"up\" must not lie along \"axis\"");
        z = dvec3_cross(east, x);
    }
    z = dvec3_unit_or(z, east);
    *rotation = rotation_from_axes(x, dvec3_cross(z, x), z);
    return SHOVE_OK;
}

shove_pose joint_end_frame(const shove_world *world, const joint *it, int end) {
    return it->ends[end] ? object_frame(world, object_at(world, it->ends[end])) : POSE_IDENTITY;
}

static bool is_given(shove_pose frame) { return is_set(frame.position.x) || is_set(frame.rotation.x); }
static bool has_frames(const shove_joint_def *def) { return is_given(def->frame_a) || is_given(def->frame_b); }

static shove_pose completed(shove_pose frame) {
    return (shove_pose){is_set(frame.position.x) ? frame.position : DVEC3_ZERO,
                        is_set(frame.rotation.x) ? frame.rotation : DQUAT_IDENTITY};
}

static void fix_frames(const shove_world *world, joint *it, const shove_joint_def *def, dquat rotation) {
    shove_pose a = joint_end_frame(world, it, 0), b = joint_end_frame(world, it, 1);
    bool apart = def->type == SHOVE_DISTANCE, given_a = is_given(def->frame_a), given_b = is_given(def->frame_b);
    dvec3 anchor = is_set(def->anchor.x) ? def->anchor : apart || !def->b ? a.position : b.position;
    dvec3 anchor_b = !apart ? anchor : is_set(def->anchor_b.x) ? def->anchor_b : b.position;
    shove_pose on_a = {anchor, rotation}, on_b = {anchor_b, rotation};
    if (given_a || given_b) {
        on_a = given_a ? pose_mul(a, completed(def->frame_a)) : pose_mul(b, completed(def->frame_b));
        on_b = given_b ? pose_mul(b, completed(def->frame_b)) : on_a;
    }
    it->frames[0] = given_a ? completed(def->frame_a) : pose_relative(a, on_a);
    it->frames[1] = given_b ? completed(def->frame_b) : pose_relative(b, on_b);
    for (int end = 0; end < 2; end++)
        it->frames[end].rotation = steady_unit(it->frames[end].rotation);
    it->start_length = apart ? number_or(def->length, dvec3_length(dvec3_sub(on_b.position, on_a.position))) : 0;
}

/* The settings keep neither the name nor any way of saying where the joint is. */
static bool pack(shove_world *world, shove_joint_def def, settings *packed) {
    const shove_joint_def *defaults = field_defaults_of(SHOVE_KIND_JOINT);
    def.name = NULL;
    def.anchor = def.anchor_b = def.axis = def.up = defaults->anchor;
    def.frame_a = def.frame_b = defaults->frame_a;
    def.length = defaults->length;
    def.winding = defaults->winding;
    return settings_pack(&world->texts, SHOVE_KIND_JOINT, &def, packed);
}

static shove_status check_ends_differ(shove_world *world, const shove_joint_def *def) {
    if (def->a != def->b)
        return SHOVE_OK;
    return world_fail(world, SHOVE_INVALID,
                      def->a ? "\"a\" and \"b\" must be different objects" : "\"a\" or \"b\" must name an object");
}

static shove_status check_ends(shove_world *world, const shove_joint_def *def) {
    if (def->a && !registry_find(&world->objects, def->a))
        return world_fail(world, SHOVE_NOT_FOUND, "\"a\" names no object");
    if (def->b && !registry_find(&world->objects, def->b))
        return world_fail(world, SHOVE_NOT_FOUND, "\"b\" names no object");
    if (check_ends_differ(world, def) != SHOVE_OK)
        return world->status;
    if (has_frames(def) &&
        (is_set(def->anchor.x) || is_set(def->anchor_b.x) || is_set(def->axis.x) || is_set(def->up.x)))
        return world_fail(
            world, SHOVE_INVALID,
            "\"frame_a\" and \"frame_b\" take the place of \"anchor\", \"anchor_b\", \"axis\" and \"up\"; "
            "give one or the other");
    if (has_frames(def))
        return SHOVE_OK;
    if (def->type == SHOVE_DISTANCE && !def->a && !is_set(def->anchor.x))
        return world_fail(world, SHOVE_INVALID, "\"anchor\" must be given when \"a\" is the world");
    if (def->type == SHOVE_DISTANCE && !def->b && !is_set(def->anchor_b.x))
        return world_fail(world, SHOVE_INVALID, "\"anchor_b\" must be given when \"b\" is the world");
    return SHOVE_OK;
}

shove_status joint_plan(shove_world *world, const shove_joint_def *def, joint *planned) {
    dquat rotation = DQUAT_IDENTITY;
    if (check_ends(world, def) || joint_check(world, def) || orient(world, def, &rotation))
        return world->status;
    *planned = (joint){.ends = {id_slot(def->a), id_slot(def->b)}, .constraint = NO_CONSTRAINT};
    fix_frames(world, planned, def, rotation);
    planned->winding = def->winding;
    planned->winding = joint_rules(planned, def).winding;
    return SHOVE_OK;
}

static shove_status admit(shove_world *world, const shove_joint_def *def) {
    shove_status status = SHOVE_OK;
    SYSTEMS_TRY(status, world, admit_joint, def);
    return status;
}

static object *holder_of(const shove_world *world, const joint *it, int end) {
    return it->ends[end] ? object_at(world, it->ends[end]) : NULL;
}

shove_status joint_add(shove_world *world, const shove_joint_def *given, shove_id *id) {
    shove_joint_def def;
    joint planned;
    if (!def_import(SHOVE_KIND_JOINT, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (joint_plan(world, &def, &planned) != SHOVE_OK)
        return world->status;
    if (admit(world, &def) != SHOVE_OK)
        return world->status;
    uint32_t slot = record_add(world, &world->joints, def.name);
    if (!slot)
        return world->status;
    joint *it = joint_at(world, slot);
    planned.entry = it->entry;
    *it = planned;
    shove_status status = pack(world, def, &it->settings) ? engage(world, it) : fail_for_memory(world);
    if (status != SHOVE_OK) {
        settings_release(&world->texts, SHOVE_KIND_JOINT, &it->settings);
        record_cancel(world, &world->joints, slot);
        return status;
    }
    for (int end = 0; end < 2; end++)
        if (it->ends[end])
            list_append(&world->joints, link_offset(end), &object_at(world, it->ends[end])->joints[end], slot);
    SYSTEMS_CALL(world, enter_joint, it);
    SYSTEMS_CALL(world, rejoined, holder_of(world, it, 0), holder_of(world, it, 1), JOINT_MADE);
    joint_warn(world, it, &def);
    *id = registry_id(&world->joints, slot);
    return SHOVE_OK;
}

shove_id shove_join(shove_world *world, const shove_joint_def *def) {
    shove_id id = SHOVE_NO_ID;
    world_finish(world, joint_add(world, def, &id));
    return id;
}

void joint_remove(shove_world *world, joint *it) {
    SYSTEMS_CALL(world, removing, id_of_joint(world, it));
    uint32_t slot = it->entry.slot;
    SYSTEMS_CALL(world, leave_joint, it);
    disengage(world, it);
    for (int end = 0; end < 2; end++)
        if (it->ends[end])
            list_unlink(&world->joints, link_offset(end), &object_at(world, it->ends[end])->joints[end], slot);
    SYSTEMS_CALL(world, rejoined, holder_of(world, it, 0), holder_of(world, it, 1), JOINT_REMOVED);
    settings_release(&world->texts, SHOVE_KIND_JOINT, &it->settings);
    record_remove(world, &world->joints, slot);
}

shove_status joint_move_end(shove_world *world, joint *it, int end, object *to) {
    uint32_t slot = it->entry.slot;
    joint moved = *it;
    shove_pose frame = pose_relative(to ? object_frame(world, to) : POSE_IDENTITY,
                                     pose_mul(joint_end_frame(world, it, end), it->frames[end]));
    shove_joint_def def;
    settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
    *(end ? &def.b : &def.a) = to ? id_of(world, to) : SHOVE_NO_ID;
    if (check_ends_differ(world, &def) != SHOVE_OK)
        return world->status;
    if (!pack(world, def, &it->settings)) {
        it->settings = moved.settings;
        return fail_for_memory(world);
    }
    it->ends[end] = to ? slot_of(to) : 0;
    it->frames[end] = (shove_pose){frame.position, steady_unit(frame.rotation)};
    it->constraint = NO_CONSTRAINT;
    if (engage(world, it) != SHOVE_OK) {
        settings_release(&world->texts, SHOVE_KIND_JOINT, &it->settings);
        *it = moved;
        return world->status;
    }
    disengage(world, &moved);
    settings_release(&world->texts, SHOVE_KIND_JOINT, &moved.settings);
    object *from = holder_of(world, &moved, end);
    if (from)
        list_unlink(&world->joints, link_offset(end), &from->joints[end], slot);
    if (to)
        list_append(&world->joints, link_offset(end), &to->joints[end], slot);
    SYSTEMS_CALL(world, rejoined, from, to, JOINT_MOVED);
    return SHOVE_OK;
}

shove_status joint_set(shove_world *world, joint *it, const shove_field *field, const shove_value *value) {
    shove_joint_def def;
    settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
    bool collided = def.collide;
    field_store(field, (char *)&def + row_of(field)->offset, value);
    if (joint_check(world, &def) != SHOVE_OK)
        return world->status;
    if (admit(world, &def) != SHOVE_OK)
        return world->status;
    /* A constraint cannot change whether its bodies collide, so a new one takes its place. */
    shove_constraint_def wanted = constraint_from(world, it, &def);
    bool engaged = it->constraint != NO_CONSTRAINT, replaced = engaged && def.collide != collided;
    shove_constraint replacement = NO_CONSTRAINT;
    shove_status status = replaced ? world->backend->add_constraint(world->physics, &wanted, &replacement) : SHOVE_OK;
    if (status != SHOVE_OK)
        return fail_if_backend_did(world, status, "change a joint");
    SYSTEMS_CALL(world, leave_joint, it);
    bool stored = settings_put(&world->texts, &it->settings, field, value);
    SYSTEMS_CALL(world, enter_joint, it);
    if (stored) {
        it->winding = wanted.winding;
        joint_warn(world, it, &def);
    }
    if (replaced) {
        world->backend->remove_constraint(world->physics, stored ? it->constraint : replacement);
        it->constraint = stored ? replacement : it->constraint;
    } else if (engaged && stored) {
        world->backend->redefine_constraint(world->physics, it->constraint, &wanted);
    }
    return stored ? SHOVE_OK : fail_for_memory(world);
}
