/* Noticing that a level or one of its scripts has changed on disk. */
#ifndef SHOVE_APP_PLAY_SESSION_WATCH_H
#define SHOVE_APP_PLAY_SESSION_WATCH_H

#include "shove/world.h"

typedef struct watched_file {
    char *path;
    uint64_t signature; /* of its time, size and identity; 0 while it is missing */
} watched_file;

/* It starts zeroed. */
typedef struct file_watch {
    watched_file *files; /* the level comes first */
    size_t count;
    const char *changed; /* the path of one that did, or null */
} file_watch;

/* Takes the level, and the other files that the world was read from, as they now are. `world` may be null. */
void watch_start(file_watch *watch, const char *level, shove_world *world);
/* Whether one has changed since the last call. */
bool watch_poll(file_watch *watch);
void watch_release(file_watch *watch);

#endif
