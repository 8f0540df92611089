#include "systems/owners/rights/principal.h"

#include "systems/owners/motors.h"
#include "world/ids.h"
#include <string.h>

/* The account of an owner that the world has not heard of. */
#define NEWCOMER UINT32_MAX

const char *shove_owner_of(const shove_world *world, shove_id id) {
    if (!shove_exists(world, id))
        return NULL;
    switch (id_kind(id)) {
    case SHOVE_KIND_OBJECT:
        return account_name(world, object_at(world, id_slot(id))->account);
    case SHOVE_KIND_JOINT:
        return account_name(world, joint_owner(joint_at(world, id_slot(id))));
    case SHOVE_KIND_ROOM:
        return ((const shove_room_def *)record_def(world, id))->owner;
    default:
        return NULL;
    }
}

bool may_edit_object(uint32_t account, const object *it) { return it->account == account || SETTING(it, bool, shared); }

static bool may_edit(const shove_world *world, const char *owner, uint32_t account, shove_id id) {
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        return may_edit_object(account, object_at(world, id_slot(id)));
    if (id_kind(id) != SHOVE_KIND_JOINT)
        return shove_owner_of(world, id) && strcmp(shove_owner_of(world, id), owner) == 0;
    const uint32_t *ends = joint_at(world, id_slot(id))->ends;
    return (!ends[0] || may_edit_object(account, object_at(world, ends[0]))) &&
           (!ends[1] || may_edit_object(account, object_at(world, ends[1])));
}

bool shove_may_edit(const shove_world *world, const char *owner, shove_id id) {
    if (!shove_exists(world, id) || is_level(owner))
        return shove_exists(world, id);
    uint32_t account = account_find(world, owner);
    return !(account && account_at(world, account)->def.frozen) &&
           may_edit(world, owner, account ? account : NEWCOMER, id);
}

shove_status principal_open(shove_world *world, const char *owner, principal *who) {
    *who = (principal){world};
    shove_status status = owner ? account_for(world, owner, &who->account) : SHOVE_OK;
    if (who->account) {
        const owner_account *it = account_at(world, who->account);
        who->name = it->def.name;
        who->frozen = it->def.frozen;
        who->limits = it->limits;
    }
    return status;
}

shove_status check_not_frozen(const principal *who) {
    return who->frozen ? FORBID(who, "\"%.100s\" is frozen", who->name) : SHOVE_OK;
}

static shove_status refuse_edit(const principal *who, shove_id id) {
    if (who->frozen)
        return check_not_frozen(who);
    if (id_kind(id) == SHOVE_KIND_JOINT)
        return FORBID(who, "it holds an object that \"%.100s\" does not own", who->name);
    const char *holder = shove_owner_of(who->world, id);
    return holder ? FORBID(who, "it belongs to \"%.100s\", not to \"%.100s\"", holder, who->name)
                  : FORBID(who, "it belongs to the level, not to \"%.100s\"", who->name);
}

shove_status check_edit(const principal *who, shove_id id) {
    if (!registry_find(&who->world->objects, id) && id != SHOVE_THE_WORLD && !world_lookup(who->world, id_kind(id), id))
        return SHOVE_NOT_FOUND;
    if (!who->account || (!who->frozen && may_edit(who->world, who->name, who->account, id)))
        return SHOVE_OK;
    return world_fail_about(who->world, id, refuse_edit(who, id));
}

shove_status check_field(const principal *who, const shove_field *field) {
    bool allowed = !who->account || field->flags & SHOVE_FIELD_OWNER;
    return allowed ? SHOVE_OK : FORBID(who, "only the level may set \"%s\"", field->name);
}

shove_status check_fields(const principal *who, shove_kind kind, const void *def, const char *excepted) {
    const uint32_t free_flags = SHOVE_FIELD_OWNER | SHOVE_FIELD_FIXED | SHOVE_FIELD_READ_ONLY;
    const field_table *table = field_table_of(kind);
    const char *defaults = field_defaults_of(kind);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        const shove_field *field = &row->field;
        if ((field->flags & free_flags) || row->effect == EFFECT_NAME || strcmp(field->name, excepted) == 0)
            continue;
        if (memcmp((const char *)def + row->offset, defaults + row->offset, field_size(field)) != 0)
            return check_field(who, field);
    }
    return SHOVE_OK;
}

shove_status check_room_for(const principal *who, size_t objects, size_t joints) {
    if (!who->account || who->frozen)
        return check_not_frozen(who);
    const owner_account *it = account_at(who->world, who->account);
    if (objects && it->objects + (double)objects > who->limits.objects)
        return FORBID(who, "\"%.100s\" may have at most %.0f objects (\"budgets.objects\")", who->name,
                      who->limits.objects);
    if (joints && it->joints + (double)joints > who->limits.joints)
        return FORBID(who, "\"%.100s\" may have at most %.0f joints (\"budgets.joints\")", who->name,
                      who->limits.joints);
    if ((double)objects > account_allowance(who->world, who->account, SHOVE_METER_SPAWNS) + 1e-9)
        return FORBID(who,
                      "\"%.100s\" may spawn %g objects at once, and then %g a second (\"budgets.spawn_burst\", "
                      "\"budgets.spawn_rate\")",
                      who->name, who->limits.spawn_burst, who->limits.spawn_rate);
    return SHOVE_OK;
}

shove_status check_mail_room(const principal *who, size_t bytes) {
    if (!who->account || !bytes)
        return SHOVE_OK;
    double most = who->limits.script_memory / 4;
    if ((double)(shove_owner_mail_size(who->world, who->name) + bytes) <= most)
        return SHOVE_OK;
    return FORBID(who, "\"%.100s\" may have %.0f bytes of mail in all", who->name, most);
}
