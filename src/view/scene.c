#include "view/scene.h"

#include "shove/fields.h"

/* From the eye to the nearest point of a box. */
static float clearance(const mat3 *axes, vec3 center, vec3 half) {
    const vec3 sides[3] = {axes->x, axes->y, axes->z};
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        float length = vec3_length(sides[i]);
        float gap = maxf(fabsf(vec3_dot(center, sides[i])) / maxf(length, 1e-20f) - length * vec3_at(half, i), 0);
        squared += gap * gap;
    }
    return sqrtf(squared);
}

static uint8_t detail_for(const form *shape, float pixels_wide) {
    int detail = pixels_wide > 120 ? 0 : pixels_wide > 14 ? 1 : 2;
    return (uint8_t)(detail < shape->detail_count ? detail : shape->detail_count - 1);
}

bool scene_add(scene *self, form *shape, const mat3 *axes, vec3 origin, const item *look) {
    shape->seen = self->store.frame;
    if (!ARRAY_RESERVE(HEAP, self->items, (size_t)self->items.count + 1)) {
        self->failed = true;
        return false;
    }
    vec3 center = vec3_add(origin, mat3_apply(axes, aabb_center(shape->bounds))), half = aabb_half(shape->bounds);
    vec3 extent = mat3_apply(&(mat3){vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)}, half);
    float radius = vec3_length(extent), distance = vec3_length(center);
    bool seen = look->layers & ~SHADOW_LAYERS && lens_sees(&self->lens, center, radius);
    if (seen) {
        self->farthest = maxf(self->farthest, distance + radius);
        if (distance - radius < self->nearest)
            self->nearest = minf(self->nearest, clearance(axes, center, half));
    }
    /* Round forms turn about Y, so their width says how many sides they need. */
    float width = maxf(vec3_length(axes->x), vec3_length(axes->z)) * half.x;
    float pixels = width * (float)self->height / (self->lens.spread_y * maxf(distance - radius, 1e-6f));
    self->items.items[self->items.count++] = (item){{{{axes->x.x, axes->y.x, axes->z.x, origin.x},
                                                      {axes->x.y, axes->y.y, axes->z.y, origin.y},
                                                      {axes->x.z, axes->y.z, axes->z.z, origin.z}},
                                                     look->instance.color,
                                                     look->instance.glow},
                                                    shape,
                                                    center,
                                                    radius,
                                                    seen ? look->layers : look->layers & SHADOW_LAYERS,
                                                    look->marks,
                                                    {detail_for(shape, pixels), detail_for(shape, pixels / 3)}};
    return seen;
}

/* The lowest floor shades nothing, and would fill every shadow map. */
static bool is_lowest_floor(const scene *self, const item *it) {
    const float *heights = it->instance.rows[1];
    return it->marks == PATTERN_GROUND && it->form->marks == PATTERN_BEVEL &&
           self->lens.eye.y + heights[3] + (fabsf(heights[0]) + fabsf(heights[1]) + fabsf(heights[2])) / 2 <
               self->lowest_top + 0.01;
}

/* Takes each item out of the cascades that it cannot shade, or in which it is less than a texel wide. */
static void cull_shadows(scene *self, int shadow_size) {
    for (uint32_t i = 0; i < self->items.count; i++) {
        item *it = &self->items.items[i];
        if (is_lowest_floor(self, it))
            it->layers &= (uint8_t)~SHADOW_LAYERS;
        vec3 center = mat3_apply_transposed(&self->lens.sun_axes, it->center);
        for (int k = 0; k < CASCADES; k++) {
            const cascade *slice = &self->lens.cascades[k];
            if (it->radius * (float)shadow_size < slice->radius || !cascade_holds(slice, center, it->radius))
                it->layers &= (uint8_t) ~(1 << (LAYER_SHADOW + k));
        }
    }
}

/* A counting sort by mesh and marks. A mesh's tally is one more than the index of its batch. */
static bool sort_layer(scene *self, layer which) {
    bool marked = which < LAYER_SHADOW, done = true;
    for (uint32_t i = 0; i < self->items.count && done; i++) {
        const item *it = &self->items.items[i];
        if (!(it->layers >> which & 1))
            continue;
        form_mesh *mesh = &it->form->details[it->details[!marked]];
        pattern marks = marked ? it->marks : PATTERN_PLAIN;
        if (!mesh->tallies[marks] && (done = ARRAY_PUSH(HEAP, self->batches[which], (batch){mesh, marks})))
            mesh->tallies[marks] = self->batches[which].count;
        if (done)
            self->batches[which].items[mesh->tallies[marks] - 1].count++;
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
        const item *it = &self->items.items[i];
        if (it->layers >> which & 1) {
            batch *draw =
                &batches[it->form->details[it->details[!marked]].tallies[marked ? it->marks : PATTERN_PLAIN] - 1];
            self->instances.items[draw->first + draw->count++] = it->instance;
        }
    }
    for (uint32_t i = 0; i < self->batches[which].count; i++)
        batches[i].mesh->tallies[batches[i].marks] = 0;
    return done;
}

static void clear(scene *self, shove_world *world, const view_frame *frame) {
    double scale = frame->quality.scale > 0 ? frame->quality.scale : 1;
    self->store.frame++;
    self->width = (int)fmax(1, round(frame->width * scale));
    self->height = (int)fmax(1, round(frame->height * scale));
    self->lens = lens_from(frame->camera, (double)frame->width / frame->height);
    self->nearest = INFINITY;
    self->farthest = 0;
    self->lowest = self->lowest_top = INFINITY;
    self->blend = fmin(fmax(frame->blend, 0), 1);
    shove_value gravity;
    shove_get(world, SHOVE_THE_WORLD, "gravity", &gravity);
    self->gravity = gravity.vector;
    self->failed = false;
    self->objects_seen = self->items.count = self->instances.count = 0;
    self->strokes[0].count = self->strokes[1].count = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        self->batches[i].count = 0;
}

bool scene_prepare(scene *self, shove_world *world, const view_frame *frame) {
    clear(self, world, frame);
    gather_objects(self, world, frame);
    gather_ropes(self, world);
    gather_strokes(self, world, frame);
    if (self->nearest > self->farthest) {
        self->nearest = 0;
        self->farthest = 100;
    }
    lens_focus(&self->lens, self->nearest, self->farthest, frame->quality.shadow_size);
    if (frame->beam_count || frame->line_count) /* they may start at the viewer's hand */
        self->lens.near = minf(self->lens.near, 0.08f);
    cull_shadows(self, frame->quality.shadow_size);
    for (int i = 0; i < LAYER_COUNT && !self->failed; i++)
        self->failed = !sort_layer(self, (layer)i);
    return !self->failed;
}

void scene_release(scene *self, void (*dropping)(form *it)) {
    models_release(&self->store, dropping);
    ARRAY_RELEASE(HEAP, self->items);
    ARRAY_RELEASE(HEAP, self->instances);
    ARRAY_RELEASE(HEAP, self->strokes[0]);
    ARRAY_RELEASE(HEAP, self->strokes[1]);
    for (int i = 0; i < LAYER_COUNT; i++)
        ARRAY_RELEASE(HEAP, self->batches[i]);
}
