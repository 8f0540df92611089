/* Cameras, and choosing one that shows a world well. Nothing here needs an OpenGL context. */
#ifndef SHOVE_VIEW_CAMERA_H
#define SHOVE_VIEW_CAMERA_H

#include "shove/world.h"

typedef struct view_camera {
    shove_pose pose;      /* it looks along its -Z, with +Y up */
    double field_of_view; /* rad, from top to bottom */
} view_camera;

/* Where `view_draw` shows the object, for putting a camera or a beam's end on it. */
shove_pose view_object_pose(shove_world *world, shove_id id, double blend);
/* A sphere that holds what is seen of the object. */
shove_vec3 view_object_middle(shove_world *world, shove_id id);
double view_object_radius(shove_world *world, shove_id id);
view_camera view_look_at(shove_vec3 eye, shove_vec3 target, double field_of_view);
/* A camera that shows what matters in the world, for a picture whose width is `aspect` times its height. */
view_camera view_frame_world(shove_world *world, double aspect);

#endif
