/* Short ways to build and run small scenes through the public API. */
#ifndef SHOVE_TESTS_WORLD_SCENE_H
#define SHOVE_TESTS_WORLD_SCENE_H

#include "base/math/dvec.h"
#include "shove/shove.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define GRAVITY 9.81
#define STEP (1.0 / 60)
#define HALF_TURN 3.14159265358979323846
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, slack) assert_between(value, (expected) - (slack), (expected) + (slack))
#define assert_below(value, most) assert_between(value, -1e300, most)
#define assert_above(value, least) assert_between(value, least, 1e300)
#define assert_at(point, x, y, z, slack) assert_below(distance(point, (shove_vec3){x, y, z}), slack)
#define assert_ok(call) assert_int_equal(call, SHOVE_OK)
#define assert_error_has(world, words) check_has(shove_error(world), words, __FILE__, __LINE__)

static inline void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (!(value >= low && value <= high))
        fail_msg("%s:%d: %s is %.9g, not from %.9g to %.9g", file, line, what, value, low, high);
}

static inline void check_has(const char *text, const char *words, const char *file, int line) {
    if (!strstr(text, words))
        fail_msg("%s:%d: `%s` lacks `%s`", file, line, text, words);
}

static inline double distance(shove_vec3 a, shove_vec3 b) { return dvec3_length(dvec3_sub(a, b)); }

static inline shove_quat turn_about(double x, double y, double z, double angle) {
    return (shove_quat){x * sin(angle / 2), y * sin(angle / 2), z * sin(angle / 2), cos(angle / 2)};
}

static inline shove_id made(shove_world *world, shove_id id) {
    if (!id)
        fail_msg("%s", shove_error(world));
    return id;
}

#define SPAWN(world, ...) made(world, shove_spawn(world, &SHOVE_OBJECT(__VA_ARGS__)))
#define JOIN(world, ...) made(world, shove_join(world, &SHOVE_JOINT(__VA_ARGS__)))
#define BLOCK(world, x, y, z, ...) SPAWN(world, .shape = shove_box(world, x, y, z), __VA_ARGS__)
#define WALL(world, x, y, z, ...) BLOCK(world, x, y, z, .mobility = SHOVE_ANCHORED, __VA_ARGS__)
/* Its origin is 0.9 m above its feet. */
#define CHARACTER(world, ...) SPAWN(world, .mobility = SHOVE_CHARACTER, __VA_ARGS__)

static inline shove_world *empty_world(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    assert_non_null(world);
    return world;
}

static inline void set(shove_world *world, shove_id id, const char *field, shove_value value) {
    if (shove_set(world, id, field, value) != SHOVE_OK)
        fail_msg("%s", shove_error(world));
}

static inline shove_value get(shove_world *world, shove_id id, const char *field) {
    shove_value value;
    if (shove_get(world, id, field, &value) != SHOVE_OK)
        fail_msg("%s", shove_error(world));
    return value;
}

static inline shove_world *weightless_world(void) {
    shove_world *world = empty_world();
    set(world, SHOVE_THE_WORLD, "gravity", shove_vector(0, 0, 0));
    return world;
}

/* The floor's top is at y = 0, and it is named "floor". */
static inline shove_world *floored_world(void) {
    shove_world *world = empty_world();
    WALL(world, 200, 1, 200, .name = "floor", .position = {0, -0.5, 0});
    return world;
}

static inline void run(shove_world *world, int steps) {
    for (int i = 0; i < steps; i++)
        if (shove_step(world) != SHOVE_OK)
            fail_msg("%s", shove_error(world));
}

static inline int events_of(shove_world *world, shove_event_kind kind) {
    int count = 0;
    for (size_t i = 0; i < shove_event_count(world); i++)
        count += shove_event_at(world, i)->kind == kind;
    return count;
}

static inline int run_counting(shove_world *world, int steps, shove_event_kind kind) {
    int count = 0;
    for (int i = 0; i < steps; i++) {
        run(world, 1);
        count += events_of(world, kind);
    }
    return count;
}

/* Steps until there is such an event, and returns the first. */
static inline shove_event run_until(shove_world *world, int most_steps, shove_event_kind kind) {
    for (int step = 0; step < most_steps; step++) {
        run(world, 1);
        for (size_t i = 0; i < shove_event_count(world); i++)
            if (shove_event_at(world, i)->kind == kind)
                return *shove_event_at(world, i);
    }
    fail_msg("no event of kind %d in %d steps", kind, most_steps);
    return (shove_event){0};
}

static inline double speed_of(shove_world *world, shove_id id) { return dvec3_length(shove_velocity(world, id)); }
static inline bool on_ground(shove_world *world, shove_id id) {
    return get(world, id, "mode").choice == SHOVE_MODE_GROUND;
}

/* A straight path from one point to another. */
static inline shove_id add_line(shove_world *world, const char *name, shove_vec3 from, shove_vec3 to, double seconds,
                                shove_path_end end) {
    shove_key keys[] = {{0, from}, {seconds, to}};
    return made(world, shove_add_path(world, &SHOVE_PATH(.name = name, .keys = keys, .key_count = 2, .end = end)));
}

#endif
