/* Pushes: how one player's object shoves another's, paying from an energy tank. The world's `push` settings give the
 * rules, and an object's `energy` says how full its tank is.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_PUSH_H
#define SHOVE_PUSH_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHOVE_MAX_PUSH 1e100 /* N s and N m s along each axis: the most that may be asked for */

typedef struct shove_push_def {
    shove_id pusher, target;
    shove_vec3 linear;  /* N s, at the target's centre of mass */
    shove_vec3 angular; /* N m s */
    bool local_frame;   /* they are in the target's axes, not the world's */
} shove_push_def;

#define SHOVE_PUSH(...) ((shove_push_def){.pusher = SHOVE_NO_ID, __VA_ARGS__})
size_t shove_push_def_init(shove_push_def *def, size_t size); /* the macro's defaults */

/* With any but the first, nothing happened and nothing was paid. */
typedef enum shove_push_outcome {
    SHOVE_PUSH_ALLOWED,   /* as far as the tanks could pay, which may be not at all */
    SHOVE_PUSH_IMMOVABLE, /* forces do not move the target */
    SHOVE_PUSH_ADMIN,     /* the target is an administrator */
    SHOVE_PUSH_NO_PUSH_ROOM,
} shove_push_outcome;

typedef struct shove_push_result {
    shove_push_outcome outcome;
    shove_vec3 linear, angular; /* the impulses applied, in world axes */
} shove_push_result;

/* Acts at once. The result lasts until the next push. Null for a bad descriptor or when out of memory; a push that the
 * rules forbid is not an error. */
const shove_push_result *shove_push(shove_world *world, const shove_push_def *def);

/* How full an owner's tank is, from 0 to 1. Null or "" is the level, which always has 1. */
double shove_owner_energy(const shove_world *world, const char *owner);

#ifdef __cplusplus
}
#endif

#endif
