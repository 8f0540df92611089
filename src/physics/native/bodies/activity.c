#include "physics/native/bodies/activity.h"

#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/broad/parts.h"
#include "physics/native/joints/joints.h"
#include "physics/native/narrow/parking.h"

static void list_awake(native *self, uint32_t id) {
    self->bodies.items[id].asleep = self->memories.items[id].stored = false;
    self->nodes.items[id] = NODE_FIRST_AWAKE + self->awake.count;
    self->awake.items[self->awake.count++] = id;
    self->newcomers = true;
}

static void wake_one(native *self, uint32_t id) {
    if (self->nodes.items[id] != NODE_ASLEEP)
        return;
    self->efforts.items[id].still_time = 0;
    list_awake(self, id);
}

/* Brings a body's pairs and joints into the step, and lists the sleepers that they hold. */
static void activate_constraints(native *self, uint32_t id) {
    const body *woken = &self->bodies.items[id];
    for (uint32_t at = woken->first_parked; at; at = self->parked_edges.items[at].next)
        if (self->parked.items[at / 2].state & PAIR_MANIFOLDS)
            wake_one(self, self->parked_edges.items[at ^ 1].body);
    FOR_EACH_OWNER (owner, self, id)
        FOR_EACH_JOINT_EDGE (at, self, owner) {
            const uint32_t *ends = self->joint_summaries.items[at / 2].ends;
            if (ends[0] != ends[1] && !self->joints.items[at / 2].fused) {
                wake_one(self, ends[at % 2 == 0]);
                joint_list_active(self, at / 2);
            }
        }
    pairs_unpark(self, id);
    parts_wake(self, id);
}

/* The awake list is the queue of a search through the island. */
static void activate_from(native *self, uint32_t first) {
    for (uint32_t i = first; i < self->awake.count; i++)
        activate_constraints(self, self->awake.items[i]);
}

void body_wake(native *self, uint32_t id) {
    uint32_t first = self->awake.count;
    wake_one(self, id);
    activate_from(self, first);
}

static bool is_moving(const body_pose *pose) {
    return vec3_dot(pose->velocity, pose->velocity) + vec3_dot(pose->spin, pose->spin) > 0;
}

void body_enlist(native *self, uint32_t id) {
    body *listed = &self->bodies.items[id];
    if (listed->motion == SHOVE_MOTION_DYNAMIC && !listed->stopped && !is_member(listed)) {
        list_awake(self, id);
    } else if (is_moving(&self->poses.items[id])) {
        self->nodes.items[id] = NODE_DRIVEN;
        listed->driven_index = self->driven.count;
        self->driven.items[self->driven.count++] = id;
    } else if (!listed->disturbed) {
        listed->disturbed = true;
        self->disturbed.items[self->disturbed.count++] = id;
    }
}

void body_changed(native *self, uint32_t id) {
    id = solver_body(self, id);
    body *changed = &self->bodies.items[id];
    changed->asleep = false;
    self->newcomers |= !changed->moved_in_step;
    self->efforts.items[id].still_time = 0;
    self->efforts.items[id].load = body_load(self, id);
    if (node_is_awake(self->nodes.items[id]) && changed->motion == SHOVE_MOTION_DYNAMIC) {
        parts_activate(self, id);
        return;
    }
    body_halt(self, id);
    body_enlist(self, id);
    parts_activate(self, id);
    uint32_t first = self->awake.count;
    activate_constraints(self, id);
    activate_from(self, first);
}

void body_sleep(native *self, uint32_t id) {
    body_halt(self, id);
    self->nodes.items[id] = NODE_ASLEEP;
    self->bodies.items[id].asleep = true;
    self->poses.items[id].velocity = self->poses.items[id].spin = (vec3){0, 0, 0};
    parts_rest(self, id);
}

void bodies_rest_disturbed(native *self) {
    while (self->disturbed.count) {
        uint32_t id = self->disturbed.items[--self->disturbed.count];
        self->bodies.items[id].disturbed = false;
        if (self->nodes.items[id] == NODE_FIXED && self->bodies.items[id].role != ROLE_MOVING)
            parts_rest(self, id);
    }
}

void body_set_stopped(native *self, uint32_t id, bool stopped) {
    body *changed = &self->bodies.items[id];
    body_pose *pose = &self->poses.items[id];
    if (changed->stopped == stopped)
        return;
    changed->stopped = stopped;
    if (stopped) {
        changed->kept_velocity = pose->velocity;
        changed->kept_spin = pose->spin;
        pose->velocity = pose->spin = (vec3){0, 0, 0};
        body_halt(self, id);
        parts_rest(self, id);
        return;
    }
    pose->velocity = changed->kept_velocity;
    pose->spin = changed->kept_spin;
    if (changed->asleep && self->def.sleep) {
        self->nodes.items[id] = NODE_ASLEEP;
    } else if (changed->motion == SHOVE_MOTION_DYNAMIC || is_moving(pose)) {
        float still_time = self->efforts.items[id].still_time;
        body_changed(self, id);
        self->efforts.items[id].still_time = still_time;
    }
}
