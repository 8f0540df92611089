/* Ids, names, attributes, shapes and changes to objects. */
#include "world/scene.h"

static void a_removed_id_never_names_another_object(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id first = BLOCK(world, 1, 1, 1, .name = "crate");
    assert_ok(shove_remove(world, first));
    shove_id second = BLOCK(world, 1, 1, 1, .name = "crate");
    assert_true(first != second);
    assert_false(shove_exists(world, first));
    assert_int_equal(shove_set_velocity(world, first, (shove_vec3){1, 0, 0}), SHOVE_NOT_FOUND);
    assert_int_equal(shove_remove(world, first), SHOVE_NOT_FOUND);
    assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, "crate"), second);
    assert_near(speed_of(world, second), 0, 0);
    shove_world_destroy(world);
}

static void names_and_order_survive_removals(void **state) {
    (void)state;
    enum { MANY = 3000 };
    shove_world *world = empty_world();
    char name[32];
    for (int i = 0; i < 2 * MANY; i++) {
        snprintf(name, sizeof name, "thing %d", i);
        SPAWN(world, .name = name, .mobility = SHOVE_SCENERY, .position = {i, 0, 0});
        snprintf(name, sizeof name, "thing %d", i - 1);
        if (i % 2)
            assert_ok(shove_remove(world, shove_find(world, SHOVE_KIND_OBJECT, name)));
    }
    assert_int_equal(shove_count(world, SHOVE_KIND_OBJECT), MANY);
    int expected = 1;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id), expected += 2) {
        snprintf(name, sizeof name, "thing %d", expected);
        assert_string_equal(shove_name(world, id), name);
        assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, name), id);
        assert_near(shove_position(world, id).x, expected, 0);
    }
    assert_int_equal(expected, 2 * MANY + 1);
    assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, "thing 0"), SHOVE_NO_ID);
    shove_id first = shove_first(world, SHOVE_KIND_OBJECT);
    assert_int_equal(shove_set(world, first, "name", shove_text("thing 3")), SHOVE_INVALID);
    set(world, first, "name", shove_text("thing 0"));
    assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, "thing 0"), first);
    assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, "thing 1"), SHOVE_NO_ID);
    shove_world_destroy(world);
}

static void every_number_and_flag_reads_back_as_set(void **state) {
    (void)state;
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(SHOVE_KIND_OBJECT, i)); i++) {
        if (field->flags & SHOVE_FIELD_READ_ONLY)
            continue;
        shove_world *world = empty_world();
        shove_id id = BLOCK(world, 1, 1, 1, .owner = "ada", .class_name = "wood");
        if (field->type == SHOVE_TYPE_NUMBER) {
            set(world, id, field->name, shove_number(0.25));
            assert_near(get(world, id, field->name).number, 0.25, 0);
        } else if (field->type == SHOVE_TYPE_VECTOR) {
            set(world, id, field->name, shove_vector(0.25, 0.5, 0.75));
            assert_at(get(world, id, field->name).vector, 0.25, 0.5, 0.75, 1e-7);
        } else if (field->type == SHOVE_TYPE_BOOLEAN) {
            set(world, id, field->name, shove_boolean(true));
            assert_true(get(world, id, field->name).boolean);
        }
        assert_string_equal(get(world, id, "owner").text, "ada");
        assert_string_equal(get(world, id, "class").text, "wood");
        shove_world_destroy(world);
    }
}

static void every_default_is_in_its_own_range(void **state) {
    (void)state;
    for (shove_kind kind = SHOVE_KIND_WORLD; kind <= SHOVE_KIND_PART; kind++) {
        const shove_field *field = NULL;
        for (size_t i = 0; (field = shove_field_at(kind, i)); i++) {
            size_t def[256] = {sizeof def};
            assert_ptr_equal(shove_field_find(kind, field->name), field);
            if (!(field->flags & (SHOVE_FIELD_READ_ONLY | SHOVE_FIELD_REQUIRED)))
                assert_ok(shove_field_write(field, def, shove_field_default(field), NULL, 0));
        }
    }
}

static void descriptors_work_without_macros(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_object_def def;
    memset(&def, 0xff, sizeof def);
    shove_object_def_init(&def, sizeof def);
    def.shape = shove_box(world, 1, 2, 3);
    shove_id id = made(world, shove_spawn(world, &def));
    assert_near(shove_mass(world, id), 6000, 1e-6);
    assert_near(get(world, id, "friction").number, 0.6, 0);
    assert_near(get(world, BLOCK(world, 1, 1, 1, .friction = 0), "friction").number, 0, 0);
    shove_world_destroy(world);
}

