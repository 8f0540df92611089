/* Small and thin things cross seams and cracks as large ones do, and are stopped by kerbs of their own size. */
#include "physics/native/pavement.h"

typedef struct trinket {
    const char *name;
    shove_shape_type type;
    double width, height; /* m */
} trinket;

static const trinket TRINKETS[] = {{"coin", SHOVE_CYLINDER, 0.03, 0.003},  {"dime", SHOVE_CYLINDER, 0.018, 0.0014},
                                   {"puck", SHOVE_CYLINDER, 0.076, 0.025}, {"card", SHOVE_BOX, 0.06, 0.001},
                                   {"tile", SHOVE_BOX, 0.04, 0.005},       {"die", SHOVE_BOX, 0.012, 0.012},
                                   {"tack", SHOVE_CONE, 0.04, 0.01},       {"marble", SHOVE_SPHERE, 0.012, 0.012}};

/* It slides without friction along +X of `start`, which is on the floor. */
static shove_id add_trinket(shove_world *world, const trinket *it, shove_pose start, double turn, double speed) {
    const shove_shape *shape = it->type == SHOVE_BOX      ? shove_box(world, it->width, it->height, it->width)
                               : it->type == SHOVE_SPHERE ? shove_sphere(world, it->width / 2)
                               : it->type == SHOVE_CONE   ? shove_cone(world, it->width / 2, it->height)
                                                          : shove_cylinder(world, it->width / 2, it->height);
    shove_pose pose = pose_mul(start, (shove_pose){{0, it->height / 2, 0}, turn_about(0, 1, 0, turn)});
    return SPAWN(world, .shape = shape, .position = pose.position, .rotation = pose.rotation, .friction = 0,
                 .velocity = dquat_rotate(start.rotation, (dvec3){speed, 0, 0}));
}

/* Blocks of two wedges, along +X from -side. The lower one's sharp edge comes up to the surface at each seam. */
static void pave_with_wedge_pairs(shove_world *world, const pavement *floor, double thickness, double heading) {
    const shove_shape *wedge = shove_wedge(world, floor->rows * floor->side, thickness, floor->side - floor->crack);
    for (int i = 0; i < 2 * floor->columns; i++) {
        int column = i / 2;
        shove_pose pose =
            pose_mul(floor->frame,
                     (shove_pose){{(column - 0.5) * floor->side, -thickness / 2, 0},
                                  dquat_mul(turn_about(0, 1, 0, heading), turn_about(1, 0, 0, i % 2 * HALF_TURN))});
        SPAWN(world, .shape = wedge, .mobility = SHOVE_ANCHORED, .position = pose.position, .rotation = pose.rotation);
    }
}

/* Without friction, nothing may change its velocity. */
static void cross(dice *random, int trial) {
    const trinket *it = &TRINKETS[(size_t)trial % COUNT(TRINKETS)];
    pavement floor = {.columns = 4, .rows = 2, .side = 1, .frame = {{0, 0, 0}, {0, 0, 0, 1}}};
    floor.kind = (tile_kind)roll_index(random, TILE_KINDS);
    floor.bond = roll_index(random, 2) ? ANCHORS : COMPOUND;
    floor.crack = (const double[]){0, 3e-4, 1e-3}[roll_index(random, 3)];
    if (roll_index(random, 2))
        floor.frame = (shove_pose){roll_point(random, 20), roll_rotation(random)};
    shove_world *world = awake_world(GRAVITY);
    dvec3 down = dquat_rotate(floor.frame.rotation, (dvec3){0, -GRAVITY, 0});
    set(world, SHOVE_THE_WORLD, "gravity", shove_vector(down.x, down.y, down.z));
    bool paired = roll_index(random, 3) == 0;
    if (paired)
        pave_with_wedge_pairs(world, &floor, roll_magnitude(random, 0.2, 2), (roll_index(random, 2) - 0.5) * HALF_TURN);
    else
        pave(world, &floor, random);
    double speed = roll_magnitude(random, 0.5, 10);
    shove_pose start = {{1 - it->width / 2 - speed * STEP * roll(random, 5, 6), 0, roll(random, -0.2, 0.2)},
                        turn_about(0, 1, 0, roll(random, -0.3, 0.3))};
    shove_id rider = add_trinket(world, it, pose_mul(floor.frame, start), roll(random, 0, HALF_TURN), speed);
    dvec3 velocity = shove_velocity(world, rider);
    run(world, 3);
    double kick = 0;
    for (int step = 0; step < 6 + it->width / speed / STEP; step++) {
        run(world, 1);
        kick = fmax(kick, distance(shove_velocity(world, rider), velocity));
    }
    expect_below(kick, 0.05, "trial %d: %s at %g m/s on %s with cracks of %g m", trial, it->name, speed,
                 paired ? "pairs of wedges" : TILE_NAMES[floor.kind], floor.crack);
    shove_world_destroy(world);
}

TEST(no_small_thing_feels_a_seam_or_a_crack) {
    dice random = {1};
    for (int trial = 0; trial < 1500; trial++)
        cross(&random, trial);
    finish();
}

/* The kerb is the next tile, or a plate that lies on the floor. */
TEST(a_kerb_of_two_millimetres_stops_what_slides) {
    for (size_t i = 0; i < 4 * COUNT(TRINKETS); i++) {
        const trinket *it = &TRINKETS[i / 4];
        if (it->type == SHOVE_SPHERE)
            continue;
        shove_world *world = awake_world(GRAVITY);
        double thickness = i % 2 ? 0.002 : 1;
        WALL(world, 2, 1, 2, .position = {i % 2 ? 0 : -1, -0.5, 0});
        WALL(world, 1, thickness, 1, .position = {0.5, 0.002 - thickness / 2, 0});
        shove_id rider = add_trinket(world, it, (shove_pose){{-0.1, 0, 0}, {0, 0, 0, 1}}, 0, i & 2 ? 0.3 : 0.15);
        run(world, 60);
        expect_below(shove_position(world, rider).x, 0.001 - it->width / 2, "%s, case %zu", it->name, i % 4);
        shove_world_destroy(world);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_small_thing_feels_a_seam_or_a_crack),
        cmocka_unit_test(a_kerb_of_two_millimetres_stops_what_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
