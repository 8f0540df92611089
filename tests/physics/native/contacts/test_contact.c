/* Friction, rolling, restitution and the rules that combine two materials. */
#include "support/scene.h"

/* The floor rises towards -X, and its top passes through the origin. */
static shove_pose add_slope(shove_world *world, double angle, double friction) {
    shove_pose slope = {.rotation = turn_about(0, 0, 1, -angle)};
    WALL(world, 200, 2, 200, .position = pose_point(slope, (dvec3){0, -1, 0}), .rotation = slope.rotation,
         .friction = friction);
    return slope;
}

TEST(a_block_holds_below_the_friction_angle_and_slides_above_it) {
    const double frictions[] = {0.2, 0.6, 1}, offsets[] = {-5, -1, 1, 5};
    for (size_t i = 0; i < COUNT(frictions) * COUNT(offsets); i++) {
        double friction = frictions[i / 4], angle = atan(friction) + offsets[i % 4] * DEGREES;
        shove_world *world = awake_world(GRAVITY);
        shove_pose slope = add_slope(world, angle, friction);
        dvec3 start = pose_point(slope, (dvec3){0, 0.125, 0});
        shove_id block = BLOCK(world, 1, 0.25, 1, .position = start, .rotation = slope.rotation, .friction = friction);
        run(world, 180);
        double speed = 3 * GRAVITY * (sin(angle) - friction * cos(angle));
        if (speed < 0)
            expect_below(distance(shove_position(world, block), start), 0.002, "%g, %+g", friction, offsets[i % 4]);
        else
            expect_near(speed_of(world, block), speed, 0.02 * speed, "%g, %+g", friction, offsets[i % 4]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_sliding_block_stops_as_far_off_in_every_direction) {
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        shove_world *world = ground_world();
        dvec3 way = {cos(degrees * DEGREES), 0, sin(degrees * DEGREES)};
        shove_id block = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}, .velocity = dvec3_scale(way, 8));
        run(world, 120);
        double reach = 8 * 8 / (2 * 0.6 * GRAVITY);
        expect_below(distance(shove_position(world, block), dvec3_add_scaled((dvec3){0, 0.1, 0}, way, reach)),
                     0.02 * reach, "%d degrees", degrees);
        shove_world_destroy(world);
    }
    finish();
}

TEST(friction_stops_a_spinning_block) {
    shove_world *world = ground_world();
    shove_id block = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}, .angular_velocity = {0, 10, 0});
    run(world, 15);
    /* The lever is from 0.38 m, with even pressure, to 0.71 m, with all the weight on the corners. */
    double slowing = 0.6 * GRAVITY * 6 * 0.25;
    assert_between(shove_angular_velocity(world, block).y, 10 - 0.72 * slowing, 10 - 0.38 * slowing);
    run(world, 60);
    assert_below(spin_of(world, block), 1e-3);
    assert_at(shove_position(world, block), 0, 0.1, 0, 0.005);
    shove_world_destroy(world);
}

TEST(a_skidding_ball_rolls_on_at_five_sevenths_of_its_speed) {
    shove_world *world = ground_world();
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0, 0.5, 0}, .velocity = {7, 0, 0});
    run(world, 300);
    assert_at(shove_velocity(world, ball), 5, 0, 0, 0.05);
    assert_at(shove_angular_velocity(world, ball), 0, 0, -10, 0.1);
    assert_near(shove_position(world, ball).y, 0.5, 0.005);
    shove_world_destroy(world);
}

TEST(a_ball_rolls_down_a_slope_at_five_sevenths_of_the_sliding_rate) {
    shove_world *world = awake_world(GRAVITY);
    shove_pose slope = add_slope(world, 20 * DEGREES, 0.6);
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.3), .position = pose_point(slope, (dvec3){0, 0.3, 0}));
    run(world, 120);
    double speed = 2 * GRAVITY * sin(20 * DEGREES) * 5 / 7;
    assert_near(speed_of(world, ball), speed, 0.01 * speed);
    assert_near(spin_of(world, ball) * 0.3, speed, 0.01 * speed);
    shove_world_destroy(world);
}

TEST(a_thin_wheel_rolls_on_at_its_axle_height) {
    shove_world *world = ground_world();
    shove_id wheel =
        SPAWN(world, .shape = shove_cylinder(world, 0.5, 0.05), .position = {0, 0.5, 0},
              .rotation = turn_about(1, 0, 0, 90 * DEGREES), .velocity = {3, 0, 0}, .angular_velocity = {0, 0, -6});
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        assert_near(shove_position(world, wheel).y, 0.5, 0.005);
    }
    assert_near(shove_position(world, wheel).x, 30, 0.3);
    shove_world_destroy(world);
}

