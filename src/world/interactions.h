/* Classes, and the table of what happens when two meet. Class 0 is that of objects with none. */
#ifndef SHOVE_WORLD_INTERACTIONS_H
#define SHOVE_WORLD_INTERACTIONS_H

#include "world/errors.h"

/* A class lasts until `classes_collect` finds that nothing holds its name: no object, part or interaction.
 * False when out of memory. */
bool class_register(shove_world *world, const char *name, uint32_t *index);
/* Adds a number that is free. False when out of memory. */
bool class_skip(shove_world *world);
void classes_collect(shove_world *world);
/* Of the table, whatever numbers its classes have. */
uint64_t interactions_hash(const shove_world *world);
void classes_release(shove_world *world);
/* UINT32_MAX, which collides with everything, for a name that no class has. */
uint32_t class_find(const shove_world *world, const char *name);

/* `context` is the world. It only reads, so any thread may call it. */
shove_pair_response class_response(void *context, uint32_t class_a, uint32_t class_b);

/* Whether a part of class `moving` is stopped by a part of class `other`. */
static inline bool class_is_blocked(shove_world *world, uint32_t moving, uint32_t other) {
    shove_pair_response response = class_response(world, moving, other);
    return response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_B_MOVES_A;
}

#endif
