/* Solids collide as the concave things that they are, on every back end. */
#include "edit/cutting.h"

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

static shove_world *world_on(void **state, double gravity) {
    shove_world *world = awake_world(gravity);
    if (*state)
        assert_ok(shove_switch_backend(world, *state));
    return world;
}

static void a_round_hole_in_a_thin_plate_is_the_same_anywhere(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    const shove_shape *cutter = shove_cylinder(world, 3, 1);
    for (int i = 0; i < 100; i++) {
        shove_id plate = WALL(world, 40, 0.051, 16, .name = "plate");
        double x = 5 + 0.01 * i;
        assert_int_equal(CUT(world, plate, .shape = cutter, .position = {x, 0, 0})->count, 1);
        assert_near(volume_of(world, plate), (640 - 9 * HALF_TURN) * 0.051, 1e-6);
        if (i % 25 == 0) {
            shove_id inside = SPAWN(world, .shape = shove_sphere(world, 0.2), .position = {x + 1.9, 0.5, 1.9});
            shove_id outside = SPAWN(world, .shape = shove_sphere(world, 0.2), .position = {x - 2.2, 0.5, 2.2});
            run(world, 45);
            assert_below(shove_position(world, inside).y, -1);
            assert_at(shove_position(world, outside), x - 2.2, 0.2255, 2.2, 0.01);
            shove_remove(world, inside);
            shove_remove(world, outside);
        }
        shove_remove(world, plate);
    }
    shove_world_destroy(world);
}

/* Its top is at y = 0. The holes' planes run on under the track along z = 0, at every angle. */
static shove_id holed_slab(shove_world *world, uint64_t seed, shove_mobility mobility) {
    dice luck = {seed};
    shove_id slab = BLOCK(world, 24, 1, 10, .mobility = mobility, .position = {0, -0.5, 0}, .friction = 0);
    for (int i = 0; i < 50; i++) {
        dvec3 at = {roll(&luck, -11, 11), roll(&luck, -0.5, 0), roll(&luck, 2.2, 4) * (i % 2 ? 1 : -1)};
        CUT(world, slab, .shape = i % 10 ? shove_box(world, 0.5, 1.5, 0.7) : shove_cylinder(world, 0.3, 2),
            .position = at, .rotation = roll_rotation(&luck));
    }
    return slab;
}

static int parts_under_track(shove_world *world) {
    int seams = 0;
    shove_hit hit = {0}, last = {0};
    for (int i = 0; i < 400; i++, last = hit) {
        shove_cast_ray(world, (dvec3){-10 + 0.05 * i, 1, 0}, (dvec3){0, -1, 0}, 2, NULL, &hit);
        seams += hit.part != last.part;
    }
    return seams;
}

static void nothing_feels_the_seams_inside_a_slab(void **state) {
    const shove_shape_type types[] = {SHOVE_BOX, SHOVE_SPHERE, SHOVE_CYLINDER, SHOVE_HULL, SHOVE_SOLID};
    for (uint64_t seed = 0; seed < 2; seed++) {
        shove_world *world = world_on(state, GRAVITY);
        holed_slab(world, seed, SHOVE_ANCHORED);
        assert_above(parts_under_track(world), 4);
        for (size_t i = 0; i < 2 * COUNT(types); i++) {
            shove_shape_type type = types[i / 2];
            dvec3 velocity = {i % 2 ? 15 : 4, 0, 0.02};
            shove_id slider = SPAWN(world, .shape = sample_shape(world, type == SHOVE_SOLID ? SHOVE_BOX : type, 0.8),
                                    .position = {-11, 0.4, 0}, .friction = 0);
            if (type == SHOVE_SOLID)
                CUT(world, slider, .shape = shove_box(world, 0.3, 2, 0.3), .position = {-11, 0, 0},
                    .rotation = turn_about(0, 1, 0, 0.4));
            run(world, 30);
            shove_set_velocity(world, slider, velocity);
            double kick = 0;
            for (int step = 0; step < 21 / velocity.x / STEP; step++) {
                run(world, 1);
                kick = fmax(kick, distance(shove_velocity(world, slider), velocity));
            }
            expect_below(kick, *state ? 0.05 : 0.01, "type %d at %g m/s, seed %d", type, velocity.x, (int)seed);
            shove_remove(world, slider);
        }
        shove_world_destroy(world);
    }
    finish();
}

/* Pressed down, it sinks far enough in to meet the faces between the cells. */
static void a_heavy_load_does_not_catch_on_the_seams(void **state) {
    shove_world *world = world_on(state, 8 * GRAVITY);
    holed_slab(world, 3, SHOVE_ANCHORED);
    shove_id crates[10];
    for (int i = 0; i < 10; i++)
        crates[i] =
            BLOCK(world, 0.8, 0.8, 0.8, .position = {1.4 * i - 11, 0.4, 0}, .velocity = {0.4, 0, 0}, .friction = 0);
    run(world, 300);
    for (int i = 0; i < 10; i++)
        expect_below(distance(shove_position(world, crates[i]), (dvec3){1.4 * i - 9, 0.4, 0}), 0.15, "crate %d", i);
    shove_world_destroy(world);
    finish();
}

