/* The gun's place mode, its moves, and who may hold what. */
#include "edit/building.h"

#ifdef SHOVE_SANITIZED
enum { MOVES = 5000 };
#else
enum { MOVES = 100000 };
#endif

static const shove_quat UNTURNED = {0, 0, 0, 1};

static shove_vec3 grabbed_point(shove_world *world, shove_id hand) {
    shove_vec3 point = {0};
    assert_true(shove_gun_beam(world, hand, &point, NULL));
    return point;
}

static void no_error_adds_up_over_many_moves(void **state) {
    (void)state;
    shove_world *world = ground();
    dice with = {1};
    shove_id hand = ghost(world),
             plank = BLOCK(world, 2, 0.4, 0.6, .position = {0, 2, 0}, .rotation = turn_about(0, 0.6, 0.8, 0.1));
    shove_id flap = BLOCK(world, 0.5, 0.5, 0.1, .position = {-1.3, 2, 0});
    JOIN(world, .type = SHOVE_HINGE, .a = plank, .b = flap, .anchor = {-1, 2, 0}, .axis = {0, 0, 1});
    shove_pose tool = {{1, 3, 4}, looking((shove_vec3){1, 3, 4}, (shove_vec3){0.8, 2.1, 0.2})};
    const shove_id ids[] = {plank, flap};
    const shove_pose began[] = {pose_relative(tool, shove_object_pose(world, plank)),
                                pose_relative(tool, shove_object_pose(world, flap))};
    assert_true(grab_at(world, NULL, hand, tool.position, (shove_vec3){0.8, 2.1, 0.2}, SHOVE_PLACE) == plank);
    double worst = 0;
    for (int move = 0; move < MOVES; move++) {
        tool.position = roll_vector(&with, 50);
        tool.rotation = roll_rotation(&with);
        DO(world, AIM, .actor = hand, .position = tool.position, .rotation = tool.rotation);
        run(world, move % 4 == 3);
        for (int i = 0; i < 2; i++) {
            shove_pose now = pose_relative(tool, shove_object_pose(world, ids[i]));
            worst = fmax(
                worst, fmax(distance(now.position, began[i].position), angle_between(now.rotation, began[i].rotation)));
        }
    }
    print_message("worst error: %.3g m or rad\n", worst);
    assert_below(worst, 1e-6);
    finish(world);
}

static void a_tool_that_is_not_aimed_moves_with_its_holder(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id crane =
        BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCRIPTED, .velocity = {2, 0, 0}, .angular_velocity = {0, 1, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .position = {0.2, 0, -3});
    DO(world, GRAB, .actor = crane, .mode = SHOVE_PLACE);
    run(world, 60);
    assert_at(pose_relative(shove_object_pose(world, crane), shove_object_pose(world, crate)).position, 0.2, 0, -3,
              1e-5);
    finish(world);
}

static void reeling_turning_and_resizing_are_about_the_grabbed_point(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id hand = ghost(world), bar = BLOCK(world, 2, 1, 1, .mass = 10);
    grab_from_front(world, hand, (shove_vec3){0.5, 0, 0}, SHOVE_PLACE);
    assert_at(grabbed_point(world, hand), 0.5, 0, 0.5, 1e-6);
    DO(world, REEL, .actor = hand, .amount = 2);
    assert_at(shove_position(world, bar), 0, 0, -2, 1e-6);
    DO(world, TURN, .actor = hand, .rotation = turn_about(0, 0, 1, HALF_TURN / 2));
    assert_at(shove_position(world, bar), 0.5, -0.5, -2, 1e-6);
    DO(world, RESIZE, .actor = hand, .amount = 2);
    run(world, 10);
    assert_at(shove_position(world, bar), 0.5, -1, -2.5, 1e-6);
    assert_at(grabbed_point(world, hand), 0.5, 0, -1.5, 1e-6);
    assert_near(shove_mass(world, bar), 80, 1e-9);
    DO(world, REEL, .actor = hand, .amount = 1000);
    assert_at(grabbed_point(world, hand), 0.5, 0, 3 - 30, 1e-6);
    DO(world, RELEASE, .actor = hand);
    run(world, 60);
    assert_near(shove_velocity(world, bar).y, -GRAVITY, 0.01);
    UNDO(world, NULL);
    assert_at(shove_position(world, bar), 0, 0, 0, 1e-9);
    assert_true(shove_mass(world, bar) == 10 && speed_of(world, bar) == 0 && shove_undo_count(world, NULL) == 0);
    finish(world);
}

