/* Trigonometry for each lane, from plain arithmetic, so that it has the same bits everywhere. */
#ifndef SHOVE_BASE_LANES_TRIG_H
#define SHOVE_BASE_LANES_TRIG_H

#include "base/lanes/lanes.h"

/* Within 1e-6. Measuring from the nearer of 0 and 45 degrees brings the slope s under 0.42, where seven terms of s -
 * s^3 / 3 + s^5 / 5 - ... do. `divides` only chooses how the second term is rounded. Each back end's recorded replays
 * depend on its own choice. */
KERNEL wide series_atan2(wide y, wide x, bool divides) {
    const float eighth_turn = 0.785398163f;
    wide rise = wide_abs(y), run = wide_abs(x), low = wide_min(rise, run), high = wide_max(rise, run);
    mask steep = less(0.41421356f * high, low);
    wide slope = (low - only(steep, high)) / wide_max(high + only(steep, low), splat(1e-30f));
    wide s2 = slope * slope, s4 = s2 * s2;
    wide sum = (1 - (divides ? s2 / 3 : s2 * (1.0f / 3))) +
               s4 * ((1.0f / 5 - s2 * (1.0f / 7)) + s4 * ((1.0f / 9 - s2 * (1.0f / 11)) + s4 * (1.0f / 13)));
    wide angle = slope * sum + only(steep, splat(eighth_turn));
    angle = choose(less(run, rise), 2 * eighth_turn - angle, angle);
    angle = choose(negative(x), 4 * eighth_turn - angle, angle);
    return choose(negative(y), -angle, angle);
}

KERNEL wide wide_atan2(wide y, wide x) { return series_atan2(y, x, false); }

#endif
