/* Under an impact nearly every weld of a rigid assembly is overloaded, but the load ends when the first piece comes
 * off. So only the welds round that piece break: the cut whose least loaded weld is the most overloaded. */
#include "physics/native/breaking/fracture.h"

#include <stdlib.h>

#include "physics/native/bodies/roles.h"
#include "physics/native/breaking/brakes.h"
#include "physics/native/breaking/debris.h"
#include "physics/native/joints/joints.h"
#include "physics/native/loads/graph.h"
#include "physics/native/loads/loads.h"
#include "physics/native/loads/springs.h"
#include "physics/native/work.h"

/* A force acts at a lever of at most the assembly's diameter D. Two welds can turn a torque T into forces, but those
 * are at most T / 4 l, for the least lever l of a weld's own stiffness, since a closer pair bends instead. */
void assembly_find_gains(native *self, assembly *it) {
    dvec3 center = pose_center(&self->poses.items[it->composite ? it->composite : it->first_member]);
    double per_force = 0, per_torque = 0, reach = 0, least_radius = INFINITY;
    FOR_EACH_MEMBER (id, self, it) {
        float radius = self->masses.items[id].radius, own_reach = radius;
        FOR_EACH_JOINT_EDGE (at, self, id) {
            const joint *weld = &self->joints.items[at / 2];
            if (!weld->fused)
                continue;
            per_force = greater(per_force, load_ratio(weld, 1, 0));
            per_torque = greater(per_torque, load_ratio(weld, 0, 1));
            own_reach =
                maxf(own_reach,
                     vec3_length(vec3_sub(at % 2 ? weld->origin_b : weld->origin_a, self->masses.items[id].center)));
        }
        reach = greater(reach, dvec3_length(dvec3_sub(pose_center(&self->poses.items[id]), center)) + own_reach);
        least_radius = lesser(least_radius, radius);
    }
    double torque_gain = greater(per_torque, per_force / (4 * WELD_LEVER_SHARE * least_radius));
    it->torque_gain = (float)lesser(torque_gain, MOST_FORCE);
    it->force_gain = (float)lesser(per_force + 2 * reach * torque_gain, MOST_FORCE);
    self->fragile_assemblies += assembly_is_fragile(it);
}

static uint32_t set_of(const weld_graph *graph, uint32_t node) {
    weld_node *nodes = graph->nodes.items;
    while (nodes[node].set != node)
        node = nodes[node].set = nodes[nodes[node].set].set;
    return node;
}

/* Returns whether they were apart. */
static bool unite(const weld_graph *graph, const weld_spring *it) {
    uint32_t a = set_of(graph, it->a), b = set_of(graph, it->b);
    graph->nodes.items[a > b ? a : b].set = a < b ? a : b;
    return a != b;
}

/* Sorts the nodes into the pieces that the welds under this ratio hold together. */
static void unite_below(const weld_graph *graph, double ratio) {
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        graph->nodes.items[i].set = i;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        if (!it->broken && !(it->ratio > ratio))
            unite(graph, it);
}

static int by_ratio(const void *first, const void *second) {
    const weld_spring *a = first, *b = second;
    return a->ratio != b->ratio ? (a->ratio > b->ratio) - (a->ratio < b->ratio)
                                : (a->joint > b->joint) - (a->joint < b->joint);
}

/* Kruskal's method: the last weld that is needed to hold all together, if the least loaded come first. The springs are
 * left in that order. */
static const weld_spring *bottleneck(weld_graph *graph) {
    qsort(graph->springs.items, graph->springs.count, sizeof(weld_spring), by_ratio);
    unite_below(graph, -1);
    const weld_spring *last = graph->springs.items;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        last = !it->broken && unite(graph, it) ? it : last;
    return last;
}

/* It takes the worst ratio, so that its brake passes the load under which the first weld gave, and overloads no
 * other. */
static void mark_broken(weld_spring *it, double worst) {
    it->broken = true;
    it->ratio = worst;
}

