/* Which nodes become objects, what the others give to them, and what is left behind. */
#include "formats/gltf/import/import.h"

#include <string.h>

#include "formats/gltf/import/importer.h"
#include "shove/formats.h"

static node_kind kind_of(const gltf_record *node, node_kind above, bool in_trigger_group) {
    gltf_record physics = gltf_extension_of(node, GLTF_BODIES);
    if (gltf_member(&physics, "motion").json)
        return NODE_BODY;
    if (above == NODE_BODY)
        return NODE_PLAIN;
    if (json_is_object(gltf_extra(node->json, "object")))
        return NODE_EXPORTED;
    if (above == NODE_EXPORTED || in_trigger_group)
        return NODE_PLAIN;
    if (gltf_has(&physics, "collider") || gltf_has(&physics, "trigger"))
        return NODE_STATIC;
    return above != NODE_STATIC && gltf_has(node, "mesh") ? NODE_SCENERY : NODE_PLAIN;
}

static placement relative_to(const placement *frame, const placement *world) {
    affine_map inverse = affine_inverse(&frame->map);
    return placement_from_map(affine_mul(&inverse, &world->map),
                              dquat_mul(dquat_conjugate(frame->rotation), world->rotation));
}

/* An object takes its node's scale where it can. A mirror or a shear goes into its parts. */
static void become_root(gltf_import *scene, uint32_t index) {
    const gltf_node *node = &scene->doc.nodes.items[index];
    node_role *role = &scene->roles.items[index];
    placement frame = placement_unsigned(&node->world, node->own_scale);
    bool is_whole = node->world.plain && node->own_scale.x > 0 && node->own_scale.y > 0 && node->own_scale.z > 0;
    role->object_root = index;
    role->frame = placement_from_parts(frame.map.origin, frame.rotation, frame.plain ? frame.scale : (dvec3){1, 1, 1});
    role->within = is_whole ? PLACEMENT_IDENTITY : relative_to(&role->frame, &node->world);
    role->within.map.origin = (dvec3){0, 0, 0};
    role->parts = json_array();
    role->looks = json_array();
}

/* A trigger that lists "nodes" makes one sensor of them. Within a body they are parts of it anyway. */
static void claim_triggers(gltf_import *scene, const gltf_record *node) {
    gltf_record physics = gltf_extension_of(node, GLTF_BODIES), trigger = gltf_member(&physics, "trigger");
    const gltf_node *group = &scene->doc.nodes.items[node->index];
    for (uint32_t i = 0; i < gltf_count(&trigger, "nodes"); i++) {
        uint32_t member = gltf_index_at(&trigger, "nodes", i, scene->roles.count);
        if (member == GLTF_NONE)
            return;
        uint32_t place_in_order = scene->doc.nodes.items[member].first;
        if (place_in_order <= group->first || place_in_order >= group->end)
            gltf_refuse(&trigger, "\"nodes\" must lie below it, and node %u does not", member);
        else if (scene->roles.items[member].object_root == GLTF_NONE)
            scene->roles.items[member].object_root = scene->roles.items[node->index].object_root;
    }
}

static void assign_role(gltf_import *scene, uint32_t index) {
    const gltf_node *node = &scene->doc.nodes.items[index];
    node_role *roles = scene->roles.items, *role = &roles[index];
    gltf_record record = gltf_node_record(&scene->doc, index);
    uint32_t above = node->parent == GLTF_NONE ? GLTF_NONE : roles[node->parent].object_root;
    node_kind above_kind = above == GLTF_NONE ? NODE_PLAIN : roles[above].kind;
    bool in_group = role->object_root != GLTF_NONE && above_kind != NODE_BODY;
    role->kind = kind_of(&record, above_kind, in_group);
    if (role->kind != NODE_PLAIN) {
        become_root(scene, index);
    } else if (in_group && role->object_root != above) {
        role->within = relative_to(&roles[role->object_root].frame, &node->world);
    } else if (above != GLTF_NONE) {
        role->object_root = above;
        role->within = placement_mul(&roles[node->parent].within, &node->local);
    }
    claim_triggers(scene, &record);
}

