/* What the world, its objects and its joints keep about owners. */
#ifndef SHOVE_SYSTEMS_OWNERS_STATE_H
#define SHOVE_SYSTEMS_OWNERS_STATE_H

#include "world/errors.h"

DECLARE_SYSTEM(OWNERS);

/* The limits of an owner's counters. */
#define MOST_USED 1e18
enum { MOST_SHIFTS = 4096 };

enum { METER_COUNT = SHOVE_METER_SOLID_WORK + 1 };

/* One owner. Only `def` is state; the rest follows from it and from what the owner has. */
typedef struct owner_account {
    shove_owner_def def;  /* its name is a stored text */
    shove_budgets limits; /* in effect */
    uint32_t objects, joints;
    uint64_t complexity, source_bytes;
    uint64_t motor_force; /* each motor's is rounded up, so that the sum does not depend on their order */
    size_t script_memory;
    double charged[METER_COUNT], last_charged[METER_COUNT];
    uint64_t bill; /* scratch: what its machines cost in this step */
    double share;  /* scratch: the fraction of that which is covered */
    bool busy;     /* it is listed in `busy` */
    bool throttle_changed;
    bool unused;          /* the last collection found it so, and nothing has touched it since */
    uint32_t next_closed; /* while it is closed, and has no name */
} owner_account;

typedef struct owner_state {
    /* numbered from 1. An account outlasts its objects, or removing them would refill it */
    ARRAY(owner_account) accounts;
    index_array by_age; /* those that are open */
    uint32_t first_closed;
    index_array busy;  /* the accounts that a step has to visit; it has room for all */
    uint32_t forced;   /* objects whose force or torque an owner pays for */
    uint32_t motors;   /* joints whose running motors an owner pays for */
    uint32_t borrowed; /* how many of the level's objects have a payer */
    shove_costs costs;
} owner_state;

/* Of a joint. An object has only its link among the `forced`. */
typedef struct paid_motor {
    list_link link;
    uint64_t force; /* that its payer's account counts for it */
} paid_motor;

static inline owner_state *owners_of(const shove_world *world) { return SYSTEM_STATE(world, OWNERS); }
static inline list_link *forced_link(const shove_world *world, const object *it) {
    return OBJECT_STATE(world, it, OWNERS);
}
static inline paid_motor *paid_motor_of(const shove_world *world, const joint *it) {
    return JOINT_STATE(world, it, OWNERS);
}

#endif
