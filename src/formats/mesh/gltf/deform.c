/* Morph targets and skins, applied once: a shape keeps the pose that the file shows at rest. */
#include "formats/mesh/gltf/document.h"

/* An attribute that has an element for each of the vertices, which are in rising order. */
static bool open_attribute(const gltf_record *container, const char *key, const char *type, const index_array *vertices,
                           gltf_accessor *accessor) {
    return gltf_accessor_open(container, key, type, accessor) &&
           gltf_charge(container->doc, gltf_location(container), vertices->count) &&
           (vertices->items[vertices->count - 1] < accessor->count ||
            gltf_refuse(container, "\"%s\" has fewer elements than the primitive has vertices", key));
}

static bool morph(const gltf_record *weighted, const gltf_record *primitive, const index_array *vertices,
                  dvec3 *points) {
    uint32_t count = gltf_count(weighted, "weights");
    for (uint32_t t = 0; t < count && t < gltf_count(primitive, "targets"); t++) {
        const json_t *weight = json_array_get(json_object_get(weighted->json, "weights"), t);
        gltf_record target = gltf_item(primitive, "targets", t);
        gltf_accessor shifts;
        if (!json_is_number(weight))
            return gltf_refuse(weighted, "\"weights\" must be a list of numbers");
        if (!gltf_charge(primitive->doc, gltf_location(primitive), 1))
            return false;
        if (json_number_value(weight) == 0 || !gltf_has(&target, "POSITION"))
            continue;
        if (!open_attribute(&target, "POSITION", "VEC3", vertices, &shifts))
            return false;
        for (uint32_t i = 0; i < vertices->count; i++)
            points[i] = dvec3_add_scaled(points[i], gltf_accessor_point(&shifts, vertices->items[i]),
                                         json_number_value(weight));
    }
    return !primitive->doc->job.failed;
}

typedef struct skinning {
    gltf_record skin;
    uint32_t joint_count;
    gltf_accessor binds; /* empty if each is the identity */
    dvec3 *sums;         /* in the world */
} skinning;

static bool add_influence(const skinning *skinned, double joint, double weight, dvec3 point, dvec3 *sum) {
    gltf_document *doc = skinned->skin.doc;
    if (!(joint >= 0 && joint < skinned->joint_count))
        return gltf_refuse(&skinned->skin, "has %u joints, but a vertex names joint %g", skinned->joint_count, joint);
    uint32_t node = gltf_index_at(&skinned->skin, "joints", (uint32_t)joint, doc->nodes.count);
    if (node == GLTF_NONE)
        return false;
    if (skinned->binds.count) {
        double columns[16] = {0};
        gltf_accessor_read(&skinned->binds, (uint32_t)joint, columns);
        affine_map bind = gltf_matrix(columns);
        point = affine_apply(&bind, point);
    }
    *sum = dvec3_add_scaled(*sum, affine_apply(&doc->nodes.items[node].world.map, point), weight);
    return true;
}

/* A vertex has four joints in each of its sets: JOINTS_0, JOINTS_1 and so on. */
static bool add_influences(const skinning *skinned, const gltf_record *attributes, const index_array *vertices,
                           const dvec3 *points) {
    for (unsigned set = 0;; set++) {
        char joints_key[24], weights_key[24];
        snprintf(joints_key, sizeof joints_key, "JOINTS_%u", set);
        snprintf(weights_key, sizeof weights_key, "WEIGHTS_%u", set);
        gltf_accessor joints, weights;
        if (!gltf_has(attributes, joints_key))
            return true;
        if (!open_attribute(attributes, joints_key, "VEC4", vertices, &joints) ||
            !open_attribute(attributes, weights_key, "VEC4", vertices, &weights))
            return false;
        for (uint32_t i = 0; i < vertices->count; i++) {
            double joint[4] = {0}, weight[4] = {0};
            gltf_accessor_read(&joints, vertices->items[i], joint);
            gltf_accessor_read(&weights, vertices->items[i], weight);
            for (int k = 0; k < 4; k++)
                if (weight[k] != 0 && !add_influence(skinned, joint[k], weight[k], points[i], &skinned->sums[i]))
                    return false;
        }
    }
}

/* The joints alone place a skinned mesh, so the points are brought back into its node's space. */
static bool apply_skin(const gltf_record *node, const gltf_record *primitive, const index_array *vertices,
                       dvec3 *points) {
    gltf_document *doc = primitive->doc;
    skinning skinned = {gltf_follow(node, "skin", NULL, "skins")};
    gltf_record attributes = gltf_member(primitive, "attributes");
    if (!skinned.skin.json || !gltf_has(&attributes, "JOINTS_0") ||
        placement_flattens(&doc->nodes.items[node->index].world))
        return !doc->job.failed;
    skinned.joint_count = gltf_count(&skinned.skin, "joints");
    if (gltf_has(&skinned.skin, "inverseBindMatrices") &&
        (!gltf_accessor_open(&skinned.skin, "inverseBindMatrices", "MAT4", &skinned.binds) ||
         skinned.binds.count < skinned.joint_count))
        return gltf_refuse(&skinned.skin, "has fewer \"inverseBindMatrices\" than \"joints\"");
    skinned.sums = memory_allocate(&C_HEAP, vertices->count, sizeof *skinned.sums);
    if (!skinned.sums)
        return gltf_no_memory(&doc->job);
    bool done = add_influences(&skinned, &attributes, vertices, points);
    affine_map to_node = affine_inverse(&doc->nodes.items[node->index].world.map);
    for (uint32_t i = 0; i < vertices->count; i++)
        points[i] = affine_apply(&to_node, skinned.sums[i]);
    memory_release(&C_HEAP, skinned.sums);
    return done;
}

bool gltf_deform(const gltf_mesh_use *use, const gltf_record *primitive, const index_array *vertices, dvec3 *points) {
    if (use->node == GLTF_NONE)
        return morph(&use->mesh, primitive, vertices, points);
    gltf_record node = gltf_node_record(primitive->doc, use->node);
    return morph(gltf_has(&node, "weights") ? &node : &use->mesh, primitive, vertices, points) &&
           apply_skin(&node, primitive, vertices, points);
}
