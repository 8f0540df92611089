/* Scenes that between them reach all of the engine. They must start from the same bits everywhere, so they use no
 * inexact function of the C library, and never draw two random numbers among the arguments of one call. */
#ifndef SHOVE_TESTS_PLATFORMS_SCENES_H
#define SHOVE_TESTS_PLATFORMS_SCENES_H

#include "base/math/trig.h"
#include "support/scene.h"

typedef struct scene {
    const char *name;
    int steps;
    void (*build)(shove_world *world);
    /* Before each step; may be null. It depends on the world and the step alone, so that a save can go on. */
    void (*act)(shove_world *world, int step);
    /* At the end: fails unless what the scene is for has happened. */
    void (*check)(shove_world *world);
    bool recordable; /* `act` gives only commands */
} scene;

extern const scene SHAPE_PAIRS, BRICKWORK, MACHINES, WALKERS, CARVING, GUNPLAY, RANDOM_CALLS, RANDOM_COMMANDS;

static inline shove_id named(shove_world *world, const char *name) {
    shove_id id = shove_find(world, SHOVE_KIND_OBJECT, name);
    assert_true(id);
    return id;
}

static inline dquat tilt(dice *random, double most) {
    dvec3 axis = roll_point(random, most);
    return dquat_unit((dquat){axis.x, axis.y, axis.z, 1});
}

static inline double rolling_hills(double x, double z) { return 0.3 * trig_sin(x) * trig_cos(0.7 * z); }

#endif
