/* From a builder to solids: the connected pieces of its graph, largest first, each with its cells. */
#include "geometry/solid/graph.h"

#include <stdlib.h>

typedef struct piece_plan {
    uint32_t first, count; /* in the list of members */
    double volume, share_of_old;
} piece_plan;

static double node_volume(const solid_builder *from, uint32_t node) {
    if (node < from->old->cell_count)
        return from->old->cells[node]->mass.volume;
    const polytope *form = node_form(from, node);
    dvec3 apex = form->vertices[0].at;
    double volume = 0;
    for (uint32_t face = 0; face < form->face_count; face++) {
        dvec3 first = form->vertices[form->corners[form->starts[face]].vertex].at;
        for (uint32_t i = form->starts[face] + 2u; i < form->starts[face + 1]; i++) {
            dvec3 area = area_vector(first, form->vertices[form->corners[i - 1].vertex].at,
                                     form->vertices[form->corners[i].vertex].at);
            volume += dvec3_dot(area, dvec3_sub(first, apex)) / 6;
        }
    }
    return volume;
}

static int larger_first(const void *a, const void *b) {
    const piece_plan *first = a, *second = b;
    if (first->volume != second->volume)
        return first->volume > second->volume ? -1 : 1;
    return (first->first > second->first) - (first->first < second->first);
}

static void share_out_old(const cell_graph *self, const uint32_t *labels, piece_plan *plans, uint32_t piece_count) {
    double total = 0;
    for (uint32_t cell = 0; cell < self->from->old->cell_count; cell++) {
        uint32_t node = node_now(self->from, cell);
        total += node_volume(self->from, cell);
        if (node != NODE_GONE)
            plans[labels[self->numbers[node]] - 1].share_of_old += node_volume(self->from, cell);
    }
    for (uint32_t piece = 0; total > 0 && piece < piece_count; piece++)
        plans[piece].share_of_old /= total;
}

/* Lists the vertices piece by piece, in their order. */
static piece_plan *plan_pieces(const cell_graph *self, bool separate, uint32_t *members, uint32_t *piece_count) {
    uint32_t *labels = CSG_ARRAY(self->csg, uint32_t, self->count);
    *piece_count = labels && separate ? cell_graph_label(self, labels, members) : 1;
    piece_plan *plans = CSG_ARRAY(self->csg, piece_plan, *piece_count);
    if (!labels || !plans)
        return NULL;
    if (*piece_count == 1) {
        for (uint32_t vertex = 0; vertex < self->count; vertex++)
            members[plans->count++] = vertex;
        plans->share_of_old = 1;
        return plans;
    }
    for (uint32_t vertex = 0; vertex < self->count; vertex++)
        if (labels[vertex] < *piece_count)
            plans[labels[vertex]].first++;
    for (uint32_t piece = 1; piece < *piece_count; piece++)
        plans[piece].first += plans[piece - 1].first;
    for (uint32_t vertex = 0; vertex < self->count; vertex++) {
        piece_plan *plan = &plans[labels[vertex] - 1];
        members[plan->first + plan->count++] = vertex;
        plan->volume += node_volume(self->from, self->nodes[vertex]);
    }
    share_out_old(self, labels, plans, *piece_count);
    qsort(plans, *piece_count, sizeof *plans, larger_first);
    return plans;
}

/* Takes the cells of the members, and puts the slivers last. */
static void fill_solid(cell_graph *self, cell_set *made, uint32_t *members, solid_cell **cells, uint32_t count) {
    index_array slivers = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = members[i];
        if (cells[vertex]->hull)
            members[made->part_count++] = vertex;
        else
            CSG_PUSH(self->csg, slivers, vertex);
    }
    if (!csg_ok(self->csg))
        return;
    for (uint32_t i = 0; i < slivers.count; i++)
        members[made->part_count + i] = slivers.items[i];
    for (uint32_t i = 0; i < count; i++) {
        made->cells[made->cell_count++] = cells[members[i]];
        cells[members[i]] = NULL;
        self->numbers[members[i]] = i;
    }
    uint32_t links = 0;
    for (uint32_t i = 0; i < count; i++) {
        made->link_starts[i] = links;
        for (uint32_t k = self->starts[members[i]], end = self->ends[members[i]]; k < end; k++)
            made->links[links++] = self->numbers[self->neighbours[k]];
    }
    made->link_starts[count] = links;
    solid_measure(made);
    memory_seal(self->csg->allocator, made);
}

/* Null if it is all slivers. `cells` holds each vertex's cell until a solid takes it. */
static cell_set *make_piece(cell_graph *self, uint32_t *members, uint32_t count, const int32_t origin[3],
                            solid_cell **cells) {
    const cell_set *old = self->from->old;
    csg_context *csg = self->csg;
    bool moved = origin[0] || origin[1] || origin[2], collides = false;
    size_t links = 0;
    for (uint32_t i = 0; i < count && csg_ok(csg); i++) {
        uint32_t vertex = members[i], node = self->nodes[vertex];
        cells[vertex] = node < old->cell_count && !moved ? cell_retain(old->cells[node])
                                                         : cell_make(csg, node_form(self->from, node), origin);
        collides |= cells[vertex] && cells[vertex]->hull;
        links += self->ends[vertex] - self->starts[vertex];
    }
    cell_set *made = collides && csg_ok(csg) ? solid_allocate(csg->allocator, count, links) : NULL;
    if (made)
        fill_solid(self, made, members, cells, count);
    else if (collides)
        csg_out_of_memory(csg);
    if (made && csg_ok(csg))
        return made;
    solid_release(csg->allocator, made);
    return NULL;
}

static dvec3 find_origin(const cell_graph *self, const uint32_t *members, uint32_t count, int32_t origin[3]) {
    aabb bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        bounds = aabb_union(bounds, node_form(self->from, self->nodes[members[i]])->bounds);
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = (int32_t)floor(vec3_at(aabb_center(bounds), axis) * PLANE_UNITS + 0.5);
    return (dvec3){origin[0] / PLANE_UNITS, origin[1] / PLANE_UNITS, origin[2] / PLANE_UNITS};
}

void builder_finish(solid_builder *from, bool separate, bool recentre, solid_piece_array *pieces) {
    csg_context *csg = from->csg;
    cell_graph self = csg_ok(csg) ? cell_graph_make(from) : (cell_graph){0};
    uint32_t *members = CSG_ARRAY(csg, uint32_t, self.count + 1), piece_count = 0;
    solid_cell **cells = CSG_ARRAY(csg, solid_cell *, self.count);
    if (!members || !cells || !self.neighbours || !self.count || !csg_ok(csg))
        return;
    const piece_plan *plans = plan_pieces(&self, separate, members, &piece_count);
    for (uint32_t i = 0; plans && i < piece_count && csg_ok(csg); i++) {
        int32_t origin[3] = {0, 0, 0};
        solid_piece piece = {.share_of_a = plans[i].share_of_old};
        if (recentre && pieces->count)
            piece.origin = find_origin(&self, members + plans[i].first, plans[i].count, origin);
        piece.solid = make_piece(&self, members + plans[i].first, plans[i].count, origin, cells);
        if (piece.solid && !ARRAY_PUSH(csg->allocator, *pieces, piece)) {
            solid_release(csg->allocator, piece.solid);
            csg_out_of_memory(csg);
        }
    }
    for (uint32_t vertex = 0; vertex < self.count; vertex++)
        cell_release(csg->allocator, cells[vertex]);
}
