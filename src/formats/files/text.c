#include "formats/files/text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LONGEST_ESCAPE = 8 };

bool format_fail(format_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

const char *unless_out_of_memory(const char *reason) { return errno == ENOMEM ? "out of memory" : reason; }

size_t utf8_decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    *code &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fu);
    }
    bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool utf8_is_valid(const char *text, size_t length) {
    uint32_t code = 0;
    for (size_t at = 0, size = 0; at < length; at += size)
        if (!(size = utf8_decode(text + at, &code)) || !code)
            return false;
    return true;
}

/* Controls, and the characters that break a line, reorder it or cannot be seen. */
static bool is_hidden(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || code == 0x200b || code == 0x200e || code == 0x200f ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

/* Writes the safe form of the character at `*text`, and moves past it. */
static void escape_next(const char **text, bool in_quotes, char out[LONGEST_ESCAPE]) {
    uint32_t code = 0;
    size_t length = utf8_decode(*text, &code);
    if (length == 0)
        snprintf(out, LONGEST_ESCAPE, "\\u%04x", REPLACEMENT_CHARACTER);
    else if (in_quotes && (code == '\n' || code == '\t'))
        snprintf(out, LONGEST_ESCAPE, "\\%c", code == '\n' ? 'n' : 't');
    else if (is_hidden(code))
        snprintf(out, LONGEST_ESCAPE, "\\u%04x", code & 0xffff);
    else if (in_quotes && (code == '"' || code == '\\'))
        snprintf(out, LONGEST_ESCAPE, "\\%c", (char)code);
    else
        snprintf(out, LONGEST_ESCAPE, "%.*s", (int)length, *text);
    *text += length ? length : 1;
}

quoted quote(const char *text) {
    quoted result = {"\""};
    size_t used = 1;
    while (*text && used + LONGEST_ESCAPE + sizeof "...\"" <= sizeof result.text) {
        escape_next(&text, true, result.text + used);
        used += strlen(result.text + used);
    }
    snprintf(result.text + used, sizeof result.text - used, "%s\"", *text ? "..." : "");
    return result;
}

static void write_escaped(FILE *out, const char *text, bool in_quotes) {
    char piece[LONGEST_ESCAPE];
    while (*text) {
        size_t plain = 0;
        while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        fwrite(text, 1, plain, out);
        text += plain;
        if (!*text)
            return;
        escape_next(&text, in_quotes, piece);
        fputs(piece, out);
    }
}

void write_visible(FILE *out, const char *text) { write_escaped(out, text, false); }

void write_printed(FILE *out, const char *text) {
    char piece[LONGEST_ESCAPE];
    while (*text) {
        if (*text == '\t' || *text == '\n') {
            fputc(*text++, out);
        } else {
            escape_next(&text, false, piece);
            fputs(piece, out);
        }
    }
}

void write_json_string(FILE *out, const char *text) {
    fputc('"', out);
    write_escaped(out, text, true);
    fputc('"', out);
}
