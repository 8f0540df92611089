#include "systems/mail/boxes.h"

#include "base/hash.h"
#include "systems/mail/fields.h"
#include "systems/owners/accounts.h"
#include "systems/owners/totals.h"
#include "world/fields/access.h"
#include "world/ids.h"
#include "world/systems.h"
#include "world/visit/visit.h"

DECLARE_SYSTEM(MAIL);

typedef struct mail_state {
    ARRAY(mailbox *) boxes; /* by place; null for none */
    ARRAY(size_t) totals;   /* bytes by account */
    shove_mail scratch;
} mail_state;

static const shove_mail EMPTY_MAP = {SHOVE_MAIL_MAP};

static mail_state *state_of(const shove_world *world) { return SYSTEM_STATE(world, MAIL); }

static void charge(mail_state *state, const mailbox *box, int64_t bytes) {
    state->totals.items[box->payer] += (size_t)bytes;
}
static int64_t whole_size(const mailbox *box) { return (int64_t)(box->mail_size + box->letters_size); }

static bool make_total(shove_world *world, mail_state *state, uint32_t number) {
    while (state->totals.count <= number)
        if (!ARRAY_PUSH(world->allocator, state->totals, 0))
            return false;
    return true;
}

const char *script_source_of(const shove_world *world, shove_id id) {
    const object *it = registry_find(&world->objects, id);
    const char *source = it                      ? SETTING(it, stored_text, script_source)
                         : id == SHOVE_THE_WORLD ? world->def.script_source
                                                 : NULL;
    return source && *source ? source : NULL;
}

const char *script_file_of(const shove_world *world, shove_id id) {
    return place_of(id) ? SETTING(object_at(world, id_slot(id)), stored_text, script_file) : world->def.script_file;
}

static uint64_t source_hash_of(const shove_world *world, shove_id id) {
    const char *source = script_source_of(world, id);
    return source ? text_header_of(source)->hash : 0;
}

/* A new source starts a new life. The former owner goes on paying if there is no memory for the new one's total. */
static void on_script_changed(shove_world *world, shove_id id) {
    mail_state *state = state_of(world);
    mailbox *box = mailbox_find(world, id);
    if (!box)
        return;
    if (box->source_hash != source_hash_of(world, id)) {
        box->source_hash = source_hash_of(world, id);
        mailbox_reset_script(world, box);
    }
    if (!make_total(world, state, account_at_place(world, place_of(id))))
        return;
    charge(state, box, -whole_size(box));
    box->payer = account_at_place(world, place_of(id));
    charge(state, box, whole_size(box));
}

static void close_box(shove_world *world, mail_state *state, uint32_t place) {
    mailbox *box = place < state->boxes.count ? state->boxes.items[place] : NULL;
    if (!box)
        return;
    charge(state, box, -whole_size(box));
    mail_drop(world, &box->mail);
    mail_drop(world, &box->letters);
    slab_return(&world->texts.blocks, box, sizeof *box);
    state->boxes.items[place] = NULL;
}

/* Extensions come first, so the script library has had its last look at the mail. */
static void on_removing(shove_world *world, shove_id id) {
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        close_box(world, state_of(world), id_slot(id));
}

/* A save's text holds all of it. */
static void visit(shove_world *world, archive *file) {
    const mail_state *state = state_of(world);
    for (uint32_t place = 0; place < state->boxes.count; place++) {
        const mailbox *box = state->boxes.items[place];
        uint64_t flags = box ? (uint64_t)box->started | box->stopped << 1 | box->waiting << 2 : 0;
        if (!box || !(flags || box->random || box->mail.count || box->letters.count))
            continue;
        uint64_t hash = hash_word(hash_word(hash_word(0, place), flags), box->random);
        archive_mix(file, mail_hash(world, &box->letters, mail_hash(world, &box->mail, hash)));
    }
}

static void release(shove_world *world) {
    mail_state *state = state_of(world);
    for (uint32_t place = 0; place < state->boxes.count; place++)
        close_box(world, state, place);
    mail_drop(world, &state->scratch);
    ARRAY_RELEASE(world->allocator, state->boxes);
    ARRAY_RELEASE(world->allocator, state->totals);
}

const system_def MAIL_SYSTEM = {
    .state_size = sizeof(mail_state),
    .on = {.visit = visit, .release = release, .removing = on_removing, .script_changed = on_script_changed},
};

