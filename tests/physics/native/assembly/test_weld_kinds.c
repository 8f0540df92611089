/* What a rigid body becomes when it is welded to each kind of thing. */
#include "support/scene.h"

static const dvec3 UP = {0, 1, 0};

/* A base at the origin, and two rigid cubes of 10 kg at x = 1 and x = 2. */
typedef struct arm {
    shove_world *world;
    shove_id base, near, far, root, elbow;
} arm;

/* A null base is the world. Any other is a cube of 20 kg, or a character of that mass. */
static arm add_arm(shove_world *world, const shove_object_def *base) {
    arm it = {world};
    if (base) {
        shove_object_def def = *base;
        def.shape = def.mobility == SHOVE_CHARACTER ? NULL : shove_box(world, 1, 1, 1);
        def.mass = 20;
        it.base = made(world, shove_spawn(world, &def));
    }
    it.near = BLOCK(world, 1, 1, 1, .mass = 10, .position = {1, 0, 0});
    it.far = BLOCK(world, 1, 1, 1, .mass = 10, .position = {2, 0, 0});
    it.root = JOIN(world, .type = SHOVE_WELD, .a = it.base, .b = it.near, .anchor = {0.5, 0, 0});
    it.elbow = JOIN(world, .type = SHOVE_WELD, .a = it.near, .b = it.far, .anchor = {1.5, 0, 0});
    return it;
}

/* With a rigid base. The centre of mass is then at x = 0.75. */
static const double ARM_INERTIA = 40.0 / 6 + 20 * 0.75 * 0.75 + 10 * 0.25 * 0.25 + 10 * 1.25 * 1.25;

static double bend_of(const arm *it) {
    return distance(shove_position(it->world, it->far),
                    pose_point(shove_object_pose(it->world, it->base), (dvec3){2, 0, 0}));
}

static double drift_of(const arm *it) { return distance(shove_position(it->world, it->far), (dvec3){2, 0, 0}); }

static void strike_the_tip(const arm *it, dvec3 impulse) {
    run(it->world, 1);
    assert_ok(shove_add_impulse(it->world, it->far, impulse));
}

TEST(rigid_bodies_make_one_body) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    strike_the_tip(&it, (dvec3){0, 40, 0});
    double spin = 1.25 * 40 / ARM_INERTIA;
    assert_at(shove_velocity(it.world, it.base), 0, 1 - 0.75 * spin, 0, 1e-4);
    run(it.world, 60);
    assert_at(shove_angular_velocity(it.world, it.base), 0, 0, spin, 1e-4);
    assert_below(bend_of(&it), 1e-5);
    assert_int_equal(shove_last_profile(it.world)->awake_bodies, 1);
    shove_world_destroy(it.world);
}

/* Only an arcade object has a top speed. */
TEST(the_lowest_top_speed_holds_for_all) {
    static const double CASES[][3] = {{3, SHOVE_UNSET, 3}, {3, 5, 3}, {5, 3, 3}, {SHOVE_UNSET, SHOVE_UNSET, GRAVITY}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        arm it = add_arm(awake_world(GRAVITY), &SHOVE_OBJECT(.mobility = SHOVE_ARCADE, .max_speed = CASES[i][0]));
        shove_id other =
            BLOCK(it.world, 1, 1, 1, .mobility = SHOVE_ARCADE, .position = {3, 0, 0}, .max_speed = CASES[i][1]);
        JOIN(it.world, .a = it.far, .b = other);
        run(it.world, 60);
        expect_near(speed_of(it.world, it.near), CASES[i][2], 1e-3, "case %zu", i);
        assert_ok(shove_remove(it.world, it.elbow));
        assert_ok(shove_remove(it.world, it.root));
        run(it.world, 6);
        expect_near(speed_of(it.world, it.near), CASES[i][2] + GRAVITY / 10, 1e-3, "case %zu, let go", i);
        shove_world_destroy(it.world);
    }
    finish();
}

enum { GROUNDS = 4 };
static const char *const GROUND_NAMES[GROUNDS] = {"the world", "anchored", "frozen", "frozen and scripted"};

static arm grounded_arm(int ground) {
    const shove_object_def *bases[GROUNDS] = {
        NULL, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED), &SHOVE_OBJECT(.frozen = true),
        &SHOVE_OBJECT(.mobility = SHOVE_SCRIPTED, .velocity = {1, 0, 0}, .frozen = true)};
    return add_arm(empty_world(), bases[ground]);
}

