/* What an owner pays for moving its own objects, and the caps on what it makes of them. */
#include "systems/owners/owning.h"

static void speeding_up_costs_momentum_and_slowing_is_free(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .owner = "ada", .mass = 100);
    set_as(world, "ada", cube, "velocity", shove_vector(10, 0, 0));
    set_as(world, "ada", cube, "velocity", shove_vector(4, 0, 0));
    assert_near(tank_of(world, "ada"), TANK - 1000, 1e-6);
    set_as(world, "ada", cube, "velocity", shove_vector(4, 3, 0));
    assert_near(tank_of(world, "ada"), TANK - 1300, 1e-6);
    set_as(world, "ada", cube, "angular_velocity", shove_vector(0, 0, sqrt(6))); /* the energy of 1 m/s */
    assert_near(tank_of(world, "ada"), TANK - 1400, 1e-3);
    set_as(world, "ada", cube, "velocity", shove_vector(0, 0, -90));
    assert_at(shove_velocity(world, cube), 0, 0, -36, 1e-4);
    assert_near(tank_of(world, "ada"), 0, 0);
    shove_world_destroy(world);
}

static void an_impulse_costs_what_a_push_does(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .owner = "ada");
    assert_ok(shove_add_impulse_as(world, "ada", cube, (shove_vec3){100, 0, 0}, &(shove_vec3){0, 0.5, 0}));
    assert_at(shove_velocity(world, cube), 2, 0, 0, 1e-6);
    assert_at(shove_angular_velocity(world, cube), 0, 0, -6, 1e-5);
    assert_near(tank_of(world, "ada"), TANK - 100 - 50 * sqrt(6), 1e-3);
    shove_id bullet = CUBE(world, .owner = "bob", .mass = 0.01);
    assert_ok(shove_add_impulse_as(world, "bob", bullet, (shove_vec3){1e15, 0, 0}, NULL));
    assert_near(speed_of(world, bullet), 100, 1e-3);
    assert_near(tank_of(world, "bob"), TANK - 1, 1e-6);
    shove_world_destroy(world);
}

static void forces_give_what_the_tank_gains(void **state) {
    (void)state;
    for (int lasting = 0; lasting < 2; lasting++) {
        shove_world *world = weightless_world();
        shove_id weak = CUBE(world, .owner = "ada"),
                 left = CUBE(world, .owner = "eve", .mass = 2000, .position = {0, 5, 0});
        shove_id right = CUBE(world, .owner = "eve", .mass = 2000, .position = {0, 9, 0});
        const struct {
            const char *owner;
            shove_id id;
            double force;
        } loads[] = {{"ada", weak, 100}, {"eve", left, 1e7}, {"eve", right, 1e7}};
        for (int step = 0; step < 120; step++) {
            for (size_t i = 0; i < COUNT(loads); i++) {
                if (!lasting)
                    assert_ok(shove_add_force_as(world, loads[i].owner, loads[i].id, (shove_vec3){loads[i].force, 0, 0},
                                                 NULL));
                else if (step == 0)
                    set_as(world, loads[i].owner, loads[i].id, "force", shove_vector(loads[i].force, 0, 0));
            }
            run(world, 1);
        }
        assert_near(momentum_of(world, weak), 200, 0.1);
        assert_near(momentum_of(world, left) + momentum_of(world, right), TANK + REFILL * 119 * STEP, 1);
        if (lasting)
            assert_near(momentum_of(world, left), momentum_of(world, right), 0.1);
        shove_world_destroy(world);
    }
}

static void a_torque_is_paid_for_however_large(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .owner = "eve", .mass = 10000);
    set_as(world, "eve", cube, "torque", shove_vector(0, 1e15, 0));
    run(world, 61);
    assert_near(10000 * shove_angular_velocity(world, cube).y / sqrt(6), TANK + REFILL, 5);
    shove_world_destroy(world);
}

static void the_levels_own_force_is_free(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .owner = "ada", .mass = 2000, .force = {20000, 0, 0});
    run(world, 60);
    assert_near(momentum_of(world, cube), 20000, 1);
    assert_near(tank_of(world, "ada"), TANK, 0);
    shove_world_destroy(world);
}

