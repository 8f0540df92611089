/* The render targets that a frame is drawn through. */
#ifndef SHOVE_VIEW_GL_TARGETS_H
#define SHOVE_VIEW_GL_TARGETS_H

#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct target_settings {
    int width, height, samples, shadow_size;
    int occlusion;
} target_settings;

enum { TARGET_RESOLVED, TARGET_MULTISAMPLE, TARGET_SHADOW, TARGET_OCCLUSION, TARGET_BLURRED, TARGET_COUNT };
enum { TEXTURE_COLOR, TEXTURE_DEPTH, TEXTURE_SHADOW, TEXTURE_OCCLUSION, TEXTURE_BLURRED, TEXTURE_COUNT };

/* Zeroed, it has none. */
typedef struct targets {
    target_settings settings;
    GLuint framebuffers[TARGET_COUNT], textures[TEXTURE_COUNT], multisample_buffers[2];
} targets;

/* Makes them afresh if the settings have changed. False if the GPU refuses. */
bool targets_fit(targets *self, target_settings settings);
void targets_release(targets *self);

/* The one in which the scene is drawn. */
static inline GLuint targets_scene(const targets *self) {
    return self->framebuffers[self->settings.samples > 1 ? TARGET_MULTISAMPLE : TARGET_RESOLVED];
}

#endif
