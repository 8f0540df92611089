/* The contacts on an assembly's members, as points with forces. */
#include "physics/native/loads/pressure.h"

#include <stdlib.h>

#include "physics/native/loads/bearing.h"
#include "physics/native/loads/tributaries.h"
#include "physics/native/narrow/contacts.h"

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

/* What an impact has set moving in this step passes it on, though it began the step at rest. */
static bool is_hard_impact(const collector *work, const pair *touching, uint32_t id, double push, vec3 normal) {
    native *self = work->self;
    weld_graph *graph = &self->welding.graph;
    vec3 velocity = pair_velocity(self, touching);
    if (-vec3_dot(velocity, normal) < HARD_IMPACT_SPEED && push < MOST_FORCE &&
        self->members.items[id].impact_step != self->step)
        return false;
    if (push > graph->hardest) {
        graph->hardest = push;
        graph->impact = dvec3_from(velocity);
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
                            .strikes =
                                work->breaking && push > 0 && is_hard_impact(work, touching, id, push, report.normal)};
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

/* Each point's share is its push. It touches if it is no further off than one that was pushed, within a resting body's
 * sag. Returns whether any was. */
static bool mark_touching(bearing_area *it) {
    double total = 0, widest = -INFINITY;
    for (const pressure_point *point = it->first; point < it->end; point++)
        total += point->share;
    for (const pressure_point *point = it->first; point < it->end && total > 0; point++) {
        it->center = dvec3_add_scaled(it->center, point->point, point->share / total);
        widest = point->share > LEAST_PUSH_SHARE * total ? greater(widest, point->gap) : widest;
    }
    for (pressure_point *point = it->first; point < it->end; point++)
        point->touches = point->gap <= widest + CUSHION;
    it->axes[0] = any_perpendicular(it->first->normal);
    it->axes[1] = dvec3_cross(it->first->normal, it->axes[0]);
    return total > 0;
}

/* The twist goes to friction round the centre, and what is left of the moment, which is little, to torques. */
static void spread_forces(const bearing_area *it) {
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

/* For one coordinate of a normal. The axes lie in the middle of their cells. */
static int cell_of(double coordinate) { return (int)(NORMAL_CELLS * coordinate + (2 * NORMAL_CELLS + 0.5)); }

static int compare_areas(const pressure_point *a, const pressure_point *b) {
    const double normals[2][3] = {{a->normal.x, a->normal.y, a->normal.z}, {b->normal.x, b->normal.y, b->normal.z}};
    int order = (a->other > b->other) - (a->other < b->other);
    for (int i = 0; i < 3 && !order; i++)
        order = cell_of(normals[0][i]) - cell_of(normals[1][i]);
    return order;
}

static int compare_points(const void *first, const void *second) {
    const pressure_point *a = first, *b = second;
    int order = compare_areas(a, b);
    return order                ? order
           : a->node != b->node ? (a->node > b->node ? 1 : -1)
                                : (a->rank > b->rank) - (a->rank < b->rank);
}

static bearing_area area_from(const weld_graph *graph, pressure_point *first) {
    bearing_area found = {first, first};
    while (found.end < ARRAY_END(graph->points) && !compare_areas(first, found.end))
        found.end++;
    return found;
}

static void add_to_nodes(const weld_graph *graph, const bearing_area *added, double sign) {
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
        bearing_area found = area_from(graph, &graph->points.items[i]);
        if (found.first->node != found.end[-1].node && mark_touching(&found) && bearing_fit(&found))
            spread_forces(&found);
        add_to_nodes(graph, &found, 1);
        i += (uint32_t)(found.end - found.first);
    }
}

static double push_of(const bearing_area *it) {
    double push = 0;
    for (const pressure_point *point = it->first; point < it->end; point++)
        push += dvec3_dot(point->force, it->first->normal);
    return push;
}

bool pressure_settle(native *self) {
    weld_graph *graph = &self->welding.graph;
    bearing_area largest = {NULL};
    double most = 0;
    for (uint32_t i = 0; i < graph->points.count;) {
        bearing_area found = area_from(graph, &graph->points.items[i]);
        double push = found.first->node != found.end[-1].node ? push_of(&found) : 0;
        if (push > most) {
            largest = found;
            most = push;
        }
        i += (uint32_t)(found.end - found.first);
    }
    if (!largest.first)
        return true;
    add_to_nodes(graph, &largest, -1);
    for (pressure_point *point = largest.first; point < largest.end; point++)
        point->share = greater(dvec3_dot(point->force, point->normal), 0);
    mark_touching(&largest);
    if (!bearing_find_bases(self, &largest, most))
        return false;
    if (bearing_fit(&largest))
        spread_forces(&largest);
    add_to_nodes(graph, &largest, 1);
    return true;
}
