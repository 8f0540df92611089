/* Copies of the whole state, for snapshots. */
#ifndef SHOVE_NATIVE_COPY_H
#define SHOVE_NATIVE_COPY_H

#include "physics/native/state.h"

size_t native_save(void *backend, void *buffer, size_t capacity);
shove_status native_restore(void *backend, const void *buffer);

/* Frees every array that lasts from step to step, and leaves it empty. */
void lasting_arrays_release(native *self);
/* Gives back the real memory behind their unused capacity, unless it is the host's. */
void lasting_arrays_shed(native *self);
/* Leaves them empty without freeing them: a copy of the struct has them. */
void lasting_arrays_forget(native *self);
/* Call when the state is replaced: drops what was worked out from the old one. */
void native_forget_step(native *self);

#endif
