/* The rules of a push, against the formulas in docs/push.md. */
#include "systems/push/pushing.h"

static void the_worked_values(void **state) {
    (void)state;
    const struct {
        shove_push_rules rules;
        double distance, linear, angular, linear_applied, angular_applied, energy;
    } cases[] = {
        {SHOVE_PUSH_CLASSIC, 2, 100, 0, 100, 0, 0.99915},     {SHOVE_PUSH_CLASSIC, 10, 300, 40, 300, 40, 0.79983},
        {SHOVE_PUSH_CLASSIC, 20, 300, 40, 187.5, 3.90322, 0}, {SHOVE_PUSH_CLASSIC, 27, 300, 40, 50.8014, 0, 0},
        {SHOVE_PUSH_CLASSIC, 2, 1e6, 0, 87111.1, 0, 0.4992},  {SHOVE_PUSH_FAIR, 2, 100, 0, 100, 0, 0.899837},
        {SHOVE_PUSH_FAIR, 10, 300, 40, 300, 40, 0.521015},    {SHOVE_PUSH_FAIR, 20, 300, 40, 179.25, 23.9001, 0},
        {SHOVE_PUSH_FAIR, 27, 300, 40, 50.1905, 6.69207, 0},  {SHOVE_PUSH_FAIR, 2, 1e6, 0, 998.374, 0, 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = world_with_rules(cases[i].rules);
        shove_id pusher = PUSHER(world), cube = CUBE(world, .position = {0, 0, cases[i].distance});
        shove_push_result result =
            PUSH(world, pusher, cube, .linear = {cases[i].linear, 0, 0}, .angular = {0, cases[i].angular, 0});
        double linear = cases[i].linear_applied, angular = cases[i].angular_applied;
        assert_at(result.linear, linear, 0, 0, 5e-6 * linear);
        assert_at(result.angular, 0, angular, 0, 5e-6 * angular);
        assert_near(energy_of(world, pusher), cases[i].energy, 1e-6);
        assert_at(shove_velocity(world, cube), linear / 50, 0, 0, 1e-5 * linear / 50);
        assert_at(shove_angular_velocity(world, cube), 0, angular * 6 / 50, 0, 1e-5 * angular);
        shove_world_destroy(world);
    }
}

/* A push that is not allowed must leave no trace. */
static void expect(shove_world *world, shove_id pusher, shove_id target, shove_push_outcome outcome) {
    shove_prepare(world);
    uint64_t hash = shove_hash(world);
    shove_push_result result = PUSH(world, pusher, target, .linear = {1, 0, 0});
    assert_int_equal(result.outcome, outcome);
    assert_int_equal(shove_hash(world) != hash, outcome == SHOVE_PUSH_ALLOWED);
    assert_int_equal(result.linear.x > 0, outcome == SHOVE_PUSH_ALLOWED);
}

static void only_what_forces_move_can_be_pushed(void **state) {
    (void)state;
    for (shove_push_rules rules = SHOVE_PUSH_FAIR; rules <= SHOVE_PUSH_CLASSIC; rules++) {
        shove_world *world = world_with_rules(rules);
        shove_id pusher = PUSHER(world, .owner = "ada"), free = CUBE(world, .watched = true);
        add_line(world, "rail", (shove_vec3){0, 3, 0}, (shove_vec3){0, 4, 0}, 1, SHOVE_END_STOP);
        made(world, shove_add_room(world, &SHOVE_ROOM(.name = "cellar", .min = {5, -1, -1}, .max = {7, 1, 1})));
        const shove_id targets[] = {
            CUBE(world, .mobility = SHOVE_SCENERY),  CUBE(world, .mobility = SHOVE_ATTACHED, .attached_to = free),
            CUBE(world, .mobility = SHOVE_ANCHORED), CUBE(world, .mobility = SHOVE_ON_PATH, .path = "rail"),
            CUBE(world, .mobility = SHOVE_SCRIPTED), CUBE(world, .frozen = true),
            CUBE(world, .position = {6, 0, 0})};
        for (size_t i = 0; i < COUNT(targets); i++)
            expect(world, pusher, targets[i], SHOVE_PUSH_IMMOVABLE);
        expect(world, pusher, free, SHOVE_PUSH_ALLOWED);
        shove_world_destroy(world);
    }
}

static void an_admin_is_pushed_only_by_its_own_objects(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id ada = CHARACTER(world, .name = "ada", .admin = true);
    expect(world, PUSHER(world, .owner = "bob"), ada, SHOVE_PUSH_ADMIN);
    expect(world, PUSHER(world), ada, SHOVE_PUSH_ADMIN);
    expect(world, PUSHER(world, .owner = "ada"), ada, SHOVE_PUSH_ALLOWED);
    expect(world, ada, ada, SHOVE_PUSH_ALLOWED);
    expect(world, PUSHER(world), CHARACTER(world, .admin = true), SHOVE_PUSH_ADMIN);
    expect(world, PUSHER(world, .owner = "eve"), CHARACTER(world, .owner = "eve", .admin = true), SHOVE_PUSH_ALLOWED);
    expect(world, PUSHER(world, .owner = "bob"), CUBE(world, .admin = true), SHOVE_PUSH_ALLOWED);
    shove_world_destroy(world);
}

static void a_no_push_room_admits_its_owner_and_the_targets(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id room = made(world, shove_add_room(world, &SHOVE_ROOM(.name = "shop", .min = {2, -1, -1}, .max = {4, 1, 1},
                                                                  .no_push = true, .owner = "ada")));
    shove_id crate = CUBE(world, .owner = "bob", .position = {3, 0, 0});
    shove_id eve = CHARACTER(world, .name = "eve");
    expect(world, eve, crate, SHOVE_PUSH_NO_PUSH_ROOM);
    expect(world, PUSHER(world), crate, SHOVE_PUSH_NO_PUSH_ROOM);
    expect(world, PUSHER(world, .owner = "ada"), crate, SHOVE_PUSH_ALLOWED);
    expect(world, PUSHER(world, .owner = "bob"), crate, SHOVE_PUSH_ALLOWED);
    expect(world, crate, eve, SHOVE_PUSH_ALLOWED); /* the target's room counts, not the pusher's */
    set(world, room, "owner", shove_none());
    expect(world, PUSHER(world), crate, SHOVE_PUSH_ALLOWED);
    assert_ok(shove_attach(world, eve, crate)); /* seated, she does not become the level's */
    expect(world, eve, crate, SHOVE_PUSH_NO_PUSH_ROOM);
    shove_world_destroy(world);
}

static void a_push_fades_with_distance(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const double cases[][2] = {{0, 1}, {17, 1}, {22, 0.5}, {37, 0.2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_id cube = CUBE(world, .position = {cases[i][0], 0, 0});
        assert_near(PUSH(world, PUSHER(world), cube, .linear = {0, 1, 0}).linear.y, cases[i][1], 1e-12);
    }
    tune(world, "push.fade_distance", 1);
    tune(world, "push.fade_scale", 2);
    shove_id near = CUBE(world, .position = {3, 0, 0});
    assert_near(PUSH(world, PUSHER(world), near, .linear = {0, 1, 0}).linear.y, 0.5, 1e-12);
    shove_world_destroy(world);
}

static void a_tank_pays_what_it_has(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id pusher = PUSHER(world, .energy = 0.25), cube = CUBE(world);
    assert_near(PUSH(world, pusher, cube, .linear = {0, 0, 0}).linear.x, 0, 0);
    assert_near(energy_of(world, pusher), 0.25, 0);
    assert_near(PUSH(world, pusher, cube, .linear = {400, 0, 0}).linear.x, 250, 1e-9);
    assert_near(PUSH(world, pusher, cube, .linear = {400, 0, 0}).linear.x, 0, 0);
    shove_id massless = SPAWN(world, .mobility = SHOVE_SCENERY);
    assert_near(PUSH(world, massless, cube, .linear = {400, 0, 0}).linear.x, 0, 0);
    set(world, SHOVE_THE_WORLD, "push.rules", shove_text("classic"));
    assert_near(PUSH(world, massless, cube, .linear = {400, 0, 0}).linear.x, 400, 0); /* a cost of 0 is covered */
    shove_world_destroy(world);
}

static void the_local_frame_and_the_inertia_tensor(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    for (int local = 0; local < 2; local++) { /* the same push, said in both frames */
        shove_id pusher = PUSHER(world);
        shove_id top = CUBE(world, .inertia = {{2, 1, 0}, {1, 2, 0}, {0, 0, 3}}, .center_of_mass = {0, 0.3, 0},
                            .rotation = turn_about(0, 1, 0, HALF_TURN / 2));
        shove_vec3 along = local ? (shove_vec3){1, 0, 0} : (shove_vec3){0, 0, -1};
        shove_push_result result = PUSH(world, pusher, top, .linear = dvec3_scale(along, 100),
                                        .angular = dvec3_scale(along, 3), .local_frame = local);
        assert_at(result.linear, 0, 0, -100, 1e-4);
        assert_at(shove_velocity(world, top), 0, 0, -2, 1e-5);
        assert_at(shove_angular_velocity(world, top), 0, -1, -2, 1e-4); /* (2, -1, 0) in its own axes */
        assert_near(energy_of(world, pusher), 1 - (100 + sqrt(50 * 3 * 2)) / 1000, 1e-7);
    }
    shove_world_destroy(world);
}

static void a_push_wakes_and_only_a_rigid_body_spins(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .position = {0, 5, 0});
    run(world, 120);
    PUSH(world, PUSHER(world, .energy = 0), cube, .linear = {1, 0, 0});
    assert_true(shove_is_asleep(world, cube));
    PUSH(world, PUSHER(world), cube, .linear = {1, 0, 0});
    assert_false(shove_is_asleep(world, cube));
    const shove_id upright[] = {CUBE(world, .mobility = SHOVE_ARCADE), CHARACTER(world, .mass = 50)};
    for (size_t i = 0; i < COUNT(upright); i++) {
        shove_id pusher = PUSHER(world);
        assert_at(PUSH(world, pusher, upright[i], .linear = {100, 0, 0}, .angular = {0, 40, 0}).angular, 0, 0, 0, 0);
        assert_at(shove_velocity(world, upright[i]), 2, 0, 0, 1e-6);
        assert_near(energy_of(world, pusher), 0.9, 1e-12);
    }
    shove_world_destroy(world);
}

static void tanks_refill_in_simulated_time(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id pusher = PUSHER(world, .energy = 0);
    run(world, 6);
    assert_near(energy_of(world, pusher), 0.2, 1e-12);
    tune(world, "step_rate", 20);
    set(world, pusher, "friction", shove_number(0.1));
    run(world, 2);
    assert_near(energy_of(world, pusher), 0.4, 1e-12);
    tune(world, "push.refill", 100); /* from now on */
    run(world, 20);
    assert_near(energy_of(world, pusher), 0.5, 1e-12);
    run(world, 200);
    assert_near(energy_of(world, pusher), 1, 0);
    set(world, pusher, "energy", shove_number(0.3));
    assert_near(energy_of(world, pusher), 0.3, 0);
    shove_world_destroy(world);

    world = world_with_rules(SHOVE_PUSH_CLASSIC);
    pusher = PUSHER(world, .energy = 0, .mass = 1e6);
    run(world, 60);
    assert_near(energy_of(world, pusher), 20000.0 / 400000, 1e-12);
    shove_world_destroy(world);
}

static void growing_adds_room_and_not_energy(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id pusher = PUSHER(world);
    set(world, pusher, "scale", shove_number(2));
    assert_near(energy_of(world, pusher), 1.0 / 8, 1e-9);
    set(world, pusher, "mass", shove_number(10));
    assert_near(energy_of(world, pusher), 1, 0);
    set(world, pusher, "mass", shove_number(1e5));
    assert_near(energy_of(world, pusher), 100.0 / 20000, 1e-12);
    shove_world_destroy(world);
}

static void a_thousand_pushers_share_their_owners_tank(void **state) {
    (void)state;
    for (shove_push_rules rules = SHOVE_PUSH_FAIR; rules <= SHOVE_PUSH_CLASSIC; rules++) {
        shove_world *world = world_with_rules(rules);
        shove_id crate = CUBE(world);
        double total = 0;
        for (int i = 0; i < 1000; i++) {
            shove_id pusher = PUSHER(world, .owner = "eve", .mass = 1);
            total += PUSH(world, pusher, crate, .linear = {8, 0, 0}).linear.x;
            assert_ok(shove_remove(world, pusher));
        }
        assert_near(total, rules == SHOVE_PUSH_FAIR ? 5000 : 8000, 1e-6);
        run(world, 60);
        assert_near(shove_owner_energy(world, "eve"), rules == SHOVE_PUSH_FAIR ? 0.2 : 1, 1e-9);
        assert_near(shove_owner_energy(world, "ada"), 1, 0);
        assert_near(shove_owner_energy(world, NULL), 1, 0);
        shove_world_destroy(world);
    }
}

static void both_tanks_pay_the_smaller_share_and_both_are_hashed(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    uint64_t usual = shove_hash(world);
    tune(world, "push.owner_energy", 300);
    assert_true(shove_hash(world) != usual);
    shove_id pusher = PUSHER(world, .owner = "ada"), cube = CUBE(world);
    assert_near(PUSH(world, pusher, cube, .linear = {600, 0, 0}).linear.x, 300, 1e-9);
    assert_near(energy_of(world, pusher), 0.7, 1e-12);
    assert_near(shove_owner_energy(world, "ada"), 0, 0);
    shove_world_destroy(world);

    uint64_t hashes[3]; /* they differ only in who paid, and in when the pusher's tank was emptied */
    for (int i = 0; i < 3; i++) {
        world = weightless_world();
        pusher = PUSHER(world, .owner = i == 1 ? "bob" : "ada");
        PUSH(world, pusher, CUBE(world), .linear = {1000, 0, 0});
        set(world, pusher, "owner", shove_none());
        run(world, 1);
        if (i == 2)
            set(world, pusher, "energy", shove_number(0));
        hashes[i] = shove_hash(world);
        shove_world_destroy(world);
    }
    assert_true(hashes[0] != hashes[1] && hashes[0] != hashes[2]);
}

static void extreme_pushes_are_contained(void **state) {
    (void)state;
    for (shove_push_rules rules = SHOVE_PUSH_FAIR; rules <= SHOVE_PUSH_CLASSIC; rules++) {
        shove_world *world = world_with_rules(rules);
        shove_id speck = SPAWN(world, .shape = shove_sphere(world, 1e-3), .mass = 1e-9);
        shove_vec3 most = {SHOVE_MAX_PUSH, -SHOVE_MAX_PUSH, SHOVE_MAX_PUSH};
        PUSH(world, PUSHER(world, .mass = 1e9), speck, .linear = most, .angular = most);
        PUSH(world, PUSHER(world, .mass = 1e9), speck, .angular = {1e6, 0, 0});
        run(world, 2);
        assert_between(speed_of(world, speck), 0, 1.001 * SHOVE_MAX_SPEED);
        assert_between(dvec3_length(shove_angular_velocity(world, speck)), 1, 2 * SHOVE_MAX_SPIN);
        shove_world_destroy(world);
    }
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world);
    assert_near(PUSH(world, PUSHER(world, .mass = 1e9), cube, .linear = {1e26, 0, 0}).linear.x, 20000, 1e-6);
    assert_below(
        PUSH(world, PUSHER(world, .mass = 1e9, .position = {1000, 0, 0}), cube, .linear = {1e26, 0, 0}).linear.x, 1e-3);
    shove_world_destroy(world);
}

