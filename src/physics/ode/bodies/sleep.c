/* Islands are found by union-find in each step, and waking spreads breadth first. */
#include "physics/ode/bodies/sleep.h"

#include "physics/ode/bodies/parts.h"
#include "physics/ode/library.h"

/* A body sleeps once no point of it has strayed this far (m) for this long (s). Its speed would be a poor guide, as
 * ODE's solver starts each step from nothing and so leaves a tremor. */
#define SLEEP_DISTANCE 0.01
#define SLEEP_DELAY 0.5

static void wake_one(ode_backend *self, shove_body id) {
    if (id == SHOVE_NO_BODY || !is_sleeper(&self->bodies.items[id]))
        return;
    ode_body *body = &self->bodies.items[id];
    body->awake = true;
    body->idle = 0;
    body->idle_pose = body->state.pose;
    body->place_in_awake = self->awake.count;
    self->awake.items[self->awake.count++] = id;
    ode_refile_parts(self, body);
}

static void wake_neighbours(ode_backend *self, const ode_body *body, bool passing_too) {
    FOR_EACH_PART(id, self, body) {
        FOR_EACH_LINK(link, self->touch_links, self->parts.items[id].touches) {
            const ode_touch *touch = &self->touches.items[link / 2];
            shove_body other = self->parts.items[touch->parts[1 - link % 2]].body;
            bool dynamic = self->bodies.items[other].def.motion == SHOVE_MOTION_DYNAMIC;
            if (touch->response == SHOVE_PAIR_NOTIFY ? passing_too : dynamic)
                wake_one(self, other);
        }
    }
    FOR_EACH_LINK(link, self->joint_links, body->joints) {
        const shove_constraint_def *def = &self->joints.items[link / 2].def;
        wake_one(self, link % 2 ? def->a : def->b);
    }
}

/* The awake list is its own queue. */
static void spread(ode_backend *self, uint32_t from) {
    for (uint32_t i = from; i < self->awake.count; i++)
        if (is_free(&self->bodies.items[self->awake.items[i]]))
            wake_neighbours(self, &self->bodies.items[self->awake.items[i]], false);
}

void ode_wake(void *backend, shove_body id) {
    ode_backend *self = backend;
    uint32_t from = self->awake.count;
    if (id == SHOVE_NO_BODY)
        return;
    wake_one(self, id);
    self->bodies.items[id].idle = 0;
    spread(self, from);
}

void ode_wake_touching(ode_backend *self, shove_body id) {
    ode_wake(self, id);
    uint32_t from = self->awake.count;
    wake_neighbours(self, &self->bodies.items[id], !self->bodies.items[id].awake);
    spread(self, from);
}

void ode_wake_nearby(ode_backend *self, shove_body id) {
    uint32_t from = self->awake.count;
    if (!self->step || self->bodies.items[id].awake) /* nothing sleeps yet, or the next step will look */
        return;
    FOR_EACH_PART(part, self, &self->bodies.items[id]) {
        self->nearby.count = 0;
        ode_find_parts(self, TREE_RESTING, self->parts.items[part].box);
        for (uint32_t i = 0; i < self->nearby.count; i++)
            wake_one(self, self->parts.items[self->nearby.items[i]].body);
    }
    spread(self, from);
}

static void drop_ode_body(ode_backend *self, ode_body *body) {
    ode_enter(self);
    FOR_EACH_PART(id, self, body) {
        ode_part *part = &self->parts.items[id];
        if (part->in_space && !self->failed)
            dSpaceRemove(self->space, part->geom);
        part->in_space = false;
    }
    if (!self->failed)
        dBodyDestroy(body->handle);
    ode_leave(self);
    body->handle = NULL;
}

void ode_deactivate(ode_backend *self, ode_body *body) {
    if (!body->awake)
        return;
    shove_body last = self->awake.items[--self->awake.count];
    self->awake.items[body->place_in_awake] = last;
    self->bodies.items[last].place_in_awake = body->place_in_awake;
    body->awake = false;
    body->force = body->torque = NO_VECTOR;
    ode_refile_parts(self, body);
    if (body->handle)
        drop_ode_body(self, body);
}

static ode_body *island_of(ode_backend *self, ode_body *body) {
    ode_body *bodies = self->bodies.items;
    while (&bodies[body->island] != body) {
        body->island = bodies[body->island].island;
        body = &bodies[body->island];
    }
    return body;
}

static void mark_constrained(ode_body *body, const ode_body *by) {
    if (!body || !is_free(body))
        return;
    body->constrained = true;
    if (by && !is_free(by) && is_moving(by))
        body->idle = 0;
}

void ode_join_islands(ode_backend *self, ode_body *a, ode_body *b) {
    mark_constrained(a, b);
    mark_constrained(b, a);
    if (a && b && is_free(a) && is_free(b))
        island_of(self, a)->island = island_of(self, b)->island;
}

static bool keeps_still(const ode_body *body) {
    if (body->def.never_sleeps || (!body->constrained && is_moving(body)))
        return false;
    shove_pose strayed = pose_relative(body->idle_pose, body->state.pose);
    dvec3 half_turn = {strayed.rotation.x, strayed.rotation.y, strayed.rotation.z};
    return dvec3_length(strayed.position) + 2 * body->reach * dvec3_length(half_turn) <
           lesser(SLEEP_DISTANCE, 0.25 * body->reach);
}

void ode_update_sleep(ode_backend *self) {
    self->islands = 0;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        ode_body *body = &self->bodies.items[self->awake.items[i]];
        self->islands += body->island == self->awake.items[i] && is_free(body);
        body->idle = self->def.sleep && keeps_still(body) ? body->idle + self->seconds : 0;
        body->island_idle = body->idle;
        if (body->idle == 0)
            body->idle_pose = body->state.pose;
    }
    for (uint32_t i = 0; self->def.sleep && i < self->awake.count; i++) {
        ode_body *body = &self->bodies.items[self->awake.items[i]], *root = island_of(self, body);
        root->island_idle = lesser(root->island_idle, body->idle);
    }
    for (uint32_t i = self->awake.count; self->def.sleep && i--;) {
        ode_body *body = &self->bodies.items[self->awake.items[i]];
        if (island_of(self, body)->island_idle < SLEEP_DELAY)
            continue;
        body->state.velocity = body->state.angular_velocity = NO_VECTOR;
        ode_deactivate(self, body);
    }
}
