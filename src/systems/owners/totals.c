#include "systems/owners/totals.h"

#include "systems/characters/character.h"
#include "systems/owners/motors.h"
#include "world/systems.h"

static uint64_t complexity_of(const object *it) {
    return complexity_of_shapes(SETTING(it, held_shape, shape), SETTING(it, held_shape, looks));
}

static uint64_t source_bytes_of(const object *it) {
    const char *source = SETTING(it, stored_text, script_source);
    return source ? text_header_of(source)->length : 0;
}

/* As `owner_named_by` has it. */
static uint32_t account_of(const object *it) {
    const char *owner = SETTING(it, stored_text, owner);
    return account_of_stored(owner || !is_person(it) ? owner : it->entry.name);
}

void accounts_enter(shove_world *world, object *it) {
    uint32_t number = account_of(it), before = it->account;
    it->account = number;
    if (it->spawned && number != before)
        SYSTEMS_CALL(world, script_changed, id_of(world, it));
    if (payer_of(it) && it->motion == SHOVE_MOTION_DYNAMIC &&
        !(is_zero(SETTING(it, dvec3, force)) && is_zero(SETTING(it, dvec3, torque))))
        list_append(&world->objects, SYSTEM_ROW(world, OWNERS)->object_offset, &owners_of(world)->forced, slot_of(it));
    if (!number) {
        owners_of(world)->borrowed += payer_of(it) != 0;
        return;
    }
    owner_account *owner = account_at(world, number);
    owner->unused = false;
    owner->objects++;
    owner->complexity += complexity_of(it);
    owner->source_bytes += source_bytes_of(it);
}

void accounts_leave(shove_world *world, object *it) {
    if (list_is_linked(*forced_link(world, it)))
        list_unlink(&world->objects, SYSTEM_ROW(world, OWNERS)->object_offset, &owners_of(world)->forced, slot_of(it));
    if (!it->account) {
        owners_of(world)->borrowed -= payer_of(it) != 0;
        return;
    }
    owner_account *owner = account_at(world, it->account);
    owner->objects--;
    owner->complexity -= complexity_of(it);
    owner->source_bytes -= source_bytes_of(it);
}

void accounts_enter_joint(shove_world *world, joint *it) {
    uint32_t owner = joint_owner(it), payer = joint_payer(it);
    if (owner)
        account_at(world, owner)->joints++;
    paid_motor_of(world, it)->force = payer ? joint_motor_force(world, it) : 0;
    if (!paid_motor_of(world, it)->force)
        return;
    account_at(world, payer)->motor_force += paid_motor_of(world, it)->force;
    list_append(&world->joints, SYSTEM_ROW(world, OWNERS)->joint_offset, &owners_of(world)->motors, it->entry.slot);
}

void accounts_leave_joint(shove_world *world, joint *it) {
    if (joint_owner(it))
        account_at(world, joint_owner(it))->joints--;
    if (!paid_motor_of(world, it)->force)
        return;
    account_at(world, joint_payer(it))->motor_force -= paid_motor_of(world, it)->force;
    list_unlink(&world->joints, SYSTEM_ROW(world, OWNERS)->joint_offset, &owners_of(world)->motors, it->entry.slot);
}