static void bad_input_is_refused_and_changes_nothing(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id pusher = PUSHER(world), cube = CUBE(world), gone = CUBE(world);
    assert_ok(shove_remove(world, gone));
    uint64_t hash = shove_hash(world);
    const struct {
        const shove_push_def *def;
        const char *words;
    } cases[] = {
        {NULL, "null"},
        {&SHOVE_PUSH(.target = cube), "\"pusher\" names no object"},
        {&SHOVE_PUSH(.pusher = pusher, .target = gone), "\"target\" names no object"},
        {&SHOVE_PUSH(.pusher = pusher, .target = SHOVE_THE_WORLD), "\"target\" names no object"},
        {&SHOVE_PUSH(.pusher = pusher, .target = cube, .linear = {1, NAN, 0}), "\"linear\" must"},
        {&SHOVE_PUSH(.pusher = pusher, .target = cube, .linear = {1e200, 0, 0}), "\"linear\" must"},
        {&SHOVE_PUSH(.pusher = pusher, .target = cube, .angular = {0, 0, -INFINITY}), "\"angular\" must"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(shove_push(world, cases[i].def));
        assert_error_has(world, cases[i].words);
    }
    assert_int_equal(shove_set(world, SHOVE_THE_WORLD, "push.refill", shove_number(NAN)), SHOVE_INVALID);
    assert_null(shove_world_create(&SHOVE_WORLD(.push.fade_scale = 0)));
    assert_true(shove_hash(world) == hash);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_values),
        cmocka_unit_test(only_what_forces_move_can_be_pushed),
        cmocka_unit_test(an_admin_is_pushed_only_by_its_own_objects),
        cmocka_unit_test(a_no_push_room_admits_its_owner_and_the_targets),
        cmocka_unit_test(a_push_fades_with_distance),
        cmocka_unit_test(a_tank_pays_what_it_has),
        cmocka_unit_test(the_local_frame_and_the_inertia_tensor),
        cmocka_unit_test(a_push_wakes_and_only_a_rigid_body_spins),
        cmocka_unit_test(tanks_refill_in_simulated_time),
        cmocka_unit_test(growing_adds_room_and_not_energy),
        cmocka_unit_test(a_thousand_pushers_share_their_owners_tank),
        cmocka_unit_test(both_tanks_pay_the_smaller_share_and_both_are_hashed),
        cmocka_unit_test(extreme_pushes_are_contained),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
