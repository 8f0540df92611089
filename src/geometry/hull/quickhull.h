/* The triangulated convex hull of points on an integer grid, by Quickhull (Barber, Dobkin and Huhdanpaa). Side tests
 * are exact, so the result is always closed and convex. */
#ifndef SHOVE_GEOMETRY_HULL_QUICKHULL_H
#define SHOVE_GEOMETRY_HULL_QUICKHULL_H

#include "geometry/hull/hull.h"

/* Coordinates are whole numbers from 0 to this, which keeps a side test within 64 bits. */
enum { QUICKHULL_GRID = 1 << 20 };
#define QUICKHULL_NONE UINT32_MAX

typedef struct quickhull_face {
    uint32_t points[3];
    uint32_t across[3]; /* the face beyond the side from each point to the next */
    dvec3 area;         /* exact */
    double per_length;  /* 1 / the length of `area` */
    uint32_t outside;   /* the list of points still to add above this face, highest first */
    double height;      /* of that first point */
    bool visible;
} quickhull_face;

typedef struct quickhull {
    const dvec3 *grid;
    uint32_t *next; /* room for one link for each point of `grid` */
    uint32_t face_count;
    quickhull_face faces[2 * HULL_MAX_FACES];
} quickhull;

/* Four far-flung members, or any four of `count` points where `members` is null: the ends of a long line, the farthest
 * from that line, and the farthest from their plane. */
void quickhull_find_extremes(const dvec3 *points, const uint32_t *members, uint32_t count, uint32_t extremes[4]);

/* Finds the hull of the members, adding the one that stands out most until there are HULL_MAX_VERTICES. False, with the
 * faces unchanged, if they enclose nothing. */
bool quickhull_run(quickhull *self, const uint32_t *members, uint32_t count);

#endif
