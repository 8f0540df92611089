/* A bearing area is the points of contact that share a normal and another body. */
#ifndef SHOVE_NATIVE_LOADS_BEARING_H
#define SHOVE_NATIVE_LOADS_BEARING_H

#include "physics/native/assembly/state.h"

typedef struct bearing_area {
    pressure_point *first, *end;
    dvec3 center, axes[2]; /* of pressure, and across the normal */
} bearing_area;

/* 1, and the point's two coordinates from the centre. */
static inline dvec3 place_in(const bearing_area *it, const pressure_point *point) {
    dvec3 arm = dvec3_sub(point->point, it->center);
    return (dvec3){1, dvec3_dot(arm, it->axes[0]), dvec3_dot(arm, it->axes[1])};
}

/* Gives the points that touch shares with the sum 1 and their centre the bearing area's: their bases, plus a linear
 * pressure, and none negative. Returns whether that could be done. */
bool bearing_fit(const bearing_area *it);

#endif
