/* Bodies that touch nothing. */
#include "physics/conformance/suite.h"

/* A first-order step falls up to g t h / 2 too far. */
static void falls_freely(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id ball = BALL(world, 0.5, .velocity = {3, 0, 0});
    shove_id moon = BALL(world, 0.5, .position = {0, 0, 5}, .gravity_scale = -0.5);
    run(world, 60);
    assert_at(shove_velocity(world, ball), 3, -GRAVITY, 0, 1e-3);
    assert_at(shove_position(world, ball), 3, -GRAVITY / 2, 0, GRAVITY * STEP / 2 + 1e-3);
    assert_at(shove_velocity(world, moon), 0, GRAVITY / 2, 0, 1e-3);
    finish(world);
}

static void forces_and_impulses_follow_newton(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id pushed = BALL(world, 0.5, .mass = 10, .force = {20, 0, 0}, .torque = {0, 2, 0}); /* inertia 1 */
    shove_id once = BALL(world, 0.5, .mass = 10, .position = {0, 5, 0});
    shove_id struck =
        BLOCK(world, 1, 2, 3, .mass = 12, .position = {0, 10, 0}, .rotation = turn_about(0, 1, 0, HALF_TURN / 2));
    assert_ok(shove_add_force(world, once, (shove_vec3){0, 0, 600}));
    assert_ok(shove_add_impulse_at(world, struck, (shove_vec3){0, 0, 6}, (shove_vec3){0, 11, 0}));
    assert_at(shove_velocity(world, struck), 0, 0, 0.5, 1e-5);
    assert_at(shove_angular_velocity(world, struck), 6.0 / 5, 0, 0, 1e-5); /* its own Z: 12 (1 + 4) / 12 */
    run(world, 60);
    assert_at(shove_velocity(world, pushed), 2, 0, 0, 1e-3);
    assert_at(shove_angular_velocity(world, pushed), 0, 2, 0, 1e-3);
    assert_at(shove_velocity(world, once), 0, 0, 1, 1e-4);
    finish(world);
}

/* So that the object can be described, and saved, before the next step. */
static void an_impulse_leaves_no_more_than_the_greatest_spin(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id it = BALL(world, 0.5, .mass = 10); /* inertia 1 */
    assert_ok(shove_add_angular_impulse(world, it, (shove_vec3){0, 1e7, 0}));
    assert_at(shove_angular_velocity(world, it), 0, SHOVE_MAX_SPIN, 0, 1e-3);
    finish(world);
}

static void damping_is_exponential_and_speed_is_capped(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id ball = BALL(world, 0.5, .velocity = {4, 0, 0}, .angular_velocity = {0, 4, 0}, .linear_damping = 1,
                         .angular_damping = 2);
    shove_id capped = BLOCK(world, 1, 1, 1, .mobility = SHOVE_ARCADE, .position = {0, 5, 0}, .mass = 1,
                            .force = {100, 0, 0}, .max_speed = 3);
    run(world, 60);
    assert_share(shove_velocity(world, ball).x, 4 * exp(-1), 0.01);
    assert_share(shove_angular_velocity(world, ball).y, 4 * exp(-2), 0.01);
    assert_near(speed_of(world, capped), 3, 1e-4);
    assert_below(shove_position(world, capped).x, 3.001);
    finish(world);
}

static void turns_about_its_centre_of_mass(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id id = BALL(world, 0.5, .center_of_mass = {1, 0, 0}, .angular_velocity = {0, 0, HALF_TURN});
    run(world, 60);
    assert_at(shove_position(world, id), 2, 0, 0, 1e-3);
    assert_ok(shove_set_angular_velocity(world, id, (shove_vec3){0, 0, 0}));
    set(world, id, "center_of_mass", shove_vector(0, 0, 0));
    run(world, 5);
    assert_at(shove_position(world, id), 2, 0, 0, 1e-3);
    finish(world);
}

