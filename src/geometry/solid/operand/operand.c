#include "geometry/solid/operand/operand.h"

#include "geometry/hull/hull.h"

aabb bounds_mapped(aabb bounds, const affine_map *map) {
    mat3 spread = {vec3_abs(vec3_from(map->axes.x)), vec3_abs(vec3_from(map->axes.y)),
                   vec3_abs(vec3_from(map->axes.z))};
    vec3 middle = vec3_from(affine_apply(map, dvec3_from(aabb_center(bounds))));
    vec3 half = mat3_apply(&spread, aabb_half(bounds));
    return aabb_grow(aabb_around(middle, half), 1e-6f * (vec3_length(middle) + vec3_length(half)));
}

polytope *intake_start(const intake *self, aabb bounds) {
    aabb box = bounds_mapped(bounds, &self->map);
    box = aabb_grow(box, 0.05f * vec3_length(aabb_half(box)) + 4 * (float)self->snap->tolerance);
    box = (aabb){vec3_max(box.min, self->window.min), vec3_min(box.max, self->window.max)};
    return polytope_box(self->shop, box, 0, &self->matter);
}

polytope *intake_clip(const intake *self, polytope *form, dvec3 direction, dvec3 point, solid_color color) {
    if (!form)
        return NULL;
    plane cut = snap_plane(self->snap, linear_apply(&self->normal_map, direction), affine_apply(&self->map, point));
    int same = polytope_find_face(form, &cut);
    if (same >= 0)
        form->faces[same].color = color;
    return polytope_clip(self->shop, form, &(solid_face){cut, color});
}

static polytope *intake_polyhedron(const intake *self, const shove_shape *leaf) {
    polytope *form = intake_start(self, shape_bounds(leaf));
    polyhedron outline;
    shape_error unused;
    if (!form || !shop_spend(self->shop, 50 * (uint64_t)shape_describe(leaf)->point_count))
        return NULL;
    if (polyhedron_from_leaf(&self->shop->scratch, leaf, &outline, &unused) != SHOVE_OK)
        return NULL;
    for (uint32_t face = 0; face < outline.face_count; face++) {
        const uint16_t *v = outline.face_vertices;
        uint32_t first = outline.face_start[face], end = outline.face_start[face + 1];
        dvec3 area = {0, 0, 0}, origin = outline.vertices[v[first]], highest = origin;
        for (uint32_t i = first + 2; i < end; i++)
            area = dvec3_add(area, area_vector(origin, outline.vertices[v[i - 1]], outline.vertices[v[i]]));
        for (uint32_t i = 0; i < outline.vertex_count; i++)
            highest = dvec3_dot(area, dvec3_sub(outline.vertices[i], highest)) > 0 ? outline.vertices[i] : highest;
        if (largest_magnitude(area) > 0)
            form = intake_clip(self, form, area, highest, 0);
    }
    return form;
}

static polytope *intake_cell(const intake *self, const polytope *cell) {
    polytope *form = intake_start(self, cell->bounds);
    for (uint32_t face = 0; form && face < cell->face_count; face++) {
        const plane *side = &cell->faces[face].plane;
        dvec3 direction = plane_direction(side); /* the point depends on the plane alone, so that neighbours agree */
        dvec3 point = dvec3_scale(direction, (double)side->offset / PLANE_UNITS / squared_length(direction));
        form = intake_clip(self, form, direction, point, cell->faces[face].color);
    }
    return form;
}

static void keep(const intake *self, polytope *form) {
    if (form)
        SHOP_PUSH(self->shop, *self->made, form);
}

static void intake_part(const intake *self, const part_source *source) {
    const cell_set *cells = shape_describe(source->leaf)->solid;
    const shape_part *part = shape_parts(source->leaf);
    if (cells) {
        keep(self, intake_cell(self, cells->cells[source->index]->form));
        for (uint32_t sliver = cells->part_count; source->index == 0 && sliver < cells->cell_count; sliver++)
            keep(self, intake_cell(self, cells->cells[sliver]->form));
    } else if (part->mesh) {
        intake_mesh(self, source->leaf);
    } else {
        keep(self, part->hull ? intake_polyhedron(self, source->leaf) : intake_round(self, source->leaf));
    }
}

bool operand_check(workshop *shop, const solid_operand *operand, const char *name) {
    for (uint32_t i = 0; i < shape_part_count(operand->shape) && shop_ok(shop); i++) {
        const mesh *surface = shape_parts(operand->shape)[i].mesh;
        if (surface && !surface->closed && !operand->styles[i].ignored)
            SHOP_REFUSE(shop, "%s has %s, which has no inside; solid operations need closed shapes", name,
                        surface->solid_below ? "a heightfield" : "an open mesh");
    }
    return shop_ok(shop);
}

polytope_list operand_polytopes(snapper *snap, const solid_operand *operand, aabb window) {
    polytope_list made = {0};
    workshop *shop = snap->shop;
    for (uint32_t i = 0; i < shape_part_count(operand->shape) && shop_spend(shop, 15); i++) {
        part_source source = shape_part_source(operand->shape, i);
        affine_map inner = {{source.axes[0], source.axes[1], source.axes[2]}, source.origin};
        intake part = {shop, snap, affine_mul(&operand->map, &inner), .window = window, .made = &made};
        linear_map inverse = linear_inverse(&part.map.axes);
        part.normal_map = linear_transposed(&inverse);
        part.matter = operand->styles[i].matter;
        if (!operand->styles[i].ignored)
            intake_part(&part, &source);
        if (made.count > 4 * SOLID_MAX_CELLS)
            SHOP_REFUSE(shop, "the shape comes to more than %d cells", SOLID_MAX_CELLS);
    }
    for (uint32_t i = 0; i < made.count; i++)
        made.items[i]->lent = true;
    return made;
}
