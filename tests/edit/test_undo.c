/* Undo and redo: what comes back, whose it is, and what others have done since. */
#include "edit/building.h"
#include "edit/corridor.h"

static shove_id spawn_cube(shove_world *world, const char *owner, const char *name, double x) {
    return DO(world, SPAWN, .owner = owner,
              .object =
                  &SHOVE_OBJECT(.name = name, .shape = shove_box(world, 1, 1, 1), .mass = 50, .position = {x, 0, 0}))
        ->ids[0];
}

static shove_id named(shove_world *world, const char *name) { return shove_find(world, SHOVE_KIND_OBJECT, name); }
static size_t objects_in(shove_world *world) { return shove_count(world, SHOVE_KIND_OBJECT); }

static void set_budget(shove_world *world, const char *name, double value) {
    set(world, SHOVE_THE_WORLD, name, shove_number(value));
}

static void each_owner_has_a_history_of_the_stated_depth(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id reds = spawn_cube(world, "red", NULL, 0), blues = spawn_cube(world, "blue", NULL, 2);
    for (int i = 1; i <= 150; i++)
        DO(world, PAINT, .owner = "red", .target = reds, .vector = {i / 256.0, 0, 0});
    assert_true(shove_undo_count(world, "red") == SHOVE_UNDO_DEPTH && shove_undo_count(world, "blue") == 1);
    for (int i = 0; i < SHOVE_UNDO_DEPTH; i++)
        UNDO(world, "red");
    REFUSED(world, "nothing to undo", UNDO, .owner = "red");
    REFUSED(world, "nothing to undo", UNDO, .owner = NULL);
    REFUSED(world, "only the level", UNDO, .owner = "red", .name = "blue");
    assert_true(get(world, reds, "color").vector.x == 50 / 256.0 && shove_exists(world, blues));
    REDO(world, "red");
    assert_true(get(world, reds, "color").vector.x == 51 / 256.0);
    DO(world, PAINT, .owner = "red", .target = reds, .vector = {0, 1, 0});
    REFUSED(world, "nothing to redo", REDO, .owner = "red");
    DO(world, UNDO, .name = "blue");
    assert_false(shove_exists(world, blues));
    shove_forget_history(world);
    assert_true(!shove_undo_count(world, "red") && !shove_redo_count(world, "blue"));
    finish(world);
}

static void only_what_a_step_changed_is_put_back(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id cube = spawn_cube(world, NULL, "cube", 0);
    DO(world, SET, .target = cube, .name = "friction", .value = shove_number(0.1));
    DO(world, SET, .target = SHOVE_THE_WORLD, .name = "gun_reach", .value = shove_number(5),
       .history = SHOVE_HISTORY_MERGE);
    DO(world, SET, .target = cube, .name = "restitution", .value = shove_number(1), .history = SHOVE_HISTORY_NONE);
    run(world, 60);
    shove_vec3 fallen = shove_position(world, cube);
    UNDO(world, NULL);
    assert_true(get(world, cube, "friction").number == 0.6 && get(world, SHOVE_THE_WORLD, "gun_reach").number == 30);
    assert_true(get(world, cube, "restitution").number == 1 && distance(shove_position(world, cube), fallen) == 0);
    assert_int_equal(shove_undo_count(world, NULL), 1);
    finish(world);
}

static void a_removed_object_comes_back_with_its_joints_riders_script_and_mail(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id post = BLOCK(world, 1, 1, 1, .name = "post", .frozen = true);
    shove_id lamp = BLOCK(world, 1, 1, 1, .name = "lamp", .position = {1, 0, 0}, .script_source = "x = 1");
    shove_id bulb = BALL(world, 0.1, .position = {1, 1, 0});
    assert_ok(shove_attach(world, bulb, lamp));
    JOIN(world, .name = "bolt", .type = SHOVE_WELD, .a = post, .b = lamp);
    assert_ok(shove_mail_set(world, lamp, "self", (shove_mail){SHOVE_MAIL_ID, .id = lamp}));
    const shove_mail started[] = {shove_mail_text("started"), {SHOVE_MAIL_BOOLEAN, .boolean = true}};
    assert_ok(shove_set_script_state(world, lamp, &(shove_mail){SHOVE_MAIL_MAP, 1, .items = started}));
    DO(world, PAINT, .target = lamp, .vector = {1, 1, 0});
    DO(world, REMOVE, .target = lamp);
    run(world, 30);
    shove_id back = UNDO(world, NULL)->ids[0];
    assert_true(back != lamp && back == named(world, "lamp") && !shove_exists(world, lamp));
    assert_true(shove_current_id(world, lamp) == back && shove_original_id(world, back) == lamp);
    assert_true(shove_mail_get(world, back, "self")->id == back && get(world, bulb, "attached_to").id == back);
    assert_true(shove_mail_find(shove_script_state(world, back), shove_mail_text("started"))->boolean);
    assert_string_equal(get(world, back, "script.source").text, "x = 1");
    run(world, 30);
    assert_at(shove_position(world, bulb), 1, 1, 0, 0.005);
    assert_true(shove_next_joint(world, back, SHOVE_NO_ID) == shove_find(world, SHOVE_KIND_JOINT, "bolt"));
    UNDO(world, NULL); /* an earlier step finds it under its new id */
    assert_int_equal(get(world, back, "color").type, SHOVE_TYPE_NONE);
    finish(world);
}

