/* Lifts, cars and guns can be built within an owner's budgets, and cannot be turned into rams. Motors, springs and
 * lifts do 15 J for each N s, and so have 75 kJ and gain 15 kW. */
#include "systems/owners/owning.h"

#define JOULES 15.0

BACKEND_TEST(a_scripted_lift_carries_a_stranger_for_the_price_of_its_work) {
    tune(world, "push.owner_refill", 0);
    shove_id lift = OWN_BLOCK(world, "ada", 4, 0.2, 4, .mobility = SHOVE_SCRIPTED, .position = {0, 0.1, 0});
    shove_id bob = CHARACTER(world, .name = "bob", .position = {1, 1.1, 0});
    shove_id crate = CUBE(world, .mass = 300, .position = {-1, 0.7, 0});
    run(world, 30);
    set_as(world, "ada", lift, "velocity", shove_vector(0, 2, 0));
    run(world, 300);
    assert_near(shove_position(world, bob).y, 11.1, 0.05);
    assert_near(shove_position(world, crate).y, 10.7, 0.05);
    assert_between((TANK - tank_of(world, "ada")) * JOULES, 300 * GRAVITY * 10, 1.1 * 380 * GRAVITY * 10);
}

BACKEND_TEST(a_motor_lift_runs_on_the_refill) {
    shove_id deck = OWN_BLOCK(world, "ada", 4, 0.2, 4, .mass = 200, .position = {0, 0.2, 0});
    shove_id crate = CUBE(world, .mass = 300, .position = {0, 0.8, 0});
    shove_id rail = OWN_JOIN(world, "ada", .type = SHOVE_SLIDER, .b = deck, .motor = {0, 10000});
    set_as(world, "ada", rail, "motor.speed", shove_number(2));
    run(world, 600);
    assert_near(shove_position(world, crate).y, 20.6, 0.3);
    assert_above(tank_of(world, "ada"), 0.9 * TANK);
}

BACKEND_TEST(an_overloaded_lift_slows_and_does_not_fall) {
    shove_id deck = OWN_BLOCK(world, "ada", 4, 0.2, 4, .mass = 3000, .position = {0, 0.2, 0});
    OWN_JOIN(world, "ada", .type = SHOVE_SLIDER, .b = deck, .motor = {5, 40000});
    double highest = 0;
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        highest = fmax(highest, shove_position(world, deck).y);
        assert_above(shove_position(world, deck).y, highest - 0.2);
    }
    double paid_for = (TANK + 10 * REFILL) * JOULES / (3000 * GRAVITY);
    assert_between(highest - 0.2, 0.7 * paid_for, 1.05 * paid_for);
}

BACKEND_TEST(a_car_drives_and_steers) {
    shove_id body = OWN_BLOCK(world, "ada", 1.6, 0.4, 3.6, .mass = 800, .position = {0, 0.6, 0}), wheels[4];
    for (int i = 0; i < 4; i++) {
        shove_vec3 hub = {i % 2 ? 1.3 : -1.3, 0.4, i / 2 ? 1.3 : -1.3};
        shove_id tyre = made(world, TRY_SPAWN(world, "ada", .shape = shove_sphere(world, 0.4), .mass = 20,
                                              .friction = 1.5, .position = hub));
        wheels[i] = OWN_JOIN(world, "ada", .type = SHOVE_WHEEL, .a = body, .b = tyre, .spring = {40000, 3000},
                             .motor = {0, 300});
    }
    run(world, 30);
    for (int i = 0; i < 4; i++)
        set_as(world, "ada", wheels[i], "motor.speed", shove_number(25));
    run(world, 240);
    assert_near(shove_velocity(world, body).z, 10, 0.3);
    for (int i = 2; i < 4; i++)
        set_as(world, "ada", wheels[i], "steering", shove_number(0.1));
    run(world, 90);
    assert_above(shove_velocity(world, body).x, 3);
    assert_above(tank_of(world, "ada"), 0);
}

