/* A prop that is sunk in the ground comes up, whatever the two are made of. */
#include "physics/native/props.h"

enum { TRIES = 2 };
enum { OPEN_MESH, CLOSED_MESH, HEIGHTFIELD, TILES, CUT_SOLID, GROUND_KINDS };
static const char *const GROUND_NAMES[] = {"an open mesh", "a closed mesh", "a heightfield", "tiles", "a cut solid"};

static shove_id add_heightfield(shove_world *world, double height) {
    static const double flat[21 * 21] = {0};
    shove_shape_def def =
        SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .size = {40, 1, 40}, .heights = flat, .columns = 21, .rows = 21);
    return SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shove_shape_create(world, &def),
                 .position = {0, height, 0});
}

/* Its top is at y = 0. */
static void add_ground(shove_world *world, int kind) {
    if (kind == HEIGHTFIELD) {
        add_heightfield(world, 0);
    } else if (kind == OPEN_MESH) {
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 40, 40, 0.7, NULL));
    } else if (kind == TILES) {
        for (int i = 0; i < 24 * 24; i++) {
            int column = i % 24 - 12, row = i / 24 - 12;
            WALL(world, 0.8, 0.3, 0.8, .position = {0.8 * column, -0.15, 0.8 * row});
        }
    } else {
        const shove_shape *slab = shove_box(world, 40, 2, 40);
        for (int i = 0; kind == CUT_SOLID && i < 2; i++)
            slab = cut(world, slab, shove_box(world, 0.6, 1.5, 0.6), (dvec3){0.5 * i, -1, 0.9 * i});
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = kind == CUT_SOLID ? slab : as_mesh(world, slab),
              .position = {0, -1, 0});
    }
}

static void sink(int ground, int prop, int seed) {
    dice random = {1000 * seed + 20 * ground + prop};
    shove_world *world = empty_world();
    add_ground(world, ground);
    shove_object_def def = SHOVE_OBJECT(.shape = prop_shape(world, prop), .angular_damping = 1, .linear_damping = 1);
    def.position = roll_point(&random, 1);
    def.position.y = roll(&random, 0, 0.3);
    def.rotation = roll_rotation(&random);
    def.velocity.y = seed % 2 ? -roll(&random, 0, 30) : 0;
    def.angular_velocity = roll_point(&random, seed % 2 ? 15 : 0);
    shove_id id = made(world, shove_spawn(world, &def));
    double lowest = -INFINITY, rise = 0;
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        rise = fmax(rise, shove_velocity(world, id).y);
        lowest = step < 40 || step % 5 ? lowest : fmax(lowest, lowest_point(world, id));
    }
    expect_above(lowest, -0.005, "%s in %s, seed %d", prop_name(prop), GROUND_NAMES[ground], seed);
    if (seed % 2 == 0)
        expect_below(rise, 1, "%s in %s, seed %d", prop_name(prop), GROUND_NAMES[ground], seed);
    shove_world_destroy(world);
}

TEST(every_prop_comes_up_out_of_every_ground) {
    for (int i = 0; i < TRIES * GROUND_KINDS * PROP_KINDS; i++)
        sink(i / PROP_KINDS % GROUND_KINDS, i % PROP_KINDS, i / PROP_KINDS / GROUND_KINDS);
    finish();
}

