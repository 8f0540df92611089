/* A component's convex hull, and its concavity: how far that hull strays from the surface. */
#include "geometry/mesh/inside.h"
#include "geometry/pieces/splitter.h"

/* A cosine. A ray that meets a plane more obliquely is taken to run along it. */
static const double least_incidence = 0.1;
/* A hull that falls short of the surface lets it be seen to sink, which counts this many times a hull that bulges. */
static const double sinking_weight = 3;

bool component_thicken(splitter *self, const component *it) {
    dvec3 across = {0, 0, 0}, middle = it->middle;
    double area = 0;
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++) {
        dvec3 own = fragment_area(face);
        across = dvec3_add_scaled(across, own, dvec3_dot(across, own) < 0 ? -1 : 1);
        area += dvec3_length(own);
        middle = blend(middle, fragment_middle(face), area > 0 ? dvec3_length(own) / area : 1);
    }
    across = dvec3_scale(dvec3_unit_or(across, (dvec3){0, 1, 0}), self->thickness);
    /* The share of the slab that lies in front. A flat sheet has no hollow side, and gets half on each. */
    double front = between(0.5 + dvec3_dot(across, dvec3_sub(it->middle, middle)) / squared_length(across), 0, 1);
    uint32_t count = self->points.count;
    if (!ARRAY_RESIZE(self->allocator, self->points, 2 * (size_t)count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        self->points.items[count + i] = dvec3_add_scaled(self->points.items[i], across, front);
        self->points.items[i] = dvec3_add_scaled(self->points.items[i], across, front - 1);
    }
    return true;
}

/* Neighbouring fragments mostly share their corners. */
static void gather_point(point_array *points, dvec3 point) {
    for (uint32_t i = points->count; i > 0 && i + 2 * FRAGMENT_CORNERS > points->count; i--)
        if (is_zero(dvec3_sub(points->items[i - 1], point)))
            return;
    points->items[points->count++] = point;
}

bool component_gather(splitter *self, const component *it) {
    self->points.count = 0;
    if (!ARRAY_RESERVE(self->allocator, self->points,
                       (size_t)it->fragments.count * FRAGMENT_CORNERS + it->buried.count))
        return false;
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++)
        for (uint32_t i = 0; i < face->count; i++)
            gather_point(&self->points, face->corners[i]);
    for (uint32_t i = 0; i < it->buried.count; i++)
        gather_point(&self->points, it->buried.items[i]);
    self->work += 10 * (uint64_t)it->fragments.count;
    return it->solid || component_thicken(self, it);
}

bool splitter_find_hull(splitter *self) {
    uint32_t count = self->points.count;
    if (!ARRAY_RESIZE(self->allocator, self->grid, count) || !ARRAY_RESIZE(self->allocator, self->links, count))
        return false;
    dvec3 middle = dvec3_from(aabb_center(self->whole->bounds)),
          half = {QUICKHULL_GRID / 2.0, QUICKHULL_GRID / 2.0, QUICKHULL_GRID / 2.0};
    for (uint32_t i = 0; i < count; i++) {
        dvec3 p = dvec3_add_scaled(half, dvec3_sub(self->points.items[i], middle), 1 / self->step);
        self->grid.items[i] = (dvec3){floor(p.x + 0.5), floor(p.y + 0.5), floor(p.z + 0.5)};
    }
    self->hull.grid = self->grid.items;
    self->hull.next = self->links.items;
    self->plane_count = quickhull_run(&self->hull, NULL, count) ? self->hull.face_count : 0;
    for (uint32_t i = 0; i < self->plane_count; i++) {
        const quickhull_face *face = &self->hull.faces[i];
        dvec3 normal = dvec3_scale(face->area, face->per_length);
        self->planes[i] = (cut_plane){normal, dvec3_dot(normal, self->points.items[face->points[0]])};
    }
    self->work += 20 * (uint64_t)count + self->plane_count * (40 + self->plane_count / 4);
    return true;
}

double splitter_volume(const splitter *self) {
    double sum = 0;
    for (const quickhull_face *face = self->hull.faces; face < self->hull.faces + self->plane_count; face++)
        sum += dvec3_dot(face->area, self->grid.items[face->points[0]]);
    return sum * self->step * self->step * self->step / 6;
}

double splitter_area(const splitter *self) {
    double sum = 0;
    for (const quickhull_face *face = self->hull.faces; face < self->hull.faces + self->plane_count; face++)
        sum += dvec3_length(face->area);
    return sum * self->step * self->step / 2;
}

/* How far a ray goes before it leaves the hull. */
static double exit_distance(splitter *self, dvec3 from, dvec3 ray) {
    double least = 1e300;
    for (const cut_plane *plane = self->planes; plane < self->planes + self->plane_count; plane++) {
        double incidence = dvec3_dot(plane->normal, ray), room = -height_over_cut(*plane, from);
        if (incidence > least_incidence && room < least * incidence)
            least = room / incidence;
    }
    self->work += self->plane_count / 4;
    return least < 1e300 ? least : 0;
}

/* Where shells run into each other or into themselves, what lies before a face may be solid too. */
static bool is_covered(splitter *self, dvec3 from, dvec3 ray) {
    static const double shares[] = {0.5, 0.1, 0.9};
    for (int i = 0; i < 3; i++) {
        self->work += 50;
        if (!mesh_surrounds(self->whole->mesh, dvec3_add_scaled(from, ray, shares[i])))
            return false;
    }
    return true;
}

/* A solid's hull should end at each face. A sheet's should be a slab about it, and end at its rims. */
static double find_depth(splitter *self, const fragment *face, bool solid) {
    dvec3 middle = fragment_middle(face), normal = self->normals[face->face];
    double front = exit_distance(self, middle, normal);
    if (solid)
        return front > self->tolerance && is_covered(self, middle, dvec3_scale(normal, front)) ? 0 : front;
    double back = exit_distance(self, middle, reversed(normal)), depth = front + back - self->thickness;
    for (uint32_t i = 0; i < face->count; i++) {
        if (!fragment_has_rim(self, face, i))
            continue;
        dvec3 from = dvec3_add_scaled(face->corners[i], fragment_span(face, i), 0.5);
        from = dvec3_add_scaled(from, normal, between(front - back, -self->thickness, self->thickness) / 2);
        depth = greater(depth, exit_distance(self, from, fragment_outward(self, face, i)));
    }
    return depth;
}

bool component_measure(splitter *self, component *it) {
    if (!component_gather(self, it) || !splitter_find_hull(self))
        return false;
    it->concavity = 0;
    it->volume = splitter_volume(self);
    it->bounds = AABB_EMPTY;
    for (const dvec3 *point = self->points.items; point < ARRAY_END(self->points); point++)
        it->bounds = aabb_union(it->bounds, (aabb){vec3_from(*point), vec3_from(*point)});
    for (fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++) {
        face->depth = greater(find_depth(self, face, it->solid), 0);
        it->concavity = greater(it->concavity, face->depth);
    }
    /* A hull has only so many vertices, and may leave some points outside. */
    for (const quickhull_face *face = self->hull.faces; face < self->hull.faces + self->plane_count; face++)
        if (face->outside != QUICKHULL_NONE)
            it->concavity = greater(it->concavity, sinking_weight * face->height * self->step);
    return true;
}

void component_release(const splitter *self, component *it) {
    ARRAY_RELEASE(self->allocator, it->fragments);
    ARRAY_RELEASE(self->allocator, it->buried);
}
