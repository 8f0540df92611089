/* One descriptor as JSON, by its table of fields. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/write/writer.h"
#include "world/fields/descriptors.h"

void put_member(level_writer *writer, json_t *object, const char *key, json_t *value) {
    writer->failed |= json_object_set_new(object, key, value) != 0;
}

void put_item(level_writer *writer, json_t *list, json_t *value) {
    writer->failed |= json_array_append_new(list, value) != 0;
}

json_t *numbers_json(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(list, json_real(numbers[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

/* A body may fall or fly past the range that a level can give. It is written at the edge, so that the save opens. */
static double within(const shove_field *field, double number) {
    bool outside = field->min < field->max && !(number >= field->min && number <= field->max);
    return outside ? fmin(fmax(number, field->min), field->max) : number;
}

static json_t *vector_json(const shove_field *field, shove_vec3 v) {
    if (field->flags & SHOVE_FIELD_UNIFORM && v.x == v.y && v.y == v.z)
        return json_real(within(field, v.x));
    return numbers_json((double[]){within(field, v.x), within(field, v.y), within(field, v.z)}, 3);
}

static json_t *flags_json(level_writer *writer, const shove_field *field, uint32_t flags) {
    json_t *list = json_array();
    for (int i = 0; field->choices[i]; i++)
        if (flags >> i & 1)
            put_item(writer, list, json_string(field->choices[i]));
    return list;
}

json_t *id_json(const level_writer *writer, shove_id id) {
    if (writer->raw_ids)
        return json_sprintf("%" PRIx64, id);
    if (!shove_exists(writer->world, id))
        return json_null();
    const char *name = shove_name(writer->world, id);
    if (name && utf8_is_valid(name, strlen(name)))
        return json_string_nocheck(name);
    const uint64_t *index = keymap_find(&writer->indices, (keymap_key){id});
    return index ? json_real((double)*index) : json_null();
}

json_t *value_json(level_writer *writer, const shove_field *field, shove_value value) {
    switch (value.type) {
    case SHOVE_TYPE_BOOLEAN:
        return json_boolean(value.boolean);
    case SHOVE_TYPE_NUMBER:
        return json_real(within(field, value.number));
    case SHOVE_TYPE_VECTOR:
        return vector_json(field, value.vector);
    case SHOVE_TYPE_ROTATION:
        return numbers_json((double[]){value.rotation.x, value.rotation.y, value.rotation.z, value.rotation.w}, 4);
    case SHOVE_TYPE_TENSOR:
        return json_pack("[ooo]", numbers_json(value.tensor[0], 3), numbers_json(value.tensor[1], 3),
                         numbers_json(value.tensor[2], 3));
    case SHOVE_TYPE_RANGE:
        return numbers_json((double[]){value.range.low, value.range.high}, 2);
    case SHOVE_TYPE_TEXT:
        return text_json(value.text, strlen(value.text));
    case SHOVE_TYPE_CHOICE:
        return json_string(field->choices[value.choice]);
    case SHOVE_TYPE_FLAGS:
        return flags_json(writer, field, value.flags);
    case SHOVE_TYPE_ID:
        return id_json(writer, value.id);
    case SHOVE_TYPE_SHAPE:
        return shape_json(writer, value.shape);
    default:
        return json_null();
    }
}

/* Puts the value under the field's name, which nests at each dot. */
static void put_field(level_writer *writer, json_t *record, const shove_field *field, shove_value value) {
    const char *name = field->name;
    for (const char *dot = strchr(name, '.'); dot; name = dot + 1, dot = strchr(name, '.')) {
        char head[64];
        snprintf(head, sizeof head, "%.*s", (int)(dot - name), name);
        if (!json_object_get(record, head))
            put_member(writer, record, head, json_object());
        record = json_object_get(record, head);
    }
    put_member(writer, record, name, value_json(writer, field, value));
}

static bool is_default(const shove_field *field, const void *def) {
    size_t offset = row_of(field)->offset;
    const char *defaults = field_defaults_of(field->kind);
    return memcmp((const char *)def + offset, defaults + offset, field_size(field)) == 0;
}

json_t *record_json(level_writer *writer, const record_format *format, const void *def) {
    int variant = format->selector ? shove_field_read(find_field(format, format->selector), def).choice : ANY_VARIANT;
    json_t *record = json_object();
    for (field_cursor at = {format}; next_field(&at) && !at.member;) {
        const shove_field *field = at.field;
        bool required = field->flags & SHOVE_FIELD_REQUIRED && field_is_used(format, field, variant);
        if (!(field->flags & SHOVE_FIELD_READ_ONLY) && (required || !is_default(field, def)))
            put_field(writer, record, field, shove_field_read(field, def));
    }
    /* A script with only a file's name would be read from that file. */
    json_t *script = json_object_get(record, "script");
    if (script && !json_object_get(script, "source"))
        put_member(writer, script, "source", json_null());
    return record;
}

json_t *shared_json(level_writer *writer, shared_table *table, keymap_key key, const char *prefix,
                    json_t *(*describe)(level_writer *writer, const void *thing), const void *thing) {
    const uint64_t *uses = keymap_find(&table->uses, key), *known = keymap_find(&table->names, key);
    if (!uses || *uses < 2)
        return describe(writer, thing);
    if (known)
        return json_sprintf("%s%" PRIu64, prefix, *known);
    json_t *json = describe(writer, thing);
    table->json = table->json ? table->json : json_object();
    uint64_t *number = keymap_add(&C_HEAP, &table->names, key);
    if (number)
        *number = table->names.count;
    json_t *name = number ? json_sprintf("%s%" PRIu64, prefix, *number) : NULL;
    put_member(writer, table->json, json_string_value(name), json);
    return name;
}

static void table_release(shared_table *table) {
    keymap_release(&C_HEAP, &table->uses);
    keymap_release(&C_HEAP, &table->names);
    json_decref(table->json);
}

void writer_release(level_writer *writer) {
    keymap_release(&C_HEAP, &writer->indices);
    table_release(&writer->shapes);
    table_release(&writer->scripts);
}
