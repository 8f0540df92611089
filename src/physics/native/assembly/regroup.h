/* Regrouping: finding which welds are fused and what they connect (components.c), and making each such component an
 * assembly or a lone body (regroup.c). It costs in proportion to the assemblies that have changed. */
#ifndef SHOVE_NATIVE_ASSEMBLY_REGROUP_H
#define SHOVE_NATIVE_ASSEMBLY_REGROUP_H

#include "physics/native/native.h"

/* Settles every unsettled body. False when out of memory, and they are then still unsettled. */
bool assemblies_regroup(native *self);
/* Room for this many in all. */
bool assemblies_reserve(native *self, size_t count);

/* Unsettles all that the unsettled bodies are in an assembly with, or may fuse with. */
void components_gather(native *self);
/* Fills the scratch's components and order, with each component's root first, and moves each body to just where its
 * welds put it. Every unsettled body must be current, and the scratch must have room for them all. */
void components_find(native *self);

#endif
