/* A body that rocks on a curved contact gains no energy, in either solver. */
#include "support/scene.h"

static double top_spin(shove_world *world, shove_id id, int steps) {
    double top = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        top = fmax(top, spin_of(world, id));
    }
    return top;
}

/* A jointed passenger at its centre takes it to the direct solver. */
static void expect_no_gain(shove_world *world, shove_id id, bool direct, const char *name, double size) {
    if (direct)
        JOIN(world, .type = SHOVE_BALL, .a = id,
             .b = SPAWN(world, .shape = shove_sphere(world, size / 10), .position = center_of(world, id),
                        .mass = shove_mass(world, id) / 100, .sensor = true));
    double first = top_spin(world, id, 180);
    run(world, 600);
    expect_above(first, 0.05, "%s of %g m, direct %d", name, size, direct);
    expect_below(top_spin(world, id, 180), 1.02 * first, "%s of %g m, direct %d", name, size, direct);
    shove_world_destroy(world);
}

static void rock_a_weighted_ball(double radius, bool direct, bool on_mesh) {
    shove_world *world = on_mesh ? awake_world(GRAVITY) : ground_world();
    if (on_mesh)
        SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 3, 3, 2, NULL), .position = {0.3, 0, 0.7});
    shove_id ball = SPAWN(world, .shape = shove_sphere(world, radius), .position = {0, radius, 0},
                          .center_of_mass = {0, -radius / 2, 0}, .rotation = turn_about(0, 0, 1, 0.2));
    expect_no_gain(world, ball, direct, on_mesh ? "a ball on a mesh" : "a ball", radius);
}

static void rock_a_plank_on_a_dome(double size, bool direct) {
    shove_world *world = awake_world(GRAVITY);
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = shove_sphere(world, 4 * size), .position = {0, -4 * size, 0});
    double spin = 0.1 / sqrt(size);
    shove_id plank = BLOCK(world, 2 * size, size / 2, 2 * size, .position = {0, size / 4, 0},
                           .angular_velocity = {0, 0, spin}, .velocity = {-spin * size / 4, 0, 0});
    expect_no_gain(world, plank, direct, "a plank", size);
}

TEST(rocking_does_not_grow) {
    static const double sizes[] = {0.05, 0.15, 0.45};
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        rock_a_weighted_ball(sizes[i / 2], i % 2, false);
        rock_a_weighted_ball(sizes[i / 2], i % 2, true);
        rock_a_plank_on_a_dome(sizes[i / 2], i % 2);
    }
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rocking_does_not_grow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
