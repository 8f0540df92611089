#include "edit/commands/building.h"

#include "edit/cutting/objects.h"
#include "systems/gun/gun.h"
#include "systems/owners/rights/attributes.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/making.h"
#include "world/joints/joints.h"
#include "world/objects/objects.h"

shove_status do_spawn(transaction *tx) {
    shove_object_def *def = &tx->descriptor->object;
    shove_id id = SHOVE_NO_ID;
    if (!tx_reserve(tx, 1) || permit_spawn(&tx->who, def) || object_spawn(tx->world, def, &id))
        return tx->world->status;
    tx_made(tx, id);
    return SHOVE_OK;
}

shove_status do_join(transaction *tx) {
    shove_joint_def *def = &tx->descriptor->joint;
    shove_id id = SHOVE_NO_ID;
    if (!tx_reserve(tx, 1) || permit_join(&tx->who, def) || joint_add(tx->world, def, &id))
        return tx->world->status;
    tx_made(tx, id);
    return SHOVE_OK;
}

shove_status tx_set(const transaction *tx, shove_id id, const shove_field *field, shove_value value) {
    bool refused = check_write(&tx->who, id, field, &value) || field_write_for(&tx->who, id, field, value);
    return refused ? world_fail_about(tx->world, id, tx->world->status) : SHOVE_OK;
}

/* One write cannot fail half way, so it needs a journal only to be undone. */
shove_status do_set(transaction *tx) {
    const shove_command *command = tx->command;
    if (command->history != SHOVE_HISTORY_NONE && !tx_note(tx, command->target, NOTE_LINKS))
        return SHOVE_OUT_OF_MEMORY;
    return tx_set(tx, command->target, tx->field, command->value);
}

static shove_status remove_all(transaction *tx, const id_array *things) {
    for (uint32_t i = 0; i < things->count; i++)
        if (check_removal(&tx->who, things->items[i]) != SHOVE_OK)
            return tx->world->status;
    for (uint32_t i = 0; i < things->count; i++)
        if (!tx_note(tx, things->items[i], NOTE_REMOVING))
            return SHOVE_OUT_OF_MEMORY;
    for (uint32_t i = things->count; i--;) /* riders before their carriers */
        remove_for(&tx->who, things->items[i]);
    return SHOVE_OK;
}

shove_status do_remove(transaction *tx) {
    shove_id target = tx->command->target;
    if (id_kind(target) == SHOVE_KIND_JOINT && !shove_exists(tx->world, target))
        return world_fail(tx->world, SHOVE_NOT_FOUND, "\"target\" names no joint; it may have been removed");
    if (id_kind(target) == SHOVE_KIND_JOINT)
        return remove_all(tx, &(id_array){&target, 1, 1});
    object_group group = {0};
    shove_status status = tx_gather_targets(tx, GATHER_RIDERS, &group);
    status = status ? status : remove_all(tx, &group.ids);
    group_release(tx->world, &group);
    return status;
}

/* A colour that the first object takes, all take. */
shove_status do_paint(transaction *tx) {
    const shove_field *field = shove_field_find(SHOVE_KIND_OBJECT, "color");
    const shove_value color = {SHOVE_TYPE_VECTOR, .vector = tx->command->vector};
    object_group group = {0};
    shove_status status = tx_gather_targets(tx, GATHER_RIDERS, &group);
    for (uint32_t i = 0; i < group.ids.count && !status; i++) {
        shove_id id = group.ids.items[i];
        status = tx_note(tx, id, NOTE_ITSELF) ? tx_set(tx, id, field, color) : SHOVE_OUT_OF_MEMORY;
    }
    group_release(tx->world, &group);
    return status;
}

static const shove_pieces *cut_as_told(const transaction *tx) {
    const shove_command *command = tx->command;
    shove_solid_operation operation = command->type == SHOVE_DO_SUBTRACT ? SHOVE_SUBTRACT
                                      : command->type == SHOVE_DO_UNITE  ? SHOVE_UNITE
                                                                         : SHOVE_INTERSECT;
    if (command->other)
        return cut_with_object(&tx->who, operation, command->target, command->other);
    return cut_with_part(
        &tx->who, operation, command->target,
        &SHOVE_PART(.shape = command->shape, .position = command->position, .rotation = command->rotation));
}

static bool note_operand(transaction *tx, const char *field, shove_id id) {
    return tx_object(tx, field, id) && check_edit(&tx->who, id) == SHOVE_OK && tx_note(tx, id, NOTE_REMOVING);
}

shove_status do_cut(transaction *tx) {
    const shove_command *command = tx->command;
    if (!command->other == !command->shape)
        return world_fail(tx->world, SHOVE_INVALID, "either \"other\" or \"shape\" must be given");
    if (!note_operand(tx, "target", command->target) || (command->other && !note_operand(tx, "other", command->other)))
        return tx->world->status;
    const shove_pieces *pieces = cut_as_told(tx);
    if (!pieces)
        return tx->world->status;
    if (!tx_reserve(tx, pieces->count)) {
        for (size_t i = 1; i < pieces->count; i++)
            object_remove(tx->world, object_of(tx->world, pieces->ids[i]));
        return SHOVE_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < pieces->count; i++)
        tx_made(tx, pieces->ids[i]);
    guns_review(tx->world, guns_of(tx->world));
    return SHOVE_OK;
}
