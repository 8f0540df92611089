/* Breaking joints within the step that overloads them.
 *
 * An island in which something can break is on trial: it is solved, but not yet moved. If a joint has carried more than
 * its strength, it becomes a brake that passes just that strength, and the island is solved again. */
#ifndef SHOVE_NATIVE_BREAKING_TRIALS_H
#define SHOVE_NATIVE_BREAKING_TRIALS_H

#include "physics/native/state.h"

/* Puts the islands on trial that need it. False when out of memory. */
bool trials_mark(native *self);
/* Call once those are solved. Breaks the joints that would give way first, and those within `share` of them: with 1,
 * only one joint of an island and one cut of an assembly. If there are any, `broke` is set, and the islands that they
 * leave alone are marked as stored. False when out of memory. */
bool trials_judge(native *self, double share, bool *broke);

#endif
