/* A node's "motion": mobility, velocities and mass, with the zeros that stand for infinity. */
#include <string.h>

#include "formats/gltf/import/importer.h"
#include "formats/level/level.h"
#include "shove/shove.h"

/* An infinite moment about an axis that is not one of the world's is this many times the largest finite one. */
#define NEARLY_INFINITE 1e5

static void put_locks(gltf_job *job, json_t *object, uint32_t locks) {
    const char *const *names = shove_field_find(SHOVE_KIND_OBJECT, "locked")->choices;
    for (int i = 0; names[i]; i++)
        if (locks >> i & 1)
            gltf_add(job, gltf_list_in(job, object, "locked"), json_string(names[i]));
}

static json_t *inertia_json(principal_axes inertia) {
    if (is_identity_rotation(inertia.rotation))
        return gltf_vector_json(inertia.values);
    linear_map m = principal_axes_matrix(inertia);
    return json_pack("[ooo]", gltf_vector_json(m.x), gltf_vector_json(m.y), gltf_vector_json(m.z));
}

/* The locks that leave a body free to turn about this axis alone; none if it is not one of the world's. */
static uint32_t locks_around(dvec3 axis) {
    double parts[] = {axis.x, axis.y, axis.z};
    for (int i = 0; i < 3; i++)
        if (fabs(parts[i]) > 1 - 1e-9)
            return SHOVE_LOCK_TURN & ~((uint32_t)SHOVE_LOCK_TURN_X << i);
    return 0;
}

/* Returns the turns that are locked. A level locks the world's axes, while a body's own turn with it. */
static uint32_t put_inertia(const gltf_record *motion, const node_role *role) {
    gltf_job *job = &motion->doc->job;
    principal_axes inertia = {gltf_rotation(motion, "inertiaOrientation"),
                              gltf_vector(motion, "inertiaDiagonal", (dvec3){1, 1, 1})};
    dvec3 given = inertia.values, free_axis = {given.x > 0, given.y > 0, given.z > 0};
    double free_count = free_axis.x + free_axis.y + free_axis.z;
    if (given.x < 0 || given.y < 0 || given.z < 0)
        gltf_refuse(motion, "\"inertiaDiagonal\" must not be negative");
    if (free_count == 0)
        return SHOVE_LOCK_TURN;
    dvec3 axis_in_world = dquat_rotate(dquat_mul(role->frame.rotation, inertia.rotation), free_axis);
    uint32_t locks = free_count == 1 ? locks_around(axis_in_world) : 0;
    double stand_in = largest_magnitude(given) * (locks ? 1 : NEARLY_INFINITE);
    if (free_count < 3 && !locks)
        gltf_warn(job, gltf_location(motion), "each infinite moment of inertia is taken as %g kg m^2", stand_in);
    inertia.values = dvec3_add_scaled(given, dvec3_sub((dvec3){1, 1, 1}, free_axis), stand_in);
    gltf_put(job, role->object, "inertia", inertia_json(inertia));
    return locks;
}

static void put_mass(const gltf_record *motion, const node_role *role, bool has_colliders) {
    gltf_job *job = &motion->doc->job;
    double mass = gltf_amount(motion, "mass", 1);
    uint32_t locks = mass == 0 ? SHOVE_LOCK_MOVE : 0;
    if (mass > 0 && (gltf_has(motion, "mass") || !has_colliders))
        gltf_put(job, role->object, "mass", json_real(mass));
    if (gltf_has(motion, "inertiaDiagonal"))
        locks |= put_inertia(motion, role);
    put_locks(job, role->object, locks);
    if (gltf_number(motion, "gravityFactor", 1) != 1)
        gltf_put(job, role->object, "gravity_scale", json_real(gltf_number(motion, "gravityFactor", 1)));
    if ((locks & SHOVE_LOCK_MOVE && json_object_get(role->object, "velocity")) ||
        ((locks & SHOVE_LOCK_TURN) == SHOVE_LOCK_TURN && json_object_get(role->object, "angular_velocity")))
        gltf_warn(job, gltf_location(motion),
                  "an infinite mass or inertia locks those axes, so the velocity in them is not carried over");
}

static void put_velocity(const gltf_record *motion, const char *key, const node_role *role, const char *attribute) {
    dvec3 own = gltf_vector(motion, key, (dvec3){0, 0, 0});
    if (!is_zero(own))
        gltf_put(&motion->doc->job, role->object, attribute, gltf_vector_json(dquat_rotate(role->frame.rotation, own)));
}

