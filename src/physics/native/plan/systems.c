/* Gathers the direct solver's systems. An island that wants to be one is tried whole. In any other, and in one that
 * proves too dense, each machine is tried alone if it has a demanding joint or the island is overloaded. */
#include "physics/native/plan/systems.h"

#include "physics/native/joints/joints.h"
#include "physics/native/plan/inner_steps.h"
#include "physics/native/plan/lookup.h"

static bool add_system(native *self, const island *home, uint32_t most_products, uint32_t *index) {
    step_plan *plan = &self->plan;
    *index = plan->systems.count;
    return ARRAY_PUSH(self->allocator, plan->systems,
                      (system_plan){.island = (uint32_t)(home - plan->islands.items), .most_products = most_products});
}

static bool propose_islands(native *self) {
    step_plan *plan = &self->plan;
    for (island *it = plan->islands.items; it < ARRAY_END(plan->islands); it++) {
        it->system = NO_SYSTEM;
        if (it->most_products && !add_system(self, it, it->most_products, &it->system))
            return false;
        if (it->most_products)
            plan->systems.items[it->system].inner_steps = it->inner_steps;
    }
    for (uint32_t i = 0; i < self->awake.count; i++)
        plan->system_of.items[i] = plan->islands.items[plan->island_of.items[i]].system;
    return true;
}

static bool propose_machines(native *self) {
    step_plan *plan = &self->plan;
    uint32_t first = plan->systems.count, *system_of = plan->system_of.items;
    for (uint32_t i = 0; i < plan->joint_links.count; i++) {
        const link *joined = &plan->joint_links.items[i];
        uint32_t a = self->nodes.items[joined->a], b = self->nodes.items[joined->b], node = a > b ? a : b;
        const island *home = plan_island_of(self, node);
        if (!joined->demanding && !(home->overloaded && joined->holds))
            continue;
        uint32_t *system = &system_of[plan->machine_of.items[node - NODE_FIRST_AWAKE]];
        if (*system == NO_SYSTEM && !home->stored && !island_sleeps(self, home) &&
            !add_system(self, home, MOST_PRODUCTS, system))
            return false;
    }
    for (uint32_t i = 0; plan->systems.count > first && i < self->awake.count; i++)
        system_of[i] = system_of[plan->machine_of.items[i]];
    return true;
}

/* Null unless it is one of the systems from `first` on. */
static system_plan *proposed(const native *self, uint32_t index, uint32_t first) {
    return index != NO_SYSTEM && index >= first ? &self->plan.systems.items[index] : NULL;
}

/* A large system is not tried while most of its bodies were lately in one that was too dense. */
static bool is_waiting(const system_plan *system) {
    return system->body_count > SMALL_SYSTEM && 2 * system->waiting > system->body_count;
}

/* Returns whether any system is left. */
static bool list_bodies(native *self, uint32_t first, system_scope scope) {
    step_plan *plan = &self->plan;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        system_plan *home = proposed(self, plan->system_of.items[i], first);
        if (!home)
            continue;
        home->body_count++;
        home->waiting += self->memories.items[self->awake.items[i]].retry_steps[scope] > 0;
    }
    uint32_t listed = plan->system_bodies.count;
    for (system_plan *it = &plan->systems.items[first]; it < ARRAY_END(plan->systems); it++) {
        it->waiting = is_waiting(it);
        it->first_body = plan->system_bodies.count;
        plan->system_bodies.count += it->waiting ? 0 : it->body_count;
        it->body_count = 0;
    }
    for (uint32_t i = 0; i < self->awake.count; i++) {
        system_plan *home = proposed(self, plan->system_of.items[i], first);
        if (home && home->waiting)
            plan->system_of.items[i] = NO_SYSTEM;
        else if (home)
            plan->system_bodies.items[home->first_body + home->body_count++] = self->awake.items[i];
    }
    return plan->system_bodies.count > listed;
}

