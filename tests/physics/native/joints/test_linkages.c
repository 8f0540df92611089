/* Loops, redundant and contradictory joints, and swings that must last. */
#include "support/scene.h"

static void swing_on_a_spring(double mass, double hertz) {
    shove_world *world = awake_world(0);
    double rate = 2 * HALF_TURN * hertz, most = 0, least = INFINITY;
    shove_id bob = BLOCK(world, 0.3, 0.3, 0.3, .mass = mass, .velocity = {1, 0, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = bob, .axis = {1, 0, 0}, .spring.stiffness = mass * rate * rate);
    for (int step = 0; step < 1800; step++) {
        run(world, 1);
        double reach = rate * shove_position(world, bob).x, speed = shove_velocity(world, bob).x;
        most = fmax(most, reach * reach + speed * speed);
        least = fmin(least, reach * reach + speed * speed);
    }
    expect_near(most, 1, 0.01, "%g kg at %g Hz", mass, hertz);
    expect_near(least, 1, 0.01, "%g kg at %g Hz", mass, hertz);
    shove_world_destroy(world);
}

TEST(a_spring_with_no_damping_keeps_its_energy) {
    swing_on_a_spring(1, 0.5);
    swing_on_a_spring(0.01, 3);
    swing_on_a_spring(2000, 12);
    finish();
}

static void swing_a_pendulum(shove_joint_type type, double length, double mass) {
    shove_world *world = awake_world(GRAVITY);
    shove_id bob = SPAWN(world, .shape = shove_sphere(world, length / 10), .position = {length, 0, 0}, .mass = mass);
    if (type == SHOVE_DISTANCE)
        JOIN(world, .type = type, .b = bob, .anchor = {0, 0, 0}, .anchor_b = {length, 0, 0});
    else
        JOIN(world, .type = type, .b = bob, .anchor = {0, 0, 0}, .axis = {0, 0, 1});
    double most = 0, fall = mass * GRAVITY * length;
    for (int step = 0; step < 1800; step++) {
        run(world, 1);
        most = fmax(most, energy_of(world));
    }
    expect_below(most / fall, 0.005, "type %d, %g m", type, length);
    expect_above(energy_of(world) / fall, -0.02, "type %d, %g m", type, length);
    shove_world_destroy(world);
}

TEST(a_pendulum_that_starts_level_neither_gains_nor_loses) {
    swing_a_pendulum(SHOVE_HINGE, 0.12, 0.05);
    swing_a_pendulum(SHOVE_BALL, 2, 10);
    swing_a_pendulum(SHOVE_DISTANCE, 8, 3000);
    finish();
}

TEST(three_hinges_in_line_share_a_doors_weight_and_let_it_swing) {
    shove_world *world = awake_world(GRAVITY);
    shove_id door = BLOCK(world, 1, 2, 0.05, .position = {0.5, 0, 0}, .mass = 30, .velocity = {0, 0, -0.5},
                          .angular_velocity = {0, 1, 0});
    shove_id hinges[3];
    for (int i = 0; i < 3; i++)
        hinges[i] = JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0, 0.8 * (i - 1), 0}, .axis = {0, 1, 0});
    run(world, 600);
    assert_near(shove_angular_velocity(world, door).y, 1, 0.005);
    for (int i = 0; i < 3; i++)
        assert_near(joint_force(world, hinges[i]).y, 10 * GRAVITY, 1);
    shove_world_destroy(world);
}

/* Two rods from either side, which together are too short by `shortfall`. They share it evenly.
 * Straight rods cannot bear a weight, so it drops a little, and must be no faster than that drop makes it. */
static void pull_both_ways(double mass, double shortfall) {
    shove_world *world = awake_world(GRAVITY);
    shove_id held = BLOCK(world, 0.5, 0.5, 0.5, .mass = mass);
    for (int side = -1; side <= 1; side += 2)
        JOIN(world, .type = SHOVE_DISTANCE, .b = held, .anchor = {2 * side, 0, 0}, .anchor_b = {0, 0, 0},
             .length = 2 - shortfall / 2);
    double gained = 0;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        gained = fmax(gained, energy_of(world));
    }
    expect_below(gained / (mass * GRAVITY), 1e-4, "%g kg, %g m short", mass, shortfall);
    expect_below(top_speed(world), 0.001, "%g kg, %g m short", mass, shortfall);
    for (int side = -1; side <= 1; side += 2)
        expect_near(distance(shove_position(world, held), (dvec3){2 * side, 0, 0}), 2, 2e-4, "%g kg, %g m short", mass,
                    shortfall);
    shove_world_destroy(world);
}

TEST(joints_that_disagree_strain_quietly) {
    pull_both_ways(1, 0.01);
    pull_both_ways(0.01, 1);
    pull_both_ways(5000, 0.2);
    finish();
}

/* A parallelogram of light cranks, 1 m long, carries a beam round without turning it. A third crank is redundant, and
 * takes it through the dead centres. */
