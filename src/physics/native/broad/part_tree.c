/* The tree of a body's parts: binary, in the body's frame, and made afresh whenever the parts change. */
#include "physics/native/broad/part_tree.h"

#include <string.h>

#include "physics/native/bodies/roles.h"

/* What stands for a TREE_BOX's shape, where pairs are sorted by kind. */
static const shape_part BOX = {.kind = PART_BOX};

bool tree_nodes_reserve(native *self, size_t count) {
    size_t old = self->tree_nodes.count;
    if (count <= old)
        return true;
    if (!ARRAY_RESIZE(self->allocator, self->tree_nodes, count))
        return false;
    memset(&self->tree_nodes.items[old], 0, (count - old) * sizeof(tree_node));
    return true;
}

static aabb box_of(const part_geometry *part) {
    mat3 turn = mat3_from_quat(part->turn), spread = {vec3_abs(turn.x), vec3_abs(turn.y), vec3_abs(turn.z)};
    vec3 half = vec3_min(mat3_apply(&spread, part->half), vec3_splat(part->reach));
    return aabb_around(part->middle, vec3_add(half, vec3_splat(part->radius)));
}

/* Splits the items across the middle of their widest spread, and returns how many come first. */
static uint32_t split(tree_item *items, uint32_t count) {
    aabb spread = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        vec3 center = {items[i].center[0], items[i].center[1], items[i].center[2]};
        spread = aabb_union(spread, (aabb){center, center});
    }
    vec3 half = aabb_half(spread);
    int axis = half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 1 : 2;
    float middle = vec3_at(aabb_center(spread), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree_item item = items[i];
        items[i] = items[low];
        items[low] = item;
        low += item.center[axis] < middle;
    }
    return low && low < count ? low : count / 2;
}

/* A fork is stored with the first part of its second branch, which no other fork does.
 * NOLINTNEXTLINE(misc-no-recursion): no deeper than FREE_DEPTH and a halving */
static uint32_t build_branch(native *self, tree_item *items, uint32_t count, int depth) {
    if (count == 1)
        return 2 * items->id;
    uint32_t low = depth < FREE_DEPTH ? split(items, count) : count / 2;
    uint32_t first = build_branch(self, items, low, depth + 1);
    uint32_t second = build_branch(self, items + low, count - low, depth + 1);
    tree_node *fork = &self->tree_nodes.items[items[low].id];
    fork->boxes[1] = aabb_union(*branch_box(self, first), *branch_box(self, second));
    fork->branches[0] = first;
    fork->branches[1] = second;
    return 2 * items[low].id + 1;
}

void tree_build(native *self, uint32_t id) {
    tree_item *items = self->broad.sorting.items; /* it is idle, and has the capacity for every proxy */
    uint32_t count = 0, box = self->bodies.items[id].first_proxy;
    float thinnest = HUGE_FLOAT, thickest = 0;
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling) {
            const part_geometry *geometry = &self->geometries.items[part];
            self->tree_nodes.items[part].boxes[0] = box_of(geometry);
            items[count++] = (tree_item){{geometry->middle.x, geometry->middle.y, geometry->middle.z}, part};
            thinnest = minf(thinnest, geometry->thickness);
            thickest = maxf(thickest, geometry->thickness);
        }
    uint32_t root = build_branch(self, items, count, 0);
    vec3 middle = aabb_center(*branch_box(self, root)), half = aabb_half(*branch_box(self, root));
    self->tree_nodes.items[box] = (tree_node){.branches = {root}, .thinnest = thinnest};
    self->geometries.items[box] = (part_geometry){middle, QUAT_IDENTITY, middle, vec3_length(half), half, 0, thickest};
    self->parts.items[box].shape = &BOX;
    self->parts.items[box].owner = id;
}

/* A dirty assembly's tree may name parts that are gone. */
static bool search_members(const native *self, uint32_t id, proxy_visitor *visit, void *context) {
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling)
            if (broad_is_hidden(&self->broad, part) && !visit(context, part))
                return false;
    return true;
}

bool tree_search(const native *self, uint32_t id, box_test *meets, proxy_visitor *visit, void *context) {
    const body *searched = &self->bodies.items[id];
    if (searched->assembly && self->assemblies.items[searched->assembly].dirty)
        return search_members(self, id, visit, context);
    uint32_t stack[FREE_DEPTH + 34] = {self->tree_nodes.items[searched->first_proxy].branches[0]};
    for (int depth = 1; depth > 0;) {
        uint32_t branch = stack[--depth];
        if (meets && !meets(context, branch_box(self, branch)))
            continue;
        if (branch % 2) {
            stack[depth++] = self->tree_nodes.items[branch / 2].branches[1];
            stack[depth++] = self->tree_nodes.items[branch / 2].branches[0];
        } else if (broad_is_hidden(&self->broad, branch / 2) && !visit(context, branch / 2)) {
            return false;
        }
    }
    return true;
}
