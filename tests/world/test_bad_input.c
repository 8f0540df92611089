/* Every refusal says why, and changes nothing. */
#include "world/scene.h"

static const double BAD[] = {NAN, INFINITY, -INFINITY, 1e38, -1e38};

static shove_world *busy_world(void) {
    shove_world *world = floored_world();
    add_line(world, "up", (shove_vec3){9, 0, 0}, (shove_vec3){9, 5, 0}, 5, SHOVE_END_PING_PONG);
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "hall", .min = {-50, -50, -50}, .max = {50, 50, 50})));
    shove_id crate = BLOCK(world, 1, 1, 1, .name = "crate", .position = {0, 2, 0});
    JOIN(world, .name = "pin", .type = SHOVE_HINGE, .b = crate, .anchor = {1, 2, 0}, .axis = {0, 0, 1});
    CHARACTER(world, .position = {-5, 0.9, 0}, .walk = {0, 0, 1}, .watched = true);
    BLOCK(world, 1, 1, 1, .mobility = SHOVE_ON_PATH, .path = "up");
    run(world, 5);
    return world;
}

static void assert_same_as_a_clean_run(shove_world *world) {
    shove_world *clean = busy_world();
    for (int round = 0; round < 2; round++) {
        assert_int_equal(shove_hash(world), shove_hash(clean));
        assert_int_equal(BLOCK(world, 1, 1, 1, .position = {3, 3, 3}), BLOCK(clean, 1, 1, 1, .position = {3, 3, 3}));
        run(world, 30);
        run(clean, 30);
    }
    shove_world_destroy(clean);
    shove_world_destroy(world);
}

static size_t numbers_in(shove_type type) {
    static const size_t COUNTS[SHOVE_TYPE_SHAPE + 1] = {[SHOVE_TYPE_NUMBER] = 1,
                                                        [SHOVE_TYPE_VECTOR] = 3,
                                                        [SHOVE_TYPE_ROTATION] = 4,
                                                        [SHOVE_TYPE_TENSOR] = 9,
                                                        [SHOVE_TYPE_RANGE] = 2};
    return COUNTS[type];
}

static int spoil_each_number(shove_world *world, shove_id id, const shove_field *field) {
    int tries = 0;
    for (size_t at = 0; at < numbers_in(field->type); at++) {
        for (size_t i = 0; i < COUNT(BAD); i++, tries++) {
            shove_value value = {field->type, .tensor = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
            value.tensor[at / 3][at % 3] = BAD[i];
            assert_int_equal(shove_set(world, id, field->name, value), SHOVE_INVALID);
            assert_error_has(world, field->name);
        }
    }
    return tries;
}

static void every_field_refuses_nan_infinity_and_huge_numbers(void **state) {
    (void)state;
    shove_world *world = busy_world();
    int tries = 0;
    for (shove_kind kind = SHOVE_KIND_WORLD; kind <= SHOVE_KIND_ROOM; kind++) {
        for (shove_id id = kind ? shove_first(world, kind) : SHOVE_THE_WORLD; id; id = shove_next(world, id)) {
            const shove_field *field = NULL;
            for (size_t i = 0; (field = shove_field_at(kind, i)); i++)
                tries += spoil_each_number(world, id, field);
        }
    }
    assert_above(tries, 1000);
    assert_same_as_a_clean_run(world);
}

static void refuse_motion(shove_world *world, shove_id id, double bad) {
    shove_status (*const calls[])(shove_world *, shove_id, shove_vec3) = {
        shove_set_velocity, shove_set_angular_velocity, shove_add_force,
        shove_add_torque,   shove_add_impulse,          shove_add_angular_impulse};
    shove_vec3 wrong = {0, bad, 0}, right = {0, 1, 0};
    for (size_t i = 0; i < COUNT(calls); i++)
        assert_int_equal(calls[i](world, id, wrong), SHOVE_INVALID);
    assert_int_equal(shove_add_force_at(world, id, wrong, right), SHOVE_INVALID);
    assert_int_equal(shove_add_force_at(world, id, right, wrong), SHOVE_INVALID);
    assert_int_equal(shove_add_impulse_at(world, id, wrong, right), SHOVE_INVALID);
    assert_int_equal(shove_add_impulse_at(world, id, right, wrong), SHOVE_INVALID);
    assert_int_equal(shove_set_pose(world, id, (shove_pose){wrong, {0, 0, 0, 1}}), SHOVE_INVALID);
    assert_int_equal(shove_set_pose(world, id, (shove_pose){right, {bad, 0, 0, 1}}), SHOVE_INVALID);
}

static void refuse_making(shove_world *world, double bad) {
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_id crate = shove_find(world, SHOVE_KIND_OBJECT, "crate");
    shove_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, bad}};
    shove_key keys[] = {{0}, {bad}, {1, {bad, 0, 0}}, {1, .rotation = {bad, 0, 0, 1}}};
    assert_null(shove_box(world, 1, bad, 1));
    assert_null(shove_sphere(world, bad));
    assert_null(shove_capsule(world, 1, bad));
    assert_null(shove_hull(world, points, 4));
    assert_null(shove_mesh(world, points, 4, (uint32_t[]){0, 1, 3}, 1));
    assert_null(shove_compound(world, &SHOVE_PART(.shape = cube, .position = {bad, 0, 0}), 1));
    assert_false(shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .mass = bad)));
    assert_false(shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .position = {0, 0, bad})));
    assert_false(shove_join(world, &SHOVE_JOINT(.b = crate, .anchor = {0, bad, 0})));
    assert_false(shove_add_room(world, &SHOVE_ROOM(.name = "attic", .max = {1, 1, bad})));
    for (size_t i = 1; i < COUNT(keys); i++)
        assert_false(shove_add_path(world, &SHOVE_PATH(.name = "down", .keys = &keys[i], .key_count = 1)));
    assert_null(shove_world_create(&SHOVE_WORLD(.step_rate = bad)));
}

