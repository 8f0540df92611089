/* One owner's physics work cannot stall everyone. */
#include "edit/chance.h"
#include "systems/owners/owning.h"

#define BUDGET 20000.0

static double work_of(shove_world *world, const char *owner) { return shove_owner_costs(world, owner)->physics_work; }

static void add_pile(shove_world *world, const char *owner, int count) {
    for (int i = 0; i < count; i++) {
        int row = i / 10 % 10, layer = i / 100;
        BLOCK(world, 1, 1, 1, .owner = owner, .position = {i % 10, 0.5 + layer, row});
    }
}

static void add_heap(shove_world *world, const char *owner, int count) {
    const shove_shape *shape = lump(world, 3);
    for (int i = 0; i < count; i++)
        SPAWN(world, .owner = owner, .shape = shape, .position = {0.3 * sin(i), 0.6 + 0.01 * i, 0.3 * cos(3 * i)},
              .rotation = turn_about(1, 0, 0, i));
}

BACKEND_TEST(a_pile_over_budget_is_slowed_and_others_are_not) {
    set(world, SHOVE_THE_WORLD, "sleep", shove_boolean(false));
    add_pile(world, "eve", 100);
    shove_id falling = CUBE(world, .owner = "ada", .position = {-5, 500, 0});
    run(world, 3);
    double budget = work_of(world, "eve") / 3, total = 0;
    assert_above(budget, 100);
    assert_ok(shove_owner_configure(world, &SHOVE_OWNER(.name = "eve", .budgets.physics_work = budget)));
    for (int step = 0; step < 117; step++) {
        run(world, 1);
        total += work_of(world, "eve");
    }
    assert_between(total / budget, 0.8 * 117, 117 + 10 + 4); /* what it banked, and one step's overdraft */
    assert_near(shove_velocity(world, falling).y, -2 * GRAVITY, 1e-3);
}

static void a_heap_stalls_one_step_and_then_runs_by_turns(void **state) {
    (void)state;
    shove_world *world = floored_world();
    tune(world, "budgets.physics_work", BUDGET);
    add_heap(world, "eve", 24);
    run(world, 1);
    double first = work_of(world, "eve"), worst = 0, total = 0;
    assert_above(first, 20 * BUDGET);
    assert_true(shove_owner_costs(world, "eve")->throttled);
    for (int step = 0; step < 600; step++) {
        run(world, 1);
        worst = fmax(worst, work_of(world, "eve"));
        total += work_of(world, "eve");
    }
    assert_between(worst, 1, first / 6); /* one body of the 24 is in a twelfth of the pairs */
    assert_below(first + total - worst, 611 * BUDGET);
    shove_world_destroy(world);
}

static void an_owner_recovers_once_its_work_is_light(void **state) {
    (void)state;
    shove_world *world = floored_world();
    tune(world, "budgets.physics_work", BUDGET);
    shove_id ball = CUBE(world, .owner = "eve", .position = {20, 1000, 0});
    add_heap(world, "eve", 16);
    run(world, 2);
    assert_true(get(world, ball, "stopped").boolean);
    while (shove_next(world, ball))
        assert_ok(shove_remove_as(world, "eve", shove_next(world, ball)));
    run(world, 300);
    assert_false(shove_owner_costs(world, "eve")->throttled);
    double speed = speed_of(world, ball);
    run(world, 60);
    assert_near(speed_of(world, ball), speed + GRAVITY, 1e-2);
    shove_world_destroy(world);
}

static void a_heap_is_refused_as_it_is_made_or_thawed(void **state) {
    (void)state;
    for (int frozen = 0; frozen < 2; frozen++) {
        shove_world *world = floored_world();
        tune(world, "budgets.physics_work", BUDGET);
        const shove_shape *shape = lump(world, 3);
        int loose = 0;
        for (int i = 0; i < 200; i++)
            loose +=
                TRY_SPAWN(world, "eve", .shape = shape, .frozen = frozen, .position = {0.001 * i, 1, 0}) && !frozen;
        for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); frozen && (id = shove_next(world, id));)
            loose += shove_set_as(world, "eve", id, "frozen", shove_boolean(false)) == SHOVE_OK;
        assert_error_has(world, "budgets.physics_work");
        assert_below(loose, 20);
        run(world, 1);
        assert_below(work_of(world, "eve"), 20 * BUDGET);
        shove_world_destroy(world);
    }
}

