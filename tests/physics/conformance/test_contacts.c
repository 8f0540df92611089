/* Shapes, surfaces and sleep. */
#include "physics/conformance/suite.h"

static const shove_shape *sheet(shove_world *world, bool face_up) {
    const shove_vec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    const uint32_t up[] = {0, 1, 2, 0, 2, 3}, down[] = {0, 2, 1, 0, 3, 2};
    return shove_mesh(world, corners, 4, face_up ? up : down, 2);
}

static const shove_shape *field(shove_world *world) {
    static const double level[41 * 41];
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = level, .columns = 41,
                                                  .rows = 41, .size = {40, 1, 40}));
}

static void a_stack_of_three_rests(void **state) {
    (void)state;
    shove_world *world = ground();
    set(world, SHOVE_THE_WORLD, "sleep", shove_boolean(false));
    shove_id boxes[3];
    for (int i = 0; i < 3; i++)
        boxes[i] = BLOCK(world, 1, 1, 1, .position = {0, 0.5 + i, 0});
    double mean_speed = 0;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        mean_speed += speed_of(world, boxes[2]) / 600;
    }
    assert_below(mean_speed, tested->tremor);
    for (int i = 0; i < 3; i++) {
        assert_at(shove_position(world, boxes[i]), 0, 0.5 + i, 0, (i + 1) * tested->rest);
        assert_false(shove_is_asleep(world, boxes[i]));
    }
    finish(world);
}

/* Each of these has its lowest point 0.25 m below its origin. */
static void drop_every_shape(shove_world *world) {
    shove_vec3 cube[8];
    for (int i = 0; i < 8; i++)
        cube[i] = (shove_vec3){i & 1 ? 0.25 : -0.25, i & 2 ? 0.25 : -0.25, i & 4 ? 0.25 : -0.25};
    const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                              2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const shove_shape *box = shove_box(world, 0.5, 0.5, 0.5), *ball = shove_sphere(world, 0.25);
    const shove_part_def pair[] = {SHOVE_PART(.shape = box, .position = {-0.3, 0, 0}),
                                   SHOVE_PART(.shape = ball, .position = {0.3, 0, 0})};
    const shove_part_def lying =
        SHOVE_PART(.shape = shove_capsule(world, 0.25, 0.8), .rotation = turn_about(0, 0, 1, HALF_TURN / 2));
    const shove_part_def squashed = SHOVE_PART(.shape = ball, .scale = {2, 1, 2});
    const shove_shape *shapes[] = {ball,
                                   box,
                                   shove_wedge(world, 0.5, 0.5, 0.5),
                                   shove_cylinder(world, 0.3, 0.5),
                                   shove_cone(world, 0.3, 0.5),
                                   shove_hull(world, cube, 8),
                                   shove_mesh(world, cube, 8, faces, 12),
                                   shove_compound(world, pair, 2),
                                   shove_compound(world, &lying, 1),
                                   shove_compound(world, &squashed, 1)};
    shove_id ids[COUNT(shapes)];
    for (size_t i = 0; i < COUNT(shapes); i++)
        ids[i] = SPAWN(world, .shape = shapes[i], .position = {2.1 * (double)i - 10, 0.5, 0.3});
    run(world, 180);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        shove_vec3 at = shove_position(world, ids[i]);
        bool in_place = fabs(at.y - 0.25) < tested->rest && hypot(at.x - (2.1 * (double)i - 10), at.z - 0.3) < 0.03;
        if (!in_place || !shove_is_asleep(world, ids[i]))
            fail_msg("shape %zu is at %g, %g, %g, moving at %g", i, at.x, at.y, at.z, speed_of(world, ids[i]));
    }
    finish(world);
}

static void every_shape_rests_on_a_box(void **state) {
    (void)state;
    drop_every_shape(ground());
}

static void every_shape_rests_on_either_side_of_a_mesh(void **state) {
    (void)state;
    for (int face_up = 0; face_up < 2; face_up++) {
        shove_world *world = air();
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = sheet(world, face_up));
        drop_every_shape(world);
    }
}

static void every_shape_rests_on_a_heightfield(void **state) {
    (void)state;
    shove_world *world = air();
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = field(world));
    drop_every_shape(world);
}

static void sliding_over_seams_is_smooth(void **state) {
    (void)state;
    shove_world *world = air();
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = field(world), .friction = 0);
    shove_id ids[] = {BLOCK(world, 0.5, 0.5, 0.5, .position = {-9, 0.25, 0.3}, .velocity = {5, 0, 0}),
                      BALL(world, 0.25, .position = {-9, 0.25, 4.3}, .velocity = {5, 0, 0})};
    run(world, 180);
    for (size_t i = 0; i < COUNT(ids); i++) {
        assert_at(shove_velocity(world, ids[i]), 5, 0, 0, 0.05);
        assert_share(shove_position(world, ids[i]).x + 9, 15, 0.01);
    }
    finish(world);
}