TEST(a_wide_wheel_rolls_down_a_slope_at_two_thirds_of_the_sliding_rate) {
    shove_world *world = awake_world(GRAVITY);
    dvec3 start = pose_point(add_slope(world, 10 * DEGREES, 0.6), (dvec3){0, 0.5, 0});
    shove_id wheel = SPAWN(world, .shape = shove_cylinder(world, 0.5, 0.5), .position = start,
                           .rotation = turn_about(1, 0, 0, 90 * DEGREES));
    run(world, 180);
    assert_near(distance(shove_position(world, wheel), start), 5.11, 0.02 * 5.11);
    shove_world_destroy(world);
}

TEST(a_head_on_collision_follows_newtons_rule) {
    const double masses[] = {1, 3, 100}, restitutions[] = {0, 0.5, 1};
    for (int i = 0; i < 18; i++) {
        double mass = masses[i % 3], e = restitutions[i / 3 % 3], shared = (6 - 2 * mass) / (1 + mass);
        shove_world *world = awake_world(0);
        const shove_shape *shape = sample_shape(world, i < 9 ? SHOVE_SPHERE : SHOVE_BOX, 1);
        shove_id a = SPAWN(world, .shape = shape, .mass = 1, .velocity = {6, 0, 0}, .restitution = e);
        shove_id b = SPAWN(world, .shape = shape, .mass = mass, .position = {2.03, 0, 0}, .velocity = {-2, 0, 0});
        run(world, 30);
        expect_near(shove_velocity(world, a).x, shared - e * 8 * mass / (1 + mass), 0.04, "case %d", i);
        expect_near(shove_velocity(world, b).x, shared + e * 8 / (1 + mass), 0.04, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_glancing_collision_keeps_momentum_and_gains_no_energy) {
    dice random = {1};
    for (int i = 0; i < 64; i++) {
        shove_world *world = awake_world(0);
        shove_id first = SHOVE_NO_ID;
        for (int side = -1; side <= 1; side += 2) {
            shove_shape_type type = (shove_shape_type)(side < 0 ? i % 8 : i / 8);
            shove_object_def def = SHOVE_OBJECT(.shape = sample_shape(world, type, 1), .velocity = {-3 * side, 0, 0},
                                                .position = {side, 0.1 * side, 0}, .restitution = 0.3);
            def.mass = roll(&random, 1, 4);
            def.rotation = roll_rotation(&random);
            def.angular_velocity = roll_point(&random, 2);
            shove_id id = made(world, shove_spawn(world, &def));
            first = first ? first : id;
        }
        totals before = totals_of(world), after = before;
        /* A step holds inertia and contact arms as they were at its start. So a blow's spin may be turned by as much as
         * the body turns in a step, and its lever may be out by as far as the bodies part in one. */
        double slack = 0.001 * 3 * before.mass;
        for (int step = 0; step < 40; step++) {
            dvec3 velocity = shove_velocity(world, first);
            double whirl = after.whirl;
            run(world, 1);
            after = totals_of(world);
            double blow = shove_mass(world, first) * distance(shove_velocity(world, first), velocity);
            double parting = distance(shove_velocity(world, first), shove_velocity(world, shove_next(world, first)));
            slack += blow > 0 ? (whirl + after.whirl + blow * parting) * STEP : 0;
        }
        const char *a = SHAPE_NAMES[i % 8], *b = SHAPE_NAMES[i / 8];
        expect_above(distance(shove_velocity(world, first), (dvec3){3, 0, 0}), 0.1, "%s and %s", a, b);
        expect_below(distance(after.momentum, before.momentum), 1e-3, "%s and %s", a, b);
        expect_below(distance(after.angular_momentum, before.angular_momentum), slack, "%s and %s", a, b);
        expect_below(after.kinetic, before.kinetic, "%s and %s", a, b);
        shove_world_destroy(world);
    }
    finish();
}

static double highest_over(shove_world *world, shove_id id, int steps) {
    double highest = -INFINITY;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        highest = fmax(highest, shove_position(world, id).y);
    }
    return highest;
}

TEST(an_elastic_ball_keeps_its_height_for_twenty_seconds) {
    const double heights[] = {5, 2, 3.3, 9};
    for (size_t i = 0; i < COUNT(heights); i++) {
        shove_world *world = ground_world();
        shove_id ball =
            SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0, heights[i] + 0.5, 0}, .restitution = 1);
        run(world, 1020);
        expect_near(highest_over(world, ball, 180) - 0.5, heights[i], 0.005 * heights[i], "from %g m", heights[i]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(an_elastic_cube_bounces_straight_off_a_smaller_pedestal) {
    shove_world *world = awake_world(GRAVITY);
    WALL(world, 0.75, 0.75, 0.75, .position = {0, -0.375, 0});
    shove_id cube = BLOCK(world, 1, 1, 1, .position = {0, 5.5, 0}, .restitution = 1);
    run(world, 70);
    assert_between(highest_over(world, cube, 80) - 0.5, 4.75, 5.05);
    assert_below(spin_of(world, cube), 0.05);
    shove_world_destroy(world);
}

TEST(a_half_elastic_ball_comes_to_rest) {
    shove_world *world = ground_world();
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0, 4.5, 0}, .restitution = 0.5);
    run(world, 60);
    assert_near(highest_over(world, ball, 40) - 0.5, 1, 0.03);
    run(world, 200);
    assert_near(highest_over(world, ball, 60), 0.5, 0.005);
    assert_below(speed_of(world, ball), 0.001);
    shove_world_destroy(world);
}

