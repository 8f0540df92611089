/* Seeded shapes and poses, and an oracle that knows each shape from its description alone. */
#ifndef SHOVE_TESTS_GEOMETRY_FIXTURES_H
#define SHOVE_TESTS_GEOMETRY_FIXTURES_H

#include "base/math/affine.h"
#include "base/math/trig.h"
#include "geometry/build.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Seeded cases for each property; define it higher for a longer search. */
#ifndef ROUNDS
#define ROUNDS 3000
#endif

static const shove_allocator heap = {NULL, NULL, NULL};

#define assert_near(value, expected, tolerance) \
    do { \
        double got_ = (value), wanted_ = (expected); \
        if (!(fabs(got_ - wanted_) <= (tolerance))) \
            fail_msg("line %d: %s is %.9g, not %.9g", __LINE__, #value, got_, wanted_); \
    } while (0)

#define assert_below(value, limit) \
    do { \
        double got_ = (value), limit_ = (limit); \
        if (!(got_ <= limit_)) \
            fail_msg("line %d: %s is %.9g, above %.9g", __LINE__, #value, got_, limit_); \
    } while (0)

static inline double uniform(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) / 9007199254740992.0;
}

static inline dvec3 random_in_cube(uint64_t *seed, double low, double high) {
    double x = uniform(seed, low, high), y = uniform(seed, low, high);
    return (dvec3){x, y, uniform(seed, low, high)};
}

static inline dvec3 random_direction(uint64_t *seed) {
    double y = uniform(seed, -1, 1), angle = uniform(seed, 0, 2 * PI), out = sqrt(1 - y * y);
    return (dvec3){out * cos(angle), y, out * sin(angle)};
}

static inline dquat turn_about(dvec3 axis, double angle) {
    dvec3 v = dvec3_scale(axis, sin(angle / 2));
    return (dquat){v.x, v.y, v.z, cos(angle / 2)};
}

static inline dquat random_rotation(uint64_t *seed) {
    dvec3 axis = random_direction(seed);
    return turn_about(axis, uniform(seed, 0, 2 * PI));
}

static inline transform placed(dvec3 position, dquat rotation) {
    return (transform){vec3_from(position), quat_from(rotation)};
}

static inline shove_shape *make_shape(shape_def def) {
    shove_shape *shape = NULL;
    shape_error error = {""};
    if (shape_create(&heap, &def, &shape, &error) != SHOVE_OK)
        fail_msg("%s", error.text);
    return shape;
}

static inline shove_shape *make_box(double x, double y, double z) {
    return make_shape((shape_def){.kind = SHAPE_BOX, .size = {x, y, z}});
}

static inline shove_shape *make_cylinder(double radius, double height) {
    return make_shape((shape_def){.kind = SHAPE_CYLINDER, .radius = radius, .height = height});
}

static inline shove_shape *make_mesh(const dvec3 *points, size_t point_count, const uint32_t *triangles, size_t count) {
    return make_shape((shape_def){.kind = SHAPE_MESH,
                                  .points = points,
                                  .point_count = point_count,
                                  .triangles = triangles,
                                  .triangle_count = count});
}

/* Both use up the reference to `shape`. */
static inline shove_shape *make_scaled(shove_shape *shape, dvec3 scale) {
    shove_shape *result = make_shape((shape_def){.kind = SHAPE_SCALED, .base = shape, .scale = scale});
    shape_release(shape);
    return result;
}

static inline shove_shape *make_posed(shove_shape *shape, shove_pose pose) {
    shape_child child = {shape, pose};
    shove_shape *result = make_shape((shape_def){.kind = SHAPE_COMPOUND, .children = &child, .child_count = 1});
    shape_release(shape);
    return result;
}

/* Wound outward, with the top last. Bits 0, 1 and 2 of a corner's index choose +X, +Y and +Z. */
static const uint32_t cube_triangles[36] = {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 0, 1, 5, 0, 5, 4,
                                            4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1, 2, 6, 7, 2, 7, 3};

static inline void cube_corners(dvec3 size, dvec3 center, dvec3 corners[8]) {
    for (int i = 0; i < 8; i++)
        corners[i] = dvec3_add(center, dvec3_mul(size, (dvec3){i & 1 ? .5 : -.5, i & 2 ? .5 : -.5, i & 4 ? .5 : -.5}));
}

/* With 10 triangles it has no lid. */
static inline shove_shape *make_cube_mesh(dvec3 size, size_t triangles) {
    dvec3 corners[8];
    cube_corners(size, (dvec3){0, 0, 0}, corners);
    return make_mesh(corners, 8, cube_triangles, triangles);
}

/* A two-sided square of `cells` by `cells`, with heights of up to `roughness` and windings at random. */
static inline shove_shape *make_ground(uint64_t *seed, uint32_t cells, double size, double roughness) {
    uint32_t side = cells + 1, count = 0;
    dvec3 *points = calloc((size_t)side * side, sizeof *points);
    uint32_t *triangles = calloc((size_t)cells * cells * 6, sizeof *triangles);
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++) {
            uint32_t i = row * side + column;
            points[i] = (dvec3){size * ((double)column / cells - 0.5), uniform(seed, 0, roughness),
                                size * ((double)row / cells - 0.5)};
            for (int half = 0; half < 2 && row < cells && column < cells; half++) {
                bool flip = uniform(seed, 0, 1) < 0.5;
                triangles[count++] = half ? i + side + 1 : i;
                triangles[count++] = flip ? i + 1 : i + side;
                triangles[count++] = flip ? i + side : i + 1;
            }
        }
    shove_shape *ground = make_mesh(points, (size_t)side * side, triangles, count / 3);
    free(points);
    free(triangles);
    return ground;
}

