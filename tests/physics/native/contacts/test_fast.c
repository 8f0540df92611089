/* Nothing tunnels, and nothing is hit that is not in the way. */
#include "support/scene.h"

enum { SHOTS = 40 };

/* Shots of every convex kind fly along +X at a sheet 2 cm thick, or at a mesh. Returns how many pass it. */
static int shots_through(shove_mobility mobility, bool mesh, double speed, double sheet_speed, int busy) {
    shove_world *world = awake_world(0);
    shove_id shots[SHOTS];
    shove_id sheet = SPAWN(world, .shape = mesh ? grid_mesh(world, 8, 8, 2.5, NULL) : shove_box(world, 20, 0.02, 20),
                           .rotation = turn_about(0, 0, 1, 90 * DEGREES), .mobility = mobility, .mass = 1e5,
                           .velocity = {-sheet_speed, 0, 0});
    for (int i = 0; i < SHOTS; i++) {
        int row = i / 8;
        shots[i] = SPAWN(world, .shape = sample_shape(world, (shove_shape_type)(i % 7), 0.1), .mass = 0.1,
                         .position = {-11 - 0.17 * i, i % 8 - 3.5, row - 2}, .velocity = {speed, 0, 0});
    }
    if (busy)
        add_busy_bodies(world, busy);
    run(world, 30);
    int through = 0;
    for (int i = 0; i < SHOTS; i++)
        through += shove_position(world, shots[i]).x > shove_position(world, sheet).x;
    shove_world_destroy(world);
    return through;
}

TEST(no_shot_passes_a_thin_wall_a_loose_plate_or_a_mesh) {
    const double speeds[] = {60, 300, 900};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        expect_below(shots_through(SHOVE_ANCHORED, false, speeds[i], 0, 0), 0, "%g m/s", speeds[i]);
        expect_below(shots_through(SHOVE_RIGID, false, speeds[i], 0, 0), 0, "%g m/s", speeds[i]);
        expect_below(shots_through(SHOVE_ANCHORED, true, speeds[i], 0, 0), 0, "%g m/s", speeds[i]);
    }
    expect_below(shots_through(SHOVE_RIGID, false, 300, 0, 1000), 0, "beside busy bodies");
    finish();
}

TEST(no_shot_passes_a_plate_that_flies_at_it) {
    expect_below(shots_through(SHOVE_RIGID, false, 300, 300, 0), 0, "both fast");
    expect_below(shots_through(SHOVE_RIGID, false, 0, 200, 0), 0, "only the plate");
    expect_below(shots_through(SHOVE_SCRIPTED, false, 100, 200, 0), 0, "a scripted plate");
    finish();
}

TEST(two_shots_meet_head_on_and_at_a_crossing) {
    for (int i = 0; i < 40; i++) {
        shove_world *world = awake_world(0);
        const shove_shape *shape = sample_shape(world, i % 2 ? SHOVE_BOX : SHOVE_SPHERE, 0.1);
        dvec3 way = i < 20 ? (dvec3){-1, 0, 0} : (dvec3){0, 0, 1};
        double range = 10 + 0.37 * i;
        shove_id shot = SPAWN(world, .shape = shape, .position = {-range, 0, 0}, .velocity = {200, 0, 0});
        SPAWN(world, .shape = shape, .position = dvec3_scale(way, -range), .velocity = dvec3_scale(way, 200));
        run(world, 20);
        expect_above(distance(shove_velocity(world, shot), (dvec3){200, 0, 0}), 50, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_body_that_is_struck_hard_does_not_pass_the_wall_behind_it) {
    for (int i = 0; i < 10; i++) {
        shove_world *world = awake_world(0);
        WALL(world, 0.02, 20, 20, .position = {1, 0, 0});
        shove_id target = SPAWN(world, .shape = shove_sphere(world, 0.1), .mass = 1);
        shove_id shot = SPAWN(world, .shape = shove_sphere(world, 0.1), .mass = 5, .position = {-10 - 0.33 * i, 0, 0},
                              .velocity = {200, 0, 0});
        run(world, 20);
        expect_below(shove_position(world, target).x, 1, "offset %d", i);
        expect_below(shove_position(world, shot).x, 1, "offset %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_ball_that_clears_a_cube_by_two_millimetres_is_not_disturbed) {
    for (int i = 0; i < 20; i++) {
        shove_world *world = awake_world(0);
        WALL(world, 0.1, 0.1, 0.1, .position = {0, 0, 0});
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.0135), .velocity = {5, 0, 0},
                              .position = {-0.5 - i * 5 * STEP / 20, 0.05 + 0.0135 + 0.002, 0});
        run(world, 20);
        expect_below(distance(shove_velocity(world, ball), (dvec3){5, 0, 0}), 0.001, "offset %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_spinning_paddle_hits_a_still_ball) {
    for (int i = 0; i < 10; i++) {
        shove_world *world = awake_world(0);
        shove_part_def blade = SHOVE_PART(.shape = shove_box(world, 1, 0.1, 0.02), .position = {0.5, 0, 0});
        SPAWN(world, .shape = shove_compound(world, &blade, 1), .mobility = SHOVE_SCRIPTED, .center_of_mass = {0, 0, 0},
              .angular_velocity = {0, 40, 0});
        double ahead = 1 + 0.067 * i;
        shove_id ball =
            SPAWN(world, .shape = shove_sphere(world, 0.03), .position = {0.8 * cos(ahead), 0, -0.8 * sin(ahead)});
        run(world, 8);
        expect_between(speed_of(world, ball), 30, 50, "%g rad ahead", ahead);
        shove_world_destroy(world);
    }
    finish();
}

TEST(no_thrown_broom_leaves_a_closed_mesh_room) {
    dice random = {5};
    for (int trial = 0; trial < 200; trial++) {
        shove_world *world = awake_world(GRAVITY);
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = cube_mesh(world, 4, true));
        shove_part_def parts[] = {SHOVE_PART(.shape = shove_capsule(world, 0.015, 1.37)),
                                  SHOVE_PART(.shape = shove_box(world, 0.3, 0.08, 0.05), .position = {0, -0.7, 0})};
        shove_object_def def = SHOVE_OBJECT(.shape = shove_compound(world, parts, 2), .mass = 1);
        def.rotation = roll_rotation(&random);
        def.velocity = dvec3_scale(roll_direction(&random), 10);
        def.angular_velocity = roll_point(&random, 10);
        shove_id broom = made(world, shove_spawn(world, &def));
        run(world, 120);
        for (int end = -1; end <= 1; end += 2) {
            dvec3 tip = pose_point(shove_object_pose(world, broom), (dvec3){0, 0.685 * end, 0});
            expect_below(fmax(fabs(tip.x), fmax(fabs(tip.y), fabs(tip.z))), 2, "throw %d", trial);
        }
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shot_passes_a_thin_wall_a_loose_plate_or_a_mesh),
        cmocka_unit_test(no_shot_passes_a_plate_that_flies_at_it),
        cmocka_unit_test(two_shots_meet_head_on_and_at_a_crossing),
        cmocka_unit_test(a_body_that_is_struck_hard_does_not_pass_the_wall_behind_it),
        cmocka_unit_test(a_ball_that_clears_a_cube_by_two_millimetres_is_not_disturbed),
        cmocka_unit_test(a_spinning_paddle_hits_a_still_ball),
        cmocka_unit_test(no_thrown_broom_leaves_a_closed_mesh_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
