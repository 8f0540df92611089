/* Shape casts. Each takes a convex shape to a whole part, and a mesh goes a triangle at a time. */
#include "collide/facet.h"
#include "collide/queries/box_cast.h"
#include "collide/queries/cull.h"
#include "collide/queries/frames.h"
#include "collide/queries/query.h"

/* False if the shape stays beyond one of the triangle's edges from `enter` to `leave`. */
static bool may_cross(const facet *face, const convex *moving, dvec3 direction, double enter, double leave) {
    for (int i = 0; i < 3; i++) {
        double beyond = facet_beyond(face, i, convex_extreme(moving, reversed(face->outs[i])));
        double drift = dvec3_dot(direction, face->outs[i]);
        if (beyond + drift * (drift > 0 ? enter : leave) > face->slack)
            return false;
    }
    return true;
}

/* With no ridge to hit, a shape that comes from clear of the plane can only land on the face, under its core. */
static bool lands_elsewhere(const facet *face, const convex *moving, double side, dvec3 shift) {
    if (facet_has_ridge(face, 0, side) || facet_has_ridge(face, 1, side) || facet_has_ridge(face, 2, side))
        return false;
    for (int i = 0; i < 3; i++)
        if (facet_beyond(face, i, dvec3_add(convex_support(moving, reversed(face->outs[i])), shift)) >
            0.05 * moving->size)
            return true;
    return false;
}

static bool cast_at_triangle(const mesh_triangle *triangle, const convex *moving, dvec3 direction, double reach,
                             separation *hit) {
    dvec3 corner = dvec3_from(triangle->corners[0]), normal = dvec3_from(triangle->normal);
    normal = dvec3_dot(normal, dvec3_sub(moving->center, corner)) < 0 ? reversed(normal) : normal;
    dvec3 lowest = convex_extreme(moving, reversed(normal));
    double height = dvec3_dot(normal, dvec3_sub(lowest, corner)), closing = -dvec3_dot(normal, direction);
    double rounding = 2e-7 * largest_magnitude(dvec3_sub(lowest, corner)); /* of the stored normal */
    if (height - rounding > greater(closing, 0) * reach)
        return false;
    /* A shape that slides on a plane, or leaves it, meets nothing in that plane but a rim. */
    const float *bends = triangle->bends;
    if (closing <= 0 && (height > -1e-5 || (bends[0] == 0 && bends[1] == 0 && bends[2] == 0)))
        return false;
    convex target = convex_from_triangle(triangle->corners, NULL);
    facet face = facet_from(&target, bends);
    double enter = height > rounding ? (height - rounding) / closing : 0;
    if (height > 0 && closing > 1e-2) {
        double distance = -facet_height(&face, lowest) / dvec3_dot(face.normal, direction);
        dvec3 landing = dvec3_add_scaled(lowest, direction, distance);
        if (distance >= 0 && distance <= reach && facet_covers(&face, landing)) {
            *hit = (separation){distance, normal, landing, landing};
            return true;
        }
        if (closing > 0.1 &&
            lands_elsewhere(&face, moving, dvec3_dot(normal, face.normal), dvec3_scale(direction, distance)))
            return false;
    }
    if (!may_cross(&face, moving, direction, enter, reach) || !convex_cast(&target, moving, direction, reach, hit))
        return false;
    /* One that starts sunk into the surface does not catch on its seams. */
    if (height > 0 || facet_admits(&face, hit->on_a, hit->normal, 5e-3))
        return true;
    hit->normal = normal;
    return hit->distance == 0 && closing > 1e-4 && -height < moving->size;
}

/* Sweeps the shape's bounds against a box. That settles most misses, and every hit that lands on a face. */
static verdict cast_at_box_faces(vec3 half, const convex *moving, dvec3 direction, double reach, separation *hit) {
    double enter = 0, leave = reach;
    const double steps[3] = {direction.x, direction.y, direction.z};
    for (int axis = 0; axis < 3; axis++) {
        double sign = steps[axis] > 0 ? -1 : 1, closing = greater(fabs(steps[axis]), 1e-30);
        dvec3 normal = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
        dvec3 leading = convex_extreme(moving, reversed(normal));
        double gap = dvec3_dot(normal, leading) - vec3_at(half, axis);
        double through = dvec3_dot(normal, convex_extreme(moving, normal)) + vec3_at(half, axis);
        leave = lesser(leave, through / closing);
        if (gap > enter * closing) {
            enter = gap / closing;
            *hit = (separation){closing > 1e-3 ? enter : 0, normal, leading, leading};
        }
    }
    if (enter > leave)
        return VERDICT_MISS;
    if (enter == 0 || hit->distance == 0)
        return VERDICT_OPEN;
    dvec3 p = hit->on_a = hit->on_b = dvec3_add_scaled(hit->on_a, direction, enter);
    bool on_face = greater(fabs(p.x) - half.x, greater(fabs(p.y) - half.y, fabs(p.z) - half.z)) <= 1e-9;
    return on_face ? VERDICT_HIT : VERDICT_OPEN;
}

