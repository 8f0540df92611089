/* Dynamic meshes: they stay linked, rest, hold things, and have an inside. */
#include "base/math/affine.h"
#include "geometry/lathe.h"
#include "physics/native/props.h"

static const shove_shape *turned(shove_world *world, lathe_outline line, uint32_t around) {
    turned_mesh made = turn_outline(&line, around);
    const shove_shape *shape = shove_mesh(world, made.points, made.point_count, made.triangles, made.triangle_count);
    free(made.points);
    free(made.triangles);
    return shape;
}

typedef struct chain_case {
    int count, around, across;
    double size, tube, load;
    dvec3 jerk;
} chain_case;

/* Each ring has a corner at its lowest, so two that hang are 2 (radius - tube) apart, and further only by overlapping.
 */
static double worst_opening(chain_case it) {
    shove_world *world = awake_world(GRAVITY);
    const shove_shape *ring = turned(world, ring_outline(it.size, it.tube, it.across), (uint32_t)it.around);
    double pitch = 2 * (it.size - it.tube), worst = -1;
    shove_id rings[12];
    for (int i = 0; i < it.count; i++) {
        shove_object_def def = SHOVE_OBJECT(.shape = ring, .position = {0, -0.99 * pitch * i, 0}, .mass = 1);
        def.rotation = turn_about(i % 2, 0, 1 - i % 2, HALF_TURN / 2);
        def.mobility = i ? SHOVE_RIGID : SHOVE_ANCHORED;
        if (i == it.count - 1) {
            def.mass = it.load;
            def.velocity = it.jerk;
        }
        rings[i] = made(world, shove_spawn(world, &def));
    }
    for (int step = 0; step < 90; step++) {
        run(world, 1);
        for (int i = 1; i < it.count; i++)
            worst = fmax(worst, distance(shove_position(world, rings[i]), shove_position(world, rings[i - 1])) - pitch);
    }
    shove_world_destroy(world);
    return worst;
}

TEST(linked_rings_stay_linked) {
    const chain_case cases[] = {{3, 12, 6, 0.1, 0.02, 10},
                                {8, 12, 6, 0.1, 0.02, 10},
                                {5, 16, 8, 0.1, 0.02, 100},
                                {4, 12, 6, 0.1, 0.02, 10, {0, -15, 0}},
                                {4, 12, 6, 0.1, 0.02, 10, {3, 0, 0}},
                                {3, 24, 12, 0.1, 0.02, 10, {0, -3, 2}},
                                {4, 12, 6, 0.02, 0.004, 10},
                                {4, 12, 6, 0.5, 0.1, 10},
                                {4, 8, 4, 0.1, 0.02, 10},
                                {4, 12, 6, 0.1, 0.008, 10}};
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_between(worst_opening(cases[i]) / cases[i].tube, -0.3, 0.5, "case %zu", i);
    finish();
}

enum { PROP_COUNT = 4 };
/* How far each one's origin is above its foot. */
static const double BASES[PROP_COUNT] = {0.0866025, 0, 0, 0.5};

/* Each is about 1 m wide. */
static const shove_shape *mesh_prop(shove_world *world, int which) {
    if (which == 0)
        return turned(world, ring_outline(0.4, 0.1, 6), 12);
    return which == 3 ? as_mesh(world, cut_cup(world)) : turned(world, mug_outline(0.5, 0.5, which == 1 ? 0.05 : 0), 8);
}

static void add_floor(shove_world *world, int kind) {
    static const double level[21 * 21];
    if (kind == 0)
        FLOOR(world);
    else if (kind == 1)
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 20, 20, 3, NULL));
    else
        SPAWN(world, .mobility = SHOVE_ANCHORED,
              .shape = shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = level,
                                                              .columns = 21, .rows = 21, .size = {60, 1, 60})));
}

