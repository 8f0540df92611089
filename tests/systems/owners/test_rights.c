/* Who may change what. */
#include "systems/owners/owning.h"

static void an_owner_edits_its_own_and_what_is_shared(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id own = CUBE(world, .owner = "ada"), bobs = CUBE(world, .owner = "bob", .position = {3, 0, 0});
    shove_id levels = CUBE(world, .position = {6, 0, 0}), shared = CUBE(world, .shared = true, .position = {9, 0, 0});
    assert_true(shove_may_edit(world, "ada", own) && shove_may_edit(world, "ada", shared));
    assert_true(shove_may_edit(world, "newcomer", shared) && !shove_may_edit(world, "newcomer", levels));
    assert_true(shove_may_edit(world, NULL, bobs) && shove_may_edit(world, "", SHOVE_THE_WORLD));
    assert_forbidden(world, shove_check_edit(world, "ada", bobs), "belongs to \"bob\", not to \"ada\"");
    assert_forbidden(world, shove_check_edit(world, "ada", SHOVE_THE_WORLD), "belongs to the level");
    uint64_t hash = shove_hash(world);
    const shove_id strangers[] = {bobs, levels};
    const shove_vec3 one = {1, 0, 0};
    for (size_t i = 0; i < COUNT(strangers); i++) {
        shove_id id = strangers[i];
        assert_forbidden(world, shove_set_as(world, "ada", id, "color", shove_vector(1, 0, 0)), "belongs to");
        assert_forbidden(world, shove_set_pose_as(world, "ada", id, (shove_pose){one, {0, 0, 0, 1}}), "belongs to");
        assert_forbidden(world, shove_add_force_as(world, "ada", id, one, NULL), "belongs to");
        assert_forbidden(world, shove_add_impulse_as(world, "ada", id, one, &one), "belongs to");
        assert_forbidden(world, shove_add_torque_as(world, "ada", id, one), "belongs to");
        assert_forbidden(world, shove_add_angular_impulse_as(world, "ada", id, one), "belongs to");
        assert_forbidden(world, shove_remove_as(world, "ada", id), "belongs to");
        assert_forbidden(world, shove_attach_as(world, "ada", id, own), "belongs to");
        assert_forbidden(world, shove_attach_as(world, "ada", own, id), "only to its own");
        assert_not_made(world, TRY_SPAWN(world, "ada", .mobility = SHOVE_ATTACHED, .attached_to = id),
                        "only to its own");
        assert_not_made(world, TRY_JOIN(world, "ada", .a = own, .b = id), "\"b\" must be an object of \"ada\"");
    }
    assert_true(shove_hash(world) == hash);
    set_as(world, "ada", shared, "velocity", shove_vector(1, 0, 0));
    assert_near(tank_of(world, "ada"), TANK - 50, 1e-6);
    assert_ok(shove_remove_as(world, "ada", shared));
    assert_int_equal(shove_check_edit(world, "ada", shared), SHOVE_NOT_FOUND);
    shove_world_destroy(world);
}

/* A value in the field's range that is not its default. */
static shove_value other_value(const shove_field *field, shove_id id) {
    shove_value usual = shove_field_default(field);
    switch (field->type) {
    case SHOVE_TYPE_BOOLEAN:
        return shove_boolean(!usual.boolean);
    case SHOVE_TYPE_NUMBER:
        return shove_number(field->flags & SHOVE_FIELD_WHOLE ? 7 : field->min + 0.125);
    case SHOVE_TYPE_VECTOR:
        return shove_vector(0.5, 0.5, 0.5);
    case SHOVE_TYPE_CHOICE:
        return shove_choice(!usual.choice);
    case SHOVE_TYPE_FLAGS:
        return shove_flags(1);
    case SHOVE_TYPE_ID:
        return shove_id_value(id);
    default:
        return shove_text("other");
    }
}

