/* A geom is made when a step first needs it, and placed when a step next needs it. */
#include "physics/ode/bodies/geoms.h"

#include "physics/ode/library.h"

static dGeomID make_geom(const shape_part *shape) {
    if (shape->kind == PART_CAPSULE && ode_has_shape(shape))
        return shape->half.y > 0 ? dCreateCapsule(NULL, shape->radius, 2.0 * shape->half.y)
                                 : dCreateSphere(NULL, shape->radius);
    vec3 half = ode_has_shape(shape) ? shape->half : aabb_half(aabb_grow(shape->bounds, margin_of(shape)));
    return dCreateBox(NULL, 2.0 * half.x, 2.0 * half.y, 2.0 * half.z);
}

static void place_geom(ode_part *part) {
    const dquat z_to_y = {-0.70710678118654752, 0, 0, 0.70710678118654752}; /* ODE's capsules lie along Z */
    bool capsule = part->shape->kind == PART_CAPSULE && ode_has_shape(part->shape);
    dvec3 at = part->frame.position;
    if (!ode_has_shape(part->shape))
        at = pose_point(part->frame, dvec3_from(aabb_center(part->shape->bounds)));
    dGeomSetPosition(part->geom, at.x, at.y, at.z);
    if (!capsule || part->shape->half.y > 0) {
        dquat turn = capsule ? dquat_mul(part->frame.rotation, z_to_y) : part->frame.rotation;
        dGeomSetQuaternion(part->geom, (const dQuaternion){turn.w, turn.x, turn.y, turn.z});
    }
    part->geom_placed = true;
}

dGeomID ode_geom(ode_backend *self, ode_part *part) {
    if (!part->geom) {
        part->geom = make_geom(part->shape);
        dGeomSetData(part->geom, (void *)(uintptr_t)(part - self->parts.items));
    }
    if (!part->geom_placed)
        place_geom(part);
    return part->geom;
}

uint32_t ode_geom_part(dGeomID geom) { return (uint32_t)(uintptr_t)dGeomGetData(geom); }

void ode_destroy_geom(ode_backend *self, ode_part *part) {
    if (!part->geom)
        return;
    ode_enter(self);
    if (!self->failed)
        dGeomDestroy(part->geom);
    ode_leave(self);
    part->geom = NULL;
    part->in_space = false;
}
