#include "physics/conformance/suite.h"

static void a_pendulum_keeps_time(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id bob = BALL(world, 0.1, .position = {2 * sin(0.2), -2 * cos(0.2), 0});
    shove_id pivot = JOIN(world, .type = SHOVE_BALL, .b = bob, .anchor = {0, 0, 0});
    int step = 0;
    for (int crossings = 0; crossings < 5 && step < 1000; step++) {
        run(world, 1);
        crossings += (shove_position(world, bob).x < 0) == (crossings % 2 == 0);
        assert_below(joint_gap(world, pivot), tested->gap);
    }
    double period = 2 * HALF_TURN * sqrt(2.002 / GRAVITY) * (1 + 0.2 * 0.2 / 16);
    assert_share(step * STEP, 2.25 * period, 0.01);
    finish(world);
}

static void a_weld_reports_its_load_from_either_end(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        shove_world *world = air();
        shove_id beam = BLOCK(world, 2, 0.5, 0.5, .position = {1, 0, 0}, .mass = 10);
        shove_id weld = JOIN(world, .a = sign < 0 ? beam : 0, .b = sign < 0 ? 0 : beam, .anchor = {0, 0, 0});
        run(world, 120);
        shove_vec3 force, torque;
        assert_ok(shove_joint_load(world, weld, &force, &torque));
        assert_at(force, 0, sign * 10 * GRAVITY, 0, 10 * GRAVITY * tested->share);
        assert_at(torque, 0, 0, sign * 10 * GRAVITY, 10 * GRAVITY * tested->share);
        assert_at(shove_position(world, beam), 1, 0, 0, tested->angle);
        finish(world);
    }
}

/* Balls of 10 kg and 30 kg, 2 m apart. About their centre, at x = 0.5, their inertia is 30 + 4. */
static shove_id add_welded_pair(shove_world *world, shove_id *light, shove_id *heavy) {
    *light = BALL(world, 0.5, .mass = 10, .position = {-1, 0, 0});
    *heavy = BALL(world, 0.5, .mass = 30, .position = {1, 0, 0});
    return JOIN(world, .type = SHOVE_WELD, .a = *light, .b = *heavy, .anchor = {0, 0, 0});
}

static void welded_bodies_take_a_blow_as_one(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id light, heavy, weld = add_welded_pair(world, &light, &heavy);
    assert_ok(shove_add_impulse(world, light, (shove_vec3){0, -20, 0}));
    run(world, 60);
    double turn = 1.5 * 20 / 34;
    assert_share(angle_about(world, heavy, 0, 0, 1), turn, tested->spin);
    assert_at(shove_position(world, heavy), 0.5 + 0.5 * cos(turn), -0.5 + 0.5 * sin(turn), 0, 0.5 * tested->spin);
    assert_below(joint_gap(world, weld), tested->gap);
    finish(world);
}

static void unwelded_bodies_go_on_as_they_moved(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id light, heavy, weld = add_welded_pair(world, &light, &heavy);
    assert_ok(shove_add_angular_impulse(world, heavy, (shove_vec3){0, 0, 34}));
    run(world, 30);
    assert_ok(shove_remove(world, weld));
    run(world, 60);
    assert_at(shove_velocity(world, light), 1.5 * sin(0.5), -1.5 * cos(0.5), 0, 1.5 * tested->spin);
    assert_at(shove_velocity(world, heavy), -0.5 * sin(0.5), 0.5 * cos(0.5), 0, 0.5 * tested->spin);
    assert_at(shove_angular_velocity(world, light), 0, 0, 1, tested->spin);
    finish(world);
}

static void a_weld_passes_on_the_share_of_a_push_that_lies_beyond_it(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id light, heavy, weld = add_welded_pair(world, &light, &heavy);
    set(world, weld, "break_force", shove_number(330));
    set(world, light, "force", shove_vector(-400, 0, 0));
    assert_int_equal(run_counting(world, 30, SHOVE_BREAK), 0);
    shove_vec3 force;
    assert_ok(shove_joint_load(world, weld, &force, NULL));
    assert_at(force, -300, 0, 0, 300 * tested->share);
    set(world, light, "force", shove_vector(-480, 0, 0));
    assert_int_equal(run_until(world, 3, SHOVE_BREAK).joint, weld);
    finish(world);
}

