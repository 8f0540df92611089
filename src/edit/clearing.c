/* Taking away all that an owner has. */
#include "edit/history/history.h"
#include "systems/owners/motors.h"
#include "systems/owners/rights/principal.h"
#include "world/joints/joints.h"
#include "world/objects/objects.h"
#include <string.h>

static void remove_things(shove_world *world, uint32_t number) {
    for (uint32_t slot = world->joints.first, next = 0; slot; slot = next) {
        next = joint_at(world, slot)->entry.order.next;
        if (joint_owner(joint_at(world, slot)) == number)
            joint_remove(world, joint_at(world, slot));
    }
    for (uint32_t slot = world->objects.first, next = 0; slot; slot = next) {
        object *it = object_at(world, slot);
        next = it->entry.order.next;
        if (it->account == number && !is_person(it))
            object_remove(world, it);
    }
}

static shove_status stop_driving(shove_world *world, object *it) {
    shove_object_def def;
    object_describe(world, it, &def);
    def.paid_by = NULL;
    def.force = def.torque = DVEC3_ZERO;
    if (def.mobility == SHOVE_SCRIPTED)
        def.velocity = def.angular_velocity = DVEC3_ZERO;
    return object_configure(world, it, &def);
}

static shove_status stop_motors(shove_world *world, joint *it) {
    const shove_value zero = shove_number(0), none = shove_none();
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(SHOVE_KIND_JOINT, i)); i++)
        if (strstr(field->name, "motor.speed") && joint_set(world, it, field, &zero) != SHOVE_OK)
            return world->status;
    return joint_set(world, it, shove_field_find(SHOVE_KIND_JOINT, "paid_by"), &none);
}

shove_status shove_owner_clear(shove_world *world, const char *owner) {
    if (is_level(owner))
        return world_finish(world, world_fail(world, SHOVE_INVALID, "\"owner\" must name an owner, not the level"));
    uint32_t number = account_find(world, owner);
    if (!number)
        return SHOVE_OK;
    history_forget_owner(world, account_name(world, number));
    remove_things(world, number);
    shove_status status = SHOVE_OK;
    for (uint32_t slot = world->objects.first; slot && !status; slot = object_at(world, slot)->entry.order.next)
        if (payer_of(object_at(world, slot)) == number)
            status = stop_driving(world, object_at(world, slot));
    for (uint32_t slot = world->joints.first; slot && !status; slot = joint_at(world, slot)->entry.order.next)
        if (joint_payer(joint_at(world, slot)) == number)
            status = stop_motors(world, joint_at(world, slot));
    return world_finish(world, status);
}