/* Each touches only at the level of the floor, where the floor's cells are too. */
static void a_sharp_edge_stops_at_the_foot_of_a_wall(void **state) {
    for (int i = 0; i < 8; i++) {
        shove_world *world = world_on(state, GRAVITY);
        shove_id room = WALL(world, 10, 1, 10, .position = {0, -0.5, 0}, .friction = 0);
        bool pillar = i >= 4;
        if (i % 2)
            DONE(world,
                 shove_unite(world, room,
                             WALL(world, pillar ? 1 : 10, 1, 1, .position = {0, 0.5, pillar ? 1 + sqrt(0.5) : 1.5},
                                  .rotation = turn_about(0, 1, 0, pillar * HALF_TURN / 4), .friction = 0)));
        else
            CUT(world, room, .shape = shove_box(world, 8, 1, 4), .position = {0, 0, -1});
        bool cone = i % 4 >= 2;
        shove_id slider = SPAWN(world, .shape = sample_shape(world, cone ? SHOVE_CONE : SHOVE_WEDGE, 1), .friction = 0,
                                .position = {0, i % 2 ? 0.5 : 0, 0.4}, .locked = SHOVE_LOCK_TURN | SHOVE_LOCK_MOVE_X,
                                .mass = 10, .force = {0, 0, 5});
        double farthest = 0;
        for (int step = 0; step < 90; step++) {
            run(world, 1);
            farthest = fmax(farthest, shove_position(world, slider).z);
        }
        expect_between(farthest, 0.498, 0.506, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

static void a_thin_cell_does_not_hold_its_body_back(void **state) {
    for (int i = 0; i < 4; i++) {
        shove_world *world = world_on(state, GRAVITY);
        FLOOR(world, .friction = 0);
        double thin = 1e-4 * (1 + i * i);
        shove_id block = BLOCK(world, 1, 1, 1, .position = {0, 0.52, 0});
        DONE(world, shove_unite(world, block, BLOCK(world, 0.5, thin, 0.5, .position = {0, 0.02 - thin / 2, 0})));
        shove_set_velocity(world, block, (dvec3){3, 0, 0});
        run(world, 60);
        expect_near(shove_position(world, block).x, 3, 3 * STEP, "%g m", thin); /* landing may cost part of a step */
        shove_world_destroy(world);
    }
    finish();
}

static void a_character_walks_over_the_seams(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    set(world, holed_slab(world, 1, SHOVE_ANCHORED), "friction", shove_number(0.6));
    shove_id walker = CHARACTER(world, .position = {-11, 0.9, 0}, .walk = {4, 0, 0});
    run(world, 60);
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        assert_at(shove_velocity(world, walker), 4, 0, 0, 0.05);
    }
    shove_world_destroy(world);
}

static void what_is_sunk_into_a_slab_comes_out(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    set(world, holed_slab(world, 2, SHOVE_ANCHORED), "friction", shove_number(0.6));
    shove_id sunk[40];
    for (int i = 0; i < 40; i++)
        sunk[i] = SPAWN(world, .shape = sample_shape(world, i % 2 ? SHOVE_BOX : SHOVE_SPHERE, 0.3),
                        .position = {0.55 * i - 11, -0.1 * (i % 3), 0});
    run(world, 90);
    for (int i = 0; i < 40; i++)
        expect_near(shove_position(world, sunk[i]).y, 0.15, 0.01, "body %d", i);
    shove_world_destroy(world);
    finish();
}

static void a_ball_rolls_through_a_tunnel_in_a_moving_block(void **state) {
    for (int loose = 0; loose < 2; loose++) {
        shove_world *world = world_on(state, GRAVITY);
        FLOOR(world, .friction = 0);
        const dvec3 drift = {0.5, 0, 1};
        shove_id block = BLOCK(world, 6, 2, 2, .position = {0, 1, 0}, .velocity = drift,
                               .mobility = loose ? SHOVE_RIGID : SHOVE_SCRIPTED);
        CUT(world, block, .shape = shove_cylinder(world, 0.5, 8), .position = {0, 1, 0},
            .rotation = turn_about(0, 0, 1, HALF_TURN / 2));
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.3), .position = {-2.8, 0.801, 0},
                              .velocity = dvec3_add(drift, (dvec3){3, 0, 0}), .angular_velocity = {0, 0, -10});
        for (int step = 0; step < 110; step++) {
            run(world, 1);
            dvec3 within = dvec3_sub(shove_position(world, ball), shove_position(world, block));
            assert_at(within, -2.8 + 3 * STEP * (step + 1), -0.2, 0, 0.05);
        }
        run(world, 50);
        assert_above(shove_position(world, ball).x - shove_position(world, block).x, 4.5);
        assert_near(shove_position(world, ball).y, 0.3, 0.02);
        assert_below(distance(shove_velocity(world, block), drift), 0.01);
        shove_world_destroy(world);
    }
}

