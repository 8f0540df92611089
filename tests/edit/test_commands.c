/* Commands: a player's own body, listeners, and bad input. */
#include "edit/building.h"

typedef struct hearing {
    int commands, inputs, errors;
    shove_id receivers[4];
    bool echoes;
} hearing;

static void count_command(void *context, shove_world *world, const shove_command *command) {
    (void)world;
    (void)command;
    ((hearing *)context)->commands++;
}

static void take_input(void *context, shove_world *world, shove_id receiver, shove_id player, const char *action,
                       shove_value value) {
    hearing *heard = context;
    heard->receivers[heard->inputs++ % 4] = receiver;
    if (heard->echoes)
        shove_apply(world, COMMAND(INPUT, .actor = player, .name = action, .value = value));
    else
        DO(world, SPAWN, .object = &SHOVE_OBJECT(.mobility = SHOVE_SCENERY, .position = {value.number, 0, 0}));
}

static void count_error(void *context, shove_severity severity, const char *text) {
    (void)text;
    ((hearing *)context)->errors += severity == SHOVE_ERROR;
}

static void a_player_walks_jumps_and_pushes_with_its_own_rights(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id red = CHARACTER(world, .name = "red", .position = {0, 0.9, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .mass = 50, .position = {2, 0.5, 2});
    DO(world, WALK, .owner = "red", .actor = red, .vector = {2, 0, 0});
    run(world, 60);
    assert_at(shove_velocity(world, red), 2, 0, 0, 0.02);
    DO(world, JUMP, .owner = "red", .actor = red, .amount = 4);
    run(world, 24);
    assert_near(height_of(world, red), 0.9 + 4 * 4 / (2 * GRAVITY), 0.05);
    assert_at(DO(world, PUSH, .owner = "red", .actor = red, .target = crate, .vector = {0, 100, 0})->push.linear, 0,
              100, 0, 1e-9);
    REFUSED(world, "not an object of \"blue\"", WALK, .owner = "blue", .actor = red);
    REFUSED(world, "only the level", FLY, .owner = "red", .actor = red, .on = true);
    REFUSED(world, "only the level", BACKEND, .owner = "red");
    REFUSED(world, "must be a character", JUMP, .actor = crate, .amount = 1);
    DO(world, FLY, .actor = red, .on = true);
    assert_int_equal(get(world, red, "mode").choice, SHOVE_MODE_FLY);
    assert_int_equal(shove_undo_count(world, "red") + shove_undo_count(world, NULL), 0);
    finish(world);
}

static void input_reaches_the_tool_in_hand_and_the_seat(void **state) {
    (void)state;
    shove_world *world = ground();
    hearing heard = {0};
    shove_id red = CHARACTER(world, .name = "red", .position = {0, 0.9, 0}),
             blue = CHARACTER(world, .name = "blue", .position = {0, 0.9, 1});
    shove_id seat = BLOCK(world, 1, 0.5, 1, .shared = true, .position = {2, 0.25, 0});
    shove_id tool = BLOCK(world, 0.1, 0.1, 0.3, .shared = true, .position = {1, 0.05, 0});
    assert_ok(
        shove_listen(world, &SHOVE_LISTENER(.on_command = count_command, .on_input = take_input, .context = &heard)));
    DO(world, INPUT, .owner = "red", .actor = red, .name = "fire");
    DO(world, EQUIP, .owner = "red", .actor = red, .target = tool);
    DO(world, SIT, .owner = "red", .actor = red, .target = seat);
    assert_int_equal(DO(world, INPUT, .owner = "red", .actor = red, .name = "fire", .value = shove_number(1))->count,
                     0);
    assert_true(heard.commands == 4 && heard.inputs == 2 && heard.receivers[0] == tool && heard.receivers[1] == seat);
    assert_true(shove_tool_holder(world, tool) == red);
    REFUSED(world, "another's hand", EQUIP, .owner = "blue", .actor = blue, .target = tool);
    REFUSED(world, "seat is taken", SIT, .owner = "blue", .actor = blue, .target = seat);
    DO(world, AIM, .owner = "red", .actor = red, .position = {2, 2, -1});
    assert_at(shove_position(world, tool), 2, 2, -1, 1e-9);

    DO(world, STAND, .owner = "red", .actor = red);
    DO(world, EQUIP, .owner = "red", .actor = red);
    run(world, 60);
    assert_true(on_ground(world, red) && !shove_tool_holder(world, tool) && height_of(world, tool) < 0.2);
    assert_at(shove_position(world, red), 2, 1.4, 0, 0.01);
    set(world, seat, "position", shove_vector(20, 0.25, 0));
    REFUSED(world, "out of reach", SIT, .owner = "red", .actor = red, .target = seat);

    DO(world, EQUIP, .actor = red, .target = tool);
    heard = (hearing){.echoes = true};
    DO(world, INPUT, .actor = red, .name = "again");
    assert_true(heard.commands == 1 && heard.inputs == 16);
    shove_stop_listening(world, &heard);
    DO(world, INPUT, .actor = red, .name = "again");
    assert_int_equal(heard.commands, 1);
    finish(world);
}

static void a_group_is_changed_whole_or_not_at_all(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id own = BLOCK(world, 1, 1, 1, .owner = "red"),
             theirs = BLOCK(world, 1, 1, 1, .owner = "blue", .position = {1, 0, 0});
    shove_id wall = WALL(world, 1, 1, 1, .position = {2, 0, 0});
    JOIN(world, .type = SHOVE_WELD, .a = own, .b = theirs);
    JOIN(world, .type = SHOVE_WELD, .a = wall, .b = theirs);
    REFUSED(world, "belongs to \"blue\"", PAINT, .owner = "red", .target = own, .group = true, .vector = {1, 0, 0});
    REFUSED(world, "belongs to \"blue\"", REMOVE, .owner = "red", .target = own, .group = true);
    DO(world, REMOVE, .target = own, .group = true);
    assert_true(shove_exists(world, wall) && shove_count(world, SHOVE_KIND_OBJECT) == 1);
    UNDO(world, NULL);
    assert_int_equal(shove_count(world, SHOVE_KIND_JOINT), 2);
    finish(world);
}

static void a_malformed_command_is_refused_once_and_not_heard(void **state) {
    (void)state;
    hearing heard = {0};
    shove_world *other = space(),
                *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .on_message = count_error, .context = &heard));
    shove_id crate = BLOCK(world, 1, 1, 1, .mass = 1);
    assert_ok(shove_listen(world, &SHOVE_LISTENER(.on_command = count_command, .context = &heard)));
    assert_null(shove_apply(world, NULL));
    REFUSED(world, "\"type\" must be", AIM, .type = (shove_command_type)99);
    REFUSED(world, "\"position\"", AIM, .actor = crate, .position = {NAN, 0, 0});
    REFUSED(world, "\"rotation\"", TURN, .actor = crate, .rotation = {0, 0, 0, 0});
    REFUSED(world, "\"amount\"", REEL, .actor = crate, .amount = INFINITY);
    REFUSED(world, "\"object\" must be given", SPAWN, .object = NULL);
    REFUSED(world, "\"mass\"", SPAWN, .object = &SHOVE_OBJECT(.mass = NAN));
    REFUSED(world, "another world's", SPAWN, .object = &SHOVE_OBJECT(.shape = shove_sphere(other, 1)));
    REFUSED(world, "\"blueprint\" must be given", BLUEPRINT, .blueprint = NULL);
    REFUSED(world, "did you mean \"friction\"", SET, .target = crate, .name = "fricton");
    REFUSED(world, "\"friction\" must be", SET, .target = crate, .name = "friction", .value = {(shove_type)77});
    REFUSED(world, "\"value\"", INPUT, .actor = crate, .name = "x", .value = shove_number(NAN));
    assert_true(heard.commands == 0 && heard.errors == 12);
    REFUSED(world, "\"target\" must be given", PAINT, .target = SHOVE_NO_ID);
    REFUSED(world, "\"color\"", PAINT, .target = crate, .vector = {2, 0, 0});
    REFUSED(world, "either", UNITE, .target = crate);
    assert_true(heard.commands == 3 && heard.errors == 15);
    finish(other);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_walks_jumps_and_pushes_with_its_own_rights),
        cmocka_unit_test(input_reaches_the_tool_in_hand_and_the_seat),
        cmocka_unit_test(a_group_is_changed_whole_or_not_at_all),
        cmocka_unit_test(a_malformed_command_is_refused_once_and_not_heard),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
