/* Solid operations on objects: pieces, their motion, their joints, and refusals. */
#include "edit/cutting.h"
#include "support/heap.h"

static shove_id knife_at(shove_world *world, double x, double width) {
    return WALL(world, width, 10, 10, .position = {x, 0, 0});
}

TEST(a_spinning_bar_cut_in_two_keeps_its_momenta) {
    shove_world *world = awake_world(0);
    dquat turn = turn_about(0.6, 0, 0.8, 0.7);
    const dvec3 place = {3, 2, 1}, velocity = {5, -2, 1}, spin = {1, 3, -2};
    shove_id bar = BLOCK(world, 4, 0.2, 0.4, .name = "bar", .position = place, .rotation = turn, .velocity = velocity,
                         .angular_velocity = spin);
    const shove_pieces *pieces = CUT(world, bar, .shape = shove_box(world, 0.5, 1, 1), .rotation = turn,
                                     .position = dvec3_add(place, dquat_rotate(turn, (dvec3){0.75, 0, 0})));
    assert_int_equal(pieces->count, 2);
    assert_true(pieces->ids[0] == bar && shove_find(world, SHOVE_KIND_OBJECT, "bar") == bar);
    double mass = 0;
    dvec3 momentum = {0, 0, 0}, angular = momentum, own_spin = dquat_unrotate(turn, spin);
    for (int i = 0; i < 2; i++) { /* what is kept runs from -2 to 0.5, and from 1 to 2 */
        double length = i ? 1 : 2.5, m = 80 * length, squared = length * length;
        dvec3 arm = dquat_rotate(turn, (dvec3){i ? 1.5 : -0.75, 0, 0}), center = dvec3_add(place, arm);
        dvec3 moving = dvec3_add(velocity, dvec3_cross(spin, arm));
        dvec3 inertia = dvec3_scale((dvec3){0.04 + 0.16, squared + 0.16, squared + 0.04}, m / 12);
        assert_near(shove_mass(world, pieces->ids[i]), m, 1e-4);
        assert_below(distance(center_of(world, pieces->ids[i]), center), 1e-6);
        assert_below(distance(shove_velocity(world, pieces->ids[i]), moving), 1e-5);
        mass += m;
        momentum = dvec3_add_scaled(momentum, moving, m);
        angular = dvec3_add_scaled(dvec3_add(angular, dquat_rotate(turn, dvec3_mul(inertia, own_spin))),
                                   dvec3_cross(center, moving), m);
    }
    assert_below(distance(shove_position(world, pieces->ids[1]), center_of(world, pieces->ids[1])), 0.01);
    totals after = totals_of(world);
    assert_near(after.mass, mass, 1e-4);
    assert_below(distance(after.momentum, momentum), 1e-5 * dvec3_length(momentum));
    assert_below(distance(after.angular_momentum, angular), 1e-5 * dvec3_length(angular));
    shove_world_destroy(world);
}

TEST(a_union_keeps_mass_and_momenta) {
    for (int given_mass = 0; given_mass < 2; given_mass++) {
        shove_world *world = awake_world(0);
        shove_id a = BLOCK(world, 1, 1, 1, .velocity = {1, 2, 3}, .angular_velocity = {0, 4, 1},
                           .mass = given_mass ? 50 : SHOVE_UNSET);
        shove_id b = BLOCK(world, 2, 1, 0.5, .position = {1.5, 0.5, 0}, .density = 7800, .velocity = {-1, 0, 0},
                           .angular_velocity = {2, 0, 0});
        totals before = totals_of(world);
        assert_int_equal(DONE(world, shove_unite(world, a, b))->count, 1);
        totals after = totals_of(world);
        assert_false(shove_exists(world, b));
        assert_near(after.mass, before.mass, 1e-6);
        assert_below(distance(after.momentum, before.momentum), 1e-2);
        assert_below(distance(after.angular_momentum, before.angular_momentum), 1e-2);
        b = BLOCK(world, 0.5, 0.5, 0.5, .position = {0, 5, 0}, .velocity = {0, 0, 9}, .density = 8);
        const shove_pieces *apart = DONE(world, shove_unite(world, a, b));
        assert_int_equal(apart->count, 2);
        assert_near(shove_mass(world, apart->ids[1]), 1, 1e-6);
        assert_at(shove_velocity(world, apart->ids[1]), 0, 0, 9, 1e-6);
        assert_near(shove_mass(world, a), before.mass, 1e-6);
        shove_world_destroy(world);
    }
}

