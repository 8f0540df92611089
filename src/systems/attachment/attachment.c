/* An attached object has no body. Its pose is worked out from its carrier's when asked for, so it costs a step nothing.
 */
#include "systems/attachment/attachment.h"

#include "systems/attachment/fields.h"
#include "world/ids.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

static shove_status prepare(shove_world *world, const object *it, shove_object_def *def) {
    if (handler_of(it->mobility)->usual_mass > 0) /* seated, a character weighs what it did */
        def->mass = it->mass;
    if (it->spawned && it->mobility != SHOVE_ATTACHED)
        def->detaches_as = it->mobility;
    int depth = 0;
    for (uint32_t slot = id_slot(def->attached_to); slot; depth++) {
        const object *carrier = object_at(world, slot);
        if (carrier == it)
            return world_fail(world, SHOVE_INVALID, "\"attached_to\" would make the object ride on itself");
        if (depth == MAX_CARRIERS)
            return world_fail(world, SHOVE_INVALID, "\"attached_to\" would stack over %d objects", MAX_CARRIERS);
        slot = carrier->mobility == SHOVE_ATTACHED ? carrier->carrier : 0;
    }
    return SHOVE_OK;
}

static void start(shove_world *world, object *it, const shove_object_def *def) {
    rider_move(world, it, id_slot(def->attached_to));
}

static void end(shove_world *world, object *it) { rider_move(world, it, 0); }

const mobility_handler ATTACHED_HANDLER = {.rides = true, .prepare = prepare, .start = start, .end = end};

shove_status object_detach(shove_world *world, object *it) {
    shove_object_def def;
    object_describe(world, it, &def);
    def.mobility = def.detaches_as;
    def.attached_to = SHOVE_NO_ID;
    return object_configure(world, it, &def);
}

void object_strand(shove_world *world, object *it) {
    shove_pose pose = object_state(world, it).pose;
    rider_move(world, it, 0);
    object_place(world, it, pose);
}

static void shed_riders(shove_world *world, shove_id id) {
    const object *it = registry_find(&world->objects, id);
    while (it && it->riders) {
        object *rider = object_at(world, it->riders);
        if (object_detach(world, rider) != SHOVE_OK)
            object_strand(world, rider);
    }
}

const system_def ATTACHMENT_SYSTEM = {.on.removing = shed_riders};

shove_status shove_attach(shove_world *world, shove_id rider, shove_id carrier) {
    object *it = object_lookup(world, rider);
    if (!it || !object_lookup(world, carrier))
        return world_finish_for(world, rider, SHOVE_NOT_FOUND);
    shove_object_def def;
    object_describe(world, it, &def);
    def.mobility = SHOVE_ATTACHED;
    def.attached_to = carrier;
    return world_finish_for(world, rider, object_configure(world, it, &def));
}

shove_status shove_detach(shove_world *world, shove_id rider) {
    object *it = object_lookup(world, rider);
    if (!it)
        return world_finish(world, SHOVE_NOT_FOUND);
    return world_finish_for(world, rider, it->mobility == SHOVE_ATTACHED ? object_detach(world, it) : SHOVE_OK);
}

/* Characters that stand on the carrier are in the same list. */
static shove_id attached_from(const shove_world *world, uint32_t slot) {
    while (slot && object_at(world, slot)->mobility != SHOVE_ATTACHED)
        slot = object_at(world, slot)->as_rider.next;
    return registry_id(&world->objects, slot);
}

shove_id shove_first_rider(const shove_world *world, shove_id carrier) {
    const object *it = registry_find(&world->objects, carrier);
    return it ? attached_from(world, it->riders) : SHOVE_NO_ID;
}

shove_id shove_next_rider(const shove_world *world, shove_id rider) {
    const object *it = registry_find(&world->objects, rider);
    return it && it->mobility == SHOVE_ATTACHED ? attached_from(world, it->as_rider.next) : SHOVE_NO_ID;
}
