#include "view/meshes/mesh.h"

void render_mesh_fit_bounds(render_mesh *self) {
    const mesh_lod *finest = &self->lods[0];
    self->bounds = finest->vertices.count ? AABB_EMPTY : (aabb){0};
    for (uint32_t i = 0; i < finest->vertices.count; i++) {
        vec3 position = finest->vertices.items[i].position;
        self->bounds = aabb_union(self->bounds, (aabb){position, position});
    }
}

void render_mesh_release(render_mesh *self) {
    for (int i = 0; i < MOST_LODS; i++) {
        ARRAY_RELEASE(HEAP, self->lods[i].vertices);
        ARRAY_RELEASE(HEAP, self->lods[i].indices);
    }
}
