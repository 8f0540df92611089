/* Blueprints and duplicates. */
#include "edit/building.h"

enum { BODY, WHEEL, FLAG, PARTS };

static void build_cart(shove_world *world, shove_vec3 at, shove_id parts[PARTS]) {
    const shove_vec3 points[] = {{-1, -0.2, -0.5}, {1, -0.2, -0.5}, {0, -0.2, 0.5}, {0, 0.2, 0}};
    parts[BODY] = SPAWN(world, .name = "cart", .owner = "red", .shape = shove_hull(world, points, 4), .position = at,
                        .color = {1, 0, 0}, .script_source = "x = 1", .velocity = {1, 0, 0});
    parts[WHEEL] = BALL(world, 0.5, .owner = "red", .density = 100, .position = {at.x + 1.5, at.y, at.z});
    parts[FLAG] = BLOCK(world, 0.1, 1, 0.1, .owner = "red", .position = {at.x, at.y + 1, at.z});
    assert_ok(shove_attach(world, parts[FLAG], parts[BODY]));
    JOIN(world, .name = "axle", .type = SHOVE_HINGE, .a = parts[BODY], .b = parts[WHEEL], .axis = {1, 0, 0},
         .limits = {-1, 2});
    assert_ok(shove_mail_set(world, parts[BODY], "wheel", (shove_mail){SHOVE_MAIL_ID, .id = parts[WHEEL]}));
}

static shove_blueprint *cart_blueprint(void) {
    shove_world *world = space();
    shove_id parts[PARTS], group[PARTS];
    build_cart(world, (shove_vec3){10, 5, -3}, parts);
    assert_int_equal(shove_group(world, parts[BODY], group, PARTS), PARTS);
    shove_blueprint *blueprint = shove_blueprint_capture(world, group, PARTS, &(shove_pose){{10, 5, -3}, {0, 0, 0, 1}});
    assert_non_null(blueprint);
    finish(world);
    return blueprint;
}

static void check_cart(shove_world *world, const shove_outcome *made_now, shove_pose pose) {
    const shove_id *parts = made_now->ids;
    const shove_vec3 places[PARTS] = {{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}};
    assert_int_equal(made_now->count, PARTS);
    for (int i = 0; i < PARTS; i++) {
        assert_below(distance(shove_position(world, parts[i]), pose_point(pose, places[i])), 1e-6);
        assert_below(angle_between(shove_rotation(world, parts[i]), pose.rotation), 1e-6);
    }
    shove_id axle = shove_next_joint(world, parts[BODY], SHOVE_NO_ID);
    assert_below(distance(get(world, axle, "axis").vector, dquat_rotate(pose.rotation, (shove_vec3){1, 0, 0})), 1e-6);
    assert_below(joint_gap(world, axle), 1e-6);
    assert_true(get(world, axle, "b").id == parts[WHEEL] && get(world, axle, "limits").range.high == 2);
    assert_true(get(world, parts[FLAG], "attached_to").id == parts[BODY] && speed_of(world, parts[BODY]) == 0);
    assert_true(shove_mail_get(world, parts[BODY], "wheel")->id == parts[WHEEL]);
    assert_string_equal(get(world, parts[BODY], "script.source").text, "x = 1");
}

static void a_blueprint_outlives_its_world_and_is_placed_at_any_pose(void **state) {
    (void)state;
    shove_blueprint *blueprint = cart_blueprint();
    shove_world *world = space();
    dice with = {5};
    const shove_shape *shape = NULL;
    for (int i = 0; i < 50; i++) {
        shove_pose pose = {{10.0 * i, roll(&with, -99, 99), 0}, roll_rotation(&with)};
        const shove_outcome *placed =
            DO(world, BLUEPRINT, .blueprint = blueprint, .position = pose.position, .rotation = pose.rotation);
        check_cart(world, placed, pose);
        assert_null(shove_owner_of(world, placed->ids[BODY]));
        assert_true(!i || get(world, placed->ids[BODY], "shape").shape == shape);
        assert_true(strncmp(shove_name(world, placed->ids[BODY]), "cart#", 5) == 0 || !i);
        shape = get(world, placed->ids[BODY], "shape").shape;
    }
    shove_blueprint_destroy(blueprint);
    run(world, 5);
    UNDO(world, NULL);
    assert_true(shove_count(world, SHOVE_KIND_OBJECT) == (size_t)49 * PARTS &&
                shove_count(world, SHOVE_KIND_JOINT) == 49);
    finish(world);
}