static void turn_a_parallelogram(double mass) {
    shove_world *world = awake_world(GRAVITY);
    shove_id beam = BLOCK(world, 3, 1, 0.1, .position = {0, -1, 0.3}, .mass = mass);
    for (int i = -1; i <= 1; i++) {
        double top = i ? 0 : 0.8;
        shove_id crank = BLOCK(world, 0.1, 1, 0.05, .position = {1.5 * i, top - 0.5, 0.1 * i}, .mass = 1);
        JOIN(world, .type = SHOVE_HINGE, .b = crank, .anchor = {1.5 * i, top, 0}, .axis = {0, 0, 1},
             .motor = {.speed = i < 0, .max_force = i < 0 ? 30 * mass : 0});
        JOIN(world, .type = SHOVE_HINGE, .a = crank, .b = beam, .anchor = {1.5 * i, top - 1, 0}, .axis = {0, 0, 1});
    }
    double worst = 0;
    for (int step = 1; step <= 600; step++) {
        run(world, 1);
        dvec3 goal = {sin(step * STEP), -cos(step * STEP), 0.3};
        worst = fmax(worst, distance(shove_position(world, beam), goal));
    }
    expect_below(worst, 0.025, "%g kg", mass); /* it takes 1 / 30 s to reach its speed, and so lags by 17 mm */
    expect_below(spin_of(world, beam), 0.001, "%g kg", mass);
    shove_world_destroy(world);
}

TEST(a_motor_drives_a_loop_through_its_dead_centres) {
    turn_a_parallelogram(20);
    turn_a_parallelogram(5000);
    finish();
}

TEST(a_limit_and_a_brake_each_hold_a_heavy_arm_on_a_light_link) {
    for (int brakes = 0; brakes < 2; brakes++) {
        shove_world *world = awake_world(GRAVITY);
        shove_id link = BLOCK(world, 0.2, 0.2, 0.2, .mass = 0.5);
        shove_id arm = BLOCK(world, 6, 0.2, 0.2, .position = {3.2, 0, 0}, .mass = 2000);
        shove_joint_def def = SHOVE_JOINT(.type = SHOVE_HINGE, .b = link, .axis = {0, 0, 1}, .anchor = {0, 0, 0});
        if (brakes)
            def.motor.max_force = 1e5;
        else
            def.limits = (shove_range){0, 1};
        made(world, shove_join(world, &def));
        def.a = link;
        def.b = arm;
        def.anchor.x = 0.2;
        made(world, shove_join(world, &def));
        expect_below(worst_drift(world, arm, 600), 0.002, "brakes %d", brakes);
    }
    finish();
}

