/* What rolls or slides on a surface moves as it would if that were made whole. Real edges stay real. */
#include "physics/native/pavement.h"

#define HERE ((shove_pose){{0, 0, 0}, {0, 0, 0, 1}})
#define TYRE 0.33

static shove_pose at(double x, double y, double z) { return (shove_pose){{x, y, z}, {0, 0, 0, 1}}; }

static shove_world *paved_world(pavement floor, dice *random) {
    shove_world *world = awake_world(GRAVITY);
    dvec3 down = dquat_rotate(floor.frame.rotation, (dvec3){0, -GRAVITY, 0});
    set(world, SHOVE_THE_WORLD, "gravity", shove_vector(down.x, down.y, down.z));
    pave(world, &floor, random);
    return world;
}

/* Runs the world, and returns the object's greatest speed along a direction, either way. */
static double worst_kick(shove_world *world, shove_id id, dvec3 up, int steps) {
    double kick = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        kick = fmax(kick, fabs(dvec3_dot(shove_velocity(world, id), up)));
    }
    return kick;
}

static pavement roll_pavement(dice *random, double least_side) {
    pavement floor = {.columns = 10, .rows = 4, .frame = HERE};
    floor.kind = (tile_kind)roll_index(random, TILE_KINDS);
    floor.bond = (bond)roll_index(random, floor.kind >= SHEETS && floor.kind < MIXED ? DECK : BONDS);
    floor.side = fmax(roll_magnitude(random, 0.3, 8), least_side);
    floor.crack = (const double[]){0, 0, 2e-4, -0.02}[roll_index(random, 4)];
    if (roll_index(random, 2)) {
        floor.frame.position = roll_point(random, 100);
        floor.frame.rotation = roll_rotation(random);
    }
    return floor;
}

/* It crosses squarely, along the middle seam, through a corner, or at any slant. */
static void cross(dice *random, int trial) {
    rider_kind kind = (rider_kind)(trial % RIDER_KINDS);
    double speed = roll_magnitude(random, 1, 60), radius = fmax(roll_magnitude(random, 0.1, 0.6), speed / 100);
    pavement floor = roll_pavement(random, fmax(speed / 8, 2 * radius));
    int course = roll_index(random, 4);
    double heading = course == 2 ? HALF_TURN / 4 : roll(random, -1, 1) * (const double[]){0, 0.01, 0, 0.7}[course];
    double aside = course % 3 ? 0 : roll(random, -0.4, 0.4) * floor.side, lead = speed * STEP * roll(random, 5, 6);
    shove_pose start = {{3 * floor.side - lead * cos(heading), 0, aside + lead * sin(heading)},
                        turn_about(0, 1, 0, heading)};
    shove_world *world = paved_world(floor, random);
    shove_id rider = add_rider(world, kind, radius, speed, pose_mul(floor.frame, start));
    double kick = worst_kick(world, rider, dquat_rotate(floor.frame.rotation, (dvec3){0, 1, 0}), 11);
    expect_below(kick, 0.05, "trial %d: %s at %g m/s on %s of %s", trial, RIDER_NAMES[kind], speed,
                 BOND_NAMES[floor.bond], TILE_NAMES[floor.kind]);
    expect_near(speed_of(world, rider), speed, 0.15, "trial %d", trial);
    shove_world_destroy(world);
}

TEST(no_shape_feels_any_kind_of_seam) {
    dice random = {1};
    for (int trial = 0; trial < 900; trial++)
        cross(&random, trial);
    finish();
}

/* 1,200 kg on springs that hold it where it starts. Returns a front wheel. */
static shove_id add_car(shove_world *world, rider_kind kind, double speed) {
    shove_id car = BLOCK(world, 4, 0.4, 1, .position = {0, 0.55, 0}, .mass = 1200, .velocity = {speed, 0, 0}),
             wheel = 0;
    for (int i = 0; i < 4; i++) {
        wheel = add_rider(world, kind, TYRE, speed, at(i & 2 ? 1.3 : -1.3, 0, i & 1 ? 1.1 : -1.1));
        JOIN(world, .type = SHOVE_WHEEL, .a = car, .b = wheel, .anchor = shove_position(world, wheel),
             .axis = {0, 0, -1}, .limits = {-0.15, 0.15},
             .spring = {.stiffness = 4e4, .damping = 3e3, .target = -300 * GRAVITY / 4e4});
    }
    return wheel;
}