static void refuse_queries(shove_world *world, double bad) {
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_vec3 wrong = {0, bad, 0}, right = {0, 1, 0};
    shove_hit hit;
    size_t count = 0;
    assert_int_equal(shove_cast_ray(world, wrong, right, 1, NULL, &hit), SHOVE_INVALID);
    assert_int_equal(shove_cast_ray(world, right, wrong, 1, NULL, &hit), SHOVE_INVALID);
    assert_int_equal(shove_cast_ray(world, right, right, bad, NULL, &hit), SHOVE_INVALID);
    assert_int_equal(shove_cast_shape(world, cube, (shove_pose){wrong, {0, 0, 0, 1}}, right, 1, NULL, &hit),
                     SHOVE_INVALID);
    assert_int_equal(shove_overlap(world, cube, (shove_pose){right, {0, 0, 0, bad}}, NULL, &hit, 1, &count),
                     SHOVE_INVALID);
    assert_int_equal(shove_advance(world, bad, 1), SHOVE_INVALID);
}

static void every_call_refuses_nan_infinity_and_huge_numbers(void **state) {
    (void)state;
    shove_world *world = busy_world();
    for (size_t i = 0; i < COUNT(BAD); i++) {
        for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
            refuse_motion(world, id, BAD[i]);
        refuse_making(world, BAD[i]);
        refuse_queries(world, BAD[i]);
    }
    assert_same_as_a_clean_run(world);
}

static void assert_refused(shove_world *world, shove_id id, const char *field, shove_value value, const char *message) {
    assert_int_not_equal(shove_set(world, id, field, value), SHOVE_OK);
    assert_error_has(world, message);
}

static void a_refused_change_names_the_thing_the_field_and_what_is_right(void **state) {
    (void)state;
    shove_world *world = busy_world();
    shove_id crate = shove_find(world, SHOVE_KIND_OBJECT, "crate"), pin = shove_find(world, SHOVE_KIND_JOINT, "pin");
    assert_refused(world, crate, "restitutoin", shove_number(1),
                   "object \"crate\": \"restitutoin\" is not an attribute; did you mean \"restitution\"?");
    assert_refused(world, crate, "restitution", shove_number(3), "\"restitution\" must be from 0 to 1, not 3");
    assert_refused(world, crate, "mass", shove_text("heavy"), "\"mass\" must be a number");
    assert_refused(world, crate, "mobility", shove_text("static"), "\"anchored\" or \"none\", not \"static\"");
    assert_refused(world, crate, "mobility", shove_choice(99), "\"mobility\" must be \"rigid\"");
    assert_refused(world, crate, "mobility", shove_text("path"), "\"path\" must be given");
    assert_refused(world, crate, "shape", shove_none(), "\"shape\" must be given");
    assert_refused(world, crate, "friction", shove_none(), "\"friction\" must be given");
    assert_refused(world, crate, "inertia", shove_vector(1, 0, 1), "use \"locked\"");
    assert_refused(world, crate, "locked", shove_flags(64), "unknown flag");
    assert_refused(world, crate, "scale", shove_number(1e6), "object \"crate\"");
    assert_refused(world, crate, "force", shove_vector(1e15, 0, 0), "\"force\" must give at most");
    assert_refused(world, crate, "volume", shove_number(1), "\"volume\" is read-only");
    assert_refused(world, crate, "attached_to", shove_id_value(pin), "\"attached_to\" names no object");
    assert_refused(world, crate, NULL, shove_number(1), "is not an attribute");
    assert_refused(world, pin, "limits", shove_interval(1, -1), "joint \"pin\": \"limits\" must run from low to high");
    assert_refused(world, pin, "axis", shove_vector(1, 0, 0), "cannot be changed");
    assert_int_equal(shove_attach(world, crate, crate), SHOVE_INVALID);
    assert_int_equal(shove_add_impulse(world, crate, (shove_vec3){1e12, 0, 0}), SHOVE_INVALID);
    assert_int_equal(shove_remove(world, shove_find(world, SHOVE_KIND_PATH, "up")), SHOVE_INVALID);
    assert_int_equal(shove_interact(world, "a", "a", SHOVE_ONE_WAY), SHOVE_INVALID);
    assert_same_as_a_clean_run(world);
}