/* Euler's equations: with moments 2, 2 and 1, the spin circles the third axis at half the spin about it. */
static void a_top_precesses(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id id = BALL(world, 0.5, .inertia = {{2, 0, 0}, {0, 2, 0}, {0, 0, 1}}, .angular_velocity = {1, 0, HALF_TURN});
    run(world, 60);
    shove_vec3 own = dquat_unrotate(shove_rotation(world, id), shove_angular_velocity(world, id));
    assert_at(own, 0, -1, HALF_TURN, HALF_TURN * tested->spin);
    finish(world);
}

static void locks_hold_against_contacts(void **state) {
    (void)state;
    shove_world *world = ground();
    WALL(world, 4, 0.2, 4, .position = {0, 1, 0}, .rotation = turn_about(0.6, 0, 0.8, 0.4));
    shove_id planar =
        BALL(world, 0.3, .position = {0, 2, 0.25}, .locked = SHOVE_LOCK_MOVE_Z | SHOVE_LOCK_TURN_X | SHOVE_LOCK_TURN_Y);
    shove_quat tilt = turn_about(0, 0, 1, 0.5);
    shove_id stiff = BLOCK(world, 1, 1, 1, .position = {10, 1, 0}, .rotation = tilt, .locked = SHOVE_LOCK_TURN);
    shove_id shelf = BLOCK(world, 2, 0.2, 2, .position = {20, 1, 0}, .locked = SHOVE_LOCK_MOVE | SHOVE_LOCK_TURN);
    shove_id load = BLOCK(world, 0.5, 0.5, 0.5, .position = {20.6, 1.4, 0});
    run(world, 150);
    assert_near(shove_position(world, planar).z, 0.25, 1e-6);
    assert_below(shove_position(world, planar).x, -0.2);
    assert_near(fabs(shove_rotation(world, planar).x) + fabs(shove_rotation(world, planar).y), 0, 1e-6);
    assert_near(angle_about(world, stiff, 0, 0, 1), 0.5, 1e-5);
    assert_near(height_of(world, stiff), 0.5 * (sin(0.5) + cos(0.5)), tested->rest);
    assert_at(shove_position(world, shelf), 20, 1, 0, 1e-9);
    assert_near(height_of(world, load), 1.35, tested->rest);
    finish(world);
}

static void a_scripted_body_keeps_its_velocity(void **state) {
    (void)state;
    shove_world *world = ground();
    shove_id ram = BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCRIPTED, .position = {0, 0.5, 0}, .velocity = {1, 0, 0});
    shove_id fan =
        BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCRIPTED, .position = {0, 0, 9}, .angular_velocity = {0, 1, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .position = {2, 0.5, 0});
    run(world, 55);
    assert_true(shove_is_asleep(world, crate));
    run(world, 125);
    assert_at(shove_position(world, ram), 3, 0.5, 0, 1e-4);
    assert_near(angle_about(world, fan, 0, 1, 0), 3, 1e-3);
    assert_near(shove_position(world, crate).x, 4, 0.02);
    finish(world);
}

static void poses_are_interpolated_but_not_across_a_teleport(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id id = BALL(world, 0.5, .velocity = {60, 0, 0});
    assert_ok(shove_advance(world, 2.5 * STEP, 10));
    assert_at(shove_interpolated_pose(world, id).position, 1.5, 0, 0, 1e-4);
    assert_ok(shove_set_pose(world, id, (shove_pose){{9, 9, 9}, {0, 0, 0, 1}}));
    assert_at(shove_interpolated_pose(world, id).position, 9, 9, 9, 1e-6);
    run(world, 1);
    assert_at(shove_position(world, id), 10, 9, 9, 1e-4);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falls_freely),
        cmocka_unit_test(forces_and_impulses_follow_newton),
        cmocka_unit_test(an_impulse_leaves_no_more_than_the_greatest_spin),
        cmocka_unit_test(damping_is_exponential_and_speed_is_capped),
        cmocka_unit_test(turns_about_its_centre_of_mass),
        cmocka_unit_test(a_top_precesses),
        cmocka_unit_test(locks_hold_against_contacts),
        cmocka_unit_test(a_scripted_body_keeps_its_velocity),
        cmocka_unit_test(poses_are_interpolated_but_not_across_a_teleport),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
