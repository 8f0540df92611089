/* The gun's carry mode: a finite pull inside the solver. */
#include "edit/building.h"

#define STRENGTH 4000.0

static void it_brings_an_object_to_rest_at_the_target_without_overshoot(void **state) {
    (void)state;
    const double masses[] = {0.01, 1, 20, 200};
    for (size_t i = 0; i < COUNT(masses); i++) {
        shove_world *world = air();
        shove_id hand = ghost(world), crate = BLOCK(world, 0.5, 0.5, 0.5, .mass = masses[i]);
        grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_CARRY);
        DO(world, AIM, .actor = hand, .position = {6, 0, 3});
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            assert_below(shove_position(world, crate).x, 6.1);
            assert_below(speed_of(world, crate), 21);
        }
        /* Its spring gives 0.1 m at full strength. */
        double sag = 0.1 * masses[i] * GRAVITY / STRENGTH;
        assert_at(shove_position(world, crate), 6, -sag, 0, 0.002 + 0.1 * sag);
        assert_below(speed_of(world, crate), 0.01);
        finish(world);
    }
}

static void it_holds_a_plank_by_its_end_and_turns_it_with_the_tool(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id hand = ghost(world), plank = BLOCK(world, 4, 0.2, 0.2, .mass = 30);
    shove_vec3 eye = {1.9, 0, 3};
    grab_from_front(world, hand, (shove_vec3){1.9, 0, 0}, SHOVE_CARRY);
    shove_pose tool = {eye, turn_about(0.6, 0.8, 0, 1.2)};
    DO(world, AIM, .actor = hand, .position = eye, .rotation = tool.rotation);
    run(world, 240);
    shove_pose held = pose_relative(tool, shove_object_pose(world, plank));
    assert_at(held.position, -1.9, 0, -3, 0.04);
    assert_below(angle_between(held.rotation, (shove_quat){0, 0, 0, 1}), 0.02);
    finish(world);
}

static void it_never_pulls_with_more_than_its_strength(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id hand = ghost(world), block = BLOCK(world, 1, 1, 1, .mass = 4000);
    grab_from_front(world, hand, (shove_vec3){0.4, 0.3, 0}, SHOVE_CARRY);
    dice with = {7};
    for (int step = 0; step < 200; step++) {
        shove_vec3 before = shove_velocity(world, block);
        if (step % 20 == 0)
            DO(world, AIM, .actor = hand, .position = roll_vector(&with, 20), .rotation = roll_rotation(&with));
        run(world, 1);
        assert_between(4000 * distance(shove_velocity(world, block), before) / STEP, 0.9 * STRENGTH, 1.001 * STRENGTH);
    }
    finish(world);
}

static void what_is_too_heavy_stays_on_the_ground(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id hand = ghost(world), block = BLOCK(world, 1, 1, 1, .mass = 2000, .position = {0, 0.5, 0});
    grab_from_front(world, hand, (shove_vec3){0, 0.5, 0}, SHOVE_CARRY);
    DO(world, AIM, .actor = hand, .position = {0, 3, 3});
    run(world, 120);
    assert_near(height_of(world, block), 0.5, 0.01);
    set(world, SHOVE_THE_WORLD, "gun_strength", shove_number(50000));
    run(world, 180);
    assert_near(height_of(world, block), 3 - 0.1 * 2000 * GRAVITY / 50000, 0.01);
    finish(world);
}

static void all_of_an_owners_guns_share_one_strength(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id blocks[8];
    for (int i = 0; i < 8; i++) {
        shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {3.0 * i, 0, 3});
        blocks[i] = BLOCK(world, 1, 1, 1, .mass = 1000, .owner = "red", .position = {3.0 * i, 0, 0});
        DO(world, GRAB, .owner = "red", .actor = hand);
        DO(world, REEL, .owner = "red", .actor = hand, .amount = 20);
    }
    run(world, 60);
    double momentum = 0;
    for (int i = 0; i < 8; i++)
        momentum += 1000 * speed_of(world, blocks[i]);
    assert_between(momentum, 0.9 * STRENGTH, STRENGTH);
    finish(world);
}

/* The wall's near face is at z = -2. */
static void press_into_wall(double size, bool pinch) {
    shove_world *world = ground();
    WALL(world, 10, 6, 0.1, .position = {0, 3, -2.05});
    shove_id hand = ghost(world), cube = BLOCK(world, size, size, size, .mass = 20, .position = {0, size / 2, 0});
    shove_id small = pinch ? BLOCK(world, 0.3, 0.3, 0.3, .mass = 1, .position = {0, 0.15, -1.85}) : SHOVE_NO_ID;
    grab_from_front(world, hand, (shove_vec3){0, size / 2, 0}, SHOVE_CARRY);
    DO(world, REEL, .actor = hand, .amount = 5.1);
    for (int step = 0; step < 420; step++) {
        if (step == 300)
            DO(world, RELEASE, .actor = hand);
        run(world, 1);
        const shove_id cubes[] = {cube, small};
        for (int i = 0; i <= pinch; i++) {
            shove_vec3 velocity = shove_velocity(world, cubes[i]);
            assert_above(shove_position(world, cubes[i]).z - (i ? 0.15 : size / 2), -2.01);
            if (step >= 300)
                assert_below(hypot(velocity.x, velocity.z), 0.5);
        }
        if (step == 299)
            assert_below(shove_position(world, cube).z - size / 2, pinch ? -1.69 : -1.99);
    }
    finish(world);
}