TEST(materials_combine_by_the_later_mode) {
    /* One surface has 0.2 and the other 0.8, of both friction and restitution. */
    const struct {
        shove_combine floor, body;
        double friction, restitution;
    } cases[] = {{SHOVE_COMBINE_DEFAULT, SHOVE_COMBINE_DEFAULT, 0.4, 0.8},
                 {SHOVE_COMBINE_GEOMETRIC_MEAN, SHOVE_COMBINE_DEFAULT, 0.4, 0.4},
                 {SHOVE_COMBINE_GEOMETRIC_MEAN, SHOVE_COMBINE_AVERAGE, 0.5, 0.5},
                 {SHOVE_COMBINE_MINIMUM, SHOVE_COMBINE_AVERAGE, 0.2, 0.2},
                 {SHOVE_COMBINE_MINIMUM, SHOVE_COMBINE_MULTIPLY, 0.16, 0.16},
                 {SHOVE_COMBINE_MAXIMUM, SHOVE_COMBINE_MULTIPLY, 0.8, 0.8}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = awake_world(GRAVITY);
        FLOOR(world, .friction = 0.2, .restitution = 0.2, .friction_combine = cases[i].floor,
              .restitution_combine = cases[i].floor);
        shove_id block = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}, .velocity = {9, 0, 0}, .friction = 0.8,
                               .friction_combine = cases[i].body);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0, 2, 9}, .velocity = {0, -10, 0},
                              .gravity_scale = 0, .restitution = 0.8, .restitution_combine = cases[i].body);
        run(world, 60);
        expect_near((9 - shove_velocity(world, block).x) / GRAVITY, cases[i].friction, 0.005, "case %zu", i);
        expect_near(shove_velocity(world, ball).y / 10, cases[i].restitution, 0.005, "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(each_part_of_a_compound_has_its_own_material) {
    shove_world *world = awake_world(GRAVITY);
    const shove_shape *lane = shove_box(world, 40, 1, 4);
    shove_part_def parts[] = {SHOVE_PART(.shape = lane, .friction = 0),
                              SHOVE_PART(.shape = lane, .position = {0, 0, 4}, .restitution = 0.5)};
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shove_compound(world, parts, 2), .position = {0, -0.5, 0});
    shove_id blocks[2], balls[2];
    for (int i = 0; i < 2; i++) {
        blocks[i] = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 4 * i}, .velocity = {9, 0, 0});
        balls[i] = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {-9, 2, 4 * i}, .velocity = {0, -10, 0},
                         .gravity_scale = 0);
    }
    run(world, 60);
    assert_near(shove_velocity(world, blocks[0]).x, 9, 0.001);
    assert_near(shove_velocity(world, blocks[1]).x, 9 - 0.6 * GRAVITY, 0.05);
    assert_near(shove_velocity(world, balls[0]).y, 0, 0.05);
    assert_near(shove_velocity(world, balls[1]).y, 5, 0.05);
    shove_world_destroy(world);
}

