/* Worlds, ids, stepping and errors, and the rules that the whole API shares.
 *
 * Units are metres, kilograms, seconds and radians. Vectors and poses are in the world's axes unless it says otherwise.
 *
 * Things are made from descriptors. Start each from its macro in C, as in `&SHOVE_WORLD(.threads = 4)`, or from its
 * `_init` function in any language. Zero is a real value, never "the default".
 *
 * A call that fails changes nothing, returns a status, null or SHOVE_NO_ID, and leaves its reason in `shove_error`.
 * The status is SHOVE_NOT_FOUND for an id that names nothing of the right kind, SHOVE_INVALID for a value that is not
 * finite or not in its range, and SHOVE_OUT_OF_MEMORY whenever the allocator refuses. A call that takes a const world
 * never sets the error. The world, and a pointer to a result, must not be null unless it says that they may.
 *
 * Use a world from one thread at a time, even to read or query it. Any thread will do, and worlds share nothing.
 * Callbacks come on the caller's thread, except for the allocator's and the job system's tasks. A function that takes
 * no world, and nothing that belongs to one, may be called from any thread at any time. */
#ifndef SHOVE_WORLD_H
#define SHOVE_WORLD_H

#include "shove/backend.h"

/* The descriptor macros list the defaults first and let the caller's values override them. */
#if defined(__clang__) && !defined(__cplusplus)
#pragma clang diagnostic ignored "-Winitializer-overrides"
#elif defined(__GNUC__) && !defined(__cplusplus)
#pragma GCC diagnostic ignored "-Woverride-init"
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SHOVE_VERSION 200 /* of these headers: 10000 * major + 100 * minor + patch */
/* The same of the library. A program must be compiled against the release that it runs with, so the two are equal. */
int shove_version(void);

typedef struct shove_world shove_world;

/* Names an object, joint, path or room of one world. The id of a removed thing never names another. */
typedef uint64_t shove_id;
#define SHOVE_NO_ID ((shove_id)0)
#define SHOVE_THE_WORLD ((shove_id)1) /* for `shove_get` and `shove_set` */

/* The kinds of descriptor. The first five are also the kinds of id. */
typedef enum shove_kind {
    SHOVE_KIND_WORLD,
    SHOVE_KIND_OBJECT,
    SHOVE_KIND_JOINT,
    SHOVE_KIND_PATH,
    SHOVE_KIND_ROOM,
    SHOVE_KIND_SHAPE,
    SHOVE_KIND_PART,
    SHOVE_KIND_OWNER,
    SHOVE_KIND_COMMAND,
} shove_kind;

/* An optional field is left out when its first number is this. */
#define SHOVE_UNSET (-1e300)

#define SHOVE_MAX_POSITION 1e7   /* m along each axis */
#define SHOVE_MAX_SPEED 1e4      /* m/s along each axis */
#define SHOVE_MAX_SPIN 1e3       /* rad/s about each axis */
#define SHOVE_MAX_FORCE 1e15     /* N, N m, N s and N m s */
#define SHOVE_MAX_TEXT 1024      /* bytes in a name */
#define SHOVE_MAX_SCRIPT 1048576 /* bytes in a script's source */

typedef enum shove_severity { SHOVE_WARNING, SHOVE_ERROR } shove_severity;

typedef enum shove_push_rules { SHOVE_PUSH_FAIR, SHOVE_PUSH_CLASSIC } shove_push_rules;

/* The constants of `shove_push`. Give them one by one, as in `.push.refill = 50`, so that the rest keep their defaults.
 */
typedef struct shove_push_settings {
    shove_push_rules rules;
    double fade_distance, fade_scale;
    double max_attachment_speed, max_pushed_speed;
    double refill, max_energy_mass, max_impulse;        /* optional: each rule set has its own */
    double energy_per_mass, owner_energy, owner_refill; /* fair */
    double energy_per_momentum, energy_per_distance;    /* classic */
} shove_push_settings;

/* What each owner may use and do. Give them one by one, as in `.budgets.objects = 50`. */
typedef struct shove_budgets {
    double objects, joints;
    double spawn_rate, spawn_burst;
    double script_work, script_memory, physics_work, solid_work;
    double shape_complexity, total_complexity, compound_parts;
    double max_mass, max_size, max_speed, max_walk_speed, max_platform_speed;
    double motor_force, work_per_energy;
    double ram_speed, ram_momentum;
} shove_budgets;

/* docs/attributes.md gives each setting's unit, range and meaning. */
typedef struct shove_world_def {
    shove_vec3 gravity; /* m/s^2 */
    double step_rate;   /* steps a second */
    bool sleep;
    double seed;                  /* a whole number */
    const shove_backend *backend; /* null: the native one */
    int threads;                  /* 0: one for each core */
    shove_simd simd;
    shove_allocator allocator;
    shove_job_system jobs;
    /* Hears every error, that of `shove_world_create` too, and each different warning once. It must not change the
     * world. May be null. */
    void (*on_message)(void *context, shove_severity severity, const char *text);
    void *context;
    shove_push_settings push;
    shove_budgets budgets;
    const char *script_file, *script_source; /* the level's script; text is copied */
    const char *player;
    bool surfing;
    double gun_strength, gun_reach; /* N and m */
} shove_world_def;

