/* An assembly's welds as a graph of linear springs. */
#ifndef SHOVE_NATIVE_LOADS_SPRINGS_H
#define SHOVE_NATIVE_LOADS_SPRINGS_H

#include "physics/native/state.h"

enum { GROUND_NODE = 0, NO_SPRING = INT32_MAX, NO_CLUSTER = INT32_MAX };

/* Conjugate gradients in progress. */
struct weld_search {
    double fit; /* the residual dotted with its preconditioned self; 0 before the first step */
    uint64_t work;
    uint32_t assembly; /* if the graph is the whole of it, gathered from its root; else 0 */
};

/* What the spring gives b, about its anchor, for these displacements of a and b. */
SPATIAL spatial spring_load(const weld_spring *it, spatial a, spatial b) {
    spatial strain = velocity_at_arm(spatial_sub(a, b), &it->anchor);
    return (spatial){strain.linear * it->stiffness, strain.angular * it->turning_stiffness};
}

/* Fills `starts` and `adjacent`, and reserves capacity in `order`. False when out of memory. */
bool graph_list_adjacent(native *self, weld_graph *graph);
/* Among the springs that are not broken. */
double graph_worst_ratio(const weld_graph *graph);

#endif
