/* Bodies that start inside each other come apart slowly, and keep no speed from it. */
#include "physics/native/props.h"

/* How deep two unit cubes overlap, by separating axes. */
static double cube_depth(shove_pose a, shove_pose b) {
    dvec3 edges[6], between = dvec3_sub(b.position, a.position);
    for (int i = 0; i < 6; i++)
        edges[i] = dquat_rotate(i < 3 ? a.rotation : b.rotation, (dvec3){i % 3 == 0, i % 3 == 1, i % 3 == 2});
    double depth = INFINITY;
    for (int i = 0; i < 15; i++) {
        dvec3 axis = i < 9 ? dvec3_cross(edges[i / 3], edges[3 + i % 3]) : edges[i - 9];
        axis = dvec3_unit_or(axis, edges[0]);
        double reach = 0;
        for (int j = 0; j < 6; j++)
            reach += fabs(dvec3_dot(axis, edges[j])) / 2;
        depth = fmin(depth, reach - fabs(dvec3_dot(axis, between)));
    }
    return depth;
}

static void unpack(int side, double spacing, int busy) {
    enum { MOST = 125 };
    shove_world *world = ground_world();
    shove_id cubes[MOST];
    dvec3 places[MOST];
    dice random = {side};
    int count = side * side * side;
    for (int i = 0; i < count; i++) {
        int row = i / side % side, layer = i / side / side;
        places[i] = (dvec3){i % side * spacing, 0.5 + layer * spacing, row * spacing};
        cubes[i] =
            BLOCK(world, 1, 1, 1, .position = places[i], .rotation = turn_about(0, 1, 0, roll(&random, -0.05, 0.05)));
    }
    if (busy)
        add_busy_bodies(world, busy);
    double sideways = 0, depth = 0;
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        for (int i = 0; i < count; i++) {
            dvec3 now = shove_position(world, cubes[i]);
            sideways = fmax(sideways, hypot(now.x - places[i].x, now.z - places[i].z) / STEP);
            places[i] = now;
        }
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            depth = fmax(depth, cube_depth(shove_object_pose(world, cubes[i]), shove_object_pose(world, cubes[j])));
    expect_below(sideways, 4, "%d cubes, %g m apart, %d others", count, spacing, busy);
    expect_below(depth, 0.005, "%d cubes, %g m apart, %d others", count, spacing, busy);
    shove_world_destroy(world);
}

TEST(a_lattice_of_overlapping_cubes_comes_apart_calmly) {
    unpack(4, 0.5, 0);
    unpack(3, 0.3, 0);
    unpack(4, 0.7, 0);
    unpack(2, 0.1, 0);
    unpack(4, 0.5, 1000);
    finish();
}

TEST(overlapping_pairs_part_and_keep_no_momentum) {
    dice random = {2};
    for (int i = 0; i < 64; i++) {
        shove_world *world = awake_world(0);
        shove_id a = SPAWN(world, .shape = sample_shape(world, (shove_shape_type)(i % 8), 1), .restitution = 1);
        shove_object_def def = SHOVE_OBJECT(.shape = sample_shape(world, (shove_shape_type)(i / 8), 1));
        def.position = dvec3_scale(roll_direction(&random), 0.4);
        def.rotation = roll_rotation(&random);
        shove_id b = made(world, shove_spawn(world, &def));
        run(world, 120);
        const char *first = SHAPE_NAMES[i % 8], *second = SHAPE_NAMES[i / 8];
        expect_below(deepest_overlap(world, a), 0.005, "%s and %s", first, second);
        expect_below(top_speed(world), 0.01, "%s and %s", first, second);
        expect_below(fmax(spin_of(world, a), spin_of(world, b)), 0.02, "%s and %s", first, second);
        shove_world_destroy(world);
    }
    finish();
}

TEST(cubes_in_the_very_same_place_come_apart) {
    shove_world *world = floored_world();
    shove_id cubes[6];
    for (size_t i = 0; i < COUNT(cubes); i++)
        cubes[i] = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
    run(world, 400);
    for (size_t i = 0; i < COUNT(cubes); i++) {
        assert_below(deepest_overlap(world, cubes[i]), 0.005);
        assert_below(dvec3_length(shove_position(world, cubes[i])), 8);
    }
    shove_world_destroy(world);
}

