/* A flat floor made of pieces is as smooth as one made whole. */
#include "support/scene.h"

typedef enum flooring { TILES, PARTS, TRIANGLES, HEIGHTS, FLOORINGS } flooring;
static const char *const FLOORING_NAMES[] = {"tiles", "parts", "triangles", "heights"};

/* Frictionless, 40 m by 4 m in cells of 1 m, with its top at y = 0. */
static void add_flooring(shove_world *world, flooring kind) {
    static const double heights[41 * 5] = {0};
    shove_part_def parts[40 * 4];
    for (int i = 0; i < 40 * 4; i++) {
        int row = i / 40;
        parts[i] = SHOVE_PART(.shape = shove_box(world, 1, 1, 1), .position = {i % 40 - 19.5, -0.5, row - 1.5});
        if (kind == TILES)
            WALL(world, 1, 1, 1, .position = parts[i].position, .friction = 0);
    }
    if (kind == TILES)
        return;
    shove_shape_def field =
        SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = heights, .columns = 41, .rows = 5, .size = {40, 1, 4});
    SPAWN(world, .mobility = SHOVE_ANCHORED, .friction = 0,
          .shape = kind == PARTS       ? shove_compound(world, parts, COUNT(parts))
                   : kind == TRIANGLES ? grid_mesh(world, 40, 4, 1, NULL)
                                       : shove_shape_create(world, &field));
}

static void slide(flooring kind, shove_shape_type type, double speed, int busy) {
    shove_world *world = awake_world(GRAVITY);
    add_flooring(world, kind);
    dvec3 velocity = {speed, 0, speed / 30};
    shove_id slider =
        SPAWN(world, .shape = sample_shape(world, type, 0.8), .position = {-18, 0.4, -0.7}, .velocity = velocity);
    if (busy)
        add_busy_bodies(world, busy);
    run(world, 5);
    double kick = 0;
    for (int step = 5; step < 30 / speed / STEP; step++) {
        run(world, 1);
        kick = fmax(kick, distance(shove_velocity(world, slider), velocity));
    }
    expect_below(kick, 0.01, "%s on %s at %g m/s", SHAPE_NAMES[type], FLOORING_NAMES[kind], speed);
    shove_world_destroy(world);
}

TEST(a_sliding_cube_feels_no_seam) {
    for (flooring kind = 0; kind < FLOORINGS; kind++) {
        slide(kind, SHOVE_BOX, 10, 0);
        slide(kind, SHOVE_BOX, 3, 0);
        slide(kind, SHOVE_BOX, 25, 0);
    }
    slide(TILES, SHOVE_BOX, 10, 1000);
    finish();
}

TEST(no_other_shape_feels_a_seam) {
    const shove_shape_type types[] = {SHOVE_SPHERE, SHOVE_WEDGE, SHOVE_CYLINDER, SHOVE_CONE,
                                      SHOVE_HULL,   SHOVE_MESH,  SHOVE_COMPOUND};
    for (flooring kind = 0; kind < FLOORINGS; kind++)
        for (size_t i = 0; i < COUNT(types); i++)
            slide(kind, types[i], 10, 0);
    finish();
}

TEST(small_bodies_cross_the_join_of_two_cubes) {
    for (int i = 0; i < 20; i++) {
        shove_world *world = awake_world(GRAVITY);
        WALL(world, 2, 2, 2, .position = {-1, -1, 0});
        WALL(world, 2, 2, 2, .position = {1, -1, 0});
        shove_shape_type type = i % 2 ? SHOVE_BOX : SHOVE_SPHERE;
        shove_id slider = SPAWN(world, .shape = sample_shape(world, type, 0.2), .friction = 0,
                                .position = {-1.5 + i * 5 * STEP / 20, 0.1, 0}, .velocity = {5, 0, 0});
        double vertical = 0;
        for (int step = 0; step < 36; step++) {
            run(world, 1);
            vertical = fmax(vertical, fabs(shove_velocity(world, slider).y));
        }
        expect_below(vertical, 0.01, "%s, offset %d", SHAPE_NAMES[type], i);
        expect_near(shove_velocity(world, slider).x, 5, 0.005, "%s, offset %d", SHAPE_NAMES[type], i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_large_box_slides_straight_over_a_fine_mesh) {
    shove_world *world = awake_world(GRAVITY);
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 280, 30, 0.05, NULL));
    shove_id box = BLOCK(world, 1, 1, 1, .position = {-6, 0.5, 0.01}, .velocity = {3, 0, 0}, .friction = 0);
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        assert_below(spin_of(world, box), 0.01);
    }
    assert_at(shove_position(world, box), 6, 0.5, 0.01, 0.05);
    shove_world_destroy(world);
}

TEST(a_real_step_between_tiles_still_stops_a_cube) {
    shove_world *world = awake_world(GRAVITY);
    WALL(world, 4, 2, 4, .position = {-2, -1, 0});
    WALL(world, 4, 2, 4, .position = {2, -0.95, 0});
    shove_id box = BLOCK(world, 1, 0.2, 1, .position = {-2, 0.1, 0}, .velocity = {1, 0, 0}, .friction = 0);
    run(world, 150);
    assert_below(shove_position(world, box).x, -0.49);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliding_cube_feels_no_seam),
        cmocka_unit_test(no_other_shape_feels_a_seam),
        cmocka_unit_test(small_bodies_cross_the_join_of_two_cubes),
        cmocka_unit_test(a_large_box_slides_straight_over_a_fine_mesh),
        cmocka_unit_test(a_real_step_between_tiles_still_stops_a_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
