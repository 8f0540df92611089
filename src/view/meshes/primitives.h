/* The meshes of boxes, wedges and round shapes. Round ones have several levels of detail. */
#ifndef SHOVE_VIEW_MESHES_PRIMITIVES_H
#define SHOVE_VIEW_MESHES_PRIMITIVES_H

#include "shove/shapes.h"
#include "view/meshes/mesh.h"

/* Fills a zeroed mesh. False when out of memory. */
bool tessellate_primitive(render_mesh *self, const shove_shape_def *def);

#endif
