/* Every kind of shape, in every pairing, at any place in the world. */
#include "support/scene.h"

/* The upper body can only move up and down, so that round shapes stay where the answer is known. */
static void drop(shove_shape_type lower, shove_shape_type upper, bool loose) {
    shove_world *world = ground_world();
    /* The wedge is turned over to offer a flat top. */
    SPAWN(world, .shape = sample_shape(world, lower, 2), .position = {0, 1, 0},
          .rotation = turn_about(1, 0, 0, lower == SHOVE_WEDGE ? HALF_TURN : 0),
          .mobility = loose ? SHOVE_RIGID : SHOVE_ANCHORED,
          .locked = (SHOVE_LOCK_MOVE | SHOVE_LOCK_TURN) & ~SHOVE_LOCK_MOVE_Y);
    shove_id body = SPAWN(world, .shape = sample_shape(world, upper, 1), .position = {0, 3, 0},
                          .locked = (SHOVE_LOCK_MOVE | SHOVE_LOCK_TURN) & ~SHOVE_LOCK_MOVE_Y);
    run(world, 90);
    const char *kind = loose ? "loose" : "anchored";
    expect_near(shove_position(world, body).y, 2.5, 0.005, "%s on %s %s", SHAPE_NAMES[upper], kind, SHAPE_NAMES[lower]);
    expect_below(speed_of(world, body), 0.005, "%s on %s %s", SHAPE_NAMES[upper], kind, SHAPE_NAMES[lower]);
    shove_world_destroy(world);
}

TEST(every_shape_lands_and_rests_on_every_other) {
    for (shove_shape_type lower = 0; lower <= SHOVE_COMPOUND; lower++)
        for (shove_shape_type upper = 0; upper <= SHOVE_COMPOUND; upper++) {
            if (upper == SHOVE_HEIGHTFIELD)
                continue;
            drop(lower, upper, false);
            if (lower != SHOVE_HEIGHTFIELD)
                drop(lower, upper, true);
        }
    finish();
}

static double clearance_below(shove_world *world, shove_id id, double lift) {
    shove_pose pose;
    const shove_shape *shape = shove_collider(world, id, &pose);
    pose.position.y += lift;
    shove_hit hit;
    assert_ok(shove_cast_shape(world, shape, pose, (dvec3){0, -1, 0}, 100, &SHOVE_FILTER(.ignore = id), &hit));
    return hit.object ? hit.distance - lift : INFINITY;
}

/* Damping stands in for rolling resistance. */
TEST(every_shape_tumbles_to_sleep_on_every_flat_top) {
    const shove_shape_type floors[] = {SHOVE_BOX, SHOVE_CYLINDER, SHOVE_HULL, SHOVE_MESH, SHOVE_HEIGHTFIELD};
    dice random = {4};
    for (size_t i = 0; i < COUNT(floors) * SHAPE_KINDS * 3; i++) {
        shove_shape_type ground = floors[i % COUNT(floors)], type = (shove_shape_type)(i / COUNT(floors) / 3);
        if (type == SHOVE_HEIGHTFIELD)
            continue;
        shove_world *world = empty_world();
        SPAWN(world, .shape = sample_shape(world, ground, 30), .position = {0, -15, 0}, .mobility = SHOVE_ANCHORED);
        shove_id body = SPAWN(world, .shape = sample_shape(world, type, 1), .position = {0.3, 2, 0},
                              .rotation = roll_rotation(&random), .angular_damping = 2);
        run(world, 900);
        expect_near(shove_is_asleep(world, body), true, 0, "%s on %s", SHAPE_NAMES[type], SHAPE_NAMES[ground]);
        expect_near(clearance_below(world, body, 0.5), 0, 0.005, "%s on %s", SHAPE_NAMES[type], SHAPE_NAMES[ground]);
        shove_world_destroy(world);
    }
    finish();
}

