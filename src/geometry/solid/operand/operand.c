/* Converts an operand's parts in turn, each by its kind. */
#include "geometry/solid/operand/operand.h"

static void keep(const converter *self, polytope *form) {
    if (form)
        CSG_PUSH(self->csg, *self->made, form);
}

static void convert_part(const converter *self, const part_source *source) {
    const cell_set *cells = shape_describe(source->leaf)->solid;
    const shape_part *part = shape_parts(source->leaf);
    if (cells) {
        keep(self, convert_cell(self, cells->cells[source->index]->form));
        for (uint32_t sliver = cells->part_count; source->index == 0 && sliver < cells->cell_count; sliver++)
            keep(self, convert_cell(self, cells->cells[sliver]->form));
    } else if (part->mesh) {
        convert_mesh(self, source->leaf);
    } else {
        keep(self, part->hull ? convert_polyhedron(self, source->leaf) : convert_round(self, source->leaf));
    }
}

bool operand_check(csg_context *csg, const solid_operand *operand, const char *name) {
    for (uint32_t i = 0; i < shape_part_count(operand->shape) && csg_ok(csg); i++) {
        const mesh *surface = shape_parts(operand->shape)[i].mesh;
        if (surface && !surface->closed && !operand->styles[i].ignored)
            CSG_FAIL(csg, "%s has %s, which has no inside; solid operations need closed shapes", name,
                     surface->solid_below ? "a heightfield" : "an open mesh");
    }
    return csg_ok(csg);
}

polytope_list operand_polytopes(snapper *snap, const solid_operand *operand, aabb window) {
    polytope_list made = {0};
    csg_context *csg = snap->csg;
    for (uint32_t i = 0; i < shape_part_count(operand->shape) && csg_spend(csg, 15); i++) {
        part_source source = shape_part_source(operand->shape, i);
        affine_map inner = {{source.axes[0], source.axes[1], source.axes[2]}, source.origin};
        converter part = {csg, snap, affine_mul(&operand->map, &inner), .window = window, .made = &made};
        linear_map inverse = linear_inverse(&part.map.axes);
        part.normal_map = linear_transposed(&inverse);
        part.matter = operand->styles[i].matter;
        if (!operand->styles[i].ignored)
            convert_part(&part, &source);
        if (made.count > 4 * SOLID_MAX_CELLS)
            CSG_FAIL(csg, "the shape comes to more than %d cells", SOLID_MAX_CELLS);
    }
    for (uint32_t i = 0; i < made.count; i++)
        made.items[i]->borrowed = true;
    return made;
}