static void a_joint_comes_back_with_its_objects_together(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id beam = spawn_cube(world, NULL, NULL, 0), load = spawn_cube(world, NULL, NULL, 1);
    DO(world, JOIN, .joint = &SHOVE_JOINT(.type = SHOVE_WELD, .a = beam));
    shove_id weld = DO(world, JOIN, .joint = &SHOVE_JOINT(.type = SHOVE_WELD, .a = beam, .b = load))->ids[0];
    DO(world, REMOVE, .target = weld);
    for (int i = 0; i < 2; i++) {
        run(world, 60);
        DO(world, UNDO, .type = i ? SHOVE_DO_REDO : SHOVE_DO_UNDO);
        assert_below(joint_gap(world, shove_current_id(world, weld)), 0.001);
        assert_at(shove_position(world, load), 1, 0, 0, 0.001);
        UNDO(world, NULL);
    }
    finish(world);
}

static void steps_of_which_others_have_left_nothing_are_passed_over(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id kept = spawn_cube(world, "red", "door", 0), given = spawn_cube(world, "red", NULL, 2);
    shove_id lost = spawn_cube(world, "red", NULL, 4);
    DO(world, PAINT, .owner = "red", .target = lost, .vector = {1, 0, 0});
    assert_ok(shove_remove(world, lost));
    set(world, given, "owner", shove_text("blue"));
    UNDO(world, "red");
    assert_true(!shove_exists(world, kept) && shove_exists(world, given));
    spawn_cube(world, "blue", "door", 8);
    assert_string_equal(shove_name(world, REDO(world, "red")->ids[0]), "door#3");
    finish(world);
}

/* A host may undo until the count is 0, or grey out a button by it. */
static void steps_with_nothing_left_are_not_counted(void **state) {
    (void)state;
    shove_world *world = space();
    spawn_cube(world, "red", NULL, 0);
    shove_id lost = spawn_cube(world, "red", NULL, 2);
    DO(world, PAINT, .owner = "red", .target = lost, .vector = {1, 0, 0});
    DO(world, REMOVE, .owner = "red", .target = lost);
    assert_int_equal(shove_undo_count(world, "red"), 4);
    assert_ok(shove_remove(world, UNDO(world, "red")->ids[0]));
    assert_true(shove_undo_count(world, "red") == 1 && shove_redo_count(world, "red") == 0);
    UNDO(world, "red");
    assert_ok(shove_remove(world, spawn_cube(world, "red", NULL, 4)));
    REFUSED(world, "nothing to undo", UNDO, .owner = "red");
    assert_int_equal(shove_undo_count(world, "red"), 0);
    finish(world);
}

/* A rider has no body, and so may have any mass or surface speed. */
static void a_rider_does_not_come_back_as_a_body_that_the_caps_forbid(void **state) {
    (void)state;
    for (int light = 0; light < 2; light++) {
        shove_world *world = space();
        shove_id carrier = spawn_cube(world, "red", NULL, 0);
        shove_id rider =
            DO(world, SPAWN, .owner = "red",
               .object = &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 3, 0},
                                       .mobility = SHOVE_ATTACHED, .attached_to = carrier, .detaches_as = SHOVE_RIGID,
                                       .mass = light ? 1e-9 : 50, .surface_velocity = {light ? 0 : 5, 0, 0}))
                ->ids[0];
        DO(world, REMOVE, .owner = "red", .target = rider);
        assert_ok(shove_remove_as(world, "red", carrier));
        REFUSED(world, light ? "\"mass\"" : "\"surface_velocity\"", UNDO, .owner = "red");
        finish(world);
    }
}

