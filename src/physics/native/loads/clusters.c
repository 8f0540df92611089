/* The preconditioner for a graph of welds is multilevel additive Schwarz. Each node, each pair of them, each pair of
 * pairs and so on moves as a rigid body against its own boundary. The first level that is sparse enough is solved
 * exactly instead. For a beam or a small wall that is the nodes themselves, and one step ends the search. */
#include "physics/native/loads/clusters.h"

#include "physics/native/bodies/inertia.h"
#include "physics/native/kernels.h"

static uint32_t add_cluster(weld_graph *graph) {
    graph->clusters.items[graph->clusters.count] = (weld_cluster){.parent = NO_CLUSTER};
    return graph->clusters.count++;
}

/* With the springs on its boundary as masses, a cluster's stiffness is their total and their inertia. */
static void find_cluster_stiffnesses(weld_graph *graph, uint32_t first) {
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        for (int end = 0; end < 2 && it->clusters[0] != it->clusters[1] && !it->broken; end++) {
            weld_cluster *held = &graph->clusters.items[it->clusters[end]];
            if (it->clusters[end] < first)
                continue;
            held->stiffness += it->stiffness;
            held->center = dvec3_add_scaled(held->center, DVEC3(it->anchor), it->stiffness);
            add_point_inertia(&held->turning, it->stiffness, DVEC3(it->anchor));
            add_scaled_map(&held->turning, &LINEAR_IDENTITY, it->turning_stiffness);
        }
    for (weld_cluster *it = graph->clusters.items + first; it < graph->clusters.items + graph->clusters.count; it++) {
        if (it->stiffness == 0)
            continue;
        it->center = dvec3_scale(it->center, 1 / it->stiffness);
        add_point_inertia(&it->turning, -it->stiffness, it->center);
        it->turning = linear_inverse(&it->turning);
        it->stiffness = 1 / it->stiffness;
    }
}

/* Joins the last level's clusters in twos, and those that are left over to a neighbour. */
static void pair_clusters(weld_graph *graph) {
    weld_spring *first = graph->springs.items, *end = first + graph->springs.count;
    weld_cluster *all = graph->clusters.items;
    for (int pass = 0; pass < 2; pass++)
        for (const weld_spring *it = first; it < end; it++) {
            uint32_t a = it->clusters[0], b = it->clusters[1];
            if (it->broken || a == b || a == GROUND_NODE || b == GROUND_NODE)
                continue;
            if (all[a].parent == NO_CLUSTER && all[b].parent == NO_CLUSTER)
                all[a].parent = all[b].parent = add_cluster(graph);
            else if (pass && (all[a].parent == NO_CLUSTER || all[b].parent == NO_CLUSTER))
                all[a].parent = all[b].parent = all[a].parent < all[b].parent ? all[a].parent : all[b].parent;
        }
    for (weld_spring *it = first; it < end; it++)
        for (int side = 0; side < 2; side++)
            it->clusters[side] =
                all[it->clusters[side]].parent != NO_CLUSTER ? all[it->clusters[side]].parent : it->clusters[side];
}

static order_result order_level(native *self, weld_graph *graph, pattern *found) {
    ordering *orders = &graph->orders;
    orders->columns.count = orders->neighbours.count = 0;
    if (!ordering_start(orders, self->allocator, graph->clusters.count - graph->first_coarse))
        return ORDER_OUT_OF_MEMORY;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        if (!it->broken && it->clusters[0] != it->clusters[1] && it->clusters[0] >= graph->first_coarse &&
            it->clusters[1] >= graph->first_coarse &&
            !ordering_join(orders, it->clusters[0] - graph->first_coarse, it->clusters[1] - graph->first_coarse))
            return ORDER_OUT_OF_MEMORY;
    return ordering_finish(orders, (uint64_t)MOST_LOAD_PRODUCTS * graph->nodes.count, found);
}

bool graph_prepare(native *self, weld_search *search) {
    weld_graph *graph = &self->welding.graph;
    if (!ARRAY_RESERVE(self->allocator, graph->clusters, 2 * (size_t)graph->nodes.count))
        return false;
    graph->clusters.count = 0;
    while (graph->clusters.count < graph->nodes.count)
        add_cluster(graph);
    for (weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        it->clusters[0] = it->a;
        it->clusters[1] = it->b;
    }
    pattern found = {.products = 0};
    order_result result = ORDER_TOO_DENSE;
    for (graph->first_coarse = 1;; pair_clusters(graph)) {
        find_cluster_stiffnesses(graph, graph->first_coarse);
        result = order_level(self, graph, &found);
        search->work += found.products;
        if (result != ORDER_TOO_DENSE)
            break;
        graph->first_coarse = graph->clusters.count;
    }
    size_t count = graph->clusters.count - graph->first_coarse;
    if (result != ORDER_FOUND || !ARRAY_RESERVE(self->allocator, graph->blocks, count + found.block_count) ||
        !ARRAY_RESERVE(self->allocator, graph->vectors, 2 * count))
        return false;
    graph->coarse = matrix_for(&graph->orders, &found, (uint32_t)count);
    graph->coarse.diagonal = graph->blocks.items;
    graph->coarse.blocks = graph->blocks.items + count;
    graph->coarse.inverse_pivots = graph->vectors.items;
    graph->coarse.solution = graph->vectors.items + count;
    self->kernels->factor_welds(graph);
    search->work += 3 * (uint64_t)found.products;
    return true;
}
