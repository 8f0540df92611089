/* Events, the interaction table and queries. */
#include "physics/conformance/suite.h"

static void a_touch_comes_once_with_its_impulse(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id wall = WALL(world, 1, 9, 9, .position = {2.53, 0, 0});
    shove_id ball = BALL(world, 0.5, .mass = 2, .velocity = {3, 0, 0}, .restitution = 1);
    shove_event touch = run_until(world, 60, SHOVE_TOUCH);
    assert_true((touch.a == wall && touch.b == ball) || (touch.a == ball && touch.b == wall));
    assert_at(touch.normal, touch.a == ball ? 1 : -1, 0, 0, 1e-4);
    assert_at(touch.point, 2.03, 0, 0, 3 * STEP);
    assert_share(touch.impulse, 2 * 2 * 3, tested->share);
    finish(world);

    world = ground();
    set(world, SHOVE_THE_WORLD, "sleep", shove_boolean(false));
    BLOCK(world, 1, 1, 1, .position = {0, 1, 0});
    assert_int_equal(run_counting(world, 200, SHOVE_TOUCH), 1);
    finish(world);
}

static void a_sensor_reports_and_never_blocks(void **state) {
    (void)state;
    const double speeds[] = {3, 300};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        shove_world *world = space();
        shove_id ball = BALL(world, 0.1, .velocity = {speeds[i], 0, 0});
        shove_id gate = WALL(world, 0.1, 4, 4, .position = {2, 0, 0}, .sensor = true);
        shove_event enter = run_until(world, 60, SHOVE_ENTER), leave = run_until(world, 20, SHOVE_LEAVE);
        assert_true(enter.a == gate && enter.b == ball && leave.a == gate && leave.b == ball);
        assert_near((double)enter.step, ceil(1.85 / speeds[i] / STEP), 1);
        assert_near(speed_of(world, ball), speeds[i], 1e-3);
        assert_int_equal(run_counting(world, 20, SHOVE_ENTER), 0);
        finish(world);
    }
}

/* A prism of five sides about the origin, as a closed mesh. */
static const shove_shape *tent(shove_world *world, double half) {
    shove_vec3 corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = (shove_vec3){i < 3 ? -half : half, i % 3 ? -half : half, i % 3 ? (2 * (i % 3) - 3) * half : 0};
    const uint32_t triangles[] = {0, 1, 2, 3, 5, 4, 0, 3, 4, 0, 4, 1, 1, 4, 5, 1, 5, 2, 2, 5, 3, 2, 3, 0};
    return shove_mesh(world, corners, 6, triangles, 8);
}

static const shove_shape *small_shape(shove_world *world, int which) {
    return which == 0 ? shove_sphere(world, 0.1) : which == 1 ? shove_cylinder(world, 0.1, 0.2) : tent(world, 0.1);
}

/* The small one is wholly inside from 1.05 to 1.95 s, or from the start. */
static void a_closed_mesh_has_an_inside_for_sensors(void **state) {
    (void)state;
    const struct {
        shove_mobility large, small;
        bool large_senses;
    } cases[] = {{SHOVE_ANCHORED, SHOVE_RIGID, true},
                 {SHOVE_SCRIPTED, SHOVE_ANCHORED, true},
                 {SHOVE_RIGID, SHOVE_RIGID, true},
                 {SHOVE_RIGID, SHOVE_ANCHORED, false},
                 {SHOVE_SCRIPTED, SHOVE_ANCHORED, false}};
    for (size_t i = 0; i < 6 * COUNT(cases); i++) {
        shove_world *world = space();
        bool senses = cases[i / 6].large_senses, starts_inside = i % 2;
        double pace = cases[i / 6].large == SHOVE_ANCHORED ? 0 : -2;
        SPAWN(world, .shape = tent(world, 1), .mobility = cases[i / 6].large, .sensor = senses,
              .velocity = {pace, 0, 0});
        SPAWN(world, .shape = small_shape(world, (int)(i / 2 % 3)), .mobility = cases[i / 6].small, .sensor = !senses,
              .position = {starts_inside ? 0 : -3, -0.3, 0.1}, .velocity = {2 + pace, 0, 0});
        assert_near((double)run_until(world, 60, SHOVE_ENTER).step, starts_inside ? 1 : 58, 1.5);
        assert_near((double)run_until(world, 90, SHOVE_LEAVE).step, starts_inside ? 34 : 124, 1.5);
        assert_int_equal(run_counting(world, 30, SHOVE_ENTER), 0);
        finish(world);
    }
}

