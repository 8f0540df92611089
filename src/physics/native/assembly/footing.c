/* Where a rigid body lies on many points, only the total force and moment are determined, and a solver may have put all
 * of it on a corner. So a footing is given the pressure that it would have on even springs (Winkler's): linear over the
 * points that it presses on, with friction in proportion. */
#include "physics/native/assembly/footing.h"

#include "physics/native/assembly/composite.h"

#include <stdlib.h>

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

/* Each point's share is its push. It touches if it is no further off than one that was pushed, within a resting body's
 * sag. Returns whether any was. */
static bool mark_touching(footing *it) {
    double total = 0, widest = -INFINITY;
    for (const pressure_point *point = it->first; point < it->end; point++)
        total += point->share;
    for (const pressure_point *point = it->first; point < it->end && total > 0; point++) {
        it->center = dvec3_add_scaled(it->center, point->point, point->share / total);
        widest = point->share > 1e-6 * total ? greater(widest, point->gap) : widest;
    }
    for (pressure_point *point = it->first; point < it->end; point++)
        point->touches = point->gap <= widest + CUSHION;
    it->axes[0] = any_perpendicular(it->first->normal);
    it->axes[1] = dvec3_cross(it->first->normal, it->axes[0]);
    return total > 0;
}

/* Points in a line cannot balance a centre that is off it. */
static bool is_balanced(const footing *it) {
    dvec3 sum = {0, 0, 0};
    double size = 0;
    for (const pressure_point *point = it->first; point < it->end; point++) {
        dvec3 place = place_in(it, point);
        sum = dvec3_add_scaled(sum, place, point->share);
        size = greater(size, fabs(place.y) + fabs(place.z));
    }
    return fabs(sum.x - 1) <= BALANCE_TOLERANCE && fabs(sum.y) + fabs(sum.z) <= BALANCE_TOLERANCE * size;
}

bool footing_fit(const footing *it) {
    for (pressure_point *point = it->first; point < it->end; point++)
        point->share = point->touches;
    for (int round = 0; round < FOOTING_ROUNDS; round++)
        if (fit_shares(it))
            return is_balanced(it);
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
        if (found.first->node != found.end[-1].node && mark_touching(&found) && footing_fit(&found))
            spread_forces(&found);
        add_to_nodes(graph, &found, 1);
        i += (uint32_t)(found.end - found.first);
    }
}

static double push_of(const footing *it) {
    double push = 0;
    for (const pressure_point *point = it->first; point < it->end; point++)
        push += dvec3_dot(point->force, it->first->normal);
    return push;
}

bool pressure_settle(native *self) {
    weld_graph *graph = &self->welding.graph;
    footing largest = {NULL};
    double most = 0;
    for (uint32_t i = 0; i < graph->points.count;) {
        footing found = footing_from(graph, &graph->points.items[i]);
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
    if (!footing_find_bases(self, &largest, most))
        return false;
    if (footing_fit(&largest))
        spread_forces(&largest);
    add_to_nodes(graph, &largest, 1);
    return true;
}
