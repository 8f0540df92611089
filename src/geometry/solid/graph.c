/* Adjacency lists in one array. Links between untouched cells are copied from the old solid. */
#include "geometry/solid/graph.h"

#include <string.h>

static void add_edge(cell_graph *self, uint32_t from, uint32_t to) {
    for (uint32_t i = self->ends[from]; i-- > self->starts[from]; self->csg->work += i % 8 == 0)
        if (self->neighbours[i] == to)
            return;
    self->neighbours[self->ends[from]++] = to;
}

/* The links that are not between two untouched cells, by their vertices. */
static index_array changed_links(const cell_graph *self) {
    const solid_builder *from = self->from;
    const cell_set *old = from->old;
    index_array ends = {0};
    for (uint32_t i = 0; i < from->links.count; i++) {
        CSG_PUSH(self->csg, ends, self->numbers[node_now(from, from->links.items[i].a)]);
        CSG_PUSH(self->csg, ends, self->numbers[node_now(from, from->links.items[i].b)]);
    }
    for (uint32_t cell = 0; cell < old->cell_count; cell++) {
        if (from->merged_into.items[cell] == cell || from->merged_into.items[cell] == NODE_GONE)
            continue;
        for (uint32_t i = old->link_starts[cell]; i < old->link_starts[cell + 1]; i++) {
            uint32_t other = node_now(from, old->links[i]);
            if (other == NODE_GONE)
                continue;
            CSG_PUSH(self->csg, ends, self->numbers[node_now(from, cell)]);
            CSG_PUSH(self->csg, ends, self->numbers[other]);
        }
    }
    return ends;
}

static void connect(cell_graph *self) {
    const cell_set *old = self->from->old;
    index_array ends = changed_links(self);
    if (!csg_ok(self->csg))
        return;
    for (uint32_t i = 0; i < ends.count; i++)
        self->starts[ends.items[i] + 1]++;
    for (uint32_t vertex = 0; vertex < self->count; vertex++) {
        uint32_t node = self->nodes[vertex];
        self->starts[vertex + 1] += self->starts[vertex];
        self->starts[vertex + 1] += node < old->cell_count ? old->link_starts[node + 1] - old->link_starts[node] : 0;
    }
    self->neighbours = csg_allocate(self->csg, ((size_t)self->starts[self->count] + 1) * sizeof(uint32_t));
    if (!self->neighbours)
        return;
    memcpy(self->ends, self->starts, self->count * sizeof *self->ends);
    for (uint32_t i = 0; i < ends.count && csg_spend(self->csg, 1); i++)
        if (ends.items[i] != ends.items[i ^ 1])
            add_edge(self, ends.items[i], ends.items[i ^ 1]);
    for (uint32_t vertex = 0; vertex < self->count && self->nodes[vertex] < old->cell_count; vertex++) {
        uint32_t node = self->nodes[vertex], end = self->ends[vertex];
        for (uint32_t i = old->link_starts[node], last = old->link_starts[node + 1]; i < last; i++) {
            uint32_t other = self->numbers[old->links[i]];
            self->neighbours[end] = other;
            end += other != NODE_GONE;
        }
        self->ends[vertex] = end;
    }
}

cell_graph cell_graph_make(const solid_builder *from) {
    csg_context *csg = from->csg;
    uint32_t nodes = from->merged_into.count;
    cell_graph self = {from, csg, .nodes = CSG_ARRAY(csg, uint32_t, 4 * (size_t)nodes + 1)};
    if (!self.nodes || !csg_spend(csg, 10 * (uint64_t)nodes))
        return self;
    self.numbers = self.nodes + nodes;
    self.ends = self.numbers + nodes;
    self.starts = self.ends + nodes;
    for (uint32_t node = 0; node < nodes; node++) {
        self.nodes[self.count] = node;
        self.numbers[node] = from->merged_into.items[node] == node ? self.count++ : NODE_GONE;
    }
    if (self.count > SOLID_MAX_CELLS)
        CSG_FAIL(csg, "the result would have %u cells, and the most is %d", self.count, SOLID_MAX_CELLS);
    else
        connect(&self);
    return self;
}

uint32_t cell_graph_label(const cell_graph *self, uint32_t *labels, uint32_t *pending) {
    uint32_t pieces = 0;
    for (uint32_t seed = 0; seed < self->count; seed++) {
        if (labels[seed])
            continue;
        labels[seed] = ++pieces;
        pending[0] = seed;
        for (uint32_t count = 1; count > 0;) {
            uint32_t vertex = pending[--count];
            for (uint32_t i = self->starts[vertex], end = self->ends[vertex]; i < end; i++) {
                uint32_t other = self->neighbours[i];
                pending[count] = other;
                count += !labels[other];
                labels[other] = pieces;
            }
        }
    }
    return pieces;
}
