/* The native back end's kernels of one instruction set. */
#ifndef SHOVE_NATIVE_KERNELS_H
#define SHOVE_NATIVE_KERNELS_H

#include "physics/native/state.h"

struct native_kernels {
    job_function *update_chunks; /* on a chunk_range */
    /* Collides those of the pairs that have moved. `poses` has two for each, as they stand in an inner step. */
    void (*update_pairs)(native *self, const uint32_t *pairs, uint32_t count, const body_pose *poses, float seconds,
                         bool all_timed, uint32_t worker);
    /* `pool` is null unless all threads are to share this group. False when out of memory. */
    bool (*solve_group)(native *self, const group *solved, workspace *space, jobs *pool);
    /* Moves the group's bodies by their stored results. */
    void (*commit_results)(native *self, const group *solved);
    /* The direct solver's: the first guesses a velocity update's active set, and the second solves it. */
    void (*system_guess)(direct_system *system), (*system_solve)(direct_system *system);
    void (*factor_welds)(weld_graph *graph);
    /* Takes steps of conjugate gradients on a graph's displacements. */
    void (*relax_welds)(weld_graph *graph, weld_search *search, int steps);
};

typedef struct chunk_range {
    native *self;
    uint32_t first;
} chunk_range;

#endif
