/* Sleep and waking, and bodies that change while the world runs. */
#include "support/scene.h"

TEST(a_stack_sleeps_as_one_and_wakes_as_one) {
    shove_world *world = floored_world();
    shove_id stack[4], apart = BLOCK(world, 1, 1, 1, .position = {9, 0.5, 0});
    for (int i = 0; i < 4; i++)
        stack[i] = BLOCK(world, 1, 1, 1, .position = {0, i + 0.5, 0});
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        assert_int_equal(shove_is_asleep(world, stack[0]), shove_is_asleep(world, stack[3]));
    }
    assert_int_equal(shove_last_profile(world)->awake_bodies, 0);
    dvec3 place = shove_position(world, stack[3]);
    run(world, 60);
    assert_true(distance(shove_position(world, stack[3]), place) == 0);

    assert_ok(shove_wake(world, stack[0]));
    run(world, 1);
    for (int i = 0; i < 4; i++)
        assert_false(shove_is_asleep(world, stack[i]));
    assert_true(shove_is_asleep(world, apart));
    assert_below(top_speed(world), 0.01);
    shove_world_destroy(world);
}

TEST(nothing_sleeps_while_sleep_is_off) {
    shove_world *world = ground_world();
    shove_id cube = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
    run(world, 300);
    assert_false(shove_is_asleep(world, cube));
    shove_world_destroy(world);
}

TEST(a_sleeper_takes_a_blow_as_if_it_were_awake) {
    const double speeds[] = {2, 200};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        shove_world *world = weightless_world();
        shove_id target = SPAWN(world, .shape = shove_sphere(world, 0.1), .restitution = 1);
        run(world, 120);
        assert_true(shove_is_asleep(world, target));
        shove_id shot = SPAWN(world, .shape = shove_sphere(world, 0.1), .position = {-0.3 * speeds[i] - 0.21, 0, 0},
                              .velocity = {speeds[i], 0, 0});
        run(world, 30);
        assert_near(shove_velocity(world, target).x, speeds[i], 0.01 * speeds[i]);
        assert_near(shove_velocity(world, shot).x, 0, 0.01 * speeds[i]);
        shove_world_destroy(world);
    }
}

TEST(a_force_wakes_a_sleeper_and_what_is_joined_to_it) {
    shove_world *world = weightless_world();
    shove_id a = BLOCK(world, 1, 1, 1, .mass = 1), b = BLOCK(world, 1, 1, 1, .mass = 3, .position = {3, 0, 0});
    JOIN(world, .type = SHOVE_DISTANCE, .a = a, .b = b);
    run(world, 120);
    assert_true(shove_is_asleep(world, b));
    assert_ok(shove_add_force(world, a, (dvec3){240, 0, 0}));
    run(world, 10);
    assert_at(shove_velocity(world, b), 1, 0, 0, 0.01);
    shove_world_destroy(world);
}

TEST(a_slow_motor_does_not_fall_asleep) {
    shove_world *world = weightless_world();
    shove_id hand = BLOCK(world, 1, 1, 1, .mass = 1);
    JOIN(world, .type = SHOVE_HINGE, .b = hand, .motor = {0.01, 100});
    run(world, 600);
    assert_near(angle_about(shove_rotation(world, hand), (dvec3){0, 1, 0}), 0.1, 0.002);
    shove_world_destroy(world);
}

typedef enum slab_change { REMOVED, MOVED, SHRUNK, CONVEYING, RESHAPED, LOOSENED, SLAB_CHANGES } slab_change;

static void change_slab(shove_world *world, shove_id slab, slab_change change) {
    if (change == REMOVED)
        assert_ok(shove_remove(world, slab));
    else if (change == MOVED)
        set(world, slab, "position", shove_vector(50, -0.5, 0));
    else if (change == SHRUNK)
        set(world, slab, "scale", shove_number(0.1));
    else if (change == CONVEYING)
        set(world, slab, "surface_velocity", shove_vector(1, 0, 0));
    else if (change == RESHAPED)
        set(world, slab, "shape", shove_shape_value(shove_sphere(world, 0.1)));
    else
        set(world, slab, "mobility", shove_choice(SHOVE_RIGID));
}

