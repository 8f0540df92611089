/* Attaching a system to a living world. It shows nothing of the world, so that any library can use it. */
#ifndef SHOVE_WORLD_EXTENSIONS_H
#define SHOVE_WORLD_EXTENSIONS_H

#include "world/system.h"

/* `row` is the extension's own memory, and stays in use until it is detached or its `release` hook is called. */
void extension_attach(shove_world *world, system_row *row, const system_def *def, void *state);
void extension_detach(shove_world *world, system_row *row);
/* Null while it is not attached. */
void *extension_state(const shove_world *world, const system_def *def);

#endif
