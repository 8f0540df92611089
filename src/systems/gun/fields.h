/* The world's settings for guns. */
#ifndef SHOVE_SYSTEMS_GUN_FIELDS_H
#define SHOVE_SYSTEMS_GUN_FIELDS_H

#include "world/fields/tables.h"

/* clang-format off */
#define GUN_SETTINGS() \
    ROW("surfing", surfing, PLAIN(BOOLEAN), EVERY, 0, "Whether a holder can lift itself on what it carries."), \
    ROW("gun_strength", gun_strength, NUMBER("N", 0, 1e9), EVERY, 0, "The most that a gun pulls with when it carries."), \
    ROW("gun_reach", gun_reach, NUMBER("m", 0, 1e4), EVERY, 0, "How far from its tool a gun grabs and holds."),
/* clang-format on */

#endif
