#include "physics/native/entry/report.h"

#include "base/hash.h"
#include "physics/native/entry/motion.h"
#include "physics/native/state.h"

void native_report(const void *backend, shove_backend_report *report) {
    const native *self = backend;
    *report = (shove_backend_report){.threads = (int)jobs_threads(self->pool),
                                     .simd = self->def.simd,
                                     .awake_bodies = self->awake.count + self->driven.count,
                                     .contacts = self->plan.contact_count,
                                     .islands = self->plan.islands.count,
                                     .stages = self->stage_times,
                                     .stage_count = STAGE_COUNT,
                                     .efforts = self->island_efforts.items,
                                     .effort_count = self->island_efforts.count,
                                     .events = self->events.items,
                                     .event_count = self->events.count,
                                     .moved = self->moved.items,
                                     .moved_count = self->moved.count,
                                     .work = self->work.items,
                                     .work_count = self->work.count,
                                     .shared_seconds = self->shared_seconds};
}

static uint64_t hash_pair(const native *self, uint64_t hash, const pair *hashed) {
    hash = hash_word(hash_word(hash, (uint64_t)hashed->proxy_a << 32 | hashed->proxy_b), hashed->state);
    for (uint32_t i = 0; i < MESH_MANIFOLDS; i++) {
        if (!(hashed->state >> i & 1))
            continue;
        const manifold_forces *forces = &self->manifolds.items[hashed->manifold + i].forces;
        for (int point = 0; point < PATCH_POINTS; point++)
            hash = hash_number(hash, forces->normal[point]);
        hash = hash_dvec3(hash, dvec3_from(forces->friction));
    }
    return hash;
}

static uint64_t hash_body(const native *self, uint64_t hash, uint32_t id) {
    shove_body_state state;
    native_get_state(self, id, &state);
    dquat turn = state.pose.rotation;
    hash = hash_number(hash_dvec3(hash_dvec3(hash, state.pose.position), (dvec3){turn.x, turn.y, turn.z}), turn.w);
    hash = hash_dvec3(hash_dvec3(hash, state.velocity), state.angular_velocity);
    hash = hash_word(hash_number(hash, self->efforts.items[id].still_time), self->bodies.items[id].asleep);
    for (uint32_t at = self->bodies.items[id].first_parked; at; at = self->parked_edges.items[at].next)
        hash = at & 1 ? hash : hash_pair(self, hash, &self->parked.items[at / 2]);
    return hash;
}

uint64_t native_hash(const void *backend, uint64_t seed) {
    const native *self = backend;
    for (uint32_t id = 1; id < self->bodies.count; id++)
        seed = self->bodies.items[id].live ? hash_body(self, seed, id) : seed;
    for (uint32_t i = 0; i < self->pairs.count; i++)
        seed = hash_pair(self, seed, &self->pairs.items[i]);
    for (uint32_t id = 1; id < self->joints.count; id++) {
        if (!self->joints.items[id].live)
            continue;
        seed = hash_dvec3(seed, dvec3_from(self->joint_cores.items[id].forces.point_force));
        for (int row = 0; row < JOINT_MOST_ROWS; row++)
            seed = hash_number(seed, self->joints.items[id].row_forces[row]);
    }
    return seed;
}
