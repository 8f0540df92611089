/* Moving bodies of over 32 parts, whose parts are found through a tree. Each is tried as a compound and as an assembly.
 */
#include "support/scene.h"

enum { MOST_TILES = 1024 };
typedef enum form { COMPOUND, ASSEMBLY, FORMS } form;
static const char *const FORM_NAMES[FORMS] = {"compound", "assembly"};
static const double TILE = 0.5, TILE_MASS = 2;
static const dquat UNTURNED = {0, 0, 0, 1};

/* A level grid of cubes, one thick, which is centred on its descriptor's pose and moves as that says. */
typedef struct raft {
    shove_world *world;
    form form;
    const char *name;
    int columns, count;
    shove_id ids[MOST_TILES]; /* the object that holds each tile */
} raft;

static dvec3 offset_of(const raft *it, int tile) {
    int rows = it->count / it->columns, row = tile / it->columns;
    return (dvec3){(tile % it->columns - (it->columns - 1) / 2.0) * TILE, 0, (row - (rows - 1) / 2.0) * TILE};
}

static void make_compound(raft *it, shove_object_def def) {
    static shove_part_def parts[MOST_TILES];
    for (int i = 0; i < it->count; i++)
        parts[i] = SHOVE_PART(.shape = def.shape, .position = offset_of(it, i));
    def.shape = shove_compound(it->world, parts, it->count);
    shove_id id = made(it->world, shove_spawn(it->world, &def));
    for (int i = 0; i < it->count; i++)
        it->ids[i] = id;
}

static void make_assembly(raft *it, shove_object_def def) {
    for (int i = 0; i < it->count; i++) {
        shove_object_def tile = def;
        dvec3 arm = dquat_rotate(def.rotation, offset_of(it, i));
        tile.position = dvec3_add(def.position, arm);
        tile.velocity = dvec3_add(def.velocity, dvec3_cross(def.angular_velocity, arm));
        it->ids[i] = made(it->world, shove_spawn(it->world, &tile));
        if (i)
            JOIN(it->world, .type = SHOVE_WELD, .a = it->ids[i % it->columns ? i - 1 : i - it->columns],
                 .b = it->ids[i]);
    }
}

static raft add_raft(shove_world *world, form kind, int columns, int rows, shove_object_def def) {
    raft it = {world, kind, FORM_NAMES[kind], columns, columns * rows};
    assert_in_range(it.count, 1, MOST_TILES);
    def.shape = shove_box(world, TILE, TILE, TILE);
    def.density = TILE_MASS / (TILE * TILE * TILE);
    (kind == COMPOUND ? make_compound : make_assembly)(&it, def);
    return it;
}
#define RAFT(world, kind, columns, rows, ...) add_raft(world, kind, columns, rows, SHOVE_OBJECT(__VA_ARGS__))

static shove_pose tile_pose(const raft *it, int tile) {
    shove_pose pose = shove_object_pose(it->world, it->ids[tile]);
    return it->form == COMPOUND ? pose_mul(pose, (shove_pose){offset_of(it, tile), UNTURNED}) : pose;
}

static bool is_tile(const raft *it, int tile, shove_id object, uint32_t part) {
    return object == it->ids[tile] && (int)part == (it->form == COMPOUND ? tile : 0);
}

static bool names_tile(const raft *it, int tile, const shove_event *event) {
    return is_tile(it, tile, event->a, event->part_a) || is_tile(it, tile, event->b, event->part_b);
}

/* The most by which a tile's centre is off a height. */
static double height_error(const raft *it, double height) {
    double worst = 0;
    for (int i = 0; i < it->count; i++)
        worst = fmax(worst, fabs(tile_pose(it, i).position.y - height));
    return worst;
}

static bool is_asleep(const raft *it) {
    return shove_is_asleep(it->world, it->ids[0]) && shove_is_asleep(it->world, it->ids[it->count - 1]);
}

static shove_id add_ball(shove_world *world, double radius, dvec3 position, dvec3 velocity) {
    return SPAWN(world, .shape = shove_sphere(world, radius), .mass = 1, .position = position, .velocity = velocity);
}

