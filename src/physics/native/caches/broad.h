#ifndef SHOVE_NATIVE_CACHES_BROAD_H
#define SHOVE_NATIVE_CACHES_BROAD_H

#include "physics/native/caches/transfer.h"

/* While reading, once the broad phase is read. */
bool proxy_was_retired(const native *self, uint32_t id);
bool transfer_broad_phase(transfer *work);

#endif
