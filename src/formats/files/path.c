#include "formats/files/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool find_regular_file(char *path, char *name, format_error *error) {
    file_status status;
    if (system_is_remote(name))
        return format_fail(error, "is on another machine; name it by a path that is relative to the level");
    if (!system_respell(path, name))
        return format_fail(error, "fits several files that differ only in letter case; spell it exactly");
    if (!system_status(path, &status))
        return format_fail(error, "cannot be opened: %s (looked for %s)", strerror(errno), quote(path).text);
    return status.regular || format_fail(error, "is not a regular file");
}

char *file_resolve(const char *from, const char *name, format_error *error) {
    size_t folder_length = system_is_absolute(name) ? 0 : system_folder_length(from);
    size_t name_size = strlen(name) + 1;
    char *path = malloc(folder_length + name_size);
    if (!path) {
        format_fail(error, "out of memory");
        return NULL;
    }
    memcpy(path, from, folder_length);
    memcpy(path + folder_length, name, name_size);
    if (find_regular_file(path, path + folder_length, error))
        return path;
    free(path);
    return NULL;
}

char *file_folder(const char *path) {
    size_t length = system_folder_length(path);
    char *given = malloc(length + 2);
    if (given)
        snprintf(given, length + 2, "%.*s.", (int)length, path);
    char *real = given ? system_real_path(given) : NULL;
    char *folder = real ? malloc(strlen(real) + 2) : NULL;
    if (folder)
        snprintf(folder, strlen(real) + 2, "%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/");
    free(real);
    free(given);
    return folder;
}

static bool is_within(const char *folder, const char *path) { return strncmp(path, folder, strlen(folder)) == 0; }

char *file_resolve_within(const char *folder, const char *from, const char *name, format_error *error) {
    format_error unwanted;
    errno = 0;
    char *path = system_is_absolute(name) ? NULL : file_resolve(from, name, &unwanted);
    char *real = path ? system_real_path(path) : NULL;
    bool found = real && is_within(folder, real);
    free(real);
    if (found)
        return path;
    free(path);
    format_fail(error, "%s", unless_out_of_memory("is not a file inside the level's folder"));
    return NULL;
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool file_is_same(const char *a, const char *b) {
    file_status first, second;
    return system_status(a, &first) && system_status(b, &second) && system_same_file(&first, &second);
}
