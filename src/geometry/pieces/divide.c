/* Cutting a component in two. No face is made across the cut: the halves' hulls close it. */
#include "geometry/pieces/splitter.h"

static void add_corner(fragment *part, dvec3 corner, uint8_t side) {
    if (part->count == FRAGMENT_CORNERS)
        return;
    part->corners[part->count] = corner;
    part->sides[part->count++] = side;
}

/* Keeps what has `sign` times its height at or above 0. */
static fragment clip_fragment(const splitter *self, const fragment *face, const double *heights, double sign) {
    fragment part = {.face = face->face};
    for (uint32_t i = 0; i < face->count; i++) {
        uint32_t next = (i + 1) % face->count;
        double from = sign * heights[i], to = sign * heights[next];
        bool on_cut = from == 0 && (to < 0 || (to == 0 && !fragment_has_rim(self, face, i)));
        if (from >= 0)
            add_corner(&part, face->corners[i], on_cut ? NO_SIDE : face->sides[i]);
        if (from * to < 0)
            add_corner(&part, blend(face->corners[i], face->corners[next], from / (from - to)),
                       from > 0 ? NO_SIDE : face->sides[i]);
    }
    return part;
}

/* A fragment that lies in the cut goes with the solid behind it, or below if it is a sheet's. */
static bool divide_fragment(const splitter *self, const fragment *face, cut_plane cut, component halves[2]) {
    double heights[FRAGMENT_CORNERS];
    bool below = false, above = false;
    for (uint32_t i = 0; i < face->count; i++) {
        heights[i] = height_over_cut(cut, face->corners[i]);
        heights[i] = fabs(heights[i]) > self->flat ? heights[i] : 0;
        below |= heights[i] < 0;
        above |= heights[i] > 0;
    }
    if (!below && !above) {
        below = !halves[0].solid || dvec3_dot(self->normals[face->face], cut.normal) > 0;
        above = !below;
    }
    return (!below || ARRAY_PUSH(self->allocator, halves[0].fragments, clip_fragment(self, face, heights, -1))) &&
           (!above || ARRAY_PUSH(self->allocator, halves[1].fragments, clip_fragment(self, face, heights, 1)));
}

bool component_divide(splitter *self, const component *it, cut_plane cut, uint32_t stride, component halves[2]) {
    for (int side = 0; side < 2; side++) {
        halves[side].shell = it->shell;
        halves[side].solid = it->solid;
        halves[side].middle = it->middle;
    }
    for (uint32_t i = 0; i < it->fragments.count; i += stride)
        if (!divide_fragment(self, &it->fragments.items[i], cut, halves))
            return false;
    for (uint32_t i = 0; i < it->buried.count; i++) {
        double height = height_over_cut(cut, it->buried.items[i]);
        if (fabs(height) > self->flat && !ARRAY_PUSH(self->allocator, halves[height > 0].buried, it->buried.items[i]))
            return false;
    }
    self->work += 10 * (uint64_t)(it->fragments.count / stride);
    return true;
}

/* The middle of the fragment that looks largest from the point. */
static dvec3 largest_target(const component *it, dvec3 from) {
    dvec3 target = from;
    double most = 0;
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++) {
        dvec3 middle = fragment_middle(face), ray = dvec3_sub(middle, from), area = fragment_area(face);
        double distance = dvec3_length(ray);
        double seen = fabs(dvec3_dot(area, ray)) / (distance * (distance * distance + dvec3_length(area)) + 1e-300);
        target = seen > most ? middle : target;
        most = greater(seen, most);
    }
    return target;
}

static bool covers(const splitter *self, const fragment *face, dvec3 point) {
    for (uint32_t i = 0; i < face->count; i++)
        if (dvec3_dot(fragment_outward(self, face, i), dvec3_sub(point, face->corners[i])) > self->draft.tolerance)
            return false;
    return true;
}

/* The component's region is convex, so the way from the point to any fragment stays in it, and only its own fragments
 * can be met. The point is within the solid if the first of them is met from behind. One on the surface adds nothing,
 * and is not.
 */
static bool is_buried(splitter *self, const component *it, dvec3 point) {
    dvec3 ray = dvec3_sub(largest_target(it, point), point);
    double nearest = 2;
    bool behind = !it->fragments.count;
    self->work += 5 * (uint64_t)it->fragments.count;
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++) {
        dvec3 normal = self->normals[face->face];
        double depth = dvec3_dot(normal, dvec3_sub(face->corners[0], point)), rise = dvec3_dot(normal, ray);
        if (fabs(depth) <= self->flat && covers(self, face, point))
            return false;
        if (depth * rise > 0 && depth / rise < nearest &&
            covers(self, face, dvec3_add_scaled(point, ray, depth / rise))) {
            nearest = depth / rise;
            behind = rise > 0;
        }
    }
    return behind;
}

/* A region's edge that runs within the solid is an edge of the hull too. */
bool component_bury_corners(splitter *self, const component *it, cut_plane cut, component halves[2]) {
    for (uint32_t side = 0; it->solid && side < 3 * self->plane_count; side++) {
        const quickhull_face *face = &self->hull.faces[side / 3];
        dvec3 tail = self->points.items[face->points[side % 3]],
              head = self->points.items[face->points[(side + 1) % 3]];
        double from = height_over_cut(cut, tail), to = height_over_cut(cut, head);
        bool bent = dvec3_dot(self->planes[side / 3].normal, self->planes[face->across[side % 3]].normal) < 0.999;
        if (!bent || from >= -self->flat || to <= self->flat)
            continue;
        dvec3 corner = blend(tail, head, from / (from - to));
        if (is_buried(self, it, corner) && (!ARRAY_PUSH(self->allocator, halves[0].buried, corner) ||
                                            !ARRAY_PUSH(self->allocator, halves[1].buried, corner)))
            return false;
    }
    for (uint32_t i = 0; i < it->buried.count; i++) {
        dvec3 corner = it->buried.items[i];
        if (fabs(height_over_cut(cut, corner)) <= self->flat &&
            (!ARRAY_PUSH(self->allocator, halves[0].buried, corner) ||
             !ARRAY_PUSH(self->allocator, halves[1].buried, corner)))
            return false;
    }
    return true;
}
