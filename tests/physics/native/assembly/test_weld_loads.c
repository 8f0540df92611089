/* What welds carry, against statics and dynamics, and when they break. */
#include "support/scene.h"

enum { MOST_CUBES = 256, X = 0, Y = 1, Z = 2 };

/* Cubes of 1 m and 10 kg that fill a box from the origin. Each is welded to the one before it along each axis. */
typedef struct lattice {
    shove_world *world;
    int size[3], count;
    shove_id cubes[MOST_CUBES];
    shove_id welds[MOST_CUBES][3]; /* on each cube's low faces, with that cube as b */
} lattice;

static const double CUBE = 10, WEIGHT = 10 * GRAVITY;

static int stride_of(const lattice *it, int axis) {
    return axis == X ? 1 : it->size[axis - 1] * stride_of(it, axis - 1);
}
static int place_of(const lattice *it, int cube, int axis) { return cube / stride_of(it, axis) % it->size[axis]; }
static int cube_at(const lattice *it, int x, int y, int z) { return x + it->size[X] * (y + it->size[Y] * z); }

static dvec3 face_of(const lattice *it, int cube, int axis, double side) {
    return dvec3_add_scaled(shove_position(it->world, it->cubes[cube]), (dvec3){axis == X, axis == Y, axis == Z},
                            side / 2);
}

static lattice add_lattice(shove_world *world, int x, int y, int z) {
    lattice it = {world, {x, y, z}, x * y * z};
    assert_in_range(it.count, 1, MOST_CUBES);
    for (int i = 0; i < it.count; i++) {
        it.cubes[i] =
            BLOCK(world, 1, 1, 1, .mass = CUBE,
                  .position = {place_of(&it, i, X) + 0.5, place_of(&it, i, Y) + 0.5, place_of(&it, i, Z) + 0.5});
        for (int axis = X; axis <= Z; axis++)
            if (place_of(&it, i, axis) > 0)
                it.welds[i][axis] = JOIN(world, .type = SHOVE_WELD, .a = it.cubes[i - stride_of(&it, axis)],
                                         .b = it.cubes[i], .anchor = face_of(&it, i, axis, -1));
    }
    return it;
}

/* Welds the whole of a low face to the world. */
static void fix_low(lattice *it, int axis) {
    for (int i = 0; i < it->count; i++)
        if (place_of(it, i, axis) == 0)
            it->welds[i][axis] = JOIN(it->world, .b = it->cubes[i], .anchor = face_of(it, i, axis, -1));
}

static void fix_high(lattice *it, int axis) {
    for (int i = 0; i < it->count; i++)
        if (place_of(it, i, axis) == it->size[axis] - 1)
            JOIN(it->world, .a = it->cubes[i], .anchor = face_of(it, i, axis, 1));
}

static lattice cantilever(shove_world *world, int x, int y, int z) {
    lattice it = add_lattice(world, x, y, z);
    fix_low(&it, X);
    return it;
}

static lattice bridge(shove_world *world, int x, int y, int z) {
    lattice it = cantilever(world, x, y, z);
    fix_high(&it, X);
    return it;
}

/* A force, and a torque about some point. */
typedef struct wrench {
    dvec3 force, torque;
} wrench;

static void add_force(wrench *sum, dvec3 force, dvec3 arm) {
    sum->force = dvec3_add(sum->force, force);
    sum->torque = dvec3_add(sum->torque, dvec3_cross(arm, force));
}

static wrench load_of(shove_world *world, shove_id weld) {
    return (wrench){joint_force(world, weld), joint_torque(world, weld)};
}

/* What the welds in one plane apply to all that lies beyond it. */
static wrench load_on_cut(const lattice *it, int axis, int place, dvec3 about) {
    wrench sum = {0};
    for (int i = 0; i < it->count; i++)
        if (place_of(it, i, axis) == place) {
            wrench load = load_of(it->world, it->welds[i][axis]);
            add_force(&sum, load.force, dvec3_sub(face_of(it, i, axis, -1), about));
            sum.torque = dvec3_add(sum.torque, load.torque);
        }
    return sum;
}

/* The middle of that plane. */
static dvec3 middle_of_cut(const lattice *it, int place) {
    return (dvec3){place, it->size[Y] / 2.0, it->size[Z] / 2.0};
}
static wrench load_across(const lattice *it, int place) { return load_on_cut(it, X, place, middle_of_cut(it, place)); }

