/* Solids as a world's shapes: their descriptions, and operations on shapes. */
#ifndef SHOVE_WORLD_SHAPES_SOLIDS_H
#define SHOVE_WORLD_SHAPES_SOLIDS_H

#include "geometry/solid/solid.h"
#include "shove/solids.h"
#include "world/shapes/shapes.h"

#define NO_MATTER ((solid_matter){SHOVE_UNSET, SHOVE_UNSET, SHOVE_UNSET, 0})

/* An optional colour, in millionths. */
solid_color color_packed(dvec3 color);
dvec3 color_unpacked(solid_color color);
part_material material_of_matter(const solid_matter *matter);

/* Checks the descriptor's cells and faces, and makes them into a solid. Null with the refusal recorded. */
cell_set *solid_from_def(shove_world *world, const shove_shape_def *def);
/* Gives `def` the solid's cells and faces, as one block that starts at `def->cells`. False when out of memory. */
bool solid_describe(const shove_allocator *allocator, const cell_set *source, shove_shape_def *def);

/* Makes the solid a shape of the world, as `world_shape` does. It becomes the shape's, or is released. */
shove_shape *world_shape_from_solid(shove_world *world, cell_set *made);

#endif
