/* The few things that this library needs from inside a world, without all of its private names. */
#ifndef SHOVE_FORMATS_HOSTING_H
#define SHOVE_FORMATS_HOSTING_H

#include "shove/world.h"

bool is_stepping(shove_world *world);
const char *backend_name(const shove_world *world);
/* Ends a public call with this as the world's error. Empty text means out of memory. */
void fail_call(shove_world *world, const char *why);

#endif
