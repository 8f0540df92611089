/* What a save keeps of a script, as plain data. */
#include "systems/mail/boxes.h"
#include "world/systems.h"

/* A letter's value lies two tables deeper in a state than it does in a mailbox. */
enum { MAIL_WRAPPING = -2 };

static shove_mail *add_pair(shove_mail *pair, const char *key, shove_mail value) {
    pair[0] = shove_mail_text(key);
    pair[1] = value;
    return pair + 2;
}

const shove_mail *shove_script_state(shove_world *world, shove_id id) {
    const mailbox *box = mailbox_find(world, id);
    if (!box)
        return shove_mailbox(world, id);
    const shove_mail yes = {SHOVE_MAIL_BOOLEAN, .boolean = true};
    shove_mail pairs[10], *end = pairs;
    end = box->started ? add_pair(end, "started", yes) : end;
    end = box->stopped ? add_pair(end, "stopped", yes) : end;
    end = box->waiting ? add_pair(end, "waiting", yes) : end;
    end = box->random ? add_pair(end, "random", shove_mail_integer((int64_t)box->random)) : end;
    end = box->letters.count ? add_pair(end, "unread", box->letters) : end;
    shove_mail *state = mail_scratch(world);
    shove_mail map = {SHOVE_MAIL_MAP, (uint32_t)(end - pairs) / 2, .items = pairs};
    return world_finish(world, mail_keep(world, &map, MAIL_WRAPPING, state)) == SHOVE_OK ? state : NULL;
}

static bool are_letters(const shove_mail *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const shove_mail *letter = &list->items[i];
        if (letter->type != SHOVE_MAIL_LIST || letter->count < 1 || letter->count > 2)
            return false;
    }
    return list->count <= MAX_LETTERS;
}

static shove_status check_state(shove_world *world, const shove_mail *state) {
    static const struct {
        const char *name, *wanted;
        shove_mail_type type;
    } MEMBERS[] = {{"started", "true or false", SHOVE_MAIL_BOOLEAN},
                   {"stopped", "true or false", SHOVE_MAIL_BOOLEAN},
                   {"waiting", "true or false", SHOVE_MAIL_BOOLEAN},
                   {"random", "an integer", SHOVE_MAIL_INTEGER},
                   {"unread", "a list of [key, value] lists", SHOVE_MAIL_LIST}};
    uint32_t known = 0;
    for (size_t i = 0; i < sizeof MEMBERS / sizeof *MEMBERS; i++) {
        const shove_mail *member = shove_mail_find(state, shove_mail_text(MEMBERS[i].name));
        known += member != NULL;
        if (member && (member->type != MEMBERS[i].type || (member->type == SHOVE_MAIL_LIST && !are_letters(member))))
            return world_fail(world, SHOVE_INVALID, "\"%s\" of a script's state must be %s", MEMBERS[i].name,
                              MEMBERS[i].wanted);
    }
    if (state->type == SHOVE_MAIL_MAP && known == state->count)
        return SHOVE_OK;
    return world_fail(world, SHOVE_INVALID, "a script's state must be a map of %s",
                      "\"started\", \"stopped\", \"waiting\", \"random\" and \"unread\"");
}

static bool flag(const shove_mail *state, const char *name) {
    const shove_mail *member = shove_mail_find(state, shove_mail_text(name));
    return member && member->boolean;
}

/* Takes the letters out of `state`, which is stored and checked. */
static void adopt(shove_world *world, shove_id id, mailbox *box, shove_mail *state) {
    const shove_mail *random = shove_mail_find(state, shove_mail_text("random"));
    shove_mail *unread = (shove_mail *)shove_mail_find(state, shove_mail_text("unread"));
    mailbox_reset_script(world, box);
    box->started = flag(state, "started");
    box->stopped = flag(state, "stopped");
    box->waiting = flag(state, "waiting");
    box->random = random ? (uint64_t)random->integer : 0;
    mailbox_set_letters(world, box, unread ? *unread : (shove_mail){SHOVE_MAIL_LIST});
    if (unread)
        *unread = (shove_mail){SHOVE_MAIL_NONE};
    SYSTEMS_CALL(world, script_wanted, id);
}

static shove_status set_state(shove_world *world, shove_id id, const shove_mail *given) {
    if (given->type == SHOVE_MAIL_MAP && !given->count && !mailbox_find(world, id) &&
        registry_find(&world->objects, id))
        return SHOVE_OK;
    mailbox *box = mailbox_open(world, id);
    shove_mail state;
    if (!box || mail_keep(world, given, MAIL_WRAPPING, &state) != SHOVE_OK)
        return world->status;
    shove_status status = check_state(world, &state);
    if (status == SHOVE_OK)
        adopt(world, id, box, &state);
    mail_drop(world, &state);
    return status;
}

shove_status shove_set_script_state(shove_world *world, shove_id id, const shove_mail *state) {
    return world_finish_for(world, id, set_state(world, id, state ? state : &(shove_mail){SHOVE_MAIL_MAP}));
}
