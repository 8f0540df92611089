/* The contacts' loads on members.
 *
 * Where a rigid body lies on many points, only the total force and moment are determined, and a solver may have put all
 * of it on a corner. So the points that share a normal and another body are given the pressure of a rigid footing on
 * even springs (Winkler's): linear over the points that it presses on, with friction in proportion.
 *
 * The ground is as stiff as the welds, though, and bears a load where it stands. So on the largest footing each member
 * first takes what is nearest to it (tributary areas), and the linear pressure only makes up the moment. */
#include "physics/native/assembly/composite.h"
#include "physics/native/assembly/loads.h"
#include "physics/native/assembly/members.h"
#include "physics/native/contacts.h"
#include "physics/native/pairs.h"

#include <stdlib.h>

typedef struct collector {
    native *self;
    linear_map axes; /* of the graph's frame */
    bool breaking, failed;
} collector;

/* N: the mean over the step. A manifold that was made as its island fell asleep has only the forces of the last. */
static double mean_push(const collector *work, const pair *touching, const manifold *source, double last) {
    const native *self = work->self;
    uint32_t a = self->nodes.items[proxy_body(self, touching->proxy_a)],
             b = self->nodes.items[proxy_body(self, touching->proxy_b)];
    if (work->breaking && (a > b ? a : b) == NODE_DRIVEN && source->surface.impact > CRUSHING_SPEED)
        return MOST_FORCE;
    return source->forces.impulse > 0 ? source->forces.impulse / self->seconds : last;
}

/* What a blow has set moving in this step passes it on, though it began the step at rest. */
static bool is_blow(const collector *work, const pair *touching, uint32_t id, double push, vec3 normal) {
    native *self = work->self;
    weld_graph *graph = &self->welding.graph;
    vec3 velocity = pair_velocity(self, touching);
    if (-vec3_dot(velocity, normal) < LEAST_BOUNCE && push < MOST_FORCE &&
        self->members.items[id].blow_step != self->step)
        return false;
    if (push > graph->hardest) {
        graph->hardest = push;
        graph->blow = dvec3_from(velocity);
    }
    return true;
}

static void add_contact(void *context, const pair *touching, const manifold *source, bool is_b) {
    collector *work = context;
    native *self = work->self;
    weld_graph *graph = &self->welding.graph;
    uint32_t id = self->parts.items[is_b ? touching->proxy_b : touching->proxy_a].owner;
    uint32_t other = proxy_body(self, is_b ? touching->proxy_a : touching->proxy_b);
    if (!self->members.items[id].mark || (is_b ? source->surface.feels_b : source->surface.feels_a) == 0)
        return;
    const float *pushes = source->forces.normal;
    double last = ((double)pushes[0] + pushes[1]) + ((double)pushes[2] + pushes[3]);
    double push = mean_push(work, touching, source, last), sign = is_b ? 1 : -1;
    patch_report report = report_manifold(self, touching, source);
    quat turn = self->poses.items[proxy_body(self, touching->proxy_a)].turn;
    dvec3 n = dvec3_from(report.normal), t = dvec3_from(quat_rotate(turn, source->shape.tangent));
    dvec3 f = dvec3_scale(dvec3_from(source->forces.friction), last > 0 ? sign * push / last : 0);
    dvec3 friction = dvec3_add_scaled(dvec3_scale(t, f.x), dvec3_cross(n, t), f.y);
    dvec3 force = linear_apply_transposed(&work->axes, dvec3_add_scaled(friction, n, sign * push));
    dvec3 torque = linear_apply_transposed(&work->axes,
                                           dvec3_add_scaled(dvec3_cross(dvec3_from(report.center), friction), n, f.z));
    dvec3 center = dvec3_sub(dvec3_add(report.point, dvec3_from(report.center)), graph->frame.position);
    pressure_point added = {.normal = linear_apply_transposed(&work->axes, dvec3_scale(n, sign)),
                            .node = self->members.items[id].mark,
                            .other = self->bodies.items[other].motion == SHOVE_MOTION_STATIC ? 0 : other,
                            .strikes = work->breaking && push > 0 && is_blow(work, touching, id, push, report.normal)};
    for (int i = 0; i < (int)source->shape.count; i++) {
        added.point =
            linear_apply_transposed(&work->axes, dvec3_add(center, dvec3_from(quat_rotate(turn, report.points[i]))));
        added.force = dvec3_scale(force, report.shares[i]);
        added.torque = dvec3_scale(torque, report.shares[i]);
        added.gap = report.gaps[i];
        added.share = report.shares[i] * push;
        added.rank = graph->points.count;
        work->failed |= !ARRAY_PUSH(self->allocator, graph->points, added);
    }
}

