/* For any renderer: what each object looks like, and lines and points that show what the physics is doing.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_DEBUG_DRAW_H
#define SHOVE_DEBUG_DRAW_H

#include "shove/objects.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What it takes to draw an object. But for the pose, each member is the attribute of that name. */
typedef struct shove_appearance {
    shove_pose pose;          /* of its origin, in the world */
    const shove_shape *shape; /* may be null */
    const shove_shape *looks; /* if not null, it is drawn in place of `shape` */
    shove_vec3 scale;         /* along its own axes, of either shape */
    shove_vec3 color;         /* optional */
    shove_mobility mobility;
    bool sensor;
} shove_appearance;

/* Reads an object's appearance, quickly enough to do so for every object in every frame. `blend` runs from 0 (the pose
 * before the last step) to 1 (the pose now). The shapes last until the object changes. */
shove_status shove_object_appearance(const shove_world *world, shove_id id, double blend, shove_appearance *appearance);

enum {
    SHOVE_DRAW_CONTACTS = 1, /* each patch, and its normal, which is longer for a greater force */
    SHOVE_DRAW_JOINTS = 2,   /* anchors and axes; red as a joint nears its breaking load */
    SHOVE_DRAW_SLEEP = 4,    /* a box about each body that can move: awake, asleep, stopped or frozen */
    SHOVE_DRAW_ISLANDS = 8,  /* a box and a colour for each group of awake bodies that touch or are jointed */
    SHOVE_DRAW_ROOMS = 16,   /* running, stopped, or closed to pushes */
    SHOVE_DRAW_PATHS = 32,
    SHOVE_DRAW_TANKS = 64,   /* a gauge above each object that has an owner or has spent energy */
    SHOVE_DRAW_SHAPES = 128, /* the outline of each part that collides, sensors too */
    SHOVE_DRAW_ALL = 255,
};

/* Colours are 0xRRGGBB, in sRGB. Any function may be null. They must not call into the world. */
typedef struct shove_debug_draw_def {
    uint32_t what; /* SHOVE_DRAW_ bits */
    void (*line)(void *context, shove_vec3 from, shove_vec3 to, uint32_t color);
    void (*point)(void *context, shove_vec3 at, uint32_t color);
    void *context;
    /* Objects are left out unless their bounds come within `reach` metres of `center`. Rooms and paths never are. */
    shove_vec3 center;
    double reach; /* optional */
    /* Where to show moving things, from 0 (as before the last step) to 1 (as they now are). */
    double blend;
} shove_debug_draw_def;

#define SHOVE_DEBUG_DRAW(...) \
    ((shove_debug_draw_def){.what = SHOVE_DRAW_ALL, .reach = SHOVE_UNSET, .blend = 1, __VA_ARGS__})
size_t shove_debug_draw_def_init(shove_debug_draw_def *def, size_t size); /* the macro's defaults */

/* Calls `line` and `point` for all that is to be drawn. It changes nothing that is simulated. */
shove_status shove_debug_draw(shove_world *world, const shove_debug_draw_def *def);

/* The name of the overlay whose bit is 1 << index, such as "contacts". Null past the last. */
const char *shove_overlay_name(size_t index);

#ifdef __cplusplus
}
#endif

#endif
