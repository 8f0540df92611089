/* Trigonometry from + - * / and sqrt alone, so that every platform gives the same bits. */
#ifndef SHOVE_BASE_MATH_TRIG_H
#define SHOVE_BASE_MATH_TRIG_H

#include <math.h>

#define PI 3.14159265358979323846

/* Within 1e-14 for angles of a few turns; the error grows in step with the angle. */
double trig_sin(double angle);
double trig_cos(double angle);
/* From -pi to pi, within 1e-14; 0 at the origin. */
double trig_atan2(double y, double x);
/* The same within 1e-6, and several times faster. */
float trig_atan2f(float y, float x);

/* The same angle, within half a turn of `middle`. */
static inline double angle_near(double angle, double middle) {
    return fabs(angle - middle) <= PI ? angle : angle - 2 * PI * floor((angle - middle) / (2 * PI) + 0.5);
}

#endif
