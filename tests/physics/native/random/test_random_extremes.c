/* Joints between specks and boulders gain no energy either. */
#include "physics/native/random_scene.h"

TEST(jointed_bodies_of_any_size_gain_no_energy) { expect_no_gain(20, ALL_SIZES, true); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jointed_bodies_of_any_size_gain_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
