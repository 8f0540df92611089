/* What `shove render` was asked for. */
#ifndef SHOVE_APP_RENDER_SHOT_H
#define SHOVE_APP_RENDER_SHOT_H

#include "app/command.h"
#include "view/view.h"

typedef struct shot {
    const char *file, *output, *backend;
    long steps, frames, every, threads;
    int width, height;
    bool numbered, fast;
    uint32_t overlays;

    const char *camera; /* the object to look out of */
    const char *target; /* the object to look at */
    bool has_from, has_at;
    shove_vec3 from, at;
    double field_of_view; /* rad; 0 if it was not given */
} shot;

/* Reports wrong usage and returns false. */
bool shot_parse(shot *self, char **arguments);

/* Sets the frame's camera, and what it hides. After the first frame, the camera moves only to follow an object. */
bool shot_aim(const shot *self, shove_world *world, bool first, view_frame *frame, diagnostics *log);

#endif
