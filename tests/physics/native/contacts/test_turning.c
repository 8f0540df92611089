/* What turns far within a step: gears, tops, wheels, loops and tumbling bodies. */
#include "support/scene.h"

static const dvec3 Z = {0, 0, 1};
enum { MOST_TEETH = 48, TOOTH_RADII = 6, MOST_FACETS = 256 };

static double involute(double angle) { return tan(angle) - angle; }

/* An involute gear about Z, with a pressure angle of 25 degrees and 6% of backlash. A tooth points along `phase`. */
static const shove_shape *gear_shape(shove_world *world, int teeth, double module, double phase) {
    static const double heights[TOOTH_RADII] = {-1.5, -0.7, -0.3, 0.1, 0.5, 0.95};
    double pitch = teeth * module / 2, base = pitch * cos(25 * DEGREES);
    dvec3 points[4 * TOOTH_RADII];
    for (int i = 0; i < 4 * TOOTH_RADII; i++) {
        double r = pitch + module * heights[i / 4];
        double half = 0.94 * HALF_TURN / 2 / teeth + involute(25 * DEGREES) - involute(acos(fmin(base / r, 1)));
        points[i] = (dvec3){r * cos(half), r * sin(i % 2 ? half : -half), module * (i % 4 < 2 ? 1.5 : -1.5)};
    }
    const shove_shape *tooth = shove_hull(world, points, COUNT(points));
    shove_part_def parts[MOST_TEETH + 1];
    for (int i = 0; i < teeth; i++)
        parts[i] = SHOVE_PART(.shape = tooth, .rotation = turn_about(0, 0, 1, phase + 2 * HALF_TURN * i / teeth));
    parts[teeth] = SHOVE_PART(.shape = shove_cylinder(world, pitch - 1.3 * module, 3 * module),
                              .rotation = turn_about(1, 0, 0, HALF_TURN / 2));
    return shove_compound(world, parts, (size_t)teeth + 1);
}

typedef struct gear_pair {
    int teeth[2];
    double module, speed;
} gear_pair;

/* Both turn at speed from the start. The second is braked by `load`, and the first has the torque for that. */
static void add_gears(shove_world *world, gear_pair it, double load, shove_id gears[2], shove_id hinges[2]) {
    for (int i = 0; i < 2; i++) {
        dvec3 place = {i * (it.teeth[0] + it.teeth[1]) * it.module / 2, 0, 0};
        const shove_shape *shape = gear_shape(world, it.teeth[i], it.module, i * (HALF_TURN + HALF_TURN / it.teeth[1]));
        gears[i] = SPAWN(world, .shape = shape, .position = place, .friction = 0,
                         .angular_velocity = {0, 0, i ? -it.speed * it.teeth[0] / it.teeth[1] : it.speed});
        hinges[i] = JOIN(world, .type = SHOVE_HINGE, .b = gears[i], .anchor = place, .axis = Z,
                         .motor = {i ? 0 : it.speed, i ? load : 100 * load});
    }
}

