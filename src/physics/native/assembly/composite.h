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

/* Makes the composite of an assembly whose members are current. Room must be reserved. It is left to be woken. */
void composite_add(native *self, uint32_t index);
/* Sets all that follows from the members' masses and their poses in the composite's frame. */
void composite_find_mass(native *self, const assembly *it);
/* Gives the composite the momentum and angular momentum of its members. */
void composite_take_momentum(native *self, const assembly *it);

/* I + m (r.r - r r^T): the parallel axis theorem. */
static inline void add_point_inertia(linear_map *inertia, double mass, dvec3 r) {
    dvec3 m = dvec3_scale(r, mass);
    inertia->x = dvec3_add(inertia->x, (dvec3){m.y * r.y + m.z * r.z, -m.x * r.y, -m.x * r.z});
    inertia->y = dvec3_add(inertia->y, (dvec3){-m.x * r.y, m.x * r.x + m.z * r.z, -m.y * r.z});
    inertia->z = dvec3_add(inertia->z, (dvec3){-m.x * r.z, -m.y * r.z, m.x * r.x + m.y * r.y});
}

static inline void add_scaled_map(linear_map *sum, const linear_map *added, double scale) {
    *sum = (linear_map){dvec3_add_scaled(sum->x, added->x, scale), dvec3_add_scaled(sum->y, added->y, scale),
                        dvec3_add_scaled(sum->z, added->z, scale)};
}

#endif