static void a_cube_aimed_behind_a_wall_stops_at_it(void **state) {
    (void)state;
    press_into_wall(0.5, false);
    press_into_wall(1, false);
}

static void a_light_cube_pinched_against_the_wall_does_not_cross_it(void **state) {
    (void)state;
    press_into_wall(0.5, true);
    press_into_wall(1, true);
}

static const shove_shape *awkward_shape(shove_world *world, int which) {
    const shove_vec3 corners[] = {{-0.4, -0.3, -0.3}, {0.4, -0.3, -0.3}, {0, -0.3, 0.4}, {0, 0.4, 0}};
    const uint32_t triangles[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    const shove_part_def parts[] = {SHOVE_PART(.shape = shove_box(world, 1.4, 0.1, 0.1)),
                                    SHOVE_PART(.shape = shove_sphere(world, 0.2), .position = {0.7, 0, 0})};
    return which == 0   ? shove_box(world, 0.5, 0.5, 0.5)
           : which == 1 ? shove_cylinder(world, 0.3, 0.5)
           : which == 2 ? shove_compound(world, parts, 2)
                        : shove_mesh(world, corners, 4, triangles, 4);
}

static void no_shape_is_forced_through_a_wall_however_the_tool_is_waved(void **state) {
    (void)state;
    for (int which = 0; which < 8; which++) {
        shove_world *world = ground();
        dice with = {(uint64_t)which + 1};
        WALL(world, 100, 100, 0.1, .position = {0, 0, -2.05});
        shove_id hand = ghost(world);
        shove_id thing =
            SPAWN(world, .shape = awkward_shape(world, which % 4), .mass = which < 4 ? 2 : 20, .position = {0, 2, 0});
        grab_from_front(world, hand, (shove_vec3){0, 2, 0}, SHOVE_CARRY);
        for (int step = 0; step < 600; step++) {
            if (step % 30 == 0)
                DO(world, AIM, .actor = hand, .position = dvec3_add(roll_vector(&with, 4), (shove_vec3){0, 2, -2}),
                   .rotation = roll_rotation(&with));
            run(world, 1);
            assert_above(shove_position(world, thing).z, -2);
            assert_above(height_of(world, thing), 0);
        }
        shove_world_destroy(world);
    }
}

static void drag_chain(double mass, shove_joint_type type, shove_vec3 to) {
    shove_world *world = air();
    shove_id hand = ghost(world), links[6], joints[5];
    for (int i = 0; i < 6; i++)
        links[i] = BLOCK(world, 0.5, 0.1, 0.1, .mass = mass, .position = {0.5 * i, 0, 0}, .frozen = i == 0);
    for (int i = 0; i < 5; i++)
        joints[i] = JOIN(world, .type = type, .a = links[i], .b = links[i + 1], .anchor = {0.5 * i + 0.25, 0, 0});
    grab_from_front(world, hand, (shove_vec3){2.5, 0, 0}, SHOVE_CARRY);
    DO(world, AIM, .actor = hand, .position = {to.x, to.y, to.z + 3});
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        for (int i = 0; i < 5; i++)
            assert_below(joint_gap(world, joints[i]), 0.01);
    }
    assert_at(shove_position(world, links[0]), 0, 0, 0, 1e-9);
    assert_below(distance(shove_position(world, links[5]), to), distance(to, (shove_vec3){0.25, 0, 0}) - 2);
    finish(world);
}

static void a_chain_with_a_frozen_end_is_not_pulled_apart(void **state) {
    (void)state;
    const double masses[] = {1, 5, 20};
    for (size_t i = 0; i < COUNT(masses); i++) {
        drag_chain(masses[i], SHOVE_BALL, (shove_vec3){12.5, 0, 0});
        drag_chain(masses[i], SHOVE_BALL, (shove_vec3){2.5, 0, 10});
        drag_chain(masses[i], SHOVE_HINGE, (shove_vec3){10.5, 0, 6});
    }
}

typedef enum perch { ON_THE_CRATE, ON_A_STACK, JUMPING, SEATED, ROPED } perch;

