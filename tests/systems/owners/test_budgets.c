/* Budgets, costs, and what the host does about an owner. */
#include "systems/owners/owning.h"

#include <stdlib.h>

static shove_id try_marker(shove_world *world, const char *owner) {
    return TRY_SPAWN(world, owner, .mobility = SHOVE_SCENERY);
}

static int spawn_all(shove_world *world, const char *owner) {
    int count = 0;
    while (try_marker(world, owner))
        count++;
    return count;
}

static void the_defaults_allow_a_thousand_scripted_objects_at_once(void **state) {
    (void)state;
    shove_world *world = floored_world();
    for (int i = 0; i < 1000; i++) {
        int row = i / 10 % 10, layer = i / 100;
        OWN_BLOCK(world, "ada", 1, 1, 1, .script_source = "function on_step() end",
                  .position = {i % 10, 0.5 + layer, row});
    }
    for (int step = 0; step < 20; step++) {
        run(world, 1);
        assert_false(shove_owner_costs(world, "ada")->throttled);
    }
    shove_world_destroy(world);
}

static void objects_joints_and_spawns_are_counted(void **state) {
    (void)state;
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .budgets.objects = 30, .budgets.joints = 1,
                                                         .budgets.spawn_burst = 10, .budgets.spawn_rate = 6));
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "vip", .budgets.spawn_burst = 100)));
    assert_int_equal(spawn_all(world, "vip"), 30);
    assert_error_has(world, "budgets.objects");
    assert_int_equal(spawn_all(world, "eve"), 10);
    assert_error_has(world, "budgets.spawn_rate");
    assert_ok(shove_owner_clear(world, "eve"));
    assert_int_equal(spawn_all(world, "eve"), 0);
    run(world, 60);
    assert_int_equal(spawn_all(world, "eve"), 6);
    tune(world, "budgets.objects", 40);
    assert_forbidden(world, shove_check_room_for(world, "vip", 11, 0), "budgets.objects");
    assert_int_equal(spawn_all(world, "vip"), 10);
    shove_id cube = CUBE(world, .owner = "ada"), joint = OWN_JOIN(world, "ada", .a = cube);
    assert_not_made(world, TRY_JOIN(world, "ada", .a = cube), "budgets.joints");
    set(world, joint, "owner", shove_text("bob"));
    OWN_JOIN(world, "ada", .a = cube);
    assert_ok(shove_remove(world, cube));
    assert_int_equal(shove_owner_costs(world, "ada")->joints + shove_owner_costs(world, "bob")->joints, 0);
    shove_world_destroy(world);
}

static void shapes_and_sources_are_counted(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const shove_shape *small = lump(world, 4), *large = lump(world, 8);
    double each = (double)shove_shape_complexity(world, small);
    tune(world, "budgets.shape_complexity", each);
    tune(world, "budgets.total_complexity", 2 * each);
    tune(world, "budgets.script_memory", 10);
    assert_not_made(world, TRY_SPAWN(world, "eve", .shape = large), "budgets.shape_complexity");
    const shove_part_def parts[] = {SHOVE_PART(.shape = shove_sphere(world, 1)),
                                    SHOVE_PART(.shape = shove_sphere(world, 0.5))};
    tune(world, "budgets.compound_parts", 1);
    assert_not_made(world, TRY_SPAWN(world, "eve", .shape = shove_compound(world, parts, 2)), "budgets.compound_parts");
    shove_id first = made(world, TRY_SPAWN(world, "eve", .shape = small, .script_source = "x = 1"));
    made(world, TRY_SPAWN(world, "eve", .mobility = SHOVE_SCENERY, .looks = small));
    assert_not_made(world, TRY_SPAWN(world, "eve", .shape = small), "budgets.total_complexity");
    assert_not_made(world, TRY_SPAWN(world, "eve", .mobility = SHOVE_SCENERY, .script_source = "y = 22"),
                    "script_memory");
    set_as(world, "eve", first, "script.source", shove_text("z = 333333"));
    assert_forbidden(world, shove_set_as(world, "eve", first, "script.source", shove_text("z = 4444444")),
                     "script_memory");
    assert_ok(shove_remove_as(world, "eve", first));
    made(world, TRY_SPAWN(world, "eve", .shape = small, .script_source = "z = 333333"));
    shove_world_destroy(world);
}

