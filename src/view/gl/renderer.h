/* What the view keeps on the GPU, and its draw calls. */
#ifndef SHOVE_VIEW_GL_RENDERER_H
#define SHOVE_VIEW_GL_RENDERER_H

#include "view/gl/programs.h"
#include "view/gl/targets.h"
#include "view/scene/scene.h"

enum { BUFFER_UNIFORMS, BUFFER_INSTANCES, BUFFER_LINES, BUFFER_LINES_ON_TOP, BUFFER_COUNT };
enum { ARRAY_EMPTY, ARRAY_LINES, ARRAY_COUNT };

typedef struct renderer {
    const scene *scene;
    programs programs;
    targets targets;
    GLuint buffers[BUFFER_COUNT], arrays[ARRAY_COUNT];
    view_statistics statistics;
} renderer;

/* Starts a zeroed renderer on the scene that it will draw. False if the driver refuses a shader. Release it either
 * way. */
bool renderer_init(renderer *self, const scene *drawn);
void renderer_release(renderer *self);
/* Takes a mesh off the GPU. It is uploaded when it is first drawn. */
void renderer_unload_mesh(render_mesh *it);

/* Each draw call goes through one of these, which count it. */
void draw_layer(renderer *self, layer which);
void draw_lines(renderer *self, bool on_top, bool hidden_part);
void draw_full_screen(renderer *self, program_kind kind, int permutation);

#endif
