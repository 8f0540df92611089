#include "world/shapes/solids.h"

#include <inttypes.h>
#include <stdlib.h>

_Static_assert((int)SHOVE_SOLID_NORMAL == (int)PLANE_NORMAL, "a description has the planes as they are");

enum { COLOR_STEPS = 1000000, COLOR_BITS = 20, COLOR_MASK = (1 << COLOR_BITS) - 1 };

solid_color color_packed(dvec3 color) {
    if (!is_set(color.x))
        return 0;
    const double channels[3] = {color.x, color.y, color.z};
    solid_color packed = 1;
    for (int i = 0; i < 3; i++)
        packed = packed << COLOR_BITS | (solid_color)(channels[i] * COLOR_STEPS + 0.5);
    return packed;
}

dvec3 color_unpacked(solid_color color) {
    if (!color)
        return (dvec3){SHOVE_UNSET, 0, 0};
    return (dvec3){(double)(color >> 2 * COLOR_BITS & COLOR_MASK) / COLOR_STEPS,
                   (double)(color >> COLOR_BITS & COLOR_MASK) / COLOR_STEPS,
                   (double)(color & COLOR_MASK) / COLOR_STEPS};
}

part_material material_of_matter(const solid_matter *matter) {
    return (part_material){matter->density, matter->friction, matter->restitution,
                           .color = color_unpacked(matter->color)};
}

/* A cell's attributes have the ranges of a part's. Each check leaves its refusal in the world's error. */
static bool check_number(shove_world *world, const char *name, double *number) {
    shove_value value = shove_number(*number);
    *number = is_set(*number) ? *number : SHOVE_UNSET;
    return !is_set(*number) || field_accept(shove_field_find(SHOVE_KIND_PART, name), &value, world_refusal(world));
}

static bool check_color(shove_world *world, dvec3 c) {
    return !is_set(c.x) || (c.x >= 0 && c.x <= 1 && c.y >= 0 && c.y <= 1 && c.z >= 0 && c.z <= 1) ||
           decline(world_refusal(world), "\"color\" must have numbers from 0 to 1");
}

static bool import_face(shove_world *world, const shove_solid_face *given, solid_face *face) {
    int64_t largest = 0;
    for (int i = 0; i < 3; i++)
        largest = llabs(given->normal[i]) > largest ? llabs(given->normal[i]) : largest;
    if (largest != PLANE_NORMAL)
        return decline(world_refusal(world), "a face's normal must have a largest component of %d, not %" PRId64,
                       PLANE_NORMAL, largest);
    if (given->offset < -PLANE_MAX_OFFSET || given->offset > PLANE_MAX_OFFSET)
        return decline(world_refusal(world), "a face's offset must be within %" PRId64 " of 0", PLANE_MAX_OFFSET);
    if (!check_color(world, given->color))
        return false;
    *face = (solid_face){{given->offset, {given->normal[0], given->normal[1], given->normal[2]}},
                         color_packed(given->color)};
    return true;
}

static bool import_cell(shove_world *world, shove_solid_cell given, size_t faces_left, solid_cell_def *cell) {
    if (given.face_count < 4 || given.face_count > CELL_MAX_FACES)
        return decline(world_refusal(world), "it must have from 4 to %d \"faces\", not %zu", CELL_MAX_FACES,
                       given.face_count);
    if (given.face_count > faces_left)
        return decline(world_refusal(world), "the solid has too few \"faces\" for it");
    if (!check_number(world, "density", &given.density) || !check_number(world, "friction", &given.friction) ||
        !check_number(world, "restitution", &given.restitution) || !check_color(world, given.color))
        return false;
    *cell = (solid_cell_def){(uint32_t)given.face_count,
                             {given.density, given.friction, given.restitution, color_packed(given.color)}};
    return true;
}

static shove_status import_cells(shove_world *world, const shove_shape_def *def, solid_cell_def *cells,
                                 solid_face *faces) {
    size_t used = 0;
    for (size_t i = 0; i < def->cell_count; i++) {
        bool good = import_cell(world, def->cells[i], def->face_count - used, &cells[i]);
        for (size_t end = used + cells[i].face_count; good && used < end; used++)
            good = import_face(world, &def->faces[used], &faces[used]);
        if (!good)
            return world_fail(world, SHOVE_INVALID, "\"cells\"[%zu]: %s", i, world->error);
    }
    return used == def->face_count ? SHOVE_OK
                                   : world_fail(world, SHOVE_INVALID, "the cells take %zu \"faces\", but there are %zu",
                                                used, def->face_count);
}

cell_set *solid_from_def(shove_world *world, const shove_shape_def *def) {
    if (!def->cells || def->cell_count < 1 || def->cell_count > SOLID_MAX_CELLS) {
        world_fail(world, SHOVE_INVALID, "\"cells\" must have from 1 to %d cells", SOLID_MAX_CELLS);
        return NULL;
    }
    if (!def->faces || def->face_count > def->cell_count * CELL_MAX_FACES) {
        world_fail(world, SHOVE_INVALID, "each cell must have from 4 to %d \"faces\"", CELL_MAX_FACES);
        return NULL;
    }
    solid_cell_def *cells = memory_allocate(world->allocator, def->cell_count, sizeof *cells);
    solid_face *faces = memory_allocate(world->allocator, def->face_count, sizeof *faces);
    cell_set *made = NULL;
    if (!cells || !faces) {
        fail_for_memory(world);
    } else if (import_cells(world, def, cells, faces) == SHOVE_OK) {
        shape_error error;
        shove_status status = solid_load(world->allocator, cells, (uint32_t)def->cell_count, faces, &made, &error);
        if (status != SHOVE_OK)
            world_fail(world, status, "%s", error.text);
    }
    memory_release(world->allocator, faces);
    memory_release(world->allocator, cells);
    return made;
}

bool solid_describe(const shove_allocator *allocator, const cell_set *source, shove_shape_def *def) {
    size_t face_count = 0;
    for (uint32_t i = 0; i < source->cell_count; i++)
        face_count += source->cells[i]->form->face_count;
    shove_solid_cell *cells =
        memory_allocate(allocator, 1, source->cell_count * sizeof *cells + face_count * sizeof(shove_solid_face));
    if (!cells)
        return false;
    shove_solid_face *next = (void *)(cells + source->cell_count);
    *def = SHOVE_SHAPE(.type = SHOVE_SOLID, .cells = cells, .cell_count = source->cell_count, .faces = next,
                       .face_count = face_count);
    for (uint32_t i = 0; i < source->cell_count; i++) {
        const polytope *form = source->cells[i]->form;
        const solid_matter *matter = &form->matter;
        cells[i] = (shove_solid_cell){form->face_count, matter->density, matter->friction, matter->restitution,
                                      color_unpacked(matter->color)};
        for (const solid_face *face = form->faces; face < form->faces + form->face_count; face++, next++) {
            for (int axis = 0; axis < 3; axis++)
                next->normal[axis] = face->plane.normal[axis];
            next->offset = face->plane.offset;
            next->color = color_unpacked(face->color);
        }
    }
    memory_seal(allocator, cells);
    return true;
}