static void a_player_owns_what_it_places_and_gets_all_of_it_or_none(void **state) {
    (void)state;
    shove_blueprint *blueprint = cart_blueprint();
    shove_world *worlds[] = {space(), space()};
    shove_id last[2];
    for (int i = 0; i < 2; i++) {
        shove_world *world = worlds[i];
        set(world, SHOVE_THE_WORLD, "budgets.joints", shove_number(1));
        const shove_outcome *placed = DO(world, BLUEPRINT, .owner = "blue", .blueprint = blueprint);
        check_cart(world, placed, (shove_pose){.rotation = {0, 0, 0, 1}});
        assert_string_equal(shove_owner_of(world, placed->ids[WHEEL]), "blue");
        assert_true(get(world, placed->ids[WHEEL], "energy").number == 0);
        double allowance = shove_owner_allowance(world, "blue", SHOVE_METER_SPAWNS);
        if (i == 0)
            REFUSED(world, "budgets.joints", BLUEPRINT, .owner = "blue", .blueprint = blueprint, .position = {9, 0, 0});
        assert_true(shove_owner_allowance(world, "blue", SHOVE_METER_SPAWNS) == allowance);
        last[i] = ghost(world);
    }
    assert_true(last[0] == last[1]);
    shove_blueprint_destroy(blueprint);
    finish(worlds[0]);
    finish(worlds[1]);
}

static void a_duplicate_is_of_one_object_or_of_its_group(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id parts[PARTS];
    build_cart(world, (shove_vec3){1, 2, 3}, parts);
    shove_pose pose = {{9, 0, 0}, turn_about(0, 0.6, 0.8, 2)};
    REFUSED(world, "belongs to \"red\"", DUPLICATE, .owner = "blue", .target = parts[BODY]);
    check_cart(world,
               DO(world, DUPLICATE, .owner = "red", .target = parts[BODY], .group = true, .position = pose.position,
                  .rotation = pose.rotation),
               pose);
    shove_id flag = DO(world, DUPLICATE, .target = parts[FLAG], .position = {-9, 0, 0})->ids[0];
    assert_int_equal(get(world, flag, "mobility").choice, SHOVE_RIGID);
    assert_string_equal(shove_owner_of(world, flag), "red");
    finish(world);
}

static void by_default_a_blueprint_stands_on_its_origin_and_its_pins_move_with_it(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id ball = BALL(world, 0.5, .position = {7, 3, 2}, .rotation = turn_about(0.6, 0, 0.8, 1));
    JOIN(world, .type = SHOVE_DISTANCE, .b = ball, .anchor = {7, 5, 2});
    shove_blueprint *blueprint = shove_blueprint_capture(world, &ball, 1, NULL);
    shove_id copy = DO(world, BLUEPRINT, .blueprint = blueprint, .position = {-4, 0, 0})->ids[0];
    run(world, 60);
    assert_at(shove_position(world, copy), -4, 0.5, 0, 0.002);
    shove_blueprint_destroy(blueprint);
    finish(world);
}

static void what_cannot_be_a_blueprint_is_refused(void **state) {
    (void)state;
    shove_world *world = space();
    add_line(world, "rail", (shove_vec3){0, 0, 0}, (shove_vec3){1, 0, 0}, 1, SHOVE_END_STOP);
    const shove_id ids[] = {BLOCK(world, 1, 1, 1, .mobility = SHOVE_ON_PATH, .path = "rail"), 12345};
    assert_null(shove_blueprint_capture(world, ids, 1, NULL));
    assert_error_has(world, "follows a path");
    assert_null(shove_blueprint_capture(world, ids + 1, 1, NULL));
    assert_error_has(world, "names no object");
    assert_null(shove_blueprint_capture(world, ids, 0, NULL));
    assert_null(shove_blueprint_adopt(world));
    assert_error_has(world, "no paths or rooms");
    finish(world);
}

static void a_described_joint_is_made_again_wherever_its_objects_are(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id a = BLOCK(world, 1, 1, 1, .frozen = true, .rotation = turn_about(0.6, 0, 0.8, 1)),
             b = BALL(world, 0.2, .position = {2, 0, 0});
    shove_id first =
        JOIN(world, .type = SHOVE_SLIDER, .a = a, .b = b, .axis = {1, 0, 0}, .limits = {0, 1}, .motor = {1, 1e4});
    run(world, 30);
    shove_joint_def def = SHOVE_JOINT();
    assert_ok(shove_describe_joint(world, first, &def));
    assert_ok(shove_remove(world, first));
    made(world, shove_join(world, &def));
    run(world, 90);
    assert_at(shove_position(world, b), 3, 0, 0, 0.01);
    def.anchor = (shove_vec3){0, 0, 0};
    assert_false(shove_join(world, &def));
    assert_error_has(world, "one or the other");
    assert_false(shove_join(world, &SHOVE_JOINT(.a = a, .frame_b.position = {0, NAN, 0})));
    assert_error_has(world, "\"frame_b.position\" must");
    assert_false(shove_join(world, &SHOVE_JOINT(.type = SHOVE_DISTANCE, .a = a, .b = b, .length = -1)));
    assert_error_has(world, "\"length\" must");
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blueprint_outlives_its_world_and_is_placed_at_any_pose),
        cmocka_unit_test(a_player_owns_what_it_places_and_gets_all_of_it_or_none),
        cmocka_unit_test(a_duplicate_is_of_one_object_or_of_its_group),
        cmocka_unit_test(by_default_a_blueprint_stands_on_its_origin_and_its_pins_move_with_it),
        cmocka_unit_test(what_cannot_be_a_blueprint_is_refused),
        cmocka_unit_test(a_described_joint_is_made_again_wherever_its_objects_are),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
