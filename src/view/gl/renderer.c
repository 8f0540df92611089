#include "view/gl/renderer.h"

enum { FIRST_INSTANCE_ATTRIBUTE = 3, ATTRIBUTE_COUNT = 8 };

bool renderer_init(renderer *self, const scene *drawn) {
    self->scene = drawn;
    glGenBuffers(BUFFER_COUNT, self->buffers);
    glGenVertexArrays(ARRAY_COUNT, self->arrays);
    return program_use(&self->programs, PROGRAM_SURFACE, PATTERN_BEVEL, 0);
}

void renderer_release(renderer *self) {
    programs_release(&self->programs);
    targets_release(&self->targets);
    glDeleteBuffers(BUFFER_COUNT, self->buffers);
    glDeleteVertexArrays(ARRAY_COUNT, self->arrays);
}

static void point_at_floats(GLuint attribute, GLint count, size_t stride, size_t offset) {
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, pointer_from_word(offset));
}

static void point_at_color(GLuint attribute, size_t stride, size_t offset) {
    glVertexAttribPointer(attribute, 4, GL_UNSIGNED_BYTE, GL_TRUE, (GLsizei)stride, pointer_from_word(offset));
}

static void upload_lod(mesh_lod *lod) {
    glGenVertexArrays(1, &lod->array);
    glGenBuffers(2, lod->buffers);
    glBindVertexArray(lod->array);
    glBindBuffer(GL_ARRAY_BUFFER, lod->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(lod->vertices.count * sizeof(vertex)), lod->vertices.items,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lod->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(lod->indices.count * sizeof(uint32_t)), lod->indices.items,
                 GL_STATIC_DRAW);
    point_at_floats(0, 3, sizeof(vertex), offsetof(vertex, position));
    point_at_floats(1, 3, sizeof(vertex), offsetof(vertex, normal));
    point_at_color(2, sizeof(vertex), offsetof(vertex, color));
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, i >= FIRST_INSTANCE_ATTRIBUTE);
    }
    ARRAY_RELEASE(HEAP, lod->vertices);
    ARRAY_RELEASE(HEAP, lod->indices);
}

void renderer_unload_mesh(render_mesh *it) {
    for (int i = 0; i < it->lod_count; i++) {
        glDeleteVertexArrays(1, &it->lods[i].array);
        glDeleteBuffers(2, it->lods[i].buffers);
    }
}

static void draw_batch(renderer *self, const batch *it) {
    if (!it->lod->array)
        upload_lod(it->lod);
    glBindVertexArray(it->lod->array);
    /* OpenGL 3.3 cannot start a draw at a later instance, so the attributes are moved instead. */
    size_t start = it->first * sizeof(instance);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES]);
    for (GLuint row = 0; row < 3; row++)
        point_at_floats(FIRST_INSTANCE_ATTRIBUTE + row, 4, sizeof(instance), start + row * sizeof(float[4]));
    point_at_color(FIRST_INSTANCE_ATTRIBUTE + 3, sizeof(instance), start + offsetof(instance, color));
    point_at_color(FIRST_INSTANCE_ATTRIBUTE + 4, sizeof(instance), start + offsetof(instance, glow));
    (it->lod->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * it->lod->triangle_count), GL_UNSIGNED_INT, NULL,
                            (GLsizei)it->count);
    self->statistics.draw_calls++;
    self->statistics.triangles += (uint64_t)it->lod->triangle_count * it->count;
}

/* The ground comes last, so that the depth test rejects its pixels behind what stands on it. */
void draw_layer(renderer *self, layer which) {
    bool shadow = which >= LAYER_SHADOW;
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        bool ready = false;
        for (uint32_t i = 0; i < self->scene->batches[which].count; i++) {
            const batch *it = &self->scene->batches[which].items[i];
            if ((int)it->pattern != pattern)
                continue;
            ready = ready || program_use(&self->programs, shadow ? PROGRAM_SHADOW : PROGRAM_SURFACE, pattern,
                                         shadow ? (int)which - LAYER_SHADOW : 0);
            if (ready)
                draw_batch(self, it);
        }
    }
    glDisable(GL_CULL_FACE);
}

void draw_lines(renderer *self, bool on_top, bool hidden_part) {
    uint32_t count = self->scene->lines[on_top].count;
    if (!count || !program_use(&self->programs, PROGRAM_LINE, 0, hidden_part))
        return;
    glBindVertexArray(self->arrays[ARRAY_LINES]);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[BUFFER_LINES + on_top]);
    point_at_floats(0, 4, sizeof(line_instance), offsetof(line_instance, from));
    point_at_floats(1, 4, sizeof(line_instance), offsetof(line_instance, to));
    point_at_color(2, sizeof(line_instance), offsetof(line_instance, color));
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    self->statistics.draw_calls++;
}

void draw_full_screen(renderer *self, program_kind kind, int permutation) {
    if (!program_use(&self->programs, kind, permutation, 0))
        return;
    glBindVertexArray(self->arrays[ARRAY_EMPTY]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    self->statistics.draw_calls++;
}
