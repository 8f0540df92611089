#include "physics/native/overlap/two_bodies.h"

#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/narrow/response.h"

typedef struct part_walk {
    two_bodies *bodies;
    aabb box;
    posed_visitor *visit;
    void *context;
    aabb own_box; /* in the frame of the body that is searched */
} part_walk;

/* A dynamic mesh is its pieces. */
static bool visit_proxy(const part_walk *walk, uint32_t id) {
    const native *self = walk->bodies->self;
    posed_part part = {self->parts.items[id].shape, part_frame_from(self, id, walk->bodies->origin), id};
    if (!part.shape->mesh || self->bodies.items[self->parts.items[id].owner].motion != SHOVE_MOTION_DYNAMIC)
        return walk->visit(walk->context, &part);
    return escape_visit_pieces(&part, walk->box, walk->visit, walk->context);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree */
static bool search_branch(const part_walk *walk, uint32_t branch) {
    const native *self = walk->bodies->self;
    walk->bodies->problem.work += BOX_WORK;
    if (!aabb_overlaps(walk->own_box, *branch_box(self, branch)))
        return true;
    const uint32_t *branches = self->tree_nodes.items[branch / 2].branches;
    return branch % 2 ? search_branch(walk, branches[0]) && search_branch(walk, branches[1])
                      : visit_proxy(walk, branch / 2);
}

static void search_body(part_walk walk, uint32_t id) {
    const native *self = walk.bodies->self;
    const body_pose *pose = &self->poses.items[id];
    transform frame = {vec3_from(dvec3_sub(pose_center(pose), walk.bodies->origin)), pose->turn};
    walk.own_box = aabb_transform(walk.box, transform_relative(frame, TRANSFORM_IDENTITY));
    uint32_t part = self->bodies.items[id].first_proxy;
    if (is_tree_box(self, part)) {
        search_branch(&walk, self->tree_nodes.items[part].branches[0]);
        return;
    }
    for (; part; part = self->parts.items[part].next) {
        const part_geometry *geometry = &self->geometries.items[part];
        walk.bodies->problem.work++;
        if (aabb_overlaps(walk.own_box,
                          aabb_around(geometry->middle, vec3_splat(geometry->reach + geometry->radius))) &&
            !visit_proxy(&walk, part))
            return;
    }
}

static void search_mover(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    two_bodies *bodies = context;
    search_body((part_walk){bodies, box, visit, visit_context}, bodies->mover);
}

static bool visit_anchored(void *context, uint32_t id) {
    const part_walk *walk = context;
    const native *self = walk->bodies->self;
    walk->bodies->problem.work += BOX_WORK;
    return !body_is_anchored(&self->bodies.items[proxy_body(self, id)]) || visit_proxy(walk, id);
}

static void search_other(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    two_bodies *bodies = context;
    part_walk walk = {bodies, box, visit, visit_context};
    if (bodies->other) {
        search_body(walk, bodies->other);
        return;
    }
    vec3 center = bodies->self->poses.items[bodies->mover].high;
    box = aabb_grow((aabb){vec3_add(box.min, center), vec3_add(box.max, center)},
                    POSITION_ROUNDING * vec3_length(center));
    broad_overlap_resting(&bodies->self->broad, box, visit_anchored, &walk);
}

static bool parts_collide(void *context, uint32_t mover, uint32_t obstacle) {
    shove_pair_response response = pair_response(((const two_bodies *)context)->self, mover, obstacle);
    return response != SHOVE_PAIR_IGNORE && response != SHOVE_PAIR_NOTIFY;
}

/* The broad phase has a box round each of its parts, or round them all. */
static aabb mover_bounds(const native *self, uint32_t id) {
    aabb all = AABB_EMPTY;
    for (uint32_t part = self->bodies.items[id].first_proxy; part; part = self->parts.items[part].next)
        all = aabb_union(all, proxy_box(&self->broad.proxies.items[part]));
    vec3 center = self->poses.items[id].high, radius = vec3_splat(self->masses.items[id].radius);
    return (aabb){vec3_max(vec3_sub(all.min, center), vec3_neg(radius)), vec3_min(vec3_sub(all.max, center), radius)};
}

void two_bodies_start(two_bodies *bodies, const native *self, uint32_t mover, uint32_t other) {
    *bodies = (two_bodies){self,
                           mover,
                           other,
                           pose_center(&self->poses.items[mover]),
                           {bodies, search_mover, search_other, parts_collide, mover_bounds(self, mover)}};
}
