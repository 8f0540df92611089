/* Choosing a few contact points from many. */
#include "collide/patch.h"
#include "support/scene.h"

enum { MOST_POINTS = 40, ROUNDS = 3000 };

/* The greatest area of a quadrilateral or triangle with its corners among the points, seen along Y. */
static double widest_area(const vec3 *points, uint32_t count) {
    double widest = 0;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++) {
            double left = 0, right = 0;
            for (uint32_t c = 0; c < count; c++) {
                double area = vec3_cross(vec3_sub(points[b], points[a]), vec3_sub(points[c], points[a])).y / 2;
                left = fmax(left, area);
                right = fmin(right, area);
            }
            widest = fmax(widest, left - right);
        }
    return widest;
}

static uint32_t scatter(dice *random, contact_point *points, double unevenness) {
    uint32_t count = 1 + roll_index(random, MOST_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        dvec3 place = dvec3_mul(roll_point(random, 1), (dvec3){1, unevenness, 0.5});
        points[i] = (contact_point){vec3_from(place), {0, 1, 0}, (float)place.y};
    }
    return count;
}

TEST(reduction_keeps_the_deepest_point_and_invents_none) {
    dice random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        contact_point points[MOST_POINTS];
        uint32_t count = scatter(&random, points, roll_magnitude(&random, 1e-5, 0.1)), matches = 0;
        patch kept = {.normal = {0, 1, 0}};
        patch_reduce(&kept, points, count);
        assert_in_range(kept.count, 1, PATCH_POINTS);
        double deepest = 1, deepest_kept = 1;
        for (uint32_t i = 0; i < count; i++) {
            int copies = 0;
            for (uint32_t k = 0; k < kept.count; k++)
                copies += distance(dvec3_from(kept.points[k]), dvec3_from(points[i].point)) == 0 &&
                          kept.separations[k] == points[i].separation;
            matches += copies == 1;
            deepest = fmin(deepest, points[i].separation);
            deepest_kept = copies ? fmin(deepest_kept, points[i].separation) : deepest_kept;
        }
        assert_int_equal(matches, kept.count);
        assert_below(deepest_kept, deepest + 1e-4);
    }
}

TEST(a_level_patch_keeps_at_least_half_of_the_widest_area) {
    dice random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        contact_point points[MOST_POINTS];
        vec3 places[MOST_POINTS];
        uint32_t count = scatter(&random, points, 0);
        for (uint32_t i = 0; i < count; i++)
            places[i] = points[i].point;
        patch kept = {.normal = {0, 1, 0}};
        patch_reduce(&kept, points, count);
        /* A sliver may be taken for a line. */
        assert_above(widest_area(kept.points, kept.count), widest_area(places, count) / 2 - 0.005);
    }
}

TEST(a_grid_gives_its_corners_a_row_its_ends_and_copies_one_point) {
    const struct {
        int columns, rows;
        uint32_t kept;
        double area;
    } cases[] = {{5, 5, 4, 16}, {25, 1, 2, 0}, {1, 1, 1, 0}};
    for (size_t c = 0; c < COUNT(cases); c++) {
        contact_point points[25];
        for (int i = 0; i < 25; i++) {
            int shuffled = (7 * i + 12) % 25, row = shuffled / cases[c].columns % cases[c].rows;
            points[i] = (contact_point){{(float)(shuffled % cases[c].columns), 0, (float)row}, {0, 1, 0}, 0};
        }
        patch kept = {.normal = {0, 1, 0}};
        patch_reduce(&kept, points, 25);
        assert_int_equal(kept.count, cases[c].kept);
        assert_near(widest_area(kept.points, kept.count), cases[c].area, 0);
        if (kept.count == 2)
            assert_near(fabsf(kept.points[0].x - kept.points[1].x), 24, 0);
        patch_reduce(&kept, points, 0);
        assert_int_equal(kept.count, 0);
    }
}

TEST(points_cluster_by_normal_with_the_deepest_first) {
    const vec3 normals[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    for (uint32_t capacity = 1; capacity <= 4; capacity++) {
        dice random = {capacity};
        contact_point points[30];
        for (int i = 0; i < 30; i++) {
            vec3 normal = vec3_add(normals[i % 3], vec3_from(roll_point(&random, 0.01)));
            points[i] =
                (contact_point){vec3_from(roll_point(&random, 1)), vec3_unit_or(normal, normal), -0.01f * (i % 3)};
        }
        patch patches[4];
        uint32_t count = patch_cluster(points, 30, 0, patches, capacity);
        assert_int_equal(count, capacity < 3 ? capacity : 3);
        for (uint32_t i = 0; i < count; i++) {
            assert_above(vec3_dot(patches[i].normal, normals[2 - i]), 0.999);
            assert_in_range(patches[i].count, 3, PATCH_POINTS);
            for (uint32_t k = 0; k < patches[i].count; k++)
                assert_near(patches[i].separations[k], -0.01 * (2 - i), 1e-8);
        }
    }
}

TEST(merged_points_of_a_ball_stay_under_its_centre) {
    vec3 leaning = {sinf(0.03f), cosf(0.03f), 0};
    contact_point points[] = {{{0, -2, 0}, {0, 1, 0}, -0.001f}, {vec3_scale(leaning, -2), leaning, 0}};
    patch patches[2];
    assert_int_equal(patch_cluster(points, 2, 2, patches, 2), 1);
    assert_int_equal(patches[0].count, 1);
    assert_at(dvec3_from(patches[0].points[0]), 0, -2, 0, 1e-6);
}

/* A crate on a hilltop: four points bear it, and the ground falls away to its corners. */
TEST(no_point_that_bears_is_dropped_for_one_that_hovers) {
    dice random = {9};
    for (int round = 0; round < 300; round++) {
        contact_point given[8], points[8];
        for (int i = 0; i < 8; i++) {
            double half = i < 4 ? 0.1 : 0.3, shift = i < 4 ? 0 : 0.12;
            double gap = i < 4 ? roll(&random, -4e-4, 0) : roll(&random, 0.005, 0.02);
            points[i] = given[i] = (contact_point){
                vec3_from((dvec3){(i & 1 ? half : -half) + shift, gap, i & 2 ? half : -half}), {0, 1, 0}, (float)gap};
        }
        patch patches[4];
        uint32_t count = patch_cluster(points, 8, 0, patches, 4), kept = 0;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < patches[i].count; k++)
                for (int bearer = 0; bearer < 4; bearer++)
                    kept |= (uint32_t)(vec3_length(vec3_sub(patches[i].points[k], given[bearer].point)) == 0) << bearer;
        assert_int_equal(kept, 15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reduction_keeps_the_deepest_point_and_invents_none),
        cmocka_unit_test(a_level_patch_keeps_at_least_half_of_the_widest_area),
        cmocka_unit_test(a_grid_gives_its_corners_a_row_its_ends_and_copies_one_point),
        cmocka_unit_test(points_cluster_by_normal_with_the_deepest_first),
        cmocka_unit_test(merged_points_of_a_ball_stay_under_its_centre),
        cmocka_unit_test(no_point_that_bears_is_dropped_for_one_that_hovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
