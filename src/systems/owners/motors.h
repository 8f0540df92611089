/* Joints as owners use them: whose they are, where their coordinates stand, and what work their motors do. */
#ifndef SHOVE_SYSTEMS_OWNERS_MOTORS_H
#define SHOVE_SYSTEMS_OWNERS_MOTORS_H

#include "world/errors.h"

enum { COORDINATES = 6 }; /* the linear ones, then the angular ones */

/* Accounts. */
uint32_t joint_owner(const joint *it);
uint32_t joint_payer(const joint *it);

static inline shove_axis_def *axis_rule(shove_constraint_def *rules, int index) {
    return index < 3 ? &rules->linear[index] : &rules->angular[index - 3];
}

static inline bool is_steering(const shove_constraint_def *rules, int index) {
    return rules->angles == SHOVE_ANGLES_WHEEL && index == 4;
}

/* Of the running motors and the powered steering together, rounded up. */
uint64_t motor_force_of(shove_constraint_def rules);
uint64_t joint_motor_force(const shove_world *world, const joint *it);

typedef struct coordinate {
    double value, rate;
    dvec3 axis; /* in the world */
} coordinate;

void joint_coordinates(const shove_world *world, const joint *it, const shove_constraint_def *rules,
                       coordinate found[COORDINATES]);

/* J, in the last step. Braking gives nothing back. */
double joint_motor_work(const shove_world *world, const joint *it);
/* Without power a motor lets its joint run on, and still keeps it from running back. */
void joint_set_power(shove_world *world, const joint *it, bool powered);

#endif
