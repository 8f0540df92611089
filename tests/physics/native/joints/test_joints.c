/* Each type of joint: what it leaves free, and its limits, motors, springs, loads and breaking. */
#include "support/scene.h"

static const dvec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

/* 6 kg, with a moment of 1 kg m^2 about every axis. */
#define CUBE(world, ...) BLOCK(world, 1, 1, 1, .mass = 6, __VA_ARGS__)

static double turn_of(shove_world *world, shove_id id, dvec3 axis) {
    return angle_about(shove_rotation(world, id), axis);
}

/* The mean time between the upward zero crossings of a measure, over ten seconds. */
static double period_of(shove_world *world, shove_id id, double (*measure)(shove_world *, shove_id)) {
    double last = measure(world, id), first_time = 0, last_time = 0;
    int crossings = 0;
    for (int step = 1; step <= 600; step++) {
        run(world, 1);
        double now = measure(world, id);
        if (last < 0 && now >= 0) {
            last_time = (step - now / (now - last)) * STEP;
            first_time = crossings++ ? first_time : last_time;
        }
        last = now;
    }
    assert_above(crossings, 2);
    return (last_time - first_time) / (crossings - 1);
}

static double speed_along_x(shove_world *world, shove_id id) { return shove_velocity(world, id).x; }
static double spin_about_z(shove_world *world, shove_id id) { return shove_angular_velocity(world, id).z; }

