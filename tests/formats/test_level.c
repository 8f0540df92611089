/* The stored level of format version 1, through the C API. */
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/math/dvec.h"
#include "base/math/trig.h"
#include "formats/level/level.h"
#include "shove/shove.h"
#include "support/heap.h"

static const char STORED_LEVEL[] = SHOVE_SOURCE_DIR "/tests/formats/levels/version-1.json";

static void fail_on_message(void *context, shove_severity severity, const char *text) {
    (void)context, (void)severity;
    fail_msg("%s", text);
}

static int load(void **state) {
    *state = shove_load_level(STORED_LEVEL, &SHOVE_LOAD(.on_message = fail_on_message));
    return *state ? 0 : -1;
}

static int unload(void **state) {
    shove_world_destroy(*state);
    return 0;
}

static shove_id object(const shove_world *world, const char *name) {
    return shove_find(world, SHOVE_KIND_OBJECT, name);
}

static shove_value get(shove_world *world, shove_id id, const char *field) {
    shove_value value = {0};
    assert_int_equal(shove_get(world, id, field, &value), SHOVE_OK);
    return value;
}

static void assert_near(double found, double expected) {
    if (!(fabs(found - expected) <= 1e-5 * (1 + fabs(expected))))
        fail_msg("%.9g is not %.9g", found, expected);
}

static void assert_vector(dvec3 found, double x, double y, double z) {
    assert_near(found.x, x);
    assert_near(found.y, y);
    assert_near(found.z, z);
}

static void the_world_takes_its_settings(void **state) {
    assert_vector(get(*state, SHOVE_THE_WORLD, "gravity").vector, 0, -10, 0);
    assert_near(get(*state, SHOVE_THE_WORLD, "step_rate").number, 50);
    assert_near(get(*state, SHOVE_THE_WORLD, "seed").number, 7);
    assert_false(get(*state, SHOVE_THE_WORLD, "sleep").boolean);
    assert_int_equal(get(*state, SHOVE_THE_WORLD, "push.rules").choice, SHOVE_PUSH_CLASSIC);
    assert_near(get(*state, SHOVE_THE_WORLD, "push.refill").number, 300);
    assert_near(get(*state, object(*state, "crate"), "energy").number, 0.75);
}

static void each_type_of_attribute_arrives(void **state) {
    shove_object_def crate = SHOVE_OBJECT();
    assert_int_equal(shove_describe(*state, object(*state, "crate"), &crate), SHOVE_OK);
    assert_string_equal(crate.class_name, "cargo");
    assert_true(crate.shared && crate.watched && !crate.sensor);
    assert_vector(crate.position, 1, 20, 3);
    assert_near(crate.rotation.y, 0.6);
    assert_near(crate.rotation.w, 0.8);
    assert_vector(crate.scale, 1, 0.5, 2);
    assert_near(crate.mass, 12);
    assert_near(crate.inertia[1][0] / crate.inertia[2][2], 1.0 / 7);
    assert_int_equal(crate.locked, SHOVE_LOCK_MOVE_Z | SHOVE_LOCK_TURN_X);
    assert_int_equal(crate.friction_combine, SHOVE_COMBINE_MINIMUM);
    assert_vector(get(*state, object(*state, "statue"), "scale").vector, 2, 2, 2);
    assert_near(get(*state, object(*state, "pill"), "inertia").tensor[1][1], 1);
}

