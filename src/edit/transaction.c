#include "edit/transaction.h"

object *tx_object(const transaction *tx, const char *field, shove_id id) {
    object *it = registry_find(&tx->world->objects, id);
    if (!it)
        world_fail(tx->world, id ? SHOVE_NOT_FOUND : SHOVE_INVALID,
                   id ? "\"%s\" names no object; it may have been removed" : "\"%s\" must be given", field);
    return it;
}

shove_status tx_check_control(const transaction *tx) {
    const object *it = tx_object(tx, "actor", tx->command->actor);
    if (!it)
        return tx->world->status;
    bool controls = !tx->who.account || it->account == tx->who.account;
    return controls ? SHOVE_OK : FORBID(&tx->who, "\"actor\" is not an object of \"%.100s\"", tx->who.name);
}

shove_status tx_gather_targets(const transaction *tx, uint32_t how, object_group *group) {
    shove_world *world = tx->world;
    shove_id target = tx->command->target;
    bool found = tx_object(tx, "target", target) &&
                 (tx->command->group ? group_gather(world, group, target, how) : group_add(world, group, target));
    shove_status status = found ? SHOVE_OK : world->status;
    for (uint32_t i = 0; i < group->ids.count && !status; i++)
        status = check_edit(&tx->who, group->ids.items[i]);
    return status;
}

bool tx_note(transaction *tx, shove_id id, note_depth depth) {
    return !is_command(tx) || journal_note(tx->world, &tx->journal, id, depth);
}

bool tx_reserve(transaction *tx, size_t count) {
    if (!is_command(tx))
        return true;
    if (ARRAY_RESERVE(tx->world->allocator, tx->ids, tx->ids.count + count))
        return journal_reserve(tx->world, &tx->journal, count);
    fail_for_memory(tx->world);
    return false;
}

void tx_made(transaction *tx, shove_id id) {
    if (!is_command(tx)) {
        tx->asked->result.made = id;
        return;
    }
    journal_note_made(tx->world, &tx->journal, id);
    tx->ids.items[tx->ids.count++] = id;
}
