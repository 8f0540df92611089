#ifndef SHOVE_NATIVE_CACHES_ASSEMBLIES_H
#define SHOVE_NATIVE_CACHES_ASSEMBLIES_H

#include "physics/native/caches/transfer.h"

bool transfer_assemblies(transfer *work);

#endif
