#include "shove/backend_shapes.h"

#include "collide/gjk/convex.h"
#include "collide/queries/query.h"

static shove_pose frame_of(const shape_part *part) {
    return (shove_pose){dvec3_from(part->frame.position), dquat_unit(dquat_from(part->frame.rotation))};
}

uint32_t shove_part_count(const shove_shape *shape) { return shape_part_count(shape); }

shove_part_info shove_part_describe(const shove_shape *shape, uint32_t part) {
    static const shove_part_kind kinds[] = {[PART_CAPSULE] = SHOVE_PART_CAPSULE,
                                            [PART_BOX] = SHOVE_PART_BOX,
                                            [PART_HULL] = SHOVE_PART_HULL,
                                            [PART_ROUND] = SHOVE_PART_ROUND,
                                            [PART_MESH] = SHOVE_PART_MESH};
    const shape_part *it = &shape_parts(shape)[part];
    shove_part_info info = {kinds[it->kind],      frame_of(it), dvec3_from(it->bounds.min), dvec3_from(it->bounds.max),
                            dvec3_from(it->half), it->radius};
    if (it->kind == PART_BOX || it->kind == PART_HULL) {
        info.vertex_count = it->hull->vertex_count;
        info.face_count = it->hull->face_count;
    } else if (it->kind == PART_MESH) {
        info.triangle_count = it->mesh->triangle_count;
        info.solid_below = it->mesh->solid_below;
    }
    return info;
}

shove_vec3 shove_part_vertex(const shove_shape *shape, uint32_t part, uint32_t vertex) {
    return dvec3_from(column_at(shape_parts(shape)[part].hull->vertices, vertex));
}

size_t shove_part_face(const shove_shape *shape, uint32_t part, uint32_t face, uint32_t *vertices, size_t capacity) {
    const hull *solid = shape_parts(shape)[part].hull;
    size_t first = solid->face_start[face], count = solid->face_start[face + 1] - first;
    for (size_t i = 0; i < count && i < capacity; i++)
        vertices[i] = solid->face_vertices[first + i];
    return count;
}

void shove_part_triangle(const shove_shape *shape, uint32_t part, uint32_t triangle, shove_vec3 corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = dvec3_from(shape_parts(shape)[part].mesh->triangles[triangle].corners[i]);
}

shove_vec3 shove_part_support(const shove_shape *shape, uint32_t part, shove_vec3 direction) {
    affine_map in_place = affine_from_transform(TRANSFORM_IDENTITY);
    convex solid = convex_from_part(&shape_parts(shape)[part], &in_place);
    return convex_extreme(&solid, direction);
}

static shove_body_hit hit_in_world(uint32_t part, shove_pose frame, const part_hit *hit) {
    return (shove_body_hit){0, part, hit->distance, pose_point(frame, dvec3_from(hit->point)),
                            dquat_rotate(frame.rotation, dvec3_from(hit->normal))};
}

bool shove_part_cast(const shove_shape *shape, uint32_t part, const shove_pose *pose, const shove_shape *moving,
                     const shove_pose *from, shove_vec3 direction, double reach, shove_body_hit *hit) {
    const shape_part *target = &shape_parts(shape)[part];
    shove_pose frame = pose_mul(*pose, frame_of(target));
    transform start = transform_from(pose_relative(frame, *from), (dvec3){0, 0, 0});
    vec3 heading = vec3_from(dquat_unrotate(frame.rotation, direction));
    part_hit nearest = {.distance = (float)lesser(reach, 1e30)}, found;
    bool any = !moving && part_cast_ray(target, start.position, heading, nearest.distance, &nearest);
    for (uint32_t i = 0; moving && i < shape_part_count(moving); i++) {
        const shape_part *piece = &shape_parts(moving)[i];
        if (part_cast_part(target, piece, transform_mul(start, piece->frame), heading, nearest.distance, &found)) {
            nearest = found;
            any = true;
        }
    }
    if (any)
        *hit = hit_in_world(part, frame, &nearest);
    return any;
}

bool shove_part_overlap(const shove_shape *shape, uint32_t part, const shove_pose *pose, const shove_shape *other,
                        const shove_pose *other_pose, shove_body_hit *hit) {
    const shape_part *target = &shape_parts(shape)[part];
    shove_pose frame = pose_mul(*pose, frame_of(target));
    transform place = transform_from(pose_relative(frame, *other_pose), (dvec3){0, 0, 0});
    bool any = false;
    for (uint32_t i = 0; i < shape_part_count(other); i++) {
        const shape_part *piece = &shape_parts(other)[i];
        part_hit found;
        if (part_overlap(target, piece, transform_mul(place, piece->frame), &found) &&
            (!any || found.distance > hit->distance)) {
            *hit = hit_in_world(part, frame, &found);
            any = true;
        }
    }
    return any;
}
