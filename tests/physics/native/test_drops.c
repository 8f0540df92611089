/* Artists' hulls are dropped on every kind of floor, and stacked. scripts/hulls runs more. */
#include "support/artists.h"

typedef enum floor_kind {
    THICK_BOX,
    THIN_BOX,
    HULL,
    CYLINDER,
    COMPOUND,
    MESH,
    CLOSED_MESH,
    HEIGHTFIELD,
    FLOOR_KINDS
} floor_kind;
static const char *const FLOOR_NAMES[FLOOR_KINDS] = {"thick box", "thin box", "hull",        "cylinder",
                                                     "compound",  "mesh",     "closed mesh", "heightfield"};

#ifdef SHOVE_SANITIZED
enum { USUAL_ROUNDS = 1 };
#else
enum { USUAL_ROUNDS = 4 };
#endif
enum { ROW = 8, DROPS = ROW * ROW, MODELS = 8, TILES = 6, SAMPLES = 49 };

static const shove_shape *hull_of(shove_world *world, const model *cloud) {
    return shove_hull(world, cloud->points, cloud->count);
}

static const shove_shape *tiles(shove_world *world, double side, double thickness) {
    shove_part_def parts[TILES * TILES];
    double tile = side / TILES, first = (tile - side) / 2;
    for (int row = 0; row < TILES; row++)
        for (int column = 0; column < TILES; column++)
            parts[row * TILES + column] = SHOVE_PART(.shape = shove_box(world, tile, thickness, tile),
                                                     .position = {first + column * tile, 0, first + row * tile});
    return shove_compound(world, parts, COUNT(parts));
}

/* Each is centred on its middle, and `side` wide or more. */
static const shove_shape *floor_shape(shove_world *world, dice *random, floor_kind kind, double side,
                                      double thickness) {
    static const double heights[SAMPLES * SAMPLES];
    static ground_model ground;
    model slab;
    switch (kind) {
    case HULL:
        bevelled_box(&slab, (dvec3){side / 2, thickness / 2, side / 2}, thickness / 4, 2);
        return hull_of(world, &slab);
    case CYLINDER:
        return shove_cylinder(world, side, thickness);
    case COMPOUND:
        return tiles(world, side, thickness);
    case MESH:
        roll_ground(&ground, random, GROUND_CELLS, side, 0);
        return shove_mesh(world, ground.points, ground.point_count, ground.triangles, ground.triangle_count);
    case CLOSED_MESH:
        return cube_mesh(world, side, false);
    case HEIGHTFIELD:
        return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = heights, .columns = SAMPLES,
                                                      .rows = SAMPLES, .size = {side, 1, side}));
    default:
        return shove_box(world, side, thickness, side);
    }
}

/* Its top is at y = 0. */
static void add_floor(shove_world *world, dice *random, floor_kind kind, double side, double size) {
    double thickness = kind == MESH || kind == HEIGHTFIELD ? 0
                       : kind == CLOSED_MESH               ? side
                       : kind == THIN_BOX                  ? fmax(size / 100, 0.002)
                                                           : size;
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = floor_shape(world, random, kind, side, thickness),
          .position = {0, -thickness / 2, 0});
}

static double lowest_point(shove_world *world, shove_id id, const model *cloud) {
    double lowest = 1e300;
    dvec3 up = dquat_rotate(dquat_conjugate(shove_rotation(world, id)), (dvec3){0, 1, 0});
    for (size_t i = 0; i < cloud->count; i++)
        lowest = fmin(lowest, dvec3_dot(up, cloud->points[i]));
    return shove_position(world, id).y + lowest;
}

/* Returns how many are still awake. */
static int run_until_asleep(shove_world *world, const shove_id *ids, int count, double seconds) {
    int awake = count;
    for (int step = 0; step < seconds / STEP && awake; step += 30) {
        run(world, 30);
        awake = 0;
        for (int i = 0; i < count; i++)
            awake += !shove_is_asleep(world, ids[i]);
    }
    return awake;
}

typedef struct tally {
    long drops, lost, sunk, awake;
} tally;

/* The hulls are from 2 cm to 10 m long. They start about their length above the floor, and at up to 6 m/s. */
static void drop_on_floor(long number, tally *all) {
    static model models[MODELS];
    dice random = {(uint64_t)number_or("SHOVE_SEED", 0) << 32 | (uint64_t)number};
    floor_kind kind = (floor_kind)(number % FLOOR_KINDS);
    double size = roll_magnitude(&random, 0.02, 10), spacing = 3 * size + 0.3;
    shove_world *world = empty_world();
    add_floor(world, &random, kind, 4 * ROW * spacing, size);
    const shove_shape *shapes[MODELS];
    for (int i = 0; i < MODELS; i++) {
        roll_model(&models[i], &random, size);
        shapes[i] = hull_of(world, &models[i]);
    }
    shove_id ids[DROPS];
    for (int i = 0; i < DROPS; i++) {
        int row = i / ROW - ROW / 2, column = i % ROW - ROW / 2;
        dvec3 position =
            dvec3_add((dvec3){column * spacing, 1.3 * size, row * spacing}, roll_point(&random, 0.3 * size));
        dquat turn = roll_rotation(&random);
        double speed = roll(&random, 0, fmin(6, 20 * sqrt(size)));
        ids[i] = SPAWN(world, .shape = shapes[i % MODELS], .position = position, .rotation = turn,
                       .velocity = {0, -speed, 0});
    }
    run_until_asleep(world, ids, DROPS, 30 * sqrt(1 + size));
    for (int i = 0; i < DROPS; i++) {
        double depth = -lowest_point(world, ids[i], &models[i % MODELS]);
        bool lost = shove_position(world, ids[i]).y < -size, sunk = !lost && depth > 0.002 + 0.003 * size;
        bool awake = !lost && !shove_is_asleep(world, ids[i]);
        if (lost || sunk)
            print_error("world %ld: %s %d of %.3f m ends %.4f m into a %s\n", number,
                        MODEL_NAMES[models[i % MODELS].kind], i, size, depth, FLOOR_NAMES[kind]);
        *all = (tally){all->drops + 1, all->lost + lost, all->sunk + sunk, all->awake + awake};
    }
    shove_world_destroy(world);
}

