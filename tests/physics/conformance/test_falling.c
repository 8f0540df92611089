/* Nothing sinks or falls through. Whatever is above a floor stays there, and what is put into one comes up. */
#include "physics/conformance/props.h"

enum { COPIES = 4 };

/* Where seams cross, and far enough apart. */
static shove_vec3 spot(int copy, double height) {
    shove_vec3 near = any_vector(0.05);
    return (shove_vec3){(copy & 1 ? 12 : -12) + near.x, height, (copy & 2 ? 12 : -12) + near.z};
}

/* One that still rolls or wobbles may be as deep as a step's fall from rest, 2.7 mm, besides. */
static void assert_on_top(shove_world *world, const shove_id *ids, const prop *it, double top, int scene) {
    for (int i = 0; i < COPIES; i++) {
        double depth = top - lowest_of(world, ids[i], it);
        if (depth > tested->rest + (shove_is_asleep(world, ids[i]) ? 0 : GRAVITY * STEP * STEP))
            fail_msg("copy %d in scene %d is %g m deep", i, scene, depth);
    }
    finish(world);
}

/* They arrive as from 0.1, 0.8, 6 and 50 m, and every other one is thrown and spinning. */
static void props_land_on_every_floor(void **state) {
    (void)state;
    random_state = 1;
    for (int scene = 0; scene < PROP_KINDS * FLOOR_KINDS; scene++) {
        shove_world *world = world_on((floor_kind)(scene % FLOOR_KINDS));
        prop it = make_prop(world, (prop_kind)(scene / FLOOR_KINDS));
        shove_id ids[COPIES];
        for (int i = 0; i < COPIES; i++) {
            shove_object_def def = SHOVE_OBJECT(.shape = it.shape, .rotation = any_rotation());
            def.position = spot(i, it.reach + 0.01);
            def.velocity = any_vector((i + scene) % 2 * 4);
            def.velocity.y = -sqrt(2 * GRAVITY * 0.1 * pow(500, i / 3.0));
            def.angular_velocity = any_vector((i + scene) % 2 * 25);
            ids[i] = made(world, shove_spawn(world, &def));
        }
        run(world, 180);
        assert_on_top(world, ids, &it, 0, scene);
    }
}

static void a_rising_floor_carries_props(void **state) {
    (void)state;
    random_state = 2;
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++) {
        shove_world *world = air();
        shove_id lift = SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = grid_mesh(world, 1), .velocity = {0, 6, 0});
        prop it = make_prop(world, kind);
        shove_id ids[COPIES];
        for (int i = 0; i < COPIES; i++) {
            shove_quat rotation = any_rotation();
            ids[i] = SPAWN(world, .shape = it.shape, .rotation = rotation, .position = spot(i, 2),
                           .velocity = {0, -4.0 * i, 0});
        }
        run(world, 180);
        assert_on_top(world, ids, &it, height_of(world, lift), (int)kind);
    }
}

static void a_fast_floor_wakes_what_sleeps_on_its_way(void **state) {
    (void)state;
    shove_world *world = air();
    WALL(world, 1, 1, 1, .position = {0, -0.5, 0});
    prop coin = make_prop(world, COIN);
    shove_id id = SPAWN(world, .shape = coin.shape, .position = {0, 0.001, 0});
    run(world, 90);
    assert_true(shove_is_asleep(world, id));
    shove_id lift = SPAWN(world, .mobility = SHOVE_SCRIPTED, .shape = grid_mesh(world, 1), .position = {3, -1.05, 0},
                          .velocity = {0, 6, 0});
    run(world, 90);
    assert_near(lowest_of(world, id, &coin), height_of(world, lift), tested->rest);
    finish(world);
}

/* A tonne falls 5 m on 4 kg. */
static void a_crushed_board_stays_above_a_mesh(void **state) {
    (void)state;
    shove_world *world = world_on(OPEN_MESH);
    prop board = make_prop(world, BOARD);
    shove_id ids[COPIES];
    for (int i = 0; i < COPIES; i++) {
        shove_vec3 at = spot(i, 0.01);
        ids[i] = SPAWN(world, .shape = board.shape, .position = at);
        BLOCK(world, 1, 1, 1, .position = {at.x + 0.2 * i, 5.5, at.z});
    }
    run(world, 240);
    for (int i = 0; i < COPIES; i++)
        assert_above(lowest_of(world, ids[i], &board), -0.01);
    finish(world);
}

