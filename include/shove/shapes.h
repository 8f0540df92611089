/* Shapes: immutable geometry that any number of one world's objects may share.
 *
 * A shape lasts as long as its world. To free one sooner, release it once for each time that it was made; it goes when
 * no object or compound uses it.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_SHAPES_H
#define SHOVE_SHAPES_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each is centred on the middle of its bounds, and round ones have their axis along Y. */
typedef enum shove_shape_type {
    SHOVE_SPHERE,      /* radius */
    SHOVE_CAPSULE,     /* radius, height between the caps' centres (the origin is midway), radius_top */
    SHOVE_BOX,         /* size */
    SHOVE_WEDGE,       /* size: half a box, with its bottom and its -Z face whole */
    SHOVE_CYLINDER,    /* radius, height, radius_top */
    SHOVE_CONE,        /* radius, height; the tip is at +Y */
    SHOVE_HULL,        /* points, where they are given */
    SHOVE_MESH,        /* points and triangles, where they are given */
    SHOVE_HEIGHTFIELD, /* heights (m), columns, rows; size.x and size.z are the whole grid's extent */
    SHOVE_COMPOUND,    /* parts */
    SHOVE_SOLID,       /* cells and faces, where they are given: what the operations of solids.h make */
} shove_shape_type;

/* One part of a compound. What it leaves out comes from the compound around it, and last from the object. */
typedef struct shove_part_def {
    const shove_shape *shape;
    shove_vec3 position;
    shove_quat rotation;
    shove_vec3 scale;
    double density, friction, restitution; /* optional */
    shove_combine friction_combine, restitution_combine;
    const char *class_name;
    shove_vec3 color; /* optional */
    bool sensor;
} shove_part_def;

#define SHOVE_PART(...) \
    ((shove_part_def){.rotation = {0, 0, 0, 1}, \
                      .scale = {1, 1, 1}, \
                      .density = SHOVE_UNSET, \
                      .friction = SHOVE_UNSET, \
                      .restitution = SHOVE_UNSET, \
                      .color = {SHOVE_UNSET, 0, 0}, \
                      __VA_ARGS__})
size_t shove_part_def_init(shove_part_def *def, size_t size); /* the macro's defaults */

/* A solid is a set of convex cells that do not overlap. A face is the plane with the inside where
 * normal . p <= offset, for p in CENTIMETRES. The normal's largest component is SHOVE_SOLID_NORMAL or minus that, so
 * the offset of a face that lies along the axes is in nanometres. Every offset is exact as a double. */
enum { SHOVE_SOLID_NORMAL = 10000000 };

typedef struct shove_solid_face {
    int32_t normal[3];
    int64_t offset;
    shove_vec3 color; /* optional: in place of its cell's. It is kept to six decimal places */
} shove_solid_face;

/* Each cell takes the next `face_count` of the solid's faces. */
typedef struct shove_solid_cell {
    size_t face_count;
    double density, friction, restitution; /* optional: in place of the object's */
    shove_vec3 color;                      /* optional: for its faces that have none */
} shove_solid_cell;

/* A type reads only the fields named beside it. The arrays are copied. */
typedef struct shove_shape_def {
    shove_shape_type type;
    shove_vec3 size; /* full edge lengths */
    double radius, height;
    double radius_top; /* optional: it tapers */
    const shove_vec3 *points;
    size_t point_count;
    const uint32_t *triangles; /* three indices into `points` each, counter-clockwise */
    size_t triangle_count;
    const double *heights; /* heights[row * columns + column]; columns run along +X and rows along +Z */
    size_t columns, rows;
    const shove_part_def *parts;
    size_t part_count;
    const shove_solid_cell *cells;
    size_t cell_count;
    const shove_solid_face *faces;
    size_t face_count;
} shove_shape_def;

#define SHOVE_SHAPE(...) ((shove_shape_def){.radius_top = SHOVE_UNSET, __VA_ARGS__})
size_t shove_shape_def_init(shove_shape_def *def, size_t size); /* the macro's defaults */

/* Null on failure, as for a size that is not from 1e-4 to 1e5 m. Equal spheres, capsules, boxes, wedges, cylinders and
 * cones are one shape in memory. */
const shove_shape *shove_shape_create(shove_world *world, const shove_shape_def *def);
/* Lets go of it once. SHOVE_INVALID if the caller does not hold it. */
shove_status shove_shape_release(shove_world *world, const shove_shape *shape);

/* Short ways to call `shove_shape_create`, with lengths in metres. Each gives null on failure. */

const shove_shape *shove_sphere(shove_world *world, double radius);                  /* about the origin */
const shove_shape *shove_capsule(shove_world *world, double radius, double height);  /* between the caps' centres */
const shove_shape *shove_box(shove_world *world, double x, double y, double z);      /* full edge lengths */
const shove_shape *shove_wedge(shove_world *world, double x, double y, double z);    /* those of the whole box */
const shove_shape *shove_cylinder(shove_world *world, double radius, double height); /* the height is overall */
const shove_shape *shove_cone(shove_world *world, double radius, double height);     /* the base's radius */
/* The convex hull of the points, which must not all lie in a plane. */
const shove_shape *shove_hull(shove_world *world, const shove_vec3 *points, size_t point_count);
/* Open or closed, with three indices for each triangle, counter-clockwise. */
const shove_shape *shove_mesh(shove_world *world, const shove_vec3 *points, size_t point_count,
                              const uint32_t *triangles, size_t triangle_count);
/* Of 1 to 65,536 parts, which may be compounds themselves. */
const shove_shape *shove_compound(shove_world *world, const shove_part_def *parts, size_t part_count);

/* What the shape was made from, which makes the same shape again, bit for bit. It lasts as long as the shape. Null if
 * the shape is not this world's, or is a scaled one from `shove_collider`. */
const shove_shape_def *shove_shape_describe(shove_world *world, const shove_shape *shape);

/* Holds a shape, such as an object's, until one more `shove_shape_release`. It must be this world's. */
shove_status shove_shape_retain(shove_world *world, const shove_shape *shape);

/* Makes another world's shape in `to`, as `shove_shape_create` would. It only reads `from`, which no thread may change
 * meanwhile. Copies of equal shapes are one shape in memory. */
const shove_shape *shove_shape_copy(shove_world *to, const shove_world *from, const shove_shape *shape);

/* A number that no other shape of this world has had or will have, as a key for caches. It is not simulated state, and
 * differs after a load. 0 if the shape is not this world's. */
uint64_t shove_shape_serial(const shove_world *world, const shove_shape *shape);

/* The corners of a box that holds the shape, along its own axes, in metres. SHOVE_INVALID if the shape is not this
 * world's. */
shove_status shove_shape_bounds(const shove_world *world, const shove_shape *shape, shove_vec3 *min, shove_vec3 *max);

/* What the shape costs to keep and to collide, in constant time. A primitive or a solid's cell counts 1, a hull 1 and 1
 * more for every 16 corners, a mesh or heightfield 1 and 1 more for every 4 triangles, and a compound the sum of its
 * parts. 0 if the shape is not this world's. */
uint64_t shove_shape_complexity(const shove_world *world, const shove_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
