/* A mesh while it is being made, and the stages that it goes through. Each stage is false when out of memory. */
#ifndef SHOVE_GEOMETRY_MESH_DRAFT_H
#define SHOVE_GEOMETRY_MESH_DRAFT_H

#include "geometry/def.h"
#include "geometry/moments.h"

/* In `twins`: a side that no other face has, and one that several have. */
#define SIDE_ALONE UINT32_MAX
#define SIDE_CROWDED (UINT32_MAX - 1)

typedef struct draft_face {
    uint32_t vertices[3];
    uint32_t twins[3]; /* the same side in the neighbour: its index times 3, plus the corner at which it starts */
    uint32_t source;
    bool sliver;    /* too thin to collide with, but it still closes the surface */
    bool two_sided; /* given in both windings, as the wall between two solids is */
    bool flipped;   /* its winding faces into the solid */
} draft_face;

typedef struct mesh_draft {
    const shove_allocator *allocator;
    vec3 *vertices;
    draft_face *faces;
    uint32_t vertex_count, face_count;
    double tolerance; /* m: points this close are one */
} mesh_draft;

static inline void draft_corners(const mesh_draft *draft, const draft_face *face, dvec3 corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = dvec3_from(draft->vertices[face->vertices[i]]);
}

/* For a draft that has only its allocator. Whatever this returns, release the draft. */
bool mesh_draft_start(mesh_draft *draft, const shape_def *def, const linear_map *stretch);
void mesh_draft_release(mesh_draft *draft);

/* Makes the faces agree on one of each cluster of vertices. */
bool draft_weld(mesh_draft *draft);
/* Drops collapsed and repeated faces, marks slivers, and finds the twins. */
bool draft_connect(mesh_draft *draft);

/* Sets the bends of the triangles, of which each came from the face `origins[i]`. Returns whether every side of every
 * face meets another. */
bool draft_find_bends(const mesh_draft *draft, const uint32_t *origins, mesh *result);

/* For a draft whose sides all meet: marks the flipped faces and measures the solid. The volume is 0 if there is none.
 */
bool draft_measure_solid(mesh_draft *draft, dvec3 middle, moments *solid);

#endif
