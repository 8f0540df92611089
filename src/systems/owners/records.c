/* What the host reads and sets about owners. */
#include "edit/history/history.h"
#include "systems/owners/motors.h"
#include "systems/owners/rights/gate.h"
#include "systems/owners/throttle.h"
#include "world/joints/joints.h"
#include "world/objects/objects.h"

#include <string.h>

/* For an owner who has no account yet, it is what a new one would be. */
static owner_account account_named(const shove_world *world, const char *owner) {
    uint32_t number = account_find(world, owner);
    return number ? *account_at(world, number) : (owner_account){SHOVE_OWNER(.name = owner), world->def.budgets};
}

size_t shove_owner_count(const shove_world *world) { return world->owners.by_age.count; }

const char *shove_owner_name(const shove_world *world, size_t index) {
    return index < shove_owner_count(world) ? account_name(world, world->owners.by_age.items[index]) : NULL;
}

const shove_budgets *shove_owner_budgets(const shove_world *world, const char *owner) {
    uint32_t number = account_find(world, owner);
    return number ? &account_at(world, number)->limits : is_level(owner) ? NULL : &world->def.budgets;
}

double shove_owner_energy(const shove_world *world, const char *owner) {
    uint32_t number = account_find(world, owner);
    return number ? fmax(account_at(world, number)->def.energy, 0) : 1;
}

double shove_owner_pay(shove_world *world, const char *owner, double cost) {
    uint32_t number = 0;
    if (!(cost >= 0))
        world_finish(world, world_fail(world, SHOVE_INVALID, "\"cost\" must be at least 0, not %g", cost));
    else if (world_finish(world, account_for(world, owner, &number)) == SHOVE_OK)
        return account_pay(world, number, cost);
    return 0;
}

double shove_owner_allowance(const shove_world *world, const char *owner, shove_meter meter) {
    if ((unsigned)meter >= METER_COUNT)
        return 0;
    uint32_t number = account_find(world, owner);
    return number || is_level(owner) ? account_allowance(world, number, meter)
                                     : full_allowance(&world->def.budgets, meter);
}

static shove_status charge(shove_world *world, const char *owner, shove_meter meter, double amount) {
    uint32_t number = 0;
    if ((unsigned)meter >= METER_COUNT)
        return world_fail(world, SHOVE_INVALID, "\"meter\" must be one of the SHOVE_METER_ values");
    if (!(amount >= 0 && amount <= MOST_USED))
        return world_fail(world, SHOVE_INVALID, "\"amount\" must be from 0 to %g, not %g", MOST_USED, amount);
    shove_status status = account_for(world, owner, &number);
    account_charge(world, number, meter, amount);
    return status;
}

shove_status shove_owner_charge(shove_world *world, const char *owner, shove_meter meter, double amount) {
    return world_finish(world, charge(world, owner, meter, amount));
}

shove_status shove_owner_note_memory(shove_world *world, const char *owner, size_t bytes) {
    uint32_t number = 0;
    shove_status status = account_for(world, owner, &number);
    if (number)
        account_at(world, number)->script_memory = bytes;
    return world_finish(world, status);
}

const shove_costs *shove_owner_costs(shove_world *world, const char *owner) {
    if (is_level(owner))
        return NULL;
    owner_account it = account_named(world, owner);
    const double *last = it.last_charged;
    world->owners.costs = (shove_costs){.objects = it.objects,
                                        .joints = it.joints,
                                        .complexity = (size_t)it.complexity,
                                        .script_memory = it.script_memory,
                                        .motor_force = (double)it.motor_force,
                                        .spawns = last[SHOVE_METER_SPAWNS],
                                        .script_work = last[SHOVE_METER_SCRIPT_WORK],
                                        .physics_work = last[SHOVE_METER_PHYSICS_WORK],
                                        .solid_work = last[SHOVE_METER_SOLID_WORK],
                                        .energy = fmax(it.def.energy, 0),
                                        .frozen = it.def.frozen,
                                        .throttled = it.def.paused || it.def.shifts > 1};
    return &world->owners.costs;
}

static shove_status refuse_level(shove_world *world) {
    return world_finish(world, world_fail(world, SHOVE_INVALID, "\"owner\" must name an owner, not the level"));
}

shove_status shove_owner_describe(shove_world *world, const char *owner, shove_owner_def *def) {
    if (is_level(owner))
        return refuse_level(world);
    if (!check_given(def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    *def = account_named(world, owner).def;
    return SHOVE_OK;
}

shove_status shove_owner_configure(shove_world *world, const shove_owner_def *def) {
    shove_owner_def given;
    uint32_t number = 0;
    if (!def_import(SHOVE_KIND_OWNER, &given, def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    if (account_for(world, given.name, &number) != SHOVE_OK)
        return world_finish(world, world->status);
    owner_account *it = account_at(world, number);
    it->rota_changed =
        given.frozen != it->def.frozen || given.paused != it->def.paused || given.shifts != it->def.shifts;
    given.name = it->def.name;
    it->def = given;
    account_changed(world, number);
    if (it->rota_changed && it->objects)
        throttle_apply_changes(world);
    return SHOVE_OK;
}

shove_status shove_owner_freeze(shove_world *world, const char *owner, bool frozen) {
    if (is_level(owner))
        return refuse_level(world);
    shove_owner_def def = account_named(world, owner).def;
    def.frozen = frozen;
    return shove_owner_configure(world, &def);
}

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
        return refuse_level(world);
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
