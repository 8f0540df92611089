/* Bodies' numbers, their states, and the lists that they are in. */
#include "physics/native/caches/bodies.h"

#include "physics/native/bodies/roles.h"

static void adopt_body(transfer *work, uint32_t handle, uint32_t id) {
    native *self = work->self;
    const body *made = &work->loaded->bodies.items[handle];
    work->bodies[handle] = id;
    self->bodies.items[id] = (body){.tag = made->tag,
                                    .motion = made->motion,
                                    .account = made->account,
                                    .live = true,
                                    .never_sleeps = made->never_sleeps,
                                    .shape = made->shape,
                                    .steady_force = made->steady_force,
                                    .steady_torque = made->steady_torque,
                                    .surface_velocity = made->surface_velocity};
    self->masses.items[id] = work->loaded->masses.items[handle];
    self->efforts.items[id].mass = work->loaded->efforts.items[handle].mass;
    self->efforts.items[id].radius = self->masses.items[id].radius;
    self->efforts.items[id].thinness = work->loaded->efforts.items[handle].thinness;
    self->efforts.items[id].many_parts = work->loaded->efforts.items[handle].many_parts;
}

bool transfer_body(transfer *work, uint32_t handle) {
    native *self = work->self;
    const native *source = work->loaded ? work->loaded : self;
    uint32_t id = handle;
    archive_index(work->file, &id, self->bodies.count);
    if (work->loaded && archive_require(work->file, !self->bodies.items[id].live))
        adopt_body(work, handle, id);
    uint32_t *link_to = &self->bodies.items[id].first_proxy;
    for (uint32_t from = first_part(source, handle); from; from = source->parts.items[from].sibling) {
        uint32_t proxy_id = from;
        archive_index(work->file, &proxy_id, self->broad.proxies.count);
        if (!archive_require(work->file, proxy_id && !proxy_body(self, proxy_id)))
            return false;
        if (!work->loaded)
            continue;
        self->broad.proxies.items[proxy_id].body = id;
        self->parts.items[proxy_id] = source->parts.items[from];
        self->parts.items[proxy_id].owner = id;
        *link_to = proxy_id;
        link_to = &self->parts.items[proxy_id].sibling;
    }
    return archive_ok(work->file);
}

static void transfer_motion(archive *file, body *moving, body_pose *pose) {
    ARCHIVE_DOUBLES(file, moving->origin, MOST_LENGTH);
    ARCHIVE_FLOATS(file, pose->high, MOST_LENGTH);
    ARCHIVE_FLOATS(file, pose->low, 1e6f);
    transfer_turn(file, &pose->turn);
    ARCHIVE_FLOATS(file, pose->velocity, 1e3f * MOST_SPEED);
    ARCHIVE_FLOATS(file, pose->spin, 1e3f * MOST_SPIN);
    archive_word(file, &moving->moved_in_step);
    if (moving->moved_in_step) {
        ARCHIVE_DOUBLES(file, moving->previous_origin, MOST_LENGTH);
        transfer_turn(file, &moving->previous_turn);
    }
    archive_flag(file, &moving->asleep);
    archive_flag(file, &moving->stopped);
    if (moving->stopped || is_member(moving)) {
        ARCHIVE_FLOATS(file, moving->kept_velocity, 1e3f * MOST_SPEED);
        ARCHIVE_FLOATS(file, moving->kept_spin, 1e3f * MOST_SPIN);
    }
}

static void transfer_effort(archive *file, body_effort *effort, island_memory *memory) {
    ARCHIVE_FLOATS(file, effort->load, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, effort->speed, MOST_LENGTH);
    ARCHIVE_FLOATS(file, effort->velocity_change, MOST_LENGTH);
    ARCHIVE_FLOATS(file, effort->still_time, 1);
    ARCHIVE_FLOATS(file, memory->sag, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, memory->gap, MOST_AMOUNT);
    ARCHIVE_FLOATS(file, memory->bend, 1);
    archive_flag(file, &memory->heaped);
    archive_flag(file, &memory->tracked);
    shove_archive_bytes(file, &memory->tier, sizeof memory->tier);
    shove_archive_bytes(file, memory->retry_steps, sizeof memory->retry_steps);
    archive_require(file, effort->load >= 0 && effort->speed >= 0 && memory->sag >= 0 && memory->gap >= 0);
}

