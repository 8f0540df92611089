/* Which assemblies might break in this step, by bounds that cost only as much as what touches them. */
#ifndef SHOVE_NATIVE_ASSEMBLY_SUSPECTS_H
#define SHOVE_NATIVE_ASSEMBLY_SUSPECTS_H

#include "physics/native/assembly/members.h"

static inline bool is_fragile(const native *self, uint32_t id) {
    return self->fragile_assemblies && assembly_is_fragile(assembly_of(self, id));
}

/* Searches those, and breaks what `trials_judge` says. False when out of memory. */
bool suspects_break(native *self, double share);

#endif