static void a_passenger_goes_as_fast_as_the_vehicle(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id sledge = OWN_BLOCK(world, "ada", 6, 0.2, 3, .mass = 20, .friction = 0, .position = {-90, 0.1, 0});
    shove_id bob = CHARACTER(world, .name = "bob", .position = {-90, 1.1, 0});
    run(world, 30);
    set_as(world, "ada", sledge, "force", shove_vector(500, 0, 0));
    run(world, 300);
    assert_near(speed_of(world, bob), 25, 0.5);
    shove_world_destroy(world);
}

static void a_gun_fires_all_day(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const shove_shape *ball = shove_sphere(world, 0.05);
    for (int shot = 0; shot < 200; shot++) {
        shove_id bullet = made(world, TRY_SPAWN(world, "ada", .shape = ball, .mass = 1, .velocity = {90, 0, 0}));
        run(world, 6);
        assert_near(speed_of(world, bullet), 90, 1e-4);
        assert_ok(shove_remove_as(world, "ada", bullet));
    }
    shove_world_destroy(world);
}

/* Drives a scripted wall at a crate as hard as it can for 10 s, and gives how far the crate went. */
static double plough(shove_world *world, bool through_a_joint) {
    shove_id crate = CUBE(world, .mass = 5000, .position = {2.1, 0.5, 0});
    shove_id wall =
        OWN_BLOCK(world, "eve", 1, 1, 4, .mobility = SHOVE_SCRIPTED, .position = {through_a_joint ? -1 : 1, 0.6, 0});
    if (through_a_joint)
        OWN_JOIN(world, "eve", .a = wall, .b = OWN_BLOCK(world, "eve", 1, 1, 4, .mass = 500, .position = {1, 0.6, 0}));
    for (int step = 0; step < 600; step++) {
        set_as(world, "eve", wall, "velocity", shove_vector(0.5, 0, 0));
        run(world, 1);
    }
    return shove_position(world, crate).x - 2.1;
}

/* Friction takes 29 kN, so the tank's 15,000 N s keep it at 0.5 m/s for half a second. */
BACKEND_TEST(a_scripted_wall_stalls) { assert_between(plough(world, false), 0.01, 0.5); }
BACKEND_TEST(a_scripted_wall_stalls_behind_a_blade) { assert_between(plough(world, true), 0.01, 0.5); }

static void a_scripted_object_is_slow_even_at_its_rim(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id bat = OWN_BLOCK(world, "eve", 40, 0.01, 0.01, .mobility = SHOVE_SCRIPTED, .velocity = {1000, 0, 0});
    assert_near(speed_of(world, bat), 5, 1e-6);
    set_as(world, "eve", bat, "velocity", shove_vector(0, 0, 0));
    set_as(world, "eve", bat, "angular_velocity", shove_vector(0, 1000, 0));
    assert_near(shove_angular_velocity(world, bat).y, 5.0 / 20, 1e-4);
    set_as(world, "eve", bat, "scale", shove_number(2));
    assert_near(shove_angular_velocity(world, bat).y, 5.0 / 40, 1e-4);
    shove_world_destroy(world);
}

BACKEND_TEST(motors_give_no_more_energy_than_was_paid_for) {
    shove_id ram = OWN_BLOCK(world, "eve", 1, 1, 1, .mass = 2000, .position = {0, 3, 0});
    OWN_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = ram, .axis = {1, 0, 0}, .motor = {1e4, 50000});
    assert_not_made(world, TRY_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = ram, .axis = {1, 0, 0}, .motor = {1, 1}),
                    "budgets.motor_force");
    run(world, 180);
    double energy = 2000 * pow(speed_of(world, ram), 2) / 2, paid_for = (TANK + 3 * REFILL) * JOULES;
    assert_between(energy, 0.85 * paid_for, 1.1 * paid_for);
}

