#include "app/play/session/folders.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/files/file.h"

#ifndef SHOVE_INSTALLED_EXAMPLES
#define SHOVE_INSTALLED_EXAMPLES "../share/shove/examples"
#endif

file_path path_from(const char *text) {
    file_path path = {""};
    size_t length = strlen(text);
    if (length < sizeof path.text)
        memcpy(path.text, text, length + 1);
    return path;
}

file_path path_join(const char *folder, const char *name) {
    file_path path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    if (!*folder || length < 0 || (size_t)length >= sizeof path.text)
        path.text[0] = 0;
    return path;
}

file_path path_folder(const char *path) {
    file_path copy = path_from(path);
    return path_from(dirname(copy.text));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

file_path path_stem(const char *path) {
    file_path stem = path_from(path_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = 0;
    return stem;
}

static file_path in_home(const char *name) {
    const char *home = getenv("HOME");
    return path_join(home ? home : "", name);
}

file_path path_typed(const char *text, const char *folder) {
    if (strncmp(text, "~/", 2) == 0)
        return in_home(text + 2);
    return strchr(text, '/') ? path_from(text) : path_join(folder, text);
}

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

file_path program_folder(void) {
    file_path program = {""};
    ssize_t length = readlink("/proc/self/exe", program.text, sizeof program.text - 1);
    return length > 0 ? path_folder(program.text) : program;
}

file_path examples_folder(void) {
    file_path linked = path_join(program_folder().text, "shove-examples");
    return path_exists(linked.text) ? linked : path_join(program_folder().text, SHOVE_INSTALLED_EXAMPLES);
}

/* The rules say to ignore a variable that is not an absolute path. */
static file_path user_folder(const char *variable, const char *fallback, const char *name) {
    const char *base = getenv(variable);
    return base && *base == '/' ? path_join(base, name) : path_join(in_home(fallback).text, name);
}

file_path saves_folder(void) { return user_folder("XDG_DATA_HOME", ".local/share", "shove/saves"); }
file_path blueprints_folder(void) { return user_folder("XDG_DATA_HOME", ".local/share", "shove/blueprints"); }
file_path autosaves_folder(void) { return user_folder("XDG_STATE_HOME", ".local/state", "shove/autosaves"); }

bool folder_make(const char *folder) {
    file_path partial = path_from(folder);
    for (char *at = partial.text; *at; at++) {
        if (at[1] != '/')
            continue;
        at[1] = 0;
        mkdir(partial.text, 0700); /* if this matters, the last one fails too */
        at[1] = '/';
    }
    return mkdir(partial.text, 0700) == 0 || errno == EEXIST;
}

static int is_listed(const struct dirent *entry) {
    return entry->d_name[0] != '.' && file_has_extension(entry->d_name, ".json");
}

void folder_list(folder_listing *listing, file_path folder) {
    folder_listing_release(listing);
    struct dirent **entries = NULL;
    int count = scandir(folder.text, &entries, is_listed, alphasort);
    if (count >= 0)
        *listing = (folder_listing){folder, entries, (size_t)count};
}

file_path folder_listing_path(const folder_listing *listing, size_t index) {
    return path_join(listing->folder.text, listing->entries[index]->d_name);
}

void folder_listing_release(folder_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    *listing = (folder_listing){0};
}
