/* A mesh's primitives as triangles. */
#include <string.h>

#include "base/sort.h"
#include "formats/mesh/gltf/document.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct primitive_reader {
    const gltf_mesh_use *use;
    gltf_record record;
    uint32_t mode;
    gltf_accessor positions, indices;
    bool indexed;
    index_array used; /* the vertices that its triangles name: several primitives may share one long accessor */
} primitive_reader;

/* Which of the primitive's elements is this corner. A strip's every other triangle is listed backwards. */
static uint32_t corner_element(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return triangle + (corner && triangle % 2 ? 3 - corner : corner);
}

static bool reserve_marks(gltf_document *doc, uint32_t count) {
    while (doc->marks.count < count)
        if (!ARRAY_PUSH(&C_HEAP, doc->marks, 0))
            return gltf_no_memory(&doc->job);
    return true;
}

static bool read_corners(primitive_reader *reader, uint32_t count, uint32_t *corners) {
    gltf_document *doc = reader->record.doc;
    bool mirrors = linear_determinant(&reader->use->map.axes) < 0;
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t element = corner_element(reader->mode, i / 3, mirrors && i % 3 ? 3 - i % 3 : i % 3);
        double index = reader->indexed ? gltf_accessor_point(&reader->indices, element).x : element;
        if (index >= reader->positions.count)
            return gltf_refuse(&reader->record, "its index %u names vertex %.0f, but there are %u, counted from 0",
                               element, index, reader->positions.count);
        corners[i] = (uint32_t)index;
        if (!doc->marks.items[corners[i]] && !ARRAY_PUSH(&C_HEAP, reader->used, corners[i]))
            return gltf_no_memory(&doc->job);
        doc->marks.items[corners[i]] = 1;
    }
    return true;
}

/* Gives the vertices that are used new numbers from `first` on, in the order that they had. */
static void renumber(primitive_reader *reader, uint32_t first, uint32_t *corners, uint32_t count) {
    uint32_t *marks = reader->record.doc->marks.items;
    if (!reader->used.items)
        return;
    sort_indices(reader->used.items, reader->used.count);
    for (uint32_t i = 0; i < reader->used.count; i++)
        marks[reader->used.items[i]] = first + i;
    for (uint32_t i = 0; i < 3 * count; i++)
        corners[i] = marks[corners[i]];
    for (uint32_t i = 0; i < reader->used.count; i++)
        marks[reader->used.items[i]] = 0;
}

static bool read_points(const primitive_reader *reader, dvec3 *points) {
    for (uint32_t i = 0; i < reader->used.count; i++)
        points[i] = gltf_accessor_point(&reader->positions, reader->used.items[i]);
    if (!gltf_deform(reader->use, &reader->record, &reader->used, points))
        return false;
    for (uint32_t i = 0; i < reader->used.count; i++) {
        points[i] = affine_apply(&reader->use->map, points[i]);
        if (!isfinite(points[i].x + points[i].y + points[i].z))
            return gltf_refuse(&reader->record, "the position of vertex %u is not finite", reader->used.items[i]);
    }
    return true;
}

static bool read_triangles(primitive_reader *reader, file_mesh *out) {
    gltf_document *doc = reader->record.doc;
    const location *where = gltf_location(&reader->record);
    uint32_t elements = reader->indexed ? reader->indices.count : reader->positions.count;
    if (reader->mode == MODE_TRIANGLES && elements % 3)
        return gltf_refuse(&reader->record, "has %u corners, which is not a multiple of 3", elements);
    uint32_t count = reader->mode == MODE_TRIANGLES ? elements / 3 : elements < 3 ? 0 : elements - 2;
    uint32_t first_corner = out->triangles.count, first_vertex = out->vertices.count;
    /* Positions that are all zero are how a file with no data claims any count. */
    if (count == 0 || (!reader->positions.dense.bytes && !reader->positions.sparse_count))
        return true;
    if (!gltf_charge(doc, where, count) || !reserve_marks(doc, reader->positions.count))
        return false;
    if (!ARRAY_RESIZE(&C_HEAP, out->triangles, first_corner + 3 * (size_t)count))
        return gltf_no_memory(&doc->job);
    if (!read_corners(reader, count, out->triangles.items + first_corner) ||
        !gltf_charge(doc, where, reader->used.count))
        return false;
    renumber(reader, first_vertex, out->triangles.items + first_corner, count);
    if (!ARRAY_RESIZE(&C_HEAP, out->vertices, (size_t)first_vertex + reader->used.count))
        return gltf_no_memory(&doc->job);
    return read_points(reader, out->vertices.items + first_vertex);
}

static bool open_indices(primitive_reader *reader) {
    if (!gltf_accessor_open(&reader->record, "indices", "SCALAR", &reader->indices))
        return false;
    uint32_t type = reader->indices.dense.type;
    return ((type == GLTF_U8 || type == GLTF_U16 || type == GLTF_U32) && !reader->indices.normalized) ||
           gltf_refuse(&reader->record, "\"indices\" must be unsigned whole numbers");
}

bool gltf_append_primitive(const gltf_mesh_use *use, uint32_t primitive, file_mesh *out) {
    gltf_document *doc = use->mesh.doc;
    primitive_reader reader = {use, gltf_item(&use->mesh, "primitives", primitive)};
    gltf_record attributes = gltf_member(&reader.record, "attributes");
    reader.mode = gltf_whole(&reader.record, "mode", MODE_TRIANGLES);
    reader.indexed = gltf_has(&reader.record, "indices");
    if (reader.mode > MODE_FAN)
        return gltf_refuse(&reader.record, "\"mode\" must be from 0 to 6, not %u", reader.mode);
    if (!gltf_charge(doc, gltf_location(&reader.record), 1) || !gltf_require(&reader.record, "attributes"))
        return false;
    doc->skipped_lines |= reader.mode < MODE_TRIANGLES;
    if (reader.mode < MODE_TRIANGLES || !gltf_has(&attributes, "POSITION"))
        return true;
    bool done = gltf_accessor_open(&attributes, "POSITION", "VEC3", &reader.positions) &&
                (!reader.indexed || open_indices(&reader)) && read_triangles(&reader, out);
    ARRAY_RELEASE(&C_HEAP, reader.used);
    return done;
}

bool gltf_append_mesh(const gltf_mesh_use *use, file_mesh *out) {
    for (uint32_t i = 0; i < gltf_count(&use->mesh, "primitives"); i++)
        if (!gltf_append_primitive(use, i, out))
            return false;
    return !use->mesh.doc->job.failed;
}

bool gltf_append_node(gltf_document *doc, uint32_t node, const affine_map *map, file_mesh *out) {
    gltf_record record = gltf_node_record(doc, node);
    return gltf_append_mesh(&(gltf_mesh_use){gltf_follow(&record, "mesh", NULL, "meshes"), node, *map}, out);
}
