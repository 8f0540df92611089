/* Equal, parallel cranks keep their rod from turning against their frame. At a dead centre, where all lie in one line,
 * their joints say so only to second order, and the least gap lets the rod tip into a jam. A rigid linkage would go on
 * as it came. So while it is that near, a tie says so outright: a joint of one row, which lasts for one step. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_DEAD_CENTRES_H
#define SHOVE_NATIVE_DIRECT_ROWS_DEAD_CENTRES_H

#include "physics/native/direct/system.h"

/* Scratch for the search, which is not read afterwards, and for the ties' rules. */
typedef struct tie_scratch {
    uint32_t *last_cranks; /* for each body */
    uint32_t *next_cranks; /* for each end of each joint */
    joint *rules;
} tie_scratch;

/* A loop has at least two cranks of two joints each, and a crank is tied once. Any beyond these go untied. */
static inline size_t most_ties(size_t joints) { return joints < 4 ? 0 : joints / 2; }

/* Call when the joints are loaded and their loops found, and before any contact is. Adds the ties to the joints. */
void dead_centres_tie(direct_system *system, const tie_scratch *scratch);

#endif
