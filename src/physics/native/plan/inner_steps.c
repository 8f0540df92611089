#include "physics/native/plan/inner_steps.h"

#include <string.h>

#include "physics/native/overlap/escapes.h"
#include "physics/native/plan/bounce.h"
#include "physics/native/plan/lookup.h"
#include "physics/native/plan/turning.h"

static void want_steps(island *home, uint32_t steps) {
    home->inner_steps = steps > home->inner_steps ? steps : home->inner_steps;
}

void inner_note_spin(const native *self, island *home, uint32_t id) {
    float turn = tumbling_turn(self, id);
    if (turn <= FAST_TURN)
        return;
    home->tumbling = maxf(home->tumbling, turn);
    home->twisted |= !vec3_is_zero(self->masses.items[id].torque);
}

/* What a driven body carries round is given back its speed. */
static void note_ground(const native *self, island *home, const link *struck, vec3 normal) {
    bool moves_a = node_is_awake(self->nodes.items[struck->a]);
    uint32_t ground = moves_a ? struck->b : struck->a;
    if (self->nodes.items[ground] == NODE_DRIVEN) {
        if (self->parts.items[self->bodies.items[ground].first_proxy].shape->mesh)
            home->mesh_impact = maxf(home->mesh_impact, struck->load.impact);
        return;
    }
    float bend = path_bend(self, moves_a ? struck->a : struck->b, moves_a ? vec3_neg(normal) : normal);
    home->bend = maxf(home->bend, bend);
    home->glides |= bend > 0 && bend < GLIDING_BEND;
}

void inner_note_impact(const native *self, island *home, const link *struck, bool on_ground) {
    const manifold *source = &self->manifolds.items[struck->item];
    vec3 normal = quat_rotate(self->poses.items[struck->a].turn, source->shape.normal);
    if (source->surface.restitution > 0 && !home->bounces)
        home->bounces = struck->load.impact > least_bounce(self, struck->a, struck->b, normal, struck->load.force);
    if (on_ground)
        note_ground(self, home, struck, normal);
}

void inner_note_pressure(const native *self, island *home, const link *pressed) {
    float a = self->efforts.items[pressed->a].mass, b = self->efforts.items[pressed->b].mass;
    home->stacked |= maxf(a, b) < LIKE_MASSES * minf(a, b) &&
                     LEANING_STEPS * pressed->load.force * self->seconds > MOVING_SPEED * minf(a, b);
}

/* One bend is a bump, and two in a row are a track. Inner steps then follow it, and show how far it bends. A body that
 * goes further than half its radius in a step sees only the first facet, and cannot wait to learn. */
static float track_steps(const native *self, island *home) {
    const island_memory *last = &self->memories.items[home->first_body];
    float seen = last->tracked && home->supported ? last_path_bend(self, home->first_body) : 0;
    bool steady = 2 * seen > last->bend && seen < 2 * last->bend;
    if (last->tracked) {
        home->bend = maxf(home->bend, seen);
        home->bend = home->bend > INNER_BEND ? home->bend : 0;
    }
    if (home->bend == 0)
        return 0;
    float radii = vec3_length(self->poses.items[home->first_body].velocity) * self->seconds /
                  self->efforts.items[home->first_body].radius;
    float guess = !last->tracked ? maxf(last->bend, home->glides && 2 * radii > 1 ? radii / TIGHTEST_TRACK : 0) : 0;
    float bend = last->bend > 0 || guess > 0 ? maxf(home->bend, guess) : 0;
    home->tracked = bend > 2 * INNER_BEND && (!last->tracked || home->glides || steady);
    home->bend = home->tracked ? bend : home->bend;
    return bend > 2 * INNER_BEND ? minf(bend, MOST_BEND) / INNER_BEND : 0;
}

/* Thin bodies that land on each other would do so many at once. Each inner step closes one thickness. */
static float landing_steps(const native *self, const island *home) {
    bool piles = island_is_thin(home) && home->bodies > FEW_BODIES;
    return piles ? 0.5f * home->thinness * home->carried.impact_speed * self->seconds : 0;
}

/* An impact at a body's rim turns it by about the impact's travel over its radius, and nothing else keeps it from
 * turning through a sheet that is driven. */
static float mesh_impact_steps(const native *self, const island *home) {
    float turn = home->mesh_impact * self->seconds * (float)home->bodies / home->radii;
    return turn > FAST_TURN ? turn / INNER_TURN : 0;
}

/* A top or a lone wheel nods about as fast as it spins, and a lever that stood still would feed that. Joints hold an
 * axle steady. */
static float nodding_steps(const island *home) { return home->carried.joints ? 0 : home->tumbling / FAST_TURN; }

/* A bounce must pass from body to body, and an impact between free bodies keep their angular momentum. Both need the
 * impact to be solved at its own time. */
static bool has_timed_impact(const island *judged) {
    const island_load *carried = &judged->carried;
    if (!judged->timed)
        return false;
    if (!island_is_free(judged))
        return judged->bounces && judged->bodies > 1;
    bool rubs = judged->pieces > 1 && carried->force > 0 && judged->speed_sum > HARD_IMPACT_SPEED;
    return judged->bounces || (judged->pieces <= FEW_BODIES && (carried->impact_speed > HARD_IMPACT_SPEED || rubs));
}

