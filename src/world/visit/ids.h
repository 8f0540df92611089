/* Ids and class numbers in a save. */
#ifndef SHOVE_WORLD_VISIT_IDS_H
#define SHOVE_WORLD_VISIT_IDS_H

#include "world/visit/visit.h"

/* Read into a new world, this makes the things that follow get the ids that they had, and classes their numbers. Gives
 * `archive_ok`. */
bool visit_ids(shove_world *world, archive *file);

#endif
