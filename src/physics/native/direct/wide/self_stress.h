#ifndef SHOVE_NATIVE_DIRECT_WIDE_SELF_STRESS_H
#define SHOVE_NATIVE_DIRECT_WIDE_SELF_STRESS_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/system.h"

/* Sets the rows' self-stress, if joints disagree. Unless one gives way, that waits until the models are `settled`. */
void WIDE(find_contradictions)(const direct_system *system, bool settled);
/* Takes out what slightly misaligned joints did to the last solution. Returns whether any velocity has changed. */
bool WIDE(relax_loops)(direct_system *system);

#endif