/* A slender, rough hull may go on rolling to and fro by a tenth of a millimetre, as its patch changes corners. About 1
 * in 600 does, and they come in groups, since each model is dropped 8 times. */
TEST(dropped_hulls_rest_on_every_floor_and_nearly_all_sleep) {
    tally all = {0};
    for (long number = 0; number < FLOOR_KINDS * number_or("SHOVE_ROUNDS", USUAL_ROUNDS); number++)
        drop_on_floor(number, &all);
    print_message("%ld drops: %ld lost, %ld sunk, %ld awake\n", all.drops, all.lost, all.sunk, all.awake);
    assert_int_equal(all.lost + all.sunk, 0);
    assert_in_range(all.awake, 0, 2 * DROPS / MODELS + all.drops / 400);
}

/* Drops one model 2 m on each floor, at random rotations. */
static void expect_rest(const model *cloud) {
    for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++) {
        dice random = {kind};
        shove_world *world = empty_world();
        add_floor(world, &random, kind, 100, 1);
        const shove_shape *shape = hull_of(world, cloud);
        shove_id ids[ROW];
        for (int i = 0; i < ROW; i++)
            ids[i] = SPAWN(world, .shape = shape, .position = {5.0 * i - 20, 2, 0.3 * i},
                           .rotation = roll_rotation(&random));
        expect_below(run_until_asleep(world, ids, ROW, 15), 0, "awake on a %s", FLOOR_NAMES[kind]);
        for (int i = 0; i < ROW; i++)
            expect_near(lowest_point(world, ids[i], cloud), 0, 0.002, "drop %d on a %s", i, FLOOR_NAMES[kind]);
        shove_world_destroy(world);
    }
}

TEST(every_rounded_beam_and_uneven_plate_sleeps) {
    dice random = {1};
    model cloud;
    bevelled_box(&cloud, (dvec3){0.5, 0.1, 0.1}, 0.005, 4);
    expect_rest(&cloud);
    uneven_plate(&cloud, &random, 12, 0.5, 0.08, 0.001);
    expect_rest(&cloud);
    finish();
}

/* Lays the hulls on each other, each turned about Y and up to `offset` off the axis. Gives how far any then moves
 * aside, or a huge number if the stack is awake after 10 s. */
static double stack_drift(dice *random, const model *cloud, int count, double height, double offset) {
    shove_world *world = floored_world();
    const shove_shape *shape = hull_of(world, cloud);
    shove_id ids[64];
    dvec3 starts[64];
    for (int i = 0; i < count; i++) {
        starts[i] = roll_point(random, offset);
        starts[i].y = (i + 0.5) * height;
        ids[i] =
            SPAWN(world, .shape = shape, .position = starts[i], .rotation = turn_about(0, 1, 0, roll(random, 0, 7)));
    }
    double drift = run_until_asleep(world, ids, count, 10) ? 1e9 : 0;
    for (int i = 0; i < count; i++) {
        dvec3 moved = dvec3_sub(shove_position(world, ids[i]), starts[i]);
        drift = fmax(drift, hypot(moved.x, moved.z));
    }
    shove_world_destroy(world);
    return drift;
}

TEST(uneven_plates_bevelled_bricks_and_coins_stack_and_sleep) {
    for (int round = 0; round < 2 * USUAL_ROUNDS; round++) {
        dice random = {(uint64_t)round};
        model cloud;
        double size = roll_magnitude(&random, 0.1, 3), noise = size * roll_magnitude(&random, 1e-4, 2e-3);
        uneven_plate(&cloud, &random, 6 + roll_index(&random, 20), size / 2, 0.08 * size, noise);
        expect_below(stack_drift(&random, &cloud, 6, 0.08 * size + 2 * noise, 0.08 * size), 0.03 * size, "plates %d",
                     round);
        bevelled_box(&cloud, (dvec3){size / 2, size / 10, size / 5}, size / 200, 1 + round % 4);
        expect_below(stack_drift(&random, &cloud, 6, size / 5, size / 30), 0.01 * size, "bricks %d", round);
        uneven_plate(&cloud, &random, 12 + roll_index(&random, 30), 0.012, 0.002, 0);
        int count = 12 + 4 * round;
        expect_below(stack_drift(&random, &cloud, count, 0.002, 0.0005), 0.002, "%d coins", count);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dropped_hulls_rest_on_every_floor_and_nearly_all_sleep),
        cmocka_unit_test(every_rounded_beam_and_uneven_plate_sleeps),
        cmocka_unit_test(uneven_plates_bevelled_bricks_and_coins_stack_and_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
