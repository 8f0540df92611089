/* A scripted body drags a jointed build where it cannot go. */
#include "support/scene.h"

typedef enum build_kind { CHAIN, CART_ON_A_HITCH, CART_ON_A_ROPE, BUILD_KINDS } build_kind;

static shove_id add_cart(shove_world *world, double mass) {
    shove_id deck = BLOCK(world, 2, 0.3, 1, .position = {-1.5, 0.5, 0}, .mass = mass);
    for (int i = 0; i < 4; i++) {
        dvec3 hub = {i & 1 ? -0.7 : -2.3, 0.3, i & 2 ? 0.85 : -0.85};
        shove_id wheel = SPAWN(world, .shape = shove_sphere(world, 0.3), .position = hub, .mass = mass / 20);
        JOIN(world, .type = SHOVE_HINGE, .a = deck, .b = wheel, .anchor = hub, .axis = {0, 0, 1});
    }
    return deck;
}

/* It trails behind the driver, at a height of 0.5 m. Returns the part that is joined to that. */
static shove_id add_build(shove_world *world, build_kind kind, dvec3 velocity, double strength, shove_id *hitch) {
    shove_id driver =
        BLOCK(world, 0.4, 0.4, 0.4, .mobility = SHOVE_SCRIPTED, .position = {0.3, 0.5, 0}, .velocity = velocity);
    shove_id first =
        kind == CHAIN ? BLOCK(world, 0.45, 0.15, 0.15, .position = {-0.25, 0.5, 0}, .mass = 2) : add_cart(world, 200);
    shove_id last = first;
    for (int i = 1; kind == CHAIN && i < 6; i++) {
        shove_id link = BLOCK(world, 0.45, 0.15, 0.15, .position = {-0.25 - 0.5 * i, 0.5, 0}, .mass = 2);
        JOIN(world, .type = SHOVE_BALL, .a = last, .b = link, .anchor = {-0.5 * i, 0.5, 0});
        last = link;
    }
    if (kind == CART_ON_A_ROPE)
        *hitch = JOIN(world, .type = SHOVE_DISTANCE, .a = driver, .b = first, .anchor = {0.3, 0.5, 0},
                      .anchor_b = {-0.5, 0.5, 0}, .limits = {0, 1.5}, .break_force = strength);
    else
        *hitch =
            JOIN(world, .type = SHOVE_BALL, .a = driver, .b = first, .anchor = {0, 0.5, 0}, .break_force = strength);
    return first;
}

/* The build may reach 6 times the speed as a whole, and the end of a bar that turns has up to twice the mean. */
TEST(a_build_that_is_dragged_into_the_ground_is_not_flung) {
    for (int kind = 0; kind < BUILD_KINDS; kind++)
        for (int speed = 2; speed < 20; speed *= 3)
            for (int steep = 0; steep < 2; steep++) {
                shove_world *world = ground_world();
                double slope = steep ? 1.5 : 0.5, fastest = 0;
                shove_id hitch;
                shove_id first = add_build(world, (build_kind)kind, (dvec3){speed * cos(slope), -speed * sin(slope), 0},
                                           SHOVE_UNSET, &hitch);
                for (int step = 0; step < 90; step++) {
                    run(world, 1);
                    fastest = fmax(fastest, top_speed(world));
                }
                expect_below(fastest / speed, 12, "kind %d at %d m/s and %g rad", kind, speed, slope);
                expect_above(shove_position(world, first).y, 0, "kind %d at %d m/s and %g rad", kind, speed, slope);
                shove_world_destroy(world);
            }
    finish();
}

TEST(a_hitch_that_can_break_does) {
    for (int kind = 0; kind < BUILD_KINDS; kind++) {
        shove_world *world = ground_world();
        shove_id hitch;
        add_build(world, (build_kind)kind, (dvec3){0, -2, 0}, 3e6, &hitch);
        run(world, 150);
        expect_near(shove_exists(world, hitch), false, 0, "kind %d", kind);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_level_tow_keeps_its_hitch_closed_over_a_kerb) {
    for (int speed = 1; speed < 30; speed *= 5) {
        shove_world *world = ground_world();
        WALL(world, 0.3, 0.2, 4, .position = {0.5, 0, 0});
        shove_id hitch;
        add_build(world, CART_ON_A_HITCH, (dvec3){speed, 0, 0}, SHOVE_UNSET, &hitch);
        double gap = 0;
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            gap = fmax(gap, joint_gap(world, hitch));
        }
        expect_below(gap, 0.002, "%d m/s", speed);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_chain_follows_a_driver_that_sinks_as_it_goes) {
    shove_world *world = ground_world();
    shove_id hitch, first = add_build(world, CHAIN, (dvec3){10, -0.5, 0}, SHOVE_UNSET, &hitch);
    run(world, 120);
    assert_near(shove_position(world, first).x, 20, 0.6);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_that_is_dragged_into_the_ground_is_not_flung),
        cmocka_unit_test(a_hitch_that_can_break_does),
        cmocka_unit_test(a_level_tow_keeps_its_hitch_closed_over_a_kerb),
        cmocka_unit_test(a_chain_follows_a_driver_that_sinks_as_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
