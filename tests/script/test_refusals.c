/* A script's refused call changes nothing, but its owner pays for the work that it took. */
#include "script/scripted.h"
#include "support/fingerprint.h"

/* Each cut of the ball takes work and is then refused for making a second object. */
#define REFUSED_CUT \
    "local _, why = pcall(ball.subtract, ball, {type = 'cylinder', radius = 3, height = 0.1}, ball.position) " \
    "ball.mail.tries = (ball.mail.tries or 0) + (why:find('budgets.objects') and 1 or 0)"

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

/* The cuts that were carried out before they were refused. */
static double tries_in(shove_world *world) {
    return (double)mail_integer(world, shove_find(world, SHOVE_KIND_OBJECT, "ball"), "tries");
}

/* The allowance holds a second's work, and grows back by as much in each second. */
static void refused_cuts_are_held_to_the_owners_budget_and_stop_no_script(void **state) {
    (void)state;
    double cut = work_of_one_cut();
    shove_world *world = world_with_scripts(10, "local ball = world.find('ball')\n"
                                                "function on_step() for _ = 1, 5 do " REFUSED_CUT
                                                " end self.mail.steps = (self.mail.steps or 0) + 1 end");
    set(world, SHOVE_THE_WORLD, "budgets.solid_work", shove_number(10 * cut));
    start(world);
    run(world, 60);
    assert_log(world, "");
    assert_between(tries_in(world), 1, 2 * 10 + 1);
    assert_int_equal(mail_integer(world, shove_next(world, shove_find(world, SHOVE_KIND_OBJECT, "ball")), "steps"), 60);
    shove_world_destroy(world);
}

static void a_refused_blueprint_costs_its_search_but_no_spawns(void **state) {
    (void)state;
    shove_world *world = world_with_scripts(
        1, "local heap = {objects = {}}\n"
           "for i = 1, 300 do heap.objects[i] = {shape = {type = 'box', size = {1, 1, 1}}, position = {0, 9, 0}} end\n"
           "function on_step() assert(select(2, pcall(world.place, heap)):find('budgets.physics_work')) end");
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(1000));
    start(world);
    run(world, 1);
    assert_log(world, "");
    const shove_costs *costs = shove_owner_costs(world, "red");
    assert_true(costs->objects == 2 && costs->spawns == 0);
    assert_above(costs->physics_work, shove_owner_budgets(world, "red")->physics_work);
    shove_world_destroy(world);
}

static void an_undo_that_must_wait_gives_false(void **state) {
    (void)state;
    shove_world *world =
        world_with_scripts(1, "function on_start() world.spawn{mobility = 'none'}:remove() "
                              "local done, why = world.undo() print(done, why:find('spawn') ~= nil) end");
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(10));
    set(world, SHOVE_THE_WORLD, "budgets.spawn_burst", shove_number(1));
    start(world);
    run(world, 1);
    assert_log(world, "false\ttrue");
    shove_world_destroy(world);
}

/* No owner may spawn so light a thing as the sliver, but what was there may come back. */
static void undo_brings_back_a_sliver(void **state) {
    (void)state;
    shove_world *world = world_with_scripts(
        1, "function on_start()\n"
           "local block = world.spawn{shape = {type = 'box', size = {0.1, 0.1, 0.1}}, density = 10}\n"
           "local sliver = block:subtract({type = 'box', size = {0.01, 1, 1}}, {0.04, 0, 0})[2]\n"
           "print(sliver.mass < 0.001) sliver:remove() print((world.undo())) end");
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(10));
    start(world);
    run(world, 1);
    assert_log(world, "true|true");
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

/* The budget is 50,000 N. */
static void a_group_of_motors_is_judged_by_its_sum(void **state) {
    (void)state;
    shove_world *world = world_with_scripts(
        1, "local function motor(force) return {motor = {speed = 1, max_force = force}} end\n"
           "function on_start()\n"
           "local j = world.join{type = 'generic', b = world.spawn{shape = {type = 'box', size = {1, 1, 1}}}}\n"
           "local function try(axes) print((pcall(function() j.linear = axes end))) end\n"
           "try{x = motor(30000), y = motor(30000)} try{x = motor(30000)} try{x = motor(0), y = motor(30000)}\n"
           "try{x = motor(10000), z = motor(10000)} try{x = motor(10001)} end");
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(10));
    start(world);
    run(world, 1);
    assert_log(world, "false|true|true|true|false");
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refused_cuts_are_held_to_the_owners_budget_and_stop_no_script),
        cmocka_unit_test(a_refused_blueprint_costs_its_search_but_no_spawns),
        cmocka_unit_test(an_undo_that_must_wait_gives_false),
        cmocka_unit_test(undo_brings_back_a_sliver),
        cmocka_unit_test(a_group_of_fields_is_set_whole_or_not_at_all),
        cmocka_unit_test(a_group_of_motors_is_judged_by_its_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