TEST(props_that_are_thrown_down_come_to_rest_on_any_floor) {
    dice random = {1};
    for (int floor = 0; floor < 3; floor++) {
        shove_world *world = empty_world();
        add_floor(world, floor);
        shove_id ids[2 * PROP_COUNT];
        for (int i = 0; i < 2 * PROP_COUNT; i++) {
            shove_object_def def = SHOVE_OBJECT(.shape = mesh_prop(world, i / 2), .velocity = {0, i % 2 ? -30 : 0, 0});
            def.position = (dvec3){5 * (i % 4) - 7.3, 1.2, i < 4 ? -4 : 4};
            def.rotation = roll_rotation(&random);
            ids[i] = made(world, shove_spawn(world, &def));
        }
        run(world, 600);
        for (int i = 0; i < 2 * PROP_COUNT; i++) {
            expect_near(lowest_point(world, ids[i]), 0, 0.002, "prop %d on floor %d", i, floor);
            expect_below(speed_of(world, ids[i]), 0, "prop %d on floor %d", i, floor);
        }
        shove_world_destroy(world);
    }
    finish();
}

TEST(props_stack_and_sleep) {
    const double heights[PROP_COUNT] = {0.1 * sqrt(3), 0.5, 0.5, 1};
    for (int which = 0; which < PROP_COUNT; which++) {
        shove_world *world = floored_world();
        const shove_shape *shape = mesh_prop(world, which);
        shove_id top = 0;
        for (int i = 0; i < 4; i++)
            top = SPAWN(world, .shape = shape, .position = {0.005 * i, BASES[which] + (heights[which] + 0.002) * i, 0},
                        .rotation = turn_about(0, 1, 0, 0.3 * i));
        run(world, 180);
        expect_below(distance(shove_position(world, top), (dvec3){0.015, BASES[which] + 3 * heights[which], 0}), 0.01,
                     "prop %d", which);
        expect_below(speed_of(world, top), 0, "prop %d", which);
        shove_world_destroy(world);
    }
    finish();
}

typedef struct nest_case {
    lathe_outline line;
    double pitch; /* m: from one to the next, when they are nested and turned alike */
    double scale, spacing, height;
    int count;
} nest_case;

/* The foot's corner rests on the slope, which rises by 2 in 5.2 from 2 mm further in. */
static nest_case plates(double wall, double scale, double spacing, double height, int count) {
    lathe_outline line = {6, {0, 0.07, 0.12, 0.12, 0.068, 0}, {0, 0, 0.02, 0.02 + wall, wall, wall}};
    return (nest_case){line, wall + 0.002 * 2 / 5.2, scale, spacing, height, count};
}

static void expect_nested(nest_case it, size_t which) {
    dice random = {3};
    shove_world *world = floored_world();
    for (int i = 0; i < it.line.count; i++) {
        it.line.radii[i] *= it.scale;
        it.line.heights[i] *= it.scale;
    }
    const shove_shape *shape = turned(world, it.line, 20);
    shove_id ids[8];
    for (int i = 0; i < it.count; i++) {
        shove_object_def def = SHOVE_OBJECT(.shape = shape, .position = {0, it.height + it.scale * it.spacing * i, 0});
        def.position.x = it.scale * roll(&random, -0.001, 0.001);
        def.rotation = turn_about(0, 1, 0, roll(&random, 0, 6));
        ids[i] = made(world, shove_spawn(world, &def));
    }
    run(world, 180);
    for (int i = 1; i < it.count; i++) {
        double rise = shove_position(world, ids[i]).y - shove_position(world, ids[i - 1]).y;
        expect_between(rise / (it.scale * it.pitch), 0.9, 1.5, "case %zu, dish %d", which, i);
        expect_below(speed_of(world, ids[i]), 0, "case %zu, dish %d", which, i);
    }
    shove_world_destroy(world);
}

/* Facets that are turned against each other, and friction, hold each dish a little above its pitch. */
TEST(dishes_nest_in_order_and_sleep) {
    const lathe_outline cup = {6, {0, 0.028, 0.04, 0.037, 0.025, 0}, {0, 0, 0.1, 0.1, 0.005, 0.005}};
    const nest_case cases[] = {plates(0.005, 1, 0.06, 0, 2),
                               plates(0.005, 1, 0.009, 0, 8),
                               plates(0.01, 1, 0.014, 0, 6),
                               plates(0.005, 1, 0.009, 0.5, 4),
                               plates(0.005, 4, 0.009, 0, 6),
                               plates(0.005, 1, 0.05, 0, 4),
                               {cup, 0.005 + 0.003 * 95 / 12, 1, 0.06, 0, 4}};
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_nested(cases[i], i);
    finish();
}

