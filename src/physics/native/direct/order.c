/* Multiple minimum degree (Liu, 1985), on the graph of bodies: all with the fewest neighbours are eliminated before any
 * is counted again. Eliminating a body joins its neighbours to each other. A tree gets no such fill. */
#include "physics/native/direct/order.h"

enum { UNPLACED = INT32_MAX };

typedef struct graph {
    native *self;
    step_plan *plan;
    graph_vertex *vertices;
    uint32_t *ready; /* a stack, with room for every vertex */
    uint32_t count, ready_count, placed, threshold;
    uint32_t first_block, first_column, products;
} graph;

/* Edges to eliminated vertices are dropped as they are met. Returns the link to the next one that is left. */
static uint32_t *skip_dead(const graph *work, uint32_t *link_to) {
    const graph_edge *edges = work->plan->graph_edges.items;
    while (*link_to && work->vertices[edges[*link_to].to].place != UNPLACED)
        *link_to = edges[*link_to].next;
    return link_to;
}

static bool join(graph *work, uint32_t a, uint32_t b) {
    uint32_t fewer = work->vertices[a].degree < work->vertices[b].degree ? a : b;
    for (uint32_t *at = skip_dead(work, &work->vertices[fewer].first_edge); *at;
         at = skip_dead(work, &work->plan->graph_edges.items[*at].next))
        if (work->plan->graph_edges.items[*at].to == (a ^ b ^ fewer))
            return true;
    for (int end = 0; end < 2; end++) {
        graph_vertex *from = &work->vertices[end ? b : a];
        if (!ARRAY_PUSH(work->self->allocator, work->plan->graph_edges, (graph_edge){end ? a : b, from->first_edge}))
            return false;
        from->first_edge = work->plan->graph_edges.count - 1;
        from->degree++;
    }
    return true;
}

static bool build(graph *work, const system_plan *system) {
    const native *self = work->self;
    step_plan *plan = work->plan;
    for (uint32_t i = 0; i < work->count; i++) {
        uint32_t id = plan->system_bodies.items[system->first_body + i];
        plan->places.items[self->nodes.items[id] - NODE_FIRST_AWAKE] = i;
        work->vertices[i] = (graph_vertex){.body = id, .place = UNPLACED};
    }
    const link_ends *links = &plan->system_links.items[system->first_link];
    for (uint32_t i = 0; i < system->link_count[JOINTS] + system->link_count[CONTACTS]; i++) {
        uint32_t a = self->nodes.items[links[i].a], b = self->nodes.items[links[i].b];
        if (node_is_awake(a) && node_is_awake(b) && !links[i].size &&
            !join(work, plan->places.items[a - NODE_FIRST_AWAKE], plan->places.items[b - NODE_FIRST_AWAKE]))
            return false;
    }
    return true;
}

static void offer(graph *work, uint32_t vertex) {
    graph_vertex *it = &work->vertices[vertex];
    if (it->place != UNPLACED || it->ready || it->degree > work->threshold)
        return;
    it->ready = true;
    work->ready[work->ready_count++] = vertex;
}

static void offer_lowest(graph *work) {
    work->threshold = UINT32_MAX;
    for (uint32_t i = 0; i < work->count; i++)
        if (work->vertices[i].place == UNPLACED && work->vertices[i].degree < work->threshold)
            work->threshold = work->vertices[i].degree;
    for (uint32_t i = 0; i < work->count; i++)
        offer(work, i);
}

/* Its neighbours become the next column. */
static bool eliminate(graph *work, uint32_t vertex) {
    step_plan *plan = work->plan;
    graph_vertex *it = &work->vertices[vertex];
    uint32_t first = plan->neighbours.count;
    if (!ARRAY_RESERVE(work->self->allocator, plan->neighbours, (size_t)first + it->degree + 1))
        return false;
    for (uint32_t *at = skip_dead(work, &it->first_edge); *at; at = skip_dead(work, &plan->graph_edges.items[*at].next))
        plan->neighbours.items[plan->neighbours.count++] = plan->graph_edges.items[*at].to;
    it->place = work->placed++;
    plan->columns.items[work->first_column + work->placed] = plan->neighbours.count - work->first_block;
    const uint32_t *others = &plan->neighbours.items[first];
    for (uint32_t i = 0; i < it->degree; i++) {
        work->vertices[others[i]].degree--;
        for (uint32_t j = 0; j < i; j++)
            if (!join(work, others[i], others[j]))
                return false;
    }
    for (uint32_t i = 0; i < it->degree; i++)
        offer(work, others[i]);
    return true;
}

static order_result eliminate_all(graph *work, uint64_t most_products) {
    if (work->plan->graph_edges.count / 2 > work->count + work->count / 2 + FREE_LOOPS)
        return ORDER_TOO_DENSE;
    while (work->placed < work->count) {
        if (!work->ready_count)
            offer_lowest(work);
        uint32_t vertex = work->ready[--work->ready_count], degree = work->vertices[vertex].degree;
        work->vertices[vertex].ready = false;
        if (degree > work->threshold)
            continue;
        uint64_t products = work->products + (uint64_t)(degree + 1) * (degree + 2) / 2;
        if (products > most_products || products > UINT32_MAX)
            return ORDER_TOO_DENSE;
        work->products = (uint32_t)products;
        if (!eliminate(work, vertex))
            return ORDER_OUT_OF_MEMORY;
    }
    return ORDER_FOUND;
}

/* Names the bodies by their places, and sorts each column by them. */
static void renumber(const graph *work, const system_plan *system) {
    step_plan *plan = work->plan;
    for (const graph_vertex *it = work->vertices; it < work->vertices + work->count; it++) {
        plan->system_bodies.items[system->first_body + it->place] = it->body;
        plan->places.items[work->self->nodes.items[it->body] - NODE_FIRST_AWAKE] = it->place;
    }
    const uint32_t *columns = &plan->columns.items[work->first_column];
    uint32_t *neighbours = &plan->neighbours.items[work->first_block];
    for (uint32_t column = 0; column < work->count; column++)
        for (uint32_t i = columns[column]; i < columns[column + 1]; i++) {
            uint32_t place = work->vertices[neighbours[i]].place, at = i;
            for (; at > columns[column] && neighbours[at - 1] > place; at--)
                neighbours[at] = neighbours[at - 1];
            neighbours[at] = place;
        }
}

order_result system_order(native *self, system_plan *system, uint64_t most_products) {
    step_plan *plan = &self->plan;
    uint32_t count = system->body_count;
    if (!ARRAY_RESERVE(self->allocator, plan->graph_vertices, count) ||
        !ARRAY_RESERVE(self->allocator, plan->graph_stack, count) ||
        !ARRAY_RESIZE(self->allocator, plan->graph_edges, 1) ||
        !ARRAY_RESERVE(self->allocator, plan->columns, (size_t)plan->columns.count + count + 1))
        return ORDER_OUT_OF_MEMORY;
    graph work = {self,
                  plan,
                  plan->graph_vertices.items,
                  plan->graph_stack.items,
                  count,
                  .first_block = plan->neighbours.count,
                  .first_column = plan->columns.count};
    plan->columns.items[work.first_column] = 0;
    order_result result = build(&work, system) ? eliminate_all(&work, most_products) : ORDER_OUT_OF_MEMORY;
    if (result != ORDER_FOUND) {
        plan->neighbours.count = work.first_block;
        return result;
    }
    renumber(&work, system);
    plan->columns.count += count + 1;
    system->first_column = work.first_column;
    system->first_block = work.first_block;
    system->block_count = plan->neighbours.count - work.first_block;
    system->products = work.products;
    return ORDER_FOUND;
}
