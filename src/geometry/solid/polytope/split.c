/* Cutting a polytope with a plane. */
#include "geometry/solid/polytope/polytope.h"

enum { DROPPED_FACE = UINT16_MAX };

/* Points are the old vertices, and after them the crossings of edges. */
typedef struct section {
    const polytope *whole;
    uint32_t counts[3], crossing_count; /* vertices inside, on and outside the plane */
    int8_t sides[POLYTOPE_MAX_VERTICES];
    uint8_t reaches[POLYTOPE_MAX_FACES]; /* each face's: bit 0 inside, bit 2 outside */
    uint16_t exits[POLYTOPE_MAX_FACES];  /* the crossing at which a face's outline goes from inside to outside */
    dvec3 crossings[POLYTOPE_MAX_FACES];
} section;

static void find_sides(section *self, const plane *cut) {
    self->counts[0] = self->counts[1] = self->counts[2] = 0;
    for (uint32_t i = 0; i < self->whole->vertex_count; i++) {
        int side = polytope_side(self->whole, i, cut);
        self->sides[i] = (int8_t)side;
        self->counts[side + 1]++;
    }
}

static void find_crossings(section *self, const plane *cut) {
    const polytope *whole = self->whole;
    self->crossing_count = 0;
    for (uint32_t face = 0; face < whole->face_count; face++) {
        polytope_corner tail = whole->corners[whole->starts[face + 1] - 1];
        unsigned reaches = 0;
        for (uint32_t i = whole->starts[face]; i < whole->starts[face + 1]; tail = whole->corners[i++]) {
            int side = (int)self->sides[whole->corners[i].vertex];
            reaches |= 1u << (side + 1);
            if (side - self->sides[tail.vertex] != 2)
                continue;
            self->exits[face] = (uint16_t)self->crossing_count;
            self->crossings[self->crossing_count++] =
                plane_corner(&whole->faces[face].plane, &whole->faces[tail.across].plane, cut);
        }
        self->reaches[face] = (uint8_t)reaches;
    }
}

typedef struct half {
    polytope *made;
    uint32_t corner_count, first_crossing;
    uint16_t vertices[POLYTOPE_MAX_VERTICES], faces[POLYTOPE_MAX_FACES]; /* their new numbers */
    polytope_corner cap[POLYTOPE_MAX_VERTICES + POLYTOPE_MAX_FACES];     /* the next vertex after each, and the face */
    uint16_t cap_start;
} half;

/* Adds what is left of a face on the side `kept`, and notes its side along the cut. */
static void keep_face(const section *self, half *part, uint32_t face, int kept) {
    const polytope *whole = self->whole;
    polytope_corner *corners = part->made->corners;
    uint32_t first = part->corner_count, count = first, cut_at = UINT32_MAX;
    uint16_t cap_face = (uint16_t)(part->made->face_count - 1);
    polytope_corner tail = whole->corners[whole->starts[face + 1] - 1];
    for (uint32_t i = whole->starts[face]; i < whole->starts[face + 1]; tail = whole->corners[i++]) {
        int from = kept * self->sides[tail.vertex], to = kept * self->sides[whole->corners[i].vertex];
        if (from > 0 || (from == 0 && to > 0)) {
            corners[count++] = (polytope_corner){part->vertices[tail.vertex], part->faces[tail.across]};
        } else if (from == 0) {
            cut_at = count;
            corners[count++] = (polytope_corner){part->vertices[tail.vertex], cap_face};
        }
        if (from * to >= 0)
            continue;
        uint32_t crossing = part->first_crossing + self->exits[self->sides[tail.vertex] < 0 ? face : tail.across];
        cut_at = from > 0 ? count : cut_at;
        corners[count++] = (polytope_corner){(uint16_t)crossing, from > 0 ? cap_face : part->faces[tail.across]};
    }
    part->corner_count = count;
    if (cut_at != UINT32_MAX) {
        part->cap_start = corners[cut_at + 1 < count ? cut_at + 1 : first].vertex;
        part->cap[part->cap_start] = (polytope_corner){corners[cut_at].vertex, part->faces[face]};
    }
}

static void name_vertices(polytope *made) {
    for (uint32_t face = 0; face < made->face_count; face++) {
        uint16_t before = made->corners[made->starts[face + 1] - 1].across;
        for (uint32_t i = made->starts[face]; i < made->starts[face + 1]; before = made->corners[i++].across) {
            uint16_t *faces = made->vertices[made->corners[i].vertex].faces;
            faces[0] = (uint16_t)face;
            faces[1] = before;
            faces[2] = made->corners[i].across;
        }
    }
}