static void visit_links(native *self, uint32_t first, bool fills) {
    for (uint32_t list = 0; list < link_list_count(self); list++) {
        const link_array *links = link_list(self, list);
        for (uint32_t i = 0; i < links->count; i++) {
            const link *taken = &links->items[i];
            system_plan *home = proposed(self, link_system(self, taken), first);
            if (!home)
                continue;
            uint32_t place = home->first_link + home->link_count[JOINTS] + home->link_count[CONTACTS];
            home->link_count[list ? CONTACTS : JOINTS]++;
            if (!fills)
                continue;
            self->plan.system_links.items[place] = (link_ends){taken->a, taken->b, taken->item, taken->unfelt};
            home->supports += taken->unfelt || !node_is_awake(self->nodes.items[taken->a]) ||
                              !node_is_awake(self->nodes.items[taken->b]);
        }
    }
}

/* An island's links have been counted already. */
static bool list_links(native *self, uint32_t first, system_scope scope) {
    step_plan *plan = &self->plan;
    if (scope != SCOPE_ISLAND)
        visit_links(self, first, false);
    size_t count = plan->system_links.count;
    for (system_plan *it = &plan->systems.items[first]; it < ARRAY_END(plan->systems); it++) {
        it->first_link = (uint32_t)count;
        count += it->link_count[JOINTS] + it->link_count[CONTACTS];
        count += scope == SCOPE_ISLAND && it->body_count ? plan->islands.items[it->island].carried.constraints : 0;
        it->link_count[JOINTS] = it->link_count[CONTACTS] = 0;
    }
    if (!ARRAY_RESIZE(self->allocator, plan->system_links, count))
        return false;
    visit_links(self, first, true);
    return true;
}

static uint32_t system_items(const system_plan *system) {
    return system->body_count + system->link_count[JOINTS] + system->link_count[CONTACTS];
}

static uint32_t *place_of(const native *self, uint32_t id) {
    return &self->plan.places.items[self->nodes.items[id] - NODE_FIRST_AWAKE];
}

static bool build_graph(native *self, const system_plan *system) {
    ordering *graph = &self->plan.orders;
    if (!ordering_start(graph, self->allocator, system->body_count))
        return false;
    for (uint32_t i = 0; i < system->body_count; i++)
        *place_of(self, graph->vertices.items[i].label = self->plan.system_bodies.items[system->first_body + i]) = i;
    const link_ends *links = ARRAY_FROM(self->plan.system_links, system->first_link);
    for (uint32_t i = 0; i < system->link_count[JOINTS] + system->link_count[CONTACTS]; i++) {
        const link_ends *it = &links[i];
        if (node_is_awake(self->nodes.items[it->a]) && node_is_awake(self->nodes.items[it->b]) && !it->size &&
            !ordering_join(graph, *place_of(self, it->a), *place_of(self, it->b)))
            return false;
    }
    for (uint32_t i = 0; i < system->pair_count; i++) {
        const pair *near = &self->pairs.items[self->plan.inner_pairs.items[system->first_pair + i]];
        uint32_t a = proxy_body(self, near->proxy_a), b = proxy_body(self, near->proxy_b);
        if (node_is_awake(self->nodes.items[a]) && node_is_awake(self->nodes.items[b]) &&
            !ordering_join(graph, *place_of(self, a), *place_of(self, b)))
            return false;
    }
    return true;
}

/* Sorts the system's bodies into the order of their elimination. */
static order_result order_bodies(native *self, system_plan *system) {
    ordering *graph = &self->plan.orders;
    if (!build_graph(self, system))
        return ORDER_OUT_OF_MEMORY;
    if (graph->edges.count / 2 > system->body_count + system->body_count / 2 + FREE_LOOPS)
        return ORDER_TOO_DENSE;
    order_result result =
        ordering_finish(graph, (uint64_t)system->most_products * system_items(system), &system->factor);
    for (const graph_vertex *it = graph->vertices.items;
         result == ORDER_FOUND && it < graph->vertices.items + system->body_count; it++)
        self->plan.system_bodies.items[system->first_body + (*place_of(self, it->label) = it->place)] = it->label;
    return result;
}

