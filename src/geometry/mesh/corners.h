/* A triangle's three indices, as a key that is the same for every order of them. */
#ifndef SHOVE_GEOMETRY_MESH_CORNERS_H
#define SHOVE_GEOMETRY_MESH_CORNERS_H

#include <stdbool.h>
#include <stdint.h>

/* Sorts three different indices, and returns whether that reversed their winding. */
static inline bool sort_corners(const uint32_t corners[3], uint32_t sorted[3]) {
    int least = corners[0] < corners[1] && corners[0] < corners[2] ? 0 : corners[1] < corners[2] ? 1 : 2;
    uint32_t next = corners[(least + 1) % 3], last = corners[(least + 2) % 3];
    sorted[0] = corners[least];
    sorted[1] = next < last ? next : last;
    sorted[2] = next < last ? last : next;
    return next > last;
}

#endif
