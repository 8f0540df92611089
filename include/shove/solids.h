/* Constructive solid geometry, and the surfaces of shapes. docs/solids.md has the rules and the limits.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_SOLIDS_H
#define SHOVE_SOLIDS_H

#include "shove/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shove_solid_operation {
    SHOVE_SUBTRACT,  /* what is in a and not in b */
    SHOVE_UNITE,     /* what is in either */
    SHOVE_INTERSECT, /* what is in both */
} shove_solid_operation;

typedef struct shove_pieces {
    const shove_id *ids; /* largest first; the first is `a` itself */
    size_t count;        /* 0 if nothing is left, and then `a` is removed */
    double work;         /* what was charged to the owner's SHOVE_METER_SOLID_WORK */
} shove_pieces;

/* Combines two objects where they stand, for an owner (null: the level), who must be able to edit both. It uses up `b`.
 * Each piece that comes apart becomes a new object with a's attributes and the velocity that it had. The joints and
 * riders of `a`, and in a union those of `b`, go to the piece that holds their anchor.
 *
 * The result lasts until the next of these calls. Null if the operation is refused, and then nothing has changed but
 * the owner's allowance of work. */
const shove_pieces *shove_combine_objects(shove_world *world, const char *owner, shove_solid_operation operation,
                                          shove_id a, shove_id b);

/* The same with a bare shape for `b`, which is placed in the world as a part is in a compound. */
const shove_pieces *shove_combine_with_part(shove_world *world, const char *owner, shove_solid_operation operation,
                                            shove_id a, const shove_part_def *b);

/* Short ways to call `shove_combine_objects` for the level. */

const shove_pieces *shove_subtract(shove_world *world, shove_id a, shove_id b);  /* SHOVE_SUBTRACT */
const shove_pieces *shove_unite(shove_world *world, shove_id a, shove_id b);     /* SHOVE_UNITE */
const shove_pieces *shove_intersect(shove_world *world, shove_id a, shove_id b); /* SHOVE_INTERSECT */

/* Combines two shapes into one, which the caller holds as if it had created it. `b` is placed in a's frame as a part of
 * a compound would be, and brings its colour and, to a union, its density, friction and restitution. Pieces that come
 * apart stay in the one shape. `*result` is null if nothing is left, and is `a` if nothing changed. */
shove_status shove_combine_shapes(shove_world *world, shove_solid_operation operation, const shove_shape *a,
                                  const shove_part_def *b, const shove_shape **result);

typedef struct shove_skin_triangle {
    uint32_t corners[3]; /* indices into `points`, counter-clockwise from outside */
    uint32_t part;       /* as events and casts number them */
    float normals[3][3]; /* unit, at each corner: smooth on round shapes, else the triangle's own */
    float color[3];      /* if `colored`: that of its part or its face, in place of the object's */
    bool colored;
    bool sensor; /* its part is a sensor */
} shove_skin_triangle;

/* A shape's surface. Triangles that meet share their points. */
typedef struct shove_skin {
    const shove_vec3 *points;
    size_t point_count;
    const shove_skin_triangle *triangles;
    size_t triangle_count;
    bool closed; /* false if the shape has an open mesh or a heightfield in it */
} shove_skin;

/* Triangles for drawing or exporting any shape, a collider too, in the shape's frame. A solid's are watertight, with no
 * T-junctions and no inner faces. Each part of a compound has its own surface. `sides` is how many a circle gets: from
 * 4 to 1024, rounded up to a multiple of 4, or 0 for 32.
 *
 * The skin is the caller's. It may outlive the shape and the world, though not the world's allocator. Null on failure.
 */
const shove_skin *shove_shape_surface(shove_world *world, const shove_shape *shape, int sides);
/* Frees it. Null does nothing. */
void shove_skin_release(const shove_skin *skin);

#ifdef __cplusplus
}
#endif

#endif
