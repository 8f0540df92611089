/* The axis that crooked hinges share is not saved, so a loaded world must find the same one. */
#include "support/scene.h"

#include <shove/formats.h>
#include <stdio.h>

TEST(a_saved_door_goes_on_exactly) {
    static const char path[] = SHOVE_BINARY_DIR "/shared_axes.json";
    shove_world *world = awake_world(GRAVITY);
    shove_id door = BLOCK(world, 1, 2, 0.05, .position = {0.5, 0, 0}, .mass = 20, .velocity = {0, 0, -1}), hinges[4];
    for (int i = 0; i < 4; i++)
        hinges[i] = JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0.001 * i * i, 0.5 * i - 0.75, 0},
                         .axis = {0, 1, 0.005 * i});
    run(world, 20);
    assert_ok(shove_remove(world, hinges[0]));
    run(world, 20);
    assert_true(shove_save_level(world, path, NULL));
    shove_world *loaded = shove_load_level(path, NULL);
    assert_non_null(loaded);
    assert_int_equal(remove(path), 0);
    run(world, 20);
    run(loaded, 20);
    assert_above(spin_of(world, door), 1);
    assert_int_equal(shove_hash(loaded), shove_hash(world));
    shove_world_destroy(loaded);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_door_goes_on_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
