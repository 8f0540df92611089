/* Users' text, written where it must not be taken for anything but text. */
#ifndef SHOVE_FORMATS_FILES_TEXT_H
#define SHOVE_FORMATS_FILES_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

/* Why a file was refused, without the file's name. */
typedef struct format_error {
    char text[400];
} format_error;

/* Always false, so that a caller can return it. */
PRINTF_LIKE(2, 3) bool format_fail(format_error *error, const char *format, ...);

/* The reason for a failure that has just happened: this one, unless errno says that memory ran out. */
const char *unless_out_of_memory(const char *reason);

/* The length of the well-formed UTF-8 sequence that starts `text`, or 0. The text ends with a null. */
size_t utf8_decode(const char *text, uint32_t *code);
/* Whether the first `length` bytes of such text are well-formed, and hold no null. */
bool utf8_is_valid(const char *text, size_t length);

/* Text in quotes for a message, escaped and cut short if it is long. Use as `quote(name).text`. */
typedef struct quoted {
    char text[160];
} quoted;

quoted quote(const char *text);

/* Writes the text with escapes in place of control characters, direction overrides and bytes that are not UTF-8. */
void write_visible(FILE *out, const char *text);
/* The same, but tabs and line breaks stay as they are. */
void write_printed(FILE *out, const char *text);
/* Writes a JSON string, escaped in the same way. A byte that is not UTF-8 becomes U+FFFD. */
void write_json_string(FILE *out, const char *text);

#endif
