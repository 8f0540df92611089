/* What it takes to make a thing again from its description, be it as a copy or for an undo. */
#ifndef SHOVE_EDIT_RESTORING_H
#define SHOVE_EDIT_RESTORING_H

#include "world/errors.h"

/* `wanted`, or if that is taken, the like of "wanted#12" written to `spare`. */
const char *free_name(const shove_world *world, shove_kind kind, const char *wanted, char spare[SHOVE_MAX_TEXT + 1]);

/* Calls `set` with a copy of the map in which each id is translated. A null or empty map does nothing. */
shove_status copy_mail(shove_world *world, shove_id id, const shove_mail *map,
                       shove_status (*set)(shove_world *world, shove_id id, const shove_mail *map),
                       shove_id (*translate)(void *context, shove_id id), void *context);

/* Puts an attached object on a carrier, with exactly this pose on it. */
shove_status object_mount(shove_world *world, shove_id rider, shove_id carrier, shove_pose pose);

#endif
