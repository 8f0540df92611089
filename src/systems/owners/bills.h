/* A sum for each owner within one step, in N s. It is kept in whole units, so that the order of its items, which a save
 * does not keep, does not matter. Every bill is taken before the stage that adds to it ends. */
#ifndef SHOVE_SYSTEMS_OWNERS_BILLS_H
#define SHOVE_SYSTEMS_OWNERS_BILLS_H

#include "systems/owners/accounts.h"

#define BILL_UNIT (1.0 / 65536)
#define LARGEST_ITEM 1e13

/* Charging the physics work, which is above 0, also makes the account busy, which is how its bill is found again. */
static inline void bill_add(shove_world *world, uint32_t payer, double cost, double work) {
    uint64_t *bill = &account_at(world, payer)->bill, item = (uint64_t)ceil(fmin(cost, LARGEST_ITEM) / BILL_UNIT);
    *bill = *bill > UINT64_MAX - item ? UINT64_MAX : *bill + item;
    account_charge(world, payer, SHOVE_METER_PHYSICS_WORK, work);
}

/* Infinite if it overflowed. */
static inline double bill_take(owner_account *it) {
    double sum = it->bill == UINT64_MAX ? INFINITY : (double)it->bill * BILL_UNIT;
    it->bill = 0;
    return sum;
}

#endif
