/* Boxes, which levels hold by the hundred thousand: all share the arrays that do not depend on size. */
#include "geometry/hull/hull.h"

typedef struct unit_columns {
    float x[GEOMETRY_PADDING], y[GEOMETRY_PADDING], z[GEOMETRY_PADDING];
} unit_columns;

/* Bits 0, 1 and 2 of a vertex's index are set on the +X, +Y and +Z sides. Faces come as +X, -X, +Y, -Y, +Z, -Z, and
 * edges as four along each axis. */
static const _Alignas(CACHE_LINE) unit_columns unit_vertices = {
    {-1, 1, -1, 1, -1, 1, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    {-1, -1, 1, 1, -1, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    {-1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
};
static const _Alignas(CACHE_LINE) unit_columns unit_normals = {
    {1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    {0, 0, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    {0, 0, 0, 0, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1},
};
static const _Alignas(CACHE_LINE) unit_columns unit_tails = {
    {-1, -1, -1, -1, -1, 1, -1, 1, -1, 1, -1, 1, 1, 1, 1, 1},
    {-1, 1, -1, 1, -1, -1, -1, -1, -1, -1, 1, 1, 1, 1, 1, 1},
    {-1, -1, 1, 1, -1, -1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1},
};
static const _Alignas(CACHE_LINE) unit_columns unit_spans = {
    {2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    {0, 0, 0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0},
    {0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2},
};
static const _Alignas(CACHE_LINE) unit_columns unit_left = {
    {0, 0, 0, 0, 0, 1, -1, 0, -1, 0, 0, 1, 1, 1, 1, 1},
    {-1, 0, 0, 1, 0, 0, 0, 0, 0, -1, 1, 0, 0, 0, 0, 0},
    {0, -1, 1, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0},
};
static const _Alignas(CACHE_LINE) unit_columns unit_right = {
    {0, 0, 0, 0, -1, 0, 0, 1, 0, 1, -1, 0, 0, 0, 0, 0},
    {0, 1, -1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 1, 1, 1, 1},
    {-1, 0, 0, 1, 0, -1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0},
};
static const uint16_t face_start[] = {0, 4, 8, 12, 16, 20, 24};
static const uint16_t face_vertices[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};

typedef struct box_block {
    hull header;
    _Alignas(CACHE_LINE) unit_columns vertices;
    unit_columns tails, spans;
    float offsets[GEOMETRY_PADDING];
} box_block;

/* Nothing writes to a finished hull. */
static vec3_columns shared_columns(const unit_columns *unit) {
    return (vec3_columns){(float *)unit->x, (float *)unit->y, (float *)unit->z};
}

static vec3_columns sized_columns(unit_columns *room, const unit_columns *unit, vec3 half) {
    for (int i = 0; i < GEOMETRY_PADDING; i++) {
        room->x[i] = unit->x[i] * half.x;
        room->y[i] = unit->y[i] * half.y;
        room->z[i] = unit->z[i] * half.z;
    }
    return (vec3_columns){room->x, room->y, room->z};
}

hull *hull_from_box(const shove_allocator *allocator, vec3 half) {
    box_block *block = memory_allocate(allocator, 1, sizeof *block);
    if (!block)
        return NULL;
    for (int face = 0; face < GEOMETRY_PADDING; face++)
        block->offsets[face] = vec3_at(half, face / 2);
    block->header = (hull){.vertex_count = 8,
                           .face_count = 6,
                           .edge_count = 12,
                           .vertices = sized_columns(&block->vertices, &unit_vertices, half),
                           .normals = shared_columns(&unit_normals),
                           .offsets = block->offsets,
                           .face_start = (uint16_t *)face_start,
                           .face_vertices = (uint16_t *)face_vertices,
                           .edge_tails = sized_columns(&block->tails, &unit_tails, half),
                           .edge_spans = sized_columns(&block->spans, &unit_spans, half),
                           .edge_left = shared_columns(&unit_left),
                           .edge_right = shared_columns(&unit_right)};
    memory_seal(allocator, block);
    return &block->header;
}