static void an_anchored_closed_mesh_is_a_room_and_a_loose_one_is_solid(void **state) {
    (void)state;
    for (int loose = 0; loose < 2; loose++) {
        shove_world *world = space();
        SPAWN(world, .shape = tent(world, 1), .mobility = loose ? SHOVE_RIGID : SHOVE_ANCHORED);
        shove_hit hit = {0};
        size_t count = 0;
        shove_pose pose = {{0.1, -0.7, 0}, {0, 0, 0, 1}};
        assert_ok(shove_overlap(world, shove_sphere(world, 0.1), pose, NULL, &hit, 1, &count));
        assert_int_equal(count, loose);
        assert_at(dvec3_scale(hit.normal, hit.distance), 0, -0.4 * loose, 0, 1e-5);
        BALL(world, 0.1, .position = pose.position, .sensor = true);
        assert_int_equal(run_counting(world, 3, SHOVE_ENTER), loose);
        finish(world);
    }
}

static void a_sleeper_stays_in_a_sensor_until_removed(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id crate = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
    run(world, 90);
    WALL(world, 4, 4, 4, .sensor = true);
    assert_int_equal(run_counting(world, 3, SHOVE_ENTER), 1); /* and not the floor */
    assert_int_equal(run_counting(world, 90, SHOVE_LEAVE), 0);
    assert_true(shove_is_asleep(world, crate));
    assert_ok(shove_remove(world, crate));
    assert_int_equal(run_until(world, 1, SHOVE_LEAVE).b, crate);
    finish(world);
}

static void a_moving_sensor_finds_what_stands_still(void **state) {
    (void)state;
    shove_world *world = space();
    const shove_shape *ball = shove_sphere(world, 0.3);
    const shove_part_def parts[] = {SHOVE_PART(.shape = ball, .position = {0, 5, 0}),
                                    SHOVE_PART(.shape = ball, .sensor = true)};
    SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = shove_compound(world, parts, 2), .velocity = {2, 0, 0});
    shove_id post = WALL(world, 1, 1, 1, .position = {2, 0, 0});
    shove_event enter = run_until(world, 60, SHOVE_ENTER);
    assert_true(enter.b == post && enter.part_a == 1);
    assert_int_equal(run_counting(world, 90, SHOVE_LEAVE), 1);
    finish(world);
}

static void classes_ignore_notify_or_push_one_way(void **state) {
    (void)state;
    const struct {
        shove_response response;
        double struck_speed;
        int enters;
    } cases[] = {{SHOVE_IGNORE, 0, 0}, {SHOVE_NOTIFY, 0, 1}, {SHOVE_ONE_WAY, 4, 0}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        shove_world *world = space();
        assert_ok(shove_interact(world, "ram", "leaf", cases[i / 2].response));
        shove_id leaf = i % 2 ? BALL(world, 0.5, .class_name = "leaf", .position = {3, 0, 0}) : 0;
        shove_id ram = BALL(world, 0.5, .class_name = "ram", .mass = 1, .velocity = {2, 0, 0}, .restitution = 1);
        leaf = leaf ? leaf : BALL(world, 0.5, .class_name = "leaf", .position = {3, 0, 0});
        assert_int_equal(run_counting(world, 150, SHOVE_ENTER), cases[i / 2].enters);
        assert_at(shove_velocity(world, ram), 2, 0, 0, 1e-4);
        assert_at(shove_velocity(world, leaf), cases[i / 2].struck_speed, 0, 0, 0.05);
        finish(world);
    }
}

