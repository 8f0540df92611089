/* A mesh while it is being split. Each connected shell starts as one component. The component whose convex hull strays
 * furthest from the surface is cut by a plane, until none strays far: approximate convex decomposition, after Lien and
 * Amato (2007). Functions that return a bool give false when out of memory. */
#ifndef SHOVE_GEOMETRY_PIECES_SPLITTER_H
#define SHOVE_GEOMETRY_PIECES_SPLITTER_H

#include "geometry/hull/quickhull.h"
#include "geometry/mesh/draft.h"

enum { FRAGMENT_CORNERS = 8, NO_SIDE = 3 };

/* What a component has of one face. */
typedef struct fragment {
    dvec3 corners[FRAGMENT_CORNERS];
    uint8_t sides[FRAGMENT_CORNERS]; /* which of the face's sides runs on from each corner; NO_SIDE where a cut does */
    uint32_t count, face;
    double depth; /* m: how far the component's hull stands off from it */
} fragment;

typedef ARRAY(dvec3) point_array;

/* What lies of a shell within a convex region. */
typedef struct component {
    ARRAY(fragment) fragments;
    point_array buried; /* the region's corners that lie within the solid */
    aabb bounds;
    double volume; /* m^3, of its hull */
    uint32_t shell;
    bool solid;       /* else it is a sheet */
    dvec3 middle;     /* of its shell: a sheet is thickened towards it */
    double concavity; /* m: how far its hull strays from the surface */
} component;

/* The points p with dot(normal, p) = offset. */
typedef struct cut_plane {
    dvec3 normal;
    double offset;
} cut_plane;

typedef struct splitter {
    const shove_allocator *allocator;
    const shape_part *whole;
    mesh_draft draft;
    bool coarsened;
    dvec3 *normals;   /* of the draft's faces */
    double tolerance; /* m: a hull that strays less is good */
    double flat;      /* m: a point this near to a cut lies in it */
    double thickness; /* m, of a sheet's slabs */
    ARRAY(component) components;
    uint64_t work; /* in units of about 10 ns */

    /* The points last gathered, and their hull once it has been found. */
    point_array points, grid;
    index_array links;
    double step; /* m, of the grid */
    quickhull hull;
    uint32_t plane_count;
    cut_plane planes[HULL_MAX_FACES];
} splitter;

/* Cuts the mesh into components that are all but convex. Null when out of memory. */
splitter *splitter_run(const shove_allocator *allocator, const shape_part *whole);
void splitter_release(splitter *self);

/* Fills the draft, coarsening a mesh that is very fine, and makes the first components. */
bool splitter_find_shells(splitter *self);

/* Gathers the points whose hull stands for the component. */
bool component_gather(splitter *self, const component *it);
/* Gives each point a twin, a slab's thickness away. */
bool component_thicken(splitter *self, const component *it);
/* Finds the convex hull of the points that were gathered. There are no planes if they enclose nothing. */
bool splitter_find_hull(splitter *self);
double splitter_volume(const splitter *self);
double splitter_area(const splitter *self);
/* Sets its concavity, bounds and volume, and its fragments' depths. */
bool component_measure(splitter *self, component *it);
void component_release(const splitter *self, component *it);

/* For a component whose hull has just been found. The normal is zero if no plane has enough of it on both sides. */
bool component_choose_cut(splitter *self, const component *it, cut_plane *cut);
/* Adds to each half what it has of every `stride`th fragment, and the buried corners that it inherits. */
bool component_divide(splitter *self, const component *it, cut_plane cut, uint32_t stride, component halves[2]);
/* For a component whose hull has just been found: gives both halves the corners that the cut makes within the solid. */
bool component_bury_corners(splitter *self, const component *it, cut_plane cut, component halves[2]);

static inline double height_over_cut(cut_plane cut, dvec3 point) { return dvec3_dot(cut.normal, point) - cut.offset; }

static inline dvec3 fragment_middle(const fragment *it) {
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < it->count; i++)
        sum = dvec3_add(sum, it->corners[i]);
    return dvec3_scale(sum, 1.0 / it->count);
}

/* Twice its area, along its normal. */
static inline dvec3 fragment_area(const fragment *it) {
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 2; i < it->count; i++)
        sum = dvec3_add(sum, area_vector(it->corners[0], it->corners[i - 1], it->corners[i]));
    return sum;
}

static inline dvec3 fragment_span(const fragment *it, uint32_t corner) {
    return dvec3_sub(it->corners[(corner + 1) % it->count], it->corners[corner]);
}

/* Unit, in the fragment's plane and out across the side that starts at the corner. */
static inline dvec3 fragment_outward(const splitter *self, const fragment *it, uint32_t corner) {
    return dvec3_unit_or(dvec3_cross(fragment_span(it, corner), self->normals[it->face]), self->normals[it->face]);
}

/* Whether the surface ends at that side. */
static inline bool fragment_has_rim(const splitter *self, const fragment *it, uint32_t corner) {
    return it->sides[corner] != NO_SIDE && self->draft.faces[it->face].twins[it->sides[corner]] == SIDE_ALONE;
}

#endif
