/* Mutates a level or the lines of a replay, and adds fields from the engine's own tables, often at their limits. */
#include "files/mutate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/level/format/record.h"

static const record_format COMMAND = {"command", "", true, SHOVE_KIND_COMMAND, "type"};

static const record_format *format_of(const char *role) {
    static const struct {
        const char *role;
        const record_format *format;
    } formats[] = {{"world", &WORLD_RECORD},  {"objects", &OBJECT_RECORD}, {"object", &OBJECT_RECORD},
                   {"joints", &JOINT_RECORD}, {"joint", &JOINT_RECORD},    {"shape", &SHAPE_RECORD},
                   {"looks", &SHAPE_RECORD},  {"parts", &PART_RECORD},     {"paths", &PATH_RECORD},
                   {"keys", &KEY_RECORD},     {"rooms", &ROOM_RECORD},     {"owners", &OWNER_RECORD},
                   {"cells", &CELL_RECORD},   {"guns", &GUN_RECORD},       {"command", &COMMAND}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (strcmp(formats[i].role, role) == 0)
            return formats[i].format;
    return NULL;
}

static double number_for(const shove_field *field) {
    double number = any_number(1);
    if (field->min < field->max)
        number = one_in(3) ? (one_in(2) ? field->min : field->max) : fmax(field->min, fmin(field->max, number));
    return isfinite(number) ? number : 0;
}

static json_t *choice_for(const shove_field *field) {
    size_t count = 0;
    while (field->choices[count])
        count++;
    return json_string(field->choices[any_below(count)]);
}

/* Null for the types that are better taken from other inputs. */
static json_t *value_for(const shove_field *field) {
    double x = number_for(field), y = one_in(2) ? x : number_for(field), z = one_in(2) ? y : number_for(field);
    double angle = (double)any_below(63) / 10;
    switch (field->type) {
    case SHOVE_TYPE_BOOLEAN:
        return json_boolean(!one_in(3));
    case SHOVE_TYPE_NUMBER:
        return json_real(x);
    case SHOVE_TYPE_VECTOR:
    case SHOVE_TYPE_TENSOR:
        return json_pack("[fff]", x, y, z);
    case SHOVE_TYPE_ROTATION:
        return json_pack("[ffff]", 0.6 * sin(angle), 0.0, 0.8 * sin(angle), cos(angle));
    case SHOVE_TYPE_RANGE:
        return json_pack("[ff]", fmin(x, y), fmax(x, y));
    case SHOVE_TYPE_CHOICE:
        return choice_for(field);
    case SHOVE_TYPE_FLAGS:
        return json_pack("[ooo]", choice_for(field), choice_for(field), choice_for(field));
    case SHOVE_TYPE_ID:
        return one_in(2) ? any_text() : json_real((double)any_below(4));
    case SHOVE_TYPE_TEXT:
        return any_text();
    default:
        return NULL;
    }
}

static int variant_of(const record_format *format, const json_t *object) {
    const shove_field *selector = format->selector ? find_field(format, format->selector) : NULL;
    const char *name = selector ? json_string_value(json_object_get(object, selector->name)) : NULL;
    for (int i = 0; name && selector->choices[i]; i++)
        if (strcmp(selector->choices[i], name) == 0)
            return i;
    return selector ? 0 : ANY_VARIANT;
}

static bool make_member(json_t *object, const char *role) {
    const record_format *format = format_of(role);
    if (!format)
        return false;
    const shove_field *field = NULL;
    int variant = one_in(8) ? ANY_VARIANT : variant_of(format, object);
    size_t count = 0;
    for (field_cursor at = {format}; next_field(&at);)
        if (!(at.field->flags & SHOVE_FIELD_READ_ONLY) && field_is_used(at.format, at.field, variant) &&
            one_in(++count))
            field = at.field;
    if (format->selector && one_in(6))
        field = find_field(format, format->selector);
    if (!field)
        return false;
    const char *name = field->name;
    for (const char *dot = strchr(name, '.'); dot; name = dot + 1, dot = strchr(name, '.')) {
        char group[64];
        snprintf(group, sizeof group, "%.*s", (int)(dot - name), name);
        if (!json_is_object(json_object_get(object, group)))
            json_object_set_new(object, group, json_object());
        object = json_object_get(object, group);
    }
    return json_object_set_new(object, name, value_for(field)) == 0;
}

/* A level is one value, and a replay has one on each line. Null if it is neither. */
static json_t *parse_values(const uint8_t *data, size_t size) {
    json_t *whole = parse_json(data, size), *values = json_array();
    if (json_array_append_new(values, whole) == 0)
        return values;
    for (size_t at = 0, length = 0; at < size; at += length + 1) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        length = end ? (size_t)(end - data) - at : size - at;
        if (json_array_append_new(values, parse_json(data + at, length)) != 0) {
            json_decref(values);
            return NULL;
        }
    }
    return values;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    chance_seed(seed);
    json_t *values = one_in(40) ? NULL : parse_values(data, size);
    if (!values)
        return LLVMFuzzerMutate(data, size, room);
    mutate_json(json_array_size(values) == 1 ? json_array_get(values, 0) : values, make_member);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = 0; i < json_array_size(values); i++) {
        json_write_inline(out, json_array_get(values, i));
        fputc('\n', out);
    }
    fclose(out);
    if (length <= room)
        memcpy(data, text, size = length);
    free(text);
    json_decref(values);
    return size;
}
