#ifndef SHOVE_NATIVE_DIRECT_WIDE_STIFFNESS_H
#define SHOVE_NATIVE_DIRECT_WIDE_STIFFNESS_H

#include "base/lanes/lanes.h"
#include "physics/native/direct/system.h"

/* Geometric stiffness, from the rows' impulses. Returns whether any has had to grow. */
bool WIDE(stiffness_revise)(direct_system *system);

#endif
