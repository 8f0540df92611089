#include "edit/checking.h"

#include "world/ids.h"
#include "world/shapes/shapes.h"

static shove_status check_setting(shove_world *world, shove_command *command) {
    shove_kind kind = id_kind(command->target);
    if (command->target != SHOVE_THE_WORLD && !world_lookup(world, kind, command->target))
        return world_fail(world, SHOVE_NOT_FOUND, "\"target\" names nothing; it may have been removed");
    const shove_field *field = shove_field_find(kind, command->name);
    if (!field) /* this words the refusal */
        return shove_get(world, command->target, command->name, NULL);
    return field_accept(field, &command->value, world_refusal(world)) ? SHOVE_OK : fail_as_worded(world);
}

/* Input is whatever a key, a wheel or a stick gives. */
static shove_status check_input(shove_world *world, shove_command *command) {
    shove_type type = command->value.type;
    if (!command->name)
        return world_fail(world, SHOVE_INVALID, "\"name\" must be given");
    if (type != SHOVE_TYPE_NONE && type != SHOVE_TYPE_BOOLEAN && type != SHOVE_TYPE_NUMBER &&
        type != SHOVE_TYPE_VECTOR && type != SHOVE_TYPE_ROTATION && type != SHOVE_TYPE_TEXT && type != SHOVE_TYPE_ID)
        return world_fail(world, SHOVE_INVALID,
                          "\"value\" must be true or false, a number, a vector, a rotation, text or an id");
    const shove_field value = {"value",      SHOVE_KIND_COMMAND,           type, .unit = "", .min = -1e100,
                               .max = 1e100, .flags = SHOVE_FIELD_OPTIONAL};
    return field_accept(&value, &command->value, world_refusal(world)) ? SHOVE_OK : fail_as_worded(world);
}

static shove_status import(shove_world *world, shove_kind kind, void *ours, const void *theirs) {
    if (!theirs)
        return world_fail(world, SHOVE_INVALID, "\"%s\" must be given", field_table_of(kind)->noun);
    return def_import(kind, ours, theirs, world_refusal(world)) ? SHOVE_OK : fail_as_worded(world);
}

static shove_status check_shapes(shove_world *world, shove_kind kind, const void *def) {
    const field_table *table = field_table_of(kind);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        shove_value value = row->field.type == SHOVE_TYPE_SHAPE ? shove_field_read(&row->field, def) : shove_none();
        if (value.type == SHOVE_TYPE_SHAPE && !check_shape(world, value.shape))
            return world->status;
    }
    return SHOVE_OK;
}

static shove_status check_by_type(shove_world *world, const shove_command *given, checked_command *checked) {
    shove_command *command = &checked->command;
    switch (command->type) {
    case SHOVE_DO_SPAWN:
        command->object = &checked->object;
        return import(world, SHOVE_KIND_OBJECT, &checked->object, given->object)
                   ? world->status
                   : check_shapes(world, SHOVE_KIND_OBJECT, &checked->object);
    case SHOVE_DO_JOIN:
        command->joint = &checked->joint;
        return import(world, SHOVE_KIND_JOINT, &checked->joint, given->joint);
    case SHOVE_DO_BLUEPRINT:
        command->blueprint = given->blueprint;
        return given->blueprint ? SHOVE_OK : world_fail(world, SHOVE_INVALID, "\"blueprint\" must be given");
    case SHOVE_DO_BACKEND:
        command->backend = given->backend;
        return SHOVE_OK;
    case SHOVE_DO_SET:
        command->value = given->value;
        if (check_setting(world, command) != SHOVE_OK)
            return world->status;
        return command->value.type != SHOVE_TYPE_SHAPE || check_shape(world, command->value.shape) ? SHOVE_OK
                                                                                                   : world->status;
    case SHOVE_DO_INPUT:
        command->value = given->value;
        return check_input(world, command);
    default:
        return SHOVE_OK;
    }
}

shove_status command_check(shove_world *world, const shove_command *given, checked_command *checked) {
    shove_command whole;
    if (!def_import(SHOVE_KIND_COMMAND, &whole, given, world_refusal(world)))
        return fail_as_worded(world);
    checked->command = whole;
    checked->command.value = shove_none();
    checked->command.object = NULL;
    checked->command.joint = NULL;
    checked->command.blueprint = NULL;
    checked->command.backend = NULL;
    return whole.shape && !check_shape(world, whole.shape) ? world->status : check_by_type(world, &whole, checked);
}
