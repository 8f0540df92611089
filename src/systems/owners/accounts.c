#include "systems/owners/accounts.h"

#include "geometry/build.h"

/* Physics work may be saved up for this many steps, so that a collapse or an explosion is not throttled. */
enum { BANKED_STEPS = 10 };

uint32_t account_find(const shove_world *world, const char *owner) {
    return is_level(owner) ? 0 : account_of_stored(text_find(&world->texts, owner));
}

static void follow_budgets(const shove_world *world, owner_account *it) {
    enum { BUDGETS = sizeof(shove_budgets) / sizeof(double) };
    double limits[BUDGETS], own[BUDGETS];
    memcpy(limits, &world->def.budgets, sizeof limits);
    memcpy(own, &it->def.budgets, sizeof own);
    for (size_t i = 0; i < BUDGETS; i++)
        limits[i] = number_or(own[i], limits[i]);
    memcpy(&it->limits, limits, sizeof limits);
}

static uint32_t add_account(shove_world *world, const char *owner) {
    owner_state *owners = owners_of(world);
    uint32_t number = owners->first_closed ? owners->first_closed : owners->accounts.count + 1;
    size_t count = (size_t)owners->by_age.count + 1;
    if (!ARRAY_RESERVE(world->allocator, owners->accounts, count) ||
        !ARRAY_RESERVE(world->allocator, owners->by_age, count) ||
        !ARRAY_RESERVE(world->allocator, owners->busy, count))
        return 0;
    const char *stored = text_keep(&world->texts, owner);
    if (!stored)
        return 0;
    owner_account *it = account_at(world, number);
    if (number > owners->accounts.count)
        owners->accounts.count++;
    else
        owners->first_closed = it->next_closed;
    owners->by_age.items[owners->by_age.count++] = number;
    *it = (owner_account){.def = SHOVE_OWNER(.name = stored)};
    follow_budgets(world, it);
    return text_header_of(stored)->account = number;
}

bool account_open(shove_world *world, const char *owner, uint32_t *number) {
    uint32_t found = account_find(world, owner);
    if (!found && !is_level(owner))
        found = add_account(world, owner);
    if (number)
        *number = found;
    return found || is_level(owner);
}

shove_status account_for(shove_world *world, const char *owner, uint32_t *number) {
    *number = 0;
    if (owner && strlen(owner) > SHOVE_MAX_TEXT)
        return world_fail(world, SHOVE_INVALID, "an owner's name must have at most %d bytes", SHOVE_MAX_TEXT);
    return account_open(world, owner, number) ? SHOVE_OK : fail_for_memory(world);
}

static owner_account *busy_account(shove_world *world, uint32_t number) {
    owner_account *it = account_at(world, number);
    if (!it->busy)
        owners_of(world)->busy.items[owners_of(world)->busy.count++] = number;
    it->busy = true;
    it->unused = false;
    return it;
}

void account_changed(shove_world *world, uint32_t number) { follow_budgets(world, busy_account(world, number)); }

void accounts_follow_budgets(shove_world *world) {
    for (uint32_t number = 1; number <= owners_of(world)->accounts.count; number++)
        follow_budgets(world, account_at(world, number));
}

static double *used_of(owner_account *it, shove_meter meter) {
    double *const used[METER_COUNT] = {&it->def.spawns_used, &it->def.script_work_used, &it->def.physics_work_used,
                                       &it->def.solid_work_used};
    return used[meter];
}

double full_allowance(const shove_budgets *limits, shove_meter meter) {
    const double full[METER_COUNT] = {limits->spawn_burst, limits->script_work, limits->physics_work * BANKED_STEPS,
                                      limits->solid_work};
    return full[meter];
}

double account_allowance(const shove_world *world, uint32_t number, shove_meter meter) {
    if (!number)
        return INFINITY;
    owner_account *it = account_at(world, number);
    double left = full_allowance(&it->limits, meter) - *used_of(it, meter);
    return it->def.frozen || left < 0 ? 0 : left;
}