static void the_table_says_who_may_write(void **state) {
    (void)state;
    static const char *const LEVELS[] = {"energy", "owner", "admin", "class", "watched", "locked", "paid_by"};
    for (size_t i = 0; i < COUNT(LEVELS); i++)
        assert_false(shove_field_find(SHOVE_KIND_OBJECT, LEVELS[i])->flags & SHOVE_FIELD_OWNER);
    shove_world *world = weightless_world();
    shove_id own = CUBE(world, .owner = "ada"), other = CUBE(world, .position = {0, 5, 0});
    uint64_t hash = shove_hash(world);
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(SHOVE_KIND_OBJECT, i)); i++) {
        if (field->flags & (SHOVE_FIELD_OWNER | SHOVE_FIELD_READ_ONLY))
            continue;
        assert_forbidden(world, shove_set_as(world, "ada", own, field->name, other_value(field, other)),
                         "only the level");
        if (strstr("name energy paid_by detaches_as", field->name))
            continue; /* a new object may have a name, and the others are overruled */
        shove_object_def def = SHOVE_OBJECT(.mobility = SHOVE_SCENERY);
        assert_ok(shove_field_write(field, &def, other_value(field, other), NULL, 0));
        assert_not_made(world, shove_spawn_as(world, "ada", &def), "may");
    }
    for (size_t i = 0; (field = shove_field_at(SHOVE_KIND_WORLD, i)); i++)
        assert_int_equal(shove_set_as(world, "ada", SHOVE_THE_WORLD, field->name, other_value(field, other)),
                         SHOVE_FORBIDDEN);
    assert_true(shove_hash(world) == hash);
    shove_world_destroy(world);
}

static void what_an_owner_spawns_is_its_own_and_starts_empty(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id own = OWN_BLOCK(world, "ada", 1, 1, 1, .name = "crate", .energy = 1, .force = {1, 0, 0}, .paid_by = "bob");
    assert_string_equal(shove_owner_of(world, own), "ada");
    assert_string_equal(get(world, own, "paid_by").text, "ada");
    assert_near(energy_of(world, own), 0, 0);
    assert_string_equal(shove_owner_of(world, OWN_JOIN(world, "ada", .a = own)), "ada");
    assert_near(energy_of(world, OWN_BLOCK(world, NULL, 1, 1, 1, .energy = 0.5)), 0.5, 0);
    assert_not_made(world, TRY_SPAWN(world, "ada", .mobility = SHOVE_CHARACTER), "\"mobility\"");
    assert_not_made(world, TRY_SPAWN(world, "ada", .mobility = SHOVE_ATTACHED, .detaches_as = SHOVE_CHARACTER),
                    "detaches_as");
    CUBE(world, .owner = "bob", .position = {9, 0, 0});
    assert_not_made(world, TRY_SPAWN(world, "ada", .mobility = SHOVE_SCENERY, .name = "bob"), "another owner's");
    const shove_part_def ghost = SHOVE_PART(.shape = shove_sphere(world, 1), .class_name = "ghost");
    assert_not_made(world, TRY_SPAWN(world, "ada", .shape = shove_compound(world, &ghost, 1)), "\"class\"");
    shove_world_destroy(world);
}

static void sharing_an_object_shares_neither_its_rights_nor_its_tank(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id shared = CUBE(world, .shared = true), own = CUBE(world, .owner = "eve", .position = {3, 0, 0});
    assert_forbidden(world, shove_set_as(world, "eve", shared, "script.source", shove_text("x = 1")), "only its owner");
    assert_forbidden(world, shove_set_as(world, "eve", shared, "shared", shove_boolean(false)), "only its owner");
    assert_null(shove_push_as(world, "eve", &SHOVE_PUSH(.pusher = shared, .target = own, .linear = {1, 0, 0})));
    assert_error_has(world, "\"pusher\" must be an object of \"eve\"");
    assert_non_null(shove_push_as(world, "eve", &SHOVE_PUSH(.pusher = own, .target = shared, .linear = {1, 0, 0})));
    set_as(world, "eve", own, "script.source", shove_text("x = 1"));
    shove_world_destroy(world);
}

