/* Gathering, culling and batching a frame. */
#ifndef SHOVE_VIEW_SCENE_PREPARE_H
#define SHOVE_VIEW_SCENE_PREPARE_H

#include "view/scene/scene.h"

/* False when out of memory. */
bool scene_prepare(scene *self, shove_world *world, const view_frame *frame);

#endif
