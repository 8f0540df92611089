/* Our own trigonometry against the C library's. */
#include "base/math/trig.h"
#include "support/scene.h"

TEST(sine_and_cosine_agree_over_a_few_turns) {
    dice random = {1};
    for (int i = 0; i < 100000; i++) {
        double angle = i <= 64 ? (i - 32) * PI / 8 : roll(&random, -20, 20);
        assert_near(trig_sin(angle), sin(angle), 1e-14);
        assert_near(trig_cos(angle), cos(angle), 1e-14);
    }
}

TEST(their_error_grows_only_in_step_with_the_angle) {
    dice random = {2};
    for (int i = 0; i < 100000; i++) {
        double angle = roll_magnitude(&random, 20, 1e12) * (i % 2 ? 1 : -1);
        assert_near(trig_sin(angle), sin(angle), 1e-15 * fabs(angle));
        assert_near(trig_cos(angle), cos(angle), 1e-15 * fabs(angle));
    }
}

TEST(an_angle_of_zero_is_exact) {
    assert_true(trig_sin(0) == 0);
    assert_true(trig_atan2(0, 1) == 0);
    assert_true(trig_atan2f(0, 1) == 0);
}

TEST(arctangents_agree_in_every_quadrant_and_at_every_scale) {
    dice random = {3};
    for (int i = 0; i < 100000; i++) {
        double scale = roll_magnitude(&random, 1e-15, 1e15), slope = roll_magnitude(&random, 1e-6, 1e6);
        float x = (float)(i & 1 ? scale : -scale), y = (float)(scale * (i & 2 ? slope : -slope));
        double angle = atan2((double)y, (double)x);
        assert_near(trig_atan2(y, x), angle, 1e-14);
        assert_near(trig_atan2f(y, x), angle, 1e-6);
    }
}

TEST(arctangents_agree_on_the_axes_the_diagonals_and_the_origin) {
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++) {
            assert_near(trig_atan2(y, x), atan2(y, x), 1e-14);
            assert_near(trig_atan2f((float)y, (float)x), atan2(y, x), 1e-6);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_over_a_few_turns),
        cmocka_unit_test(their_error_grows_only_in_step_with_the_angle),
        cmocka_unit_test(an_angle_of_zero_is_exact),
        cmocka_unit_test(arctangents_agree_in_every_quadrant_and_at_every_scale),
        cmocka_unit_test(arctangents_agree_on_the_axes_the_diagonals_and_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
