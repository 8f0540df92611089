/* What files need of the operating system. Paths are UTF-8 everywhere. A call that fails sets errno. */
#ifndef SHOVE_FORMATS_FILES_SYSTEM_H
#define SHOVE_FORMATS_FILES_SYSTEM_H

#include "formats/files/file.h"

/* How many bytes of the path name its folder, with the separator that ends them. */
size_t system_folder_length(const char *path);
bool system_is_absolute(const char *path);
/* Whether merely to look for the file would contact another machine, as \\host\share does on Windows. */
bool system_is_remote(const char *path);
/* The absolute path, from malloc, with no links in it and with slashes between its names. */
char *system_real_path(const char *path);
/* Respells `path` from `name` on, as the file system spells it. False where two entries differ only in letter case. */
bool system_respell(char *path, char *name);

typedef struct file_status {
    bool regular;
    uint64_t size;
    uint64_t device, index; /* together they tell one file from another; an index of 0 is unknown */
    unsigned permissions;
} file_status;

static inline bool system_same_file(const file_status *a, const file_status *b) {
    return a->index && a->index == b->index && a->device == b->device;
}

bool system_status(const char *path, file_status *status);
bool system_stream_status(FILE *stream, file_status *status);
bool system_may_write(const char *path);

/* Streams are binary. */
FILE *system_open(const char *path, bool writing);
/* Fails with EEXIST if there is such a file. It can be renamed while it is open. `like` may be null. */
FILE *system_create(const char *path, const file_status *like);
FILE *system_copy_of_stdout(void);
/* Waits until what has been flushed is on the disk. */
bool system_sync(FILE *stream);
/* Puts one file in another's place, in one step that outlasts a loss of power where the file system can. */
bool system_replace(const char *from, const char *to);
void system_remove(const char *path);
unsigned long system_process_id(void);

/* A stream whose bytes are in `text` once it is closed. They are the caller's to free, also after a failure. */
FILE *system_open_memory_stream(file_text *text);
bool system_close_memory_stream(FILE *stream, file_text *text);

#endif
