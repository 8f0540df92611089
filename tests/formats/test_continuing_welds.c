/* Worlds of welded builds, changed at random, go on with the same bits from a save or a snapshot, and stay sound. */
#include "formats/builder.h"
#include "physics/native/random_welder.h"

#ifndef SEEDS
#ifdef SHOVE_SANITIZED
#define SEEDS 2
#else
#define SEEDS 6
#endif
#endif

enum { ROUNDS = 12 };

static bool is_wanted(void *wanted, shove_id id) { return id == *(const shove_id *)wanted; }

/* Casts find each block where it is, and every load is finite. Neither may change what follows. */
static void read_all(shove_world *world, int seed) {
    for (shove_id id = shove_next(world, shove_first(world, SHOVE_KIND_OBJECT)); id; id = shove_next(world, id)) {
        shove_hit hit;
        dvec3 above = dvec3_add(shove_position(world, id), (dvec3){0, 9, 0});
        shove_filter filter = SHOVE_FILTER(.sensors = true, .accept = is_wanted, .context = &id);
        assert_ok(shove_cast_ray(world, above, (dvec3){0, -1, 0}, 9, &filter, &hit));
        expect_between(hit.object == id ? hit.distance : -1, 4, 9, "seed %d", seed);
    }
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id))
        expect_below(dvec3_length(joint_force(world, id)), 1e30, "seed %d", seed);
}

static uint64_t hash_after(shove_world *world, dice random, int turns) {
    weld_for(world, &random, turns);
    return shove_hash(world);
}

TEST(a_save_and_a_snapshot_continue_exactly) {
    scratch_file file = scratch("welds");
    for (int seed = 0; seed < SEEDS; seed++) {
        shove_world *world = floored_world();
        for (int round = 0; round < ROUNDS; round++) {
            dice random = {(uint64_t)(seed * ROUNDS + round)};
            int turns = 10 + roll_index(&random, 40);
            assert_true(shove_save_level(world, file.path, &SHOVE_SAVE(.on_message = fail_on_message)));
            shove_snapshot *snapshot = shove_snapshot_take(world);
            uint64_t hash = hash_after(world, random, turns);
            assert_ok(shove_snapshot_restore(world, snapshot));
            shove_snapshot_release(world, snapshot);
            read_all(world, seed);
            expect_near(hash_after(world, random, turns) == hash, 1, 0, "the snapshot of seed %d, round %d", seed,
                        round);
            shove_world *loaded = shove_load_level(
                file.path, &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 2), .on_message = fail_on_message));
            expect_near(hash_after(loaded, random, turns) == hash, 1, 0, "the save of seed %d, round %d", seed, round);
            shove_world_destroy(loaded);
            expect_below(energy_of(world), 1e30, "seed %d, round %d", seed, round);
        }
        shove_world_destroy(world);
    }
    remove(file.path);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_and_a_snapshot_continue_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
