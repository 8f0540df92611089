/* The meshes of hulls, triangle meshes, heightfields and solids. */
#ifndef SHOVE_VIEW_MESHES_SURFACES_H
#define SHOVE_VIEW_MESHES_SURFACES_H

#include "shove/shapes.h"
#include "view/meshes/mesh.h"

/* Fills a zeroed mesh. False when out of memory. */
bool tessellate_surface(render_mesh *self, shove_world *world, const shove_shape *shape);

#endif
