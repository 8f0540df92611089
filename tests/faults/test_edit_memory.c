/* Each allocation of owners' calls, solid operations, guns, commands and undo fails in turn. */
#include "faults/tour.h"

static void owners(tour *it) {
    const shove_shape *cube = try_box(it, 0.5, 0.5, 0.5);
    shove_world *world = it->world;
    shove_id own = try_floor(it), other = SHOVE_NO_ID, hero = SHOVE_NO_ID;
    const shove_vec3 up = {0, 1, 0};
    TRY_OK(shove_owner_configure(world, &SHOVE_OWNER(.name = "ada", .budgets.objects = 9)));
    TRY_OK(shove_owner_charge(world, "bob", SHOVE_METER_SPAWNS, 1));
    TRY_OK(shove_owner_note_memory(world, "cy", 1));
    TRY_SPAWN(hero, .name = "eve", .mobility = SHOVE_CHARACTER, .position = {-3, 0.9, 0});
    TRY(own = shove_spawn_as(world, "ada", &SHOVE_OBJECT(.name = "a", .shape = cube, .position = {0, 0.25, 0})));
    TRY(other = shove_spawn_as(world, "ada", &SHOVE_OBJECT(.shape = cube, .position = {0, 0.75, 0})));
    TRY(shove_spawn_as(world, "dan", &SHOVE_OBJECT(.shape = cube, .position = {5, 0.25, 0}, .velocity = {1, 0, 0})));
    TRY(shove_join_as(world, "ada", &SHOVE_JOINT(.type = SHOVE_HINGE, .a = own, .b = other, .motor = {1, 9})));
    TRY_OK(shove_set_as(world, "ada", own, "force", shove_vector(1, 0, 0)));
    TRY_OK(shove_set_as(world, "ada", own, "script.source", shove_text("--")));
    TRY_OK(shove_add_force_as(world, "ada", other, up, NULL));
    TRY_OK(shove_add_impulse_as(world, "ada", other, up, NULL));
    TRY(shove_push_as(world, "eve", &SHOVE_PUSH(.pusher = hero, .target = own, .linear = {9, 0, 0})));
    TRY_STEPS(2);
    TRY_OK(shove_owner_freeze(world, "ada", true));
    TRY_OK(shove_owner_freeze(world, "fay", true));
    TRY_STEPS(1);
    TRY_OK(shove_owner_freeze(world, "ada", false));
    TRY_OK(shove_owner_configure(world, &SHOVE_OWNER(.name = "dan", .budgets.physics_work = 1)));
    TRY_STEPS(2);
    TRY(other = shove_spawn_as(world, "ada", &SHOVE_OBJECT(.shape = cube, .position = {0, 3, 0})));
    TRY_OK(shove_set_pose_as(world, "ada", other, (shove_pose){{0, 2, 0}, {0, 0, 0, 1}}));
    TRY_OK(shove_attach_as(world, "ada", other, own));
    TRY_OK(shove_detach_as(world, "ada", other));
    TRY(shove_owner_costs(world, "ada"));
    TRY_OK(shove_owner_clear(world, "ada"));
}

/* A bar with a joint and a rider at each end is cut in two, and its halves are united again. */
static void solids(tour *it) {
    const shove_shape *bar = try_box(it, 4, 1, 1), *cube = try_box(it, 1, 2, 2), *shape = NULL;
    const shove_pieces *pieces = NULL;
    shove_id a = SHOVE_NO_ID, b = SHOVE_NO_ID;
    TRY_SPAWN(a, .name = "bar", .shape = bar, .color = {1, 0, 0}, .class_name = "wood", .script_source = "--");
    TRY_OK(shove_mail_set(it->world, a, "note", shove_mail_text("text")));
    for (int end = -1; end <= 1; end += 2) {
        TRY_JOIN(.type = SHOVE_BALL, .b = a, .anchor = {1.5 * end, 0, 0});
        TRY_SPAWN(b, .mobility = SHOVE_ATTACHED, .attached_to = a, .position = {1.5 * end, 0, 0});
    }
    TRY_SPAWN(b, .shape = cube, .position = {0.2, 0, 0});
    TRY(pieces = shove_subtract(it->world, a, b));
    b = pieces->ids[1];
    TRY(shove_combine_with_part(it->world, NULL, SHOVE_UNITE, a, &SHOVE_PART(.shape = cube, .scale = {2, 0.2, 0.2})));
    TRY(shove_unite(it->world, a, b));
    TRY_OK(shove_combine_shapes(it->world, SHOVE_INTERSECT, bar, &SHOVE_PART(.shape = cube), &shape));
    const shove_shape_def *cells = NULL;
    TRY(cells = shove_shape_describe(it->world, shape));
    TRY(shove_shape_create(it->world, cells));
    TRY_STEPS(1);
}

/* Two jointed crates of Ada's, the first at z = -3 and with mail. She stands at the origin. */
static shove_id workshop(tour *it, shove_id crates[2]) {
    const shove_shape *cube = try_box(it, 0.5, 0.5, 0.5);
    shove_id ada = try_floor(it);
    TRY_SPAWN(ada, .name = "ada", .mobility = SHOVE_CHARACTER, .position = {0, 0.9, 0});
    for (int i = 0; i < 2; i++)
        TRY_SPAWN(crates[i], .name = SHAPE_NAMES[i], .owner = "ada", .shape = cube, .mass = 5, .position = {i, 1, -3},
                  .script_source = "--");
    TRY_OK(shove_mail_set(it->world, crates[0], "twin", (shove_mail){SHOVE_MAIL_ID, .id = crates[1]}));
    TRY_JOIN(.name = "link", .a = crates[0], .b = crates[1], .owner = "ada");
    return ada;
}

