/* What a renderer reads of objects and shapes. */
#include "shove/debug_draw.h"
#include "support/scene.h"

static shove_appearance appearance_of(shove_world *world, shove_id id, double blend) {
    shove_appearance it;
    assert_ok(shove_object_appearance(world, id, blend, &it));
    return it;
}

TEST(an_appearance_has_the_attributes_that_were_given) {
    shove_world *world = ground_world();
    const shove_shape *box = shove_box(world, 1, 1, 1), *ball = shove_sphere(world, 1);
    shove_id id = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = box, .looks = ball,
                                                   .scale = {1, 2, 3}, .color = {0.25, 0.5, 1}, .sensor = true));
    shove_appearance it = appearance_of(world, id, 1);
    assert_true(it.shape == box && it.looks == ball && it.mobility == SHOVE_ANCHORED && it.sensor);
    assert_near(distance(it.scale, (shove_vec3){1, 2, 3}), 0, 1e-12);
    assert_near(distance(it.color, (shove_vec3){0.25, 0.5, 1}), 0, 1e-12);
    it = appearance_of(world, shove_spawn(world, &SHOVE_OBJECT(.shape = box)), 1);
    assert_true(!it.looks && it.color.x == SHOVE_UNSET && it.mobility == SHOVE_RIGID && !it.sensor);
    shove_world_destroy(world);
}

TEST(a_blended_pose_lies_between_the_last_two_steps_and_carries_riders) {
    shove_world *world = ground_world();
    shove_id cart = BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCRIPTED, .position = {0, 5, 0}, .velocity = {60, 0, 0});
    shove_id rider = BLOCK(world, 1, 1, 1, .position = {0, 7, 0});
    assert_ok(shove_attach(world, rider, cart));
    assert_ok(shove_step(world)); /* 1 m */
    for (int quarters = 0; quarters <= 4; quarters++) {
        double blend = quarters / 4.0;
        assert_near(distance(appearance_of(world, cart, blend).pose.position, (shove_vec3){blend, 5, 0}), 0, 1e-5);
        assert_near(distance(appearance_of(world, rider, blend).pose.position, (shove_vec3){blend, 7, 0}), 0, 1e-5);
    }
    shove_appearance it;
    assert_int_equal(shove_object_appearance(world, cart, 1.5, &it), SHOVE_INVALID);
    assert_int_equal(shove_object_appearance(world, cart, NAN, &it), SHOVE_INVALID);
    assert_ok(shove_remove(world, rider));
    assert_int_equal(shove_object_appearance(world, rider, 1, &it), SHOVE_NOT_FOUND);
    shove_world_destroy(world);
}

static void assert_bounds(shove_world *world, const shove_shape *shape, shove_vec3 low, shove_vec3 high) {
    shove_vec3 min, max;
    assert_ok(shove_shape_bounds(world, shape, &min, &max));
    assert_near(distance(min, low) + distance(max, high), 0, 1e-5);
}

TEST(bounds_hold_a_compound_and_a_scaled_collider) {
    shove_world *world = ground_world(), *other = ground_world();
    const shove_part_def parts[] = {SHOVE_PART(.shape = shove_box(world, 2, 4, 6)),
                                    SHOVE_PART(.shape = shove_sphere(world, 1), .position = {5, 0, 0})};
    assert_bounds(world, shove_compound(world, parts, 2), (shove_vec3){-1, -2, -3}, (shove_vec3){6, 2, 3});
    shove_id block = BLOCK(world, 2, 2, 2, .scale = {1, 2, 3});
    assert_bounds(world, shove_collider(world, block, NULL), (shove_vec3){-1, -2, -3}, (shove_vec3){1, 2, 3});
    shove_id walker = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_CHARACTER));
    assert_bounds(world, shove_collider(world, walker, NULL), (shove_vec3){-0.3, -0.9, -0.3},
                  (shove_vec3){0.3, 0.9, 0.3});
    shove_vec3 min, max;
    assert_int_equal(shove_shape_bounds(other, parts[0].shape, &min, &max), SHOVE_INVALID);
    assert_int_equal(shove_shape_bounds(world, NULL, &min, &max), SHOVE_INVALID);
    shove_world_destroy(other);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_appearance_has_the_attributes_that_were_given),
        cmocka_unit_test(a_blended_pose_lies_between_the_last_two_steps_and_carries_riders),
        cmocka_unit_test(bounds_hold_a_compound_and_a_scaled_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
