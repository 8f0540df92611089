/* Distance joints, drawn as what they act like: a rope, a spring or a rod. */
#ifndef SHOVE_VIEW_SCENE_ROPES_H
#define SHOVE_VIEW_SCENE_ROPES_H

#include "view/scene/scene.h"

/* A failure is noted in the scene's `failed`. */
void gather_ropes(scene *self, shove_world *world);

#endif
