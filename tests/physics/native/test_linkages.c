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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_with_no_damping_keeps_its_energy),
        cmocka_unit_test(a_pendulum_that_starts_level_neither_gains_nor_loses),
        cmocka_unit_test(three_hinges_in_line_share_a_doors_weight_and_let_it_swing),
        cmocka_unit_test(joints_that_disagree_strain_quietly),
        cmocka_unit_test(a_motor_drives_a_loop_through_its_dead_centres),
        cmocka_unit_test(a_limit_and_a_brake_each_hold_a_heavy_arm_on_a_light_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