bool pressure_gather(native *self, uint32_t id, bool breaking) {
    collector work = {self, linear_from_rotation(self->welding.graph.frame.rotation), breaking};
    contacts_visit(self, id, add_contact, &work);
    return !work.failed;
}

/* The points that share a normal and another body. */
typedef struct footing {
    pressure_point *first, *end;
    dvec3 center, axes[2]; /* of pressure, and across the normal */
} footing;

static dvec3 place_in(const footing *it, const pressure_point *point) {
    dvec3 arm = dvec3_sub(point->point, it->center);
    return (dvec3){1, dvec3_dot(arm, it->axes[0]), dvec3_dot(arm, it->axes[1])};
}

/* Sets the shares of the points that have one to their base + a + b u + c v, with their sum 1 and their centre the
 * footing's. Returns whether none is negative; those that would be get none. Points in a line leave one slope free,
 * which is taken as 0.
 */
static bool fit_shares(const footing *it) {
    linear_map moments = {.x.x = 0};
    dvec3 lacking = {1, 0, 0};
    for (const pressure_point *point = it->first; point < it->end; point++) {
        dvec3 place = place_in(it, point);
        linear_map outer = {place, dvec3_scale(place, place.y), dvec3_scale(place, place.z)};
        add_scaled_map(&moments, &outer, point->share > 0);
        lacking = dvec3_add_scaled(lacking, place, point->share > 0 ? -point->base : 0);
    }
    double slack = 1e-8 * (moments.y.y + moments.z.z) + 1e-20;
    moments.y.y += slack;
    moments.z.z += slack;
    linear_map inverse = linear_inverse(&moments);
    dvec3 plane = linear_apply(&inverse, lacking);
    bool presses = true;
    for (pressure_point *point = it->first; point < it->end; point++) {
        double share = point->share > 0 ? point->base + dvec3_dot(plane, place_in(it, point)) : 0;
        presses &= share > -1e-9;
        point->share = greater(share, 0);
    }
    return presses;
}

/* Takes each point's push as its share, and leaves 1 there if it touches: if it is no further off than one that was
 * pushed, within a resting body's sag. Returns whether any was. */
static bool mark_touching(footing *it) {
    double total = 0, widest = -INFINITY;
    for (const pressure_point *point = it->first; point < it->end; point++)
        total += point->share;
    for (const pressure_point *point = it->first; point < it->end && total > 0; point++) {
        it->center = dvec3_add_scaled(it->center, point->point, point->share / total);
        widest = point->share > 1e-6 * total ? greater(widest, point->gap) : widest;
    }
    for (pressure_point *point = it->first; point < it->end; point++)
        point->share = point->gap <= widest + CUSHION;
    it->axes[0] = any_perpendicular(it->first->normal);
    it->axes[1] = dvec3_cross(it->first->normal, it->axes[0]);
    return total > 0;
}

static bool fit_footing(const footing *it) {
    for (int round = 0; round < FOOTING_ROUNDS; round++)
        if (fit_shares(it))
            return true;
    return false;
}

/* The twist goes to friction round the centre, and what is left of the moment, which is little, to torques. */
static void spread_forces(const footing *it) {
    dvec3 force = {0, 0, 0}, moment = {0, 0, 0}, normal = it->first->normal;
    double squares = 0;
    bool strikes = false;
    for (const pressure_point *point = it->first; point < it->end; point++) {
        dvec3 arm = dvec3_sub(point->point, it->center);
        force = dvec3_add(force, point->force);
        moment = dvec3_add(moment, dvec3_add(point->torque, dvec3_cross(arm, point->force)));
        squares += point->share * squared_length(dvec3_cross(normal, arm));
        strikes |= point->strikes;
    }
    dvec3 twist = dvec3_scale(normal, squares > 1e-12 ? dvec3_dot(moment, normal) / squares : 0);
    for (pressure_point *point = it->first; point < it->end; point++) {
        dvec3 arm = dvec3_sub(point->point, it->center);
        point->force = dvec3_scale(dvec3_add(force, dvec3_cross(twist, arm)), point->share);
        moment = dvec3_sub(moment, dvec3_cross(arm, point->force));
        point->strikes = strikes;
    }
    for (pressure_point *point = it->first; point < it->end; point++)
        point->torque = dvec3_scale(moment, point->share);
}

