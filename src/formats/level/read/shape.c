/* A level's shapes: their arrays, their mesh files, and the sharing of equal ones. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/files/file.h"
#include "formats/files/number.h"
#include "formats/json/packed.h"
#include "formats/level/read/mesh_file.h"
#include "formats/level/read/reader.h"
#include "geometry/build.h"

/* A descriptor, and the arrays that it points into. */
typedef struct shape_reader {
    level_reader *level;
    const location *where;
    json_t *json;
    shove_shape_def def;
    file_mesh mesh;
    ARRAY(double) heights;
    ARRAY(shove_part_def) parts;
    solid_arrays solid;
} shape_reader;

static bool out_of_memory(shape_reader *shape) { return log_error(&shape->level->log, shape->where, "out of memory"); }

static json_t *get_list(shape_reader *shape, const char *name, size_t limit) {
    json_t *list = json_object_get(shape->json, name);
    if (!list)
        log_error(&shape->level->log, shape->where, "\"%s\" is missing; give it, or a \"file\"", name);
    else if (json_array_size(list) > limit)
        log_error(&shape->level->log, shape->where, "\"%s\" has more than the limit of %zu items", name, limit);
    else if (expect_list(shape->level, shape->where, shape->json, name))
        return list;
    return NULL;
}

static bool read_triple(shape_reader *shape, const char *name, const json_t *list, size_t index, double triple[3]) {
    const json_t *item = json_array_get(list, index);
    return read_numbers(item, 3, triple) ||
           log_error(&shape->level->log, shape->where, "\"%s\"[%zu] must be a list of 3 numbers, not %s", name, index,
                     describe_json(item).text);
}

/* A long list may be its items' bytes, little-endian, in base 64. */
static bool unpack_list(shape_reader *shape, const char *name, size_t item_size, file_text *bytes) {
    return (unpack_bytes(json_object_get(shape->json, name), bytes) && bytes->length &&
            bytes->length % item_size == 0) ||
           log_error(&shape->level->log, shape->where, "\"%s\" must be a list, or base 64 with %zu bytes to an item",
                     name, item_size);
}

static bool read_packed_points(shape_reader *shape, const char *name) {
    file_text bytes;
    bool done =
        unpack_list(shape, name, sizeof(shove_vec3), &bytes) &&
        (ARRAY_RESIZE(&C_HEAP, shape->mesh.vertices, bytes.length / sizeof(shove_vec3)) || out_of_memory(shape));
    if (done)
        memcpy(shape->mesh.vertices.items, bytes.bytes, bytes.length);
    free(bytes.bytes);
    return done;
}

static bool read_packed_triangles(shape_reader *shape) {
    file_text bytes;
    bool done = unpack_list(shape, "triangles", 3 * sizeof(uint32_t), &bytes) &&
                (ARRAY_RESIZE(&C_HEAP, shape->mesh.triangles, bytes.length / sizeof(uint32_t)) || out_of_memory(shape));
    if (done)
        memcpy(shape->mesh.triangles.items, bytes.bytes, bytes.length);
    free(bytes.bytes);
    return done;
}

static bool read_points(shape_reader *shape, const char *name) {
    if (json_is_string(json_object_get(shape->json, name)))
        return read_packed_points(shape, name);
    const json_t *list = get_list(shape, name, SHAPE_MAX_POINTS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        double p[3] = {0};
        if (!read_triple(shape, name, list, i, p))
            return false;
        if (!ARRAY_PUSH(&C_HEAP, shape->mesh.vertices, (shove_vec3){p[0], p[1], p[2]}))
            return out_of_memory(shape);
    }
    return list != NULL;
}