/* Enough to follow the fastest jointed or anisotropic body and the fastest spring, within the system's cap. */
static uint32_t substeps_for(const native *self, const system_plan *system) {
    float wanted = maxf(system->link_count[JOINTS] ? LEAST_JOINT_SUBSTEPS : 1,
                        self->plan.islands.items[system->island].tumbling / (float)MOST_SUBSTEP_TURN);
    const link_ends *links = ARRAY_FROM(self->plan.system_links, system->first_link);
    for (uint32_t i = 0; i < system->link_count[JOINTS]; i++) {
        const link_ends *it = &links[i];
        vec3 a = self->poses.items[it->a].spin, b = self->poses.items[it->b].spin;
        float turns = sqrtf(maxf(vec3_dot(a, a), vec3_dot(b, b))) * self->seconds / (float)MOST_SUBSTEP_TURN;
        float phases = joint_ring_rate(self, it) * self->seconds / (float)SPRING_PHASE;
        wanted = maxf(wanted, maxf(turns, phases <= MOST_SPRING_SUBSTEPS ? phases : 0));
    }
    float most = (float)MOST_STEP_PRODUCTS * (float)system_items(system) / (float)system->factor.products;
    return (uint32_t)ceilf(minf(wanted, minf(most, MOST_DIRECT_SUBSTEPS)));
}

static void accept(native *self, system_plan *system) {
    island *home = &self->plan.islands.items[system->island];
    for (uint32_t i = 0; i < system->body_count; i++)
        system->load += self->efforts.items[self->plan.system_bodies.items[system->first_body + i]].load;
    system->substeps = substeps_for(self, system);
    home->systems++;
    home->direct_links += system->link_count[JOINTS] + system->link_count[CONTACTS];
    home->substeps = system->substeps > home->substeps ? system->substeps : home->substeps;
    self->plan.contact_count += system->link_count[CONTACTS];
}

static void reject(native *self, system_plan *system, system_scope scope) {
    for (uint32_t i = 0; i < system->body_count; i++) {
        uint32_t id = self->plan.system_bodies.items[system->first_body + i];
        self->plan.system_of.items[self->nodes.items[id] - NODE_FIRST_AWAKE] = NO_SYSTEM;
        self->memories.items[id].retry_steps[scope] = DENSE_RETRY_STEPS;
    }
    system->body_count = 0;
}

static bool try_systems(native *self, uint32_t first, system_scope scope) {
    step_plan *plan = &self->plan;
    if (first == plan->systems.count || !list_bodies(self, first, scope))
        return true;
    if (!list_links(self, first, scope))
        return false;
    for (system_plan *it = &plan->systems.items[first]; it < ARRAY_END(plan->systems); it++) {
        if (!it->body_count)
            continue;
        order_result result = order_bodies(self, it);
        if (result == ORDER_OUT_OF_MEMORY)
            return false;
        if (result == ORDER_FOUND)
            accept(self, it);
        else
            reject(self, it, scope);
    }
    return true;
}

bool systems_gather(native *self) {
    step_plan *plan = &self->plan;
    plan->systems.count = plan->system_bodies.count = plan->system_links.count = 0;
    plan->orders.columns.count = plan->orders.neighbours.count = 0;
    if (!ARRAY_RESERVE(self->allocator, plan->system_of, self->awake.count) ||
        !ARRAY_RESERVE(self->allocator, plan->places, self->awake.count) ||
        !ARRAY_RESERVE(self->allocator, plan->system_bodies, 2 * (size_t)self->awake.count) || !propose_islands(self) ||
        !inner_list_pairs(self) || !try_systems(self, 0, SCOPE_ISLAND))
        return false;
    uint32_t whole = plan->systems.count;
    return propose_machines(self) && try_systems(self, whole, SCOPE_MACHINE);
}
