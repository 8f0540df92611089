/* Meshes as shapes: for colliders, and for looks. Each is read once, however many nodes show it. */
#include <string.h>

#include "formats/gltf/import/importer.h"
#include "formats/level/write/writer.h"
#include "geometry/build.h"

typedef enum mesh_form { AS_TRIANGLES = 't', AS_HULL = 'h' } mesh_form;

/* What a shape is read from: a node with all that is below it, or else a mesh or one of its primitives. */
typedef struct mesh_source {
    uint32_t tree;
    gltf_record mesh;
    uint32_t primitive;
    uint32_t deformer; /* the node whose morph weights or skin it takes */
    mesh_form form;
} mesh_source;

typedef struct cached_mesh {
    json_t *shape;    /* borrowed; null if it has no area */
    size_t triangles; /* that a scaled copy would have */
    double reach;     /* from its origin, along any axis */
} cached_mesh;

static const affine_map UNMOVED = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

static mesh_source source_of(const gltf_record *node, mesh_form form) {
    bool deforms = gltf_has(node, "weights") || gltf_has(node, "skin");
    return (mesh_source){GLTF_NONE, gltf_follow(node, "mesh", NULL, "meshes"), GLTF_NONE,
                         deforms ? node->index : GLTF_NONE, form};
}

/* In the space of the tree's top node. */
static bool read_tree(gltf_document *doc, uint32_t top, const affine_map *map, file_mesh *out) {
    const gltf_node *nodes = doc->nodes.items;
    uint32_t first = nodes[top].first, count = nodes[top].end - first;
    affine_map *maps = gltf_charge(doc, NULL, count) ? memory_allocate(&C_HEAP, count, sizeof *maps) : NULL;
    bool done = maps || gltf_no_memory(&doc->job);
    for (uint32_t i = 0; maps && done && i < count; i++) {
        uint32_t node = doc->order.items[first + i];
        maps[i] = i ? affine_mul(&maps[nodes[nodes[node].parent].first - first], &nodes[node].local.map) : *map;
        done = gltf_append_node(doc, node, &maps[i], out);
    }
    memory_release(&C_HEAP, maps);
    return done;
}

static bool read_source(gltf_document *doc, const mesh_source *source, const affine_map *map, file_mesh *out) {
    gltf_mesh_use use = {source->mesh, source->deformer, *map};
    if (source->tree != GLTF_NONE)
        return read_tree(doc, source->tree, map, out);
    return source->primitive == GLTF_NONE ? gltf_append_mesh(&use, out)
                                          : gltf_append_primitive(&use, source->primitive, out);
}

/* Whether some triangle is clearly more than a sliver. */
static bool has_area(const file_mesh *model, double reach) {
    double least_height = between(1e-5 * reach, 2e-8, SHAPE_MIN_SIZE);
    for (uint32_t i = 0; i < model->triangles.count; i += 3) {
        const uint32_t *corners = model->triangles.items + i;
        dvec3 a = model->vertices.items[corners[0]], b = model->vertices.items[corners[1]],
              c = model->vertices.items[corners[2]];
        double longest = sqrt(greater(squared_length(dvec3_sub(a, b)),
                                      greater(squared_length(dvec3_sub(b, c)), squared_length(dvec3_sub(c, a)))));
        if (dvec3_length(area_vector(a, b, c)) > greater(least_height, 1e-6 * longest) * longest)
            return true;
    }
    return false;
}

/* A convex hull is Blender's default, for a flat floor too. */
static bool encloses_volume(const file_mesh *model) {
    shove_shape *made = NULL;
    shape_def def = {SHAPE_HULL, .points = model->vertices.items, .point_count = model->vertices.count};
    shove_status status = shape_create(&C_HEAP, &def, &made, &(shape_error){""});
    shape_release(made);
    return status != SHOVE_INVALID;
}

static json_t *shape_from(const file_mesh *model, mesh_form form) {
    json_t *points = points_json(model->vertices.items, model->vertices.count);
    if (form == AS_HULL)
        return json_pack("{ssso}", "type", "hull", "points", points);
    return json_pack("{sssoso}", "type", "mesh", "vertices", points, "triangles",
                     triangles_json(model->triangles.items, model->triangles.count / 3));
}

/* The importer's table keeps the shape, under the key. */
static cached_mesh make_mesh(gltf_import *scene, const mesh_source *source, const affine_map *map, const char *key) {
    gltf_job *job = &scene->doc.job;
    file_mesh model = {0};
    cached_mesh made = {0};
    bool done = read_source(&scene->doc, source, map, &model);
    for (uint32_t i = 0; done && i < model.vertices.count; i++)
        made.reach = greater(made.reach, largest_magnitude(model.vertices.items[i]));
    bool is_hull = done && source->form == AS_HULL && encloses_volume(&model);
    if (is_hull || (done && has_area(&model, made.reach))) {
        made.shape = shape_from(&model, is_hull ? AS_HULL : AS_TRIANGLES);
        if (!made.shape)
            gltf_no_memory(job);
        made.triangles = is_hull ? (size_t)lesser(model.vertices.count, HULL_MAX_VERTICES) : model.triangles.count / 3;
    }
    file_mesh_release(&model);
    gltf_put(job, scene->known, key, json_pack("[o?If]", made.shape, (json_int_t)made.triangles, made.reach));
    return job->failed ? (cached_mesh){0} : made;
}