#define SHOVE_WORLD(...) \
    ((shove_world_def){.gravity = {0, -9.81, 0}, \
                       .step_rate = 60, \
                       .sleep = true, \
                       .push.fade_distance = 17, \
                       .push.fade_scale = 5, \
                       .push.max_attachment_speed = 50, \
                       .push.max_pushed_speed = 15, \
                       .push.refill = SHOVE_UNSET, \
                       .push.max_energy_mass = SHOVE_UNSET, \
                       .push.max_impulse = SHOVE_UNSET, \
                       .push.energy_per_mass = 10, \
                       .push.owner_energy = 5000, \
                       .push.owner_refill = 1000, \
                       .push.energy_per_momentum = 5e-7, \
                       .push.energy_per_distance = 0.01, \
                       .budgets.objects = 2000, \
                       .budgets.joints = 2000, \
                       .budgets.spawn_rate = 100, \
                       .budgets.spawn_burst = 1500, \
                       .budgets.script_work = 1e6, \
                       .budgets.script_memory = 33554432, \
                       .budgets.physics_work = 4e5, \
                       .budgets.solid_work = 2e7, \
                       .budgets.shape_complexity = 5000, \
                       .budgets.total_complexity = 1e5, \
                       .budgets.compound_parts = 256, \
                       .budgets.max_mass = 2e4, \
                       .budgets.max_size = 100, \
                       .budgets.max_speed = 100, \
                       .budgets.max_walk_speed = 10, \
                       .budgets.max_platform_speed = 5, \
                       .budgets.motor_force = 5e4, \
                       .budgets.work_per_energy = 15, \
                       .budgets.ram_speed = 15, \
                       .budgets.ram_momentum = 25000, \
                       .gun_strength = 4000, \
                       .gun_reach = 30, \
                       __VA_ARGS__})
/* Fills in the macro's defaults. Every `_init` takes `sizeof *def`, and gives the size that the library knows. If they
 * differ, the caller has another release's header, and its descriptor is only zeroed. A null `def` asks for the size.
 */
size_t shove_world_def_init(shove_world_def *def, size_t size);

/* A null descriptor means the defaults. Null on failure, and then only `on_message` hears why. */
shove_world *shove_world_create(const shove_world_def *def);
/* Ends the world with its shapes and snapshots; never from one of its callbacks. Null does nothing. */
void shove_world_destroy(shove_world *world);

/* Moves the world to another physics system (null: the native one) between steps, keeping every id, pose, velocity and
 * joint. If it fails, the world stays on the old one. */
shove_status shove_switch_backend(shove_world *world, const shove_backend *backend);

/* About the last call that failed, until the next does; "" if none has. A call that makes something names the field but
 * not the thing itself. */
const char *shove_error(const shove_world *world);
/* That call's status; SHOVE_OK if none has failed. */
shove_status shove_error_status(const shove_world *world);

/* The warnings so far, each once, up to 256. Null past the last. */
const char *shove_warning(const shove_world *world, size_t index);

/* Optional, after making many objects: does now the sorting that would otherwise slow the next step. Nothing moves. */
shove_status shove_prepare(shove_world *world);

/* One fixed step, of 1 / `step_rate` seconds. It is refused during a step. One that runs out of memory may be partly
 * taken, and the world stays usable. */
shove_status shove_step(shove_world *world);
/* Takes the steps that `seconds` (0 to 1e9) more of real time call for and keeps the rest for the next call. Time
 * beyond `max_steps` (at least 1) is dropped, so that a slow frame does not make the next one slower. It stops at a
 * step that fails. */
shove_status shove_advance(shove_world *world, double seconds, int max_steps);
/* How many steps have been taken, those before a save too. */
uint64_t shove_step_count(const shove_world *world);

/* Of the simulated state: the step, the settings, objects, joints, paths, rooms, interactions, owners, mail, guns and
 * the solver's forces. It leaves out undo histories and scripts' variables, and knows a shape by its volume. It visits
 * every object, and cannot fail. */
uint64_t shove_hash(shove_world *world);

/* Whether the id names something that is still there. */
bool shove_exists(const shove_world *world, shove_id id);
/* SHOVE_NO_ID when there is none, which is not an error. Names are unique within a kind. */
shove_id shove_find(const shove_world *world, shove_kind kind, const char *name);
/* Null when it has none. It lasts until the thing is renamed or removed. */
const char *shove_name(const shove_world *world, shove_id id);
/* How many objects, joints, paths or rooms there are; 0 for another kind. */
size_t shove_count(const shove_world *world, shove_kind kind);
/* The earliest made of a kind; SHOVE_NO_ID when there is none. */
shove_id shove_first(const shove_world *world, shove_kind kind);
/* The next made of its kind. SHOVE_NO_ID after the last, and for a thing that is gone: so ask before removing it. */
shove_id shove_next(const shove_world *world, shove_id id);
/* Removes an object, joint, path or room. An object takes its joints with it, and its riders get off. A path that is in
 * use is refused. */
shove_status shove_remove(shove_world *world, shove_id id);

/* About the last step. */
typedef struct shove_profile {
    const char *backend;
    int threads;
    shove_simd simd; /* never SHOVE_SIMD_AUTO on the native back end */
    uint32_t awake_bodies, contacts, islands;
    const shove_stage_time *stages;
    size_t stage_count;
    const shove_island_effort *efforts; /* each `tag` is an object's id */
    size_t effort_count;
    double shared_seconds; /* how long several threads worked at once; the rest of the step is serial */
} shove_profile;

/* What the last step did, and how long it took. It lasts until the next step. Null when out of memory. */
const shove_profile *shove_last_profile(shove_world *world);

#ifdef __cplusplus
}
#endif

#endif
