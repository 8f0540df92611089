/* Puts a contact on the edge of its part that it is on, or just under. */
#ifndef SHOVE_COLLIDE_SEAMS_PLACE_H
#define SHOVE_COLLIDE_SEAMS_PLACE_H

#include "collide/seams/probe.h"

/* A cosine: a face within 45 degrees of the normal is the one that is touched, and no other above it. */
#define FACING 0.7f

/* The pair as the part with the neighbours sees it, in its own frame. */
typedef struct seam_view {
    const shape_part *part, *other;
    transform pose;
    vec3 behind, ahead;
    float tolerance; /* m: the seam width */
    float skim;      /* m: how far under an edge a buried side may be touched */
    float clearance; /* m: how far the other part's core is beyond an edge that it stands over */
} seam_view;

/* Each moves the probe's point to the edge, and sets its own cone. False if the contact is at no edge. */
bool seam_place_on_hull(const seam_view *view, float gap, seam_probe *probe);
bool seam_place_on_round(const seam_view *view, seam_probe *probe);
bool seam_place_on_mesh(const seam_view *view, seam_probe *probe);

/* Finds the point of a segment that is nearest to another, and returns how near. */
float nearest_on_segment(vec3 tail, vec3 span, vec3 from, vec3 segment, vec3 *nearest);

#endif
