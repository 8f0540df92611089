/* ODE collides spheres, capsules and boxes. It has no cones, tapered solids or two-sided meshes, and gives hulls and
 * cylinders one point, on which they cannot rest. Nor does it find contacts across a gap, which a thin part needs, or
 * points on a known surface, which mending a seam does. Those pairs go to Shove's collision layer. */
#include "physics/ode/contacts/narrow.h"

#include "collide/general/general.h"
#include "collide/pieces/pieces.h"
#include "collide/queries/query.h"
#include "physics/ode/bodies/geoms.h"
#include "physics/ode/contacts/seams.h"

enum { CONVEX_POINTS = 4, MESH_PATCHES = MOST_POINTS / PATCH_POINTS };

static uint32_t take_patch(const ode_part *a, const patch *found, ode_contact *points) {
    dvec3 normal = dvec3_unit_or(dquat_rotate(a->frame.rotation, dvec3_from(found->normal)), (dvec3){0, 1, 0});
    for (uint32_t i = 0; i < found->count; i++)
        points[i] = (ode_contact){pose_point(a->frame, dvec3_from(found->points[i])), normal, -found->separations[i]};
    return found->count;
}

static uint32_t collide_in_ode(ode_backend *self, ode_part *a, ode_part *b, ode_contact *points) {
    dContactGeom found[CONVEX_POINTS];
    int count = dCollide(ode_geom(self, a), ode_geom(self, b), CONVEX_POINTS, found, sizeof *found);
    uint32_t kept = 0;
    for (int i = 0; i < count; i++) {
        ode_contact point = {from_ode(found[i].pos), reversed(from_ode(found[i].normal)), found[i].depth};
        if (!(fabs(squared_length(point.normal) - 1) < 1e-3) || !isfinite(squared_length(point.point) + point.depth))
            continue;
        points[kept++] = point;
    }
    return kept;
}

/* Of b in a's frame, over the step, at the smaller body. */
static vec3 travel_of(const ode_backend *self, const ode_part *a, const ode_part *b) {
    const ode_body *body_a = body_of(self, a), *body_b = body_of(self, b);
    dvec3 middle = (body_a->reach < body_b->reach ? body_a : body_b)->center;
    dvec3 velocity = dvec3_sub(point_velocity(body_b, middle), point_velocity(body_a, middle));
    return vec3_from(dquat_unrotate(a->frame.rotation, dvec3_scale(velocity, self->seconds)));
}

static uint32_t collide_convex_parts(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points) {
    const shape_part *first = a->shape, *second = b->shape;
    transform pose = seen_from(a->frame, b->frame);
    float margin = maxf(margin_of(first), margin_of(second));
    if (is_free(body_of(self, a)) && is_free(body_of(self, b))) /* spares a coin all but its neighbours in a stack */
        margin = minf(margin, first->core_radius + second->core_radius);
    convex_pair pair = {pose.position, pose.rotation, margin, first->half, first->radius, second->half, second->radius};
    patch found;
    self->kernels->collide_pairs(convex_route_for(first->kind, second->kind), &pair, &first, &second, 1, &found);
    if (a->among_static || b->among_static)
        ode_mend_patch(self, a, b, pose, travel_of(self, a, b), &found);
    return take_patch(a, &found, points);
}

static bool is_dynamic(const ode_backend *self, const ode_part *part) {
    return body_of(self, part)->def.motion == SHOVE_MOTION_DYNAMIC;
}

/* Into `self->points`. False when out of memory. */
static bool find_mesh_points(ode_backend *self, const piece_pair *pieces) {
    const mesh_pair *pair = pieces->b;
    uint64_t work = 0;
    self->points.count = 0;
    if (has_dynamic_mesh(pieces))
        return collide_pieces(pieces, &self->points, &work);
    if (pair->convex->kind < PART_ROUND)
        return self->kernels->collide_mesh(pair, &self->points);
    return collide_mesh_general(pieces->a, pair->convex, pair->pose, pair->travel, pair->margin, self->allocator,
                                &self->points, &work);
}

