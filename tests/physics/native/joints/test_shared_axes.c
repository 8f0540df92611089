/* Joints that nearly share an axis move as freely as if they did. */
#include "support/scene.h"

static dvec3 askew(dice *random, dvec3 axis, double by) {
    dvec3 side = dvec3_unit_or(dvec3_cross(axis, roll_direction(random)), (dvec3){0, 0, 0});
    return dvec3_scale(side, by);
}

/* The axis is upright, and each hinge is out by up to `angle`, in its place and in its direction. Every other one is
 * made the other way round. */
static void hang(shove_world *world, dice *random, shove_id post, shove_id leaf, dvec3 at, int count, double height,
                 double angle, shove_id *hinges) {
    dvec3 up = {0, 1, 0};
    for (int i = 0; i < count; i++) {
        double y = height * i / (count - 1);
        dvec3 anchor = dvec3_add(dvec3_add_scaled(at, up, y - height / 2), askew(random, up, angle * y));
        dvec3 axis = dvec3_add(up, askew(random, up, i ? angle : 0));
        hinges[i] = JOIN(world, .type = SHOVE_HINGE, .a = i % 2 && post ? leaf : post, .b = i % 2 && post ? post : leaf,
                         .anchor = anchor, .axis = dvec3_scale(axis, i == 2 ? -1 : 1));
    }
}

TEST(a_door_on_crooked_hinges_keeps_its_energy_and_they_bear_only_its_swing) {
    for (int seed = 0; seed < 24; seed++) {
        dice random = {(uint64_t)seed};
        shove_world *world = awake_world(0);
        double size = roll_magnitude(&random, 0.05, 5), mass = roll_magnitude(&random, 0.1, 2000);
        dvec3 at = roll_point(&random, 100 * size);
        shove_id post = seed % 2 ? WALL(world, size, size, size, .position = {at.x, at.y + 9 * size, at.z}) : 0;
        shove_id door = BLOCK(world, size, 2 * size, size / 20, .position = {at.x + size / 2, at.y, at.z}, .mass = mass,
                              .velocity = {0, 0, -size}, .angular_velocity = {0, 2, 0});
        shove_id hinges[4];
        int count = 2 + seed % 3;
        hang(world, &random, post, door, at, count, 1.6 * size, 0.025, hinges);
        run(world, 2);
        double before = energy_of(world), pull = 0;
        expect_near(spin_of(world, door), 2, 0.1, "seed %d", seed);
        run(world, 300);
        expect_near(energy_of(world) / before, 1, 0.005, "seed %d", seed);
        for (int i = 0; i < count; i++)
            pull += dvec3_length(joint_force(world, hinges[i]));
        expect_between(pull / (mass * 2 * size), 0.9, 2, "seed %d", seed);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_slim_axle_spins_on_bearings_that_are_far_out) {
    for (int ball = 0; ball < 2; ball++)
        for (int millimetres = 2; millimetres < 20; millimetres *= 3) {
            double offset = 0.001 * millimetres;
            shove_world *world = awake_world(0);
            shove_id axle = BLOCK(world, 0.04, 0.04, 2, .mass = 10, .angular_velocity = {0, 0, 30});
            JOIN(world, .type = SHOVE_HINGE, .b = axle, .anchor = {0, 0, -1}, .axis = {0, 0, 1});
            JOIN(world, .type = ball ? SHOVE_BALL : SHOVE_HINGE, .b = axle, .anchor = {offset, 0, 1},
                 .axis = {0, 0, 1});
            run(world, 300);
            /* It keeps its angular momentum about the line through both, which crosses its own axis at one end. */
            double own = 0.04 * 0.04 / 6;
            expect_near(spin_of(world, axle), 30 * own / (own + offset * offset / 3), 0.3, "%g m", offset);
            shove_world_destroy(world);
        }
    finish();
}

/* Neither body is fixed, and the machine is too large to be solved directly for its size alone. */
TEST(many_leaves_spin_on_one_free_body) {
    enum { LEAVES = 60 };
    dice random = {1};
    shove_world *world = awake_world(0);
    shove_id beam = BLOCK(world, LEAVES, 0.1, 0.1, .position = {LEAVES / 2.0, 2, 0}, .mass = 200), leaves[LEAVES],
             hinges[2];
    for (int i = 0; i < LEAVES; i++) {
        leaves[i] = BLOCK(world, 0.5, 1, 0.5, .position = {i, 0, 0}, .mass = 10, .angular_velocity = {0, 5, 0});
        hang(world, &random, beam, leaves[i], (dvec3){i, 0, 0}, 2, 1, 0.01, hinges);
    }
    run(world, 120);
    for (int i = 0; i < LEAVES; i++)
        expect_near(spin_of(world, leaves[i]), 5, 0.1, "leaf %d", i);
    shove_world_destroy(world);
    finish();
}

TEST(each_hinge_keeps_its_own_motor_and_limits) {
    shove_world *world = awake_world(GRAVITY);
    shove_id door = BLOCK(world, 1, 2, 0.05, .position = {0.5, 0, 0}, .mass = 20);
    JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0, -0.8, 0}, .axis = {0, 1, 0},
         .motor = {.speed = 1, .max_force = 50});
    JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0.02, 0.8, 0}, .axis = {0, -1, 0.02}, .limits = {-2, 0});
    run(world, 60);
    assert_near(spin_of(world, door), 1, 0.001);
    run(world, 120);
    assert_near(angle_about(shove_rotation(world, door), (dvec3){0, 1, 0}), 2, 0.002);
    shove_world_destroy(world);
}

