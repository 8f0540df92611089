/* Scenes that have no sound answer still have a finite one. */
#include "physics/native/random_scene.h"

TEST(overlap_motors_and_stiff_springs_never_give_a_nan) {
    for (int seed = 0; seed < SEARCH * 24; seed++) {
        double energy = greatest_energy(random_scene(seed, seed % 2 ? LIKE_SIZES : ALL_SIZES, true, true), 50);
        expect_between(energy, 1, 1e300, "seed %d", seed);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_motors_and_stiff_springs_never_give_a_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
