/* Copying objects, with their joints and mail, within a world or into another. */
#ifndef SHOVE_EDIT_BLUEPRINTS_COPYING_H
#define SHOVE_EDIT_BLUEPRINTS_COPYING_H

#include "edit/history/edit.h"

typedef struct copy_job {
    shove_world *from, *to;
    const object_group *objects;
    shove_pose move;   /* takes poses in `from` to poses in `to` */
    const char *owner; /* whose rights and budgets make the copies */
    bool at_rest;      /* what forces move loses its velocity */
    bool unowned;      /* the copies are the level's, with full tanks */
    edit *journal;     /* hears of each new thing */
    id_array *copies;  /* empty; it gains the objects, in order */
} copy_job;

/* The error is left in `job->to`, and what was made stays in the journal. */
shove_status copy_objects(const copy_job *job);

/* `wanted`, or if that is taken, the like of "wanted#12" written to `spare`. */
const char *free_name(const shove_world *world, shove_kind kind, const char *wanted, char spare[SHOVE_MAX_TEXT + 1]);

/* Calls `set` with a copy of the map in which each id is translated. A null or empty map does nothing. */
shove_status copy_mail(shove_world *world, shove_id id, const shove_mail *map,
                       shove_status (*set)(shove_world *world, shove_id id, const shove_mail *map),
                       shove_id (*translate)(void *context, shove_id id), void *context);
/* Refuses more mail than the owner has room for. */
shove_status check_mail_room(shove_world *world, const char *owner, size_t bytes);

/* For a joint that the level's calls have stretched or moved for an owner: refuses it as the owner's own making of it
 * would be, or takes this share of what winding its springs costs. */
shove_status pay_for_refitting(shove_world *world, const char *owner, const joint *it, double share);

/* Puts an attached object on a carrier, with exactly this pose on it. */
shove_status object_seat(shove_world *world, shove_id rider, shove_id carrier, shove_pose pose);

#endif
