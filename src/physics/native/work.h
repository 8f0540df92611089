/* Counts each account's work in a step. The prices are in the units of `shove_backend_report`. */
#ifndef SHOVE_NATIVE_WORK_H
#define SHOVE_NATIVE_WORK_H

#include "physics/native/state.h"

/* Clears the counts. False when out of memory. */
bool work_begin(native *self);
/* For one visit to the narrow phase. Safe on any thread. */
void work_note_collision(native *self, const pair *collided, uint32_t worker);
/* For the search of a mesh pair: the triangles that a kernel took, or the work that `collide_mesh_general` counted.
 * Safe on any thread. */
void work_note_mesh(native *self, const pair *collided, uint64_t searched, uint32_t worker);
/* For the boxes that were tried in searching a tree. */
void work_note_search(native *self, const pair *near, uint32_t tests);
/* For the springs that were gone through in finding welds' loads. */
void work_note_loads(native *self, uint32_t account, uint64_t springs);
/* For the groups that have just been solved: those on trial, or the others. */
void work_note_groups(native *self, bool trial);
/* Adds the pairs and the driven bodies, once the step is solved. */
void work_finish(native *self);

#endif
