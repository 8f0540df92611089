/* Which parts touch or overlap, remembered from step to step for events, contact lists and waking. */
#ifndef SHOVE_ODE_CONTACTS_TOUCHES_H
#define SHOVE_ODE_CONTACTS_TOUCHES_H

#include "physics/ode/state.h"

/* 0 when there is none. */
uint32_t ode_find_touch(const ode_backend *self, uint32_t a, uint32_t b, uint32_t patch_index);
/* Finds or makes the touch, and marks it as seen in this step. a is less than b. 0 when out of memory. */
uint32_t ode_note_touch(ode_backend *self, uint32_t a, uint32_t b, uint32_t patch_index, shove_pair_response response);
void ode_end_touch(ode_backend *self, uint32_t id);

/* Room for the events of one step, and for the leave events that may follow it. */
bool ode_reserve_events(ode_backend *self, size_t extra);
/* Gives new touches their events, and ends those that this step did not see. */
void ode_review_touches(ode_backend *self);

size_t ode_contacts(void *backend, shove_body id, shove_body_contact *contacts, size_t capacity);

#endif