/* Returns the part, which the object now has; null if there is none. */
static json_t *add_collider(gltf_import *scene, const gltf_record *node, const char *key) {
    gltf_job *job = &scene->doc.job;
    gltf_record physics = gltf_extension_of(node, GLTF_BODIES), collider = gltf_member(&physics, key);
    bool is_trigger = strcmp(key, "trigger") == 0;
    if (!collider.json || (is_trigger && gltf_has(&collider, "nodes") && !gltf_has(&collider, "geometry")))
        return NULL;
    gltf_record geometry = gltf_member(&collider, "geometry");
    json_t *part = gltf_require(&collider, "geometry") ? import_geometry(scene, node->index, &geometry) : NULL;
    if (!part)
        return NULL;
    gltf_merge(&scene->doc.job, part, gltf_extra(node->json, "part"), false);
    import_surface(scene, &collider, part);
    if (is_trigger)
        gltf_put(job, part, "sensor", json_true());
    gltf_add(job, scene->roles.items[scene->roles.items[node->index].object_root].parts, part);
    return job->failed ? NULL : part;
}

static void add_parts(gltf_import *scene, uint32_t index) {
    gltf_record node = gltf_node_record(&scene->doc, index);
    json_t *solid = add_collider(scene, &node, "collider"), *sensor = add_collider(scene, &node, "trigger");
    if (!gltf_has(&node, "mesh"))
        return;
    if ((solid || sensor) && import_is_generated_mesh(scene, index)) {
        json_t *color = import_color(scene, index);
        if (color)
            gltf_put(&scene->doc.job, solid ? solid : sensor, "color", color);
        return;
    }
    json_t *looks = scene->roles.items[scene->roles.items[index].object_root].looks;
    size_t first = json_array_size(looks);
    import_looks(scene, index, looks);
    if (!solid && !sensor && first < json_array_size(looks))
        gltf_merge(&scene->doc.job, json_array_get(looks, first), gltf_extra(node.json, "part"), false);
}

/* Takes the node's own name if it can. Bodies choose before the rest. */
static void claim_names(gltf_import *scene, json_t *claims, node_kind kind) {
    for (uint32_t i = 0; i < scene->roles.count; i++) {
        if (scene->roles.items[i].kind != kind)
            continue;
        gltf_record node = gltf_node_record(&scene->doc, i);
        const char *name = gltf_text(&node, "name");
        if (name && *name && strlen(name) <= SHOVE_MAX_TEXT && !json_object_get(claims, name))
            gltf_put(&scene->doc.job, claims, name, json_integer(i));
    }
}

static json_t *name_json(gltf_import *scene, const char *name) {
    json_t *json = json_string(name);
    if (!json)
        gltf_no_memory(&scene->doc.job);
    return json;
}

/* Null for an object that had no name when Shove wrote it. */
static json_t *choose_name(gltf_import *scene, const json_t *claims, uint32_t index) {
    gltf_record node = gltf_node_record(&scene->doc, index);
    const char *own = gltf_text(&node, "name");
    const json_t *claim = own ? json_object_get(claims, own) : NULL;
    if (claim && json_integer_value(claim) == index)
        return name_json(scene, own);
    if (!own && gltf_extra(node.json, "object"))
        return NULL;
    char name[40];
    snprintf(name, sizeof name, "node%u", index);
    for (unsigned attempt = 2; json_object_get(claims, name); attempt++)
        snprintf(name, sizeof name, "node%u_%u", index, attempt);
    if (own && *own && scene->roles.items[index].kind == NODE_BODY)
        gltf_warn(&scene->doc.job, gltf_location(&node), "its name is %s, so its object is \"%s\"",
                  claim ? "another's too" : "too long", name);
    return name_json(scene, name);
}

static void make_objects(gltf_import *scene) {
    json_t *claims = json_object();
    for (node_kind kind = NODE_BODY; kind <= NODE_SCENERY; kind++)
        claim_names(scene, claims, kind);
    for (uint32_t i = 0; i < scene->roles.count && !scene->doc.job.failed; i++)
        if (scene->roles.items[i].kind != NODE_PLAIN)
            import_object(scene, i, choose_name(scene, claims, i));
    json_decref(claims);
}

static void make_joints(gltf_import *scene) {
    for (uint32_t i = 0; i < scene->roles.count && !scene->doc.job.failed; i++) {
        gltf_record node = gltf_node_record(&scene->doc, i), physics = gltf_extension_of(&node, GLTF_BODIES);
        gltf_record joint = gltf_member(&physics, "joint");
        if (joint.json && scene->doc.nodes.items[i].in_scene)
            import_joint(scene, i, &joint);
    }
}