TEST(a_hollow_cube_has_the_inertia_of_the_difference) {
    shove_world *world = awake_world(0);
    shove_id cube = BLOCK(world, 1, 1, 1, .scale = {2, 2, 2}, .mass = 8, .looks = shove_sphere(world, 1));
    CUT(world, cube, .shape = shove_box(world, 1, 1, 1), .position = {0.25, 0, 0});
    assert_near(shove_mass(world, cube), 7, 1e-9);
    assert_at(center_of(world, cube), -0.25 / 7, 0, 0, 1e-9);
    assert_null(described(world, cube).looks);
    shove_value inertia = get(world, cube, "inertia");
    double about_x = 8 * 4 / 6.0 - 1 / 6.0;
    assert_near(inertia.tensor[0][0], about_x, 1e-9);
    assert_near(inertia.tensor[1][1], about_x - 0.0625 - 0.0625 / 7, 1e-9);
    /* A solid keeps its scale, and is cut where it is seen to be. */
    set(world, cube, "scale", shove_vector(1, 3, 0.5));
    assert_near(volume_of(world, cube), 10.5, 1e-9);
    const shove_pieces *pieces = CUT(world, cube, .shape = shove_box(world, 9, 0.5, 9), .position = {0, 2.25, 0});
    assert_int_equal(pieces->count, 2);
    assert_near(volume_of(world, pieces->ids[1]), 1, 1e-6);
    assert_at(center_of(world, pieces->ids[1]), 0, 2.75, 0, 1e-6);
    assert_near(volume_of(world, cube), 8.5, 1e-6);
    shove_world_destroy(world);
}

TEST(joints_and_riders_stay_with_the_piece_that_holds_them) {
    shove_world *world = awake_world(GRAVITY);
    shove_id beam = BLOCK(world, 6, 0.2, 0.2, .name = "beam");
    shove_id left = JOIN(world, .type = SHOVE_WELD, .a = beam, .anchor = {-2.9, 0, 0});
    shove_id right = JOIN(world, .type = SHOVE_HINGE, .b = beam, .anchor = {3.1, 0, 0}, .axis = {0, 0, 1});
    shove_id lamp =
        BLOCK(world, 0.1, 0.1, 0.1, .mobility = SHOVE_ATTACHED, .attached_to = beam, .position = {2, 0.2, 0});
    shove_id knife = knife_at(world, 1, 0.2);
    shove_id on_knife = JOIN(world, .type = SHOVE_BALL, .a = beam, .b = knife);
    const shove_pieces *pieces = DONE(world, shove_subtract(world, beam, knife));
    assert_int_equal(pieces->count, 2);
    shove_id end = pieces->ids[1];
    assert_false(shove_exists(world, on_knife));
    assert_true(get(world, left, "a").id == beam && get(world, right, "b").id == end);
    assert_true(get(world, lamp, "attached_to").id == end);
    assert_at(shove_position(world, lamp), 2, 0.2, 0, 1e-6);
    run(world, 35);
    assert_at(shove_position(world, beam), 0, 0, 0, 0.05);
    assert_below(shove_position(world, end).y, -0.7);
    assert_below(joint_gap(world, right), 5e-3);
    assert_near(distance(shove_position(world, lamp), (dvec3){3.1, 0, 0}), hypot(1.1, 0.2), 0.01);
    shove_world_destroy(world);
}

TEST(a_union_takes_over_the_joints_and_riders_of_both) {
    shove_world *world = awake_world(0);
    shove_id a = BLOCK(world, 1, 1, 1, .name = "a"), b = BLOCK(world, 1, 1, 1, .position = {0.5, 0.5, 0});
    shove_id between = JOIN(world, .type = SHOVE_WELD, .a = a, .b = b), pin = JOIN(world, .type = SHOVE_BALL, .b = b);
    shove_id rider = BLOCK(world, 0.1, 0.1, 0.1, .mobility = SHOVE_ATTACHED, .attached_to = b, .position = {0, 2, 0});
    DONE(world, shove_unite(world, a, b));
    assert_false(shove_exists(world, between));
    assert_true(get(world, pin, "b").id == a && get(world, rider, "attached_to").id == a);
    assert_below(joint_gap(world, pin), 1e-6);
    assert_near(volume_of(world, a), 1.75, 1e-9);
    shove_world_destroy(world);
}