void account_charge(shove_world *world, uint32_t number, shove_meter meter, double amount) {
    if (!number || !(amount > 0))
        return;
    owner_account *it = busy_account(world, number);
    double *used = used_of(it, meter);
    *used = *used + amount < MOST_USED ? *used + amount : MOST_USED;
    it->charged[meter] += amount;
}

static bool has_tank(const shove_world *world, uint32_t number) {
    return number && world->def.push.rules == SHOVE_PUSH_FAIR;
}

static bool is_frozen(const shove_world *world, uint32_t number) {
    return number && account_at(world, number)->def.frozen;
}

double account_energy(const shove_world *world, uint32_t number) {
    if (is_frozen(world, number))
        return 0;
    return has_tank(world, number) ? fmax(account_at(world, number)->def.energy, 0) * world->def.push.owner_energy
                                   : INFINITY;
}

void account_leave_energy(shove_world *world, uint32_t number, double energy) {
    busy_account(world, number)->def.energy = energy / world->def.push.owner_energy;
}

double account_pay(shove_world *world, uint32_t number, double cost) {
    double energy = account_energy(world, number), payment = fmin(cost, energy);
    if (payment > 0 && has_tank(world, number))
        account_leave_energy(world, number, energy - payment);
    return cost > energy ? energy / cost : 1;
}

void account_overdraw(shove_world *world, uint32_t number, double cost) {
    if (!has_tank(world, number) || !(cost > 0))
        return;
    double *fill = &busy_account(world, number)->def.energy, capacity = world->def.push.owner_energy;
    *fill = capacity > 0 ? fmax(*fill - cost / capacity, -1) : -1;
}

bool account_has_power(const shove_world *world, uint32_t number) {
    return !is_frozen(world, number) && (!has_tank(world, number) || account_at(world, number)->def.energy >= 0);
}

static void refill(const shove_world *world, owner_account *it) {
    const shove_budgets *limits = &it->limits;
    double seconds = step_seconds(world), capacity = world->def.push.owner_energy;
    const double gains[METER_COUNT] = {limits->spawn_rate * seconds, limits->script_work, limits->physics_work,
                                       limits->solid_work * seconds};
    for (shove_meter meter = 0; meter < (shove_meter)METER_COUNT; meter++) {
        *used_of(it, meter) = fmax(*used_of(it, meter) - gains[meter], 0);
        it->last_charged[meter] = it->charged[meter];
        it->charged[meter] = 0;
    }
    if (capacity > 0)
        it->def.energy = fmin(it->def.energy + world->def.push.owner_refill * seconds / capacity, 1);
}

void accounts_refill(shove_world *world) {
    for (uint32_t i = 0; i < owners_of(world)->busy.count; i++)
        refill(world, account_at(world, owners_of(world)->busy.items[i]));
}

static bool is_at_rest(owner_account *it) {
    for (shove_meter meter = 0; meter < (shove_meter)METER_COUNT; meter++)
        if (*used_of(it, meter) > 0 || it->last_charged[meter] > 0 || it->charged[meter] > 0)
            return false;
    return it->def.energy == 1 && !it->def.paused && it->def.shifts == 1;
}

void accounts_rest(shove_world *world) {
    index_array *busy = &owners_of(world)->busy;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < busy->count; i++) {
        owner_account *it = account_at(world, busy->items[i]);
        it->busy = !is_at_rest(it);
        if (it->busy)
            busy->items[kept++] = busy->items[i];
    }
    busy->count = kept;
}

/* Of all but its name, and 0 for an account that is as new. */
static uint64_t hash_state(const owner_account *it, uint64_t seed) {
    shove_owner_def def = it->def;
    def.name = NULL;
    return def_hash(SHOVE_KIND_OWNER, &def, seed) - seed;
}

uint64_t accounts_hash(const shove_world *world) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < owners_of(world)->by_age.count; i++) {
        const owner_account *it = account_at(world, owners_of(world)->by_age.items[i]);
        sum += hash_state(it, text_header_of(it->def.name)->hash);
    }
    return sum;
}

