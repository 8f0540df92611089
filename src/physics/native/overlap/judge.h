#ifndef SHOVE_NATIVE_OVERLAP_JUDGE_H
#define SHOVE_NATIVE_OVERLAP_JUDGE_H

#include "physics/native/overlap/overlap.h"

/* False when out of memory. */
bool overlap_judge(native *self, overlap *found);

#endif
