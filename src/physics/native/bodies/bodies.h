/* A body's own records: its slot, mass, pose and velocities. Nothing here wakes a body. */
#ifndef SHOVE_NATIVE_BODIES_BODIES_H
#define SHOVE_NATIVE_BODIES_BODIES_H

#include "physics/native/state.h"

/* Its weight and the force on it, in N. */
static inline float body_load(const native *self, uint32_t id) {
    const body_mass *mass = &self->masses.items[id];
    vec3 load = vec3_add_scaled(mass->force, self->gravity, mass->gravity_scale * self->efforts.items[id].mass);
    return minf(vec3_length(load), MOST_LOAD);
}

/* Reserves capacity for this many in all. */
bool bodies_reserve(native *self, size_t count);
/* Both add a static body without parts, the first yet to be placed. False when out of memory. */
bool body_add_blank(native *self, uint32_t *id);
bool body_add_bare(native *self, shove_pose pose, uint32_t *id);
/* Takes a body out of the awake and driven lists. */
void body_halt(native *self, uint32_t id);
/* It has no parts and no joints. */
void body_free(native *self, uint32_t id);

/* Sets all that the definition says but its forces and surfaces. */
void body_apply_def(native *self, uint32_t id, const shove_body_def *def);
void body_set_inertia(body_mass *mass, const double tensor[3][3]);
void body_place(native *self, uint32_t id, dvec3 origin, quat turn);

/* Both leave out the locked axes. The second also keeps within the API's limits. */
void body_write_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin);
void body_store_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin);
/* Solves inertia * spin = impulse in world axes, with the locked axes left out. */
dvec3 spin_from_impulse(const body_mass *mass, quat turn, dvec3 impulse);
void body_apply_impulse(native *self, uint32_t id, dvec3 impulse, dvec3 angular_impulse);

/* Its forces are for this step only. */
void body_list_forced(native *self, uint32_t id);
/* Ends the forces that were for one step. */
void bodies_clear_forces(native *self);

#endif
