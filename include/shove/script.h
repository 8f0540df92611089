/* Runs a world's Lua scripts: the library `shove_script`. A script is only text in an attribute until this starts.
 *
 * world.h has the rules for units, errors and threads. Scripts run on the thread that steps the world, and need 512 KB
 * of its stack. */
#ifndef SHOVE_SCRIPT_H
#define SHOVE_SCRIPT_H

#include "shove/shove.h"

#ifdef __cplusplus
extern "C" {
#endif

struct shove_blueprint;

typedef struct shove_scripts_def {
    /* What scripts need from files, which only the host can open: the `shove_level_` functions of
     * formats.h, or its own. Each gives null, and should set the world's error, when it refuses; so does a null one. A
     * name is never absolute and has no ".." in it. The shape is released once; the blueprint stays the host's. */
    const shove_shape *(*find_shape)(shove_world *world, shove_shape_type type, const char *file);
    const struct shove_blueprint *(*find_blueprint)(shove_world *world, const char *name);
    const char *(*find_script)(shove_world *world, const char *file); /* its text, which stays the host's */
    /* Hears each line as it enters the log. `source` is the object, or SHOVE_THE_WORLD. It must not change the world.
     */
    void (*on_log)(void *context, shove_id source, bool is_error, const char *line);
    void *context;
    /* The level's own limits; players have the world's budgets. Work is counted in Lua instructions. */
    double level_work;       /* in one step */
    double level_start_work; /* in `shove_scripts_start` */
    double level_memory;     /* bytes */
    /* The one limit that is timed: the processor time in a step that an owner's scripts may take beyond all that their
     * counted work can explain. It catches what Lua does inside one instruction. In seconds; 0 turns it off. */
    double hidden_seconds;
} shove_scripts_def;

#define SHOVE_SCRIPTS(...) \
    ((shove_scripts_def){ \
        .level_work = 2e7, .level_start_work = 2e8, .level_memory = 256 << 20, .hidden_seconds = 0.02, __VA_ARGS__})
size_t shove_scripts_def_init(shove_scripts_def *def, size_t size); /* the macro's defaults */

/* Call it once, when the level is loaded. It runs each script's chunk and then its `on_start`, or `on_resume` if it has
 * started before; the level's script goes first. From then on scripts run in each step, until the world ends. A script
 * that fails is stopped and logged, and is no failure of this call. A null descriptor means the defaults.
 *
 * A player's input reaches `on_input` through the command SHOVE_DO_INPUT (construction.h). */
shove_status shove_scripts_start(shove_world *world, const shove_scripts_def *def);

typedef struct shove_log_line {
    const char *text; /* any bytes but zero; it may not be UTF-8, and may hold control characters and line breaks */
    shove_id source;
    uint64_t step; /* how many steps had been taken */
    bool is_error; /* the engine's word that a script was stopped or refused, and not something that it printed */
} shove_log_line;

/* Lines are numbered from 0 for the life of the world. This is the earliest that the log still keeps. */
size_t shove_log_first(const shove_world *world);
/* How many lines there have ever been, which is one past the latest. */
size_t shove_log_count(const shove_world *world);
/* A line by its number; null when it is not kept. It lasts until scripts next run. */
const shove_log_line *shove_log_at(const shove_world *world, size_t index);

typedef struct shove_script_costs {
    uint64_t work; /* in the last step */
    size_t memory; /* bytes of Lua's, garbage included */
    bool stopped;
} shove_script_costs;

/* Of the script of an object or the world; null when it has none. It lasts until the next call. */
const shove_script_costs *shove_script_costs_of(shove_world *world, shove_id id);

/* Compiles `size` bytes of a script without running them. A fault gives SHOVE_INVALID, and is written to `message`,
 * which may be null, as `name:line: reason`. */
shove_status shove_script_check(const char *name, const char *source, size_t size, char *message, size_t message_size);

/* Writes the script API as annotations for the Lua Language Server, in several calls of `write`. */
void shove_script_annotations(void (*write)(void *context, const char *text), void *context);

#ifdef __cplusplus
}
#endif

#endif
