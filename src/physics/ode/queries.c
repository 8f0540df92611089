/* Searches both trees, and tests each part that they find. */
#include "physics/ode/queries.h"

#include "collide/queries/query.h"
#include "physics/ode/bodies/parts.h"
#include "shove/backend_shapes.h"

typedef struct search {
    const ode_backend *owner;
    shove_body_filter filter;
    const shove_shape *shape; /* null for a ray */
    shove_pose pose;
    dvec3 direction;
    box_cast cast;
    shove_body_hit *nearest;
    bool any;
    bool (*found)(void *context, const shove_body_hit *hit);
    void *context;
} search;

/* The body that has the part, or null if the filter hides it. */
static const ode_body *visible_body(const search *asked, const ode_part *part) {
    const ode_body *body = body_of(asked->owner, part);
    return filter_accepts(asked->filter, body->def.tag, &part->surface) ? body : NULL;
}

static bool visit_cast(void *context, uint32_t id) {
    search *asked = context;
    const ode_part *part = &asked->owner->parts.items[id];
    const ode_body *body = visible_body(asked, part);
    shove_body_hit hit;
    if (!body || !shove_part_cast(body->def.shape, part->index, &body->state.pose, asked->shape, &asked->pose,
                                  asked->direction, asked->cast.reach, &hit))
        return true;
    hit.tag = body->def.tag;
    const shove_body_hit *best = asked->nearest;
    /* Ties go to the lowest tag and part, whatever the trees' order. */
    if (!asked->any || hit.distance < best->distance ||
        (hit.distance == best->distance && (hit.tag == best->tag ? hit.part < best->part : hit.tag < best->tag))) {
        *asked->nearest = hit;
        asked->any = true;
        asked->cast.reach = (float)hit.distance;
    }
    return true;
}

bool ode_cast_shape(void *backend, const shove_shape *shape, const shove_pose *from, shove_vec3 direction, double reach,
                    shove_body_filter filter, shove_body_hit *hit) {
    ode_backend *self = backend;
    aabb box = ode_world_box(shape ? shape_bounds(shape) : (aabb){0}, *from);
    search asked = {self, filter, shape, *from, direction, .nearest = hit};
    asked.cast = (box_cast){aabb_center(box), vec3_from(direction), aabb_half(box), (float)lesser(reach, 1e30)};
    for (int which = 0; which < TREE_COUNT; which++)
        self->kernels->cast_tree(ode_tree(self, which), &asked.cast, visit_cast, &asked);
    return asked.any;
}

bool ode_cast_ray(void *backend, shove_vec3 from, shove_vec3 direction, double reach, shove_body_filter filter,
                  shove_body_hit *hit) {
    return ode_cast_shape(backend, NULL, &(shove_pose){from, {0, 0, 0, 1}}, direction, reach, filter, hit);
}

static bool visit_overlap(void *context, uint32_t id) {
    search *asked = context;
    const ode_part *part = &asked->owner->parts.items[id];
    const ode_body *body = visible_body(asked, part);
    if (!body)
        return true;
    bool filled = part_is_filled(part->shape, part->surface.sensor, body->def.motion == SHOVE_MOTION_DYNAMIC);
    transform place = seen_from(part->frame, asked->pose);
    part_hit deepest = {.distance = -1}, found;
    for (uint32_t i = 0; i < shape_part_count(asked->shape); i++) {
        const shape_part *other = &shape_parts(asked->shape)[i];
        if (part_overlap_filled(part->shape, filled, other, false, transform_mul(place, other->frame), &found) &&
            found.distance > deepest.distance)
            deepest = found;
    }
    if (deepest.distance < 0)
        return true;
    shove_body_hit hit = {body->def.tag, part->index, deepest.distance,
                          pose_point(part->frame, dvec3_from(deepest.point)),
                          dquat_rotate(part->frame.rotation, dvec3_from(deepest.normal))};
    return asked->found(asked->context, &hit);
}

void ode_overlap(void *backend, const shove_shape *shape, const shove_pose *pose, shove_body_filter filter,
                 bool (*found)(void *context, const shove_body_hit *hit), void *context) {
    ode_backend *self = backend;
    search asked = {self, filter, shape, *pose, .found = found, .context = context};
    aabb box = ode_world_box(shape_bounds(shape), *pose);
    for (int which = 0; which < TREE_COUNT; which++) {
        const tree *index = ode_tree(self, which);
        if (index->ids.count && !self->kernels->overlap_tree(index, box, visit_overlap, &asked))
            return;
    }
}
