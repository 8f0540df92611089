/* What the host reads and sets about owners. */
#include "systems/owners/accounts.h"
#include "systems/owners/fields.h"
#include "systems/owners/guards/throttle.h"
#include "systems/rows.h"
#include <string.h>

/* For an owner who has no account yet, it is what a new one would be. */
static owner_account account_named(const shove_world *world, const char *owner) {
    uint32_t number = account_find(world, owner);
    return number ? *account_at(world, number) : (owner_account){SHOVE_OWNER(.name = owner), world->def.budgets};
}

size_t shove_owner_count(const shove_world *world) { return owners_of(world)->by_age.count; }

const char *shove_owner_name(const shove_world *world, size_t index) {
    return index < shove_owner_count(world) ? account_name(world, owners_of(world)->by_age.items[index]) : NULL;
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
    owners_of(world)->costs = (shove_costs){.objects = it.objects,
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
    return &owners_of(world)->costs;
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
    it->throttle_changed =
        given.frozen != it->def.frozen || given.paused != it->def.paused || given.shifts != it->def.shifts;
    given.name = it->def.name;
    it->def = given;
    account_changed(world, number);
    if (it->throttle_changed && it->objects)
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

/* clang-format off */
#define USED(meter, text) ROW(#meter "_used", meter##_used, NUMBER("", 0, MOST_USED), EVERY, 0, text)

#define KIND SHOVE_KIND_OWNER
#define DEF shove_owner_def
static const field_row OWNER_ROWS[] = {
    ROW("name", name, PLAIN(TEXT), EVERY, REQUIRED | FIXED, "Unique among owners."),
    BUDGET_ROWS(OPTIONAL),
    ROW("frozen", frozen, PLAIN(BOOLEAN), EVERY, 0, "Its objects hold still, its scripts wait, and it may do nothing."),
    ROW("energy", energy, NUMBER("", -1, 1), EVERY, 0, "How full its tank is; below 0 while its machines are in debt."),
    USED(spawns, "How much of its spawn burst is spent."),
    USED(script_work, "The script work that it has yet to pay off."),
    USED(physics_work, "The physics work that it has yet to pay off."),
    USED(solid_work, "The work on solids that it has yet to pay off."),
    ROW("paused", paused, PLAIN(BOOLEAN), EVERY, 0, "Its objects hold still until its physics work is paid off."),
    ROW("shifts", shifts, NUMBER("", 1, MOST_SHIFTS), EVERY, WHOLE, "Its objects run by turns, in this many groups."),
};

/* clang-format on */

const field_table OWNER_TABLE = {TABLE_OF("owner", OWNER_ROWS, SHOVE_OWNER)};
