/* The entry points that add, redefine and remove bodies. */
#ifndef SHOVE_NATIVE_ENTRY_BODIES_H
#define SHOVE_NATIVE_ENTRY_BODIES_H

#include "physics/native/state.h"

shove_status native_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id);
shove_status native_redefine_body(void *backend, shove_body id, const shove_body_def *def);
void native_remove_body(void *backend, shove_body id);
/* Gives the parts new proxies, so that all their pairs are made afresh, and wakes the body. Capacity must be
 * reserved. */
void parts_renew(native *self, uint32_t id);
shove_status native_refilter(void *backend, shove_body id);

#endif
