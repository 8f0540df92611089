/* Changes that are refused late, for the sake of their last part or after costly checks. Each scene is played twice,
 * with and without the refusal, and must have the same future. */
#include "edit/building.h"

/* It gives the refused change only if `asks`. */
typedef void scene(shove_world *world, bool asks);

static fingerprint future_of(scene *play, bool asks) {
    shove_world *world = ground();
    play(world, asks);
    DO(world, SPAWN, .owner = "late",
       .object = &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 30, 0}));
    run(world, 30);
    fingerprint end = fingerprint_of(world);
    shove_world_destroy(world);
    return end;
}

#define REFUSAL_TEST(name) \
    static scene name##_scene; \
    static void name(void **state) { \
        (void)state; \
        const char *part = fingerprint_difference(future_of(name##_scene, true), future_of(name##_scene, false)); \
        if (part) \
            fail_msg("the refusal later changed %s", part); \
    } \
    static void name##_scene(shove_world *world, bool asks)

#define CRATE(world, who, x, ...) \
    BLOCK(world, 1, 1, 1, .owner = (who), .position = {x, 0.5, 0}, .mass = 20, __VA_ARGS__)

static void let_sleep(shove_world *world, shove_id id) {
    run(world, 120);
    assert_true(shove_is_asleep(world, id));
}

static void set_budget(shove_world *world, const char *name, double value) {
    set(world, SHOVE_THE_WORLD, name, shove_number(value));
}

REFUSAL_TEST(a_copy_whose_second_object_is_in_a_strangers_way) {
    shove_id first = CRATE(world, "red", 0, .name = "first");
    JOIN(world, .a = first, .b = CRATE(world, "red", 2, .name = "second"), .owner = "red");
    let_sleep(world, CRATE(world, "blue", 12, .name = "in the way"));
    if (asks)
        REFUSED(world, "into \"in the way\"", DUPLICATE, .owner = "red", .target = first, .group = true,
                .position = {10, 0.5, 0});
}

REFUSAL_TEST(a_blueprint_whose_joint_is_over_the_budget_of_a_newcomer) {
    const shove_id pair[] = {CRATE(world, NULL, 0, .name = "a"), CRATE(world, NULL, 2, .name = "b")};
    JOIN(world, .type = SHOVE_HINGE, .a = pair[0], .b = pair[1]);
    set_budget(world, "budgets.joints", 0);
    shove_blueprint *blueprint = shove_blueprint_capture(world, pair, 2, NULL);
    if (asks)
        REFUSED(world, "budgets.joints", BLUEPRINT, .owner = "newcomer", .blueprint = blueprint, .position = {9, 0, 0});
    shove_blueprint_destroy(blueprint);
}

REFUSAL_TEST(a_blueprint_that_is_a_heap_in_itself) {
    shove_world *heap = empty_world();
    for (int i = 0; i < 300; i++)
        CRATE(heap, NULL, 0.001 * i, .name = NULL);
    shove_blueprint *blueprint = shove_blueprint_adopt(heap);
    if (asks)
        REFUSED(world, "budgets.physics_work", BLUEPRINT, .owner = "red", .blueprint = blueprint);
    shove_blueprint_destroy(blueprint);
}

REFUSAL_TEST(a_copy_by_the_level_whose_second_object_is_out_of_bounds) {
    shove_id first = CRATE(world, NULL, 0, .name = "first");
    JOIN(world, .a = first, .b = CRATE(world, NULL, 2, .name = "second"));
    if (asks)
        REFUSED(world, "position", DUPLICATE, .target = first, .group = true,
                .position = {SHOVE_MAX_POSITION - 1, 0, 0});
}

REFUSAL_TEST(a_thaw_that_runs_out_of_physics_work_part_of_the_way) {
    shove_id first = CRATE(world, "red", 0, .frozen = true);
    for (int i = 1; i < 10; i++)
        JOIN(world, .a = first, .b = CRATE(world, "red", 0.01 * i, .frozen = true));
    set_budget(world, "budgets.physics_work", 500); /* an allowance of 5,000, and each crate takes about 2,000 */
    if (asks)
        REFUSED(world, "budgets.physics_work", THAW, .owner = "red", .target = first, .group = true);
}

REFUSAL_TEST(freezing_a_held_group_that_reaches_a_strangers_object) {
    shove_id own = CRATE(world, "red", 0, .name = "own"),
             hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {0, 0.5, 3});
    JOIN(world, .type = SHOVE_BALL, .a = own, .b = CRATE(world, "blue", 2, .name = "other"));
    DO(world, GRAB, .owner = "red", .actor = hand);
    if (asks)
        REFUSED(world, "belongs to \"blue\"", FREEZE, .owner = "red", .actor = hand, .group = true);
}

REFUSAL_TEST(a_first_grab_of_a_frozen_object_in_a_room_that_is_stopped) {
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "dark", .min = {-5, -5, -5}, .max = {5, 5, 5})));
    SPAWN(world, .mobility = SHOVE_SCENERY, .watched = true, .position = {50, 0, 0});
    CRATE(world, "red", 0, .frozen = true);
    shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {0, 0.5, 3});
    if (asks)
        REFUSED(world, "it is stopped", GRAB, .owner = "red", .actor = hand);
}