static void a_wall_with_openings_stands_and_falls_in_its_pieces(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    FLOOR(world, .name = "floor");
    shove_id wall = BLOCK(world, 8, 3, 0.3, .position = {0, 1.5, 0});
    CUT(world, wall, .shape = shove_box(world, 1, 2, 1), .position = {0, 1, 0});
    for (int side = -1; side <= 1; side += 2)
        CUT(world, wall, .shape = shove_box(world, 1, 1, 1), .position = {2.25 + (side - 1) * 2.375, 1.5, 0});
    assert_near(volume_of(world, wall), 20 * 0.3, 1e-9);
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.3), .position = {0, 0.3, -2}, .velocity = {0, 0, 4});
    run(world, 180);
    assert_above(shove_position(world, ball).z, 3);
    assert_at(shove_position(world, wall), 0, 1.5, 0, 0.005);
    /* From 1.2 to 1.5 m up: that frees the top, and parts the two sides of the door. */
    const shove_pieces *pieces = CUT(world, wall, .shape = shove_box(world, 10, 0.3, 2), .position = {0, 1.35, 0});
    assert_int_equal(pieces->count, 3);
    const shove_id ids[3] = {pieces->ids[0], pieces->ids[1], pieces->ids[2]};
    dvec3 starts[3];
    for (int i = 0; i < 3; i++) {
        assert_near(volume_of(world, ids[i]), 0.3 * (i ? 3.5 * 1.2 - 0.2 : 12 - 1.5), 0.01);
        starts[i] = center_of(world, ids[i]);
    }
    assert_true(ids[0] == wall && starts[1].x * starts[2].x < 0);
    run(world, 120);
    for (int i = 0; i < 3; i++)
        assert_at(center_of(world, ids[i]), starts[i].x, starts[i].y - (i ? 0 : 0.3), 0, 0.02);
    shove_world_destroy(world);
}

static void what_slept_on_a_floor_falls_when_it_is_cut_away(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    set(world, SHOVE_THE_WORLD, "sleep", shove_boolean(true));
    shove_id floor = WALL(world, 10, 1, 10, .position = {0, -0.5, 0});
    shove_id over = BLOCK(world, 1, 1, 1, .position = {0, 0.5, 0}),
             aside = BLOCK(world, 1, 1, 1, .position = {3, 0.5, 0});
    run(world, 90);
    assert_true(shove_is_asleep(world, over));
    CUT(world, floor, .shape = shove_box(world, 2, 2, 2));
    run(world, 60);
    assert_below(shove_position(world, over).y, -3);
    assert_at(shove_position(world, aside), 3, 0.5, 0, 0.005);
    shove_world_destroy(world);
}

static void a_bitten_block_tumbles_and_comes_to_rest(void **state) {
    shove_world *world = world_on(state, GRAVITY);
    FLOOR(world, .name = "floor");
    dice luck = {7};
    shove_id blocks[4];
    for (int i = 0; i < 4; i++) {
        dvec3 at = {0.2 * i, 1 + 1.8 * i, 0};
        blocks[i] = BLOCK(world, 1, 1, 1, .position = at, .rotation = roll_rotation(&luck));
        for (int k = 0; k < 2; k++)
            CUT(world, blocks[i], .shape = sample_shape(world, k ? SHOVE_CYLINDER : SHOVE_BOX, 0.5),
                .position = dvec3_add_scaled(at, roll_direction(&luck), 0.5), .rotation = roll_rotation(&luck));
    }
    double energy = energy_of(world);
    for (int step = 0; step < 360; step++) {
        run(world, 1);
        assert_below(energy_of(world), energy * 1.001);
    }
    assert_below(top_speed(world), 0.02);
    for (int i = 0; i < 4; i++)
        assert_between(center_of(world, blocks[i]).y, 0.35, 2);
    shove_world_destroy(world);
}

static int run_on(const char *name, const shove_backend *backend) {
    void *state = (void *)(uintptr_t)backend;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_round_hole_in_a_thin_plate_is_the_same_anywhere, state),
        cmocka_unit_test_prestate(nothing_feels_the_seams_inside_a_slab, state),
        cmocka_unit_test_prestate(a_heavy_load_does_not_catch_on_the_seams, state),
        cmocka_unit_test_prestate(a_sharp_edge_stops_at_the_foot_of_a_wall, state),
        cmocka_unit_test_prestate(a_thin_cell_does_not_hold_its_body_back, state),
        cmocka_unit_test_prestate(a_character_walks_over_the_seams, state),
        cmocka_unit_test_prestate(what_is_sunk_into_a_slab_comes_out, state),
        cmocka_unit_test_prestate(a_ball_rolls_through_a_tunnel_in_a_moving_block, state),
        cmocka_unit_test_prestate(a_wall_with_openings_stands_and_falls_in_its_pieces, state),
        cmocka_unit_test_prestate(what_slept_on_a_floor_falls_when_it_is_cut_away, state),
        cmocka_unit_test_prestate(a_bitten_block_tumbles_and_comes_to_rest, state),
    };
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

int main(void) {
    int failures = run_on("native", NULL);
#ifdef SHOVE_HAS_ODE
    failures += run_on("ode", shove_ode_backend());
#endif
    return failures;
}
