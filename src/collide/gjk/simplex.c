/* Directions come from cross products, never from differences of blended points, so they stay exact however near to
 * a long, thin simplex the target is. */
#include "collide/gjk/simplex.h"

/* The nearest point so far, and the vertices around it. */
typedef struct nearest {
    dvec3 point;
    double squared;
    double weights[4]; /* only those of `kept` are set */
    unsigned kept;     /* a bit for each vertex */
} nearest;

static inline __attribute__((always_inline)) void try_edge(const dvec3 *p, int i, int j, nearest *best) {
    dvec3 span = dvec3_sub(p[j], p[i]);
    double along = -dvec3_dot(p[i], span), squared = squared_length(span);
    bool inner = !(along <= 0 || along >= squared);
    double per_squared = inner ? 1 / squared : 0, share = inner ? along * per_squared : along > 0;
    dvec3 point = inner ? dvec3_scale(dvec3_cross(span, dvec3_cross(p[i], span)), per_squared) : p[along <= 0 ? i : j];
    if (!(squared_length(point) < best->squared))
        return;
    best->point = point;
    best->squared = squared_length(point);
    best->weights[i] = 1 - share;
    best->weights[j] = share;
    best->kept = (unsigned)(share < 1) << i | (unsigned)(share > 0) << j;
}

static void try_triangle(const dvec3 *p, int i, int j, int k, nearest *best) {
    dvec3 ij = dvec3_sub(p[j], p[i]), ik = dvec3_sub(p[k], p[i]), area = dvec3_cross(ij, ik);
    double shares[3] = {dvec3_dot(area, dvec3_cross(p[j], dvec3_sub(p[k], p[j]))),
                        dvec3_dot(area, dvec3_cross(ik, p[k])), dvec3_dot(area, dvec3_cross(p[i], ij))};
    double squared = squared_length(area);
    bool flat = squared <= 1e-24 * squared_length(ij) * squared_length(ik);
    unsigned beyond = flat ? 7 : 0;
    for (int c = 0; c < 3; c++)
        beyond |= (unsigned)!(shares[c] > 0) << c;
    if (beyond) {
        const int corners[5] = {i, j, k, i, j};
        for (; beyond; beyond &= beyond - 1)
            try_edge(p, corners[__builtin_ctz(beyond) + 1], corners[__builtin_ctz(beyond) + 2], best);
        return;
    }
    dvec3 point = dvec3_scale(area, dvec3_dot(area, p[i]) / squared);
    if (!(squared_length(point) < best->squared))
        return;
    double per_total = 1 / (shares[0] + shares[1] + shares[2]);
    best->point = point;
    best->squared = squared_length(point);
    best->weights[i] = shares[0] * per_total;
    best->weights[j] = shares[1] * per_total;
    best->weights[k] = shares[2] * per_total;
    best->kept = 1u << i | 1u << j | 1u << k;
}

static void try_tetrahedron(const dvec3 *p, nearest *best) {
    static const int faces[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    double shares[4], total = 0, spread = 0;
    for (int f = 0; f < 4; f++) {
        dvec3 area = area_vector(p[faces[f][0]], p[faces[f][1]], p[faces[f][2]]);
        shares[f] = dvec3_dot(area, p[faces[f][0]]);
        total += shares[f];
        spread += largest_magnitude(area) * largest_magnitude(p[faces[f][0]]);
    }
    unsigned beyond = fabs(total) <= 1e-14 * spread ? 15 : 0;
    for (int f = 0; f < 4; f++)
        beyond |= (unsigned)!(shares[f] * total > 0) << f;
    if (!beyond) {
        for (int f = 0; f < 4; f++)
            best->weights[f] = shares[f] / total;
        best->kept = 15;
    }
    for (; beyond; beyond &= beyond - 1) {
        const int *face = faces[__builtin_ctz(beyond)];
        try_triangle(p, face[0], face[1], face[2], best);
    }
}

dvec3 simplex_reduce(simplex *self, dvec3 target) {
    dvec3 p[4];
    p[0] = dvec3_sub(self->vertices[0].point, target);
    if (self->count == 1) {
        self->weights[0] = 1;
        return p[0];
    }
    nearest found = {.squared = 1e300};
    p[1] = dvec3_sub(self->vertices[1].point, target);
    if (self->count == 2) {
        try_edge(p, 0, 1, &found);
    } else if (self->count == 3) {
        p[2] = dvec3_sub(self->vertices[2].point, target);
        try_triangle(p, 0, 1, 2, &found);
    } else {
        p[2] = dvec3_sub(self->vertices[2].point, target);
        p[3] = dvec3_sub(self->vertices[3].point, target);
        try_tetrahedron(p, &found);
    }
    int kept = 0;
    for (int i = 0; i < self->count; i++) {
        self->vertices[kept] = self->vertices[i];
        self->weights[kept] = found.weights[i];
        kept += (int)(found.kept >> i & 1);
    }
    self->count = kept;
    return found.point;
}

simplex_vertex simplex_blend(const simplex *self) {
    simplex_vertex mean = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < self->count; i++) {
        mean.point = dvec3_add_scaled(mean.point, self->vertices[i].point, self->weights[i]);
        mean.on_a = dvec3_add_scaled(mean.on_a, self->vertices[i].on_a, self->weights[i]);
    }
    return mean;
}
