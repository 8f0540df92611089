#include "edit/commands/freezing.h"

#include "systems/owners/rights/attributes.h"
#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/changes.h"
#include "world/fields/access.h"
#include "world/objects/objects.h"
#include "world/objects/pose.h"

static shove_status plan_one(const principal *who, shove_id id, bool frozen, freeze_plan *plan) {
    shove_world *world = who->world;
    const object *it = object_of(world, id);
    const shove_field *field = shove_field_find(SHOVE_KIND_OBJECT, "frozen");
    shove_value value = shove_boolean(frozen);
    freeze_change change = {id};
    if (!has_body(it) || it->mobility == SHOVE_ANCHORED || SETTING(it, bool, frozen) == frozen)
        return SHOVE_OK;
    if (check_edit(who, id) != SHOVE_OK)
        return world->status;
    if (check_write(who, id, field, &value) || object_describe_changed(world, it, field, &value, &change.def) ||
        permit_object(who, it, &change.def))
        return world_fail_about(world, id, world->status);
    return ARRAY_PUSH(world->allocator, *plan, change) ? SHOVE_OK : fail_for_memory(world);
}

shove_status freeze_plan_make(transaction *tx, const id_array *objects, bool frozen, freeze_plan *plan) {
    batch permitted = {0};
    principal who = tx->who;
    who.batch = &permitted;
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < objects->count && !status; i++)
        status = plan_one(&who, objects->items[i], frozen, plan);
    batch_release(tx->world, &permitted);
    return status;
}

shove_status freeze_plan_apply(transaction *tx, freeze_plan *plan) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < plan->count && !status; i++) {
        freeze_change *change = &plan->items[i];
        object *it = object_of(tx->world, change->id);
        shove_pose pose = object_state(tx->world, it).pose; /* a change to what it is welded to may have rounded it */
        change->def.position = pose.position;
        change->def.rotation = pose.rotation;
        status = tx_note(tx, change->id, change->def.frozen ? NOTE_ITSELF : NOTE_MOVING)
                     ? object_configure(tx->world, it, &change->def)
                     : SHOVE_OUT_OF_MEMORY;
    }
    return status;
}

shove_status set_frozen(transaction *tx, const id_array *objects, bool frozen) {
    freeze_plan plan = {0};
    shove_status status = freeze_plan_make(tx, objects, frozen, &plan);
    status = status ? status : freeze_plan_apply(tx, &plan);
    ARRAY_RELEASE(tx->world->allocator, plan);
    return status;
}

static shove_status set_targets_frozen(transaction *tx, bool frozen) {
    object_group group = {0};
    shove_status status = tx_gather_targets(tx, 0, &group);
    status = status ? status : set_frozen(tx, &group.ids, frozen);
    group_release(tx->world, &group);
    return status;
}

shove_status do_thaw(transaction *tx) { return set_targets_frozen(tx, false); }
shove_status do_freeze_target(transaction *tx) { return set_targets_frozen(tx, true); }
