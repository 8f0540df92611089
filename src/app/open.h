/* Opening the FILE of a command: a level, a save or a glTF scene, with its scripts. */
#ifndef SHOVE_APP_OPEN_H
#define SHOVE_APP_OPEN_H

#include "shove/formats.h"

/* Gets each line that a script prints, and each script's error. The text is the user's, so escape it for where it goes.
 */
typedef struct script_listener {
    void (*on_line)(void *context, bool is_error, const char *text);
    void *context;
} script_listener;

/* Loads the file and starts its scripts, which end with the world. Null after an error, which has gone to the
 * `on_message` of `load`. The listener must outlast the world. */
shove_world *open_world(const char *path, const shove_load_def *load, script_listener *listener);

/* The second half of that, for a world that was loaded from the file `path`. `timed` keeps the limit on time. */
bool start_scripts(shove_world *world, const char *path, const shove_load_def *load, bool timed,
                   script_listener *listener);

#endif
