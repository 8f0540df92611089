/* Spawning takes short cuts through the checks and the plan of a body. None of them may show. */
#include "world/fields/descriptors.h"
#include "world/fields/tables.h"
#include "world/scene.h"

static bool has_numbers(const shove_field *field) {
    return !(field->flags & SHOVE_FIELD_READ_ONLY) &&
           (field->type == SHOVE_TYPE_NUMBER || field->type == SHOVE_TYPE_VECTOR ||
            field->type == SHOVE_TYPE_ROTATION || field->type == SHOVE_TYPE_TENSOR || field->type == SHOVE_TYPE_RANGE);
}

static void fill_required(const field_table *table, any_def *def, const shove_shape *shape) {
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        shove_value value = row->field.type == SHOVE_TYPE_TEXT     ? shove_text("a")
                            : row->field.type == SHOVE_TYPE_SHAPE  ? shove_shape_value(shape)
                            : row->field.type == SHOVE_TYPE_VECTOR ? shove_vector(1, 1, 1)
                            : row->field.type == SHOVE_TYPE_CHOICE ? shove_choice(0)
                                                                   : shove_number(1);
        if (row->field.flags & SHOVE_FIELD_REQUIRED)
            assert_ok(shove_field_write(&row->field, def, value, NULL, 0));
    }
}

static void each_number_of_each_descriptor_is_checked(void **state) {
    (void)state;
    static const double BAD[] = {NAN, INFINITY, -INFINITY};
    shove_world *world = empty_world();
    int tries = 0;
    for (shove_kind kind = 0; field_table_of(kind); kind++) {
        const field_table *table = field_table_of(kind);
        any_def good, ours;
        char why[256];
        memcpy(&good, field_defaults_of(kind), table->def_size);
        fill_required(table, &good, shove_sphere(world, 1));
        assert_true(def_import(kind, &ours, &good, (refusal){NULL, 0}));
        for (const field_row *row = table->rows; row < table->rows + table->count; row++)
            for (size_t i = 0; has_numbers(&row->field) && i < field_size(&row->field) / 8 * COUNT(BAD); i++, tries++) {
                any_def def = good;
                double *numbers = (double *)((char *)&def + row->offset);
                if (!is_set(numbers[0]))
                    numbers[0] = fmin(fmax(1, row->field.min), row->field.max);
                numbers[i / COUNT(BAD)] = BAD[i % COUNT(BAD)];
                if (def_import(kind, &ours, &def, (refusal){why, sizeof why}))
                    fail_msg("a %s's \"%s\" may be %g", table->noun, row->field.name, BAD[i % COUNT(BAD)]);
                check_has(why, row->field.name, __FILE__, __LINE__);
                if (kind == SHOVE_KIND_OBJECT) {
                    assert_false(shove_spawn(world, &def.object));
                    assert_error_has(world, why);
                }
            }
    }
    assert_above(tries, 600);
    shove_world_destroy(world);
}

static void each_attribute_is_told_from_its_default(void **state) {
    (void)state;
    const field_table *table = field_table_of(SHOVE_KIND_OBJECT);
    for (size_t i = 0; i < table->count; i++) {
        assert_false(table->rows[i].field.flags & SHOVE_FIELD_REQUIRED);
        for (size_t byte = 0; is_stored(&table->rows[i].field) && byte < field_size(&table->rows[i].field); byte++) {
            shove_object_def def = SHOVE_OBJECT();
            ((unsigned char *)&def)[table->rows[i].offset + byte] ^= 1;
            row_set found, wanted = {0};
            rows_that_differ(SHOVE_KIND_OBJECT, &def, &found);
            rows_add(&wanted, i);
            assert_true(rows_equal(found, wanted));
        }
    }
}

static void each_row_fits_its_member_and_its_effect(void **state) {
    (void)state;
    for (shove_kind kind = 0; field_table_of(kind); kind++) {
        const field_table *table = field_table_of(kind);
        for (const field_row *row = table->rows; row < table->rows + table->count; row++)
            if (is_stored(&row->field)
                    ? row->size != field_size(&row->field) || (row->write && row->effect == EFFECT_REBUILD)
                    : !row->read)
                fail_msg("the row of a %s's \"%s\" is wrong", table->noun, row->field.name);
    }
}

static void a_body_owes_nothing_to_the_one_spawned_before(void **state) {
    (void)state;
    shove_world *world = empty_world();
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    for (int round = 0; round < 2; round++) {
        assert_near(shove_mass(world, SPAWN(world, .shape = cube)), 1000, 1e-9);
        assert_near(shove_mass(world, SPAWN(world, .shape = cube, .density = 10)), 10, 1e-9);
        assert_near(shove_mass(world, SPAWN(world, .shape = cube, .density = 20)), 20, 1e-9);
        assert_near(shove_mass(world, SPAWN(world, .shape = cube, .density = 20, .scale = {2, 1, 1})), 40, 1e-9);
    }
    assert_false(shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .density = 20, .force = {1e12, 0, 0})));
    assert_error_has(world, "\"force\" must give");
    shove_world_destroy(world);
}

static void a_class_is_read_afresh_from_the_same_buffer(void **state) {
    (void)state;
    shove_world *world = empty_world();
    WALL(world, 20, 1, 20, .position = {0, -0.5, 0}, .class_name = "floor");
    assert_ok(shove_interact(world, "ghost", "floor", SHOVE_IGNORE));
    char name[] = "crate";
    shove_id crate = BLOCK(world, 1, 1, 1, .class_name = name, .position = {0, 0.5, 0});
    memcpy(name, "ghost", sizeof name);
    shove_id ghost = BLOCK(world, 1, 1, 1, .class_name = name, .position = {3, 0.5, 0});
    run(world, 60);
    assert_near(shove_position(world, crate).y, 0.5, 0.01);
    assert_below(shove_position(world, ghost).y, -3);
    shove_world_destroy(world);
}

static void a_shape_that_has_ended_is_refused(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_snapshot *before = shove_snapshot_take(world);
    for (int restoring = 0; restoring < 2; restoring++) {
        const shove_shape *ball = shove_sphere(world, 1);
        assert_ok(shove_remove(world, SPAWN(world, .shape = ball)));
        assert_ok(restoring ? shove_snapshot_restore(world, before) : shove_shape_release(world, ball));
        assert_false(shove_spawn(world, &SHOVE_OBJECT(.shape = ball)));
        assert_error_has(world, "was released");
    }
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_number_of_each_descriptor_is_checked),
        cmocka_unit_test(each_attribute_is_told_from_its_default),
        cmocka_unit_test(each_row_fits_its_member_and_its_effect),
        cmocka_unit_test(a_body_owes_nothing_to_the_one_spawned_before),
        cmocka_unit_test(a_class_is_read_afresh_from_the_same_buffer),
        cmocka_unit_test(a_shape_that_has_ended_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
