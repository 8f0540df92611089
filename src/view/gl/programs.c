#include "view/gl/programs.h"

#include <stdio.h>

static void attach(programs *self, GLuint name, GLenum stage, program_kind kind, int permutation) {
    const char *const sources[PROGRAM_KINDS] = {SHADER_OCCLUSION, SHADER_SHADOW, SHADER_SKY,
                                                SHADER_FXAA,      SHADER_LINE,   SHADER_SURFACE};
    char head[96];
    snprintf(head, sizeof head, "#version 330 core\n#define %s\n#define PERMUTATION %d\n",
             stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", permutation);
    const char *parts[] = {head, SHADER_COMMON, "#line 1\n", sources[kind]};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && !self->error[0])
        glGetShaderInfoLog(shader, sizeof self->error, NULL, self->error);
    glAttachShader(name, shader);
    glDeleteShader(shader);
}

static program build(programs *self, program_kind kind, int permutation) {
    GLuint name = glCreateProgram();
    attach(self, name, GL_VERTEX_SHADER, kind, permutation);
    attach(self, name, GL_FRAGMENT_SHADER, kind, permutation);
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked)
        return (program){name, glGetUniformLocation(name, "variant")};
    if (!self->error[0])
        glGetProgramInfoLog(name, sizeof self->error, NULL, self->error);
    if (!self->error[0])
        snprintf(self->error, sizeof self->error, "no reason given");
    glDeleteProgram(name);
    return (program){0};
}

bool program_use(programs *self, program_kind kind, int permutation, int variant) {
    program *it = &self->all[kind][permutation];
    if (!it->name && !self->error[0])
        *it = build(self, kind, permutation);
    if (!it->name)
        return false;
    glUseProgram(it->name);
    glUniform1i(it->variant, variant);
    return true;
}

void programs_release(programs *self) {
    for (int kind = 0; kind < PROGRAM_KINDS; kind++)
        for (int permutation = 0; permutation < PATTERN_COUNT; permutation++)
            glDeleteProgram(self->all[kind][permutation].name);
}
