/* Turning one part of an operand into polytopes. */
#ifndef SHOVE_GEOMETRY_SOLID_OPERAND_CONVERTER_H
#define SHOVE_GEOMETRY_SOLID_OPERAND_CONVERTER_H

#include "geometry/shape.h"
#include "geometry/solid/cell_set.h"
#include "geometry/solid/operand/snap.h"

/* The state of one conversion. */
typedef struct converter {
    csg_context *csg;
    snapper *snap;
    affine_map map; /* from its leaf's frame */
    linear_map normal_map;
    aabb window; /* what lies beyond this does not matter */
    solid_matter matter;
    polytope_list *made;
} converter;

aabb bounds_mapped(aabb bounds, const affine_map *map);

/* A box around these bounds of the leaf, within the window. Null if there is none. */
polytope *convert_bounds(const converter *self, aabb bounds);

/* The plane and the point are in the leaf's frame. It uses up `form`, which may be null. */
polytope *convert_face(const converter *self, polytope *form, dvec3 direction, dvec3 point, solid_color color);

/* Each gives the part as one polytope, or null if nothing of it is in the window. */
polytope *convert_polyhedron(const converter *self, const shove_shape *leaf);
polytope *convert_cell(const converter *self, const polytope *cell);
polytope *convert_round(const converter *self, const shove_shape *leaf);
/* Appends to `made`. */
void convert_mesh(const converter *part, const shove_shape *leaf);

#endif
