/* Which islands take inner steps, and which pairs those collide. */
#ifndef SHOVE_NATIVE_PLAN_INNER_STEPS_H
#define SHOVE_NATIVE_PLAN_INNER_STEPS_H

#include "physics/native/state.h"

/* These measure an island: for a body that is fast for its size, a link with an impact, a link between two
 * awake bodies near an elastic impact, and all the chunks' lists. */
void inner_note_spin(const native *self, island *home, uint32_t id);
void inner_note_impact(const native *self, island *home, const link *struck, bool on_ground);
void inner_note_pressure(const native *self, island *home, const link *pressed);
void inner_note_fast_pairs(native *self);
/* Call after those. The least that it should take: 0 for none, and 1 if it needs them only between impacts. */
uint32_t inner_steps_for(const native *self, island *judged);
/* Lists the pairs of the systems that take inner steps. False when out of memory. */
bool inner_list_pairs(native *self);
/* For a body that has been solved in this step; zero if it took no inner steps. */
waypoint inner_waypoint(const native *self, uint32_t id);

#endif
