/* What a host may supply: memory, threads, a message handler and a back end. */
#include "support/heap.h"
#include "support/rounding.h"
#include "world/scene.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Something of everything. Each call may fail, and the later ones must cope with that. */
static void exercise(shove_world *world) {
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_part_def parts[] = {SHOVE_PART(.shape = cube, .class_name = "glass", .scale = {1, 2, 1}),
                              SHOVE_PART(.shape = shove_sphere(world, 0.5), .position = {1, 0, 0})};
    shove_add_path(world, &SHOVE_PATH(.name = "down", .keys = (shove_key[]){{0, {9, 1.6, 0}}, {0.2, {9, 1, 0}}},
                                      .key_count = 2, .end = SHOVE_END_REMOVE));
    shove_add_room(world, &SHOVE_ROOM(.name = "hall", .min = {-20, -9, -9}, .max = {20, 9, 9}, .owner = "ada",
                                      .neighbours = (const char *[]){"yard"}, .neighbour_count = 1));
    shove_interact(world, "glass", "light", SHOVE_NOTIFY);
    shove_spawn(
        world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = cube, .scale = {40, 1, 9}, .position = {0, -0.5, 0}));
    shove_id lamp = shove_spawn(
        world, &SHOVE_OBJECT(.name = "lamp", .shape = shove_compound(world, parts, 2), .position = {0, 1, 0}));
    shove_id hero =
        shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_CHARACTER, .position = {-4, 0.9, 0}, .watched = true));
    shove_spawn(world,
                &SHOVE_OBJECT(.mobility = SHOVE_ARCADE, .shape = shove_sphere(world, 0.5), .position = {9, 0.5, 0}));
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ON_PATH, .shape = cube, .path = "down"));
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = cube, .sensor = true, .position = {0, 1, 0}));
    shove_join(world, &SHOVE_JOINT(.name = "cord", .type = SHOVE_BALL, .b = lamp, .break_force = 1));
    shove_join(world, &SHOVE_JOINT(.type = SHOVE_DISTANCE, .a = hero, .b = lamp, .limits = {0, 9}));
    shove_prepare(world);
    shove_advance(world, 0.1, 6);
    shove_set(world, hero, "owner", shove_text("ada"));
    shove_push(world, &SHOVE_PUSH(.pusher = hero, .target = lamp, .linear = {1, 0, 0}, .angular = {0, 1, 0}));
    shove_attach(world, hero, lamp);
    shove_switch_backend(world, NULL);
    shove_set(world, lamp, "scale", shove_number(1.1));
    shove_detach(world, hero);
    shove_advance(world, 0.15, 9);
    shove_overlap(world, cube, (shove_pose){.rotation = {0, 0, 0, 1}}, NULL, NULL, 0, &(size_t){0});
    shove_last_profile(world);
    shove_remove(world, lamp);
}

static void note_memory(void *context, shove_severity severity, const char *text) {
    *(bool *)context |= severity == SHOVE_ERROR && strstr(text, "memory");
}

static void any_allocation_may_fail_and_nothing_leaks(void **state) {
    (void)state;
    for (long failing = 1;; failing++) {
        heap memory = {.failing_call = failing};
        bool told = false;
        shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .allocator = {allocate, release, &memory},
                                                             .on_message = note_memory, .context = &told));
        if (world) {
            exercise(world);
            for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
                assert_below(dvec3_length(shove_position(world, id)), 20);
        }
        if (memory.calls < failing)
            assert_string_equal(shove_error(world), "");
        shove_world_destroy(world);
        assert_int_equal(memory.live, 0);
        if (memory.calls < failing)
            break;
        if (!told)
            fail_msg("nobody was told that allocation %ld failed", failing);
    }
}

static void add_stacks(shove_world *world, int count) {
    WALL(world, 200, 1, 200, .position = {0, -0.5, 0});
    for (int i = 0; i < count; i++) {
        int stack = i / 3, row = stack / 20;
        BLOCK(world, 1, 1, 1, .position = {stack % 20 * 2, 0.5 + i % 3, row * 2});
    }
}

static void a_steady_step_allocates_nothing(void **state) {
    (void)state;
    heap memory = {0};
    shove_world *world =
        shove_world_create(&SHOVE_WORLD(.threads = 1, .sleep = false, .allocator = {allocate, release, &memory}));
    add_stacks(world, 60);
    add_line(world, "lift", (shove_vec3){-9, 1, 0}, (shove_vec3){-9, 1.2, 0}, 0.25, SHOVE_END_PING_PONG);
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "all", .min = {-99, -9, -99}, .max = {99, 9, 99})));
    BLOCK(world, 2, 0.2, 2, .mobility = SHOVE_ON_PATH, .path = "lift");
    CHARACTER(world, .position = {-9, 2, 0});
    shove_id walker = CHARACTER(world, .position = {-20, 0.9, 0}, .walk = {0, 0, 1}, .watched = true);
    run(world, 120);
    long calls = memory.calls;
    for (int i = 0; i < 120; i++) {
        set(world, walker, "walk", shove_vector(0, 0, 1 + i % 2));
        run(world, 1);
    }
    assert_int_equal(memory.calls, calls);
    shove_world_destroy(world);
}

