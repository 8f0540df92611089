#include "formats/hosting.h"

#include "world/errors.h"
#include "world/state.h"

bool is_stepping(shove_world *world) { return world_lasting(world)->stepping; }

const char *backend_name(const shove_world *world) { return world->backend->name; }

void fail_call(shove_world *world, const char *why) {
    world_finish(world, *why ? world_fail(world, SHOVE_INVALID, "%s", why) : fail_for_memory(world));
}
