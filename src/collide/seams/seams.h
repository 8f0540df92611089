/* Parts that are fixed to each other make one surface, and the edges at which they meet are not there to be touched. */
#ifndef SHOVE_COLLIDE_SEAMS_SEAMS_H
#define SHOVE_COLLIDE_SEAMS_SEAMS_H

#include "collide/patch.h"
#include "collide/seams/probe.h"

/* In grazing widths, so 1.2 mm unless both parts are small: a smaller crack or step is a rounding of the builder's.
 * That of single precision is added, as a share of the distance between the parts. */
#define SEAM_WIDTH 0.6f
#define SEAM_ROUNDING 1e-6f
/* In seam widths: how far under an edge a buried side may be touched. It covers the depth of an advanced pair. */
#define SEAM_SKIM 10.0f

/* Two parts, of which one may have neighbours. Contacts and motion are those of b, in a's frame. */
typedef struct seam_pair {
    const shape_part *a, *b;
    transform pose;
    vec3 behind, ahead; /* from where b stands to where it is at the step's start, and at its end */
    bool of_b;          /* whose neighbours `search` finds */
    neighbour_search *search;
    void *context;
    uint32_t work; /* grows, in units of about 10 ns */
} seam_pair;

/* A contact on a seam gets the normal of the whole surface. It is dropped if the other part does not cross the seam in
 * this step, for then the neighbour's own contact holds it. Returns whether the patch was on a seam. */
bool seams_mend_patch(seam_pair *pair, patch *found);
/* The same for contacts with a mesh that share a normal. One that is dropped gets an infinite separation. If they are
 * `clipped` from a's triangles by a face of b, those amid a triangle go with those on a seam. */
void seams_mend_points(seam_pair *pair, contact_point *contacts, uint32_t count, bool clipped);
/* The end of the run of contacts that have the same normal as the one at `first`. */
uint32_t seams_run_end(const contact_points *found, uint32_t first);
void seams_remove_dropped(contact_points *found);

/* For a caller that knows no neighbours but the other cells of a solid. */
void seams_mend_cells(const shape_part *a, const shape_part *b, transform pose, patch *found);

#endif
