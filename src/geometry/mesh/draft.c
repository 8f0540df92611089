/* The first stage of a draft: a definition's vertices and faces, as they were given. */
#include "geometry/mesh/draft.h"

#include <string.h>

/* A heightfield's cell is cut along the diagonal from its +X -Z corner to its -X +Z corner. */
static draft_face def_face(const shape_def *def, uint32_t index) {
    draft_face face = {.source = index};
    if (def->kind == SHAPE_MESH) {
        memcpy(face.vertices, def->triangles + 3 * (size_t)index, sizeof face.vertices);
        return face;
    }
    uint32_t columns = (uint32_t)def->columns, cell = index / 2, corner = cell + cell / (columns - 1);
    face.vertices[0] = corner + 1;
    face.vertices[1] = index % 2 ? corner + columns : corner;
    face.vertices[2] = corner + columns + index % 2;
    return face;
}

bool mesh_draft_start(mesh_draft *draft, const shape_def *def, const linear_map *stretch) {
    draft->vertex_count = (uint32_t)mesh_def_point_count(def);
    draft->face_count = (uint32_t)mesh_def_triangle_count(def);
    draft->vertices = memory_allocate(draft->allocator, draft->vertex_count, sizeof(vec3));
    draft->faces = memory_allocate(draft->allocator, draft->face_count, sizeof(draft_face));
    if (!draft->vertices || !draft->faces)
        return false;
    double extent = 0;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        dvec3 vertex = linear_apply(stretch, mesh_def_point(def, i));
        draft->vertices[i] = vec3_from(vertex);
        extent = greater(extent, largest_magnitude(vertex));
    }
    draft->tolerance = between(4e-6 * extent, 1e-8, SHAPE_MIN_SIZE / 2);
    for (uint32_t i = 0; i < draft->face_count; i++)
        draft->faces[i] = def_face(def, i);
    return true;
}

void mesh_draft_release(mesh_draft *draft) {
    memory_release(draft->allocator, draft->faces);
    memory_release(draft->allocator, draft->vertices);
}
