/* Meshes that are turned about the Y axis from an outline: rings, bowls and mugs. */
#ifndef SHOVE_TESTS_GEOMETRY_LATHE_H
#define SHOVE_TESTS_GEOMETRY_LATHE_H

#include "base/math/dvec.h"

#include <stdlib.h>

enum { LATHE_MOST_ROWS = 130 };

/* With the solid on its left, where the radius runs to the right and Y upward. */
typedef struct lathe_outline {
    int count;
    double radii[LATHE_MOST_ROWS], heights[LATHE_MOST_ROWS];
} lathe_outline;

typedef struct turned_mesh {
    dvec3 *points;
    uint32_t *triangles;
    size_t point_count, triangle_count;
} turned_mesh;

static inline void outline_add(lathe_outline *line, double radius, double height) {
    line->radii[line->count] = radius;
    line->heights[line->count++] = height;
}

/* Angles are in half turns, from straight down. */
static inline void outline_add_arc(lathe_outline *line, double center, double radius, double from, double to,
                                   int sides) {
    for (int i = 0; i <= sides; i++) {
        double angle = 3.14159265358979323846 * (from + (to - from) * i / sides);
        outline_add(line, center + radius * sin(angle), -radius * cos(angle));
    }
}

static inline lathe_outline ring_outline(double radius, double tube, int sides) {
    lathe_outline line = {0};
    outline_add_arc(&line, radius, tube, 0.5, 2.5, sides);
    return line;
}

/* Half a ball about the origin. With no wall it is an open sheet. */
static inline lathe_outline bowl_outline(double radius, double wall, int sides) {
    lathe_outline line = {0};
    outline_add_arc(&line, 0, radius, 0, 0.5, sides);
    if (wall > 0)
        outline_add_arc(&line, 0, radius - wall, 0.5, 0, sides);
    return line;
}

/* It stands on the origin. With no wall it is an open sheet. */
static inline lathe_outline mug_outline(double radius, double height, double wall) {
    lathe_outline line = {6, {0, radius, radius, radius - wall, radius - wall, 0}, {0, 0, height, height, wall, wall}};
    line.count = wall > 0 ? 6 : 3;
    return line;
}

/* The caller frees both arrays. */
static inline turned_mesh turn_outline(const lathe_outline *line, uint32_t around) {
    turned_mesh made = {.point_count = (size_t)line->count * around};
    made.points = calloc(made.point_count, sizeof *made.points);
    made.triangles = calloc(6 * made.point_count, sizeof *made.triangles);
    for (uint32_t i = 0; made.points && made.triangles && i < made.point_count; i++) {
        uint32_t row = i / around, next = row * around + (i + 1) % around;
        double angle = 2 * 3.14159265358979323846 * (i % around) / around;
        made.points[i] = (dvec3){line->radii[row] * cos(angle), line->heights[row], line->radii[row] * sin(angle)};
        const uint32_t corners[6] = {i, i + around, next + around, i, next + around, next};
        for (int k = 0; k < 6 && i + around < made.point_count; k++)
            made.triangles[6 * i + (uint32_t)k] = corners[k];
    }
    made.triangle_count = 2 * (made.point_count - around);
    return made;
}

#endif
