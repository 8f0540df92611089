/* Penetration depth, by the expanding polytope algorithm (van den Bergen, 2001). */
#include "collide/gjk/simplex.h"

#include <string.h>

enum { POLYTOPE_VERTICES = 100, POLYTOPE_FACES = 2 * POLYTOPE_VERTICES };

typedef struct polytope_face {
    dvec3 normal;
    double offset;
    uint8_t corners[3];
} polytope_face;

typedef struct polytope {
    simplex_vertex vertices[POLYTOPE_VERTICES];
    polytope_face faces[POLYTOPE_FACES];
    int vertex_count, face_count;
} polytope;

/* The edges of the faces that a new vertex sees: a bit for each head, by tail. */
typedef struct edge_set {
    uint64_t heads[POLYTOPE_VERTICES][2];
} edge_set;

static void add_face(polytope *self, uint8_t i, uint8_t j, uint8_t k) {
    dvec3 area = area_vector(self->vertices[i].point, self->vertices[j].point, self->vertices[k].point);
    dvec3 normal = dvec3_unit_or(area, (dvec3){0, 0, 0});
    double offset = squared_length(normal) > 0 ? dvec3_dot(normal, self->vertices[i].point) : 1e300;
    self->faces[self->face_count++] = (polytope_face){normal, offset, {i, j, k}};
}

static bool sees(const polytope_face *face, dvec3 point, double slack) {
    return dvec3_dot(face->normal, point) - face->offset > slack;
}

/* False, with nothing changed, when there is no room. */
static bool expand(polytope *self, simplex_vertex vertex, double slack) {
    uint8_t visible[POLYTOPE_FACES + 1], rim[3 * POLYTOPE_FACES + 1][2];
    int count = 0, rim_count = 0;
    for (int f = 0; f < self->face_count; f++) {
        visible[count] = (uint8_t)f;
        count += sees(&self->faces[f], vertex.point, slack);
    }
    edge_set seen;
    memset(seen.heads, 0, (size_t)self->vertex_count * sizeof *seen.heads);
    for (int v = 0; v < count; v++)
        for (int i = 0; i < 3; i++) {
            const uint8_t *corners = self->faces[visible[v]].corners;
            seen.heads[corners[i]][corners[(i + 1) % 3] / 64] |= UINT64_C(1) << corners[(i + 1) % 3] % 64;
        }
    /* An edge that two removed faces share is not on the horizon. */
    for (int v = 0; v < count; v++)
        for (int i = 0; i < 3; i++) {
            uint8_t tail = rim[rim_count][0] = self->faces[visible[v]].corners[i];
            uint8_t head = rim[rim_count][1] = self->faces[visible[v]].corners[(i + 1) % 3];
            rim_count += !(seen.heads[head][tail / 64] >> tail % 64 & 1);
        }
    if (self->vertex_count == POLYTOPE_VERTICES || rim_count < 3 ||
        self->face_count - count + rim_count > POLYTOPE_FACES)
        return false;
    while (count > 0)
        self->faces[visible[--count]] = self->faces[--self->face_count];
    self->vertices[self->vertex_count] = vertex;
    for (int i = 0; i < rim_count; i++)
        add_face(self, rim[i][0], rim[i][1], (uint8_t)self->vertex_count);
    self->vertex_count++;
    return true;
}

static dvec3 direction_off(const simplex *self, dvec3 hint) {
    const simplex_vertex *v = self->vertices;
    if (self->count == 1)
        return dvec3_unit_or(hint, (dvec3){0, 1, 0});
    dvec3 across = any_perpendicular(dvec3_sub(v[1].point, v[0].point));
    dvec3 off = self->count == 2 ? across : dvec3_unit_or(area_vector(v[0].point, v[1].point, v[2].point), across);
    return dvec3_dot(off, hint) < 0 ? reversed(off) : off;
}

/* Grows the simplex into a tetrahedron. False if the difference has no depth along some direction, which it gives. */
static bool complete(const convex *a, const convex *b, simplex *self, dvec3 *flat) {
    while (self->count < 4) {
        *flat = direction_off(self, dvec3_sub(b->center, a->center));
        simplex_vertex vertex = difference_support(a, b, *flat);
        if (dvec3_dot(*flat, dvec3_sub(vertex.point, self->vertices[0].point)) <= convex_precision(a, b))
            return false;
        self->vertices[self->count++] = vertex;
    }
    return true;
}

static void start_polytope(polytope *self, const simplex *start) {
    const simplex_vertex *v = start->vertices;
    bool mirrored = dvec3_dot(area_vector(v[0].point, v[1].point, v[2].point), dvec3_sub(v[3].point, v[0].point)) > 0;
    for (int i = 0; i < 4; i++)
        self->vertices[i] = v[mirrored && i < 2 ? 1 - i : i];
    self->vertex_count = 4;
    self->face_count = 0;
    add_face(self, 0, 1, 2);
    add_face(self, 1, 0, 3);
    add_face(self, 2, 1, 3);
    add_face(self, 0, 2, 3);
}

static const polytope_face *nearest_face(const polytope *self) {
    int nearest = 0;
    double least = self->faces[0].offset;
    for (int f = 1; f < self->face_count; f++) {
        nearest = self->faces[f].offset < least ? f : nearest;
        least = lesser(self->faces[f].offset, least);
    }
    return &self->faces[nearest];
}

/* Only one face is around `target`. It is within `limit` of the origin, but need not be the nearest: several may lie in
 * one plane, or the search may have been cut short. */
static simplex_vertex nearest_point(const polytope *self, dvec3 target, double limit) {
    simplex_vertex best = self->vertices[0];
    double least = 1e300;
    for (int f = 0; f < self->face_count; f++) {
        if (self->faces[f].offset > limit)
            continue;
        const uint8_t *c = self->faces[f].corners;
        simplex face;
        for (face.count = 0; face.count < 3; face.count++)
            face.vertices[face.count] = self->vertices[c[face.count]];
        double squared = squared_length(simplex_reduce(&face, target));
        if (squared < least) {
            least = squared;
            best = simplex_blend(&face);
        }
    }
    return best;
}

static separation apart_along(dvec3 normal, double depth, simplex_vertex nearest) {
    return (separation){-depth, normal, nearest.on_a, dvec3_sub(nearest.on_a, nearest.point)};
}

separation simplex_penetration(const convex *a, const convex *b, const simplex *start) {
    simplex tetrahedron = *start;
    dvec3 normal = {0, 1, 0};
    if (!complete(a, b, &tetrahedron, &normal))
        return apart_along(normal, 0, simplex_blend(start));
    polytope solid;
    start_polytope(&solid, &tetrahedron);
    /* Every direction tried gives a true way out, so the best so far is sound even if the search is cut short. */
    double depth = 1e300, precision = convex_precision(a, b);
    for (;;) {
        const polytope_face *face = nearest_face(&solid);
        simplex_vertex vertex = difference_support(a, b, face->normal);
        double reach = dvec3_dot(face->normal, vertex.point);
        if (reach < depth) {
            depth = reach;
            normal = face->normal;
        }
        if (depth - face->offset <= precision || !expand(&solid, vertex, precision / 100))
            break;
    }
    return apart_along(normal, depth, nearest_point(&solid, dvec3_scale(normal, depth), depth + 2 * precision));
}
