/* Bodies: making, changing and reading them (bodies.c), and who runs (activity.c). The
 * functions that take `void *` are the back end's entry points. */
#ifndef SHOVE_NATIVE_BODIES_H
#define SHOVE_NATIVE_BODIES_H

#include "physics/native/parts.h"

/* Its weight and the force on it, in N. Beyond 2e19, its square would make it infinite. */
static inline float body_load(const native *self, uint32_t id) {
    const body_mass *mass = &self->masses.items[id];
    vec3 load = vec3_add_scaled(mass->force, self->gravity, mass->gravity_scale * self->efforts.items[id].mass);
    return minf(vec3_length(load), 2e19f);
}

/* Room for this many in all. */
bool bodies_reserve(native *self, size_t count);
/* A static body without parts. False when out of memory. */
bool body_add_bare(native *self, shove_pose pose, uint32_t *id);
/* It has no parts and no joints. */
void body_free(native *self, uint32_t id);
void body_set_inertia(body_mass *mass, const double tensor[3][3]);
/* Solves inertia * spin = impulse in world axes, with the locked axes left out. */
dvec3 spin_from_impulse(const body_mass *mass, quat turn, dvec3 impulse);
/* Within the API's limits. It wakes nothing. */
void body_store_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin);
/* Its forces are for this step only. */
void body_list_forced(native *self, uint32_t id);
void body_place(native *self, uint32_t id, dvec3 origin, quat turn);
shove_status native_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id);
shove_status native_redefine_body(void *backend, shove_body id, const shove_body_def *def);
void native_remove_body(void *backend, shove_body id);
void native_get_state(const void *backend, shove_body id, shove_body_state *state);
shove_pose native_previous_pose(const void *backend, shove_body id);
void native_set_pose(void *backend, shove_body id, const shove_pose *pose);
void native_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 spin);
void native_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque);
void native_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse);
/* Ends the forces that were for one step. */
void bodies_clear_forces(native *self);

/* After any change to a body: it runs if it can, and whatever touches it or is jointed to it will wake. */
void body_changed(native *self, uint32_t id);
/* Wakes a sleeper and its whole island. Does nothing to other bodies. */
void body_wake(native *self, uint32_t id);
void body_sleep(native *self, uint32_t id);
/* Puts a body that is in neither list into the one that it belongs in. */
void body_enlist(native *self, uint32_t id);
/* Takes a body out of the awake and driven lists. */
void body_halt(native *self, uint32_t id);
void bodies_rest_disturbed(native *self);
bool native_is_asleep(const void *backend, shove_body id);
void native_wake(void *backend, shove_body id);
void native_set_stopped(void *backend, shove_body id, bool stopped);
void native_set_sleep(void *backend, bool allowed);

#endif
