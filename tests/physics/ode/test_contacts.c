/* ODE's sweeps and contacts across a gap must not catch what slides, lose what is crushed, or keep a heap awake. */
#include "physics/conformance/props.h"

/* The tiles are closed meshes, flush or 1 mm apart. With no friction, each prop keeps its speed. */
static void props_slide_over_mesh_tiles(void **state) {
    (void)state;
    const prop_kind kinds[] = {BOARD, COIN, DISC, SLAT, TABLE, MESH_BOARD};
    const double speeds[] = {1, 8};
    for (int scene = 0; scene < 4; scene++) {
        shove_world *world = air();
        prop tile = {0};
        add_box(world, &tile, (shove_vec3){scene < 2 ? 1 : 0.999, 0.2, 30}, (shove_vec3){0, -0.1, 0});
        const shove_shape *shape = shove_mesh(world, tile.points, 8, BOX_FACES, 12);
        for (int x = 0; x < 11; x++)
            SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shape, .position = {x, 0, 0}, .friction = 0);
        double speed = speeds[scene % 2];
        shove_id ids[7] = {
            BLOCK(world, 0.4, 0.4, 0.4, .position = {0.1, 0.21, -2}, .velocity = {speed, 0, 0}, .friction = 0)};
        for (int i = 0; i < 6; i++) {
            prop it = make_prop(world, kinds[i]);
            double lowest = 0;
            for (int k = 0; k < it.count; k++)
                lowest = fmin(lowest, it.points[k].y);
            ids[i + 1] = SPAWN(world, .shape = it.shape, .position = {0.1, -lowest, 2 * i}, .velocity = {speed, 0, 0},
                               .friction = 0);
        }
        run(world, 60);
        for (int i = 0; i < 7; i++)
            assert_share(shove_position(world, ids[i]).x - 0.1, speed * 60 * STEP, 0.03);
        finish(world);
    }
}

static void a_crushed_coin_stays_on_a_rising_mesh(void **state) {
    (void)state;
    random_state = 5;
    shove_world *world = air();
    shove_id lift = SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = grid_mesh(world, 1), .velocity = {0, 1, 0});
    prop coin = make_prop(world, COIN);
    shove_id ids[12];
    for (int i = 0; i < 12; i++) {
        ids[i] = SPAWN(world, .shape = coin.shape, .position = {2 * i, 0.001, 1});
        BLOCK(world, 0.5, 0.5, 0.5, .position = {2 * i, 0.9 + 0.1 * i, 1},
              .rotation = turn_about(1, 0, 0, uniform(0, 0.1)));
    }
    run(world, 120);
    for (int i = 0; i < 12; i++)
        assert_above(height_of(world, ids[i]), height_of(world, lift));
    finish(world);
}

static void a_stack_of_coins_sleeps(void **state) {
    (void)state;
    random_state = 6;
    shove_world *world = world_on(THIN_BOX);
    prop coin = make_prop(world, COIN);
    shove_id top = {0};
    for (int i = 0; i < 22; i++)
        top = SPAWN(world, .shape = coin.shape, .position = {uniform(-1e-4, 1e-4), 0.00104 + 0.00204 * i, 0});
    run(world, 120);
    assert_true(shove_is_asleep(world, top));
    finish(world);
}

/* A third of it starts in the ceiling. */
static void a_drum_in_a_ceiling_falls_to_the_floor(void **state) {
    (void)state;
    for (int solid = 0; solid < 2; solid++) {
        shove_world *world = world_on(OPEN_MESH);
        SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {0, 2 + 0.05 * solid, 0},
              .shape = solid ? shove_box(world, 20, 0.1, 20) : grid_mesh(world, 1));
        prop drum = make_prop(world, DRUM);
        shove_id id = SPAWN(world, .shape = drum.shape, .position = {3, 1.85, 4});
        run(world, 180);
        assert_near(lowest_of(world, id, &drum), 0, tested->rest);
        finish(world);
    }
}

/* The kerb is 5 mm high: a real side among buried ones. */
static void a_kerb_among_tiles_stops_a_coin(void **state) {
    (void)state;
    for (int speed = 1; speed < 30; speed *= 3) {
        shove_world *world = world_on(TILES);
        WALL(world, 12, 0.105, 12, .position = {6, -0.0475, 6});
        shove_id coin = SPAWN(world, .shape = make_prop(world, COIN).shape, .position = {-0.3, 0.001, 5},
                              .velocity = {speed, 0, 0}, .friction = 0);
        run(world, 30);
        assert_above(0, shove_position(world, coin).x);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_slide_over_mesh_tiles),     cmocka_unit_test(a_crushed_coin_stays_on_a_rising_mesh),
        cmocka_unit_test(a_stack_of_coins_sleeps),         cmocka_unit_test(a_drum_in_a_ceiling_falls_to_the_floor),
        cmocka_unit_test(a_kerb_among_tiles_stops_a_coin),
    };
    tested = CANDIDATES;
    while (tested->backend != shove_ode_backend)
        tested++;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
