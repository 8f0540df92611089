/* Coins, cards and pins, down to 2 mm thick. */
#include "support/scene.h"

#define THICKNESS 0.002
#define METAL 8000

static const shove_shape *coin(shove_world *world, bool round, double width) {
    return round ? shove_cylinder(world, width / 2, THICKNESS) : shove_box(world, width, THICKNESS, width);
}

TEST(stacks_of_coins_stand_and_sleep) {
    const double widths[] = {0.006, 0.024, 0.06};
    const int counts[] = {5, 12, 40};
    dice random = {1};
    for (int i = 0; i < 18; i++) {
        shove_world *world = floored_world();
        double width = widths[i % 3];
        int count = counts[i / 3 % 3];
        shove_id top = 0;
        dvec3 start = {0, 0, 0};
        for (int k = 0; k < count; k++) {
            start = roll_point(&random, 0.015 * width);
            start.y = (k + 0.5) * THICKNESS;
            top = SPAWN(world, .shape = coin(world, i < 9, width), .position = start, .density = METAL);
        }
        run(world, 90);
        expect_below(distance(shove_position(world, top), start), 0.08 * start.y, "%d of %g m", count, width);
        expect_above(get(world, top, "asleep").boolean, 1, "%d of %g m", count, width);
        shove_world_destroy(world);
    }
    finish();
}

/* They are further apart than any margin, and have one velocity until the first lands. */
TEST(coins_that_fall_in_a_row_land_in_order) {
    for (int i = 0; i < 6; i++) {
        shove_world *world = floored_world();
        double height = 0.01 + 0.023 * i;
        shove_id coins[10];
        for (int k = 0; k < 10; k++)
            coins[k] = SPAWN(world, .shape = coin(world, i % 2, 0.024), .position = {0, height + 0.009 * k, 0},
                             .density = METAL);
        run(world, 60);
        for (int k = 0; k < 10; k++)
            expect_near(shove_position(world, coins[k]).y, (k + 0.5) * THICKNESS, 0.25 * THICKNESS, "from %g m",
                        height);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_coin_rolls_straight_on_its_edge) {
    const double radii[] = {0.003, 0.012, 0.03};
    for (size_t i = 0; i < COUNT(radii); i++) {
        shove_world *world = floored_world();
        shove_id rolling = SPAWN(world, .shape = coin(world, true, 2 * radii[i]), .position = {0, radii[i], 0},
                                 .rotation = turn_about(1, 0, 0, HALF_TURN / 2), .velocity = {1, 0, 0},
                                 .angular_velocity = {0, 0, -1 / radii[i]}, .density = METAL);
        run(world, 60);
        expect_below(distance(shove_position(world, rolling), (dvec3){1, radii[i], 0}), 0.02, "of %g m", radii[i]);
        shove_world_destroy(world);
    }
    finish();
}

/* The mesh is two-sided, and its triangles are about as small as they are. */
TEST(tossed_things_end_on_top_of_a_mesh) {
    dice random = {2};
    shove_world *world = empty_world();
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 140, 140, 0.05, NULL));
    const shove_shape *shapes[] = {coin(world, true, 0.024), shove_box(world, 0.06, THICKNESS, 0.09),
                                   shove_capsule(world, THICKNESS, 0.1)};
    shove_id things[90];
    for (int i = 0; i < 90; i++) {
        int row = i / 10;
        dvec3 place = {i % 10 * 0.2 - 1, roll(&random, 0.1, 1), row * 0.2 - 1}, spin = roll_point(&random, 40);
        things[i] = SPAWN(world, .shape = shapes[i % 3], .position = place, .rotation = roll_rotation(&random),
                          .angular_velocity = spin, .density = METAL);
    }
    run(world, 120);
    for (int i = 0; i < 90; i++)
        expect_above(shove_position(world, things[i]).y, 0.4 * THICKNESS, "thing %d", i);
    shove_world_destroy(world);
    finish();
}

TEST(a_rolling_ball_presses_no_coin_through_a_scripted_deck) {
    const dvec3 motions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    for (size_t m = 0; m < COUNT(motions); m++) {
        dice random = {1};
        shove_world *world = empty_world();
        shove_id deck = SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = grid_mesh(world, 2, 2, 15, NULL));
        assert_ok(shove_set_velocity(world, deck, motions[m]));
        shove_id coins[48];
        for (int i = 0; i < 48; i++) {
            double z = 0.5 * i - 11.7, speed = 0.3 + 0.05 * i;
            coins[i] = SPAWN(world, .shape = shove_cylinder(world, 0.015, 0.003), .position = {0, 0.0015, z},
                             .velocity = motions[m]);
            SPAWN(world, .shape = shove_sphere(world, 0.15), .position = {-0.3, 0.15, z + roll(&random, -0.02, 0.02)},
                  .velocity = dvec3_add(motions[m], (dvec3){speed, 0, 0}), .angular_velocity = {0, 0, -speed / 0.15});
        }
        run(world, 90);
        for (int i = 0; i < 48; i++)
            expect_above(shove_position(world, coins[i]).y, shove_position(world, deck).y, "coin %d, deck %zu", i, m);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_of_coins_stand_and_sleep),
        cmocka_unit_test(coins_that_fall_in_a_row_land_in_order),
        cmocka_unit_test(a_coin_rolls_straight_on_its_edge),
        cmocka_unit_test(tossed_things_end_on_top_of_a_mesh),
        cmocka_unit_test(a_rolling_ball_presses_no_coin_through_a_scripted_deck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