/* Normals are sorted into cells about 7 degrees wide, with the axes in the middle of theirs. */
static int compare_footings(const pressure_point *a, const pressure_point *b) {
    const double cells[2][3] = {{a->normal.x, a->normal.y, a->normal.z}, {b->normal.x, b->normal.y, b->normal.z}};
    int order = (a->other > b->other) - (a->other < b->other);
    for (int i = 0; i < 3 && !order; i++)
        order = (int)(8 * cells[0][i] + 16.5) - (int)(8 * cells[1][i] + 16.5);
    return order;
}

static int compare_points(const void *first, const void *second) {
    const pressure_point *a = first, *b = second;
    int order = compare_footings(a, b);
    return order                ? order
           : a->node != b->node ? (a->node > b->node ? 1 : -1)
                                : (a->rank > b->rank) - (a->rank < b->rank);
}

static footing footing_from(const weld_graph *graph, pressure_point *first) {
    footing found = {first, first};
    while (found.end < graph->points.items + graph->points.count && !compare_footings(first, found.end))
        found.end++;
    return found;
}

static void add_to_nodes(const weld_graph *graph, const footing *added, double sign) {
    for (const pressure_point *it = added->first; it < added->end; it++) {
        weld_node *node = &graph->nodes.items[it->node];
        triple arm = TRIPLE(it->point);
        node->load = spatial_add_scaled(node->load, impulse_from_arm(spatial_of(it->force, it->torque), &arm), sign);
        node->strike += it->strikes ? sign * dvec3_dot(it->force, it->normal) : 0;
    }
}

void pressure_apply(weld_graph *graph) {
    if (graph->points.count)
        qsort(graph->points.items, graph->points.count, sizeof(pressure_point), compare_points);
    for (uint32_t i = 0; i < graph->points.count;) {
        footing found = footing_from(graph, &graph->points.items[i]);
        if (found.first->node != found.end[-1].node && mark_touching(&found) && fit_footing(&found))
            spread_forces(&found);
        add_to_nodes(graph, &found, 1);
        i += (uint32_t)(found.end - found.first);
    }
}

/* Breadth first from the nodes that are pressed on. Each node's `set` is then the nearest of those, and their `borne`
 * the load along the normal of all that they are nearest to. */
static void find_tributaries(weld_graph *graph, const footing *it) {
    weld_node *nodes = graph->nodes.items;
    graph->order.count = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        nodes[i].borne = nodes[i].set = nodes[i].points = 0;
    for (const pressure_point *point = it->first; point < it->end; point++)
        if (point->share > 0 && !nodes[point->node].points++)
            graph->order.items[graph->order.count++] = nodes[point->node].set = point->node;
    for (uint32_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        nodes[nodes[node].set].borne -= dvec3_dot(DVEC3(nodes[node].load.linear), it->first->normal);
        for (uint32_t at = graph->starts.items[node]; at < graph->starts.items[node + 1]; at++) {
            const weld_spring *spring = &graph->springs.items[graph->adjacent.items[at]];
            uint32_t other = spring->a ^ spring->b ^ node;
            if (nodes[other].set)
                continue;
            nodes[other].set = nodes[node].set;
            graph->order.items[graph->order.count++] = other;
        }
    }
}

bool pressure_settle(native *self) {
    weld_graph *graph = &self->welding.graph;
    footing largest = {graph->points.items, graph->points.items};
    double most = 0;
    for (uint32_t i = 0; i < graph->points.count;) {
        footing found = footing_from(graph, &graph->points.items[i]);
        double push = 0;
        for (const pressure_point *point = found.first; point < found.end; point++)
            push += dvec3_dot(point->force, found.first->normal);
        if (push > most && found.first->node != found.end[-1].node) {
            largest = found;
            most = push;
        }
        i += (uint32_t)(found.end - found.first);
    }
    if (most == 0)
        return true;
    if (!graph_list_adjacent(self, graph))
        return false;
    add_to_nodes(graph, &largest, -1);
    for (pressure_point *point = largest.first; point < largest.end; point++)
        point->share = greater(dvec3_dot(point->force, point->normal), 0);
    mark_touching(&largest);
    find_tributaries(graph, &largest);
    for (pressure_point *point = largest.first; point < largest.end; point++) {
        const weld_node *node = &graph->nodes.items[point->node];
        point->base = point->share > 0 ? node->borne / node->points / most : 0;
    }
    if (fit_footing(&largest))
        spread_forces(&largest);
    add_to_nodes(graph, &largest, 1);
    return true;
}
