#ifndef SHOVE_NATIVE_DIRECT_WIDE_LINEAR_SOLVE_H
#define SHOVE_NATIVE_DIRECT_WIDE_LINEAR_SOLVE_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/system.h"

KERNEL void add_to_solution(const direct_system *system, const constraint *it, spatial impulse) {
    for (int end = 0; end < 2; end++) {
        if (!is_free_body(system, it->ends[end]))
            continue;
        spatial *sum = &system->matrix.solution[it->ends[end] - system->bodies];
        spatial applied = impulse_from_arm(impulse, &it->arms[end]);
        *sum = end ? spatial_add(*sum, applied) : spatial_sub(*sum, applied);
    }
}

/* Builds H from the bodies' inertias and the rows' slopes, and factors it. */
void WIDE(system_factor)(direct_system *system);
/* Turns the matrix's `solution` from impulses into velocities. */
void WIDE(system_substitute)(const direct_system *system);
/* Finds the velocities and impulses for the present lines. */
void WIDE(system_solve_linear)(direct_system *system);

#endif
