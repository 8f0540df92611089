/* The mobility and the attributes of characters. */
#ifndef SHOVE_SYSTEMS_CHARACTERS_FIELDS_H
#define SHOVE_SYSTEMS_CHARACTERS_FIELDS_H

#include "world/objects/mobility.h"

field_reader read_mode;
field_writer write_order;
extern const char *const MODE_NAMES[];

extern const mobility_handler CHARACTER_HANDLER;

/* clang-format off */
#define CHARACTER_ATTRIBUTES() \
    ATTRIBUTE("walk", walk, VECTOR("m/s", 1e3), CHARACTER, OWNER, STORE, \
              "The velocity that it wants, relative to its ground. Y counts only in flight.", .write = write_order, \
              .in_world_axes = true), \
    ATTRIBUTE("jump", jump, NUMBER("m/s", 0, 1e3), CHARACTER, OWNER, STORE, \
              "An upward speed, used once, when it is next on the ground.", .write = write_order), \
    ATTRIBUTE("flying", flying, PLAIN(BOOLEAN), CHARACTER, 0, REBUILD, \
              "It feels no gravity, and walks in any direction."), \
    ATTRIBUTE("admin", admin, PLAIN(BOOLEAN), CHARACTER, 0, STORE, "Only its own objects can push it."), \
    ATTRIBUTE("step_height", step_height, NUMBER("m", 0, 1e3), CHARACTER, 0, STORE, \
              "The highest step that it walks up or down.", .write = write_order), \
    ATTRIBUTE("max_slope", max_slope, NUMBER("rad", 0, 1.5), CHARACTER, 0, STORE, \
              "The steepest ground that it stands on.", .write = write_order), \
    ATTRIBUTE("strength", strength, NUMBER("N", 0, 1e9), CHARACTER, 0, STORE, \
              "The most that it pushes with, beyond carrying its own weight.", .write = write_order), \
    READING("mode", CHOICE(MODE_NAMES), CHARACTER, "How a character is moving.", .read = read_mode),

#define CHARACTER_SETTINGS() \
    ROW("player", player, PLAIN(TEXT), EVERY, OPTIONAL, "The name of the character that `shove play` controls."),
/* clang-format on */

#endif
