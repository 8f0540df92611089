/* An object from the parts that its nodes gave it, in the plainest form that a level allows. */
#include "shove/objects.h"
#include "formats/gltf/import/importer.h"

/* A body with no collider still needs a shape: a ball that gives it mass and blocks nothing. */
#define STAND_IN_RADIUS 0.5

static bool are_equal(const json_t *a, const json_t *b) { return a == b || json_equal(a, b); }

/* What all the parts agree on becomes the object's. Otherwise a part keeps only what differs from the object. */
static void hoist(gltf_job *job, json_t *object, json_t *parts, const char *key) {
    json_t *first = json_object_get(json_array_get(parts, 0), key);
    bool agreed = first != NULL;
    for (size_t i = 1; agreed && i < json_array_size(parts); i++)
        agreed = are_equal(first, json_object_get(json_array_get(parts, i), key));
    if (agreed)
        gltf_put(job, object, key, json_incref(first));
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (are_equal(json_object_get(object, key), json_object_get(json_array_get(parts, i), key)))
            json_object_del(json_array_get(parts, i), key);
}

/* The same for a number with a default, which need not be said. */
static void hoist_number(gltf_job *job, json_t *object, json_t *parts, const char *key, double fallback) {
    json_t *usual = json_real(fallback);
    if (!json_object_get(object, key))
        gltf_put(job, object, key, json_incref(usual));
    hoist(job, object, parts, key);
    if (json_equal(json_object_get(object, key), usual))
        json_object_del(object, key);
    json_decref(usual);
}

static void put_shape(gltf_job *job, json_t *object, const char *key, json_t *parts) {
    const json_t *first = json_array_get(parts, 0);
    if (json_array_size(parts) == 1 && json_object_size(first) == 1)
        gltf_put(job, object, key, json_incref(json_object_get(first, "shape")));
    else if (first)
        gltf_put(job, object, key, json_pack("{sssO}", "type", "compound", "parts", parts));
}

static bool is_same_part(const json_t *a, const json_t *b) {
    return json_object_get(a, "shape") == json_object_get(b, "shape") &&
           are_equal(json_object_get(a, "position"), json_object_get(b, "position")) &&
           are_equal(json_object_get(a, "rotation"), json_object_get(b, "rotation")) &&
           are_equal(json_object_get(a, "scale"), json_object_get(b, "scale"));
}

/* Where an object collides as the very meshes that it shows, it needs only their colours. */
static void merge_looks(gltf_job *job, json_t *parts, json_t *looks) {
    size_t count = json_array_size(looks);
    if (count != json_array_size(parts))
        return;
    for (size_t i = 0; i < count; i++)
        if (!is_same_part(json_array_get(parts, i), json_array_get(looks, i)))
            return;
    for (size_t i = 0; i < count; i++)
        gltf_copy(job, json_array_get(parts, i), json_array_get(looks, i), "color");
    json_array_clear(looks);
}

static void put_shapes(gltf_job *job, json_t *object, json_t *parts, json_t *looks) {
    static const char *const inherited[] = {
        "friction_combine", "restitution_combine", "class", "sensor", "color", NULL};
    merge_looks(job, parts, looks);
    for (const char *const *key = inherited; *key; key++)
        hoist(job, object, parts, *key);
    hoist(job, object, looks, "color");
    hoist_number(job, object, parts, "friction", SHOVE_OBJECT().friction);
    hoist_number(job, object, parts, "restitution", SHOVE_OBJECT().restitution);
    put_shape(job, object, "shape", parts);
    put_shape(job, object, "looks", looks);
}

void import_object(gltf_import *scene, uint32_t node, json_t *name) {
    gltf_job *job = &scene->doc.job;
    node_role *role = &scene->roles.items[node];
    gltf_record record = gltf_node_record(&scene->doc, node), physics = gltf_extension_of(&record, GLTF_BODIES);
    gltf_record motion = gltf_member(&physics, "motion");
    json_t *ours = gltf_extra(record.json, "object");
    bool has_colliders = json_array_size(role->parts) > 0;
    if (!motion.json && !ours && !has_colliders && !json_array_size(role->looks)) {
        json_decref(name);
        return;
    }
    role->object = json_object();
    role->object_index = gltf_add(job, import_list(scene, "objects"), role->object);
    if (name)
        gltf_put(job, role->object, "name", name);
    if (job->failed)
        return;
    if (!motion.json)
        gltf_put(job, role->object, "mobility", json_string(has_colliders ? "anchored" : "none"));
    gltf_merge(job, role->object, ours, true);
    import_placement(job, role->object, &role->frame);
    if (motion.json)
        import_motion(scene, &motion, role, has_colliders);
    if (motion.json && !has_colliders)
        gltf_add(job, role->parts,
                 json_pack("{s{sssf}sb}", "shape", "type", "sphere", "radius", STAND_IN_RADIUS, "sensor", 1));
    /* An object with no body has no collider to stand for its shape, so its mesh does. */
    if (!motion.json && !has_colliders && json_is_true(gltf_extra(record.json, "mesh_is_shape")))
        put_shapes(job, role->object, role->looks, role->parts);
    else
        put_shapes(job, role->object, role->parts, role->looks);
    if (json_is_true(gltf_extra(record.json, "shapeless")))
        json_object_del(role->object, "shape");
}
