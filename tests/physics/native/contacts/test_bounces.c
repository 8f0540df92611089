/* Bounces: through touching bodies, at any speed, and never with more energy. */
#include "support/scene.h"

enum { MOST_BALLS = 40 };

static shove_id add_ball(shove_world *world, double radius, dvec3 position, dvec3 velocity) {
    return SPAWN(world, .shape = shove_sphere(world, radius), .mass = 1, .restitution = 1, .friction = 0,
                 .position = position, .velocity = velocity);
}

TEST(only_the_last_ball_of_a_row_leaves) {
    static const struct {
        int count;
        double gap, speed;
    } cases[] = {{2, 0, 0.1},   {5, 0, 2},    {5, 0.001, 0.3},   {5, 0.01, 10},
                 {8, 0.02, 30}, {8, 0.1, 50}, {MOST_BALLS, 0, 3}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        shove_world *world = i % 2 ? ground_world() : awake_world(0);
        int count = cases[i / 2].count;
        double speed = cases[i / 2].speed;
        shove_id balls[MOST_BALLS];
        for (int k = 0; k < count; k++)
            balls[k] = add_ball(world, 0.03, (dvec3){k ? (0.06 + cases[i / 2].gap) * k : -0.02, 0.03, 0},
                                (dvec3){k ? 0 : speed, 0, 0});
        run(world, 30);
        for (int k = 0; k < count; k++)
            expect_near(shove_velocity(world, balls[k]).x, k + 1 == count ? speed : 0, 0.01 * speed,
                        "case %zu, ball %d", i, k);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_cradle_on_strings_swings_on) {
    shove_world *world = awake_world(GRAVITY);
    shove_id balls[5];
    for (int i = 0; i < 5; i++) {
        double angle = i ? 0 : -0.6;
        balls[i] =
            add_ball(world, 0.05, (dvec3){0.1 * i + 0.5 * sin(angle), 0.5 - 0.5 * cos(angle), 0}, (dvec3){0, 0, 0});
        JOIN(world, .type = SHOVE_BALL, .b = balls[i], .anchor = {0.1 * i, 0.5, 0});
    }
    double energy = energy_of(world), middle = 0;
    for (int step = 0; step < 400; step++) {
        run(world, 1);
        middle = fmax(middle, speed_of(world, balls[2]));
    }
    assert_between(energy_of(world) / energy, 0.98, 1.005);
    assert_below(middle, 0.02);
    shove_world_destroy(world);
}

TEST(a_ball_bounces_off_a_column_of_balls_with_all_its_energy) {
    for (int count = 1; count < 6; count++) {
        shove_world *world = ground_world();
        for (int i = 0; i < count; i++)
            add_ball(world, 0.1, (dvec3){0, 0.1 + 0.2 * i, 0}, (dvec3){0, 0, 0});
        add_ball(world, 0.1, (dvec3){0, 1.1 + 0.2 * count, 0}, (dvec3){0, 0, 0});
        double energy = energy_of(world);
        run(world, 45);
        expect_near(energy_of(world), energy, 0.02 * GRAVITY, "%d under it", count);
        shove_world_destroy(world);
    }
    finish();
}

/* The struck ball leaves along the line of centres at the moment of impact. */
TEST(a_cut_shot_leaves_at_its_true_angle) {
    for (int i = 0; i < 9; i++) {
        double sine = 0.2 + 0.3 * (i % 3), speed = i < 3 ? 0.4 : i < 6 ? 2 : 8;
        shove_world *world = ground_world();
        add_ball(world, 0.03, (dvec3){-0.2, 0.03, -0.06 * sine}, (dvec3){speed, 0, 0});
        shove_id struck = add_ball(world, 0.03, (dvec3){0, 0.03, 0}, (dvec3){0, 0, 0});
        run(world, 40);
        double cosine = sqrt(1 - sine * sine);
        expect_below(
            distance(shove_velocity(world, struck), (dvec3){speed * cosine * cosine, 0, speed * cosine * sine}),
            0.01 * speed, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* At 0.3 m/s a bounce would last under four steps on Earth, and over 20 on the Moon. */
TEST(what_presses_a_ball_decides_whether_it_bounces) {
    for (int i = 0; i < 3; i++) {
        shove_world *world = awake_world(i ? GRAVITY / 6 : GRAVITY);
        FLOOR(world, .friction = 0);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.1), .mass = 1, .restitution = 1,
                              .position = {0, 0.101, 0}, .velocity = {0, -0.3, 0}, .force = {0, i == 2 ? -10 : 0, 0});
        run(world, 2);
        expect_near(shove_velocity(world, ball).y, i == 1 ? 0.27 : 0, 0.04, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_gas_of_elastic_bodies_never_gains_energy_and_a_small_one_keeps_it) {
    dice random = {4};
    for (int i = 0; i < 7; i++) {
        shove_world *world = awake_world(i % 2 ? GRAVITY : 0);
        int count = i < 6 ? 12 : 150;
        double friction = i / 2 == 2 ? 0.5 : 0;
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = cube_mesh(world, 2, true), .position = {0, 1, 0},
              .friction = friction);
        for (int k = 0; k < count; k++) {
            int column = k % 6, row = k / 6 % 6, layer = k / 36;
            SPAWN(world, .shape = i / 2 % 3 ? shove_box(world, 0.2, 0.1, 0.15) : shove_sphere(world, 0.1),
                  .mass = 1 + k % 3, .restitution = 1, .friction = friction,
                  .position = {0.3 * column - 0.75, 0.2 + 0.3 * layer, 0.3 * row - 0.75},
                  .velocity = roll_point(&random, 3));
        }
        double energy = energy_of(world), most = 0;
        for (int step = 0; step < 90; step++) {
            run(world, 1);
            most = fmax(most, energy_of(world));
        }
        expect_below(most / energy, 1.002, "case %d", i);
        expect_above(energy_of(world) / energy, i < 4 ? 0.95 : 0, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* The light ball is a spring between the crate and the ground. */
TEST(a_heavy_thing_rebounds_from_a_light_one_that_lies_on_the_ground) {
    for (int i = 0; i < 6; i++) {
        shove_world *world = ground_world();
        double restitution = i % 2 ? 0.9 : 0.5, mass = i < 2 ? 1 : i < 4 ? 10 : 400, fastest = 0;
        SPAWN(world, .shape = shove_sphere(world, 0.1), .mass = 1, .restitution = restitution, .position = {0, 0.1, 0});
        shove_id crate = SPAWN(world, .shape = shove_box(world, 0.4, 0.4, 0.4), .mass = mass, .position = {0, 2.4, 0});
        for (int step = 0; step < 45; step++) {
            run(world, 1);
            fastest = fmax(fastest, shove_velocity(world, crate).y);
        }
        expect_near(fastest, restitution * sqrt(2 * GRAVITY * 2), 0.2, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_large_break_keeps_its_energy) {
    shove_world *world = awake_world(0);
    for (int row = 0; row < 8; row++)
        for (int k = 0; k <= row; k++)
            add_ball(world, 0.03, (dvec3){0.0606 * sqrt(0.75) * row, 0, 0.0606 * (k - 0.5 * row)}, (dvec3){0, 0, 0});
    add_ball(world, 0.03, (dvec3){-0.5, 0, 0.002}, (dvec3){10, 0, 0});
    run(world, 12);
    assert_between(energy_of(world), 0.97 * 50, 1.002 * 50);
    shove_world_destroy(world);
}

TEST(a_sensor_sees_a_ball_that_comes_and_bounces_away_within_a_step) {
    for (int phase = 0; phase < 10; phase++) {
        shove_world *world = awake_world(0);
        SPAWN(world, .shape = shove_box(world, 1, 1, 1), .mass = 500, .position = {0.5, 0, 0});
        SPAWN(world, .mobility = SHOVE_ANCHORED, .sensor = true, .shape = shove_box(world, 0.02, 0.5, 0.5),
              .position = {-0.02, 0, 0});
        add_ball(world, 0.03, (dvec3){-1 - 0.025 * phase, 0, 0}, (dvec3){15, 0, 0});
        expect_near(run_counting(world, 12, SHOVE_ENTER), 1, 0, "phase %d", phase);
        shove_world_destroy(world);
    }
    finish();
}

TEST(elastic_things_come_to_rest_and_sleep) {
    shove_world *world = floored_world();
    shove_id top = {0};
    for (int i = 0; i < 6; i++)
        top = BLOCK(world, 0.5, 0.5, 0.5, .restitution = 0.8, .position = {0, 0.25 + 0.505 * i, 0});
    run(world, 300);
    assert_true(get(world, top, "asleep").boolean);
    assert_near(shove_position(world, top).y, 2.75, 0.005);
    shove_world_destroy(world);
}

/* The contact has come and gone within one step. */
TEST(a_bounce_within_a_step_reports_its_whole_impulse) {
    shove_world *world = awake_world(0);
    add_ball(world, 0.1, (dvec3){-0.21, 0, 0}, (dvec3){6, 0, 0});
    add_ball(world, 0.1, (dvec3){0, 0, 0}, (dvec3){0, 0, 0});
    shove_event touch = run_until(world, 1, SHOVE_TOUCH);
    assert_near(touch.impulse, 6, 0.01);
    assert_near(fabs(touch.normal.x), 1, 1e-4);
    assert_int_equal(run_counting(world, 5, SHOVE_TOUCH), 0);
    shove_world_destroy(world);
}

TEST(thin_things_that_land_on_each_other_keep_their_order) {
    static const struct {
        int count;
        double radius, thickness, gap;
    } cases[] = {{15, 0.012, 0.002, 0.008}, {MOST_BALLS, 0.012, 0.002, 0.002}, {12, 0.04, 0.001, 0.005}};
    dice random = {2};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = floored_world();
        double r = cases[i].radius, thickness = cases[i].thickness;
        const shove_shape *shape =
            i < 2 ? shove_cylinder(world, r, thickness) : shove_box(world, 2 * r, thickness, 1.4 * r);
        shove_id ids[MOST_BALLS];
        for (int k = 0; k < cases[i].count; k++)
            ids[k] = SPAWN(world, .shape = shape,
                           .position = {r * roll(&random, -0.05, 0.05), (thickness + cases[i].gap) * (k + 1),
                                        r * roll(&random, -0.05, 0.05)});
        run(world, 90);
        for (int k = 0; k < cases[i].count; k++)
            expect_near(shove_position(world, ids[k]).y / thickness, k + 0.5, 0.4, "case %zu, number %d", i, k);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_last_ball_of_a_row_leaves),
        cmocka_unit_test(a_cradle_on_strings_swings_on),
        cmocka_unit_test(a_ball_bounces_off_a_column_of_balls_with_all_its_energy),
        cmocka_unit_test(a_cut_shot_leaves_at_its_true_angle),
        cmocka_unit_test(what_presses_a_ball_decides_whether_it_bounces),
        cmocka_unit_test(a_gas_of_elastic_bodies_never_gains_energy_and_a_small_one_keeps_it),
        cmocka_unit_test(a_heavy_thing_rebounds_from_a_light_one_that_lies_on_the_ground),
        cmocka_unit_test(a_large_break_keeps_its_energy),
        cmocka_unit_test(a_sensor_sees_a_ball_that_comes_and_bounces_away_within_a_step),
        cmocka_unit_test(elastic_things_come_to_rest_and_sleep),
        cmocka_unit_test(a_bounce_within_a_step_reports_its_whole_impulse),
        cmocka_unit_test(thin_things_that_land_on_each_other_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
