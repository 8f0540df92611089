/* Islands are found afresh in each step, by union-find over the links, so nothing is ever merged or split. */
#include "physics/native/plan/islands.h"

#include <string.h>

#include "base/union_find.h"
#include "physics/native/plan/inner_steps.h"
#include "physics/native/plan/lookup.h"

/* Another thread may have written them. */
PREFETCHER prefetch_links(const link_array *links) {
    for (uint32_t i = 0; i < links->count; i += 2)
        __builtin_prefetch(&links->items[i]);
}

/* A parent always comes before its child. */
static inline void join_ends(const native *self, uint32_t body_a, uint32_t body_b) {
    uint32_t *parents = self->plan.island_of.items;
    const uint32_t *nodes = self->nodes.items;
    if (!node_is_awake(nodes[body_a]) || !node_is_awake(nodes[body_b]))
        return;
    uint32_t a = parents[nodes[body_a] - NODE_FIRST_AWAKE], b = parents[nodes[body_b] - NODE_FIRST_AWAKE];
    if (a == b)
        return;
    a = find_root(parents, a);
    b = find_root(parents, b);
    uint32_t root = a < b ? a : b;
    parents[a] = parents[b] = root;
    parents[nodes[body_a] - NODE_FIRST_AWAKE] = parents[nodes[body_b] - NODE_FIRST_AWAKE] = root;
}

/* What joints alone hold together is a machine. A motor or a brake by itself holds nothing. A fast pair may come to
 * touch within the step, so it joins its bodies too. */
static void join_bodies(native *self) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < self->awake.count; i++)
        plan->island_of.items[i] = i;
    const link *first = plan->joint_links.items;
    for (uint32_t i = 0; i < plan->joint_links.count; i++)
        if (first[i].holds)
            join_ends(self, first[i].a, first[i].b);
    for (uint32_t i = 0; i < self->awake.count; i++)
        plan->machine_of.items[i] = plan->island_of.items[i] = plan->island_of.items[plan->island_of.items[i]];
    for (uint32_t list = 0; list < link_list_count(self); list++) {
        const link_array *links = link_list(self, list);
        if (list + 1 < link_list_count(self))
            prefetch_links(link_list(self, list + 1));
        for (uint32_t i = 0; i < links->count; i++)
            if (list || !links->items[i].holds)
                join_ends(self, links->items[i].a, links->items[i].b);
    }
    for (const pair_chunk *chunk = self->chunks.items; chunk < ARRAY_FROM(self->chunks, self->chunk_count); chunk++)
        for (uint32_t i = 0; i < chunk->fast_count; i++) {
            const pair *fast = &self->pairs.items[chunk->first + chunk->fast[i]];
            join_ends(self, proxy_body(self, fast->proxy_a), proxy_body(self, fast->proxy_b));
        }
}

static void note_impact(island *struck, float mass, float speed) {
    struck->carried.impact = maxf(struck->carried.impact, mass * speed * speed);
    struck->carried.impact_speed = maxf(struck->carried.impact_speed, speed);
}

static void measure_body(island *home, const body_effort *effort, const island_memory *memory) {
    home->bodies++;
    home->stored &= memory->stored;
    home->many_parts |= effort->many_parts;
    home->load += effort->load;
    float speed = maxf(effort->speed, effort->velocity_change);
    home->speed_sum += speed;
    home->least_speed = minf(home->least_speed, speed);
    home->most_speed = maxf(home->most_speed, speed);
    home->radii += effort->radius;
    if (effort->velocity_change > 0)
        note_impact(home, effort->mass, effort->velocity_change);
    home->remembered_sag += memory->sag;
    home->remembered_gap += memory->gap;
    home->heaviest_load = maxf(home->heaviest_load, effort->load);
    home->least_mass = minf(home->least_mass, effort->mass);
    home->thinness = maxf(home->thinness, effort->thinness);
    home->still_time = minf(home->still_time, effort->still_time);
}