TEST(a_cut_that_misses_leaves_the_shape_as_it_was) {
    shove_world *world = awake_world(0);
    const shove_shape *ball = shove_sphere(world, 1);
    shove_id a = SPAWN(world, .shape = ball), b = knife_at(world, 3e5, 1);
    assert_int_equal(DONE(world, shove_subtract(world, a, b))->count, 1);
    assert_false(shove_exists(world, b));
    assert_int_equal(DONE(world, shove_intersect(world, a, knife_at(world, 0, 10)))->count, 1);
    assert_ptr_equal(shape_of(world, a), ball);
    assert_int_equal(DONE(world, shove_intersect(world, a, knife_at(world, 5, 1)))->count, 0);
    assert_false(shove_exists(world, a));
    shove_world_destroy(world);
}

TEST(a_sliver_has_mass_but_does_not_collide_or_live_alone) {
    shove_world *world = awake_world(0);
    shove_id cube = WALL(world, 1, 1, 1, .name = "cube");
    const double skin = 3e-5;
    CUT(world, cube, .shape = shove_box(world, 0.5, 2, 0.5), .position = {0, 0.5 + skin, 0});
    assert_near(volume_of(world, cube), 0.75 + 0.25 * skin, 1e-12);
    shove_hit hit;
    assert_ok(shove_cast_ray(world, (dvec3){0, 2, 0}, (dvec3){0, -1, 0}, 5, NULL, &hit));
    assert_true(hit.object == SHOVE_NO_ID);
    assert_near(checked_area(world, shape_of(world, cube), "cup"), 8 - 2 * skin, 1e-6);
    cube = WALL(world, 1, 1, 1, .position = {5, 0, 0});
    assert_int_equal(CUT(world, cube, .shape = shove_box(world, 2, 1, 2), .position = {5, skin, 0})->count, 0);
    shove_world_destroy(world);
    finish();
}

static void expect_refusal(shove_world *world, const char *owner, shove_id a, shove_id b, const char *words) {
    shove_owner_def state = SHOVE_OWNER();
    assert_true(!owner || shove_owner_describe(world, owner, &state) == SHOVE_OK);
    uint64_t hash = shove_hash(world);
    assert_null(shove_combine_objects(world, owner, SHOVE_SUBTRACT, a, b));
    assert_error_has(world, words);
    assert_true(!owner || shove_owner_configure(world, &state) == SHOVE_OK); /* the work is paid for all the same */
    assert_true(shove_hash(world) == hash);
}

TEST(what_cannot_be_cut_is_refused_and_nothing_changes) {
    shove_world *world = awake_world(0);
    shove_id cube = BLOCK(world, 1, 1, 1, .name = "cube");
    shove_id sheet = SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 2, 2, 1, NULL));
    shove_id field = SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = sample_shape(world, SHOVE_HEIGHTFIELD, 1));
    expect_refusal(world, NULL, cube, sheet, "the second shape has an open mesh");
    expect_refusal(world, NULL, field, cube, "the first shape has a heightfield");
    expect_refusal(world, NULL, cube, cube, "itself");
    expect_refusal(world, NULL, cube, CHARACTER(world, .name = "walker"), "\"walker\" is a character");
    expect_refusal(world, NULL, cube, SPAWN(world, .mobility = SHOVE_SCENERY), "has no \"shape\"");
    expect_refusal(world, NULL, cube, SHOVE_NO_ID, "");
    assert_null(shove_unite(world, cube, knife_at(world, 3e5, 1)));
    assert_error_has(world, "from its origin");
    assert_null(shove_combine_objects(world, NULL, (shove_solid_operation)7, cube, sheet));
    assert_null(shove_combine_with_part(world, NULL, SHOVE_SUBTRACT, cube, NULL));
    assert_null(shove_combine_with_part(world, NULL, SHOVE_SUBTRACT, cube,
                                        &SHOVE_PART(.shape = shape_of(world, cube), .position = {NAN})));
    assert_near(volume_of(world, cube), 1, 0);
    shove_world_destroy(world);
}