static void a_description_spawns_a_twin(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id original = BLOCK(world, 1, 2, 3, .scale = {2, 1, 1}, .mass = 7, .angular_velocity = {1, 2, 3});
    run(world, 10);
    shove_object_def def = SHOVE_OBJECT();
    assert_ok(shove_describe(world, original, &def));
    def.position.x += 100;
    shove_id twin = made(world, shove_spawn(world, &def));
    run(world, 30);
    assert_below(distance(shove_angular_velocity(world, twin), shove_angular_velocity(world, original)), 1e-4);
    assert_at(dvec3_sub(shove_position(world, twin), shove_position(world, original)), 100, 0, 0, 1e-4);
    shove_world_destroy(world);
}

static void scaling_keeps_the_density(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id cubes[] = {BLOCK(world, 1, 1, 1, .mass = 6), BLOCK(world, 1, 1, 1, .density = 6),
                        BLOCK(world, 1, 1, 1, .mass = 6, .inertia = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})};
    for (size_t i = 0; i < COUNT(cubes); i++) {
        set(world, cubes[i], "scale", shove_number(2));
        assert_near(shove_mass(world, cubes[i]), 48, 1e-6);
        assert_near(get(world, cubes[i], "inertia").tensor[1][1], 32, 1e-5);
        assert_near(get(world, cubes[i], "volume").number, 8, 1e-6);
        set(world, cubes[i], "scale", shove_vector(3, 1, 1));
        assert_near(get(world, cubes[i], "inertia").tensor[0][0], 18 * (1 + 1) / 12.0, 1e-5);
        assert_near(get(world, cubes[i], "inertia").tensor[2][2], 18 * (9 + 1) / 12.0, 1e-5);
        set(world, cubes[i], "scale", shove_number(1));
        assert_near(shove_mass(world, cubes[i]), 6, 1e-6);
        set(world, cubes[i], "mass", shove_number(12));
        assert_near(get(world, cubes[i], "inertia").tensor[2][2], 2, 1e-5);
    }
    shove_world_destroy(world);
}

static void parts_have_their_own_density_and_material(void **state) {
    (void)state;
    shove_world *world = floored_world();
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_part_def inner[] = {SHOVE_PART(.shape = cube, .position = {-1, 0, 0}, .density = 3000),
                              SHOVE_PART(.shape = cube, .position = {1, 0, 0}),
                              SHOVE_PART(.shape = cube, .position = {0, 5, 0}, .sensor = true)};
    shove_part_def outer = SHOVE_PART(.shape = shove_compound(world, inner, 3), .friction = 0);
    shove_id sledge =
        SPAWN(world, .shape = shove_compound(world, &outer, 1), .position = {0, 0.5, 0}, .velocity = {0, 0, 2});
    assert_near(shove_mass(world, sledge), 4000, 1e-3);
    assert_at(get(world, sledge, "center_of_mass").vector, -0.5, 0, 0, 1e-6);
    run(world, 60);
    assert_near(shove_velocity(world, sledge).z, 2, 1e-3);
    shove_world_destroy(world);
}

static void a_released_shape_lasts_while_it_is_used(void **state) {
    (void)state;
    shove_world *world = floored_world();
    const shove_shape *ball = shove_sphere(world, 0.5);
    assert_ptr_equal(shove_sphere(world, 0.5), ball);
    shove_id id = SPAWN(world, .shape = ball, .scale = {2, 2, 2}, .position = {0, 1, 0});
    assert_ok(shove_shape_release(world, ball));
    assert_ok(shove_shape_release(world, ball));
    assert_int_equal(shove_shape_release(world, ball), SHOVE_INVALID);
    run(world, 30);
    assert_near(shove_position(world, id).y, 1, 0.005);
    assert_near(shove_shape_describe(world, get(world, id, "shape").shape)->radius, 0.5, 0);
    assert_ok(shove_remove(world, id));
    assert_int_equal(shove_spawn(world, &SHOVE_OBJECT(.shape = ball)), SHOVE_NO_ID);
    shove_world_destroy(world);
}

static void forces_last_a_step_and_impulses_act_at_once(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = BLOCK(world, 1, 1, 1, .mass = 6); /* its moment is 1 */
    assert_ok(shove_add_impulse_at(world, cube, (shove_vec3){0, 3, 0}, (shove_vec3){0.5, 0, 0}));
    assert_at(shove_velocity(world, cube), 0, 0.5, 0, 1e-6);
    assert_at(shove_angular_velocity(world, cube), 0, 0, 1.5, 1e-6);
    assert_ok(shove_add_force(world, cube, (shove_vec3){360, 0, 0}));
    assert_ok(shove_add_torque(world, cube, (shove_vec3){0, 0, 30}));
    run(world, 5);
    assert_at(shove_velocity(world, cube), 1, 0.5, 0, 1e-5);
    assert_at(shove_angular_velocity(world, cube), 0, 0, 2, 1e-3);
    set(world, cube, "force", shove_vector(0, 0, 6));
    run(world, 60);
    assert_near(shove_velocity(world, cube).z, 1, 1e-4);
    shove_world_destroy(world);
}

