/* The physics gun. Any object, usually a character, has one, and commands (construction.h) work it.
 *
 * Its rule: a held object stays still in the tool's frame. The grab stores the grip's pose relative to the tool, and on
 * each step the target is the tool's frame times that pose. The tool looks along its -Z.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_GUN_H
#define SHOVE_GUN_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHOVE_GUN_ARM 3.0 /* m: how far beyond its holder's shape a player's tool may be */

typedef enum shove_gun_mode {
    SHOVE_CARRY, /* pulls the object to the target with the world's `gun_strength`, inside the solver */
    SHOVE_PLACE, /* puts it and its jointed group exactly there, whatever is in the way */
} shove_gun_mode;

/* One of the group that a gun is placing. */
typedef struct shove_gun_member {
    shove_id object;
    shove_pose pose; /* relative to the grip */
} shove_gun_member;

/* The whole state of a gun. */
typedef struct shove_gun_def {
    bool aimed;       /* until it is, the tool's frame is the holder's pose */
    shove_pose frame; /* the tool's, in the world */
    shove_gun_mode mode;
    double grid, angle; /* m and rad that the target snaps to; 0: it does not */
    shove_id tool;      /* the scripted object in the holder's hand, which hears its input */

    shove_id held;                   /* the rest is about it, and means nothing while it is SHOVE_NO_ID */
    const char *owner;               /* whose rights hold it; null for the level's */
    shove_vec3 grip;                 /* the grabbed point, in the held object's frame. The grip has the object's axes */
    shove_pose offset;               /* the grip's pose in the tool's frame */
    const shove_gun_member *members; /* while placing; the first is the held object */
    size_t member_count;
} shove_gun_def;

#define SHOVE_GUN(...) ((shove_gun_def){.frame.rotation = {0, 0, 0, 1}, .offset.rotation = {0, 0, 0, 1}, __VA_ARGS__})
size_t shove_gun_def_init(shove_gun_def *def, size_t size); /* the macro's defaults */

/* Fills an initialised descriptor. Its text and members last until the world next changes. A `tool` or `held` that can
 * be so no longer stays in it until the next step; `shove_gun_held` and `shove_tool_holder` know at once. */
shove_status shove_describe_gun(shove_world *world, shove_id holder, shove_gun_def *def);
/* For loading a save: gives the gun exactly this state, moves nothing and asks for no rights. */
shove_status shove_restore_gun(shove_world *world, shove_id holder, const shove_gun_def *def);
/* The objects whose guns have been used, in a repeatable order. SHOVE_NO_ID past the last. */
shove_id shove_gun_holder_at(const shove_world *world, size_t index);

/* What the holder's gun holds; SHOVE_NO_ID if nothing. */
shove_id shove_gun_held(const shove_world *world, shove_id holder);
/* Who has this tool in hand; SHOVE_NO_ID if nobody. */
shove_id shove_tool_holder(const shove_world *world, shove_id tool);

/* For drawing the beam: where the grabbed point is and where it is wanted, in the world. False if nothing is held.
 * Either result may be null. */
bool shove_gun_beam(const shove_world *world, shove_id holder, shove_vec3 *grabbed, shove_vec3 *target);

#ifdef __cplusplus
}
#endif

#endif
