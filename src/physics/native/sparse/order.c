/* Multiple minimum degree (Liu, 1985): all the vertices with the fewest neighbours are eliminated before any is counted
 * again. Eliminating a vertex joins its neighbours to each other. A tree gets no such fill. */
#include "physics/native/sparse/order.h"

enum { UNPLACED = INT32_MAX };

bool ordering_start(ordering *self, const shove_allocator *allocator, uint32_t count) {
    self->allocator = allocator;
    self->ready.count = 0;
    if (!ARRAY_RESIZE(allocator, self->vertices, count) || !ARRAY_RESERVE(allocator, self->ready, count) ||
        !ARRAY_RESIZE(allocator, self->edges, 1) ||
        !ARRAY_RESERVE(allocator, self->columns, (size_t)self->columns.count + count + 1))
        return false;
    for (uint32_t i = 0; i < count; i++)
        self->vertices.items[i] = (graph_vertex){.place = UNPLACED};
    return true;
}

/* Edges to eliminated vertices are dropped as they are met. Returns the link to the next one that is left. */
static uint32_t *skip_dead(const ordering *self, uint32_t *link_to) {
    while (*link_to && self->vertices.items[self->edges.items[*link_to].to].place != UNPLACED)
        *link_to = self->edges.items[*link_to].next;
    return link_to;
}

bool ordering_join(ordering *self, uint32_t a, uint32_t b) {
    uint32_t fewer = self->vertices.items[a].degree < self->vertices.items[b].degree ? a : b;
    for (uint32_t *at = skip_dead(self, &self->vertices.items[fewer].first_edge); *at;
         at = skip_dead(self, &self->edges.items[*at].next))
        if (self->edges.items[*at].to == (a ^ b ^ fewer))
            return true;
    for (int end = 0; end < 2; end++) {
        graph_vertex *from = &self->vertices.items[end ? b : a];
        if (!ARRAY_PUSH(self->allocator, self->edges, (graph_edge){end ? a : b, from->first_edge}))
            return false;
        from->first_edge = self->edges.count - 1;
        from->degree++;
    }
    return true;
}

static void offer(ordering *self, uint32_t vertex, uint32_t threshold) {
    graph_vertex *it = &self->vertices.items[vertex];
    if (it->place != UNPLACED || it->ready || it->degree > threshold)
        return;
    it->ready = true;
    self->ready.items[self->ready.count++] = vertex;
}

/* Returns their degree. */
static uint32_t offer_lowest(ordering *self) {
    uint32_t lowest = UINT32_MAX;
    for (const graph_vertex *it = self->vertices.items; it < self->vertices.items + self->vertices.count; it++)
        lowest = it->place == UNPLACED && it->degree < lowest ? it->degree : lowest;
    for (uint32_t i = 0; i < self->vertices.count; i++)
        offer(self, i, lowest);
    return lowest;
}

/* Its neighbours become the next column. */
static bool eliminate(ordering *self, graph_vertex *it, uint32_t place, uint32_t threshold) {
    uint32_t first = self->neighbours.count;
    if (!ARRAY_RESERVE(self->allocator, self->neighbours, (size_t)first + it->degree + 1))
        return false;
    for (uint32_t *at = skip_dead(self, &it->first_edge); *at; at = skip_dead(self, &self->edges.items[*at].next))
        self->neighbours.items[self->neighbours.count++] = self->edges.items[*at].to;
    it->place = place;
    const uint32_t *others = &self->neighbours.items[first];
    for (uint32_t i = 0; i < it->degree; i++) {
        self->vertices.items[others[i]].degree--;
        for (uint32_t j = 0; j < i; j++)
            if (!ordering_join(self, others[i], others[j]))
                return false;
    }
    for (uint32_t i = 0; i < it->degree; i++)
        offer(self, others[i], threshold);
    return true;
}

static order_result eliminate_all(ordering *self, uint64_t most_products, pattern *found) {
    uint32_t *columns = &self->columns.items[found->first_column], threshold = 0;
    columns[0] = 0;
    for (uint32_t placed = 0; placed < self->vertices.count;) {
        threshold = self->ready.count ? threshold : offer_lowest(self);
        graph_vertex *it = &self->vertices.items[self->ready.items[--self->ready.count]];
        it->ready = false;
        if (it->degree > threshold)
            continue;
        uint64_t products = found->products + (uint64_t)(it->degree + 1) * (it->degree + 2) / 2;
        /* Degrees seldom fall, until the last vertices, which are all neighbours. */
        uint64_t foreseen = (products - found->products) * (self->vertices.count - placed - it->degree) / 2;
        if (products + foreseen > most_products || products > UINT32_MAX)
            return ORDER_TOO_DENSE;
        found->products = (uint32_t)products;
        if (!eliminate(self, it, placed++, threshold))
            return ORDER_OUT_OF_MEMORY;
        columns[placed] = self->neighbours.count - found->first_block;
    }
    return ORDER_FOUND;
}

/* Names the neighbours by their places, and sorts each column by them. */
static void renumber(const ordering *self, const pattern *found) {
    const uint32_t *columns = &self->columns.items[found->first_column];
    uint32_t *neighbours = &self->neighbours.items[found->first_block];
    for (uint32_t column = 0; column < self->vertices.count; column++)
        for (uint32_t i = columns[column]; i < columns[column + 1]; i++) {
            uint32_t place = self->vertices.items[neighbours[i]].place, at = i;
            for (; at > columns[column] && neighbours[at - 1] > place; at--)
                neighbours[at] = neighbours[at - 1];
            neighbours[at] = place;
        }
}

order_result ordering_finish(ordering *self, uint64_t most_products, pattern *found) {
    *found = (pattern){self->columns.count, self->neighbours.count};
    order_result result = eliminate_all(self, most_products, found);
    if (result != ORDER_FOUND) {
        self->neighbours.count = found->first_block;
        return result;
    }
    renumber(self, found);
    self->columns.count += self->vertices.count + 1;
    found->block_count = self->neighbours.count - found->first_block;
    return ORDER_FOUND;
}