static polytope *make_half(csg_context *csg, const section *self, const solid_face *cut, int kept) {
    const polytope *whole = self->whole;
    half part;
    uint32_t face_count = 0, vertex_count = 0, reach = 1u << (kept + 1);
    for (uint32_t face = 0; face < whole->face_count; face++)
        part.faces[face] = self->reaches[face] & reach ? (uint16_t)face_count++ : DROPPED_FACE;
    uint32_t all_vertices = self->counts[kept + 1] + self->counts[1] + self->crossing_count;
    polytope *made = part.made =
        polytope_lay_out(csg_allocate(csg, polytope_size(face_count + 1, all_vertices)), face_count + 1, all_vertices);
    if (!made)
        return NULL;
    made->matter = whole->matter;
    for (uint32_t i = 0; i < whole->vertex_count; i++) {
        part.vertices[i] = (uint16_t)vertex_count;
        if (kept * self->sides[i] >= 0)
            made->vertices[vertex_count++].at = whole->vertices[i].at;
    }
    part.first_crossing = vertex_count;
    for (uint32_t i = 0; i < self->crossing_count; i++)
        made->vertices[vertex_count++].at = self->crossings[i];
    part.corner_count = part.cap_start = 0;
    part.cap[0] = (polytope_corner){0, 0};
    for (uint32_t face = 0; face < whole->face_count; face++) {
        if (part.faces[face] == DROPPED_FACE)
            continue;
        made->faces[part.faces[face]] = whole->faces[face];
        made->starts[part.faces[face]] = (uint16_t)part.corner_count;
        keep_face(self, &part, face, kept);
    }
    made->faces[face_count] = (solid_face){kept < 0 ? cut->plane : plane_opposite(&cut->plane), cut->color};
    made->starts[face_count] = (uint16_t)part.corner_count;
    uint16_t vertex = part.cap_start;
    do {
        made->corners[part.corner_count++] = (polytope_corner){vertex, part.cap[vertex].across};
        vertex = part.cap[vertex].vertex;
    } while (vertex != part.cap_start);
    made->starts[face_count + 1] = (uint16_t)part.corner_count;
    name_vertices(made);
    polytope_measure(made);
    csg->work += 5 + part.corner_count;
    return made;
}

void polytope_split(csg_context *csg, polytope *self, const solid_face *cut, polytope **inside, polytope **outside) {
    section found;
    found.whole = self;
    find_sides(&found, &cut->plane);
    bool crosses = found.counts[0] && found.counts[2];
    if (crosses && self->face_count == POLYTOPE_MAX_FACES)
        CSG_FAIL(csg, "the solid is too intricate: a cell would have more than %d faces", POLYTOPE_MAX_FACES);
    bool going = csg_spend(csg, 1 + self->vertex_count / 2);
    if (going && crosses)
        find_crossings(&found, &cut->plane);
    if (inside)
        *inside = !going || !found.counts[0] ? NULL : crosses ? make_half(csg, &found, cut, -1) : self;
    if (outside)
        *outside = !going || !found.counts[2] ? NULL : crosses ? make_half(csg, &found, cut, 1) : self;
}

polytope *polytope_clip(csg_context *csg, polytope *self, const solid_face *cut) {
    polytope *inside = NULL;
    if (self)
        polytope_split(csg, self, cut, &inside, NULL);
    if (inside != self)
        polytope_discard(csg, self);
    return inside;
}

/* Through the mean of the vertices, across the axis that leaves the larger half the fewest faces. */
static bool halve(csg_context *csg, polytope *self, polytope *halves[2]) {
    dvec3 mean = {0, 0, 0};
    for (uint32_t i = 0; i < self->vertex_count; i++)
        mean = dvec3_add_scaled(mean, self->vertices[i].at, 1.0 / self->vertex_count);
    const double positions[3] = {mean.x, mean.y, mean.z};
    uint32_t fewest = self->face_count;
    halves[0] = halves[1] = NULL;
    for (int axis = 0; axis < 3; axis++) {
        polytope *tried[2];
        polytope_split(csg, self, &(solid_face){plane_across_axis(axis, 1, positions[axis])}, &tried[0], &tried[1]);
        if (!tried[0] || !tried[1])
            continue;
        uint32_t most = tried[tried[1]->face_count > tried[0]->face_count]->face_count;
        for (int i = 0; i < 2; i++) {
            polytope_discard(csg, most < fewest ? halves[i] : tried[i]);
            halves[i] = most < fewest ? tried[i] : halves[i];
        }
        fewest = most < fewest ? most : fewest;
    }
    return halves[0] != NULL;
}

void polytope_divide(csg_context *csg, polytope *self, uint32_t most_faces, polytope_list *parts) {
    polytope *halves[2];
    if (self->face_count <= most_faces) {
        CSG_PUSH(csg, *parts, self);
    } else if (halve(csg, self, halves)) {
        polytope_discard(csg, self);
        polytope_divide(csg, halves[0], most_faces, parts);
        polytope_divide(csg, halves[1], most_faces, parts);
    } else {
        CSG_FAIL(csg, "the solid is too intricate: a cell with %u faces cannot be divided", self->face_count);
    }
}

polytope *polytope_trace(csg_context *csg, polytope *self, const polytope *other, uint32_t face, polytope_list *rest) {
    for (uint32_t i = other->starts[face]; self && i < other->starts[face + 1]; i++) {
        polytope *inside = NULL, *outside = NULL;
        polytope_split(csg, self, &(solid_face){other->faces[other->corners[i].across].plane}, &inside, &outside);
        if (outside)
            CSG_PUSH(csg, *rest, outside);
        if (inside && outside)
            polytope_discard(csg, self);
        self = inside;
    }
    return self;
}
