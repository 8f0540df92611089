#include <string.h>

#include "formats/files/number.h"
#include "formats/json/json.h"

enum { LINE_WIDTH = 120, INDENT = 2 };

/* Jansson's iterators take a mutable object, and change nothing. */
static json_t *iterable(const json_t *object) { return (json_t *)object; }

/* The columns that remain of `room` after the value is written on one line; negative if it does not fit. */
static long room_after(const json_t *value, long room) {
    if (json_is_number(value))
        return room - (long)strlen(number(json_number_value(value)).text);
    if (json_is_string(value))
        return room - (long)json_string_length(value) - 2;
    if (!json_is_array(value) && !json_is_object(value))
        return room - (json_is_false(value) ? 5 : 4);
    for (size_t i = 0; i < json_array_size(value) && room >= 0; i++)
        room = room_after(json_array_get(value, i), room - 2);
    json_t *object = iterable(value);
    for (void *at = json_object_iter(object); at && room >= 0; at = json_object_iter_next(object, at))
        room = room_after(json_object_iter_value(at), room - (long)strlen(json_object_iter_key(at)) - 6);
    return room;
}

/* `indent` is negative on a single line. */
static void separate(FILE *out, bool first, int indent) {
    if (indent >= 0)
        fprintf(out, "%s\n%*s", first ? "" : ",", indent, "");
    else if (!first)
        fputs(", ", out);
}

static void write_value(FILE *out, const json_t *value, int indent, long column);

static void write_members(FILE *out, const json_t *value, int indent) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        separate(out, i == 0, indent);
        write_value(out, json_array_get(value, i), indent, indent);
    }
    json_t *object = iterable(value);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        separate(out, at == json_object_iter(object), indent);
        write_json_string(out, key);
        fputs(": ", out);
        write_value(out, json_object_iter_value(at), indent, indent + (long)strlen(key) + 4);
    }
}

static void write_value(FILE *out, const json_t *value, int indent, long column) {
    if (json_is_number(value)) {
        fputs(number(json_number_value(value)).text, out);
    } else if (json_is_string(value)) {
        write_json_string(out, json_string_value(value));
    } else if (json_is_array(value) || json_is_object(value)) {
        bool one_line = indent < 0 || room_after(value, LINE_WIDTH - 1 - column) >= 0;
        fputc(json_is_array(value) ? '[' : '{', out);
        write_members(out, value, one_line ? -1 : indent + INDENT);
        separate(out, true, one_line ? -1 : indent);
        fputc(json_is_array(value) ? ']' : '}', out);
    } else {
        fputs(json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false", out);
    }
}

void json_write(FILE *out, const json_t *document) {
    write_value(out, document, 0, 0);
    fputc('\n', out);
}

void json_write_inline(FILE *out, const json_t *value) { write_value(out, value, -1, 0); }