static void an_owner_steers_its_character_and_no_more(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id ada = CHARACTER(world, .name = "ada", .position = {0, 0.9, 0});
    set_as(world, "ada", ada, "walk", shove_vector(300, 0, 400));
    set_as(world, "ada", ada, "jump", shove_number(500));
    set_as(world, "ada", ada, "rotation", (shove_value){SHOVE_TYPE_ROTATION, .rotation = turn_about(0, 1, 0, 1)});
    assert_at(get(world, ada, "walk").vector, 6, 0, 8, 1e-12);
    assert_near(get(world, ada, "jump").number, 10, 0);
    assert_forbidden(world, shove_set_as(world, "ada", ada, "position", shove_vector(9, 9, 9)), "a character's");
    assert_forbidden(world, shove_set_as(world, "ada", ada, "mass", shove_number(9000)), "a character's");
    assert_forbidden(world, shove_set_as(world, "ada", ada, "mobility", shove_text("scripted")), "a character's");
    assert_forbidden(world, shove_set_pose_as(world, "ada", ada, (shove_pose){{9, 9, 9}, {0, 0, 0, 1}}),
                     "only the level");
    assert_forbidden(world, shove_remove_as(world, "ada", ada), "only the level");
    set(world, ada, "name", shove_text("bob"));
    assert_true(shove_may_edit(world, "bob", ada) && !shove_may_edit(world, "ada", ada));
    assert_int_equal(shove_owner_costs(world, "ada")->objects, 0);
    shove_world_destroy(world);
}

static void a_seat_is_left_by_its_rider_or_emptied_by_its_owner(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id seat = CUBE(world, .owner = "bob", .shared = true);
    shove_id ada = CHARACTER(world, .name = "ada", .position = {0, 2, 0});
    assert_forbidden(world, shove_attach_as(world, "bob", ada, seat), "belongs to \"ada\"");
    const char *const leavers[] = {"ada", "bob"};
    for (size_t i = 0; i < COUNT(leavers); i++) {
        assert_ok(shove_attach_as(world, "ada", ada, seat));
        assert_true(shove_first_rider(world, seat) == ada && !shove_next_rider(world, ada));
        assert_int_equal(get(world, ada, "detaches_as").choice, SHOVE_CHARACTER);
        assert_string_equal(shove_owner_of(world, ada), "ada");
        assert_forbidden(world, shove_detach_as(world, "eve", ada), "belongs to \"ada\"");
        assert_ok(shove_detach_as(world, leavers[i], ada));
        assert_int_equal(get(world, ada, "mobility").choice, SHOVE_CHARACTER);
        assert_false(shove_first_rider(world, seat));
    }
    shove_id seated = SPAWN(world, .name = "cat", .mobility = SHOVE_ATTACHED, .attached_to = seat,
                            .detaches_as = SHOVE_CHARACTER, .position = {0, 0, 3});
    assert_string_equal(shove_owner_of(world, seated), "cat");
    assert_ok(shove_remove_as(world, "bob", seat));
    assert_int_equal(get(world, seated, "mobility").choice, SHOVE_CHARACTER);
    shove_world_destroy(world);
}

static void a_joint_is_edited_through_its_objects(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id adas = CUBE(world, .owner = "ada", .shared = true),
             eves = CUBE(world, .owner = "eve", .position = {2, 0, 0});
    shove_id first = OWN_JOIN(world, "eve", .type = SHOVE_HINGE, .a = adas, .b = eves);
    shove_id second = OWN_JOIN(world, "eve", .type = SHOVE_HINGE, .a = adas, .b = eves);
    shove_id leash = JOIN(world, .a = adas, .b = CUBE(world, .position = {-2, 0, 0}));
    set_as(world, "eve", first, "motor.speed", shove_number(1));
    set_as(world, "ada", adas, "shared", shove_boolean(false));
    assert_forbidden(world, shove_set_as(world, "eve", first, "motor.speed", shove_number(2)), "does not own");
    assert_ok(shove_remove_as(world, "eve", first));
    assert_ok(shove_remove_as(world, "ada", second));
    assert_forbidden(world, shove_remove_as(world, "ada", leash), "does not own");
    shove_world_destroy(world);
}

