/* Finds the normal that a surface of several parts really has at a point on the edge of one. */
#ifndef SHOVE_COLLIDE_SEAMS_PROBE_H
#define SHOVE_COLLIDE_SEAMS_PROBE_H

#include "collide/seams/tangent_cone.h"

/* In rad. A normal that leans by less is true: at 60 m/s it would kick by 0.012 m/s. */
#define LEAST_LEAN 2e-4f

/* All in the frame of the part whose edge it is. */
typedef struct seam_probe {
    vec3 point;
    tangent_cone own; /* the part's, there */
    vec3 outside;     /* a point within what touches the part */
    float tolerance;  /* m: parts that come this near to the point pass through it */
    vec3 normal;      /* the one in question */
    vec3 turned;      /* the farthest from it that a neighbour has asked for */
    uint32_t work;    /* in units of about 10 ns */
} seam_probe;

/* Lets a part, whose frame is at `frame`, turn the normal. The order of the offers does not matter. Returns false once
 * the probe has done as much work as it may. */
bool seam_probe_offer(seam_probe *probe, const shape_part *neighbour, transform frame);

/* Offers the probe every part that may reach its point, and is fixed to the part whose edge it is. */
typedef void neighbour_search(void *context, seam_probe *probe);

/* Sets `normal` to the nearest one that the whole surface has. Returns whether that is another. */
bool seam_probe_run(seam_probe *probe, const shape_part *part, neighbour_search *search, void *context);

#endif