/* What merely tumbles in a heap is soon stopped, and nobody could tell where it should have gone. */
uint32_t inner_steps_for(const native *self, island *judged) {
    bool few = judged->bodies <= SMALL_MACHINE;
    if (!few && judged->pieces > 1 && !judged->meshes && !judged->powered)
        judged->inner_steps = 0;
    if (!judged->carried.constraints)
        return judged->inner_steps;
    float steps = maxf(track_steps(self, judged), maxf(mesh_impact_steps(self, judged), landing_steps(self, judged)));
    steps = maxf(steps, few ? nodding_steps(judged) : 0);
    want_steps(judged, steps > 1 ? whole_steps(steps) : has_timed_impact(judged));
    return judged->inner_steps;
}

static uint32_t higher_node(const native *self, const pair *near) {
    uint32_t a = self->nodes.items[proxy_body(self, near->proxy_a)],
             b = self->nodes.items[proxy_body(self, near->proxy_b)];
    return a > b ? a : b;
}

void inner_note_fast_pairs(native *self) {
    for (const pair_chunk *chunk = self->chunks.items; chunk < ARRAY_FROM(self->chunks, self->chunk_count); chunk++)
        for (uint32_t i = 0; i < chunk->fast_count; i++) {
            const pair *near = &self->pairs.items[chunk->first + chunk->fast[i]];
            island *home = plan_island_of(self, higher_node(self, near));
            if (!home || !chunk->inner_steps[i])
                continue;
            want_steps(home, chunk->inner_steps[i]);
            home->meshes |= pair_engages(self, near);
            home->powered |= self->nodes.items[proxy_body(self, near->proxy_a)] == NODE_DRIVEN ||
                             self->nodes.items[proxy_body(self, near->proxy_b)] == NODE_DRIVEN;
        }
}

/* Null unless the node is in a system with inner steps. */
static system_plan *inner_system(const native *self, uint32_t node) {
    const island *home = plan_island_of(self, node);
    return home && home->inner_steps && home->system != NO_SYSTEM ? &self->plan.systems.items[home->system] : NULL;
}

waypoint inner_waypoint(const native *self, uint32_t id) {
    uint32_t node = self->nodes.items[id];
    const system_plan *home = inner_system(self, node);
    if (!home || !home->inner_steps || !home->body_count)
        return (waypoint){0};
    return self->plan.waypoints.items[home->first_body + self->plan.places.items[node - NODE_FIRST_AWAKE]];
}

/* A sleeper that nothing has woken is out of reach. One that has no contact yet is watched for its first touch. A body
 * that is on its way out of another keeps the contact that it was given for that. */
static void take_pair(native *self, pair_chunk *chunk, uint32_t index, bool fills) {
    const pair *near = &self->pairs.items[chunk->first + index];
    uint32_t a = self->nodes.items[proxy_body(self, near->proxy_a)],
             b = self->nodes.items[proxy_body(self, near->proxy_b)];
    system_plan *home = inner_system(self, a > b ? a : b);
    if (!home || a == NODE_ASLEEP || b == NODE_ASLEEP ||
        moves_nothing(a, b, unfelt_by(&self->manifolds.items[near->manifold].surface)))
        return;
    if (near->slack == SLACK_ESCAPING)
        home->inner_steps = 0;
    if (fills)
        self->plan.inner_pairs.items[home->first_pair + home->pair_count] = chunk->first + index;
    if (fills && !(near->state & PAIR_MANIFOLDS) && !memchr(chunk->watched, (int)index, chunk->watched_count))
        chunk->watched[chunk->watched_count++] = (uint8_t)index;
    home->pair_count++;
}

/* A chunk's links are in the order of its pairs, so one search finds the pairs of them all. */
static void take_pairs(native *self, pair_chunk *chunk, bool fills) {
    const pair *pairs = &self->pairs.items[chunk->first];
    uint32_t index = 0;
    for (const link *it = chunk->links.items; it < ARRAY_END(chunk->links); it++) {
        uint32_t a = self->nodes.items[it->a], b = self->nodes.items[it->b];
        if (!inner_system(self, a > b ? a : b))
            continue;
        uint32_t found = index;
        while (found < chunk->count && !pair_has_manifold(&pairs[found], it->item))
            found++;
        if (found < chunk->count) {
            take_pair(self, chunk, found, fills);
            index = found + 1;
        }
    }
    for (uint32_t i = 0; i < chunk->fast_count; i++)
        if (!(pairs[chunk->fast[i]].state & PAIR_MANIFOLDS))
            take_pair(self, chunk, chunk->fast[i], fills);
}

bool inner_list_pairs(native *self) {
    step_plan *plan = &self->plan;
    system_plan *first = plan->systems.items, *end = ARRAY_END(plan->systems), *found = first;
    while (found < end && !found->inner_steps)
        found++;
    if (found == end)
        return true;
    for (uint32_t i = 0; i < self->chunk_count; i++)
        take_pairs(self, &self->chunks.items[i], false);
    size_t count = 0;
    for (system_plan *it = first; it < end; it++) {
        it->first_pair = (uint32_t)count;
        count += it->pair_count;
        it->pair_count = 0;
    }
    if (!ARRAY_RESIZE(self->allocator, plan->inner_pairs, count) ||
        !ARRAY_RESIZE(self->allocator, plan->waypoints, self->awake.count))
        return false;
    for (uint32_t i = 0; i < self->chunk_count; i++)
        take_pairs(self, &self->chunks.items[i], true);
    return true;
}
