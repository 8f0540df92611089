/* The one walk through a world's state. With an archive it gives the hash, writes the `resume` section of a save, or
 * reads that into a world that has been built again from the save's text. The world visits its own, and then each
 * system. */
#ifndef SHOVE_WORLD_VISIT_VISIT_H
#define SHOVE_WORLD_VISIT_VISIT_H

#include "base/archive.h"
#include "world/errors.h"

#define MOST_LENGTH 1e12 /* m and m/s: the limit of what is read */

/* Gives `archive_ok`. It leaves out what only the back end knows. */
bool visit_world(shove_world *world, archive *file);

/* Pieces for a system's `visit`. */

/* An object, or null for none or after a failure. */
object *visit_object(const shove_world *world, archive *file, uint32_t slot);
void visit_direction(archive *file, dvec3 *direction);
/* When reading, gives the object this attribute with no further effect. */
void visit_put(shove_world *world, archive *file, object *it, const char *name, shove_value value);
/* Not for reading: the slots of a list, from this one on, and then 0. */
void visit_slots(archive *file, const registry *all, size_t link_offset, uint32_t slot);
/* The order of a list whose members are known. */
void visit_order(archive *file, const registry *all, size_t link_offset, uint32_t *first);

/* Whether a save can continue bit for bit. If not, the back end starts afresh on loading, and what only mirrors its
 * state (which bodies are stopped or overlap, and the order of lists) is neither saved nor hashed. */
static inline bool resumes_exactly(const shove_world *world) { return world->backend->transfer_caches != NULL; }

#endif
