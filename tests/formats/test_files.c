/* Saves and blueprints through the C API: odd worlds, and files that are cut off. */
#include "formats/builder.h"

#include "formats/files/file.h"
#include "support/rounding.h"

#define STORED SHOVE_SOURCE_DIR "/tests/formats/levels/"

typedef struct heard {
    char text[1024];
} heard;

static void keep_message(void *last, shove_severity severity, const char *text) {
    (void)severity;
    snprintf(((heard *)last)->text, sizeof(heard), "%s", text);
}

/* Destroys the world, and gives the one that its save opens as. */
static shove_world *reloaded(shove_world *world) {
    scratch_file file = scratch("files");
    assert_true(shove_save_level(world, file.path, &SHOVE_SAVE(.on_message = fail_on_message)));
    shove_world *copy = shove_load_level(file.path, &SHOVE_LOAD(.on_message = fail_on_message));
    remove(file.path);
    shove_world_destroy(world);
    return copy;
}

static void a_save_that_is_cut_off_at_any_byte_is_refused(void **state) {
    (void)state;
    scratch_file file = scratch("cut");
    shove_world *world = empty_world();
    BLOCK(world, 1, 1, 1, .name = "crème 📦\n", .position = {-1.5e-9, 0.25, 0}, .shared = true, .script_file = "a");
    assert_true(shove_save_level(world, file.path, NULL));
    shove_world_destroy(world);
    file_text whole;
    assert_true(file_read_bytes(file.path, 1, &whole, &(format_error){""}));
    for (size_t length = whole.length - sizeof "}"; length > 0; length--) {
        heard last = {""};
        assert_int_equal(truncate(file.path, (off_t)length), 0);
        assert_null(shove_load_level(file.path, &SHOVE_LOAD(.on_message = keep_message, .context = &last)));
        check_has(last.text, "cut off", __FILE__, __LINE__);
    }
    free(whole.bytes);
    remove(file.path);
}

static void names_that_are_not_utf8_stay_apart(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id a = BLOCK(world, 1, 1, 1, .name = "\xfe", .class_name = "\xfd", .script_source = "-- caf\xe9");
    shove_id b = BLOCK(world, 1, 1, 1, .name = "\xff", .owner = "\xfc", .position = {2, 0, 0});
    JOIN(world, .a = a, .b = b, .name = "\xfb");
    assert_ok(shove_interact(world, "\xfd", NULL, SHOVE_ONE_WAY));
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "\xfa", .max = {1, 1, 1},
                                                  .neighbours = (const char *[]){"\xf9"}, .neighbour_count = 1)));
    uint64_t hash = shove_hash(world);
    world = reloaded(world);
    assert_int_equal(shove_hash(world), hash);
    assert_int_equal(get(world, shove_find(world, SHOVE_KIND_JOINT, "\xfb"), "b").id,
                     shove_find(world, SHOVE_KIND_OBJECT, "\xff"));
    assert_int_equal(shove_interaction(world, "\xfd", ""), SHOVE_PAIR_A_MOVES_B);
    shove_world_destroy(world);
}

static void parts_that_are_shared_at_every_depth_stay_small(void **state) {
    (void)state;
    shove_world *world = empty_world();
    const shove_shape *shape = shove_box(world, 1, 1, 1);
    for (int depth = 0; depth < 10; depth++) {
        const shove_part_def parts[] = {SHOVE_PART(.shape = shape),
                                        SHOVE_PART(.shape = shape, .position = {1 << depth, 0, 0})};
        shape = shove_compound(world, parts, 2);
    }
    SPAWN(world, .shape = shape);
    scratch_file file = scratch("nested");
    assert_true(shove_save_level(world, file.path, &SHOVE_SAVE(.without_resume = true)));
    file_text text;
    assert_true(file_read_bytes(file.path, 1, &text, &(format_error){""}));
    assert_below((double)text.length, 2000);
    free(text.bytes);
    remove(file.path);
    world = reloaded(world);
    assert_near(shove_mass(world, shove_first(world, SHOVE_KIND_OBJECT)), 1024e3, 1);
    shove_world_destroy(world);
}

static void another_objects_scaled_collider_is_saved_too(void **state) {
    (void)state;
    scratch_file file = scratch("collider");
    shove_world *world = empty_world();
    shove_id egg = SPAWN(world, .shape = shove_sphere(world, 1), .scale = {1, 2, 1});
    SPAWN(world, .name = "twin", .shape = shove_collider(world, egg, &(shove_pose){{0}}), .position = {5, 0, 0});
    assert_true(shove_save_level(world, file.path, &SHOVE_SAVE(.without_resume = true, .on_message = fail_on_message)));
    shove_world *copy = shove_load_level(file.path, &SHOVE_LOAD(.on_message = fail_on_message));
    assert_near(shove_mass(copy, shove_find(copy, SHOVE_KIND_OBJECT, "twin")), 1000 * 8 * HALF_TURN / 3, 0.1);
    shove_world_destroy(copy);
    shove_world_destroy(world);
    remove(file.path);
}

