#include "physics/native/loads/springs.h"

#include <string.h>

bool graph_list_adjacent(native *self, weld_graph *graph) {
    if (!ARRAY_RESIZE(self->allocator, graph->starts, (size_t)graph->nodes.count + 1) ||
        !ARRAY_RESERVE(self->allocator, graph->adjacent, 2 * (size_t)graph->springs.count) ||
        !ARRAY_RESERVE(self->allocator, graph->order, graph->nodes.count))
        return false;
    uint32_t *starts = graph->starts.items;
    memset(starts, 0, graph->starts.count * sizeof *starts);
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++) {
        starts[it->a]++;
        starts[it->b]++;
    }
    for (uint32_t i = 1; i < graph->starts.count; i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = graph->springs.count; i-- > 0;)
        graph->adjacent.items[--starts[graph->springs.items[i].a]] =
            graph->adjacent.items[--starts[graph->springs.items[i].b]] = i;
    return true;
}

double graph_worst_ratio(const weld_graph *graph) {
    double worst = 0;
    for (const weld_spring *it = graph->springs.items; it < graph->springs.items + graph->springs.count; it++)
        worst = it->broken ? worst : greater(it->ratio, worst);
    return worst;
}