TEST(a_grounded_assembly_is_fixed_and_asleep) {
    for (int i = 0; i < GROUNDS; i++) {
        arm it = grounded_arm(i);
        strike_the_tip(&it, (dvec3){0, 500, 0});
        assert_ok(shove_set_velocity(it.world, it.near, UP));
        run(it.world, 3);
        expect_below(drift_of(&it) + speed_of(it.world, it.near), 1e-6, "%s", GROUND_NAMES[i]);
        expect_near(shove_is_asleep(it.world, it.near) + shove_is_asleep(it.world, it.far), 2, 0, "%s",
                    GROUND_NAMES[i]);
        expect_near(shove_last_profile(it.world)->awake_bodies, 0, 0, "%s", GROUND_NAMES[i]);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_grounded_assembly_carries_its_weight_and_what_touches_it) {
    for (int i = 0; i < GROUNDS; i++) {
        arm it = grounded_arm(i);
        shove_id crate = BLOCK(it.world, 0.5, 0.5, 0.5, .mass = 30, .position = {2, 0.75, 0});
        for (int steps = 15; steps <= 60; steps += 45) { /* with the crate awake, and then asleep */
            run(it.world, steps);
            expect_near(joint_force(it.world, it.root).y, 50 * GRAVITY, 2, "%s", GROUND_NAMES[i]);
            expect_near(joint_torque(it.world, it.root).z, (5 + 40 * 1.5) * GRAVITY, 3, "%s", GROUND_NAMES[i]);
        }
        expect_near(shove_position(it.world, crate).y, 0.75, 0.002, "%s", GROUND_NAMES[i]);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_grounded_assembly_falls_when_its_weld_breaks) {
    for (int i = 0; i < GROUNDS; i++) {
        arm it = grounded_arm(i);
        set(it.world, it.root, "break_force", shove_number(25 * GRAVITY));
        expect_near(run_counting(it.world, 40, SHOVE_BREAK), 0, 0, "%s", GROUND_NAMES[i]);
        set(it.world, it.far, "mass", shove_number(20));
        expect_near(run_counting(it.world, 2, SHOVE_BREAK), 1, 0, "%s", GROUND_NAMES[i]);
        double momentum = totals_of(it.world).momentum.y;
        run(it.world, 1);
        expect_near(totals_of(it.world).momentum.y - momentum, -30 * GRAVITY * STEP, 1e-3, "%s", GROUND_NAMES[i]);
        expect_near(shove_is_asleep(it.world, it.far), 0, 0, "%s", GROUND_NAMES[i]);
        shove_world_destroy(it.world);
    }
    finish();
}

/* It goes from `from` at `velocity`, on a path or by itself. */
static shove_object_def mover(shove_world *world, shove_mobility mobility, dvec3 from, dvec3 velocity) {
    add_line(world, "line", from, dvec3_add_scaled(from, velocity, 10), 10, SHOVE_END_STOP);
    return mobility == SHOVE_ON_PATH ? SHOVE_OBJECT(.mobility = mobility, .path = "line", .position = from)
                                     : SHOVE_OBJECT(.mobility = mobility, .velocity = velocity, .position = from);
}

static void drive_at_the_tip(const arm *it, shove_mobility mobility) {
    shove_object_def pusher = mover(it->world, mobility, (dvec3){2, 0, -1}, (dvec3){0, 0, 2});
    pusher.shape = shove_box(it->world, 0.5, 0.5, 0.5);
    shove_id id = made(it->world, shove_spawn(it->world, &pusher));
    run(it->world, 60);
    assert_at(shove_position(it->world, id), 2, 0, 1, 1e-4);
}

TEST(movers_break_the_welds_that_can_break_and_pass_through_the_rest) {
    for (shove_mobility mobility = SHOVE_ON_PATH; mobility <= SHOVE_SCRIPTED; mobility++)
        for (int weak = 0; weak < 2; weak++) {
            arm it = add_arm(weightless_world(), NULL);
            if (weak)
                set(it.world, it.elbow, "break_force", shove_number(5000));
            drive_at_the_tip(&it, mobility);
            expect_near(shove_exists(it.world, it.elbow), !weak, 0, "mobility %d", mobility);
            expect_between(shove_position(it.world, it.far).z, weak ? 1.7 : 0, weak ? 5 : 0, "mobility %d", mobility);
            expect_below(distance(shove_position(it.world, it.near), (dvec3){1, 0, 0}), 1e-6, "mobility %d", mobility);
            shove_world_destroy(it.world);
        }
    finish();
}

TEST(a_mover_carries_what_is_welded_to_it) {
    for (shove_mobility mobility = SHOVE_ON_PATH; mobility <= SHOVE_SCRIPTED; mobility++)
        for (int tonnes = 0; tonnes <= 10; tonnes += 10) {
            shove_world *world = empty_world();
            shove_object_def base = mover(world, mobility, (dvec3){0, 0, 0}, (dvec3){0, 1, 2});
            arm it = add_arm(world, &base);
            double tip = 10 + 1000 * tonnes;
            set(world, it.far, "mass", shove_number(tip));
            run(world, 60);
            expect_below(distance(shove_position(world, it.base), (dvec3){0, 1, 2}), 1e-4, "mobility %d", mobility);
            expect_below(bend_of(&it), 0.002, "mobility %d, %g kg", mobility, tip);
            expect_near(joint_force(world, it.root).y / GRAVITY, 10 + tip, 0.01 * tip, "mobility %d", mobility);
            expect_near(joint_torque(world, it.elbow).z / GRAVITY, tip / 2, 0.01 * tip, "mobility %d", mobility);
            shove_world_destroy(world);
        }
    finish();
}

TEST(a_turning_mover_swings_what_is_welded_to_it) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT(.mobility = SHOVE_SCRIPTED, .angular_velocity = {0, 0, 2}));
    run(it.world, 60);
    assert_at(shove_position(it.world, it.far), 2 * cos(2), 2 * sin(2), 0, 0.005);
    assert_near(dvec3_length(joint_force(it.world, it.root)), (10 * 1 + 10 * 2) * 2 * 2, 2);
    shove_world_destroy(it.world);
}

