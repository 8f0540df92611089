#include "formats/files/system.h"
#include "formats/files/temporaries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* In the target's folder, because a rename cannot cross file systems. Null with errno set. */
static FILE *create_temporary(output_file *file, const file_status *like) {
    int folder_length = (int)system_folder_length(file->target);
    size_t size = (size_t)folder_length + 64;
    char *path = malloc(size);
    for (unsigned attempt = 0; path; attempt++) {
        snprintf(path, size, "%.*s.shove-%lu-%u.part", folder_length, file->target, system_process_id(), attempt);
        temporaries_add(path); /* before it exists, so that no signal can come between */
        FILE *stream = system_create(path, like);
        if (stream) {
            file->temporary = path;
            return stream;
        }
        temporaries_remove(path);
        if (errno != EEXIST)
            break;
    }
    free(path);
    return NULL;
}

static void forget_temporary(output_file *file) {
    temporaries_remove(file->temporary);
    free(file->temporary);
    file->temporary = NULL;
}

/* `old` describes the file that is replaced, if there is one: it keeps its permissions and the links to it. */
static FILE *open_replacement(output_file *file, const char *path, const file_status *old) {
    if (old && !system_may_write(path))
        return NULL;
    file->target = old ? system_real_path(path) : strdup(path);
    return file->target ? create_temporary(file, old) : NULL;
}

static bool is_standard_output(const file_status *file) {
    file_status output;
    return system_stream_status(stdout, &output) && system_same_file(&output, file);
}

static bool fail_and_abandon(output_file *file, format_error *error) {
    format_fail(error, "cannot be written: %s", strerror(errno));
    output_abandon(file);
    return false;
}

bool output_open(output_file *file, const char *path, format_error *error) {
    *file = (output_file){0};
    file_status old;
    bool exists = system_status(path, &old);
    if (exists && is_standard_output(&old))
        file->stream = system_copy_of_stdout();
    else if (exists && !old.regular)
        file->stream = system_open(path, true);
    else
        file->stream = open_replacement(file, path, exists ? &old : NULL);
    return file->stream || fail_and_abandon(file, error);
}

bool output_publish(output_file *file, format_error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return fail_and_abandon(file, error);
    if (!file->temporary || !file->target)
        return true;
    if (!system_sync(file->stream) || !system_replace(file->temporary, file->target))
        return fail_and_abandon(file, error);
    forget_temporary(file);
    return true;
}

bool output_commit(output_file *file, format_error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || (file->target && !system_sync(file->stream)))
        return fail_and_abandon(file, error);
    int closed = fclose(file->stream);
    file->stream = NULL;
    if (closed != 0 || (file->temporary && !system_replace(file->temporary, file->target)))
        return fail_and_abandon(file, error);
    forget_temporary(file);
    free(file->target);
    *file = (output_file){0};
    return true;
}

void output_abandon(output_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        system_remove(file->temporary);
    forget_temporary(file);
    free(file->target);
    *file = (output_file){0};
}
