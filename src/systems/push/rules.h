/* The formulas of both rule sets, as pure functions. docs/push.md states them. No setting is left out in `push`. */
#ifndef SHOVE_SYSTEMS_PUSH_RULES_H
#define SHOVE_SYSTEMS_PUSH_RULES_H

#include "base/math/dvec.h"
#include "shove/world.h"

/* What is asked for, in lengths. */
typedef struct push_demand {
    double linear, angular;
    double spin_effort; /* N s; 0 where spin is ignored */
    double distance, pusher_mass;
} push_demand;

/* The energy that can pay. `owner` is infinite for the level. */
typedef struct push_funds {
    double pusher, owner;
} push_funds;

/* What each impulse is multiplied by. */
typedef struct push_scales {
    double linear, angular;
} push_scales;

/* Each takes the cost out of the funds. */
push_scales classic_push(const shove_push_settings *push, const push_demand *demand, push_funds *funds);
push_scales fair_push(const shove_push_settings *push, const push_demand *demand, push_funds *funds);

#endif
