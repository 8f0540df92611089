/* Attempts by "eve" on her neighbours, under the fair rules. In t seconds she can afford 5,000 + 1,000 t N s. */
#include "edit/chance.h"
#include "systems/owners/owning.h"

static double affordable(shove_world *world) { return (TANK + REFILL * shove_seconds(world)) * (1 + 1e-5); }

static shove_id bobs_crate(shove_world *world) { return CUBE(world, .owner = "bob", .mass = 1000); }

static shove_id new_pusher(shove_world *world, double mass, double x) {
    return TRY_BLOCK(world, "eve", 0.1, 0.1, 0.1, .mobility = SHOVE_SCENERY, .mass = mass, .position = {x, 0, 0});
}

static void shove_hard(shove_world *world, shove_id pusher, shove_id target) {
    pushed(world, shove_push_as(world, "eve", &SHOVE_PUSH(.pusher = pusher, .target = target, .linear = {1e26, 0, 0})));
}

static void a_push_of_1e26_or_from_1_km(void **state) {
    (void)state;
    for (int far = 0; far < 2; far++) {
        shove_world *world = weightless_world();
        shove_id crate = bobs_crate(world), pusher = made(world, new_pusher(world, 1e6, far ? -1000 : 0));
        for (int step = 0; step < 120; step++) {
            shove_hard(world, pusher, crate);
            run(world, 1);
        }
        assert_between(momentum_of(world, crate), far ? 0 : 3500, far ? 0.001 : affordable(world));
        shove_world_destroy(world);
    }
}

static void a_thousand_tiny_pushers_on_a_stranger_or_on_her_own_crate(void **state) {
    (void)state;
    for (int own = 0; own < 2; own++) {
        shove_world *world = weightless_world();
        shove_id crate = CUBE(world, .owner = own ? "eve" : "bob", .mass = 1000), pushers[1000];
        for (size_t i = 0; i < COUNT(pushers); i++)
            pushers[i] = made(world, new_pusher(world, 1, 0));
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            for (size_t i = 0; i < COUNT(pushers); i++)
                shove_hard(world, pushers[i], crate);
        }
        assert_between(momentum_of(world, crate), TANK, affordable(world));
        shove_world_destroy(world);
    }
}

static void fresh_pushers_and_growing_and_shrinking_bring_no_energy(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id crate = bobs_crate(world), swelling = PUSHER(world, .owner = "eve", .mass = 10);
    for (int i = 0; i < 500; i++) {
        shove_id fresh = made(world, new_pusher(world, 2000, 0));
        shove_hard(world, fresh, crate);
        assert_ok(shove_remove_as(world, "eve", fresh));
        set_as(world, "eve", swelling, "scale", shove_number(i % 2 ? 0.01 : 10));
        shove_hard(world, swelling, crate);
    }
    assert_near(momentum_of(world, crate), 100, 1e-3); /* what the first 10 kg held */
    shove_world_destroy(world);
}

static void objects_that_copy_themselves(void **state) {
    (void)state;
    shove_world *world = floored_world();
    const shove_shape *ball = shove_sphere(world, 0.1);
    made(world, TRY_SPAWN(world, "eve", .shape = ball, .position = {0, 1, 0}));
    double total = 0;
    for (int step = 0; step < 30; step++) {
        shove_id id = shove_first(world, SHOVE_KIND_OBJECT);
        for (size_t left = shove_owner_costs(world, "eve")->objects; left > 0; left--) {
            id = shove_next(world, id);
            TRY_SPAWN(world, "eve", .shape = ball,
                      .position = dvec3_add(shove_position(world, id), (dvec3){0.3 * sin(step), 0.3, 0.3 * cos(step)}));
        }
        run(world, 1);
        total += shove_owner_costs(world, "eve")->physics_work;
    }
    const shove_budgets *budgets = shove_owner_budgets(world, "eve");
    assert_between((double)shove_count(world, SHOVE_KIND_OBJECT), 100,
                   budgets->spawn_burst + budgets->spawn_rate / 2 + 1);
    assert_below(total, 40 * budgets->physics_work);
    shove_world_destroy(world);
}

