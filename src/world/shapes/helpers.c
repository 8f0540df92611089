/* Short ways to make the common shapes. */
#include "shove/shapes.h"

const shove_shape *shove_sphere(shove_world *world, double radius) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_SPHERE, .radius = radius));
}

const shove_shape *shove_capsule(shove_world *world, double radius, double height) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_CAPSULE, .radius = radius, .height = height));
}

const shove_shape *shove_box(shove_world *world, double x, double y, double z) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_BOX, .size = {x, y, z}));
}

const shove_shape *shove_wedge(shove_world *world, double x, double y, double z) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_WEDGE, .size = {x, y, z}));
}

const shove_shape *shove_cylinder(shove_world *world, double radius, double height) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_CYLINDER, .radius = radius, .height = height));
}

const shove_shape *shove_cone(shove_world *world, double radius, double height) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_CONE, .radius = radius, .height = height));
}

const shove_shape *shove_hull(shove_world *world, const shove_vec3 *points, size_t point_count) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HULL, .points = points, .point_count = point_count));
}

const shove_shape *shove_mesh(shove_world *world, const shove_vec3 *points, size_t point_count,
                              const uint32_t *triangles, size_t triangle_count) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_MESH, .points = points, .point_count = point_count,
                                                  .triangles = triangles, .triangle_count = triangle_count));
}

const shove_shape *shove_compound(shove_world *world, const shove_part_def *parts, size_t part_count) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_COMPOUND, .parts = parts, .part_count = part_count));
}