static void a_resized_group_keeps_its_joints_and_riders_in_proportion(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id hand = ghost(world), beam = BLOCK(world, 2, 0.2, 0.2, .mass = 50);
    shove_id wheel = BALL(world, 0.2, .position = {1.2, 0, 0}), bob = BALL(world, 0.1, .position = {-1, -1, 0});
    shove_id flag =
        BLOCK(world, 0.1, 0.4, 0.1, .mobility = SHOVE_ATTACHED, .attached_to = beam, .position = {0, 0.3, 0});
    shove_id axle = JOIN(world, .type = SHOVE_HINGE, .a = beam, .b = wheel, .anchor = {1, 0, 0}, .axis = {1, 0, 0});
    shove_id rope = JOIN(world, .type = SHOVE_DISTANCE, .a = beam, .b = bob, .anchor = {-1, 0, 0}, .limits = {0, 1});
    grab_at(world, NULL, hand, (shove_vec3){0, -3, 0}, (shove_vec3){0, 0, 0}, SHOVE_PLACE);
    DO(world, RESIZE, .actor = hand, .amount = 3);
    DO(world, FREEZE, .actor = hand);
    run(world, 60);
    assert_at(shove_position(world, wheel), 3.6, 0.2, 0, 0.01);
    assert_at(shove_position(world, bob), -3, -2.8, 0, 0.01);
    assert_at(shove_position(world, flag), 0, 1.1, 0, 1e-6);
    assert_at(get(world, flag, "scale").vector, 3, 3, 3, 1e-12);
    UNDO(world, NULL);
    assert_true(get(world, rope, "limits").range.high == 1 && get(world, rope, "length").number == 1);
    assert_below(joint_gap(world, axle), 1e-6);
    assert_at(shove_position(world, flag), 0, 0.3, 0, 1e-9);
    finish(world);
}

static void snapping_lines_up_the_origin_and_the_axes(void **state) {
    (void)state;
    shove_world *world = air();
    dice with = {3};
    shove_id hand = ghost(world), cube = BLOCK(world, 1, 1, 1, .rotation = turn_about(0.6, 0, 0.8, 0.3));
    grab_from_front(world, hand, (shove_vec3){0.2, 0.1, 0}, SHOVE_PLACE);
    for (int i = 0; i < 500; i++) {
        DO(world, SNAP, .actor = hand);
        DO(world, AIM, .actor = hand, .position = roll_vector(&with, 9), .rotation = roll_rotation(&with));
        shove_pose loose = shove_object_pose(world, cube);
        DO(world, SNAP, .actor = hand, .amount = 0.25, .angle = i % 2 ? HALF_TURN / 2 : HALF_TURN / 12);
        shove_pose pose = shove_object_pose(world, cube);
        shove_vec3 x = dquat_rotate(pose.rotation, (shove_vec3){1, 0, 0}),
                   y = dquat_rotate(pose.rotation, (shove_vec3){0, 1, 0});
        const double whole[] = {
            4 * pose.position.x, 4 * pose.position.y, 4 * pose.position.z, x.x, x.y, x.z, y.x, y.y, y.z};
        for (size_t k = 0; k < (i % 2 ? COUNT(whole) : 3); k++)
            assert_near(whole[k], round(whole[k]), 1e-5);
        assert_below(angle_between(pose.rotation, loose.rotation), i % 2 ? 1.3 : 0.24);
    }
    finish(world);
}

