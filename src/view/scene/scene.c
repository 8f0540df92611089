#include "view/scene/scene.h"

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

static uint8_t lod_for(const render_mesh *mesh, float pixels_wide) {
    int lod = pixels_wide > 120 ? 0 : pixels_wide > 14 ? 1 : 2;
    return (uint8_t)(lod < mesh->lod_count ? lod : mesh->lod_count - 1);
}

bool scene_add(scene *self, render_mesh *mesh, const mat3 *axes, vec3 origin, const material *surface) {
    mesh->last_used = self->cache.frame;
    if (!ARRAY_RESERVE(HEAP, self->items, (size_t)self->items.count + 1)) {
        self->failed = true;
        return false;
    }
    vec3 center = vec3_add(origin, mat3_apply(axes, aabb_center(mesh->bounds))), half = aabb_half(mesh->bounds);
    float radius = vec3_length(world_extents(axes, half)), distance = vec3_length(center);
    bool visible = surface->layers & ~SHADOW_LAYERS && frustum_touches(&self->frustum, center, radius);
    if (visible) {
        self->farthest = maxf(self->farthest, distance + radius);
        if (distance - radius < self->nearest)
            self->nearest = minf(self->nearest, clearance(axes, center, half));
    }
    /* Round meshes turn about Y, so their width says how many sides they need. */
    float width = maxf(vec3_length(axes->x), vec3_length(axes->z)) * half.x;
    float pixels = width * (float)self->height / (self->frustum.tangent_y * maxf(distance - radius, 1e-6f));
    self->items.items[self->items.count++] = (draw_item){{{{axes->x.x, axes->y.x, axes->z.x, origin.x},
                                                           {axes->x.y, axes->y.y, axes->z.y, origin.y},
                                                           {axes->x.z, axes->y.z, axes->z.z, origin.z}},
                                                          surface->color,
                                                          surface->glow},
                                                         mesh,
                                                         center,
                                                         radius,
                                                         visible ? surface->layers : surface->layers & SHADOW_LAYERS,
                                                         (uint8_t)surface->pattern,
                                                         {lod_for(mesh, pixels), lod_for(mesh, pixels / 3)}};
    return visible;
}

void scene_release(scene *self, void (*unload)(render_mesh *it)) {
    model_cache_release(&self->cache, unload);
    ARRAY_RELEASE(HEAP, self->items);
    ARRAY_RELEASE(HEAP, self->instances);
    ARRAY_RELEASE(HEAP, self->lines[0]);
    ARRAY_RELEASE(HEAP, self->lines[1]);
    for (int i = 0; i < LAYER_COUNT; i++)
        ARRAY_RELEASE(HEAP, self->batches[i]);
}