static void a_rooms_owner_may_close_it_to_pushes(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id room = made(world, shove_add_room(world, &SHOVE_ROOM(.name = "shop", .max = {1, 1, 1}, .owner = "ada")));
    set_as(world, "ada", room, "no_push", shove_boolean(true));
    assert_forbidden(world, shove_set_as(world, "eve", room, "no_push", shove_boolean(false)), "belongs to \"ada\"");
    assert_forbidden(world, shove_set_as(world, "ada", room, "owner", shove_text("eve")), "only the level");
    assert_forbidden(world, shove_remove_as(world, "ada", room), "only the level");
    shove_world_destroy(world);
}

static void bad_input_is_refused_and_changes_nothing(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id own = CUBE(world, .owner = "ada");
    char long_name[SHOVE_MAX_TEXT + 2] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    uint64_t hash = shove_hash(world);
    const double bad[] = {NAN, INFINITY, 1e38};
    for (size_t i = 0; i < COUNT(bad); i++) {
        shove_vec3 v = {0, bad[i], 0}, fine = {1, 0, 0};
        assert_int_equal(shove_set_as(world, "ada", own, "velocity", shove_vector(0, bad[i], 0)), SHOVE_INVALID);
        assert_int_equal(shove_set_pose_as(world, "ada", own, (shove_pose){v, {0, 0, 0, 1}}), SHOVE_INVALID);
        assert_int_equal(shove_add_force_as(world, "ada", own, v, NULL), SHOVE_INVALID);
        assert_int_equal(shove_add_impulse_as(world, "ada", own, fine, &v), SHOVE_INVALID);
        assert_int_equal(shove_add_torque_as(world, "ada", own, v), SHOVE_INVALID);
        assert_int_equal(shove_owner_charge(world, "ada", SHOVE_METER_SPAWNS, bad[i]), SHOVE_INVALID);
        assert_int_equal(shove_owner_configure(world, &SHOVE_OWNER(.name = "ada", .energy = bad[i])), SHOVE_INVALID);
        assert_int_equal(shove_check_placing(world, "ada", own, &SHOVE_OBJECT(.position = v)), SHOVE_INVALID);
    }
    assert_near(shove_owner_pay(world, "ada", NAN), 0, 0);
    assert_near(shove_owner_pay(world, "ada", -1), 0, 0);
    assert_int_equal(shove_owner_charge(world, "ada", (shove_meter)9, 1), SHOVE_INVALID);
    assert_int_equal(shove_remove_as(world, long_name, own), SHOVE_INVALID);
    assert_int_equal(shove_set_as(world, "ada", own, "colour", shove_none()), SHOVE_NOT_FOUND);
    assert_int_equal(shove_owner_configure(world, &SHOVE_OWNER()), SHOVE_INVALID);
    assert_int_equal(shove_owner_freeze(world, NULL, true), SHOVE_INVALID);
    assert_int_equal(shove_owner_clear(world, ""), SHOVE_INVALID);
    assert_false(shove_spawn_as(world, "ada", NULL) || shove_join_as(world, "ada", NULL));
    assert_false(TRY_SPAWN(world, "ada", .mobility = SHOVE_RIGID) || TRY_JOIN(world, "ada", .a = own, .b = own));
    assert_true(shove_hash(world) == hash);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_owner_edits_its_own_and_what_is_shared),
        cmocka_unit_test(the_table_says_who_may_write),
        cmocka_unit_test(what_an_owner_spawns_is_its_own_and_starts_empty),
        cmocka_unit_test(sharing_an_object_shares_neither_its_rights_nor_its_tank),
        cmocka_unit_test(an_owner_steers_its_character_and_no_more),
        cmocka_unit_test(a_seat_is_left_by_its_rider_or_emptied_by_its_owner),
        cmocka_unit_test(a_joint_is_edited_through_its_objects),
        cmocka_unit_test(a_rooms_owner_may_close_it_to_pushes),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
