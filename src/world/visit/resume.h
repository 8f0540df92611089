/* A save's `resume` section: what a world that is built again from the save's text lacks. */
#ifndef SHOVE_WORLD_VISIT_RESUME_H
#define SHOVE_WORLD_VISIT_RESUME_H

#include "world/visit/visit.h"

/* All of it but the ids, to be read once the things are made. Gives `archive_ok`. */
bool resume_state(shove_world *world, archive *file);

/* The seal that a section's last 8 bytes hold for the others. */
uint64_t resume_checksum(const void *bytes, size_t size);

#endif