static shove_world *world_with_ground(shove_shape_type type) {
    shove_world *world = empty_world();
    if (type == SHOVE_MESH)
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 10, 10, 3, NULL));
    else
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = sample_shape(world, type, 30), .position = {0, -15, 0});
    return world;
}

TEST(it_lands_flat_and_sleeps_on_any_ground) {
    static const shove_shape_type GROUNDS[] = {SHOVE_BOX, SHOVE_MESH, SHOVE_HEIGHTFIELD};
    static const int SIZES[][2] = {{8, 4}, {11, 3}, {9, 9}}; /* 32 parts have no tree, and 33 do */
    for (form kind = 0; kind < FORMS; kind++)
        for (size_t ground = 0; ground < COUNT(GROUNDS); ground++)
            for (size_t size = 0; size < COUNT(SIZES); size++) {
                raft it = RAFT(world_with_ground(GROUNDS[ground]), kind, SIZES[size][0], SIZES[size][1],
                               .position = {0, 2, 0}, .rotation = turn_about(0.6, 0, 0.8, 0.3));
                run(it.world, 120);
                expect_below(height_error(&it, TILE / 2), 0.002, "%s of %d on a %s", it.name, it.count,
                             SHAPE_NAMES[GROUNDS[ground]]);
                expect_near(is_asleep(&it), true, 0, "%s of %d on a %s", it.name, it.count,
                            SHAPE_NAMES[GROUNDS[ground]]);
                shove_world_destroy(it.world);
            }
    finish();
}

