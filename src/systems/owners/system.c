/* The owners' row in the table of systems. */
#include "systems/owners/fields.h"
#include "systems/owners/guards/throttle.h"
#include "systems/owners/step.h"
#include "systems/owners/totals.h"
#include "systems/rooms/rooms.h"
#include "world/fields/access.h"
#include "world/objects/objects.h"
#include "world/visit/visit.h"

/* A save's text holds the accounts, and the totals follow from the objects. */
static void visit(shove_world *world, archive *file) { archive_mix(file, accounts_hash(world)); }

static void stepped(shove_world *world) {
    if (is_time_to_collect(world))
        accounts_collect(world);
}

static shove_status open_accounts(shove_world *world, const char *owner, const char *payer) {
    bool opened = (!owner || account_open(world, owner, NULL)) && (!payer || account_open(world, payer, NULL));
    return opened ? SHOVE_OK : fail_for_memory(world);
}

static shove_status admit(shove_world *world, const shove_object_def *def) {
    return open_accounts(world, owner_named_by(def), def->paid_by);
}

static shove_status admit_joint(shove_world *world, const shove_joint_def *def) {
    return open_accounts(world, def->owner, def->paid_by);
}

static void plan_body(shove_world *world, const shove_object_def *def, shove_body_def *body) {
    if (def->paid_by) /* each step adds as much of them as is paid for */
        body->force = body->torque = DVEC3_ZERO;
    if (def->owner && def->mobility != SHOVE_CHARACTER)
        body->account = account_find(world, def->owner);
}

/* A character's owner may follow its name. */
shove_status write_object_name(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    object *it = object_of(world, id);
    shove_object_def def;
    object_describe(world, it, &def);
    def.name = value.type == SHOVE_TYPE_TEXT ? value.text : NULL;
    if (admit(world, &def) != SHOVE_OK || field_write_plainly(world, id, field, value) != SHOVE_OK)
        return world->status;
    def.name = it->entry.name;
    if (account_find(world, owner_named_by(&def)) != it->account) {
        accounts_leave(world, it);
        accounts_enter(world, it);
    }
    return SHOVE_OK;
}

shove_status write_budget(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    shove_status status = field_write_plainly(world, id, field, value);
    accounts_follow_budgets(world);
    return status;
}

shove_status read_stopped(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    (void)field;
    *value = shove_boolean(false);
    if (!rooms_foresee_stopped(world, object_of(world, id), &value->boolean))
        return fail_for_memory(world);
    value->boolean |= throttle_holds(world, object_of(world, id));
    return SHOVE_OK;
}

const system_def OWNERS_SYSTEM = {
    .state_size = sizeof(owner_state),
    .object_size = sizeof(list_link),
    .joint_size = sizeof(paid_motor),
    .on = {.visit = visit,
           .release = accounts_release,
           .before_step = owners_before_physics,
           .after_physics = owners_after_physics,
           .stepped = stepped,
           .admit = admit,
           .plan_body = plan_body,
           .leave = accounts_leave,
           .enter = accounts_enter,
           .stops = throttle_holds,
           .admit_joint = admit_joint,
           .leave_joint = accounts_leave_joint,
           .enter_joint = accounts_enter_joint},
};
