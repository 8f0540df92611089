#include "systems/owners/accounts.h"

#include "base/hash.h"
#include "world/sweep.h"

/* Physics work may be saved up for this many steps, so that a collapse or an explosion is not throttled. */
enum { BANKED_STEPS = 10 };

uint32_t account_find(const shove_world *world, const char *owner) {
    return owner && *owner ? account_of_stored(text_find(&world->texts, owner)) : 0;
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
    owner_state *owners = &world->owners;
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
    bool is_level = !owner || !*owner;
    uint32_t found = account_find(world, owner);
    if (!found && !is_level)
        found = add_account(world, owner);
    if (found)
        account_at(world, found)->unused = false;
    if (number)
        *number = found;
    return found || is_level;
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
        world->owners.busy.items[world->owners.busy.count++] = number;
    it->busy = true;
    it->unused = false;
    return it;
}

void account_changed(shove_world *world, uint32_t number) { follow_budgets(world, busy_account(world, number)); }

void accounts_follow_budgets(shove_world *world) {
    for (uint32_t number = 1; number <= world->owners.accounts.count; number++)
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
    for (uint32_t i = 0; i < world->owners.busy.count; i++)
        refill(world, account_at(world, world->owners.busy.items[i]));
}

static bool is_at_rest(owner_account *it) {
    for (shove_meter meter = 0; meter < (shove_meter)METER_COUNT; meter++)
        if (*used_of(it, meter) > 0 || it->last_charged[meter] > 0 || it->charged[meter] > 0)
            return false;
    return it->def.energy == 1 && !it->def.paused && it->def.shifts == 1;
}

void accounts_rest(shove_world *world) {
    index_array *busy = &world->owners.busy;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < busy->count; i++) {
        owner_account *it = account_at(world, busy->items[i]);
        it->busy = !is_at_rest(it);
        if (it->busy)
            busy->items[kept++] = busy->items[i];
    }
    busy->count = kept;
}

/* As with an object's settings, a default adds nothing, so a new row changes no hash. */
static uint64_t hash_rows(shove_kind kind, const void *def, const char *first_row, uint64_t hash) {
    const field_table *table = field_table_of(kind);
    const char *defaults = field_defaults_of(kind);
    for (const field_row *row = row_of(shove_field_find(kind, first_row)); row < table->rows + table->count; row++) {
        const char *bytes = (const char *)def + row->offset;
        if (memcmp(bytes, defaults + row->offset, field_size(&row->field)) == 0 || is_file_name(&row->field))
            continue;
        shove_value value = field_load(&row->field, bytes);
        hash = hash_word(hash, (uint64_t)(row - table->rows));
        hash = value.type == SHOVE_TYPE_TEXT      ? hash_word(hash, text_header_of(value.text)->hash)
               : value.type == SHOVE_TYPE_CHOICE  ? hash_number(hash, value.choice)
               : value.type == SHOVE_TYPE_BOOLEAN ? hash_number(hash, value.boolean)
                                                  : hash_number(hash, value.number);
    }
    return hash;
}

uint64_t accounts_hash(const shove_world *world, uint64_t hash) {
    uint64_t sum = 0; /* the order of the accounts does not matter */
    for (uint32_t i = 0; i < world->owners.by_age.count; i++) {
        const shove_owner_def *def = &account_at(world, world->owners.by_age.items[i])->def;
        uint64_t name = text_header_of(def->name)->hash;
        sum += hash_rows(SHOVE_KIND_OWNER, def, "budgets.objects", name) - name;
    }
    return hash_rows(SHOVE_KIND_WORLD, &world->def, "push.rules", sum ? hash_word(hash, sum) : hash);
}

/* Nothing else holds its name, and it is as a new one would be. */
static bool is_unused(const owner_account *it) {
    return !it->busy && text_header_of(it->def.name)->references == 1 &&
           hash_rows(SHOVE_KIND_OWNER, &it->def, "budgets.objects", 0) == 0;
}

void accounts_sweep(shove_world *world) {
    owner_state *owners = &world->owners;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < owners->by_age.count; i++) {
        uint32_t number = owners->by_age.items[i];
        owner_account *it = account_at(world, number);
        bool was_unused = it->unused;
        it->unused = is_unused(it);
        if (!was_unused || !it->unused) {
            owners->by_age.items[kept++] = number;
            continue;
        }
        text_drop(&world->texts, it->def.name);
        *it = (owner_account){.def = SHOVE_OWNER(), .next_closed = owners->first_closed};
        owners->first_closed = number;
    }
    owners->by_age.count = kept;
}

/* The names go with the text store. */
void accounts_release(shove_world *world) {
    ARRAY_RELEASE(world->allocator, world->owners.accounts);
    ARRAY_RELEASE(world->allocator, world->owners.by_age);
    ARRAY_RELEASE(world->allocator, world->owners.busy);
}