TEST(a_pendulum_has_its_period_and_keeps_its_swing) {
    const shove_joint_type types[] = {SHOVE_BALL, SHOVE_HINGE, SHOVE_DISTANCE};
    for (size_t i = 0; i < COUNT(types); i++) {
        shove_world *world = awake_world(GRAVITY);
        shove_id bob = CUBE(world, .position = {2 * sin(0.2), -2 * cos(0.2), 0});
        JOIN(world, .type = types[i], .b = bob, .anchor = {0, 0, 0}, .axis = Z);
        /* A rod leaves the bob unturned, so that its own moment does not count. */
        double moment = 6 * 4 + (types[i] == SHOVE_DISTANCE ? 0 : 1), lowest = -6 * GRAVITY * 2;
        double period = 2 * HALF_TURN * sqrt(moment / (6 * GRAVITY * 2)) * (1 + 0.2 * 0.2 / 16);
        double energy = energy_of(world) - lowest;
        expect_near(period_of(world, bob, speed_along_x), period, 0.003 * period, "type %d", types[i]);
        expect_near((energy_of(world) - lowest) / energy, 1, 0.05, "type %d", types[i]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(each_type_leaves_free_only_its_own_coordinates) {
    const struct {
        shove_joint_type type;
        dvec3 moves, turns;
    } cases[] = {{SHOVE_WELD, {0, 0, 0}, {0, 0, 0}},
                 {SHOVE_BALL, {0, 0, 0}, {1, 1, 1}},
                 {SHOVE_HINGE, {0, 0, 0}, {1, 0, 0}},
                 {SHOVE_SLIDER, {1, 0, 0}, {0, 0, 0}},
                 {SHOVE_GENERIC, {1, 1, 1}, {1, 1, 1}}};
    dice random = {3};
    for (size_t i = 0; i < 4 * COUNT(cases); i++) {
        shove_world *world = awake_world(0);
        dquat frame = roll_rotation(&random), own = roll_rotation(&random);
        dvec3 push = {1, 2, 3};
        shove_id cube = CUBE(world, .rotation = own, .force = dquat_rotate(frame, dvec3_scale(push, 6)),
                             .torque = dquat_rotate(frame, push));
        JOIN(world, .type = cases[i / 4].type, .b = cube, .axis = dquat_rotate(frame, X));
        run(world, 60);
        dvec3 v = dquat_unrotate(frame, shove_velocity(world, cube));
        dvec3 w = dquat_unrotate(frame, shove_angular_velocity(world, cube));
        expect_below(distance(v, dvec3_mul(push, cases[i / 4].moves)), 0.005, "type %d", cases[i / 4].type);
        expect_below(distance(w, dvec3_mul(push, cases[i / 4].turns)), 0.005, "type %d", cases[i / 4].type);
        shove_world_destroy(world);
    }
    finish();
}

TEST(hinges_and_sliders_stop_at_both_limits) {
    for (int i = 0; i < 4; i++) {
        double way = i & 1 ? 1 : -1, limit = i & 1 ? 1.2 : -0.4, furthest = 0, now = 0;
        shove_world *world = awake_world(0);
        shove_id cube = CUBE(world, .force = {0, 0, 300 * way}, .torque = {0, 0, 50 * way});
        shove_id joint =
            JOIN(world, .type = i & 2 ? SHOVE_HINGE : SHOVE_SLIDER, .b = cube, .axis = Z, .limits = {-0.4, 1.2});
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            now = i & 2 ? turn_of(world, cube, Z) : shove_position(world, cube).z;
            furthest = fmax(furthest, now * way);
        }
        expect_near(now, limit, 0.005, "case %d", i);
        expect_below(furthest, fabs(limit) + 0.01, "case %d", i);
        expect_near(joint_force(world, joint).z, -300 * way, 6, "case %d", i);
        expect_near(joint_torque(world, joint).z, -50 * way, 1, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_fast_hinge_does_not_skip_a_limit_near_half_a_turn) {
    shove_world *world = awake_world(0);
    shove_id cube = CUBE(world, .torque = {0, 0, 5}, .angular_velocity = {0, 0, 30});
    JOIN(world, .type = SHOVE_HINGE, .b = cube, .axis = Z, .limits = {-3.1, 3.1});
    run(world, 120);
    assert_near(turn_of(world, cube, Z), 3.1, 0.01);
    shove_world_destroy(world);
}

TEST(a_motor_works_at_its_greatest_force_until_it_reaches_its_speed) {
    shove_world *world = awake_world(0);
    shove_id rotor = CUBE(world, .position = {0, 0, 0}), ram = CUBE(world, .position = {5, 0, 0});
    shove_id hinge = JOIN(world, .type = SHOVE_HINGE, .b = rotor, .axis = Z, .motor = {8, 4});
    JOIN(world, .type = SHOVE_SLIDER, .b = ram, .axis = Y, .motor = {-3, 12});
    run(world, 60);
    assert_at(shove_angular_velocity(world, rotor), 0, 0, 4, 0.04);
    assert_at(shove_velocity(world, ram), 0, -2, 0, 0.02);
    assert_at(joint_torque(world, hinge), 0, 0, 4, 0.08);
    run(world, 120);
    assert_at(shove_angular_velocity(world, rotor), 0, 0, 8, 0.01);
    assert_at(shove_velocity(world, ram), 0, -3, 0, 0.01);
    set(world, hinge, "motor.speed", shove_number(0));
    run(world, 60);
    assert_at(shove_angular_velocity(world, rotor), 0, 0, 4, 0.04);
    shove_world_destroy(world);
}

TEST(a_motor_turns_both_free_bodies_and_stops_at_a_limit) {
    shove_world *world = awake_world(0);
    shove_id a = BLOCK(world, 1, 1, 1, .mass = 18), b = CUBE(world, .position = {0, 0, 2});
    JOIN(world, .type = SHOVE_HINGE, .a = a, .b = b, .axis = Z, .motor = {2, 1000}, .limits = {0, 2});
    run(world, 30);
    assert_at(shove_angular_velocity(world, a), 0, 0, -0.5, 0.01);
    assert_at(shove_angular_velocity(world, b), 0, 0, 1.5, 0.01);
    run(world, 90);
    assert_near(turn_of(world, a, Z), -0.5, 0.01);
    assert_near(turn_of(world, b, Z), 1.5, 0.01);
    shove_world_destroy(world);
}

TEST(springs_swing_with_their_period) {
    shove_world *world = awake_world(0);
    shove_id slider = CUBE(world, .velocity = {1, 0, 0}), rotor = CUBE(world, .position = {0, 5, 0});
    shove_id weight = CUBE(world, .position = {3, -5, 0}, .velocity = {1, 0, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = slider, .axis = X, .spring = {.stiffness = 54});
    JOIN(world, .type = SHOVE_HINGE, .b = rotor, .axis = Z, .spring = {.stiffness = 16, .target = 0.5});
    JOIN(world, .type = SHOVE_DISTANCE, .b = weight, .anchor = {0, -5, 0}, .spring = {.stiffness = 150});
    assert_near(period_of(world, slider, speed_along_x), 2 * HALF_TURN / 3, 0.01);
    assert_near(period_of(world, rotor, spin_about_z), 2 * HALF_TURN / 4, 0.01);
    assert_near(period_of(world, weight, speed_along_x), 2 * HALF_TURN / 5, 0.01);
    shove_world_destroy(world);
}

TEST(a_damped_spring_settles_where_hookes_law_says) {
    const double stiffnesses[] = {100, 1e4, 1e7};
    for (size_t i = 0; i < COUNT(stiffnesses); i++) {
        double k = stiffnesses[i], sag = 6 * GRAVITY / k;
        shove_world *world = awake_world(GRAVITY);
        shove_id cube = CUBE(world, .position = {0, 0, 0});
        shove_id joint = JOIN(world, .type = SHOVE_SLIDER, .b = cube, .spring = {k, 2 * sqrt(6 * k), 0.25});
        run(world, 240);
        expect_near(shove_position(world, cube).y, 0.25 - sag, 0.01 * sag + 1e-4, "%g N/m", k);
        expect_near(joint_force(world, joint).y, 6 * GRAVITY, 0.02 * 6 * GRAVITY, "%g N/m", k);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_damper_alone_gives_a_steady_fall) {
    shove_world *world = awake_world(GRAVITY);
    shove_id cube = CUBE(world, .position = {0, 0, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = cube, .spring = {.damping = 60});
    run(world, 120);
    assert_near(shove_velocity(world, cube).y, -GRAVITY / 10, 0.01);
    shove_world_destroy(world);
}

TEST(a_ball_joint_stays_in_its_cone_and_its_twist) {
    for (int i = 0; i < 8; i++) {
        shove_world *world = awake_world(0);
        dvec3 across = {cos(i), 0, sin(i)};
        shove_id leaning = CUBE(world, .torque = dvec3_scale(across, 20));
        shove_id twisting = CUBE(world, .position = {5, 0, 0}, .torque = {0, i % 2 ? 20 : -20, 0});
        JOIN(world, .type = SHOVE_BALL, .b = leaning, .axis = Y, .cone = 0.2 + 0.3 * i, .twist = {-0.3, 0.7});
        JOIN(world, .type = SHOVE_BALL, .b = twisting, .axis = Y, .cone = 0.5, .twist = {-0.3, 0.7});
        run(world, 40);
        expect_near(acos(dquat_rotate(shove_rotation(world, leaning), Y).y), 0.2 + 0.3 * i, 0.01, "case %d", i);
        expect_near(turn_of(world, twisting, Y), i % 2 ? 0.7 : -0.3, 0.01, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_rope_is_slack_until_its_length_and_a_winch_reels_it_in) {
    shove_world *world = awake_world(GRAVITY);
    shove_id cube = CUBE(world, .position = {0, -1, 0});
    shove_id rope = JOIN(world, .type = SHOVE_DISTANCE, .b = cube, .anchor = {0, 0, 0}, .limits = {0.8, 3});
    run(world, 30);
    assert_near(shove_velocity(world, cube).y, -GRAVITY / 2, 0.001);
    assert_at(joint_force(world, rope), 0, 0, 0, 0.001);
    run(world, 60);
    assert_at(shove_position(world, cube), 0, -3, 0, 0.005);
    assert_at(joint_force(world, rope), 0, 6 * GRAVITY, 0, 1);
    set(world, rope, "motor.speed", shove_number(-1));
    set(world, rope, "motor.max_force", shove_number(1000));
    run(world, 60);
    assert_near(shove_velocity(world, cube).y, 1, 0.01);
    run(world, 120);
    assert_at(shove_position(world, cube), 0, -0.8, 0, 0.005);
    shove_world_destroy(world);
}

TEST(a_wheel_rides_its_spring_steers_and_is_driven) {
    shove_world *world = awake_world(GRAVITY);
    shove_id wheel = CUBE(world, .position = {0, 0, 0});
    shove_id joint = JOIN(world, .type = SHOVE_WHEEL, .b = wheel, .limits = {-0.3, 0.2}, .spring = {600, 120},
                          .motor = {5, 100}, .steering = 0.4);
    run(world, 180);
    assert_at(shove_position(world, wheel), 0, -6 * GRAVITY / 600, 0, 0.002);
    assert_at(shove_angular_velocity(world, wheel), 5 * cos(0.4), 0, -5 * sin(0.4), 0.05);
    set(world, wheel, "force", shove_vector(100, 1000, 100));
    set(world, joint, "steering", shove_number(-0.2));
    run(world, 120);
    assert_at(shove_position(world, wheel), 0, 0.2, 0, 0.005);
    assert_at(shove_angular_velocity(world, wheel), 5 * cos(0.2), 0, 5 * sin(0.2), 0.05);
    shove_world_destroy(world);
}

TEST(a_steered_car_drives_in_the_circle_that_its_wheelbase_gives) {
    shove_world *world = ground_world();
    shove_id car = BLOCK(world, 1.4, 0.4, 4, .position = {0, 0.7, 0}, .mass = 1000);
    for (int i = 0; i < 4; i++) {
        bool front = i & 2;
        shove_id wheel = SPAWN(world, .shape = shove_sphere(world, 0.35), .mass = 20, .friction = 1.5,
                               .position = {i & 1 ? 0.8 : -0.8, 0.35, front ? 1.5 : -1.5});
        JOIN(world, .type = SHOVE_WHEEL, .a = car, .b = wheel, .limits = {-0.2, 0.2}, .spring = {4e4, 4e3},
             .motor = {8, i == 0 ? 500 : 0}, .steering = front ? 0.2 : 0);
    }
    run(world, 420);
    assert_near(shove_position(world, car).y, 0.7 - 250 * GRAVITY / 4e4, 0.01);
    assert_near(speed_of(world, car) / shove_angular_velocity(world, car).y, hypot(3 / tan(0.2), 1.5), 1);
    shove_world_destroy(world);
}

TEST(each_axis_of_a_generic_joint_can_be_limited_driven_or_sprung) {
    const dvec3 axes[] = {X, Y, Z};
    const shove_joint_axis modes[] = {{.limits = {-0.1, 0.5}},
                                      {.limits = {SHOVE_UNSET, 0}, .motor = {0.25, 1000}},
                                      {.limits = {SHOVE_UNSET, 0}, .spring = {100, 40, 0.3}}};
    for (int i = 0; i < 18; i++) {
        int axis = i % 3, angular = i / 3 % 2;
        shove_world *world = awake_world(0);
        shove_id cube = CUBE(world, .force = {20, 20, 20}, .torque = {20, 20, 20});
        shove_joint_def def = SHOVE_JOINT(.type = SHOVE_GENERIC, .b = cube);
        for (int other = 0; other < 3; other++)
            def.linear[other].limits = def.angular[other].limits = (shove_range){0, 0};
        (angular ? def.angular : def.linear)[axis] = modes[i / 6];
        made(world, shove_join(world, &def));
        run(world, 120);
        dvec3 turn = {turn_of(world, cube, X), turn_of(world, cube, Y), turn_of(world, cube, Z)};
        dvec3 place = shove_position(world, cube);
        expect_below(distance(angular ? turn : place, dvec3_scale(axes[axis], 0.5)), 0.01, "case %d", i);
        expect_below(dvec3_length(angular ? place : turn), 0.005, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_whirled_weight_loads_its_joint_with_the_centripetal_force) {
    shove_world *world = awake_world(0);
    shove_id cube = CUBE(world, .position = {2, 0, 0}, .velocity = {0, 6, 0}, .angular_velocity = {0, 0, 3});
    shove_id joint = JOIN(world, .type = SHOVE_HINGE, .b = cube, .anchor = {0, 0, 0}, .axis = Z);
    run(world, 20);
    assert_near(dvec3_length(joint_force(world, joint)), 6 * 36 / 2.0, 0.02 * 108);
    run(world, 280);
    assert_near(speed_of(world, cube), 6, 0.05 * 6);
    shove_world_destroy(world);
}

TEST(a_joint_breaks_just_above_its_strength_and_not_just_below) {
    for (int i = 0; i < 4; i++) {
        bool weak = i & 1;
        double strength = 6 * GRAVITY * (weak ? 0.9 : 1.1);
        shove_world *world = awake_world(GRAVITY);
        shove_id cube = CUBE(world, .position = {2, 0, 0});
        shove_id joint =
            JOIN(world, .type = SHOVE_WELD, .b = cube, .anchor = {0, 0, 0},
                 .break_force = i & 2 ? SHOVE_UNSET : strength, .break_torque = i & 2 ? 2 * strength : SHOVE_UNSET);
        expect_near(run_counting(world, 60, SHOVE_BREAK), weak, 0, "case %d", i);
        expect_near(shove_exists(world, joint), !weak, 0, "case %d", i);
        expect_near(shove_velocity(world, cube).y, weak ? -GRAVITY : 0, 0.5, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(joined_bodies_collide_only_when_asked) {
    for (int collide = 0; collide < 2; collide++) {
        shove_world *world = awake_world(GRAVITY);
        shove_id base = WALL(world, 1, 1, 1, .position = {0, 0, 0}), cube = CUBE(world, .position = {0, 2, 0});
        JOIN(world, .type = SHOVE_SLIDER, .a = base, .b = cube, .limits = {-5, 0}, .collide = collide);
        run(world, 120);
        assert_near(shove_position(world, cube).y, collide ? 1 : -3, 0.005);
        shove_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_its_period_and_keeps_its_swing),
        cmocka_unit_test(each_type_leaves_free_only_its_own_coordinates),
        cmocka_unit_test(hinges_and_sliders_stop_at_both_limits),
        cmocka_unit_test(a_fast_hinge_does_not_skip_a_limit_near_half_a_turn),
        cmocka_unit_test(a_motor_works_at_its_greatest_force_until_it_reaches_its_speed),
        cmocka_unit_test(a_motor_turns_both_free_bodies_and_stops_at_a_limit),
        cmocka_unit_test(springs_swing_with_their_period),
        cmocka_unit_test(a_damped_spring_settles_where_hookes_law_says),
        cmocka_unit_test(a_damper_alone_gives_a_steady_fall),
        cmocka_unit_test(a_ball_joint_stays_in_its_cone_and_its_twist),
        cmocka_unit_test(a_rope_is_slack_until_its_length_and_a_winch_reels_it_in),
        cmocka_unit_test(a_wheel_rides_its_spring_steers_and_is_driven),
        cmocka_unit_test(a_steered_car_drives_in_the_circle_that_its_wheelbase_gives),
        cmocka_unit_test(each_axis_of_a_generic_joint_can_be_limited_driven_or_sprung),
        cmocka_unit_test(a_whirled_weight_loads_its_joint_with_the_centripetal_force),
        cmocka_unit_test(a_joint_breaks_just_above_its_strength_and_not_just_below),
        cmocka_unit_test(joined_bodies_collide_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
