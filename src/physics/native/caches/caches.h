/* The back end's part of a save's `resume` section.
 *
 * A world that is loaded has the same bodies and joints as the one that was saved, but under other numbers and with no
 * history. Reading builds the state afresh under the saved numbers. Shapes, masses, surfaces and what is joined to what
 * come from the loaded world; only numbers and orders come from the file, and each is checked. */
#ifndef SHOVE_NATIVE_CACHES_CACHES_H
#define SHOVE_NATIVE_CACHES_CACHES_H

#include "base/archive.h"

shove_status native_transfer_caches(void *backend, shove_archive *file, const shove_handles *handles);

#endif
