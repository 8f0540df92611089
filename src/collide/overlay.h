/* Where two polyhedra face each other, however many faces that takes.
 *
 * Seen along the normal, the gap between them is convex and piecewise linear. So its corners say all there is to say,
 * and each is a vertex of one over the other, or a crossing of two edges. If the two overlap, one corner is as deep as
 * the overlap. */
#ifndef SHOVE_COLLIDE_OVERLAY_H
#define SHOVE_COLLIDE_OVERLAY_H

#include "collide/patch.h"

/* A hull, as seen from another's frame. */
typedef struct placed_hull {
    const hull *solid;
    mat3 turn;
    vec3 position;
} placed_hull;

static inline vec3 placed_point(const placed_hull *placed, vec3 point) {
    return vec3_add(placed->position, mat3_apply(&placed->turn, point));
}

enum { OVERLAY_POINTS = 2 * HULL_MAX_VERTICES, OVERLAY_POLYGON_CORNERS = 16 };

/* Set `normal`, which is unit and runs from a to b, and `limit`, the greatest separation that gives a point. */
typedef struct overlay {
    vec3 normal;
    float limit;
    uint32_t count;
    contact_point points[OVERLAY_POINTS]; /* on b. When they fill this, they are reduced to a patch's */
} overlay;

/* Both work in a's frame, and fill `count` and `points`. */
void overlay_hulls(const hull *a, const placed_hull *b, overlay *result);
/* b is a flat convex polygon that runs either way round, or a segment. */
void overlay_polygon(const hull *a, const vec3 *corners, uint32_t count, overlay *result);
/* Adds a point, if it is within the limit. */
void overlay_add(overlay *result, vec3 on_b, float separation);

/* Whether the hull, if it rocked a little about a unit direction, could come to rest on more than the given face, or
 * than ONE_EDGE. It looks about `reach` below its top. */
#define ONE_EDGE UINT32_MAX
bool rests_on_more(const hull *solid, vec3 direction, float reach, uint32_t face);

/* Whether a hull that may sink by `depth` within the step could bury its core. It could then slap down on any of its
 * vertices, so one face will not do. Parts at rest stay under 8 mm, which is twice their least margin. */
static inline bool may_plunge(const shape_part *part, float depth) {
    return part->kind == PART_HULL && depth > maxf(part->core_radius, 8e-3f);
}

#endif
