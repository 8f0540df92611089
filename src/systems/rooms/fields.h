/* The attributes that rooms give to objects. */
#ifndef SHOVE_SYSTEMS_ROOMS_FIELDS_H
#define SHOVE_SYSTEMS_ROOMS_FIELDS_H

#include "world/fields/tables.h"

field_reader read_room;
field_writer write_watched;

/* clang-format off */
#define ROOM_ATTRIBUTES() \
    ATTRIBUTE("watched", watched, PLAIN(BOOLEAN), EVERY, 0, STORE, \
              "Keeps its room and that room's neighbours running.", .unstored = EVERY, .write = write_watched), \
    READING("room", PLAIN(ID), EVERY, "The room that holds its origin.", .read = read_room),
/* clang-format on */

#endif
