#include "systems/owners/rights/draft.h"

#include "world/objects/mobility.h"
#include "world/objects/objects.h"
#include "world/shapes/shapes.h"

shove_pose frame_of_def(const shove_object_def *def) {
    return (shove_pose){def->position, handler_of(def->mobility)->upright ? DQUAT_IDENTITY : def->rotation};
}

shove_status draft_make(shove_world *world, const shove_object_def *def, draft *made) {
    made->def = *def;
    made->frame = frame_of_def(def);
    if (def->looks && !check_shape(world, def->looks))
        return world->status;
    return body_plan_draft(world, def, &made->plan);
}

shove_status draft_of_object(shove_world *world, const object *it, draft *made) {
    shove_object_def def;
    object_describe(world, it, &def);
    return draft_make(world, &def, made);
}

void draft_release(draft *made) { shape_release(made->plan.body.shape); }

bool draft_is_solid(const draft *it) { return handler_of(it->def.mobility)->has_body && !it->def.sensor; }

double reach_from(const shove_shape *shape, dvec3 point) {
    if (!shape)
        return 0;
    aabb bounds = shape_bounds(shape);
    dvec3 off = dvec3_sub(dvec3_from(aabb_center(bounds)), point);
    return dvec3_length(dvec3_add(dvec3_from(aabb_half(bounds)), (dvec3){fabs(off.x), fabs(off.y), fabs(off.z)}));
}