static void a_move_is_not_undone_if_that_would_tear_a_later_joint(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id red = CHARACTER(world, .name = "red", .position = {0, 0, 3});
    shove_id crate = BLOCK(world, 1, 1, 1, .shared = true),
             blues = BLOCK(world, 1, 1, 1, .owner = "blue", .position = {0, 0, -6});
    DO(world, GRAB, .owner = "red", .actor = red, .mode = SHOVE_PLACE);
    DO(world, REEL, .owner = "red", .actor = red, .amount = 5);
    DO(world, RELEASE, .owner = "red", .actor = red);
    DO(world, JOIN, .owner = "blue", .joint = &SHOVE_JOINT(.type = SHOVE_WELD, .a = crate, .b = blues));
    REFUSED(world, "jointed to something else", UNDO, .owner = "red");
    assert_int_equal(shove_undo_count(world, "red"), 0);
    finish(world);
}

static void undo_keeps_to_budgets_and_the_step_waits(void **state) {
    (void)state;
    shove_world *world = space();
    set_budget(world, "budgets.objects", 1);
    DO(world, REMOVE, .owner = "red", .target = spawn_cube(world, "red", "first", 0));
    shove_id other = BLOCK(world, 1, 1, 1, .owner = "red", .position = {5, 0, 0});
    REFUSED(world, "budgets.objects", UNDO, .owner = "red");
    assert_ok(shove_remove(world, other));
    shove_id blue = CHARACTER(world, .name = "blue");
    assert_null(shove_apply(world, COMMAND(UNDO, .owner = "red")));
    assert_error_has(world, "into \"blue\"");
    assert_ok(shove_remove(world, blue));
    assert_ok(shove_owner_freeze(world, "red", true));
    REFUSED(world, "frozen", UNDO, .owner = "red");
    assert_ok(shove_owner_freeze(world, "red", false));
    UNDO(world, "red");
    assert_true(named(world, "first"));
    finish(world);
}

static void undo_and_redo_are_no_way_round_the_spawn_rate(void **state) {
    (void)state;
    shove_world *world = space();
    set_budget(world, "budgets.spawn_burst", 3);
    spawn_cube(world, "red", NULL, 0);
    for (int i = 0; i < 2; i++) {
        UNDO(world, "red");
        REDO(world, "red");
    }
    UNDO(world, "red");
    REFUSED(world, "spawn_burst", REDO, .owner = "red");
    finish(world);
}

static void undo_refills_no_tank_and_gives_no_free_speed(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id pusher = BLOCK(world, 1, 1, 1, .mass = 500, .owner = "red");
    shove_id ram = BLOCK(world, 1, 1, 1, .mass = 200, .owner = "red", .position = {0, 0, 3});
    DO(world, PAINT, .owner = "red", .target = pusher, .vector = {1, 0, 0});
    DO(world, PUSH, .owner = "red", .actor = pusher, .target = ram, .vector = {0, 0, 2000});
    double energy = get(world, pusher, "energy").number;
    assert_near(energy, 0.6, 0.01);
    UNDO(world, "red");
    DO(world, REMOVE, .owner = "red", .target = pusher);
    run(world, 1);
    assert_true(get(world, UNDO(world, "red")->ids[0], "energy").number == energy);

    double momentum = 0, funds = 5000 * shove_owner_energy(world, "red");
    DO(world, REMOVE, .owner = "red", .target = ram);
    for (int i = 0; i < 10; i++) {
        momentum += 200 * speed_of(world, UNDO(world, "red")->ids[0]);
        REDO(world, "red");
    }
    assert_near(momentum, funds, 0.01);
    finish(world);
}

static void undo_and_redo_wind_no_spring_and_run_no_force_for_nothing(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id cube = spawn_cube(world, "red", NULL, 0);
    DO(world, JOIN, .owner = "red", .joint = &SHOVE_JOINT(.type = SHOVE_SLIDER, .b = cube, .spring = {1000, 0, 1}));
    double price = 1 - shove_owner_energy(world, "red");
    UNDO(world, "red");
    REDO(world, "red");
    assert_true(price > 0);
    assert_near(shove_owner_energy(world, "red"), 1 - 2 * price, 1e-9);
    DO(world, SET, .owner = "red", .target = cube, .name = "force", .value = shove_vector(1, 0, 0));
    assert_ok(shove_set_as(world, "red", cube, "torque", shove_vector(0, 9, 0)));
    UNDO(world, "red");
    assert_string_equal(get(world, cube, "paid_by").text, "red");
    finish(world);
}