static void rolling_over_tiles_is_smooth(void **state) {
    (void)state;
    shove_world *world = air();
    for (int i = 0; i < 20; i++)
        WALL(world, 2.03, 1, 9, .position = {2.03 * i, -0.5, 0});
    shove_id ids[] = {
        BALL(world, 0.25, .position = {0, 0.25, 2}, .velocity = {20, 0, 0}, .angular_velocity = {0, 0, -80}),
        SPAWN(world, .shape = shove_cylinder(world, 0.25, 0.2), .position = {0, 0.25, -2},
              .rotation = turn_about(1, 0, 0, HALF_TURN / 2), .velocity = {20, 0, 0}, .angular_velocity = {0, 0, -80})};
    for (int step = 0; step < 110; step++) {
        run(world, 1);
        for (size_t i = 0; i < COUNT(ids); i++)
            assert_below(shove_velocity(world, ids[i]).y, 0.05);
    }
    for (size_t i = 0; i < COUNT(ids); i++)
        assert_share(shove_velocity(world, ids[i]).x, 20, 0.01);
    finish(world);
}

/* It slides v^2 / 2 mu g, less half a step's travel for a first-order step. */
static void friction_is_coulombs_in_every_direction(void **state) {
    (void)state;
    const struct {
        double heading, friction;
        shove_combine mode;
        double pair;
    } cases[] = {{0, 0.15, SHOVE_COMBINE_DEFAULT, 0.3}, {0.8, 0.15, SHOVE_COMBINE_DEFAULT, 0.3},
                 {2, 0.2, SHOVE_COMBINE_AVERAGE, 0.4},  {3, 0.2, SHOVE_COMBINE_MINIMUM, 0.2},
                 {4, 0.5, SHOVE_COMBINE_MULTIPLY, 0.3}, {5, 0.1, SHOVE_COMBINE_MAXIMUM, 0.6}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = ground();
        shove_vec3 way = {cos(cases[i].heading), 0, sin(cases[i].heading)};
        shove_id id = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}, .velocity = dvec3_scale(way, 6),
                            .friction = cases[i].friction, .friction_combine = cases[i].mode);
        run(world, 240);
        double expected = 36 / (2 * cases[i].pair * GRAVITY);
        assert_at(shove_position(world, id), expected * way.x, 0.1, expected * way.z, expected * tested->share);
        finish(world);
    }
}

static void friction_holds_on_a_gentle_slope(void **state) {
    (void)state;
    shove_world *world = ground();
    set(world, SHOVE_THE_WORLD, "gravity", shove_vector(GRAVITY * sin(0.45), -GRAVITY * cos(0.45), 0));
    shove_id held = BLOCK(world, 1, 0.2, 1, .position = {0, 0.1, 0}); /* tan 0.45 is 0.48 */
    shove_id ball = BALL(world, 0.5, .position = {0, 0.5, 5});
    run(world, 120);
    assert_at(shove_position(world, held), 0, 0.1, 0, 0.005);
    assert_share(shove_velocity(world, ball).x, 2 * GRAVITY * sin(0.45) * 5 / 7, tested->share);
    finish(world);
}

static void a_ball_rebounds_by_its_restitution(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id lively = BALL(world, 0.25, .position = {0, 4.25, 0}, .restitution = 0.8);
    shove_id dead = BALL(world, 0.25, .position = {3, 4.25, 0});
    run(world, 60);
    double top = 0, hop = 0;
    for (int i = 0; i < 70; i++) {
        run(world, 1);
        top = fmax(top, height_of(world, lively) - 0.25);
        hop = fmax(hop, height_of(world, dead) - 0.25);
    }
    assert_share(top, 4 * 0.8 * 0.8, tested->bounce);
    assert_below(hop, 0.005);
    finish(world);
}

/* Its contacts begin before it touches, which must not blunt the bounce. */
static void a_marble_rebounds_by_its_restitution(void **state) {
    (void)state;
    for (int phase = 0; phase < 8; phase++) {
        shove_world *world = space();
        WALL(world, 1, 1, 1, .position = {0, -0.5, 0});
        shove_id id =
            BALL(world, 0.008, .position = {0, 0.1 + 0.004 * phase, 0}, .velocity = {0, -2, 0}, .restitution = 0.8);
        run(world, 10);
        assert_share(shove_velocity(world, id).y, 1.6, tested->share);
        finish(world);
    }
}