static void a_long_source_is_stored_once(void **state) {
    (void)state;
    char *source = calloc(SHOVE_MAX_SCRIPT + 2, 1);
    assert_non_null(source);
    memset(source, '-', SHOVE_MAX_SCRIPT);
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .script_source = source, .player = "ada"));
    shove_id first = CUBE(world, .script_source = source), second = CUBE(world, .script_source = source);
    source[SHOVE_MAX_SCRIPT] = '-';
    assert_int_equal(shove_set(world, first, "script.source", shove_text(source)), SHOVE_INVALID);
    free(source);
    set(world, second, "mass", shove_number(3));
    assert_ptr_equal(get(world, first, "script.source").text, get(world, second, "script.source").text);
    assert_int_equal(strlen(get(world, SHOVE_THE_WORLD, "script.source").text), SHOVE_MAX_SCRIPT);
    uint64_t hash = shove_hash(world);
    set(world, first, "script.file", shove_text("moved.lua"));
    assert_true(shove_hash(world) == hash);
    set(world, SHOVE_THE_WORLD, "script.source", shove_none());
    assert_true(shove_hash(world) != hash);
    shove_world_destroy(world);
}

static void an_allowance_is_overdrawn_and_paid_off(void **state) {
    (void)state;
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .budgets.solid_work = 600));
    uint64_t hash = shove_hash(world);
    assert_near(shove_owner_allowance(world, "ada", SHOVE_METER_SOLID_WORK), 600, 0);
    assert_true(isinf(shove_owner_allowance(world, NULL, SHOVE_METER_SOLID_WORK)));
    assert_ok(shove_owner_note_memory(world, "ada", 99));
    assert_true(shove_hash(world) == hash);
    assert_ok(shove_owner_charge(world, "ada", SHOVE_METER_SOLID_WORK, 700));
    assert_true(shove_hash(world) != hash);
    run(world, 1);
    assert_near(shove_owner_costs(world, "ada")->solid_work, 700, 0);
    run(world, 8);
    assert_near(shove_owner_allowance(world, "ada", SHOVE_METER_SOLID_WORK), 0, 0);
    run(world, 6);
    assert_near(shove_owner_allowance(world, "ada", SHOVE_METER_SOLID_WORK), 50, 1e-9);
    assert_near(shove_owner_costs(world, "ada")->solid_work, 0, 0);
    assert_int_equal(shove_owner_costs(world, "ada")->script_memory, 99);
    assert_near(shove_owner_pay(world, "ada", 4 * TANK), 0.25, 1e-12);
    assert_near(shove_owner_pay(world, NULL, 4 * TANK), 1, 0);
    shove_world_destroy(world);
}

BACKEND_TEST(a_frozen_owner_holds_still_and_then_goes_on) {
    shove_id eve = CHARACTER(world, .name = "eve", .position = {5, 0.9, 0}, .walk = {1, 0, 0});
    shove_id ball = OWN_BLOCK(world, "eve", 1, 1, 1, .position = {0, 9, 0}, .velocity = {1, 0, 0});
    shove_id shared = CUBE(world, .shared = true, .position = {-9, 0.5, 0}, .friction = 0);
    set_as(world, "eve", shared, "force", shove_vector(0, 0, 500));
    assert_ok(shove_owner_freeze(world, "eve", true));
    run(world, 30);
    assert_at(shove_position(world, ball), 0, 9, 0, 0);
    assert_true(get(world, ball, "stopped").boolean && shove_owner_costs(world, "eve")->frozen);
    assert_above(shove_position(world, eve).x, 5.3);
    assert_below(speed_of(world, shared), 0.01);
    assert_false(shove_may_edit(world, "eve", ball));
    assert_forbidden(world, shove_remove_as(world, "eve", ball), "\"eve\" is frozen");
    assert_not_made(world, try_marker(world, "eve"), "\"eve\" is frozen");
    assert_near(shove_owner_allowance(world, "eve", SHOVE_METER_SCRIPT_WORK), 0, 0);
    assert_ok(shove_owner_freeze(world, "eve", false));
    run(world, 30);
    assert_at(shove_velocity(world, ball), 1, -GRAVITY / 2, 0, 1e-3);
    assert_near(shove_velocity(world, shared).z, 5, 0.05);
}