static void measure_bodies(native *self) {
    step_plan *plan = &self->plan;
    uint32_t *island_of = plan->island_of.items;
    plan->islands.count = 0;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        uint32_t id = self->awake.items[i];
        __builtin_prefetch(&self->efforts.items[self->awake.items[i + 32 < self->awake.count ? i + 32 : i]]);
        if (island_of[i] == i) {
            island_of[i] = plan->islands.count++;
            plan->islands.items[island_of[i]] = (island){.first_body = id,
                                                         .last_tier = self->memories.items[id].tier,
                                                         .least_mass = HUGE_FLOAT,
                                                         .least_speed = HUGE_FLOAT,
                                                         .still_time = HUGE_FLOAT,
                                                         .stored = self->retrying};
        } else {
            island_of[i] = island_of[island_of[i]];
        }
        island *home = &plan->islands.items[island_of[i]];
        home->pieces += plan->machine_of.items[i] == i;
        const body_effort *effort = &self->efforts.items[id];
        measure_body(home, effort, &self->memories.items[id]);
        if (home->bodies <= HEAP_BODIES &&
            (effort->speed + effort->velocity_change) * self->seconds > FAST_TURN * effort->radius)
            inner_note_spin(self, home, id);
    }
}

static float awake_mass(const native *self, uint32_t id) {
    return node_is_awake(self->nodes.items[id]) ? self->efforts.items[id].mass : 0;
}

/* Links in a row are mostly of one island, so their sums are kept in registers until it changes. */
typedef struct link_sums {
    island *home;
    uint32_t count, supports, unloaded;
    float strain, force, worst;
} link_sums;

static void add_sums(link_sums sums, bool joints) {
    if (!sums.home)
        return;
    island_load *carried = &sums.home->carried;
    carried->constraints += sums.count;
    carried->joints += joints ? sums.count : 0;
    carried->supports += sums.supports;
    sums.home->supported |= sums.supports > 0;
    carried->unloaded += sums.unloaded;
    carried->strain += joints ? JOINT_STRAIN_SHARE * sums.strain : sums.strain;
    carried->force = maxf(carried->force, sums.force);
    float *worst = joints ? &carried->worst_joint : &carried->worst_contact;
    *worst = maxf(*worst, sums.worst);
}

/* With `rest`, only in the islands that have systems, and only the links that those have left. */
static inline __attribute__((always_inline)) void measure_links(native *self, uint32_t list, bool rest) {
    const link_array *links = link_list(self, list);
    link_sums sums = {.home = NULL};
    bool elastic = !rest && list && self->chunks.items[list - 1].bounces;
    for (uint32_t i = 0; i < links->count; i++) {
        const link *measured = &links->items[i];
        uint32_t a = self->nodes.items[measured->a], b = self->nodes.items[measured->b], lesser = a < b ? a : b;
        island *home = plan_island_of(self, a ^ b ^ lesser);
        if (!home || (rest && (!home->systems || link_system(self, measured) != NO_SYSTEM)))
            continue;
        if (home != sums.home) {
            add_sums(sums, list == 0);
            sums = (link_sums){.home = home};
        }
        link_load carried = measured->load;
        sums.count++;
        sums.supports += !node_is_awake(lesser);
        sums.unloaded += carried.force == 0;
        sums.strain += carried.strain;
        sums.force = maxf(sums.force, carried.force);
        sums.worst = maxf(sums.worst, carried.strain / (carried.force + TINY_FLOAT));
        if (carried.impact > 0) {
            note_impact(home, maxf(awake_mass(self, measured->a), awake_mass(self, measured->b)), carried.impact);
            bool on_ground = !node_is_awake(lesser) && (home->pieces == 1 || home->bodies <= SMALL_MACHINE) &&
                             (home->most_speed > TRACK_SPEED || lesser == NODE_DRIVEN);
            if (elastic || (!rest && on_ground))
                inner_note_impact(self, home, measured, on_ground);
        }
        if (elastic && node_is_awake(lesser))
            inner_note_pressure(self, home, measured);
        if (measured->restless || lesser == NODE_DRIVEN) {
            home->still_time = 0;
            home->powered = true;
        }
        home->unstoppable |= measured->unfelt || lesser == NODE_DRIVEN;
        home->holds |= measured->holds;
        home->demanding |= measured->demanding;
    }
    add_sums(sums, list == 0);
}