/* The turn is summed from the spin, so it does not rest on the count that is being tested. */
static double turn_over(shove_world *world, shove_id id, int steps) {
    double turn = 0;
    for (int step = 0; step < steps; step++) {
        shove_quat before = shove_rotation(world, id);
        run(world, 1);
        shove_quat change = dquat_mul(shove_rotation(world, id), dquat_conjugate(before));
        turn += 2 * atan(change.z / change.w);
    }
    return turn;
}

static void a_hinge_counts_its_turns(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id spool = BALL(world, 0.5, .mass = 10); /* inertia 1 */
    shove_id hinge =
        JOIN(world, .type = SHOVE_HINGE, .b = spool, .axis = {0, 0, 1}, .limits = {-4.7, 13}, .motor = {5, 20});
    assert_near(turn_over(world, spool, 240), 13, tested->angle);
    shove_value winding;
    assert_ok(shove_get(world, hinge, "winding", &winding));
    assert_near(winding.number, 13, 1);
    set(world, hinge, "motor.speed", shove_number(-5));
    assert_near(turn_over(world, spool, 300), -17.7, 2 * tested->angle);
    set(world, hinge, "motor.max_force", shove_number(0));
    set(world, hinge, "spring.stiffness", shove_number(25));
    set(world, hinge, "spring.damping", shove_number(10));
    set(world, hinge, "spring.target", shove_number(8));
    assert_near(turn_over(world, spool, 300), 12.7, 2 * tested->angle);
    finish(world);
}

static void a_hinge_has_limits_and_a_motor(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id door = BALL(world, 0.5, .mass = 10); /* inertia 1 */
    shove_id hinge =
        JOIN(world, .type = SHOVE_HINGE, .b = door, .axis = {0, 0, 1}, .limits = {-0.5, 2}, .motor = {1, 2});
    assert_ok(shove_add_angular_impulse(world, door, (shove_vec3){1, 1, 0}));
    run(world, 15);
    assert_at(shove_angular_velocity(world, door), 0, 0, 0.5, 0.5 * tested->share);
    run(world, 45);
    assert_at(shove_angular_velocity(world, door), 0, 0, 1, 0.01);
    run(world, 120);
    assert_near(angle_about(world, door, 0, 0, 1), 2, tested->angle);
    set(world, hinge, "motor.speed", shove_number(-2));
    run(world, 180);
    assert_near(angle_about(world, door, 0, 0, 1), -0.5, tested->angle);
    finish(world);
}

static void springs_follow_hooke(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id weight = BALL(world, 0.5, .mass = 10),
             dial = BALL(world, 0.5, .mass = 10, .position = {5, 0, 0}, .torque = {0, 4, 0});
    shove_id hung = BALL(world, 0.5, .mass = 10, .position = {10, -2, 0});
    JOIN(world, .type = SHOVE_SLIDER, .b = weight, .axis = {0, 1, 0}, .spring = {200, 60, 0.1});
    JOIN(world, .type = SHOVE_HINGE, .b = dial, .spring = {20, 6, 0.5});
    JOIN(world, .type = SHOVE_DISTANCE, .b = hung, .anchor = {10, 0, 0}, .spring = {200, 60, 0});
    run(world, 240);
    assert_share(0.1 - height_of(world, weight), 10 * GRAVITY / 200, tested->share);
    assert_share(angle_about(world, dial, 0, 1, 0), 0.5 + 4.0 / 20, tested->share);
    assert_share(-2 - height_of(world, hung), 10 * GRAVITY / 200, tested->share);
    finish(world);
}