static void winding_a_spring_is_paid_for(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id bolt = OWN_BLOCK(world, "eve", 1, 1, 1, .name = "bolt");
    assert_not_made(world, TRY_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = bolt, .spring = {1e9, 0, 1}), "winding");
    double cost = 0;
    assert_ok(
        shove_check_joining(world, "eve", &SHOVE_JOINT(.type = SHOVE_SLIDER, .b = bolt, .spring = {300, 0, 1}), &cost));
    assert_near(cost, 150 / JOULES, 1e-9);
    shove_id bow = OWN_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = bolt, .spring = {30000, 0, 1});
    assert_near(tank_of(world, "eve"), TANK - 15000 / JOULES, 1e-6);
    set_as(world, "eve", bow, "spring.target", shove_number(2));
    assert_near(tank_of(world, "eve"), TANK - 60000 / JOULES, 1e-6);
    assert_forbidden(world, shove_set_as(world, "eve", bow, "spring.stiffness", shove_number(60000)), "winding");
    assert_not_made(world,
                    TRY_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = bolt, .spring = {0, 1e9}, .spring_speed = 99),
                    "spring");
    shove_world_destroy(world);
}

static void a_joint_cannot_be_torn_or_jacked(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id cube = OWN_BLOCK(world, "eve", 1, 1, 1, .name = "cube");
    assert_not_made(world, TRY_JOIN(world, "eve", .type = SHOVE_SLIDER, .b = cube, .limits = {5, 6}),
                    "beyond its limits");
    assert_not_made(
        world,
        TRY_JOIN(world, "eve", .b = cube, .frame_a = {{9, 0, 0}, {0, 0, 0, 1}}, .frame_b = {{0, 0, 0}, {0, 0, 0, 1}}),
        "beyond its limits");
    assert_not_made(world,
                    TRY_JOIN(world, "eve", .type = SHOVE_DISTANCE, .a = cube, .anchor_b = {50, 0, 0}, .limits = {0, 1}),
                    "beyond its limits");
    assert_not_made(world, TRY_JOIN(world, "eve", .type = SHOVE_HINGE, .b = cube, .anchor = {1000, 0, 0}),
                    "\"anchor\"");
    shove_id hinge = OWN_JOIN(world, "eve", .type = SHOVE_HINGE, .b = cube, .motor = {1, 1000});
    run(world, 60);
    set_as(world, "eve", hinge, "limits", shove_interval(0.8, 1.1));
    assert_forbidden(world, shove_set_as(world, "eve", hinge, "limits", shove_interval(-0.5, 0.5)),
                     "beyond its limits");
    assert_forbidden(world, shove_set_as(world, "eve", cube, "position", shove_vector(9, 0, 0)), "joints");
    assert_forbidden(world, shove_set_as(world, "eve", cube, "scale", shove_number(2)), "joints");
    assert_forbidden(world, shove_set_as(world, "eve", cube, "mobility", shove_text("none")), "joints");
    set_as(world, "eve", cube, "frozen", shove_boolean(true));
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scripted_lift_carries_a_stranger_for_the_price_of_its_work),
        cmocka_unit_test(a_motor_lift_runs_on_the_refill),
        cmocka_unit_test(an_overloaded_lift_slows_and_does_not_fall),
        cmocka_unit_test(a_car_drives_and_steers),
        cmocka_unit_test(a_passenger_goes_as_fast_as_the_vehicle),
        cmocka_unit_test(a_gun_fires_all_day),
        cmocka_unit_test(a_scripted_wall_stalls),
        cmocka_unit_test(a_scripted_wall_stalls_behind_a_blade),
        cmocka_unit_test(a_scripted_object_is_slow_even_at_its_rim),
        cmocka_unit_test(motors_give_no_more_energy_than_was_paid_for),
        cmocka_unit_test(winding_a_spring_is_paid_for),
        cmocka_unit_test(a_joint_cannot_be_torn_or_jacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
