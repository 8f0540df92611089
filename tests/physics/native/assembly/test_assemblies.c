/* Welded objects are one rigid body, and each member is still itself. */
#include "support/scene.h"

static const dvec3 STILL = {0, 0, 0}, DOWN = {0, -1, 0};

static shove_id weld(shove_world *world, shove_id a, shove_id b) {
    dvec3 between = dvec3_scale(dvec3_add(shove_position(world, a), shove_position(world, b)), 0.5);
    return JOIN(world, .type = SHOVE_WELD, .a = a, .b = b, .anchor = between);
}

/* Cubes of 1 m, which stand 1 m to each side of where their descriptors say. */
typedef struct dumbbell {
    shove_id left, right, weld;
} dumbbell;

static dumbbell add_dumbbell(shove_world *world, shove_object_def left, shove_object_def right) {
    left.shape = right.shape = shove_box(world, 1, 1, 1);
    left.position.x -= 1;
    right.position.x += 1;
    dumbbell it = {made(world, shove_spawn(world, &left))};
    it.right = made(world, shove_spawn(world, &right));
    it.weld = weld(world, it.left, it.right);
    return it;
}

/* 10 kg and 30 kg. Their centre is at x = 0.5. */
static dumbbell add_uneven_dumbbell(shove_world *world) {
    return add_dumbbell(world, SHOVE_OBJECT(.mass = 10), SHOVE_OBJECT(.mass = 30));
}
static const double UNEVEN_INERTIA = 40.0 / 6 + 10 * 1.5 * 1.5 + 30 * 0.5 * 0.5; /* about Y or Z */

/* Four unlike blocks in a bent line, each welded to the one before. */
enum { PIECES = 4 };
static const struct {
    dvec3 size, position;
    double density, turn;
} CRAFT[PIECES] = {{{1, 1, 1}, {0, 0, 0}, 20, 0},
                   {{1, 0.5, 0.8}, {1.2, -0.25, 0}, 90, 0.3},
                   {{0.6, 1, 0.6}, {1.3, 0, 1.2}, 40, 0},
                   {{0.8, 0.4, 0.5}, {1.1, 0.9, 1.1}, 60, -1}};

typedef struct craft {
    shove_world *world;
    shove_id members[PIECES], welds[PIECES];
} craft;

static const shove_shape *piece_shape(shove_world *world, int i, bool round) {
    dvec3 size = CRAFT[i].size;
    return round ? shove_sphere(world, size.y / 2) : shove_box(world, size.x, size.y, size.z);
}

static craft add_craft(shove_world *world, double height, bool round) {
    craft it = {world};
    for (int i = 0; i < PIECES; i++) {
        it.members[i] = SPAWN(world, .shape = piece_shape(world, i, round), .density = CRAFT[i].density,
                              .position = dvec3_add(CRAFT[i].position, (dvec3){0, height, 0}),
                              .rotation = turn_about(0, 1, 0, CRAFT[i].turn));
        if (i)
            it.welds[i] = weld(world, it.members[i - 1], it.members[i]);
    }
    return it;
}

static shove_id add_compound_craft(shove_world *world, double height, bool round) {
    shove_part_def parts[PIECES];
    for (int i = 0; i < PIECES; i++)
        parts[i] = SHOVE_PART(.shape = piece_shape(world, i, round), .density = CRAFT[i].density,
                              .position = CRAFT[i].position, .rotation = turn_about(0, 1, 0, CRAFT[i].turn));
    return SPAWN(world, .shape = shove_compound(world, parts, PIECES), .position = {0, height, 0});
}

/* Gives every rigid object its part in one motion, with `velocity` at the world's origin. */
static void launch(shove_world *world, dvec3 velocity, dvec3 spin) {
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        assert_ok(shove_set_velocity(world, id, dvec3_add(velocity, dvec3_cross(spin, center_of(world, id)))));
        assert_ok(shove_set_angular_velocity(world, id, spin));
    }
}

static craft flying_craft(void) {
    craft it = add_craft(awake_world(0), 0, false);
    launch(it.world, (dvec3){2, 1, -1}, (dvec3){1, 2, -1.5});
    run(it.world, 20);
    return it;
}

/* The most by which the origin, or a point 1 m along X or Y, differs. */
static double pose_error(shove_pose a, shove_pose b) {
    dvec3 x = {1, 0, 0}, y = {0, 1, 0};
    return fmax(distance(a.position, b.position),
                fmax(distance(pose_point(a, x), pose_point(b, x)), distance(pose_point(a, y), pose_point(b, y))));
}