TEST(a_hinge_that_is_left_alone_has_its_own_axis_again) {
    shove_world *world = awake_world(0);
    shove_id door = BLOCK(world, 1, 2, 0.05, .position = {0.5, 0, 0}, .mass = 20);
    JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0, -0.8, 0}, .axis = {0, 1, 0},
         .motor = {.speed = 1, .max_force = 50});
    shove_id upper = JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0.032, 0.8, 0}, .axis = {0, 1, 0});
    run(world, 60);
    assert_near(shove_angular_velocity(world, door).x, 0.02, 1e-4);
    assert_ok(shove_remove(world, upper));
    run(world, 60);
    assert_near(shove_angular_velocity(world, door).x, 0, 1e-3);
    shove_world_destroy(world);
}

TEST(two_pins_side_by_side_still_nail_a_plank) {
    shove_world *world = awake_world(GRAVITY);
    shove_id plank = BLOCK(world, 2, 0.2, 0.05, .position = {1, 0, 0}, .mass = 10);
    for (int i = 0; i < 2; i++)
        JOIN(world, .type = SHOVE_HINGE, .b = plank, .anchor = {0.05 * i, 0, 0}, .axis = {0, 0, 1});
    assert_near(worst_drift(world, plank, 120), 0, 0.005);
}

TEST(a_drawer_runs_on_slides_that_are_not_quite_parallel) {
    shove_world *world = awake_world(GRAVITY);
    shove_id drawer = BLOCK(world, 1, 0.2, 0.6, .mass = 5, .velocity = {0.3, 0, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = drawer, .anchor = {0, 0, 0.3}, .axis = {1, 0, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = drawer, .anchor = {0, 0, -0.3}, .axis = {-1, 0.01, 0.02});
    run(world, 120);
    assert_near(shove_position(world, drawer).x, 0.6, 0.001);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_on_crooked_hinges_keeps_its_energy_and_they_bear_only_its_swing),
        cmocka_unit_test(a_slim_axle_spins_on_bearings_that_are_far_out),
        cmocka_unit_test(many_leaves_spin_on_one_free_body),
        cmocka_unit_test(each_hinge_keeps_its_own_motor_and_limits),
        cmocka_unit_test(a_hinge_that_is_left_alone_has_its_own_axis_again),
        cmocka_unit_test(two_pins_side_by_side_still_nail_a_plank),
        cmocka_unit_test(a_drawer_runs_on_slides_that_are_not_quite_parallel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
