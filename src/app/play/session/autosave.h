/* Autosaves. Each is a save, NAME.json, beside NAME.lock, which holds the path of the level that it came from. A window
 * keeps its lock file locked, so an autosave whose lock can be taken was left by one that ended before it could ask. */
#ifndef SHOVE_APP_PLAY_SESSION_AUTOSAVE_H
#define SHOVE_APP_PLAY_SESSION_AUTOSAVE_H

#include "app/play/session/folders.h"
#include "shove/formats.h"

/* It starts zeroed, which is none. */
typedef struct autosave_file {
    file_path path, level;
    bool locked;
    int lock; /* a descriptor, while it is locked */
} autosave_file;

/* Writes the world over the autosave, or to a new one. The listener in `save` hears why it could not. */
bool autosave_write(autosave_file *autosave, shove_world *world, const char *level, const shove_save_def *save);
/* Takes the newest autosave that no window has. False if there is none. */
bool autosave_claim(autosave_file *autosave);
/* How many seconds ago it was written. */
double autosave_age(const autosave_file *autosave);
/* Each leaves none. The first keeps the files, for a later window to claim. */
void autosave_leave(autosave_file *autosave);
void autosave_delete(autosave_file *autosave);

#endif