static cached_mesh find_mesh(gltf_import *scene, const mesh_source *source) {
    char key[64];
    snprintf(key, sizeof key, "%c %u %u %u %u", source->form, source->tree, source->mesh.index, source->primitive,
             source->deformer);
    const json_t *entry = json_object_get(scene->known, key);
    if (!entry)
        return make_mesh(scene, source, &UNMOVED, key);
    json_t *shape = json_array_get(entry, 0);
    return (cached_mesh){json_is_object(shape) ? shape : NULL, (size_t)json_integer_value(json_array_get(entry, 1)),
                         json_real_value(json_array_get(entry, 2))};
}

/* The shape that Shove wrote this mesh from, if the mesh is as it was written; {} if that was just this mesh. Borrowed.
 */
static cached_mesh exact_shape(gltf_import *scene, const gltf_record *model) {
    gltf_record primitive =
        gltf_count(model, "primitives") ? gltf_item(model, "primitives", 0) : (gltf_record){model->doc};
    gltf_record attributes = gltf_member(&primitive, "attributes");
    gltf_record source = gltf_follow(&attributes, "POSITION", NULL, "accessors");
    if (!gltf_extra(source.json, "exact"))
        return (cached_mesh){0};
    char key[32];
    snprintf(key, sizeof key, "exact %u", source.index);
    gltf_accessor positions;
    if (!json_object_get(scene->known, key) && gltf_accessor_open(&attributes, "POSITION", "VEC3", &positions) &&
        gltf_charge(&scene->doc, gltf_location(&source), positions.count)) {
        uint64_t hash = 0;
        for (uint32_t i = 0; i < positions.count; i++)
            hash = gltf_hash_point(hash, gltf_accessor_point(&positions, i));
        gltf_put(&scene->doc.job, scene->known, key, json_boolean(gltf_unseal(source.json, hash)));
    }
    bool is_sealed = json_is_true(json_object_get(scene->known, key));
    return (cached_mesh){is_sealed ? gltf_extra(source.json, "exact") : NULL, gltf_whole(&source, "count", 0)};
}

/* The engine copies a mesh for each different scale, and again within each scaled compound. */
static void charge_copy(gltf_import *scene, const cached_mesh *made, const placement *where, dvec3 object_scale) {
    if (is_unit_scale(where->scale) && is_unit_scale(object_scale))
        return;
    char key[160];
    dvec3 scale = dvec3_mul(where->scale, object_scale);
    snprintf(key, sizeof key, "copy %p %a %a %a", (void *)made->shape, scale.x, scale.y, scale.z);
    bool is_shared = is_unit_scale(object_scale) || placement_is_identity(where);
    if (!is_shared || !json_object_get(scene->known, key))
        gltf_charge(&scene->doc, NULL, made->triangles);
    gltf_put(&scene->doc.job, scene->known, key, json_true());
}

/* A part cannot mirror or flatten, so such a mesh is copied with its points moved. */
static cached_mesh place_mesh(gltf_import *scene, const mesh_source *source, placement *where, dvec3 object_scale) {
    cached_mesh made = {0};
    if (where->plain) {
        made = find_mesh(scene, source);
    } else {
        char key[32];
        snprintf(key, sizeof key, "moved %zu", json_object_size(scene->known));
        made = make_mesh(scene, source, &(affine_map){where->map.axes, {0, 0, 0}}, key);
        *where = placement_from_parts(where->map.origin, (dquat){0, 0, 0, 1}, (dvec3){1, 1, 1});
    }
    charge_copy(scene, &made, where, object_scale);
    return made;
}

static json_t *exact_part(gltf_import *scene, const mesh_source *source, const placement *where, dvec3 object_scale) {
    bool can_place = !placement_flattens(where) && linear_determinant(&where->map.axes) > 0;
    cached_mesh made = can_place && source->tree == GLTF_NONE ? exact_shape(scene, &source->mesh) : (cached_mesh){0};
    if (!json_object_size(made.shape))
        return NULL;
    if (!json_object_get(made.shape, "radius")) /* a round shape has many points only when it is drawn */
        charge_copy(scene, &made, where, object_scale);
    return import_part(&scene->doc.job, json_incref(made.shape), where);
}

