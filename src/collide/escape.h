/* Depenetration: the straight path that ends an overlap between two sets of parts, which need not be convex. Nothing
 * allocates. */
#ifndef SHOVE_COLLIDE_ESCAPE_H
#define SHOVE_COLLIDE_ESCAPE_H

#include "base/math/affine.h"
#include "geometry/part.h"

/* Both sets are placed in one frame, whose origin is the movers' centre. */
typedef struct posed_part {
    const shape_part *shape;
    transform pose;
    uint32_t id; /* the caller's */
} posed_part;

/* Return false to end the search. */
typedef bool posed_visitor(void *context, const posed_part *part);
/* Visits at least the parts whose bounds meet the box, in a repeatable order. */
typedef void part_search(void *context, aabb box, posed_visitor *visit, void *visit_context);

/* For a search that finds a dynamic mesh, which counts as its pieces: its triangles would all seem clear of a sheet
 * that runs through their corners. Visits the pieces that may meet the box, and returns false if the visitor did. */
bool escape_visit_pieces(const posed_part *whole, aabb box, posed_visitor *visit, void *context);

typedef struct escape_problem {
    void *context;
    part_search *movers, *obstacles;
    bool (*collide)(void *context, uint32_t mover, uint32_t obstacle);
    aabb bounds;                    /* of all the movers */
    double tolerance;               /* m: a shallower overlap blocks nothing */
    double reach, near, most_depth; /* m: see ESCAPE_SLIDES */
    bool solid_below;               /* all that is under a heightfield counts as in it */
    bool solids_have_sides;         /* `keeps_side` holds for convex obstacles too */
    uint64_t work, most_work;       /* in units of about 10 ns */
} escape_problem;

/* What a path may pass through. */
typedef enum escape_freedom {
    ESCAPE_SLIDES,   /* up to `near`, anything; then up to `reach`, no overlap that is deeper than `most_depth` */
    ESCAPE_RETREATS, /* no overlap gets deeper, and none begins */
    ESCAPE_PASSES,   /* anything */
} escape_freedom;

typedef struct escape_path {
    dvec3 direction; /* unit */
    double weight;   /* its cost is this times its distance */
    escape_freedom freedom;
    bool keeps_side; /* the centre may cross no mesh */
    bool on_sheet;   /* it has just left a triangle, at `exit` */
    vec3 exit;
    double distance; /* m. Start it at 0 */
} escape_path;

static inline bool escape_is_spent(const escape_problem *problem) { return problem->work > problem->most_work; }

/* m: the deepest overlap of any two pieces, where the movers stand. */
double escape_depth(escape_problem *problem);

/* Of the paths along which the movers first come clear of the obstacles, the one that costs least, and the earlier of
 * two alike. Null if there is none, or if the work is spent. */
const escape_path *escape_find(escape_problem *problem, escape_path *paths, uint32_t count);

/* A path's weight where up is preferred, from the sine at which it rises: 1 for up, 2 for level and 4 for down. */
static inline double escape_weight_upward(double rise) { return 2 - 1.5 * rise + 0.5 * rise * rise; }

/* Cosines. A contact's normal opposes a path from 12 degrees past square, and leads along it within 26 degrees. */
#define ESCAPE_OPPOSING (-0.2)
#define ESCAPE_LEADING 0.9
/* A sine. A path that falls by over 3 degrees leads down; a level one may be tilted as much as its body. */
#define ESCAPE_DOWNWARD (-0.05)

#endif
