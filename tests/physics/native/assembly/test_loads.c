/* Great forces and mass ratios, at the default settings. */
#include "support/scene.h"

enum { BUSY = 1000 };

static void ram_crates_into_a_wall(int crates, double crate_mass, double force, int busy) {
    shove_world *world = ground_world();
    WALL(world, 2, 6, 6, .position = {-1, 3, 0});
    for (int i = 0; i < crates; i++)
        BLOCK(world, 1, 1, 1, .position = {i + 0.5, 0.5, 0}, .mass = crate_mass);
    shove_id ram = BLOCK(world, 1, 1, 1, .position = {crates + 0.6, 0.5, 0}, .mass = 100, .force = {-force, 0, 0});
    if (busy)
        add_busy_bodies(world, busy);
    double squeeze = 0, worst = 0;
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        squeeze = crates + 0.5 - shove_position(world, ram).x;
        worst = fmax(worst, squeeze);
    }
    expect_below(worst, 0.010, "%d crates of %g kg, %g N", crates, crate_mass, force);
    expect_near(squeeze, 0, 0.005, "%d crates of %g kg, %g N", crates, crate_mass, force);
    shove_world_destroy(world);
}

TEST(a_rammed_row_of_crates_keeps_its_length) {
    ram_crates_into_a_wall(10, 10, 2000, 0);
    ram_crates_into_a_wall(10, 10, 20000, 0);
    ram_crates_into_a_wall(6, 5, 35000, 0);
    ram_crates_into_a_wall(17, 20, 9000, 0);
    finish();
}

TEST(a_rammed_row_keeps_its_length_beside_busy_bodies) {
    ram_crates_into_a_wall(10, 10, 20000, BUSY);
    finish();
}

TEST(a_push_reaches_the_end_of_a_row_in_the_same_step) {
    shove_world *world = awake_world(0);
    shove_id crates[10];
    for (int i = 0; i < 10; i++)
        crates[i] = BLOCK(world, 1, 1, 1, .position = {i, 0, 0}, .mass = 10);
    run(world, 2);
    assert_ok(shove_add_impulse(world, crates[0], (dvec3){500, 0, 0}));
    run(world, 1);
    for (int i = 0; i < 10; i++)
        assert_near(shove_velocity(world, crates[i]).x, 5, 0.25);
    shove_world_destroy(world);
}

static void rest_heavy_on_light(int light, double mass, int busy) {
    shove_world *world = ground_world();
    shove_id top = SHOVE_NO_ID;
    for (int i = 0; i <= light; i++)
        top = BLOCK(world, 1, 1, 1, .position = {0, i + 0.5, 0}, .mass = i == light ? mass : 1);
    if (busy)
        add_busy_bodies(world, busy);
    expect_below(worst_drift(world, top, busy ? 200 : 600), 0.010, "%g kg on %d cubes", mass, light);
}

TEST(a_heavy_cube_rests_on_light_ones) {
    rest_heavy_on_light(3, 10, 0);
    rest_heavy_on_light(3, 1000, 0);
    rest_heavy_on_light(1, 3000, 0);
    rest_heavy_on_light(5, 400, 0);
    rest_heavy_on_light(4, 50, 0);
    finish();
}

TEST(a_heavy_cube_rests_on_light_ones_beside_busy_bodies) {
    rest_heavy_on_light(3, 1000, BUSY);
    finish();
}

TEST(a_tonne_lands_on_a_kilogram_without_crushing_it) {
    shove_world *world = ground_world();
    shove_id light = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}, .mass = 1);
    shove_id heavy = BLOCK(world, 1, 1, 1, .position = {0, 2.5, 0}, .mass = 1000);
    double overlap = 0;
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        double low = shove_position(world, light).y, high = shove_position(world, heavy).y;
        overlap = fmax(overlap, fmax(0.5 - low, 1 - (high - low)));
    }
    assert_below(overlap, 0.030);
    assert_at(shove_position(world, light), 0, 0.5, 0, 0.01);
    assert_at(shove_position(world, heavy), 0, 1.5, 0, 0.01);
    shove_world_destroy(world);
}

TEST(the_profile_names_the_island_that_got_extra_work) {
    shove_world *world = ground_world();
    BLOCK(world, 1, 1, 1, .position = {9, 0.5, 0}, .name = "alone");
    for (int i = 0; i < 4; i++)
        BLOCK(world, 1, 1, 1, .position = {0, i + 0.5, 0}, .mass = i == 3 ? 1000 : 1);
    run(world, 1);
    const shove_profile *profile = shove_last_profile(world);
    assert_int_equal(profile->effort_count, 1);
    assert_near(shove_position(world, profile->efforts[0].tag).x, 0, 0.01);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rammed_row_of_crates_keeps_its_length),
        cmocka_unit_test(a_rammed_row_keeps_its_length_beside_busy_bodies),
        cmocka_unit_test(a_push_reaches_the_end_of_a_row_in_the_same_step),
        cmocka_unit_test(a_heavy_cube_rests_on_light_ones),
        cmocka_unit_test(a_heavy_cube_rests_on_light_ones_beside_busy_bodies),
        cmocka_unit_test(a_tonne_lands_on_a_kilogram_without_crushing_it),
        cmocka_unit_test(the_profile_names_the_island_that_got_extra_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
