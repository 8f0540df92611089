/* A mesh is touched from the side that a part's core is on, so a thin part whose core is pressed across it is lost.
 * walls.c guards what stands still. A driven mesh is guarded here, after the step, by the core's path in its frame. */
#include "physics/native/continuous/driven_meshes.h"

#include "collide/queries/query.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/continuous/walls.h"
#include "physics/native/narrow/response.h"
#include "physics/native/overlap/escapes.h"

static bool any_mesh_is_driven(const native *self) {
    for (uint32_t i = 0; i < self->driven.count; i++)
        for (uint32_t id = self->bodies.items[self->driven.items[i]].first_proxy; id; id = self->parts.items[id].next)
            if (self->parts.items[id].shape->mesh)
                return true;
    return false;
}

/* The part's core in the driven mesh's frame, given their owners' poses. */
static vec3 core_within(const body_part *driver, shove_pose driver_pose, const body_part *part, shove_pose pose) {
    transform relative = transform_from(pose_relative(driver_pose, pose), (dvec3){0, 0, 0});
    return untransform_point(driver->shape->frame,
                             transform_point(relative, transform_point(part->shape->frame, part->shape->core)));
}

/* It loses its speed into the driven mesh. `shift` and `normal` are in world axes. */
static void put_back(native *self, uint32_t id, uint32_t driver, vec3 shift, vec3 normal) {
    const body_pose *pose = &self->poses.items[id], *under = &self->poses.items[driver];
    uint32_t locked = self->masses.items[id].locked;
    body_place(self, id, dvec3_add(self->bodies.items[id].origin, without_locked(dvec3_from(shift), locked)),
               pose->turn);
    vec3 arm = vec3_from(dvec3_sub(pose_center(pose), pose_center(under)));
    vec3 closing = vec3_sub(vec3_add(under->velocity, vec3_cross(under->spin, arm)), pose->velocity);
    dvec3 gain = without_locked(dvec3_from(vec3_scale(normal, maxf(vec3_dot(closing, normal), 0))), locked);
    body_store_velocity(self, id, dvec3_add(dvec3_from(pose->velocity), gain), dvec3_from(pose->spin));
    body_changed(self, id);
}

/* What is squeezed between a driven mesh and a wall goes through the driven mesh, as the wall may be the ground. */
static void keep_side(native *self, uint32_t driver_id, uint32_t part_id) {
    const body_part *driver = &self->parts.items[driver_id], *part = &self->parts.items[part_id];
    shove_pose driver_pose = body_frame(self, driver->owner), pose = body_frame(self, part->owner);
    vec3 from =
        core_within(driver, body_previous_frame(self, driver->owner), part, body_previous_frame(self, part->owner));
    vec3 travel = vec3_sub(core_within(driver, driver_pose, part, pose), from);
    float length = vec3_length(travel), standoff = STANDOFF_SHARE * self->geometries.items[part_id].thickness;
    part_hit hit;
    if (length == 0 ||
        !part_cast_ray(driver->shape, from, vec3_scale(travel, 1 / length), length + SWEEP_OVERRUN * standoff, &hit) ||
        hit.distance <= 0 || (driver->shape->mesh->solid_below && hit.normal.y < 0))
        return;
    uint32_t id = proxy_body(self, part_id);
    if (!obstacle_stops(self, driver_id, part_id) ||
        escape_between(&self->overlaps.escapes, id, proxy_body(self, driver_id)))
        return;
    quat turn = quat_mul(quat_from(driver_pose.rotation), driver->shape->frame.rotation);
    vec3 shift = quat_rotate(turn, vec3_sub(vec3_add_scaled(hit.point, hit.normal, standoff), vec3_add(from, travel)));
    dvec3 core = pose_point(pose, dvec3_from(transform_point(part->shape->frame, part->shape->core)));
    if (!wall_blocks_core(self, part_id, core, shift))
        put_back(self, id, proxy_body(self, driver_id), shift, quat_rotate(turn, hit.normal));
}

void driven_meshes_keep_sides(native *self) {
    if (!any_mesh_is_driven(self))
        return;
    for (uint32_t i = 0; i < self->pairs.count; i++) {
        uint32_t driver = self->pairs.items[i].proxy_a, part = self->pairs.items[i].proxy_b;
        if (self->nodes.items[proxy_body(self, driver)] == NODE_DRIVEN && self->parts.items[driver].shape->mesh &&
            node_is_awake(self->nodes.items[proxy_body(self, part)]) && !is_tree_box(self, driver) &&
            !is_tree_box(self, part) && !self->parts.items[part].shape->mesh)
            keep_side(self, driver, part);
    }
}
