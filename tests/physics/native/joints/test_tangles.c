/* Concave things that are placed into each other part, and those that belong in each other stay. */
#include "physics/native/props.h"

enum { TRIES = 2, CONCAVE_KINDS = PROP_KINDS - PROP_PLANK };
enum { WEIGHTLESS, ON_A_FLOOR, ONE_ANCHORED, SETTINGS };

static void tangle(int first, int second, int setting, int seed) {
    dice random = {10000 * seed + 1000 * setting + 20 * first + second};
    shove_world *world = setting == WEIGHTLESS ? weightless_world() : floored_world();
    shove_id ids[2];
    for (int i = 0; i < 2; i++) {
        shove_object_def def = SHOVE_OBJECT(.shape = prop_shape(world, i ? second : first));
        def.position = dvec3_add(roll_point(&random, 0.15), (dvec3){0, 1, 0});
        def.rotation = roll_rotation(&random);
        def.mobility = setting == ONE_ANCHORED && i == 0 ? SHOVE_ANCHORED : def.mobility;
        ids[i] = made(world, shove_spawn(world, &def));
    }
    run(world, setting == WEIGHTLESS ? 90 : 240);
    expect_below(deepest_overlap(world, ids[1]), 0.005, "%s and %s, setting %d, seed %d", prop_name(first),
                 prop_name(second), setting, seed);
    if (setting == WEIGHTLESS)
        expect_below(top_speed(world), 0.02, "%s and %s, seed %d", prop_name(first), prop_name(second), seed);
    shove_world_destroy(world);
}

TEST(concave_props_part_and_keep_no_momentum) {
    for (int i = 0; i < TRIES * SETTINGS; i++)
        for (int first = PROP_PLANK; first < PROP_KINDS; first++)
            for (int second = PROP_PLANK; second <= first; second++)
                tangle(first, second, i % SETTINGS, i / SETTINGS);
    finish();
}

/* A cross of seven welded cubes. */
static void add_jack(shove_world *world, shove_pose pose, shove_id cubes[7]) {
    for (int i = 0; i < 7; i++) {
        double arm = i % 2 ? 0.4 : -0.4;
        dvec3 at = {i == 1 || i == 2 ? arm : 0, i == 3 || i == 4 ? arm : 0, i > 4 ? arm : 0};
        cubes[i] = BLOCK(world, 0.4, 0.4, 0.4, .position = pose_point(pose, at), .rotation = pose.rotation);
        if (i)
            JOIN(world, .type = SHOVE_WELD, .a = cubes[0], .b = cubes[i], .anchor = pose.position);
    }
}

TEST(welded_builds_part) {
    dice random = {5};
    for (int i = 0; i < 8 * TRIES; i++) {
        shove_world *world = weightless_world();
        shove_id cubes[2][7];
        for (int side = 0; side < 2; side++) {
            dvec3 at = roll_point(&random, 0.1);
            add_jack(world, (shove_pose){at, roll_rotation(&random)}, cubes[side]);
        }
        run(world, 90);
        for (int k = 0; k < 7; k++)
            expect_below(deepest_overlap(world, cubes[0][k]), 0.005, "case %d", i);
        expect_below(top_speed(world), 0.02, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(links_that_are_sunk_in_each_other_stay_linked) {
    for (int i = 0; i < 2; i++) {
        shove_world *world = weightless_world();
        const shove_shape *link = cut(world, shove_box(world, 1, 0.2, 1), shove_box(world, 0.6, 1, 0.6), (dvec3){0});
        link = i ? as_mesh(world, link) : link;
        shove_id a = SPAWN(world, .shape = link);
        shove_id b =
            SPAWN(world, .shape = link, .position = {0.72, 0, 0}, .rotation = turn_about(1, 0, 0, 90 * DEGREES));
        run(world, 60);
        expect_near(distance(shove_position(world, a), shove_position(world, b)), 0.6, 0.005, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_ball_in_a_cup_s_wall_goes_back_into_the_cup) {
    shove_world *world = weightless_world();
    shove_id cup = SPAWN(world, .shape = cut_cup(world), .mass = 1000);
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.2), .position = {0.35, 0, 0}, .mass = 1);
    run(world, 60);
    assert_at(dvec3_sub(shove_position(world, ball), shove_position(world, cup)), 0.2, 0, 0, 0.005);
    shove_world_destroy(world);
}

TEST(a_crate_in_a_room_s_corner_comes_back_into_the_room) {
    for (int i = 0; i < 2; i++) {
        shove_world *world = weightless_world();
        const shove_shape *walls = cut(world, shove_box(world, 4.1, 4.1, 4.1), shove_box(world, 4, 4, 4), (dvec3){0});
        shove_id room = SPAWN(world, .shape = i ? as_mesh(world, walls) : walls, .mass = 1e4);
        shove_id crate = BLOCK(world, 0.3, 0.3, 0.3, .position = {0, -1.92, 1.93}, .mass = 1);
        run(world, 30);
        assert_at(dvec3_sub(shove_position(world, crate), shove_position(world, room)), 0, -1.85, 1.85, 0.02);
        shove_world_destroy(world);
    }
}

/* How far a square peg moves along a hole of 0.5 m. */
static double peg_travel(double width) {
    shove_world *world = weightless_world();
    SPAWN(world, .mobility = SHOVE_ANCHORED,
          .shape = cut(world, shove_box(world, 3, 3, 1), shove_box(world, 0.5, 0.5, 2), (dvec3){0}));
    shove_id peg = BLOCK(world, width, width, 1, .position = {0, 0, 0.1});
    run(world, 90);
    double travel = shove_position(world, peg).z - 0.1;
    shove_world_destroy(world);
    return travel;
}

TEST(a_tight_peg_stays_in_its_hole_and_one_that_is_far_too_thick_slides_out) {
    assert_near(peg_travel(0.505), 0, 0.005);
    assert_near(peg_travel(0.52), 0, 0.005);
    assert_near(peg_travel(0.7), 0.9, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_props_part_and_keep_no_momentum),
        cmocka_unit_test(welded_builds_part),
        cmocka_unit_test(links_that_are_sunk_in_each_other_stay_linked),
        cmocka_unit_test(a_ball_in_a_cup_s_wall_goes_back_into_the_cup),
        cmocka_unit_test(a_crate_in_a_room_s_corner_comes_back_into_the_room),
        cmocka_unit_test(a_tight_peg_stays_in_its_hole_and_one_that_is_far_too_thick_slides_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