static dvec3 seen_from(shove_world *world, shove_id holder, shove_id held) {
    shove_pose pose;
    shove_collider(world, holder, &pose);
    return dquat_unrotate(pose.rotation, dvec3_sub(shove_position(world, held), pose.position));
}

/* A room of 2 m: hollow with thick walls, or a single shell that faces inward. */
TEST(a_tumbling_room_keeps_things_in) {
    for (int single = 0; single < 2; single++) {
        shove_world *world = ground_world();
        const shove_shape *room = single ? cube_mesh(world, 2, true)
                                         : as_mesh(world, cut(world, shove_box(world, 2.1, 2.1, 2.1),
                                                              shove_box(world, 2, 2, 2), (dvec3){0, 0, 0}));
        shove_id holder =
            SPAWN(world, .shape = room, .mass = 200, .position = {0, 3, 0}, .angular_velocity = {2, 1, 3});
        shove_id things[SHOVE_MESH + 1];
        for (int i = 0; i <= SHOVE_MESH; i++)
            things[i] =
                SPAWN(world, .shape = sample_shape(world, (shove_shape_type)i, i % 3 || single ? 0.3 : 0.75), .mass = 2,
                      .position = {i % 2 - 0.5, 2.5 + (i & 2) / 2.0, i < 4 ? -0.5 : 0.5}, .velocity = {5, 0, 0});
        run(world, 240);
        for (int i = 0; i <= SHOVE_MESH; i++)
            expect_below(largest_magnitude(seen_from(world, holder, things[i])), 0.96, "%s in room %d", SHAPE_NAMES[i],
                         single);
        shove_world_destroy(world);
    }
    finish();
}

static dvec3 swing_marble(bool closed, shove_mobility mobility) {
    shove_world *world = awake_world(GRAVITY);
    SPAWN(world, .shape = turned(world, bowl_outline(closed ? 0.55 : 0.5, closed ? 0.05 : 0, 8), 12), .mass = 1e6,
          .gravity_scale = 0, .mobility = mobility);
    shove_id marble = SPAWN(world, .shape = shove_sphere(world, 0.02), .position = {0.3, -0.36, 0.04}, .friction = 0);
    run(world, 40);
    dvec3 end = shove_position(world, marble);
    shove_world_destroy(world);
    return end;
}

/* Without friction it swings to the far side in 0.7 s, less what the facets take. */
TEST(a_marble_swings_in_a_loose_bowl_as_in_an_anchored_one) {
    for (int closed = 0; closed < 2; closed++) {
        dvec3 end = swing_marble(closed, SHOVE_RIGID);
        expect_between(end.x, -0.3, -0.24, "bowl %d", closed);
        expect_near(end.y, swing_marble(closed, SHOVE_ANCHORED).y, 0.01, "bowl %d", closed);
    }
    finish();
}

/* The cuts between a flat ring's pieces run right across its top. */
TEST(things_slide_across_the_cuts_between_pieces) {
    const shove_shape_type types[] = {SHOVE_BOX, SHOVE_SPHERE, SHOVE_CYLINDER, SHOVE_HULL, SHOVE_MESH};
    for (size_t i = 0; i < 3 * COUNT(types); i++) {
        double speed = i % 3 == 0 ? 0.5 : i % 3 == 1 ? 3 : 12, worst = 0;
        shove_world *world = ground_world();
        lathe_outline disc = {5, {0.1, 1.5, 1.5, 0.1, 0.1}, {0, 0, 0.2, 0.2, 0}};
        SPAWN(world, .shape = turned(world, disc, 12), .mass = 1e4);
        const shove_shape *shape = sample_shape(world, types[i / 3], 1.2);
        shove_id slider = SPAWN(world, .shape = shape, .position = {-0.5, 0.8, 0.7}, .friction = 0, .mass = 10);
        run(world, 20);
        set(world, slider, "velocity", shove_vector(speed, 0, 0));
        for (int step = 0; step < 60 / speed; step++) {
            run(world, 1);
            worst = fmax(worst, distance(shove_velocity(world, slider), (dvec3){speed, 0, 0}));
        }
        expect_below(worst, 0.05, "%s at %g m/s", SHAPE_NAMES[types[i / 3]], speed);
        shove_world_destroy(world);
    }
    finish();
}