static shove_pose piece_pose(shove_pose first, int i) {
    return pose_mul(first, (shove_pose){CRAFT[i].position, turn_about(0, 1, 0, CRAFT[i].turn)});
}

/* How far the members are from where they belong, if the first stands at `first`. */
static double craft_error(const craft *it, shove_pose first) {
    double worst = 0;
    for (int i = 0; i < PIECES; i++)
        worst = fmax(worst, pose_error(shove_object_pose(it->world, it->members[i]), piece_pose(first, i)));
    return worst;
}

static dvec3 velocity_at(shove_world *world, shove_id id, dvec3 point) {
    dvec3 arm = dvec3_sub(point, center_of(world, id));
    return dvec3_add(shove_velocity(world, id), dvec3_cross(shove_angular_velocity(world, id), arm));
}

/* 0 for two objects that move as one. */
static double slip_between(shove_world *world, shove_id a, shove_id b) {
    return distance(velocity_at(world, a, center_of(world, b)), shove_velocity(world, b)) +
           distance(shove_angular_velocity(world, a), shove_angular_velocity(world, b));
}

static void expect_momenta(shove_world *world, totals wanted, const char *name) {
    totals found = totals_of(world);
    expect_below(distance(found.momentum, wanted.momentum), 1e-4 * dvec3_length(wanted.momentum), "%s", name);
    expect_below(distance(found.angular_momentum, wanted.angular_momentum),
                 1e-3 * dvec3_length(wanted.angular_momentum), "%s", name);
}

static const struct {
    int count;
    double size, mass, last_mass;
} CANTILEVERS[] = {{2, 1, 10, 10},    {14, 1, 10, 10},    {33, 0.5, 1, 1},       {200, 0.1, 0.01, 0.01},
                   {10, 4, 1e5, 1e5}, {20, 0.25, 1, 1e4}, {20, 0.02, 1e-3, 1e-3}};

/* It runs along +X from x = 0, and gives its tip. */
static shove_id add_cantilever(shove_world *world, size_t row, shove_id root, double height) {
    double size = CANTILEVERS[row].size;
    shove_id last = root;
    for (int i = 0; i < CANTILEVERS[row].count; i++) {
        shove_id cube =
            BLOCK(world, size, size, size, .position = {(i + 0.5) * size, height, 0},
                  .mass = i + 1 < CANTILEVERS[row].count ? CANTILEVERS[row].mass : CANTILEVERS[row].last_mass);
        JOIN(world, .type = SHOVE_WELD, .a = last, .b = cube, .anchor = {i * size, height, 0});
        last = cube;
    }
    return last;
}

TEST(a_cantilever_on_the_world_does_not_move) {
    for (size_t row = 0; row < COUNT(CANTILEVERS); row++) {
        shove_world *world = awake_world(GRAVITY);
        expect_below(worst_drift(world, add_cantilever(world, row, SHOVE_NO_ID, 5), 60), 1e-6, "row %zu", row);
    }
    finish();
}

/* The base is as wide as the arm is long, and five times as heavy, so the centre of mass is well over it. */
TEST(a_cantilever_on_a_loose_base_rests_and_sleeps) {
    for (size_t row = 0; row < COUNT(CANTILEVERS); row++) {
        shove_world *world = floored_world();
        double length = CANTILEVERS[row].count * CANTILEVERS[row].size, height = 2 * CANTILEVERS[row].size;
        double mass = CANTILEVERS[row].count * CANTILEVERS[row].mass + CANTILEVERS[row].last_mass;
        shove_id base =
            BLOCK(world, length, height, length, .position = {-length / 2, height / 2, 0}, .mass = 5 * mass);
        shove_id tip = add_cantilever(world, row, base, 0.75 * height);
        dvec3 start = shove_position(world, tip);
        run(world, 90);
        expect_below(distance(shove_position(world, tip), start), 0.002, "row %zu", row);
        expect_near(shove_is_asleep(world, tip) + shove_is_asleep(world, base), 2, 0, "row %zu", row);
        shove_world_destroy(world);
    }
    finish();
}

