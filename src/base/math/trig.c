#include "base/math/trig.h"

#include <math.h>

/* Taylor's series, for angles within a quarter turn of zero. */
static double small_sin(double angle) {
    double squared = angle * angle, sum = 1;
    for (int k = 20; k >= 2; k -= 2)
        sum = 1 - sum * squared / (k * (k + 1));
    return angle * sum;
}

double trig_sin(double angle) {
    double half_turns = floor(angle / PI + 0.5);
    double sine = small_sin(angle - half_turns * PI);
    return half_turns == 2 * floor(half_turns / 2) ? sine : -sine;
}

double trig_cos(double angle) { return trig_sin(PI / 2 - fabs(angle)); }

/* For slopes from 0 to 1. Halving the angle twice brings the slope under 0.2, where the series is short. */
static double small_atan(double slope) {
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    double squared = slope * slope, sum = 0;
    for (int k = 21; k >= 1; k -= 2)
        sum = 1.0 / k - sum * squared;
    return 4 * slope * sum;
}

double trig_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0)
        return 0;
    double angle = rise <= run ? small_atan(rise / run) : PI / 2 - small_atan(run / rise);
    if (x < 0)
        angle = PI - angle;
    return y < 0 ? -angle : angle;
}

/* Measuring from the nearer of 0 and 45 degrees brings the slope under 0.42. */
float trig_atan2f(float y, float x) {
    float rise = fabsf(y), run = fabsf(x), low = rise < run ? rise : run, high = rise < run ? run : rise;
    if (high == 0)
        return 0;
    int steep = low > 0.41421356f * high;
    float slope = steep ? (low - high) / (low + high) : low / high, s2 = slope * slope, s4 = s2 * s2;
    float sum =
        (1 - s2 / 3) + s4 * ((1.0f / 5 - s2 * (1.0f / 7)) + s4 * ((1.0f / 9 - s2 * (1.0f / 11)) + s4 * (1.0f / 13)));
    float angle = slope * sum + (steep ? (float)(PI / 4) : 0);
    angle = rise > run ? (float)(PI / 2) - angle : angle;
    angle = x < 0 ? (float)PI - angle : angle;
    return y < 0 ? -angle : angle;
}
