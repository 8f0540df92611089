#include "systems/common/attributes.h"

/* clang-format off */
const char *const MOBILITY_NAMES[] = {
    "rigid", "arcade", "character", "path", "scripted", "attached", "anchored", "none", NULL};
const char *const LOCK_NAMES[] = {"move_x", "move_y", "move_z", "turn_x", "turn_y", "turn_z", NULL};
const char *const COMBINE_NAMES[] = {
    "default", "geometric_mean", "average", "minimum", "multiply", "maximum", "strong_minimum", "strong_average",
    "zero", NULL};
const char *const JOINT_NAMES[] = {"weld", "ball", "hinge", "slider", "distance", "wheel", "generic", NULL};
/* clang-format on */
