/* Bringing any closed shape into the frame of an operation, as polytopes. */
#ifndef SHOVE_GEOMETRY_SOLID_OPERAND_OPERAND_H
#define SHOVE_GEOMETRY_SOLID_OPERAND_OPERAND_H

#include "geometry/solid/solid.h"

typedef struct known_plane {
    plane plane;
    dvec3 unit;
    double height; /* of the anchor above it */
    uint32_t next; /* in its bucket, from 1 */
} known_plane;

/* Rounds planes to integers. One that stays within `tolerance` of a known plane, out to `radius` from `anchor`, becomes
 * that plane: so faces that were meant to be flush are flush, whatever rounding their poses have had. */
typedef struct snapper {
    workshop *shop;
    dvec3 anchor;
    double radius, tolerance;
    ARRAY(known_plane) planes;
    uint32_t given_count; /* the first so many came from `snap_offer` */
    uint32_t *buckets;
} snapper;

/* `metre` is as in a solid_task. */
snapper snap_start(workshop *shop, aabb region, double metre);
/* All offers come before the first rounding. */
void snap_offer(snapper *self, const plane *known);
plane snap_plane(snapper *self, dvec3 direction, dvec3 point);

/* One part of an operand on its way in. */
typedef struct intake {
    workshop *shop;
    snapper *snap;
    affine_map map; /* from its leaf's frame */
    linear_map normal_map;
    aabb window; /* what lies beyond this does not matter */
    solid_matter matter;
    polytope_list *made;
} intake;

aabb bounds_mapped(aabb bounds, const affine_map *map);
/* A box around these bounds of the leaf, within the window. Null if there is none. */
polytope *intake_start(const intake *self, aabb bounds);
/* The plane and the point are in the leaf's frame. It uses up `form`, which may be null. */
polytope *intake_clip(const intake *self, polytope *form, dvec3 direction, dvec3 point, solid_color color);

polytope *intake_round(const intake *self, const shove_shape *leaf);
void intake_mesh(const intake *part, const shove_shape *leaf);

/* Refuses an operand that is not closed. `name` is for the message. */
bool operand_check(workshop *shop, const solid_operand *operand, const char *name);
/* The polytopes are lent, and may overlap. */
polytope_list operand_polytopes(snapper *snap, const solid_operand *operand, aabb window);

#endif
