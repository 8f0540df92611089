/* The same bits however a world is run, and no allocation once it is steady. */
#include "support/heap.h"
#include "support/scene.h"

#include "base/platform/platform.h"
#include "support/rounding.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { STEPS = 60, SLAB = 14 };

static double hills(double x, double z) { return 0.3 * sin(x) * cos(0.7 * z) + 0.01 * (x * x + z * z); }

/* Four layers of bricks, each lying on four below: one island of 1,736 contacts between bricks. */
static void add_brickwork(shove_world *world) {
    for (int layer = 0; layer < 4; layer++)
        for (int row = 0; row < SLAB - layer; row++)
            for (int column = 0; column < SLAB - layer; column++)
                BLOCK(world, 1, 0.5, 1,
                      .position = {20 + 1.1 * (column + layer / 2.0), 0.25 + 0.5 * layer, 1.1 * (row + layer / 2.0)});
}

static void add_joints(shove_world *world) {
    shove_id last = SHOVE_NO_ID;
    for (int i = 0; i < 35; i++) {
        shove_id link =
            SPAWN(world, .shape = shove_capsule(world, 0.1, 0.2), .position = {-20, 3, 0.5 * i}, .mass = 1 + i);
        shove_joint_def def =
            SHOVE_JOINT(.type = (shove_joint_type)(i % 7), .a = last, .b = link, .axis = {1, 0, 0},
                        .anchor = {-20, 3, 0.5 * i - 0.25}, .break_force = i == 20 ? 50 : SHOVE_UNSET);
        if (def.type == SHOVE_BALL)
            def.cone = 0.5, def.twist = (shove_range){-0.2, 0.2};
        else if (def.type == SHOVE_GENERIC)
            def.linear[1].limits = def.angular[0].limits = (shove_range){-0.1, 0.1};
        else if (def.type != SHOVE_WELD)
            def.limits = (shove_range){0, 0.4}, def.motor = (shove_motor){1, 20}, def.spring = (shove_spring){500, 5};
        made(world, shove_join(world, &def));
        last = link;
    }
}

/* Cubes of 0.5 m, six to a row, each welded to the one beside it and the one below. Gives the first weld. */
static shove_id add_welded_wall(shove_world *world, dvec3 corner, bool grounded, double strength) {
    enum { ACROSS = 6, CUBES = 36 };
    shove_id cubes[CUBES], first = SHOVE_NO_ID;
    for (int i = 0; i < CUBES; i++) {
        int column = i % ACROSS, row = i / ACROSS;
        cubes[i] =
            BLOCK(world, 0.5, 0.5, 0.5, .mass = 5, .position = dvec3_add(corner, (dvec3){0.5 * column, 0.5 * row, 0}));
        if (row || grounded)
            JOIN(world, .a = row ? cubes[i - ACROSS] : SHOVE_NO_ID, .b = cubes[i], .break_force = strength);
        shove_id weld = column ? JOIN(world, .a = cubes[i - 1], .b = cubes[i], .break_force = strength) : SHOVE_NO_ID;
        first = first ? first : weld;
    }
    return first;
}

/* Of enough parts to have a tree of them. */
static void add_comb(shove_world *world, dvec3 position) {
    shove_part_def parts[40];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = SHOVE_PART(.shape = shove_box(world, 0.1, i % 3 ? 0.2 : 0.5, 1), .position = {0.1 * i, 0, 0});
    SPAWN(world, .shape = shove_compound(world, parts, COUNT(parts)), .position = position, .density = 50);
}

/* One wall stands and is rammed. Another falls, and a comb falls on that. */
static void add_builds(shove_world *world) {
    set(world, add_welded_wall(world, (dvec3){0, 0.25, 30}, true, 2000), "name", shove_text("footing"));
    SPAWN(world, .shape = shove_sphere(world, 0.4), .mass = 200, .position = {1.4, 2, 28}, .velocity = {0, 0, 12});
    add_welded_wall(world, (dvec3){10, 0.6, 30}, false, 1e4);
    add_comb(world, (dvec3){10, 4, 30.2});
}