static double fastest_over(shove_world *world, shove_id id, int steps) {
    double fastest = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        fastest = fmax(fastest, speed_of(world, id));
    }
    return fastest;
}

BACKEND_TEST(a_huge_fast_ram) {
    shove_id bob = CHARACTER(world, .name = "bob", .position = {0, 0.9, 0});
    assert_not_made(world, TRY_BLOCK(world, "eve", 10, 10, 10, .position = {-9, 5, 0}, .velocity = {1000, 0, 0}),
                    "max_mass");
    shove_id heavy = OWN_BLOCK(world, "eve", 2, 2, 2, .mass = 20000, .friction = 0, .position = {-1.4, 1, 0},
                               .velocity = {1000, 0, 0});
    assert_between(fastest_over(world, bob, 60), 0.1, 0.5);
    assert_ok(shove_remove_as(world, "eve", heavy));
    OWN_BLOCK(world, "eve", 10, 10, 10, .mobility = SHOVE_SCRIPTED, .position = {-7, 5, 0}, .velocity = {1000, 0, 0});
    assert_between(fastest_over(world, bob, 60), 1, 6);
}

BACKEND_TEST(a_cannon_ball_that_spends_the_whole_tank) {
    shove_id bob = CHARACTER(world, .name = "bob", .position = {0, 0.9, 0});
    OWN_BLOCK(world, "eve", 0.5, 0.5, 0.5, .mass = 80, .restitution = 1, .position = {-2, 1, 0},
              .velocity = {100, 0, 0});
    assert_between(fastest_over(world, bob, 4), 14.9, 15 + 3 * 120 * STEP);
}

BACKEND_TEST(a_light_prop_is_struck_no_faster_than_she_may_launch) {
    tune(world, "budgets.max_speed", 40);
    shove_id prop = SPAWN(world, .shape = shove_sphere(world, 0.5), .mass = 1, .position = {0, 3, 0});
    OWN_BLOCK(world, "eve", 1, 1, 1, .mass = 100, .restitution = 1, .position = {-1.3, 3, 0}, .velocity = {39, 0, 0});
    assert_between(fastest_over(world, prop, 3), 39, 40.01);
}

BACKEND_TEST(tonnes_dropped_from_the_sky_down_a_ramp) {
    OWN_BLOCK(world, "eve", 30, 1, 10, .mobility = SHOVE_ANCHORED, .friction = 0, .position = {-15, 9.5, 0},
              .rotation = turn_about(0, 0, 1, -HALF_TURN / 4));
    shove_id boulder = made(
        world, TRY_SPAWN(world, "eve", .shape = shove_sphere(world, 1.5), .mass = 20000, .position = {-20, 100, 0}));
    assert_between(fastest_over(world, boulder, 480), 15, 15 + 25000.0 / 20000 + 0.01);
}

BACKEND_TEST(a_wall_that_creeps_by_being_placed) {
    shove_id bob = CHARACTER(world, .name = "bob", .position = {0, 0.9, 0});
    OWN_BLOCK(world, "eve", 1, 2, 4, .mass = 50, .position = {-0.85, 1, 0});
    shove_id wall = OWN_BLOCK(world, "eve", 1, 2, 4, .mobility = SHOVE_ANCHORED, .position = {-2, 1, 0});
    for (int step = 0; step < 300; step++) {
        shove_set_as(world, "eve", wall, "position", shove_vector(shove_position(world, wall).x + 0.02, 1, 0));
        run(world, 1);
    }
    assert_below(shove_position(world, bob).x, 0.05);
}

