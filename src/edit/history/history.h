/* The steps that each owner can undo and redo. */
#ifndef SHOVE_EDIT_HISTORY_HISTORY_H
#define SHOVE_EDIT_HISTORY_HISTORY_H

#include "edit/history/journal.h"
#include "edit/state.h"
#include "systems/owners/rights/principal.h"

/* Whose history a step is in. The names are stored texts, or null for the level. */
typedef struct authorship {
    const char *author;
    const char *subject; /* the author, or the owner whose things the level worked on */
    bool scripted;       /* a script's steps are kept apart, so that they do not bury the player's own */
} authorship;

typedef struct undo_step {
    edit_journal journal;
    uint64_t serial; /* rises with each step that is made, undone or redone */
} undo_step;

typedef struct step_stack {
    undo_step_array steps;
    size_t bytes;
} step_stack;

typedef enum time_direction { BACKWARDS, FORWARDS } time_direction;

typedef struct history {
    authorship whose;
    step_stack stacks[2]; /* by direction: what can be undone, and redone */
    double last_used;     /* s of simulated time */
} history;

/* Makes sure that `history_record` cannot fail, and starts no history. False when out of memory. */
bool history_reserve(shove_world *world, authorship whose);
/* Takes a closed journal as a new step, or with `merge` as more of the author's last one. Gives the step's serial. */
uint64_t history_record(shove_world *world, authorship whose, edit_journal *journal, bool merge);
/* Of the author's last step; 0 if there is none. */
uint64_t history_last_serial(const shove_world *world, authorship whose);

/* Undoes or redoes the latest step that the principal, who is `asker.author`, may ask for: one of its own, or if the
 * subject is another, one that was made by or for the subject. A refusal leaves the histories as they were, except that
 * a step which can never be reverted is dropped: it would bar the way to all before it. */
shove_status history_revert(const principal *who, authorship asker, time_direction way, id_array *revived);
/* Drops the steps that were made by or for an owner, whose name is a stored text. */
void history_forget_owner(shove_world *world, const char *owner);
/* Drops the histories of owners who have nothing, and have long done nothing: they have left. */
void history_collect(shove_world *world);

#endif
