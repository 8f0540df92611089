/* The ground is as stiff as the welds, and bears a load where it stands. So each member that touches it takes the loads
 * of all that are nearest to it: its tributary area. What its own points cannot balance it shares with the neighbour
 * that it leans towards, by the lever rule. A load between two piers then goes to those two, as on a simple span, and
 * one on a slab stays on that slab. */
#include "physics/native/loads/tributaries.h"

#include "physics/native/loads/springs.h"

/* Breadth first from the nodes that touch. Each node's set is then the nearest of those, whose product has the
 * sum of their loads. */
static void find_nearest(weld_graph *graph, const bearing_area *it) {
    weld_node *nodes = graph->nodes.items;
    graph->order.count = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        nodes[i].set = GROUND_NODE;
        nodes[i].product = SPATIAL_ZERO;
        nodes[i].lean = (dvec3){0, 0, 0};
    }
    for (const pressure_point *point = it->first; point < it->end; point++)
        if (point->touches && nodes[point->node].set == GROUND_NODE)
            graph->order.items[graph->order.count++] = nodes[point->node].set = point->node;
    for (uint32_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        nodes[nodes[node].set].product = spatial_add(nodes[nodes[node].set].product, nodes[node].load);
        for (uint32_t at = graph->starts.items[node]; at < graph->starts.items[node + 1]; at++) {
            const weld_spring *spring = &graph->springs.items[graph->adjacent.items[at]];
            uint32_t other = spring->a ^ spring->b ^ node;
            if (nodes[other].set != GROUND_NODE)
                continue;
            nodes[other].set = nodes[node].set;
            graph->order.items[graph->order.count++] = other;
        }
    }
}

static dvec3 middle_of(const bearing_area *it) {
    dvec3 sum = {0, 0, 0};
    double count = 0;
    for (const pressure_point *point = it->first; point < it->end; point++) {
        sum = dvec3_add_scaled(sum, point->point, point->touches);
        count += point->touches;
    }
    return dvec3_scale(sum, 1 / count);
}

/* Gives even shares to the points that lie this way from the middle: the edge that it tips over. */
static void share_edge(const bearing_area *it, dvec3 middle, dvec3 way) {
    double count = 0;
    for (pressure_point *point = it->first; point < it->end; point++) {
        dvec3 arm = dvec3_sub(point->point, middle);
        point->share = point->touches && dvec3_dot(arm, way) >= -EDGE_COSINE * dvec3_length(arm) * dvec3_length(way);
        count += point->share;
    }
    for (pressure_point *point = it->first; point < it->end; point++)
        point->share /= greater(count, 1);
}

/* Sets the shares of one node's points, and its push, foot and lean. */
static void stand(weld_node *node, bearing_area own) {
    dvec3 normal = own.first->normal, middle = middle_of(&own);
    triple back = -TRIPLE(middle);
    spatial load = impulse_from_arm(node->product, &back);
    dvec3 lean = dvec3_cross(DVEC3(load.angular), normal);
    node->push = -dvec3_dot(DVEC3(load.linear), normal);
    own.center = dvec3_add_scaled(middle, lean, 1 / greater(node->push, LEAST_FORCE));
    if (!(node->push > LEAST_FORCE && bearing_fit(&own)))
        share_edge(&own, middle, lean);
    node->foot = middle;
    for (const pressure_point *point = own.first; point < own.end; point++)
        node->foot = dvec3_add_scaled(node->foot, dvec3_sub(point->point, middle), point->share);
    node->lean = dvec3_add_scaled(lean, dvec3_sub(middle, node->foot), node->push);
}

/* N: the push that would best move from one foot to the other. Neither can pull. */
static double push_to_pass(const weld_node *from, const weld_node *to) {
    dvec3 span = dvec3_sub(to->foot, from->foot);
    return between(dvec3_dot(from->lean, span) / greater(squared_length(span), LEAST_LEVER * LEAST_LEVER),
                   -greater(to->push, 0), greater(from->push, 0));
}

/* How much that would take off the square of the lean. To lift a neighbour, as an overhang must, counts for less. */
static double relief_from(const weld_node *from, const weld_node *to) {
    double passed = push_to_pass(from, to);
    dvec3 left = dvec3_add_scaled(from->lean, dvec3_sub(from->foot, to->foot), passed);
    return (squared_length(from->lean) - squared_length(left)) * (passed > 0 ? 1 : LIFTING_SHARE);
}

/* Each area leans on the neighbour that relieves it most. */
static void lean_on_neighbours(const weld_graph *graph) {
    weld_node *nodes = graph->nodes.items;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        nodes[i].neighbour = i;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        uint32_t ends[2] = {nodes[it->a].set, nodes[it->b].set};
        for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
            weld_node *own = &nodes[ends[end]];
            if (!is_zero(own->lean) && relief_from(own, &nodes[ends[!end]]) > relief_from(own, &nodes[own->neighbour]))
                own->neighbour = ends[!end];
        }
    }
    for (weld_node *own = nodes; own < nodes + graph->nodes.count; own++) {
        weld_node *other = &nodes[own->neighbour];
        double passed = other != own ? push_to_pass(own, other) : 0;
        own->lean = dvec3_add_scaled(own->lean, dvec3_sub(own->foot, other->foot), passed);
        own->push -= passed;
        other->push += passed;
    }
}

bool bearing_find_bases(native *self, const bearing_area *it, double push) {
    weld_graph *graph = &self->welding.graph;
    if (!graph_list_adjacent(self, graph))
        return false;
    find_nearest(graph, it);
    for (bearing_area own = *it; own.first < it->end; own.first = own.end) {
        for (own.end = own.first; own.end < it->end && own.end->node == own.first->node;)
            own.end++;
        if (graph->nodes.items[own.first->node].set == own.first->node)
            stand(&graph->nodes.items[own.first->node], own);
    }
    for (int round = 0; round < LEANING_ROUNDS; round++)
        lean_on_neighbours(graph);
    for (pressure_point *point = it->first; point < it->end; point++)
        point->base = point->touches ? point->share * graph->nodes.items[point->node].push / push : 0;
    return true;
}
