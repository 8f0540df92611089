/* ODE's sweeps and contacts across a gap must not catch what slides, lose what is crushed, or keep a heap awake. */
#include "physics/conformance/props.h"

#include <shove/ode.h>

static shove_world *on_ode(shove_world *world) {
    assert_ok(shove_switch_backend(world, shove_ode_backend()));
    return world;
}

/* The tiles are closed meshes, flush or 1 mm apart. With no friction, each prop keeps its speed. */
static void props_slide_over_mesh_tiles(void **state) {
    (void)state;
    const prop_kind kinds[] = {BOARD, COIN, DISC, SLAT, TABLE, MESH_BOARD};
    const double speeds[] = {1, 8};
    for (int scene = 0; scene < 4; scene++) {
        shove_world *world = on_ode(air());
        prop tile = {0};
        add_box(world, &tile, (shove_vec3){1 - scene / 2 * 0.001, 0.2, 30}, (shove_vec3){0, -0.1, 0});
        const shove_shape *shape = shove_mesh(world, tile.points, 8, BOX_FACES, 12);
        for (int x = 0; x < 11; x++)
            SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shape, .position = {x, 0, 0}, .friction = 0);
        double speed = speeds[scene % 2];
        shove_id ids[7] = {BLOCK(world, 0.4, 0.4, 0.4, .position = {0.1, 0.21, -2}, .velocity = {speed, 0, 0}, .friction = 0)};
        for (int i = 0; i < 6; i++) {
            prop it = make_prop(world, kinds[i]);
            double lowest = 0;
            for (int k = 0; k < it.count; k++)
                lowest = fmin(lowest, it.points[k].y);
            ids[i + 1] = SPAWN(world, .shape = it.shape, .position = {0.1, -lowest, 2 * i}, .velocity = {speed, 0, 0}, .friction = 0);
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
    shove_world *world = on_ode(air());
    shove_id lift = SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = grid_mesh(world, 1), .velocity = {0, 1, 0});
    prop coin = make_prop(world, COIN);
    shove_id ids[12];
    for (int i = 0; i < 12; i++) {
        ids[i] = SPAWN(world, .shape = coin.shape, .position = {2 * i, 0.001, 1});
        BLOCK(world, 0.5, 0.5, 0.5, .position = {2 * i, 0.9 + 0.1 * i, 1}, .rotation = turn_about(1, 0, 0, uniform(0, 0.1)));
    }
    run(world, 120);
    for (int i = 0; i < 12; i++)
        assert_above(height_of(world, ids[i]), height_of(world, lift));
    finish(world);
}

static void a_stack_of_coins_sleeps(void **state) {
    (void)state;
    random_state = 6;
    shove_world *world = on_ode(world_on(THIN_BOX));
    prop coin = make_prop(world, COIN);
    shove_id top = {0};
    for (int i = 0; i < 22; i++)
        top = SPAWN(world, .shape = coin.shape, .position = {uniform(-1e-4, 1e-4), 0.00104 + 0.00204 * i, 0});
    run(world, 120);
    assert_true(shove_is_asleep(world, top));
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_slide_over_mesh_tiles),
        cmocka_unit_test(a_crushed_coin_stays_on_a_rising_mesh),
        cmocka_unit_test(a_stack_of_coins_sleeps),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
