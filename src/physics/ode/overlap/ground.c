/* Casts rays and parts along gravity at what is static. */
#include "physics/ode/overlap/ground.h"

#include "geometry/mesh/inside.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/contacts/filter.h"

#define FARTHEST 1e5 /* m: the largest size of a shape */

void ode_find_static(ode_backend *self, aabb box) {
    uint32_t kept = self->nearby.count = 0;
    ode_find_parts(self, TREE_RESTING, box);
    for (uint32_t i = 0; i < self->nearby.count; i++)
        if (body_of(self, &self->parts.items[self->nearby.items[i]])->def.motion == SHOVE_MOTION_STATIC)
            self->nearby.items[kept++] = self->nearby.items[i];
    self->nearby.count = kept;
}

uint32_t ode_probe_static(ode_backend *self, const ode_body *body, dvec3 direction, double reach, part_hit *nearest) {
    aabb start = ode_world_box((aabb){0}, (shove_pose){body->center, {0, 0, 0, 1}});
    ode_find_static(self, aabb_sweep(start, vec3_from(dvec3_scale(direction, reach))));
    uint32_t first = 0;
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const ode_part *part = &self->parts.items[self->nearby.items[i]];
        vec3 from = vec3_from(dquat_unrotate(part->frame.rotation, dvec3_sub(body->center, part->frame.position)));
        part_hit hit;
        if (ode_blocks(self, &self->parts.items[body->first_part], part) &&
            part_cast_ray(part->shape, from, vec3_from(dquat_unrotate(part->frame.rotation, direction)), (float)reach,
                          &hit)) {
            *nearest = hit;
            reach = hit.distance;
            first = self->nearby.items[i];
        }
    }
    return first;
}

bool ode_is_above_floor(ode_backend *self, const ode_body *body) {
    dvec3 up = up_in(self);
    part_hit hit;
    uint32_t id = is_zero(up) ? 0 : ode_probe_static(self, body, reversed(up), FARTHEST, &hit);
    if (!id || hit.distance <= 0)
        return false;
    const ode_part *below = &self->parts.items[id];
    vec3 center = vec3_from(dquat_unrotate(below->frame.rotation, dvec3_sub(body->center, below->frame.position)));
    return !below->shape->mesh || below->shape->mesh->inside_out || !part_encloses(below->shape, center);
}

/* A ray would slip through a grating. Heightfields are left to rays, as the body may stand out of its own. */
static bool would_land(ode_backend *self, const ode_part *part, dvec3 down) {
    ode_find_static(self, aabb_sweep(part->box, vec3_from(dvec3_scale(down, FARTHEST))));
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const ode_part *below = &self->parts.items[self->nearby.items[i]];
        part_hit hit;
        if (!is_heightfield(below->shape) && ode_blocks(self, part, below) &&
            part_cast_part(below->shape, part->shape, seen_from(below->frame, part->frame),
                           vec3_from(dquat_unrotate(below->frame.rotation, down)), (float)FARTHEST, &hit))
            return true;
    }
    return false;
}

/* One with joints may hang there, unless it reaches the surface. */
uint32_t ode_buried_under(ode_backend *self, const ode_body *body, double *depth) {
    dvec3 up = up_in(self);
    part_hit above;
    if (!self->heightfields || is_zero(up) || body->def.gravity_scale <= 0)
        return 0;
    uint32_t id = ode_probe_static(self, body, up, body->joints.count ? body->reach : FARTHEST, &above);
    if (!id || !is_heightfield(self->parts.items[id].shape) || above.normal.y >= 0 || ode_is_above_floor(self, body))
        return 0;
    FOR_EACH_PART(part, self, body) {
        if (would_land(self, &self->parts.items[part], reversed(up)))
            return 0;
    }
    *depth = above.distance;
    return id;
}
