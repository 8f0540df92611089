/* A solid's public description, both ways. */
#ifndef SHOVE_WORLD_SHAPES_SOLIDS_H
#define SHOVE_WORLD_SHAPES_SOLIDS_H

#include "geometry/solid/solid.h"
#include "shove/solids.h"
#include "world/errors.h"
#include "world/shapes/materials.h"

#define NO_MATTER ((solid_matter){SHOVE_UNSET, SHOVE_UNSET, SHOVE_UNSET, 0})

/* An optional colour, in millionths. */
solid_color color_packed(dvec3 color);
dvec3 color_unpacked(solid_color color);
part_material material_of_matter(const solid_matter *matter);

/* Checks the descriptor's cells and faces, and makes them into a solid. Null with the refusal recorded. */
cell_set *solid_from_def(shove_world *world, const shove_shape_def *def);
/* Gives `def` the solid's cells and faces, as one block that starts at `def->cells`. False when out of memory. */
bool solid_describe(const shove_allocator *allocator, const cell_set *source, shove_shape_def *def);

#endif
