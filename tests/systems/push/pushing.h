/* Short ways to push. The usual pusher has 100 kg and so, under the fair rules, a tank of 1,000 N s. */
#ifndef SHOVE_TESTS_SYSTEMS_PUSH_PUSHING_H
#define SHOVE_TESTS_SYSTEMS_PUSH_PUSHING_H

#include "world/scene.h"

#define PUSHER(world, ...) \
    SPAWN(world, .mobility = SHOVE_SCENERY, .shape = shove_box(world, 1, 1, 1), .mass = 100, __VA_ARGS__)
#define CUBE(world, ...) BLOCK(world, 1, 1, 1, .mass = 50, __VA_ARGS__)
#define PUSH(world, from, to, ...) \
    pushed(world, shove_push(world, &SHOVE_PUSH(.pusher = (from), .target = (to), __VA_ARGS__)))

static inline shove_push_result pushed(shove_world *world, const shove_push_result *result) {
    if (!result)
        fail_msg("%s", shove_error(world));
    return result ? *result : (shove_push_result){0};
}

static inline double energy_of(shove_world *world, shove_id id) { return get(world, id, "energy").number; }

static inline void tune(shove_world *world, const char *setting, double value) {
    set(world, SHOVE_THE_WORLD, setting, shove_number(value));
}

static inline shove_world *world_with_rules(shove_push_rules rules) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .gravity = {0, 0, 0}, .push.rules = rules));
    assert_non_null(world);
    return world;
}

#endif
