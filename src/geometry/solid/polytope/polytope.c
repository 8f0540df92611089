/* Making polytopes, and the exact tests on them. */
#include "geometry/solid/polytope/polytope.h"

#include <string.h>

/* Twice the edges, by Euler's formula. */
static size_t corner_count(uint32_t faces, uint32_t vertices) { return 2 * ((size_t)faces + vertices - 2); }

size_t polytope_size(uint32_t faces, uint32_t vertices) {
    return sizeof(polytope) + faces * sizeof(solid_face) + vertices * sizeof(polytope_vertex) +
           corner_count(faces, vertices) * sizeof(polytope_corner) + (faces + 1) * sizeof(uint16_t);
}

polytope *polytope_lay_out(void *block, uint32_t faces, uint32_t vertices) {
    polytope *self = block;
    if (!self)
        return NULL;
    *self = (polytope){.face_count = faces, .vertex_count = vertices, .faces = (void *)(self + 1)};
    self->vertices = (void *)(self->faces + faces);
    self->corners = (void *)(self->vertices + vertices);
    self->starts = (void *)(self->corners + corner_count(faces, vertices));
    return self;
}

void polytope_measure(polytope *self) {
    dvec3 low = self->vertices[0].at, high = low;
    for (uint32_t i = 1; i < self->vertex_count; i++) {
        dvec3 p = self->vertices[i].at;
        low = (dvec3){lesser(low.x, p.x), lesser(low.y, p.y), lesser(low.z, p.z)};
        high = (dvec3){greater(high.x, p.x), greater(high.y, p.y), greater(high.z, p.z)};
    }
    double reach = greater(-low.x, high.x) + greater(-low.y, high.y) + greater(-low.z, high.z);
    dvec3 rounding = {1e-7 * reach, 1e-7 * reach, 1e-7 * reach};
    self->bounds = (aabb){vec3_from(dvec3_sub(low, rounding)), vec3_from(dvec3_add(high, rounding))};
    self->error_bound = plane_error_bound(reach);
}

/* Bits 0, 1 and 2 of a vertex's index are set on the +X, +Y and +Z sides. Faces come as +X, -X, +Y, -Y, +Z, -Z. */
static const polytope_corner BOX_CORNERS[24] = {
    {1, 5}, {3, 2}, {7, 4}, {5, 3}, {0, 3}, {4, 4}, {6, 2}, {2, 5}, {2, 1}, {6, 4}, {7, 0}, {3, 5},
    {0, 5}, {1, 0}, {5, 4}, {4, 1}, {4, 3}, {5, 0}, {7, 2}, {6, 1}, {0, 1}, {2, 2}, {3, 0}, {1, 3},
};

polytope *polytope_box(csg_context *csg, aabb box, solid_color color, const solid_matter *matter) {
    solid_face faces[6];
    double at[6];
    for (int i = 0; i < 6; i++) {
        int sign = i % 2 ? -1 : 1;
        double position = between(vec3_at(i % 2 ? box.min : box.max, i / 2), -PLANE_REACH, PLANE_REACH);
        faces[i] = (solid_face){plane_across_axis(i / 2, sign, position), color};
        at[i] = (double)(sign * faces[i].plane.offset) / (PLANE_NORMAL * PLANE_UNITS);
    }
    if (at[0] <= at[1] || at[2] <= at[3] || at[4] <= at[5] || !csg_spend(csg, 15))
        return NULL;
    polytope *self = polytope_lay_out(csg_allocate(csg, polytope_size(6, 8)), 6, 8);
    if (!self)
        return NULL;
    self->matter = *matter;
    memcpy(self->faces, faces, sizeof faces);
    memcpy(self->corners, BOX_CORNERS, sizeof BOX_CORNERS);
    for (uint16_t i = 0; i <= 6; i++)
        self->starts[i] = 4 * i;
    for (int i = 0; i < 8; i++) {
        uint16_t x = i & 1 ? 0 : 1, y = i & 2 ? 2 : 3, z = i & 4 ? 4 : 5;
        self->vertices[i] = (polytope_vertex){{at[x], at[y], at[z]}, {x, y, z}};
    }
    polytope_measure(self);
    return self;
}

polytope *polytope_copy(csg_context *csg, const polytope *self) {
    size_t size = polytope_size(self->face_count, self->vertex_count);
    polytope *copy = polytope_lay_out(csg_allocate(csg, size), self->face_count, self->vertex_count);
    if (!copy)
        return NULL;
    memcpy(copy + 1, self + 1, size - sizeof *self);
    copy->matter = self->matter;
    polytope_measure(copy);
    return copy;
}

void polytope_discard(csg_context *csg, polytope *self) {
    if (self && !self->borrowed)
        csg_free(csg, self);
}

bool polytope_reaches(const polytope *self, const plane *test, int side) {
    double farthest = -1e300;
    for (uint32_t i = 0; i < self->vertex_count; i++)
        farthest = greater(farthest, side * plane_height(test, self->vertices[i].at));
    if (fabs(farthest) > self->error_bound)
        return farthest > 0;
    plane behind = side > 0 ? *test : plane_opposite(test);
    if (polytope_find_face(self, &behind) >= 0)
        return false;
    for (uint32_t i = 0; i < self->vertex_count; i++)
        if (polytope_side(self, i, test) == side)
            return true;
    return false;
}

int polytope_find_face(const polytope *self, const plane *wanted) {
    for (uint32_t i = 0; i < self->face_count; i++)
        if (plane_equal(&self->faces[i].plane, wanted))
            return (int)i;
    return -1;
}

static bool face_reaches_inside(const polytope *self, uint32_t face, const plane *test) {
    double lowest = 1e300;
    for (uint32_t i = self->starts[face]; i < self->starts[face + 1]; i++)
        lowest = lesser(lowest, plane_height(test, self->vertices[self->corners[i].vertex].at));
    if (fabs(lowest) > self->error_bound)
        return lowest < 0;
    for (uint32_t i = self->starts[face]; i < self->starts[face + 1]; i++)
        if (polytope_side(self, self->corners[i].vertex, test) < 0)
            return true;
    return false;
}

static bool side_parts_faces(const polytope *a, uint32_t face_a, const polytope *b, uint32_t face_b) {
    for (uint32_t i = a->starts[face_a]; i < a->starts[face_a + 1]; i++)
        if (!face_reaches_inside(b, face_b, &a->faces[a->corners[i].across].plane))
            return true;
    return false;
}

bool polytope_faces_overlap(const polytope *a, uint32_t face_a, const polytope *b, uint32_t face_b) {
    return !side_parts_faces(a, face_a, b, face_b) && !side_parts_faces(b, face_b, a, face_a);
}

bool polytope_separates(const polytope *a, const polytope *b) {
    for (uint32_t face = 0; face < a->face_count; face++)
        if (!polytope_reaches(b, &a->faces[face].plane, -1))
            return true;
    return false;
}
