/* Regrouping: making each component of the fused welds an assembly or a lone body. It costs in proportion to the
 * assemblies that have changed. */
#ifndef SHOVE_NATIVE_ASSEMBLY_REGROUP_H
#define SHOVE_NATIVE_ASSEMBLY_REGROUP_H

#include "physics/native/state.h"

/* Settles every unsettled body. False when out of memory, and they are then still unsettled. */
bool assemblies_regroup(native *self);
/* Reserves capacity for this many in all. */
bool assemblies_reserve(native *self, size_t count);

#endif