static uint32_t collide_with_mesh(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points) {
    transform pose = seen_from(a->frame, b->frame);
    mesh_pair pair = {a->shape->mesh, b->shape, pose, .margin = margin_of(b->shape), self->allocator, &self->triangles};
    piece_pair pieces = {self->kernels, a->shape, is_dynamic(self, a), is_dynamic(self, b), &pair};
    if (has_dynamic_mesh(&pieces)) { /* its walls may be thin */
        pair.travel = travel_of(self, a, b);
        pair.margin = CONTACT_MARGIN;
    }
    if (!find_mesh_points(self, &pieces)) {
        self->out_of_memory = true;
        return 0;
    }
    contact_points *found = &self->points;
    if (a->among_static || b->among_static)
        ode_mend_points(self, a, b, pose, travel_of(self, a, b), found);
    patch patches[MESH_PATCHES];
    uint32_t made = has_dynamic_mesh(&pieces)
                        ? pieces_cluster(found->items, found->count, &pair, patches, MESH_PATCHES)
                        : patch_cluster(found->items, found->count, b->shape->radius, patches, MESH_PATCHES);
    uint32_t count = 0;
    for (uint32_t i = 0; i < made; i++)
        count += take_patch(a, &patches[i], points + count);
    return count;
}

/* ODE gives such a capsule one point, at one end and then at the other, so that it rocks and sinks. */
static bool lies_on_box(const ode_part *a, const ode_part *b, const ode_contact *point) {
    return a->shape->kind == PART_BOX && b->shape->kind == PART_CAPSULE && b->shape->half.y > 0 &&
           2 * b->shape->half.y * fabs(dquat_unrotate(b->frame.rotation, point->normal).y) < point->depth;
}

static bool is_stuck(const ode_backend *self, const ode_part *part) {
    return body_of(self, part)->clamped > 1 && body_of(self, part)->clamped_in + 1 == self->step;
}

/* A body whose motion is clamped again and again may be stopped where the kernels, wary of seams, give no contact. */
static uint32_t add_deepest(const ode_part *a, const ode_part *b, ode_contact *points, uint32_t count) {
    part_hit hit;
    if (!part_overlap(a->shape, b->shape, seen_from(a->frame, b->frame), &hit))
        return count;
    for (uint32_t i = 0; i < count; i++)
        if (points[i].depth > 0.99 * hit.distance)
            return count;
    count -= count == MOST_POINTS;
    points[count] = (ode_contact){pose_point(a->frame, dvec3_from(hit.point)),
                                  dquat_rotate(a->frame.rotation, dvec3_from(hit.normal)), hit.distance};
    return count + 1;
}

uint32_t ode_collide(ode_backend *self, ode_part *a, ode_part *b, ode_contact *points) {
    bool swapped = a->shape->kind < b->shape->kind;
    ode_part *first = swapped ? b : a, *second = swapped ? a : b;
    bool in_ode = ode_has_shape(first->shape) && ode_has_shape(second->shape) && !self->pair_asserted &&
                  !may_have_seams(self, a, b) && !may_have_seams(self, b, a);
    uint32_t count = in_ode ? collide_in_ode(self, first, second, points) : 0;
    if (!in_ode || (count == 1 && lies_on_box(first, second, points)))
        count = (first->shape->mesh ? collide_with_mesh : collide_convex_parts)(self, first, second, points);
    if (is_stuck(self, a) || is_stuck(self, b))
        count = add_deepest(first, second, points, count);
    for (uint32_t i = 0; swapped && i < count; i++)
        points[i].normal = reversed(points[i].normal);
    return count;
}

static bool is_filled(const ode_backend *self, const ode_part *part) {
    return part_is_filled(part->shape, part->surface.sensor, body_of(self, part)->def.motion != SHOVE_MOTION_STATIC);
}

bool ode_parts_overlap(const ode_backend *self, const ode_part *a, const ode_part *b) {
    part_hit hit;
    return part_overlap_filled(a->shape, is_filled(self, a), b->shape, is_filled(self, b),
                               seen_from(a->frame, b->frame), &hit);
}

bool ode_runs_into(const ode_part *part, const ode_part *other, dvec3 travel) {
    float length = (float)dvec3_length(travel);
    vec3 direction = vec3_from(dvec3_unit_or(dquat_unrotate(other->frame.rotation, travel), (dvec3){1, 0, 0}));
    part_hit hit;
    return length > 0 &&
           part_cast_part(other->shape, part->shape, seen_from(other->frame, part->frame), direction, length, &hit) &&
           hit.distance > 0 && (hit.distance - length) * vec3_dot(direction, hit.normal) > SURFACE_LAYER;
}
