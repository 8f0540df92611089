/* The entry points for constraints. */
#ifndef SHOVE_NATIVE_ENTRY_JOINTS_H
#define SHOVE_NATIVE_ENTRY_JOINTS_H

#include "physics/backend.h"

shove_status native_add_constraint(void *backend, const shove_constraint_def *def, shove_constraint *id);
void native_redefine_constraint(void *backend, shove_constraint id, const shove_constraint_def *def);
void native_remove_constraint(void *backend, shove_constraint id);
void native_constraint_load(const void *backend, shove_constraint id, shove_vec3 *force, shove_vec3 *torque);

#endif
