/* A journal has things as they were before some changes. A history keeps it, and it also takes back a command that runs
 * out of memory half way. To revert one makes another, which does the changes again.
 *
 * Things are known by their original ids, since what is brought back has a new one. */
#ifndef SHOVE_EDIT_HISTORY_JOURNAL_H
#define SHOVE_EDIT_HISTORY_JOURNAL_H

#include "systems/gun/group.h"

typedef enum entry_kind { ENTRY_ALTERED, ENTRY_MADE, ENTRY_REMOVED } entry_kind;

typedef struct journal_entry {
    shove_id original;
    entry_kind kind;
    row_set rows;        /* of its table, which reverting puts back; the rest stay as they then are */
    bool frames_changed; /* a joint's frames or ends are to be put back too */

    settings image;      /* its descriptor; all but a joint's frames */
    shove_pose poses[2]; /* a joint's frames; or, first, an attached object's pose on its carrier */
    double length;
    shove_mail *mail, *script_state; /* only of an object that may be removed */
    const shove_shape *new_shape;    /* held: the shape that it was given, which must still be there to revert */
    size_t bytes;                    /* roughly, of all that it keeps alive */
} journal_entry;

/* A zeroed one is empty. */
typedef struct edit_journal {
    ARRAY(journal_entry) entries;
    keymap index;
    size_t bytes;
} edit_journal;

/* How much to note of an object. Each takes in those before it. */
typedef enum note_depth {
    NOTE_ITSELF,
    NOTE_LINKS,    /* its joints and riders */
    NOTE_MOVING,   /* where it and all that is jointed to it are, to be put back even if they have only drifted */
    NOTE_REMOVING, /* all that it takes to bring it back; a joint can be noted so too */
} note_depth;

/* It comes before a change; a thing that is noted twice keeps its first state. False when out of memory, and
 * records that. */
bool journal_note(shove_world *world, edit_journal *journal, shove_id id, note_depth depth);

/* Makes room, so that `journal_note_made` cannot fail for this many things. */
bool journal_reserve(shove_world *world, edit_journal *journal, size_t count);
void journal_note_made(shove_world *world, edit_journal *journal, shove_id id);

/* After the changes: works out what they were. False if there were none. */
bool journal_close(shove_world *world, edit_journal *journal);
/* Adds a later journal to an earlier one, both closed, and empties the later. False, with no change, if out of memory.
 */
bool journal_merge(shove_world *world, edit_journal *earlier, edit_journal *later);
void journal_release(shove_world *world, edit_journal *journal);

/* Null if the journal does not know the thing. */
journal_entry *journal_find(const edit_journal *journal, shove_id original);
/* The descriptor in an entry's image, with the ids that its things have now. */
void entry_describe(const shove_world *world, const journal_entry *it, any_def *def);
/* The set of these attributes of an object, and that of its pose and velocities. */
#define ATTRIBUTE_ROWS(...) attribute_rows((const char *[]){__VA_ARGS__, NULL})
#define MOTION_ROWS ATTRIBUTE_ROWS("position", "rotation", "velocity", "angular_velocity")
row_set attribute_rows(const char *const *names);

#endif
