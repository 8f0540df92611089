/* A box cast at a polyhedron, by separating axes. */
#ifndef SHOVE_COLLIDE_QUERIES_BOX_CAST_H
#define SHOVE_COLLIDE_QUERIES_BOX_CAST_H

#include "collide/gjk/convex.h"

typedef enum verdict { VERDICT_MISS, VERDICT_HIT, VERDICT_OPEN } verdict;

/* What `convex_cast` would find, for a box or hull in place and a moving box. It leaves open what single precision
 * cannot settle: shapes of very different sizes, those that barely touch, and most that meet flat on. */
verdict box_cast_at_hull(const convex *target, const convex *box, dvec3 direction, double reach, separation *hit);

#endif