static void mark_over(weld_graph *graph, double ratio) {
    double worst = graph_worst_ratio(graph);
    for (weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        if (!it->broken && it->ratio > ratio)
            mark_broken(it, worst);
}

static void mark_between_pieces(weld_graph *graph) {
    double worst = graph_worst_ratio(graph);
    for (weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        if (!it->broken && set_of(graph, it->a) != set_of(graph, it->b))
            mark_broken(it, worst);
}

/* Sorts the nodes into the two pieces that this weld joins last. Welds in a row carry nearly one load, and the first to
 * go relieves the rest. */
static void unite_before(const weld_graph *graph, const weld_spring *last) {
    unite_below(graph, -1);
    for (const weld_spring *it = graph->springs.items; it < last; it++)
        if (!it->broken)
            unite(graph, it);
}

static bool borders_impact(const weld_graph *graph, const weld_spring *it, double least) {
    return !it->broken && (graph->nodes.items[it->a].strike > least) != (graph->nodes.items[it->b].strike > least);
}

static bool is_weaker(const joint *a, const joint *b) {
    return load_ratio(a, BREAK_TIE, 0) > load_ratio(b, 1, 0) || load_ratio(a, 0, BREAK_TIE) > load_ratio(b, 0, 1);
}

/* An impact is over before it has spread through a lattice, whose far parts are still at rest. So the struck members
 * are punched out, if their welds are overloaded on average, unless the worst cut is far worse or has a weaker weld. */
static bool punch(const native *self, weld_graph *graph, const weld_spring *worst) {
    weld_spring *first = graph->springs.items, *end = first + graph->springs.count;
    double least = 0, sum = 0, count = 0, most = graph_worst_ratio(graph);
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        least = greater(least, PUNCH_SHARE * graph->nodes.items[i].strike);
    bool weaker = true;
    for (const weld_spring *it = first; it < end; it++)
        if (borders_impact(graph, it, least)) {
            sum += it->ratio;
            count++;
            weaker &= is_weaker(&self->joints.items[worst->joint], &self->joints.items[it->joint]);
        }
    if (!graph->has_loops || weaker || sum <= count * greater(PUNCH_SHARE * worst->ratio, 1))
        return false;
    for (weld_spring *it = first; it < end; it++)
        if (borders_impact(graph, it, least))
            mark_broken(it, most);
    return true;
}

/* While the overloaded welds cut nothing off, the worst give way, and the loads are found again: a crack runs. */
static bool crack(native *self, weld_search *search, double share) {
    weld_graph *graph = &self->welding.graph;
    for (int round = 1; graph_worst_ratio(graph) > 1; round++) {
        const weld_spring *worst = bottleneck(graph);
        double cut = worst->ratio;
        search->assembly = 0;
        if (punch(self, graph, worst))
            return true;
        if (cut > 1) {
            if (share == 1)
                unite_before(graph, worst);
            else
                unite_below(graph, greater(share * cut, 1));
            mark_between_pieces(graph);
            return true;
        }
        if (round == MOST_CRACK_ROUNDS) {
            mark_over(graph, 1);
            return true;
        }
        mark_over(graph,
                  greater((round == 1 ? lesser(share, BREAK_TIE) : SHATTER_SHARE) * graph_worst_ratio(graph), 1));
        if (graph_solve(self, search, true) < 0)
            return false;
    }
    return true;
}

static bool break_marked(native *self) {
    const weld_graph *graph = &self->welding.graph;
    linear_map axes = linear_from_rotation(graph->frame.rotation);
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        if (it->broken && !joint_break(self, it->joint, linear_apply(&axes, DVEC3(it->load.linear)),
                                       linear_apply(&axes, DVEC3(it->load.angular)), it->ratio))
            return false;
    return true;
}

/* Loads add up, so the worst ratios under the six unit loads bound what any load at that anchor does. */
static bool measure_gains(native *self, weld_search *search, uint32_t at) {
    double squares[2] = {0, 0};
    for (int i = 0; i < 6; i++) {
        spatial unit = SPATIAL_ZERO;
        spatial_set(&unit, i, 1);
        graph_load_anchor(self, at, unit);
        double gain = graph_solve(self, search, false);
        if (gain < 0)
            return false;
        squares[i / 3] += gain * gain;
    }
    for (int i = 0; i < 2; i++)
        self->joints.items[at / 2].gains[at % 2][i] = (float)between(sqrt(squares[i]), 1 / MOST_FORCE, MOST_FORCE);
    return true;
}

/* An assembly's own gains are for its worst point, which may be 50 times a wheel's. One joint is measured in a step. */
static bool measure_next_joint(native *self, const assembly *it, weld_search *search) {
    if (self->masses.items[it->composite].locked || self->break_rounds > 1)
        return true;
    FOR_EACH_MEMBER (id, self, it)
        FOR_EACH_JOINT_EDGE (at, self, id)
            if (self->joint_summaries.items[at / 2].listed && self->joints.items[at / 2].gains[at % 2][0] == 0)
                return measure_gains(self, search, at);
    return true;
}

bool assembly_break(native *self, assembly *it, double share) {
    weld_search search = {.assembly = self->bodies.items[it->first_member].assembly};
    double bound = graph_gather(self, it->first_member, true) ? graph_solve(self, &search, true) : -1;
    if (bound < 0)
        return false;
    graph_keep_displacements(self);
    it->margin = (float)greater(1 - bound, 0);
    /* Its loads may later go, which changes the welds' by as much as their coming did. */
    if (!it->composite)
        it->base_ratio =
            (float)lesser(bound + it->link_ratio + (it->loaded_step == self->step ? it->step_ratio : 0), 1);
    bool complete = crack(self, &search, share) && break_marked(self);
    if (it->dirty)
        debris_note_impact(self, it);
    else if (complete && search.assembly)
        complete = measure_next_joint(self, it, &search);
    work_note_loads(self, it->payer, search.work);
    return complete;
}
