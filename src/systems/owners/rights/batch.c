#include "systems/owners/rights/batch.h"

#include "systems/owners/accounts.h"
#include "world/objects/mobility.h"
#include "world/shapes/shapes.h"
#include <string.h>

static aabb bounds_from(const shove_shape *shape, shove_pose frame, dvec3 origin) {
    return aabb_transform(shape_bounds(shape), transform_from(frame, origin));
}

shove_status batch_add(shove_world *world, batch *all, const object *it, uint32_t account, const draft *after) {
    const shove_object_def *def = &after->def;
    size_t count = (size_t)all->bodies.count + 1;
    if (!ARRAY_RESERVE(world->allocator, all->bodies, count) || !tree_reserve(&all->bounds, world->allocator, count) ||
        (it && !keymap_add(world->allocator, &all->changed, (keymap_key){id_of(world, it), 0})))
        return fail_for_memory(world);
    if (!it) {
        all->complexity += complexity_of_shapes(def->shape, def->looks);
        all->source_bytes += def->script_source ? strlen(def->script_source) : 0;
    }
    if (!has_body_as(def->mobility))
        return SHOVE_OK;
    const shove_body_def *body = &after->plan.body;
    all->bodies.items[all->bodies.count++] =
        (neighbour){shape_retain(body->shape),
                    after->frame,
                    body->motion,
                    it ? it->account : account,
                    {.sensor = def->sensor, .class_index = after->plan.class_index}};
    tree_append(&all->bounds, all->bodies.count,
                bounds_from(body->shape, after->frame, all->bodies.items->frame.position));
    return SHOVE_OK;
}

void batch_release(shove_world *world, batch *all) {
    for (uint32_t i = 0; i < all->bodies.count; i++)
        shape_release(all->bodies.items[i].shape);
    ARRAY_RELEASE(world->allocator, all->bodies);
    tree_release(&all->bounds, world->allocator);
    keymap_release(world->allocator, &all->changed);
}

typedef struct search {
    const batch *all;
    const draft *near;
    aabb box;
    neighbour_visitor *visit;
    void *context;
} search;

static bool visit_body(const search *job, const neighbour *other) {
    aabb box = bounds_from(job->near->plan.body.shape, pose_relative(other->frame, job->near->frame), DVEC3_ZERO);
    uint32_t parts = 0;
    for (uint32_t i = 0; i < shape_part_count(other->shape); i++) {
        const shape_part *part = &shape_parts(other->shape)[i];
        parts += aabb_overlaps(box, aabb_transform(part->bounds, part->frame));
    }
    return job->visit(job->context, other, parts);
}

static bool search_group(const search *job, uint32_t level, uint32_t group) {
    for (uint32_t i = 0; i < TREE_FAN; i++) {
        uint32_t below = group * TREE_FAN + i;
        if (aabb_overlaps(job->box, group_box(&job->all->bounds.levels[level].items[group], i)) &&
            !(level ? search_group(job, level - 1, below) : visit_body(job, &job->all->bodies.items[below])))
            return false;
    }
    return true;
}

void batch_search(const batch *all, const draft *near, neighbour_visitor *visit, void *context) {
    if (!all || !all->bodies.count)
        return;
    aabb box = bounds_from(near->plan.body.shape, near->frame, all->bodies.items->frame.position);
    search_group(&(search){all, near, box, visit, context}, tree_top(&all->bounds), 0);
}
