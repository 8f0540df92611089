/* The steps that each owner can undo and redo, and the ids of what they have brought back. */
#ifndef SHOVE_EDIT_HISTORY_HISTORY_H
#define SHOVE_EDIT_HISTORY_HISTORY_H

#include "edit/history/edit.h"

/* Whose history a step is in. The names are stored texts, or null for the level. */
typedef struct authorship {
    const char *author;
    const char *subject; /* the author, or the owner whose things the level worked on */
    bool scripted;       /* a script's steps are kept apart, so that they do not bury the player's own */
} authorship;

typedef struct undo_step {
    edit journal;
    uint64_t serial; /* rises with each step that is made, undone or redone */
} undo_step;

typedef struct step_stack {
    ARRAY(undo_step) steps;
    size_t bytes;
} step_stack;

typedef enum time_direction { BACKWARDS, FORWARDS } time_direction;

typedef struct history {
    authorship whose;
    step_stack stacks[2]; /* by direction: what can be undone, and redone */
    double last_used;     /* s of simulated time */
} history;

typedef struct chronicle {
    ARRAY(history) histories;
    uint64_t serial;
    keymap lineage; /* between the original and the present id of each living thing that was brought back */
} chronicle;

/* Makes sure that `history_record` cannot fail. False when out of memory. */
bool history_reserve(shove_world *world, chronicle *all, authorship whose);
/* Takes a settled edit as a new step, or with `merge` as more of the author's last one. Gives the step's serial. */
uint64_t history_record(shove_world *world, chronicle *all, authorship whose, edit *journal, bool merge);
/* Of the author's last step; 0 if there is none. */
uint64_t history_last_serial(const chronicle *all, authorship whose);

/* Undoes or redoes the latest step that `asker.author` may ask for: one of its own, or if the subject is another, one
 * that was made by or for the subject. */
shove_status history_travel(shove_world *world, chronicle *all, authorship asker, time_direction way,
                            id_array *revived);
/* Drops the steps that were made by or for an owner, whose name is a stored text. */
void history_forget_owner(shove_world *world, const char *owner);
/* Drops the histories of owners who have nothing, and have long done nothing: they have left. */
void history_sweep(shove_world *world, chronicle *all);
void chronicle_release(shove_world *world, chronicle *all);

/* The first makes room, so that the second cannot fail for this many things. */
bool lineage_reserve(shove_world *world, chronicle *all, size_t count);
void lineage_add(shove_world *world, chronicle *all, shove_id original, shove_id current);
void lineage_forget(chronicle *all, shove_id current);

#endif