/* Of balls, it stands on three points, and so there is one way to share its weight. */
TEST(an_assembly_moves_as_the_same_compound_does) {
    static const struct {
        const char *name;
        double height;
        dvec3 velocity, spin;
        double slack;
    } CASES[] = {{"tumbling", 30, {-90, 1, 60}, {2, 1, 3}, 0.001},
                 {"landing on one foot", 2, {0, 0, 0}, {0, 0, 1}, 0.01},
                 {"sliding and turning", 0.5, {3, 0, 1}, {0, 2, 0}, 0.01}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        craft welded = add_craft(ground_world(), CASES[i].height, true);
        shove_world *twin = ground_world();
        shove_id compound = add_compound_craft(twin, CASES[i].height, true);
        launch(welded.world, CASES[i].velocity, CASES[i].spin);
        launch(twin, CASES[i].velocity, CASES[i].spin);
        double worst = 0;
        for (int step = 0; step < 90; step++) {
            run(welded.world, 1);
            run(twin, 1);
            worst = fmax(worst, craft_error(&welded, shove_object_pose(twin, compound)));
        }
        expect_below(worst, CASES[i].slack, "%s", CASES[i].name);
        shove_world_destroy(welded.world);
        shove_world_destroy(twin);
    }
    finish();
}

TEST(each_member_has_its_own_pose_velocity_and_mass) {
    shove_world *world = awake_world(0);
    dumbbell it = add_uneven_dumbbell(world);
    launch(world, (dvec3){1, -1, 0}, (dvec3){0, 0, 2}); /* the centre goes along X */
    run(world, 60);
    for (int side = 0; side < 2; side++) {
        shove_id id = side ? it.right : it.left;
        double arm = side ? 0.5 : -1.5;
        shove_pose wanted = {{1.5 + arm * cos(2), arm * sin(2), 0}, turn_about(0, 0, 1, 2)};
        assert_below(pose_error(shove_object_pose(world, id), wanted), 0.001);
        assert_at(shove_velocity(world, id), 1 - 2 * arm * sin(2), 2 * arm * cos(2), 0, 0.002);
        assert_at(shove_angular_velocity(world, id), 0, 0, 2, 1e-4);
        assert_near(shove_mass(world, id), side ? 30 : 10, 1e-5);
    }
    shove_world_destroy(world);
}

/* A slab on the floor, under another that differs in all its material. Either may be made first. */
static shove_id add_sandwich(shove_world *world, shove_object_def lower, shove_object_def upper, bool upper_first) {
    lower.shape = upper.shape = shove_box(world, 2, 0.2, 2);
    upper.position.y = lower.position.y + 0.2;
    shove_id first = made(world, shove_spawn(world, upper_first ? &upper : &lower));
    shove_id second = made(world, shove_spawn(world, upper_first ? &lower : &upper));
    weld(world, first, second);
    return upper_first ? second : first;
}

