/* Awkward props of about 1 m, and measures of their overlap. */
#ifndef SHOVE_TESTS_PHYSICS_NATIVE_PROPS_H
#define SHOVE_TESTS_PHYSICS_NATIVE_PROPS_H

#include "support/scene.h"

#include <stdlib.h>

/* The first few are the sample shapes. From the table on, all are concave. */
enum { PROP_PLANK = SHOVE_MESH + 1, PROP_TABLE, PROP_CUT_CUP, PROP_MESH_CUP, PROP_CAGE, PROP_KINDS };

static inline const char *prop_name(int kind) {
    static const char *const names[] = {"plank", "table", "cut cup", "mesh cup", "cage"};
    return kind < PROP_PLANK ? SHAPE_NAMES[kind] : names[kind - PROP_PLANK];
}

static inline const shove_shape *cut(shove_world *world, const shove_shape *whole, const shove_shape *cutter,
                                     dvec3 at) {
    const shove_shape *left = NULL;
    assert_ok(shove_combine_shapes(world, SHOVE_SUBTRACT, whole, &SHOVE_PART(.shape = cutter, .position = at), &left));
    return left;
}

static inline const shove_shape *cut_cup(shove_world *world) {
    return cut(world, shove_box(world, 1, 1, 1), shove_box(world, 0.8, 1, 0.8), (dvec3){0, 0.1, 0});
}

static inline const shove_shape *as_mesh(shove_world *world, const shove_shape *shape) {
    const shove_skin *skin = shove_shape_surface(world, shape, 12);
    uint32_t *corners = calloc(3 * skin->triangle_count, sizeof *corners);
    assert_non_null(corners);
    for (size_t i = 0; i < 3 * skin->triangle_count; i++)
        corners[i] = skin->triangles[i / 3].corners[i % 3];
    shape = shove_mesh(world, skin->points, skin->point_count, corners, skin->triangle_count);
    free(corners);
    shove_skin_release(skin);
    return shape;
}

static inline const shove_shape *table(shove_world *world) {
    shove_part_def parts[5] = {SHOVE_PART(.shape = shove_box(world, 1.2, 0.06, 0.8), .position = {0, 0.33, 0})};
    for (int i = 0; i < 4; i++)
        parts[1 + i] = SHOVE_PART(.shape = shove_box(world, 0.08, 0.7, 0.08),
                                  .position = {i & 1 ? 0.5 : -0.5, -0.05, i & 2 ? 0.3 : -0.3});
    return shove_compound(world, parts, COUNT(parts));
}

/* A cube's edges, each of three bars: enough parts for a tree. */
static inline const shove_shape *cage(shove_world *world) {
    shove_part_def parts[36];
    for (int i = 0; i < 36; i++) {
        int axis = i / 12, along = i / 4 % 3 - 1;
        double at[3], size[3] = {0.1, 0.1, 0.1};
        size[axis] = 0.3;
        at[axis] = 0.3 * along;
        at[(axis + 1) % 3] = i & 1 ? 0.45 : -0.45;
        at[(axis + 2) % 3] = i & 2 ? 0.45 : -0.45;
        parts[i] = SHOVE_PART(.shape = shove_box(world, size[0], size[1], size[2]), .position = {at[0], at[1], at[2]});
    }
    return shove_compound(world, parts, COUNT(parts));
}

static inline const shove_shape *prop_shape(shove_world *world, int kind) {
    switch (kind) {
    case PROP_PLANK:
        return shove_box(world, 2, 0.05, 0.3);
    case PROP_TABLE:
        return table(world);
    case PROP_CUT_CUP:
        return cut_cup(world);
    case PROP_MESH_CUP:
        return as_mesh(world, cut_cup(world));
    case PROP_CAGE:
        return cage(world);
    default:
        return sample_shape(world, (shove_shape_type)kind, 1);
    }
}

static inline double lowest_point(shove_world *world, shove_id id) {
    shove_pose pose;
    const shove_skin *skin = shove_shape_surface(world, shove_collider(world, id, &pose), 16);
    double lowest = INFINITY;
    for (size_t i = 0; i < skin->point_count; i++)
        lowest = fmin(lowest, pose_point(pose, skin->points[i]).y);
    shove_skin_release(skin);
    return lowest;
}

/* How deep any of the object's parts is in another object's, by the world's query. */
static inline double deepest_overlap(shove_world *world, shove_id id) {
    shove_pose pose;
    const shove_shape *shape = shove_collider(world, id, &pose);
    shove_hit hits[16];
    size_t count = 0;
    assert_ok(shove_overlap(world, shape, pose, &SHOVE_FILTER(.ignore = id), hits, COUNT(hits), &count));
    double deepest = 0;
    for (size_t i = 0; i < count && i < COUNT(hits); i++)
        deepest = fmax(deepest, hits[i].distance);
    return deepest;
}

#endif
