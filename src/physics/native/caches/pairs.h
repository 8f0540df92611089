#ifndef SHOVE_NATIVE_CACHES_PAIRS_H
#define SHOVE_NATIVE_CACHES_PAIRS_H

#include "physics/native/caches/transfer.h"

bool transfer_pairs(transfer *work);

#endif
