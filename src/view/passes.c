/* The order of a frame: shadows, solid things, the sky, shade in corners, see-through things, lines, and the copy. */
#include "view/passes.h"

#define GRID_PERIOD 5.0 /* m */

enum { SKY_CLEAR, SKY_SPACE, SKY_CLOUDY }; /* as in shaders/sky.glsl */

/* As `Frame` in shaders/common.glsl. */
typedef struct frame_uniforms {
    float clip_from_place[16], shadow_from_place[CASCADES][16];
    vec3 right;
    float near;
    vec3 up;
    float pixel;
    vec3 forward;
    float haze;
    vec3 sun;
    float in_space;
    float shadow_reach[CASCADES], shadow_taps;
    float shadow_texel[CASCADES], shadow_step;
    float grid_offset[2], size[2];
    float floor_drop, padding[3];
} frame_uniforms;

static frame_uniforms uniforms_of(const scene *all, target_plan plan) {
    const lens *eye = &all->lens;
    float shadow_size = (float)(plan.shadow_size > 0 ? plan.shadow_size : 1);
    frame_uniforms it = {
        .right = vec3_scale(eye->right, eye->spread_x),
        .near = eye->near,
        .up = vec3_scale(eye->up, eye->spread_y),
        .pixel = 2 * eye->spread_y / (float)all->height,
        .forward = eye->forward,
        .haze = is_zero(all->gravity) ? 0 : 1 / (280 + 7 * all->nearest),
        .sun = vec3_from(SUN),
        .in_space = is_zero(all->gravity),
        .shadow_taps = plan.shadow_size <= 0      ? 0.0f
                       : plan.shadow_size <= 1024 ? 1
                                                  : 3,
        .shadow_step = 1 / shadow_size,
        .grid_offset = {(float)fmod(eye->eye.x, GRID_PERIOD), (float)fmod(eye->eye.z, GRID_PERIOD)},
        .size = {(float)all->width, (float)all->height},
        .floor_drop = (float)fmax(eye->eye.y - (isfinite(all->lowest) ? all->lowest : 0), 0),
    };
    lens_clip_matrix(eye, it.clip_from_place);
    for (int i = 0; i < CASCADES; i++) {
        lens_shadow_matrix(eye, i, it.shadow_from_place[i]);
        it.shadow_reach[i] = eye->cascades[i].reach;
        it.shadow_texel[i] = 2 * eye->cascades[i].radius / shadow_size;
    }
    return it;
}

static void fill(GLenum kind, GLuint buffer, const void *items, size_t size) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

static void send_scene(const view *self) {
    const scene *all = &self->scene;
    frame_uniforms uniforms = uniforms_of(all, self->targets.plan);
    fill(GL_UNIFORM_BUFFER, self->buffers[BUFFER_UNIFORMS], &uniforms, sizeof uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->buffers[BUFFER_UNIFORMS]);
    fill(GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES], all->instances.items,
         all->instances.count * sizeof(instance));
    for (int i = 0; i < 2; i++)
        fill(GL_ARRAY_BUFFER, self->buffers[BUFFER_STROKES + i], all->strokes[i].items,
             all->strokes[i].count * sizeof(stroke));
}

static void aim_at(GLuint framebuffer, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
}

/* Clamping flattens what stands between a cascade and the sun onto its near side. */
static void draw_shadows(view *self) {
    const targets *to = &self->targets;
    aim_at(to->framebuffers[TARGET_SHADOW], to->plan.shadow_size, to->plan.shadow_size);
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
    if (to->plan.samples < 2)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, to->framebuffers[TARGET_SAMPLED]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffers[TARGET_PLAIN]);
    glBlitFramebuffer(0, 0, to->plan.width, to->plan.height, 0, 0, to->plan.width, to->plan.height, what, GL_NEAREST);
}

static void draw_occlusion(view *self) {
    const targets *to = &self->targets;
    resolve(to, GL_DEPTH_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    for (int pass = 0; pass < 2; pass++) {
        aim_at(to->framebuffers[TARGET_SHADE + pass], (to->plan.width + 1) / 2, (to->plan.height + 1) / 2);
        glBindTexture(GL_TEXTURE_2D, to->textures[pass ? TEXTURE_SHADE : TEXTURE_DEPTH]);
        draw_screen(self, PROGRAM_OCCLUSION, pass);
    }
    aim_at(targets_scene(to), to->plan.width, to->plan.height);
    glBindTexture(GL_TEXTURE_2D, to->textures[TEXTURE_BLURRED]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    draw_screen(self, PROGRAM_OCCLUSION, 2);
    glEnable(GL_DEPTH_TEST);
}

/* What shows through is drawn twice: faintly where it is hidden, and fully where it is not. */
static void draw_see_through(view *self) {
    glEnable(GL_BLEND);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glDepthFunc(GL_GREATER);
    glBlendColor(0, 0, 0, 0.16f);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    draw_layer(self, LAYER_GHOSTS);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_strokes(self, true, true);
    glDepthFunc(GL_LEQUAL);
    draw_layer(self, LAYER_SENSORS);
    draw_layer(self, LAYER_GHOSTS);
    draw_strokes(self, false, false);
    draw_strokes(self, true, false);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

static void copy_out(view *self, const view_frame *frame, GLuint output) {
    const targets *from = &self->targets;
    resolve(from, GL_COLOR_BUFFER_BIT);
    aim_at(output, frame->width, frame->height);
    if (from->plan.samples == 1 && from->plan.height == frame->height) { /* stretching blurs enough */
        glBindTexture(GL_TEXTURE_2D, from->textures[TEXTURE_COLOR]);
        draw_screen(self, PROGRAM_SMOOTH, 0);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffers[TARGET_PLAIN]);
    glBlitFramebuffer(0, 0, from->plan.width, from->plan.height, 0, 0, frame->width, frame->height, GL_COLOR_BUFFER_BIT,
                      from->plan.height == frame->height ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, output);
}

void passes_draw(view *self, const view_frame *frame, GLuint output) {
    const targets *to = &self->targets;
    send_scene(self);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    if (to->plan.shadow_size > 0)
        draw_shadows(self);

    aim_at(targets_scene(to), to->plan.width, to->plan.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, to->textures[TEXTURE_SHADOW]);
    draw_layer(self, LAYER_SOLID);
    glDepthMask(GL_FALSE);
    draw_screen(self, PROGRAM_SKY,
                is_zero(self->scene.gravity) ? SKY_SPACE
                : to->plan.occlusion         ? SKY_CLOUDY
                                             : SKY_CLEAR);
    if (to->plan.occlusion)
        draw_occlusion(self);
    draw_see_through(self);

    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    copy_out(self, frame, output);
    glBindVertexArray(0);
    glUseProgram(0);
}
