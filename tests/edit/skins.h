/* Measures of a shape's surface, worked out from its triangles alone. */
#ifndef SHOVE_TESTS_EDIT_SKINS_H
#define SHOVE_TESTS_EDIT_SKINS_H

#include "support/scene.h"

#include <stdlib.h>

static inline dvec3 skin_corner(const shove_skin *skin, size_t triangle, int corner) {
    return skin->points[skin->triangles[triangle].corners[corner]];
}

/* Twice the triangle's area, along its normal. */
static inline dvec3 skin_area(const shove_skin *skin, size_t triangle) {
    dvec3 a = skin_corner(skin, triangle, 0);
    return dvec3_cross(dvec3_sub(skin_corner(skin, triangle, 1), a), dvec3_sub(skin_corner(skin, triangle, 2), a));
}

static inline double skin_volume(const shove_skin *skin) {
    double volume = 0;
    for (size_t i = 0; i < skin->triangle_count; i++)
        volume += dvec3_dot(skin_area(skin, i), skin_corner(skin, i, 0)) / 6;
    return volume;
}

static inline double skin_total_area(const shove_skin *skin) {
    double area = 0;
    for (size_t i = 0; i < skin->triangle_count; i++)
        area += dvec3_length(skin_area(skin, i)) / 2;
    return area;
}

static inline int compare_words(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Whether each edge is run as often one way as the other. */
static inline bool skin_is_watertight(const shove_skin *skin) {
    size_t count = 3 * skin->triangle_count;
    uint64_t *edges = malloc((2 * count + 1) * sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        uint64_t tail = skin->triangles[i / 3].corners[i % 3], head = skin->triangles[i / 3].corners[(i + 1) % 3];
        edges[i] = tail << 32 | head;
        edges[count + i] = head << 32 | tail;
    }
    qsort(edges, count, sizeof *edges, compare_words);
    qsort(edges + count, count, sizeof *edges, compare_words);
    bool tight = count > 0;
    for (size_t i = 0; i < count; i++)
        tight &= edges[i] == edges[count + i] && edges[i] >> 32 != (uint32_t)edges[i];
    free(edges);
    return tight;
}

/* The winding number, from the solid angles of the triangles (Van Oosterom and Strackee): 1 inside and 0 outside. */
static inline double skin_winding(const shove_skin *skin, dvec3 point) {
    double angle = 0;
    for (size_t i = 0; i < skin->triangle_count; i++) {
        dvec3 a = dvec3_sub(skin_corner(skin, i, 0), point), b = dvec3_sub(skin_corner(skin, i, 1), point);
        dvec3 c = dvec3_sub(skin_corner(skin, i, 2), point);
        double x = dvec3_length(a), y = dvec3_length(b), z = dvec3_length(c);
        angle += atan2(dvec3_dot(a, dvec3_cross(b, c)),
                       x * y * z + dvec3_dot(a, b) * z + dvec3_dot(b, c) * x + dvec3_dot(c, a) * y);
    }
    return angle / (2 * HALF_TURN);
}

#endif
