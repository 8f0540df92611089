/* Turns an object's attributes into what the back end needs to know. */
#ifndef SHOVE_WORLD_OBJECTS_BODY_H
#define SHOVE_WORLD_OBJECTS_BODY_H

#include "world/errors.h"

/* Beyond these, a body's motion no longer fits single precision. */
#define MOST_ACCELERATION 1e9
#define MOST_ANGULAR_ACCELERATION 1e12
/* rad/s. A blow on the rim of a small thing can well give more than SHOVE_MAX_SPIN, which the back end then caps. */
#define MOST_SPIN_CHANGE 1e8

typedef struct body_plan {
    shove_body_def body; /* the shape is null if there is none; the surfaces last until the next plan */
    double volume;
    uint32_t class_index;
    bool part_classes;
} body_plan;

/* On success the caller releases `plan->body.shape`. An object with no body still gets its mass. */
shove_status body_plan_make(shove_world *world, const shove_object_def *def, body_plan *plan);
/* The same for a plan that no back end will get. It leaves out the costly splitting of a dynamic body's meshes, and
 * registers no class. */
shove_status body_plan_draft(shove_world *world, const shove_object_def *def, body_plan *plan);

double least_moment(const shove_body_def *body);

#endif