TEST(it_slides_as_far_as_friction_lets_it) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(floored_world(), kind, 6, 6, .position = {0, TILE / 2, 0}, .velocity = {6, 0, 0});
        run(it.world, 70);
        double slide = 6 * 6 / (2 * 0.6 * GRAVITY);
        expect_near(tile_pose(&it, 0).position.x - offset_of(&it, 0).x, slide, 0.02 * slide, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

/* The ball rolls from part to part, so each must be there before the ball is. It keeps 5/7 of its speed. */
TEST(a_ball_rolls_along_it_without_a_bump) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(ground_world(), kind, 40, 1, .position = {0, TILE / 2, 0});
        shove_id ball = add_ball(it.world, 0.1, (dvec3){-9.5, TILE + 0.1, 0}, (dvec3){7, 0, 0});
        double bump = 0;
        for (int step = 0; step < 180; step++) {
            run(it.world, 1);
            bump = fmax(bump, fabs(shove_position(it.world, ball).y - TILE - 0.1));
        }
        expect_below(bump, 0.002, "%s", it.name);
        expect_near(shove_velocity(it.world, ball).x, 5, 0.05, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(two_of_them_stack) {
    for (int pair = 0; pair < FORMS * FORMS; pair++) {
        raft lower = RAFT(floored_world(), pair % FORMS, 7, 7, .position = {0, TILE / 2, 0});
        raft upper =
            RAFT(lower.world, pair / FORMS, 6, 6, .position = {0.3, 2, 0.1}, .rotation = turn_about(0, 1, 0, 0.5));
        run(lower.world, 90);
        expect_below(height_error(&upper, 1.5 * TILE), 0.004, "%s on %s", upper.name, lower.name);
        expect_near(is_asleep(&lower) + is_asleep(&upper), 2, 0, "%s on %s", upper.name, lower.name);
        shove_world_destroy(lower.world);
    }
    finish();
}

/* Two equal rods cross at their middles, and go on together at half the speed. */
TEST(two_of_them_collide_at_any_speed) {
    for (int pair = 0; pair < FORMS * FORMS; pair++)
        for (int speed = 3; speed <= 300; speed *= 10) {
            raft still = RAFT(awake_world(0), pair % FORMS, 41, 1);
            raft thrown = RAFT(still.world, pair / FORMS, 1, 41, .position = {0, -1.3, 0}, .velocity = {0, speed, 0});
            run(still.world, 25);
            expect_near(shove_velocity(still.world, still.ids[20]).y, speed / 2.0, 0.02 * speed, "%s into %s at %d m/s",
                        thrown.name, still.name, speed);
            expect_above(tile_pose(&still, 20).position.y - tile_pose(&thrown, 20).position.y, TILE - 0.005,
                         "%s into %s at %d m/s", thrown.name, still.name, speed);
            shove_world_destroy(still.world);
        }
    finish();
}

/* A rod of 20 m spins a quarter turn to a post near its tip, which it passes in under a step at the higher spin. */
TEST(its_far_end_hits_what_it_swings_into) {
    for (form kind = 0; kind < FORMS; kind++)
        for (int spin = 2; spin <= 8; spin *= 4) {
            raft it = RAFT(awake_world(0), kind, 41, 1, .angular_velocity = {0, spin, 0});
            shove_id post = SPAWN(it.world, .mobility = SHOVE_ANCHORED, .shape = shove_capsule(it.world, 0.05, 2),
                                  .position = {0, 0, -9.5});
            shove_event touch = run_until(it.world, 60, SHOVE_TOUCH);
            expect_near(touch.step * STEP, (HALF_TURN / 2 - 0.3 / 9.5) / spin + STEP / 2, STEP, "%s at %d rad/s",
                        it.name, spin);
            expect_near(names_tile(&it, 39, &touch) && (touch.a == post || touch.b == post), true, 0, "%s at %d rad/s",
                        it.name, spin);
            run(it.world, 1);
            expect_above(tile_pose(&it, 39).position.x, 0.25, "%s at %d rad/s", it.name, spin);
            shove_world_destroy(it.world);
        }
    finish();
}

static void expect_tile_found(const raft *it, int tile, const shove_shape *probe) {
    shove_pose pose = tile_pose(it, tile), above = {pose_point(pose, (dvec3){0.1, 3, -0.1}), UNTURNED};
    dvec3 down = dquat_rotate(pose.rotation, (dvec3){0, -1, 0});
    shove_hit ray, swept, inside;
    size_t count;
    assert_ok(shove_cast_ray(it->world, above.position, down, 9, NULL, &ray));
    assert_ok(shove_cast_shape(it->world, probe, above, down, 9, NULL, &swept));
    assert_ok(shove_overlap(it->world, probe, pose, NULL, &inside, 1, &count));
    expect_near(is_tile(it, tile, ray.object, ray.part), true, 0, "%s, tile %d", it->name, tile);
    expect_near(is_tile(it, tile, swept.object, swept.part), true, 0, "%s, tile %d", it->name, tile);
    expect_near(count == 1 && is_tile(it, tile, inside.object, inside.part), true, 0, "%s, tile %d", it->name, tile);
    expect_near(ray.distance, 3 - TILE / 2, 1e-4, "%s, tile %d", it->name, tile);
    expect_near(swept.distance, 3 - TILE / 2 - 0.1, 0.002, "%s, tile %d", it->name, tile);
    expect_below(dvec3_dot(ray.normal, down), -0.9999, "%s, tile %d", it->name, tile);
}

TEST(casts_and_overlaps_find_every_part_wherever_it_is) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(weightless_world(), kind, 9, 7, .velocity = {20, 0, 5}, .angular_velocity = {1, 2, 3});
        const shove_shape *probe = shove_sphere(it.world, 0.1);
        for (int stage = 0; stage < 5; stage++) { /* new, flying, moved, frozen and thawed */
            if (stage == 2)
                set(it.world, it.ids[0], "position", shove_vector(-50, 9, 0));
            if (stage > 2)
                set(it.world, it.ids[0], "frozen", shove_boolean(stage == 3));
            run(it.world, stage == 1 ? 30 : stage > 1);
            for (int tile = 0; tile < it.count; tile++)
                expect_tile_found(&it, tile, probe);
        }
        shove_world_destroy(it.world);
    }
    finish();
}

