/* Convex polyhedra with volume, bounded by integer planes. A vertex is three of the planes, so every test is exact: a
 * floating-point filter, and integers where that is in doubt. */
#ifndef SHOVE_GEOMETRY_SOLID_POLYTOPE_POLYTOPE_H
#define SHOVE_GEOMETRY_SOLID_POLYTOPE_POLYTOPE_H

#include "geometry/solid/context.h"
#include "geometry/solid/polytope/plane.h"

enum { POLYTOPE_MAX_FACES = 1024, POLYTOPE_MAX_VERTICES = 2 * POLYTOPE_MAX_FACES };
/* One that goes on being cut is halved beyond this, which leaves room for all of a hull's planes. */
enum { POLYTOPE_CROWDED = 256 };

/* Opaque here. 0 is none. */
typedef uint64_t solid_color;

/* What a cell is made of. Geometry only copies and compares it. */
typedef struct solid_matter {
    double density, friction, restitution;
    solid_color color;
} solid_matter;

typedef struct solid_face {
    plane plane;
    solid_color color;
} solid_face;

typedef struct polytope_vertex {
    dvec3 at;
    uint16_t faces[3];
} polytope_vertex;

/* A vertex of a face, and the face beyond the side that starts there. */
typedef struct polytope_corner {
    uint16_t vertex, across;
} polytope_corner;

/* One block. Face f has the corners from starts[f] up to starts[f + 1], counter-clockwise from outside. */
typedef struct polytope {
    aabb bounds; /* rounded outwards */
    uint32_t face_count, vertex_count;
    double error_bound; /* of a height in doubles: see `plane_error_bound` */
    solid_matter matter;
    solid_face *faces;
    polytope_vertex *vertices;
    polytope_corner *corners;
    uint16_t *starts;
    bool borrowed; /* it is not the holder's to discard */
} polytope;

typedef ARRAY(polytope *) polytope_list;

size_t polytope_size(uint32_t faces, uint32_t vertices);
polytope *polytope_lay_out(void *block, uint32_t faces, uint32_t vertices);
/* Sets the bounds and the error bound. */
void polytope_measure(polytope *self);

/* Null if it is empty. Its faces have `color`. */
polytope *polytope_box(csg_context *csg, aabb box, solid_color color, const solid_matter *matter);
polytope *polytope_copy(csg_context *csg, const polytope *self);
void polytope_discard(csg_context *csg, polytope *self);

/* Sets the parts inside and outside the face's plane. Each is new, or null, or `self` if the plane does not cut it.
 * Faces keep their order, and the new one comes last. Either result may be null if it is not wanted. */
void polytope_split(csg_context *csg, polytope *self, const solid_face *cut, polytope **inside, polytope **outside);
/* The part inside, or null. It uses up `self`, which may be null. */
polytope *polytope_clip(csg_context *csg, polytope *self, const solid_face *cut);
/* Appends parts of `self` that have at most this many faces, and uses it up. */
void polytope_divide(csg_context *csg, polytope *self, uint32_t most_faces, polytope_list *parts);

/* -1 inside the plane, 0 on it, 1 outside. */
static inline int polytope_side(const polytope *self, uint32_t vertex, const plane *test) {
    const polytope_vertex *v = &self->vertices[vertex];
    double height = plane_height(test, v->at);
    if (fabs(height) > self->error_bound)
        return height > 0 ? 1 : -1;
    return plane_corner_side(&self->faces[v->faces[0]].plane, &self->faces[v->faces[1]].plane,
                             &self->faces[v->faces[2]].plane, test);
}

/* Whether any vertex is strictly on that side of the plane. */
bool polytope_reaches(const polytope *self, const plane *test, int side);
/* The face in that plane and facing the same way, or -1. */
int polytope_find_face(const polytope *self, const plane *wanted);
/* Whether two faces in one plane share any area. */
bool polytope_faces_overlap(const polytope *a, uint32_t face_a, const polytope *b, uint32_t face_b);
/* Whether one of a's faces has all of b on or outside it. */
bool polytope_separates(const polytope *a, const polytope *b);

/* Cuts `self` along the sides of a face of `other`, which must overlap one of its own. Returns the part behind that
 * face and appends the rest. It uses up `self`. */
polytope *polytope_trace(csg_context *csg, polytope *self, const polytope *other, uint32_t face, polytope_list *rest);

static inline bool matter_equal(const solid_matter *a, const solid_matter *b) {
    return a->density == b->density && a->friction == b->friction && a->restitution == b->restitution &&
           a->color == b->color;
}

#endif
