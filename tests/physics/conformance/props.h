/* Thin and awkward props, with the points by which to tell how low they lie, and floors to drop them on. */
#ifndef SHOVE_TESTS_CONFORMANCE_PROPS_H
#define SHOVE_TESTS_CONFORMANCE_PROPS_H

#include "physics/conformance/suite.h"

typedef enum prop_kind { BOARD, SHEET, COIN, DISC, ROD, PEA, DRUM, SLAT, TABLE, MESH_BOARD, PROP_KINDS } prop_kind;
typedef enum floor_kind { OPEN_MESH, FINE_MESH, CLOSED_MESH, HEIGHTFIELD, THIN_BOX, TILES, FLOOR_KINDS } floor_kind;

enum { RIM_POINTS = 32, MOST_PROP_POINTS = 2 * RIM_POINTS, GRID_CELLS = 60 };
#define FLOOR_SIDE 120.0

/* Its convex hull is that of the points, grown by the radius. */
typedef struct prop {
    const shove_shape *shape;
    shove_vec3 points[MOST_PROP_POINTS];
    int count;
    double radius, reach;
} prop;

static const uint32_t BOX_FACES[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

static uint32_t random_state = 1;

static inline double uniform(double low, double high) {
    random_state = random_state * 1664525u + 1013904223u;
    return low + (high - low) * (random_state >> 8) / 16777216.0;
}

static inline shove_vec3 any_vector(double most) {
    double x = uniform(-most, most), y = uniform(-most, most);
    return (shove_vec3){x, y, uniform(-most, most)};
}

static inline shove_quat any_rotation(void) {
    shove_vec3 axis = dvec3_unit_or(any_vector(1), (shove_vec3){0, 1, 0});
    return turn_about(axis.x, axis.y, axis.z, uniform(0, HALF_TURN));
}

static inline const shove_shape *add_box(shove_world *world, prop *it, shove_vec3 size, shove_vec3 at) {
    for (int i = 0; i < 8; i++)
        it->points[it->count++] = dvec3_add_scaled(
            at, (shove_vec3){i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y, i & 4 ? size.z : -size.z}, 0.5);
    return shove_box(world, size.x, size.y, size.z);
}

static inline const shove_shape *add_cylinder(shove_world *world, prop *it, double radius, double height) {
    for (int i = 0; i < 2 * RIM_POINTS; i++) {
        double angle = 2 * HALF_TURN * (i % RIM_POINTS) / RIM_POINTS;
        it->points[it->count++] =
            (shove_vec3){radius * cos(angle), i < RIM_POINTS ? height / 2 : -height / 2, radius * sin(angle)};
    }
    return shove_cylinder(world, radius, height);
}

/* A box with its edges cut back by 3 mm. */
static inline const shove_shape *add_slat(shove_world *world, prop *it) {
    add_box(world, it, (shove_vec3){1, 0.010, 0.094}, (shove_vec3){0});
    add_box(world, it, (shove_vec3){0.994, 0.016, 0.094}, (shove_vec3){0});
    add_box(world, it, (shove_vec3){0.994, 0.010, 0.1}, (shove_vec3){0});
    return shove_hull(world, it->points, (size_t)it->count);
}

static inline const shove_shape *add_table(shove_world *world, prop *it) {
    shove_part_def parts[5];
    for (int i = 0; i < 5; i++) {
        shove_vec3 at = i == 4 ? (shove_vec3){0, 0.3, 0} : (shove_vec3){i & 1 ? 0.45 : -0.45, 0, i & 2 ? 0.25 : -0.25};
        shove_vec3 size = i == 4 ? (shove_vec3){1, 0.02, 0.6} : (shove_vec3){0.03, 0.6, 0.03};
        parts[i] = SHOVE_PART(.shape = add_box(world, it, size, at), .position = at);
    }
    return shove_compound(world, parts, 5);
}

static inline const shove_shape *add_shape(shove_world *world, prop *it, prop_kind kind) {
    switch (kind) {
    case BOARD:
        return add_box(world, it, (shove_vec3){1, 0.02, 0.2}, (shove_vec3){0});
    case SHEET:
        return add_box(world, it, (shove_vec3){1, 0.004, 1}, (shove_vec3){0});
    case COIN:
        return add_cylinder(world, it, 0.012, 0.002);
    case DISC:
        return add_cylinder(world, it, 0.3, 0.01);
    case DRUM:
        return add_cylinder(world, it, 0.3, 0.9);
    case ROD:
        *it = (prop){.points = {{0, 0.5, 0}, {0, -0.5, 0}}, .count = 2, .radius = 0.005};
        return shove_capsule(world, it->radius, 1);
    case PEA:
        *it = (prop){.count = 1, .radius = 0.004};
        return shove_sphere(world, it->radius);
    case SLAT:
        return add_slat(world, it);
    case TABLE:
        return add_table(world, it);
    default:
        add_box(world, it, (shove_vec3){1, 0.02, 0.2}, (shove_vec3){0});
        return shove_mesh(world, it->points, 8, BOX_FACES, 12);
    }
}

static inline prop make_prop(shove_world *world, prop_kind kind) {
    prop it = {0};
    const shove_shape *shape = add_shape(world, &it, kind);
    assert_non_null(shape);
    it.shape = shape;
    for (int i = 0; i < it.count; i++)
        it.reach = fmax(it.reach, dvec3_length(it.points[i]) + it.radius);
    return it;
}

static inline double lowest_of(shove_world *world, shove_id id, const prop *it) {
    double lowest = 1e300;
    for (int i = 0; i < it->count; i++)
        lowest = fmin(lowest, dquat_rotate(shove_rotation(world, id), it->points[i]).y);
    return height_of(world, id) + lowest - it->radius;
}

/* A level square of `cells` by `cells`. */
static inline const shove_shape *grid_mesh(shove_world *world, uint32_t cells) {
    static shove_vec3 corners[(GRID_CELLS + 1) * (GRID_CELLS + 1)];
    static uint32_t triangles[6 * GRID_CELLS * GRID_CELLS];
    uint32_t row = cells + 1, count = 0;
    for (uint32_t z = 0; z < row; z++)
        for (uint32_t x = 0; x < row; x++) {
            uint32_t at = z * row + x;
            corners[at] = (shove_vec3){FLOOR_SIDE * (1.0 * x / cells - 0.5), 0, FLOOR_SIDE * (1.0 * z / cells - 0.5)};
            const uint32_t quad[] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
            for (int i = 0; i < 6 && x < cells && z < cells; i++)
                triangles[count++] = quad[i];
        }
    return shove_mesh(world, corners, (size_t)row * row, triangles, count / 3);
}

static inline const shove_shape *floor_shape(shove_world *world, floor_kind kind) {
    static const double level[21 * 21];
    prop slab = {0};
    if (kind == HEIGHTFIELD)
        return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = level, .columns = 21,
                                                      .rows = 21, .size = {FLOOR_SIDE, 1, FLOOR_SIDE}));
    if (kind != CLOSED_MESH)
        return grid_mesh(world, kind == FINE_MESH ? GRID_CELLS : 1);
    add_box(world, &slab, (shove_vec3){FLOOR_SIDE, 0.05, FLOOR_SIDE}, (shove_vec3){0, -0.025, 0});
    return shove_mesh(world, slab.points, 8, BOX_FACES, 12);
}

/* Its top is at y = 0, and its seams cross at multiples of 12 m. Unless it is of tiles, it is named "floor". */
static inline shove_world *world_on(floor_kind kind) {
    shove_world *world = air();
    if (kind == THIN_BOX)
        WALL(world, FLOOR_SIDE, 0.01, FLOOR_SIDE, .name = "floor", .position = {0, -0.005, 0});
    else if (kind != TILES)
        SPAWN(world, .name = "floor", .mobility = SHOVE_ANCHORED, .shape = floor_shape(world, kind));
    for (int x = -54; kind == TILES && x < 60; x += 12)
        for (int z = -54; z < 60; z += 12)
            WALL(world, 12, 0.1, 12, .position = {x, -0.05, z});
    return world;
}

#endif
