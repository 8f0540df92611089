#ifndef SHOVE_NATIVE_CACHES_JOINTS_H
#define SHOVE_NATIVE_CACHES_JOINTS_H

#include "physics/native/caches/transfer.h"

bool transfer_joints(transfer *work, const shove_handles *handles);

#endif
