/* The text of a script's file. */
#include <stdlib.h>
#include <string.h>

#include "formats/level/read/reader.h"

enum { SCRIPT_FILE_LIMIT_MIB = 8 };

/* A script is the same whatever its line endings are, and may start with a line for the shell. */
static void clean(file_text *text) {
    char *out = text->bytes;
    for (const char *in = text->bytes; *in; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    if (strncmp(text->bytes, "#!", 2) == 0)
        text->bytes[0] = text->bytes[1] = '-';
    text->length = (size_t)(out - text->bytes);
}

bool script_read_text(const char *path, file_text *text, format_error *error) {
    if (!file_read_text(path, SCRIPT_FILE_LIMIT_MIB, text, error))
        return false;
    clean(text);
    return true;
}

static bool load_text(level_reader *reader, const char *name, file_text *text, format_error *error) {
    char *path = assets_resolve(reader->assets, reader->base, name, true, error);
    bool done = path && script_read_text(path, text, error);
    free(path);
    return done;
}

bool read_script_file(level_reader *reader, const location *where, json_t *record, const char **source) {
    json_t *script = json_object_get(record, "script");
    if (json_is_string(script))
        script = find_shared(reader, where, "scripts", json_string_value(script));
    const char *name = json_string_value(json_object_get(script, "file"));
    if (!name || json_object_get(script, "source"))
        return true;
    if (!json_object_get(reader->script_files, name)) {
        file_text text = {0};
        format_error error;
        if (!load_text(reader, name, &text, &error))
            return log_error(&reader->log, where, "\"script.file\" %s: %s", quote(name).text, error.text);
        if (!reader_own(reader, where, text.bytes))
            return false;
        reader->script_files = reader->script_files ? reader->script_files : json_object();
        if (json_object_set_new(reader->script_files, name, json_integer(reader->allocations.count - 1)) != 0)
            return log_error(&reader->log, where, "out of memory");
    }
    *source = reader->allocations.items[json_integer_value(json_object_get(reader->script_files, name))];
    return true;
}
