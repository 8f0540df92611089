/* One field's JSON as a value. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/read/reader.h"

bool expect_list(level_reader *reader, const location *where, const json_t *record, const char *name) {
    const json_t *list = json_object_get(record, name);
    return !list || json_is_array(list) ||
           log_error(&reader->log, where, "\"%s\" must be a list, [...], not %s", name, describe_json(list).text);
}

shove_id find_named(level_reader *reader, const location *where, const char *field, shove_kind kind, const char *name) {
    shove_id found = shove_find(reader->world, kind, name);
    if (found)
        return found;
    const char *noun = kind == SHOVE_KIND_PATH    ? "path"
                       : kind == SHOVE_KIND_ROOM  ? "room"
                       : kind == SHOVE_KIND_JOINT ? "joint"
                                                  : "object";
    log_error(&reader->log, where, "\"%s\": no %s is named %s%s", field, noun, quote(name).text,
              name_hint(reader->world, kind, name).text);
    return SHOVE_NO_ID;
}

shove_id read_reference(level_reader *reader, const location *where, const char *field, shove_kind kind, json_t *json) {
    if (json_is_string(json))
        return find_named(reader, where, field, kind, json_string_value(json));
    bool is_object = kind == SHOVE_KIND_OBJECT;
    uint32_t count = is_object ? reader->objects.count : reader->joints.count;
    double index = json_number_value(json);
    if (json_is_number(json) && index >= 0 && index < count && index == floor(index))
        return (is_object ? reader->objects.items : reader->joints.items)[(uint32_t)index];
    log_error(&reader->log, where, "\"%s\" must be %s's name, or its index among the %u, not %s", field,
              is_object ? "an object" : "a joint", (unsigned)count, describe_json(json).text);
    return SHOVE_NO_ID;
}

json_t *find_shared(level_reader *reader, const location *where, const char *table, const char *name) {
    json_t *own = json_object_get(reader->level, table), *found = json_object_get(own, name);
    found = found ? found : json_object_get(json_object_get(reader->outer, table), name);
    if (json_is_object(found))
        return found;
    suggestion search = {name};
    for (void *at = found ? NULL : json_object_iter(own); at; at = json_object_iter_next(own, at))
        suggestion_consider(&search, json_object_iter_key(at), strlen(json_object_iter_key(at)));
    log_error(&reader->log, where, "%s is not the name of a {...} in \"%s\"%s", quote(name).text, table,
              suggestion_hint(&search).text);
    return NULL;
}

bool read_text(level_reader *reader, const json_t *json, const char **text, size_t *length) {
    file_text bytes = {(char *)json_string_value(json), json_string_length(json)};
    if (!bytes.bytes && !(unpack_bytes(packed_text(json), &bytes) && reader_own(reader, NULL, bytes.bytes)))
        return false;
    *text = bytes.bytes;
    *length = bytes.length;
    return true;
}

static const char *expected_form(const shove_field *field) {
    static const char *const forms[] = {
        [SHOVE_TYPE_NONE] = "left out",
        [SHOVE_TYPE_BOOLEAN] = "true or false",
        [SHOVE_TYPE_NUMBER] = "a number",
        [SHOVE_TYPE_VECTOR] = "a list of 3 numbers",
        [SHOVE_TYPE_ROTATION] = "a quaternion, [x, y, z, w]",
        [SHOVE_TYPE_TENSOR] = "3 moments, or 3 rows of 3 numbers",
        [SHOVE_TYPE_RANGE] = "[low, high]",
        [SHOVE_TYPE_TEXT] = "text in quotes",
        [SHOVE_TYPE_CHOICE] = "a name in quotes",
        [SHOVE_TYPE_FLAGS] = "a list of names",
        [SHOVE_TYPE_ID] = "an object's name",
        [SHOVE_TYPE_SHAPE] = "a shape, {...}",
    };
    return field->flags & SHOVE_FIELD_UNIFORM ? "a number or a list of 3 numbers" : forms[field->type];
}

static bool refuse_form(level_reader *reader, const location *where, const shove_field *field, const json_t *json) {
    return log_error(&reader->log, where, "\"%s\" must be %s, not %s", field->name, expected_form(field),
                     describe_json(json).text);
}

static bool read_choice(level_reader *reader, const location *where, const shove_field *field, const json_t *json,
                        int *choice) {
    const char *name = json_string_value(json);
    if (!name)
        return refuse_form(reader, where, field, json);
    for (*choice = 0; field->choices[*choice]; ++*choice)
        if (strcmp(field->choices[*choice], name) == 0)
            return true;
    return log_error(&reader->log, where, "\"%s\" cannot be %s%s", field->name, quote(name).text,
                     choice_hint(name, field->choices).text);
}

static bool read_flags(level_reader *reader, const location *where, const shove_field *field, const json_t *json,
                       uint32_t *flags) {
    if (!json_is_array(json))
        return refuse_form(reader, where, field, json);
    *flags = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        int choice = 0;
        if (!read_choice(reader, where, field, json_array_get(json, i), &choice))
            return false;
        *flags |= 1u << choice;
    }
    return true;
}

static bool read_tensor(const json_t *json, double tensor[3][3]) {
    for (size_t row = 0; row < 3; row++)
        if (!read_numbers(json_array_get(json, row), 3, tensor[row]))
            return false;
    return json_array_size(json) == 3;
}

/* The types that need no names looked up. */
static bool read_plain(const shove_field *field, const json_t *json, shove_value *value) {
    shove_type type = field->type;
    double n[4] = {0};
    if (json_is_boolean(json) && type == SHOVE_TYPE_BOOLEAN)
        value->boolean = json_is_true(json);
    else if (json_is_number(json) && (type == SHOVE_TYPE_NUMBER || field->flags & SHOVE_FIELD_UNIFORM))
        *value = shove_number(json_number_value(json));
    else if ((type == SHOVE_TYPE_VECTOR || type == SHOVE_TYPE_TENSOR) && read_numbers(json, 3, n))
        *value = shove_vector(n[0], n[1], n[2]);
    else if (type == SHOVE_TYPE_ROTATION && read_numbers(json, 4, n))
        value->rotation = (shove_quat){n[0], n[1], n[2], n[3]};
    else if (type == SHOVE_TYPE_RANGE && read_numbers(json, 2, n))
        value->range = (shove_range){n[0], n[1]};
    else
        return type == SHOVE_TYPE_TENSOR && read_tensor(json, value->tensor);
    return true;
}