static void frozen_and_locked_bodies_hold_still(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id cube = BLOCK(world, 1, 1, 1, .velocity = {1, 0, 0});
    shove_id belt = BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCRIPTED, .position = {0, 0, 9}, .velocity = {2, 0, 0});
    shove_id bead = BLOCK(world, 1, 1, 1, .position = {0, 0, -9}, .velocity = {1, 5, 0}, .locked = SHOVE_LOCK_MOVE_Y);
    set(world, cube, "frozen", shove_boolean(true));
    set(world, belt, "frozen", shove_boolean(true));
    run(world, 60);
    assert_at(shove_position(world, cube), 0, 0, 0, 0);
    assert_at(shove_position(world, belt), 0, 0, 9, 0);
    assert_at(shove_position(world, bead), 1, 0, -9, 1e-4);
    set(world, cube, "frozen", shove_boolean(false));
    set(world, belt, "frozen", shove_boolean(false));
    run(world, 60);
    assert_at(shove_velocity(world, cube), 0, -GRAVITY, 0, 1e-3);
    assert_at(shove_position(world, belt), 2, 0, 9, 1e-4);
    shove_world_destroy(world);
}

static void real_time_becomes_fixed_steps_and_poses_between_them(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id ball = BLOCK(world, 1, 1, 1, .velocity = {60, 0, 0}, .angular_velocity = {0, 6, 0});
    shove_id flag = SPAWN(world, .mobility = SHOVE_ATTACHED, .attached_to = ball, .position = {0, 2, 0});
    assert_ok(shove_advance(world, 2.25 * STEP, 8));
    assert_int_equal(shove_step_count(world), 2);
    assert_at(shove_interpolated_pose(world, ball).position, 1.25, 0, 0, 1e-5);
    assert_near(shove_interpolated_pose(world, ball).rotation.y, sin(0.125 / 2), 1e-4);
    assert_at(shove_interpolated_pose(world, flag).position, 1.25, 2, 0, 1e-5);
    assert_ok(shove_advance(world, 0.75 * STEP, 8));
    assert_int_equal(shove_step_count(world), 3);
    assert_ok(shove_advance(world, 10, 8));
    assert_ok(shove_advance(world, 0, 8));
    assert_int_equal(shove_step_count(world), 11);
    shove_world_destroy(world);
}

static void a_change_of_gravity_wakes_sleepers(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id cube = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
    run(world, 120);
    assert_true(shove_is_asleep(world, cube));
    set(world, SHOVE_THE_WORLD, "gravity", shove_vector(0, 2, 0));
    run(world, 60);
    assert_near(shove_position(world, cube).y, 1.5, 0.05);
    shove_world_destroy(world);
}

static void a_given_inertia_stays_symmetric_as_it_is_stretched(void **state) {
    (void)state;
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    shove_id id = SPAWN(world, .shape = shove_box(world, 1, 1, 1), .mass = 30,
                        .inertia = {{5, 0.1, 0.3}, {0.1, 6, 0.7}, {0.3, 0.7, 7}});
    for (int i = 1; i <= 20; i++) {
        set(world, id, "scale", shove_vector(1 + 0.1 * i, 1 + 0.07 * i, 1 + 0.03 * i));
        shove_value now = get(world, id, "inertia");
        for (int k = 0; k < 3; k++)
            assert_true(now.tensor[k][(k + 1) % 3] == now.tensor[(k + 1) % 3][k]);
    }
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_id_never_names_another_object),
        cmocka_unit_test(names_and_order_survive_removals),
        cmocka_unit_test(every_number_and_flag_reads_back_as_set),
        cmocka_unit_test(every_default_is_in_its_own_range),
        cmocka_unit_test(descriptors_work_without_macros),
        cmocka_unit_test(a_description_spawns_a_twin),
        cmocka_unit_test(scaling_keeps_the_density),
        cmocka_unit_test(parts_have_their_own_density_and_material),
        cmocka_unit_test(a_released_shape_lasts_while_it_is_used),
        cmocka_unit_test(forces_last_a_step_and_impulses_act_at_once),
        cmocka_unit_test(frozen_and_locked_bodies_hold_still),
        cmocka_unit_test(real_time_becomes_fixed_steps_and_poses_between_them),
        cmocka_unit_test(a_change_of_gravity_wakes_sleepers),
        cmocka_unit_test(a_given_inertia_stays_symmetric_as_it_is_stretched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