static void grabbing_thaws_and_freezing_lets_go(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id hand = ghost(world), blocks[3];
    for (int i = 0; i < 3; i++)
        blocks[i] = BLOCK(world, 1, 1, 1, .mass = 10, .position = {i, 0, 0}, .frozen = true);
    JOIN(world, .type = SHOVE_WELD, .a = blocks[0], .b = blocks[1]);
    JOIN(world, .type = SHOVE_HINGE, .a = blocks[1], .b = blocks[2]);
    grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_PLACE);
    DO(world, AIM, .actor = hand, .position = {0, 5, 3});
    run(world, 5);
    for (int i = 0; i < 3; i++) {
        assert_at(shove_position(world, blocks[i]), i, 5, 0, 1e-6);
        assert_int_equal(get(world, blocks[i], "frozen").boolean, i == 2);
    }
    DO(world, FREEZE, .actor = hand, .group = true);
    assert_true(!shove_gun_held(world, hand) && get(world, blocks[1], "frozen").boolean);
    DO(world, THAW, .target = blocks[2], .group = true);
    run(world, 60);
    assert_below(height_of(world, blocks[0]), 0.2);
    UNDO(world, NULL);
    run(world, 10);
    assert_at(shove_position(world, blocks[0]), 0, 5, 0, 1e-6);
    finish(world);
}

static void a_plank_thawed_in_the_floor_under_a_character_comes_out_gently(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id plank = BLOCK(world, 3, 0.4, 1, .mass = 30, .owner = "red", .position = {0, 0.2, 0});
    shove_id player = CHARACTER(world, .name = "red", .position = {0, 1.3, 0});
    run(world, 30);
    shove_vec3 eye = {0, 2, 0}, spot = {1.2, 0.4, 0};
    grab_at(world, "red", player, eye, spot, SHOVE_PLACE);
    DO(world, AIM, .owner = "red", .actor = player, .position = {0, 1.7, 0}, .rotation = looking(eye, spot));
    DO(world, FREEZE, .owner = "red", .actor = player);
    run(world, 60);
    assert_near(height_of(world, plank), -0.1, 0.004);
    assert_near(height_of(world, player), 1, 0.01);
    DO(world, THAW, .owner = "red", .target = plank);
    for (int step = 0; step < 180; step++) {
        run(world, 1);
        assert_below(fmax(speed_of(world, plank), speed_of(world, player)), 3);
    }
    assert_near(height_of(world, plank), 0.2, 0.005);
    assert_near(height_of(world, player), 1.3, 0.01);
    finish(world);
}

static void a_placed_object_bears_and_pushes_others_and_does_not_give_way(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id hand = ghost(world), tray = BLOCK(world, 2, 0.2, 2, .mass = 1, .position = {0, 2, 0});
    shove_id load = BLOCK(world, 1, 1, 1, .position = {0, 3, 0}),
             sleeper = BLOCK(world, 1, 1, 1, .position = {2, 0.5, 0});
    grab_from_front(world, hand, (shove_vec3){0, 2, 0}, SHOVE_PLACE);
    run(world, 120);
    assert_at(shove_position(world, tray), 0, 2, 0, 1e-6);
    assert_near(height_of(world, load), 2.6, 0.005);
    shove_remove(world, load);
    for (int step = 0; step < 120; step++) {
        DO(world, AIM, .actor = hand, .position = {0.01 * step, 0.3, 3});
        run(world, 1);
    }
    assert_above(shove_position(world, sleeper).x, 2.6);
    finish(world);
}

static void a_sensor_sees_a_placed_object_come_and_go_once(void **state) {
    (void)state;
    shove_world *world = space();
    WALL(world, 2, 2, 2, .sensor = true, .position = {5, 0, 0});
    shove_id hand = ghost(world);
    BLOCK(world, 1, 1, 1, .mass = 1);
    grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_PLACE);
    DO(world, AIM, .actor = hand, .position = {5, 0, 3});
    int enters = run_counting(world, 30, SHOVE_ENTER);
    DO(world, RELEASE, .actor = hand);
    assert_int_equal(enters + run_counting(world, 30, SHOVE_ENTER), 1);
    DO(world, GRAB, .actor = hand, .mode = SHOVE_PLACE);
    assert_int_equal(run_counting(world, 30, SHOVE_LEAVE), 0);
    DO(world, AIM, .actor = hand, .position = {0, 0, 3});
    int leaves = run_counting(world, 30, SHOVE_LEAVE);
    DO(world, RELEASE, .actor = hand);
    assert_int_equal(leaves + run_counting(world, 30, SHOVE_LEAVE), 1);
    finish(world);
}

