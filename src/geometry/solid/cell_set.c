/* A solid's block of memory, and its measures. */
#include "geometry/solid/cell_set.h"

cell_set *solid_allocate(const shove_allocator *allocator, uint32_t cells, size_t links) {
    size_t size =
        sizeof(cell_set) + cells * (sizeof(solid_cell *) + sizeof(aabb)) + (cells + 1 + links) * sizeof(uint32_t);
    cell_set *made = memory_allocate_unset(allocator, 1, size);
    if (!made)
        return NULL;
    *made = (cell_set){.bounds = AABB_EMPTY, .uniform = true, .cells = (void *)(made + 1)};
    made->boxes = (void *)(made->cells + cells);
    made->link_starts = (void *)(made->boxes + cells);
    made->links = made->link_starts + cells + 1;
    return made;
}

void solid_measure(cell_set *made) {
    moment_sum sum = {.origin = made->cells[0]->mass.center};
    moment_sum_add(&sum, &made->cells[0]->mass, 1);
    for (uint32_t sliver = made->part_count; sliver < made->cell_count; sliver++)
        moment_sum_add(&sum, &made->cells[sliver]->mass, 1);
    made->first_mass = moment_sum_total(&sum);
    for (uint32_t i = 0; i < made->cell_count; i++) {
        const polytope *form = made->cells[i]->form;
        made->boxes[i] = form->bounds;
        made->bounds = aabb_union(made->bounds, form->bounds);
        made->uniform &= matter_equal(&form->matter, &made->cells[0]->form->matter);
    }
}

void solid_release(const shove_allocator *allocator, cell_set *self) {
    for (uint32_t i = 0; self && i < self->cell_count; i++)
        cell_release(allocator, self->cells[i]);
    memory_release(allocator, self);
}

void solid_pieces_release(const shove_allocator *allocator, solid_piece_array *pieces) {
    for (uint32_t i = 0; i < pieces->count; i++)
        solid_release(allocator, pieces->items[i].solid);
    ARRAY_RELEASE(allocator, *pieces);
}

double solid_distance(const cell_set *self, dvec3 point) {
    double least = 1e300;
    for (uint32_t cell = 0; cell < self->cell_count; cell++) {
        vec3 nearest = vec3_min(vec3_max(vec3_from(point), self->boxes[cell].min), self->boxes[cell].max);
        double distance = vec3_length(vec3_sub(nearest, vec3_from(point)));
        if (distance > 0 && distance >= least)
            continue;
        const polytope *form = self->cells[cell]->form;
        distance = distance > 0 ? distance : -1e300;
        for (uint32_t face = 0; face < form->face_count; face++)
            distance = greater(distance, plane_distance(&form->faces[face].plane, point));
        least = lesser(least, distance);
    }
    return least;
}