TEST(an_arcade_body_or_a_character_keeps_the_whole_from_turning) {
    for (shove_mobility mobility = SHOVE_ARCADE; mobility <= SHOVE_CHARACTER; mobility++) {
        arm it = add_arm(awake_world(0), &SHOVE_OBJECT(.mobility = mobility));
        strike_the_tip(&it, (dvec3){0, 40, 20});
        expect_below(distance(shove_velocity(it.world, it.base), (dvec3){0, 1, 0.5}), 1e-4, "mobility %d", mobility);
        run(it.world, 60);
        expect_near(shove_position(it.world, it.base).y, 1, 1e-3, "mobility %d", mobility);
        expect_below(bend_of(&it) + spin_of(it.world, it.far), 1e-5, "mobility %d", mobility);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_character_walks_with_what_is_welded_to_it) {
    shove_world *world = empty_world();
    WALL(world, 50, 1, 50, .position = {0, -1.4, 0});
    arm it = add_arm(world, &SHOVE_OBJECT(.mobility = SHOVE_CHARACTER, .walk = {0, 0, 2}));
    run(world, 90);
    assert_true(on_ground(world, it.base));
    assert_at(shove_velocity(world, it.far), 0, 0, 2, 0.02);
    assert_near(shove_position(world, it.far).y, 0, 0.01);
    shove_world_destroy(world);
}

/* The tip takes (40, 40, 40) N s. Each case gives the base's velocity and spin just after. */
TEST(locks_bind_the_whole) {
    const double free_spin = 1.25 * 40 / ARM_INERTIA, slowed = 1 - 0.75 * free_spin;
    const struct {
        uint32_t base, far;
        dvec3 velocity, spin;
    } cases[] = {{SHOVE_LOCK_TURN, 0, {1, 1, 1}, {0, 0, 0}},
                 {0, SHOVE_LOCK_TURN_Y, {1, slowed, 1}, {0, 0, free_spin}},
                 {SHOVE_LOCK_TURN_Z, SHOVE_LOCK_TURN_Y, {1, 1, 1}, {0, 0, 0}},
                 {SHOVE_LOCK_MOVE_Y, SHOVE_LOCK_TURN, {1, 0, 1}, {0, 0, 0}},
                 {SHOVE_LOCK_TURN | SHOVE_LOCK_MOVE_X, SHOVE_LOCK_TURN | SHOVE_LOCK_MOVE_Z, {0, 1, 0}, {0, 0, 0}},
                 {SHOVE_LOCK_MOVE_Z | SHOVE_LOCK_TURN_X | SHOVE_LOCK_TURN_Y, 0, {1, slowed, 0}, {0, 0, free_spin}},
                 {SHOVE_LOCK_MOVE | SHOVE_LOCK_TURN, 0, {0, 0, 0}, {0, 0, 0}}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        arm it = add_arm(awake_world(0), &SHOVE_OBJECT(.locked = cases[i].base));
        set(it.world, it.far, "locked", shove_flags(cases[i].far));
        set(it.world, SHOVE_THE_WORLD, "step_rate", shove_number(2000));
        strike_the_tip(&it, (dvec3){40, 40, 40});
        run(it.world, 2);
        expect_below(distance(shove_velocity(it.world, it.base), cases[i].velocity), 0.01, "case %zu", i);
        expect_below(distance(shove_angular_velocity(it.world, it.base), cases[i].spin), 0.01, "case %zu", i);
        shove_world_destroy(it.world);
    }
    finish();
}

/* The arm swings down from level, with all its mass turning about the base. */
TEST(a_member_that_cannot_move_is_a_pivot) {
    arm it = add_arm(awake_world(GRAVITY), &SHOVE_OBJECT(.locked = SHOVE_LOCK_MOVE));
    double top_spin = 0;
    for (int step = 0; step < 70; step++) {
        run(it.world, 1);
        top_spin = fmax(top_spin, spin_of(it.world, it.far));
        assert_at(shove_position(it.world, it.base), 0, 0, 0, 1e-6);
        assert_below(bend_of(&it), 0.005);
    }
    double wanted = sqrt(2 * 30 * GRAVITY / (ARM_INERTIA + 40 * 0.75 * 0.75));
    assert_near(top_spin, wanted, 0.01 * wanted);
    shove_world_destroy(it.world);
}

TEST(a_sensor_adds_its_mass_and_blocks_nothing) {
    shove_world *world = awake_world(0);
    WALL(world, 0.5, 0.5, 0.5, .position = {0, 1, 0});
    arm it = add_arm(world, &SHOVE_OBJECT(.sensor = true));
    run(world, 1);
    assert_ok(shove_add_impulse_at(world, it.near, (dvec3){0, 80, 0}, (dvec3){0.75, 0, 0}));
    assert_int_equal(run_counting(world, 60, SHOVE_TOUCH), 0);
    assert_at(shove_position(world, it.base), 0, 2, 0, 1e-3);
    assert_at(shove_position(world, it.far), 2, 2, 0, 1e-3);
    shove_world_destroy(world);
}

/* The sensor is twice as large, and so overlaps its neighbour. A ball crosses its corner. */
TEST(a_sensor_senses_strangers_and_not_its_own_assembly) {
    for (int grounded = 0; grounded < 2; grounded++) {
        arm it = add_arm(awake_world(0), &SHOVE_OBJECT(.sensor = true, .scale = {2, 2, 2}));
        JOIN(it.world, .a = grounded ? SHOVE_NO_ID : BLOCK(it.world, 1, 1, 1, .position = {0, 0, 0.5}), .b = it.far);
        set(it.world, it.root, "collide", shove_boolean(true));
        shove_id ball =
            SPAWN(it.world, .shape = shove_sphere(it.world, 0.1), .position = {-0.8, 2, -0.5}, .velocity = {0, -6, 0});
        shove_event enter = run_until(it.world, 12, SHOVE_ENTER);
        assert_true(enter.a == it.base && enter.b == ball);
        assert_near(enter.step * STEP, 0.9 / 6, 2 * STEP);
        shove_event leave = run_until(it.world, 30, SHOVE_LEAVE);
        assert_true(leave.a == it.base && leave.b == ball);
        assert_near(leave.step * STEP, 3.1 / 6, 2 * STEP);
        shove_world_destroy(it.world);
    }
}

TEST(welding_a_sensor_on_and_off_does_not_repeat_its_events) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT(.sensor = true));
    SPAWN(it.world, .shape = shove_sphere(it.world, 0.1));
    assert_int_equal(run_counting(it.world, 3, SHOVE_ENTER), 1);
    for (int i = 0; i < 4; i++) {
        if (i % 2)
            it.root = JOIN(it.world, .a = it.base, .b = it.near);
        else
            assert_ok(shove_remove(it.world, it.root));
        assert_ok(shove_set_pose(it.world, it.near, (shove_pose){{1.5, 0, 0}, {0, 0, 0, 1}}));
        run(it.world, 1);
        assert_int_equal(shove_event_count(it.world), 0);
    }
    shove_world_destroy(it.world);
}

