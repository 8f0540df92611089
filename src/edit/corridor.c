#include "edit/corridor.h"

#include "edit/history/revert.h"
#include "edit/listeners.h"
#include "edit/state.h"
#include "edit/table.h"
#include "systems/gun/gun.h"
#include "world/shapes/shapes.h"

/* Afterwards each field is in its range, and a value or a pointer that its type does not read is cleared, but `shape`.
 */
static shove_status check_command(transaction *tx) {
    shove_world *world = tx->world;
    shove_command *command = tx->command, given = *command;
    if (!def_import(SHOVE_KIND_COMMAND, command, &given, world_refusal(world)))
        return fail_as_worded(world);
    const change_kind *kind = kind_of(tx->asked);
    command->value = kind_reads(kind, "value") ? given.value : shove_none();
    command->object = kind_reads(kind, "object") ? given.object : NULL;
    command->joint = kind_reads(kind, "joint") ? given.joint : NULL;
    command->blueprint = kind_reads(kind, "blueprint") ? given.blueprint : NULL;
    command->backend = kind_reads(kind, "backend") ? given.backend : NULL;
    return !command->shape || check_shape(world, command->shape) ? SHOVE_OK : world->status;
}

static shove_status check_form(transaction *tx) {
    if (is_command(tx) && check_command(tx) != SHOVE_OK)
        return tx->world->status;
    request_handler *check = kind_of(tx->asked)->check;
    return check ? check(tx) : SHOVE_OK;
}

static shove_status check_right(const transaction *tx, const change_kind *kind) {
    const principal *who = &tx->who;
    switch (kind->right) {
    case RIGHT_ACT:
        return check_not_frozen(who);
    case RIGHT_EDIT:
        return check_edit(who, tx->command->target);
    case RIGHT_CONTROL:
        return tx_check_control(tx);
    case RIGHT_LEVEL:
        return who->account ? FORBID(who, "only the level may %s", kind->deed) : SHOVE_OK;
    default:
        return SHOVE_OK;
    }
}

/* The owner on whose things the level works. */
static const char *subject_of(const shove_world *world, const shove_command *command) {
    if (command->object)
        return command->object->owner;
    const shove_id things[] = {command->actor, command->target, command->other, command->joint ? command->joint->a : 0,
                               command->joint ? command->joint->b : 0};
    const char *subject = NULL;
    for (size_t i = 0; i < sizeof things / sizeof *things && !subject; i++)
        subject = shove_owner_of(world, things[i]);
    return subject;
}

static void publish(transaction *tx) {
    edit_state *state = edit_state_of(tx->world);
    id_array earlier = state->outcome_ids;
    state->outcome_ids = tx->ids;
    state->outcome = (shove_outcome){tx->ids.items, tx->ids.count, tx->push};
    tx->ids = earlier;
    tx->asked->result.outcome = &state->outcome;
}

static shove_status apply_with_undo(transaction *tx, const change_kind *kind) {
    shove_world *world = tx->world;
    bool kept = kind->undoable && tx->command->history != SHOVE_HISTORY_NONE;
    if (kept && !history_reserve(world, tx->whose))
        return world->status;
    shove_status status = kind->apply(tx);
    if (status != SHOVE_OK) {
        journal_roll_back(world, &tx->journal);
        return world->status = status;
    }
    uint64_t serial = 0;
    if (kept && journal_close(world, &tx->journal))
        serial = history_record(world, tx->whose, &tx->journal, tx->merges);
    if (tx->grabber)
        gun_find(guns_of(world), tx->grabber)->step = serial;
    journal_release(world, &tx->journal);
    publish(tx);
    return SHOVE_OK;
}

static shove_status apply_command(transaction *tx, const change_kind *kind) {
    shove_world *world = tx->world;
    const char *subject = tx->who.account ? tx->who.name : subject_of(world, tx->command);
    if (subject && !(subject = text_keep(&world->texts, subject)))
        return fail_for_memory(world);
    *tx = (transaction){world,
                        tx->asked,
                        tx->command,
                        tx->descriptor,
                        tx->field,
                        tx->who,
                        .whose = {tx->who.name, subject, tx->asked->source == FROM_SCRIPT},
                        .merges = tx->command->history == SHOVE_HISTORY_MERGE};
    shove_status status = apply_with_undo(tx, kind);
    ARRAY_RELEASE(world->allocator, tx->ids);
    text_drop(&world->texts, subject);
    return status;
}

/* The rules charge as they check, so that each sees what the ones before it have left. The charges stand only if the
 * change does. A script still pays for the work that its refused call took, as for its instructions: the host can limit
 * how often a player asks, but only its budgets limit a script. With no memory, a part of it may stand, and may name an
 * account that it opened. */
static shove_status apply_for_owner(transaction *tx, const change_kind *kind) {
    shove_world *world = tx->world;
    account_checkpoint before;
    checkpoint_start(world, &before);
    shove_status status = principal_open(world, tx->command->owner, &tx->who);
    checkpoint_follow(world, &before, tx->who.account);
    status = status ? status : check_right(tx, kind);
    status = status ? status : is_command(tx) ? apply_command(tx, kind) : kind->apply(tx);
    if (status != SHOVE_OK)
        checkpoint_refund(world, &before, tx->asked->source != FROM_HOST);
    if (status != SHOVE_OK && status != SHOVE_OUT_OF_MEMORY)
        checkpoint_close_accounts(world, &before);
    return status;
}

/* A change may use plain calls, which report their own failures. The host hears only warnings and how it ends. */
static shove_status apply_muted(transaction *tx, const change_kind *kind) {
    shove_world *world = tx->world;
    void (*on_message)(void *context, shove_severity severity, const char *text) = world->def.on_message;
    uint32_t warnings = world->warnings.count;
    world->def.on_message = NULL;
    shove_status status = apply_for_owner(tx, kind);
    world->def.on_message = on_message;
    for (uint32_t i = warnings; on_message && i < world->warnings.count; i++)
        on_message(world->def.context, SHOVE_WARNING, world->warnings.items[i]);
    return status;
}

shove_status edit_submit(shove_world *world, request *asked) {
    any_def descriptor;
    transaction tx; /* to clear it all would slow a script's every write */
    tx.world = world;
    tx.asked = asked;
    tx.command = &asked->command;
    tx.descriptor = &descriptor;
    tx.field = NULL;
    shove_status status = check_form(&tx);
    if (status != SHOVE_OK)
        return world_finish(world, status);
    if (is_command(&tx) && asked->source == FROM_HOST)
        listeners_hear_command(world, tx.command);
    bool runs_listeners = is_command(&tx) && tx.command->type == SHOVE_DO_INPUT; /* whose failures are their own */
    status = (runs_listeners ? apply_for_owner : apply_muted)(&tx, kind_of(asked));
    return status ? world_finish(world, status) : SHOVE_OK;
}
