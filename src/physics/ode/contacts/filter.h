/* Which parts collide. */
#ifndef SHOVE_ODE_CONTACTS_FILTER_H
#define SHOVE_ODE_CONTACTS_FILTER_H

#include "physics/ode/state.h"

/* What the two do when they meet; SHOVE_PAIR_NOTIFY also where one is a sensor. */
shove_pair_response ode_response(const ode_backend *self, const ode_part *a, const ode_part *b);

/* Whether the obstacle would push the part. */
static inline bool ode_blocks(const ode_backend *self, const ode_part *part, const ode_part *obstacle) {
    shove_pair_response response = ode_response(self, part, obstacle);
    return response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_B_MOVES_A;
}

/* Whether a contact moves the body. `unfelt` is the response under which it only moves the other. */
static inline bool yields(const ode_body *body, shove_pair_response response, shove_pair_response unfelt) {
    return is_free(body) && response != unfelt;
}

#endif