TEST(a_weld_to_an_object_with_no_body_holds_nothing) {
    shove_world *world = empty_world();
    shove_id cube = BLOCK(world, 1, 1, 1), carrier = WALL(world, 1, 1, 1, .position = {5, 0, 0});
    shove_id bodiless[] = {BLOCK(world, 1, 1, 1, .mobility = SHOVE_SCENERY),
                           BLOCK(world, 1, 1, 1, .mobility = SHOVE_ATTACHED, .attached_to = carrier)};
    for (size_t i = 0; i < COUNT(bodiless); i++)
        JOIN(world, .type = SHOVE_WELD, .a = bodiless[i], .b = cube);
    run(world, 60);
    assert_at(shove_velocity(world, cube), 0, -GRAVITY, 0, 1e-3);
    for (size_t i = 0; i < COUNT(bodiless); i++)
        assert_near(shove_position(world, bodiless[i]).y, 0, 0);
    shove_world_destroy(world);
}

/* One room ends at x = `border` and the next begins there. A third is far away. Gives what is watched. */
static shove_id add_rooms(shove_world *world, double border) {
    const double edges[] = {-50, border, 50, 150};
    for (int i = 0; i < 3; i++)
        made(world, shove_add_room(world, &SHOVE_ROOM(.name = (const char *[]){"west", "east", "far"}[i],
                                                      .min = {edges[i], -99, -99}, .max = {edges[i + 1], 99, 99})));
    return SPAWN(world, .mobility = SHOVE_SCENERY, .watched = true, .position = {-40, 0, 0});
}

