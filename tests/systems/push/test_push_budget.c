/* Seeded properties of the fair rules. What a push delivered is read from the target's motion, not from its result. */
#include "edit/chance.h"
#include "systems/push/pushing.h"

enum { SEEDS = 40, PUSHERS = 6 };
#define CRATE_MASS 5000.0

/* Its mass times its change of speed, and the impulse with as much kinetic energy as its spin. It is then stopped. */
static double take_effort(shove_world *world, shove_id crate) {
    double effort =
        CRATE_MASS * (speed_of(world, crate) + dvec3_length(shove_angular_velocity(world, crate)) / sqrt(6));
    assert_ok(shove_set_velocity(world, crate, (shove_vec3){0, 0, 0}));
    assert_ok(shove_set_angular_velocity(world, crate, (shove_vec3){0, 0, 0}));
    return effort;
}

static void no_sequence_delivers_more_than_the_tanks_could_pay_for(void **state) {
    (void)state;
    const char *const owners[] = {"ada", "bob", NULL};
    for (uint64_t start = 1; start <= SEEDS; start++) {
        uint64_t seed = start;
        shove_world *world = weightless_world();
        shove_id crate = CUBE(world, .mass = CRATE_MASS), pushers[PUSHERS];
        double held[PUSHERS], by_pusher[PUSHERS] = {0}, by_owner[COUNT(owners)] = {0}, seconds = 0;
        for (int i = 0; i < PUSHERS; i++) {
            double mass = uniform(&seed, 1, 1500), energy = uniform(&seed, 0, 1);
            pushers[i] = PUSHER(world, .owner = owners[i % 3], .mass = mass, .energy = energy,
                                .position = any_vector(&seed, i < 3 ? 1 : 20));
            held[i] = 10 * mass * energy;
        }
        for (int turn = 0; turn < 300; turn++) {
            int who = (int)uniform(&seed, 0, PUSHERS);
            double action = uniform(&seed, 0, 1), size = pow(10, uniform(&seed, -2, 6));
            if (action < 0.15) {
                run(world, 1);
                seconds += STEP;
            } else if (action < 0.25) {
                set(world, pushers[who], "mass", shove_number(uniform(&seed, 1, 4000)));
            } else {
                shove_vec3 linear = any_vector(&seed, size), angular = any_vector(&seed, action < 0.6 ? 0 : size);
                PUSH(world, pushers[who], crate, .linear = linear, .angular = angular, .local_frame = turn % 2);
                double effort = take_effort(world, crate);
                by_pusher[who] += effort;
                by_owner[who % 3] += effort;
                assert_below(by_pusher[who], (held[who] + 2000 * seconds) * (1 + 1e-5));
                if (owners[who % 3])
                    assert_below(by_owner[who % 3], (5000 + 1000 * seconds) * (1 + 1e-5));
            }
        }
        assert_above(by_owner[0] + by_owner[1], 1000);
        shove_world_destroy(world);
    }
}

/* Pushes the same whole, cut at random into so many pieces; gives the effort delivered and the energy left. */
static double push_in_pieces(uint64_t seed, int pieces, double *energy) {
    shove_world *world = weightless_world();
    double mass = uniform(&seed, 1, 4000), size = pow(10, uniform(&seed, 0, 5));
    shove_vec3 place = any_vector(&seed, 15), linear = any_vector(&seed, size), angular = any_vector(&seed, size);
    shove_id crate = CUBE(world, .mass = CRATE_MASS);
    shove_id pusher = PUSHER(world, .owner = mass > 2500 ? "ada" : NULL, .mass = mass, .position = place);
    double left = 1;
    for (int piece = 1; piece <= pieces; piece++) {
        double share = piece == pieces ? left : left * uniform(&seed, 0, 0.3);
        PUSH(world, pusher, crate, .linear = dvec3_scale(linear, share), .angular = dvec3_scale(angular, share));
        left -= share;
    }
    *energy = energy_of(world, pusher);
    double effort = take_effort(world, crate);
    shove_world_destroy(world);
    return effort;
}

static void splitting_a_push_gains_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        double left_whole = 0, left_split = 0;
        double whole = push_in_pieces(seed * 7919, 1, &left_whole);
        assert_above(whole, 0.1);
        assert_near(push_in_pieces(seed * 7919, 2 + (int)seed, &left_split), whole, 1e-5 * whole);
        assert_near(left_split, left_whole, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sequence_delivers_more_than_the_tanks_could_pay_for),
        cmocka_unit_test(splitting_a_push_gains_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