REFUSAL_TEST(a_resize_that_would_wind_a_spring_beyond_the_tank) {
    shove_id held = CRATE(world, "red", 0, .name = "held"),
             hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {0, 0.5, 3});
    JOIN(world, .type = SHOVE_SLIDER, .a = held, .b = CRATE(world, "red", 2, .name = "other"),
         .spring = {.stiffness = 1e5, .target = 1});
    DO(world, GRAB, .owner = "red", .actor = hand);
    if (asks) /* 50 kJ would become 200, and the tank has 75 */
        REFUSED(world, "winding its spring", RESIZE, .owner = "red", .actor = hand, .amount = 2);
}

REFUSAL_TEST(an_undo_that_would_bring_back_a_motor_beyond_the_budget) {
    shove_id hub = CRATE(world, "red", 0, .name = "hub"), wheel = CRATE(world, "red", 1.01, .name = "wheel");
    DO(world, JOIN, .owner = "red",
       .joint = &SHOVE_JOINT(.type = SHOVE_HINGE, .a = hub, .b = wheel, .motor = {1, 1000}));
    DO(world, REMOVE, .owner = "red", .target = wheel);
    set_budget(world, "budgets.motor_force", 10);
    let_sleep(world, hub);
    if (asks)
        REFUSED(world, "budgets.motor_force", UNDO, .owner = "red");
}

REFUSAL_TEST(an_undo_that_finds_nothing_left_of_any_step) {
    DO(world, SPAWN, .owner = "red", .object = &SHOVE_OBJECT(.name = "gone", .mobility = SHOVE_SCENERY));
    assert_ok(shove_remove(world, shove_find(world, SHOVE_KIND_OBJECT, "gone")));
    if (asks)
        REFUSED(world, "nothing to undo", UNDO, .owner = "red");
}

REFUSAL_TEST(a_change_of_tools_when_the_old_one_may_not_be_dropped) {
    shove_id player = CHARACTER(world, .name = "red", .position = {0, 0.9, 0}),
             old = CRATE(world, "red", 2, .name = "old");
    DO(world, EQUIP, .owner = "red", .actor = player, .target = old);
    CRATE(world, "blue", -2, .name = "in the way");
    DO(world, AIM, .owner = "red", .actor = player, .position = {-2, 0.5, 0});
    shove_id wanted = CRATE(world, "red", 2, .name = "new");
    let_sleep(world, wanted);
    if (asks)
        REFUSED(world, "into \"in the way\"", EQUIP, .owner = "red", .actor = player, .target = wanted);
}

REFUSAL_TEST(a_cut_into_more_pieces_than_the_owner_may_have) {
    shove_id crate = CRATE(world, "red", 0, .name = "crate");
    const shove_shape *blade = shove_box(world, 0.1, 3, 3);
    set_budget(world, "budgets.objects", 1);
    if (!asks)
        return;
    REFUSED(world, "budgets.objects", SUBTRACT, .owner = "red", .target = crate, .shape = blade);
    assert_null(shove_combine_with_part(world, "red", SHOVE_SUBTRACT, crate, &SHOVE_PART(.shape = blade)));
}

REFUSAL_TEST(single_calls_by_owners_old_and_new) {
    shove_id own = CRATE(world, "red", 5, .name = "own");
    let_sleep(world, CRATE(world, "blue", 0, .name = "in the way"));
    const shove_object_def intruder = SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 0.5, 0});
    if (!asks)
        return;
    fingerprint before = fingerprint_of(world);
    assert_int_equal(shove_spawn_as(world, "newcomer", &intruder), SHOVE_NO_ID);
    assert_int_equal(shove_set_as(world, "red", own, "position", shove_vector(0, 0.5, 0)), SHOVE_FORBIDDEN);
    assert_int_equal(shove_remove_as(world, "another", own), SHOVE_FORBIDDEN);
    assert_null(fingerprint_difference(before, fingerprint_of(world)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_whose_second_object_is_in_a_strangers_way),
        cmocka_unit_test(a_blueprint_whose_joint_is_over_the_budget_of_a_newcomer),
        cmocka_unit_test(a_blueprint_that_is_a_heap_in_itself),
        cmocka_unit_test(a_copy_by_the_level_whose_second_object_is_out_of_bounds),
        cmocka_unit_test(a_thaw_that_runs_out_of_physics_work_part_of_the_way),
        cmocka_unit_test(freezing_a_held_group_that_reaches_a_strangers_object),
        cmocka_unit_test(a_first_grab_of_a_frozen_object_in_a_room_that_is_stopped),
        cmocka_unit_test(a_resize_that_would_wind_a_spring_beyond_the_tank),
        cmocka_unit_test(an_undo_that_would_bring_back_a_motor_beyond_the_budget),
        cmocka_unit_test(an_undo_that_finds_nothing_left_of_any_step),
        cmocka_unit_test(a_change_of_tools_when_the_old_one_may_not_be_dropped),
        cmocka_unit_test(a_cut_into_more_pieces_than_the_owner_may_have),
        cmocka_unit_test(single_calls_by_owners_old_and_new),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
