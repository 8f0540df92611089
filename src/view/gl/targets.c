#include "view/gl/targets.h"

#include "view/scene/shadows.h"

#include <string.h>

static void set_filter(GLenum kind, GLint filter) {
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool is_complete(void) { return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE; }

/* Gives the bound framebuffer a texture. */
static void attach(GLuint texture, GLint format, int width, int height) {
    bool depth = format == GL_DEPTH_COMPONENT24;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    set_filter(GL_TEXTURE_2D, depth ? GL_NEAREST : GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture,
                           0);
}

static bool make_multisample(const targets *self) {
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[TARGET_MULTISAMPLE]);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->multisample_buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, self->settings.samples, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8,
                                         self->settings.width, self->settings.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  self->multisample_buffers[i]);
    }
    return is_complete();
}

/* With no shadows there is still a map of one texel, because the shaders name it. */
static bool make_shadow(const targets *self) {
    int size = self->settings.shadow_size > 0 ? self->settings.shadow_size : 1;
    glBindTexture(GL_TEXTURE_2D_ARRAY, self->textures[TEXTURE_SHADOW]);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, size, size, CASCADES, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    set_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[TARGET_SHADOW]);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->textures[TEXTURE_SHADOW], 0, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return is_complete();
}

static bool make_half_size(const targets *self, int target, int texture, GLint format) {
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[target]);
    attach(self->textures[texture], format, (self->settings.width + 1) / 2, (self->settings.height + 1) / 2);
    return is_complete();
}

bool targets_fit(targets *self, target_settings settings) {
    if (memcmp(&self->settings, &settings, sizeof settings) == 0)
        return true;
    targets_release(self);
    self->settings = settings;
    glGenFramebuffers(TARGET_COUNT, self->framebuffers);
    glGenTextures(TEXTURE_COUNT, self->textures);
    glGenRenderbuffers(2, self->multisample_buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffers[TARGET_RESOLVED]);
    attach(self->textures[TEXTURE_COLOR], GL_RGBA8, settings.width, settings.height);
    attach(self->textures[TEXTURE_DEPTH], GL_DEPTH_COMPONENT24, settings.width, settings.height);
    bool made = is_complete() && make_shadow(self) && (settings.samples < 2 || make_multisample(self)) &&
                (!settings.occlusion || (make_half_size(self, TARGET_OCCLUSION, TEXTURE_OCCLUSION, GL_RG16F) &&
                                         make_half_size(self, TARGET_BLURRED, TEXTURE_BLURRED, GL_R8)));
    if (!made)
        targets_release(self);
    return made;
}

void targets_release(targets *self) {
    glDeleteFramebuffers(TARGET_COUNT, self->framebuffers);
    glDeleteTextures(TEXTURE_COUNT, self->textures);
    glDeleteRenderbuffers(2, self->multisample_buffers);
    *self = (targets){0};
}
