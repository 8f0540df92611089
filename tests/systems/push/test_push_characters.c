/* Pushes on a character of 80 kg, in each of its modes. */
#include "systems/push/pushing.h"

/* Enough energy for any push here. */
#define STRONG .mass = 2000

static shove_id jet_pack(shove_world *world, shove_id wearer) {
    return PUSHER(world, STRONG, .mobility = SHOVE_ATTACHED, .attached_to = wearer,
                  .position = shove_position(world, wearer));
}

static void each_kind_of_push_has_its_cap(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id hero = CHARACTER(world), other = CHARACTER(world, .position = {0, 0, 2});
    shove_push_result result = PUSH(world, jet_pack(world, other), hero, .linear = {8000, 0, 0});
    assert_at(shove_velocity(world, hero), 15, 0, 0, 1e-5);
    assert_at(result.linear, 80 * 15, 0, 0, 1e-3);
    PUSH(world, jet_pack(world, jet_pack(world, hero)), hero, .linear = {8000, 0, 0});
    assert_at(shove_velocity(world, hero), 50, 0, 0, 1e-5);
    shove_world_destroy(world);
}

static void no_cap_slows_a_character_that_is_faster(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id hero = CHARACTER(world, .velocity = {70, 0, 0});
    const shove_id pushers[] = {PUSHER(world, STRONG), jet_pack(world, hero)};
    for (size_t i = 0; i < COUNT(pushers); i++) {
        PUSH(world, pushers[i], hero, .linear = {800, 0, 0});
        assert_at(shove_velocity(world, hero), 70, 0, 0, 1e-4);
    }
    PUSH(world, pushers[0], hero, .linear = {-800, 0, 0});
    assert_at(shove_velocity(world, hero), 60, 0, 0, 1e-4);
    shove_world_destroy(world);
}

static void attachments_add_up_over_one_step(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    shove_id hero = CHARACTER(world), left = jet_pack(world, hero), right = jet_pack(world, hero);
    PUSH(world, left, hero, .linear = {80 * 100, 0, 0});
    PUSH(world, right, hero, .linear = {80 * -90, 0, 0});
    assert_at(shove_velocity(world, hero), 10, 0, 0, 1e-4);
    PUSH(world, left, hero, .linear = {80 * 100, 0, 0});
    run(world, 1);
    PUSH(world, right, hero, .linear = {80 * -20, 0, 0});
    assert_at(shove_velocity(world, hero), 30, 0, 0, 1e-4);
    shove_world_destroy(world);
}

static void an_upward_push_lifts_it_off(void **state) {
    (void)state;
    shove_world *world = floored_world();
    shove_id hero = CHARACTER(world, .position = {0, 0.9, 0});
    run(world, 120);
    PUSH(world, PUSHER(world), hero, .linear = {0, 80 * 5, 0});
    run(world, 30);
    assert_false(on_ground(world, hero));
    assert_near(shove_position(world, hero).y, 0.9 + 5 * 0.5 - GRAVITY * 0.25 / 2, 0.03);
    shove_world_destroy(world);
}

static void a_level_push_fades_by_friction_whatever_its_legs_want(void **state) {
    (void)state;
    const struct {
        double friction, strength, walk;
    } cases[] = {{0.6, 800, 0}, {0.2, 800, 0}, {0.6, 1e6, 0}, {0.6, 1e6, -2}, {0.6, 800, 2}, {0.6, 0, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = empty_world();
        WALL(world, 200, 1, 200, .position = {0, -0.5, 0}, .friction = cases[i].friction);
        shove_id hero =
            CHARACTER(world, .position = {0, 0.9, 0}, .strength = cases[i].strength, .walk = {cases[i].walk, 0, 0});
        run(world, 60);
        double start = shove_position(world, hero).x;
        PUSH(world, PUSHER(world), hero, .linear = {80 * 6, 0, 0});
        run(world, 240);
        double slide = 6 * 6 / (2 * cases[i].friction * GRAVITY);
        double drift = cases[i].strength > 0 ? 0.02 * slide : 0.4; /* with no strength, the last of the speed stays */
        assert_near(shove_position(world, hero).x - start - 4 * cases[i].walk, slide, drift);
        assert_true(on_ground(world, hero));
        shove_world_destroy(world);
    }
}

static void in_flight_a_push_fades_by_drag(void **state) {
    (void)state;
    shove_world *world = empty_world();
    shove_id hero = CHARACTER(world, .flying = true);
    PUSH(world, PUSHER(world), hero, .linear = {80 * 6, 80 * 8, 0});
    run(world, 60);
    assert_at(shove_velocity(world, hero), 6 * exp(-1), 8 * exp(-1), 0, 0.1);
    run(world, 360);
    assert_below(speed_of(world, hero), 1e-3);
    shove_world_destroy(world);
}

static void tiny_pushes_do_not_take_away_its_control(void **state) {
    (void)state;
    for (int flying = 0; flying < 2; flying++) {
        shove_world *world = floored_world();
        shove_id hero = CHARACTER(world, .position = {0, 0.9 + flying, 0}, .flying = flying, .walk = {4, 0, 0});
        shove_id pest = PUSHER(world);
        for (int i = 0; i < 45; i++) {
            PUSH(world, pest, hero, .linear = {i % 2 ? 1 : -1, 0, 0});
            run(world, 1);
        }
        assert_above(shove_velocity(world, hero).x, 3.5);
        shove_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_push_has_its_cap),
        cmocka_unit_test(no_cap_slows_a_character_that_is_faster),
        cmocka_unit_test(attachments_add_up_over_one_step),
        cmocka_unit_test(an_upward_push_lifts_it_off),
        cmocka_unit_test(a_level_push_fades_by_friction_whatever_its_legs_want),
        cmocka_unit_test(in_flight_a_push_fades_by_drag),
        cmocka_unit_test(tiny_pushes_do_not_take_away_its_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
