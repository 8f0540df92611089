/* The entry points that read and change how a body moves. */
#ifndef SHOVE_NATIVE_ENTRY_MOTION_H
#define SHOVE_NATIVE_ENTRY_MOTION_H

#include "physics/backend.h"

void native_get_state(const void *backend, shove_body id, shove_body_state *state);
shove_pose native_previous_pose(const void *backend, shove_body id);
void native_set_pose(void *backend, shove_body id, const shove_pose *pose);
void native_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 spin);
void native_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque);
void native_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse);
bool native_is_asleep(const void *backend, shove_body id);
void native_wake(void *backend, shove_body id);
void native_set_stopped(void *backend, shove_body id, bool stopped);
void native_set_sleep(void *backend, bool allowed);

#endif
