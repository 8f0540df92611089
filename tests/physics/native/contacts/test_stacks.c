/* Tall stacks stand still at the default settings, with sleep off. */
#include "support/scene.h"

enum { BUSY = 1000 };

static void stand_a_tower(int height, double side, int busy) {
    shove_world *world = ground_world();
    dice random = {height};
    shove_id top = SHOVE_NO_ID;
    for (int i = 0; i < height; i++) {
        dvec3 off = roll_point(&random, 0.02 * side);
        top = BLOCK(world, side, side, side, .position = {off.x, (i + 0.5) * side, off.z});
    }
    if (busy)
        add_busy_bodies(world, busy);
    expect_below(worst_drift(world, top, busy ? 200 : 1200), 0.020, "%d cubes of %g m", height, side);
}

TEST(a_tall_uneven_tower_stands_still) {
    stand_a_tower(30, 1, 0);
    stand_a_tower(12, 1, 0);
    stand_a_tower(20, 0.5, 0);
    stand_a_tower(40, 1, 0);
    finish();
}

TEST(a_tower_stands_beside_busy_bodies) {
    stand_a_tower(30, 1, BUSY);
    finish();
}

TEST(a_pyramid_stands_still) {
    shove_world *world = ground_world();
    shove_id top = SHOVE_NO_ID;
    for (int row = 0; row < 12; row++)
        for (int i = 0; i < 12 - row; i++)
            top = BLOCK(world, 1, 1, 1, .position = {1.05 * (i + row / 2.0), row + 0.5, 0});
    assert_below(worst_drift(world, top, 300), 0.020);
}

TEST(a_tall_pyramid_falls_asleep_and_gives_little_of_a_blow_back) {
    for (int rows = 20; rows <= 30; rows += 5) {
        shove_world *world = floored_world();
        for (int row = 0; row < rows; row++)
            for (int i = 0; i < rows - row; i++)
                BLOCK(world, 1, 1, 1, .position = {1.05 * (i + (row + 1 - rows) / 2.0), row + 0.5, 0});
        run(world, 120);
        shove_id dropped = BLOCK(world, 1, 1, 1, .position = {0, rows + 0.7, 0}, .velocity = {0, -3, 0});
        double rebound = 0;
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            rebound = fmax(rebound, shove_velocity(world, dropped).y);
        }
        expect_below(rebound, 0.3, "%d rows", rows);
        expect_above(shove_is_asleep(world, dropped), 1, "%d rows", rows);
        shove_world_destroy(world);
    }
    finish();
}

/* 100 N s would slide one slab by v^2 / (2 mu g), and cannot tip tonnes on a base of 2 m. */
TEST(a_high_stack_stands_when_its_top_is_shoved) {
    for (int count = 40; count <= 100; count += 30) {
        shove_world *world = ground_world();
        shove_id top = SHOVE_NO_ID;
        for (int i = 0; i < count; i++)
            top = BLOCK(world, 2, 0.3, 2, .mass = 40, .friction = 0.5, .position = {0, 0.3 * i + 0.15, 0});
        run(world, 20);
        assert_ok(shove_add_impulse(world, top, (dvec3){100, 0, 0}));
        run(world, 120);
        expect_near(shove_position(world, top).x, 2.5 * 2.5 / GRAVITY, 0.03, "%d slabs", count);
        expect_near(shove_position(world, top).y, 0.3 * count - 0.15, 0.003, "%d slabs", count);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tall_uneven_tower_stands_still),
        cmocka_unit_test(a_tower_stands_beside_busy_bodies),
        cmocka_unit_test(a_pyramid_stands_still),
        cmocka_unit_test(a_tall_pyramid_falls_asleep_and_gives_little_of_a_blow_back),
        cmocka_unit_test(a_high_stack_stands_when_its_top_is_shoved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