void import_motion(gltf_import *scene, const gltf_record *motion, const node_role *role, bool has_colliders) {
    gltf_job *job = &scene->doc.job;
    put_velocity(motion, "linearVelocity", role, "velocity");
    put_velocity(motion, "angularVelocity", role, "angular_velocity");
    json_t *exact = gltf_unseal(motion->json, gltf_hash_record(motion->json));
    if (exact) {
        gltf_merge(&scene->doc.job, role->object, exact, true);
        return;
    }
    if (gltf_has(motion, "centerOfMass")) {
        dvec3 center = affine_apply(&role->within.map, gltf_vector(motion, "centerOfMass", (dvec3){0, 0, 0}));
        gltf_put(job, role->object, "center_of_mass", gltf_vector_json(dvec3_mul(center, role->frame.scale)));
    }
    /* An inertia that is left out is scaled to the mass, so it is infinite too. */
    bool is_immovable =
        gltf_amount(motion, "mass", 1) == 0 && is_zero(gltf_vector(motion, "inertiaDiagonal", (dvec3){0, 0, 0}));
    if (!gltf_flag(motion, "isKinematic") && !is_immovable)
        put_mass(motion, role, has_colliders);
    else if (!json_object_get(role->object, "mobility"))
        gltf_put(job, role->object, "mobility", json_string("scripted"));
}

static bool is_dynamic(const node_role *role) {
    const char *mobility = json_string_value(json_object_get(role->object, "mobility"));
    return role->kind == NODE_BODY && role->object && (!mobility || strcmp(mobility, "rigid") == 0);
}

/* A world of the dynamic bodies alone. If it cannot be made, neither can the level, which will say why. */
static void make_mass_world(gltf_import *scene) {
    static const char *const mass_keys[] = {"shape",   "scale",          "density", "mass",
                                            "inertia", "center_of_mass", "locked",  NULL};
    gltf_job *job = &scene->doc.job;
    json_t *level = json_object();
    gltf_copy(job, level, scene->level, "shove");
    for (uint32_t i = 0; i < scene->roles.count; i++) {
        if (!is_dynamic(&scene->roles.items[i]))
            continue;
        json_t *proxy = json_object();
        for (const char *const *key = mass_keys; *key; key++)
            gltf_copy(job, proxy, scene->roles.items[i].object, *key);
        gltf_add(job, gltf_list_in(job, level, "objects"), proxy);
    }
    scene->has_mass_world = true;
    scene->mass_world =
        job->failed ? NULL : level_build(level, job->log->file, &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 1)));
    json_decref(level);
    shove_id proxy = scene->mass_world ? shove_first(scene->mass_world, SHOVE_KIND_OBJECT) : SHOVE_NO_ID;
    for (uint32_t i = 0; proxy && i < scene->roles.count; i++)
        if (is_dynamic(&scene->roles.items[i])) {
            scene->roles.items[i].proxy = proxy;
            proxy = shove_next(scene->mass_world, proxy);
        }
}

double import_inverse_mass(gltf_import *scene, uint32_t object_root, dvec3 axis, const dvec3 *point) {
    if (!scene->has_mass_world)
        make_mass_world(scene);
    const node_role *role = object_root == GLTF_NONE ? NULL : &scene->roles.items[object_root];
    if (!role || !role->proxy)
        return 0;
    shove_value inertia = {0}, center = {0}, locks = {0};
    shove_get(scene->mass_world, role->proxy, "inertia", &inertia);
    shove_get(scene->mass_world, role->proxy, "center_of_mass", &center);
    shove_get(scene->mass_world, role->proxy, "locked", &locks);
    linear_map tensor;
    memcpy(&tensor, inertia.tensor, sizeof tensor);
    linear_map inverse = linear_inverse(&tensor);
    shove_pose pose = {role->frame.map.origin, role->frame.rotation};
    dvec3 torque = point ? dvec3_cross(dvec3_sub(*point, pose_point(pose, center.vector)), axis) : axis;
    torque = dquat_unrotate(pose.rotation, without_locked(torque, locks.flags / SHOVE_LOCK_TURN_X));
    double sliding =
        point ? squared_length(without_locked(axis, locks.flags)) / shove_mass(scene->mass_world, role->proxy) : 0;
    return sliding + dvec3_dot(torque, linear_apply(&inverse, torque));
}
