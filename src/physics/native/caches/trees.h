#ifndef SHOVE_NATIVE_CACHES_TREES_H
#define SHOVE_NATIVE_CACHES_TREES_H

#include "physics/native/caches/transfer.h"

bool transfer_trees(transfer *work);

#endif
