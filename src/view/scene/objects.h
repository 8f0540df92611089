/* Turns a world's objects, and the frame's ghosts, into draw items. */
#ifndef SHOVE_VIEW_SCENE_OBJECTS_H
#define SHOVE_VIEW_SCENE_OBJECTS_H

#include "view/scene/scene.h"

/* A failure is noted in the scene's `failed`. */
void gather_objects(scene *self, shove_world *world, const view_frame *frame);

#endif
