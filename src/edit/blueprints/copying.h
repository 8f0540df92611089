/* Copying objects, with their joints and mail, within a world or into another. */
#ifndef SHOVE_EDIT_BLUEPRINTS_COPYING_H
#define SHOVE_EDIT_BLUEPRINTS_COPYING_H

#include "edit/history/journal.h"
#include "systems/owners/rights/principal.h"

typedef struct copy_job {
    shove_world *from;
    const principal *who; /* whose rights and budgets make the copies, in its world */
    const object_group *objects;
    shove_pose move;       /* takes poses in `from` to those of the copies */
    bool at_rest;          /* what forces move loses its velocity */
    bool unowned;          /* the copies are the level's, with full tanks */
    edit_journal *journal; /* hears of each new thing */
    id_array *copies;      /* empty; it gains the objects, in order */
} copy_job;

/* It checks every copy before it makes one. The error is left in the principal's world, and if memory runs out, what
 * was made stays in the journal. */
shove_status copy_objects(const copy_job *job);

#endif