TEST(a_belt_brings_a_block_up_to_its_speed_by_friction) {
    for (int mesh = 0; mesh < 2; mesh++) {
        shove_world *world = awake_world(GRAVITY);
        SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {0, mesh ? 0 : -0.5, 0}, .surface_velocity = {3, 0, -4},
              .shape = mesh ? grid_mesh(world, 4, 4, 10, NULL) : shove_box(world, 40, 1, 40));
        shove_id block = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0});
        run(world, 30);
        assert_near(speed_of(world, block), 0.5 * 0.6 * GRAVITY, 0.05);
        run(world, 60);
        assert_at(shove_velocity(world, block), 3, 0, -4, 0.01);
        shove_world_destroy(world);
    }
}

TEST(a_block_with_a_moving_surface_drives_itself) {
    shove_world *world = ground_world();
    shove_id track = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}, .surface_velocity = {2, 0, 0});
    run(world, 60);
    assert_at(shove_velocity(world, track), -2, 0, 0, 0.01);
    shove_world_destroy(world);
}

TEST(a_scripted_body_carries_and_pushes_without_slowing) {
    shove_world *world = ground_world();
    shove_id cart = BLOCK(world, 4, 1, 4, .mobility = SHOVE_SCRIPTED, .position = {0, 0.5, 0}, .velocity = {1, 0, 0});
    shove_id rider = BLOCK(world, 1, 0.5, 1, .position = {0, 1.25, 0});
    shove_id load = BLOCK(world, 1, 0.8, 1, .position = {3, 0.4, 0}, .mass = 1e5);
    run(world, 180);
    assert_at(shove_position(world, cart), 3, 0.5, 0, 1e-4);
    assert_at(shove_velocity(world, rider), 1, 0, 0, 0.01);
    assert_at(shove_position(world, load), 5.5, 0.4, 0, 0.01);
    shove_world_destroy(world);
}

TEST(locked_axes_hold_against_contacts) {
    shove_world *world = ground_world();
    dquat tilt = turn_about(0, 0, 1, 0.3);
    shove_id leaning = BLOCK(world, 1, 1, 1, .position = {0, 2, 0}, .rotation = tilt, .locked = SHOVE_LOCK_TURN);
    shove_id shelf =
        BLOCK(world, 2, 0.2, 2, .position = {9, 2, 0}, .mass = 1, .locked = SHOVE_LOCK_MOVE_Y | SHOVE_LOCK_TURN);
    shove_id load = BLOCK(world, 1, 1, 1, .position = {9.3, 3, 0});
    run(world, 120);
    assert_near(angle_about(shove_rotation(world, leaning), (dvec3){0, 0, 1}), 0.3, 1e-5);
    assert_near(shove_position(world, leaning).y, (cos(0.3) + sin(0.3)) / 2, 0.005);
    assert_near(shove_position(world, shelf).y, 2, 1e-6);
    assert_near(shove_position(world, load).y, 2.6, 0.005);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_holds_below_the_friction_angle_and_slides_above_it),
        cmocka_unit_test(a_sliding_block_stops_as_far_off_in_every_direction),
        cmocka_unit_test(friction_stops_a_spinning_block),
        cmocka_unit_test(a_skidding_ball_rolls_on_at_five_sevenths_of_its_speed),
        cmocka_unit_test(a_ball_rolls_down_a_slope_at_five_sevenths_of_the_sliding_rate),
        cmocka_unit_test(a_thin_wheel_rolls_on_at_its_axle_height),
        cmocka_unit_test(a_wide_wheel_rolls_down_a_slope_at_two_thirds_of_the_sliding_rate),
        cmocka_unit_test(a_head_on_collision_follows_newtons_rule),
        cmocka_unit_test(a_glancing_collision_keeps_momentum_and_gains_no_energy),
        cmocka_unit_test(an_elastic_ball_keeps_its_height_for_twenty_seconds),
        cmocka_unit_test(an_elastic_cube_bounces_straight_off_a_smaller_pedestal),
        cmocka_unit_test(a_half_elastic_ball_comes_to_rest),
        cmocka_unit_test(materials_combine_by_the_later_mode),
        cmocka_unit_test(each_part_of_a_compound_has_its_own_material),
        cmocka_unit_test(a_belt_brings_a_block_up_to_its_speed_by_friction),
        cmocka_unit_test(a_block_with_a_moving_surface_drives_itself),
        cmocka_unit_test(a_scripted_body_carries_and_pushes_without_slowing),
        cmocka_unit_test(locked_axes_hold_against_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
