/* Casts and overlaps. */
#include "world/interactions.h"
#include "world/shapes/shapes.h"
#include <stdlib.h>

#define MAX_REACH (4 * SHOVE_MAX_POSITION)

typedef struct query {
    shove_world *world;
    shove_filter filter;
    uint32_t class_index;
    bool out_of_memory;
} query;

static bool sees(void *context, uint64_t tag, const shove_surface *surface) {
    const query *asked = context;
    const shove_filter *filter = &asked->filter;
    if (tag == filter->ignore || (surface->sensor && !filter->sensors) ||
        !(filter->mobilities >> object_at(asked->world, id_slot(tag))->mobility & 1))
        return false;
    if (filter->class_name && !class_is_blocked(asked->world, asked->class_index, surface->class_index))
        return false;
    return !filter->accept || filter->accept(filter->context, tag);
}

static bool prepare(shove_world *world, const shove_filter *filter, query *asked, shove_body_filter *for_backend) {
    asked->world = world;
    *for_backend = (shove_body_filter){filter ? sees : NULL, asked};
    if (!filter)
        return true;
    asked->filter = SHOVE_FILTER();
    if (!struct_import(&asked->filter, sizeof asked->filter, filter, world_refusal(world)))
        return !fail_as_worded(world);
    asked->class_index = class_find(world, asked->filter.class_name);
    return true;
}

static bool check_course(shove_world *world, dvec3 *direction, double reach) {
    if (!check_vector(world, "direction", *direction, SHOVE_MAX_FORCE))
        return false;
    *direction = dvec3_unit_or(*direction, DVEC3_ZERO);
    if (is_zero(*direction))
        return !world_fail(world, SHOVE_INVALID, "\"direction\" must not be zero");
    if (!(reach >= 0 && reach <= MAX_REACH))
        return !world_fail(world, SHOVE_INVALID, "\"reach\" must be from 0 to %g m, not %g", MAX_REACH, reach);
    return true;
}

static shove_hit hit_from(const shove_body_hit *hit) {
    return (shove_hit){hit->tag, hit->part, hit->distance, hit->point, hit->normal};
}

shove_status shove_cast_ray(shove_world *world, shove_vec3 from, shove_vec3 direction, double reach,
                            const shove_filter *filter, shove_hit *hit) {
    query asked;
    shove_body_filter parts;
    shove_body_hit found;
    *hit = (shove_hit){0};
    if (!check_vector(world, "from", from, SHOVE_MAX_POSITION) || !check_course(world, &direction, reach) ||
        !prepare(world, filter, &asked, &parts))
        return world_finish(world, world->status);
    if (world->backend->cast_ray(world->physics, from, direction, reach, parts, &found))
        *hit = hit_from(&found);
    return SHOVE_OK;
}

shove_status shove_cast_shape(shove_world *world, const shove_shape *shape, shove_pose from, shove_vec3 direction,
                              double reach, const shove_filter *filter, shove_hit *hit) {
    query asked;
    shove_body_filter parts;
    shove_body_hit found;
    *hit = (shove_hit){0};
    if (!check_shape(world, shape) || !check_pose(world, &from) || !check_course(world, &direction, reach) ||
        !prepare(world, filter, &asked, &parts))
        return world_finish(world, world->status);
    if (world->backend->cast_shape(world->physics, shape, &from, direction, reach, parts, &found))
        *hit = hit_from(&found);
    return SHOVE_OK;
}

static bool keep_hit(void *context, const shove_body_hit *hit) {
    query *asked = context;
    asked->out_of_memory = !ARRAY_PUSH(asked->world->allocator, asked->world->hits, hit_from(hit));
    return !asked->out_of_memory;
}

/* By object, and the deepest first. Hits that tie on all of these are the same to the caller. */
static int compare_hits(const void *first, const void *second) {
    const shove_hit *a = first, *b = second;
    if (a->object != b->object)
        return id_slot(a->object) < id_slot(b->object) ? -1 : 1;
    const double keys[][2] = {{b->distance, a->distance}, {a->part, b->part},        {a->point.x, b->point.x},
                              {a->point.y, b->point.y},   {a->point.z, b->point.z},  {a->normal.x, b->normal.x},
                              {a->normal.y, b->normal.y}, {a->normal.z, b->normal.z}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

shove_status shove_overlap(shove_world *world, const shove_shape *shape, shove_pose pose, const shove_filter *filter,
                           shove_hit *hits, size_t capacity, size_t *count) {
    query asked;
    shove_body_filter parts;
    *count = 0;
    if (!check_shape(world, shape) || !check_pose(world, &pose) || !prepare(world, filter, &asked, &parts))
        return world_finish(world, world->status);
    world->hits.count = 0;
    asked.out_of_memory = false;
    world->backend->overlap(world->physics, shape, &pose, parts, keep_hit, &asked);
    if (asked.out_of_memory)
        return world_finish(world, fail_for_memory(world));
    const shove_hit *found = world->hits.items;
    if (world->hits.count > 1)
        qsort(world->hits.items, world->hits.count, sizeof *found, compare_hits);
    for (uint32_t i = 0; i < world->hits.count; i++) {
        if (i && found[i].object == found[i - 1].object)
            continue;
        if (hits && *count < capacity)
            hits[*count] = found[i];
        ++*count;
    }
    return SHOVE_OK;
}
