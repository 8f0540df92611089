/* Construction: everything that a player does, as commands; each owner's undo history; and blueprints.
 *
 * world.h has the rules for units, errors and threads. Use a blueprint, too, from one thread at a time. */
#ifndef SHOVE_CONSTRUCTION_H
#define SHOVE_CONSTRUCTION_H

#include "shove/fields.h"
#include "shove/gun.h"
#include "shove/objects.h"
#include "shove/push.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHOVE_UNDO_DEPTH 100 /* the steps that each owner can take back */

/* A group of objects with their joints, scripts and mail. It never changes, and belongs to no world. */
typedef struct shove_blueprint shove_blueprint;

/* Each reads `owner`, `history`, and the fields named beside it. Those marked * can be undone. */
typedef enum shove_command_type {
    SHOVE_DO_SPAWN,     /* * object */
    SHOVE_DO_REMOVE,    /* * target (an object or a joint), group */
    SHOVE_DO_DUPLICATE, /* * target, group; position and rotation: the pose of the target's copy */
    SHOVE_DO_PAINT,     /* * target, group; vector: the colour */
    SHOVE_DO_SET,       /* * target (anything that has fields, or SHOVE_THE_WORLD); name: the field; value */
    SHOVE_DO_JOIN,      /* * joint: a weld, a hinge, a rope (a distance with limits), a motor, a wheel ... */
    SHOVE_DO_SUBTRACT,  /* * target; other, which is used up, or else shape at position and rotation */
    SHOVE_DO_UNITE,     /* * the same */
    SHOVE_DO_INTERSECT, /* * the same */
    SHOVE_DO_BLUEPRINT, /* * blueprint, position, rotation */
    SHOVE_DO_THAW,      /* * target, group */

    SHOVE_DO_AIM,  /*   actor, position, rotation: the tool's frame */
    SHOVE_DO_GRAB, /* * actor, mode: what the tool points at. One undo takes back all that is done until it is let go */
    SHOVE_DO_REEL, /*   actor; amount: metres away from the tool */
    SHOVE_DO_TURN, /*   actor; rotation: about the grabbed point, in the tool's axes */
    SHOVE_DO_RESIZE,  /* * actor; amount: a factor, about the grabbed point */
    SHOVE_DO_SNAP,    /*   actor; amount: the grid in metres; angle. 0 turns either off */
    SHOVE_DO_MODE,    /*   actor, mode: for what it now holds */
    SHOVE_DO_FREEZE,  /* * actor, group: freezes what it holds and lets go. With a target, freezes that instead */
    SHOVE_DO_RELEASE, /*   actor */
    SHOVE_DO_THROW,   /*   actor; amount: the speed to add along the aim as it lets go */

    SHOVE_DO_PUSH,  /*   actor, target; vector and angular: the impulses; local_frame */
    SHOVE_DO_WALK,  /*   actor; vector: the velocity that it wants */
    SHOVE_DO_JUMP,  /*   actor; amount: the upward speed */
    SHOVE_DO_FLY,   /*   actor, on */
    SHOVE_DO_SIT,   /*   actor; target: the seat, on top of which it sits */
    SHOVE_DO_STAND, /*   actor */
    SHOVE_DO_EQUIP, /*   actor; target: the tool to take in hand, or none to put it down */
    SHOVE_DO_INPUT, /*   actor; name: the action; value. The tool in its hand and its seat hear it */

    SHOVE_DO_BACKEND, /*   backend */
    SHOVE_DO_UNDO,    /*   name: whose step, if not the owner's own, which only the level may ask for */
    SHOVE_DO_REDO,    /*   the same */
} shove_command_type;

typedef enum shove_history {
    SHOVE_HISTORY_STEP,  /* it is a step of its own in its owner's history */
    SHOVE_HISTORY_MERGE, /* it joins the last step: one undo takes both back */
    SHOVE_HISTORY_NONE,  /* it cannot be undone */
} shove_history;

/* All but `value` and the last four fields are rows of the table SHOVE_KIND_COMMAND (fields.h), and
 * `shove_field_applies` says whether a type reads one. Nothing that a command points to is needed after it is applied.
 */