static shove_world *mixed_world(const shove_world_def *def) {
    shove_world *world = shove_world_create(def);
    assert_non_null(world);
    FLOOR(world, .name = "floor");
    add_brickwork(world);
    add_joints(world);
    add_builds(world);
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 16, 16, 1, hills), .position = {0, 0.5, 0});
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = sample_shape(world, SHOVE_HEIGHTFIELD, 3), .position = {3, 0, 3});
    BLOCK(world, 6, 1, 0.3, .mobility = SHOVE_SCRIPTED, .position = {0, 1, 0}, .angular_velocity = {0, 2, 0});
    WALL(world, 4, 1, 4, .position = {0, 2, 0}, .sensor = true);
    dice random = {8};
    for (int i = 0; i < 108; i++) {
        int row = i / 6 % 6, layer = i / 36;
        shove_shape_type type = (shove_shape_type)roll_index(&random, SHAPE_KINDS - 1);
        shove_object_def prop = SHOVE_OBJECT(.position = {1.3 * (i % 6) - 3, 2.2 + 1.2 * layer, 1.3 * row - 3});
        prop.shape = sample_shape(world, type == SHOVE_HEIGHTFIELD ? SHOVE_COMPOUND : type, 0.7);
        prop.rotation = roll_rotation(&random);
        prop.restitution = i % 3 * 0.3;
        made(world, shove_spawn(world, &prop));
    }
    for (int i = 0; i < 4; i++)
        BLOCK(world, 1, 1, 1, .position = {-12, i + 0.5, -12}, .mass = i == 3 ? 500 : 1);
    BLOCK(world, 1, 1, 1, .position = {0, 0.5, -30}, .name = "sleeper");
    SPAWN(world, .shape = shove_sphere(world, 0.3), .position = {-45, 0.3, -30}, .velocity = {52, 0, 0});
    SPAWN(world, .shape = shove_sphere(world, 0.6), .position = {27, 4, 7}, .velocity = {1, -5, 0});
    return world;
}

static uint64_t mix(uint64_t digest, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        digest = (digest ^ bits ^ digest >> 29) * 0x100000001b3u;
    }
    return digest;
}

/* Covers the poses, velocities, events and one weld's load, without the help of the engine's own hash. */
static uint64_t digest_of(shove_world *world) {
    uint64_t digest = 1;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        dvec3 p = shove_position(world, id), v = shove_velocity(world, id), w = shove_angular_velocity(world, id);
        dquat q = shove_rotation(world, id);
        digest = mix(digest, (double[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}, 13);
    }
    for (size_t i = 0; i < shove_event_count(world); i++) {
        const shove_event *event = shove_event_at(world, i);
        digest = mix(digest, (double[]){event->kind, (double)event->a, (double)event->b, event->impulse}, 4);
    }
    dvec3 load = joint_force(world, shove_find(world, SHOVE_KIND_JOINT, "footing"));
    return mix(digest, (double[]){load.x, load.y, load.z}, 3);
}

typedef struct history {
    uint64_t hashes[STEPS], digests[STEPS];
    uint32_t most_contacts;
    int breaks;
    bool slept, woke;
} history;

static history record(const shove_world_def *def, int rounding) {
    history seen = {0};
    shove_world *world = mixed_world(def);
    shove_id sleeper = shove_find(world, SHOVE_KIND_OBJECT, "sleeper");
    for (int step = 0; step < STEPS; step++) {
        fesetround(rounding);
        shove_status status = shove_step(world);
        int left = fegetround();
        fesetround(FE_TONEAREST);
        assert_ok(status);
        assert_int_equal(left, rounding);
        seen.hashes[step] = shove_hash(world);
        seen.digests[step] = digest_of(world);
        seen.breaks += events_of(world, SHOVE_BREAK);
        seen.slept |= shove_is_asleep(world, sleeper);
        seen.woke |= seen.slept && !shove_is_asleep(world, sleeper);
        uint32_t contacts = shove_last_profile(world)->contacts;
        seen.most_contacts = contacts > seen.most_contacts ? contacts : seen.most_contacts;
    }
    shove_world_destroy(world);
    return seen;
}

static const history *reference(void) {
    static history seen;
    if (!seen.most_contacts)
        seen = record(&SHOVE_WORLD(.threads = 1), FE_TONEAREST);
    return &seen;
}

static void compare(const shove_world_def *def, int rounding) {
    history seen = record(def, rounding);
    int same = 0;
    while (same < STEPS && seen.hashes[same] == reference()->hashes[same] &&
           seen.digests[same] == reference()->digests[same])
        same++;
    expect_near(same, STEPS, 0, "%d threads, instruction set %d, rounding %d", def->threads, def->simd, rounding);
}