/* A mesh that slipped or jammed would lose a whole tooth, or the motor's speed. */
TEST(gears_keep_their_ratio_under_load) {
    static const gear_pair cases[] = {
        {{12, 24}, 0.04, 15}, {{12, 24}, 0.04, 90}, {{10, 40}, 0.01, 40}, {{40, 40}, 0.05, 12}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = awake_world(0);
        shove_id gears[2], hinges[2];
        add_gears(world, cases[i], 4e7 * pow(cases[i].module, 4), gears, hinges);
        run(world, 20);
        double first = angle_about(shove_rotation(world, gears[0]), Z),
               second = angle_about(shove_rotation(world, gears[1]), Z);
        expect_near(remainder(first - cases[i].speed * 20 * STEP, 2 * HALF_TURN), 0, 0.01 * cases[i].speed, "case %zu",
                    i);
        double wanted = -cases[i].speed * 20 * STEP * cases[i].teeth[0] / cases[i].teeth[1];
        expect_near(remainder(second - wanted, 2 * HALF_TURN) * cases[i].teeth[1] / (2 * HALF_TURN), 0, 0.25,
                    "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(inner_steps_continue_exactly_from_a_snapshot) {
    shove_world *world = awake_world(0);
    shove_id gears[2], hinges[2];
    add_gears(world, (gear_pair){{12, 24}, 0.04, 40}, 50, gears, hinges);
    run(world, 5);
    shove_snapshot *snapshot = shove_snapshot_take(world);
    run(world, 5);
    uint64_t hash = shove_hash(world);
    assert_ok(shove_snapshot_restore(world, snapshot));
    run(world, 5);
    assert_true(shove_hash(world) == hash);
    shove_snapshot_release(world, snapshot);
    shove_world_destroy(world);
}

TEST(a_torque_gives_a_spinning_body_just_its_momentum) {
    static const double spins[] = {8, 25, 60, 200, 900};
    for (size_t i = 0; i < 3 * COUNT(spins); i++) {
        shove_world *world = awake_world(0);
        const shove_shape *shapes[] = {shove_cylinder(world, 0.2, 0.04), shove_box(world, 0.4, 0.05, 0.3),
                                       shove_sphere(world, 0.2)};
        SPAWN(world, .shape = shapes[i % 3], .mass = 5, .angular_velocity = {0, spins[i / 3], 0},
              .torque = {0.2, 0, 0});
        dvec3 before = totals_of(world).angular_momentum;
        run(world, 60);
        expect_below(distance(dvec3_sub(totals_of(world).angular_momentum, before), (dvec3){0.2, 0, 0}), 0.01,
                     "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_blow_on_a_tumbling_plank_keeps_angular_momentum) {
    dice random = {15};
    for (int i = 0; i < 40; i++) {
        shove_world *world = awake_world(0);
        BLOCK(world, 2, 0.3, 0.8, .mass = 10, .velocity = {-1, 0, 0},
              .angular_velocity = dvec3_scale(roll_direction(&random), roll_magnitude(&random, 1, 60)));
        SPAWN(world, .shape = sample_shape(world, i % 2 ? SHOVE_SPHERE : SHOVE_BOX, 0.4), .mass = 5,
              .restitution = i % 3 / 2.0, .position = {-2, roll(&random, -0.3, 0.3), 0.4}, .velocity = {8, 0, 0});
        totals before = totals_of(world);
        run(world, 40);
        totals after = totals_of(world);
        expect_below(distance(after.angular_momentum, before.angular_momentum),
                     0.01 * dvec3_length(before.angular_momentum), "case %d", i);
        expect_below(after.kinetic / before.kinetic, 1.005, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* Without friction it keeps its momentum about the vertical and about its own axis, and so its tilt, but for nodding.
 * That is under 0.02 rad at these spins. */
TEST(a_top_stays_up) {
    static const double spins[] = {100, 300, 800};
    for (size_t i = 0; i < COUNT(spins); i++) {
        shove_world *world = ground_world();
        shove_part_def parts[] = {SHOVE_PART(.shape = shove_cylinder(world, 0.05, 0.01)),
                                  SHOVE_PART(.shape = shove_capsule(world, 0.003, 0.06))};
        dvec3 axis = {0, cos(0.2), sin(0.2)};
        shove_id top =
            SPAWN(world, .shape = shove_compound(world, parts, 2), .friction = 0, .rotation = turn_about(1, 0, 0, 0.2),
                  .position = {0, 0.003 + 0.03 * axis.y, 0}, .angular_velocity = dvec3_scale(axis, spins[i]));
        run(world, 240);
        expect_near(acos(dquat_rotate(shove_rotation(world, top), (dvec3){0, 1, 0}).y), 0.2, 0.025, "%g rad/s",
                    spins[i]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_lone_wheel_rolls_straight) {
    for (int i = 0; i < 3; i++) {
        double radius = 0.33 / (1 + 2 * i), speed = 30.0 / (1 + i);
        shove_world *world = ground_world();
        shove_id wheel = SPAWN(world, .shape = shove_cylinder(world, radius, 0.6 * radius),
                               .position = {-40, radius, 0}, .rotation = turn_about(1, 0, 0, HALF_TURN / 2),
                               .velocity = {speed, 0, 0}, .angular_velocity = {0, 0, -speed / radius});
        run(world, 120);
        expect_below(distance(shove_velocity(world, wheel), (dvec3){speed, 0, 0}), 0.02, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* The inside of a drum about Z, as a mesh or as boxes. The middle of its lowest facet is `radius` under the origin. */
static void add_loop(shove_world *world, double radius, int facets, bool boxes) {
    static dvec3 points[2 * MOST_FACETS];
    static uint32_t triangles[6 * MOST_FACETS];
    double step = 2 * HALF_TURN / facets, corner = radius / cos(step / 2);
    for (int i = 0; i < facets; i++) {
        uint32_t a = 2 * i, b = 2 * ((i + 1) % facets), corners[] = {a, a + 1, b, a + 1, b + 1, b};
        points[a] = (dvec3){corner * sin(step * (i + 0.5)), -corner * cos(step * (i + 0.5)), -1};
        points[a + 1] = (dvec3){points[a].x, points[a].y, 1};
        memcpy(&triangles[6 * i], corners, sizeof corners);
        if (boxes)
            WALL(world, 1.2 * radius * step, 0.2, 2, .rotation = turn_about(0, 0, 1, step * i),
                 .position = {(radius + 0.1) * sin(step * i), -(radius + 0.1) * cos(step * i), 0});
    }
    if (!boxes)
        SPAWN(world, .mobility = SHOVE_ANCHORED,
              .shape = shove_mesh(world, points, 2 * (size_t)facets, triangles, 2 * (size_t)facets));
}

/* Each facet takes the speed that is across it, and leaves the cosine of its angle. */
TEST(a_ball_keeps_its_speed_round_a_loop) {
    static const struct {
        double radius, speed;
        int facets;
    } cases[] = {{1, 10, 256}, {1, 20, 256}, {5, 20, 256}, {2, 10, 64}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        shove_world *world = awake_world(0);
        double radius = cases[i / 2].radius, speed = cases[i / 2].speed, turned = 0, last = 0;
        int facets = cases[i / 2].facets;
        add_loop(world, radius, facets, i % 2);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.1), .position = {0, 0.1 - radius, 0},
                              .velocity = {speed, 0, 0}, .friction = 0);
        for (int step = 0; step < 300 && turned < 2 * HALF_TURN; step++) {
            run(world, 1);
            double now = atan2(shove_position(world, ball).x, -shove_position(world, ball).y);
            turned += remainder(now - last, 2 * HALF_TURN);
            last = now;
        }
        expect_near(speed_of(world, ball) / speed, pow(cos(2 * HALF_TURN / facets), facets), 0.05, "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

/* The ball leaves at twice the speed of the point that strikes it. */
TEST(a_fast_paddle_strikes_a_ball_true) {
    for (int rate = 5; rate < 200; rate *= 3) {
        double spin = rate;
        shove_world *world = awake_world(0);
        BLOCK(world, 2, 0.2, 0.1, .mobility = SHOVE_SCRIPTED, .angular_velocity = {0, spin, 0});
        shove_id ball =
            SPAWN(world, .shape = shove_sphere(world, 0.1), .position = {0, 0, -0.8}, .restitution = 1, .friction = 0);
        run(world, 30);
        expect_near(speed_of(world, ball) / (2 * spin * sqrt(0.8 * 0.8 - 0.15 * 0.15)), 1, 0.02, "%g rad/s", spin);
        shove_world_destroy(world);
    }
    finish();
}

/* The plank's ends sweep through crates in a room that is stopped. It feels nothing of them, and nothing moves them. */
static void a_one_way_plank_spins_through_what_is_stopped(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        shove_world *world = awake_world(0);
        assert_int_equal(shove_interact(world, "plough", NULL, SHOVE_ONE_WAY), SHOVE_OK);
        assert_true(shove_add_room(world, &SHOVE_ROOM(.name = "dark", .min = {0.3, -5, -5}, .max = {5, 5, 5})));
        shove_id crates[3];
        for (int k = 0; k < 3; k++)
            crates[k] = BLOCK(world, 0.3, 0.3, 0.3, .position = {0.8, 0, 0.31 * (k - 1)});
        double spin = 30 + 20 * i;
        shove_id plank = BLOCK(world, 0.05, 2, 1, .class_name = "plough", .watched = true,
                               .angular_velocity = {0, 0, spin}, .restitution = i % 2);
        run(world, 60);
        expect_near(shove_angular_velocity(world, plank).z, spin, 1e-3, "%g rad/s", spin);
        expect_near(speed_of(world, plank), 0, 1e-6, "%g rad/s", spin);
        for (int k = 0; k < 3; k++)
            expect_near(shove_position(world, crates[k]).x, 0.8, 1e-9, "%g rad/s", spin);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gears_keep_their_ratio_under_load),
        cmocka_unit_test(inner_steps_continue_exactly_from_a_snapshot),
        cmocka_unit_test(a_torque_gives_a_spinning_body_just_its_momentum),
        cmocka_unit_test(a_blow_on_a_tumbling_plank_keeps_angular_momentum),
        cmocka_unit_test(a_top_stays_up),
        cmocka_unit_test(a_lone_wheel_rolls_straight),
        cmocka_unit_test(a_ball_keeps_its_speed_round_a_loop),
        cmocka_unit_test(a_fast_paddle_strikes_a_ball_true),
        cmocka_unit_test(a_one_way_plank_spins_through_what_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
