/* The cells of a solid. */
#include <math.h>

#include "formats/level/read/reader.h"

static bool read_face(const json_t *json, shove_solid_face *face) {
    double n[7] = {0, 0, 0, 0, SHOVE_UNSET};
    if (!read_numbers(json, 4, n) && !read_numbers(json, 7, n))
        return false;
    for (int i = 0; i < 4; i++)
        if (n[i] != floor(n[i]) || fabs(n[i]) > (i < 3 ? SHOVE_SOLID_NORMAL : 0x1p53))
            return false;
    *face = (shove_solid_face){{(int32_t)n[0], (int32_t)n[1], (int32_t)n[2]}, (int64_t)n[3], {n[4], n[5], n[6]}};
    return true;
}

static bool read_cell(level_reader *reader, const location *where, json_t *json, solid_arrays *solid) {
    shove_value density = shove_number(SHOVE_UNSET), friction = density, restitution = density;
    shove_value color = shove_vector(SHOVE_UNSET, 0, 0);
    if (!read_record(reader, where, &CELL_RECORD, json, NULL) || !expect_list(reader, where, json, "faces") ||
        !read_member(reader, where, &CELL_RECORD, json, "density", &density) ||
        !read_member(reader, where, &CELL_RECORD, json, "friction", &friction) ||
        !read_member(reader, where, &CELL_RECORD, json, "restitution", &restitution) ||
        !read_member(reader, where, &CELL_RECORD, json, "color", &color))
        return false;
    const json_t *faces = json_object_get(json, "faces");
    for (size_t i = 0; i < json_array_size(faces); i++) {
        shove_solid_face face;
        if (!read_face(json_array_get(faces, i), &face))
            return log_error(
                &reader->log, where,
                "\"faces\"[%zu] must be [x, y, z, offset] in whole numbers, with x, y and z within %d of 0; "
                "a colour may follow",
                i, SHOVE_SOLID_NORMAL);
        if (!ARRAY_PUSH(&C_HEAP, solid->faces, face))
            return log_error(&reader->log, where, "out of memory");
    }
    shove_solid_cell cell = {json_array_size(faces), density.number, friction.number, restitution.number, color.vector};
    return ARRAY_PUSH(&C_HEAP, solid->cells, cell) || log_error(&reader->log, where, "out of memory");
}

bool read_cells(level_reader *reader, const location *where, const json_t *list, solid_arrays *solid) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_cell(reader, &(location){where, "cells", i}, json_array_get(list, i), solid))
            return false;
    return true;
}