TEST(a_crate_comes_up_while_a_quarter_of_it_stands_out) {
    for (int ground = 0; ground < GROUND_KINDS; ground++) {
        shove_world *world = empty_world();
        add_ground(world, ground);
        shove_id crate = BLOCK(world, 1, 1, 1, .position = {0.1, -0.25, 0.2});
        run(world, 60);
        expect_near(shove_position(world, crate).y, 0.5, 0.005, "%s", GROUND_NAMES[ground]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_floor_does_not_stay_between_two_layers_of_a_build) {
    for (int i = 0; i < 3 * GROUND_KINDS; i++) {
        shove_world *world = empty_world();
        add_ground(world, i / 3);
        double seam = 0.1 * (i % 3 - 1);
        shove_id lower = BLOCK(world, 1, 1, 1, .position = {0.1, seam - 0.5, 0.2});
        shove_id upper = BLOCK(world, 1, 1, 1, .position = {0.1, seam + 0.5, 0.2});
        JOIN(world, .type = SHOVE_WELD, .a = lower, .b = upper, .anchor = {0.1, seam, 0.2});
        run(world, 60);
        expect_near(shove_position(world, lower).y, 0.5, 0.005, "%s, seam at %g", GROUND_NAMES[i / 3], seam);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_ball_comes_up_from_deep_among_blocks) {
    shove_world *world = empty_world();
    for (int i = 0; i < 5 * 5 * 6; i++) {
        int column = i % 5 - 2, row = i / 5 % 5 - 2, layer = i / 25;
        WALL(world, 1, 1, 1, .position = {column, -0.5 - layer, row});
    }
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.1), .position = {0.3, -2.4, 0.1});
    run(world, 120);
    assert_at(shove_position(world, ball), 0.3, 0.1, 0.1, 0.005);
    shove_world_destroy(world);
}

TEST(a_crate_in_a_building_s_foot_does_not_leave_through_the_floor) {
    for (int i = 0; i < 2; i++) {
        shove_world *world = floored_world();
        WALL(world, 12, 30, 14, .position = {0, 15, 0});
        shove_id crate = BLOCK(world, 1, 1, 1, .position = {0.5, 0.5 + i, 0});
        run(world, 240);
        assert_at(shove_position(world, crate), 6.5, 0.5, 0, 0.02);
        shove_world_destroy(world);
    }
}

TEST(a_crate_that_pokes_or_presses_into_a_ceiling_stays_under_it) {
    shove_world *world = floored_world();
    shove_id ceiling =
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 4, 4, 5, NULL), .position = {0, 3, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .position = {0, 2.65, 0});
    shove_id balloon = BLOCK(world, 1, 1, 1, .position = {3, 2.5, 1}, .gravity_scale = -1);
    run(world, 20);
    set(world, ceiling, "position", shove_vector(0, 2.7, 0));
    run(world, 100);
    assert_near(shove_position(world, crate).y, 0.5, 0.005);
    assert_near(shove_position(world, balloon).y, 2.2, 0.005);
    shove_world_destroy(world);
}

