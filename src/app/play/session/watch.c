#include "app/play/session/watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "shove/formats.h"

enum { MOST_FILES = 1000 }; /* each is looked at twice a second */

static uint64_t signature_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return 0;
    uint64_t signature = hash_word(hash_word(1, (uint64_t)file.st_mtim.tv_sec), (uint64_t)file.st_mtim.tv_nsec);
    return hash_word(hash_word(signature, (uint64_t)file.st_size), file.st_ino);
}

static void add_file(file_watch *watch, const char *path) {
    char *copy = strdup(path);
    if (copy)
        watch->files[watch->count++] = (watched_file){copy, signature_of(path)};
}

void watch_start(file_watch *watch, const char *level, shove_world *world) {
    watch_release(watch);
    watch->files = calloc(MOST_FILES, sizeof *watch->files);
    if (!watch->files)
        return;
    add_file(watch, level);
    for (size_t i = 1; world && i < MOST_FILES && shove_level_file(world, i); i++)
        add_file(watch, shove_level_file(world, i));
}

bool watch_poll(file_watch *watch) {
    bool any = false;
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        uint64_t signature = signature_of(file->path);
        if (signature == 0 ||
            signature == file->signature) /* an editor may remove a file just before it writes it anew */
            continue;
        file->signature = signature;
        watch->changed = file->path;
        any = true;
    }
    return any;
}

void watch_release(file_watch *watch) {
    for (size_t i = 0; i < watch->count; i++)
        free(watch->files[i].path);
    free(watch->files);
    *watch = (file_watch){0};
}