static void freezing_and_rooms_do_not_undo_each_other(void **state) {
    (void)state;
    shove_world *world = empty_world();
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "far", .min = {10, -99, -1}, .max = {20, 1, 1})));
    shove_id eye = SPAWN(world, .mobility = SHOVE_SCENERY, .watched = true);
    shove_id cube = CUBE(world, .owner = "eve", .position = {15, 0, 0});
    for (int i = 0; i < 8; i++) {
        bool frozen = i & 1, watched = i & 2;
        assert_ok(shove_owner_freeze(world, "eve", frozen));
        set(world, eye, "position", shove_vector(watched ? 15 : 0, 0, 0));
        double before = shove_position(world, cube).y;
        run(world, 2);
        assert_int_equal(shove_position(world, cube).y < before, watched && !frozen);
    }
    shove_world_destroy(world);
}

static void clearing_an_owner_leaves_nothing_of_its_doing(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id eve = CHARACTER(world, .name = "eve"), door = CUBE(world, .shared = true, .position = {5, 0, 0});
    shove_id hinge = JOIN(world, .type = SHOVE_HINGE, .b = door, .motor = {0, 100});
    OWN_JOIN(world, "eve", .type = SHOVE_BALL, .b = door);
    assert_ok(shove_attach_as(world, "eve", eve, OWN_BLOCK(world, "eve", 1, 1, 1, .position = {0, -2, 0})));
    set_as(world, "eve", hinge, "motor.speed", shove_number(1));
    set_as(world, "eve", door, "force", shove_vector(1, 0, 0));
    assert_near(shove_owner_costs(world, "eve")->motor_force, 100, 0);
    assert_ok(shove_owner_clear(world, "eve"));
    assert_true(shove_count(world, SHOVE_KIND_OBJECT) == 2 && shove_count(world, SHOVE_KIND_JOINT) == 1);
    assert_int_equal(get(world, eve, "mobility").choice, SHOVE_CHARACTER);
    assert_near(get(world, hinge, "motor.speed").number + get(world, door, "force").vector.x, 0, 0);
    assert_near(shove_owner_costs(world, "eve")->motor_force, 0, 0);
    shove_world_destroy(world);
}

static void an_owner_is_described_exactly(void **state) {
    (void)state;
    shove_world *worlds[2] = {weightless_world(), weightless_world()};
    assert_ok(shove_owner_configure(worlds[0], &SHOVE_OWNER(.name = "ada", .budgets.spawn_rate = 0.1)));
    assert_ok(shove_owner_freeze(worlds[0], "bob", true));
    assert_ok(shove_owner_charge(worlds[0], "ada", SHOVE_METER_SPAWNS, 3));
    shove_owner_pay(worlds[0], "ada", 1234.5);
    run(worlds[0], 7);
    run(worlds[1], 7);
    assert_true(shove_hash(worlds[0]) != shove_hash(worlds[1]));
    for (size_t i = shove_owner_count(worlds[0]); i-- > 0;) {
        shove_owner_def def = SHOVE_OWNER();
        assert_ok(shove_owner_describe(worlds[0], shove_owner_name(worlds[0], i), &def));
        assert_ok(shove_owner_configure(worlds[1], &def));
    }
    run(worlds[0], 7);
    run(worlds[1], 7);
    assert_true(shove_hash(worlds[0]) == shove_hash(worlds[1]));
    assert_near(shove_owner_budgets(worlds[1], "ada")->spawn_rate, 0.1, 0);
    assert_near(shove_owner_budgets(worlds[1], "ada")->objects, SHOVE_WORLD().budgets.objects, 0);
    shove_world_destroy(worlds[0]);
    shove_world_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_allow_a_thousand_scripted_objects_at_once),
        cmocka_unit_test(objects_joints_and_spawns_are_counted),
        cmocka_unit_test(shapes_and_sources_are_counted),
        cmocka_unit_test(a_long_source_is_stored_once),
        cmocka_unit_test(an_allowance_is_overdrawn_and_paid_off),
        cmocka_unit_test(a_frozen_owner_holds_still_and_then_goes_on),
        cmocka_unit_test(freezing_and_rooms_do_not_undo_each_other),
        cmocka_unit_test(clearing_an_owner_leaves_nothing_of_its_doing),
        cmocka_unit_test(an_owner_is_described_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