TEST(every_prop_comes_to_the_top_of_a_heightfield) {
    for (int i = 0; i < 2 * PROP_KINDS; i++) {
        bool raised = i % 2;
        shove_world *world = empty_world();
        shove_id ground = add_heightfield(world, raised ? 0 : 2.5);
        shove_id prop = SPAWN(world, .shape = prop_shape(world, i / 2), .position = {0.3, 0.5, 0.2});
        run(world, raised ? 60 : 0);
        if (raised)
            set(world, ground, "position", shove_vector(0, 2.5, 0));
        double fastest = 0;
        for (int step = 0; step < 100; step++) {
            double before = shove_position(world, prop).y;
            run(world, 1);
            fastest = fmax(fastest, (shove_position(world, prop).y - before) / STEP);
        }
        expect_near(lowest_point(world, prop), 2.5, 0.015, "%s, case %d", prop_name(i / 2), i);
        expect_below(fastest, 2.5, "%s, case %d", prop_name(i / 2), i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_stack_and_a_welded_pair_come_up_whole) {
    shove_world *world = empty_world();
    shove_id ground = add_heightfield(world, 0), crates[5];
    for (int i = 0; i < 5; i++)
        crates[i] = BLOCK(world, 1, 1, 1, .position = {i < 3 ? 0 : 3, 0.5 + i % 3, 0});
    JOIN(world, .type = SHOVE_WELD, .a = crates[3], .b = crates[4], .anchor = {3, 1, 0});
    run(world, 60);
    set(world, ground, "position", shove_vector(0, 4, 0));
    run(world, 300);
    for (int i = 0; i < 5; i++)
        expect_near(shove_position(world, crates[i]).y, 4.5 + i % 3, 0.01, "crate %d", i);
    for (int i = 3; i < 5; i++)
        set(world, crates[i], "position", shove_vector(3, i - 3, 0));
    run(world, 200);
    expect_near(shove_position(world, crates[3]).y, 4.5, 0.01, "put back under it");
    shove_world_destroy(world);
    finish();
}

TEST(what_belongs_under_a_heightfield_stays_there) {
    shove_world *world = empty_world();
    shove_id ground = add_heightfield(world, 0);
    WALL(world, 4, 1, 4, .position = {0, -6.5, 0});
    shove_id in_cave = BLOCK(world, 1, 1, 1, .position = {0, -4, 0});
    WALL(world, 4, 1, 4, .position = {8, -2, 0});
    shove_id under_roof = BLOCK(world, 1, 1, 1, .position = {8, -4, 0});
    shove_id hanging = BLOCK(world, 1, 1, 1, .position = {-8, -4, 0});
    JOIN(world, .type = SHOVE_BALL, .b = hanging, .anchor = {-10, -4, 0});
    shove_id floating = BLOCK(world, 1, 1, 1, .position = {0, -4, 8}, .gravity_scale = 0);
    shove_id past_edge = BLOCK(world, 1, 1, 1, .position = {22, -2, 0}, .velocity = {-3, 0, 0});
    run(world, 15);
    set(world, ground, "position", shove_vector(0, 0.1, 0));
    run(world, 105);
    assert_near(shove_position(world, in_cave).y, -5.5, 0.005);
    assert_below(shove_position(world, under_roof).y, -20);
    assert_below(shove_position(world, hanging).y, -3.99);
    assert_near(shove_position(world, floating).y, -4, 1e-6);
    assert_below(shove_position(world, past_edge).y, -20);
    shove_world_destroy(world);
}

enum { CEILING_KINDS = 5 };
static const char *const CEILING_NAMES[] = {"a slab", "an open mesh", "a closed mesh", "a mesh room",
                                            "a room that faces outward"};

/* Its underside is at `height`, over a floor at y = 0. */
static shove_world *roofed_world(int kind, double height) {
    shove_world *world = kind < 3 ? floored_world() : empty_world();
    const shove_shape *slab = shove_box(world, 30, 0.1, 30);
    if (kind < 3) {
        SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {0, height + (kind == 1 ? 0 : 0.05), 0},
              .shape = kind == 0   ? slab
                       : kind == 1 ? grid_mesh(world, 6, 6, 5, NULL)
                                   : as_mesh(world, slab));
        return world;
    }
    if (kind == 4) {
        SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {0, height / 2, 0},
              .shape = as_mesh(world, shove_box(world, 30, height, 30)));
        return world;
    }
    static const uint32_t inward[] = {0, 3, 1, 0, 2, 3, 4, 7, 6, 4, 5, 7, 0, 5, 4, 0, 1, 5,
                                      2, 7, 3, 2, 6, 7, 0, 6, 2, 0, 4, 6, 1, 7, 5, 1, 3, 7};
    shove_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (shove_vec3){i & 4 ? 15 : -15, i & 2 ? height : 0, i & 1 ? 15 : -15};
    shove_shape_def def =
        SHOVE_SHAPE(.type = SHOVE_MESH, .points = corners, .point_count = 8, .triangles = inward, .triangle_count = 12);
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shove_shape_create(world, &def));
    return world;
}

