#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_COUPLING_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_COUPLING_H

#include "physics/native/iterative/wide/state.h"

/* What a group's systems do between its passes. MARK notes the velocities before the last step's impulses
 * are applied, and GUESS follows that. SUBSTEP comes before the bodies advance, and SHOW after. */
typedef enum coupling_pass {
    COUPLING_MARK,
    COUPLING_GUESS,
    COUPLING_SUBSTEP,
    COUPLING_SHOW,
    COUPLING_RELAX,
    COUPLING_FINISH
} coupling_pass;

void WIDE(couple_systems)(const solver *work, coupling_pass pass);
/* False when out of memory. */
bool WIDE(begin_systems)(const solver *work);

#endif
