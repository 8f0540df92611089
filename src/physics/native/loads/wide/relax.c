/* Preconditioned conjugate gradients on a graph of welds. */
#include "physics/native/loads/wide/relax.h"

#include "physics/native/sparse/wide/matrix.h"

/* A cluster's place in the coarse matrix, or its count for the ground. */
KERNEL uint32_t place_of(const weld_graph *graph, uint32_t cluster) {
    return cluster >= graph->first_coarse ? graph->orders.vertices.items[cluster - graph->first_coarse].place
                                          : graph->coarse.count;
}

static void add_spring(const weld_graph *graph, const weld_spring *it) {
    uint32_t places[2] = {place_of(graph, it->clusters[0]), place_of(graph, it->clusters[1])};
    if (it->broken || places[0] == places[1])
        return;
    int first = places[1] < places[0];
    block6 weight;
    triple arms[2];
    for (int i = 0; i < 6; i++) {
        weight.rows[i] = SPATIAL_ZERO;
        spatial_set(&weight.rows[i], i, i < 3 ? it->stiffness : it->turning_stiffness);
    }
    for (int end = 0; end < 2; end++)
        arms[end] = it->anchor - TRIPLE(graph->clusters.items[it->clusters[end]].center);
    uint32_t block =
        places[!first] < graph->coarse.count ? matrix_block(&graph->coarse, places[first], places[!first]) : 0;
    matrix_add_link(&graph->coarse, &weight, places[first], &arms[first], places[!first], &arms[!first], block);
}

/* The loads on a free assembly are in balance, so holding its last cluster still changes nothing. */
void WIDE(factor_welds)(weld_graph *graph) {
    const block_matrix *coarse = &graph->coarse;
    memset(coarse->diagonal, 0, ((size_t)coarse->count + coarse->columns[coarse->count]) * sizeof(block6));
    for (uint32_t i = 0; i < graph->springs.count; i++)
        add_spring(graph, &graph->springs.items[i]);
    for (uint32_t i = 0; i < coarse->count; i++) {
        double free = graph->grounded || i + 1 < coarse->count;
        coarse->inverse_pivots[i] = spatial_of((dvec3){free, free, free}, (dvec3){free, free, free});
        for (int k = 0; k < 6 && free == 0; k++)
            spatial_set(&coarse->diagonal[i].rows[k], k, 1);
    }
    WIDE(matrix_factor)(coarse);
}

static void solve_coarse(const weld_graph *graph) {
    weld_cluster *clusters = graph->clusters.items;
    for (uint32_t i = graph->first_coarse; i < graph->clusters.count; i++) {
        triple back = -TRIPLE(clusters[i].center);
        graph->coarse.solution[place_of(graph, i)] = impulse_from_arm(clusters[i].sum, &back);
    }
    WIDE(matrix_solve)(&graph->coarse);
    for (uint32_t i = graph->first_coarse; i < graph->clusters.count; i++) {
        triple back = -TRIPLE(clusters[i].center);
        clusters[i].sum = velocity_at_arm(graph->coarse.solution[place_of(graph, i)], &back);
    }
}

/* Sets each node's product to K times its direction, and returns the two dotted. */
static double multiply(const weld_graph *graph) {
    weld_node *nodes = graph->nodes.items;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        nodes[i].product = SPATIAL_ZERO;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        if (it->broken)
            continue;
        spatial load = impulse_from_arm(spring_load(it, nodes[it->a].direction, nodes[it->b].direction), &it->anchor);
        nodes[it->a].product = spatial_add(nodes[it->a].product, load);
        nodes[it->b].product = spatial_sub(nodes[it->b].product, load);
    }
    double sum = 0;
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        sum += spatial_dot(nodes[i].direction, nodes[i].product);
    return sum;
}

/* How the cluster would move under its sum, if all round it stood still. */
KERNEL spatial yield_of(const weld_cluster *it) {
    triple back = -TRIPLE(it->center);
    spatial load = impulse_from_arm(it->sum, &back);
    triple turn = TRIPLE(it->turning.x) * load.angular[0] + TRIPLE(it->turning.y) * load.angular[1] +
                  TRIPLE(it->turning.z) * load.angular[2];
    return velocity_at_arm((spatial){load.linear * it->stiffness, turn}, &back);
}

/* Leaves each node's preconditioned residual in its cluster's sum, and returns the two dotted. */
static double precondition(const weld_graph *graph) {
    weld_cluster *clusters = graph->clusters.items;
    for (uint32_t i = 1; i < graph->clusters.count; i++)
        clusters[i].sum = i < graph->nodes.count ? graph->nodes.items[i].residual : SPATIAL_ZERO;
    for (uint32_t i = 1; i < graph->clusters.count; i++)
        if (clusters[i].parent != NO_CLUSTER)
            clusters[clusters[i].parent].sum = spatial_add(clusters[clusters[i].parent].sum, clusters[i].sum);
    solve_coarse(graph);
    for (uint32_t i = graph->first_coarse; i-- > 1;) {
        spatial moved = yield_of(&clusters[i]);
        clusters[i].sum =
            clusters[i].parent != NO_CLUSTER ? spatial_add(moved, clusters[clusters[i].parent].sum) : moved;
    }
    double fit = 0;
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        fit += spatial_dot(clusters[i].sum, graph->nodes.items[i].residual);
    return fit;
}

static void start(const weld_graph *graph) {
    weld_node *first = graph->nodes.items + 1, *end = graph->nodes.items + graph->nodes.count;
    for (weld_node *it = first; it < end; it++)
        it->direction = it->displacement;
    multiply(graph);
    for (weld_node *it = first; it < end; it++)
        it->residual = spatial_sub(it->load, it->product);
}

void WIDE(relax_welds)(weld_graph *graph, weld_search *search, int steps) {
    weld_node *nodes = graph->nodes.items;
    if (search->fit == 0)
        start(graph);
    for (; steps > 0; steps--) {
        double fit = precondition(graph), kept = search->fit > 0 ? fit / search->fit : 0;
        for (uint32_t i = 1; i < graph->nodes.count; i++)
            nodes[i].direction = spatial_add_scaled(graph->clusters.items[i].sum, nodes[i].direction, kept);
        double curvature = multiply(graph);
        if (!(fit > 0 && curvature > 0))
            return;
        search->fit = fit;
        for (uint32_t i = 1; i < graph->nodes.count; i++) {
            nodes[i].displacement = spatial_add_scaled(nodes[i].displacement, nodes[i].direction, fit / curvature);
            nodes[i].residual = spatial_sub_scaled(nodes[i].residual, nodes[i].product, fit / curvature);
        }
    }
}