static void transfer_state(transfer *work, uint32_t id) {
    native *self = work->self;
    archive *file = work->file;
    body *it = &self->bodies.items[id];
    body_mass *mass = &self->masses.items[id];
    transfer_motion(file, it, &self->poses.items[id]);
    transfer_effort(file, &self->efforts.items[id], &self->memories.items[id]);
    ARCHIVE_FLOATS(file, mass->force, 1e18f);
    ARCHIVE_FLOATS(file, mass->torque, 1e24f);
    transfer_edges(work, self->joint_edges.items, 2 * (size_t)self->joints.count, id, &it->first_joint);
    dvec3 lever = dvec3_sub(pose_center(&self->poses.items[id]), it->origin);
    archive_require(file, dvec3_length(lever) <= 1.01 * vec3_length(mass->center) + 1);
    archive_require(file, !it->asleep || (it->motion == SHOVE_MOTION_DYNAMIC && !is_member(it)));
    archive_require(file,
                    !is_member(it) ||
                        vec3_length(self->poses.items[id].velocity) + vec3_length(self->poses.items[id].spin) == 0);
    if (work->loaded && is_member(it))
        assembly_of(self, id)->stopped_count += it->stopped;
    if (work->loaded && it->asleep && !it->stopped)
        self->nodes.items[id] = NODE_ASLEEP;
}

static bool can_run(const native *self, uint32_t id, shove_motion motion) {
    const body *it = &self->bodies.items[id];
    return it->live && it->motion == motion && !it->stopped && !is_member(it) && self->nodes.items[id] == NODE_FIXED;
}

static void enlist_running(native *self, archive *file) {
    for (uint32_t i = 0; i < self->awake.count; i++)
        if (archive_require(file, can_run(self, self->awake.items[i], SHOVE_MOTION_DYNAMIC)))
            self->nodes.items[self->awake.items[i]] = NODE_FIRST_AWAKE + i;
    for (uint32_t i = 0; i < self->driven.count; i++)
        if (archive_require(file, can_run(self, self->driven.items[i], SHOVE_MOTION_KINEMATIC))) {
            self->nodes.items[self->driven.items[i]] = NODE_DRIVEN;
            self->bodies.items[self->driven.items[i]].driven_index = i;
        }
    for (uint32_t id = 1; id < self->bodies.count; id++)
        archive_require(file, !can_run(self, id, SHOVE_MOTION_DYNAMIC));
}

/* Sets a flag of each listed body, none of which may have it yet. */
static void mark_listed(native *self, archive *file, const index_array *list, size_t flag_offset) {
    for (uint32_t i = 0; i < list->count; i++) {
        bool *flag = (bool *)((char *)&self->bodies.items[list->items[i]] + flag_offset);
        archive_require(file, !*flag);
        *flag = true;
    }
}

bool transfer_body_states(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    for (uint32_t id = 1; id < self->bodies.count && archive_ok(file); id++)
        if (self->bodies.items[id].live)
            transfer_state(work, id);
    index_array *lists[] = {&self->free_bodies, &self->awake, &self->driven, &self->disturbed, &self->forced};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        archive_indices(file, lists[i], self->bodies.count);
    if (!work->loaded || !archive_ok(file))
        return archive_ok(file);
    enlist_running(self, file);
    mark_listed(self, file, &self->disturbed, offsetof(body, disturbed));
    mark_listed(self, file, &self->forced, offsetof(body, forced));
    mark_listed(self, file, &self->free_bodies, offsetof(body, live));
    for (uint32_t i = 0; i < self->free_bodies.count; i++)
        self->bodies.items[self->free_bodies.items[i]].live = false;
    return archive_ok(file);
}