static void an_owner_holds_only_what_is_theirs_or_shared_and_in_reach(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id red = CHARACTER(world, .name = "red"), blue = CHARACTER(world, .name = "blue", .position = {0.7, 0, 0});
    shove_id crate = BLOCK(world, 4, 1, 1, .name = "crate", .owner = "blue", .position = {0, 0, -30.4});
    REFUSED(world, "belongs to \"blue\"", GRAB, .owner = "red", .actor = red);
    REFUSED(world, "not an object of \"red\"", GRAB, .owner = "red", .actor = blue);
    REFUSED(world, "of its holder", AIM, .owner = "red", .actor = red, .position = {0, 0, -5});
    REFUSED(world, "holds nothing", REEL, .owner = "red", .actor = red, .amount = 1);
    set(world, crate, "shared", shove_boolean(true));
    DO(world, GRAB, .owner = "red", .actor = red);
    REFUSED(world, "another gun", GRAB, .owner = "blue", .actor = blue);
    set(world, crate, "shared", shove_boolean(false));
    run(world, 1);
    assert_false(shove_gun_held(world, red));
    set(world, crate, "position", shove_vector(0, 0, -30.6));
    REFUSED(world, "nothing within 30 m", GRAB, .owner = "blue", .actor = blue);
    set(world, crate, "position", shove_vector(0, 0, -5));
    JOIN(world, .name = "pin", .type = SHOVE_HINGE, .a = crate);
    REFUSED(world, "pin ties it", GRAB, .actor = red, .mode = SHOVE_PLACE);
    set(world, crate, "mobility", shove_text("anchored"));
    REFUSED(world, "\"anchored\"", GRAB, .actor = red);
    finish(world);
}

static void a_player_cannot_place_a_thing_in_a_stranger_or_grow_it_past_the_caps(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id red = CHARACTER(world, .name = "red"), blue = CHARACTER(world, .name = "blue", .position = {0, 0, -8});
    shove_id crate = BLOCK(world, 1, 1, 1, .owner = "red", .position = {0, 0, -3});
    DO(world, GRAB, .owner = "red", .actor = red, .mode = SHOVE_PLACE);
    DO(world, REEL, .owner = "red", .actor = red, .amount = 5);
    run(world, 10);
    assert_at(shove_position(world, crate), 0, 0, -3, 1e-6);
    assert_at(shove_position(world, blue), 0, 0, -8, 1e-6);
    DO(world, REEL, .owner = "red", .actor = red, .amount = 5);
    assert_at(shove_position(world, crate), 0, 0, -13, 1e-6);
    REFUSED(world, "max_mass", RESIZE, .owner = "red", .actor = red, .amount = 5);
    finish(world);
}

typedef enum mishap { REMOVED, RESHAPED, FROZEN, ANCHORED, STOPPED, HOLDER_REMOVED, OWNER_FROZEN, UNDONE } mishap;

static void befall(shove_world *world, mishap what, shove_id hand, shove_id crate) {
    if (what == REMOVED || what == HOLDER_REMOVED)
        assert_ok(shove_remove(world, what == REMOVED ? crate : hand));
    else if (what == RESHAPED)
        set(world, crate, "shape", shove_shape_value(shove_sphere(world, 0.5)));
    else if (what == FROZEN || what == ANCHORED)
        set(world, crate, what == FROZEN ? "frozen" : "mobility",
            what == FROZEN ? shove_boolean(true) : shove_text("anchored"));
    else if (what == STOPPED)
        SPAWN(world, .name = "camera", .mobility = SHOVE_SCENERY, .position = {100, 0, 0}, .watched = true);
    else if (what == OWNER_FROZEN)
        assert_ok(shove_owner_freeze(world, "red", true));
    else
        UNDO(world, "red");
}