/* With no friction, nothing may slow its centre's slide while it spins on a corner and falls over. */
static void a_spinning_board_slides_on_time(void **state) {
    (void)state;
    shove_world *world = world_on(OPEN_MESH);
    shove_id id = BLOCK(world, 1, 0.02, 0.2, .position = {0, 0.36, 0}, .rotation = turn_about(0, 0, 1, 0.8),
                        .velocity = {5, 0, 0}, .angular_velocity = {3, 25, 0}, .friction = 0);
    run(world, 120);
    assert_share(shove_position(world, id).x, 10, 0.1);
    assert_above(height_of(world, id), 0);
    finish(world);
}

/* Each starts with its origin a tenth of its reach above a mesh. */
static void sunk_props_come_up(void **state) {
    (void)state;
    random_state = 3;
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++) {
        shove_world *world = world_on(FINE_MESH);
        prop it = make_prop(world, kind);
        shove_id ids[COPIES];
        for (int i = 0; i < COPIES; i++) {
            shove_quat rotation = any_rotation();
            ids[i] = SPAWN(world, .shape = it.shape, .rotation = rotation, .position = spot(i, 0.1 * it.reach));
        }
        run(world, 240);
        assert_on_top(world, ids, &it, 0, (int)kind);
    }
}

static void raised_ground_lifts_props(void **state) {
    (void)state;
    random_state = 4;
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++) {
        shove_world *world = world_on(HEIGHTFIELD);
        prop it = make_prop(world, kind);
        shove_id ids[COPIES];
        for (int i = 0; i < COPIES; i++) {
            shove_quat rotation = any_rotation();
            ids[i] = SPAWN(world, .shape = it.shape, .rotation = rotation, .position = spot(i, it.reach));
        }
        run(world, 60);
        assert_ok(shove_set_pose(world, shove_find(world, SHOVE_KIND_OBJECT, "floor"),
                                 (shove_pose){{0, 1, 0}, {0, 0, 0, 1}}));
        run(world, 240);
        assert_on_top(world, ids, &it, 1, (int)kind);
    }
}

static void a_cave_keeps_what_is_in_it(void **state) {
    (void)state;
    shove_world *world = world_on(HEIGHTFIELD);
    WALL(world, 9, 1, 9, .position = {0, -5.5, 0});
    shove_id crate = BLOCK(world, 1, 1, 1, .position = {0, -3, 0});
    run(world, 120);
    assert_near(height_of(world, crate), -4.5, tested->rest);
    finish(world);
}

/* A ray from the ball's centre would pass between the bars. */
static void a_grating_keeps_a_ball_in_a_cave(void **state) {
    (void)state;
    shove_world *world = world_on(HEIGHTFIELD);
    for (int side = -1; side <= 1; side += 2)
        WALL(world, 0.1, 0.1, 2, .position = {0.23 * side, -5.05, 0});
    shove_id ball = BALL(world, 0.3, .position = {0, -4.7, 0});
    run(world, 90);
    assert_near(height_of(world, ball), -5 + sqrt(0.3 * 0.3 - 0.18 * 0.18), 0.01);
    finish(world);
}

static void a_crate_that_is_mostly_sunk_comes_up(void **state) {
    (void)state;
    for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++) {
        shove_world *world = world_on(kind);
        shove_id crate = BLOCK(world, 0.6, 0.6, 0.6, .position = {3, -0.12, 4});
        run(world, 120);
        assert_near(height_of(world, crate), 0.3, tested->rest);
        finish(world);
    }
}

static void a_closed_mesh_senses_what_is_inside(void **state) {
    (void)state;
    shove_world *world = space();
    prop cube = {0};
    add_box(world, &cube, (shove_vec3){2, 2, 2}, (shove_vec3){0});
    SPAWN(world, .mobility = SHOVE_ANCHORED, .sensor = true, .shape = shove_mesh(world, cube.points, 8, BOX_FACES, 12));
    shove_id ball = BALL(world, 0.1, .position = {-2, 0.1, 0.2}, .velocity = {2, 0, 0});
    run_until(world, 60, SHOVE_ENTER);
    run_until(world, 90, SHOVE_LEAVE);
    assert_near(shove_position(world, ball).x, 1.1, 0.1);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_land_on_every_floor),
        cmocka_unit_test(a_rising_floor_carries_props),
        cmocka_unit_test(a_fast_floor_wakes_what_sleeps_on_its_way),
        cmocka_unit_test(a_crushed_board_stays_above_a_mesh),
        cmocka_unit_test(a_spinning_board_slides_on_time),
        cmocka_unit_test(sunk_props_come_up),
        cmocka_unit_test(raised_ground_lifts_props),
        cmocka_unit_test(a_cave_keeps_what_is_in_it),
        cmocka_unit_test(a_grating_keeps_a_ball_in_a_cave),
        cmocka_unit_test(a_crate_that_is_mostly_sunk_comes_up),
        cmocka_unit_test(a_closed_mesh_senses_what_is_inside),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
