/* What a renderer reads of objects and shapes. */
#include "geometry/shape.h"
#include "shove/debug_draw.h"
#include "shove/shapes.h"
#include "world/debug/blend.h"

shove_status shove_object_appearance(const shove_world *world, shove_id id, double blend,
                                     shove_appearance *appearance) {
    const object *it = registry_find(&world->objects, id);
    if (!it)
        return SHOVE_NOT_FOUND;
    if (!(blend >= 0 && blend <= 1))
        return SHOVE_INVALID;
    *appearance = (shove_appearance){.pose = blended_pose(world, it, blend),
                                     .shape = SETTING(it, held_shape, shape),
                                     .looks = SETTING(it, held_shape, looks),
                                     .scale = SETTING(it, dvec3, scale),
                                     .color = SETTING(it, dvec3, color),
                                     .mobility = it->mobility,
                                     .sensor = SETTING(it, bool, sensor)};
    return SHOVE_OK;
}

shove_status shove_shape_bounds(const shove_world *world, const shove_shape *shape, shove_vec3 *min, shove_vec3 *max) {
    if (!shove_shape_serial(world, shape))
        return SHOVE_INVALID;
    aabb bounds = shape_bounds(shape);
    *min = dvec3_from(bounds.min);
    *max = dvec3_from(bounds.max);
    return SHOVE_OK;
}