/* An object's source counts against its owner's memory. */
shove_status write_script(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    object *it = registry_find(&world->objects, id);
    const char *before = script_source_of(world, id);
    if (it)
        accounts_leave(world, it);
    shove_status status = field_write_plainly(world, id, field, value);
    if (it)
        accounts_enter(world, it);
    if (script_source_of(world, id) != before)
        SYSTEMS_CALL(world, script_changed, id);
    return status;
}

mailbox *mailbox_find(const shove_world *world, shove_id id) {
    const mail_state *state = state_of(world);
    if (id != SHOVE_THE_WORLD && !registry_find(&world->objects, id))
        return NULL;
    return place_of(id) < state->boxes.count ? state->boxes.items[place_of(id)] : NULL;
}

static mailbox *add_box(shove_world *world, shove_id id) {
    mail_state *state = state_of(world);
    uint32_t payer = account_at_place(world, place_of(id));
    if (!ARRAY_RESERVE(world->allocator, state->boxes, (size_t)place_of(id) + 1) || !make_total(world, state, payer))
        return NULL;
    while (state->boxes.count <= place_of(id))
        state->boxes.items[state->boxes.count++] = NULL;
    mailbox *box = slab_take(world->allocator, &world->texts.blocks, sizeof *box);
    if (box)
        *box = (mailbox){EMPTY_MAP, {SHOVE_MAIL_LIST}, .payer = payer, .source_hash = source_hash_of(world, id)};
    return state->boxes.items[place_of(id)] = box;
}

mailbox *mailbox_open(shove_world *world, shove_id id) {
    mailbox *box = mailbox_find(world, id);
    if (box || (id != SHOVE_THE_WORLD && !object_lookup(world, id)))
        return box;
    if (!(box = add_box(world, id)))
        fail_for_memory(world);
    return box;
}

shove_mail *mail_scratch(shove_world *world) {
    mail_drop(world, &state_of(world)->scratch);
    return &state_of(world)->scratch;
}

shove_mail mailbox_take_letters(shove_world *world, mailbox *box) {
    shove_mail letters = box->letters;
    charge(state_of(world), box, -(int64_t)box->letters_size);
    box->letters = (shove_mail){SHOVE_MAIL_LIST};
    box->letters_size = 0;
    return letters;
}

void mailbox_set_letters(shove_world *world, mailbox *box, shove_mail letters) {
    shove_mail old = mailbox_take_letters(world, box);
    mail_drop(world, &old);
    box->letters = letters;
    box->letters_size = shove_mail_size(&letters);
    charge(state_of(world), box, (int64_t)box->letters_size);
}

void mailbox_reset_script(shove_world *world, mailbox *box) {
    mailbox_set_letters(world, box, (shove_mail){SHOVE_MAIL_LIST});
    box->started = box->stopped = box->waiting = false;
    box->random = 0;
    box->generation++;
}

static shove_status check_room(shove_world *world, const mailbox *box, ptrdiff_t growth, size_t letter, size_t budget) {
    if ((ptrdiff_t)box->mail_size + growth > SHOVE_MAX_MAIL)
        return world_fail(world, SHOVE_INVALID, "\"mail\" can hold at most %d bytes", SHOVE_MAX_MAIL);
    if (letter && (box->letters.count >= MAX_LETTERS || box->letters_size + letter > SHOVE_MAX_MAIL / 2))
        return world_fail(world, SHOVE_INVALID, "too much mail is already waiting for on_mail");
    growth += (ptrdiff_t)letter;
    if (growth > 0 && state_of(world)->totals.items[box->payer] + (size_t)growth > budget)
        return world_fail(world, SHOVE_INVALID, "the owner's mail would pass its budget of %zu bytes", budget);
    return SHOVE_OK;
}

/* Takes over the value and the letter, or leaves them for the caller to drop. */
static shove_status put(shove_world *world, mailbox *box, const mail_write *write, shove_mail *value,
                        shove_mail *letter) {
    shove_mail *table = &box->mail;
    for (size_t i = 0; i + 1 < write->key_count; i++)
        if (!(table = (shove_mail *)shove_mail_find(table, write->keys[i])) || !mail_is_table(table))
            return world_fail(world, SHOVE_NOT_FOUND, "that list or map is no longer in \"mail\"");
    const shove_mail *key = &write->keys[write->key_count - 1];
    ptrdiff_t growth = mail_growth(table, key, value, table != &box->mail);
    size_t letter_size = mail_weight(letter);
    if (check_room(world, box, growth, letter_size, write->budget) != SHOVE_OK)
        return world->status;
    if (!mail_put(world, table, key, *value, table != &box->mail))
        return fail_for_memory(world);
    *value = (shove_mail){SHOVE_MAIL_NONE};
    box->mail_size += (size_t)growth;
    charge(state_of(world), box, growth);
    shove_mail last = shove_mail_integer((int64_t)box->letters.count + 1);
    if (!mail_put(world, &box->letters, &last, *letter, true))
        return world_fail(world, SHOVE_OUT_OF_MEMORY,
                          "out of memory: the mail is set, but on_mail will not hear of it");
    *letter = (shove_mail){SHOVE_MAIL_NONE};
    box->letters_size += letter_size;
    charge(state_of(world), box, (int64_t)letter_size);
    return SHOVE_OK;
}