static void a_held_object_is_let_go_cleanly(void **state) {
    (void)state;
    for (int i = 0; i <= 2 * UNDONE + 1; i++) {
        mishap what = (mishap)(i / 2);
        shove_world *world = air();
        made(world, shove_add_room(world, &SHOVE_ROOM(.name = "hall", .min = {-9, -99, -9}, .max = {9, 9, 9})));
        shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {0, 0, 3});
        shove_id crate = BLOCK(world, 1, 1, 1, .mass = 10, .owner = "red");
        DO(world, GRAB, .owner = "red", .actor = hand, .mode = i % 2 ? SHOVE_PLACE : SHOVE_CARRY);
        run(world, 30);
        befall(world, what, hand, crate);
        run(world, 2);
        assert_false(shove_gun_held(world, hand));
        if (what == REMOVED) {
            finish(world);
            continue;
        }
        set(world, crate, "frozen", shove_boolean(false));
        set(world, crate, "mobility", shove_text("rigid"));
        assert_ok(shove_owner_freeze(world, "red", false));
        shove_remove(world, shove_find(world, SHOVE_KIND_OBJECT, "camera"));
        run(world, 60);
        assert_below(shove_velocity(world, crate).y, -0.95 * GRAVITY);
        finish(world);
    }
}

static void the_group_follows_joints_that_come_and_go(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id hand = ghost(world), first = BLOCK(world, 1, 1, 1, .mass = 1),
             second = BLOCK(world, 1, 1, 1, .position = {2, 0, 0});
    grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_PLACE);
    shove_id weld = JOIN(world, .type = SHOVE_WELD, .a = first, .b = second);
    DO(world, AIM, .actor = hand, .position = {0, 1, 3});
    shove_remove(world, weld);
    DO(world, AIM, .actor = hand, .position = {0, 2, 3});
    run(world, 1);
    assert_at(shove_position(world, first), 0, 2, 0, 1e-6);
    assert_at(shove_position(world, second), 2, 1, 0, 1e-6);
    JOIN(world, .type = SHOVE_BALL, .a = first);
    run(world, 1);
    assert_false(shove_gun_held(world, hand));
    finish(world);
}

static shove_world *scene_with_two_guns(shove_id hands[2]) {
    shove_world *world = air();
    for (int i = 0; i < 2; i++) {
        hands[i] = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {9.0 * i, 0, 3});
        JOIN(world, .type = SHOVE_BALL,
             .a = BLOCK(world, 1, 1, 1, .mass = 5, .owner = "red", .position = {9.0 * i + 0.2, 0.1, 0}),
             .b = BLOCK(world, 1, 1, 1, .mass = 5, .owner = "red", .position = {9.0 * i + 1.5, 0, 0}));
    }
    return world;
}

static void a_described_gun_is_restored_exactly(void **state) {
    (void)state;
    shove_id hands[2];
    shove_world *worlds[] = {scene_with_two_guns(hands), scene_with_two_guns(hands)};
    uint64_t unarmed = shove_hash(worlds[0]);
    for (int i = 0; i < 2; i++) {
        shove_gun_def def = SHOVE_GUN();
        DO(worlds[0], GRAB, .owner = "red", .actor = hands[i], .mode = (shove_gun_mode)i);
        assert_ok(shove_describe_gun(worlds[0], shove_gun_holder_at(worlds[0], (size_t)i), &def));
        assert_int_equal(def.member_count, 2 * i);
        assert_ok(shove_restore_gun(worlds[1], hands[i], &def));
        def.offset.rotation.w = NAN;
        assert_int_equal(shove_restore_gun(worlds[1], hands[i], &def), SHOVE_INVALID);
    }
    assert_true(shove_hash(worlds[0]) != unarmed);
    for (int w = 0; w < 2; w++) {
        for (int i = 0; i < 2; i++)
            DO(worlds[w], TURN, .owner = "red", .actor = hands[i], .rotation = turn_about(0, 1, 0, 1));
        run(worlds[w], 30);
    }
    assert_true(shove_hash(worlds[0]) == shove_hash(worlds[1]));
    finish(worlds[0]);
    finish(worlds[1]);
}