/* What an exported level had beside its objects and joints. */
static void restore_level(gltf_import *scene) {
    json_t *rest = gltf_extra(scene->root.json, "level");
    const json_t *interactions = json_object_get(rest, "interactions");
    for (size_t i = 0; i < json_array_size(interactions); i++)
        gltf_add(&scene->doc.job, import_list(scene, "interactions"), json_incref(json_array_get(interactions, i)));
    gltf_merge(&scene->doc.job, scene->level, rest, false);
}

static void name_loss(name_list *list, bool lost, const char *what) {
    if (lost)
        name_list_add(list, what);
}

static bool has_vertex_colors(const gltf_record *root) {
    const json_t *meshes = json_object_get(root->json, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++)
            if (json_object_get(json_object_get(json_array_get(primitives, k), "attributes"), "COLOR_0"))
                return true;
    }
    return false;
}

static void warn_of_losses(gltf_import *scene) {
    const gltf_record *root = &scene->root;
    name_list lost = {""};
    name_loss(&lost, gltf_count(root, "scenes") > 1, "the other scenes");
    name_loss(&lost, gltf_count(root, "animations"), "animations");
    name_loss(&lost, gltf_count(root, "cameras"), "cameras");
    name_loss(&lost, gltf_count(root, "textures"), "textures");
    name_loss(&lost, has_vertex_colors(root), "vertex colours");
    name_loss(&lost, scene->doc.skipped_lines, "points and lines");
    for (uint32_t i = 0; i < gltf_count(root, "extensionsUsed"); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(root->json, "extensionsUsed"), i));
        if (name && !gltf_knows_extension(name))
            name_loss(&lost, true, quote(name).text);
    }
    if (*lost.text)
        gltf_warn(&scene->doc.job, NULL, "not carried over: %s", lost.text);

    bool has_physics = false, has_scenery = false;
    for (uint32_t i = 0; i < scene->roles.count; i++) {
        has_scenery |= scene->roles.items[i].kind == NODE_SCENERY;
        has_physics |= scene->roles.items[i].kind != NODE_SCENERY && scene->roles.items[i].kind != NODE_PLAIN;
    }
    if (has_scenery && !has_physics)
        gltf_warn(&scene->doc.job, NULL,
                  "has no " GLTF_BODIES
                  " colliders, so its meshes are only scenery; to collide with them, name it in a "
                  "level as {\"type\": \"mesh\", \"file\": ...}");
}

static void import_scene(gltf_import *scene) {
    gltf_document *doc = &scene->doc;
    scene->root = gltf_root(doc);
    scene->physics = gltf_extension_of(&scene->root, GLTF_BODIES);
    scene->shapes = gltf_extension_of(&scene->root, GLTF_SHAPES);
    if (!scene->level || !ARRAY_RESIZE(&C_HEAP, scene->roles, doc->nodes.count)) {
        gltf_no_memory(&doc->job);
        return;
    }
    for (uint32_t i = 0; i < scene->roles.count; i++)
        scene->roles.items[i] = (node_role){.object_root = GLTF_NONE};
    if (!import_materials(scene) || !import_filters(scene))
        return;
    for (uint32_t i = 0; i < doc->order.count && !doc->job.failed; i++) {
        uint32_t node = doc->order.items[i];
        if (doc->nodes.items[node].in_scene)
            assign_role(scene, node);
        if (scene->roles.items[node].object_root != GLTF_NONE)
            add_parts(scene, node);
    }
    make_objects(scene);
    make_joints(scene);
    restore_level(scene);
    warn_of_losses(scene);
}

json_t *gltf_read_level(diagnostics *log) {
    gltf_import scene = {.level = json_pack("{sfs[]}", "shove", (double)SHOVE_LEVEL_VERSION, "objects"),
                         .known = json_object(),
                         .surfaces = json_array(),
                         .classes = json_array(),
                         .joint_names = json_object()};
    if (gltf_open(&scene.doc, log))
        import_scene(&scene);
    json_t *level = scene.doc.job.failed ? NULL : json_incref(scene.level);
    for (uint32_t i = 0; i < scene.roles.count; i++) {
        json_decref(scene.roles.items[i].parts);
        json_decref(scene.roles.items[i].looks);
    }
    ARRAY_RELEASE(&C_HEAP, scene.roles);
    shove_world_destroy(scene.mass_world);
    json_t *held[] = {scene.level, scene.known, scene.surfaces, scene.classes, scene.joint_names};
    for (size_t i = 0; i < sizeof held / sizeof *held; i++)
        json_decref(held[i]);
    gltf_close(&scene.doc);
    return level;
}
