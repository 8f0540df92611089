#include "formats/replay/command.h"

#include <math.h>

#include "formats/level/write/writer.h"

static const file_member COMMAND_MEMBERS[] = {{{"value"}},     {{"object"}},  {{"joint"}},
                                              {{"blueprint"}}, {{"backend"}}, {{NULL}}};

static const record_format COMMAND_RECORD = {"command", "a field of a command", true, SHOVE_KIND_COMMAND,
                                             "type",    COMMAND_MEMBERS};

static const char *const VALUE_TYPE_NAMES[] = {"none", "boolean", "number", "vector", "rotation", "tensor", "range",
                                               "text", "choice",  "flags",  "id",     "shape",    NULL};

_Static_assert(sizeof VALUE_TYPE_NAMES / sizeof *VALUE_TYPE_NAMES == SHOVE_TYPE_SHAPE + 2, "each type has a name");

/* A value is an object with one member, which is named after its type. A choice or a set of flags is a number there. */
static shove_field value_field(shove_type type) {
    bool counted = type == SHOVE_TYPE_CHOICE || type == SHOVE_TYPE_FLAGS;
    return (shove_field){VALUE_TYPE_NAMES[type], .type = counted ? SHOVE_TYPE_NUMBER : type};
}

static void put_value(level_writer *writer, json_t *record, shove_value value) {
    if (value.type == SHOVE_TYPE_NONE || (value.type == SHOVE_TYPE_TEXT && !value.text) ||
        (value.type == SHOVE_TYPE_SHAPE && !value.shape))
        return;
    const shove_field field = value_field(value.type);
    if (field.type != value.type)
        value = shove_number(value.type == SHOVE_TYPE_CHOICE ? (double)value.choice : (double)value.flags);
    put_member(writer, record, "value", json_pack("{so}", field.name, value_json(writer, &field, value)));
}

json_t *command_json(shove_world *world, const shove_command *command) {
    shove_command fields = *command;
    if (!shove_field_applies(shove_field_find(SHOVE_KIND_COMMAND, "shape"), (int)command->type))
        fields.shape = NULL;
    level_writer writer = {world, .raw_ids = true};
    json_t *record = record_json(&writer, &COMMAND_RECORD, &fields);
    put_value(&writer, record, command->value);
    if (command->object)
        put_member(&writer, record, "object", record_json(&writer, &OBJECT_RECORD, command->object));
    if (command->joint)
        put_member(&writer, record, "joint", record_json(&writer, &JOINT_RECORD, command->joint));
    if (command->backend)
        put_member(&writer, record, "backend", json_string(command->backend->name));
    writer_release(&writer);
    if (writer.failed)
        json_decref(record);
    return writer.failed ? NULL : record;
}

static bool read_typed_value(level_reader *reader, const location *where, json_t *json, shove_value *value) {
    for (shove_type type = SHOVE_TYPE_BOOLEAN; type <= SHOVE_TYPE_SHAPE; type++) {
        const shove_field field = value_field(type);
        json_t *given = json_object_get(json, field.name);
        if (!given)
            continue;
        if (!read_value(reader, where, &field, given, value))
            return false;
        if (type == SHOVE_TYPE_CHOICE)
            *value = shove_choice((int)fmax(fmin(value->number, INT32_MAX), INT32_MIN));
        if (type == SHOVE_TYPE_FLAGS)
            *value = shove_flags((uint32_t)fmax(fmin(value->number, UINT32_MAX), 0));
        return true;
    }
    return log_error(&reader->log, where, "a value is written as {\"number\": 1}, {\"text\": \"a\"} and the like");
}

bool command_read(level_reader *reader, json_t *json, read_command *result) {
    const location where = {NULL, "command", NO_INDEX};
    json_t *object = json_object_get(json, "object"), *joint = json_object_get(json, "joint");
    json_t *value = json_object_get(json, "value");
    *result = (read_command){SHOVE_COMMAND(), SHOVE_OBJECT(), SHOVE_JOINT()};
    result->command.object = object ? &result->object : NULL;
    result->command.joint = joint ? &result->joint : NULL;
    return read_record(reader, &where, &COMMAND_RECORD, json, &result->command) &&
           (!object ||
            read_record(reader, &(location){&where, "object", NO_INDEX}, &OBJECT_RECORD, object, &result->object)) &&
           (!joint ||
            read_record(reader, &(location){&where, "joint", NO_INDEX}, &JOINT_RECORD, joint, &result->joint)) &&
           (!value || read_typed_value(reader, &(location){&where, "value", NO_INDEX}, value, &result->command.value));
}
