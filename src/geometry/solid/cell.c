/* Puts a polytope in a canonical order, and gives it a hull and moments. */
#include "geometry/solid/cell.h"

#include "geometry/hull/hull.h"

#include <string.h>

enum { UNNUMBERED = UINT16_MAX };

/* Each outline starts at its side with the lowest neighbour. Vertices are numbered as they turn up, and are worked out
 * from their three lowest faces. */
static void put_in_order(polytope *made, const polytope *form) {
    uint16_t numbers[HULL_MAX_VERTICES], count = 0;
    uint8_t known_faces[HULL_MAX_VERTICES] = {0};
    memset(numbers, 0xff, sizeof numbers);
    memcpy(made->starts, form->starts, (form->face_count + 1) * sizeof *made->starts);
    for (uint32_t face = 0; face < form->face_count; face++) {
        uint32_t first = form->starts[face], end = form->starts[face + 1], from = first;
        for (uint32_t i = first; i < end; i++)
            from = form->corners[i].across < form->corners[from].across ? i : from;
        for (uint32_t i = first; i < end; i++, from = from + 1 < end ? from + 1 : first) {
            uint16_t *number = &numbers[form->corners[from].vertex];
            *number = *number == UNNUMBERED ? count++ : *number;
            made->corners[i] = (polytope_corner){*number, form->corners[from].across};
            if (known_faces[*number] < 3)
                made->vertices[*number].faces[known_faces[*number]++] = (uint16_t)face;
        }
    }
    const solid_face *faces = made->faces;
    for (polytope_vertex *v = made->vertices; v < made->vertices + count; v++)
        v->at = plane_corner(&faces[v->faces[0]].plane, &faces[v->faces[1]].plane, &faces[v->faces[2]].plane);
}

static polytope *finish_form(const shove_allocator *allocator, const polytope *form, const int32_t origin[3]) {
    void *block = memory_allocate_unset(allocator, 1, polytope_size(form->face_count, form->vertex_count));
    polytope *made = polytope_lay_out(block, form->face_count, form->vertex_count);
    if (!made)
        return NULL;
    made->matter = form->matter;
    made->borrowed = true;
    for (uint32_t face = 0; face < form->face_count; face++) {
        made->faces[face] = form->faces[face];
        for (int axis = 0; axis < 3; axis++)
            made->faces[face].plane.offset -= (int64_t)form->faces[face].plane.normal[axis] * origin[axis];
    }
    put_in_order(made, form);
    polytope_measure(made);
    memory_seal(allocator, made);
    return made;
}

static void copy_outline(const polytope *form, polyhedron *result) {
    result->vertex_count = form->vertex_count;
    result->face_count = form->face_count;
    for (uint32_t i = 0; i < form->vertex_count; i++)
        result->vertices[i] = form->vertices[i].at;
    memcpy(result->face_start, form->starts, (form->face_count + 1) * sizeof *form->starts);
    for (uint32_t i = 0; i < form->starts[form->face_count]; i++)
        result->face_vertices[i] = form->corners[i].vertex;
}

static double room_about(const polytope *form, dvec3 center) {
    double room = 1e300;
    for (uint32_t face = 0; face < form->face_count; face++)
        room = lesser(room, -plane_distance(&form->faces[face].plane, center));
    return room;
}

/* In floats, an edge shorter than `grain` has no direction to speak of. */
static bool suits_a_hull(const polyhedron *outline, double grain) {
    for (uint32_t face = 0; face < outline->face_count; face++) {
        uint32_t first = outline->face_start[face], end = outline->face_start[face + 1];
        if (end - first > HULL_MAX_FACE_VERTICES)
            return false;
        for (uint32_t i = first, before = end - 1; i < end; before = i++) {
            const uint16_t *v = outline->face_vertices;
            if (squared_length(dvec3_sub(outline->vertices[v[i]], outline->vertices[v[before]])) < grain * grain)
                return false;
        }
    }
    return true;
}

/* Takes the convex hull of the vertices again, without those that all but coincide with another. False if they enclose
 * too little. */
static bool simplify(csg_context *csg, polyhedron *outline, double grain) {
    dvec3 points[HULL_MAX_VERTICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->vertex_count; i++) {
        bool apart = true;
        for (uint32_t k = 0; k < count && apart; k++)
            apart = squared_length(dvec3_sub(outline->vertices[i], points[k])) >= grain * grain;
        if (apart)
            points[count++] = outline->vertices[i];
    }
    shape_error unused;
    csg->work += 500 + 100 * count;
    return count >= 4 && polyhedron_from_points(&csg->scratch, points, count, outline, &unused) == SHOVE_OK;
}

static void make_hull(csg_context *csg, solid_cell *self, polyhedron *outline) {
    vec3 far = aabb_reach(self->form->bounds);
    double reach = largest_magnitude(dvec3_from(far)), room = room_about(self->form, self->mass.center);
    double grain = lesser(1e-5 * (1 + reach), room / 2);
    if (room < SHAPE_MIN_SIZE / 4 + 2e-7 * reach || !(suits_a_hull(outline, grain) || simplify(csg, outline, grain)))
        return;
    self->hull = hull_from_polyhedron(csg->allocator, outline);
    if (!self->hull) {
        csg_out_of_memory(csg);
        return;
    }
    shape_part part;
    hull_measure(self->hull, self->mass.center, &part);
    self->bounds = part.bounds;
    self->core = part.core;
    self->core_radius = maxf(part.core_radius, (float)room / 4);
}

solid_cell *cell_make(csg_context *csg, const polytope *form, const int32_t origin[3]) {
    if (!csg_spend(csg, 100 + 20 * form->vertex_count))
        return NULL;
    solid_cell *self = memory_allocate(csg->allocator, 1, sizeof *self);
    if (self) {
        atomic_init(&self->references, 1);
        self->form = finish_form(csg->allocator, form, origin);
    }
    if (self && self->form) {
        polyhedron outline;
        copy_outline(self->form, &outline);
        self->mass = polyhedron_moments(&outline);
        make_hull(csg, self, &outline);
    } else {
        csg_out_of_memory(csg);
    }
    if (csg_ok(csg))
        return self;
    cell_release(csg->allocator, self);
    return NULL;
}

solid_cell *cell_retain(solid_cell *self) {
    atomic_fetch_add(&self->references, 1);
    return self;
}

void cell_release(const shove_allocator *allocator, solid_cell *self) {
    if (!self || atomic_fetch_sub(&self->references, 1) != 1)
        return;
    memory_release(allocator, self->hull);
    memory_release(allocator, self->form);
    memory_release(allocator, self);
}