static void boxes_on_one_spot_are_refused_before_they_stall_a_step(void **state) {
    (void)state;
    shove_world *world = floored_world();
    while (TRY_BLOCK(world, "eve", 1, 1, 1, .position = {0, 9, 0}))
        assert_below((double)shove_owner_costs(world, "eve")->objects, 250);
    assert_error_has(world, "budgets.physics_work");
    shove_world_destroy(world);
}

/* Triangles that all cross each other. */
static const shove_shape *soup(shove_world *world) {
    enum { CORNERS = 3 * 1000 };
    static shove_vec3 points[CORNERS];
    static uint32_t triangles[CORNERS];
    uint64_t seed = 1;
    for (uint32_t i = 0; i < CORNERS; i++) {
        points[i] = any_vector(&seed, 1);
        triangles[i] = i;
    }
    return shove_mesh(world, points, CORNERS, triangles, CORNERS / 3);
}

/* With no ceiling on the search, this step would take hours. */
static void tangled_meshes_cost_a_bounded_step_and_are_pushed_apart(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const shove_shape *shape = soup(world);
    shove_id fixed = made(world, TRY_SPAWN(world, "eve", .shape = shape, .mobility = SHOVE_ANCHORED));
    shove_id loose = made(world, TRY_SPAWN(world, "eve", .shape = shape, .position = {0.3, 0, 0}));
    assert_forbidden(world, shove_set_as(world, "eve", fixed, "position", shove_vector(0.1, 0, 0)), "into");
    set(world, fixed, "mobility", shove_text("rigid"));
    run(world, 1);
    double splitting = 8000 * (double)(shove_shape_complexity(world, shape) - 1);
    assert_between(work_of(world, "eve") - splitting, 8e5, 4e6);
    run(world, 1);
    assert_above(shove_position(world, loose).x - shove_position(world, fixed).x, 0.31);
    shove_world_destroy(world);
}

/* Each is charged 2,000 for each of its 288 triangles, against a bank of 4 million. */
static void each_new_loose_mesh_is_paid_for_once(void **state) {
    (void)state;
    shove_world *world = weightless_world();
    const shove_shape *first = lump(world, 6);
    int count = 0;
    while (count < 20 &&
           TRY_SPAWN(world, "eve", .shape = count ? lump(world, 6) : first, .position = {3 * count, 0, 0}))
        count++;
    assert_between(count, 7, 8);
    assert_error_has(world, "loose mesh");
    made(world, TRY_SPAWN(world, "eve", .shape = first, .scale = {2, 2, 2}, .position = {0, 9, 0}));
    made(world, TRY_SPAWN(world, "eve", .shape = lump(world, 6), .position = {0, -9, 0}, .mobility = SHOVE_ANCHORED));
    shove_world_destroy(world);
}

static shove_world *throttled_world(int threads, const char *first_owner) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = threads, .budgets.physics_work = 1500));
    assert_ok(shove_owner_note_memory(world, first_owner, 0));
    WALL(world, 200, 1, 200, .position = {0, -0.5, 0});
    add_pile(world, "eve", 300);
    CUBE(world, .owner = "ada", .position = {-2, 1, 3}, .velocity = {9, 0, 0});
    return world;
}

static void throttling_repeats_on_any_threads_and_from_a_snapshot(void **state) {
    (void)state;
    shove_world *one = throttled_world(1, "eve"), *two = throttled_world(3, "ada");
    run(one, 25);
    assert_true(shove_owner_costs(one, "eve")->throttled);
    shove_snapshot *snapshot = shove_snapshot_take(one);
    run(one, 75);
    run(two, 100);
    assert_true(shove_hash(one) == shove_hash(two));
    assert_ok(shove_snapshot_restore(one, snapshot));
    run(one, 75);
    assert_true(shove_hash(one) == shove_hash(two));
    shove_world_destroy(one);
    shove_world_destroy(two);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_over_budget_is_slowed_and_others_are_not),
        cmocka_unit_test(a_heap_stalls_one_step_and_then_runs_by_turns),
        cmocka_unit_test(an_owner_recovers_once_its_work_is_light),
        cmocka_unit_test(a_heap_is_refused_as_it_is_made_or_thawed),
        cmocka_unit_test(boxes_on_one_spot_are_refused_before_they_stall_a_step),
        cmocka_unit_test(tangled_meshes_cost_a_bounded_step_and_are_pushed_apart),
        cmocka_unit_test(each_new_loose_mesh_is_paid_for_once),
        cmocka_unit_test(throttling_repeats_on_any_threads_and_from_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
