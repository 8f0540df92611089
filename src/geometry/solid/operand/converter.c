/* A convex part becomes a box that is clipped by each of the part's faces, snapped. */
#include "geometry/solid/operand/converter.h"

#include "geometry/surface.h"

aabb bounds_mapped(aabb bounds, const affine_map *map) {
    mat3 spread = {vec3_abs(vec3_from(map->axes.x)), vec3_abs(vec3_from(map->axes.y)),
                   vec3_abs(vec3_from(map->axes.z))};
    vec3 middle = vec3_from(affine_apply(map, dvec3_from(aabb_center(bounds))));
    vec3 half = mat3_apply(&spread, aabb_half(bounds));
    return aabb_grow(aabb_around(middle, half), 1e-6f * (vec3_length(middle) + vec3_length(half)));
}

polytope *convert_bounds(const converter *self, aabb bounds) {
    aabb box = bounds_mapped(bounds, &self->map);
    box = aabb_grow(box, 0.05f * vec3_length(aabb_half(box)) + 4 * (float)self->snap->tolerance);
    box = (aabb){vec3_max(box.min, self->window.min), vec3_min(box.max, self->window.max)};
    return polytope_box(self->csg, box, 0, &self->matter);
}

polytope *convert_face(const converter *self, polytope *form, dvec3 direction, dvec3 point, solid_color color) {
    if (!form)
        return NULL;
    plane cut = snap_plane(self->snap, linear_apply(&self->normal_map, direction), affine_apply(&self->map, point));
    int same = polytope_find_face(form, &cut);
    if (same >= 0)
        form->faces[same].color = color;
    return polytope_clip(self->csg, form, &(solid_face){cut, color});
}

polytope *convert_polyhedron(const converter *self, const shove_shape *leaf) {
    polytope *form = convert_bounds(self, shape_bounds(leaf));
    polyhedron outline;
    shape_error unused;
    if (!form || !csg_spend(self->csg, 50 * (uint64_t)shape_describe(leaf)->point_count))
        return NULL;
    if (polyhedron_from_leaf(&self->csg->scratch, leaf, &outline, &unused) != SHOVE_OK)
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
            form = convert_face(self, form, area, highest, 0);
    }
    return form;
}

polytope *convert_cell(const converter *self, const polytope *cell) {
    polytope *form = convert_bounds(self, cell->bounds);
    for (uint32_t face = 0; form && face < cell->face_count; face++) {
        const plane *side = &cell->faces[face].plane;
        dvec3 direction = plane_direction(side); /* the point depends on the plane alone, so that neighbours agree */
        dvec3 point = dvec3_scale(direction, (double)side->offset / PLANE_UNITS / squared_length(direction));
        form = convert_face(self, form, direction, point, cell->faces[face].color);
    }
    return form;
}
