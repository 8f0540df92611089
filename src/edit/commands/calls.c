#include "edit/commands/calls.h"

#include "edit/cutting/objects.h"
#include "systems/owners/rights/attributes.h"
#include "systems/owners/rights/changes.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/making.h"
#include "systems/owners/rights/motion.h"
#include "systems/push/push.h"
#include "world/objects/objects.h"

static object *target_of(const transaction *tx) { return object_of(tx->world, tx->command->target); }

static shove_status about_target(const transaction *tx, shove_status status) {
    return status ? world_fail_about(tx->world, tx->command->target, status) : SHOVE_OK;
}

shove_status call_remove(transaction *tx) {
    shove_id id = tx->command->target;
    if (check_removal(&tx->who, id) != SHOVE_OK)
        return tx->world->status;
    if (id_kind(id) != SHOVE_KIND_OBJECT && id_kind(id) != SHOVE_KIND_JOINT)
        return shove_remove(tx->world, id);
    remove_for(&tx->who, id);
    return SHOVE_OK;
}

/* Attributes with no `write` of their own are given together, so that the systems judge only the whole. */
static bool go_together(shove_id id, const field_setting *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const field_row *row = row_of(all[i].field);
        if (row->write || (row->effect != EFFECT_STORE && row->effect != EFFECT_REBUILD))
            return false;
    }
    return id_kind(id) == SHOVE_KIND_OBJECT && count > 1;
}

static shove_status set_together(const principal *who, object *it, const field_setting *all, size_t count) {
    shove_object_def def;
    object_describe(who->world, it, &def);
    for (size_t i = 0; i < count; i++)
        field_store(all[i].field, (char *)&def + row_of(all[i].field)->offset, &all[i].value);
    return object_configure_for(who, it, &def);
}

/* A joint can refuse one setting for the sake of another, so those are tried on a draft first. */
static shove_status set_several(const principal *who, shove_id id, field_setting *all, size_t count) {
    joint *it = registry_find(&who->world->joints, id);
    joint_draft planned = it ? joint_draft_of(who, it) : (joint_draft){0};
    shove_status status = SHOVE_OK;
    for (size_t i = 0; i < count && !status; i++) {
        status = check_write(who, id, all[i].field, &all[i].value);
        if (it && status == SHOVE_OK)
            status = permit_joint_field(who, &planned, all[i].field, all[i].value);
    }
    if (status == SHOVE_OK && go_together(id, all, count))
        return set_together(who, object_of(who->world, id), all, count);
    for (size_t i = 0; i < count && !status; i++)
        status = it ? joint_set_for(who, it, all[i].field, all[i].value)
                    : field_write_for(who, id, all[i].field, all[i].value);
    return status;
}

shove_status call_set_several(transaction *tx) {
    return about_target(
        tx, set_several(&tx->who, tx->command->target, tx->asked->settings.items, tx->asked->settings.count));
}

shove_status call_move(transaction *tx) {
    shove_pose pose = {tx->command->position, tx->command->rotation};
    return about_target(tx, check_pose(tx->world, &pose) ? object_place_for(&tx->who, target_of(tx), pose)
                                                         : tx->world->status);
}

shove_status call_add_load(transaction *tx) {
    const applied_load *given = tx->asked->load;
    return about_target(tx, check_load(tx->world, given) ? object_add_load_for(&tx->who, target_of(tx), given)
                                                         : tx->world->status);
}

shove_status call_attach(transaction *tx) {
    shove_object_def def;
    if (permit_attaching(&tx->who, target_of(tx), tx->command->other, &def) != SHOVE_OK)
        return tx->world->status;
    return about_target(tx, object_configure(tx->world, target_of(tx), &def));
}

shove_status call_detach(transaction *tx) {
    shove_object_def def;
    if (!is_rider(target_of(tx)))
        return check_edit(&tx->who, tx->command->target);
    if (permit_detaching(&tx->who, target_of(tx), &def) != SHOVE_OK)
        return tx->world->status;
    return about_target(tx, object_configure(tx->world, target_of(tx), &def));
}

shove_status call_push(transaction *tx) {
    tx->asked->result.push = push_for(&tx->who, tx->asked->push);
    return tx->asked->result.push ? SHOVE_OK : tx->world->status;
}

shove_status call_cut(transaction *tx) {
    request *asked = tx->asked;
    shove_id a = tx->command->target;
    asked->result.pieces = asked->cut.with_part
                               ? cut_with_part(&tx->who, asked->cut.operation, a, asked->cut.part)
                               : cut_with_object(&tx->who, asked->cut.operation, a, tx->command->other);
    return asked->result.pieces ? SHOVE_OK : tx->world->status;
}

shove_status call_write_mail(transaction *tx) {
    return mailbox_write(tx->world, tx->command->target, tx->asked->mail_write);
}

shove_status call_set_mailbox(transaction *tx) {
    return shove_set_mailbox(tx->world, tx->command->target, tx->asked->mail);
}

shove_status call_add_room(transaction *tx) {
    tx->asked->result.made = shove_add_room(tx->world, tx->asked->room);
    return tx->asked->result.made ? SHOVE_OK : tx->world->status;
}

shove_status call_add_path(transaction *tx) {
    tx->asked->result.made = shove_add_path(tx->world, tx->asked->path);
    return tx->asked->result.made ? SHOVE_OK : tx->world->status;
}

shove_status call_interact(transaction *tx) {
    return shove_interact(tx->world, tx->asked->interaction.a, tx->asked->interaction.b,
                          tx->asked->interaction.response);
}
