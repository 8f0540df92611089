/* Limits, contacts, motors and friction, made linear.
 *
 * Each has a force model with a corner, a complementarity condition: the row either has no speed, or an impulse on a
 * bound. A round of the solver takes a straight line for it, and gives a speed s and an impulse f on that line. The
 * next line is the chord across the corner, from f at no speed to the bound b at s:
 *
 *     offset = f,   slope = |f - b| / |s|
 *
 * (the primal-dual method of Chan, Golub and Mulet, 1999). Whichever of the two should vanish then does so
 * quadratically. Rows that are in doubt stay soft meanwhile, so a wrong guess gives no huge forces, as it does in an
 * active-set method. */
#ifndef SHOVE_NATIVE_DIRECT_WIDE_LINEARISE_H
#define SHOVE_NATIVE_DIRECT_WIDE_LINEARISE_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/rows/contacts.h"

/* Of all but friction's. */
KERNEL row *own_rows_end(const constraint *it) { return it->contact ? friction_rows(it) : it->rows + it->row_count; }

/* Joints in a loop never quite agree: two hinges of a door are a little out of line. As they move they must yield, at
 * their misalignment times their speed, or they would be a brake. `velocity` is the relative one. */
KERNEL void allow_play(const direct_system *system, constraint *it, spatial velocity) {
    if (!it->looped)
        return;
    double lever = greater(it->ends[0]->radius * is_free_body(system, it->ends[0]),
                           it->ends[1]->radius * is_free_body(system, it->ends[1]));
    double speed = dvec3_length(DVEC3(velocity.linear)) + lever * dvec3_length(DVEC3(velocity.angular));
    it->play = between(MISALIGNMENT * speed, it->play, MOST_PLAY / system->substep);
}

/* A guess takes the lines from the last velocity update's forces; the rows have their speeds and targets. A model is
 * met within its tolerances times `leniency`. To revise is to take new lines from the last round. */
void WIDE(rows_guess)(const direct_system *system, constraint *it);
bool WIDE(rows_are_met)(const direct_system *system, const constraint *it, double leniency);
void WIDE(rows_revise)(const direct_system *system, constraint *it, bool struck);
/* Whether a stop that had no slope is being passed. */
bool WIDE(rows_are_struck)(const constraint *it);

#endif