TEST(a_body_teleported_into_the_floor_rises_to_it_and_no_higher) {
    for (int i = 0; i < 14; i++) {
        shove_world *world = empty_world();
        SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {0, i < 7 ? -1 : 0, 0},
              .shape = i < 7 ? shove_box(world, 20, 2, 20) : grid_mesh(world, 4, 4, 5, NULL));
        shove_id body = SPAWN(world, .shape = sample_shape(world, (shove_shape_type)(i % 7), 1), .position = {0, 9, 0});
        run(world, 1);
        assert_ok(shove_set_pose(world, body, (shove_pose){{1, 0.35, 2}, {0, 0, 0, 1}}));
        double highest = 0;
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            highest = fmax(highest, shove_position(world, body).y);
        }
        expect_near(highest, 0.5, 0.005, "%s in a %s", SHAPE_NAMES[i % 7], i < 7 ? "box" : "mesh");
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_body_squeezed_by_a_press_stays_calm_and_recovers) {
    shove_world *world = ground_world();
    shove_id cube = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}, .mass = 10);
    shove_id press = BLOCK(world, 8, 2, 8, .mobility = SHOVE_SCRIPTED, .position = {0, 2.1, 0});
    for (int step = 0; step < 240; step++) {
        assert_ok(shove_set_velocity(world, press, (dvec3){0, step < 60 ? -0.5 : step < 120 ? 0 : 2, 0}));
        run(world, 1);
        assert_below(speed_of(world, cube), 3);
    }
    assert_near(shove_position(world, cube).y, 0.5, 0.005);
    shove_world_destroy(world);
}

TEST(a_jam_throws_nothing_when_one_of_its_pieces_is_removed) {
    for (int i = 0; i < 12; i++) {
        shove_world *world = ground_world();
        shove_id pieces[] = {BLOCK(world, 1, 1, 1, .position = {0, 0.45, 0}, .mass = 400),
                             BLOCK(world, 1, 1, 1, .position = {0.1, 1.3, 0}, .mass = 400),
                             BLOCK(world, 8, 1, 8, .position = {0, 2.1, 0},
                                   .mass = i < 4   ? 400
                                           : i < 8 ? 4e4
                                                   : 1e6),
                             WALL(world, 20, 2, 20, .position = {0, 3.4, 0})};
        BLOCK(world, 1, 1, 1, .position = {-1, 0.5, 0}, .mass = 400);
        run(world, 20);
        assert_ok(shove_remove(world, pieces[i % 4]));
        run(world, 2);
        expect_below(top_speed(world), 3, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_joint_that_is_pulled_apart_closes_without_a_fling) {
    shove_world *world = awake_world(0);
    shove_id a = BLOCK(world, 1, 1, 1, .mass = 1), b = BLOCK(world, 1, 1, 1, .position = {2, 0, 0}, .mass = 1);
    shove_id joint = JOIN(world, .type = SHOVE_BALL, .a = a, .b = b, .anchor = {1, 0, 0});
    set(world, b, "position", shove_vector(5, 1, 0));
    run(world, 240);
    assert_below(joint_gap(world, joint), 0.005);
    assert_below(top_speed(world), 3);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_of_overlapping_cubes_comes_apart_calmly),
        cmocka_unit_test(overlapping_pairs_part_and_keep_no_momentum),
        cmocka_unit_test(cubes_in_the_very_same_place_come_apart),
        cmocka_unit_test(a_body_teleported_into_the_floor_rises_to_it_and_no_higher),
        cmocka_unit_test(a_body_squeezed_by_a_press_stays_calm_and_recovers),
        cmocka_unit_test(a_jam_throws_nothing_when_one_of_its_pieces_is_removed),
        cmocka_unit_test(a_joint_that_is_pulled_apart_closes_without_a_fling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
