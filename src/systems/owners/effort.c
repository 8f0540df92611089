#include "systems/owners/effort.h"

#include "world/objects/body.h"
#include "world/objects/objects.h"
#include "world/shapes/shapes.h"

static dvec3 inertia_row(const shove_body_def *body, int row) {
    return (dvec3){body->inertia[row][0], body->inertia[row][1], body->inertia[row][2]};
}

double spin_effort(const shove_body_def *body, dvec3 angular) {
    dvec3 x = inertia_row(body, 0), y = inertia_row(body, 1), z = inertia_row(body, 2);
    dvec3 yz = dvec3_cross(y, z), zx = dvec3_cross(z, x), xy = dvec3_cross(x, y);
    dvec3 spin = dvec3_scale((dvec3){dvec3_dot(yz, angular), dvec3_dot(zx, angular), dvec3_dot(xy, angular)},
                             1 / dvec3_dot(x, yz)); /* by Cramer's rule */
    return sqrt(body->mass * fabs(dvec3_dot(angular, spin)));
}

double effort_of_spinning(const shove_body_def *body, dvec3 spin) {
    dvec3 angular = {dvec3_dot(inertia_row(body, 0), spin), dvec3_dot(inertia_row(body, 1), spin),
                     dvec3_dot(inertia_row(body, 2), spin)};
    return sqrt(body->mass * fabs(dvec3_dot(angular, spin)));
}

shove_status object_body(shove_world *world, const object *it, shove_body_def *body) {
    shove_object_def def;
    body_plan plan;
    object_describe(world, it, &def);
    shove_status status = body_plan_make(world, &def, &plan);
    if (status != SHOVE_OK)
        return status;
    shape_release(plan.body.shape);
    *body = plan.body;
    body->shape = NULL;
    body->surfaces = NULL;
    return SHOVE_OK;
}

shove_status object_spin_effort(shove_world *world, const object *it, dvec3 angular, double *effort) {
    *effort = 0;
    if (is_zero(angular) || !takes_spin(it))
        return SHOVE_OK;
    shove_body_def body;
    shove_status status = object_body(world, it, &body);
    if (status == SHOVE_OK)
        *effort = spin_effort(&body, dquat_unrotate(object_state(world, it).pose.rotation, angular));
    return status;
}