static void a_new_rule_reaches_sleepers(void **state) {
    (void)state;
    shove_world *world = ground();
    WALL(world, 2, 0.2, 2, .class_name = "hatch", .position = {0, 2, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .class_name = "crate", .position = {0, 2.6, 0});
    run(world, 90);
    assert_true(shove_is_asleep(world, crate));
    assert_ok(shove_interact(world, "hatch", "crate", SHOVE_IGNORE));
    run(world, 120);
    assert_near(height_of(world, crate), 0.5, tested->rest);
    finish(world);
}

static void casts_find_the_nearest(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id wall = WALL(world, 2, 9, 9, .position = {10, 0, 0});
    shove_id ball = BALL(world, 1, .position = {5, -6, 0}, .velocity = {0, 6, 0});
    shove_id zone = WALL(world, 1, 1, 1, .position = {2, 0, 0}, .sensor = true);
    const shove_vec3 from = {0, 0, 0}, east = {1, 0, 0};
    shove_hit hit;
    assert_ok(shove_cast_ray(world, from, east, 20, NULL, &hit));
    assert_int_equal(hit.object, wall);
    assert_at(hit.point, 9, 0, 0, 1e-4);
    assert_at(hit.normal, -1, 0, 0, 1e-4);
    run(world, 60);
    assert_ok(shove_cast_ray(world, from, east, 20, NULL, &hit));
    assert_int_equal(hit.object, ball);
    assert_near(hit.distance, 4, 1e-3);
    assert_ok(shove_cast_ray(world, from, east, 3.9, NULL, &hit));
    assert_int_equal(hit.object, SHOVE_NO_ID);
    assert_ok(shove_cast_ray(world, from, east, 20, &SHOVE_FILTER(.sensors = true), &hit));
    assert_int_equal(hit.object, zone);
    assert_ok(shove_cast_shape(world, shove_box(world, 1, 1, 1), (shove_pose){from, turn_about(0, 1, 0, HALF_TURN / 4)},
                               east, 20, &SHOVE_FILTER(.ignore = ball), &hit));
    assert_near(hit.distance, 9 - sqrt(0.5), 1e-3);
    assert_ok(shove_set_pose(world, ball, (shove_pose){{0, 0, 30}, {0, 0, 0, 1}}));
    assert_ok(shove_cast_ray(world, from, (shove_vec3){0, 0, 1}, 50, NULL, &hit));
    assert_near(hit.distance, 29, 1e-3);
    finish(world);
}

static void overlaps_find_all_as_bodies_come_and_go(void **state) {
    (void)state;
    shove_world *world = space();
    const shove_shape *probe = shove_box(world, 19.5, 1, 1);
    shove_id ids[300];
    shove_hit hits[16];
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 300; i++)
            ids[i] = BALL(world, 0.5, .position = {2 * i, 0.9, 0}, .mobility = i % 2 ? SHOVE_ANCHORED : SHOVE_RIGID);
        run(world, 20 * round);
        size_t count = 0;
        assert_ok(shove_overlap(world, probe, (shove_pose){{101, 0, 0}, {0, 0, 0, 1}}, NULL, hits, 16, &count));
        assert_int_equal(count, 10); /* at 92 to 110 */
        assert_near(hits[0].distance, 0.1, 1e-4);
        assert_at(hits[0].normal, 0, -1, 0, 1e-3);
        for (int i = 0; i < 300; i++)
            assert_ok(shove_remove(world, ids[i]));
    }
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_comes_once_with_its_impulse),
        cmocka_unit_test(a_sensor_reports_and_never_blocks),
        cmocka_unit_test(a_closed_mesh_has_an_inside_for_sensors),
        cmocka_unit_test(an_anchored_closed_mesh_is_a_room_and_a_loose_one_is_solid),
        cmocka_unit_test(a_sleeper_stays_in_a_sensor_until_removed),
        cmocka_unit_test(a_moving_sensor_finds_what_stands_still),
        cmocka_unit_test(classes_ignore_notify_or_push_one_way),
        cmocka_unit_test(a_new_rule_reaches_sleepers),
        cmocka_unit_test(casts_find_the_nearest),
        cmocka_unit_test(overlaps_find_all_as_bodies_come_and_go),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
