/* Two worlds that differ in anything that can change a later step have different hashes. */
#include "world/scene.h"

typedef void variation(shove_world *world, bool other);

static uint64_t hash_with(variation *build, bool other) {
    shove_world *world = empty_world();
    build(world, other);
    uint64_t hash = shove_hash(world);
    shove_world_destroy(world);
    return hash;
}

static void assert_told_apart(variation *build) {
    assert_true(hash_with(build, false) == hash_with(build, false));
    assert_true(hash_with(build, false) != hash_with(build, true));
}

static void seed(shove_world *world, bool other) { set(world, SHOVE_THE_WORLD, "seed", shove_number(other)); }

static void rider(shove_world *world, bool other) {
    shove_id carrier = BLOCK(world, 1, 1, 1, .mobility = SHOVE_ANCHORED);
    BLOCK(world, 1, 1, 1, .mobility = SHOVE_ATTACHED, .attached_to = carrier,
          .detaches_as = other ? SHOVE_RIGID : SHOVE_ARCADE);
}

static void watcher(shove_world *world, bool other) { SPAWN(world, .mobility = SHOVE_SCENERY, .watched = other); }

static void room(shove_world *world, bool other) {
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "hall", .max = {1, 1, 1}, .no_push = other)));
}

static void path(shove_world *world, bool other) {
    const shove_key keys[] = {{0}, {1, {other, 0, 0}}};
    made(world, shove_add_path(world, &SHOVE_PATH(.name = "rail", .keys = keys, .key_count = 2)));
}

static void interaction(shove_world *world, bool other) {
    assert_ok(shove_interact(world, other ? "b" : "a", other ? "a" : "b", SHOVE_ONE_WAY));
}

/* The same fill, recorded a step apart. */
static void tank(shove_world *world, bool other) {
    shove_id it = BLOCK(world, 1, 1, 1, .mobility = SHOVE_ANCHORED);
    for (int step = 0; step < 2; step++) {
        if (step == other)
            set(world, it, "energy", shove_number(0));
        run(world, 1);
    }
}

static void the_rules_and_what_is_yet_to_act_are_in_the_hash(void **state) {
    (void)state;
    variation *const variations[] = {seed, rider, watcher, room, path, interaction, tank};
    for (size_t i = 0; i < COUNT(variations); i++)
        assert_told_apart(variations[i]);
}

static void two_interactions(shove_world *world, bool other) {
    for (int i = 0; i < 2; i++)
        assert_ok(i == other ? shove_interact(world, "a", "b", SHOVE_ONE_WAY)
                             : shove_interact(world, "b", "c", SHOVE_IGNORE));
}

static void the_order_in_which_classes_were_named_is_not(void **state) {
    (void)state;
    assert_true(hash_with(two_interactions, false) == hash_with(two_interactions, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_and_what_is_yet_to_act_are_in_the_hash),
        cmocka_unit_test(the_order_in_which_classes_were_named_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
