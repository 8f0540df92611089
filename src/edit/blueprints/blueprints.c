/* A blueprint is a world that is never stepped, so it holds whatever a world can, and a level file can describe it. */

#include "edit/blueprints/copying.h"
#include "shove/backend_shapes.h"
#include "world/objects/motion.h"

shove_world *shove_blueprint_contents(const shove_blueprint *blueprint) { return (shove_world *)blueprint; }

void shove_blueprint_destroy(shove_blueprint *blueprint) {
    if (blueprint)
        shove_world_destroy(shove_blueprint_contents(blueprint));
}

shove_blueprint *shove_blueprint_adopt(shove_world *world) {
    if (shove_count(world, SHOVE_KIND_PATH) || shove_count(world, SHOVE_KIND_ROOM)) {
        world_finish(world,
                     world_fail(world, SHOVE_INVALID, "a blueprint has objects and joints, but no paths or rooms"));
        return NULL;
    }
    world->def.on_message = NULL;
    return (shove_blueprint *)world;
}

typedef struct extent {
    dvec3 low, high;
} extent;

static void reach_to(extent *bounds, dvec3 p) {
    bounds->low = (dvec3){fmin(bounds->low.x, p.x), fmin(bounds->low.y, p.y), fmin(bounds->low.z, p.z)};
    bounds->high = (dvec3){fmax(bounds->high.x, p.x), fmax(bounds->high.y, p.y), fmax(bounds->high.z, p.z)};
}

/* A round part is measured where it really ends, so that a turned wheel does not hold the blueprint in the air. */
static void take_in_part(extent *bounds, const shove_shape *shape, uint32_t part, shove_pose pose) {
    static const dvec3 WAYS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    shove_part_info info = shove_part_describe(shape, part);
    pose = pose_mul(pose, info.frame);
    for (int i = 0; info.kind != SHOVE_PART_MESH && i < 6; i++)
        reach_to(bounds, pose_point(pose, shove_part_support(shape, part, dquat_unrotate(pose.rotation, WAYS[i]))));
    for (int i = 0; info.kind == SHOVE_PART_MESH && i < 8; i++)
        reach_to(bounds, pose_point(pose, (dvec3){i & 1 ? info.max.x : info.min.x, i & 2 ? info.max.y : info.min.y,
                                                  i & 4 ? info.max.z : info.min.z}));
}

static shove_pose foot_of(const shove_world *world, const id_array *objects) {
    extent bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < objects->count; i++) {
        const object *it = object_of(world, objects->items[i]);
        shove_pose pose = object_frame(world, it);
        if (!it->collider)
            reach_to(&bounds, pose.position);
        for (uint32_t part = 0; it->collider && part < shove_part_count(it->collider); part++)
            take_in_part(&bounds, it->collider, part, pose);
    }
    dvec3 middle = dvec3_scale(dvec3_add(bounds.low, bounds.high), 0.5);
    return (shove_pose){{middle.x, bounds.low.y, middle.z}, DQUAT_IDENTITY};
}

static shove_status list_objects(shove_world *world, const shove_id *objects, size_t count, object_group *listed) {
    if (!objects || !count)
        return world_fail(world, SHOVE_INVALID, "a blueprint needs at least one object");
    for (size_t i = 0; i < count; i++) {
        const object *it = registry_find(&world->objects, objects[i]);
        if (!it)
            return world_fail(world, SHOVE_NOT_FOUND, "objects[%zu] names no object; it may have been removed", i);
        if (it->mobility == SHOVE_ON_PATH)
            return world_fail(world, SHOVE_INVALID, "objects[%zu] follows a path, which a blueprint cannot hold", i);
        if (!group_add(world, listed, objects[i]))
            return SHOVE_OUT_OF_MEMORY;
    }
    return SHOVE_OK;
}

static shove_world *capture(shove_world *world, const object_group *objects, shove_pose origin) {
    shove_world *contents = shove_world_create(&SHOVE_WORLD(.threads = 1, .allocator = world->def.allocator));
    if (!contents) {
        fail_for_memory(world);
        return NULL;
    }
    edit_journal journal = {0};
    id_array copies = {0};
    shove_status status =
        copy_objects(&(copy_job){world, &(principal){contents}, objects, pose_relative(origin, POSE_IDENTITY),
                                 .at_rest = true, .unowned = true, .journal = &journal, .copies = &copies});
    journal_release(contents, &journal);
    ARRAY_RELEASE(contents->allocator, copies);
    if (status == SHOVE_OK)
        return contents;
    world_fail(world, status, "%s", contents->error);
    shove_world_destroy(contents);
    return NULL;
}

shove_blueprint *shove_blueprint_capture(shove_world *world, const shove_id *objects, size_t count,
                                         const shove_pose *origin) {
    object_group listed = {0};
    shove_pose base = origin ? *origin : POSE_IDENTITY;
    shove_world *contents = NULL;
    if (check_pose(world, &base) && list_objects(world, objects, count, &listed) == SHOVE_OK)
        contents = capture(world, &listed, origin ? base : foot_of(world, &listed.ids));
    group_release(world, &listed);
    world_finish(world, contents ? SHOVE_OK : world->status);
    return (shove_blueprint *)contents;
}
