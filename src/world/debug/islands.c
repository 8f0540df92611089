/* Islands, found again from the contacts and the joints, so that any back end has them. */
#include "world/debug/overlays.h"
#include "world/objects/pose.h"

/* One for each object's slot. */
typedef struct member {
    uint32_t parent; /* 0: it is in no island */
    bool measured;   /* `min` and `max`, which only an island's root has, are set */
    dvec3 min, max;
} member;

static uint32_t root_of(member *members, uint32_t slot) {
    while (members[slot].parent != slot)
        slot = members[slot].parent = members[members[slot].parent].parent;
    return slot;
}

/* The lowest slot is the root, so that an island keeps its colour from step to step. */
static void link(member *members, uint32_t a, uint32_t b) {
    if (!members[a].parent || !members[b].parent)
        return;
    a = root_of(members, a);
    b = root_of(members, b);
    members[a > b ? a : b].parent = a > b ? b : a;
}

static bool link_all(shove_world *world, member *members) {
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        if (has_body(it) && is_simulated(it) && !world->backend->is_asleep(world->physics, it->body))
            members[slot].parent = slot;
    }
    for (uint32_t slot = 1; slot < world->objects.slots; slot++) {
        if (!members[slot].parent)
            continue;
        if (!object_contacts(world, object_at(world, slot), 0))
            return false;
        for (uint32_t i = 0; i < world->contacts.count; i++)
            if (registry_find(&world->objects, world->contacts.items[i].other))
                link(members, slot, id_slot(world->contacts.items[i].other));
    }
    FOR_EACH_SLOT (&world->joints, slot)
        link(members, joint_at(world, slot)->ends[0], joint_at(world, slot)->ends[1]);
    return true;
}

static void include(member *island, dvec3 point) {
    dvec3 min = island->measured ? island->min : point, max = island->measured ? island->max : point;
    island->min = (dvec3){fmin(min.x, point.x), fmin(min.y, point.y), fmin(min.z, point.z)};
    island->max = (dvec3){fmax(max.x, point.x), fmax(max.y, point.y), fmax(max.z, point.z)};
    island->measured = true;
}

static uint32_t color_of(uint32_t root) {
    static const uint32_t inks[] = {INK_RED, INK_CYAN, INK_YELLOW, INK_PINK, INK_GREEN, INK_ORANGE, INK_BLUE};
    return inks[root % (sizeof inks / sizeof *inks)];
}

static void draw_members(const pen *self, member *members) {
    const shove_world *world = self->world;
    for (uint32_t slot = 1; slot < world->objects.slots; slot++) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (!members[slot].parent || !pen_reaches_body(self, it, &frame))
            continue;
        uint32_t root = root_of(members, slot);
        aabb bounds = aabb_transform(shape_bounds(it->collider), transform_from(frame, frame.position));
        include(&members[root], dvec3_add(frame.position, dvec3_from(bounds.min)));
        include(&members[root], dvec3_add(frame.position, dvec3_from(bounds.max)));
        pen_point(self, pose_point(frame, it->center), color_of(root));
    }
    for (uint32_t slot = 1; slot < world->objects.slots; slot++)
        if (members[slot].measured)
            pen_box(self, POSE_IDENTITY, members[slot].min, members[slot].max, color_of(slot));
}

bool draw_islands(const pen *self) {
    shove_world *world = self->world;
    member *members = memory_allocate(&world->def.allocator, (size_t)world->objects.slots + 1, sizeof *members);
    bool done = members && link_all(world, members);
    if (done)
        draw_members(self, members);
    memory_release(&world->def.allocator, members);
    return done;
}
