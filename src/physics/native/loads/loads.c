/* In a tree of welds, each carries all that hangs on it. With loops, the loads are those of least elastic energy: the
 * welds are springs, and conjugate gradients solve K u = loads for the displacements. Whatever those leave unbalanced
 * is sent down a spanning tree, so the loads are always in balance. The energy of that correction bounds their error
 * (Prager and Synge, 1947), which tells when to stop. */
#include "physics/native/loads/loads.h"

#include "physics/native/bodies/roles.h"
#include "physics/native/joints/joints.h"
#include "physics/native/kernels.h"
#include "physics/native/loads/clusters.h"
#include "physics/native/loads/graph.h"

/* Breadth first, from the ground or from any member. Returns whether there are loops. */
static bool span(weld_graph *graph) {
    uint32_t root = graph->grounded ? GROUND_NODE : 1, ends = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        graph->nodes.items[i].parent_spring = NO_SPRING;
    graph->order.items[0] = root;
    graph->order.count = 1;
    for (uint32_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        for (uint32_t at = graph->starts.items[node]; at < graph->starts.items[node + 1]; at++) {
            const weld_spring *spring = &graph->springs.items[graph->adjacent.items[at]];
            uint32_t other = spring->a ^ spring->b ^ node;
            ends += !spring->broken;
            if (spring->broken || other == root || graph->nodes.items[other].parent_spring != NO_SPRING)
                continue;
            graph->nodes.items[other].parent_spring = graph->adjacent.items[at];
            graph->order.items[graph->order.count++] = other;
        }
    }
    return ends / 2 >= graph->order.count;
}

static double squared(const triple *a) { return squared_length(DVEC3(*a)); }

static double energy_of(const weld_spring *it, const spatial *load) {
    return squared(&load->linear) / it->stiffness + squared(&load->angular) / it->turning_stiffness;
}

/* Sets the springs' loads. Returns twice the energy of the correction. */
static double balance(weld_graph *graph, bool displaced) {
    weld_node *nodes = graph->nodes.items;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        nodes[i].product = nodes[i].load;
    for (weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        if (it->broken)
            continue;
        it->load = displaced ? spring_load(it, nodes[it->a].displacement, nodes[it->b].displacement) : SPATIAL_ZERO;
        spatial moved = impulse_from_arm(it->load, &it->anchor);
        nodes[it->a].product = spatial_sub(nodes[it->a].product, moved);
        nodes[it->b].product = spatial_add(nodes[it->b].product, moved);
    }
    double error = 0;
    for (uint32_t i = graph->order.count; i-- > 1;) {
        uint32_t node = graph->order.items[i];
        weld_spring *parent = &graph->springs.items[nodes[node].parent_spring];
        triple back = -parent->anchor;
        spatial left = impulse_from_arm(nodes[node].product, &back),
                *above = &nodes[parent->a ^ parent->b ^ node].product;
        parent->load = spatial_add_scaled(parent->load, left, parent->b == node ? -1 : 1);
        *above = spatial_add(*above, nodes[node].product);
        error += energy_of(parent, &left);
    }
    return error;
}

/* No load is wrong by more than if the whole error were in its own spring. Returns the most that a ratio can be. */
static double find_ratios(const native *self, weld_graph *graph, double error, double *energy) {
    double bound = 0;
    *energy = 0;
    for (weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        if (it->broken)
            continue;
        const joint *weld = &self->joints.items[it->joint];
        double force = sqrt(squared(&it->load.linear)), torque = sqrt(squared(&it->load.angular));
        it->ratio = load_ratio(weld, force, torque);
        bound = greater(
            bound, load_ratio(weld, force + sqrt(error * it->stiffness), torque + sqrt(error * it->turning_stiffness)));
        *energy += energy_of(it, &it->load);
    }
    return bound;
}

static bool is_settled(const weld_graph *graph, double bound) {
    return bound < 1 - SETTLED_MARGIN * (1 - lesser(graph_worst_ratio(graph), 1));
}

double graph_solve(native *self, weld_search *search, bool settling) {
    weld_graph *graph = &self->welding.graph;
    if (!graph_list_adjacent(self, graph))
        return -1;
    bool loops = graph->has_loops = span(graph);
    search->fit = 0;
    for (int steps = 0;;) {
        double error = balance(graph, loops), energy = 0, bound = find_ratios(self, graph, loops ? error : 0, &energy);
        search->work += 4 * (uint64_t)graph->springs.count;
        if (!loops || (settling && is_settled(graph, bound)) || !(error > LOAD_TOLERANCE * LOAD_TOLERANCE * energy) ||
            steps >= MOST_LOAD_STEPS)
            return greater(bound, 0);
        if (!steps && (!search->assembly || graph->prepared != search->assembly)) {
            graph->prepared = 0;
            if (!graph_prepare(self, search))
                return -1;
            graph->prepared = search->assembly;
        }
        int taken = graph->first_coarse == 1 ? 1 : STEPS_PER_CHECK;
        self->kernels->relax_welds(graph, search, taken);
        search->work += (uint64_t)taken * (graph->springs.count + graph->coarse.columns[graph->coarse.count]);
        steps += STEPS_PER_CHECK;
    }
}

bool weld_find_load(native *self, uint32_t id) {
    const weld_graph *graph = &self->welding.graph;
    uint32_t start = joint_body(self, id, is_member(&self->bodies.items[joint_body(self, id, 1)]));
    const assembly *whole = assembly_of(self, start);
    weld_search search = {.assembly = whole->dirty ? 0 : self->bodies.items[start].assembly};
    if (!graph_gather(self, whole->dirty ? start : whole->first_member, false) || graph_solve(self, &search, false) < 0)
        return false;
    linear_map axes = graph->mean_axes;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        joint_forces *forces = &self->joint_cores.items[it->joint].forces;
        forces->force = stored_forces(linear_apply(&axes, DVEC3(it->load.linear)));
        forces->torque = stored_forces(linear_apply(&axes, DVEC3(it->load.angular)));
        self->joints.items[it->joint].load_step = self->step + 1;
    }
    return true;
}
