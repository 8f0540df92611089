/* What each owner has, kept up to date as objects and joints come, change and go. */
#include "geometry/build.h"
#include "systems/owners/accounts.h"
#include "systems/owners/motors.h"

const char *owner_named_by(const shove_object_def *def) {
    bool is_character = (def->mobility == SHOVE_ATTACHED ? def->detaches_as : def->mobility) == SHOVE_CHARACTER;
    return def->owner || !is_character ? def->owner : def->name;
}

uint64_t complexity_of_shapes(const shove_shape *shape, const shove_shape *looks) {
    return (shape ? shape_complexity(shape) : 0) + (looks ? shape_complexity(looks) : 0);
}

static uint64_t complexity_of(const object *it) {
    return complexity_of_shapes(SETTING(it, held_shape, shape), SETTING(it, held_shape, looks));
}

static uint64_t source_bytes_of(const object *it) {
    const char *source = SETTING(it, stored_text, script_source);
    return source ? text_header_of(source)->length : 0;
}

void accounts_enter(shove_world *world, object *it, uint32_t number) {
    it->account = number;
    if (payer_of(it) && it->motion == SHOVE_MOTION_DYNAMIC &&
        !(is_zero(SETTING(it, dvec3, force)) && is_zero(SETTING(it, dvec3, torque))))
        list_append(&world->objects, offsetof(object, as_forced), &world->owners.forced, slot_of(world, it));
    if (!number) {
        world->owners.borrowed += payer_of(it) != 0;
        return;
    }
    owner_account *owner = account_at(world, number);
    owner->objects++;
    owner->complexity += complexity_of(it);
    owner->source_bytes += source_bytes_of(it);
}

void accounts_leave(shove_world *world, object *it) {
    if (list_is_linked(it->as_forced))
        list_unlink(&world->objects, offsetof(object, as_forced), &world->owners.forced, slot_of(world, it));
    if (!it->account) {
        world->owners.borrowed -= payer_of(it) != 0;
        return;
    }
    owner_account *owner = account_at(world, it->account);
    owner->objects--;
    owner->complexity -= complexity_of(it);
    owner->source_bytes -= source_bytes_of(it);
}

bool accounts_admit_joint(shove_world *world, const shove_joint_def *def) {
    return account_open(world, def->owner, NULL) && account_open(world, def->paid_by, NULL);
}

void accounts_enter_joint(shove_world *world, joint *it) {
    uint32_t owner = joint_owner(it), payer = joint_payer(it);
    if (owner)
        account_at(world, owner)->joints++;
    it->motor_force = payer ? joint_motor_force(world, it) : 0;
    if (!it->motor_force)
        return;
    account_at(world, payer)->motor_force += it->motor_force;
    list_append(&world->joints, offsetof(joint, as_motor), &world->owners.motors, registry_slot(&world->joints, it));
}

void accounts_leave_joint(shove_world *world, joint *it) {
    if (joint_owner(it))
        account_at(world, joint_owner(it))->joints--;
    if (!it->motor_force)
        return;
    account_at(world, joint_payer(it))->motor_force -= it->motor_force;
    list_unlink(&world->joints, offsetof(joint, as_motor), &world->owners.motors, registry_slot(&world->joints, it));
}
