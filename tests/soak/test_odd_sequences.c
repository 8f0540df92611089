/* Sequences of calls that once broke a promise, and things that must not pile up in a world that runs for long. */
#include "edit/building.h"
#include "script/scripted.h"
#include "shove/formats.h"
#include "world/state.h"

enum { SWEPT_STEPS = 2100 }; /* two sweeps */

static const char SAVE_FILE[] = SHOVE_BINARY_DIR "/odd-sequences.json";

/* The caller destroys the copy. */
static shove_world *reloaded(shove_world *world) {
    assert_true(shove_save_level(world, SAVE_FILE, NULL));
    shove_world *copy = shove_load_level(SAVE_FILE, NULL);
    remove(SAVE_FILE);
    assert_non_null(copy);
    return copy;
}

static void finish_by_reloading(shove_world *world) {
    shove_world *copy = reloaded(world);
    assert_int_equal(shove_hash(copy), shove_hash(world));
    shove_world_destroy(copy);
    shove_world_destroy(world);
}

static void reading_about_rooms_changes_nothing(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id inside = BLOCK(world, 1, 1, 1, .position = {5, 5, 5}), tied = BLOCK(world, 1, 1, 1, .position = {9, 5, 5});
    JOIN(world, .a = tied, .b = BLOCK(world, 1, 1, 1, .position = {11, 5, 5}));
    run(world, 1);
    shove_id hall = shove_add_room(world, &SHOVE_ROOM(.name = "hall", .max = {10, 10, 10}));
    shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .watched = true, .position = {5, 5, 15});
    uint64_t before = shove_hash(world);
    assert_true(get(world, inside, "stopped").boolean && get(world, inside, "room").id == hall);
    assert_false(get(world, tied, "stopped").boolean || get(world, hall, "running").boolean);
    REFUSED(world, "it is stopped", GRAB, .actor = hand);
    assert_int_equal(shove_hash(world), before);
    assert_near(shove_velocity(world, inside).y, -GRAVITY * STEP, 1e-6);
    run(world, 1);
    assert_true(get(world, inside, "stopped").boolean && !get(world, tied, "stopped").boolean);
    shove_world_destroy(world);
}

static void undoing_a_change_of_script_brings_the_old_one_back_to_life(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id it = SPAWN(world, .mobility = SHOVE_SCENERY, .script_source = "function on_step() print('old') end");
    start(world);
    DO(world, SET, .target = it, .name = "script.source", .value = shove_text("function on_step() print('new') end"));
    run(world, 1);
    UNDO(world, NULL);
    run(world, 1);
    assert_log(world, "new|old");
    shove_world_destroy(world);
}

static void mail_for_a_frozen_owner_is_the_same_after_a_rollback(void **state) {
    (void)state;
    shove_world *world = level_with("function on_step(n) world.find('deaf').mail.step = n end");
    SPAWN(world, .name = "deaf", .owner = "red", .mobility = SHOVE_SCENERY, .script_source = "x = 1");
    start(world);
    assert_ok(shove_owner_freeze(world, "red", true));
    const shove_snapshot *before = shove_snapshot_take(world);
    run(world, 1);
    uint64_t hash = shove_hash(world);
    assert_ok(shove_snapshot_restore(world, before));
    run(world, 1);
    assert_int_equal(shove_hash(world), hash);
    shove_world_destroy(world);
}

static void a_rider_comes_back_without_its_carrier(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id carrier = BLOCK(world, 1, 1, 1, .position = {3, 0, 0});
    shove_id rider = SPAWN(world, .mobility = SHOVE_ATTACHED, .attached_to = carrier, .position = {3, 2, 0});
    DO(world, REMOVE, .target = rider);
    assert_ok(shove_remove(world, carrier));
    assert_at(shove_position(world, UNDO(world, NULL)->ids[0]), 3, 2, 0, 1e-9);
    shove_world_destroy(world);
}

static void a_refused_removal_or_seat_leaves_no_trace(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id player = CHARACTER(world, .name = "red", .position = {0, 1, 0});
    shove_id hat = SPAWN(world, .owner = "red", .mobility = SHOVE_ATTACHED, .attached_to = player);
    shove_id far_seat = WALL(world, 1, 1, 1, .position = {0, SHOVE_MAX_POSITION, 0});
    run(world, 20);
    REFUSED(world, "only the level", REMOVE, .owner = "red", .target = player, .group = true);
    REFUSED(world, "\"position\"", SIT, .actor = player, .target = far_seat);
    assert_true(shove_exists(world, hat));
    shove_world_destroy(world);
}

static void an_object_that_cannot_derail_stops_at_the_end_of_its_path(void **state) {
    (void)state;
    shove_world *world = empty_world();
    add_line(world, "rail", (shove_vec3){0, 0, 0}, (shove_vec3){1, 0, 0}, 0.1, SHOVE_END_DERAIL);
    shove_id it = BLOCK(world, 1, 1, 1, .mobility = SHOVE_ON_PATH, .path = "rail", .mass = 1, .force = {1e12, 0, 0});
    run(world, 20);
    assert_at(shove_position(world, it), 1, 0, 0, 1e-5);
    check_has(shove_warning(world, 0), "cannot turn rigid", __FILE__, __LINE__);
    shove_world_destroy(world);
}

