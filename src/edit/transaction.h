/* One request on its way down the corridor. */
#ifndef SHOVE_EDIT_TRANSACTION_H
#define SHOVE_EDIT_TRANSACTION_H

#include "edit/history/history.h"
#include "edit/request.h"
#include "systems/owners/rights/principal.h"

typedef struct transaction {
    shove_world *world;
    request *asked;
    shove_command *command;   /* the request's */
    any_def *descriptor;      /* room for a checked copy of the one that the command points to */
    const shove_field *field; /* the one that is to be set, once the request's form is checked */
    principal who;

    /* The rest is only for a command, and is not even cleared for a single call. */
    authorship whose;
    edit_journal journal;
    bool merges;      /* with its author's last step */
    shove_id grabber; /* the holder of a gun that is to learn which step this became */
    id_array ids;     /* for the outcome */
    shove_push_result push;
} transaction;

/* The check of a request's form, or the making of its change. The second finds every reason to refuse before it changes
 * anything, so that from then on it can fail only for want of memory. A command is then rolled back from its journal.
 */
typedef shove_status request_handler(transaction *tx);

static inline bool is_command(const transaction *tx) { return tx->asked->kind == REQUEST_COMMAND; }

/* The object that the command's field names; else null, with the refusal recorded. */
object *tx_object(const transaction *tx, const char *field, shove_id id);
/* Refuses unless the command's actor is the owner's own. The second is for an actor that has passed. */
shove_status tx_check_control(const transaction *tx);
static inline object *tx_actor(const transaction *tx) { return object_of(tx->world, tx->command->actor); }

/* Gathers the target, or with the command's `group` its group, and refuses unless the owner may edit all of it. Either
 * way the caller releases the group. */
shove_status tx_gather_targets(const transaction *tx, uint32_t how, object_group *group);

/* `journal_note`, if it is a command. */
bool tx_note(transaction *tx, shove_id id, note_depth depth);
/* Makes room for this many new things, so that `tx_made` cannot fail. False when out of memory. */
bool tx_reserve(transaction *tx, size_t count);
/* Puts a new object or joint in the result, and in a command's journal. */
void tx_made(transaction *tx, shove_id id);

#endif
