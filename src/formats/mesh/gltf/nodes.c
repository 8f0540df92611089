/* The forest of nodes. It is walked without recursion, since a file chooses its depth. */
#include "formats/mesh/gltf/document.h"

gltf_record gltf_node_record(gltf_document *doc, uint32_t node) {
    gltf_record root = gltf_root(doc);
    return gltf_item(&root, "nodes", node);
}

affine_map gltf_matrix(const double m[16]) {
    return (affine_map){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

static gltf_node read_node(const gltf_record *record) {
    gltf_node node = {record->json, GLTF_NONE, GLTF_NONE, .own_scale = {1, 1, 1}};
    double m[16];
    if (gltf_numbers(record, "matrix", 16, m)) {
        if (m[3] != 0 || m[7] != 0 || m[11] != 0 || fabs(m[15] - 1) > 1e-5)
            gltf_refuse(record, "\"matrix\" must be given by columns, with a last row of 0, 0, 0, 1");
        node.local = placement_from_map(gltf_matrix(m), (dquat){0, 0, 0, 1});
    } else {
        node.own_scale = gltf_vector(record, "scale", node.own_scale);
        node.local = placement_from_parts(gltf_vector(record, "translation", (dvec3){0, 0, 0}),
                                          gltf_rotation(record, "rotation"), node.own_scale);
    }
    return node;
}

static bool adopt_children(gltf_document *doc, uint32_t parent) {
    gltf_record record = gltf_node_record(doc, parent);
    for (uint32_t i = 0; i < gltf_count(&record, "children"); i++) {
        uint32_t child = gltf_index_at(&record, "children", i, doc->nodes.count);
        if (child == GLTF_NONE)
            return false;
        if (doc->nodes.items[child].parent != GLTF_NONE)
            return gltf_refuse(&record,
                               "its child, node %u, is already a child of node %u: nodes must form a tree, "
                               "with no cycle and no shared child",
                               child, doc->nodes.items[child].parent);
        doc->nodes.items[child].parent = parent;
    }
    return !doc->job.failed;
}

static bool place_node(gltf_document *doc, uint32_t index) {
    gltf_node *node = &doc->nodes.items[index];
    node->first = doc->order.count;
    node->end = node->first + 1;
    doc->order.items[doc->order.count++] = index;
    node->world = node->local;
    if (node->parent != GLTF_NONE)
        node->world = placement_mul(&doc->nodes.items[node->parent].world, &node->local);
    if (largest_magnitude(node->world.scale) < 1e30 && largest_magnitude(node->world.map.origin) < 1e30)
        return true;
    gltf_record record = gltf_node_record(doc, index);
    return gltf_refuse(&record, "its position or scale, with those of the nodes above it, is too large");
}

static bool place_tree(gltf_document *doc, uint32_t root, index_array *pending) {
    pending->items[pending->count++] = root;
    while (pending->count) {
        uint32_t index = pending->items[--pending->count];
        if (!place_node(doc, index))
            return false;
        const json_t *children = json_object_get(doc->nodes.items[index].json, "children");
        for (size_t i = json_array_size(children); i-- > 0;)
            pending->items[pending->count++] = (uint32_t)json_number_value(json_array_get(children, i));
    }
    return true;
}

/* Each node has one parent at most, so one that no root leads to is in a cycle, or below one. */
static bool refuse_cycle(gltf_document *doc) {
    uint32_t index = 0;
    while (doc->nodes.items[index].first != GLTF_NONE)
        index++;
    for (uint32_t i = 0; i < doc->nodes.count; i++)
        index = doc->nodes.items[index].parent;
    gltf_record record = gltf_node_record(doc, index);
    return gltf_refuse(&record, "is its own ancestor: the nodes form a cycle");
}

static bool place_forest(gltf_document *doc) {
    index_array pending = {0};
    uint32_t count = doc->nodes.count;
    bool done = (ARRAY_RESERVE(&C_HEAP, pending, count) && ARRAY_RESERVE(&C_HEAP, doc->order, count)) ||
                gltf_no_memory(&doc->job);
    for (uint32_t i = 0; done && pending.items && i < count; i++)
        done = doc->nodes.items[i].parent != GLTF_NONE || place_tree(doc, i, &pending);
    ARRAY_RELEASE(&C_HEAP, pending);
    for (uint32_t i = doc->order.count; i-- > 0;) {
        const gltf_node *node = &doc->nodes.items[doc->order.items[i]];
        if (node->parent != GLTF_NONE && doc->nodes.items[node->parent].end < node->end)
            doc->nodes.items[node->parent].end = node->end;
    }
    return done && (doc->order.count == count || refuse_cycle(doc));
}

/* A file that names no scene shows its first, and one that has none shows every node. */
static bool mark_scene(gltf_document *doc) {
    gltf_record root = gltf_root(doc), scene = gltf_follow(&root, "scene", NULL, "scenes");
    if (!scene.json && gltf_count(&root, "scenes"))
        scene = gltf_item(&root, "scenes", 0);
    for (uint32_t i = 0; i < gltf_count(&scene, "nodes"); i++) {
        uint32_t index = gltf_index_at(&scene, "nodes", i, doc->nodes.count);
        if (index == GLTF_NONE)
            return false;
        if (doc->nodes.items[index].parent != GLTF_NONE)
            return gltf_refuse(&scene, "\"nodes\" must be roots, but node %u is a child of node %u", index,
                               doc->nodes.items[index].parent);
        doc->nodes.items[index].in_scene = true;
    }
    for (uint32_t i = 0; i < doc->order.count; i++) {
        gltf_node *node = &doc->nodes.items[doc->order.items[i]];
        node->in_scene |= !scene.json || (node->parent != GLTF_NONE && doc->nodes.items[node->parent].in_scene);
    }
    return !doc->job.failed;
}

bool gltf_read_nodes(gltf_document *doc) {
    gltf_record root = gltf_root(doc);
    uint32_t count = gltf_count(&root, "nodes");
    if (count > GLTF_MAX_NODES)
        return gltf_refuse(&root, "has more than the limit of %d nodes", GLTF_MAX_NODES);
    if (!ARRAY_RESIZE(&C_HEAP, doc->nodes, count))
        return gltf_no_memory(&doc->job);
    for (uint32_t i = 0; i < count; i++) {
        gltf_record record = gltf_node_record(doc, i);
        doc->nodes.items[i] = read_node(&record);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!adopt_children(doc, i))
            return false;
    return place_forest(doc) && mark_scene(doc);
}