static bool counts_repeats(const island *it) { return it && it->many_parts && it->pieces <= HEAP_BODIES; }

/* The links are in the order of space, so it is enough for a body to remember its last two partners. All that is not
 * awake is one partner. */
static bool count_repeats(native *self) {
    step_plan *plan = &self->plan;
    const island *first = plan->islands.items, *end = ARRAY_END(plan->islands);
    while (first < end && !counts_repeats(first))
        first++;
    if (first == end)
        return true;
    if (!ARRAY_RESERVE(self->allocator, plan->places, 2 * (size_t)self->awake.count))
        return false;
    memset(plan->places.items, 0xff, 2 * (size_t)self->awake.count * sizeof *plan->places.items);
    for (uint32_t list = 1; list < link_list_count(self); list++) {
        const link_array *links = link_list(self, list);
        for (uint32_t i = 0; i < links->count; i++) {
            uint32_t a = self->nodes.items[links->items[i].a], b = self->nodes.items[links->items[i].b];
            uint32_t own = a > b ? a : b, other = node_is_awake(a ^ b ^ own) ? a ^ b ^ own : NODE_FIXED;
            island *home = plan_island_of(self, own);
            if (!counts_repeats(home))
                continue;
            uint32_t *partners = &plan->places.items[2 * (size_t)(own - NODE_FIRST_AWAKE)];
            home->repeats += partners[0] == other || partners[1] == other;
            partners[1] = partners[0] == other ? partners[1] : partners[0];
            partners[0] = other;
        }
    }
    return true;
}

bool islands_find(native *self) {
    step_plan *plan = &self->plan;
    if (!ARRAY_RESERVE(self->allocator, plan->island_of, self->awake.count) ||
        !ARRAY_RESERVE(self->allocator, plan->machine_of, self->awake.count) ||
        !ARRAY_RESERVE(self->allocator, plan->islands, self->awake.count))
        return false;
    join_bodies(self);
    measure_bodies(self);
    for (uint32_t list = 0; list < link_list_count(self); list++)
        measure_links(self, list, false);
    inner_note_fast_pairs(self);
    return count_repeats(self);
}

void islands_measure_rest(native *self) {
    step_plan *plan = &self->plan;
    for (island *it = plan->islands.items; it < ARRAY_END(plan->islands); it++)
        if (it->systems) {
            it->carried = (island_load){.constraints = 0};
            it->least_mass = HUGE_FLOAT;
        }
    for (uint32_t i = 0; i < self->awake.count; i++) {
        island *home = &plan->islands.items[plan->island_of.items[i]];
        if (home->systems && plan->system_of.items[i] == NO_SYSTEM)
            home->least_mass = minf(home->least_mass, self->efforts.items[self->awake.items[i]].mass);
    }
    for (uint32_t list = 0; list < link_list_count(self); list++)
        measure_links(self, list, true);
}

void island_remember(const island *home, island_memory *memory) {
    memory->sag = home->sag > LEAST_STRESS ? home->sag : 0;
    memory->gap = home->gap > LEAST_STRESS ? home->gap : 0;
    memory->bend = home->bend;
    memory->tracked = home->tracked;
    memory->heaped = home->heaped || (home->bounces && !home->timed && !home->meshes);
    memory->tier = (uint8_t)(island_is_direct(home) ? TIER_COUNT : home->tier);
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        memory->retry_steps[scope] -= memory->retry_steps[scope] > 0;
}