typedef struct shove_command {
    shove_command_type type;
    const char *owner; /* whose rights and budgets it has; null for the level's */
    shove_history history;
    shove_id actor; /* the player's character, or any object that holds a gun or pushes */
    shove_id target, other;
    bool group; /* also all that is jointed to the target, short of anchored objects and characters */
    bool on, local_frame;
    shove_gun_mode mode;
    shove_vec3 position;
    shove_quat rotation;
    shove_vec3 vector, angular;
    double amount, angle;
    const char *name;
    const shove_shape *shape;
    shove_value value;
    const shove_object_def *object;
    const shove_joint_def *joint;
    const shove_blueprint *blueprint;
    const shove_backend *backend; /* null: the native one */
} shove_command;

#define SHOVE_COMMAND(...) ((shove_command){.rotation = {0, 0, 0, 1}, __VA_ARGS__})
size_t shove_command_init(shove_command *command, size_t size); /* the macro's defaults */

typedef struct shove_outcome {
    /* What was made, grabbed or brought back; the pieces of a cut, largest first; a joint, for SHOVE_DO_JOIN. A
     * duplicate starts with the target's copy, and a blueprint keeps its order. */
    const shove_id *ids;
    size_t count;
    shove_push_result push; /* of a push or a throw */
} shove_outcome;

/* Applies the command at once, whole or not at all. Null if it is refused, with the reason in `shove_error`. A refusal
 * changes and costs nothing, except that it drops an undo step which can never be taken back. The outcome lasts until
 * the next command. */
const shove_outcome *shove_apply(shove_world *world, const shove_command *command);

/* Either function may be null. */
typedef struct shove_listener {
    /* Hears each well-formed command just before `shove_apply` tries it, but none that a script or another listener
     * gives. To give the same ones, refused or not, before the same steps repeats the run. It must not change the
     * world. */
    void (*on_command)(void *context, shove_world *world, const shove_command *command);
    /* A player's input, once for the tool in its hand and once for its seat. It may change the world. */
    void (*on_input)(void *context, shove_world *world, shove_id receiver, shove_id player, const char *action,
                     shove_value value);
    void *context;
} shove_listener;

#define SHOVE_LISTENER(...) ((shove_listener){.context = NULL, __VA_ARGS__})
size_t shove_listener_init(shove_listener *listener, size_t size); /* the macro's defaults */

/* The listener is copied, and replaces any that has its context. Restoring a snapshot leaves listeners alone. */
shove_status shove_listen(shove_world *world, const shove_listener *listener);
/* Removes the listener that has this context, if there is one. */
void shove_stop_listening(shove_world *world, const void *context);

/* How many steps the owner's SHOVE_DO_UNDO could take, at most. It is 0 when nothing is left of any. */
size_t shove_undo_count(const shove_world *world, const char *owner);
/* The same for SHOVE_DO_REDO. */
size_t shove_redo_count(const shove_world *world, const char *owner);
/* Empties every history. Histories are in snapshots but not in saves, so a recording starts with this. */
void shove_forget_history(shove_world *world);

/* What undo brings back has a new id. This gives the id that a living thing was born with, and any other as it is. */
shove_id shove_original_id(const shove_world *world, shove_id id);
/* The id that the thing born with this id has now, and any other id as it is. */
shove_id shove_current_id(const shove_world *world, shove_id original);

/* Writes up to `capacity` ids and gives how many there are, or 0 on failure: the object, then all that is jointed to it
 * or rides on those, short of anchored objects and characters. */
size_t shove_group(shove_world *world, shove_id object, shove_id *ids, size_t capacity);

/* Copies the objects at rest and without their owners, with the joints among them and to the world. `origin` is the
 * pose in the world that becomes the blueprint's origin; null for the middle of the bottom of their bounds. The result
 * is the caller's, and the world's allocator must outlast it. Null on failure. */
shove_blueprint *shove_blueprint_capture(shove_world *world, const shove_id *objects, size_t count,
                                         const shove_pose *origin);
/* Makes a whole world with no paths or rooms into a blueprint, just as it stands, with the world's origin. On success
 * the world is the blueprint's; on failure it is still the caller's, and has the error. */
shove_blueprint *shove_blueprint_adopt(shove_world *world);
/* The blueprint's objects and joints, in a world of their own that is only to be read. */
shove_world *shove_blueprint_contents(const shove_blueprint *blueprint);
/* Frees it; what was placed from it stays. Null does nothing. */
void shove_blueprint_destroy(shove_blueprint *blueprint);

#ifdef __cplusplus
}
#endif

#endif