static bool cast_at_mesh(const mesh *target, const convex *moving, dvec3 direction, double reach, separation *hit) {
    mesh_sweep sweep;
    mesh_sweep_start(&sweep, target, convex_bounds(moving), vec3_from(direction));
    triangle_range leaf;
    if (!mesh_sweep_next(&sweep, (float)reach, &leaf))
        return false;
    cull_box around = cull_box_around(moving, direction);
    bool found = false;
    do {
        quad entries = quad_splat(0);
        for (unsigned left = cull_by_box(target, leaf, &around, (float)reach, &entries); left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            separation trial;
            if (entries[lane] > reach ||
                !cast_at_triangle(&target->triangles[leaf.first + (uint32_t)lane], moving, direction, reach, &trial) ||
                (found && trial.distance >= reach))
                continue;
            *hit = trial;
            reach = trial.distance;
            found = true;
        }
    } while (mesh_sweep_next(&sweep, (float)reach, &leaf));
    return found;
}

static bool cast_at_part(const shape_part *target, const convex *moving, dvec3 direction, double reach,
                         separation *hit) {
    if (target->mesh)
        return cast_at_mesh(target->mesh, moving, direction, reach, hit);
    verdict quick =
        target->kind == PART_BOX ? cast_at_box_faces(target->half, moving, direction, reach, hit) : VERDICT_OPEN;
    if (quick != VERDICT_OPEN)
        return quick == VERDICT_HIT;
    convex solid = convex_in_place(target);
    if (target->hull && moving->part && moving->part->kind == PART_BOX)
        quick = box_cast_at_hull(&solid, moving, direction, reach, hit);
    return quick == VERDICT_OPEN ? convex_cast(&solid, moving, direction, reach, hit) : quick == VERDICT_HIT;
}

static bool cast_mesh_at_mesh(const shape_part *target, const mesh *moving, transform from, dvec3 direction,
                              double reach, separation *hit) {
    affine_map place = affine_from_transform(from);
    mesh_sweep sweep;
    vec3 backwards = vec3_from(linear_apply_transposed(&place.axes, reversed(direction)));
    mesh_sweep_start(&sweep, moving, bounds_seen_from(target, from), backwards);
    bool found = false;
    for (triangle_range leaf; mesh_sweep_next(&sweep, (float)reach, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            convex triangle = convex_from_triangle(moving->triangles[i].corners, &place);
            if (cast_at_part(target, &triangle, direction, reach, hit)) {
                reach = hit->distance;
                found = true;
            }
        }
    return found;
}

static bool cast_mesh_at_convex(const shape_part *target, const shape_part *moving, const affine_map *place,
                                dvec3 direction, double reach, separation *hit) {
    affine_map back = rigid_inverse(place);
    convex solid = convex_from_part(target, &back);
    if (!cast_at_part(moving, &solid, linear_apply(&back.axes, reversed(direction)), reach, hit))
        return false;
    *hit = exchanged(*hit, place);
    hit->on_a = dvec3_add_scaled(hit->on_a, direction, hit->distance);
    return true;
}

bool part_cast_part(const shape_part *target, const shape_part *moving, transform from, vec3 direction, float reach,
                    part_hit *hit) {
    affine_map place = affine_from_transform(from);
    dvec3 along = dvec3_from(direction);
    double limit = minf(reach, 1e15f);
    separation result;
    result.distance = 0;
    bool found = false;
    if (!moving->mesh) {
        convex solid = convex_from_part(moving, &place);
        found = cast_at_part(target, &solid, along, limit, &result);
    } else if (target->mesh) {
        found = cast_mesh_at_mesh(target, moving->mesh, from, along, limit, &result);
    } else {
        found = cast_mesh_at_convex(target, moving, &place, along, limit, &result);
    }
    if (found)
        *hit = (part_hit){(float)result.distance, vec3_from(result.on_a), vec3_from(result.normal)};
    return found;
}
