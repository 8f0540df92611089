/* Linkages whose links all come into one line go on along the branch that they came by. */
#include "support/scene.h"

typedef struct linkage {
    int count;
    double radius, mass, speed; /* of a crank; of the rod; of the motor, or at the start if it has no torque */
    double torque;
    dquat turn;
    shove_id frame, rod, cranks[4];
} linkage;

/* The cranks start upright in the linkage's own axes, 2 radii apart, and at their speed. */
static void build(shove_world *world, linkage *it) {
    double r = it->radius;
    dvec3 axis = dquat_rotate(it->turn, (dvec3){0, 0, 1}), tip = dquat_rotate(it->turn, (dvec3){-it->speed * r, 0, 0});
    it->rod =
        BLOCK(world, 2 * r * (it->count - 0.8), r / 5, r / 5, .rotation = it->turn, .mass = it->mass,
              .position = dquat_rotate(it->turn, (dvec3){(it->count - 1) * r, r, 0}), .velocity = tip, .sensor = true);
    for (int i = 0; i < it->count; i++) {
        dvec3 pivot = dquat_rotate(it->turn, (dvec3){2 * r * i, 0, 0}), up = dquat_rotate(it->turn, (dvec3){0, r, 0});
        it->cranks[i] = BLOCK(world, r / 10, r, r / 10, .position = dvec3_add_scaled(pivot, up, 0.5),
                              .rotation = it->turn, .mass = 2, .velocity = dvec3_scale(tip, 0.5),
                              .angular_velocity = dvec3_scale(axis, it->speed), .sensor = true);
        JOIN(world, .type = SHOVE_HINGE, .a = it->frame, .b = it->cranks[i], .anchor = pivot, .axis = axis,
             .motor = {.speed = it->speed, .max_force = i ? 0 : it->torque});
        JOIN(world, .type = SHOVE_HINGE, .a = it->cranks[i], .b = it->rod, .anchor = dvec3_add(pivot, up),
             .axis = axis);
    }
}

/* The most by which any crank's speed is off in a full turn, as a share. */
static double worst_speed_error(shove_world *world, const linkage *it) {
    double worst = 0;
    for (int step = 0; step < 2 * HALF_TURN / (fabs(it->speed) * STEP); step++) {
        run(world, 1);
        dvec3 base = it->frame ? shove_angular_velocity(world, it->frame) : (dvec3){0, 0, 0};
        for (int i = 0; i < it->count; i++)
            worst =
                fmax(worst, fabs(distance(shove_angular_velocity(world, it->cranks[i]), base) / fabs(it->speed) - 1));
    }
    return worst;
}

TEST(parallel_cranks_turn_evenly_however_slowly) {
    for (int seed = 0; seed < 24; seed++) {
        dice random = {(uint64_t)seed};
        shove_world *world = awake_world(GRAVITY);
        linkage it = {2 + seed % 3, roll_magnitude(&random, 0.1, 2)};
        it.mass = roll_magnitude(&random, 0.5, 200);
        it.speed = roll_magnitude(&random, 0.2, 5) * (seed % 4 ? 1 : -1);
        it.torque = 3 * (it.mass + 4) * GRAVITY * it.radius;
        it.turn = roll_rotation(&random);
        if (seed % 2) {
            it.frame = BLOCK(world, 4, 4, 4, .mass = 1e4, .sensor = true);
            JOIN(world, .type = SHOVE_SLIDER, .b = it.frame, .axis = {1, 0, 0});
        }
        build(world, &it);
        expect_below(worst_speed_error(world, &it), 0.15, "seed %d", seed);
        shove_world_destroy(world);
    }
    finish();
}

TEST(they_keep_their_energy_and_momentum_on_a_free_frame) {
    for (int count = 2; count <= 4; count++) {
        shove_world *world = awake_world(0);
        linkage it = {count, 0.5, 10, 2, 0, {0, 0, 0, 1}};
        it.frame = BLOCK(world, 4, 1, 1, .position = {1, 0, 0}, .mass = 100, .sensor = true);
        build(world, &it);
        totals before = totals_of(world);
        run(world, 600);
        totals after = totals_of(world);
        expect_near(after.kinetic / before.kinetic, 1, 0.01, "%d cranks", count);
        expect_near(after.angular_momentum.z / before.angular_momentum.z, 1, 0.01, "%d cranks", count);
        expect_near(shove_angular_velocity(world, it.rod).z, shove_angular_velocity(world, it.frame).z, 0.05,
                    "%d cranks", count);
        shove_world_destroy(world);
    }
    finish();
}

/* An antiparallelogram: cranks of 1 m, on a frame and a rod of 2 m. With the first upright, the second's pin is at
 * (1.2, -0.6). They turn opposite ways, and each once in a cycle. */
TEST(a_crossed_linkage_stays_crossed) {
    shove_world *world = awake_world(0);
    dvec3 points[4] = {{0, 0, 0}, {0, 1, 0}, {1.2, -0.6, 0}, {2, 0, 0}};
    shove_id last = SHOVE_NO_ID;
    for (int i = 0; i < 3; i++) {
        shove_id link = BLOCK(world, 0.5, 0.5, 0.5, .mass = 2, .sensor = true,
                              .position = dvec3_scale(dvec3_add(points[i], points[i + 1]), 0.5));
        JOIN(world, .type = SHOVE_HINGE, .a = last, .b = link, .anchor = points[i], .axis = {0, 0, 1},
             .motor = {.speed = 2, .max_force = i ? 0 : 1000});
        last = link;
    }
    JOIN(world, .type = SHOVE_HINGE, .b = last, .anchor = points[3], .axis = {0, 0, 1});
    for (int step = 0; step < 400; step++) {
        run(world, 1);
        expect_below(shove_angular_velocity(world, last).z, -0.5, "step %d", step);
    }
    shove_world_destroy(world);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallel_cranks_turn_evenly_however_slowly),
        cmocka_unit_test(they_keep_their_energy_and_momentum_on_a_free_frame),
        cmocka_unit_test(a_crossed_linkage_stays_crossed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