TEST(hinges_that_are_a_little_out_of_line_are_no_brake) {
    static const double offsets[] = {1e-5, 3e-4, 1e-3, 3e-3};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        shove_world *world = awake_world(GRAVITY);
        shove_id door = BLOCK(world, 1, 2, 0.05, .position = {0.5, 0, 0}, .mass = 20, .velocity = {0, 0, -1},
                              .angular_velocity = {0, 2, 0});
        JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {0, -0.8, 0}, .axis = {0, 1, 0});
        JOIN(world, .type = SHOVE_HINGE, .b = door, .anchor = {offsets[i], 0.8, 0}, .axis = {0, 1, 0});
        run(world, 600);
        expect_near(shove_angular_velocity(world, door).y, 2, 0.03, "%g m", offsets[i]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(two_leaves_on_any_number_of_hinges_tumble_on) {
    for (int hinges = 1; hinges <= 3; hinges++) {
        shove_world *world = awake_world(0);
        dvec3 spin = {10, 6, 3};
        shove_id leaves[2];
        for (int i = 0; i < 2; i++)
            leaves[i] = BLOCK(world, 1, 2, 0.1, .position = {i - 0.5, 0, 0}, .mass = 20, .angular_velocity = spin,
                              .velocity = dvec3_cross(spin, (dvec3){i - 0.5, 0, 0}));
        for (int i = 0; i < hinges; i++)
            JOIN(world, .type = SHOVE_HINGE, .a = leaves[0], .b = leaves[1], .anchor = {0, 0.8 * (i - 1), 0},
                 .axis = {0, 1, 0});
        totals before = totals_of(world);
        run(world, 600);
        totals after = totals_of(world);
        expect_near(after.kinetic / before.kinetic, 1, 0.01, "%d hinges", hinges);
        expect_below(distance(after.angular_momentum, before.angular_momentum),
                     0.01 * dvec3_length(before.angular_momentum), "%d hinges", hinges);
        shove_world_destroy(world);
    }
    finish();
}

/* The weight falls by up to 2 m, and whips the light arm round at the bottom. */
TEST(a_trebuchet_keeps_its_energy) {
    for (int mass = 1000; mass <= 100000; mass *= 10) {
        shove_world *world = awake_world(GRAVITY);
        dvec3 tip = {cos(0.6), sin(0.6), 0};
        shove_id arm = BLOCK(world, 6, 0.15, 0.15, .position = dvec3_scale(tip, -2),
                             .rotation = turn_about(0, 0, 1, 0.6), .mass = 30);
        shove_id weight = BLOCK(world, 1, 1, 1, .position = {tip.x, tip.y - 1, 0}, .mass = mass);
        JOIN(world, .type = SHOVE_HINGE, .b = arm, .anchor = {0, 0, 0}, .axis = {0, 0, 1});
        JOIN(world, .type = SHOVE_HINGE, .a = arm, .b = weight, .anchor = tip, .axis = {0, 0, 1});
        double before = energy_of(world);
        run(world, 150);
        expect_near((energy_of(world) - before) / (2 * mass * GRAVITY), 0, 0.03, "%d kg", mass);
        shove_world_destroy(world);
    }
    finish();
}

/* Ties the bar to the first that ends at each of its two nodes, or at x = 0 to the world. Returns the first such pin.
 */
static shove_id add_bar(shove_world *world, shove_id (*nodes)[2], int x0, int y0, int x1, int y1) {
    dvec3 ends[2] = {{x0, y0, 0}, {x1, y1, 0}};
    shove_id bar = BLOCK(world, distance(ends[0], ends[1]), 0.08, 0.08, .mass = 10, .sensor = true,
                         .position = dvec3_scale(dvec3_add(ends[0], ends[1]), 0.5),
                         .rotation = turn_about(0, 0, 1, atan2(y1 - y0, x1 - x0)));
    shove_id pins[2] = {SHOVE_NO_ID, SHOVE_NO_ID};
    for (int end = 0; end < 2; end++) {
        shove_id *node = &nodes[end ? x1 : x0][end ? y1 : y0];
        if (*node || ends[end].x == 0)
            pins[end] = JOIN(world, .type = SHOVE_HINGE, .a = *node, .b = bar, .anchor = ends[end], .axis = {0, 0, 1});
        else
            *node = bar;
    }
    return pins[0];
}

/* About the top of the wall, the lower chord's thrust at 1 m balances the moment of all the bars' weights. */
TEST(a_long_truss_holds_itself_out) {
    enum { BAYS = 24 };
    shove_world *world = empty_world();
    shove_id nodes[BAYS + 1][2] = {{SHOVE_NO_ID}}, root = SHOVE_NO_ID;
    for (int x = 0; x < BAYS; x++) {
        shove_id pin = add_bar(world, nodes, x, 0, x + 1, 0);
        root = x ? root : pin;
        add_bar(world, nodes, x, 1, x + 1, 1);
        add_bar(world, nodes, x, 1, x + 1, 0);
        add_bar(world, nodes, x + 1, 0, x + 1, 1);
    }
    run(world, 120);
    assert_near(joint_force(world, root).x / (10 * GRAVITY * (2 * BAYS * BAYS + BAYS / 2.0)), 1, 0.01);
    assert_near(shove_position(world, nodes[BAYS][0]).y, 0, 0.001 * BAYS);
    assert_true(shove_is_asleep(world, nodes[BAYS][0]));
    shove_world_destroy(world);
}

TEST(a_slim_roller_spins_on_bearings_a_millimetre_out_of_line) {
    shove_world *world = awake_world(GRAVITY);
    shove_id roller = BLOCK(world, 0.04, 0.04, 2, .mass = 10, .angular_velocity = {0, 0, 30});
    JOIN(world, .type = SHOVE_HINGE, .b = roller, .anchor = {0, 0, -1}, .axis = {0, 0, 1});
    JOIN(world, .type = SHOVE_HINGE, .b = roller, .anchor = {0.001, 0, 1}, .axis = {0, 0, 1});
    run(world, 300);
    assert_near(shove_angular_velocity(world, roller).z, 30, 1.5);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_with_no_damping_keeps_its_energy),
        cmocka_unit_test(a_pendulum_that_starts_level_neither_gains_nor_loses),
        cmocka_unit_test(three_hinges_in_line_share_a_doors_weight_and_let_it_swing),
        cmocka_unit_test(joints_that_disagree_strain_quietly),
        cmocka_unit_test(a_motor_drives_a_loop_through_its_dead_centres),
        cmocka_unit_test(a_limit_and_a_brake_each_hold_a_heavy_arm_on_a_light_link),
        cmocka_unit_test(hinges_that_are_a_little_out_of_line_are_no_brake),
        cmocka_unit_test(two_leaves_on_any_number_of_hinges_tumble_on),
        cmocka_unit_test(a_trebuchet_keeps_its_energy),
        cmocka_unit_test(a_long_truss_holds_itself_out),
        cmocka_unit_test(a_slim_roller_spins_on_bearings_a_millimetre_out_of_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