static const shove_outcome *apply_from(shove_world *world, const shove_command *command, request_source source) {
    request asked = {REQUEST_COMMAND, source, *command};
    edit_submit(world, &asked);
    return asked.result.outcome;
}

static void a_scripts_steps_do_not_bury_the_players_own(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id own = spawn_cube(world, "red", NULL, 0);
    const shove_object_def spark = SHOVE_OBJECT(.mobility = SHOVE_SCENERY),
                           gift = SHOVE_OBJECT(.mobility = SHOVE_SCENERY, .owner = "red", .name = "gift");
    assert_non_null(apply_from(world, COMMAND(SPAWN, .owner = "red", .object = &spark), FROM_SCRIPT));
    assert_non_null(apply_from(world, COMMAND(PAINT, .owner = "red", .target = own), FROM_TOOL));
    assert_non_null(apply_from(world, COMMAND(SPAWN, .object = &gift), FROM_SCRIPT));
    UNDO(world, "red");
    UNDO(world, "red");
    assert_true(!shove_exists(world, own) && objects_in(world) == 2);
    REFUSED(world, "nothing to undo", UNDO, .owner = "red");
    assert_non_null(apply_from(world, COMMAND(UNDO, .name = "red"), FROM_SCRIPT));
    assert_true(!named(world, "gift") && objects_in(world) == 1);
    assert_non_null(apply_from(world, COMMAND(UNDO, .owner = "red"), FROM_SCRIPT));
    assert_int_equal(objects_in(world), 0);
    finish(world);
}

static void a_snapshot_takes_the_history_back_too(void **state) {
    (void)state;
    shove_world *world = world_with(GRAVITY);
    shove_id hand = ghost(world), cube = spawn_cube(world, NULL, NULL, 0);
    grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_CARRY);
    run(world, 5);
    shove_snapshot *snapshot = shove_snapshot_take(world);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        assert_true(shove_undo_count(world, NULL) == 2 && shove_gun_held(world, hand) == cube);
        run(world, 5);
        DO(world, REMOVE, .target = cube);
        UNDO(world, NULL);
        run(world, 5);
        hashes[i] = shove_hash(world);
        assert_ok(shove_snapshot_restore(world, snapshot));
    }
    assert_true(hashes[0] == hashes[1] || tested->backend != shove_native_backend);
    shove_snapshot_release(world, snapshot);
    finish(world);
}

static void a_cut_is_undone_with_its_cutter_and_its_joints(void **state) {
    (void)state;
    shove_world *world = ground();
    const shove_shape *long_box = shove_box(world, 6, 1, 1);
    shove_id bar = SPAWN(world, .shape = long_box, .mass = 60, .position = {0, 3, 0});
    shove_id saw = BLOCK(world, 1, 2, 2, .name = "saw", .position = {1, 3, 0});
    shove_id pin = JOIN(world, .type = SHOVE_BALL, .a = bar, .anchor = {2.5, 3, 0});
    const shove_outcome *pieces = DO(world, SUBTRACT, .target = bar, .other = saw);
    assert_true(pieces->count == 2 && pieces->ids[0] == bar && get(world, pin, "a").id == pieces->ids[1]);
    run(world, 60);
    UNDO(world, NULL);
    assert_true(objects_in(world) == 3 && named(world, "saw") && get(world, bar, "shape").shape == long_box);
    assert_true(shove_mass(world, bar) == 60 && get(world, shove_current_id(world, pin), "a").id == bar);
    assert_at(shove_position(world, bar), 0, 3, 0, 1e-9);
    assert_below(joint_gap(world, shove_current_id(world, pin)), 1e-6);
    REDO(world, NULL);
    assert_near(shove_mass(world, bar), 35, 1e-3);
    assert_true(objects_in(world) == 3 && !named(world, "saw"));
    finish(world);
}

