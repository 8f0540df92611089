/* What the reverting of one journal is to do to each thing. */
#ifndef SHOVE_EDIT_HISTORY_PLAN_H
#define SHOVE_EDIT_HISTORY_PLAN_H

#include "edit/history/journal.h"
#include "systems/owners/rights/principal.h"

typedef enum revert_action { REVERT_SKIP, REVERT_REMOVE, REVERT_RECREATE, REVERT_RESTORE } revert_action;

typedef struct reversal {
    shove_world *world;
    const edit_journal *journal;
    const principal *who;
    edit_journal *inverse; /* null when a failed command is taken back */
    uint8_t *plan;         /* an action for each entry; null before they are chosen */
    row_set placement;     /* the rows that say where an object is and what it rides on */
} reversal;

/* Chooses each entry's action. False if there is nothing to do. */
bool reversal_plan(const reversal *job);
/* Its answer alone, which takes no memory. */
bool anything_to_revert(const principal *who, const edit_journal *journal);
/* For any thing, whether or not the journal knows it. */
revert_action planned_for(const reversal *job, shove_id id);
/* Whether both of a joint's objects will be there. */
bool reversal_has_ends(const reversal *job, const journal_entry *it);
/* Whether the object was removed, and can come back unchanged: a rider whose carrier has gone cannot. */
bool returns_as_it_was(const reversal *job, const journal_entry *it);
/* What the object is to be, standing where it was in the world. True if its place is put back. */
bool reversal_object(const reversal *job, const journal_entry *it, shove_id id, shove_object_def *def);
/* The joint as it was, with its frames. */
void reversal_joint(const reversal *job, const journal_entry *it, shove_joint_def *def);
/* Who puts a field back: the owner, if it could set that field itself, and else the level. Null if nobody does. */
const principal *restorer_of(const reversal *job, const shove_field *field, const principal *level);

#endif
