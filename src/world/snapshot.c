/* A snapshot is a copy of the world's struct and of every block from its allocator, which go back to where they were,
 * and the back end's own copy of its state. So no part of the world needs code for it. */
#include "world/snapshot.h"

#include "world/backends.h"
#include "world/state.h"
#include "world/systems.h"
#include <string.h>

struct shove_snapshot {
    shove_snapshot *previous, *next;
    const shove_world *origin;
    shove_world world;
    memory_image memory;
    line_array physics; /* the back end's copy; if it makes none, each body's state by handle */
};

static size_t list_states(shove_world *world, void *buffer, size_t capacity) {
    shove_body_state *states = buffer;
    size_t size = 0;
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        size_t needed = has_body(it) ? ((size_t)it->body + 1) * sizeof *states : 0;
        if (needed && needed <= capacity)
            world->backend->get_state(world->physics, it->body, &states[it->body]);
        size = needed > size ? needed : size;
    }
    return size;
}

static size_t copy_physics(shove_world *world, void *buffer, size_t capacity) {
    return world->backend->save ? world->backend->save(world->physics, buffer, capacity)
                                : list_states(world, buffer, capacity);
}

static bool fill(shove_world *world, shove_snapshot *snapshot) {
    size_t lines = lines_for(copy_physics(world, NULL, 0));
    if (!ARRAY_RESERVE(&world->def.allocator, snapshot->physics, lines) ||
        !memory_image_take(&world_lasting(world)->memory, &snapshot->memory))
        return false;
    snapshot->physics.count = (uint32_t)lines;
    copy_physics(world, snapshot->physics.items, lines * CACHE_LINE);
    snapshot->world = *world;
    return true;
}

static bool check_between_steps(shove_world *world) {
    if (world_lasting(world)->stepping)
        world_fail(world, SHOVE_INVALID, "snapshots are taken and restored between steps");
    return !world_lasting(world)->stepping;
}

static bool check_snapshot(shove_world *world, const shove_snapshot *snapshot) {
    if (snapshot && snapshot->origin == world)
        return check_between_steps(world);
    world_fail(world, SHOVE_INVALID, "the snapshot is not one of this world's");
    return false;
}

shove_snapshot *snapshot_take(shove_world *world) {
    if (!check_between_steps(world))
        return NULL;
    lasting_state *lasting = world_lasting(world);
    shove_snapshot *snapshot = memory_allocate(&world->def.allocator, 1, sizeof *snapshot);
    if (snapshot) {
        snapshot->origin = world;
        snapshot->next = lasting->snapshots;
        if (lasting->snapshots)
            lasting->snapshots->previous = snapshot;
        lasting->snapshots = snapshot;
        if (fill(world, snapshot))
            return snapshot;
    }
    shove_snapshot_release(world, snapshot);
    fail_for_memory(world);
    return NULL;
}

shove_snapshot *shove_snapshot_take(shove_world *world) {
    shove_snapshot *snapshot = snapshot_take(world);
    world_finish(world, snapshot ? SHOVE_OK : world->status);
    return snapshot;
}

shove_status shove_snapshot_retake(shove_world *world, shove_snapshot *snapshot) {
    if (!check_snapshot(world, snapshot))
        return world_finish(world, world->status);
    return world_finish(world, fill(world, snapshot) ? SHOVE_OK : fail_for_memory(world));
}

void shove_snapshot_release(shove_world *world, shove_snapshot *snapshot) {
    if (!snapshot || snapshot->origin != world)
        return;
    lasting_state *lasting = world_lasting(world);
    *(snapshot->previous ? &snapshot->previous->next : &lasting->snapshots) = snapshot->next;
    if (snapshot->next)
        snapshot->next->previous = snapshot->previous;
    memory_image_release(&lasting->memory, &snapshot->memory);
    ARRAY_RELEASE(&world->def.allocator, snapshot->physics);
    memory_release(&world->def.allocator, snapshot);
}

size_t shove_snapshot_size(const shove_snapshot *snapshot) {
    return snapshot ? sizeof *snapshot + ((size_t)snapshot->memory.lines.count + snapshot->physics.count) * CACHE_LINE
                    : 0;
}

/* The last error, and real time that is not yet stepped, are the host's. */
static void restore_memory(shove_world *world, const shove_snapshot *snapshot, void *physics) {
    shove_world present = *world;
    memory_image_restore(&world_lasting(world)->memory, &snapshot->memory);
    *world = snapshot->world;
    world->physics = physics;
    world->spare_time = present.spare_time;
    world->status = present.status;
    memcpy(world->error, present.error, sizeof world->error);
}

static shove_status restore_exactly(shove_world *world, const shove_snapshot *snapshot) {
    const shove_backend *backend = snapshot->world.backend;
    void *physics = world->physics;
    bool switches = backend != world->backend;
    if (switches && backend_start(world, &backend, &physics) != SHOVE_OK)
        return world->status;
    shove_status status = backend->restore(physics, snapshot->physics.items);
    if (switches && status == SHOVE_OK)
        world->backend->destroy(world->physics);
    else if (switches)
        backend->destroy(physics);
    if (status == SHOVE_OK)
        restore_memory(world, snapshot, physics);
    return fail_if_backend_did(world, status, "restore a snapshot");
}

static void stored_state(const void *states, shove_body body, shove_body_state *state) {
    *state = ((const shove_body_state *)states)[body];
}

static bool never_asleep(const void *states, shove_body body) { return (void)states, (void)body, false; }
static void forget_constraint(void *states, shove_constraint constraint) { (void)states, (void)constraint; }
static void keep_states(void *states) { (void)states; }

/* The restored world moves to a new back end from one that only knows the stored states. The present world is held in
 * another snapshot, in case that fails, and so that the old back end's shapes outlast it. */
static shove_status restore_by_rebuilding(shove_world *world, const shove_snapshot *snapshot) {
    static const shove_backend STORED = {.name = "stored",
                                         .get_state = stored_state,
                                         .is_asleep = never_asleep,
                                         .remove_constraint = forget_constraint,
                                         .destroy = keep_states};
    shove_snapshot *present = snapshot_take(world);
    if (!present)
        return world->status;
    restore_memory(world, snapshot, snapshot->physics.items);
    world->backend = &STORED;
    shove_status status = backend_switch(world, snapshot->world.backend);
    if (status == SHOVE_OK)
        present->world.backend->destroy(present->world.physics);
    else
        restore_memory(world, present, present->world.physics);
    shove_snapshot_release(world, present);
    return status;
}

shove_status snapshot_restore(shove_world *world, const shove_snapshot *snapshot) {
    return snapshot->world.backend->save ? restore_exactly(world, snapshot) : restore_by_rebuilding(world, snapshot);
}

shove_status shove_snapshot_restore(shove_world *world, const shove_snapshot *snapshot) {
    if (!check_snapshot(world, snapshot) || snapshot_restore(world, snapshot) != SHOVE_OK)
        return world_finish(world, world->status);
    FOR_EACH_HOOK (world, row, restored)
        row->def->on.restored(world);
    return SHOVE_OK;
}