/* One tile is under a ball, and so is in the broad phase as well as in the tree. */
TEST(an_overlap_lists_each_object_once) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(awake_world(0), kind, 8, 8);
        add_ball(it.world, 0.1, (dvec3){0.25, 0.35, 0.25}, (dvec3){0, 0, 0});
        run(it.world, 2);
        size_t count;
        assert_ok(shove_overlap(it.world, shove_box(it.world, 1.8, 0.2, 2.8), (shove_pose){.rotation = UNTURNED}, NULL,
                                NULL, 0, &count));
        expect_near(count, kind == COMPOUND ? 1 : 4 * 6, 0, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_fast_shot_stops_at_the_part_that_it_is_aimed_at) {
    dice random = {3};
    for (form kind = 0; kind < FORMS; kind++)
        for (int shot = 0; shot < 12; shot++) {
            raft it = RAFT(weightless_world(), kind, 8, 8);
            run(it.world, shot % 2 ? 40 : 1); /* asleep or awake */
            int tile = roll_index(&random, it.count);
            double speed = roll_magnitude(&random, 50, 1000), height = roll(&random, 1, 20);
            shove_id ball =
                add_ball(it.world, 0.03, dvec3_add(offset_of(&it, tile), (dvec3){0, height, 0}), (dvec3){0, -speed, 0});
            set(it.world, ball, "mass", shove_number(0.01));
            shove_event touch = run_until(it.world, 30, SHOVE_TOUCH);
            run(it.world, 1);
            expect_near(names_tile(&it, tile, &touch), true, 0, "%s, shot %d", it.name, shot);
            expect_above(shove_position(it.world, ball).y - tile_pose(&it, tile).position.y, TILE / 2, "%s, shot %d",
                         it.name, shot);
            expect_near(totals_of(it.world).momentum.y, -0.01 * speed, 1e-4 * speed, "%s, shot %d", it.name, shot);
            shove_world_destroy(it.world);
        }
    finish();
}

TEST(it_does_not_pass_through_a_thin_sheet) {
    for (form kind = 0; kind < FORMS; kind++)
        for (int speed = 10; speed <= 1000; speed *= 10) {
            raft it = RAFT(awake_world(0), kind, 6, 6, .position = {0, 2, 0}, .velocity = {0, -speed, 0});
            WALL(it.world, 200, 0.02, 200, .position = {0, -0.01, 0});
            run(it.world, 12);
            for (int tile = 0; tile < it.count; tile++)
                expect_above(tile_pose(&it, tile).position.y, TILE / 2 - 0.01, "%s at %d m/s", it.name, speed);
            shove_world_destroy(it.world);
        }
    finish();
}

/* A rod of 20 m goes endwise through a gate at 12 m/s. Either may be the sensor. */
static void pass_through_a_gate(form kind, bool rod_senses) {
    raft it =
        RAFT(awake_world(0), kind, 40, 1, .position = {-11.1, 0, 0}, .velocity = {12, 0, 0}, .sensor = rod_senses);
    BLOCK(it.world, 0.1, 0.1, 0.1, .mobility = rod_senses ? SHOVE_RIGID : SHOVE_ANCHORED, .sensor = !rod_senses);
    int enters = 0, leaves = 0, wanted = kind == COMPOUND ? 1 : it.count;
    for (int step = 1; step <= 120; step++) {
        run(it.world, 1);
        enters += events_of(it.world, SHOVE_ENTER);
        leaves += events_of(it.world, SHOVE_LEAVE);
        double from_middle = fabs(12 * step * STEP - 11.1);
        if (fabs(from_middle - 10.05) > 12 * STEP) /* events may be a step behind */
            expect_near(enters > leaves, from_middle < 10.05, 0, "%s, senses %d, step %d", it.name, rod_senses, step);
    }
    expect_near(enters, wanted, 0, "%s, senses %d", it.name, rod_senses);
    expect_near(leaves, wanted, 0, "%s, senses %d", it.name, rod_senses);
    shove_world_destroy(it.world);
}

TEST(it_senses_and_is_sensed_once_for_each_object) {
    for (form kind = 0; kind < FORMS; kind++) {
        pass_through_a_gate(kind, false);
        pass_through_a_gate(kind, true);
    }
    finish();
}

