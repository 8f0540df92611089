/* Noticing a hinge's angles that were typed in degrees. The world and the checker both warn of them. */
#ifndef SHOVE_WORLD_JOINTS_DEGREES_H
#define SHOVE_WORLD_JOINTS_DEGREES_H

#include "shove/joints.h"

#include <math.h>

/* Takes the field's name. */
#define DEGREES_WARNING "\"%s\" is in rad, but looks like degrees; a half turn is 3.14"

/* Nobody asks for 15 or 90 rad, which are no whole number of turns. Nor would they count over ten turns in degrees. */
static inline bool looks_like_degrees(double angle) {
    return fabs(angle) >= 10 && fabs(angle) <= 3600 && fmod(angle, 5) == 0;
}

/* Null if there is none. */
static inline const char *field_in_degrees(const shove_joint_def *def) {
    if (def->type != SHOVE_HINGE)
        return NULL;
    if (looks_like_degrees(def->limits.low) || looks_like_degrees(def->limits.high))
        return "limits";
    return looks_like_degrees(def->spring.target) ? "spring.target" : NULL;
}

#endif