/* Four of a hexagon's corners may leave its centre on their edge, and it would then rock from one half to the other. */
TEST(a_hexagonal_prism_stops_rocking_however_it_lands) {
    dice random = {5};
    for (int i = 0; i < 200; i++) {
        shove_world *world = empty_world();
        SPAWN(world, .shape = sample_shape(world, SHOVE_HULL, 30), .position = {0, -15, 0}, .mobility = SHOVE_ANCHORED);
        shove_id body = SPAWN(world, .shape = sample_shape(world, SHOVE_HULL, 0.4 + 0.2 * (i % 6)),
                              .position = {0.3, 2, 0}, .rotation = roll_rotation(&random), .angular_damping = 2);
        for (int step = 0; step < 900 && !shove_is_asleep(world, body); step++)
            run(world, 1);
        expect_near(shove_is_asleep(world, body), true, 0, "drop %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_cone_that_lands_on_its_base_stops_rocking_on_a_mesh) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        shove_world *world = empty_world();
        SPAWN(world, .shape = grid_mesh(world, 3, 3, 10, NULL), .mobility = SHOVE_ANCHORED);
        shove_id cone = SPAWN(world, .shape = shove_cone(world, 0.5, 1), .position = {0.3, 2, 0},
                              .rotation = roll_rotation(&(dice){seed}), .angular_damping = 2);
        run(world, 900);
        expect_near(shove_is_asleep(world, cone), true, 0, "seed %d", (int)seed);
        shove_world_destroy(world);
    }
    finish();
}

TEST(flat_topped_shapes_stack_without_creeping) {
    const shove_shape_type types[] = {SHOVE_BOX, SHOVE_CYLINDER, SHOVE_HULL, SHOVE_MESH, SHOVE_COMPOUND};
    for (size_t i = 0; i < COUNT(types) * COUNT(types); i++) {
        shove_shape_type pair[] = {types[i % COUNT(types)], types[i / COUNT(types)]};
        shove_world *world = ground_world();
        shove_id top = SHOVE_NO_ID;
        for (int level = 0; level < 4; level++)
            top = SPAWN(world, .shape = sample_shape(world, pair[level % 2], 1),
                        .position = {0.04 * level, level + 0.5, 0}, .rotation = turn_about(0, 1, 0, 0.4 * level));
        run(world, 240);
        expect_below(distance(shove_position(world, top), (dvec3){0.12, 3.5, 0}), 0.01, "%s and %s",
                     SHAPE_NAMES[pair[0]], SHAPE_NAMES[pair[1]]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_ball_settles_in_the_hollow_of_a_moving_concave_mesh) {
    shove_world *world = ground_world();
    SPAWN(world, .shape = sample_shape(world, SHOVE_MESH, 2), .position = {0, 1, 0},
          .rotation = turn_about(1, 0, 0, -90 * DEGREES));
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.2), .position = {0.3, 2.5, 0.1}, .angular_damping = 2);
    run(world, 400);
    /* The hollow is a pyramid 0.5 m deep, with sides that rise by 1 in 2. */
    assert_at(shove_position(world, ball), 0, 1.5 + 0.2 * sqrt(1.25), 0, 0.005);
    shove_world_destroy(world);
}

TEST(a_cone_on_its_side_rolls_around_its_tip) {
    shove_world *world = ground_world();
    shove_pose pose = {.rotation = turn_about(0, 0, 1, 90 * DEGREES + atan(0.3))};
    pose.position = dquat_rotate(pose.rotation, (dvec3){0, -0.5, 0});
    /* It lies along +X with its tip at the origin, and turns about that line. */
    double height = -dquat_rotate(pose.rotation, (dvec3){0, 0.75, 0}).y;
    shove_id cone = SPAWN(world, .shape = shove_cone(world, 0.3, 1), .position = pose.position,
                          .rotation = pose.rotation, .angular_velocity = {3, 0, 0}, .velocity = {0, 0, 3 * height});
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        assert_at(pose_point(shove_object_pose(world, cone), (dvec3){0, 0.5, 0}), 0, 0, 0, 0.02);
    }
    assert_near(spin_of(world, cone), 3, 0.15);
    shove_world_destroy(world);
}

static void refuse_hull(const dvec3 *points, size_t count, const char *cause) {
    shove_world *world = empty_world();
    assert_null(shove_hull(world, points, count));
    assert_error_has(world, cause);
    shove_world_destroy(world);
}

