/* The shaders, each compiled when it is first used. */
#ifndef SHOVE_VIEW_GL_PROGRAMS_H
#define SHOVE_VIEW_GL_PROGRAMS_H

#include "view/meshes/mesh.h"

#include <epoxy/gl.h>

/* The files of shaders/, which the build turns into text. */
extern const char SHADER_COMMON[], SHADER_OCCLUSION[], SHADER_SHADOW[], SHADER_SKY[], SHADER_FXAA[], SHADER_LINE[],
    SHADER_SURFACE[];

typedef enum program_kind {
    PROGRAM_OCCLUSION,
    PROGRAM_SHADOW,
    PROGRAM_SKY,
    PROGRAM_FXAA,
    PROGRAM_LINE,
    PROGRAM_SURFACE,
    PROGRAM_KINDS,
} program_kind;

typedef struct program {
    GLuint name;
    GLint variant; /* where its uniform of that name is */
} program;

typedef struct programs {
    program all[PROGRAM_KINDS][PATTERN_COUNT];
    char error[400]; /* the driver's words about the first that failed; else empty */
} programs;

/* `permutation` is its PERMUTATION, fixed when it is compiled, and `variant` is a uniform. Its sampler reads texture
 * unit 0, and its block uniform buffer 0. */
bool program_use(programs *self, program_kind kind, int permutation, int variant);
void programs_release(programs *self);

#endif