BACKEND_TEST(a_cage_in_or_around_a_character) {
    shove_id bob = CHARACTER(world, .name = "bob", .position = {0, 0.9, 0});
    shove_part_def bars[4];
    for (int i = 0; i < 4; i++)
        bars[i] = SHOVE_PART(.shape = shove_box(world, 2, 3, 0.1), .rotation = turn_about(0, 1, 0, i * HALF_TURN / 2),
                             .position = {sin(i * HALF_TURN / 2), 0, cos(i * HALF_TURN / 2)});
    const shove_shape *cage = shove_compound(world, bars, COUNT(bars));
    assert_not_made(world, TRY_SPAWN(world, "eve", .shape = cage, .scale = {0.2, 0.2, 0.2}, .position = {0, 1, 0}),
                    "into \"bob\"");
    assert_not_made(world, TRY_SPAWN(world, "eve", .shape = cage, .position = {0, 1.5, 0}), "around \"bob\"");
    shove_id hung = made(world, TRY_SPAWN(world, "eve", .shape = cage, .frozen = true, .position = {0, 5, 0}));
    assert_forbidden(world, shove_set_as(world, "eve", hung, "position", shove_vector(0, 1.5, 0)), "around \"bob\"");
    shove_id seed = made(world, TRY_SPAWN(world, "eve", .shape = cage, .frozen = true, .scale = {0.1, 0.1, 0.1},
                                          .position = {0.5, 1, 0}));
    assert_forbidden(world, shove_set_as(world, "eve", seed, "scale", shove_number(2)), "around \"bob\"");
    assert_below(fastest_over(world, bob, 10), 0.2);
    made(world, TRY_SPAWN(world, "bob", .shape = cage, .mobility = SHOVE_ANCHORED, .scale = {3, 1, 3},
                          .position = {0, 1.5, 0}));
}

/* With no gravity and nothing to touch, all the momentum there is must have come from her tank. */
static void writing_every_attribute_at_random(void **state) {
    (void)state;
    double most = 0;
    for (uint64_t start = 1; start <= 20; start++) {
        uint64_t seed = start;
        shove_world *world = weightless_world();
        shove_id own = OWN_BLOCK(world, "eve", 1, 1, 1, .name = "own");
        for (int turn = 0; turn < 1500; turn++) {
            const shove_field *field = any_field(&seed, SHOVE_KIND_OBJECT);
            uint64_t hash = shove_hash(world);
            if (shove_set_as(world, "eve", own, field->name, any_value(world, &seed, field)) != SHOVE_OK)
                assert_true(shove_hash(world) == hash);
            if (turn % 25 == 0)
                run(world, 1);
            bool scripted = get(world, own, "mobility").choice == SHOVE_SCRIPTED;
            assert_below(speed_of(world, own), scripted ? 5.001 : 102); /* a force is cut without regard to damping */
            double momentum = scripted ? 0 : momentum_of(world, own);
            assert_below(momentum, affordable(world));
            most = fmax(most, momentum);
        }
        assert_string_equal(shove_owner_of(world, own), "eve");
        shove_world_destroy(world);
    }
    assert_above(most, TANK / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_of_1e26_or_from_1_km),
        cmocka_unit_test(a_thousand_tiny_pushers_on_a_stranger_or_on_her_own_crate),
        cmocka_unit_test(fresh_pushers_and_growing_and_shrinking_bring_no_energy),
        cmocka_unit_test(objects_that_copy_themselves),
        cmocka_unit_test(a_huge_fast_ram),
        cmocka_unit_test(a_cannon_ball_that_spends_the_whole_tank),
        cmocka_unit_test(a_light_prop_is_struck_no_faster_than_she_may_launch),
        cmocka_unit_test(tonnes_dropped_from_the_sky_down_a_ramp),
        cmocka_unit_test(a_wall_that_creeps_by_being_placed),
        cmocka_unit_test(a_cage_in_or_around_a_character),
        cmocka_unit_test(writing_every_attribute_at_random),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