/* How far the crate ever rises in 3 s while its player aims a metre above where it is. */
static double rise_of_crate(perch where, shove_gun_mode mode, bool surfing) {
    shove_world *world = ground();
    set(world, SHOVE_THE_WORLD, "surfing", shove_boolean(surfing));
    shove_id crate = BLOCK(world, 3, 0.5, 3, .mass = 20, .owner = "red", .position = {0, 0.25, 0});
    if (where == ON_A_STACK)
        BLOCK(world, 1, 0.5, 1, .mass = 20, .position = {0, 0.75, 0});
    shove_id player = CHARACTER(world, .name = "red",
                                .position = {where == ROPED ? 2.2 : 0,
                                             where == ROPED        ? 0.9
                                             : where == ON_A_STACK ? 1.9
                                                                   : 1.4,
                                             0});
    if (where == SEATED)
        DO(world, SIT, .owner = "red", .actor = player, .target = crate);
    if (where == ROPED)
        JOIN(world, .type = SHOVE_DISTANCE, .a = crate, .b = player, .limits = {0, 2.5});
    run(world, 30);
    shove_vec3 eye = dvec3_add(shove_position(world, player), (shove_vec3){0, 0.7, 0}), spot = {1.2, 0.5, 0};
    assert_true(grab_at(world, "red", player, eye, spot, mode) == crate);
    double start = height_of(world, crate), highest = start;
    for (int step = 0; step < 180; step++) {
        shove_vec3 raised = dvec3_add(shove_position(world, player), (shove_vec3){0, 1.7, 0});
        DO(world, AIM, .owner = "red", .actor = player, .position = raised, .rotation = looking(eye, spot));
        if (where == JUMPING)
            DO(world, JUMP, .owner = "red", .actor = player, .amount = 4);
        run(world, 1);
        highest = fmax(highest, height_of(world, crate));
    }
    assert_true(shove_gun_held(world, player) == crate);
    finish(world);
    return highest - start;
}

static void a_player_cannot_lift_what_bears_it(void **state) {
    (void)state;
    for (perch where = ON_THE_CRATE; where <= ROPED; where++)
        assert_below(rise_of_crate(where, SHOVE_CARRY, false), 0.02);
    for (perch where = ON_THE_CRATE; where <= SEATED; where++)
        assert_below(rise_of_crate(where, SHOVE_PLACE, false), 0.02);
}

static void a_level_may_allow_surfing(void **state) {
    (void)state;
    assert_above(rise_of_crate(ON_THE_CRATE, SHOVE_CARRY, true), 2);
    assert_above(rise_of_crate(SEATED, SHOVE_CARRY, true), 2);
}

static void a_swing_or_a_throw_sends_it_on(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id hand = ghost(world), crate = BLOCK(world, 0.5, 0.5, 0.5, .mass = 20);
    grab_from_front(world, hand, (shove_vec3){0, 0, 0}, SHOVE_CARRY);
    for (int step = 1; step <= 60; step++) {
        DO(world, AIM, .actor = hand, .position = {5 * step * STEP, 0, 3});
        run(world, 1);
    }
    assert_at(DO(world, THROW, .actor = hand, .amount = 10)->push.linear, 0, 0, -200, 1e-6);
    run(world, 30);
    assert_at(shove_velocity(world, crate), 5, 0, -10, 0.5);
    assert_false(shove_gun_held(world, hand));
    finish(world);
}

static void a_players_throws_are_limited_and_paid_for(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {0, 0, 3});
    shove_id block = BLOCK(world, 1, 1, 1, .mass = 1000, .owner = "red");
    const double speeds[] = {2, 4, 5, 5}; /* 2,000 N s a throw, from a tank of 5,000 */
    for (size_t i = 0; i < COUNT(speeds); i++) {
        DO(world, GRAB, .owner = "red", .actor = hand);
        DO(world, THROW, .owner = "red", .actor = hand, .amount = 100);
        assert_near(speed_of(world, block), speeds[i], 1e-5);
    }
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_brings_an_object_to_rest_at_the_target_without_overshoot),
        cmocka_unit_test(it_holds_a_plank_by_its_end_and_turns_it_with_the_tool),
        cmocka_unit_test(it_never_pulls_with_more_than_its_strength),
        cmocka_unit_test(what_is_too_heavy_stays_on_the_ground),
        cmocka_unit_test(all_of_an_owners_guns_share_one_strength),
        cmocka_unit_test(a_cube_aimed_behind_a_wall_stops_at_it),
        cmocka_unit_test(a_light_cube_pinched_against_the_wall_does_not_cross_it),
        cmocka_unit_test(no_shape_is_forced_through_a_wall_however_the_tool_is_waved),
        cmocka_unit_test(a_chain_with_a_frozen_end_is_not_pulled_apart),
        cmocka_unit_test(a_player_cannot_lift_what_bears_it),
        cmocka_unit_test(a_level_may_allow_surfing),
        cmocka_unit_test(a_swing_or_a_throw_sends_it_on),
        cmocka_unit_test(a_players_throws_are_limited_and_paid_for),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