TEST(the_scene_has_a_large_island_and_a_sleeper_that_wakes) {
    assert_above(reference()->most_contacts, 1736);
    assert_above(reference()->breaks, 1 + 4); /* the chain, and the welds around one cube */
    assert_true(reference()->slept);
    assert_true(reference()->woke);
    assert_int_not_equal(reference()->hashes[0], reference()->hashes[1]);
}

TEST(every_thread_count_gives_the_same_bits) {
    compare(&SHOVE_WORLD(.threads = 2), FE_TONEAREST);
    compare(&SHOVE_WORLD(.threads = 3), FE_TONEAREST);
    compare(&SHOVE_WORLD(.threads = 8), FE_TONEAREST);
    finish();
}

TEST(every_vector_width_gives_the_same_bits) {
    for (shove_simd simd = SHOVE_SIMD_SCALAR; simd <= SHOVE_SIMD_WASM; simd++)
        if (platform_has_simd(simd))
            compare(&SHOVE_WORLD(.threads = 1 + simd % 2, .simd = simd), FE_TONEAREST);
    finish();
}

TEST(the_hosts_rounding_mode_changes_no_bit) {
    need_rounding_modes();
    compare(&SHOVE_WORLD(.threads = 1), FE_UPWARD);
    compare(&SHOVE_WORLD(.threads = 2), FE_TOWARDZERO);
    finish();
}

/* A host that makes a thread for each task, and rounds downward on it. */
typedef struct crew {
    pthread_t threads[8];
    int running, started;
    void (*task)(void *);
    void *argument;
} crew;

static void *work(void *context) {
    crew *host = context;
    fesetround(FE_DOWNWARD);
    host->task(host->argument);
    return NULL;
}

static void start_crew(void *context, void (*task)(void *), void *argument, int count) {
    crew *host = context;
    assert_int_equal(host->running, 0);
    assert_in_range(count, 1, COUNT(host->threads));
    host->task = task;
    host->argument = argument;
    for (; host->running < count; host->started++)
        assert_int_equal(pthread_create(&host->threads[host->running++], NULL, work, host), 0);
}

static void finish_crew(void *context) {
    for (crew *host = context; host->running;)
        pthread_join(host->threads[--host->running], NULL);
}

TEST(the_hosts_own_threads_give_the_same_bits) {
    crew host = {0};
    compare(&SHOVE_WORLD(.threads = 3, .jobs = {start_crew, finish_crew, &host}), FE_TONEAREST);
    assert_above(host.started, STEPS);
    assert_int_equal(host.running, 0);
    finish();
}

TEST(a_steady_step_allocates_nothing) {
    for (int threads = 1; threads <= 2; threads++) {
        heap memory = {0};
        shove_world *world = shove_world_create(
            &SHOVE_WORLD(.threads = threads, .sleep = false, .allocator = {allocate, release, &memory}));
        FLOOR(world, .name = "floor");
        add_brickwork(world);
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 16, 16, 1, NULL), .position = {0, 1, 0});
        for (shove_shape_type type = 0; type < SHOVE_HEIGHTFIELD; type++)
            SPAWN(world, .shape = sample_shape(world, type, 1), .position = {2.0 * type - 7, 1.5, 0});
        shove_id rotor = BLOCK(world, 2, 0.2, 0.2, .position = {0, 9, 0});
        JOIN(world, .type = SHOVE_HINGE, .b = rotor, .motor = {5, 1000});
        shove_id welds[] = {add_welded_wall(world, (dvec3){0, 0.25, 30}, true, 1e4),
                            add_welded_wall(world, (dvec3){10, 0.25, 30}, false, 1e4)};
        add_comb(world, (dvec3){-0.7, 3.25, 30});
        add_comb(world, (dvec3){9.3, 3.25, 30});
        long settled = 0;
        for (int step = 0; step < 100; step++) {
            settled = step == 40 ? memory.calls : settled;
            run(world, 1);
            joint_force(world, welds[step % 2]);
        }
        assert_int_equal(memory.calls, settled);
        shove_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_has_a_large_island_and_a_sleeper_that_wakes),
        cmocka_unit_test(every_thread_count_gives_the_same_bits),
        cmocka_unit_test(every_vector_width_gives_the_same_bits),
        cmocka_unit_test(the_hosts_rounding_mode_changes_no_bit),
        cmocka_unit_test(the_hosts_own_threads_give_the_same_bits),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
