/* What a level has beside objects and joints: paths, rooms and the interaction table.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_LEVEL_H
#define SHOVE_LEVEL_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shove_curve { SHOVE_LINEAR, SHOVE_SMOOTH } shove_curve;

/* What an object does at its path's last key. */
typedef enum shove_path_end {
    SHOVE_END_STOP,
    SHOVE_END_LOOP, /* it starts again, jumping there if the last key is not the first */
    SHOVE_END_PING_PONG,
    SHOVE_END_REMOVE,
    SHOVE_END_DERAIL, /* it turns rigid and keeps its velocity */
} shove_path_end;

typedef struct shove_key {
    double time; /* s, from 0 and rising */
    shove_vec3 position;
    shove_quat rotation; /* all zero: that of the nearest earlier key, or later key, with one; else the object's own */
} shove_key;

typedef struct shove_path_def {
    const char *name;
    const shove_key *keys; /* copied */
    size_t key_count;
    shove_curve curve;
    shove_path_end end;
} shove_path_def;

#define SHOVE_PATH(...) ((shove_path_def){.name = NULL, __VA_ARGS__})
size_t shove_path_def_init(shove_path_def *def, size_t size); /* the macro's defaults */
/* Makes a path, which objects follow by its name. SHOVE_NO_ID on failure, as when the keys' times do not rise. */
shove_id shove_add_path(shove_world *world, const shove_path_def *def);

/* While any object is watched, only the rooms that hold a watched object, and their neighbours, run. An object is in
 * the room that holds its origin; where rooms overlap, in the one made first. */
typedef struct shove_room_def {
    const char *name;
    shove_vec3 min, max;
    const char *const *neighbours; /* names, copied; they may be of rooms that come later */
    size_t neighbour_count;
    bool no_push;
    const char *owner;
} shove_room_def;

#define SHOVE_ROOM(...) ((shove_room_def){.name = NULL, __VA_ARGS__})
size_t shove_room_def_init(shove_room_def *def, size_t size); /* the macro's defaults */
/* Makes a room, a box on the world's axes. SHOVE_NO_ID on failure, as when `min` is beyond `max`. */
shove_id shove_add_room(shove_world *world, const shove_room_def *def);

typedef enum shove_response {
    SHOVE_COLLIDE,
    SHOVE_NOTIFY, /* they pass through each other, with enter and leave events */
    SHOVE_IGNORE,
    SHOVE_ONE_WAY, /* a moves b and feels nothing */
} shove_response;

/* Sets what happens when two classes meet, in either order. Null or "" is the class of objects that have none. */
shove_status shove_interact(shove_world *world, const char *class_a, const char *class_b, shove_response response);
/* What happens when a part of class a meets a part of class b. */
shove_pair_response shove_interaction(const shove_world *world, const char *class_a, const char *class_b);

#ifdef __cplusplus
}
#endif

#endif