TEST(a_hull_without_volume_is_refused_with_its_cause) {
    dvec3 copies[100];
    for (size_t i = 0; i < COUNT(copies); i++)
        copies[i] = (dvec3){1, 2, 3};
    refuse_hull((dvec3[]){{0, 0, 0}, {1, 0, 1}, {1, 1, 1}, {0, 1, 0}}, 4, "plane");
    refuse_hull((dvec3[]){{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}, 3, "line");
    refuse_hull(copies, COUNT(copies), "coincide");
}

TEST(a_thin_hull_and_one_with_needless_points_have_their_volumes_and_rest) {
    shove_world *world = ground_world();
    dvec3 plate[8], cube[8 + 6 * 50];
    dice random = {6};
    for (int i = 0; i < 8; i++) {
        cube[i] = (dvec3){i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5};
        plate[i] = dvec3_mul(cube[i], (dvec3){1, 0.001, 1});
    }
    for (size_t i = 8; i < COUNT(cube); i++) {
        cube[i] = roll_point(&random, 0.5);
        *(i % 3 == 0 ? &cube[i].x : i % 3 == 1 ? &cube[i].y : &cube[i].z) = i % 2 ? 0.5 : -0.5;
    }
    shove_id thin = SPAWN(world, .shape = shove_hull(world, plate, 8), .position = {3, 1, 0});
    shove_id full = SPAWN(world, .shape = shove_hull(world, cube, COUNT(cube)), .position = {0, 1, 0});
    assert_near(get(world, thin, "volume").number, 0.001, 1e-8);
    assert_near(get(world, full, "volume").number, 1, 1e-6);
    run(world, 120);
    assert_at(shove_position(world, thin), 3, 0.0005, 0, 0.002);
    assert_at(shove_position(world, full), 0, 0.5, 0, 0.002);
    shove_world_destroy(world);
}

TEST(a_stack_and_a_rolling_ball_do_the_same_far_from_the_origin) {
    const dvec3 origins[] = {{0, 0, 0}, {1e5, 0, 0}, {-57735.3, 57735.1, 57735.7}};
    dvec3 at_home[6];
    for (size_t o = 0; o < COUNT(origins); o++) {
        shove_world *world = awake_world(GRAVITY);
        WALL(world, 100, 2, 100, .position = dvec3_add(origins[o], (dvec3){0, -1, 0}));
        shove_id bodies[6];
        for (int i = 0; i < 5; i++)
            bodies[i] = BLOCK(world, 1, 1, 1, .position = dvec3_add(origins[o], (dvec3){0.03 * i, 0.51 + 1.01 * i, 0}));
        bodies[5] = SPAWN(world, .shape = shove_sphere(world, 0.5), .velocity = {3, 0, 1},
                          .position = dvec3_add(origins[o], (dvec3){2, 0.5, 2}));
        run(world, 600);
        for (int i = 0; i < 6; i++) {
            dvec3 place = dvec3_sub(shove_position(world, bodies[i]), origins[o]);
            at_home[i] = o ? at_home[i] : place;
            expect_below(distance(place, at_home[i]), 0.001, "origin %zu, body %d", o, i);
        }
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_lands_and_rests_on_every_other),
        cmocka_unit_test(every_shape_tumbles_to_sleep_on_every_flat_top),
        cmocka_unit_test(a_hexagonal_prism_stops_rocking_however_it_lands),
        cmocka_unit_test(a_cone_that_lands_on_its_base_stops_rocking_on_a_mesh),
        cmocka_unit_test(flat_topped_shapes_stack_without_creeping),
        cmocka_unit_test(a_ball_settles_in_the_hollow_of_a_moving_concave_mesh),
        cmocka_unit_test(a_cone_on_its_side_rolls_around_its_tip),
        cmocka_unit_test(a_hull_without_volume_is_refused_with_its_cause),
        cmocka_unit_test(a_thin_hull_and_one_with_needless_points_have_their_volumes_and_rest),
        cmocka_unit_test(a_stack_and_a_rolling_ball_do_the_same_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
