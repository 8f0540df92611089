/* Finds the straight path along which a body can leave another. */
#ifndef SHOVE_ODE_OVERLAP_PATHS_H
#define SHOVE_ODE_OVERLAP_PATHS_H

#include "physics/ode/state.h"

typedef struct found_path {
    dvec3 direction;
    double distance;           /* m; 0 if it is clear already, or has no path */
    uint32_t part, other_part; /* two that block each other */
    bool on_sheet;             /* as in `ode_escape` */
    dvec3 exit;
} found_path;

/* `from` is SHOVE_NO_BODY for all that is static. `hint` is one direction to try, or 0. All that is under a heightfield
 * counts as in it, unless the body has a roof or a floor there, as in a cave. */
found_path ode_find_path(ode_backend *self, ode_body *body, shove_body from, dvec3 hint);

#endif