TEST(every_prop_whose_centre_is_under_a_ceiling_falls_to_the_floor) {
    for (int i = 0; i < CEILING_KINDS * PROP_KINDS; i++) {
        dice random = {i};
        shove_world *world = roofed_world(i / PROP_KINDS, 4);
        shove_id prop = SPAWN(world, .shape = prop_shape(world, i % PROP_KINDS), .position = {0.3, 3.75, 0.2},
                              .rotation = roll_rotation(&random));
        run(world, 75);
        expect_below(lowest_point(world, prop), 1, "%s in %s", prop_name(i % PROP_KINDS),
                     CEILING_NAMES[i / PROP_KINDS]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(what_stands_on_the_floor_and_is_too_tall_stays_under_the_ceiling) {
    for (int i = 0; i < 3 * CEILING_KINDS; i++) {
        double height = 2.1 + 0.4 * (i % 3);
        shove_world *world = roofed_world(i / 3, 2);
        shove_id wardrobe = BLOCK(world, 0.8, height, 0.6, .position = {0.3, height / 2, 0.2});
        run(world, 120);
        expect_near(shove_position(world, wardrobe).y, 1, 0.75, "%g m under %s", height, CEILING_NAMES[i / 3]);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_heightfield_lifts_nothing_off_a_cave_s_floor) {
    shove_world *world = floored_world();
    add_heightfield(world, 2);
    shove_id wardrobe = BLOCK(world, 0.8, 2.6, 0.6, .position = {0.3, 1.3, 0.2});
    shove_id crate = BLOCK(world, 0.6, 0.6, 0.6, .position = {3.3, 1.79, 0.2});
    run(world, 90);
    assert_near(shove_position(world, wardrobe).y, 1.3, 0.005);
    assert_near(shove_position(world, crate).y, 0.3, 0.005);
    shove_world_destroy(world);
}

TEST(what_can_land_under_a_heightfield_does_not_rise) {
    shove_world *world = empty_world();
    add_heightfield(world, 0);
    for (int i = 0; i < 2; i++) {
        WALL(world, 0.05, 0.05, 2, .position = {0.2 * i - 0.1, -5.025, 0});
        WALL(world, 1, 1, 2, .position = {4 * i - 2, -5.5, 5});
    }
    shove_id on_bars = SPAWN(world, .shape = shove_sphere(world, 0.3), .position = {0, -4, 0});
    BLOCK(world, 4.6, 0.2, 1, .position = {0, -4.85, 5});
    shove_id on_plank = BLOCK(world, 0.5, 0.5, 0.5, .position = {0, -4, 5});
    WALL(world, 4, 1, 4, .position = {0, -20.5, 10});
    shove_id over_pit = BLOCK(world, 1, 1, 1, .position = {0, -1, 10});
    WALL(world, 8, 1, 2, .position = {6, -5.5, -5});
    shove_id thrown = BLOCK(world, 0.4, 0.4, 0.4, .position = {-1, -4, -5}, .velocity = {6, 2, 0});
    run(world, 30);
    assert_near(shove_position(world, thrown).y, -4 + 2 * 0.5 - 9.81 * 0.5 * 0.5 / 2, 0.05);
    run(world, 150);
    assert_near(shove_position(world, on_bars).y, -5 + sqrt(0.3 * 0.3 - 0.075 * 0.075), 0.005);
    assert_near(shove_position(world, on_plank).y, -4.55, 0.005);
    assert_near(shove_position(world, over_pit).y, -19.5, 0.005);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prop_comes_up_out_of_every_ground),
        cmocka_unit_test(a_crate_comes_up_while_a_quarter_of_it_stands_out),
        cmocka_unit_test(a_floor_does_not_stay_between_two_layers_of_a_build),
        cmocka_unit_test(a_ball_comes_up_from_deep_among_blocks),
        cmocka_unit_test(a_crate_in_a_building_s_foot_does_not_leave_through_the_floor),
        cmocka_unit_test(a_crate_that_pokes_or_presses_into_a_ceiling_stays_under_it),
        cmocka_unit_test(every_prop_comes_to_the_top_of_a_heightfield),
        cmocka_unit_test(a_stack_and_a_welded_pair_come_up_whole),
        cmocka_unit_test(what_belongs_under_a_heightfield_stays_there),
        cmocka_unit_test(every_prop_whose_centre_is_under_a_ceiling_falls_to_the_floor),
        cmocka_unit_test(what_stands_on_the_floor_and_is_too_tall_stays_under_the_ceiling),
        cmocka_unit_test(what_can_land_under_a_heightfield_does_not_rise),
        cmocka_unit_test(a_heightfield_lifts_nothing_off_a_cave_s_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
