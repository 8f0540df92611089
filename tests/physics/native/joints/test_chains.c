/* Jointed machines under load, at the default settings. */
#include "support/heap.h"
#include "support/scene.h"

enum { MOST_LINKS = 32 };

/* Returns the greatest height of the ball on the far side; it starts at 0. */
static double swing(int links, double load, int busy) {
    shove_world *world = awake_world(GRAVITY);
    shove_id joints[MOST_LINKS], ball = add_chain(world, turn_about(0, 0, 1, 90 * DEGREES), links, 0.5, load, joints);
    if (busy)
        add_busy_bodies(world, busy);
    double stretch = 0, height = -INFINITY;
    for (int step = 0; step < (busy ? 270 : 600); step++) {
        run(world, 1);
        stretch = fmax(stretch, total_gap(world, joints, links + 1) / (links * 0.5));
        if (shove_position(world, ball).x < 0)
            height = fmax(height, shove_position(world, ball).y);
    }
    expect_below(stretch, 0.005, "%g kg on %d links", load, links);
    shove_world_destroy(world);
    return height;
}

TEST(a_wrecking_ball_does_not_stretch_its_chain) {
    swing(20, 10, 0);
    swing(12, 100, 0);
    swing(28, 500, 0);
    swing(10, 2500, 0);
    finish();
}

TEST(a_wrecking_ball_swings_back_up_to_its_height) {
    expect_near(swing(20, 1000, 0), 0, 0.3, "alone");
    finish();
}

TEST(a_wrecking_ball_does_the_same_beside_busy_bodies) {
    expect_near(swing(20, 1000, 1000), 0, 0.3, "in company");
    finish();
}

TEST(a_hanging_chain_keeps_its_length_and_reads_its_load) {
    shove_world *world = awake_world(GRAVITY);
    shove_id joints[MOST_LINKS], ball = add_chain(world, (dquat){0, 0, 0, 1}, 20, 0.25, 200, joints);
    for (int step = 0; step < 180; step++) {
        run(world, 1);
        assert_near(-shove_position(world, ball).y - 0.5, 5, 0.005 * 5);
    }
    assert_at(joint_force(world, joints[0]), 0, 2158, 0, 0.02 * 2158);
    shove_world_destroy(world);
}

TEST(a_small_welded_cube_holds_out_half_a_tonne) {
    shove_world *world = awake_world(GRAVITY);
    shove_id wall = WALL(world, 1, 4, 4, .position = {-0.5, 0, 0});
    shove_id small = BLOCK(world, 0.2, 0.2, 0.2, .position = {0.1, 0, 0}, .mass = 1);
    shove_id large = BLOCK(world, 1, 1, 1, .position = {0.7, 0, 0}, .mass = 500);
    shove_id root = JOIN(world, .type = SHOVE_WELD, .a = wall, .b = small, .anchor = {0, 0, 0});
    JOIN(world, .type = SHOVE_WELD, .a = small, .b = large, .anchor = {0.2, 0, 0});
    for (int step = 0; step < 180; step++) {
        run(world, 1);
        assert_at(shove_position(world, large), 0.7, 0, 0, 0.010);
    }
    assert_at(joint_force(world, root), 0, 4915, 0, 0.02 * 4915);
    assert_at(joint_torque(world, root), 0, 0, 3434, 0.02 * 3434);
    shove_world_destroy(world);
}

