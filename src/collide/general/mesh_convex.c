/* A mesh against a convex part. The part's corners meet the triangles' faces, and the mesh's ridges meet the part. Flat
 * edges and valleys give nothing, so there are no seams to catch on. */
#include "collide/general/mesh.h"

#include "collide/general/feature.h"
#include "collide/queries/query.h"
#include "geometry/mesh/tree.h"

/* Radians by which a normal may lean past what a ridge allows. A flat face's normal does not swing as the face slides,
 * so it can be given more. */
static const double curved_lean = 2e-3, flat_lean = 2e-2;

enum { RAY_WORK = 500, RIDGE_WORK = 200, TRIANGLE_WORK = 40 };

/* Whether a point far behind a triangle got there through this surface, and not round its edge. */
static bool came_through(mesh_collider *self, const convex *solid, dvec3 point, dvec3 normal) {
    if (self->a->mesh->solid_below)
        return true;
    if (collider_is_spent(self))
        return false;
    self->work += RAY_WORK;
    dvec3 path = dvec3_sub(point, solid->center);
    part_hit hit;
    return part_cast_ray(self->a, vec3_from(solid->center), vec3_from(dvec3_unit_or(path, normal)),
                         (float)dvec3_length(path), &hit) &&
           dvec3_dot(dvec3_from(hit.normal), normal) > 0.8;
}

static bool near_ridge(const facet *face, dvec3 point, double side, double width) {
    for (int i = 0; i < 3; i++)
        if (facet_has_ridge(face, i, side) && facet_beyond(face, i, point) > -width)
            return true;
    return false;
}

/* With `skimming`, corners that would only clip a ridge are left out. */
static void add_corners(mesh_collider *self, const convex *solid, const facet *face, double side, bool skimming) {
    dvec3 normal = dvec3_scale(face->normal, side);
    double reach = collider_reach(self, normal);
    feature corners;
    convex_feature(solid, reversed(normal), &corners);
    for (int i = 0; i < corners.count; i++) {
        dvec3 point = corners.points[i];
        double height = side * facet_height(face, point);
        if (height > reach)
            continue;
        dvec3 shift = collider_approach(self, normal, height);
        if (skimming && near_ridge(face, dvec3_add(point, shift), side, 2 * self->shallow))
            continue;
        /* A wheel that rolls on to a triangle only grazes its rim, which a cast may miss. */
        bool rolls_on =
            self->b->round && fabs(height) < self->shallow / 4 && facet_covers(face, dvec3_add(point, self->travel));
        if ((rolls_on ||
             facet_bears(face, dvec3_add(point, shift), side, greater(0, -height), dvec3_add(solid->center, shift))) &&
            (height >= -self->shallow || came_through(self, solid, point, normal)))
            collider_add(self, point, normal, height);
    }
}

static bool on_ridge(const facet *face, dvec3 on_b, dvec3 normal, double distance, double lean) {
    dvec3 point = dvec3_add_scaled(on_b, normal, -distance);
    for (int i = 0; i < 3; i++)
        if (facet_beyond(face, i, point) > -10 * face->slack - flat_lean * fabs(distance) &&
            facet_edge_exposed(face, i, normal, lean))
            return true;
    return false;
}

/* A contact beyond the margin counts only if the part really gets there. */
static bool will_meet(const mesh_collider *self, const convex *triangle, const convex *solid) {
    double length = dvec3_length(self->travel);
    separation hit;
    return length > 0 &&
           convex_cast(triangle, solid, dvec3_scale(self->travel, 1 / length), length + self->margin, &hit);
}

static void add_on_ridges(mesh_collider *self, const facet *face, const feature_contact *all, double lean,
                          double deepest) {
    for (int i = 0; i < all->count; i++)
        if (all->separations[i] > deepest && on_ridge(face, all->points[i], all->normal, all->separations[i], lean))
            collider_add(self, all->points[i], all->normal, all->separations[i]);
}

/* The shortest way out of one triangle may lead into its neighbour, as it does near a corner. So draw the part back
 * towards its own centre, and see where it would touch on its way in. */
static void add_by_retreat(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face,
                           const separation *nearest) {
    double length = 5 * self->shallow - 10 * nearest->distance;
    dvec3 away = dvec3_unit_or(dvec3_sub(solid->center, nearest->on_b), nearest->normal);
    convex drawn = convex_shifted(solid, dvec3_scale(away, length));
    separation hit;
    if (!convex_cast(triangle, &drawn, reversed(away), length, &hit) || hit.distance == 0 ||
        (self->a->mesh->solid_below && dvec3_dot(hit.normal, face->normal) < 0))
        return;
    double distance = (hit.distance - length) * dvec3_dot(hit.normal, away);
    if (facet_admits(face, hit.on_a, hit.normal, curved_lean) && on_ridge(face, hit.on_a, hit.normal, 0, curved_lean))
        collider_add(self, dvec3_add_scaled(hit.on_a, hit.normal, distance), hit.normal, distance);
}

