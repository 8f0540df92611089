#include "view/view.h"

#include "base/platform/platform.h"
#include "view/gl/passes.h"
#include "view/scene/prepare.h"

#include <stdio.h>
#include <string.h>

/* What has not been drawn for this many frames is freed. */
enum { KEEP_FRAMES = 64 };

struct view {
    scene scene;
    renderer renderer;
    GLint most_samples, most_size;
    bool software;
};

static bool draws_in_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    static const char *const drivers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "SWR"};
    for (size_t i = 0; name && i < sizeof drivers / sizeof *drivers; i++)
        if (strstr(name, drivers[i]))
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
    if (renderer_init(&self->renderer, &self->scene))
        return self;
    snprintf(error, error_size, "the OpenGL driver refused a shader: %s", self->renderer.programs.error);
    view_destroy(self);
    return NULL;
}

void view_destroy(view *self) {
    if (!self)
        return;
    scene_release(&self->scene, renderer_unload_mesh);
    renderer_release(&self->renderer);
    memory_release(HEAP, self);
}

view_quality view_default_quality(const view *self) {
    if (!self->software)
        return (view_quality){.samples = 4, .shadow_size = 2048, .scale = 1, .occlusion = true};
    return (view_quality){.samples = 1, .shadow_size = 1024, .scale = platform_cores() >= 6 ? 1 : 0.75f};
}

void view_forget(view *self) { model_cache_release(&self->scene.cache, renderer_unload_mesh); }

static int at_most(int value, int most) { return value < 0 ? 0 : value < most ? value : most; }

bool view_draw(view *self, shove_world *world, const view_frame *frame) {
    self->renderer.statistics = (view_statistics){0};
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
    self->renderer.statistics.prepare_seconds = platform_seconds() - start;

    GLint output = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
    glActiveTexture(GL_TEXTURE0);
    bool fits =
        targets_fit(&self->renderer.targets, (target_settings){all->width, all->height, fitted.quality.samples,
                                                               fitted.quality.shadow_size, fitted.quality.occlusion});
    if (fits)
        passes_draw(&self->renderer, &fitted, (GLuint)output);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)output);

    if (all->cache.frame % KEEP_FRAMES == 0)
        model_cache_evict(&all->cache, all->cache.frame - KEEP_FRAMES, renderer_unload_mesh);
    self->renderer.statistics.objects = all->visible_objects;
    self->renderer.statistics.meshes = all->cache.meshes.count;
    return glGetError() != GL_OUT_OF_MEMORY && fits && !self->renderer.programs.error[0];
}

view_statistics view_last_statistics(const view *self) { return self->renderer.statistics; }

const char *view_error(const view *self) {
    return self->renderer.programs.error[0] ? self->renderer.programs.error : "out of memory";
}
