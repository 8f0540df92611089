/* Whatever is built from parts and joints gains no energy, stays together and comes to rest, alone or in a crowd. */
#include "physics/native/random_machine.h"

#include <stdlib.h>

enum { WATCHED_STEPS = 240, SETTLING_STEPS = 3600, CROWD = 100, SMALL_PARTS = 20 };
#define MOST_GAIN 0.01 /* a share of its energy */
#define MOST_GAP 0.002 /* m */

static dvec3 place_in_crowd(int i) { return (dvec3){150.0 * (i % 10) - 675, 0, 150.0 * (i / 10 % 10) - 675}; }

static bool damped_ones_sleep(const machine *machines, int count, shove_world *world) {
    for (int i = 0; i < count; i++)
        if (machines[i].kind == MACHINE_DAMPED && !machine_sleeps(&machines[i], world))
            return false;
    return true;
}

/* Builds `count` machines in one world, from seeds that follow one another. Returns the most parts that one has. */
static int try_machines(int first_seed, int count, int most_parts) {
    machine *machines = calloc((size_t)count, sizeof *machines);
    assert_non_null(machines);
    machine_record records[CROWD];
    shove_world *world = machine_yard();
    int largest = 0;
    for (int i = 0; i < count; i++) {
        machine_build(&machines[i], world, (uint64_t)first_seed + (uint64_t)i, most_parts,
                      place_in_crowd(first_seed + i));
        records[i] = machine_record_start(&machines[i], world);
        largest = machines[i].part_count > largest ? machines[i].part_count : largest;
    }
    for (int step = 0; step < WATCHED_STEPS || (step < SETTLING_STEPS && !damped_ones_sleep(machines, count, world));
         step++) {
        run(world, 1);
        for (int i = 0; i < count; i++)
            machine_watch(&machines[i], world, &records[i]);
    }
    for (int i = 0; i < count; i++) {
        expect_below(records[i].gain, MOST_GAIN, "seed %d among %d", first_seed + i, count);
        expect_below(records[i].gap, MOST_GAP, "seed %d among %d", first_seed + i, count);
        expect_near(damped_ones_sleep(&machines[i], 1, world), true, 0, "seed %d among %d", first_seed + i, count);
    }
    shove_world_destroy(world);
    free(machines);
    return largest;
}

TEST(small_machines_behave_alone) {
    for (int seed = 0; seed < CROWD; seed++)
        try_machines(seed, 1, SMALL_PARTS);
    finish();
}

TEST(the_same_machines_behave_as_well_in_a_crowd) {
    try_machines(0, CROWD, SMALL_PARTS);
    finish();
}

TEST(large_machines_behave) {
    int largest = 0;
    for (int seed = 2000; seed < 2020; seed++)
        largest = (int)fmax(largest, try_machines(seed, 1, MOST_PARTS));
    assert_above(largest, 0.75 * MOST_PARTS);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_machines_behave_alone),
        cmocka_unit_test(the_same_machines_behave_as_well_in_a_crowd),
        cmocka_unit_test(large_machines_behave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