/* For when the nearest point is on a seam: a straight side may still lie across a ridge of this triangle. */
static void add_lying_across(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face,
                             const separation *nearest) {
    dvec3 normal = dvec3_dot(nearest->normal, face->normal) > 0 ? face->normal : reversed(face->normal);
    feature top, bottom;
    convex_feature(triangle, normal, &top);
    convex_feature(solid, reversed(normal), &bottom);
    feature_contact all;
    clip_features(&top, &bottom, normal, collider_reach(self, normal), &all);
    add_on_ridges(self, face, &all, curved_lean, 2 * lesser(nearest->distance, 0) - self->shallow);
}

static void touch_ridges(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face,
                         separation nearest) {
    double reach = collider_reach(self, nearest.normal), facing = dvec3_dot(nearest.normal, face->normal);
    if (nearest.distance > reach || (self->a->mesh->solid_below && facing < 0))
        return;
    self->work += RIDGE_WORK;
    if (nearest.distance < self->deepest.distance)
        self->deepest = nearest;
    bool nearly_level = fabs(facing) > 0.95, flat = false;
    uint32_t before = self->offered;
    if (nearly_level || facet_admits(face, nearest.on_a, nearest.normal, flat_lean)) {
        feature_contact all;
        flat = convex_contact(triangle, solid, &nearest, reach, &all);
        double lean = flat ? flat_lean : curved_lean;
        if (facet_admits(face, nearest.on_a, all.normal, lean))
            add_on_ridges(self, face, &all, lean, -1e300);
        else if (nearly_level && !flat)
            add_lying_across(self, solid, triangle, face, &nearest);
        /* A curve's point is found again from the normal, whose error may put it just off the ridge. */
        if (self->offered == before && !flat && facet_admits(face, nearest.on_a, nearest.normal, lean) &&
            on_ridge(face, nearest.on_b, nearest.normal, nearest.distance, lean))
            collider_add(self, nearest.on_b, nearest.normal, nearest.distance);
    }
    if (self->offered == before && nearest.distance < 0)
        add_by_retreat(self, solid, triangle, face, &nearest);
}

/* A curved side meets a ridge where the travel brings it there: the plane of its nearest point at the start is steeper,
 * and would throw a wheel off a small step, or stop a near miss. The contacts are then carried back to the start. */
static void add_on_impact(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face) {
    double length = dvec3_length(self->travel);
    separation hit, nearest;
    if (!convex_cast(triangle, solid, dvec3_scale(self->travel, 1 / length), length + self->shallow, &hit))
        return;
    dvec3 shift = dvec3_scale(self->travel, hit.distance / length);
    convex moved = convex_shifted(solid, shift);
    uint32_t first = self->found->count;
    if (convex_separation(triangle, &moved, self->margin, &nearest))
        touch_ridges(self, &moved, triangle, face, nearest);
    for (uint32_t i = first; i < self->found->count; i++) {
        contact_point *contact = &self->found->items[i];
        contact->point = vec3_sub(contact->point, vec3_from(shift));
        contact->separation += maxf(-vec3_dot(contact->normal, vec3_from(shift)), 0);
    }
}

static void add_ridges(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face) {
    separation nearest;
    if (!convex_separation(triangle, solid, self->margin + dvec3_length(self->travel), &nearest))
        return;
    double closed = -dvec3_dot(nearest.normal, self->travel), overlap_at_end = closed - nearest.distance;
    if (self->b->round && nearest.distance > 0 && closed > self->shallow / 4 && overlap_at_end > -self->shallow / 2)
        add_on_impact(self, solid, triangle, face);
    else if (nearest.distance <= self->margin || (overlap_at_end > -self->margin && will_meet(self, triangle, solid)))
        touch_ridges(self, solid, triangle, face, nearest);
}

typedef enum plane_test { PLANES_APART, PLANES_OVER_FACE, PLANES_GRAZING, PLANES_OTHER } plane_test;

/* Which of a polyhedron's planes the triangle stays outside of, or all but, throughout the step. Outside one, it can
 * meet only that face. Outside two, it only grazes the edge between them, as a chair's foot does the next floor tile.
 * `normal` is set to point into the face. */
static plane_test test_planes(const mesh_collider *self, const convex *triangle, dvec3 *normal) {
    const hull *solid = self->b->hull;
    dvec3 corners[3], travel = linear_apply(&self->back.axes, self->travel), first = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        corners[i] = affine_apply(&self->back, triangle->corners[i]);
    plane_test result = PLANES_OTHER;
    for (uint32_t face = 0, count = 0; face < solid->face_count; face++) {
        dvec3 out = dvec3_from(column_at(solid->normals, face));
        double lowest =
            lesser(dvec3_dot(out, corners[0]), lesser(dvec3_dot(out, corners[1]), dvec3_dot(out, corners[2])));
        double gap = lowest - solid->offsets[face] - greater(0, dvec3_dot(out, travel));
        if (gap > self->margin)
            return PLANES_APART;
        if (gap < -self->shallow)
            continue;
        if (count++ == 0) {
            first = out;
            result = PLANES_OVER_FACE;
        } else if (result != PLANES_GRAZING) {
            result = dvec3_dot(out, first) < 0.5 ? PLANES_GRAZING : PLANES_OTHER;
        }
    }
    *normal = reversed(linear_apply(&self->place.axes, first));
    return result;
}

