#include "systems/owners/rights/making.h"

#include "systems/attachment/attachment.h"
#include "systems/owners/motors.h"
#include "systems/owners/rights/caps.h"
#include "systems/owners/rights/changes.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

static shove_status check_carrier(const principal *who, shove_id carrier, dvec3 position) {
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
static shove_status take_over(const principal *who, shove_object_def *def) {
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

shove_status permit_spawn(const principal *who, shove_object_def *def) {
    if (!who->account)
        return SHOVE_OK;
    if (check_room_for(who, 1, 0) || take_over(who, def) || permit_object(who, NULL, def))
        return who->world->status;
    account_charge(who->world, who->account, SHOVE_METER_SPAWNS, 1);
    return SHOVE_OK;
}

shove_status permit_attaching(const principal *who, const object *rider, shove_id carrier, shove_object_def *def) {
    shove_world *world = who->world;
    object_describe(world, rider, def);
    def->mobility = SHOVE_ATTACHED;
    def->attached_to = carrier;
    bool refused = who->account ? check_carrier(who, carrier, def->position) || permit_object(who, rider, def)
                                : !object_lookup(world, carrier);
    return refused ? world_fail_about(world, id_of(world, rider), world->status) : SHOVE_OK;
}

/* A rider adds no weight, so the speed that it leaves with is new momentum, and is paid for. */
static shove_status permit_leaving(const principal *who, const object *rider, shove_object_def *def) {
    object_describe(who->world, rider, def);
    def->mobility = def->detaches_as;
    def->attached_to = SHOVE_NO_ID;
    return permit_object(who, rider, def);
}

shove_status permit_detaching(const principal *who, const object *rider, shove_object_def *def) {
    shove_world *world = who->world;
    bool owns_carrier = rider->carrier && object_at(world, rider->carrier)->account == who->account;
    if ((who->frozen || !owns_carrier) && check_edit(who, id_of(world, rider)) != SHOVE_OK)
        return world->status;
    return world_fail_about(world, id_of(world, rider), permit_leaving(who, rider, def));
}

/* A rider that may not have its body back where it is stays there without one. */
static void let_riders_off(const principal *who, shove_id carrier) {
    shove_world *world = who->world;
    for (shove_id id = SHOVE_NO_ID; (id = shove_first_rider(world, carrier));) {
        object *rider = object_of(world, id);
        shove_object_def def;
        if (permit_leaving(who, rider, &def) || object_configure(world, rider, &def))
            object_strand(world, rider);
    }
}

/* Besides those that it may edit, an owner may remove a joint of its own, and an owner's joint on its object. */
static bool may_remove_joint(const principal *who, const joint *it) {
    bool on_its_object = (it->ends[0] && object_at(who->world, it->ends[0])->account == who->account) ||
                         (it->ends[1] && object_at(who->world, it->ends[1])->account == who->account);
    return joint_owner(it) == who->account || (joint_owner(it) && on_its_object);
}

shove_status check_removal(const principal *who, shove_id id) {
    shove_world *world = who->world;
    const void *record = world_lookup(world, id_kind(id), id);
    if (!record || !who->account)
        return record ? SHOVE_OK : SHOVE_NOT_FOUND;
    bool is_joint = id_kind(id) == SHOVE_KIND_JOINT;
    if (!(is_joint && !who->frozen && may_remove_joint(who, record)) && check_edit(who, id) != SHOVE_OK)
        return world->status;
    if (is_joint || (id_kind(id) == SHOVE_KIND_OBJECT && !is_person(record)))
        return SHOVE_OK;
    return world_fail_about(world, id, FORBID(who, "only the level may remove it"));
}

void remove_for(const principal *who, shove_id id) {
    if (id_kind(id) == SHOVE_KIND_JOINT) {
        joint_remove(who->world, joint_at(who->world, id_slot(id)));
        return;
    }
    if (who->account)
        let_riders_off(who, id);
    object_remove(who->world, object_of(who->world, id));
}