static void new_momentum_is_paid_for_however_it_comes(void **state) {
    (void)state;
    for (int way = 0; way < 7; way++) {
        shove_world *world = weightless_world();
        shove_id speck = OWN_BLOCK(world, "eve", 0.1, 0.1, 0.1, .velocity = {100, 0, 0}), ram = speck;
        assert_near(tank_of(world, "eve"), TANK - 100, 1e-3);
        if (way == 0)
            set_as(world, "eve", speck, "mass", shove_number(20000));
        if (way == 1)
            set_as(world, "eve", speck, "scale", shove_number(20));
        if (way == 2)
            set_as(world, "eve", speck, "shape", shove_shape_value(shove_box(world, 2, 2, 2)));
        if (way == 3)
            ram = OWN_BLOCK(world, "eve", 2, 2, 2, .position = {0, 5, 0}, .velocity = {100, 0, 0});
        if (way == 4 || way == 5) {
            ram = OWN_BLOCK(world, "eve", 2, 2, 2, .position = {0, 5, 0});
            assert_ok(shove_attach_as(world, "eve", ram, speck));
            assert_ok(way == 4 ? shove_detach_as(world, "eve", ram) : shove_remove_as(world, "eve", speck));
        }
        if (way == 6) {
            ram = OWN_BLOCK(world, "eve", 2, 2, 2, .position = {0, 5, 0}, .mobility = SHOVE_SCRIPTED,
                            .velocity = {5, 0, 0});
            set_as(world, "eve", ram, "mobility", shove_text("rigid"));
        }
        assert_near(momentum_of(world, ram), ram == speck ? TANK : TANK - 100, 0.01);
        assert_near(tank_of(world, "eve"), 0, 0);
        shove_world_destroy(world);
    }
}

static void a_falling_body_cannot_be_aimed_for_free(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id ram = OWN_BLOCK(world, "eve", 1, 1, 1, .name = "ram");
    run(world, 60);
    set_as(world, "eve", ram, "friction", shove_number(1));
    assert_near(momentum_of(world, ram), 1000 * GRAVITY, 1);
    set_as(world, "eve", ram, "position", shove_vector(0, 50, 0));
    assert_near(momentum_of(world, ram), TANK, 0.01);
    shove_world_destroy(world);
}

static void falling_bodies_share_a_limit_on_their_momentum(void **state) {
    (void)state;
    for (shove_push_rules rules = SHOVE_PUSH_FAIR; rules <= SHOVE_PUSH_CLASSIC; rules++) {
        shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .push.rules = rules));
        shove_id rams[5], light = OWN_BLOCK(world, "ada", 1, 1, 1, .mass = 50, .position = {-3, 0, 0});
        shove_id levels = CUBE(world, .mass = 5000, .position = {-6, 0, 0}),
                 shared = CUBE(world, .mass = 5000, .shared = true);
        set_as(world, "bob", shared, "position", shove_vector(-9, 0, 0));
        for (int i = 0; i < 5; i++)
            rams[i] = OWN_BLOCK(world, "eve", 1, 1, 1, .position = {3.0 * i, 0, 0});
        run(world, 300);
        double limited = rules == SHOVE_PUSH_FAIR ? 15 + 25000.0 / 5000 : 5 * GRAVITY;
        assert_near(speed_of(world, rams[4]), limited, 0.01);
        assert_near(speed_of(world, shared), limited, 0.01);
        assert_near(speed_of(world, light), 5 * GRAVITY, 0.01);
        assert_near(speed_of(world, levels), 5 * GRAVITY, 0.01);
        shove_world_destroy(world);
    }
}

static void each_cap_names_itself(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = CUBE(world, .owner = "eve");
    const struct {
        const char *field;
        shove_value value;
        const char *words;
    } cases[] = {
        {"mass", shove_number(20001), "budgets.max_mass"},
        {"mass", shove_number(0.09), "at least"},
        {"density", shove_number(1e9), "budgets.max_mass"},
        {"scale", shove_number(8), "budgets.max_mass"},
        {"scale", shove_vector(101, 0.1, 0.1), "budgets.max_size"},
        {"looks", shove_shape_value(shove_sphere(world, 51)), "budgets.max_size"},
        {"gravity_scale", shove_number(1.1), "gravity_scale"},
        {"gravity_scale", shove_number(-0.1), "gravity_scale"},
        {"friction", shove_number(11), "friction"},
        {"surface_velocity", shove_vector(1, 0, 0), "surface_velocity"},
        {"center_of_mass", shove_vector(0, 0.6, 0), "center_of_mass"},
        {"inertia", shove_vector(1e6, 1e6, 1e6), "inertia"},
        {"inertia", shove_vector(1e-9, 1, 1), "inertia"},
        {"mobility", shove_text("character"), "mobility"},
        {"mobility", shove_text("path"), "mobility"},
    };
    uint64_t hash = shove_hash(world);
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_forbidden(world, shove_set_as(world, "eve", cube, cases[i].field, cases[i].value), cases[i].words);
    assert_true(shove_hash(world) == hash);
    shove_id deck = OWN_BLOCK(world, "eve", 100, 1, 100, .mobility = SHOVE_ANCHORED, .position = {0, -9, 0},
                              .surface_velocity = {0, 0, 900});
    assert_at(get(world, deck, "surface_velocity").vector, 0, 0, 5, 1e-12);
    set_as(world, "eve", deck, "surface_velocity", shove_vector(0, 0, 0));
    assert_forbidden(world, shove_set_as(world, "eve", deck, "mobility", shove_text("rigid")), "budgets.max_mass");
    shove_world_destroy(world);
}

