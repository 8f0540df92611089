/* The passes of a frame: shadow maps, opaque things, the sky, ambient occlusion, transparent things, lines, and the
 * copy to the output. */
#ifndef SHOVE_VIEW_GL_PASSES_H
#define SHOVE_VIEW_GL_PASSES_H

#include "view/gl/renderer.h"

/* The targets must fit the scene. The picture ends in the framebuffer `output`. */
void passes_draw(renderer *self, const view_frame *frame, GLuint output);

#endif
