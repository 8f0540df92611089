/* Who asks for a change, and who may change what.
 *
 * Each rule in this folder records its refusal, and lets the level do anything. A `check_` function refuses or does
 * not. A `permit_` function also cuts what is asked for down to what is allowed, and charges for it. Neither changes a
 * thing in the world, and a function whose name ends in `_for` does so only as its last act. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_PRINCIPAL_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_PRINCIPAL_H

#include "systems/characters/character.h"
#include "systems/owners/accounts.h"

/* An owner, or the level. */
typedef struct principal {
    shove_world *world;
    uint32_t account; /* 0 for the level, which has no name and no limits */
    const char *name; /* a stored text */
    bool frozen;
    bool revives;         /* it brings back an object as it was, which only budgets may refuse */
    struct batch *batch;  /* what is permitted but not yet made, of a change that has several parts; else null */
    shove_budgets limits; /* a copy, as accounts move when one is opened */
} principal;

#define FORBID(who, ...) world_fail((who)->world, SHOVE_FORBIDDEN, __VA_ARGS__)

/* Opens the owner's account if it has none. */
shove_status principal_open(shove_world *world, const char *owner, principal *who);

shove_status check_not_frozen(const principal *who);
/* Refuses an id that names nothing, a frozen owner, and a stranger's thing. The message names the thing. */
shove_status check_edit(const principal *who, shove_id id);
bool may_edit_object(uint32_t account, const object *it);

shove_status check_field(const principal *who, const shove_field *field);
/* Each of a new thing's fields is at its default, is one that owners may write or that is fixed, or is `excepted`. */
shove_status check_fields(const principal *who, shove_kind kind, const void *def, const char *excepted);

/* For this many more things, and for this many more bytes of mail. The first also refuses a frozen owner. */
shove_status check_room_for(const principal *who, size_t objects, size_t joints);
shove_status check_mail_room(const principal *who, size_t bytes);

#endif
