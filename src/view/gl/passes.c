#include "view/gl/passes.h"

#define GRID_PERIOD 5.0 /* m */

enum { SKY_CLEAR, SKY_SPACE, SKY_CLOUDY }; /* as in shaders/sky.glsl */

/* As `Frame` in shaders/common.glsl. */
typedef struct frame_uniforms {
    float clip_from_eye[16], shadow_from_eye[CASCADES][16];
    vec3 right;
    float near;
    vec3 up;
    float pixel;
    vec3 forward;
    float fog;
    vec3 sun;
    float in_space;
    float shadow_reach[CASCADES], shadow_taps;
    float shadow_texel[CASCADES], shadow_step;
    float grid_offset[2], size[2];
    float floor_drop, padding[3];
} frame_uniforms;

static frame_uniforms uniforms_of(const scene *all, target_settings settings) {
    const frustum *camera = &all->frustum;
    float shadow_size = (float)(settings.shadow_size > 0 ? settings.shadow_size : 1);
    frame_uniforms it = {
        .right = vec3_scale(camera->right, camera->tangent_x),
        .near = camera->near,
        .up = vec3_scale(camera->up, camera->tangent_y),
        .pixel = 2 * camera->tangent_y / (float)all->height,
        .forward = camera->forward,
        .fog = is_zero(all->gravity) ? 0 : 1 / (280 + 7 * all->nearest),
        .sun = vec3_from(SUN),
        .in_space = is_zero(all->gravity),
        .shadow_taps = settings.shadow_size <= 0      ? 0.0f
                       : settings.shadow_size <= 1024 ? 1
                                                      : 3,
        .shadow_step = 1 / shadow_size,
        .grid_offset = {(float)fmod(camera->eye.x, GRID_PERIOD), (float)fmod(camera->eye.z, GRID_PERIOD)},
        .size = {(float)all->width, (float)all->height},
        .floor_drop = (float)fmax(camera->eye.y - (isfinite(all->lowest) ? all->lowest : 0), 0),
    };
    frustum_clip_matrix(camera, it.clip_from_eye);
    for (int i = 0; i < CASCADES; i++) {
        shadows_matrix(&all->shadows, i, it.shadow_from_eye[i]);
        it.shadow_reach[i] = all->shadows.cascades[i].reach;
        it.shadow_texel[i] = 2 * all->shadows.cascades[i].radius / shadow_size;
    }
    return it;
}

static void upload(GLenum kind, GLuint buffer, const void *items, size_t size) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

static void upload_scene(const renderer *self) {
    const scene *all = self->scene;
    frame_uniforms uniforms = uniforms_of(all, self->targets.settings);
    upload(GL_UNIFORM_BUFFER, self->buffers[BUFFER_UNIFORMS], &uniforms, sizeof uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->buffers[BUFFER_UNIFORMS]);
    upload(GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES], all->instances.items,
           all->instances.count * sizeof(instance));
    for (int i = 0; i < 2; i++)
        upload(GL_ARRAY_BUFFER, self->buffers[BUFFER_LINES + i], all->lines[i].items,
               all->lines[i].count * sizeof(line_instance));
}

static void bind_target(GLuint framebuffer, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
}

/* Clamping flattens what stands between a cascade and the sun onto its near side. */
static void draw_shadows(renderer *self) {
    const targets *to = &self->targets;
    bind_target(to->framebuffers[TARGET_SHADOW], to->settings.shadow_size, to->settings.shadow_size);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 3);
    for (int i = 0; i < CASCADES; i++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, to->textures[TEXTURE_SHADOW], 0, i);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_layer(self, (layer)(LAYER_SHADOW + i));
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

static void resolve(const targets *to, GLbitfield what) {
    if (to->settings.samples < 2)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, to->framebuffers[TARGET_MULTISAMPLE]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffers[TARGET_RESOLVED]);
    glBlitFramebuffer(0, 0, to->settings.width, to->settings.height, 0, 0, to->settings.width, to->settings.height,
                      what, GL_NEAREST);
}

static void draw_occlusion(renderer *self) {
    const targets *to = &self->targets;
    resolve(to, GL_DEPTH_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    for (int pass = 0; pass < 2; pass++) {
        bind_target(to->framebuffers[TARGET_OCCLUSION + pass], (to->settings.width + 1) / 2,
                    (to->settings.height + 1) / 2);
        glBindTexture(GL_TEXTURE_2D, to->textures[pass ? TEXTURE_OCCLUSION : TEXTURE_DEPTH]);
        draw_full_screen(self, PROGRAM_OCCLUSION, pass);
    }
    bind_target(targets_scene(to), to->settings.width, to->settings.height);
    glBindTexture(GL_TEXTURE_2D, to->textures[TEXTURE_BLURRED]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    draw_full_screen(self, PROGRAM_OCCLUSION, 2);
    glEnable(GL_DEPTH_TEST);
}

/* What shows through is drawn twice: faintly where it is hidden, and fully where it is not. */
static void draw_transparent(renderer *self) {
    glEnable(GL_BLEND);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glDepthFunc(GL_GREATER);
    glBlendColor(0, 0, 0, 0.16f);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    draw_layer(self, LAYER_GHOSTS);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_lines(self, true, true);
    glDepthFunc(GL_LEQUAL);
    draw_layer(self, LAYER_SENSORS);
    draw_layer(self, LAYER_GHOSTS);
    draw_lines(self, false, false);
    draw_lines(self, true, false);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

static void present(renderer *self, const view_frame *frame, GLuint output) {
    const targets *from = &self->targets;
    resolve(from, GL_COLOR_BUFFER_BIT);
    bind_target(output, frame->width, frame->height);
    if (from->settings.samples == 1 && from->settings.height == frame->height) { /* stretching blurs enough */
        glBindTexture(GL_TEXTURE_2D, from->textures[TEXTURE_COLOR]);
        draw_full_screen(self, PROGRAM_FXAA, 0);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffers[TARGET_RESOLVED]);
    glBlitFramebuffer(0, 0, from->settings.width, from->settings.height, 0, 0, frame->width, frame->height,
                      GL_COLOR_BUFFER_BIT, from->settings.height == frame->height ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, output);
}

void passes_draw(renderer *self, const view_frame *frame, GLuint output) {
    const targets *to = &self->targets;
    upload_scene(self);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    if (to->settings.shadow_size > 0)
        draw_shadows(self);

    bind_target(targets_scene(to), to->settings.width, to->settings.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, to->textures[TEXTURE_SHADOW]);
    draw_layer(self, LAYER_OPAQUE);
    glDepthMask(GL_FALSE);
    draw_full_screen(self, PROGRAM_SKY,
                     is_zero(self->scene->gravity) ? SKY_SPACE
                     : to->settings.occlusion      ? SKY_CLOUDY
                                                   : SKY_CLEAR);
    if (to->settings.occlusion)
        draw_occlusion(self);
    draw_transparent(self);

    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    present(self, frame, output);
    glBindVertexArray(0);
    glUseProgram(0);
}