bool read_value(level_reader *reader, const location *where, const shove_field *field, json_t *json,
                shove_value *value) {
    *value = (shove_value){.type = field->type};
    if (json_is_null(json) && field->flags & SHOVE_FIELD_OPTIONAL) {
        *value = shove_none();
        return true;
    }
    switch (field->type) {
    case SHOVE_TYPE_CHOICE:
        return read_choice(reader, where, field, json, &value->choice);
    case SHOVE_TYPE_FLAGS:
        return read_flags(reader, where, field, json, &value->flags);
    case SHOVE_TYPE_ID:
        value->id = reader->raw_ids && json_is_string(json)
                        ? strtoull(json_string_value(json), NULL, 16)
                        : read_reference(reader, where, field->name, SHOVE_KIND_OBJECT, json);
        return value->id != SHOVE_NO_ID || (reader->raw_ids && json_is_string(json));
    case SHOVE_TYPE_TEXT: {
        size_t length = 0;
        return (read_text(reader, json, &value->text, &length) && strlen(value->text) == length) ||
               refuse_form(reader, where, field, json);
    }
    case SHOVE_TYPE_SHAPE:
        value->shape = read_shape(reader, &(location){where, field->name, NO_INDEX}, json);
        return value->shape != NULL;
    default:
        return read_plain(field, json, value) || refuse_form(reader, where, field, json);
    }
}

bool read_member(level_reader *reader, const location *where, const record_format *format, json_t *record,
                 const char *name, shove_value *value) {
    json_t *json = json_object_get(record, name);
    return !json || read_value(reader, where, find_field(format, name), json, value);
}
