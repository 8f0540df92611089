#define _DEFAULT_SOURCE /* flock, realpath */
#include "app/play/session/autosave.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The two extensions have the same length. */
static file_path lock_path(file_path autosave) {
    size_t length = strlen(autosave.text);
    if (length >= sizeof "json")
        memcpy(autosave.text + length - strlen("json"), "lock", sizeof "lock");
    return autosave;
}

static bool take_lock(autosave_file *autosave, file_path path, int flags) {
    int lock = open(lock_path(path).text, O_RDWR | O_CREAT | O_CLOEXEC | flags, 0600);
    if (lock < 0)
        return false;
    /* On a file system without locks, it is better to offer a running window's autosave than to have none. */
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return false;
    }
    *autosave = (autosave_file){.path = path, .locked = true, .lock = lock};
    return true;
}

/* Names sort by time. */
static bool create(autosave_file *autosave, const char *level) {
    struct timespec now;
    struct tm date;
    char stamp[32], name[96];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &date));
    snprintf(name, sizeof name, "%s-%09ld-%ld.json", stamp, now.tv_nsec, (long)getpid());
    file_path folder = autosaves_folder();
    if (!folder_make(folder.text) || !take_lock(autosave, path_join(folder.text, name), O_EXCL))
        return false;
    char *absolute = realpath(level, NULL);
    autosave->level = path_from(absolute ? absolute : level);
    free(absolute);
    return write(autosave->lock, autosave->level.text, strlen(autosave->level.text)) >= 0;
}

bool autosave_write(autosave_file *autosave, shove_world *world, const char *level, const shove_save_def *save) {
    if (autosave->locked || create(autosave, level))
        return shove_save_level(world, autosave->path.text, save);
    char text[sizeof(file_path) + 128];
    const char *reason = strerror(errno);
    snprintf(text, sizeof text, "%s: cannot be written: %s", autosaves_folder().text, reason);
    save->on_message(save->context, SHOVE_ERROR, text);
    return false;
}

bool autosave_claim(autosave_file *autosave) {
    folder_listing listing = {0};
    folder_list(&listing, autosaves_folder());
    for (size_t i = listing.count; i > 0 && !autosave->locked; i--)
        take_lock(autosave, folder_listing_path(&listing, i - 1), 0);
    folder_listing_release(&listing);
    if (autosave->locked && read(autosave->lock, autosave->level.text, sizeof autosave->level.text - 1) <= 0)
        autosave->level = path_from("unnamed.json");
    return autosave->locked;
}

double autosave_age(const autosave_file *autosave) {
    struct stat file;
    return stat(autosave->path.text, &file) == 0 ? difftime(time(NULL), file.st_mtime) : 0;
}

void autosave_leave(autosave_file *autosave) {
    if (autosave->locked)
        close(autosave->lock);
    *autosave = (autosave_file){0};
}

void autosave_delete(autosave_file *autosave) {
    if (autosave->locked) {
        unlink(autosave->path.text);
        unlink(lock_path(autosave->path).text);
    }
    autosave_leave(autosave);
}