TEST(the_member_that_touches_gives_the_friction) {
    for (int i = 0; i < 4; i++) {
        shove_world *world = ground_world();
        double friction = i / 2 ? 0.15 : 0.9, pair = sqrt(0.6 * friction);
        shove_id sole = add_sandwich(world, SHOVE_OBJECT(.position = {0, 0.1, 0}, .friction = friction),
                                     SHOVE_OBJECT(.friction = 1.05 - friction), i % 2);
        launch(world, (dvec3){4, 0, 0}, STILL);
        run(world, 100);
        double slide = 4 * 4 / (2 * pair * GRAVITY);
        expect_near(shove_position(world, sole).x, slide, 0.02 * slide, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(the_member_that_touches_gives_the_bounce) {
    for (int i = 0; i < 4; i++) {
        shove_world *world = awake_world(0);
        FLOOR(world, .name = "floor");
        double bounce = i / 2 ? 0.8 : 0.2;
        shove_id sole = add_sandwich(world, SHOVE_OBJECT(.position = {0, 1, 0}, .restitution = bounce),
                                     SHOVE_OBJECT(.restitution = 1 - bounce), i % 2);
        launch(world, (dvec3){0, -5, 0}, STILL);
        run(world, 20);
        expect_near(shove_velocity(world, sole).y, 5 * bounce, 0.05, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(each_member_keeps_its_class_and_can_change_it) {
    shove_world *world = ground_world();
    assert_ok(shove_interact(world, "ghost", NULL, SHOVE_IGNORE));
    shove_id lower =
        add_sandwich(world, SHOVE_OBJECT(.position = {0, 0.1, 0}), SHOVE_OBJECT(.class_name = "solid"), false);
    run(world, 30);
    assert_near(shove_position(world, lower).y, 0.1, 0.002);
    set(world, lower, "class", shove_text("ghost"));
    run(world, 60);
    assert_near(shove_position(world, lower).y, -0.1, 0.002);
    shove_world_destroy(world);
}

static bool names(shove_event event, shove_id a, shove_id b) {
    return (event.a == a && event.b == b) || (event.a == b && event.b == a);
}

/* The ball strikes along the line of the centres, and 10 kg at 5 m/s become 50 kg at 1 m/s. */
TEST(a_touch_names_the_member_that_was_hit) {
    for (int side = -1; side <= 1; side += 2) {
        shove_world *world = awake_world(0);
        dumbbell it = add_uneven_dumbbell(world);
        shove_id ball = SPAWN(world, .shape = shove_sphere(world, 0.25), .mass = 10, .position = {3 * side, 0, 0},
                              .velocity = {-5 * side, 0, 0});
        shove_event touch = run_until(world, 30, SHOVE_TOUCH);
        assert_int_equal(shove_event_count(world), 1);
        assert_true(names(touch, ball, side < 0 ? it.left : it.right));
        assert_int_equal(touch.part_a + touch.part_b, 0);
        assert_at(touch.point, 1.5 * side, 0, 0, 0.1);
        assert_near(touch.normal.x, touch.a == ball ? -side : side, 1e-4);
        run(world, 2);
        assert_at(shove_velocity(world, it.left), -side, 0, 0, 0.01);
        shove_world_destroy(world);
    }
}

TEST(each_member_that_lands_has_its_own_touch) {
    shove_world *world = ground_world();
    shove_id floor_id = shove_find(world, SHOVE_KIND_OBJECT, "floor");
    dumbbell it = add_dumbbell(world, SHOVE_OBJECT(.position = {0, 1, 0}), SHOVE_OBJECT(.position = {0, 1, 0}));
    shove_event first = run_until(world, 30, SHOVE_TOUCH);
    assert_int_equal(shove_event_count(world), 2);
    shove_event second = *shove_event_at(world, 1);
    assert_true(names(first, floor_id, it.left) || names(second, floor_id, it.left));
    assert_true(names(first, floor_id, it.right) || names(second, floor_id, it.right));
    run(world, 10);
    weld(world, it.left, BLOCK(world, 1, 1, 1, .position = {0, 1.5, 0}));
    assert_int_equal(run_counting(world, 10, SHOVE_TOUCH), 0); /* they have not stopped touching */
    shove_world_destroy(world);
}

TEST(casts_and_overlaps_find_each_member_in_flight) {
    craft it = flying_craft();
    const shove_shape *probe = shove_sphere(it.world, 0.02);
    for (int i = 0; i < PIECES; i++) {
        shove_pose pose = shove_object_pose(it.world, it.members[i]), above = pose;
        above.position = pose_point(pose, (dvec3){0, CRAFT[i].size.y / 2 + 0.1, 0});
        dvec3 down = dquat_rotate(pose.rotation, DOWN);
        shove_hit ray, swept, inside;
        size_t count;
        assert_ok(shove_cast_ray(it.world, above.position, down, 1, NULL, &ray));
        assert_ok(shove_cast_shape(it.world, probe, above, down, 1, NULL, &swept));
        assert_ok(shove_overlap(it.world, probe, pose, NULL, &inside, 1, &count));
        assert_true(count == 1 && inside.object == it.members[i]);
        assert_true(ray.object == it.members[i] && swept.object == it.members[i]);
        assert_int_equal(ray.part + swept.part + inside.part, 0);
        assert_near(ray.distance, 0.1, 1e-4);
        assert_near(swept.distance, 0.08, 0.002);
    }
    shove_world_destroy(it.world);
}

TEST(a_cast_that_ignores_one_member_sees_the_next) {
    shove_world *world = awake_world(0);
    dumbbell it = add_uneven_dumbbell(world);
    run(world, 1);
    shove_hit hit;
    assert_ok(shove_cast_ray(world, (dvec3){-5, 0, 0}, (dvec3){1, 0, 0}, 9, &SHOVE_FILTER(.ignore = it.left), &hit));
    assert_int_equal(hit.object, it.right);
    assert_near(hit.distance, 5.5, 1e-4);
    shove_world_destroy(world);
}

/* The ends overlap, and are joined only through the middle. */
TEST(members_do_not_touch_and_other_joints_between_them_do_nothing) {
    shove_world *world = awake_world(0);
    shove_id ids[3];
    for (int i = 0; i < 3; i++)
        ids[i] = BLOCK(world, 1, 1, 1, .position = {0.3 * i, 0, 0});
    JOIN(world, .a = ids[0], .b = ids[1], .collide = true);
    JOIN(world, .a = ids[1], .b = ids[2], .collide = true);
    shove_id motor = JOIN(world, .type = SHOVE_HINGE, .a = ids[0], .b = ids[1], .motor = {5, 1e4}, .break_torque = 1);
    shove_id spring = JOIN(world, .type = SHOVE_SLIDER, .a = ids[1], .b = ids[2], .spring = {1e4, 0, 1});
    assert_int_equal(run_counting(world, 30, SHOVE_TOUCH), 0);
    assert_below(energy_of(world), 1e-9);
    assert_at(shove_position(world, ids[2]), 0.6, 0, 0, 1e-6);
    assert_at(joint_torque(world, motor), 0, 0, 0, 0);
    assert_at(joint_force(world, spring), 0, 0, 0, 0);
    shove_world_destroy(world);
}

static shove_id add_stray(craft *it, dvec3 offset) {
    return BLOCK(it->world, 0.7, 0.7, 0.7, .mass = 25, .velocity = {-3, 4, 2}, .angular_velocity = {5, 0, -3},
                 .position = dvec3_add(shove_position(it->world, it->members[0]), offset));
}

TEST(welding_adds_up_both_momenta) {
    for (int strays = 1; strays <= 2; strays++) {
        craft it = flying_craft();
        shove_id stray = add_stray(&it, (dvec3){0, 4, 0});
        if (strays == 2) {
            weld(it.world, stray, add_stray(&it, (dvec3){1, 5, 0}));
            run(it.world, 2);
        }
        totals before = totals_of(it.world);
        weld(it.world, it.members[2], stray);
        run(it.world, 1);
        expect_momenta(it.world, before, strays == 1 ? "a block" : "an assembly");
        expect_below(totals_of(it.world).kinetic, before.kinetic, "%d", strays);
        expect_below(slip_between(it.world, it.members[0], stray), 1e-4, "%d", strays);
        shove_world_destroy(it.world);
    }
    finish();
}

/* A step so short that hardly anything turns in it. */
static void take_an_instant(shove_world *world) {
    set(world, SHOVE_THE_WORLD, "step_rate", shove_number(10000));
    run(world, 1);
    set(world, SHOVE_THE_WORLD, "step_rate", shove_number(1 / STEP));
}

static void remove_a_weld(craft *it) { assert_ok(shove_remove(it->world, it->welds[2])); }
static void remove_the_first_member(craft *it) { assert_ok(shove_remove(it->world, it->members[0])); }
static void remove_an_inner_member(craft *it) { assert_ok(shove_remove(it->world, it->members[1])); }

static void remove_every_weld(craft *it) {
    for (int i = 1; i < PIECES; i++)
        assert_ok(shove_remove(it->world, it->welds[i]));
}

/* Takes a slab out of the first member, across its X. */
static void cut(craft *it, double from, double to, size_t pieces) {
    shove_pose pose = shove_object_pose(it->world, it->members[0]);
    shove_id knife = WALL(it->world, to - from, 2, 2, .position = pose_point(pose, (dvec3){(from + to) / 2, 0, 0}),
                          .rotation = pose.rotation);
    const shove_pieces *left = shove_subtract(it->world, it->members[0], knife);
    assert_non_null(left);
    assert_int_equal(left->count, pieces);
}

static void cut_an_end_off(craft *it) { cut(it, -1, 0, 1); }
static void cut_in_two(craft *it) { cut(it, -0.2, 0, 2); }
static void cut_the_welded_end_free(craft *it) { cut(it, 0.1, 0.3, 2); }

static const struct {
    const char *name;
    void (*change)(craft *it);
    double lost_mass;
    bool ends_are_one;
} LOSSES[] = {{"removing a weld", remove_a_weld, 0},
              {"removing every weld", remove_every_weld, 0},
              {"removing the first member", remove_the_first_member, 20},
              {"removing an inner member", remove_an_inner_member, 36},
              {"cutting an end off", cut_an_end_off, 10, true},
              {"cutting in two", cut_in_two, 4, true},
              {"cutting the welded end free", cut_the_welded_end_free, 4}};

/* How far any object is from the motion that has `velocity` at the world's origin. */
static double worst_slip(shove_world *world, dvec3 velocity, dvec3 spin) {
    double worst = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        worst = fmax(worst, distance(velocity_at(world, id, STILL), velocity) +
                                distance(shove_angular_velocity(world, id), spin));
    return worst;
}

TEST(each_point_keeps_its_velocity_when_something_is_taken_away) {
    for (size_t i = 0; i < COUNT(LOSSES); i++) {
        craft it = flying_craft();
        const char *name = LOSSES[i].name;
        dvec3 velocity = velocity_at(it.world, it.members[3], STILL);
        dvec3 spin = shove_angular_velocity(it.world, it.members[3]);
        double mass = totals_of(it.world).mass;
        LOSSES[i].change(&it);
        totals left = totals_of(it.world);
        expect_near(left.mass, mass - LOSSES[i].lost_mass, 1e-3, "%s", name);
        expect_below(worst_slip(it.world, velocity, spin), 1e-4, "%s, at once", name);
        take_an_instant(it.world);
        expect_below(worst_slip(it.world, velocity, spin), 0.005, "%s, after a step", name);
        run(it.world, 5);
        expect_momenta(it.world, left, name);
        if (shove_exists(it.world, it.members[0]))
            expect_near(slip_between(it.world, it.members[0], it.members[3]) < 1e-4, LOSSES[i].ends_are_one, 0, "%s",
                        name);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(removing_one_weld_of_a_loop_changes_nothing) {
    craft it = flying_craft();
    totals before = totals_of(it.world);
    weld(it.world, it.members[3], it.members[0]);
    run(it.world, 1);
    remove_a_weld(&it);
    run(it.world, 10);
    expect_momenta(it.world, before, "a loop");
    expect_below(craft_error(&it, shove_object_pose(it.world, it.members[0])), 1e-5, "a loop");
    shove_world_destroy(it.world);
    finish();
}

static const double SCALES[] = {0.5, 0.99, 1.5};

/* The member has its new mass at its old velocity. Gives the totals from before anything closes up. */
static totals resize_first(craft *it, double scale) {
    set(it->world, it->members[0], "scale", shove_vector(scale, scale, scale));
    totals before = totals_of(it->world);
    run(it->world, 30);
    return before;
}

TEST(an_assembly_closes_up_on_a_resized_member) {
    for (size_t i = 0; i < COUNT(SCALES); i++) {
        craft it = flying_craft();
        totals before = resize_first(&it, SCALES[i]);
        double apart = distance(shove_position(it.world, it.members[0]), shove_position(it.world, it.members[1]));
        expect_near(apart, dvec3_length(CRAFT[1].position) * (1 + SCALES[i]) / 2, 0.0025, "by %g", SCALES[i]);
        expect_below(slip_between(it.world, it.members[0], it.members[3]), 1e-4, "by %g", SCALES[i]);
        expect_below(distance(totals_of(it.world).momentum, before.momentum), 0.01, "by %g", SCALES[i]);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(closing_up_keeps_the_angular_momentum) {
    for (size_t i = 0; i < COUNT(SCALES); i++) {
        craft it = flying_craft();
        expect_momenta(it.world, resize_first(&it, SCALES[i]), SCALES[i] < 1 ? "shrunk" : "grown");
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_frozen_member_holds_the_rest_still_and_they_thaw_at_rest) {
    for (int i = 0; i < PIECES; i++) {
        craft it = flying_craft();
        shove_pose pose = shove_object_pose(it.world, it.members[0]);
        set(it.world, it.members[i], "frozen", shove_boolean(true));
        run(it.world, 10);
        expect_below(craft_error(&it, pose) + energy_of(it.world), 1e-5, "member %d frozen", i);
        set(it.world, it.members[i], "frozen", shove_boolean(false));
        run(it.world, 10);
        expect_below(craft_error(&it, pose) + energy_of(it.world), 1e-5, "member %d thawed", i);
        set(it.world, SHOVE_THE_WORLD, "gravity", shove_vector(0, -GRAVITY, 0));
        run(it.world, 30);
        for (int other = 0; other < PIECES; other++)
            expect_near(shove_velocity(it.world, it.members[other]).y, -GRAVITY / 2, 1e-3, "member %d thawed", i);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(an_impulse_on_a_member_moves_the_whole_at_once) {
    for (int steps = 0; steps < 2; steps++) {
        shove_world *world = awake_world(0);
        dumbbell it = add_uneven_dumbbell(world);
        run(world, steps);
        assert_ok(shove_add_impulse(world, it.left, (dvec3){0, 20, 0}));
        assert_ok(shove_add_impulse_at(world, it.right, (dvec3){8, 0, 0}, (dvec3){1, 0.5, 0}));
        assert_ok(shove_add_angular_impulse(world, it.right, (dvec3){0, 0, 12}));
        if (!steps)
            take_an_instant(world); /* the weld has yet to fuse */
        double spin = (-1.5 * 20 - 0.5 * 8 + 12) / UNEVEN_INERTIA;
        assert_at(shove_angular_velocity(world, it.left), 0, 0, spin, 1e-3);
        assert_at(shove_velocity(world, it.left), 0.2, 0.5 - 1.5 * spin, 0, 1e-3);
        assert_at(shove_velocity(world, it.right), 0.2, 0.5 + 0.5 * spin, 0, 1e-3);
        shove_world_destroy(world);
    }
}

TEST(setting_one_members_motion_shares_the_change_in_its_momentum) {
    shove_world *world = awake_world(0);
    dumbbell it = add_uneven_dumbbell(world);
    launch(world, (dvec3){1, 0, 0}, STILL);
    run(world, 1);
    assert_ok(shove_set_velocity(world, it.left, (dvec3){5, 2, 0}));
    assert_ok(shove_set_angular_velocity(world, it.right, (dvec3){0, 0, 3}));
    assert_at(shove_velocity(world, it.left), 5, 2, 0, 1e-6);
    take_an_instant(world);
    double spin = (-1.5 * 10 * 2 + 30.0 / 6 * 3) / UNEVEN_INERTIA;
    assert_at(shove_angular_velocity(world, it.right), 0, 0, spin, 1e-3);
    assert_at(shove_velocity(world, it.right), 2, 0.5 + 0.5 * spin, 0, 1e-3);
    shove_world_destroy(world);
}

TEST(setting_every_members_motion_gives_it_to_the_whole) {
    craft it = flying_craft();
    dvec3 velocity = {-4, 0, 7}, spin = {0, -1, 0.5};
    launch(it.world, velocity, spin);
    take_an_instant(it.world);
    assert_below(worst_slip(it.world, velocity, spin), 0.005);
    shove_world_destroy(it.world);
}

TEST(the_rest_follow_a_member_that_is_put_elsewhere) {
    shove_pose first = {{30, -7, 2}, turn_about(0.6, 0, 0.8, 2)};
    for (int i = 0; i < PIECES; i++) {
        craft it = add_craft(awake_world(0), 0, false);
        launch(it.world, (dvec3){0, 0, 6}, STILL);
        run(it.world, 2);
        assert_ok(shove_set_pose(it.world, it.members[i], piece_pose(first, i)));
        run(it.world, 10);
        shove_pose later = {dvec3_add(first.position, (dvec3){0, 0, 1}), first.rotation};
        expect_below(craft_error(&it, later), 1e-4, "member %d", i);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_weld_that_starts_apart_pulls_together_and_fuses) {
    shove_world *world = awake_world(0);
    shove_id a = BLOCK(world, 1, 1, 1, .mass = 10), b = BLOCK(world, 1, 1, 1, .mass = 30, .position = {1.4, 0, 0});
    shove_id joint =
        JOIN(world, .a = a, .b = b, .frame_a = {{0.5, 0, 0}, {0, 0, 0, 1}}, .frame_b = {{-0.5, 0, 0}, {0, 0, 0, 1}});
    run(world, 60);
    assert_below(joint_gap(world, joint), 0.0025);
    assert_at(shove_position(world, a), 0.3, 0, 0, 0.0025); /* the centre of mass stays */
    assert_ok(shove_add_impulse(world, a, (dvec3){40, 0, 0}));
    assert_at(shove_velocity(world, b), 1, 0, 0, 1e-3);
    shove_world_destroy(world);
}

/* Each case gives the whole force, and the torque about the centre, for members of 10 kg and 30 kg. */
TEST(each_member_has_its_own_gravity_force_and_torque) {
    const struct {
        shove_object_def left, right;
        dvec3 force;
        double torque;
    } cases[] = {
        {SHOVE_OBJECT(.gravity_scale = 0), SHOVE_OBJECT(), {0, -30 * GRAVITY, 0}, -15 * GRAVITY},
        {SHOVE_OBJECT(.gravity_scale = -3), SHOVE_OBJECT(), {0, 0, 0}, -60 * GRAVITY},
        {SHOVE_OBJECT(.gravity_scale = 2), SHOVE_OBJECT(.gravity_scale = 2), {0, -80 * GRAVITY, 0}, 0},
        {SHOVE_OBJECT(.force = {80, 100, 0}), SHOVE_OBJECT(), {80, 100 - 40 * GRAVITY, 0}, -150},
        {SHOVE_OBJECT(.torque = {0, 0, 70}), SHOVE_OBJECT(.force = {0, 60, 0}), {0, 60 - 40 * GRAVITY, 0}, 100}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = awake_world(GRAVITY);
        shove_object_def left = cases[i].left, right = cases[i].right;
        left.mass = 10, right.mass = 30;
        dumbbell it = add_dumbbell(world, left, right);
        run(world, 3);
        expect_below(distance(totals_of(world).momentum, dvec3_scale(cases[i].force, 3 * STEP)), 1e-3, "case %zu", i);
        expect_near(shove_angular_velocity(world, it.left).z, cases[i].torque * 3 * STEP / UNEVEN_INERTIA, 1e-3,
                    "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_force_for_one_step_acts_at_its_member) {
    shove_world *world = awake_world(0);
    dumbbell it = add_uneven_dumbbell(world);
    run(world, 1);
    assert_ok(shove_add_force(world, it.left, (dvec3){0, 600, 0}));
    assert_ok(shove_add_torque(world, it.right, (dvec3){0, 0, 300}));
    run(world, 5);
    assert_at(totals_of(world).momentum, 0, 600 * STEP, 0, 1e-3);
    assert_at(shove_angular_velocity(world, it.right), 0, 0, (300 - 1.5 * 600) * STEP / UNEVEN_INERTIA, 1e-3);
    shove_world_destroy(world);
}

/* A member's damping is a force of -c m v at its centre, and a torque of -c I w. */
TEST(each_member_has_its_own_damping) {
    const struct {
        const char *field;
        double left, right;
        dvec3 velocity, spin;
        double decay;
    } cases[] = {{"linear_damping", 2, 0, {3, 0, 0}, {0, 0, 0}, 2 * 10 / 40.0},
                 {"linear_damping", 0, 2, {3, 0, 0}, {0, 0, 0}, 2 * 30 / 40.0},
                 {"linear_damping", 1, 1, {0, -1, 0}, {0, 0, 2}, 30 / UNEVEN_INERTIA},
                 {"angular_damping", 2, 0, {0, 0, 0}, {2, 0, 0}, 2 * 10 / 40.0},
                 {"angular_damping", 0, 3, {0, -1, 0}, {0, 0, 2}, 3 * 5 / UNEVEN_INERTIA}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        shove_world *world = awake_world(0);
        dumbbell it = add_uneven_dumbbell(world);
        set(world, it.left, cases[i].field, shove_number(cases[i].left));
        set(world, it.right, cases[i].field, shove_number(cases[i].right));
        launch(world, cases[i].velocity, cases[i].spin);
        double energy = energy_of(world);
        run(world, 60);
        expect_near(log(energy / energy_of(world)) / 2, cases[i].decay, 0.03 * cases[i].decay, "case %zu", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_damped_tail_turns_an_arrow_into_the_wind) {
    shove_world *world = awake_world(0);
    dumbbell it = add_dumbbell(world, SHOVE_OBJECT(.mass = 10, .linear_damping = 1), SHOVE_OBJECT(.mass = 30));
    launch(world, (dvec3){0, 4, 0}, STILL);
    run(world, 1);
    double spin = 1.5 * 10 * 4 * STEP / UNEVEN_INERTIA;
    assert_at(shove_angular_velocity(world, it.right), 0, 0, spin, 0.03 * spin);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_on_the_world_does_not_move),
        cmocka_unit_test(a_cantilever_on_a_loose_base_rests_and_sleeps),
        cmocka_unit_test(an_assembly_moves_as_the_same_compound_does),
        cmocka_unit_test(each_member_has_its_own_pose_velocity_and_mass),
        cmocka_unit_test(the_member_that_touches_gives_the_friction),
        cmocka_unit_test(the_member_that_touches_gives_the_bounce),
        cmocka_unit_test(each_member_keeps_its_class_and_can_change_it),
        cmocka_unit_test(a_touch_names_the_member_that_was_hit),
        cmocka_unit_test(each_member_that_lands_has_its_own_touch),
        cmocka_unit_test(casts_and_overlaps_find_each_member_in_flight),
        cmocka_unit_test(a_cast_that_ignores_one_member_sees_the_next),
        cmocka_unit_test(members_do_not_touch_and_other_joints_between_them_do_nothing),
        cmocka_unit_test(welding_adds_up_both_momenta),
        cmocka_unit_test(each_point_keeps_its_velocity_when_something_is_taken_away),
        cmocka_unit_test(removing_one_weld_of_a_loop_changes_nothing),
        cmocka_unit_test(an_assembly_closes_up_on_a_resized_member),
        cmocka_unit_test(closing_up_keeps_the_angular_momentum),
        cmocka_unit_test(a_frozen_member_holds_the_rest_still_and_they_thaw_at_rest),
        cmocka_unit_test(an_impulse_on_a_member_moves_the_whole_at_once),
        cmocka_unit_test(setting_one_members_motion_shares_the_change_in_its_momentum),
        cmocka_unit_test(setting_every_members_motion_gives_it_to_the_whole),
        cmocka_unit_test(the_rest_follow_a_member_that_is_put_elsewhere),
        cmocka_unit_test(a_weld_that_starts_apart_pulls_together_and_fuses),
        cmocka_unit_test(each_member_has_its_own_gravity_force_and_torque),
        cmocka_unit_test(a_force_for_one_step_acts_at_its_member),
        cmocka_unit_test(each_member_has_its_own_damping),
        cmocka_unit_test(a_damped_tail_turns_an_arrow_into_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
