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

typedef struct encoding {
    size_t unit; /* bytes */
    bool big_endian;
} encoding;

/* By the byte order mark or, without one, by the zero bytes of a first character that is ASCII. */
static encoding detect_encoding(const file_text *text) {
    const unsigned char *b = (const unsigned char *)text->bytes;
    if (text->length < 2)
        return (encoding){1};
    bool little = (b[0] == 0xff && b[1] == 0xfe) || (b[0] && b[0] < 0x80 && !b[1]);
    if (little)
        return (encoding){text->length >= 4 && !b[2] && !b[3] ? 4 : 2, false};
    if (text->length >= 4 && !b[0] && !b[1] && b[3])
        return (encoding){4, true};
    bool big = (b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && b[1] < 0x80);
    return (encoding){big ? 2 : 1, big};
}

static uint32_t unit_at(const file_text *text, size_t offset, encoding from) {
    uint32_t value = 0;
    for (size_t i = 0; i < from.unit; i++)
        value = value << 8 | (unsigned char)text->bytes[offset + (from.big_endian ? i : from.unit - 1 - i)];
    return value;
}

static bool convert_to_utf8(file_text *text, encoding from, format_error *error) {
    char *out = malloc(text->length / 2 * 3 + 1);
    if (!out)
        return format_fail(error, "out of memory");
    size_t used = 0;
    bool valid = text->length % from.unit == 0;
    for (size_t at = 0; valid && at < text->length; at += from.unit) {
        uint32_t code = unit_at(text, at, from);
        if (from.unit == 2 && code >> 10 == 0xd800 >> 10 && at + 2 < text->length) {
            uint32_t low = unit_at(text, at += 2, from);
            code = low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : code;
        }
        valid = code <= 0x10ffff && code >> 11 != 0xd800 >> 11;
        used += valid ? utf8_put(code, out + used) : 0;
    }
    out[used] = '\0';
    free(text->bytes);
    *text = (file_text){out, used};
    return valid || format_fail(error, "starts as UTF-%zu text, but is damaged or cut off", 8 * from.unit);
}

bool file_decode_text(file_text *text, format_error *error) {
    encoding from = detect_encoding(text);
    if (from.unit > 1 && !convert_to_utf8(text, from, error))
        return false;
    size_t marks = 0;
    while (text->length - marks >= 3 && memcmp(text->bytes + marks, "\xef\xbb\xbf", 3) == 0)
        marks += 3;
    text->length -= marks;
    memmove(text->bytes, text->bytes + marks, text->length + 1);
    /* Some Windows tools end a file with Ctrl-Z. */
    if (text->length && text->bytes[text->length - 1] == '\x1a')
        text->bytes[--text->length] = '\0';
    return !memchr(text->bytes, 0, text->length) || format_fail(error, "is not a text file: it holds zero bytes");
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
