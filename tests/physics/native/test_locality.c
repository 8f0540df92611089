/* What an island gets, and what its owner pays, depends on that island alone. */
#include "support/scene.h"

static shove_id add_stack(shove_world *world, dvec3 foot, double mass, const char *owner) {
    shove_id top = SHOVE_NO_ID;
    for (int i = 0; i < 5; i++)
        top = BLOCK(world, 1, 1, 1, .position = {foot.x, i + 0.5, foot.z}, .mass = i == 4 ? mass : 1, .owner = owner);
    return top;
}

static void add_pendulums(shove_world *world, int count, const char *owner) {
    for (int i = 0; i < count; i++) {
        shove_id last = SHOVE_NO_ID;
        for (int link = 0; link < 6; link++) {
            shove_id next = BLOCK(world, 0.4, 0.1, 0.1, .position = {30.25 + 0.5 * link, 5, i - 50},
                                  .mass = link == 5 ? 2000 : 1, .owner = owner);
            JOIN(world, .type = SHOVE_BALL, .a = last, .b = next, .anchor = {30 + 0.5 * link, 5, i - 50},
                 .owner = owner);
            last = next;
        }
    }
}

TEST(each_of_many_heavy_stacks_stands_as_one_does) {
    enum { STACKS = 150 };
    shove_world *world = ground_world();
    shove_id tops[STACKS];
    for (int i = 0; i < STACKS; i++)
        tops[i] = add_stack(world, (dvec3){3 * (i % 15), 0, 3 * (int)(i / 15)}, 300 + 20 * i, "");
    run(world, 180);
    for (int i = 0; i < STACKS; i++)
        expect_below(distance(shove_position(world, tops[i]), (dvec3){3 * (i % 15), 4.5, 3 * (int)(i / 15)}), 0.002,
                     "stack %d", i);
    shove_world_destroy(world);
    finish();
}

typedef struct outcome {
    dvec3 place;
    double own_work, others_work;
} outcome;

static outcome stack_beside(int pendulums) {
    shove_world *world = ground_world();
    shove_id top = add_stack(world, (dvec3){0, 0, 0}, 1000, "ada");
    add_pendulums(world, pendulums, "eve");
    outcome result = {0};
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        result.own_work += shove_owner_costs(world, "ada")->physics_work;
        result.others_work += shove_owner_costs(world, "eve")->physics_work;
    }
    result.place = shove_position(world, top);
    shove_world_destroy(world);
    return result;
}

TEST(strangers_machines_change_neither_a_stack_nor_its_price) {
    outcome few = stack_beside(1), many = stack_beside(20);
    assert_below(distance(few.place, many.place), 1e-6);
    assert_above(few.own_work, 1);
    assert_near(many.own_work / few.own_work, 1, 0.02);
    assert_near(many.others_work / few.others_work, 20, 2);
}

static double price_of_stack(double mass) {
    shove_world *world = ground_world();
    add_stack(world, (dvec3){0, 0, 0}, mass, "ada");
    run(world, 30);
    double work = shove_owner_costs(world, "ada")->physics_work;
    shove_world_destroy(world);
    return work;
}

TEST(a_stack_that_needs_more_work_costs_its_owner_more) { assert_above(price_of_stack(1000), 2 * price_of_stack(1)); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_many_heavy_stacks_stands_as_one_does),
        cmocka_unit_test(strangers_machines_change_neither_a_stack_nor_its_price),
        cmocka_unit_test(a_stack_that_needs_more_work_costs_its_owner_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
