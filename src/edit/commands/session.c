#include "edit/commands/session.h"

shove_status do_undo(transaction *tx) {
    authorship asker = {tx->who.name, tx->who.name, tx->whose.scripted};
    const char *name = tx->command->name;
    if (name) {
        asker.subject = text_find(&tx->world->texts, name);
        if (tx->who.account && asker.subject != tx->who.name)
            return world_fail(tx->world, SHOVE_FORBIDDEN, "only the level may undo or redo another's steps");
        if (!asker.subject)
            return world_fail(tx->world, SHOVE_NOT_FOUND, "\"%.100s\" has taken no steps", name);
    }
    return history_revert(&tx->who, asker, tx->command->type == SHOVE_DO_UNDO ? BACKWARDS : FORWARDS, &tx->ids);
}

shove_status do_backend(transaction *tx) { return shove_switch_backend(tx->world, tx->command->backend); }