TEST(a_tapped_rotor_of_welded_blades_gains_no_energy) {
    const dvec3 taps[] = {{0, 10, 0}, {0, 0, 10}, {3, 20, -12}};
    for (size_t tap = 0; tap < COUNT(taps); tap++) {
        shove_world *world = awake_world(0);
        shove_id hub = BLOCK(world, 0.4, 0.4, 0.4, .mass = 2), blades[4];
        for (int i = 0; i < 4; i++) {
            dquat turn = turn_about(0, 1, 0, i * 90 * DEGREES);
            blades[i] = BLOCK(world, 4, 0.05, 0.2, .position = dquat_rotate(turn, (dvec3){2.2, 0, 0}), .rotation = turn,
                              .mass = 5);
            JOIN(world, .type = SHOVE_WELD, .a = hub, .b = blades[i], .anchor = dquat_rotate(turn, (dvec3){0.2, 0, 0}));
        }
        assert_ok(shove_add_impulse_at(world, blades[0], taps[tap], (dvec3){4.2, 0, 0}));
        double start = energy_of(world), most = 0;
        for (int step = 0; step < 600; step++) {
            run(world, 1);
            most = fmax(most, energy_of(world));
        }
        expect_below(most / start, 1.01, "tap %zu", tap);
        expect_below(distance(totals_of(world).momentum, taps[tap]), 0.01, "tap %zu", tap);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_heavy_car_on_light_wheels_climbs_a_hill) {
    shove_world *world = awake_world(GRAVITY);
    shove_pose hill = {.rotation = turn_about(0, 0, 1, 15 * DEGREES)};
    WALL(world, 200, 2, 200, .position = pose_point(hill, (dvec3){0, -1, 0}), .rotation = hill.rotation);
    shove_id axles[4], car = BLOCK(world, 4, 0.5, 1.6, .position = pose_point(hill, (dvec3){0, 0.6, 0}),
                                   .rotation = hill.rotation, .mass = 1200);
    for (int i = 0; i < 4; i++) {
        shove_id wheel = SPAWN(world, .shape = shove_cylinder(world, 0.35, 0.2), .mass = 15, .friction = 1,
                               .position = pose_point(hill, (dvec3){i & 1 ? 1.4 : -1.4, 0.35, i & 2 ? 0.95 : -0.95}),
                               .rotation = turn_about(1, 0, 0, 90 * DEGREES));
        axles[i] = JOIN(world, .type = SHOVE_HINGE, .a = car, .b = wheel, .axis = {0, 0, 1}, .motor = {-10, 600});
    }
    double gap = 0;
    for (int step = 0; step < 300; step++) {
        run(world, 1);
        for (int i = 0; i < 4; i++)
            gap = fmax(gap, joint_gap(world, axles[i]));
    }
    assert_below(gap, 0.002);
    assert_near(dquat_unrotate(hill.rotation, shove_velocity(world, car)).x, 3.5, 0.1);
    assert_above(shove_position(world, car).y, 3);
    shove_world_destroy(world);
}

static void *allocate_nans(void *context, size_t size, size_t alignment) {
    return memset(allocate(context, size, alignment), 0xff, size);
}

static dvec3 ball_after_half_a_second(bool winched) {
    heap memory = {0};
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .allocator = {allocate_nans, release, &memory}));
    shove_id joints[MOST_LINKS], ball = add_chain(world, turn_about(0, 0, 1, 90 * DEGREES), 8, 0.5, 500, joints);
    if (winched) {
        assert_int_equal(shove_owner_configure(world, &SHOVE_OWNER(.name = "red", .energy = -1)), SHOVE_OK);
        JOIN(world, .type = SHOVE_DISTANCE, .b = ball, .anchor = {0, -20, 0}, .anchor_b = shove_position(world, ball),
             .motor = {-50, 1}, .paid_by = "red");
    }
    run(world, 30);
    dvec3 place = shove_position(world, ball);
    shove_world_destroy(world);
    return place;
}

/* Its owner's tank is overdrawn, so the motor is switched off, and the joint then has no rule at all. Even if it ran,
 * its 1 N could move the ball by only 0.25 mm. */
TEST(a_winch_without_power_leaves_a_wrecking_ball_to_swing) {
    expect_below(dvec3_length(dvec3_sub(ball_after_half_a_second(true), ball_after_half_a_second(false))), 0.005,
                 "with a winch");
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrecking_ball_does_not_stretch_its_chain),
        cmocka_unit_test(a_wrecking_ball_swings_back_up_to_its_height),
        cmocka_unit_test(a_wrecking_ball_does_the_same_beside_busy_bodies),
        cmocka_unit_test(a_hanging_chain_keeps_its_length_and_reads_its_load),
        cmocka_unit_test(a_small_welded_cube_holds_out_half_a_tonne),
        cmocka_unit_test(a_tapped_rotor_of_welded_blades_gains_no_energy),
        cmocka_unit_test(a_heavy_car_on_light_wheels_climbs_a_hill),
        cmocka_unit_test(a_winch_without_power_leaves_a_wrecking_ball_to_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