/* It settles where the damper's pull, c (speed - v), carries the weight. */
static void a_damper_pulls_towards_its_own_speed(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id weight = BALL(world, 0.5, .mass = 10);
    JOIN(world, .type = SHOVE_SLIDER, .b = weight, .axis = {0, 1, 0}, .spring.damping = 100, .spring_speed = 3);
    run(world, 120);
    assert_share(shove_velocity(world, weight).y, 3 - 10 * GRAVITY / 100, tested->share);
    finish(world);
}

static void a_slider_lifts_only_what_its_motor_can(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id ids[2];
    for (int i = 0; i < 2; i++) {
        ids[i] = BLOCK(world, 1, 1, 1, .mass = 10, .position = {3 * i, 0, 0}, .force = {30, 0, 10});
        JOIN(world, .type = SHOVE_SLIDER, .b = ids[i], .anchor = {3 * i + 0.5, 0, 0}, .limits = {-0.5, 1},
             .motor = {1, i ? 150 : 80});
    }
    run(world, 120);
    assert_at(shove_position(world, ids[0]), 0, -0.5, 0, tested->gap);
    assert_at(shove_position(world, ids[1]), 3, 1, 0, tested->gap);
    finish(world);
}

static void a_rope_goes_slack_and_a_rod_does_not(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id roped = BALL(world, 0.1, .position = {0, -1, 0}), held = BALL(world, 0.1, .position = {6, 0, 0});
    JOIN(world, .type = SHOVE_DISTANCE, .b = roped, .anchor = {0, 0, 0}, .limits = {0, 2});
    shove_id rod = JOIN(world, .type = SHOVE_DISTANCE, .b = held, .anchor = {5, 0, 0});
    run(world, 12);
    assert_near(shove_velocity(world, roped).y, -GRAVITY / 5, 1e-3);
    for (int i = 0; i < 100; i++) {
        run(world, 1);
        assert_near(joint_gap(world, rod), 1, tested->gap);
    }
    assert_at(shove_position(world, roped), 0, -2, 0, tested->gap);
    finish(world);
}

static void a_cone_is_round_and_twist_is_limited(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        shove_world *world = space();
        double heading = 0.8 * i;
        shove_id id =
            BALL(world, 0.5, .mass = 10, .torque = {3 * cos(heading), 0, 3 * sin(heading)}, .angular_damping = 2);
        shove_id twisted = BALL(world, 0.5, .mass = 10, .position = {5, 0, 0}, .torque = {0, i % 2 ? 3 : -3, 0});
        JOIN(world, .type = SHOVE_BALL, .b = id, .cone = 0.6, .twist = {-0.2, 0.2});
        JOIN(world, .type = SHOVE_BALL, .b = twisted, .cone = 0.6, .twist = {-0.2, 0.4});
        run(world, 120);
        assert_near(acos(dquat_rotate(shove_rotation(world, id), (shove_vec3){0, 1, 0}).y), 0.6, tested->angle);
        assert_near(angle_about(world, twisted, 0, 1, 0), i % 2 ? 0.4 : -0.2, tested->angle);
        finish(world);
    }
}

static void a_wheel_spins_steers_and_rides(void **state) {
    (void)state;
    for (int rigid = 0; rigid < 2; rigid++) {
        shove_world *world = air();
        shove_id wheel = SPAWN(world, .shape = shove_sphere(world, 0.5), .mass = 10);
        shove_id joint = JOIN(world, .type = SHOVE_WHEEL, .b = wheel, .motor = {5, 50}, .spring = {1000, 150, 0},
                              .steering_torque = rigid ? SHOVE_UNSET : 200);
        set(world, joint, "steering", shove_number(0.4));
        run(world, 120);
        assert_at(shove_angular_velocity(world, wheel), 5 * cos(0.4), 0, -5 * sin(0.4), 5 * tested->angle);
        assert_share(height_of(world, wheel), -10 * GRAVITY / 1000, tested->share);
        finish(world);
    }
}