static void what_the_level_put_beyond_a_cap_can_still_be_edited(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id barge = BLOCK(world, 200, 1, 4, .owner = "ada", .gravity_scale = 2);
    set_as(world, "ada", barge, "position", shove_vector(0, 5, 0));
    set_as(world, "ada", barge, "scale", shove_number(0.9));
    assert_forbidden(world, shove_set_as(world, "ada", barge, "scale", shove_number(1)), "budgets.max_size");
    shove_world_destroy(world);
}

BACKEND_TEST(a_solid_may_touch_a_stranger_but_not_be_put_into_one) {
    shove_id crate = CUBE(world, .owner = "bob", .position = {0, 0.5, 0});
    OWN_BLOCK(world, "eve", 1, 1, 1, .position = {0, 1.5, 0});
    shove_id wall = OWN_BLOCK(world, "eve", 1, 1, 1, .position = {1, 0.4, 0}, .mobility = SHOVE_ANCHORED);
    assert_not_made(world, TRY_BLOCK(world, "eve", 1, 1, 1, .position = {0, 0.5, 0.9}), "into an object of \"bob\"");
    assert_forbidden(world, shove_set_as(world, "eve", wall, "position", shove_vector(0.99, 0.4, 0)), "into");
    assert_forbidden(world, shove_set_as(world, "eve", wall, "scale", shove_number(1.1)), "into");
    shove_id trap = OWN_BLOCK(world, "eve", 1, 0.5, 1, .position = {-0.5, 0.5, 0}, .sensor = true, .frozen = true);
    assert_forbidden(world, shove_set_as(world, "eve", trap, "sensor", shove_boolean(false)), "into");
    shove_id ghost = OWN_BLOCK(world, "eve", 1, 0.5, 1, .position = {-0.5, 0.5, 0}, .mobility = SHOVE_SCENERY);
    assert_forbidden(world, shove_set_as(world, "eve", ghost, "mobility", shove_text("anchored")), "into");
    set(world, crate, "shared", shove_boolean(true));
    OWN_BLOCK(world, "eve", 1, 0.5, 1, .position = {0, 0.5, 0.9});
}

static void a_rider_that_would_land_in_a_stranger_stays_without_a_body(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    CUBE(world, .position = {0, 5, 0});
    shove_id carrier = OWN_BLOCK(world, "eve", 1, 1, 1, .name = "carrier");
    shove_id rider = OWN_BLOCK(world, "eve", 1, 1, 1, .position = {0, 2, 0});
    assert_ok(shove_attach_as(world, "eve", rider, carrier));
    set_as(world, "eve", carrier, "position", shove_vector(0, 3, 0));
    assert_forbidden(world, shove_detach_as(world, "eve", rider), "into an object of the level's");
    assert_ok(shove_remove_as(world, "eve", carrier));
    assert_null(shove_collider(world, rider, NULL));
    assert_at(shove_position(world, rider), 0, 5, 0, 1e-9);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speeding_up_costs_momentum_and_slowing_is_free),
        cmocka_unit_test(an_impulse_costs_what_a_push_does),
        cmocka_unit_test(forces_give_what_the_tank_gains),
        cmocka_unit_test(a_torque_is_paid_for_however_large),
        cmocka_unit_test(the_levels_own_force_is_free),
        cmocka_unit_test(new_momentum_is_paid_for_however_it_comes),
        cmocka_unit_test(a_falling_body_cannot_be_aimed_for_free),
        cmocka_unit_test(falling_bodies_share_a_limit_on_their_momentum),
        cmocka_unit_test(each_cap_names_itself),
        cmocka_unit_test(what_the_level_put_beyond_a_cap_can_still_be_edited),
        cmocka_unit_test(a_solid_may_touch_a_stranger_but_not_be_put_into_one),
        cmocka_unit_test(a_rider_that_would_land_in_a_stranger_stays_without_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
