#ifndef SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_ROWS_H
#define SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_ROWS_H

#include "physics/native/iterative/wide/state.h"

void WIDE(prepare_rows)(const solver *work, joint_batch *batch, wide traits, wquat turn_a, wquat turn_b);

#endif
