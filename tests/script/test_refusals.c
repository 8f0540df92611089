/* A script's refused call changes nothing and costs its owner nothing, but the script pays for the time that it took.
 */
#include "script/scripted.h"
#include "support/fingerprint.h"

/* Each cut of the ball takes work and is then refused for making a second object. */
#define REFUSED_CUT \
    "local _, why = pcall(ball.subtract, ball, {type = 'cylinder', radius = 3, height = 0.1}, ball.position) " \
    "assert(why:find('budgets.objects'))"

static shove_world *world_with_scripts(int count, const char *source) {
    shove_world *world = level_with(NULL);
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shove_sphere(world, 1), .name = "ball", .owner = "red",
          .position = {0, 5, 0});
    for (int i = 0; i < count; i++)
        SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .script_source = source);
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(count + 1));
    return world;
}

static double work_of_one_cut(void) {
    shove_world *world = world_with_scripts(0, NULL);
    const shove_shape *blade =
        shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_CYLINDER, .radius = 3, .height = 0.1));
    const shove_pieces *pieces =
        shove_combine_with_part(world, NULL, SHOVE_SUBTRACT, shove_find(world, SHOVE_KIND_OBJECT, "ball"),
                                &SHOVE_PART(.shape = blade, .position = {0, 5, 0}));
    assert_int_equal(pieces->count, 2);
    double work = pieces->work;
    shove_world_destroy(world);
    return work;
}

static const char CUT_FOR_EVER[] =
    "local ball = world.find('ball')\n"
    "function on_step() while true do ball.mail.tries = (ball.mail.tries or 0) + 1; " REFUSED_CUT " end end";

static double tries_in(shove_world *world) {
    return (double)mail_integer(world, shove_find(world, SHOVE_KIND_OBJECT, "ball"), "tries");
}

static void a_loop_of_refused_cuts_ends_within_the_scripts_budget(void **state) {
    (void)state;
    double cut = work_of_one_cut();
    shove_world *world = world_with_scripts(1, CUT_FOR_EVER);
    start(world);
    run(world, 1);
    assert_log_has(world, "over its budget of work");
    assert_between(tries_in(world), 1, 1e6 / cut + 3);
    assert_true(shove_owner_allowance(world, "red", SHOVE_METER_SOLID_WORK) == 2e7);
    assert_true(shove_owner_costs(world, "red")->solid_work == 0);
    shove_world_destroy(world);
}

/* Each script is sure of its share of the work, but not of a cut that costs more than that. */
static void many_scripts_that_cannot_afford_their_cuts_wait_their_turn(void **state) {
    (void)state;
    enum { STEPS = 40 };
    double cut = work_of_one_cut(), budget = 5000;
    shove_world *world = world_with_scripts(50, CUT_FOR_EVER);
    start(world);
    set(world, SHOVE_THE_WORLD, "budgets.script_work", shove_number(budget));
    assert_above(cut, 2 * budget);
    run(world, STEPS);
    assert_between(tries_in(world), 2, 2 * (STEPS * budget / cut + 2)); /* a try is counted before it is paid for */
    shove_world_destroy(world);
}

static void one_refusal_that_costs_more_than_a_script_has_only_delays_it(void **state) {
    (void)state;
    shove_world *world = world_with_scripts(1, "local ball = world.find('ball')\n"
                                               "function on_step(n) if n == 1 then " REFUSED_CUT
                                               " end ball.mail.tries = (ball.mail.tries or 0) + 1 end");
    start(world);
    set(world, SHOVE_THE_WORLD, "budgets.script_work", shove_number(5000));
    run(world, 100);
    assert_log(world, "");
    assert_above(work_of_one_cut(), 4 * 5000);
    assert_near(tries_in(world), 100 - work_of_one_cut() / 5000, 2);
    shove_world_destroy(world);
}

static void a_loop_of_refused_blueprints_ends_within_the_scripts_budget(void **state) {
    (void)state;
    shove_world *world = world_with_scripts(
        1, "local ball, heap = world.find('ball'), {objects = {}}\n"
           "for i = 1, 300 do heap.objects[i] = {shape = {type = 'box', size = {1, 1, 1}}, position = {0, 9, 0}} end\n"
           "function on_step() while true do ball.mail.tries = (ball.mail.tries or 0) + 1\n"
           "assert(select(2, pcall(world.place, heap)):find('budgets.physics_work')) end end");
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(1000));
    start(world);
    run(world, 1);
    assert_log_has(world, "over its budget of work");
    assert_between(tries_in(world), 1, 2); /* each looks at over 17,000 pairs, for 30 units each */
    assert_int_equal(shove_owner_costs(world, "red")->objects, 2);
    shove_world_destroy(world);
}

static fingerprint after_setting_a_spring(const char *call) {
    shove_world *world = level_with(NULL);
    char source[200];
    snprintf(source, sizeof source, "function on_step(n) if n == 120 then %s end end", call);
    shove_id door = BLOCK(world, 1, 1, 1, .owner = "red", .position = {0, 0.5, 0});
    JOIN(world, .name = "hinge", .type = SHOVE_HINGE, .a = door);
    shove_id hand = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .script_source = source);
    start(world);
    run(world, 121);
    assert_log(world, "");
    assert_true(shove_is_asleep(world, door));
    assert_ok(shove_remove(world, hand));
    fingerprint end = fingerprint_of(world);
    shove_world_destroy(world);
    return end;
}

/* The damping comes first, and would be allowed. */
static void a_group_of_fields_is_set_whole_or_not_at_all(void **state) {
    (void)state;
    assert_null(fingerprint_difference(after_setting_a_spring(""),
                                       after_setting_a_spring("assert(not pcall(function() world.joint('hinge').spring "
                                                              "= {damping = 5, stiffness = 1e9, target = 1} end))")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_of_refused_cuts_ends_within_the_scripts_budget),
        cmocka_unit_test(many_scripts_that_cannot_afford_their_cuts_wait_their_turn),
        cmocka_unit_test(one_refusal_that_costs_more_than_a_script_has_only_delays_it),
        cmocka_unit_test(a_loop_of_refused_blueprints_ends_within_the_scripts_budget),
        cmocka_unit_test(a_group_of_fields_is_set_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
