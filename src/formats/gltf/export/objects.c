/* An object as a node: its motion, its shapes, and in `extras` the attributes that are left. */
#include <string.h>

#include "formats/gltf/export/exporter.h"
#include "formats/level/write/writer.h"
#include "world/objects/mobility.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void drop(json_t *rest, const char *const *keys) {
    for (; *keys; keys++)
        json_object_del(rest, *keys);
}

static bool is_among(const char *key, const char *const *keys) {
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

/* glTF's infinite moments are about the body's own axes. They say a lock only where it leaves one of those, or none. */
static bool lock_moments(principal_axes *inertia, dquat rotation, uint32_t locks) {
    uint32_t open = ~locks & SHOVE_LOCK_TURN;
    if (open == SHOVE_LOCK_TURN)
        return true;
    dvec3 axis = {open == SHOVE_LOCK_TURN_X, open == SHOVE_LOCK_TURN_Y, open == SHOVE_LOCK_TURN_Z};
    if (open && is_zero(axis))
        return false;
    linear_map tensor = principal_axes_matrix(*inertia);
    axis = dquat_unrotate(rotation, axis);
    *inertia = (principal_axes){rotation_towards(axis, any_perpendicular(axis)),
                                {dvec3_dot(axis, linear_apply(&tensor, axis)), 0, 0}};
    return true;
}

static void put_mass(gltf_export *out, json_t *motion, shove_id id, const shove_object_def *def) {
    gltf_job *job = &out->job;
    shove_value tensor = {0}, center = {0};
    shove_get(out->world, id, "inertia", &tensor);
    shove_get(out->world, id, "center_of_mass", &center);
    linear_map matrix;
    memcpy(&matrix, tensor.tensor, sizeof matrix);
    principal_axes inertia = principal_axes_of(&matrix);
    uint32_t locks = def->locked | (attribute_applies("inertia", def->mobility) ? 0 : SHOVE_LOCK_TURN),
             moves = locks & SHOVE_LOCK_MOVE;
    if (!lock_moments(&inertia, def->rotation, locks) || (moves && moves != SHOVE_LOCK_MOVE))
        export_loss(out, "locked");
    dvec3 c = center.vector, s = def->scale;
    gltf_put(job, motion, "mass", json_real(moves == SHOVE_LOCK_MOVE ? 0 : shove_mass(out->world, id)));
    gltf_put(job, motion, "centerOfMass", gltf_vector_json((dvec3){c.x / s.x, c.y / s.y, c.z / s.z}));
    gltf_put(job, motion, "inertiaDiagonal", gltf_vector_json(inertia.values));
    if (!is_identity_rotation(inertia.rotation))
        gltf_put(job, motion, "inertiaOrientation", gltf_rotation_json(inertia.rotation));
    if (def->gravity_scale != 1)
        gltf_put(job, motion, "gravityFactor", json_real(def->gravity_scale));
}

/* It stays a little inside its range, since turning it into the node's axes and back rounds it. */
static void put_velocity(gltf_job *job, json_t *motion, const char *key, dquat rotation, dvec3 velocity, double most) {
    velocity = export_within(velocity, most * (1 - 1e-5));
    if (!is_zero(velocity))
        gltf_put(job, motion, key, gltf_vector_json(dquat_unrotate(rotation, velocity)));
}

/* Other programs are given the mass in full. The sealed copy tells what was given from what was worked out. */
static void put_motion(gltf_export *out, json_t *node, shove_id id, const shove_object_def *def, json_t *rest) {
    gltf_job *job = &out->job;
    json_t *motion = gltf_object_in(job, export_physics(out, node), "motion"), *exact = json_object();
    if (mobility_is_dynamic(def->mobility) && !def->frozen)
        put_mass(out, motion, id, def);
    else
        gltf_put(job, motion, "isKinematic", json_true());
    if (!def->frozen && attribute_applies("velocity", def->mobility)) {
        put_velocity(job, motion, "linearVelocity", def->rotation, def->velocity, SHOVE_MAX_SPEED);
        put_velocity(job, motion, "angularVelocity", def->rotation, def->angular_velocity, SHOVE_MAX_SPIN);
        drop(rest, NAMES("velocity", "angular_velocity"));
    }
    const char *const *mass_keys = NAMES("mass", "inertia", "center_of_mass", "locked", "gravity_scale");
    for (const char *const *key = mass_keys; *key; key++)
        gltf_copy(job, exact, rest, *key);
    drop(rest, mass_keys);
    if (def->mobility == SHOVE_SCRIPTED) {
        gltf_copy(job, exact, rest, "mobility");
        drop(rest, NAMES("mobility"));
    }
    gltf_seal(job, motion, gltf_hash_record(motion), exact);
}

static void put_shapes(gltf_export *out, json_t *node, shove_id id, const shove_object_def *def, json_t *rest) {
    gltf_job *job = &out->job;
    bool has_body = has_body_as(def->mobility);
    shove_part_def surface =
        SHOVE_PART(.friction = def->friction, .restitution = def->restitution,
                   .friction_combine = def->friction_combine, .restitution_combine = def->restitution_combine,
                   .class_name = def->class_name, .color = def->color, .sensor = def->sensor);
    const shove_shape *shape = def->shape || !has_body ? def->shape : shove_collider(out->world, id, NULL);
    unsigned uses = (has_body ? SHAPE_COLLIDES : 0) | (def->looks ? 0 : SHAPE_IS_DRAWN);
    if (shape && uses)
        export_shape(out, node, shape, surface, uses);
    else if (shape)
        gltf_put(job, rest, "shape", level_shape_json(out->world, shape));
    if (shape && uses == SHAPE_IS_DRAWN)
        gltf_put_extra(job, node, "mesh_is_shape", json_true());
    if (shape != def->shape)
        gltf_put_extra(job, node, "shapeless", json_true());
    if (has_body)
        drop(rest, NAMES("sensor"));
    if (def->looks) { /* on a node of their own, since a collider's mesh only shows the collider */
        uint32_t child = export_node(out, node, (shove_pose){{0, 0, 0}, {0, 0, 0, 1}}, (dvec3){1, 1, 1});
        export_shape(out, export_node_at(out, child), def->looks, SHOVE_PART(.color = def->color), SHAPE_IS_DRAWN);
    }
}

/* These stay in `extras` for the parts that do not give their own, but other programs are told of them too. */
static bool has_gltf_equivalent(const gltf_export *out, const char *key, const shove_object_def *def) {
    return is_among(key,
                    NAMES("color", "density", "friction", "restitution", "friction_combine", "restitution_combine")) ||
           (strcmp(key, "class") == 0 && json_object_get(out->filters, def->class_name));
}

void export_object(gltf_export *out, shove_id id, json_t *node, const json_t *attributes) {
    shove_object_def def = SHOVE_OBJECT();
    json_t *rest = gltf_duplicate(&out->job, attributes);
    if (!rest || shove_describe(out->world, id, &def) != SHOVE_OK) {
        json_decref(rest);
        gltf_no_memory(&out->job);
        return;
    }
    export_name(out, node, rest);
    drop(rest, NAMES("position", "rotation", "scale", "shape", "looks"));
    if (def.mobility == SHOVE_ANCHORED || def.mobility == SHOVE_SCENERY)
        drop(rest, NAMES("mobility"));
    else if (has_body_as(def.mobility))
        put_motion(out, node, id, &def, rest);
    if (def.mobility == SHOVE_ATTACHED || def.mobility == SHOVE_ON_PATH) /* its carrier or its path gives these */
        drop(rest, NAMES("velocity", "angular_velocity"));
    put_shapes(out, node, id, &def, rest);
    for (void *at = json_object_iter(rest); at; at = json_object_iter_next(rest, at))
        if (!has_gltf_equivalent(out, json_object_iter_key(at), &def))
            export_loss(out, json_object_iter_key(at));
    gltf_put_extra(&out->job, node, "object", rest);
}
