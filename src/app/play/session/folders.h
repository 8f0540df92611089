/* Where the window keeps and finds files. */
#ifndef SHOVE_APP_PLAY_SESSION_FOLDERS_H
#define SHOVE_APP_PLAY_SESSION_FOLDERS_H

#include <dirent.h>
#include <stdbool.h>
#include <stddef.h>

/* A path that does not fit, or cannot be known, is empty. */
typedef struct file_path {
    char text[4096];
} file_path;

file_path path_from(const char *text);
file_path path_join(const char *folder, const char *name);
file_path path_folder(const char *path);
/* The part after the last slash. */
const char *path_name(const char *path);
/* That, without its extension. */
file_path path_stem(const char *path);
/* What a player means by the text: a bare name is a file in `folder`, and "~/" is their home. */
file_path path_typed(const char *text, const char *folder);
bool path_exists(const char *path);

file_path program_folder(void);
file_path examples_folder(void);
/* The user's, by the XDG base directory rules. They may not exist yet. */
file_path saves_folder(void);
file_path blueprints_folder(void);
file_path autosaves_folder(void);
/* Makes the folder and those above it. False with errno set. */
bool folder_make(const char *folder);

/* It starts zeroed. */
typedef struct folder_listing {
    file_path folder;
    struct dirent **entries;
    size_t count;
} folder_listing;

/* Lists the folder's JSON files by name. One that cannot be read is empty. */
void folder_list(folder_listing *listing, file_path folder);
file_path folder_listing_path(const folder_listing *listing, size_t index);
void folder_listing_release(folder_listing *listing);

#endif
