/* The reverting of one edit. reversal.c plans and checks it, changing nothing, and revert.c carries it out. */
#ifndef SHOVE_EDIT_HISTORY_REVERSAL_H
#define SHOVE_EDIT_HISTORY_REVERSAL_H

#include "edit/history/edit.h"

typedef enum remedy { PASS_OVER, TAKE_AWAY, BRING_BACK, RESTORE } remedy;

typedef struct reversal {
    shove_world *world;
    const edit *journal;
    const char *owner;
    edit *inverse;   /* null when a failed command is taken back */
    uint8_t *plan;   /* a remedy for each change */
    row_set seating; /* the rows that say where an object is and what it rides on */
} reversal;

/* Chooses each change's remedy. False if there is nothing to do. */
bool reversal_plan(const reversal *job);
/* Whether the plan still fits the world, and the owner's budgets. */
shove_status reversal_check(const reversal *job);
/* Whether both of a joint's objects will be there. */
bool reversal_has_ends(const reversal *job, const change *it);
/* What the object is to be, standing where it was in the world. True if its place is put back. */
bool reversal_object(const reversal *job, const change *it, shove_id id, shove_object_def *def);

#endif