static void a_given_mass_and_inertia_stay_what_a_save_can_say(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id it = BLOCK(world, 2, 2, 2, .mass = 1e-9, .inertia = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    assert_int_equal(shove_set(world, it, "scale", shove_number(0.5)), SHOVE_INVALID);
    assert_error_has(world, "\"mass\"");
    assert_non_null(shove_subtract(world, it, BLOCK(world, 2, 2, 2, .position = {1, 0, 0})));
    finish_by_reloading(world);
}

static void a_save_opens_when_a_gun_has_flown_past_the_range_of_positions(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const shove_vec3 edge = {SHOVE_MAX_POSITION, 0, 0};
    shove_id holder = BLOCK(world, 1, 1, 1, .position = edge, .velocity = {600, 0, 0});
    assert_ok(shove_restore_gun(world, holder, &SHOVE_GUN(.aimed = true, .frame.position = {edge.x + 10, 0, 0})));
    run(world, 1);
    finish_by_reloading(world);
}

static void owners_who_have_left_are_forgotten(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const char *const names[] = {"gone", "builder", "frozen", "undoer"};
    for (size_t i = 0; i < COUNT(names); i++) {
        shove_object_def crate = SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {3.0 * (double)i, 0, 0});
        shove_id id = DO(world, SPAWN, .owner = names[i], .object = &crate)->ids[0];
        if (i != 1)
            DO(world, REMOVE, .owner = names[i], .target = id);
    }
    assert_ok(shove_owner_clear(world, "gone"));
    assert_ok(shove_owner_clear(world, "frozen"));
    assert_ok(shove_owner_freeze(world, "frozen", true));
    assert_int_equal(shove_undo_count(world, "gone"), 0);
    run(world, SWEPT_STEPS);
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "newcomer")));
    assert_int_equal(shove_owner_count(world), 4);
    for (size_t i = 0; i < 4; i++)
        assert_string_equal(shove_owner_name(world, i), i < 3 ? names[i + 1] : "newcomer");
    assert_int_equal(UNDO(world, "undoer")->count, 1);
    finish_by_reloading(world);
}

static void an_owner_with_nothing_loses_its_history_after_ten_idle_minutes(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    set(world, SHOVE_THE_WORLD, "step_rate", shove_number(10));
    DO(world, PAINT, .owner = "stays", .target = BLOCK(world, 1, 1, 1, .owner = "stays"));
    DO(world, REMOVE, .owner = "leaves", .target = BLOCK(world, 1, 1, 1, .owner = "leaves", .position = {3, 0, 0}));
    DO(world, REMOVE, .target = CHARACTER(world, .name = "passer-by", .position = {6, 0, 0}));
    run(world, 5900);
    assert_int_equal(shove_undo_count(world, "leaves") + shove_undo_count(world, NULL), 2);
    run(world, 300 + SWEPT_STEPS);
    assert_int_equal(shove_undo_count(world, "leaves") + shove_undo_count(world, NULL), 0);
    assert_int_equal(shove_undo_count(world, "stays"), 1);
    assert_int_equal(shove_owner_count(world), 1);
    shove_world_destroy(world);
}

static void classes_that_nothing_names_give_their_numbers_to_new_ones(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id passing = BLOCK(world, 1, 1, 1, .class_name = "passing");
    assert_ok(shove_interact(world, "undone", NULL, SHOVE_IGNORE));
    assert_ok(shove_interact(world, "ghost", NULL, SHOVE_IGNORE));
    const shove_shape *kept =
        shove_compound(world, &SHOVE_PART(.shape = shove_sphere(world, 1), .class_name = "part"), 1);
    assert_ok(shove_interact(world, "undone", NULL, SHOVE_COLLIDE));
    assert_ok(shove_remove(world, passing));
    run(world, SWEPT_STEPS);
    shove_world *copy = reloaded(world);
    assert_int_equal(shove_hash(copy), shove_hash(world));
    shove_world_destroy(copy);

    assert_ok(shove_interact(world, "new", NULL, SHOVE_IGNORE));
    shove_id solid = SPAWN(world, .shape = kept, .position = {0, 1, 0});
    shove_id ghostly = BLOCK(world, 1, 1, 1, .class_name = "ghost", .position = {3, 1, 0});
    run(world, 60);
    assert_string_equal(shove_shape_describe(world, kept)->parts->class_name, "part");
    assert_true(shove_position(world, solid).y > 0.9 && shove_position(world, ghostly).y < -1);
    assert_int_equal(world->class_count, 4);
    finish_by_reloading(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_about_rooms_changes_nothing),
        cmocka_unit_test(undoing_a_change_of_script_brings_the_old_one_back_to_life),
        cmocka_unit_test(mail_for_a_frozen_owner_is_the_same_after_a_rollback),
        cmocka_unit_test(a_rider_comes_back_without_its_carrier),
        cmocka_unit_test(a_refused_removal_or_seat_leaves_no_trace),
        cmocka_unit_test(an_object_that_cannot_derail_stops_at_the_end_of_its_path),
        cmocka_unit_test(a_given_mass_and_inertia_stay_what_a_save_can_say),
        cmocka_unit_test(a_save_opens_when_a_gun_has_flown_past_the_range_of_positions),
        cmocka_unit_test(owners_who_have_left_are_forgotten),
        cmocka_unit_test(an_owner_with_nothing_loses_its_history_after_ten_idle_minutes),
        cmocka_unit_test(classes_that_nothing_names_give_their_numbers_to_new_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