TEST(an_owner_cuts_within_its_rights_and_budgets) {
    shove_world *world = awake_world(0);
    shove_id own = WALL(world, 4, 1, 1, .owner = "red"), foreign = WALL(world, 1, 1, 1, .owner = "blue");
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.4), .owner = "red", .mobility = SHOVE_ANCHORED);
    shove_id knife = WALL(world, 0.1, 2, 2, .owner = "red", .position = {1, 0, 0});
    expect_refusal(world, "red", own, foreign, "blue");
    expect_refusal(world, "red", foreign, own, "blue");
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "red", .budgets.solid_work = 1e4)));
    expect_refusal(world, "red", own, ball, "budgets.solid_work");
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "red", .budgets.shape_complexity = 20)));
    expect_refusal(world, "red", own, ball, "budgets.shape_complexity");
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "red", .budgets.total_complexity = 20)));
    expect_refusal(world, "red", own, ball, "budgets.total_complexity");
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "red", .budgets.objects = 3)));
    expect_refusal(world, "red", own, knife, "budgets.objects");
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "red")));
    double allowance = shove_owner_allowance(world, "red", SHOVE_METER_SOLID_WORK);
    const shove_pieces *pieces = DONE(world, shove_combine_objects(world, "red", SHOVE_SUBTRACT, own, knife));
    assert_int_equal(pieces->count, 2);
    assert_string_equal(shove_owner_of(world, pieces->ids[1]), "red");
    assert_near(get(world, pieces->ids[1], "energy").number, 0, 0);
    assert_true(pieces->work > 0);
    assert_near(shove_owner_allowance(world, "red", SHOVE_METER_SOLID_WORK), allowance - pieces->work, 0);
    shove_world_destroy(world);
}

TEST(running_out_of_memory_changes_nothing) {
    for (shove_solid_operation operation = 0; operation < 3; operation++)
        for (long allowed = 0, done = 0; !done; allowed++) {
            heap memory = {0};
            shove_world *world =
                shove_world_create(&SHOVE_WORLD(.threads = 1, .allocator = {allocate, release, &memory}));
            shove_id a = BLOCK(world, 4, 1, 1, .color = {1, 0, 0});
            CUT(world, a, .shape = shove_box(world, 1, 0.5, 2), .position = {-1, 0, 0});
            shove_id b = SPAWN(world, .shape = cube_mesh(world, 1.5, false), .position = {1, 0, 0}, .color = {0, 1, 0});
            const shove_shape *before = shape_of(world, a);
            heap_allow(&memory, allowed);
            done = shove_combine_objects(world, NULL, operation, a, b) != NULL;
            if (done)
                shove_skin_release(shove_shape_surface(world, shape_of(world, a), 0));
            assert_true(done ? !shove_exists(world, b) : shove_exists(world, b) && shape_of(world, a) == before);
            assert_int_equal(shove_count(world, SHOVE_KIND_OBJECT), done ? 1 + (operation == SHOVE_SUBTRACT) : 2);
            done &= !heap_has_refused(&memory);
            memory.failing_call = 0;
            run(world, 1);
            shove_world_destroy(world);
            assert_int_equal(memory.live, 0);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spinning_bar_cut_in_two_keeps_its_momenta),
        cmocka_unit_test(a_union_keeps_mass_and_momenta),
        cmocka_unit_test(a_hollow_cube_has_the_inertia_of_the_difference),
        cmocka_unit_test(joints_and_riders_stay_with_the_piece_that_holds_them),
        cmocka_unit_test(a_union_takes_over_the_joints_and_riders_of_both),
        cmocka_unit_test(a_cut_that_misses_leaves_the_shape_as_it_was),
        cmocka_unit_test(a_sliver_has_mass_but_does_not_collide_or_live_alone),
        cmocka_unit_test(what_cannot_be_cut_is_refused_and_nothing_changes),
        cmocka_unit_test(an_owner_cuts_within_its_rights_and_budgets),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