static bool read_triangles(shape_reader *shape) {
    if (json_is_string(json_object_get(shape->json, "triangles")))
        return read_packed_triangles(shape);
    const json_t *list = get_list(shape, "triangles", SHAPE_MAX_TRIANGLES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        double corners[3] = {0};
        if (!read_triple(shape, "triangles", list, i, corners))
            return false;
        for (int k = 0; k < 3; k++) {
            if (corners[k] < 0 || corners[k] >= shape->mesh.vertices.count || corners[k] != floor(corners[k]))
                return log_error(&shape->level->log, shape->where,
                                 "\"triangles\"[%zu] names vertex %s, but there are %" PRIu32 ", counted from 0", i,
                                 number(corners[k]).text, shape->mesh.vertices.count);
            if (!ARRAY_PUSH(&C_HEAP, shape->mesh.triangles, (uint32_t)corners[k]))
                return out_of_memory(shape);
        }
    }
    return list != NULL;
}

static bool read_mesh_file(shape_reader *shape, const char *name, format_error *error) {
    const level_reader *reader = shape->level;
    char *path = assets_resolve(reader->assets, reader->base, name, reader->confined, error);
    bool done = path && mesh_read_file(path, &shape->mesh, error);
    free(path);
    if (done && shape->def.type == SHOVE_MESH && !shape->mesh.triangles.count)
        return format_fail(error, "has no faces");
    return done;
}

/* For a hull or a mesh. */
static bool read_geometry(shape_reader *shape) {
    bool is_mesh = shape->def.type == SHOVE_MESH;
    const char *points = is_mesh ? "vertices" : "points";
    shove_value file = shove_none();
    if (!read_member(shape->level, shape->where, &SHAPE_RECORD, shape->json, "file", &file))
        return false;
    if (file.type == SHOVE_TYPE_NONE)
        return read_points(shape, points) && (!is_mesh || read_triangles(shape));
    const char *rival = is_mesh && json_object_get(shape->json, "triangles") ? "triangles" : points;
    if (json_object_get(shape->json, rival))
        return log_error(&shape->level->log, shape->where, "give \"file\" or \"%s\", not both", rival);
    format_error error;
    return read_mesh_file(shape, file.text, &error) ||
           log_error(&shape->level->log, shape->where, "\"file\" %s: %s", quote(file.text).text, error.text);
}

static bool read_heights(shape_reader *shape) {
    const json_t *rows = get_list(shape, "heights", SHAPE_MAX_POINTS);
    size_t columns = json_array_size(json_array_get(rows, 0));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!ARRAY_RESIZE(&C_HEAP, shape->heights, (i + 1) * columns))
            return out_of_memory(shape);
        if (columns < 2 || !read_numbers(row, columns, shape->heights.items + i * columns))
            return log_error(&shape->level->log, shape->where, "\"heights\"[%zu] must be a row of %s, not %s", i,
                             i ? "as many numbers as the first" : "at least 2 numbers", describe_json(row).text);
    }
    for (size_t i = 0; i < shape->heights.count; i++)
        shape->heights.items[i] *= shape->def.size.y;
    shape->def.heights = shape->heights.items;
    shape->def.columns = columns;
    shape->def.rows = json_array_size(rows);
    return rows != NULL;
}

static bool read_parts(shape_reader *shape) {
    const json_t *list = get_list(shape, "parts", SHAPE_MAX_PARTS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        shove_part_def part;
        shove_part_def_init(&part, sizeof part);
        if (!read_record(shape->level, &(location){shape->where, "parts", i}, &PART_RECORD, json_array_get(list, i),
                         &part))
            return false;
        if (!ARRAY_PUSH(&C_HEAP, shape->parts, part))
            return out_of_memory(shape);
    }
    shape->def.parts = shape->parts.items;
    shape->def.part_count = shape->parts.count;
    return list != NULL;
}

static bool read_solid(shape_reader *shape) {
    const json_t *list = get_list(shape, "cells", SHAPE_MAX_PARTS);
    bool done = list && read_cells(shape->level, shape->where, list, &shape->solid);
    shape->def.cells = shape->solid.cells.items;
    shape->def.cell_count = shape->solid.cells.count;
    shape->def.faces = shape->solid.faces.items;
    shape->def.face_count = shape->solid.faces.count;
    return done;
}

