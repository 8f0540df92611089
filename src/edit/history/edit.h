/* An edit is a journal of things as they were before some changes. It takes back a command that fails half way, and it
 * is what a history keeps. To revert one makes another, which does it again.
 *
 * Things are known by their original ids, since what is brought back has a new one. */
#ifndef SHOVE_EDIT_HISTORY_EDIT_H
#define SHOVE_EDIT_HISTORY_EDIT_H

#include "edit/history/keeping.h"
#include "systems/gun/group.h"

typedef enum change_kind { CHANGE_ALTERED, CHANGE_MADE, CHANGE_REMOVED } change_kind;

typedef struct change {
    shove_id original;
    change_kind kind;
    row_set rows;  /* of its table, which reverting puts back; the rest stay as they then are */
    bool reframed; /* a joint's frames or ends are to be put back too */

    settings image;      /* its descriptor; all but a joint's frames */
    shove_pose poses[2]; /* a joint's frames; or, first, an attached object's pose on its carrier */
    double length;
    shove_mail *mail, *script_state; /* only of an object that may be removed */
    const shove_shape *shape_left;   /* held: the shape that it was given, which must still be there to revert */
    size_t bytes;                    /* roughly, of all that it keeps alive */
} change;

/* A zeroed one is empty. */
typedef struct edit {
    ARRAY(change) changes;
    keymap index;
    size_t bytes;
} edit;

/* How much to note of an object. Each takes in those before it. */
typedef enum note_depth {
    NOTE_ITSELF,
    NOTE_FITTINGS, /* its joints and riders */
    NOTE_MOVING,   /* where it and all that is jointed to it are, to be put back even if they have only drifted */
    NOTE_GOING,    /* all that it takes to bring it back; a joint can be noted so too */
} note_depth;

/* It comes before a change; a thing that is noted twice keeps its first state. False when out of memory, and
 * records that. */
bool edit_note(shove_world *world, edit *journal, shove_id id, note_depth depth);

/* Makes room, so that `edit_note_made` cannot fail for this many things. */
bool edit_reserve(shove_world *world, edit *journal, size_t count);
void edit_note_made(shove_world *world, edit *journal, shove_id id);

/* After the changes: works out what they were. False if there were none. */
bool edit_settle(shove_world *world, edit *journal);
/* Adds a later edit to an earlier one, both settled, and empties the later. False, with no change, if out of memory. */
bool edit_merge(shove_world *world, edit *earlier, edit *later);
void edit_release(shove_world *world, edit *journal);

/* Null if the edit does not know the thing. */
change *edit_find(const edit *journal, shove_id original);
/* The descriptor in a change's image, with the ids that its things have now. */
void change_describe(const shove_world *world, const change *it, any_def *def);
/* The set of these attributes of an object, and that of its pose and velocities. */
#define ATTRIBUTE_ROWS(...) attribute_rows((const char *[]){__VA_ARGS__, NULL})
#define MOTION_ROWS ATTRIBUTE_ROWS("position", "rotation", "velocity", "angular_velocity")
row_set attribute_rows(const char *const *names);

/* Puts things back as a settled edit found them, with an owner's rights and budgets, and fills the empty `inverse`.
 * What others have removed, or the owner may no longer edit, is passed over; if that is everything, it gives
 * SHOVE_NOT_FOUND. SHOVE_INVALID means that things have changed too much for it ever to work. `revived` gains the
 * objects that came back. */
shove_status edit_revert(shove_world *world, const edit *journal, const char *owner, edit *inverse, id_array *revived);
/* Takes back an edit that failed half way, keeps the world's error, and empties the edit. */
void edit_abandon(shove_world *world, edit *journal);

#endif
