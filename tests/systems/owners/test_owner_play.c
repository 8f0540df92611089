/* An owner who does anything at random, beside a stranger. */
#include "edit/chance.h"
#include "support/heap.h"
#include "systems/owners/owning.h"

#include <stdlib.h>

#ifdef SHOVE_SANITIZED
enum { SEEDS = 3 };
#else
enum { SEEDS = 12 };
#endif

static shove_id any_thing(shove_world *world, uint64_t *seed, shove_kind kind) {
    shove_id id = shove_first(world, kind);
    for (int skip = (int)uniform(seed, 0, (double)shove_count(world, kind)); skip > 0; skip--)
        id = shove_next(world, id);
    return id;
}

static void spawn_anything(shove_world *world, uint64_t *seed) {
    shove_object_def def = SHOVE_OBJECT(.shape = shove_box(world, uniform(seed, 0.2, 3), 1, 0.5));
    def.position = dvec3_add(any_vector(seed, 2.5), (dvec3){0, 2, 0});
    for (int i = 0; i < 3; i++) {
        const shove_field *field = any_field(seed, SHOVE_KIND_OBJECT);
        shove_field_write(field, &def, any_value(world, seed, field), NULL, 0);
    }
    shove_spawn_as(world, "eve", &def);
}

static void join_anything(shove_world *world, uint64_t *seed, shove_id a, shove_id b) {
    shove_joint_def def = SHOVE_JOINT(.a = uniform(seed, 0, 1) < 0.7 ? a : SHOVE_NO_ID, .b = b);
    def.type = (shove_joint_type)uniform(seed, 0, SHOVE_GENERIC + 1);
    def.anchor = any_vector(seed, 3);
    def.motor.speed = uniform(seed, -200, 200);
    def.motor.max_force = pow(10, uniform(seed, 0, 5));
    shove_join_as(world, "eve", &def);
}

static void set_anything(shove_world *world, uint64_t *seed, shove_kind kind) {
    const shove_field *field = any_field(seed, kind);
    shove_id id = any_thing(world, seed, kind);
    if (id)
        shove_set_as(world, "eve", id, field->name, any_value(world, seed, field));
}

static void do_anything(shove_world *world, uint64_t *seed) {
    shove_id a = any_thing(world, seed, SHOVE_KIND_OBJECT), b = any_thing(world, seed, SHOVE_KIND_OBJECT);
    shove_vec3 load = any_vector(seed, pow(10, uniform(seed, 0, 9)));
    double choice = uniform(seed, 0, 100);
    if (choice < 4)
        spawn_anything(world, seed);
    else if (choice < 9)
        join_anything(world, seed, a, b);
    else if (choice < 55)
        set_anything(world, seed, SHOVE_KIND_OBJECT);
    else if (choice < 88)
        set_anything(world, seed, SHOVE_KIND_JOINT);
    else if (choice < 90)
        shove_add_impulse_as(world, "eve", a, load, &(shove_vec3){0, 1, 0});
    else if (choice < 92)
        shove_add_torque_as(world, "eve", a, load);
    else if (choice < 94)
        shove_attach_as(world, "eve", a, b);
    else if (choice < 97)
        shove_detach_as(world, "eve", a);
    else if (a)
        shove_remove_as(world, "eve", choice < 99 ? a : any_thing(world, seed, SHOVE_KIND_JOINT));
}

static void check_totals(shove_world *world) {
    size_t counts[2] = {0};
    for (int i = 0; i < 2; i++)
        for (shove_id id = shove_first(world, i ? SHOVE_KIND_JOINT : SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
            counts[i] += shove_owner_of(world, id) && strcmp(shove_owner_of(world, id), "eve") == 0;
    assert_int_equal(shove_owner_costs(world, "eve")->objects, counts[0]);
    assert_int_equal(shove_owner_costs(world, "eve")->joints, counts[1]);
    assert_below(shove_owner_costs(world, "eve")->motor_force, shove_owner_budgets(world, "eve")->motor_force);
}

static void check_nothing_is_left(shove_world *world) {
    assert_ok(shove_owner_clear(world, "eve"));
    const shove_costs *costs = shove_owner_costs(world, "eve");
    assert_true(!costs->objects && !costs->joints && !costs->complexity && costs->motor_force == 0);
}

static void the_totals_hold_and_the_stranger_is_not_flung(void **state) {
    (void)state;
    for (uint64_t start = 1; start <= SEEDS; start++) {
        uint64_t seed = start;
        shove_world *world = floored_world();
        shove_id bob = CHARACTER(world, .name = "bob", .position = {0, 0.9, 0});
        for (int step = 0; step < 240; step++) {
            for (int turn = 0; turn < 6; turn++)
                do_anything(world, &seed);
            run(world, 1);
            check_totals(world);
            assert_below(speed_of(world, bob), 15.001);
        }
        check_nothing_is_left(world);
        shove_world_destroy(world);
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    char source[5000] = {0};
    memset(source, '-', sizeof source - 1);
    for (heap memory = {.calls = 1, .failing_call = 1}; memory.calls >= memory.failing_call;) {
        uint64_t seed = 5;
        memory = (heap){.failing_call = memory.failing_call + 1};
        shove_world *world = shove_world_create(
            &SHOVE_WORLD(.threads = 1, .script_source = source + 1, .allocator = {allocate, release, &memory}));
        if (world) {
            TRY_SPAWN(world, "eve", .mobility = SHOVE_SCENERY, .script_source = source);
            for (int turn = 0; turn < 400; turn++) {
                do_anything(world, &seed);
                if (turn % 100 == 99)
                    shove_step(world);
            }
            check_totals(world);
        }
        shove_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_totals_hold_and_the_stranger_is_not_flung),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
