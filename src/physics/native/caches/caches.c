#include "physics/native/caches/caches.h"

#include <string.h>

#include "physics/native/bodies/bodies.h"
#include "physics/native/caches/assemblies.h"
#include "physics/native/caches/bodies.h"
#include "physics/native/caches/broad.h"
#include "physics/native/caches/joints.h"
#include "physics/native/caches/pairs.h"
#include "physics/native/caches/trees.h"
#include "physics/native/copy.h"
#include "physics/native/joints/joints.h"

#define CLEAR(array, length) memset((array).items, 0, (length) * sizeof *(array).items)

static bool reserve(native *self, uint32_t bodies, uint32_t proxies, uint32_t joints) {
    broad_phase *broad = &self->broad;
    if (!bodies_reserve(self, bodies) || !broad_reserve(broad, proxies) ||
        !ARRAY_RESERVE(self->allocator, self->geometries, proxies) ||
        !ARRAY_RESERVE(self->allocator, self->parts, proxies) || !joints_reserve(self, joints))
        return false;
    self->bodies.count = bodies;
    self->joints.count = joints;
    broad->proxies.count = broad->places.count = proxies;
    CLEAR(self->bodies, bodies), CLEAR(self->poses, bodies), CLEAR(self->masses, bodies), CLEAR(self->efforts, bodies);
    CLEAR(self->memories, bodies), CLEAR(self->nodes, bodies), CLEAR(self->geometries, proxies);
    CLEAR(self->parts, proxies), CLEAR(self->joints, joints), CLEAR(self->joint_cores, joints);
    CLEAR(self->joint_edges, 2 * (size_t)joints);
    for (uint32_t id = 0; id < bodies; id++)
        self->poses.items[id].turn = QUAT_IDENTITY;
    for (uint32_t id = 0; id < joints; id++)
        self->joint_summaries.items[id] = (joint_summary){.broken = true};
    for (uint32_t id = 0; id < proxies; id++) {
        broad->proxies.items[id] = (proxy){AABB_EMPTY.min, AABB_EMPTY.max, 0, PROXY_RESTING};
        broad->places.items[id] = (proxy_place){.paired = AABB_EMPTY, .home = PROXY_UNPLACED};
    }
    self->bodies.items[0].live = true;
    return true;
}

static bool transfer_counts(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    uint32_t bodies = self->bodies.count, proxies = self->broad.proxies.count, joints = self->joints.count;
    archive_count(file, &bodies, sizeof(uint32_t));
    archive_count(file, &proxies, sizeof(uint32_t));
    archive_count(file, &joints, sizeof(uint32_t));
    archive_word(file, &self->step);
    ARCHIVE_FLOATS(file, self->seconds, 1);
    ARCHIVE_FLOATS(file, self->gravity, 1e4f);
    if (archive_require(file, bodies && proxies && joints && self->seconds >= 1e-5f) && work->loaded)
        archive_has_memory(file, reserve(self, bodies, proxies, joints));
    return archive_ok(file);
}

static bool transfer_all(transfer *work, const shove_handles *handles) {
    bool going = transfer_counts(work);
    for (size_t i = 0; going && i < handles->body_count; i++)
        going = transfer_body(work, *handles->bodies[i]);
    return going && transfer_joints(work, handles) && transfer_assemblies(work) && transfer_body_states(work) &&
           transfer_trees(work) && transfer_broad_phase(work) && transfer_pairs(work) &&
           archive_require(work->file, work->loose_edges == 0);
}

static void read_caches(native *self, archive *file, const shove_handles *handles) {
    native loaded;
    memcpy(&loaded, self, sizeof loaded);
    lasting_arrays_forget(self);
    self->fragile_assemblies = 0;
    transfer work = {file, self, &loaded, memory_allocate(self->allocator, loaded.bodies.count, sizeof(uint32_t)),
                     memory_allocate(self->allocator, handles->constraint_count, sizeof(uint32_t))};
    if (archive_has_memory(file, work.bodies && work.constraints) && transfer_all(&work, handles)) {
        for (size_t i = 0; i < handles->body_count; i++)
            *handles->bodies[i] = work.bodies[*handles->bodies[i]];
        for (size_t i = 0; i < handles->constraint_count; i++)
            *handles->constraints[i] = work.constraints[i];
        lasting_arrays_release(&loaded);
        native_forget_step(self);
    } else {
        lasting_arrays_release(self);
        memcpy(self, &loaded, sizeof loaded);
    }
    memory_release(self->allocator, work.bodies);
    memory_release(self->allocator, work.constraints);
}

shove_status native_transfer_caches(void *backend, shove_archive *file, const shove_handles *handles) {
    if (file->reading)
        read_caches(backend, file, handles);
    else
        transfer_all(&(transfer){.file = file, .self = backend}, handles);
    return file->status;
}
