/* Reading text files as people save them, and writing files whole or not at all. */
#ifndef SHOVE_FORMATS_FILES_FILE_H
#define SHOVE_FORMATS_FILES_FILE_H

#include "formats/files/text.h"

/* Bytes from malloc, followed by a null. */
typedef struct file_text {
    char *bytes;
    size_t length;
} file_text;

/* A byte order mark declares UTF-8, UTF-16 or UTF-32, and any other file is UTF-8. The text is valid UTF-8, without the
 * mark and with no null in it. An error gives the line and the column. */
bool file_read_text(const char *path, size_t limit_mib, file_text *text, format_error *error);
/* The two halves of that. The bytes are still the caller's to free when decoding fails. */
bool file_read_bytes(const char *path, size_t limit_mib, file_text *text, format_error *error);
bool file_decode_text(file_text *text, format_error *error);
/* The same for OBJ and STL, of which only ASCII keywords and numbers are read. UTF-8 is not checked, because exporters
 * write comments and names in their own code page. */
bool file_decode_ascii(file_text *text, format_error *error);
/* Whether no byte order mark declares another encoding. */
bool file_is_utf8(const file_text *text);

/* The path, from malloc, of the regular file that the file `from` calls `name`. Where there is no exact match,
 * backslashes separate folders and letter case is ignored, as they were if the name was written on Windows. */
char *file_resolve(const char *from, const char *name, format_error *error);

/* The absolute path, from malloc, of the folder that holds the file; it ends with a slash. Null with errno set. */
char *file_folder(const char *path);
/* As `file_resolve`, for a file that must lie within such a folder. Neither ".." nor a link leads out of it, and the
 * error tells nothing about what lies outside. */
char *file_resolve_within(const char *folder, const char *from, const char *name, format_error *error);

/* Whether the path ends with the extension (".obj"), in any letter case. */
bool file_has_extension(const char *path, const char *extension);

/* Whether both paths lead to one existing file. */
bool file_is_same(const char *a, const char *b);

/* Writes go to a temporary file that takes the target's place at the end. Pipes and devices are written directly. */
typedef struct output_file {
    FILE *stream;
    char *target, *temporary;
} output_file;

bool output_open(output_file *file, const char *path, format_error *error);
/* Puts what has been written in the target's place, and keeps it open for more. A failure closes it. */
bool output_publish(output_file *file, format_error *error);
/* Each of these closes the file. */
bool output_commit(output_file *file, format_error *error);
void output_abandon(output_file *file);

#endif