static void a_cut_that_another_has_cut_again_is_not_undone(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id plate = BLOCK(world, 6, 1, 6, .shared = true, .mass = 100);
    const shove_shape *drill = shove_box(world, 1, 3, 1);
    DO(world, SUBTRACT, .owner = "red", .target = plate, .shape = drill, .position = {-1, 0, 0});
    DO(world, SUBTRACT, .owner = "blue", .target = plate, .shape = drill, .position = {1, 0, 0});
    UNDO(world, "blue");
    UNDO(world, "red");
    assert_near(get(world, plate, "volume").number, 36, 1e-9);
    REDO(world, "red");
    REDO(world, "blue");
    REFUSED(world, "another shape", UNDO, .owner = "red");
    assert_near(get(world, plate, "volume").number, 34, 1e-4);
    finish(world);
}

static void a_held_object_that_is_cut_is_let_go(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id hand = ghost(world), bar = BLOCK(world, 6, 1, 1, .mass = 60);
    grab_from_front(world, hand, (shove_vec3){-2, 0, 0}, SHOVE_PLACE);
    run(world, 5);
    const shove_pieces *pieces = shove_subtract(world, bar, BLOCK(world, 1, 2, 2, .position = {1, 0, 0}));
    assert_true(pieces && pieces->count == 2 && !shove_gun_held(world, hand));
    shove_id other = pieces->ids[1];
    run(world, 60);
    assert_near(shove_velocity(world, bar).y, -GRAVITY, 0.01);
    assert_near(shove_velocity(world, other).y, -GRAVITY, 0.01);
    finish(world);
}

static void a_change_and_a_removal_in_one_step_are_undone_together(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id id = BLOCK(world, 1, 1, 1, .friction = 0.25);
    assert_ok(shove_mail_set(world, id, "coins", shove_mail_integer(3)));
    DO(world, SET, .target = id, .name = "friction", .value = shove_number(1));
    DO(world, REMOVE, .target = id, .history = SHOVE_HISTORY_MERGE);
    id = UNDO(world, NULL)->ids[0];
    assert_near(get(world, id, "friction").number, 0.25, 0);
    assert_int_equal(shove_mail_get(world, id, "coins")->integer, 3);
    assert_int_equal(shove_undo_count(world, NULL), 0);
    shove_world_destroy(world);
}

static void a_cleared_owner_cannot_bring_things_back(void **state) {
    (void)state;
    shove_world *world = space();
    DO(world, REMOVE, .owner = "red", .target = BLOCK(world, 1, 1, 1, .owner = "red"));
    DO(world, REMOVE, .owner = "blue", .target = BLOCK(world, 1, 1, 1, .owner = "blue"));
    assert_ok(shove_owner_clear(world, "red"));
    assert_null(shove_apply(world, COMMAND(UNDO, .owner = "red")));
    assert_string_equal(shove_owner_of(world, UNDO(world, "blue")->ids[0]), "blue");
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_owner_has_a_history_of_the_stated_depth),
        cmocka_unit_test(only_what_a_step_changed_is_put_back),
        cmocka_unit_test(a_removed_object_comes_back_with_its_joints_riders_script_and_mail),
        cmocka_unit_test(a_joint_comes_back_with_its_objects_together),
        cmocka_unit_test(steps_of_which_others_have_left_nothing_are_passed_over),
        cmocka_unit_test(steps_with_nothing_left_are_not_counted),
        cmocka_unit_test(a_rider_does_not_come_back_as_a_body_that_the_caps_forbid),
        cmocka_unit_test(a_move_is_not_undone_if_that_would_tear_a_later_joint),
        cmocka_unit_test(undo_keeps_to_budgets_and_the_step_waits),
        cmocka_unit_test(undo_and_redo_are_no_way_round_the_spawn_rate),
        cmocka_unit_test(undo_refills_no_tank_and_gives_no_free_speed),
        cmocka_unit_test(undo_and_redo_wind_no_spring_and_run_no_force_for_nothing),
        cmocka_unit_test(a_scripts_steps_do_not_bury_the_players_own),
        cmocka_unit_test(a_snapshot_takes_the_history_back_too),
        cmocka_unit_test(a_cut_is_undone_with_its_cutter_and_its_joints),
        cmocka_unit_test(a_cut_that_another_has_cut_again_is_not_undone),
        cmocka_unit_test(a_held_object_that_is_cut_is_let_go),
        cmocka_unit_test(a_change_and_a_removal_in_one_step_are_undone_together),
        cmocka_unit_test(a_cleared_owner_cannot_bring_things_back),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