static void the_hosts_rounding_changes_no_number(void **state) {
    (void)state;
    need_rounding_modes();
    shove_world *world = empty_world();
    shove_id id = BLOCK(world, 1, 1, 1, .position = {0.1, 0.7, 1e-7});
    fesetround(FE_DOWNWARD);
    world = reloaded(world);
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
    assert_true(distance(shove_position(world, id), (shove_vec3){0.1, 0.7, 1e-7}) == 0);
    shove_world_destroy(world);
}

static void a_save_takes_no_setting_from_its_host(void **state) {
    (void)state;
    scratch_file file = scratch("settings");
    shove_world *world = empty_world();
    assert_true(shove_save_level(world, file.path, NULL));
    const shove_world_def host = SHOVE_WORLD(.threads = 1, .gravity = {0, 0, 1}, .player = "host", .push.refill = 1);
    shove_world *copy = shove_load_level(file.path, &SHOVE_LOAD(.world = &host, .on_message = fail_on_message));
    assert_int_equal(shove_hash(copy), shove_hash(world));
    assert_int_equal(get(copy, SHOVE_THE_WORLD, "player").type, SHOVE_TYPE_NONE);
    shove_world_destroy(copy);
    shove_world_destroy(world);
    remove(file.path);
}

static void a_blueprint_comes_back_from_its_file(void **state) {
    (void)state;
    scratch_file file = scratch("blueprint");
    shove_blueprint *stored =
        shove_load_blueprint(STORED "version-1-blueprint.json", &SHOVE_LOAD(.on_message = fail_on_message));
    assert_true(shove_save_blueprint(stored, file.path, NULL));
    shove_blueprint_destroy(stored);
    shove_blueprint *blueprint = shove_load_blueprint(file.path, NULL);
    shove_world *world = empty_world();
    const shove_outcome *placed =
        shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_BLUEPRINT, .blueprint = blueprint, .position = {0, 0, 5}));
    assert_true(placed && placed->count == 2 && shove_count(world, SHOVE_KIND_JOINT) == 1);
    assert_at(shove_position(world, placed->ids[1]), 1, 0.25, 5, 1e-12);
    assert_true(shove_mass(world, placed->ids[1]) == 7);
    assert_int_equal(shove_mail_get(world, placed->ids[0], "twin")->id, placed->ids[1]);
    assert_non_null(get(world, placed->ids[0], "script.source").text);
    shove_blueprint_destroy(blueprint);
    shove_world_destroy(world);
    remove(file.path);
}

static void a_level_offers_its_blueprints_and_files(void **state) {
    (void)state;
    shove_world *world = shove_load_level(STORED "version-1-workshop.json", &SHOVE_LOAD(.on_message = fail_on_message));
    assert_string_equal(shove_level_file(world, 1), STORED "version-1-blueprint.json");
    assert_null(shove_level_file(world, 2));
    shove_snapshot *before = shove_snapshot_take(world);
    const shove_shape *cube = shove_level_shape(world, SHOVE_MESH, "version-1.obj");
    assert_ptr_equal(shove_level_shape(world, SHOVE_MESH, ".//VERSION-1.obj"), cube);
    assert_ok(shove_snapshot_restore(world, before));
    SPAWN(world, .shape = shove_level_shape(world, SHOVE_MESH, "version-1.obj"));
    world = reloaded(world);
    assert_string_equal(shove_level_blueprint_name(world, 1), "post");
    assert_null(shove_level_blueprint_name(world, 2));
    assert_non_null(shove_level_blueprint(world, "pair"));
    assert_non_null(shove_level_shape(world, SHOVE_HULL, ".//VERSION-1.obj"));
    assert_null(shove_level_blueprint(world, "pear"));
    assert_error_has(world, "no blueprint \"pear\"");
    shove_world_destroy(world);
    world = empty_world();
    assert_null(shove_level_script(world, "main.lua"));
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_that_is_cut_off_at_any_byte_is_refused),
        cmocka_unit_test(names_that_are_not_utf8_stay_apart),
        cmocka_unit_test(parts_that_are_shared_at_every_depth_stay_small),
        cmocka_unit_test(another_objects_scaled_collider_is_saved_too),
        cmocka_unit_test(the_hosts_rounding_changes_no_number),
        cmocka_unit_test(a_save_takes_no_setting_from_its_host),
        cmocka_unit_test(a_blueprint_comes_back_from_its_file),
        cmocka_unit_test(a_level_offers_its_blueprints_and_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
