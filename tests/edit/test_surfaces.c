/* The surfaces of shapes, and what else is known of any shape. */
#include "edit/skins.h"

static double volume_of(shove_world *world, const shove_shape *shape, dvec3 scale, const shove_shape **collider) {
    shove_id id = SPAWN(world, .shape = shape, .scale = scale, .density = 1);
    *collider = shove_collider(world, id, NULL);
    return shove_mass(world, id);
}

static void check_skin(shove_world *world, const shove_shape *shape, dvec3 scale, const char *name) {
    const shove_shape *collider = NULL;
    double volume = volume_of(world, shape, scale, &collider);
    const shove_skin *skin = shove_shape_surface(world, collider, 64);
    expect_near(skin->closed && skin_is_watertight(skin), 1, 0, "%s", name);
    expect_near(skin_volume(skin) / volume, 1, 0.005, "%s", name);
    for (size_t i = 0; i < 3 * skin->triangle_count; i++) {
        const float *normal = skin->triangles[i / 3].normals[i % 3];
        dvec3 flat = dvec3_unit_or(skin_area(skin, i / 3), (dvec3){0, 0, 0});
        expect_between(dvec3_dot(flat, (dvec3){normal[0], normal[1], normal[2]}), 0.97, 1.000001, "%s", name);
    }
    shove_skin_release(skin);
}

TEST(every_closed_shape_has_a_closed_surface_of_its_volume) {
    shove_world *world = awake_world(0);
    for (int scaled = 0; scaled < 2; scaled++) {
        dvec3 scale = scaled ? (dvec3){1, 2, 1.5} : (dvec3){1, 1, 1};
        for (shove_shape_type type = 0; type <= SHOVE_COMPOUND; type++)
            if (type != SHOVE_HEIGHTFIELD)
                check_skin(world, sample_shape(world, type, 1), scale, SHAPE_NAMES[type]);
        check_skin(world, cube_mesh(world, 2, true), scale, "inside-out cube");
        for (int i = 0; i < 8; i++) {
            shove_shape_def def = SHOVE_SHAPE(.type = i % 2 ? SHOVE_CAPSULE : SHOVE_CYLINDER, .radius = 1, .height = 2,
                                              .radius_top = (double[]){0, 0.3, 2, 4}[i / 2]);
            check_skin(world, shove_shape_create(world, &def), scale, "tapered");
        }
    }
    shove_world_destroy(world);
    finish();
}

TEST(open_shapes_say_so) {
    shove_world *world = awake_world(0);
    const shove_skin *grid = shove_shape_surface(world, grid_mesh(world, 3, 2, 1, NULL), 0);
    const shove_skin *field = shove_shape_surface(world, sample_shape(world, SHOVE_HEIGHTFIELD, 1), 0);
    shove_world_destroy(world);
    assert_false(grid->closed || field->closed);
    assert_int_equal(grid->triangle_count, 12);
    assert_true(field->triangles[0].normals[0][1] > 0.99f);
    shove_skin_release(grid);
    shove_skin_release(field);
}

TEST(parts_keep_their_numbers_and_colours) {
    shove_world *world = awake_world(0);
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_part_def inner[] = {SHOVE_PART(.shape = cube, .color = {0, 1, 0}), SHOVE_PART(.shape = cube, .sensor = true)};
    shove_part_def outer[] = {SHOVE_PART(.shape = cube),
                              SHOVE_PART(.shape = shove_compound(world, inner, 2), .color = {1, 0, 0})};
    const shove_shape *shape = shove_compound(world, outer, 2);
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    assert_int_equal(skin->triangle_count, 36);
    for (size_t i = 0; i < 36; i++) {
        const shove_skin_triangle *triangle = &skin->triangles[i];
        assert_int_equal(triangle->part, i / 12);
        assert_int_equal(triangle->colored, i >= 12);
        assert_int_equal(triangle->sensor, i >= 24);
        assert_true(triangle->color[0] == (i >= 24) && triangle->color[1] == (i / 12 == 1));
    }
    assert_int_equal(shove_shape_complexity(world, shape), 3);
    shove_skin_release(skin);
    assert_null(shove_shape_surface(world, cube, 3));
    assert_null(shove_shape_surface(world, NULL, 0));
    shove_world_destroy(world);
}

TEST(a_serial_number_is_never_given_twice) {
    shove_world *world = awake_world(0);
    const shove_shape *first = shove_box(world, 1, 2, 3);
    uint64_t serial = shove_shape_serial(world, first);
    assert_int_equal(shove_shape_retain(world, first), SHOVE_OK);
    assert_int_equal(shove_shape_release(world, first), SHOVE_OK);
    assert_int_equal(shove_shape_serial(world, first), serial);
    assert_int_equal(shove_shape_release(world, first), SHOVE_OK);
    assert_int_equal(shove_shape_serial(world, first), 0);
    assert_true(shove_shape_serial(world, shove_box(world, 1, 2, 3)) > serial);
    shove_world_destroy(world);
}

/* The slot ends just where the heavy half does, so its end is a face that the cutter bares and never cuts. */
static void a_cutter_paints_the_face_that_it_bares(void **state) {
    (void)state;
    shove_world *world = empty_world();
    const shove_shape *cube = shove_box(world, 1, 1, 1), *shape = NULL;
    assert_ok(shove_combine_shapes(world, SHOVE_UNITE, cube,
                                   &SHOVE_PART(.shape = cube, .position = {1, 0, 0}, .density = 5000), &shape));
    assert_ok(shove_combine_shapes(
        world, SHOVE_SUBTRACT, shape,
        &SHOVE_PART(.shape = shove_box(world, 2, 0.5, 3), .position = {1.5, 0, 0}, .color = {1, 0, 0}), &shape));
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    double painted = 0;
    for (size_t i = 0; i < skin->triangle_count; i++)
        painted += skin->triangles[i].colored ? dvec3_length(skin_area(skin, i)) / 2 : 0;
    assert_near(painted, 2 * 1 * 1 + 0.5 * 1, 1e-6);
    assert_near(skin_volume(skin), 1.5, 1e-6);
    assert_true(skin_is_watertight(skin));
    shove_skin_release(skin);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_closed_shape_has_a_closed_surface_of_its_volume),
        cmocka_unit_test(open_shapes_say_so),
        cmocka_unit_test(parts_keep_their_numbers_and_colours),
        cmocka_unit_test(a_serial_number_is_never_given_twice),
        cmocka_unit_test(a_cutter_paints_the_face_that_it_bares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
