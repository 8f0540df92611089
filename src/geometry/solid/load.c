/* Each cell is a box that is clipped by its faces. Cells whose bounds meet are then tested for shared area or volume.
 */
#include "geometry/solid/load.h"

#include "geometry/solid/builder.h"
#include "geometry/solid/polytope/box_index.h"
#include "geometry/solid/polytope/carve.h"

static polytope *load_cell(csg_context *csg, const solid_cell_def *def, const solid_face *faces, uint32_t index) {
    polytope *form = polytope_box(csg, aabb_around((vec3){0, 0, 0}, vec3_splat((float)PLANE_REACH)), 0, &def->matter);
    for (uint32_t face = 0; face < def->face_count; face++)
        form = polytope_clip(csg, form, &faces[face]);
    if (!form) {
        CSG_FAIL(csg, "\"cells\"[%u] encloses no volume", index);
        return NULL;
    }
    vec3 far = aabb_reach(form->bounds);
    if (largest_magnitude(dvec3_from(far)) > 1.1 * SHAPE_MAX_SIZE)
        CSG_FAIL(csg, "\"cells\"[%u] is open, or reaches more than %g m from the origin", index, SHAPE_MAX_SIZE);
    return form;
}

/* Links two cells if they share face area, and refuses them if they share volume. */
static void relate(solid_builder *self, uint32_t a, uint32_t b) {
    polytope *first = self->fresh.items[a], *second = self->fresh.items[b];
    csg_spend(self->csg, 2 + first->face_count * second->face_count / 8);
    for (uint32_t face = 0; face < first->face_count; face++) {
        plane opposite = plane_opposite(&first->faces[face].plane);
        int facing = polytope_find_face(second, &opposite);
        if (facing < 0)
            continue;
        if (polytope_faces_overlap(first, face, second, (uint32_t)facing))
            CSG_PUSH(self->csg, self->links, (cell_link){a, b, first->faces[face].plane});
        return;
    }
    if (polytope_common(self->csg, first, second))
        CSG_FAIL(self->csg, "\"cells\"[%u] and \"cells\"[%u] overlap", a, b);
}

shove_status solid_load(const shove_allocator *allocator, const solid_cell_def *cells, uint32_t cell_count,
                        const solid_face *faces, cell_set **made, shape_error *error) {
    csg_context csg;
    csg_open(&csg, allocator, 2 * SOLID_MAX_WORK, error);
    solid_builder self = builder_start(&csg, NULL);
    for (uint32_t i = 0; i < cell_count && csg_ok(&csg); faces += cells[i++].face_count)
        CSG_PUSH(&csg, self.fresh, load_cell(&csg, &cells[i], faces, i));
    builder_add_nodes(&self);
    box_index index = box_index_make(&csg, self.fresh.items, self.fresh.count);
    index_array earlier = {0};
    for (uint32_t i = 0; i < self.fresh.count && csg_ok(&csg); i++) {
        box_index_find(&csg, &index, self.fresh.items[i]->bounds, i, &earlier);
        for (uint32_t k = 0; k < earlier.count && csg_ok(&csg); k++)
            relate(&self, earlier.items[k], i);
    }
    solid_piece_array pieces = {0};
    builder_finish(&self, false, false, &pieces);
    if (!pieces.count)
        CSG_FAIL(&csg, "\"cells\" are all thinner than %g m", SHAPE_MIN_SIZE);
    *made = csg_ok(&csg) && pieces.count ? pieces.items[--pieces.count].solid : NULL;
    solid_pieces_release(allocator, &pieces);
    return csg_close(&csg);
}
