/* What a shape is made from, and the limits on that. */
#ifndef SHOVE_GEOMETRY_DEF_H
#define SHOVE_GEOMETRY_DEF_H

#include "geometry/error.h"
#include "geometry/part.h"

/* Metres. Sizes and radii lie between these two, before and after scaling; coordinates are within SHAPE_MAX_SIZE of the
 * shape's origin. */
#define SHAPE_MIN_SIZE 1e-4
#define SHAPE_MAX_SIZE 1e5
/* The thickness that gives an open mesh its volume, in metres. */
#define SHAPE_SHELL_THICKNESS 0.01

enum {
    SHAPE_MAX_DEPTH = 32,          /* compounds within compounds */
    SHAPE_MAX_PARTS = 1 << 16,     /* after flattening */
    SHAPE_MAX_POINTS = 1 << 24,    /* of a hull, and vertices of a mesh */
    SHAPE_MAX_TRIANGLES = 1 << 24, /* a heightfield has two to a cell */
};

/* Each primitive is centred on the middle of its bounds, except that a capsule's origin is midway between the centres
 * of its caps. Round ones have their axis along Y. */
typedef enum shape_kind {
    SHAPE_SPHERE,      /* radius */
    SHAPE_CAPSULE,     /* radius, height between the caps' centres (may be 0), radius_top if tapered */
    SHAPE_BOX,         /* size */
    SHAPE_WEDGE,       /* size: half a box, with its bottom and its -Z face whole; the slope falls towards +Z */
    SHAPE_CYLINDER,    /* radius, height, radius_top if tapered (may be 0) */
    SHAPE_CONE,        /* radius, height; the tip is at +Y */
    SHAPE_HULL,        /* points */
    SHAPE_MESH,        /* points, triangles */
    SHAPE_HEIGHTFIELD, /* heights, columns, rows, and size.x and size.z, the whole grid's extent about the origin */
    SHAPE_COMPOUND,    /* children */
    SHAPE_SOLID,       /* solid; made by shape_from_solid alone */
    SHAPE_SCALED,      /* base, scale */
} shape_kind;

typedef struct shape_child {
    const shove_shape *shape;
    shove_pose pose; /* the rotation is brought to unit length */
} shape_child;

/* A kind reads only the fields named beside it. */
typedef struct shape_def {
    shape_kind kind;
    dvec3 size; /* full edge lengths */
    double radius, height;
    bool tapered;
    double radius_top;
    const dvec3 *points;
    size_t point_count;
    const uint32_t *triangles; /* three indices into `points` each */
    size_t triangle_count;
    const double *heights; /* heights[row * columns + column]; columns run along +X and rows along +Z */
    size_t columns, rows;
    const shape_child *children;
    size_t child_count;
    const cell_set *solid;
    const shove_shape *base;
    dvec3 scale; /* each above 0, along the base's own axes */
} shape_def;

/* Checks all that can be checked without building the shape. */
shove_status shape_check_def(const shape_def *def, shape_error *error);

/* The vertices of a mesh or a heightfield. */
size_t mesh_def_point_count(const shape_def *def);
dvec3 mesh_def_point(const shape_def *def, size_t index);
/* 0 for any other kind. */
size_t mesh_def_triangle_count(const shape_def *def);

#endif
