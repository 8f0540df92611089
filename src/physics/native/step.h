/* One step of the native back end. */
#ifndef SHOVE_NATIVE_STEP_H
#define SHOVE_NATIVE_STEP_H

#include "physics/backend.h"

shove_status native_step(void *backend, double seconds, shove_vec3 gravity);
shove_status native_prepare(void *backend);

#endif