static void a_generic_joint_rules_each_axis(void **state) {
    (void)state;
    shove_world *world = space();
    shove_id id = BALL(world, 0.5, .mass = 10, .force = {20, 20, -20}, .torque = {1, 1, 0});
    shove_joint_def def = SHOVE_JOINT(.type = SHOVE_GENERIC, .b = id);
    def.linear[0].limits = (shove_range){-1, 0.5};
    def.linear[1].limits = def.angular[0].limits = def.angular[2].limits = (shove_range){0, 0};
    def.linear[2].motor = (shove_motor){0.5, 500};
    def.angular[1].limits = (shove_range){-0.1, 0.3};
    made(world, shove_join(world, &def));
    run(world, 120);
    assert_at(shove_position(world, id), 0.5, 0, 1, 0.01);
    assert_at(dquat_rotate(shove_rotation(world, id), (shove_vec3){1, 0, 0}), cos(0.3), 0, -sin(0.3), tested->angle);
    finish(world);
}

static void a_joint_breaks_only_beyond_its_strength(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id id = BALL(world, 0.5, .mass = 10), lever = BALL(world, 0.5, .mass = 10, .position = {5, 0, 0});
    shove_id hook = JOIN(world, .type = SHOVE_BALL, .b = id, .break_force = 150);
    shove_id weld = JOIN(world, .b = lever, .break_torque = 50);
    assert_int_equal(run_counting(world, 60, SHOVE_BREAK), 0);
    set(world, id, "mass", shove_number(20));
    assert_int_equal(run_until(world, 10, SHOVE_BREAK).joint, hook);
    set(world, lever, "torque", shove_vector(0, 70, 0));
    assert_int_equal(run_until(world, 10, SHOVE_BREAK).joint, weld);
    run(world, 30);
    assert_below(height_of(world, id), -1);
    finish(world);
}

static void joined_bodies_collide_only_if_asked(void **state) {
    (void)state;
    for (int collide = 0; collide < 2; collide++) {
        shove_world *world = ground();
        shove_id base = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0});
        shove_id top = BLOCK(world, 0.5, 0.5, 0.5, .position = {0, 1.5, 0});
        JOIN(world, .type = SHOVE_SLIDER, .a = base, .b = top, .collide = collide);
        run(world, 120);
        assert_near(height_of(world, top), collide ? 1.25 : 0.25, 2 * tested->rest);
        finish(world);
    }
}

static void a_joint_follows_a_scripted_body(void **state) {
    (void)state;
    shove_world *world = air();
    shove_id crane = BALL(world, 0.2, .mobility = SHOVE_SCRIPTED), load = BALL(world, 0.5, .position = {0, -2, 0});
    JOIN(world, .type = SHOVE_BALL, .a = crane, .b = load, .anchor = {0, 0, 0});
    run(world, 90);
    assert_ok(shove_set_velocity(world, crane, (shove_vec3){0, 1, 0}));
    run(world, 60);
    assert_at(shove_position(world, load), 0, -1, 0, tested->gap);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_time),
        cmocka_unit_test(a_weld_reports_its_load_from_either_end),
        cmocka_unit_test(welded_bodies_take_a_blow_as_one),
        cmocka_unit_test(unwelded_bodies_go_on_as_they_moved),
        cmocka_unit_test(a_weld_passes_on_the_share_of_a_push_that_lies_beyond_it),
        cmocka_unit_test(a_hinge_has_limits_and_a_motor),
        cmocka_unit_test(a_hinge_counts_its_turns),
        cmocka_unit_test(springs_follow_hooke),
        cmocka_unit_test(a_damper_pulls_towards_its_own_speed),
        cmocka_unit_test(a_slider_lifts_only_what_its_motor_can),
        cmocka_unit_test(a_rope_goes_slack_and_a_rod_does_not),
        cmocka_unit_test(a_cone_is_round_and_twist_is_limited),
        cmocka_unit_test(a_wheel_spins_steers_and_rides),
        cmocka_unit_test(a_generic_joint_rules_each_axis),
        cmocka_unit_test(a_joint_breaks_only_beyond_its_strength),
        cmocka_unit_test(joined_bodies_collide_only_if_asked),
        cmocka_unit_test(a_joint_follows_a_scripted_body),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
