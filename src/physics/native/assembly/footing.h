/* Footings: the points of contact that share a normal and another body. footing.c fits their pressure, and
 * tributaries.c says where the largest one bears its loads. */
#ifndef SHOVE_NATIVE_ASSEMBLY_FOOTING_H
#define SHOVE_NATIVE_ASSEMBLY_FOOTING_H

#include "physics/native/assembly/loads.h"

typedef struct footing {
    pressure_point *first, *end;
    dvec3 center, axes[2]; /* of pressure, and across the normal */
} footing;

/* 1, and the point's two coordinates from the centre. */
static inline dvec3 place_in(const footing *it, const pressure_point *point) {
    dvec3 arm = dvec3_sub(point->point, it->center);
    return (dvec3){1, dvec3_dot(arm, it->axes[0]), dvec3_dot(arm, it->axes[1])};
}

/* Gives the points that touch shares with the sum 1 and their centre the footing's: their bases, plus a linear
 * pressure, and none negative. Returns whether that could be done. */
bool footing_fit(const footing *it);
/* Sets the points' bases to the shares of `push`, in N, that leave the welds little to carry. The nodes have all their
 * loads but the footing's. False when out of memory. */
bool footing_find_bases(native *self, const footing *it, double push);

#endif
