/* A joint as two nodes and a definition, made from the rules that the back end is given. */
#include "world/joints/joints.h"
#include "base/math/trig.h"
#include "formats/gltf/axes.h"
#include "formats/gltf/export/exporter.h"
#include "world/ids.h"
#include "world/objects/mobility.h"

/* glTF's motor is a damper. It gives its full force when it is this far from its speed (m/s or rad/s). */
#define MOTOR_SLIP 0.001

/* `axes` has a bit for each. */
static json_t *add_limit(gltf_job *job, json_t *definition, int motion_type, unsigned axes, double low, double high) {
    json_t *limit = json_pack("{sfsf}", "min", low + 0.0, "max", high + 0.0),
           *list = gltf_list_in(job, definition, "limits");
    for (int i = 0; i < 3; i++)
        if (axes >> i & 1)
            gltf_add(job, gltf_list_in(job, limit, AXES_KEYS[motion_type]), json_integer(i));
    return json_array_get(list, gltf_add(job, list, limit));
}

static json_t *add_drive(gltf_job *job, json_t *definition, int motion_type, int axis, double speed, double damping,
                         double most) {
    json_t *drive = json_pack("{sssssisfsf}", "type", MOTION_TYPE_NAMES[motion_type], "mode", "force", "axis", axis,
                              "velocityTarget", speed, "damping", damping);
    json_t *list = gltf_list_in(job, definition, "drives");
    if (most > 0)
        gltf_put(job, drive, "maxForce", json_real(most));
    return json_array_get(list, gltf_add(job, list, drive));
}

static void put_axes(gltf_job *job, json_t *definition, int motion_type, const shove_axis_def axes[3]) {
    unsigned held = 0;
    for (int i = 0; i < 3; i++)
        held |= (unsigned)axis_is_held(&axes[i]) << i;
    if (held)
        add_limit(job, definition, motion_type, held, 0, 0);
    for (int i = 0; i < 3; i++) {
        const shove_axis_def *axis = &axes[i];
        if (axis->limited && !axis_is_held(axis))
            add_limit(job, definition, motion_type, 1u << i, axis->low, axis->high);
        if (axis->motor_force > 0)
            add_drive(job, definition, motion_type, i, axis->motor_speed, axis->motor_force / MOTOR_SLIP,
                      axis->motor_force);
        if (axis_is_sprung(axis)) {
            json_t *spring =
                add_drive(job, definition, motion_type, i, axis->spring_speed, axis->damping, axis->spring_force);
            gltf_put(job, spring, "positionTarget", json_real(axis->target));
            gltf_put(job, spring, "stiffness", json_real(axis->stiffness));
        }
    }
}

/* A distance can have no drive, but a soft limit with no range is a spring. */
static void put_radial(gltf_export *out, json_t *definition, const shove_axis_def *axis) {
    gltf_job *job = &out->job;
    if (axis->limited)
        add_limit(job, definition, LINEAR, 7, axis->low, axis->high);
    if (axis_is_sprung(axis)) {
        json_t *spring = add_limit(job, definition, LINEAR, 7, axis->target, axis->target);
        gltf_put(job, spring, "stiffness", json_real(axis->stiffness));
        gltf_put(job, spring, "damping", json_real(axis->damping));
    }
    if (axis->motor_force > 0 || axis->spring_speed != 0 || axis->spring_force > 0)
        export_loss(out, "a distance joint's drive");
}

/* A wheel becomes a hinge on a slider, steered as it now is. Returns the turn that this gave to a's frame. */
static dquat fix_steering(gltf_export *out, shove_constraint_def *rules, double steering) {
    dquat turn = {0, trig_sin(steering / 2), 0, trig_cos(steering / 2)};
    if (!rules->angular[1].limited)
        export_loss(out, "steering_torque");
    rules->angular[1] = (shove_axis_def){.limited = true};
    rules->frame_a.rotation = dquat_mul(rules->frame_a.rotation, turn);
    return turn;
}

/* A frame's node undoes its object's scale, which would otherwise move it and skew its axes. */
static uint32_t add_frame(gltf_export *out, shove_id id, shove_pose frame) {
    const dvec3 unscaled = {1, 1, 1};
    shove_object_def def = SHOVE_OBJECT();
    if (!id || shove_describe(out->world, id, &def) != SHOVE_OK)
        return export_node(out, NULL, frame, unscaled);
    json_t *parent = export_node_at(out, (uint32_t)*keymap_find(&out->object_nodes, (keymap_key){id}));
    if (handler_of(def.mobility)->upright) /* its rotation turns only its looks */
        frame = pose_relative((shove_pose){{0, 0, 0}, def.rotation}, frame);
    if (!is_unit_scale(def.scale)) {
        dvec3 inverse = {1 / def.scale.x, 1 / def.scale.y, 1 / def.scale.z};
        parent = export_node_at(out, export_node(out, parent, (shove_pose){{0, 0, 0}, {0, 0, 0, 1}}, inverse));
    }
    return export_node(out, parent, frame, unscaled);
}

static void name_losses(gltf_export *out, const json_t *fields) {
    static const char *const unmapped[] = {"break_force", "break_torque", "owner", "paid_by", NULL};
    for (const char *const *key = unmapped; *key; key++)
        if (json_object_get(fields, *key))
            export_loss(out, *key);
}

void export_joint(gltf_export *out, shove_id id, const json_t *fields) {
    static const char *const on_nodes[] = {"a", "b", "frame_a", "frame_b", "collide", NULL};
    gltf_job *job = &out->job;
    shove_joint_def def = SHOVE_JOINT();
    shove_describe_joint(out->world, id, &def);
    shove_constraint_def rules = joint_constraint(out->world, world_lookup(out->world, SHOVE_KIND_JOINT, id));
    json_t *definition = json_object(), *exact = gltf_duplicate(job, fields);
    dquat steered = rules.angles == SHOVE_ANGLES_WHEEL ? fix_steering(out, &rules, def.steering) : (dquat){0, 0, 0, 1};
    if (rules.radial)
        put_radial(out, definition, &rules.linear[0]);
    else
        put_axes(job, definition, LINEAR, rules.linear);
    put_axes(job, definition, ANGULAR, rules.angular);
    if (rules.coned)
        add_limit(job, definition, ANGULAR, 6, 0, rules.cone);

    json_t *node = export_node_at(out, add_frame(out, def.a, rules.frame_a));
    export_name(out, node, exact);
    for (const char *const *key = on_nodes; *key; key++)
        json_object_del(exact, *key);
    name_losses(out, exact);
    gltf_seal(job, definition, gltf_hash_record(definition), exact);
    if (!is_identity_rotation(steered))
        gltf_put_extra(job, definition, "unsteer", gltf_rotation_json(dquat_conjugate(steered)));
    json_int_t other = add_frame(out, def.b, rules.frame_b);
    gltf_put(job, export_physics(out, node), "joint",
             json_pack("{sIsosb}", "connectedNode", other, "joint",
                       export_shared(out, export_extension_list(out, GLTF_BODIES, "physicsJoints"), definition),
                       "enableCollision", def.collide));
}
