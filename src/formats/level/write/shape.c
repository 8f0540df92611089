/* Shapes as JSON. */
#include "formats/json/packed.h"
#include "formats/level/write/writer.h"
#include "geometry/build.h"
#include "world/shapes/shapes.h"

/* A longer list is packed: that is a third of the size, and many times quicker to write and to read. */
enum { LONGEST_PLAIN_LIST = 10000 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packed lists are little-endian");

static json_t *complete_list(json_t *list, size_t count) {
    if (json_array_size(list) == count)
        return list;
    json_decref(list);
    return NULL;
}

json_t *points_json(const shove_vec3 *points, size_t count) {
    if (count > LONGEST_PLAIN_LIST)
        return pack_bytes(points, count * sizeof *points);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, numbers_json((double[]){points[i].x, points[i].y, points[i].z}, 3));
    return complete_list(list, count);
}

json_t *triangles_json(const uint32_t *corners, size_t count) {
    if (count > LONGEST_PLAIN_LIST)
        return pack_bytes(corners, 3 * count * sizeof *corners);
    json_t *list = json_array();
    for (size_t i = 0; i < 3 * count; i += 3)
        json_array_append_new(list, numbers_json((double[]){corners[i], corners[i + 1], corners[i + 2]}, 3));
    return complete_list(list, count);
}

static json_t *heights_json(level_writer *writer, const shove_shape_def *def) {
    json_t *rows = json_array();
    for (size_t row = 0; row < def->rows; row++)
        put_item(writer, rows, numbers_json(def->heights + row * def->columns, def->columns));
    return rows;
}

static json_t *parts_json(level_writer *writer, const shove_shape_def *def) {
    json_t *parts = json_array();
    for (size_t i = 0; i < def->part_count; i++)
        put_item(writer, parts, record_json(writer, &PART_RECORD, &def->parts[i]));
    return parts;
}

static void put_if_set(level_writer *writer, json_t *record, const char *name, double number) {
    if (is_set(number))
        put_member(writer, record, name, json_real(number));
}

static json_t *face_json(const shove_solid_face *face) {
    const double numbers[] = {face->normal[0], face->normal[1], face->normal[2], (double)face->offset,
                              face->color.x,   face->color.y,   face->color.z};
    return numbers_json(numbers, is_set(face->color.x) ? 7 : 4);
}

static json_t *cells_json(level_writer *writer, const shove_shape_def *def) {
    json_t *cells = json_array();
    const shove_solid_face *face = def->faces;
    for (const shove_solid_cell *cell = def->cells; cell < def->cells + def->cell_count; cell++) {
        json_t *record = json_object(), *faces = json_array();
        for (size_t i = 0; i < cell->face_count; i++)
            put_item(writer, faces, face_json(face++));
        put_member(writer, record, "faces", faces);
        put_if_set(writer, record, "density", cell->density);
        put_if_set(writer, record, "friction", cell->friction);
        put_if_set(writer, record, "restitution", cell->restitution);
        if (is_set(cell->color.x))
            put_member(writer, record, "color",
                       numbers_json((double[]){cell->color.x, cell->color.y, cell->color.z}, 3));
        put_item(writer, cells, record);
    }
    return cells;
}

static json_t *describe_shape(level_writer *writer, const void *description) {
    shove_shape_def def = *(const shove_shape_def *)description;
    if (def.type == SHOVE_HEIGHTFIELD) /* its heights are already multiplied */
        def.size.y = 1;
    json_t *record = record_json(writer, &SHAPE_RECORD, &def);
    if (def.type == SHOVE_HULL || def.type == SHOVE_MESH)
        put_member(writer, record, def.type == SHOVE_HULL ? "points" : "vertices",
                   points_json(def.points, def.point_count));
    if (def.type == SHOVE_MESH)
        put_member(writer, record, "triangles", triangles_json(def.triangles, def.triangle_count));
    else if (def.type == SHOVE_HEIGHTFIELD)
        put_member(writer, record, "heights", heights_json(writer, &def));
    else if (def.type == SHOVE_COMPOUND)
        put_member(writer, record, "parts", parts_json(writer, &def));
    else if (def.type == SHOVE_SOLID)
        put_member(writer, record, "cells", cells_json(writer, &def));
    return record;
}

static keymap_key key_of(const shove_shape *shape) { return (keymap_key){word_from_pointer(shape)}; }

/* A primitive is as short as a name would be, and is not counted. */
bool count_shape(level_writer *writer, const shove_shape *shape) {
    while (shape && shape_describe(shape)->kind == SHAPE_SCALED)
        shape = shape_describe(shape)->base;
    const shove_shape_def *def = shape ? shove_shape_describe(writer->world, shape) : NULL;
    if (!def || def->type < SHOVE_HULL)
        return true;
    uint64_t *uses = keymap_add(&C_HEAP, &writer->shapes.uses, key_of(shape));
    if (!uses || (*uses)++)
        return uses != NULL;
    for (size_t i = 0; def->type == SHOVE_COMPOUND && i < def->part_count; i++)
        if (!count_shape(writer, def->parts[i].shape))
            return false;
    return true;
}

json_t *shape_json(level_writer *writer, const shove_shape *shape) {
    const shape_def *made = shape_describe(shape);
    if (made->kind == SHAPE_SCALED) { /* one object's collider, used as another's shape */
        const shove_part_def part = SHOVE_PART(.shape = made->base, .scale = made->scale);
        return describe_shape(writer, &SHOVE_SHAPE(.type = SHOVE_COMPOUND, .parts = &part, .part_count = 1));
    }
    const shove_shape_def *def = shove_shape_describe(writer->world, shape);
    return def ? shared_json(writer, &writer->shapes, key_of(shape), "shape", describe_shape, def) : NULL;
}

json_t *level_shape_json(shove_world *world, const shove_shape *shape) {
    level_writer writer = {world};
    json_t *json = shape_json(&writer, shape);
    if (!writer.failed)
        return json;
    json_decref(json);
    return NULL;
}
