/* The reference page of the level format. */
#include <ctype.h>
#include <string.h>

#include "formats/level/format/schema.h"

static const char INTRODUCTION[] =
    "# Attributes\n\n"
    "<!-- Written by `shove schema --markdown`. Change the tables in the source, not this page. -->\n\n"
    "Every field of a [level file](levels.md). `shove_get` and `shove_set` in the C API use the same names. A dotted\n"
    "name is nested in a file: `motor.speed` is `\"motor\": {\"speed\": ...}`. A range holds for each number in the\n"
    "value. An optional field may be left out or `null`.\n";

static void write_form(FILE *out, const field_cursor *at) {
    static const char *const forms[] = {
        [SHOVE_TYPE_BOOLEAN] = "true or false",
        [SHOVE_TYPE_NUMBER] = "number",
        [SHOVE_TYPE_VECTOR] = "3 numbers",
        [SHOVE_TYPE_ROTATION] = "[x, y, z, w]",
        [SHOVE_TYPE_TENSOR] = "3 moments, or 3 by 3",
        [SHOVE_TYPE_RANGE] = "[low, high]",
        [SHOVE_TYPE_TEXT] = "text",
        [SHOVE_TYPE_CHOICE] = "one of",
        [SHOVE_TYPE_FLAGS] = "list of",
        [SHOVE_TYPE_ID] = "name",
        [SHOVE_TYPE_SHAPE] = "shape",
    };
    const shove_field *field = at->field;
    fputs(field->flags & SHOVE_FIELD_WHOLE ? "whole " : field->flags & SHOVE_FIELD_UNIFORM ? "1 or " : "", out);
    fputs(field->type == SHOVE_TYPE_NONE ? at->member->form : forms[field->type], out);
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        fprintf(out, "%s `%s`", i ? "," : "", field->choices[i]);
    if (!at->member && field_has_range(field) && !(field->flags & SHOVE_FIELD_READ_ONLY))
        fprintf(out, field->flags & SHOVE_FIELD_WHOLE ? ", %.0f to %.0f" : ", %g to %g", field->min, field->max);
}

static void write_default(FILE *out, const field_cursor *at) {
    json_t *fallback = field_default_json(at);
    uint32_t flags = at->field->flags;
    if (fallback) {
        fputc('`', out);
        json_write_inline(out, fallback);
        fputc('`', out);
    } else {
        fputs(flags & SHOVE_FIELD_READ_ONLY  ? "read-only"
              : flags & SHOVE_FIELD_REQUIRED ? "required"
                                             : "optional",
              out);
    }
    json_decref(fallback);
}

/* Names the variants that use the field, or those that do not if they are far fewer. */
static void write_uses(FILE *out, const field_cursor *at, const shove_field *selector) {
    int total = 0, used = 0;
    for (; selector->choices[total]; total++)
        used += field_is_used(at->format, at->field, total);
    bool list_used = total - used > 2;
    fputs(list_used ? "" : used == total ? "all" : "all but ", out);
    for (int variant = 0, written = 0; variant < total; variant++)
        if (field_is_used(at->format, at->field, variant) == list_used)
            fprintf(out, "%s%s", written++ ? ", " : "", selector->choices[variant]);
}

static void write_row(FILE *out, const field_cursor *at, const shove_field *selector) {
    fprintf(out, "| `%s` | ", at->field->name);
    write_form(out, at);
    fprintf(out, " | %s | ", at->field->unit ? at->field->unit : "");
    write_default(out, at);
    if (selector) {
        fputs(" | ", out);
        write_uses(out, at, selector);
    }
    fprintf(out, " | %s |\n", at->field->help);
}

/* The Y and Z axes of a generic joint repeat the rows of X. */
static bool repeats_x_axis(const shove_field *field) {
    return strstr(field->name, ".y.") || strstr(field->name, ".z.");
}

static void write_record(FILE *out, const record_format *format) {
    const shove_field *selector = format->selector ? find_field(format, format->selector) : NULL;
    fprintf(out, "\n## %c%s\n\n", toupper(format->name[0]), format->name + 1);
    fprintf(out, "| field | value | unit | default |%s meaning |\n", selector ? " used by |" : "");
    fprintf(out, "|---|---|---|---|%s---|\n", selector ? "---|" : "");
    bool abridged = false;
    for (field_cursor at = {format}; next_field(&at);) {
        if (repeats_x_axis(at.field))
            abridged = true;
        else
            write_row(out, &at, selector);
    }
    if (abridged)
        fputs("\n`linear` and `angular` have `y` and `z` with the same fields as `x`.\n", out);
}

void level_reference(FILE *out) {
    fputs(INTRODUCTION, out);
    for (size_t i = 0; RECORDS[i]; i++)
        write_record(out, RECORDS[i]);
}