static void add_on_face(mesh_collider *self, const convex *solid, const convex *triangle, const facet *face,
                        dvec3 normal) {
    if (!facet_admits(face, convex_support(triangle, normal), normal, flat_lean) ||
        (self->a->mesh->solid_below && dvec3_dot(normal, face->normal) < 0))
        return;
    feature top, bottom;
    convex_feature(triangle, normal, &top);
    convex_feature(solid, reversed(normal), &bottom);
    feature_contact all;
    clip_features(&top, &bottom, normal, collider_reach(self, normal), &all);
    add_on_ridges(self, face, &all, flat_lean, -1e300);
}

static void collide_triangle(mesh_collider *self, const convex *solid, const mesh_triangle *source) {
    self->visiting += TRIANGLE_WORK + (self->b->hull ? self->b->hull->edge_count / 16 : 0);
    dvec3 corner = dvec3_from(source->corners[0]), normal = dvec3_from(source->normal);
    bool one_sided = self->a->mesh->solid_below;
    double side = one_sided || dvec3_dot(normal, dvec3_sub(solid->center, corner)) >= 0 ? 1 : -1;
    normal = dvec3_scale(normal, side);
    double height = dvec3_dot(normal, dvec3_sub(convex_extreme(solid, reversed(normal)), corner));
    if (height > collider_reach(self, normal))
        return;
    convex triangle = convex_from_triangle(source->corners, NULL);
    dvec3 into = normal;
    plane_test planes = self->b->hull ? test_planes(self, &triangle, &into) : PLANES_OTHER;
    if (planes == PLANES_APART)
        return;
    facet face = facet_from(&triangle, source->bends);
    bool skimming = planes == PLANES_GRAZING || (planes == PLANES_OVER_FACE && dvec3_dot(into, normal) < 0.999);
    /* A part that reaches this far behind the plane is not resting a corner on it. */
    if (one_sided || -height < 2 * vec3_length(aabb_half(self->a->bounds)))
        add_corners(self, solid, &face, side, skimming);
    bool either_side = !one_sided && height < -self->shallow, ridged = false;
    for (int i = 0; i < 3; i++)
        ridged = ridged || facet_has_ridge(&face, i, side) || (either_side && facet_has_ridge(&face, i, -side));
    if (ridged && planes == PLANES_OVER_FACE)
        add_on_face(self, solid, &triangle, &face, into);
    else if (ridged && planes == PLANES_OTHER)
        add_ridges(self, solid, &triangle, &face);
}

/* Bounds in a's frame fit a tilted floor loosely, so triangles are also tried against its bounds in its own frame. */
static bool near_part(const mesh_collider *self, aabb own_bounds, const mesh_triangle *source) {
    mesh_triangle moved;
    for (int i = 0; i < 3; i++)
        moved.corners[i] = vec3_from(affine_apply(&self->back, dvec3_from(source->corners[i])));
    return aabb_overlaps(own_bounds, mesh_triangle_bounds(&moved));
}

/* The slab that holds the moving part, along whichever of its own axes it is thinnest on, in a's frame. */
static mesh_slab thinnest_slab(const mesh_collider *self, aabb own_bounds) {
    vec3 half = aabb_half(own_bounds);
    int axis = half.y <= half.x && half.y <= half.z ? 1 : half.x <= half.z ? 0 : 2;
    dvec3 normal = axis == 0 ? self->place.axes.x : axis == 1 ? self->place.axes.y : self->place.axes.z;
    float origin = (float)dvec3_dot(normal, self->place.origin);
    float rounding = 1e-6f * (float)(largest_magnitude(self->place.origin) + vec3_length(half));
    return (mesh_slab){vec3_from(normal), origin + vec3_at(own_bounds.min, axis) - rounding,
                       origin + vec3_at(own_bounds.max, axis) + rounding};
}

void collider_run(mesh_collider *self) {
    convex solid = convex_from_part(self->b, &self->place);
    float margin = (float)self->margin;
    aabb box = aabb_grow(aabb_sweep(convex_bounds(&solid), vec3_from(self->travel)), margin);
    vec3 own_travel = vec3_from(linear_apply(&self->back.axes, self->travel));
    aabb own_bounds = aabb_grow(aabb_sweep(self->b->bounds, own_travel), margin + 1e-5f);
    mesh_slab slab = thinnest_slab(self, own_bounds);
    mesh_walk walk;
    mesh_walk_start(&walk, self->a->mesh, box);
    for (triangle_range leaf; mesh_walk_next_in(&walk, &slab, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *source = &self->a->mesh->triangles[i];
            self->visiting++;
            if (mesh_triangle_in_slab(source, &slab) && aabb_overlaps(box, mesh_triangle_bounds(source)) &&
                near_part(self, own_bounds, source))
                collide_triangle(self, &solid, source);
        }
    /* Where a thin rim has cut across a corner, every way out may look like a seam. One of them is better than none. */
    if (self->deepest.distance < -self->shallow / 4 && collider_least_separation(self) > 0)
        collider_add(self, self->deepest.on_b, self->deepest.normal, self->deepest.distance);
}