/* Runs every task late, on the calling thread, which a host may do. */
typedef struct lazy_jobs {
    void (*task)(void *);
    void *argument;
    int waiting, started;
} lazy_jobs;

static void start(void *context, void (*task)(void *), void *argument, int count) {
    lazy_jobs *jobs = context;
    *jobs = (lazy_jobs){task, argument, count, jobs->started + count};
}

static void finish(void *context) {
    for (lazy_jobs *jobs = context; jobs->waiting; jobs->waiting--)
        jobs->task(jobs->argument);
}

static void the_hosts_job_system_gives_the_same_bits(void **state) {
    (void)state;
    lazy_jobs jobs = {0};
    shove_world *worlds[] = {empty_world(),
                             shove_world_create(&SHOVE_WORLD(.threads = 4, .jobs = {start, finish, &jobs}))};
    for (int i = 0; i < 2; i++) {
        add_stacks(worlds[i], 900);
        run(worlds[i], 5);
    }
    assert_above(jobs.started, 1);
    assert_int_equal(jobs.waiting, 0);
    assert_int_equal(shove_hash(worlds[0]), shove_hash(worlds[1]));
    assert_int_equal(shove_last_profile(worlds[1])->awake_bodies, 900);
    shove_world_destroy(worlds[0]);
    shove_world_destroy(worlds[1]);
}

static void the_hosts_rounding_mode_does_not_reach_a_step(void **state) {
    (void)state;
    need_rounding_modes();
    shove_world *worlds[] = {floored_world(), floored_world()};
    for (int i = 0; i < 2; i++) {
        BLOCK(worlds[i], 1, 1, 1, .position = {0, 1, 0}, .angular_velocity = {1, 2, 3});
        CHARACTER(worlds[i], .position = {-3, 0.9, 0}, .walk = {3, 0, 0.1});
        fesetround(i ? FE_UPWARD : FE_TONEAREST);
        run(worlds[i], 60);
        assert_int_equal(fegetround(), i ? FE_UPWARD : FE_TONEAREST);
        fesetround(FE_TONEAREST);
    }
    assert_int_equal(shove_hash(worlds[0]), shove_hash(worlds[1]));
    shove_world_destroy(worlds[0]);
    shove_world_destroy(worlds[1]);
}

static shove_status create_with_warnings(const shove_backend_def *def, void **self) {
    def->warn(def->context, "cones are approximate");
    def->warn(def->context, "cones are approximate");
    return shove_native_backend()->create(def, self);
}

static shove_status refuse_joints(void *self, const shove_constraint_def *def, shove_constraint *constraint) {
    (void)self, (void)def, (void)constraint;
    return SHOVE_UNSUPPORTED;
}

static void switching_back_ends_keeps_ids_poses_joints_and_overlaps(void **state) {
    (void)state;
    shove_backend studio = *shove_native_backend(), jointless = studio;
    studio.name = "studio";
    studio.create = create_with_warnings;
    jointless.add_constraint = refuse_joints;
    shove_world *world = floored_world();
    shove_id bob = BLOCK(world, 0.2, 0.2, 0.2, .position = {1, 3, 0});
    shove_id rod = JOIN(world, .type = SHOVE_BALL, .b = bob, .anchor = {0, 3, 0});
    shove_id zone = WALL(world, 5, 5, 5, .sensor = true, .position = {0, 3, 0});
    shove_id walker = CHARACTER(world, .position = {9, 0.9, 0}, .walk = {1, 0, 0});
    assert_int_equal(run_counting(world, 10, SHOVE_ENTER), 1);
    for (int i = 0; i < 10; i++) {
        shove_vec3 position = shove_position(world, bob), velocity = shove_velocity(world, bob);
        assert_ok(shove_switch_backend(world, i % 2 ? &studio : NULL));
        assert_below(distance(shove_position(world, bob), position), 1e-9);
        assert_below(distance(shove_velocity(world, bob), velocity), 1e-9);
        run(world, 1);
        assert_int_equal(events_of(world, SHOVE_ENTER) + events_of(world, SHOVE_LEAVE), 0);
        run(world, 4);
    }
    assert_near(distance(shove_position(world, bob), (shove_vec3){0, 3, 0}), 1, 0.005);
    assert_near(shove_position(world, walker).x, 9.95, 0.02);
    assert_string_equal(shove_warning(world, 0), "cones are approximate");
    assert_null(shove_warning(world, 1));
    assert_int_equal(shove_switch_backend(world, &jointless), SHOVE_UNSUPPORTED);
    assert_string_equal(shove_last_profile(world)->backend, "studio");
    assert_ok(shove_switch_backend(world, NULL));
    assert_ok(shove_remove(world, rod));
    set(world, bob, "position", shove_vector(0, 50, 0));
    assert_int_equal(run_until(world, 1, SHOVE_LEAVE).a, zone);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(the_hosts_job_system_gives_the_same_bits),
        cmocka_unit_test(the_hosts_rounding_mode_does_not_reach_a_step),
        cmocka_unit_test(switching_back_ends_keeps_ids_poses_joints_and_overlaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