TEST(sleepers_wake_at_once_when_their_slab_changes) {
    for (slab_change change = 0; change < SLAB_CHANGES; change++) {
        shove_world *world = empty_world();
        shove_id slab = WALL(world, 12, 1, 12, .position = {0, -0.5, 0});
        shove_id cubes[] = {BLOCK(world, 1, 1, 1, .position = {-3, 0.5, 0}),
                            BLOCK(world, 1, 1, 1, .position = {3, 0.5, 0}),
                            BLOCK(world, 1, 0.5, 1, .position = {3, 1.25, 0})};
        run(world, 120);
        assert_int_equal(shove_last_profile(world)->awake_bodies, 0);
        change_slab(world, slab, change);
        run(world, 1);
        for (int i = 0; i < 3; i++)
            expect_near(shove_is_asleep(world, cubes[i]), false, 0, "change %d, cube %d", change, i);
        run(world, 59);
        dvec3 velocity = change == CONVEYING ? (dvec3){1, 0, 0} : (dvec3){0, -GRAVITY, 0};
        for (int i = 0; i < 3; i++)
            expect_below(distance(shove_velocity(world, cubes[i]), velocity), 0.05, "change %d, cube %d", change, i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(sleepers_on_a_slope_slide_when_it_loses_its_friction) {
    shove_world *world = empty_world();
    dquat tilt = turn_about(0, 0, 1, 0.3);
    shove_id slope = WALL(world, 40, 1, 4, .rotation = tilt);
    shove_id cube = BLOCK(world, 1, 1, 1, .position = dquat_rotate(tilt, (dvec3){0, 1, 0}), .rotation = tilt);
    run(world, 120);
    assert_true(shove_is_asleep(world, cube));
    set(world, slope, "friction", shove_number(0));
    run(world, 60);
    assert_near(speed_of(world, cube), GRAVITY * sin(0.3), 0.02);
    shove_world_destroy(world);
}

TEST(a_frozen_body_holds_still_under_load_until_it_thaws) {
    shove_world *world = empty_world();
    shove_id shelf = BLOCK(world, 2, 1, 2, .mass = 1, .frozen = true);
    shove_id load = BLOCK(world, 1, 1, 1, .position = {0.4, 2, 0});
    assert_ok(shove_add_impulse(world, shelf, (dvec3){100, 0, 0}));
    run(world, 180);
    assert_at(shove_position(world, shelf), 0, 0, 0, 0);
    assert_at(shove_position(world, load), 0.4, 1, 0, 0.005);
    set(world, shelf, "frozen", shove_boolean(false));
    run(world, 60);
    assert_near(shove_velocity(world, load).y, -GRAVITY, 0.05);
    shove_world_destroy(world);
}

TEST(a_change_of_mass_or_of_locks_shows_in_the_next_step) {
    shove_world *world = awake_world(0);
    shove_id cube = BLOCK(world, 1, 1, 1, .mass = 6, .force = {6, 6, 0}, .torque = {0, 1, 0});
    run(world, 60);
    set(world, cube, "mass", shove_number(3));
    set(world, cube, "locked", shove_flags(SHOVE_LOCK_MOVE_Y));
    run(world, 60);
    assert_at(shove_velocity(world, cube), 3, 0, 0, 1e-3);
    assert_at(shove_angular_velocity(world, cube), 0, 3, 0, 1e-3);
    shove_world_destroy(world);
}

TEST(a_load_that_turns_light_is_not_thrown_by_its_old_weight) {
    shove_world *world = ground_world();
    BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}, .mass = 10);
    shove_id load = BLOCK(world, 1, 1, 1, .position = {0, 1.5, 0}, .mass = 1000);
    run(world, 60);
    set(world, load, "mass", shove_number(1));
    for (int step = 0; step < 30; step++) {
        run(world, 1);
        assert_at(shove_position(world, load), 0, 1.5, 0, 0.01);
    }
    shove_world_destroy(world);
}

TEST(scaling_keeps_the_density) {
    shove_world *world = awake_world(0);
    shove_id cube = BLOCK(world, 1, 1, 1, .mass = 6);
    for (int scale = 2; scale > 0; scale--) {
        double mass = scale == 2 ? 48 : 6, moment = scale == 2 ? 32 : 1;
        set(world, cube, "scale", shove_number(scale));
        assert_near(shove_mass(world, cube), mass, 1e-6);
        assert_near(get(world, cube, "inertia").tensor[1][1], moment, 1e-6);
        assert_ok(shove_add_impulse(world, cube, (dvec3){mass, 0, 0}));
        assert_ok(shove_add_angular_impulse(world, cube, (dvec3){0, moment, 0}));
        run(world, 1);
        assert_near(speed_of(world, cube), 3 - scale, 1e-4);
        assert_near(spin_of(world, cube), 3 - scale, 1e-4);
    }
    shove_world_destroy(world);
}

TEST(a_growing_cube_rises_without_a_jump_even_between_walls) {
    for (int i = 0; i < 4; i++) {
        bool wedged = i & 1;
        int steps = i & 2 ? 60 : 1;
        shove_world *world = floored_world();
        shove_id cube = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}, .mass = 6);
        for (int side = -1; wedged && side <= 1; side += 2)
            WALL(world, 4, 8, 40, .position = {2.5 * side, 4, 0});
        run(world, 90);
        double fastest = 0, highest = 0;
        for (int step = 1; step <= 240; step++) {
            dvec3 before = shove_position(world, cube);
            if (step <= steps)
                set(world, cube, "scale", shove_number(1 + (double)step / steps));
            run(world, 1);
            fastest = fmax(fastest, fmax(speed_of(world, cube), distance(shove_position(world, cube), before) / STEP));
            highest = fmax(highest, shove_position(world, cube).y);
        }
        expect_below(fastest, 3, "wedged %d, over %d steps", wedged, steps);
        if (!wedged) {
            expect_below(highest, 1.01, "over %d steps", steps);
            expect_near(shove_position(world, cube).y, 1, 0.005, "over %d steps", steps);
        }
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_ball_that_is_squashed_unevenly_settles_on_its_new_height) {
    shove_world *world = floored_world();
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0, 0.5, 0});
    run(world, 90);
    set(world, ball, "scale", shove_vector(2, 0.5, 1));
    run(world, 120);
    assert_near(shove_position(world, ball).y, 0.25, 0.005);
    shove_world_destroy(world);
}

