#ifndef SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_PREPARE_H
#define SHOVE_NATIVE_ITERATIVE_JOINTS_WIDE_PREPARE_H

#include "physics/native/iterative/wide/state.h"

/* Returns each point constraint's stretch, as in joint_forces. */
wide WIDE(prepare_joints)(const solver *work, joint_batch *batch, batch_span span);

#endif