static void a_collision_keeps_momentum(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id light = BALL(world, 0.5, .mass = 1, .velocity = {4, 0, 0}, .restitution = 1);
    shove_id heavy = BALL(world, 0.5, .mass = 3, .position = {4, 0, 0});
    run(world, 70);
    assert_at(shove_velocity(world, light), -2, 0, 0, 0.02);
    assert_at(shove_velocity(world, heavy), 2, 0, 0, 0.02);
    finish(world);
}

static void a_belt_carries(void **state) {
    (void)state;
    shove_world *world = air();
    WALL(world, 40, 1, 40, .rotation = turn_about(0, 1, 0, HALF_TURN / 2), .surface_velocity = {2, 0, 1});
    shove_id parcel = BLOCK(world, 0.5, 0.5, 0.5, .position = {0, 0.75, 0});
    run(world, 120);
    assert_at(shove_velocity(world, parcel), 1, 0, -2, 0.02);
    finish(world);
}

static void a_bullet_stops_at_a_thin_wall(void **state) {
    (void)state;
    shove_world *world = space();
    WALL(world, 0.02, 9, 9, .position = {10, 0, 0});
    shove_id ids[] = {BALL(world, 0.05, .velocity = {200, 0, 0}),
                      BLOCK(world, 0.1, 0.1, 0.1, .position = {0, 2, 0}, .velocity = {200, 0, 0})};
    run(world, 10);
    for (size_t i = 0; i < COUNT(ids); i++)
        assert_below(shove_position(world, ids[i]).x, 10);
    finish(world);
}

static void heavy_light_and_distant_bodies_rest(void **state) {
    (void)state;
    shove_world *world = air();
    WALL(world, 40, 1, 40, .position = {1e6, -0.5, 0});
    shove_id ids[] = {BLOCK(world, 1, 1, 1, .position = {1e6, 0.6, 0}, .mass = 1e9),
                      BLOCK(world, 1, 1, 1, .position = {1e6, 0.6, 3}, .mass = 1e-6)};
    run(world, 90);
    for (int i = 0; i < 2; i++)
        assert_at(shove_position(world, ids[i]), 1e6, 0.5, 3 * i, tested->rest);
    finish(world);
}

static void sleepers_wake_when_disturbed(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id low = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}),
             high = BLOCK(world, 1, 1, 1, .position = {0, 1.5, 0});
    shove_id apart = BLOCK(world, 1, 1, 1, .position = {9, 0.5, 0});
    run(world, 90);
    assert_true(shove_is_asleep(world, low) && shove_is_asleep(world, high));
    assert_int_equal(shove_last_profile(world)->awake_bodies, 0);
    shove_id ball = BALL(world, 0.2, .position = {-1.5, 0.6, 0}, .velocity = {6, 0, 0});
    run_until(world, 30, SHOVE_TOUCH);
    assert_false(shove_is_asleep(world, high));
    assert_true(shove_is_asleep(world, apart));
    assert_ok(shove_remove(world, ball));
    run(world, 120);
    assert_true(shove_is_asleep(world, high));
    assert_ok(shove_remove(world, low));
    run(world, 120);
    assert_near(height_of(world, high), 0.5, tested->rest);
    assert_ok(
        shove_set_pose(world, shove_find(world, SHOVE_KIND_OBJECT, "floor"), (shove_pose){{0, -1.5, 0}, {0, 0, 0, 1}}));
    run(world, 120);
    assert_near(height_of(world, apart), -0.5, tested->rest);
    set(world, apart, "scale", shove_vector(1, 0.5, 1));
    run(world, 120);
    assert_near(height_of(world, apart), -0.75, tested->rest);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_of_three_rests),
        cmocka_unit_test(every_shape_rests_on_a_box),
        cmocka_unit_test(every_shape_rests_on_either_side_of_a_mesh),
        cmocka_unit_test(every_shape_rests_on_a_heightfield),
        cmocka_unit_test(sliding_over_seams_is_smooth),
        cmocka_unit_test(rolling_over_tiles_is_smooth),
        cmocka_unit_test(friction_is_coulombs_in_every_direction),
        cmocka_unit_test(friction_holds_on_a_gentle_slope),
        cmocka_unit_test(a_ball_rebounds_by_its_restitution),
        cmocka_unit_test(a_marble_rebounds_by_its_restitution),
        cmocka_unit_test(a_collision_keeps_momentum),
        cmocka_unit_test(a_belt_carries),
        cmocka_unit_test(a_bullet_stops_at_a_thin_wall),
        cmocka_unit_test(heavy_light_and_distant_bodies_rest),
        cmocka_unit_test(sleepers_wake_when_disturbed),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