TEST(a_loaded_wheel_feels_no_seam) {
    const double speeds[] = {2, 20, 60};
    dice random = {2};
    for (int i = 0; i < 3 * TILE_KINDS; i++) {
        double speed = speeds[i % 3];
        rider_kind kind = (rider_kind)((i + i / 3) % 3);
        shove_world *world = paved_world((pavement){(tile_kind)(i / 3), ANCHORS, 20, 2, 2.2, 0, HERE}, &random);
        shove_id wheel = add_car(world, kind, speed);
        run(world, 5);
        expect_below(worst_kick(world, wheel, (dvec3){0, 1, 0}, 30), 0.05, "%s on %s at %g m/s", RIDER_NAMES[kind],
                     TILE_NAMES[i / 3], speed);
        expect_near(speed_of(world, wheel), speed, 0.001 * speed, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* Each corner that lands turns the velocity by 2 pi / n, so no kick is above 2 v sin(pi / n). */
TEST(a_many_sided_wheel_feels_only_its_own_corners) {
    enum { SIDES = 48 };
    dvec3 corners[2 * SIDES];
    for (int i = 0; i < 2 * SIDES; i++) {
        double angle = 2 * HALF_TURN * (i % SIDES) / SIDES;
        corners[i] = (dvec3){TYRE * cos(angle), TYRE * sin(angle), i < SIDES ? 0.1 : -0.1};
    }
    dice random = {3};
    for (int i = 0; i < 2 * TILE_KINDS; i++) {
        double speed = i % 2 ? 30 : 8;
        shove_world *world = paved_world((pavement){(tile_kind)(i / 2), ANCHORS, 12, 3, 1.3, 0, HERE}, &random);
        shove_id wheel = SPAWN(world, .shape = shove_hull(world, corners, COUNT(corners)), .position = {-0.15, TYRE, 0},
                               .velocity = {speed, 0, 0}, .angular_velocity = {0, 0, -speed / TYRE});
        expect_below(worst_kick(world, wheel, (dvec3){0, 1, 0}, 24), 1.2 * 2 * speed * sin(HALF_TURN / SIDES),
                     "%s at %g m/s", TILE_NAMES[i / 2], speed);
        shove_world_destroy(world);
    }
    finish();
}

/* It comes down on a seam or near it, at a slant and without friction. */
TEST(what_lands_on_a_seam_neither_sinks_nor_slows) {
    dice random = {4};
    for (int trial = 0; trial < 300; trial++) {
        rider_kind kind = (rider_kind)(trial % RIDER_KINDS);
        pavement floor = {(tile_kind)roll_index(&random, TILE_KINDS), ANCHORS, 4, 2, 4, 0, HERE};
        shove_world *world = paved_world(floor, &random);
        double speed = roll_magnitude(&random, 1, 30), fall = roll(&random, 0.5, 5), time = roll(&random, 1, 2) * STEP;
        shove_pose start = at(roll(&random, -0.1, 0.1) - speed * time, fall * time, roll(&random, -0.3, 0.3));
        shove_id rider = add_rider(world, kind, 0.3, speed, start);
        set(world, rider, "friction", shove_number(0));
        shove_set_velocity(world, rider, (dvec3){speed, -fall, 0});
        for (int step = 0; step < 6; step++) {
            run(world, 1);
            expect_above(shove_position(world, rider).y, 0.29, "trial %d", trial);
        }
        expect_near(shove_velocity(world, rider).x, speed, 0.05, "trial %d: %s on %s", trial, RIDER_NAMES[kind],
                    TILE_NAMES[floor.kind]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_round_lid_in_the_floor_is_no_bump) {
    for (rider_kind kind = 0; kind < RIDER_KINDS; kind++) {
        shove_world *world = ground_world();
        for (int i = 1; i < 5; i++)
            SPAWN(world, .shape = shove_cylinder(world, 0.7, 0.5), .position = {2 * i, -0.25, 0.1 * i},
                  .mobility = SHOVE_ANCHORED);
        shove_id rider = add_rider(world, kind, TYRE, 17, HERE);
        expect_below(worst_kick(world, rider, (dvec3){0, 1, 0}, 32), 0.05, "%s", RIDER_NAMES[kind]);
        shove_world_destroy(world);
    }
    finish();
}

/* The ball touches only the rails' edges, 45 degrees to each side, where they are made of lengths. */
TEST(a_ball_runs_between_rails) {
    dice random = {5};
    for (tile_kind kind = 0; kind < MIXED; kind++) {
        shove_world *world = awake_world(GRAVITY);
        for (int side = -1; side < 2; side += 2)
            pave(world, &(pavement){kind, ANCHORS, 12, 1, 1, 0, at(0, 0, 0.7 * side)}, &random);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, sqrt(0.08)), .position = {-0.4, 0.2, 0},
                              .velocity = {13, 0, 0}, .friction = 0);
        expect_below(worst_kick(world, ball, (dvec3){0, 1, 0}, 45), 0.05, "%s", TILE_NAMES[kind]);
        expect_near(speed_of(world, ball), 13, 0.01, "%s", TILE_NAMES[kind]);
        shove_world_destroy(world);
    }
    finish();
}

/* Past the crest it flies. At the ramp's foot it loses what it had across the ramp, and no more. */
TEST(a_ramp_meets_its_floor_and_its_landing) {
    const double slope = 0.1;
    for (int i = 0; i < 12; i++) {
        shove_world *world = awake_world(0);
        dvec3 corners[6];
        for (int k = 0; k < 6; k++)
            corners[k] = (dvec3){k % 3 ? 4 : 0, k % 3 == 2 ? 4 * slope : 0, k < 3 ? 2 : -2};
        FLOOR(world, .name = "floor");
        SPAWN(world, .shape = shove_hull(world, corners, 6), .mobility = SHOVE_ANCHORED);
        WALL(world, 4, 1, 4, .position = {6, 4 * slope - 0.5, 0});
        shove_id rider = add_rider(world, (rider_kind)(i % 3), TYRE, 12, at(-1 - 0.017 * i, 0, 0));
        set(world, rider, "friction", shove_number(0));
        run(world, 35);
        double along = 12 / (1 + slope * slope);
        expect_below(distance(shove_velocity(world, rider), (dvec3){along, along * slope, 0}), 0.2, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

/* Without friction, the speed along the edge's normal is lost; that leans by acos(1 - h / r). The slower kick is
 * first seen after up to a step of falling, which takes a third of it. */
TEST(a_step_of_a_few_millimetres_kicks) {
    const double rise = 0.004, cosine = 1 - rise / TYRE;
    dice random = {6};
    for (int i = 0; i < 6 * MIXED; i++) {
        tile_kind kind = (tile_kind)(i / 6);
        double speed = i % 2 ? 20 : 3;
        shove_world *world = paved_world((pavement){kind, ANCHORS, 1, 1, 8, 0, HERE}, &random);
        pave(world, &(pavement){kind, ANCHORS, 1, 1, 8, 0, at(8, rise, 0)}, &random);
        shove_id rider = add_rider(world, (rider_kind)(i % 3), TYRE, speed, at(-speed * 5.4 * STEP, 0, 0.5));
        set(world, rider, "friction", shove_number(0));
        double kick = worst_kick(world, rider, (dvec3){0, 1, 0}, 8) / (speed * cosine * sqrt(1 - cosine * cosine));
        expect_between(kick, 0.6, 1.2, "%s on %s at %g m/s", RIDER_NAMES[i % 3], TILE_NAMES[kind], speed);
        shove_world_destroy(world);
    }
    finish();
}

/* The next tile is missing, or 4 cm away, or lets the ball through. */
TEST(a_ball_finds_a_ledge_and_a_gap) {
    dice random = {7};
    for (int i = 0; i < 3 * MIXED; i++) {
        tile_kind kind = (tile_kind)(i / 3);
        shove_world *world = paved_world((pavement){kind, ANCHORS, 1, 1, 4, 0, HERE}, &random);
        if (i % 3)
            WALL(world, 4, 1, 4, .position = {i % 3 == 1 ? 2.04 : 2, -0.5, 0}, .sensor = i % 3 == 2);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.5), .position = {0.004, 0.5, 0.3});
        run(world, 150);
        if (i % 3 == 1)
            expect_near(shove_position(world, ball).x, 0.02, 0.005, "%s", TILE_NAMES[kind]);
        else
            expect_below(shove_position(world, ball).y, 0, "%s, case %d", TILE_NAMES[kind], i % 3);
        shove_world_destroy(world);
    }
    finish();
}

/* The wall stands on a seam, and a cone touches it only where the floor is. */
TEST(the_foot_of_a_wall_stops_a_rim) {
    dice random = {8};
    for (int i = 0; i < 2 * MIXED; i++) {
        shove_world *world = paved_world((pavement){(tile_kind)(i / 2), ANCHORS, 2, 2, 4, 0, HERE}, &random);
        SPAWN(world, .shape = i % 2 ? cube_mesh(world, 1, false) : shove_box(world, 1, 1, 1), .position = {0.5, 0.5, 0},
              .mobility = SHOVE_ANCHORED);
        shove_id cone = SPAWN(world, .shape = shove_cone(world, 0.4, 0.1), .position = {-1, 0.05, 0},
                              .velocity = {1, 0, 0}, .friction = 0);
        run(world, 60);
        expect_below(shove_position(world, cone).x, -0.39, "%s, wall %d", TILE_NAMES[i / 2], i % 2);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shape_feels_any_kind_of_seam),
        cmocka_unit_test(a_loaded_wheel_feels_no_seam),
        cmocka_unit_test(a_many_sided_wheel_feels_only_its_own_corners),
        cmocka_unit_test(what_lands_on_a_seam_neither_sinks_nor_slows),
        cmocka_unit_test(a_round_lid_in_the_floor_is_no_bump),
        cmocka_unit_test(a_ball_runs_between_rails),
        cmocka_unit_test(a_ramp_meets_its_floor_and_its_landing),
        cmocka_unit_test(a_step_of_a_few_millimetres_kicks),
        cmocka_unit_test(a_ball_finds_a_ledge_and_a_gap),
        cmocka_unit_test(the_foot_of_a_wall_stops_a_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
