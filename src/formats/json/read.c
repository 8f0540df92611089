#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/files/file.h"
#include "formats/json/json.h"

static const char WHITESPACE[] = " \t\r\n";

static bool starts_with(const char *text, const char *start) { return strncasecmp(text, start, strlen(start)) == 0; }

static char symbol_before(const char *text, const char *at) {
    while (at > text && strchr(WHITESPACE, at[-1]))
        at--;
    return at > text ? at[-1] : '\0';
}

/* Jansson reports the position after the token that it could not use, and quotes that token at its message's end. */
static const char *offending_token(const file_text *text, const json_error_t *failure) {
    const char *near = strstr(failure->text, " near '");
    size_t length = near ? strlen(near) - strlen(" near ''") : 0;
    size_t end = (size_t)failure->position;
    return length && length <= end && end <= text->length ? text->bytes + end - length : NULL;
}

static const char *hint_for_token(const char *text, const char *token) {
    if (starts_with(token, "//") || starts_with(token, "/*") || *token == '#')
        return "JSON has no comments; put remarks in a \"comment\" field";
    if ((*token == '}' || *token == ']') && symbol_before(text, token) == ',')
        return "JSON allows no comma before a closing bracket";
    if (*token == '\'' || starts_with(token, "“") || starts_with(token, "”") || starts_with(token, "‘"))
        return "JSON needs plain double quotes";
    if (starts_with(token, "\xc2\xa0"))
        return "this is a no-break space; use a plain one";
    if (starts_with(token, "−") || starts_with(token, "–"))
        return "this is a typographic dash; use a plain minus sign";
    if (starts_with(token, "nan") || starts_with(token + (*token == '-'), "inf"))
        return "numbers must be finite";
    if (*token == '.' || starts_with(token, "-."))
        return "a number needs a digit before its decimal point";
    return NULL;
}

/* As when a file is cut off within a number or a word. */
static bool fails_in_last_token(const file_text *text, const json_error_t *failure) {
    return json_error_code(failure) == json_error_invalid_syntax && (size_t)failure->position >= text->length &&
           strchr("{[", text->bytes[strspn(text->bytes, WHITESPACE)]) && !strchr("}]", text->bytes[text->length - 1]);
}

static const char *hint(const file_text *text, const json_error_t *failure) {
    enum json_error_code code = json_error_code(failure);
    if (code == json_error_premature_end_of_input || fails_in_last_token(text, failure))
        return "the file ends too soon; it was cut off, or a bracket is not closed";
    if (code == json_error_stack_overflow)
        return "brackets may nest at most 2048 deep";
    if (code == json_error_null_character)
        return "text cannot hold a zero character";
    if (starts_with(failure->text, "invalid escape"))
        return "write a backslash as \\\\, or use / in a path";
    const char *token = offending_token(text, failure);
    return token ? hint_for_token(text->bytes, token) : NULL;
}

/* A parsed value takes many times the room of its text, so values are counted before any is made. */
static bool is_within_limits(const file_text *text, format_error *error) {
    if (strspn(text->bytes, WHITESPACE) == text->length)
        return format_fail(error, "is empty");
    size_t values = 0, objects = 0;
    bool in_string = false;
    for (size_t i = 0; i < text->length; i++) {
        i += in_string ? strcspn(text->bytes + i, "\"\\") : 0;
        char c = text->bytes[i];
        i += in_string && c == '\\';
        in_string ^= c == '"';
        objects += !in_string && c == '{';
        values += !in_string && (c == ',' || c == '[' || c == '{');
    }
    if (objects > JSON_MAX_OBJECTS)
        return format_fail(error, "has more than the limit of %d JSON objects", JSON_MAX_OBJECTS);
    return values <= JSON_MAX_VALUES ||
           format_fail(error, "has more than the limit of %d values; keep large meshes in OBJ files", JSON_MAX_VALUES);
}

static json_t *parse(const file_text *text, format_error *error) {
    json_error_t failure;
    errno = 0; /* Jansson calls a string that it had no memory for an invalid token */
    json_t *document =
        json_loadb(text->bytes, text->length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &failure);
    if (document)
        return document;
    if (errno == ENOMEM || !failure.text[0] || json_error_code(&failure) == json_error_out_of_memory) {
        format_fail(error, "out of memory");
        return NULL;
    }
    const char *cause = hint(text, &failure);
    format_fail(error, "line %d, column %d: %s%s%s", failure.line, failure.column, failure.text, cause ? ": " : "",
                cause ? cause : "");
    return NULL;
}

json_t *json_read_text(const file_text *text, format_error *error) {
    return is_within_limits(text, error) ? parse(text, error) : NULL;
}

json_t *json_read_file(const char *path, format_error *error) {
    file_text text;
    if (!file_read_text(path, JSON_FILE_LIMIT_MIB, &text, error))
        return NULL;
    json_t *document = json_read_text(&text, error);
    free(text.bytes);
    return document;
}
