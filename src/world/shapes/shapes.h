/* A world's shapes: who holds them, which are shared, and what their parts are made of. */
#ifndef SHOVE_WORLD_SHAPES_SHAPES_H
#define SHOVE_WORLD_SHAPES_SHAPES_H

#include "geometry/build.h"
#include "world/errors.h"
#include "world/shapes/solids.h"

/* Refuses a shape that is not this world's. */
bool check_shape(shove_world *world, const shove_shape *shape);

/* These give a shape with one reference for `shape_release`, or null with the refusal recorded. */
shove_shape *world_shape(shove_world *world, const shove_shape_def *def);
shove_shape *world_shape_scaled(shove_world *world, const shove_shape *base, dvec3 scale);
/* `part` has its centre at `offset`. */
shove_shape *world_shape_offset(shove_world *world, const shove_shape_def *part, dvec3 offset);

/* The solid becomes the shape's, or is released. */
shove_shape *world_shape_from_solid(shove_world *world, cell_set *made);

/* What an unscaled shape was made from, though a solid's arrays may be missing. */
const shove_shape_def *shape_public_def(const shove_shape *shape);
/* The shape that is shared under a key, with no new reference; or null. */
const shove_shape *world_shape_find(const shove_world *world, keymap_key key);
/* Shares a shape that is not yet shared. If memory is short, it just stays unshared. */
void world_shape_share(shove_world *world, const shove_shape *shape, keymap_key key);

/* One for each of the shape's flattened parts; null if none has anything of its own. */
const part_material *shape_materials(const shove_shape *shape);

void world_shapes_release(shove_world *world);

#endif
