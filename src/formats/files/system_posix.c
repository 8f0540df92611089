#define _GNU_SOURCE /* realpath, fopencookie */
#include "formats/files/system.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

size_t system_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

bool system_is_absolute(const char *path) { return path[0] == '/'; }

bool system_is_remote(const char *path) {
    (void)path;
    return false;
}

char *system_real_path(const char *path) { return realpath(path, NULL); }

/* Respells the last name of `path`, which starts at `name`, as its folder spells it. Returns how many entries fit. */
static int match_case(char *path, char *name) {
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    if (!folder)
        return 0;
    int matches = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcasecmp(entry->d_name, name) == 0 && matches++ == 0)
            memcpy(name, entry->d_name, strlen(name));
    closedir(folder);
    return matches;
}

bool system_respell(char *path, char *name) {
    struct stat status;
    if (stat(path, &status) == 0 || errno != ENOENT)
        return true;
    for (;;) {
        char *end = name + strcspn(name, "/\\");
        bool last = *end == '\0';
        *end = '\0';
        if (end > name && stat(path, &status) != 0 && match_case(path, name) > 1)
            return false;
        if (last)
            return true;
        *end = '/';
        name = end + 1;
    }
}

static bool convert_status(int outcome, const struct stat *found, file_status *status) {
    if (outcome == 0)
        *status = (file_status){S_ISREG(found->st_mode), (uint64_t)found->st_size, found->st_dev, found->st_ino,
                                found->st_mode & 0777};
    return outcome == 0;
}

bool system_status(const char *path, file_status *status) {
    struct stat found;
    return convert_status(stat(path, &found), &found, status);
}

bool system_stream_status(FILE *stream, file_status *status) {
    struct stat found;
    return convert_status(fstat(fileno(stream), &found), &found, status);
}

bool system_may_write(const char *path) { return access(path, W_OK) == 0; }

FILE *system_open(const char *path, bool writing) { return fopen(path, writing ? "wb" : "rb"); }

static FILE *stream_for(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

FILE *system_create(const char *path, const file_status *like) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    if (like)
        fchmod(descriptor, like->permissions);
    FILE *stream = stream_for(descriptor);
    if (!stream)
        unlink(path);
    return stream;
}

FILE *system_copy_of_stdout(void) { return stream_for(dup(STDOUT_FILENO)); }

bool system_sync(FILE *stream) { return fsync(fileno(stream)) == 0; }

static void sync_folder_of(const char *path) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)system_folder_length(path), path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

bool system_replace(const char *from, const char *to) {
    if (rename(from, to) != 0)
        return false;
    sync_folder_of(to);
    return true;
}

void system_remove(const char *path) { unlink(path); }

unsigned long system_process_id(void) { return (unsigned long)getpid(); }

#ifdef __GLIBC__
/* glibc's open_memstream drops what it has no memory for, and notes no error. The room is a power of two. */
static ssize_t append_bytes(void *cookie, const char *bytes, size_t size) {
    file_text *text = cookie;
    size_t room = 1;
    while (room <= text->length)
        room *= 2;
    if (text->length + size >= room) {
        while (room <= text->length + size)
            room *= 2;
        char *grown = realloc(text->bytes, room);
        if (!grown)
            return 0;
        text->bytes = grown;
    }
    memcpy(text->bytes + text->length, bytes, size);
    text->bytes[text->length += size] = '\0';
    return (ssize_t)size;
}

/* Only `ftell` seeks. */
static int tell(void *text, off64_t *offset, int whence) {
    *offset = (off64_t)((file_text *)text)->length;
    return whence == SEEK_CUR ? 0 : -1;
}

FILE *system_open_memory_stream(file_text *text) {
    *text = (file_text){calloc(1, 1)};
    return text->bytes ? fopencookie(text, "w", (cookie_io_functions_t){.write = append_bytes, .seek = tell}) : NULL;
}
#else
FILE *system_open_memory_stream(file_text *text) { return open_memstream(&text->bytes, &text->length); }
#endif

bool system_close_memory_stream(FILE *stream, file_text *text) {
    bool whole = !ferror(stream);
    return fclose(stream) == 0 && whole && text->bytes;
}
#endif