/* Any kind of convex shape of about this size. One in four is sheared. Its part may have a frame. */
static inline shove_shape *random_convex(uint64_t *seed, double size) {
    dvec3 points[16];
    for (int i = 0; i < 16; i++)
        points[i] = random_in_cube(seed, -size / 2, size / 2);
    shape_def def = {.points = points, .point_count = 16};
    def.kind = (shape_kind)uniform(seed, SHAPE_SPHERE, SHAPE_HULL + 1);
    def.size = random_in_cube(seed, size / 10, size);
    def.radius = def.size.x / 2;
    def.height = def.size.y;
    def.radius_top = def.size.z / 2;
    def.tapered = uniform(seed, 0, 1) < 0.4;
    shove_shape *shape = make_shape(def);
    if (uniform(seed, 0, 1) < 0.75)
        return shape;
    shape = make_posed(shape, (shove_pose){{0, 0, 0}, random_rotation(seed)});
    return make_scaled(shape, random_in_cube(seed, 0.5, 1.5));
}

static inline double leaf_extent(const shape_def *def, dvec3 d) {
    double top = def->kind == SHAPE_CONE ? 0 : def->tapered ? def->radius_top : def->radius, extent = -1e300;
    dvec3 half = dvec3_mul(d, dvec3_scale(def->size, 0.5));
    if (def->kind == SHAPE_BOX)
        return fabs(half.x) + fabs(half.y) + fabs(half.z);
    if (def->kind == SHAPE_WEDGE)
        return fabs(half.x) + greater(fabs(half.z) - half.y, half.y - half.z);
    for (size_t i = 0; i < def->point_count; i++)
        extent = greater(extent, dvec3_dot(d, def->points[i]));
    double out = def->kind <= SHAPE_CAPSULE ? dvec3_length(d) : sqrt(d.x * d.x + d.z * d.z);
    return def->points ? extent : greater(def->radius * out - d.y * def->height / 2, top * out + d.y * def->height / 2);
}

/* A shape of one part, with that part's frame at `pose`. */
typedef struct oracle_body {
    const shape_def *leaf;
    affine_map map;
} oracle_body;

static inline oracle_body oracle_at(const shove_shape *shape, transform pose) {
    part_source source = shape_part_source(shape, 0);
    affine_map leaf = {{source.axes[0], source.axes[1], source.axes[2]}, source.origin};
    affine_map frame = affine_from_transform(shape_parts(shape)->frame), unframe = rigid_inverse(&frame);
    affine_map place = affine_from_transform(pose), own = affine_mul(&unframe, &leaf);
    return (oracle_body){shape_describe(source.leaf), affine_mul(&place, &own)};
}

/* How far the body reaches along a direction. */
static inline double oracle_extent(const oracle_body *body, dvec3 d) {
    return dvec3_dot(d, body->map.origin) + leaf_extent(body->leaf, linear_apply_transposed(&body->map.axes, d));
}

static inline double oracle_gap(const oracle_body *a, const oracle_body *b, dvec3 normal) {
    return -oracle_extent(b, reversed(normal)) - oracle_extent(a, normal);
}

/* The widest gap that a random search finds, from `normal` and from afar. The true distance is at least this. */
static inline double oracle_widest_gap(const oracle_body *a, const oracle_body *b, dvec3 normal, uint64_t *seed) {
    double widest = oracle_gap(a, b, normal), step = 4;
    for (int i = 0; i < 200; i++) {
        step *= 0.95;
        dvec3 trial = dvec3_unit_or(dvec3_add_scaled(normal, random_direction(seed), step), normal);
        double gap = oracle_gap(a, b, trial);
        normal = gap > widest ? trial : normal;
        widest = greater(gap, widest);
    }
    return widest;
}

/* The signed distance of a point from the body, as far as a search from `normal` can tell. */
static inline double oracle_point_gap(const oracle_body *body, dvec3 point, dvec3 normal, uint64_t *seed) {
    static const shape_def dot = {.kind = SHAPE_SPHERE};
    oracle_body speck = {&dot, {LINEAR_IDENTITY, point}};
    return oracle_widest_gap(body, &speck, normal, seed);
}

#endif
