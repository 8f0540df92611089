/* Resting parts are found in our tree, and awake ones by ODE's sweep-and-prune space. */
#include "physics/ode/contacts/pairs.h"

#include "physics/ode/bodies/geoms.h"
#include "physics/ode/bodies/motion.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/bodies/sleep.h"
#include "physics/ode/contacts/filter.h"
#include "physics/ode/contacts/narrow.h"

static void add_pair(ode_backend *self, uint32_t a, uint32_t b) {
    self->out_of_memory |= !ARRAY_PUSH(self->allocator, self->pairs, (proxy_pair){a < b ? a : b, a < b ? b : a});
}

/* A body that is driven cannot be stopped at a sleeper, so it wakes those in its path beforehand. */
static dvec3 driven_travel(const ode_backend *self, const ode_body *body) {
    return is_free(body) ? NO_VECTOR : dvec3_scale(body->state.velocity, self->seconds);
}

static void wake_if_touched(ode_backend *self, ode_part *waker, ode_part *sleeper) {
    ode_contact points[MOST_POINTS];
    const ode_body *by = body_of(self, waker), *body = body_of(self, sleeper);
    if (!is_sleeper(body) || body->def.motion != SHOVE_MOTION_DYNAMIC || !(is_free(by) || is_moving(by)))
        return;
    shove_pair_response response = ode_response(self, waker, sleeper);
    if ((response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_A_MOVES_B) &&
        (ode_collide(self, waker, sleeper, points) || ode_runs_into(waker, sleeper, driven_travel(self, by))))
        ode_wake(self, sleeper->body);
}

/* Here `next_pair` counts awake bodies, whose list grows on the way. */
void ode_pair_resting(ode_backend *self) {
    for (; self->next_pair < self->awake.count; self->next_pair++) {
        if (self->pair_asserted)
            self->pairs.count = self->pairs_before_body;
        self->pairs_before_body = self->pairs.count;
        FOR_EACH_PART(id, self, &self->bodies.items[self->awake.items[self->next_pair]]) {
            self->nearby.count = 0;
            dvec3 travel = driven_travel(self, body_of(self, &self->parts.items[id]));
            ode_find_parts(self, TREE_RESTING, aabb_sweep(self->parts.items[id].box, vec3_from(travel)));
            uint32_t statics = 0;
            for (uint32_t i = 0; i < self->nearby.count; i++) {
                statics += body_of(self, &self->parts.items[self->nearby.items[i]])->def.motion == SHOVE_MOTION_STATIC;
                wake_if_touched(self, &self->parts.items[id], &self->parts.items[self->nearby.items[i]]);
                add_pair(self, id, self->nearby.items[i]);
            }
            self->parts.items[id].among_static = statics > 1;
        }
        self->pair_asserted = false;
    }
}

static void pair_geoms(void *context, dGeomID geom_a, dGeomID geom_b) {
    ode_backend *self = context;
    uint32_t a = ode_geom_part(geom_a), b = ode_geom_part(geom_b);
    if (self->parts.items[a].body != self->parts.items[b].body)
        add_pair(self, a, b);
}

void ode_pair_awake(ode_backend *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->pairs.count; i++) { /* ODE's space finds again those whose sleeper has woken */
        proxy_pair pair = self->pairs.items[i];
        if (!body_of(self, &self->parts.items[pair.a])->awake || !body_of(self, &self->parts.items[pair.b])->awake)
            self->pairs.items[kept++] = pair;
    }
    self->pairs.count = kept;
    for (uint32_t i = 0; i < self->awake.count; i++)
        ode_send_body(self, self->awake.items[i]);
    dSpaceCollide(self->space, self, pair_geoms);
}