#define ADA_DOES(what, ...) TRY_DO(what, .owner = "ada", __VA_ARGS__)

static void undo_and_redo_all(tour *it) {
    for (size_t left = shove_undo_count(it->world, "ada"); left; left--)
        TRY_DO(UNDO, .owner = "ada");
    assert_int_equal(shove_undo_count(it->world, "ada"), 0);
    for (size_t left = shove_redo_count(it->world, "ada"); left; left--)
        TRY_DO(REDO, .owner = "ada");
}

static void building(tour *it) {
    shove_id crates[2];
    workshop(it, crates);
    const shove_shape *knife = try_box(it, 0.1, 1, 1);
    ADA_DOES(SPAWN, .object = &SHOVE_OBJECT(.name = "new", .shape = knife, .position = {9, 1, 0}));
    ADA_DOES(DUPLICATE, .target = crates[0], .group = true, .position = {0, 1, 5});
    ADA_DOES(PAINT, .target = crates[0], .group = true, .vector = {1, 0, 0});
    ADA_DOES(SET, .target = shove_find(it->world, SHOVE_KIND_OBJECT, "new"), .name = "scale",
             .value = shove_number(1.5));
    ADA_DOES(JOIN, .joint = &SHOVE_JOINT(.type = SHOVE_BALL, .b = crates[1]), .history = SHOVE_HISTORY_MERGE);
    ADA_DOES(SUBTRACT, .target = crates[0], .shape = knife, .position = {0.05, 1, -3});
    ADA_DOES(REMOVE, .target = crates[1], .group = true);
    undo_and_redo_all(it);
}

static void blueprints(tour *it) {
    shove_id crates[2];
    workshop(it, crates);
    TRY(shove_group(it->world, crates[0], crates, 2));
    TRY(it->blueprint = shove_blueprint_capture(it->world, crates, 2, NULL));
    ADA_DOES(BLUEPRINT, .blueprint = it->blueprint, .position = {5, 0, 5});
    undo_and_redo_all(it);
}

static void hear_input(void *count, shove_world *world, shove_id receiver, shove_id player, const char *action,
                       shove_value value) {
    (void)world, (void)receiver, (void)player, (void)action, (void)value;
    ++*(int *)count;
}

static void gun_and_player(tour *it) {
    shove_id crates[2], ada = workshop(it, crates);
    ADA_DOES(AIM, .actor = ada, .position = {0, 1, -0.5});
    ADA_DOES(GRAB, .actor = ada, .mode = SHOVE_PLACE);
    ADA_DOES(SNAP, .actor = ada, .amount = 0.001);
    ADA_DOES(RESIZE, .actor = ada, .amount = 1.2);
    TRY_STEPS(1);
    shove_gun_def gun = SHOVE_GUN();
    TRY_OK(shove_describe_gun(it->world, ada, &gun) || shove_restore_gun(it->world, ada, &gun));
    ADA_DOES(MODE, .actor = ada, .mode = SHOVE_CARRY);
    ADA_DOES(REEL, .actor = ada, .amount = 0.001);
    TRY_STEPS(1);
    ADA_DOES(MODE, .actor = ada, .mode = SHOVE_PLACE);
    ADA_DOES(FREEZE, .actor = ada, .group = true);
    ADA_DOES(GRAB, .actor = ada, .mode = SHOVE_CARRY);
    ADA_DOES(THROW, .actor = ada, .amount = 1);
    ADA_DOES(THAW, .target = crates[0], .group = true);
    undo_and_redo_all(it);

    int inputs = 0;
    TRY_OK(shove_listen(it->world, &SHOVE_LISTENER(.on_input = hear_input, .context = &inputs)));
    ADA_DOES(PUSH, .actor = ada, .target = crates[1], .vector = {0, 1, 0});
    ADA_DOES(REMOVE, .target = shove_find(it->world, SHOVE_KIND_JOINT, "link"));
    ADA_DOES(EQUIP, .actor = ada, .target = crates[1]);
    ADA_DOES(SIT, .actor = ada, .target = crates[0]);
    ADA_DOES(INPUT, .actor = ada, .name = "primary", .value = shove_boolean(true));
    assert_int_equal(inputs, 2);
    ADA_DOES(STAND, .actor = ada);
    ADA_DOES(WALK, .actor = ada, .vector = {1, 0, 0});
    TRY_DO(BACKEND, .backend = NULL);
    TRY_STEPS(1);
}

TEST(acting_as_owners) { take_tour_on_each_backend(owners, STRIDE); }
TEST(combining_solids) { take_tour_on_each_backend(solids, STRIDE); }
TEST(building_and_undoing) { take_tour_on_each_backend(building, STRIDE); }
TEST(capturing_and_placing_blueprints) { take_tour_on_each_backend(blueprints, STRIDE); }
TEST(working_a_gun_and_a_character) { take_tour_on_each_backend(gun_and_player, STRIDE); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(acting_as_owners),
        cmocka_unit_test(combining_solids),
        cmocka_unit_test(building_and_undoing),
        cmocka_unit_test(capturing_and_placing_blueprints),
        cmocka_unit_test(working_a_gun_and_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
