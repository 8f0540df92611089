/* Single rows of ODE's solver, between a joint's two bodies. ODE's ready-made joints have no cone, no spring beside a
 * limit, and no motor that works at a stop; rows from its contact joint and its angular motor have. */
#ifndef SHOVE_ODE_JOINTS_ROWS_H
#define SHOVE_ODE_JOINTS_ROWS_H

#include "physics/ode/state.h"

/* It asks that b's motion relative to a, dotted with the axis, be `speed` less `softness` times the force. */
typedef struct row {
    bool angular;
    dvec3 axis; /* of any length but 0 */
    double speed, softness;
    double most;    /* force; may be dInfinity */
    bool one_sided; /* it only pushes, with no limit and no softness */
} row;

typedef struct row_writer {
    ode_backend *owner;
    dBodyID first, second; /* the second may be null */
    double sense;          /* 1 if the first is b, else -1 */
    dvec3 point;           /* where linear rows act */
    dJointID motor;        /* the angular motor that is being filled */
    int motor_axes;
} row_writer;

void ode_write_row(row_writer *to, row wanted);
/* Three rows that bring a point of each body together. */
void ode_write_ball(row_writer *to, dvec3 on_a, dvec3 on_b);

#endif
