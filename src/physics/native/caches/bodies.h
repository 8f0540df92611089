#ifndef SHOVE_NATIVE_CACHES_BODIES_H
#define SHOVE_NATIVE_CACHES_BODIES_H

#include "physics/native/caches/transfer.h"

bool transfer_body(transfer *work, uint32_t handle);
bool transfer_body_states(transfer *work);

#endif
