/* Rounding planes to integers, so that faces which were meant to be flush are flush. */
#ifndef SHOVE_GEOMETRY_SOLID_OPERAND_SNAP_H
#define SHOVE_GEOMETRY_SOLID_OPERAND_SNAP_H

#include "geometry/solid/context.h"
#include "geometry/solid/polytope/plane.h"

typedef struct known_plane {
    plane plane;
    dvec3 unit;
    double height; /* of the anchor above it */
    uint32_t next; /* in its bucket, from 1 */
} known_plane;

/* Rounds planes to integers. One that stays within `tolerance` of a known plane, out to `radius` from `anchor`, becomes
 * that plane: so faces that were meant to be flush are flush, whatever rounding their poses have had. */
typedef struct snapper {
    csg_context *csg;
    dvec3 anchor;
    double radius, tolerance;
    ARRAY(known_plane) planes;
    uint32_t given_count; /* the first so many came from `snap_offer` */
    uint32_t *buckets;
} snapper;

/* `metre` is as in a solid_task. */
snapper snap_start(csg_context *csg, aabb region, double metre);

/* All offers come before the first rounding. */
void snap_offer(snapper *self, const plane *known);

plane snap_plane(snapper *self, dvec3 direction, dvec3 point);

#endif
