/* Bytes to text. A byte order mark declares the encoding, and any other file is UTF-8. */
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "formats/files/file.h"

#define UTF8_MARK "\xef\xbb\xbf"
#define DOS_END_OF_FILE '\x1a'

static const char OLDER_ENCODING[] = "the file is in an older encoding, such as Windows-1252; save it as UTF-8";
static const char WRONG_MARK[] = "the file is damaged, or its byte order mark is wrong; save it as UTF-8";
static const char ZERO_BYTE[] =
    "a zero byte means that it is not a text file, or is UTF-16 or UTF-32 with no byte order mark; save it as UTF-8";

typedef struct encoding {
    const char *name, *mark;
    size_t mark_length;
} encoding;

/* A longer mark comes before one that it starts with. The last row fits any file. */
static const encoding ENCODINGS[] = {
    {"UTF-32LE", "\xff\xfe\0\0", 4},
    {"UTF-32BE", "\0\0\xfe\xff", 4},
    {"UTF-16LE", "\xff\xfe", 2},
    {"UTF-16BE", "\xfe\xff", 2},
    {"UTF-8", "", 0},
};

static const encoding *declared_encoding(const file_text *text) {
    const encoding *found = ENCODINGS;
    while (text->length < found->mark_length || memcmp(text->bytes, found->mark, found->mark_length) != 0)
        found++;
    return found;
}

bool file_is_utf8(const file_text *text) { return declared_encoding(text)->mark_length == 0; }

/* Replaces the bytes with their UTF-8, as far as they are valid. Returns 0, or the errno of what stopped it. */
static int convert(file_text *text, const char *from) {
    iconv_t converter = iconv_open("UTF-8", from);
    if ((intptr_t)converter == -1)
        return errno == ENOMEM ? ENOMEM : ENOTSUP;
    size_t unread = text->length, room = unread + unread / 2; /* two bytes of UTF-16 become at most three */
    char *utf8 = malloc(room + 1), *in = text->bytes, *out = utf8;
    int failure = !utf8 ? ENOMEM : iconv(converter, &in, &unread, &out, &room) == (size_t)-1 ? errno : 0;
    iconv_close(converter);
    if (utf8) {
        *out = '\0';
        free(text->bytes);
        *text = (file_text){utf8, (size_t)(out - utf8)};
    }
    return failure;
}

/* Drops the byte order mark, which some tools repeat, and the Ctrl-Z with which some end a file. */
static void drop_marks(file_text *text) {
    size_t start = 0;
    while (strncmp(text->bytes + start, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        start += strlen(UTF8_MARK);
    text->length -= start;
    memmove(text->bytes, text->bytes + start, text->length + 1);
    if (text->length && text->bytes[text->length - 1] == DOS_END_OF_FILE)
        text->bytes[--text->length] = '\0';
}

/* The fault lies at the first null: a zero byte in the file, or the end of what was converted. */
static bool fail_at_null(const char *text, const char *encoding_name, const char *why, format_error *error) {
    size_t line = 1, column = 1;
    for (; *text; text++) {
        bool ends_line = *text == '\n' || (*text == '\r' && text[1] != '\n');
        bool starts_character = (*text & 0xc0) != 0x80;
        line += ends_line;
        column = ends_line ? 1 : column + starts_character;
    }
    return format_fail(error, "line %zu, column %zu: is not %s text: %s", line, column, encoding_name, why);
}

static bool decode(file_text *text, bool checks_utf8, format_error *error) {
    const char *name = declared_encoding(text)->name;
    bool is_utf8 = file_is_utf8(text);
    int failure = checks_utf8 || !is_utf8 ? convert(text, name) : 0;
    if (failure == ENOMEM)
        return format_fail(error, "out of memory");
    if (failure == ENOTSUP)
        return format_fail(error, "is %s, which this system's iconv cannot convert", name);
    drop_marks(text);
    if (strlen(text->bytes) < text->length)
        return fail_at_null(text->bytes, name, ZERO_BYTE, error);
    if (failure == EINVAL)
        return fail_at_null(text->bytes, name, "the file is cut off within a character", error);
    return !failure || fail_at_null(text->bytes, name, is_utf8 ? OLDER_ENCODING : WRONG_MARK, error);
}

bool file_decode_text(file_text *text, format_error *error) { return decode(text, true, error); }
bool file_decode_ascii(file_text *text, format_error *error) { return decode(text, false, error); }