static void shapes_have_the_masses_that_geometry_gives(void **state) {
    const struct {
        const char *name;
        double mass;
    } cases[] = {
        {"statue", 500 * 4 * PI / 3}, {"drum", 1000 * PI / 2}, {"hat", 1000 * PI / 4}, {"chock", 3000},
        {"shard", 1000.0 / 6},        {"hollow", 1000.0 / 6},  {"wrapped", 8000},      {"model", 8000},
        {"hammer", 1000 + 8 * 100},   {"walker", 80},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(shove_mass(*state, object(*state, cases[i].name)), cases[i].mass);
}

static void a_heightfield_has_rows_along_z_and_scaled_heights(void **state) {
    shove_hit hit;
    shove_cast_ray(*state, (dvec3){1, 10, -20.8}, (dvec3){0, -1, 0}, 20, NULL, &hit);
    assert_true(hit.object == object(*state, "hill"));
    assert_near(hit.point.y, 2 * (0.75 + 0.1 * 1.5));
}

static void equal_shapes_are_made_once(void **state) {
    (void)state;
    json_t *level = json_loads("{\"shove\": 1, \"objects\": ["
                               "{\"name\": \"a\", \"shape\": {\"type\": \"mesh\", \"file\": \"version-1.obj\"}},"
                               "{\"name\": \"b\", \"shape\": {\"type\": \"hull\", \"file\": \"version-1.obj\"}},"
                               "{\"name\": \"c\", \"shape\": {\"file\": \"version-1.obj\", \"type\": \"mesh\"}}]}",
                               0, NULL);
    shove_world *world = level_build(level, STORED_LEVEL, &SHOVE_LOAD(.on_message = fail_on_message));
    const shove_shape *first = get(world, object(world, "a"), "shape").shape;
    assert_ptr_not_equal(first, get(world, object(world, "b"), "shape").shape);
    assert_ptr_equal(first, get(world, object(world, "c"), "shape").shape);
    shove_world_destroy(world);
    json_decref(level);
}

static void joints_take_nested_fields(void **state) {
    shove_id hinge = shove_find(*state, SHOVE_KIND_JOINT, "hinge");
    shove_id generic = shove_find(*state, SHOVE_KIND_JOINT, "generic");
    assert_true(get(*state, hinge, "b").id == object(*state, "drum"));
    assert_near(get(*state, hinge, "limits").range.high, 2);
    assert_near(get(*state, hinge, "motor.max_force").number, 10);
    assert_near(get(*state, generic, "linear.y.limits").range.low, -0.2);
    assert_near(get(*state, generic, "angular.z.spring.stiffness").number, 60);
}

static void names_link_things_in_any_order(void **state) {
    assert_true(get(*state, object(*state, "hat stand"), "attached_to").id == object(*state, "walker"));
    assert_vector(shove_position(*state, object(*state, "hat stand")), 5, 2, 10);
    assert_true(get(*state, object(*state, "walker"), "room").id == shove_find(*state, SHOVE_KIND_ROOM, "east"));
    assert_int_equal(shove_interaction(*state, "cargo", "head"), SHOVE_PAIR_A_MOVES_B);
    for (int step = 0; step < 50; step++)
        assert_int_equal(shove_step(*state), SHOVE_OK);
    assert_vector(shove_position(*state, object(*state, "lift")), 10, 1.5, 10);
}

/* The test suite makes this locale, so that none need be installed. */
static void numbers_are_read_alike_where_the_host_uses_a_decimal_comma(void **state) {
#ifdef _WIN32
    const char *name = "German";
#else
    const char *name = "comma";
    setenv("LOCPATH", SHOVE_BINARY_DIR "/locales", 1);
#endif
    if (!setlocale(LC_NUMERIC, name) || *localeconv()->decimal_point != ',')
        skip();
    assert_true(strtod("0,5", NULL) == 0.5);
    shove_world *world = shove_load_level(SHOVE_SOURCE_DIR "/tests/formats/bowl.json", NULL);
    bool locale_kept = strtod("0,5", NULL) == 0.5;
    setlocale(LC_NUMERIC, "C");
    assert_true(locale_kept);
    *state = shove_load_level(SHOVE_SOURCE_DIR "/tests/formats/bowl.json", NULL);
    assert_non_null(world);
    assert_true(shove_hash(world) == shove_hash(*state));
    shove_world_destroy(world);
}

static void count_error(void *count, shove_severity severity, const char *text) {
    *(int *)count += severity == SHOVE_ERROR && strstr(text, "memory");
}

static void running_out_of_memory_is_reported(void **state) {
    (void)state;
    for (long allowed = 0;; allowed += 1 + allowed / 16) {
        heap memory = {.failing_call = allowed + 1, .more_failures = HEAP_FOR_EVER};
        int errors = 0;
        shove_world_def def = SHOVE_WORLD(.threads = 1, .allocator = {allocate, release, &memory});
        shove_world *world =
            shove_load_level(STORED_LEVEL, &SHOVE_LOAD(.world = &def, .on_message = count_error, .context = &errors));
        assert_true((world == NULL) == (errors > 0));
        shove_world_destroy(world);
        assert_int_equal(memory.live, 0);
        if (errors == 0)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_world_takes_its_settings, load, unload),
        cmocka_unit_test_setup_teardown(each_type_of_attribute_arrives, load, unload),
        cmocka_unit_test_setup_teardown(shapes_have_the_masses_that_geometry_gives, load, unload),
        cmocka_unit_test_setup_teardown(a_heightfield_has_rows_along_z_and_scaled_heights, load, unload),
        cmocka_unit_test(equal_shapes_are_made_once),
        cmocka_unit_test_setup_teardown(joints_take_nested_fields, load, unload),
        cmocka_unit_test_setup_teardown(names_link_things_in_any_order, load, unload),
        cmocka_unit_test_teardown(numbers_are_read_alike_where_the_host_uses_a_decimal_comma, unload),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
