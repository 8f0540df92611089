/* Box casts by separating axes, against the general method. */
#include "collide/queries/box_cast.h"
#include "geometry/build.h"
#include "support/scene.h"

static uint64_t seed = 1;

static double uniform(double low, double high) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(seed >> 11) / 0x1p53;
}

static dvec3 any_vector(double low, double high) {
    double x = uniform(low, high), y = uniform(low, high);
    return (dvec3){x, y, uniform(low, high)};
}

static shove_shape *any_shape(bool is_box) {
    static const shove_allocator plain = {0};
    dvec3 points[30];
    for (size_t i = 0; i < COUNT(points); i++)
        points[i] = any_vector(-0.5, 0.7);
    shape_def def = {is_box ? SHAPE_BOX : SHAPE_HULL, .size = any_vector(0.1, 1.5), .points = points};
    def.point_count = (size_t)uniform(6, 30);
    shove_shape *shape = NULL;
    shape_error error;
    assert_ok(shape_create(&plain, &def, &shape, &error));
    return shape;
}

/* Some are square to the target, or very nearly so. */
static affine_map any_place(int round) {
    dvec3 lean = dvec3_scale(any_vector(-1, 1), round % 5 == 0 ? 0 : round % 5 == 1 ? 1e-5 : 2);
    return (affine_map){linear_from_rotation((dquat){lean.x, lean.y, lean.z, 1}), any_vector(-1.5, 1.5)};
}

static void check_hit(const convex *target, convex box, dvec3 direction, separation hit, separation general) {
    double closing = -dvec3_dot(general.normal, direction);
    assert_near(hit.distance * closing, general.distance * closing, 2e-5);
    box.place.origin = dvec3_add_scaled(box.place.origin, direction, hit.distance);
    box.center = box.place.origin;
    separation least;
    convex_separation(target, &box, 1e300, &least);
    dvec3 deepest = convex_support(&box, reversed(hit.normal));
    assert_near(dvec3_dot(hit.normal, dvec3_sub(deepest, convex_support(target, hit.normal))), least.distance, 3e-5);
    convex speck = convex_from_triangle((vec3[]){vec3_from(hit.on_a), vec3_from(hit.on_a), vec3_from(hit.on_a)}, NULL);
    convex_separation(target, &speck, 1e300, &least);
    assert_near(least.distance, 0, 2e-5);
}

TEST(what_it_settles_agrees_with_the_general_method) {
    int verdicts[3] = {0}, overlaps = 0;
    for (int pair = 0; pair < 200; pair++) {
        shove_shape *still = any_shape(pair % 3 == 0), *moving = any_shape(true);
        convex target = convex_in_place(shape_parts(still));
        for (int round = 0; round < 50; round++) {
            affine_map place = any_place(round);
            convex box = convex_from_part(shape_parts(moving), &place);
            dvec3 direction = dvec3_unit_or(dvec3_sub(any_vector(-1, 1), place.origin), (dvec3){0, 1, 0});
            double reach = uniform(0, 3);
            separation hit, general;
            verdict found = box_cast_at_hull(&target, &box, direction, reach, &hit);
            verdicts[found]++;
            if (found != VERDICT_OPEN)
                assert_int_equal(found == VERDICT_HIT, convex_cast(&target, &box, direction, reach, &general));
            if (found == VERDICT_HIT)
                check_hit(&target, box, direction, hit, general);
            overlaps += found == VERDICT_HIT && hit.distance == 0;
        }
        shape_release(still);
        shape_release(moving);
    }
    assert_above(verdicts[VERDICT_MISS], 1500);
    assert_above(verdicts[VERDICT_HIT], 2500);
    assert_above(overlaps, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_it_settles_agrees_with_the_general_method)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