TEST(an_assembly_in_a_stopped_room_holds_still_and_then_carries_on) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    shove_id camera = add_rooms(it.world, 20);
    strike_the_tip(&it, (dvec3){0, 40, 0});
    run(it.world, 20);
    set(it.world, camera, "position", shove_vector(100, 0, 0));
    dvec3 stopped_at = shove_position(it.world, it.far);
    run(it.world, 20);
    assert_below(distance(shove_position(it.world, it.far), stopped_at), 1e-6);
    assert_int_equal(shove_last_profile(it.world)->awake_bodies, 0);
    set(it.world, camera, "position", shove_vector(-40, 0, 0));
    run(it.world, 40);
    double turn = 1.25 * 40 / ARM_INERTIA;
    assert_at(shove_position(it.world, it.far), 0.75 + 1.25 * cos(turn), 1 + 1.25 * sin(turn), 0, 1e-3);
    shove_world_destroy(it.world);
}

/* The base is the last to cross, 0.5 m on. */
TEST(an_assembly_runs_until_its_last_member_is_in_a_stopped_room) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    shove_id camera = add_rooms(it.world, 0.5);
    strike_the_tip(&it, (dvec3){40, 0, 0});
    run(it.world, 60);
    assert_between(shove_position(it.world, it.far).x, 2.5 - 1e-4, 2.5 + STEP + 1e-4);
    assert_true(get(it.world, it.near, "stopped").boolean);
    assert_below(bend_of(&it), 1e-5);
    set(it.world, camera, "position", shove_vector(40, 0, 0));
    run(it.world, 60);
    assert_between(shove_position(it.world, it.far).x, 3.5 - 1e-3, 3.5 + STEP + 1e-3);
    shove_world_destroy(it.world);
}

TEST(a_stopped_assembly_is_immovable_and_does_not_break) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    set(it.world, it.root, "break_force", shove_number(10));
    add_rooms(it.world, -0.4);
    shove_id ball =
        SPAWN(it.world, .shape = shove_sphere(it.world, 0.5), .position = {-2, 0, 0}, .velocity = {9, 0, 0});
    assert_int_equal(run_counting(it.world, 20, SHOVE_BREAK), 0);
    assert_at(shove_position(it.world, ball), -1, 0, 0, 0.01);
    assert_below(drift_of(&it), 1e-6);
    shove_world_destroy(it.world);
}

/* What a base of each mobility makes of its arm, under gravity and with a torque of 100 N m at the tip. */
static const struct {
    const char *name;
    bool falls, turns;
} MOBILITIES[] = {{"rigid", true, true},      {"arcade", true, false},    {"character", true, false},
                  {"scripted", false, false}, {"anchored", false, false}, {"none", true, true}};