json_t *import_mesh_geometry(gltf_import *scene, uint32_t node, const gltf_record *geometry) {
    gltf_job *job = &scene->doc.job;
    const node_role *role = &scene->roles.items[node];
    mesh_form form = gltf_flag(geometry, "convexHull") ? AS_HULL : AS_TRIANGLES;
    gltf_record top = gltf_follow(geometry, "node", NULL, "nodes");
    mesh_source source = {GLTF_NONE, gltf_follow(geometry, "mesh", NULL, "meshes"), GLTF_NONE, GLTF_NONE, form};
    placement where = role->within;
    if (top.json) {
        source = source_of(&top, form);
        source.tree = gltf_count(&top, "children") ? top.index : GLTF_NONE;
        if (top.index != node)
            where = placement_mul(&where, &scene->doc.nodes.items[top.index].local);
    }
    if (job->failed || is_zero(where.scale))
        return NULL;
    dvec3 object_scale = scene->roles.items[role->object_root].frame.scale;
    json_t *part = exact_part(scene, &source, &where, object_scale);
    if (part)
        return part;
    cached_mesh made = place_mesh(scene, &source, &where, object_scale);
    if (made.shape)
        return import_part(job, json_incref(made.shape), &where);
    gltf_warn(job, gltf_location(geometry), "has no triangle with any area, so it is left out");
    return NULL;
}

/* glTF's colours are linear, and a level's are sRGB. Rounding hides the last bit of `pow`, which differs by system. */
static double srgb_from(double linear) {
    double level = between(linear, 0, 1);
    return round(1e6 * (level <= 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055)) / 1e6;
}

/* Its X is SHOVE_UNSET if the primitive has none. */
static dvec3 primitive_color(const gltf_record *model, uint32_t index) {
    gltf_record primitive = gltf_item(model, "primitives", index);
    gltf_record material = gltf_follow(&primitive, "material", NULL, "materials");
    gltf_record surface = gltf_member(&material, "pbrMetallicRoughness");
    double rgba[4] = {1, 1, 1, 1};
    gltf_charge(model->doc, gltf_location(model), 1);
    if (!gltf_numbers(&surface, "baseColorFactor", 4, rgba) &&
        (!material.json || gltf_has(&surface, "baseColorTexture")))
        return (dvec3){SHOVE_UNSET, 0, 0};
    return (dvec3){srgb_from(rgba[0]), srgb_from(rgba[1]), srgb_from(rgba[2])};
}

static bool has_one_color(const gltf_record *model, dvec3 *color) {
    *color = (dvec3){SHOVE_UNSET, 0, 0};
    for (uint32_t i = 0; i < gltf_count(model, "primitives"); i++) {
        dvec3 next = primitive_color(model, i);
        if (i > 0 && !is_zero(dvec3_sub(next, *color)))
            return false;
        *color = next;
    }
    return true;
}

json_t *import_color(gltf_import *scene, uint32_t node) {
    gltf_record record = gltf_node_record(&scene->doc, node), model = gltf_follow(&record, "mesh", NULL, "meshes");
    dvec3 color;
    return has_one_color(&model, &color) && color.x != SHOVE_UNSET ? gltf_vector_json(color) : NULL;
}

bool import_is_generated_mesh(gltf_import *scene, uint32_t node) {
    gltf_record record = gltf_node_record(&scene->doc, node), model = gltf_follow(&record, "mesh", NULL, "meshes");
    return exact_shape(scene, &model).shape != NULL;
}

static json_t *drawn_part(gltf_import *scene, const gltf_record *node, const mesh_source *source) {
    const node_role *role = &scene->roles.items[node->index];
    placement where = role->within;
    cached_mesh made = place_mesh(scene, source, &where, (dvec3){1, 1, 1});
    double reach = largest_magnitude(where.map.origin) + 2 * made.reach * greater(largest_magnitude(where.scale), 1);
    if (made.shape && reach > SHAPE_MAX_SIZE)
        gltf_warn(&scene->doc.job, gltf_location(node), "its mesh is too large to be a shape, so it is not drawn");
    return made.shape && reach <= SHAPE_MAX_SIZE ? import_part(&scene->doc.job, json_incref(made.shape), &where) : NULL;
}

static void add_colored(gltf_job *job, json_t *parts, json_t *part, dvec3 color) {
    if (part && color.x != SHOVE_UNSET)
        gltf_put(job, part, "color", gltf_vector_json(color));
    if (part)
        gltf_add(job, parts, part);
}

void import_looks(gltf_import *scene, uint32_t node, json_t *parts) {
    gltf_job *job = &scene->doc.job;
    gltf_record record = gltf_node_record(&scene->doc, node);
    mesh_source source = source_of(&record, AS_TRIANGLES);
    dvec3 color;
    bool is_whole = has_one_color(&source.mesh, &color);
    json_t *exact = exact_part(scene, &source, &scene->roles.items[node].within, (dvec3){1, 1, 1});
    if (exact || is_whole) {
        add_colored(job, parts, exact ? exact : drawn_part(scene, &record, &source),
                    is_whole ? color : (dvec3){SHOVE_UNSET, 0, 0});
        return;
    }
    for (source.primitive = 0; source.primitive < gltf_count(&source.mesh, "primitives") && !job->failed;
         source.primitive++)
        add_colored(job, parts, drawn_part(scene, &record, &source), primitive_color(&source.mesh, source.primitive));
}
