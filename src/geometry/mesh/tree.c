/* Builds the tree top down, choosing each split by the surface area heuristic over bins. */
#include "geometry/mesh/tree.h"

#include <string.h>

enum { BINS = 12 };

typedef struct tree_item {
    aabb box;
    uint32_t index;
} tree_item;

typedef struct item_span {
    uint32_t first, count;
    aabb box;
} item_span;

typedef struct tree_builder {
    const shove_allocator *allocator;
    tree_item *items;
    ARRAY(mesh_node) nodes;
} tree_builder;

static float half_area(aabb box) {
    vec3 size = vec3_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static item_span span_over(const tree_item *items, uint32_t first, uint32_t count) {
    item_span span = {first, count, AABB_EMPTY};
    for (uint32_t i = first; i < first + count; i++)
        span.box = aabb_union(span.box, items[i].box);
    return span;
}

typedef struct binning {
    int axis;
    float low, per_bin;
} binning;

static binning choose_binning(const tree_item *items, uint32_t count) {
    aabb centers = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        vec3 center = vec3_add(items[i].box.min, items[i].box.max);
        centers = aabb_union(centers, (aabb){center, center});
    }
    vec3 size = vec3_sub(centers.max, centers.min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return (binning){axis, vec3_at(centers.min, axis), (BINS - 0.01f) / maxf(vec3_at(size, axis), 1e-20f)};
}

static int bin_of(binning bins, const tree_item *item) {
    return (int)((vec3_at(item->box.min, bins.axis) + vec3_at(item->box.max, bins.axis) - bins.low) * bins.per_bin);
}

static item_span joined(item_span a, item_span b) {
    return (item_span){0, a.count + b.count, aabb_union(a.box, b.box)};
}

/* The first bin of the upper half, or 0 if the items cannot be told apart. */
static int cheapest_cut(const item_span bins[BINS], item_span halves[2]) {
    item_span above[BINS], below = bins[0];
    above[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--)
        above[i] = joined(bins[i], above[i + 1]);
    int cut = 0;
    float least = 3e38f;
    for (int i = 1; i < BINS; below = joined(below, bins[i++])) {
        if (!below.count || !above[i].count)
            continue;
        float cost = half_area(below.box) * (float)below.count + half_area(above[i].box) * (float)above[i].count;
        if (cost < least) {
            least = cost;
            cut = i;
            halves[0] = below;
            halves[1] = above[i];
        }
    }
    return cut;
}

static bool split_by_area(tree_item *items, item_span span, item_span halves[2]) {
    items += span.first;
    binning rule = choose_binning(items, span.count);
    item_span bins[BINS];
    for (int i = 0; i < BINS; i++)
        bins[i] = (item_span){0, 0, AABB_EMPTY};
    for (uint32_t i = 0; i < span.count; i++) {
        item_span *bin = &bins[bin_of(rule, &items[i])];
        bin->count++;
        bin->box = aabb_union(bin->box, items[i].box);
    }
    int cut = cheapest_cut(bins, halves);
    if (!cut)
        return false;
    for (uint32_t low = 0, high = halves[0].count; low < halves[0].count; low++) {
        if (bin_of(rule, &items[low]) < cut)
            continue;
        while (bin_of(rule, &items[high]) >= cut)
            high++;
        tree_item item = items[low];
        items[low] = items[high];
        items[high++] = item;
    }
    halves[0].first = span.first;
    halves[1].first = span.first + halves[0].count;
    return true;
}

/* Splits the largest piece until there are four, or only leaves. */
static int split_in_four(tree_item *items, item_span pieces[4], bool by_area) {
    for (int count = 1; count < 4; count++) {
        int largest = -1;
        float largest_size = -1;
        for (int i = 0; i < count; i++) {
            float size = by_area ? half_area(pieces[i].box) : (float)pieces[i].count;
            if (pieces[i].count > MESH_LEAF_SIZE && size > largest_size) {
                largest = i;
                largest_size = size;
            }
        }
        if (largest < 0)
            return count;
        item_span whole = pieces[largest];
        for (int i = count; i > largest + 1; i--)
            pieces[i] = pieces[i - 1];
        if (!by_area || !split_by_area(items, whole, &pieces[largest])) {
            pieces[largest] = span_over(items, whole.first, whole.count / 2);
            pieces[largest + 1] = span_over(items, whole.first + whole.count / 2, whole.count - whole.count / 2);
        }
    }
    return 4;
}

static bool add_node(tree_builder *self, item_span span, int depth) {
    uint32_t index = self->nodes.count;
    if (!ARRAY_RESIZE(self->allocator, self->nodes, index + 1))
        return false;
    item_span pieces[4] = {span};
    int count = split_in_four(self->items, pieces, depth < MESH_FREE_DEPTH);
    mesh_node node = {.children = {0}};
    for (int i = 0; i < 4; i++) {
        aabb box = i < count ? pieces[i].box : AABB_EMPTY;
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][i] = vec3_at(box.min, axis);
            node.bounds[1][axis][i] = vec3_at(box.max, axis);
        }
        bool leaf = pieces[i].count <= MESH_LEAF_SIZE;
        node.children[i] = i >= count ? 1 : leaf ? pieces[i].first * 8 + pieces[i].count : self->nodes.count * 8;
        if (i < count && !leaf && !add_node(self, pieces[i], depth + 1))
            return false;
    }
    self->nodes.items[index] = node;
    return true;
}

bool mesh_tree_build(const shove_allocator *allocator, const aabb *boxes, uint32_t count, uint32_t *order,
                     mesh *result) {
    tree_builder self = {allocator, memory_allocate(allocator, count, sizeof(tree_item)), {NULL, 0, 0}};
    if (!self.items)
        return false;
    for (uint32_t i = 0; i < count; i++)
        self.items[i] = (tree_item){boxes[i], i};
    if (add_node(&self, span_over(self.items, 0, count), 0))
        result->nodes = memory_allocate(allocator, self.nodes.count, sizeof(mesh_node));
    if (result->nodes) {
        memcpy(result->nodes, self.nodes.items, self.nodes.count * sizeof(mesh_node));
        result->node_count = self.nodes.count;
        for (uint32_t i = 0; i < count; i++)
            order[i] = self.items[i].index;
    }
    ARRAY_RELEASE(allocator, self.nodes);
    memory_release(allocator, self.items);
    return result->nodes != NULL;
}

/* A large mesh is seldom in the cache. So the leaves are listed first, and their triangles are all asked for before any
 * is read. */
bool mesh_find(const mesh *source, aabb box, const shove_allocator *allocator, index_array *found) {
    uint32_t kept = found->count;
    mesh_walk walk;
    mesh_walk_start(&walk, source, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);) {
        if (!ARRAY_RESERVE(allocator, *found, (size_t)found->count + MESH_LEAF_SIZE))
            return false;
        for (uint32_t i = 0; i < MESH_LEAF_SIZE; i++) {
            uint32_t index = leaf.first + i < leaf.end ? leaf.first + i : leaf.first;
            found->items[found->count + i] = index;
            __builtin_prefetch(&source->triangles[index]);
        }
        found->count += leaf.end - leaf.first;
    }
    for (uint32_t i = kept; i < found->count; i++) {
        aabb b = mesh_triangle_bounds(&source->triangles[found->items[i]]);
        found->items[kept] = found->items[i];
        kept += (uint32_t)((b.min.x <= box.max.x) & (b.min.y <= box.max.y) & (b.min.z <= box.max.z) &
                           (b.max.x >= box.min.x) & (b.max.y >= box.min.y) & (b.max.z >= box.min.z));
    }
    found->count = kept;
    return true;
}
