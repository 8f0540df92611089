#include "base/math/trig.h"

#include <math.h>

#define LANES 1
#include "base/lanes/trig.h"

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

float trig_atan2f(float y, float x) { return series_atan2(splat(y), splat(x), true)[0]; }
