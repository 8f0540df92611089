/* Overlaps with the inside of a closed mesh. Where two surfaces do not cross, any point of one tells whether it is
 * within the other. */
#include "geometry/mesh/inside.h"
#include "collide/queries/query.h"

/* A mesh may be in several pieces, so more than one of its points is tried. */
enum { MESH_SAMPLES = 8 };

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
    for (int way = 0; way < 6; way++) {
        int axis = way / 2;
        vec3 out = vec3_scale((vec3){axis == 0, axis == 1, axis == 2}, way % 2 ? -1 : 1);
        float behind = vec3_dot(out, vec3_sub(point, way % 2 ? box.max : box.min));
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
