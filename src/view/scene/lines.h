/* Lines: the frame's own, its beams, and the overlays. */
#ifndef SHOVE_VIEW_SCENE_LINES_H
#define SHOVE_VIEW_SCENE_LINES_H

#include "view/scene/scene.h"

/* A failure is noted in the scene's `failed`. */
void gather_lines(scene *self, shove_world *world, const view_frame *frame);

#endif
