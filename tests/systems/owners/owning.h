/* Short ways to act for an owner. By default its tank holds 5,000 N s and gains 1,000 a second. */
#ifndef SHOVE_TESTS_SYSTEMS_OWNERS_OWNING_H
#define SHOVE_TESTS_SYSTEMS_OWNERS_OWNING_H

#include "systems/push/pushing.h"

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

#define TANK 5000.0
#define REFILL 1000.0

#define TRY_SPAWN(world, owner, ...) shove_spawn_as(world, owner, &SHOVE_OBJECT(__VA_ARGS__))
#define TRY_BLOCK(world, owner, x, y, z, ...) TRY_SPAWN(world, owner, .shape = shove_box(world, x, y, z), __VA_ARGS__)
#define TRY_JOIN(world, owner, ...) shove_join_as(world, owner, &SHOVE_JOINT(__VA_ARGS__))
#define OWN_BLOCK(world, ...) made(world, TRY_BLOCK(world, __VA_ARGS__))
#define OWN_JOIN(world, ...) made(world, TRY_JOIN(world, __VA_ARGS__))

/* `call` gives a status, or for the second an id. */
#define assert_forbidden(world, call, words) \
    do { \
        assert_int_equal(call, SHOVE_FORBIDDEN); \
        assert_error_has(world, words); \
    } while (0)
#define assert_not_made(world, call, words) \
    assert_forbidden(world, (call) ? SHOVE_OK : shove_error_status(world), words)

static inline void set_as(shove_world *world, const char *owner, shove_id id, const char *field, shove_value value) {
    if (shove_set_as(world, owner, id, field, value) != SHOVE_OK)
        fail_msg("%s", shove_error(world));
}

static inline double tank_of(shove_world *world, const char *owner) { return TANK * shove_owner_energy(world, owner); }

static inline double momentum_of(shove_world *world, shove_id id) {
    return shove_mass(world, id) * speed_of(world, id);
}

/* Runs the scene on a floored world of each back end. */
static inline void on_each_backend(void (*scene)(shove_world *world)) {
    const shove_backend *backends[] = {
        shove_native_backend(),
#ifdef SHOVE_HAS_ODE
        shove_ode_backend(),
#endif
    };
    for (size_t i = 0; i < COUNT(backends); i++) {
        shove_world *world = floored_world();
        assert_ok(shove_switch_backend(world, backends[i]));
        scene(world);
        shove_world_destroy(world);
    }
}

/* Defines a test whose body is such a scene. */
#define BACKEND_TEST(name) \
    static void name##_scene(shove_world *world); \
    static void name(void **state) { \
        (void)state; \
        on_each_backend(name##_scene); \
    } \
    static void name##_scene(shove_world *world)

/* A lumpy closed mesh of 8 n^2 triangles, about 1 m across. */
static inline const shove_shape *lump(shove_world *world, int n) {
    enum { MOST = 16 };
    static shove_vec3 points[(2 * MOST + 1) * 2 * MOST];
    static uint32_t triangles[3 * 8 * MOST * MOST];
    int sides = 2 * n;
    size_t count = 0;
    for (int ring = 0; ring <= sides; ring++) {
        for (int side = 0; side < sides; side++) {
            double tilt = HALF_TURN * ring / sides, turn = 2 * HALF_TURN * side / sides;
            double across = ring % sides ? sin(tilt) * (0.5 + 0.05 * ((ring + side) % 2)) : 0;
            points[ring * sides + side] = (shove_vec3){across * cos(turn), 0.5 * cos(tilt), across * sin(turn)};
            uint32_t a = (uint32_t)(ring * sides + side), b = (uint32_t)(ring * sides + (side + 1) % sides);
            const uint32_t quad[] = {a, b, a + (uint32_t)sides, b, b + (uint32_t)sides, a + (uint32_t)sides};
            for (int i = 0; ring < sides && i < 6; i++)
                triangles[count++] = quad[i];
        }
    }
    const shove_shape *shape = shove_mesh(world, points, (size_t)(sides + 1) * (size_t)sides, triangles, count / 3);
    assert_non_null(shape);
    return shape;
}

#endif
