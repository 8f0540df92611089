/* Each owner's account: what it has, what it has used, and its tank. Account 0 is the level, which has no record. */
#ifndef SHOVE_SYSTEMS_OWNERS_ACCOUNTS_H
#define SHOVE_SYSTEMS_OWNERS_ACCOUNTS_H

#include "systems/owners/state.h"

/* The address lasts until the next account is opened. */
static inline owner_account *account_at(const shove_world *world, uint32_t number) {
    return &owners_of(world)->accounts.items[number - 1];
}
static inline const char *account_name(const shove_world *world, uint32_t number) {
    return number ? account_at(world, number)->def.name : NULL;
}
static inline uint32_t account_of_stored(const char *stored) { return stored ? text_header_of(stored)->account : 0; }
static inline uint32_t payer_of(const object *it) { return account_of_stored(SETTING(it, stored_text, paid_by)); }
/* Who answers for its motion: its owner, or for one of the level's objects the last player to move it. */
static inline uint32_t mover_of(const shove_world *world, const object *it) {
    return it->account || !owners_of(world)->borrowed ? it->account : payer_of(it);
}

static inline bool is_level(const char *owner) { return !owner || !*owner; }

/* 0 for the level, and for an owner who has no account yet. */
uint32_t account_find(const shove_world *world, const char *owner);
/* Finds it or makes it. `number` may be null. False when out of memory. */
bool account_open(shove_world *world, const char *owner, uint32_t *number);
/* The same for a name that a caller gave, with the refusal recorded. */
shove_status account_for(shove_world *world, const char *owner, uint32_t *number);
/* Works out the limits in effect, and has the next steps visit the account. */
void account_changed(shove_world *world, uint32_t number);

double account_allowance(const shove_world *world, uint32_t number, shove_meter meter);
void account_charge(shove_world *world, uint32_t number, shove_meter meter, double amount);
/* The allowance of an owner who has used nothing. */
double full_allowance(const shove_budgets *limits, shove_meter meter);

/* The N s in its tank: infinite for the level and under the classic rules, and 0 while it is frozen or in debt. */
double account_energy(const shove_world *world, uint32_t number);
void account_leave_energy(shove_world *world, uint32_t number, double energy);
/* Takes what the tank has, up to the cost, and gives the fraction that was covered. */
double account_pay(shove_world *world, uint32_t number, double cost);
/* Takes the whole cost of work that is already done, down to a debt of one tankful. */
void account_overdraw(shove_world *world, uint32_t number, double cost);
/* Whether its motors and scripted objects have power. */
bool account_has_power(const shove_world *world, uint32_t number);

/* The accounts as they were before a change, so that one that is refused costs nothing. */
typedef struct account_checkpoint {
    uint32_t open, numbers, busy; /* how many there were of each */
    uint32_t payer;               /* the one account that the change may charge before it is sure to succeed */
    double energy, used[METER_COUNT], charged[METER_COUNT];
    bool unused;
} account_checkpoint;

/* The first comes before the payer's account is opened, and the second after. */
void checkpoint_start(const shove_world *world, account_checkpoint *point);
void checkpoint_follow(const shove_world *world, account_checkpoint *point, uint32_t payer);
/* Gives back all that the payer has paid since; with `but_work`, all but its physics work and its work on solids. */
void checkpoint_refund(shove_world *world, const account_checkpoint *point, bool but_work);
/* Closes the accounts that have been opened since. Nothing may name them. */
void checkpoint_close_accounts(shove_world *world, const account_checkpoint *point);

/* After a step: tanks and allowances grow back. The second then lets accounts with nothing to regain be. */
void accounts_refill(shove_world *world);
void accounts_rest(shove_world *world);
void accounts_follow_budgets(shove_world *world);

/* A character stays its own while it rides on something. */
const char *owner_named_by(const shove_object_def *def);
/* Either may be null. */
uint64_t complexity_of_shapes(const shove_shape *shape, const shove_shape *looks);

/* Closes the accounts that nothing names any more, if the last collection also found them so. By then their Lua states
 * are gone too, so the next to have one's number inherits nothing. */
void accounts_collect(shove_world *world);
void accounts_release(shove_world *world);
/* The same in any order of the accounts. One that is as new adds nothing. */
uint64_t accounts_hash(const shove_world *world);

#endif
