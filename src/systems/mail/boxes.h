/* Each object's mailbox, and what a save keeps of its script. */
#ifndef SHOVE_SYSTEMS_MAIL_BOXES_H
#define SHOVE_SYSTEMS_MAIL_BOXES_H

#include "systems/mail/values.h"

enum { MAX_LETTERS = 4096 }; /* that one script has yet to hear of */

typedef struct mailbox {
    shove_mail mail;    /* a map */
    shove_mail letters; /* a list of what `on_mail` has yet to get: each a list of the key and, if any, the value */
    size_t mail_size, letters_size;
    uint32_t payer;       /* the account whose total has those sizes */
    uint64_t source_hash; /* of the script that the rest is about; 0 for none */
    uint64_t random;      /* the state of `math.random`; 0 before its first use */
    uint32_t
        generation; /* counts the changes of script and of state, so that the script library can tell; not simulated */
    bool started, stopped;
    bool waiting; /* it came while scripts were running, so it starts in a step and never on loading */
} mailbox;

/* The world's box and script have the place 0, and an object's has its slot. */
static inline uint32_t place_of(shove_id id) { return id == SHOVE_THE_WORLD ? 0 : id_slot(id); }
static inline shove_id id_at_place(const shove_world *world, uint32_t place) {
    return place ? registry_id(&world->objects, place) : SHOVE_THE_WORLD;
}

static inline uint32_t account_at_place(const shove_world *world, uint32_t place) {
    return place ? object_at(world, place)->account : 0;
}

/* Stored texts, or null. The second is only for an id that has the first. */
const char *script_source_of(const shove_world *world, shove_id id);
const char *script_file_of(const shove_world *world, shove_id id);

/* Null when it has none. A box stays where it is until its object goes. */
mailbox *mailbox_find(const shove_world *world, shove_id id);
/* Makes one if need be. Null for a bad id or when out of memory, with the reason recorded. */
mailbox *mailbox_open(shove_world *world, shove_id id);

typedef struct mail_write {
    const shove_mail *keys;
    size_t key_count;
    shove_mail value;
    bool notify;   /* `on_mail` is to hear of it */
    size_t budget; /* the most that the mail of the box's owner may grow to */
} mail_write;

shove_status mailbox_write(shove_world *world, shove_id id, const mail_write *write);
/* Hands over the letters, for the caller to drop. */
shove_mail mailbox_take_letters(shove_world *world, mailbox *box);
/* Replaces them with a stored list. */
void mailbox_set_letters(shove_world *world, mailbox *box, shove_mail letters);

/* A scratch value that lasts until it is next asked for.  */
shove_mail *mail_scratch(shove_world *world);

/* Forgets all that the box knows of its script. */
void mailbox_reset_script(shove_world *world, mailbox *box);
#endif