TEST(props_slide_across_flush_tiles) {
    for (int i = 0; i < 4 * PROP_COUNT; i++) {
        double speed = i % 2 ? 10 : 1, worst = 0;
        shove_world *world = awake_world(GRAVITY);
        for (int tile = 0; tile < 4; tile++)
            SPAWN(world, .mobility = SHOVE_ANCHORED, .position = {2 * tile, i & 2 ? -1 : 0, 0},
                  .shape = i & 2 ? shove_box(world, 2, 2, 2) : grid_mesh(world, 2, 2, 1, NULL));
        shove_id prop = SPAWN(world, .shape = mesh_prop(world, i / 4), .position = {0, BASES[i / 4], 0}, .friction = 0);
        run(world, 20);
        set(world, prop, "velocity", shove_vector(speed, 0, 0));
        for (int step = 0; step < 180 / speed; step++) {
            run(world, 1);
            worst = fmax(worst, distance(shove_velocity(world, prop), (dvec3){speed, 0, 0}));
        }
        expect_below(worst, 0.05, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(fast_things_hit_a_wall_and_pass_through_a_hole) {
    dice random = {2};
    for (int i = 0; i < 96; i++) {
        shove_shape_type type = (shove_shape_type)(i % 8);
        bool ring = i / 8 % 3 == 0;
        double size = i / 24 % 2 ? 0.32 : 0.05, speed = i < 48 ? 40 : 200;
        shove_world *world = weightless_world();
        shove_id target = SPAWN(world, .shape = mesh_prop(world, i / 8 % 3), .mass = 1e5);
        shove_object_def def =
            SHOVE_OBJECT(.shape = sample_shape(world, type, size), .velocity = {0, -speed, 0}, .mass = 1);
        def.position = (dvec3){0, roll(&random, 2, 6), 0};
        def.rotation = roll_rotation(&random);
        shove_id shot = made(world, shove_spawn(world, &def));
        run(world, 12);
        if (ring)
            expect_near(shove_velocity(world, shot).y, -speed, 1e-3, "case %d", i);
        else
            expect_above(seen_from(world, target, shot).y, 0, "case %d", i);
        shove_world_destroy(world);
    }
    finish();
}

TEST(what_starts_within_a_solid_mesh_comes_out) {
    for (int type = 0; type <= SHOVE_MESH; type++) {
        shove_world *world = awake_world(0);
        shove_id ring = SPAWN(world, .shape = turned(world, ring_outline(1, 0.5, 6), 8));
        shove_id guest = SPAWN(world, .shape = sample_shape(world, (shove_shape_type)type, 0.2),
                               .position = {0.9, 0.1, 0.05 * type});
        expect_above(deepest_overlap(world, guest), 0.2, "%s", SHAPE_NAMES[type]);
        run(world, 120);
        expect_below(fmax(deepest_overlap(world, guest), deepest_overlap(world, ring)), 0.005, "%s", SHAPE_NAMES[type]);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linked_rings_stay_linked),
        cmocka_unit_test(props_that_are_thrown_down_come_to_rest_on_any_floor),
        cmocka_unit_test(props_stack_and_sleep),
        cmocka_unit_test(dishes_nest_in_order_and_sleep),
        cmocka_unit_test(a_tumbling_room_keeps_things_in),
        cmocka_unit_test(a_marble_swings_in_a_loose_bowl_as_in_an_anchored_one),
        cmocka_unit_test(things_slide_across_the_cuts_between_pieces),
        cmocka_unit_test(props_slide_across_flush_tiles),
        cmocka_unit_test(fast_things_hit_a_wall_and_pass_through_a_hole),
        cmocka_unit_test(what_starts_within_a_solid_mesh_comes_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
