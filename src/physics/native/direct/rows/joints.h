/* A system's joints as rows. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_JOINTS_H
#define SHOVE_NATIVE_DIRECT_ROWS_JOINTS_H

#include "physics/native/direct/system.h"

uint32_t joint_row_count(uint32_t traits);
/* The constraint is attached to its bodies. The rules must outlast the system. */
void joint_rows_load(direct_system *system, constraint *it, const joint *rules, const joint_core *core);
/* Call once all are loaded: marks the joints that are in loops, or between two. A body's `degree` and
 * `joints` are left counting those. */
void joints_find_loops(direct_system *system);
/* Turns the rows to the joint's present pose. */
void joint_rows_aim(const direct_system *system, constraint *it);
/* Measures the joint where its bodies will be next, and sets each row's curvature. Returns the most by which one that
 * holds has changed, over what is tolerated. */
double joint_rows_predict(const direct_system *system, constraint *it);
/* Sets the targets of its rows, and the bounds of its motors and springs, for the system's solve. */
void joint_rows_set_targets(const direct_system *system, constraint *it);
/* Call as the bodies move on. */
void joint_rows_accept(const direct_system *system, constraint *it);
/* Keeps its forces for the next step, and its load. */
void joint_rows_store(const direct_system *system, const constraint *it);

#endif
