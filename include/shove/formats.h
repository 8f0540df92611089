/* Files: levels, saves, blueprints and replays. This is the library libshove_formats, which needs Jansson; shove.h does
 * not include it. Nothing here starts scripts: the host does that once a world is open (script.h).
 *
 * world.h has the rules for units and threads; different worlds may be loaded and saved on different threads. A call
 * with a path reports errors to its descriptor's `on_message`, and not in `shove_error`. A recorder or a replay belongs
 * to its world's thread. */
#ifndef SHOVE_FORMATS_H
#define SHOVE_FORMATS_H

#include "shove/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHOVE_LEVEL_VERSION 1

typedef struct shove_blueprint shove_blueprint;

typedef struct shove_load_def {
    /* Threads, allocator and the like; null for the defaults. What the level's "world" gives overrides it, and a save
     * gives all that it can. */
    const shove_world_def *world;
    /* The back ends that a level may name, beside the native one. */
    const shove_backend *const *backends;
    size_t backend_count;
    const char *backend; /* if not null, the name of the one to use, whatever the level says */
    /* Hears each error and warning about the level, with its file and place. The text may quote the file, so escape it
     * for where it goes. May be null. */
    void (*on_message)(void *context, shove_severity severity, const char *text);
    void *context;
} shove_load_def;

#define SHOVE_LOAD(...) ((shove_load_def){.world = NULL, __VA_ARGS__})
size_t shove_load_def_init(shove_load_def *def, size_t size); /* the macro's defaults */

/* A new world from a level, a save, or a glTF or GLB scene, which is told by its content; null if there was any error.
 * A null descriptor means the defaults. */
shove_world *shove_load_level(const char *path, const shove_load_def *def);

typedef struct shove_save_def {
    bool without_resume; /* leave out the solver's caches: the same world, which does not continue bit for bit */
    /* Hears why a file could not be written, with its name. May be null. */
    void (*on_message)(void *context, shove_severity severity, const char *text);
    void *context;
} shove_save_def;

#define SHOVE_SAVE(...) ((shove_save_def){.without_resume = false, __VA_ARGS__})
size_t shove_save_def_init(shove_save_def *def, size_t size); /* the macro's defaults */

/* Writes the whole world as a level that needs no other file. Call it between steps. The file is replaced whole or not
 * at all, and the world does not change. False on failure. A null descriptor means the defaults. */
bool shove_save_level(shove_world *world, const char *path, const shove_save_def *def);

/* A blueprint's file is a level with only objects and joints. The result is the caller's to destroy; null if there was
 * any error. Of the descriptor, which may be null, only the listener is used. */
shove_blueprint *shove_load_blueprint(const char *path, const shove_load_def *def);
/* Writes such a file, as `shove_save_level` does. */
bool shove_save_blueprint(const shove_blueprint *blueprint, const char *path, const shove_save_def *def);

/* What a loaded level offers its scripts and players. A file is relative to the level, and neither ".." nor a link
 * leads out of its folder. Each is read once, and later saves carry it. On failure these set the world's error. */

/* One of the level's "blueprints", or else a file. It lasts as long as the world. */
const shove_blueprint *shove_level_blueprint(shove_world *world, const char *name);
/* The names in the level's "blueprints"; null past the last. */
const char *shove_level_blueprint_name(shove_world *world, size_t index);
/* A SHOVE_MESH or SHOVE_HULL from a mesh file, as `shove_shape_create` would make it. */
const shove_shape *shove_level_shape(shove_world *world, shove_shape_type type, const char *file);
/* The text of a script's file, which lasts as long as the world. */
const char *shove_level_script(shove_world *world, const char *file);
/* The paths of the files that the level and its scripts have read, the level's own first; null past the last. */
const char *shove_level_file(shove_world *world, size_t index);

/* A recording holds a world's state, then each command that the host applies to it, and the hashes of its steps. It is
 * written as it goes, so that a crash loses only the last few steps. */
typedef struct shove_recorder shove_recorder;

/* Call it between steps, and at best before the world's scripts start: a later start keeps only their mail. It empties
 * the undo histories. Null if the file cannot be written. The descriptor's listener must outlast the recorder. */
shove_recorder *shove_record_start(shove_world *world, const char *path, const shove_save_def *def);
/* Goes on from the whole state of this world: another one, or the same after a change that was not a command. The world
 * that it followed before may be destroyed before or after this call. False once anything has failed. */
bool shove_record_state(shove_recorder *recorder, shove_world *world);
/* Ends the recorder, before or after its world. False if any of it could not be written. Null does nothing. */
bool shove_record_finish(shove_recorder *recorder);

typedef struct shove_replay shove_replay;

typedef enum shove_replay_status {
    SHOVE_REPLAY_STEP,    /* the commands for the next step are applied: step the world */
    SHOVE_REPLAY_WORLD,   /* `*world` begins here: start its scripts. It is the caller's, and so is any before it */
    SHOVE_REPLAY_END,     /* all of it was reproduced */
    SHOVE_REPLAY_DIFFERS, /* the world's hash is not the recorded one; the message names the step */
    SHOVE_REPLAY_FAILED,  /* the file is damaged, or memory ran out */
} shove_replay_status;

/* Null if the file is refused. What the descriptor points to must outlast the replay. */
shove_replay *shove_replay_open(const char *path, const shove_load_def *def);
/* Compares the world with the recording and moves on. On the first call `*world` is null, to be given the recorded
 * start, or a world that is to take its place and whose scripts have not started. */
shove_replay_status shove_replay_next(shove_replay *replay, shove_world **world);
/* Only compares the step that was just taken, for a host that stops there. False if it differs, with a message. */
bool shove_replay_agrees(shove_replay *replay, shove_world *world);
/* Frees it, but not its worlds. Null does nothing. */
void shove_replay_close(shove_replay *replay);

#ifdef __cplusplus
}
#endif

#endif
