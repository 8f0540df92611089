/* Draws a world with OpenGL 3.3. Every call needs the context in which the view was made to be current. */
#ifndef SHOVE_VIEW_VIEW_H
#define SHOVE_VIEW_VIEW_H

#include "view/frame.h"

typedef struct view view;

/* Null on failure, with the reason in `error`. The context needs no depth buffer or samples of its own. */
view *view_create(char *error, size_t error_size);
void view_destroy(view *self);

/* What suits this driver: less on one that draws in software. */
view_quality view_default_quality(const view *self);

/* Drops what was kept about a world. Call it before drawing another world, or one restored from a snapshot. */
void view_forget(view *self);

/* Fills the framebuffer that is bound, and leaves it bound with a viewport of the whole frame and with the depth test,
 * culling and blending off. Ropes and rods are always drawn. On failure, `view_error` says why. */
bool view_draw(view *self, shove_world *world, const view_frame *frame);
const char *view_error(const view *self);
view_statistics view_last_statistics(const view *self);

#endif
