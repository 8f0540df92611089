#include "base/platform/platform.h"
#include "view/passes.h"

#include <stdio.h>
#include <string.h>

/* What has not been drawn for this many frames is freed. */
enum { KEEP_FRAMES = 64 };

static bool draws_in_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "SWR"};
    for (size_t i = 0; name && i < sizeof marks / sizeof *marks; i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
}

view *view_create(char *error, size_t error_size) {
    int version = epoxy_gl_version();
    if (!epoxy_is_desktop_gl() || version < 33) {
        snprintf(error, error_size, "OpenGL 3.3 is needed, and this driver has %s%d.%d",
                 epoxy_is_desktop_gl() ? "" : "OpenGL ES ", version / 10, version % 10);
        return NULL;
    }
    view *self = memory_allocate(HEAP, 1, sizeof *self);
    if (!self) {
        snprintf(error, error_size, "out of memory");
        return NULL;
    }
    self->software = draws_in_software();
    glGetIntegerv(GL_MAX_SAMPLES, &self->most_samples);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &self->most_size);
    glGenBuffers(BUFFER_COUNT, self->buffers);
    glGenVertexArrays(ARRAY_COUNT, self->arrays);
    if (program_use(&self->programs, PROGRAM_SURFACE, PATTERN_BEVEL, 0))
        return self;
    snprintf(error, error_size, "the OpenGL driver refused a shader: %s", self->programs.error);
    view_destroy(self);
    return NULL;
}

void view_destroy(view *self) {
    if (!self)
        return;
    scene_release(&self->scene, form_unload);
    programs_release(&self->programs);
    targets_release(&self->targets);
    glDeleteBuffers(BUFFER_COUNT, self->buffers);
    glDeleteVertexArrays(ARRAY_COUNT, self->arrays);
    memory_release(HEAP, self);
}

view_quality view_default_quality(const view *self) {
    if (!self->software)
        return (view_quality){.samples = 4, .shadow_size = 2048, .scale = 1, .occlusion = true};
    return (view_quality){.samples = 1, .shadow_size = 1024, .scale = platform_cores() >= 6 ? 1 : 0.75f};
}

void view_forget(view *self) { models_release(&self->scene.store, form_unload); }

static int at_most(int value, int most) { return value < 0 ? 0 : value < most ? value : most; }

bool view_draw(view *self, shove_world *world, const view_frame *frame) {
    self->statistics = (view_statistics){0};
    if (frame->width < 1 || frame->height < 1)
        return true;
    view_frame fitted = *frame;
    float largest = (float)self->most_size / (float)(frame->width > frame->height ? frame->width : frame->height);
    fitted.quality.scale = minf(frame->quality.scale > 0 ? frame->quality.scale : 1, largest);
    fitted.quality.samples = at_most(frame->quality.samples, self->most_samples);
    fitted.quality.shadow_size = at_most(frame->quality.shadow_size, self->most_size);

    scene *all = &self->scene;
    double start = platform_seconds();
    if (!scene_prepare(all, world, &fitted))
        return false;
    self->statistics.prepare_seconds = platform_seconds() - start;

    GLint output = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
    glActiveTexture(GL_TEXTURE0);
    bool fits = targets_fit(&self->targets, (target_plan){all->width, all->height, fitted.quality.samples,
                                                          fitted.quality.shadow_size, fitted.quality.occlusion});
    if (fits)
        passes_draw(self, &fitted, (GLuint)output);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)output);

    if (all->store.frame % KEEP_FRAMES == 0)
        models_sweep(&all->store, all->store.frame - KEEP_FRAMES, form_unload);
    self->statistics.objects = all->objects_seen;
    self->statistics.meshes = all->store.forms.count;
    return glGetError() != GL_OUT_OF_MEMORY && fits && !self->programs.error[0];
}

view_statistics view_last_statistics(const view *self) { return self->statistics; }

const char *view_error(const view *self) { return self->programs.error[0] ? self->programs.error : "out of memory"; }
