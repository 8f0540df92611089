/* Random scenes without motors or overlap gain no energy. */
#include "physics/native/random_scene.h"

TEST(loose_bodies_of_like_size_gain_no_energy) { expect_no_gain(60, LIKE_SIZES, false); }
TEST(loose_bodies_of_any_size_gain_no_energy) { expect_no_gain(60, ALL_SIZES, false); }
TEST(jointed_bodies_of_like_size_gain_no_energy) { expect_no_gain(24, LIKE_SIZES, true); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_bodies_of_like_size_gain_no_energy),
        cmocka_unit_test(loose_bodies_of_any_size_gain_no_energy),
        cmocka_unit_test(jointed_bodies_of_like_size_gain_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