static bool read_arrays(shape_reader *shape) {
    if (shape->def.type == SHOVE_HEIGHTFIELD)
        return read_heights(shape);
    if (shape->def.type == SHOVE_COMPOUND)
        return read_parts(shape);
    if (shape->def.type == SHOVE_SOLID)
        return read_solid(shape);
    if (shape->def.type != SHOVE_HULL && shape->def.type != SHOVE_MESH)
        return true;
    bool done = read_geometry(shape);
    shape->def.points = shape->mesh.vertices.items;
    shape->def.point_count = shape->mesh.vertices.count;
    shape->def.triangles = shape->mesh.triangles.items;
    shape->def.triangle_count = shape->mesh.triangles.count / 3;
    return done;
}

static const shove_shape *make_shape(level_reader *reader, const location *where, json_t *json) {
    if (reader->shape_depth > SHAPE_MAX_DEPTH) {
        log_error(&reader->log, where, "compounds may nest at most %d deep, and none may hold itself", SHAPE_MAX_DEPTH);
        return NULL;
    }
    shape_reader shape = {reader, where, json};
    shove_shape_def_init(&shape.def, sizeof shape.def);
    const shove_shape *made = NULL;
    reader->shape_depth++;
    if (read_record(reader, where, &SHAPE_RECORD, json, &shape.def) && read_arrays(&shape)) {
        made = shove_shape_create(reader->world, &shape.def);
        if (!made)
            log_error(&reader->log, where, "%s", shove_error(reader->world));
    }
    reader->shape_depth--;
    file_mesh_release(&shape.mesh);
    ARRAY_RELEASE(&C_HEAP, shape.heights);
    ARRAY_RELEASE(&C_HEAP, shape.parts);
    ARRAY_RELEASE(&C_HEAP, shape.solid.cells);
    ARRAY_RELEASE(&C_HEAP, shape.solid.faces);
    return made;
}

static const cached_shape *find_cached(const level_reader *reader, keymap_key key) {
    const uint64_t *index = keymap_find(&reader->shape_indices, key);
    return index ? &reader->shapes.items[*index] : NULL;
}

/* A world that was written out has named the shapes that it shared. Its others were distinct, though they be alike. */
static bool is_distinct(const level_reader *reader, const json_t *json) {
    return reader->is_saved &&
           (json_object_get(json, "parts") || json_object_get(json, "points") || json_object_get(json, "vertices") ||
            json_object_get(json, "heights") || json_object_get(json, "cells"));
}

/* JSON that is named or shared is known by its address, so that a large mesh is not compared for each of its users. */
static const shove_shape *read_once(level_reader *reader, const location *where, json_t *json, bool shared) {
    const keymap_key by_address = {1, word_from_pointer(json)};
    const cached_shape *known = shared ? find_cached(reader, by_address) : NULL;
    if (known)
        return known->shape;
    const keymap_key by_content = {2, json_hash(json)};
    known = find_cached(reader, by_content);
    if (!known || is_distinct(reader, json) || !json_equal(known->source, json)) {
        const shove_shape *shape = make_shape(reader, where, json);
        bool kept = ARRAY_PUSH(&C_HEAP, reader->shapes, (cached_shape){json, shape}) &&
                    heap_map_put(&reader->shape_indices, by_content, reader->shapes.count - 1);
        known = kept ? &reader->shapes.items[reader->shapes.count - 1] : NULL;
    }
    if (known && (!shared || heap_map_put(&reader->shape_indices, by_address, (size_t)(known - reader->shapes.items))))
        return known->shape;
    log_error(&reader->log, where, "out of memory");
    return NULL;
}

const shove_shape *read_shape(level_reader *reader, const location *where, json_t *json) {
    const char *name = json_string_value(json);
    if (!name)
        return read_once(reader, where, json, json->refcount > 1);
    json_t *named = find_shared(reader, where, "shapes", name);
    return named ? read_once(reader, &(location){NULL, "shapes", NO_INDEX, name}, named, true) : NULL;
}

bool read_named_shapes(level_reader *reader) {
    json_t *table = json_object_get(reader->level, "shapes");
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at))
        if (!read_once(reader, &(location){NULL, "shapes", NO_INDEX, json_object_iter_key(at)},
                       json_object_iter_value(at), true))
            return false;
    return true;
}
