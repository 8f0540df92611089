#include "physics/native/work.h"

#include <string.h>

#include "physics/native/bodies/roles.h"

static bool clear_counts(const native *self, work_array *counts) {
    if (!ARRAY_RESIZE(self->allocator, *counts, self->accounts))
        return false;
    memset(counts->items, 0, counts->count * sizeof *counts->items);
    return true;
}

bool work_begin(native *self) {
    self->work.count = 0;
    for (uint32_t i = 0; self->accounts && i < jobs_threads(self->pool); i++)
        if (!clear_counts(self, &self->workspaces[i].work))
            return false;
    return !self->accounts || clear_counts(self, &self->work);
}

static void share(const native *self, uint64_t *counts, const uint32_t ends[2], const bool runs[2], uint64_t price) {
    for (int end = 0; end < 2; end++)
        if (runs[end])
            counts[self->bodies.items[ends[end]].account] += runs[!end] ? (price + 1) / 2 : price;
}

static void charge_pair(const native *self, uint64_t *counts, const pair *charged, uint64_t price) {
    const proxy *a = &self->broad.proxies.items[charged->proxy_a], *b = &self->broad.proxies.items[charged->proxy_b];
    const body_part *parts = self->parts.items;
    uint32_t owners[2] = {a->body ? parts[charged->proxy_a].owner : 0, b->body ? parts[charged->proxy_b].owner : 0};
    share(self, counts, owners, (bool[]){!proxy_rests(a), !proxy_rests(b)}, price);
}

static uint64_t edges_of(const shape_part *part) { return part->hull ? part->hull->edge_count : 1; }

static uint64_t collision_price(const native *self, const pair *collided) {
    static const uint64_t PRICES[ROUTE_COUNT] = {[ROUTE_CAPSULES] = CAPSULES_PRICE,         [ROUTE_BOXES] = BOXES_PRICE,
                                                 [ROUTE_HULL_CAPSULE] = HULL_CAPSULE_PRICE, [ROUTE_HULLS] = HULLS_PRICE,
                                                 [ROUTE_GENERAL] = GENERAL_PRICE,           [ROUTE_MESH] = MESH_PRICE,
                                                 [ROUTE_MESH_GENERAL] = MESH_GENERAL_PRICE};
    const shape_part *a = self->parts.items[collided->proxy_a].shape, *b = self->parts.items[collided->proxy_b].shape;
    return PRICES[pair_route(collided)] + (edges_of(a) + edges_of(b)) / 8 + edges_of(a) * edges_of(b) / 256;
}

void work_note_collision(native *self, const pair *collided, uint32_t worker) {
    charge_pair(self, self->workspaces[worker].work.items, collided, collision_price(self, collided));
}

void work_note_mesh(native *self, const pair *collided, uint64_t searched, uint32_t worker) {
    if (pair_route(collided) == ROUTE_MESH)
        searched *= TRIANGLE_PRICE + edges_of(self->parts.items[collided->proxy_b].shape) / 16;
    charge_pair(self, self->workspaces[worker].work.items, collided, searched);
}

/* Between steps there is nothing to charge. */
void work_note_search(native *self, const pair *near, uint32_t tests) {
    if (self->accounts && self->work.count == self->accounts)
        charge_pair(self, self->work.items, near, (uint64_t)tests * BOX_TEST_PRICE);
}

void work_note_loads(native *self, uint32_t account, uint64_t springs) {
    if (account)
        self->work.items[account] += springs * SPRING_PRICE;
}

/* The owners of an assembly's members share its price evenly, and pay for their own parts that are exposed. */
static void charge_body(native *self, uint32_t id, uint64_t price) {
    const body *charged = &self->bodies.items[id];
    uint32_t owners = charged->role == ROLE_COMPOSITE ? assembly_of(self, id)->member_count : 1;
    FOR_EACH_OWNER (owner, self, id)
        self->work.items[self->bodies.items[owner].account] += price / owners + (owners > 1 ? MEMBER_PRICE : 0);
    for (uint32_t part = charged->first_proxy; part; part = self->parts.items[part].next)
        self->work.items[self->bodies.items[self->parts.items[part].owner].account] += PART_PRICE;
}

static void charge_link(native *self, const link_ends *it, uint64_t price) {
    bool runs[2] = {self->nodes.items[it->a] >= NODE_DRIVEN, self->nodes.items[it->b] >= NODE_DRIVEN};
    share(self, self->work.items, (uint32_t[]){it->a, it->b}, runs, price);
}

/* Its constraints share what it has counted or, if it began with none, its bodies. */
static void charge_system(native *self, const system_plan *solved) {
    uint32_t links = solved->link_count[JOINTS] + solved->link_count[CONTACTS];
    for (uint32_t i = 0; i < links; i++)
        charge_link(self, &self->plan.system_links.items[solved->first_link + i],
                    solved->work * BLOCK_PRICE / links + (uint64_t)(solved->substeps + 1) * SYSTEM_PRICE);
    for (uint32_t i = 0; !links && i < solved->body_count; i++)
        charge_body(self, self->plan.system_bodies.items[solved->first_body + i],
                    solved->work * BLOCK_PRICE / solved->body_count);
}

static void charge_group(native *self, const group *solved) {
    const step_plan *plan = &self->plan;
    uint64_t price = solved->kind == GROUP_DIRECT ? SYSTEM_PRICE : TIERS[solved->tier].substeps * SUBSTEP_PRICE;
    for (uint32_t i = 0; i < solved->body_count; i++)
        charge_body(self, plan->bodies.items[solved->first_body + i], price);
    const link_ends *first = ARRAY_FROM(plan->links, solved->first_link[JOINTS]);
    for (uint32_t i = 0; i < solved->link_count[JOINTS] + solved->link_count[CONTACTS]; i++)
        charge_link(self, &first[i], price * (1 + (i < solved->link_count[JOINTS] ? first[i].size : 0) / 2));
    for (uint32_t i = 0; i < solved->system_count; i++)
        charge_system(self, group_system(self, solved, i));
}

void work_note_groups(native *self, bool trial) {
    for (uint32_t i = 0; self->accounts && i < self->plan.groups.count; i++)
        if (self->plan.groups.items[i].trial == trial && self->plan.groups.items[i].kind != GROUP_STORED)
            charge_group(self, &self->plan.groups.items[i]);
}

void work_finish(native *self) {
    if (!self->accounts)
        return;
    for (uint32_t i = 0; i < self->pairs.count; i++) {
        const pair *checked = &self->pairs.items[i];
        /* Parts that pass through each other are tried by a general query, on every step. */
        charge_pair(self, self->work.items, checked,
                    (checked->state & (PAIR_SENSES | PAIR_TREE)) == PAIR_SENSES ? SENSING_PAIR_PRICE : PAIR_PRICE);
    }
    for (uint32_t i = 0; i < self->driven.count; i++)
        charge_body(self, self->driven.items[i], LEAST_SUBSTEPS * SUBSTEP_PRICE);
    for (uint32_t worker = 0; worker < jobs_threads(self->pool); worker++)
        for (uint32_t account = 1; account < self->accounts; account++)
            self->work.items[account] += self->workspaces[worker].work.items[account];
    self->work.items[0] = 0;
}
