/* Helpers for the tests of solids. */
#ifndef SHOVE_TESTS_EDIT_CUTTING_H
#define SHOVE_TESTS_EDIT_CUTTING_H

#include "edit/skins.h"

#define NO_TURN ((dquat){0, 0, 0, 1})

/* For a call that must succeed. */
#define DONE(world, call) checked(world, call, __FILE__, __LINE__)
static inline const shove_pieces *checked(shove_world *world, const shove_pieces *pieces, const char *file, int line) {
    if (!pieces) {
        print_error("%s\n", shove_error(world));
        _fail(file, line);
        abort();
    }
    return pieces;
}

/* Takes a shape out of an object, for the level. */
#define CUT(world, id, ...) \
    DONE(world, shove_combine_with_part(world, NULL, SHOVE_SUBTRACT, id, &SHOVE_PART(__VA_ARGS__)))

static inline double volume_of(shove_world *world, shove_id id) {
    shove_value volume;
    assert_int_equal(shove_get(world, id, "volume", &volume), SHOVE_OK);
    return volume.number;
}

static inline double total_volume(shove_world *world, const shove_pieces *pieces) {
    double volume = 0;
    for (size_t i = 0; i < pieces->count; i++)
        volume += volume_of(world, pieces->ids[i]);
    return volume;
}

static inline shove_object_def described(shove_world *world, shove_id id) {
    shove_object_def def = SHOVE_OBJECT();
    assert_int_equal(shove_describe(world, id, &def), SHOVE_OK);
    return def;
}

static inline const shove_shape *shape_of(shove_world *world, shove_id id) { return described(world, id).shape; }

/* 0 for no shape. */
static inline double shape_volume(shove_world *world, const shove_shape *shape) {
    if (!shape)
        return 0;
    shove_id id = SPAWN(world, .shape = shape, .mobility = SHOVE_SCENERY);
    double volume = volume_of(world, id);
    shove_remove(world, id);
    return volume;
}

/* Expects a watertight surface that holds the shape's volume, and returns its area. */
static inline double checked_area(shove_world *world, const shove_shape *shape, const char *name) {
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    assert_non_null(skin);
    double area = skin_total_area(skin);
    expect_near(skin->closed && skin_is_watertight(skin), 1, 0, "%s", name);
    expect_near(skin_volume(skin), shape_volume(world, shape), 2e-6 * area, "%s", name);
    shove_skin_release(skin);
    return area;
}

/* About Y. It is concave, and has a hole. */
static inline const shove_shape *torus_mesh(shove_world *world, double radius, double tube, uint32_t around,
                                            uint32_t across) {
    dvec3 *points = malloc((size_t)around * across * sizeof *points);
    uint32_t *triangles = malloc(6 * (size_t)around * across * sizeof *triangles), *next = triangles;
    for (uint32_t i = 0; i < around; i++)
        for (uint32_t k = 0; k < across; k++) {
            double u = 2 * HALF_TURN * i / around, v = 2 * HALF_TURN * k / across, out = radius + tube * cos(v);
            points[i * across + k] = (dvec3){out * sin(u), tube * sin(v), out * cos(u)};
            uint32_t row = i * across, later = (i + 1) % around * across, up = (k + 1) % across;
            const uint32_t corners[6] = {row + k, later + k, later + up, row + k, later + up, row + up};
            for (int c = 0; c < 6; c++)
                *next++ = corners[c];
        }
    const shove_shape *shape =
        shove_mesh(world, points, (size_t)around * across, triangles, 2 * (size_t)around * across);
    free(points);
    free(triangles);
    return shape;
}

#endif
