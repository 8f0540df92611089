/* A free assembly as one body. */
#ifndef SHOVE_NATIVE_ASSEMBLY_COMPOSITE_H
#define SHOVE_NATIVE_ASSEMBLY_COMPOSITE_H

#include "physics/native/state.h"

/* A member's mass in some frame. */
typedef struct placed_mass {
    double mass;
    dvec3 center;
    linear_map inertia; /* about that */
} placed_mass;

/* `pose` is the member's in that frame. */
placed_mass member_mass_at(const native *self, uint32_t id, shove_pose pose);
/* In the composite's frame, measured from its centre. */
placed_mass member_mass(const native *self, uint32_t id);

/* Makes the composite of an assembly whose members are current. Capacity must be reserved. It is left to be woken. */
void composite_add(native *self, uint32_t index);
/* Sets all that follows from the members' masses and their poses in the composite's frame. */
void composite_find_mass(native *self, const assembly *it);
/* Gives the composite the momentum and angular momentum of its members. */
void composite_take_momentum(native *self, const assembly *it);

#endif