#define expect_wrench(found, wanted, force_slack, torque_slack, ...) \
    do { \
        wrench seen = (found), goal = (wanted); \
        expect_below(distance(seen.force, goal.force), force_slack, __VA_ARGS__); \
        expect_below(distance(seen.torque, goal.torque), torque_slack, __VA_ARGS__); \
    } while (0)

/* A shear along Y and a moment about Z. */
static wrench bending(double shear, double moment) { return (wrench){{0, shear, 0}, {0, 0, moment}}; }

TEST(each_cut_of_a_cantilever_carries_the_weight_and_moment_beyond_it) {
    static const int SIZES[][3] = {{1, 1, 1}, {14, 1, 1}, {200, 1, 1}, {2, 2, 1}, {12, 3, 1}, {8, 3, 3}, {3, 9, 8}};
    for (size_t row = 0; row < COUNT(SIZES); row++) {
        const int *size = SIZES[row];
        lattice it = cantilever(empty_world(), size[X], size[Y], size[Z]);
        run(it.world, 1);
        for (int place = 0; place < size[X]; place++) {
            double beyond = size[X] - place, weight = beyond * size[Y] * size[Z] * WEIGHT;
            expect_wrench(load_across(&it, place), bending(weight, weight * beyond / 2), 1e-4 * weight,
                          1e-4 * weight * beyond, "row %zu at %d", row, place);
        }
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_column_carries_what_hangs_below_or_stands_above) {
    enum { HEIGHT = 12 };
    for (int held = 0; held < 3; held++) { /* from the top, at the foot, or by the floor */
        lattice it = add_lattice(held == 2 ? floored_world() : empty_world(), 1, HEIGHT, 1);
        if (held < 2)
            (held ? fix_low : fix_high)(&it, Y);
        for (int steps = 25; steps <= 60; steps += 35) { /* settled, and then asleep */
            run(it.world, steps);
            for (int i = 1; i < HEIGHT; i++)
                expect_wrench(load_of(it.world, it.welds[i][Y]), bending((held ? HEIGHT - i : -i) * WEIGHT, 0),
                              0.01 * WEIGHT, 0.01 * WEIGHT, "support %d, weld %d", held, i);
        }
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_falling_build_carries_nothing_and_a_pushed_one_what_it_must_speed_up) {
    for (int thick = 1; thick <= 3; thick += 2)
        for (int push = 0; push <= 600; push += 600) {
            lattice it = add_lattice(awake_world(GRAVITY), 6, thick, thick);
            set(it.world, it.cubes[cube_at(&it, 0, thick / 2, thick / 2)], "force", shove_vector(push, 0, 0));
            run(it.world, 5);
            for (int place = 1; place < 6; place++)
                expect_wrench(
                    load_on_cut(&it, X, place, center_of(it.world, it.cubes[cube_at(&it, 0, thick / 2, thick / 2)])),
                    ((wrench){{push * (6 - place) / 6.0, 0, 0}}), 0.1, 0.1, "%d thick, %d N", thick, push);
            shove_world_destroy(it.world);
        }
    finish();
}

/* 10 kg and 30 kg, 2 m apart, which spin about Z. They pull with the reduced mass times 2 m times the spin squared. */
static shove_id add_dumbbell(shove_world *world, double spin) {
    shove_id light = BLOCK(world, 1, 1, 1, .mass = 10, .position = {-1.5, 0, 0}, .velocity = {0, -1.5 * spin, 0},
                           .angular_velocity = {0, 0, spin});
    shove_id heavy = BLOCK(world, 1, 1, 1, .mass = 30, .position = {0.5, 0, 0}, .velocity = {0, 0.5 * spin, 0},
                           .angular_velocity = {0, 0, spin});
    return JOIN(world, .a = light, .b = heavy, .anchor = {-0.5, 0, 0});
}

static wrench dumbbell_load(double spin, int steps) {
    shove_world *world = awake_world(0);
    shove_id weld = add_dumbbell(world, spin);
    run(world, steps);
    wrench load = load_of(world, weld);
    shove_world_destroy(world);
    return load;
}

TEST(a_spinning_dumbbell_pulls_on_its_weld) {
    for (int spin = 1; spin <= 9; spin *= 3) {
        wrench load = dumbbell_load(spin, 20);
        double pull = 15.0 * spin * spin, turn = spin * 20 * STEP;
        expect_near(dvec3_dot(load.force, (dvec3){cos(turn), sin(turn), 0}), -pull, 0.01 * pull, "%d rad/s", spin);
        expect_near(dvec3_length(load.force), pull, 0.01 * pull, "%d rad/s", spin);
        expect_below(dvec3_length(load.torque), 0.01 * pull, "%d rad/s", spin);
    }
    finish();
}

TEST(a_turning_load_is_the_mean_over_the_step) {
    for (int spin = 1; spin <= 9; spin *= 3) {
        dvec3 force = dumbbell_load(spin, 2).force;
        expect_near(atan2(-force.y, -force.x), spin * 1.5 * STEP, 0.01, "%d rad/s", spin);
    }
    finish();
}

TEST(a_torque_on_one_end_of_a_free_rod_shears_and_bends_it) {
    lattice it = add_lattice(awake_world(0), 2, 1, 1);
    set(it.world, it.cubes[0], "torque", shove_vector(4, 0, 10));
    run(it.world, 1);
    double turning = 10 / (2 * CUBE * (1.0 / 6 + 0.25)), shear = CUBE * turning * 0.5;
    expect_wrench(load_of(it.world, it.welds[1][X]), ((wrench){{0, shear, 0}, {2, 0, 5}}), 0.01, 0.01, "the weld");
    shove_world_destroy(it.world);
    finish();
}

/* A beam of 10 on a roller under each end cube, with a ball of `cargo` kg on the fourth. */
static lattice supported_beam(double cargo) {
    lattice it = add_lattice(empty_world(), 10, 1, 1);
    for (int end = 0; end < 2; end++)
        SPAWN(it.world, .mobility = SHOVE_ANCHORED, .friction = 0, .rotation = turn_about(1, 0, 0, HALF_TURN / 2),
              .shape = shove_capsule(it.world, 0.25, 3), .position = {0.5 + 9 * end, -0.25, 0.5});
    if (cargo > 0)
        SPAWN(it.world, .shape = shove_sphere(it.world, 0.25), .mass = cargo, .position = {3.5, 1.25, 0.5});
    return it;
}

static wrench supported_load(double cargo, int place) {
    wrench sum = {0};
    double load = cargo * GRAVITY;
    add_force(&sum, (dvec3){0, 5 * WEIGHT + load * 6 / 9, 0}, (dvec3){0.5 - place, 0, 0});
    add_force(&sum, (dvec3){0, -place * WEIGHT, 0}, (dvec3){-place / 2.0, 0, 0});
    add_force(&sum, (dvec3){0, place > 3 ? -load : 0, 0}, (dvec3){3.5 - place, 0, 0});
    return sum;
}

TEST(a_beam_on_two_supports_carries_itself_and_its_cargo) {
    for (int cargo = 0; cargo <= 300; cargo += 150) {
        lattice it = supported_beam(cargo);
        double slack = 0.005 * (10 * WEIGHT + cargo * GRAVITY);
        for (int steps = 20; steps <= 60; steps += 40) {
            run(it.world, steps);
            for (int place = 1; place < 10; place++)
                expect_wrench(load_across(&it, place), supported_load(cargo, place), slack, 2 * slack,
                              "%d kg, weld %d, step %d", cargo, place, (int)shove_step_count(it.world));
        }
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_beam_that_lies_on_the_floor_is_not_bent) {
    lattice it = add_lattice(floored_world(), 20, 1, 1);
    run(it.world, 20);
    for (int place = 1; place < 20; place++)
        expect_wrench(load_across(&it, place), bending(0, 0), 0.05 * WEIGHT, 0.1 * WEIGHT, "weld %d", place);
    shove_world_destroy(it.world);
    finish();
}

/* 50 kg rest on the fifth cube of a cantilever, or hang from it, 0.3 m to one side. Then they are taken away. */
TEST(cargo_loads_only_the_welds_between_it_and_the_ground) {
    for (int hung = 0; hung < 2; hung++) {
        lattice it = cantilever(empty_world(), 8, 1, 1);
        dvec3 spot = {4.5, hung ? -2 : 1.1, 0.8};
        shove_id cargo = BLOCK(it.world, 0.2, 0.2, 0.2, .mass = 50, .position = spot);
        if (hung)
            JOIN(it.world, .type = SHOVE_BALL, .a = it.cubes[4], .b = cargo, .anchor = {4.5, 0, 0.8});
        for (int mass = 50; mass >= 0; mass -= 50) {
            run(it.world, 60);
            for (int place = 0; place < 8; place++) {
                wrench wanted = bending((8 - place) * WEIGHT, (8 - place) * (8 - place) * WEIGHT / 2);
                add_force(&wanted, (dvec3){0, place <= 4 ? mass * GRAVITY : 0, 0},
                          dvec3_sub(spot, middle_of_cut(&it, place)));
                expect_wrench(load_across(&it, place), wanted, 2, 8, "hung %d, %d kg, weld %d", hung, mass, place);
            }
            if (mass)
                assert_ok(shove_remove(it.world, cargo));
        }
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(each_storey_of_a_block_on_the_floor_carries_those_above) {
    lattice it = add_lattice(floored_world(), 4, 6, 3);
    set(it.world, it.cubes[cube_at(&it, 0, 5, 0)], "force", shove_vector(200, 0, 0));
    run(it.world, 20);
    for (int storey = 1; storey < 6; storey++) {
        dvec3 middle = {2, storey, 1.5};
        wrench wanted = bending(12 * (6 - storey) * WEIGHT, 0);
        add_force(&wanted, (dvec3){-200, 0, 0}, dvec3_sub((dvec3){0.5, 5.5, 0.5}, middle));
        expect_wrench(load_on_cut(&it, Y, storey, middle), wanted, 5, 10, "storey %d", storey);
    }
    shove_world_destroy(it.world);
    finish();
}

/* A torque is reflected the other way from a force. */
static wrench mirrored_in_z(wrench load) {
    return (wrench){dvec3_mul(load.force, (dvec3){1, 1, -1}), dvec3_mul(load.torque, (dvec3){-1, -1, 1})};
}

static wrench mirrored_in_x(wrench load) {
    return (wrench){dvec3_mul(load.force, (dvec3){-1, 1, 1}), dvec3_mul(load.torque, (dvec3){1, -1, -1})};
}

TEST(a_symmetric_bridge_has_symmetric_loads) {
    lattice it = bridge(empty_world(), 12, 3, 4);
    run(it.world, 1);
    double slack =
        2 * 0.003 * dvec3_length(joint_force(it.world, it.welds[0][X])); /* of the most loaded, on each side */
    for (int i = 0; i < it.count; i++) {
        int x = place_of(&it, i, X), y = place_of(&it, i, Y), z = place_of(&it, i, Z);
        expect_wrench(load_of(it.world, it.welds[i][X]),
                      mirrored_in_z(load_of(it.world, it.welds[cube_at(&it, x, y, 3 - z)][X])), slack, slack,
                      "across, at %d %d %d", x, y, z);
        if (y > 0)
            expect_wrench(load_of(it.world, it.welds[i][Y]),
                          mirrored_in_x(load_of(it.world, it.welds[cube_at(&it, 11 - x, y, z)][Y])), slack, slack,
                          "along, at %d %d %d", x, y, z);
    }
    shove_world_destroy(it.world);
    finish();
}

/* The moment is w (L^2 / 12 - x (L - x) / 2). N blocks in place of a smooth beam may change it by one part in N. */
TEST(a_beam_with_both_ends_fixed_follows_beam_theory) {
    static const int SIZES[][3] = {{20, 1, 1}, {200, 1, 1}, {40, 3, 1}, {50, 2, 2}};
    for (size_t row = 0; row < COUNT(SIZES); row++) {
        lattice it = bridge(empty_world(), SIZES[row][X], SIZES[row][Y], SIZES[row][Z]);
        run(it.world, 1);
        double length = it.size[X], load = it.size[Y] * it.size[Z] * WEIGHT, end = load * length * length / 12;
        for (int x = 0; x < it.size[X]; x++)
            expect_wrench(load_across(&it, x), bending(load * (length / 2 - x), end - load * x * (length - x) / 2),
                          0.003 * load * length, (0.003 + 1 / length) * end, "row %zu at %d", row, x);
        shove_world_destroy(it.world);
    }
    finish();
}

/* A load P at a from the near end and b from the far one: that end takes P b^2 (3 a + b) / L^3 and P a b^2 / L^2. */
TEST(a_point_load_on_a_fixed_beam_follows_beam_theory) {
    enum { LENGTH = 100, LOAD = 1000 };
    lattice it = bridge(weightless_world(), LENGTH, 1, 1);
    for (int cube = 20; cube < LENGTH; cube += 25) {
        set(it.world, it.cubes[cube], "force", shove_vector(0, -LOAD, 0));
        run(it.world, 1);
        double a = (cube + 0.5) / LENGTH, b = 1 - a;
        expect_wrench(load_across(&it, 0), bending(LOAD * b * b * (3 * a + b), LOAD * LENGTH * a * b * b),
                      LOAD * (0.003 + 1.0 / LENGTH), LOAD * LENGTH / 8.0 * (0.003 + 2.0 / LENGTH), "on cube %d", cube);
        set(it.world, it.cubes[cube], "force", shove_vector(0, 0, 0));
    }
    shove_world_destroy(it.world);
    finish();
}

static lattice loaded_cantilever(void) { return cantilever(empty_world(), 10, 1, 1); }
static lattice loaded_supports(void) { return supported_beam(0); }
static lattice loaded_bridge(void) { return bridge(empty_world(), 200, 1, 1); }

static lattice loaded_hangers(void) { /* side by side, so that each takes half */
    lattice it = cantilever(weightless_world(), 4, 2, 1);
    set(it.world, SHOVE_THE_WORLD, "gravity", shove_vector(GRAVITY, 0, 0));
    return it;
}

static lattice loaded_rocket(void) {
    lattice it = add_lattice(weightless_world(), 4, 1, 1);
    set(it.world, it.cubes[0], "force", shove_vector(400, 0, 0));
    return it;
}

static lattice loaded_dumbbell(void) {
    lattice it = {weightless_world()};
    it.welds[0][X] = add_dumbbell(it.world, 4);
    return it;
}

TEST(a_weld_holds_just_under_its_strength_and_breaks_just_over) {
    const struct {
        lattice (*build)(void);
        int cube;
        const char *strength;
        double load;
    } cases[] = {{loaded_cantilever, 0, "break_force", 10 * WEIGHT},
                 {loaded_cantilever, 6, "break_torque", 8 * WEIGHT},
                 {loaded_supports, 5, "break_torque", 10 * WEIGHT},
                 {loaded_bridge, 0, "break_force", 100 * WEIGHT},
                 {loaded_bridge, 100, "break_torque", 200 * 200 * WEIGHT / 24},
                 {loaded_hangers, 1, "break_force", 3 * WEIGHT},
                 {loaded_rocket, 1, "break_force", 300},
                 {loaded_dumbbell, 0, "break_force", 15 * 4 * 4}};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int breaks = 0; breaks < 2; breaks++) {
            lattice it = cases[i].build();
            shove_id weld = it.welds[cases[i].cube][X];
            run(it.world, 10);
            set(it.world, weld, cases[i].strength, shove_number(cases[i].load * (breaks ? 0.98 : 1.02)));
            expect_near(run_counting(it.world, breaks ? 1 : 60, SHOVE_BREAK), breaks, 0, "case %zu", i);
            expect_near(shove_exists(it.world, weld), !breaks, 0, "case %zu", i);
            shove_world_destroy(it.world);
        }
    finish();
}

TEST(a_dumbbell_that_bursts_keeps_its_momenta_and_energy) {
    lattice it = loaded_dumbbell();
    run(it.world, 10);
    set(it.world, it.welds[0][X], "break_force", shove_number(200));
    assert_int_equal(run_counting(it.world, 10, SHOVE_BREAK), 1);
    totals after = totals_of(it.world);
    double inertia = 40.0 / 6 + 10 * 1.5 * 1.5 + 30 * 0.5 * 0.5;
    assert_at(after.momentum, 0, 0, 0, 1e-3);
    assert_at(after.angular_momentum, 0, 0, 4 * inertia, 0.01 * 4 * inertia);
    assert_near(after.kinetic, 8 * inertia, 0.01 * 8 * inertia);
    shove_world_destroy(it.world);
}

static void give_strength(shove_world *world, const char *field, double strength) {
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id))
        set(world, id, field, shove_number(strength));
}

/* Every weld but the last two is overloaded. The root is the worst, and a falling beam carries nothing. */
TEST(an_overloaded_cantilever_breaks_only_at_its_root) {
    lattice it = loaded_cantilever();
    give_strength(it.world, "break_torque", 3 * WEIGHT);
    shove_event event = run_until(it.world, 1, SHOVE_BREAK);
    assert_true(event.joint == it.welds[0][X] && event.a == SHOVE_NO_ID && event.b == it.cubes[0]);
    run(it.world, 30);
    assert_int_equal(shove_count(it.world, SHOVE_KIND_JOINT), 9);
    assert_below(shove_position(it.world, it.cubes[4]).y, -0.5);
    shove_world_destroy(it.world);
}

/* Each weld has 90% of the strength that it needs, but one has half. */
TEST(a_bridge_gives_way_at_its_weakest_weld) {
    for (int weakest = 2; weakest < 9; weakest += 3) {
        lattice it = supported_beam(0);
        run(it.world, 10);
        for (int place = 2; place < 9; place++)
            set(it.world, it.welds[place][X], "break_torque",
                shove_number(fabs(supported_load(0, place).torque.z) * (place == weakest ? 0.5 : 0.9)));
        expect_near(run_counting(it.world, 5, SHOVE_BREAK), 1, 0, "weld %d", weakest);
        expect_near(shove_exists(it.world, it.welds[weakest][X]), false, 0, "weld %d", weakest);
        expect_below(shove_velocity(it.world, it.cubes[weakest]).y, -0.1, "weld %d", weakest);
        shove_world_destroy(it.world);
    }
    finish();
}

/* With its middle gone, each half of a bridge of 20 is a cantilever, whose root needs 50 weights at 1 m, and not 33. */
TEST(a_break_passes_its_load_to_the_welds_that_are_left) {
    for (int strength = 45; strength <= 55; strength += 10) {
        lattice it = bridge(empty_world(), 20, 1, 1);
        give_strength(it.world, "break_torque", strength * WEIGHT);
        expect_near(run_counting(it.world, 5, SHOVE_BREAK), 0, 0, "%d, whole", strength);
        set(it.world, it.welds[10][X], "break_torque", shove_number(WEIGHT));
        expect_near(run_counting(it.world, 5, SHOVE_BREAK), strength < 50 ? 3 : 1, 0, "%d", strength);
        expect_near(shove_exists(it.world, it.welds[0][X]), strength > 50, 0, "%d", strength);
        shove_world_destroy(it.world);
    }
    finish();
}

static shove_id add_ram(shove_world *world, double x, double y, double speed) {
    return SPAWN(world, .shape = shove_sphere(world, 0.4), .mass = 1000, .gravity_scale = 0, .friction = 0,
                 .position = {x, y, -1}, .velocity = {0, 0, speed});
}

TEST(a_rammed_wall_breaks_where_it_is_hit) {
    static const double SPOTS[][2] = {{5.5, 3.5}, {2.2, 5.7}, {8.5, 1.5}, {6, 4.5}, {4, 3}}; /* the last two on seams */
    for (size_t row = 0; row < COUNT(SPOTS); row++) {
        lattice it = add_lattice(empty_world(), 11, 8, 1);
        fix_low(&it, Y);
        give_strength(it.world, "break_force", 5000);
        give_strength(it.world, "break_torque", 20000);
        double x = SPOTS[row][X], y = SPOTS[row][Y];
        shove_id ram = add_ram(it.world, x, y, 20);
        run(it.world, 15);
        expect_above(shove_velocity(it.world, ram).z, 18, "row %zu", row);
        expect_above(shove_position(it.world, it.cubes[cube_at(&it, (int)x, (int)y, 0)]).z, 3, "row %zu", row);
        for (int i = 0; i < it.count; i++)
            if (fabs(place_of(&it, i, X) + 0.5 - x) > 1.5 || fabs(place_of(&it, i, Y) + 0.5 - y) > 1.5)
                expect_below(speed_of(it.world, it.cubes[i]), 0, "row %zu, cube %d", row, i);
        shove_world_destroy(it.world);
    }
    finish();
}

/* The ball and the cube go on together. The joint may take its strength from them for one step. */
static void ram_a_held_cube(const shove_joint_def *holder, double strength, double speed, const char *name) {
    lattice it = add_lattice(weightless_world(), 1, 1, 1);
    shove_joint_def def = *holder;
    def.b = it.cubes[0];
    def.break_force = strength;
    shove_id joint = made(it.world, shove_join(it.world, &def)), ram = add_ram(it.world, 0.5, 0.5, speed);
    run(it.world, (int)(0.6 / speed / STEP) + 4);
    double lost = 1000 * speed - totals_of(it.world).momentum.z, slack = 1e-5 * 1000 * speed;
    expect_near(shove_exists(it.world, joint), false, 0, "%s of %g N at %g m/s", name, strength, speed);
    expect_between(lost, -slack, strength * STEP + slack, "%s of %g N at %g m/s", name, strength, speed);
    expect_above(shove_velocity(it.world, ram).z, (1000 * speed - strength * STEP) / (1000 + CUBE) - 0.001 * speed,
                 "%s of %g N at %g m/s", name, strength, speed);
    shove_world_destroy(it.world);
}

TEST(a_heavy_ball_goes_on_through_a_weak_joint) {
    const struct {
        const char *name;
        shove_joint_def def;
    } holders[] = {{"a weld", SHOVE_JOINT(.type = SHOVE_WELD)},
                   {"a hinge", SHOVE_JOINT(.type = SHOVE_HINGE)},
                   {"a ball joint", SHOVE_JOINT(.type = SHOVE_BALL)},
                   {"a rope", SHOVE_JOINT(.type = SHOVE_DISTANCE, .anchor = {0.5, 0.5, -4.5}, .limits = {0, 5})}};
    for (size_t i = 0; i < COUNT(holders); i++)
        for (int strength = 100; strength <= 10000; strength *= 100)
            for (int speed = 2; speed <= 50; speed *= 5)
                ram_a_held_cube(&holders[i].def, strength, speed, holders[i].name);
    finish();
}

/* The ball takes the middle cube of three away. The others get no more than their welds could pass. */
TEST(a_blow_passes_no_more_than_the_welds_strength_to_the_rest_of_a_free_build) {
    lattice it = add_lattice(weightless_world(), 3, 1, 1);
    give_strength(it.world, "break_force", 600);
    add_ram(it.world, 1.5, 0.5, 10);
    assert_int_equal(run_counting(it.world, 12, SHOVE_BREAK), 2);
    assert_near(totals_of(it.world).momentum.z, 10000, 1);
    assert_above(shove_velocity(it.world, it.cubes[1]).z, 9.8);
    for (int i = 0; i < 3; i += 2)
        assert_below(speed_of(it.world, it.cubes[i]), 1.01 * 600 * STEP / CUBE);
    shove_world_destroy(it.world);
}

TEST(a_scripted_pusher_breaks_a_grounded_build) {
    static const double SPEEDS[] = {0.5, 3, 20};
    for (size_t row = 0; row < COUNT(SPEEDS); row++) {
        lattice it = add_lattice(floored_world(), 3, 3, 1);
        fix_low(&it, Y);
        give_strength(it.world, "break_force", 5000);
        shove_id blade = BLOCK(it.world, 4, 2.8, 0.5, .mobility = SHOVE_SCRIPTED, .position = {1.5, 1.5, -0.3},
                               .velocity = {0, 0, SPEEDS[row]});
        run(it.world, (int)(1 / SPEEDS[row] / STEP + 0.5));
        expect_near(shove_position(it.world, blade).z, 0.7, 1e-4, "%g m/s", SPEEDS[row]);
        for (int i = 0; i < it.count; i++)
            expect_above(shove_position(it.world, it.cubes[i]).z, 1.45 - 0.01, "%g m/s, cube %d", SPEEDS[row], i);
        for (int i = 0; i < 3; i++)
            expect_near(shove_exists(it.world, it.welds[i][Y]), false, 0, "%g m/s, foot %d", SPEEDS[row], i);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(the_ground_bears_a_crate_where_it_stands_on_a_welded_floor) {
    for (int rows = 1; rows <= 5; rows += 4) {
        lattice it = add_lattice(floored_world(), 20, 1, rows);
        BLOCK(it.world, 0.8, 0.8, 0.8, .mass = 1000, .position = {6.5, 1.4, rows / 2.0});
        run(it.world, 25);
        for (int place = 1; place < 20; place++)
            expect_wrench(load_across(&it, place), bending(0, 0), 2 * WEIGHT, 2 * WEIGHT, "%d rows, cut %d", rows,
                          place);
        shove_world_destroy(it.world);
    }
    finish();
}

/* Every link carries nearly the same load, and the top one the most. */
TEST(an_overloaded_column_or_chain_breaks_in_one_place) {
    for (shove_joint_type type = SHOVE_WELD; type <= SHOVE_BALL; type++) {
        shove_world *world = empty_world();
        shove_id last = SHOVE_NO_ID, top = SHOVE_NO_ID;
        for (int i = 0; i < 12; i++) {
            shove_id link = BLOCK(world, 0.2, 1, 0.2, .position = {0, -0.5 - i, 0}, .mass = i == 11 ? 1000 : 1);
            shove_id joint = JOIN(world, .type = type, .a = last, .b = link, .anchor = {0, -i, 0}, .break_force = 5000);
            top = i ? top : joint;
            last = link;
        }
        expect_near(run_counting(world, 20, SHOVE_BREAK), 1, 0, "type %d", type);
        expect_near(shove_exists(world, top), false, 0, "type %d", type);
        shove_world_destroy(world);
    }
    finish();
}

/* Piers stand 5 m apart. No weld can be bent more than the middle of a simple span would be. */
TEST(more_piers_never_load_a_deck_more) {
    for (int spans = 1; spans <= 7; spans += 2) {
        lattice it = add_lattice(empty_world(), 5 * spans + 1, 1, 1);
        for (int i = 0; i <= spans; i++)
            WALL(it.world, 0.2, 1, 3, .position = {5 * i + 0.5, -0.5, 0.5});
        int middle = 5 * (spans / 2) + 3;
        BLOCK(it.world, 0.5, 0.5, 0.5, .mass = 1000, .position = {middle, 1.25, 0.5});
        run(it.world, 25);
        double simple = 1000 * GRAVITY * 5 / 4 + WEIGHT * 25 / 8;
        for (int place = 1; place <= 5 * spans; place++)
            expect_between(fabs(load_across(&it, place).torque.z), place == middle ? simple / 3 : 0, simple,
                           "%d spans, weld %d", spans, place);
        shove_world_destroy(it.world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cut_of_a_cantilever_carries_the_weight_and_moment_beyond_it),
        cmocka_unit_test(a_column_carries_what_hangs_below_or_stands_above),
        cmocka_unit_test(a_falling_build_carries_nothing_and_a_pushed_one_what_it_must_speed_up),
        cmocka_unit_test(a_spinning_dumbbell_pulls_on_its_weld),
        cmocka_unit_test(a_turning_load_is_the_mean_over_the_step),
        cmocka_unit_test(a_torque_on_one_end_of_a_free_rod_shears_and_bends_it),
        cmocka_unit_test(a_beam_on_two_supports_carries_itself_and_its_cargo),
        cmocka_unit_test(a_beam_that_lies_on_the_floor_is_not_bent),
        cmocka_unit_test(cargo_loads_only_the_welds_between_it_and_the_ground),
        cmocka_unit_test(each_storey_of_a_block_on_the_floor_carries_those_above),
        cmocka_unit_test(a_symmetric_bridge_has_symmetric_loads),
        cmocka_unit_test(a_beam_with_both_ends_fixed_follows_beam_theory),
        cmocka_unit_test(a_point_load_on_a_fixed_beam_follows_beam_theory),
        cmocka_unit_test(a_weld_holds_just_under_its_strength_and_breaks_just_over),
        cmocka_unit_test(a_dumbbell_that_bursts_keeps_its_momenta_and_energy),
        cmocka_unit_test(an_overloaded_cantilever_breaks_only_at_its_root),
        cmocka_unit_test(a_bridge_gives_way_at_its_weakest_weld),
        cmocka_unit_test(a_break_passes_its_load_to_the_welds_that_are_left),
        cmocka_unit_test(a_rammed_wall_breaks_where_it_is_hit),
        cmocka_unit_test(a_heavy_ball_goes_on_through_a_weak_joint),
        cmocka_unit_test(a_blow_passes_no_more_than_the_welds_strength_to_the_rest_of_a_free_build),
        cmocka_unit_test(a_scripted_pusher_breaks_a_grounded_build),
        cmocka_unit_test(the_ground_bears_a_crate_where_it_stands_on_a_welded_floor),
        cmocka_unit_test(an_overloaded_column_or_chain_breaks_in_one_place),
        cmocka_unit_test(more_piers_never_load_a_deck_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
