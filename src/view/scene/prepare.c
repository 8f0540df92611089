#include "view/scene/prepare.h"

#include "shove/fields.h"
#include "view/scene/lines.h"
#include "view/scene/objects.h"
#include "view/scene/ropes.h"

/* The lowest floor shades nothing, and would fill every shadow map. */
static bool is_lowest_floor(const scene *self, const draw_item *it) {
    const float *heights = it->instance.rows[1];
    return it->pattern == PATTERN_GROUND && it->mesh->pattern == PATTERN_BEVEL &&
           self->frustum.eye.y + heights[3] + (fabsf(heights[0]) + fabsf(heights[1]) + fabsf(heights[2])) / 2 <
               self->lowest_top + 0.01;
}

/* Takes each item out of the cascades that it cannot shade, or in which it is less than a texel wide. */
static void cull_shadows(scene *self, int shadow_size) {
    for (uint32_t i = 0; i < self->items.count; i++) {
        draw_item *it = &self->items.items[i];
        if (is_lowest_floor(self, it))
            it->layers &= (uint8_t)~SHADOW_LAYERS;
        vec3 center = mat3_apply_transposed(&self->shadows.sun_axes, it->center);
        for (int k = 0; k < CASCADES; k++) {
            const cascade *slice = &self->shadows.cascades[k];
            if (it->radius * (float)shadow_size < slice->radius || !cascade_holds(slice, center, it->radius))
                it->layers &= (uint8_t) ~(1 << (LAYER_SHADOW + k));
        }
    }
}

/* A counting sort into one batch for each level of detail and pattern. */
static bool sort_layer(scene *self, layer which) {
    bool patterned = which < LAYER_SHADOW, done = true;
    for (uint32_t i = 0; i < self->items.count && done; i++) {
        const draw_item *it = &self->items.items[i];
        if (!(it->layers >> which & 1))
            continue;
        mesh_lod *lod = &it->mesh->lods[it->lods[!patterned]];
        surface_pattern pattern = patterned ? it->pattern : PATTERN_PLAIN;
        if (!lod->batch_numbers[pattern] && (done = ARRAY_PUSH(HEAP, self->batches[which], (batch){lod, pattern})))
            lod->batch_numbers[pattern] = self->batches[which].count;
        if (done)
            self->batches[which].items[lod->batch_numbers[pattern] - 1].count++;
    }
    batch *batches = self->batches[which].items;
    size_t total = self->instances.count;
    for (uint32_t i = 0; i < self->batches[which].count; i++) {
        batches[i].first = (uint32_t)total;
        total += batches[i].count;
        batches[i].count = 0;
    }
    done = done && ARRAY_RESIZE(HEAP, self->instances, total);
    for (uint32_t i = 0; i < self->items.count && done; i++) {
        const draw_item *it = &self->items.items[i];
        if (it->layers >> which & 1) {
            batch *draw =
                &batches[it->mesh->lods[it->lods[!patterned]].batch_numbers[patterned ? it->pattern : PATTERN_PLAIN] -
                         1];
            self->instances.items[draw->first + draw->count++] = it->instance;
        }
    }
    for (uint32_t i = 0; i < self->batches[which].count; i++)
        batches[i].lod->batch_numbers[batches[i].pattern] = 0;
    return done;
}

static void clear(scene *self, shove_world *world, const view_frame *frame) {
    double scale = frame->quality.scale > 0 ? frame->quality.scale : 1;
    self->cache.frame++;
    self->width = (int)fmax(1, round(frame->width * scale));
    self->height = (int)fmax(1, round(frame->height * scale));
    self->frustum = frustum_from(frame->camera, (double)frame->width / frame->height);
    self->nearest = INFINITY;
    self->farthest = 0;
    self->lowest = self->lowest_top = INFINITY;
    self->blend = fmin(fmax(frame->blend, 0), 1);
    shove_value gravity;
    shove_get(world, SHOVE_THE_WORLD, "gravity", &gravity);
    self->gravity = gravity.vector;
    self->failed = false;
    self->visible_objects = self->items.count = self->instances.count = 0;
    self->lines[0].count = self->lines[1].count = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        self->batches[i].count = 0;
}

bool scene_prepare(scene *self, shove_world *world, const view_frame *frame) {
    clear(self, world, frame);
    gather_objects(self, world, frame);
    gather_ropes(self, world);
    gather_lines(self, world, frame);
    if (self->nearest > self->farthest) {
        self->nearest = 0;
        self->farthest = 100;
    }
    frustum_fit(&self->frustum, self->nearest, self->farthest);
    if (frame->beam_count || frame->line_count) /* they may start at the viewer's hand */
        self->frustum.near = minf(self->frustum.near, 0.08f);
    self->shadows = shadows_fit(&self->frustum, self->nearest, self->farthest, frame->quality.shadow_size);
    cull_shadows(self, frame->quality.shadow_size);
    for (int i = 0; i < LAYER_COUNT && !self->failed; i++)
        self->failed = !sort_layer(self, (layer)i);
    return !self->failed;
}