static void guns_hold_on_through_a_change_of_mode_or_back_end(void **state) {
    (void)state;
    shove_id hands[2];
    shove_world *world = scene_with_two_guns(hands);
    shove_id held = DO(world, GRAB, .actor = hands[0])->ids[0];
    DO(world, GRAB, .actor = hands[1], .mode = SHOVE_PLACE);
    for (size_t i = 0; i < 2 * COUNT(CANDIDATES); i++) {
        DO(world, BACKEND, .backend = CANDIDATES[i / 2].backend());
        DO(world, MODE, .actor = hands[0], .mode = i % 2 ? SHOVE_PLACE : SHOVE_CARRY);
        run(world, 30);
        assert_at(shove_position(world, held), 0.2, 0.1, 0, i % 2 ? 1e-6 : 0.03);
        assert_at(grabbed_point(world, hands[1]), 9, 0, 0.5, 1e-6);
    }
    assert_below(angle_between(shove_rotation(world, held), UNTURNED), 1e-6);
    finish(world);
}

static void a_saved_gun_that_makes_no_sense_is_refused(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id hand = ghost(world), crate = BLOCK(world, 1, 1, 1, .position = {0, 0, -3}), gone = ghost(world);
    ghost(world);
    assert_ok(shove_remove(world, gone));
    const shove_gun_member twice[] = {{crate, {.rotation.w = 1}}, {crate, {.rotation.w = 1}}}, unturned = {crate};
    const struct {
        shove_gun_def def;
        const char *field;
    } cases[] = {
        {SHOVE_GUN(.mode = (shove_gun_mode)7), "mode"},
        {SHOVE_GUN(.grid = -1), "grid"},
        {SHOVE_GUN(.tool = gone), "tool"},
        {SHOVE_GUN(.aimed = true, .frame.position.x = NAN), "position"},
        {SHOVE_GUN(.held = hand), "held"},
        {SHOVE_GUN(.held = gone), "held"},
        {SHOVE_GUN(.held = crate, .grip.y = INFINITY), "grip"},
        {SHOVE_GUN(.held = crate, .mode = SHOVE_PLACE, .member_count = 1), "members"},
        {SHOVE_GUN(.held = crate, .mode = SHOVE_PLACE, .members = twice, .member_count = 2), "members"},
        {SHOVE_GUN(.held = crate, .mode = SHOVE_PLACE, .members = &unturned, .member_count = 1), "rotation"},
    };
    uint64_t hash = shove_hash(world);
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(shove_restore_gun(world, hand, &cases[i].def), SHOVE_INVALID);
        assert_error_has(world, cases[i].field);
        assert_true(shove_hash(world) == hash);
    }
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_error_adds_up_over_many_moves),
        cmocka_unit_test(a_tool_that_is_not_aimed_moves_with_its_holder),
        cmocka_unit_test(reeling_turning_and_resizing_are_about_the_grabbed_point),
        cmocka_unit_test(a_resized_group_keeps_its_joints_and_riders_in_proportion),
        cmocka_unit_test(snapping_lines_up_the_origin_and_the_axes),
        cmocka_unit_test(grabbing_thaws_and_freezing_lets_go),
        cmocka_unit_test(a_plank_thawed_in_the_floor_under_a_character_comes_out_gently),
        cmocka_unit_test(a_placed_object_bears_and_pushes_others_and_does_not_give_way),
        cmocka_unit_test(a_sensor_sees_a_placed_object_come_and_go_once),
        cmocka_unit_test(an_owner_holds_only_what_is_theirs_or_shared_and_in_reach),
        cmocka_unit_test(a_player_cannot_place_a_thing_in_a_stranger_or_grow_it_past_the_caps),
        cmocka_unit_test(a_held_object_is_let_go_cleanly),
        cmocka_unit_test(the_group_follows_joints_that_come_and_go),
        cmocka_unit_test(a_described_gun_is_restored_exactly),
        cmocka_unit_test(guns_hold_on_through_a_change_of_mode_or_back_end),
        cmocka_unit_test(a_saved_gun_that_makes_no_sense_is_refused),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
