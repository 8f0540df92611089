/* The loads in fused welds. graph.c, pressure.c and footing.c gather an assembly's welds and all that acted on its
 * members in the last step, and loads.c finds what the welds carried. docs/architecture.md has the equations. */
#ifndef SHOVE_NATIVE_ASSEMBLY_LOADS_H
#define SHOVE_NATIVE_ASSEMBLY_LOADS_H

#include "physics/native/native.h"

enum { GROUND_NODE = 0, NO_SPRING = INT32_MAX, NO_CLUSTER = INT32_MAX };

/* Conjugate gradients in progress. */
struct weld_search {
    double fit; /* the residual dotted with its preconditioned self; 0 before the first step */
    uint64_t work;
    uint32_t assembly; /* if the graph is the whole of it, gathered from its root; else 0 */
};

/* Fills the scratch's graph with all that fused welds connect to this member. With `breaking`, blows are noted, and a
 * driven body that presses on a grounded member does so with a force that nothing bears. False when out of memory. */
bool graph_gather(native *self, uint32_t start, bool breaking);
/* Adds the contacts of a body of the solver's to the graph's points, while the members are marked with their nodes.
 * False when out of memory. */
bool pressure_gather(native *self, uint32_t id, bool breaking);
/* Adds the points to the nodes' loads. */
void pressure_apply(weld_graph *graph);
/* Call once a free assembly's loads are in balance: moves the pressure under it to where the loads come down. False
 * when out of memory. */
bool pressure_settle(native *self);
/* Fills `starts` and `adjacent`, and makes room in `order`. False when out of memory. */
bool graph_list_adjacent(native *self, weld_graph *graph);
/* Replaces the loads with this one alone, on the member at this end of a joint and at its anchor there. */
void graph_load_anchor(native *self, uint32_t at, spatial load);
/* Keeps the displacements, from which the next search will start. */
void graph_keep_displacements(native *self);

/* Makes the preconditioner. False when out of memory. */
bool graph_prepare(native *self, weld_search *search);
/* Sets the load and ratio of each spring that is not broken; they must still connect all the nodes. With `settling`,
 * it stops as soon as they are sure to hold. Returns a bound on the worst ratio, or a negative number when out of
 * memory. */
double graph_solve(native *self, weld_search *search, bool settling);

/* Among the springs that are not broken. */
double graph_worst_ratio(const weld_graph *graph);

/* Stores the load of this fused weld, and of all that are connected to it. False when out of memory. */
bool weld_find_load(native *self, uint32_t id);

/* The greater of its force and torque over its strength for that. */
static inline double load_ratio(const joint *it, double force, double torque) {
    return greater(it->break_force > 0 ? force / it->break_force : 0,
                   it->break_torque > 0 ? torque / it->break_torque : 0);
}

/* What the spring gives b, about its anchor, for these displacements of a and b. */
SPATIAL spatial spring_load(const weld_spring *it, spatial a, spatial b) {
    spatial strain = velocity_at_arm(spatial_sub(a, b), &it->anchor);
    return (spatial){strain.linear * it->stiffness, strain.angular * it->turning_stiffness};
}

#endif
