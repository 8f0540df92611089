/* Time of impact: when a part that travels and turns would sink too deep into another. */
#ifndef SHOVE_ODE_CONTINUOUS_IMPACT_H
#define SHOVE_ODE_CONTINUOUS_IMPACT_H

#include "base/math/affine.h"
#include "geometry/part.h"

/* Depths, as shares of a pair's thickness. Below 1, a part's core is still on the side that it came from. */
#define SKIN_SHARE 0.2 /* a part is stopped at most this deep */
#define DEEP_SHARE 0.5 /* going deeper than this is an impact */
#define SUNK_SHARE 0.7 /* a part that begins deeper is left to its contacts */

/* A part's motion over a step, in the obstacle's frame: at steady rates, along a line and about one axis. */
typedef struct impact_query {
    const shape_part *obstacle, *part; /* if the part is a mesh, it has its pieces */
    affine_map start;
    dvec3 center, travel; /* of the point that it turns about */
    dvec3 turn;           /* the axis times the angle */
    double arc;           /* m: the turn moves no point of its surface further */
    double thickness;     /* m */
    double skin;          /* m: how deep to stop it, so that the next step finds the contact */
    bool landing;         /* going twice that deep into something new is an impact already */
    bool strict;          /* with `landing`: so is going twice that much deeper into something old */
} impact_query;

typedef struct impact {
    double share;  /* of the motion that the part may make; 1 with no impact */
    dvec3 lift;    /* or else the added travel that lets it make the whole, if what it hits goes on as a plane */
    bool unsure;   /* some of the obstacle was left out, as the part began sunk in it or the search grew too long */
    uint32_t work; /* in units of about 10 ns */
    dvec3 normal;  /* of what it hits */
} impact;

impact ode_find_impact(const impact_query *query);

/* The turn about `by`, of as many radians as it is long. */
dquat ode_turn(dvec3 by);

#endif