/* One of these steps is the one in which it would fall asleep. */
TEST(a_crate_falls_whenever_its_support_goes) {
    for (int i = 0; i < 3 * 12; i++) {
        shove_world *world = empty_world();
        shove_id slab = WALL(world, 2, 1, 2, .position = {0, -0.5, 0});
        shove_id crate = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
        run(world, 26 + i / 3);
        if (i % 3)
            set(world, slab, "position", shove_vector(0, i % 3 == 1 ? -20 : -0.53, 0));
        else
            assert_ok(shove_remove(world, slab));
        run(world, 20);
        expect_below(shove_position(world, crate).y, 0.475, "change %d after %d steps", i % 3, 26 + i / 3);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_falls_whenever_its_support_goes),
        cmocka_unit_test(a_stack_sleeps_as_one_and_wakes_as_one),
        cmocka_unit_test(nothing_sleeps_while_sleep_is_off),
        cmocka_unit_test(a_sleeper_takes_a_blow_as_if_it_were_awake),
        cmocka_unit_test(a_force_wakes_a_sleeper_and_what_is_joined_to_it),
        cmocka_unit_test(a_slow_motor_does_not_fall_asleep),
        cmocka_unit_test(sleepers_wake_at_once_when_their_slab_changes),
        cmocka_unit_test(sleepers_on_a_slope_slide_when_it_loses_its_friction),
        cmocka_unit_test(a_frozen_body_holds_still_under_load_until_it_thaws),
        cmocka_unit_test(a_change_of_mass_or_of_locks_shows_in_the_next_step),
        cmocka_unit_test(a_load_that_turns_light_is_not_thrown_by_its_old_weight),
        cmocka_unit_test(scaling_keeps_the_density),
        cmocka_unit_test(a_growing_cube_rises_without_a_jump_even_between_walls),
        cmocka_unit_test(a_ball_that_is_squashed_unevenly_settles_on_its_new_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
