#include "physics/native/overlap/body_cast.h"

#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/narrow/response.h"
#include "physics/native/overlap/two_bodies.h"

typedef struct search {
    const native *self;
    const body_cast *asked;
    uint32_t solid; /* one of the body's parts, whose filter the ray has */
    dvec3 from;
    aabb path; /* from there, in world axes or, while a tree is searched, in its body's frame */
    uint32_t target, swept;
    transform frame; /* the target's, from there */
} search;

static uint32_t solid_part(const native *self, uint32_t id) {
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling)
            if (!self->parts.items[part].surface.sensor)
                return part;
    return 0;
}

static bool sweep_part(void *context, const posed_part *part) {
    search *work = context;
    const body_cast *asked = work->asked;
    part_hit hit;
    if (obstacle_stops(work->self, work->target, part->id) &&
        part_cast_part(work->self->parts.items[work->target].shape, part->shape,
                       transform_relative(work->frame, part->pose),
                       quat_unrotate(work->frame.rotation, asked->direction), asked->reach, &hit))
        asked->on_hit(asked->context, work->target, &hit, work->frame.rotation);
    return ++work->swept < MOST_SWEPT;
}

/* A heightfield has no gaps for a ray to miss it by, and a body that is coming up through one is not held by it. */
static bool cast_at_part(void *context, uint32_t id) {
    search *work = context;
    const native *self = work->self;
    const body_cast *asked = work->asked;
    if (!asked->accepts(asked->context, id))
        return true;
    work->target = id;
    work->frame = part_frame_from(self, id, work->from);
    part_hit hit;
    if (part_cast_ray(self->parts.items[id].shape, untransform_point(work->frame, vec3_splat(0)),
                      quat_unrotate(work->frame.rotation, asked->direction), asked->reach, &hit) &&
        obstacle_stops(self, id, work->solid)) {
        asked->on_hit(asked->context, id, &hit, work->frame.rotation);
    } else if (asked->casts_parts && !is_heightfield(self, id)) {
        two_bodies bodies;
        two_bodies_start(&bodies, self, asked->body, 0);
        work->swept = 0;
        bodies.problem.movers(&bodies, bodies.problem.bounds, sweep_part, work);
    }
    return true;
}

static bool meets_path(void *context, const aabb *box) { return aabb_overlaps(((const search *)context)->path, *box); }

static bool cast_at_proxy(void *context, uint32_t id) {
    search work = *(const search *)context;
    uint32_t other = proxy_body(work.self, id);
    if (other == work.asked->body)
        return true;
    if (!is_tree_box(work.self, id))
        return cast_at_part(&work, id);
    if (!work.asked->accepts(work.asked->context, id))
        return true;
    const body_pose *pose = &work.self->poses.items[other];
    transform frame = {vec3_from(dvec3_sub(pose_center(pose), work.from)), pose->turn};
    work.path = aabb_transform(work.path, transform_relative(frame, TRANSFORM_IDENTITY));
    return tree_search(work.self, other, meets_path, cast_at_part, &work);
}

void cast_from_body(native *self, const body_cast *asked) {
    search work = {self, asked, solid_part(self, asked->body),
                   dvec3_add(pose_center(&self->poses.items[asked->body]), dvec3_from(asked->offset))};
    vec3 from = vec3_from(work.from);
    float radius = asked->casts_parts ? self->masses.items[asked->body].radius : 0;
    box_cast cast = {from, asked->direction, vec3_splat(radius + POSITION_ROUNDING * vec3_length(from)), asked->reach};
    work.path = aabb_sweep(aabb_around(vec3_splat(0), cast.half), vec3_scale(asked->direction, asked->reach));
    if (work.solid && asked->resting)
        broad_cast_resting(&self->broad, &cast, cast_at_proxy, &work);
    else if (work.solid)
        broad_cast(&self->broad, &cast, cast_at_proxy, &work);
}
