#include "edit/commands/checks.h"

#include "world/fields/access.h"
#include "world/ids.h"
#include "world/shapes/shapes.h"

static shove_status import(transaction *tx, shove_kind kind, const void *given) {
    if (!given && is_command(tx))
        return world_fail(tx->world, SHOVE_INVALID, "\"%s\" must be given", field_table_of(kind)->noun);
    return def_import(kind, tx->descriptor, given, world_refusal(tx->world)) ? SHOVE_OK : fail_as_worded(tx->world);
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

shove_status check_spawn(transaction *tx) {
    if (import(tx, SHOVE_KIND_OBJECT, tx->command->object) != SHOVE_OK)
        return tx->world->status;
    tx->command->object = &tx->descriptor->object;
    return is_command(tx) ? check_shapes(tx->world, SHOVE_KIND_OBJECT, tx->descriptor) : SHOVE_OK;
}

shove_status check_join(transaction *tx) {
    shove_status status = import(tx, SHOVE_KIND_JOINT, tx->command->joint);
    tx->command->joint = &tx->descriptor->joint;
    return status;
}

shove_status check_field_name(transaction *tx) {
    shove_id id = tx->command->target;
    if ((tx->field = tx->asked->field))
        return SHOVE_OK;
    return world_fail_about(tx->world, id, field_lookup(tx->world, id, tx->command->name, &tx->field));
}

shove_status check_set(transaction *tx) {
    shove_world *world = tx->world;
    shove_value *value = &tx->command->value;
    if (!shove_exists(world, tx->command->target))
        return world_fail(world, SHOVE_NOT_FOUND, "\"target\" names nothing; it may have been removed");
    if (check_field_name(tx) != SHOVE_OK)
        return world->status;
    if (!field_accept(tx->field, value, world_refusal(world)))
        return fail_as_worded(world);
    return value->type != SHOVE_TYPE_SHAPE || check_shape(world, value->shape) ? SHOVE_OK : world->status;
}

shove_status check_target(transaction *tx) {
    shove_id id = tx->command->target;
    bool found = registry_find(&tx->world->objects, id) || object_lookup(tx->world, id); /* which words the refusal */
    return found ? SHOVE_OK : world_fail_about(tx->world, id, SHOVE_NOT_FOUND);
}

shove_status check_blueprint(transaction *tx) {
    return tx->command->blueprint ? SHOVE_OK : world_fail(tx->world, SHOVE_INVALID, "\"blueprint\" must be given");
}

/* Input is whatever a key, a wheel or a stick gives. */
shove_status check_input(transaction *tx) {
    shove_world *world = tx->world;
    shove_command *command = tx->command;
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

shove_status check_push(transaction *tx) {
    return check_given(tx->asked->push, world_refusal(tx->world)) ? SHOVE_OK : fail_as_worded(tx->world);
}