static void assert_not_made(shove_world *world, shove_id id, const char *message) {
    assert_int_equal(id, SHOVE_NO_ID);
    assert_error_has(world, message);
}

static void what_cannot_be_made_says_why(void **state) {
    (void)state;
    shove_world *world = busy_world(), *other = empty_world();
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_id crate = shove_find(world, SHOVE_KIND_OBJECT, "crate");
    char long_name[SHOVE_MAX_TEXT + 2] = "";
    memset(long_name, 'x', SHOVE_MAX_TEXT + 1);
    assert_not_made(world, shove_spawn(world, NULL), "null");
    assert_not_made(world, shove_spawn(world, &(shove_object_def){.shape = cube}), "rotation");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.name = "new")), "\"shape\" must be given");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(other, 1, 1, 1))), "another world");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .name = "crate")), "unique");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .name = long_name)), "1024 bytes");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .rotation = {0})), "length 1");
    assert_not_made(world, shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .mobility = SHOVE_ON_PATH, .path = "no")),
                    "names no path");
    assert_not_made(world, shove_join(world, &SHOVE_JOINT()), "must name an object");
    assert_not_made(world, shove_join(world, &SHOVE_JOINT(.a = crate, .b = crate)), "different");
    assert_not_made(world, shove_join(world, &SHOVE_JOINT(.a = crate, .b = crate + 1000)), "\"b\" names no object");
    assert_not_made(world, shove_join(world, &SHOVE_JOINT(.b = crate, .axis = {0})), "\"axis\" must have a direction");
    assert_not_made(world, shove_join(world, &SHOVE_JOINT(.type = SHOVE_WHEEL, .b = crate, .up = {2, 0, 0})), "along");
    assert_not_made(world, shove_add_room(world, &SHOVE_ROOM(.name = "flat", .max = {1, 0, 1})), "above \"min\"");
    assert_not_made(world,
                    shove_add_path(world, &SHOVE_PATH(.name = "back", .keys = (shove_key[]){{2}, {1}}, .key_count = 2)),
                    "keys[1]: \"time\" must be after");
    assert_int_equal(shove_find(world, SHOVE_KIND_OBJECT, "new"), SHOVE_NO_ID);
    shove_world_destroy(other);
    assert_same_as_a_clean_run(world);
}

static void ids_that_name_nothing_are_refused(void **state) {
    (void)state;
    shove_world *world = busy_world();
    shove_id crate = shove_find(world, SHOVE_KIND_OBJECT, "crate");
    const shove_id ids[] = {
        SHOVE_NO_ID, 2, UINT64_MAX, crate + 1000, crate + ((shove_id)1 << 32), crate | (shove_id)4 << 60};
    for (size_t i = 0; i < COUNT(ids); i++) {
        assert_false(shove_exists(world, ids[i]));
        assert_int_equal(shove_get(world, ids[i], "name", NULL), SHOVE_NOT_FOUND);
        assert_int_equal(shove_remove(world, ids[i]), SHOVE_NOT_FOUND);
        assert_int_equal(shove_wake(world, ids[i]), SHOVE_NOT_FOUND);
        assert_int_equal(shove_joint_load(world, ids[i], NULL, NULL), SHOVE_NOT_FOUND);
        assert_near(shove_rotation(world, ids[i]).w, 1, 0);
    }
    assert_int_equal(shove_remove(world, SHOVE_THE_WORLD), SHOVE_NOT_FOUND);
    assert_same_as_a_clean_run(world);
}

static void a_refused_nan_is_spelt_one_way(void **state) {
    (void)state;
    shove_world *world = empty_world();
    assert_null(shove_sphere(world, -NAN));
    assert_string_equal(strrchr(shove_error(world), ','), ", not nan");
    assert_int_equal(shove_set(world, SHOVE_THE_WORLD, "gravity", shove_vector(-NAN, 0, 0)), SHOVE_INVALID);
    assert_string_equal(strrchr(shove_error(world), ','), ", not nan");
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_refuses_nan_infinity_and_huge_numbers),
        cmocka_unit_test(every_call_refuses_nan_infinity_and_huge_numbers),
        cmocka_unit_test(a_refused_change_names_the_thing_the_field_and_what_is_right),
        cmocka_unit_test(a_refused_nan_is_spelt_one_way),
        cmocka_unit_test(what_cannot_be_made_says_why),
        cmocka_unit_test(ids_that_name_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