shove_status mailbox_write(shove_world *world, shove_id id, const mail_write *write) {
    mailbox *box = mailbox_open(world, id);
    shove_mail value, letter = {SHOVE_MAIL_NONE};
    if (!box || mail_check_key(world, &write->keys[write->key_count - 1]) != SHOVE_OK ||
        mail_keep(world, &write->value, (int)write->key_count, &value) != SHOVE_OK)
        return world->status;
    bool notify = write->notify && write->key_count == 1 && box->source_hash && !box->stopped &&
                  systems_have(world, HOOK_INDEX(script_wanted));
    shove_mail pair[2] = {write->keys[0], value};
    shove_mail draft = {SHOVE_MAIL_LIST, value.type == SHOVE_MAIL_NONE ? 1 : 2, .items = pair};
    shove_status status = notify ? mail_keep(world, &draft, 0, &letter) : SHOVE_OK;
    status = status == SHOVE_OK ? put(world, box, write, &value, &letter) : status;
    mail_drop(world, &value);
    mail_drop(world, &letter);
    if (notify)
        SYSTEMS_CALL(world, script_wanted, id);
    return status;
}

const shove_mail *shove_mailbox(shove_world *world, shove_id id) {
    const mailbox *box = mailbox_find(world, id);
    if (box || id == SHOVE_THE_WORLD || object_lookup(world, id))
        return box ? &box->mail : &EMPTY_MAP;
    world_finish(world, SHOVE_NOT_FOUND);
    return NULL;
}

const shove_mail *shove_mail_get(shove_world *world, shove_id id, const char *key) {
    return shove_mail_find(shove_mailbox(world, id), shove_mail_text(key));
}

static shove_status set_mailbox(shove_world *world, shove_id id, const shove_mail *map) {
    if (map->type != SHOVE_MAIL_MAP)
        return world_fail(world, SHOVE_INVALID, "\"mail\" must be a map");
    if (!map->count && !mailbox_find(world, id) && registry_find(&world->objects, id))
        return SHOVE_OK;
    mailbox *box = mailbox_open(world, id);
    shove_mail stored;
    if (!box || mail_keep(world, map, 0, &stored) != SHOVE_OK)
        return world->status;
    size_t size = shove_mail_size(&stored);
    charge(state_of(world), box, (int64_t)size - (int64_t)box->mail_size);
    mail_drop(world, &box->mail);
    box->mail = stored;
    box->mail_size = size;
    return SHOVE_OK;
}

shove_status shove_set_mailbox(shove_world *world, shove_id id, const shove_mail *map) {
    return world_finish_for(world, id, set_mailbox(world, id, map ? map : &EMPTY_MAP));
}

shove_status shove_mail_set_at(shove_world *world, shove_id id, const shove_mail *keys, size_t key_count,
                               shove_mail value) {
    if (!keys || !key_count || key_count > SHOVE_MAX_MAIL_DEPTH)
        return world_finish_for(
            world, id, world_fail(world, SHOVE_INVALID, "\"keys\" must hold from 1 to %d keys", SHOVE_MAX_MAIL_DEPTH));
    return world_finish_for(world, id,
                            mailbox_write(world, id, &(mail_write){keys, key_count, value, false, SIZE_MAX}));
}

shove_status shove_mail_set(shove_world *world, shove_id id, const char *key, shove_mail value) {
    shove_mail name = shove_mail_text(key);
    return shove_mail_set_at(world, id, &name, 1, value);
}

shove_status shove_mail_send(shove_world *world, shove_id id, const char *key, shove_mail value) {
    shove_mail name = shove_mail_text(key);
    return world_finish_for(world, id, mailbox_write(world, id, &(mail_write){&name, 1, value, true, SIZE_MAX}));
}

size_t shove_owner_mail_size(const shove_world *world, const char *owner) {
    const mail_state *state = state_of(world);
    uint32_t number = account_find(world, owner);
    return number < state->totals.count && (number || !owner || !*owner) ? state->totals.items[number] : 0;
}
