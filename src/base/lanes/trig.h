/* Trigonometry for each lane, from plain arithmetic, so that it has the same bits everywhere. */
#ifndef SHOVE_BASE_LANES_TRIG_H
#define SHOVE_BASE_LANES_TRIG_H

#include "base/lanes/lanes.h"
#include "base/math/trig.h"

/* Measuring from the nearer of 0 and 45 degrees brings the slope under 0.42, where seven terms of the series do. */
KERNEL wide wide_atan2(wide y, wide x) {
    wide rise = wide_abs(y), run = wide_abs(x), low = wide_min(rise, run), high = wide_max(rise, run);
    mask steep = less(0.41421356f * high, low);
    wide slope = (low - only(steep, high)) / wide_max(high + only(steep, low), splat(1e-30f));
    wide s2 = slope * slope, s4 = s2 * s2;
    wide sum = (1 - s2 * (1.0f / 3)) +
               s4 * ((1.0f / 5 - s2 * (1.0f / 7)) + s4 * ((1.0f / 9 - s2 * (1.0f / 11)) + s4 * (1.0f / 13)));
    wide angle = slope * sum + only(steep, splat((float)(PI / 4)));
    angle = choose(less(run, rise), (float)(PI / 2) - angle, angle);
    angle = choose(negative(x), (float)PI - angle, angle);
    return choose(negative(y), -angle, angle);
}

#endif
