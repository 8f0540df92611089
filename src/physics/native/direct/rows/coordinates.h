/* A joint's coordinates, from where its bodies stand. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_COORDINATES_H
#define SHOVE_NATIVE_DIRECT_ROWS_COORDINATES_H

#include "physics/native/direct/system.h"

/* Fills the arms, the gap, and each coordinate that has a row. A point joint's linear ones are along the world's
 * axes. */
void coordinates_measure(const joint_part *it, const placement *a, const placement *b, joint_pose *pose);

#endif
