#include "collide/general/general.h"
#include "geometry/fixtures.h"

static const dquat upright = {0, 0, 0, 1};

static patch collide(const shove_shape *a, const shove_shape *b, transform pose) {
    patch result;
    collide_convex(shape_parts(a), shape_parts(b), pose, 0.02f, &result);
    return result;
}

static void check_pair(const shove_shape *a, const shove_shape *b, transform pose, double tolerance, uint64_t *seed) {
    oracle_body first = oracle_at(a, TRANSFORM_IDENTITY), second = oracle_at(b, pose);
    patch result = collide(a, b, pose);
    dvec3 normal = dvec3_from(result.normal);
    assert_near(dvec3_length(normal), 1, 1e-6);
    assert_near(result.gap, oracle_gap(&first, &second, normal), tolerance);
    assert_true((result.count > 0) == (result.gap <= 0.02f));
    if (!result.count)
        return;
    assert_below(oracle_widest_gap(&first, &second, normal, seed), result.gap + tolerance + 0.01 * fabsf(result.gap));
    if (result.gap < -shape_parts(a)->core_radius / 2)
        return; /* near the middle of a round shape, no one point is the deepest */
    float least = 1;
    for (uint32_t i = 0; i < result.count; i++) {
        dvec3 point = dvec3_from(result.points[i]);
        assert_below(oracle_point_gap(&second, point, reversed(normal), seed), 10 * tolerance);
        assert_below(oracle_point_gap(&first, dvec3_add_scaled(point, normal, -result.separations[i]), normal, seed),
                     5e-3 + 10 * tolerance);
        least = minf(least, result.separations[i]);
    }
    assert_near(least, result.gap, 1.3e-4);
}

static void patches_agree_with_a_search_over_directions(void **state) {
    (void)state;
    uint64_t seed = 1;
    const double sizes[] = {1, 1, 0.01, 400, 1};
    for (int round = 0; round < ROUNDS; round++) {
        double size_a = sizes[round % 5], size_b = sizes[round / 5 % 3];
        shove_shape *a = random_convex(&seed, size_a), *b = random_convex(&seed, size_b);
        dquat turn = round % 7 ? random_rotation(&seed) : upright;
        dvec3 position = dvec3_scale(random_direction(&seed), 2 * (size_a + size_b));
        patch afar;
        collide_convex(shape_parts(a), shape_parts(b), placed(position, turn), 1e4f, &afar);
        double gap = uniform(&seed, -0.1, 0.03) * lesser(size_a, size_b) * (round % 2 ? 1 : 0.001);
        position = dvec3_add_scaled(position, dvec3_from(afar.normal), gap - afar.gap);
        double tolerance = 2e-6 * (size_a + size_b);
        check_pair(a, b, placed(position, turn), tolerance, &seed);
        if (round % 10 == 0)
            check_pair(a, b, placed((dvec3){0, 0, 0}, turn), tolerance, &seed);
        shape_release(a);
        shape_release(b);
    }
}

static void a_wheel_touches_right_below_its_axle(void **state) {
    (void)state;
    shove_shape *floor = make_box(400, 1, 400), *wheel = make_cylinder(0.5, 0.05);
    for (int step = 0; step < 200; step++) {
        dquat turn = dquat_mul(turn_about((dvec3){1, 0, 0}, PI / 2), turn_about((dvec3){0, 1, 0}, step * 0.1));
        transform pose = placed((dvec3){step * 0.05, step % 2 ? 0.999 : 1.001, 0}, turn);
        patch result = collide(floor, wheel, pose);
        assert_int_equal(result.count, 2);
        assert_true(result.normal.x == 0 && result.normal.z == 0 && !result.grazing);
        assert_near(fabsf(result.points[0].z - result.points[1].z), 0.05, 1e-6);
        for (int i = 0; i < 2; i++) {
            assert_near(result.points[i].x, pose.position.x, 1e-6);
            assert_near(result.separations[i], pose.position.y - 1, 1e-6);
        }
    }
    shape_release(floor);
    shape_release(wheel);
}

static void a_standing_cylinder_keeps_four_points_round_its_axis(void **state) {
    (void)state;
    uint64_t seed = 2;
    shove_shape *bases[] = {make_box(400, 1, 400), make_cylinder(0.3, 1), make_cylinder(1, 1)};
    shove_shape *can = make_cylinder(0.3, 1);
    for (int base = 0; base < 3; base++) {
        for (int round = 0; round < 50; round++) {
            dquat turn = turn_about(random_direction(&seed), round ? 1e-5 : 0);
            patch result = collide(bases[base], can, placed((dvec3){0, round % 2 ? 0.9995 : 1, 0}, turn));
            assert_int_equal(result.count, 4);
            assert_near(result.normal.y, 1, 1e-6);
            assert_false(result.grazing);
            vec3 sum = {0, 0, 0};
            for (int i = 0; i < 4; i++) {
                assert_near(hypotf(result.points[i].x, result.points[i].z), 0.3, 0.01);
                sum = vec3_add(sum, result.points[i]);
            }
            assert_below(hypotf(sum.x, sum.z) / 4, 0.05);
        }
        shape_release(bases[base]);
    }
    shape_release(can);
}

static void logs_lie_side_by_side_on_two_points(void **state) {
    (void)state;
    shove_shape *log = make_cylinder(0.2, 2);
    for (int round = 0; round < 20; round++) {
        double apart = round % 2 ? 0.399 : 0.401;
        dvec3 toward = {cos(round), 0, sin(round)};
        patch result = collide(log, log, placed(dvec3_add_scaled((dvec3){0, 0.5, 0}, toward, apart), upright));
        assert_int_equal(result.count, 2);
        assert_near(fabsf(result.points[0].y - result.points[1].y), 1.5, 1e-4);
        assert_below(dvec3_length(dvec3_sub(dvec3_from(result.normal), toward)), 1e-3);
    }
    shape_release(log);
}

static void only_a_sliver_at_both_rims_grazes(void **state) {
    (void)state;
    shove_shape *tile = make_box(2, 2, 2), *can = make_cylinder(0.3, 1);
    assert_true(collide(tile, can, placed((dvec3){1.31, 1.4995, 0}, upright)).grazing);
    assert_true(collide(tile, can, placed((dvec3){1.31, 1.5005, 0}, upright)).grazing);
    assert_false(collide(tile, can, placed((dvec3){1.31, 1.49, 0}, upright)).grazing);
    assert_false(collide(tile, can, placed((dvec3){1.2, 1.4995, 0}, upright)).grazing);
    shape_release(tile);
    shape_release(can);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_agree_with_a_search_over_directions),
        cmocka_unit_test(a_wheel_touches_right_below_its_axle),
        cmocka_unit_test(a_standing_cylinder_keeps_four_points_round_its_axis),
        cmocka_unit_test(logs_lie_side_by_side_on_two_points),
        cmocka_unit_test(only_a_sliver_at_both_rims_grazes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
