/* Overlaps, by GJK and EPA. A mesh goes a triangle at a time. Where two surfaces do not cross, any point of one tells
 * whether it is within the other. */
#include "collide/queries/frames.h"
#include "collide/queries/query.h"
#include "geometry/mesh/inside.h"
#include "geometry/mesh/tree.h"

/* A mesh may be in several pieces, so more than one of its points is tried. */
enum { MESH_SAMPLES = 8 };

static bool straddles_plane(const mesh_triangle *triangle, const convex *other, double depth) {
    dvec3 corner = dvec3_from(triangle->corners[0]), normal = dvec3_from(triangle->normal);
    normal = dvec3_dot(normal, dvec3_sub(other->center, corner)) < 0 ? reversed(normal) : normal;
    dvec3 offset = dvec3_sub(convex_extreme(other, reversed(normal)), corner);
    return dvec3_dot(normal, offset) < 2e-7 * largest_magnitude(offset) - depth;
}

static void keep_deeper(const convex *a, const convex *b, separation *deepest) {
    separation trial;
    if (convex_separation(a, b, 0, &trial) && trial.distance < deepest->distance)
        *deepest = trial;
}

static void overlap_part(const shape_part *target, const convex *other, separation *deepest) {
    if (!target->mesh) {
        convex solid = convex_in_place(target);
        keep_deeper(&solid, other, deepest);
        return;
    }
    aabb box = convex_bounds(other);
    mesh_walk walk;
    mesh_walk_start(&walk, target->mesh, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *triangle = &target->mesh->triangles[i];
            if (!aabb_overlaps(box, mesh_triangle_bounds(triangle)) ||
                !straddles_plane(triangle, other, -deepest->distance))
                continue;
            convex solid = convex_from_triangle(triangle->corners, NULL);
            keep_deeper(&solid, other, deepest);
        }
}

bool part_overlap(const shape_part *target, const shape_part *other, transform pose, part_hit *hit) {
    affine_map place = affine_from_transform(pose);
    separation deepest = {.distance = 0};
    if (!other->mesh) {
        convex solid = convex_from_part(other, &place);
        overlap_part(target, &solid, &deepest);
    } else if (!target->mesh) {
        affine_map back = rigid_inverse(&place);
        convex solid = convex_from_part(target, &back);
        overlap_part(other, &solid, &deepest);
        deepest = exchanged(deepest, &place);
    } else {
        mesh_walk walk;
        mesh_walk_start(&walk, other->mesh, bounds_seen_from(target, pose));
        for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
            for (uint32_t i = leaf.first; i < leaf.end; i++) {
                convex triangle = convex_from_triangle(other->mesh->triangles[i].corners, &place);
                overlap_part(target, &triangle, &deepest);
            }
    }
    if (deepest.distance >= 0)
        return false;
    *hit = (part_hit){(float)-deepest.distance, vec3_from(deepest.on_a), vec3_from(deepest.normal)};
    return true;
}

static bool find_enclosed(const shape_part *outer, const shape_part *inner, transform pose, vec3 *point) {
    uint32_t triangles = inner->mesh ? inner->mesh->triangle_count : 1;
    for (uint32_t i = 0; i < triangles; i += 1 + triangles / MESH_SAMPLES) {
        *point = transform_point(pose, inner->mesh ? inner->mesh->triangles[i].corners[0] : inner->core);
        if (part_encloses(outer, *point))
            return true;
    }
    return false;
}

/* In the outer part's frame. */
static bool is_within(const shape_part *outer, const shape_part *inner, transform pose, part_hit *hit) {
    vec3 point;
    if (!outer->mesh || !outer->mesh->closed || !find_enclosed(outer, inner, pose, &point))
        return false;
    aabb box = aabb_transform(inner->bounds, pose);
    *hit = (part_hit){2 * vec3_length(aabb_half(outer->bounds)), point, {0, 1, 0}};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        vec3 out = vec3_scale((vec3){axis == 0, axis == 1, axis == 2}, side % 2 ? -1 : 1);
        float behind = vec3_dot(out, vec3_sub(point, side % 2 ? box.max : box.min));
        part_hit wall;
        if (part_cast_ray(outer, point, out, hit->distance, &wall) && wall.distance + behind < hit->distance)
            *hit = (part_hit){wall.distance + behind, wall.point, out};
    }
    return true;
}

bool part_overlap_filled(const shape_part *target, bool target_filled, const shape_part *other, bool other_filled,
                         transform pose, part_hit *hit) {
    if (part_overlap(target, other, pose, hit) || (target_filled && is_within(target, other, pose, hit)))
        return true;
    if (!other_filled || !is_within(other, target, transform_relative(pose, TRANSFORM_IDENTITY), hit))
        return false;
    vec3 normal = quat_rotate(pose.rotation, vec3_neg(hit->normal));
    *hit = (part_hit){hit->distance, vec3_add_scaled(transform_point(pose, hit->point), normal, hit->distance), normal};
    return true;
}
