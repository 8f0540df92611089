/* One JSON object of a level, read by its table of fields. */
#include <string.h>

#include "formats/level/read/reader.h"

enum { LONGEST_FIELD = 64 };

typedef struct record_reader {
    level_reader *level;
    const location *where;
    const record_format *format;
    void *def;
    const shove_field *selector;
    int variant;
} record_reader;

/* A group is the JSON object around fields with dotted names. Its prefix ends with the dot. */
static bool is_group(const record_format *format, const char *prefix) {
    for (field_cursor at = {format}; next_field(&at);)
        if (strncmp(at.field->name, prefix, strlen(prefix)) == 0)
            return true;
    return false;
}

static bool refuse_unknown(const record_reader *record, const char *prefix, const char *key) {
    diagnostics *log = &record->level->log;
    size_t prefix_length = strlen(prefix);
    suggestion search = {key};
    for (field_cursor at = {record->format}; next_field(&at);)
        if (strncmp(at.field->name, prefix, prefix_length) == 0 && !(at.field->flags & SHOVE_FIELD_READ_ONLY))
            suggestion_consider(&search, at.field->name + prefix_length, strcspn(at.field->name + prefix_length, "."));
    phrase hint = suggestion_hint(&search);
    if (!*prefix && strchr(key, '.') && find_field(record->format, key))
        hint = (phrase){"; the name before each dot is that of a nested {...}"};
    if (!*prefix)
        return log_error(log, record->where, "%s is not %s%s", quote(key).text, record->format->member, hint.text);
    return log_error(log, record->where, "%s is not a field of \"%.*s\"%s", quote(key).text, (int)prefix_length - 1,
                     prefix, hint.text);
}

/* "a hinge joint", "an anchored object" and the like. */
static phrase describe_variant(const record_reader *record) {
    const char *variant = record->selector->choices[record->variant];
    phrase result = {"an object whose mobility is \"none\""};
    if (strcmp(variant, "none") != 0)
        snprintf(result.text, sizeof result.text, "%s %s %s", article(variant), variant, record->format->name);
    return result;
}

static bool store(const record_reader *record, const shove_field *field, json_t *json) {
    shove_value value;
    format_error error;
    if (!read_value(record->level, record->where, field, json, &value))
        return false;
    return shove_field_write(field, record->def, value, error.text, sizeof error.text) == SHOVE_OK ||
           log_error(&record->level->log, record->where, "%s", error.text);
}

static bool read_field(const record_reader *record, const shove_field *field, json_t *json) {
    diagnostics *log = &record->level->log;
    if (field->flags & SHOVE_FIELD_READ_ONLY)
        return log_error(log, record->where, "\"%s\" is worked out as the world runs, and cannot be given",
                         field->name);
    if (!record->level->is_saved && record->selector && field != record->selector &&
        !field_is_used(record->format, field, record->variant))
        log_warning(log, record->where, "\"%s\" has no effect on %s", field->name, describe_variant(record).text);
    /* One object may name another that comes later, so those links are made when all exist. */
    bool read_elsewhere = field == record->selector || find_member(record->format, field->name) ||
                          (record->format == &OBJECT_RECORD && field->type == SHOVE_TYPE_ID && !record->level->raw_ids);
    return read_elsewhere || store(record, field, json);
}

static bool read_group(const record_reader *record, const char *prefix, json_t *group);

static bool read_entry(const record_reader *record, const char *prefix, const char *key, json_t *json) {
    if (!*prefix && strcmp(key, COMMENT_MEMBER) == 0)
        return true;
    char name[LONGEST_FIELD];
    size_t length = (size_t)snprintf(name, sizeof name, "%s%s", prefix, key);
    if (length + 2 > sizeof name || strchr(key, '.'))
        return refuse_unknown(record, prefix, key);
    const shove_field *field = find_field(record->format, name);
    if (field)
        return read_field(record, field, json);
    memcpy(name + length, ".", 2);
    if (!is_group(record->format, name))
        return refuse_unknown(record, prefix, key);
    if (json_is_string(json) && strcmp(name, "script.") == 0) {
        json = find_shared(record->level, record->where, "scripts", json_string_value(json));
        if (!json)
            return false;
    }
    if (!json_is_object(json))
        return log_error(&record->level->log, record->where, "\"%s%s\" must be {...}, not %s", prefix, key,
                         describe_json(json).text);
    return read_group(record, name, json);
}

static bool read_group(const record_reader *record, const char *prefix, json_t *group) {
    for (void *at = json_object_iter(group); at; at = json_object_iter_next(group, at))
        if (!read_entry(record, prefix, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return true;
}

/* A required selector that is missing leaves every field in use, so that a misspelling of it is reported as one. */
static bool read_variant(record_reader *record, json_t *json) {
    record->selector = find_field(record->format, record->format->selector);
    json_t *choice = json_object_get(json, record->format->selector);
    if (choice && !store(record, record->selector, choice))
        return false;
    if (choice || !(record->selector->flags & SHOVE_FIELD_REQUIRED))
        record->variant = shove_field_read(record->selector, record->def).choice;
    return true;
}

static bool has_required_fields(const record_reader *record, const json_t *json) {
    diagnostics *log = &record->level->log;
    if (record->selector && record->variant == ANY_VARIANT)
        return log_error(log, record->where, "\"%s\" is missing%s", record->selector->name,
                         choice_hint("", record->selector->choices).text);
    for (field_cursor at = {record->format}; next_field(&at);) {
        if (!(at.field->flags & SHOVE_FIELD_REQUIRED) || !field_is_used(record->format, at.field, record->variant))
            continue;
        const json_t *given = json_object_get(json, at.field->name);
        if (given && !json_is_null(given))
            continue;
        if (!record->selector)
            return log_error(log, record->where, "\"%s\" is missing", at.field->name);
        return log_error(log, record->where, "\"%s\" is missing; %s needs it", at.field->name,
                         describe_variant(record).text);
    }
    return true;
}

bool read_record(level_reader *reader, const location *where, const record_format *format, json_t *json, void *def) {
    if (!json_is_object(json))
        return log_error(&reader->log, where, "%s %s is written as {...}, not as %s", article(format->name),
                         format->name, describe_json(json).text);
    record_reader record = {reader, where, format, def, .variant = ANY_VARIANT};
    if (format->selector && !read_variant(&record, json))
        return false;
    return read_group(&record, "", json) && has_required_fields(&record, json);
}
