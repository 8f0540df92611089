#include "formats/diagnostics/message.h"

#include <string.h>

#include "world/fields/spelling.h"

/* A message that outgrows it is cut short. */
typedef struct line {
    char text[8192];
    size_t used;
} line;

static void append(line *out, const char *text) {
    size_t length = strnlen(text, sizeof out->text - 1 - out->used);
    memcpy(out->text + out->used, text, length);
    out->used += length;
    out->text[out->used] = '\0';
}

static void append_location(line *out, const location *where) {
    if (where->outer)
        append_location(out, where->outer);
    append(out, where->outer && where->outer->outer ? "." : ": ");
    append(out, where->member);
    if (where->index != NO_INDEX) {
        char index[24];
        snprintf(index, sizeof index, "[%zu]", where->index);
        append(out, index);
    }
    if (where->name) {
        append(out, " ");
        append(out, quote(where->name).text);
    }
}

void log_message(diagnostics *log, shove_severity severity, const location *where, const char *format,
                 va_list arguments) {
    log->errors += severity == SHOVE_ERROR;
    if (!log->on_message)
        return;
    line out = {""};
    append(&out, log->file);
    if (where)
        append_location(&out, where);
    append(&out, ": ");
    vsnprintf(out.text + out.used, sizeof out.text - out.used, format, arguments);
    log->on_message(log->context, severity, out.text);
}

bool log_error(diagnostics *log, const location *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_message(log, SHOVE_ERROR, where, format, arguments);
    va_end(arguments);
    return false;
}

void log_warning(diagnostics *log, const location *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_message(log, SHOVE_WARNING, where, format, arguments);
    va_end(arguments);
}

const char *article(const char *word) { return *word && strchr("aeiou", *word) ? "an" : "a"; }

void suggestion_consider(suggestion *search, const char *candidate, size_t length) {
    char name[sizeof search->best] = "";
    if (length >= sizeof name)
        return;
    memcpy(name, candidate, length);
    size_t distance = edit_distance(search->wanted, name);
    if (distance > (strnlen(search->wanted, sizeof name) + 1) / 3 || (search->best[0] && distance >= search->distance))
        return;
    memcpy(search->best, name, sizeof name);
    search->distance = distance;
}

phrase suggestion_hint(const suggestion *search) {
    phrase result = {""};
    if (search->best[0])
        snprintf(result.text, sizeof result.text, "; did you mean %s?", quote(search->best).text);
    return result;
}

phrase name_hint(shove_world *world, shove_kind kind, const char *wanted) {
    suggestion search = {wanted};
    for (shove_id id = shove_first(world, kind); id; id = shove_next(world, id)) {
        const char *name = shove_name(world, id);
        if (name)
            suggestion_consider(&search, name, strlen(name));
    }
    return suggestion_hint(&search);
}

phrase choice_hint(const char *wanted, const char *const *choices) {
    suggestion search = {wanted};
    for (size_t i = 0; choices[i]; i++)
        suggestion_consider(&search, choices[i], strlen(choices[i]));
    phrase result = suggestion_hint(&search);
    for (size_t i = 0; !search.best[0] && choices[i]; i++) {
        size_t used = strlen(result.text);
        const char *separator = i == 0 ? "; use " : choices[i + 1] ? ", " : " or ";
        snprintf(result.text + used, sizeof result.text - used, "%s\"%s\"", separator, choices[i]);
    }
    return result;
}
