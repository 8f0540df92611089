#include "formats/files/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Reads to the end, since a pipe has no size. */
static bool read_bytes(FILE *stream, size_t limit_mib, file_text *text, format_error *error) {
    size_t limit = limit_mib << 20;
    file_status status;
    uint64_t expected = system_stream_status(stream, &status) && status.regular ? status.size : 4096;
    for (size_t room = (size_t)expected + 1; expected <= limit; room = room > limit / 2 ? limit + 1 : 2 * room) {
        char *grown = realloc(text->bytes, room + 1);
        if (!grown)
            return format_fail(error, "out of memory");
        text->bytes = grown;
        text->length += fread(text->bytes + text->length, 1, room - text->length, stream);
        text->bytes[text->length] = '\0';
        if (ferror(stream))
            return format_fail(error, "cannot be read: %s", strerror(errno));
        if (text->length < room)
            return true;
        expected = text->length;
    }
    return format_fail(error, "is larger than the limit of %zu MiB", limit_mib);
}

static bool keep_if(bool done, file_text *text) {
    if (!done) {
        free(text->bytes);
        *text = (file_text){0};
    }
    return done;
}

bool file_read_bytes(const char *path, size_t limit_mib, file_text *text, format_error *error) {
    *text = (file_text){0};
    FILE *stream = system_open(path, false);
    if (!stream)
        return format_fail(error, "cannot be opened: %s", strerror(errno));
    bool done = read_bytes(stream, limit_mib, text, error) && text->bytes;
    fclose(stream);
    return keep_if(done, text);
}

bool file_read_text(const char *path, size_t limit_mib, file_text *text, format_error *error) {
    return file_read_bytes(path, limit_mib, text, error) && keep_if(file_decode_text(text, error), text);
}
