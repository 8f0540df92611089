/* Spawning, attaching and removing for an owner. */
#include "systems/attachment/attachment.h"
#include "systems/owners/motors.h"
#include "systems/owners/rights/gate.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

static shove_status check_carrier(const actor *who, shove_id carrier, dvec3 position) {
    const object *it = registry_find(&who->world->objects, carrier);
    if (!it)
        return world_fail(who->world, SHOVE_NOT_FOUND, "\"attached_to\" names no object");
    if (!may_edit_object(who->account, it))
        return FORBID(who, "\"%.100s\" may attach things only to its own objects and to shared ones", who->name);
    double gap = dvec3_length(dvec3_sub(position, object_state(who->world, it).pose.position));
    if (gap > who->limits.max_size)
        return FORBID(who, "it is %g m from its carrier, and may be %g (\"budgets.max_size\")", gap,
                      who->limits.max_size);
    return SHOVE_OK;
}

/* What a descriptor may say only in the way that the owner would have got anyway. */
static shove_status take_over(const actor *who, shove_object_def *def) {
    shove_object_def asked = *def;
    asked.energy = 1;
    asked.paid_by = NULL;
    if (account_find(who->world, asked.owner) == who->account)
        asked.owner = NULL;
    if (asked.detaches_as != SHOVE_CHARACTER && asked.detaches_as != SHOVE_ON_PATH)
        asked.detaches_as = SHOVE_ATTACHED;
    if (check_fields(who, SHOVE_KIND_OBJECT, &asked, "attached_to") || check_source(who, 0, def->script_source) ||
        (def->attached_to && check_carrier(who, def->attached_to, def->position)))
        return who->world->status;
    uint32_t namesake = account_find(who->world, def->name);
    if (namesake && namesake != who->account) /* that owner's character will need it */
        return FORBID(who, "\"name\" must not be another owner's");
    def->owner = who->name;
    def->paid_by = is_zero(def->force) && is_zero(def->torque) ? NULL : who->name;
    def->energy = 0;
    if (def->mobility != SHOVE_ATTACHED) /* or it could board later, when it no longer may */
        def->attached_to = SHOVE_NO_ID;
    return SHOVE_OK;
}

static shove_status spawn_as(shove_world *world, const char *owner, const shove_object_def *given, shove_id *id) {
    actor who;
    shove_object_def def;
    if (!def_import(SHOVE_KIND_OBJECT, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (actor_start(world, owner, &who) || check_room_for(&who, 1, 0) || take_over(&who, &def) ||
        change_object(&who, NULL, &def, id))
        return world->status;
    account_charge(world, who.account, SHOVE_METER_SPAWNS, 1);
    return SHOVE_OK;
}

shove_id shove_spawn_as(shove_world *world, const char *owner, const shove_object_def *def) {
    if (is_level(owner))
        return shove_spawn(world, def);
    shove_id id = SHOVE_NO_ID;
    world_finish(world, spawn_as(world, owner, def, &id));
    return id;
}

static shove_status attach_as(shove_world *world, const char *owner, shove_id rider, shove_id carrier) {
    actor who;
    shove_object_def def;
    object *it = object_to_edit(world, owner, rider, &who);
    if (!it)
        return world->status;
    object_describe(world, it, &def);
    if (check_carrier(&who, carrier, def.position) != SHOVE_OK)
        return world->status;
    def.mobility = SHOVE_ATTACHED;
    def.attached_to = carrier;
    return change_object(&who, it, &def, NULL);
}

shove_status shove_attach_as(shove_world *world, const char *owner, shove_id rider, shove_id carrier) {
    return is_level(owner) ? shove_attach(world, rider, carrier)
                           : world_finish_for(world, rider, attach_as(world, owner, rider, carrier));
}

/* A rider adds no weight, so the speed that it leaves with is new momentum, and is paid for. */
static shove_status let_off(const actor *who, object *rider) {
    shove_object_def def;
    object_describe(who->world, rider, &def);
    def.mobility = def.detaches_as;
    def.attached_to = SHOVE_NO_ID;
    return change_object(who, rider, &def, NULL);
}

static shove_status detach_as(shove_world *world, const char *owner, shove_id rider) {
    actor who;
    object *it = object_lookup(world, rider);
    if (!it || actor_start(world, owner, &who) != SHOVE_OK)
        return world->status;
    bool attached = it->mobility == SHOVE_ATTACHED;
    bool owns_carrier = attached && it->carrier && object_at(world, it->carrier)->account == who.account;
    if (!owns_carrier && check_edit(&who, rider) != SHOVE_OK)
        return world->status;
    return attached ? let_off(&who, it) : SHOVE_OK;
}

shove_status shove_detach_as(shove_world *world, const char *owner, shove_id rider) {
    return is_level(owner) ? shove_detach(world, rider)
                           : world_finish_for(world, rider, detach_as(world, owner, rider));
}

/* A rider that may not have its body back where it is stays there without one. */
static void let_riders_off(const actor *who, shove_id carrier) {
    shove_world *world = who->world;
    for (shove_id id = SHOVE_NO_ID; (id = shove_first_rider(world, carrier));) {
        object *rider = object_at(world, id_slot(id));
        if (let_off(who, rider) != SHOVE_OK)
            object_strand(world, rider);
    }
}

/* Besides those that it may edit, an owner may remove a joint of its own, and an owner's joint on its object. */
static bool may_undo_joint(const actor *who, const joint *it) {
    bool on_its_object = (it->ends[0] && object_at(who->world, it->ends[0])->account == who->account) ||
                         (it->ends[1] && object_at(who->world, it->ends[1])->account == who->account);
    return joint_owner(it) == who->account || (joint_owner(it) && on_its_object);
}

static shove_status remove_as(shove_world *world, const char *owner, shove_id id) {
    actor who;
    void *record = world_lookup(world, id_kind(id), id);
    if (!record || actor_start(world, owner, &who) != SHOVE_OK)
        return world->status;
    bool is_joint = id_kind(id) == SHOVE_KIND_JOINT;
    if (!(is_joint && may_undo_joint(&who, record)) && check_edit(&who, id) != SHOVE_OK)
        return world->status;
    if (is_joint) {
        joint_remove(world, record);
        return SHOVE_OK;
    }
    if (id_kind(id) != SHOVE_KIND_OBJECT || is_person(record))
        return FORBID(&who, "only the level may remove it");
    let_riders_off(&who, id);
    object_remove(world, record);
    return SHOVE_OK;
}

shove_status shove_remove_as(shove_world *world, const char *owner, shove_id id) {
    return is_level(owner) ? shove_remove(world, id) : world_finish_for(world, id, remove_as(world, owner, id));
}
