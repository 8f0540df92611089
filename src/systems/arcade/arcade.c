/* An arcade object is the box around its shape, with its turning locked. The solver does the rest. */
#include "systems/arcade/fields.h"
#include "world/objects/mobility.h"
#include "world/shapes/shapes.h"

static shove_shape *bounding_box(shove_world *world, const shove_object_def *def, const shove_shape *scaled) {
    (void)def;
    if (shape_describe(scaled)->kind == SHAPE_BOX)
        return shape_retain(scaled);
    aabb bounds = shape_bounds(scaled);
    dvec3 size = dvec3_from(vec3_max(vec3_sub(bounds.max, bounds.min), vec3_splat(2 * (float)SHAPE_MIN_SIZE)));
    return world_shape_offset(world, &SHOVE_SHAPE(.type = SHOVE_BOX, .size = size), dvec3_from(aabb_center(bounds)));
}

static void adjust(const shove_object_def *def, shove_body_def *body, shove_surface *surfaces) {
    (void)surfaces;
    body->max_speed = number_or(def->max_speed, 0);
    body->linear_damping += def->air_drag;
}

const mobility_handler ARCADE_HANDLER = {
    .has_body = true, .motion = SHOVE_MOTION_DYNAMIC, .upright = true, .collider = bounding_box, .adjust = adjust};

const system_def ARCADE_SYSTEM = {0};