TEST(it_stays_in_a_sensor_while_it_sleeps_and_wakes) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(weightless_world(), kind, 8, 8);
        WALL(it.world, 0.1, 0.1, 0.1, .position = offset_of(&it, 9), .sensor = true);
        expect_near(run_counting(it.world, 1, SHOVE_ENTER), 1, 0, "%s", it.name);
        for (int nap = 0; nap < 2; nap++) {
            expect_near(run_counting(it.world, 60, SHOVE_LEAVE), 0, 0, "%s", it.name);
            expect_near(is_asleep(&it), true, 0, "%s", it.name);
            assert_ok(shove_wake(it.world, it.ids[0]));
        }
        assert_ok(shove_remove(it.world, it.ids[9]));
        expect_near(run_counting(it.world, 2, SHOVE_LEAVE), 1, 0, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

/* It rests on its four corners, so that its middle touches nothing. */
static raft table(shove_world *world, form kind, int side, const char *owner, shove_id legs[4]) {
    raft it = RAFT(world, kind, side, side, .owner = owner);
    const int corners[] = {0, side - 1, it.count - side, it.count - 1};
    for (int i = 0; i < 4; i++)
        legs[i] =
            WALL(world, 0.2, 1, 0.2, .position = dvec3_add(offset_of(&it, corners[i]), (dvec3){0, -0.5 - TILE / 2, 0}));
    return it;
}

TEST(it_wakes_when_it_is_touched_or_loses_its_support) {
    for (form kind = 0; kind < FORMS; kind++) {
        shove_id legs[4];
        raft it = table(empty_world(), kind, 9, NULL, legs);
        run(it.world, 60);
        expect_near(shove_last_profile(it.world)->awake_bodies, 0, 0, "%s", it.name);
        shove_id ball = add_ball(it.world, 0.1, (dvec3){0, 1, 0}, (dvec3){0, 0, 0});
        run_until(it.world, 30, SHOVE_TOUCH);
        expect_near(is_asleep(&it), false, 0, "%s", it.name);
        run(it.world, 60);
        expect_near(shove_position(it.world, ball).y, TILE / 2 + 0.1, 0.004, "%s", it.name);
        expect_near(is_asleep(&it), true, 0, "%s", it.name);
        for (int i = 0; i < 4; i++)
            assert_ok(shove_remove(it.world, legs[i]));
        run(it.world, 30);
        expect_near(shove_velocity(it.world, it.ids[40]).y, -GRAVITY / 2, 0.01, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

/* The ball is inside the tilted raft's bounds, and 0.65 m from its face. */
TEST(what_passes_near_it_does_not_wake_it) {
    for (form kind = 0; kind < FORMS; kind++) {
        raft it = RAFT(weightless_world(), kind, 9, 9, .rotation = turn_about(0, 0, 1, HALF_TURN / 4));
        run(it.world, 40);
        add_ball(it.world, 0.1, (dvec3){-sqrt(0.5), sqrt(0.5), -3}, (dvec3){0, 0, 6});
        for (int step = 0; step < 60; step++) {
            run(it.world, 1);
            expect_near(is_asleep(&it), true, 0, "%s, step %d", it.name, step);
        }
        shove_world_destroy(it.world);
    }
    finish();
}

static double work_of(shove_world *world) { return shove_owner_costs(world, "ada")->physics_work; }

static shove_world *roomy_world(void) {
    shove_world *world = awake_world(GRAVITY);
    set(world, SHOVE_THE_WORLD, "budgets.physics_work", shove_number(1e9));
    return world;
}

/* A tree over 28 times the parts is twice as deep. A member is charged one unit, for its weight and its pose. */
TEST(its_cost_follows_what_it_touches_and_not_its_size) {
    for (form kind = 0; kind < FORMS; kind++) {
        double work[2];
        for (int large = 0; large < 2; large++) {
            shove_id legs[4];
            raft it = table(roomy_world(), kind, large ? 32 : 6, "ada", legs);
            run(it.world, 40);
            expect_near(shove_last_profile(it.world)->contacts, 4, 0, "%s of %d", it.name, it.count);
            work[large] = work_of(it.world) - (kind == ASSEMBLY ? it.count : 0);
            shove_world_destroy(it.world);
        }
        expect_between(work[1], 1, 2 * work[0], "%s", FORM_NAMES[kind]);
    }
    finish();
}

TEST(parts_that_no_longer_touch_cost_nothing_again) {
    for (form kind = 0; kind < FORMS; kind++) {
        shove_id legs[4];
        raft it = table(roomy_world(), kind, 16, "ada", legs);
        run(it.world, 40);
        double on_legs = work_of(it.world);
        shove_id floor_id = WALL(it.world, 20, 1, 20, .position = {0, -0.5 - TILE / 2, 0});
        run(it.world, 5);
        expect_above(work_of(it.world), 2 * on_legs, "%s", it.name);
        assert_ok(shove_remove(it.world, floor_id));
        run(it.world, 60);
        expect_near(shove_last_profile(it.world)->contacts, 4, 0, "%s", it.name);
        expect_below(work_of(it.world), 1.1 * on_legs, "%s", it.name);
        shove_world_destroy(it.world);
    }
    finish();
}

TEST(a_raft_that_lands_flat_does_not_bounce) {
    for (int i = 0; i < 4 * FORMS; i++) {
        shove_world *world = floored_world();
        int side = 2 + 3 * (i / FORMS);
        raft it = RAFT(world, i % FORMS, side, side, .position = {0, 1, 0}, .velocity = {0, -10, 0});
        for (int step = 0; step < 20; step++) {
            run(world, 1);
            expect_below(shove_velocity(world, it.ids[0]).y, 0.05, "%s of %d, step %d", it.name, side, step);
        }
        shove_world_destroy(world);
    }
    finish();
}

TEST(a_stack_of_rafts_stands_and_sleeps) {
    for (form kind = COMPOUND; kind < FORMS; kind++) {
        shove_world *world = floored_world();
        shove_id top = SHOVE_NO_ID;
        for (int i = 0; i < 16; i++)
            top = RAFT(world, kind, 4, 4, .position = {0.02 * i, TILE * (i + 0.5), 0}).ids[0];
        dvec3 start = shove_position(world, top);
        run(world, 90);
        expect_below(distance(shove_position(world, top), start), 0.002, "%s", FORM_NAMES[kind]);
        expect_near(shove_is_asleep(world, top), true, 0, "%s", FORM_NAMES[kind]);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_flat_and_sleeps_on_any_ground),
        cmocka_unit_test(it_slides_as_far_as_friction_lets_it),
        cmocka_unit_test(a_ball_rolls_along_it_without_a_bump),
        cmocka_unit_test(two_of_them_stack),
        cmocka_unit_test(two_of_them_collide_at_any_speed),
        cmocka_unit_test(its_far_end_hits_what_it_swings_into),
        cmocka_unit_test(casts_and_overlaps_find_every_part_wherever_it_is),
        cmocka_unit_test(an_overlap_lists_each_object_once),
        cmocka_unit_test(a_fast_shot_stops_at_the_part_that_it_is_aimed_at),
        cmocka_unit_test(it_does_not_pass_through_a_thin_sheet),
        cmocka_unit_test(it_senses_and_is_sensed_once_for_each_object),
        cmocka_unit_test(it_stays_in_a_sensor_while_it_sleeps_and_wakes),
        cmocka_unit_test(it_wakes_when_it_is_touched_or_loses_its_support),
        cmocka_unit_test(what_passes_near_it_does_not_wake_it),
        cmocka_unit_test(its_cost_follows_what_it_touches_and_not_its_size),
        cmocka_unit_test(parts_that_no_longer_touch_cost_nothing_again),
        cmocka_unit_test(a_raft_that_lands_flat_does_not_bounce),
        cmocka_unit_test(a_stack_of_rafts_stands_and_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