/* Nothing else holds its name, and it is as a new one would be. */
static bool is_unused(const owner_account *it) {
    return !it->busy && text_header_of(it->def.name)->references == 1 && hash_state(it, 0) == 0;
}

static void close_account(shove_world *world, uint32_t number) {
    owner_account *it = account_at(world, number);
    text_header_of(it->def.name)->account = 0;
    text_drop(&world->texts, it->def.name);
    *it = (owner_account){.def = SHOVE_OWNER(), .next_closed = owners_of(world)->first_closed};
    owners_of(world)->first_closed = number;
}

void accounts_collect(shove_world *world) {
    owner_state *owners = owners_of(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < owners->by_age.count; i++) {
        uint32_t number = owners->by_age.items[i];
        owner_account *it = account_at(world, number);
        bool was_unused = it->unused;
        it->unused = is_unused(it);
        if (was_unused && it->unused)
            close_account(world, number);
        else
            owners->by_age.items[kept++] = number;
    }
    owners->by_age.count = kept;
}

void checkpoint_start(const shove_world *world, account_checkpoint *point) {
    const owner_state *owners = owners_of(world);
    point->open = owners->by_age.count;
    point->numbers = owners->accounts.count;
    point->busy = owners->busy.count;
    point->payer = 0;
}

void checkpoint_follow(const shove_world *world, account_checkpoint *point, uint32_t payer) {
    if (!(point->payer = payer))
        return;
    owner_account *it = account_at(world, payer);
    point->energy = it->def.energy;
    point->unused = it->unused;
    for (shove_meter meter = 0; meter < (shove_meter)METER_COUNT; meter++)
        point->used[meter] = *used_of(it, meter);
    memcpy(point->charged, it->charged, sizeof point->charged);
}

void checkpoint_refund(shove_world *world, const account_checkpoint *point, bool but_work) {
    if (!point->payer)
        return;
    owner_account *it = account_at(world, point->payer);
    double physics = it->charged[SHOVE_METER_PHYSICS_WORK] - point->charged[SHOVE_METER_PHYSICS_WORK];
    double solids = it->charged[SHOVE_METER_SOLID_WORK] - point->charged[SHOVE_METER_SOLID_WORK];
    it->def.energy = point->energy;
    it->unused = point->unused;
    for (shove_meter meter = 0; meter < (shove_meter)METER_COUNT; meter++)
        *used_of(it, meter) = point->used[meter];
    memcpy(it->charged, point->charged, sizeof it->charged);
    for (index_array *busy = &owners_of(world)->busy; busy->count > point->busy;)
        account_at(world, busy->items[--busy->count])->busy = false;
    if (but_work) {
        account_charge(world, point->payer, SHOVE_METER_PHYSICS_WORK, physics);
        account_charge(world, point->payer, SHOVE_METER_SOLID_WORK, solids);
    }
}

/* Last first, so that the next accounts get the numbers that these had. */
void checkpoint_close_accounts(shove_world *world, const account_checkpoint *point) {
    owner_state *owners = owners_of(world);
    while (owners->by_age.count > point->open) {
        uint32_t number = owners->by_age.items[--owners->by_age.count];
        close_account(world, number);
        if (number > point->numbers) {
            owners->first_closed = account_at(world, number)->next_closed;
            owners->accounts.count--;
        }
    }
}

/* The names go with the text store. */
void accounts_release(shove_world *world) {
    ARRAY_RELEASE(world->allocator, owners_of(world)->accounts);
    ARRAY_RELEASE(world->allocator, owners_of(world)->by_age);
    ARRAY_RELEASE(world->allocator, owners_of(world)->busy);
}

const char *owner_named_by(const shove_object_def *def) {
    bool is_character = (def->mobility == SHOVE_ATTACHED ? def->detaches_as : def->mobility) == SHOVE_CHARACTER;
    return def->owner || !is_character ? def->owner : def->name;
}

uint64_t complexity_of_shapes(const shove_shape *shape, const shove_shape *looks) {
    return (shape ? shape_complexity(shape) : 0) + (looks ? shape_complexity(looks) : 0);
}