static void change_mobility(size_t from, size_t to) {
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    const char *old = MOBILITIES[from].name, *new = MOBILITIES[to].name;
    set(it.world, it.base, "mobility", shove_text(old));
    run(it.world, 2);
    set(it.world, it.base, "mobility", shove_text(new));
    set(it.world, SHOVE_THE_WORLD, "gravity", shove_vector(0, -GRAVITY, 0));
    set(it.world, it.far, "torque", shove_vector(100, 0, 0));
    run(it.world, 6);
    bool has_body = strcmp(new, "none") != 0;
    double spin = MOBILITIES[to].turns * 100 * 0.1 / ((has_body ? 40 : 20) / 6.0);
    expect_near(shove_velocity(it.world, it.far).y, -GRAVITY / 10 * MOBILITIES[to].falls, 0.005, "%s to %s", old, new);
    expect_near(shove_angular_velocity(it.world, it.near).x, spin, 0.005, "%s to %s", old, new);
    expect_below(has_body ? bend_of(&it) : -shove_position(it.world, it.base).y, 0.001, "%s to %s", old, new);
    shove_world_destroy(it.world);
}

TEST(an_assembly_follows_each_change_of_a_members_mobility) {
    for (size_t from = 0; from < COUNT(MOBILITIES); from++)
        for (size_t to = 0; to < COUNT(MOBILITIES); to++)
            change_mobility(from, to);
    finish();
}

TEST(a_change_of_mobility_keeps_the_velocity_where_it_can) {
    static const char *const MOVING[] = {"arcade", "scripted", "rigid", "scripted", "arcade", "rigid"};
    arm it = add_arm(awake_world(0), &SHOVE_OBJECT());
    strike_the_tip(&it, (dvec3){120, 0, 0});
    for (size_t i = 0; i < COUNT(MOVING); i++) {
        set(it.world, it.base, "mobility", shove_text(MOVING[i]));
        run(it.world, 10);
        expect_below(distance(shove_position(it.world, it.far), (dvec3){2.5 + 0.5 * i, 0, 0}), 1e-3, "%s", MOVING[i]);
    }
    set(it.world, it.base, "mobility", shove_text("anchored"));
    run(it.world, 10);
    expect_below(distance(shove_position(it.world, it.far), (dvec3){5, 0, 0}) + top_speed(it.world), 1e-3, "anchored");
    shove_world_destroy(it.world);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rigid_bodies_make_one_body),
        cmocka_unit_test(the_lowest_top_speed_holds_for_all),
        cmocka_unit_test(a_grounded_assembly_is_fixed_and_asleep),
        cmocka_unit_test(a_grounded_assembly_carries_its_weight_and_what_touches_it),
        cmocka_unit_test(a_grounded_assembly_falls_when_its_weld_breaks),
        cmocka_unit_test(movers_break_the_welds_that_can_break_and_pass_through_the_rest),
        cmocka_unit_test(a_mover_carries_what_is_welded_to_it),
        cmocka_unit_test(a_turning_mover_swings_what_is_welded_to_it),
        cmocka_unit_test(an_arcade_body_or_a_character_keeps_the_whole_from_turning),
        cmocka_unit_test(a_character_walks_with_what_is_welded_to_it),
        cmocka_unit_test(locks_bind_the_whole),
        cmocka_unit_test(a_member_that_cannot_move_is_a_pivot),
        cmocka_unit_test(a_sensor_adds_its_mass_and_blocks_nothing),
        cmocka_unit_test(a_sensor_senses_strangers_and_not_its_own_assembly),
        cmocka_unit_test(welding_a_sensor_on_and_off_does_not_repeat_its_events),
        cmocka_unit_test(a_weld_to_an_object_with_no_body_holds_nothing),
        cmocka_unit_test(an_assembly_in_a_stopped_room_holds_still_and_then_carries_on),
        cmocka_unit_test(an_assembly_runs_until_its_last_member_is_in_a_stopped_room),
        cmocka_unit_test(a_stopped_assembly_is_immovable_and_does_not_break),
        cmocka_unit_test(an_assembly_follows_each_change_of_a_members_mobility),
        cmocka_unit_test(a_change_of_mobility_keeps_the_velocity_where_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
