/* Scenery and measures for tests of the physics, all through the public API. */
#ifndef SHOVE_TESTS_SUPPORT_SCENE_H
#define SHOVE_TESTS_SUPPORT_SCENE_H

#include "world/scene.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define DEGREES (HALF_TURN / 180)

/* Like assert_between, but the test goes on, so that a table of cases reports each one that fails. The rest of the
 * arguments name the case as for printf. Such a test ends with `finish`. */
#define expect_between(value, low, high, ...) expect_range(value, low, high, #value, __FILE__, __LINE__, __VA_ARGS__)
#define expect_near(value, goal, slack, ...) expect_between(value, (goal) - (slack), (goal) + (slack), __VA_ARGS__)
#define expect_below(value, most, ...) expect_between(value, -1e300, most, __VA_ARGS__)
#define expect_above(value, least, ...) expect_between(value, least, 1e300, __VA_ARGS__)
__attribute__((format(printf, 7, 8))) void expect_range(double value, double low, double high, const char *what,
                                                        const char *file, int line, const char *format, ...);
/* Fails the test if any expectation was not met. */
void finish(void);

/* Seeded random numbers. */
typedef struct dice {
    uint64_t state;
} dice;

double roll(dice *from, double low, double high);
/* From 0 to count - 1. */
int roll_index(dice *from, int count);
/* Each power of ten is as likely as the next. */
double roll_magnitude(dice *from, double low, double high);
/* Within a cube that reaches `half` from the origin. */
dvec3 roll_point(dice *from, double half);
dvec3 roll_direction(dice *from);
dquat roll_rotation(dice *from);

/* One thread, and sleep off, so that sleep hides no drift. */
shove_world *awake_world(double gravity);
/* 400 m square, with its top at y = 0. */
#define FLOOR(world, ...) WALL(world, 400, 2, 400, .position = {0, -1, 0}, __VA_ARGS__)
/* An awake world with gravity and a floor. */
shove_world *ground_world(void);

/* A grid that is centred on the origin and faces up. A null `height` makes it flat. */
const shove_shape *grid_mesh(shove_world *world, int columns, int rows, double cell, double (*height)(double, double));
/* The twelve triangles of a cube, facing out, or in to make a room. */
const shove_shape *cube_mesh(shove_world *world, double side, bool inward);

enum { SHAPE_KINDS = SHOVE_COMPOUND + 1 };
extern const char *const SHAPE_NAMES[SHAPE_KINDS];
/* A shape whose bounds reach size / 2 above and below its origin. The mesh is concave. The heightfield is flat, and
 * lies at the top of those bounds. */
const shove_shape *sample_shape(shove_world *world, shove_shape_type type, double size);

/* Bouncing, tumbling bodies in a closed room that stands on y = 0, from z = 12 m. */
void add_busy_bodies(shove_world *world, int count);

/* Links of 1 kg run from the origin along the turned -Y axis, and end in a ball. Fills links + 1 joints. */
shove_id add_chain(shove_world *world, dquat turn, int links, double link, double load, shove_id *joints);
double total_gap(shove_world *world, const shove_id *joints, int count);

dvec3 center_of(shove_world *world, shove_id id);
/* Runs the world, destroys it, and returns how far the object ever was from its start. */
double worst_drift(shove_world *world, shove_id id, int steps);
double spin_of(shove_world *world, shove_id id);
double joint_gap(shove_world *world, shove_id joint);
dvec3 joint_force(shove_world *world, shove_id joint);
dvec3 joint_torque(shove_world *world, shove_id joint);
/* The signed angle of a rotation about one of the world's axes, from -pi to pi. */
double angle_about(dquat rotation, dvec3 axis);

/* Sums over the rigid objects. */
typedef struct totals {
    double mass, kinetic, potential;
    double whirl;                     /* each spin times the length of its own angular momentum */
    dvec3 momentum, angular_momentum; /* about the world's origin */
} totals;

totals totals_of(shove_world *world);
double energy_of(shove_world *world);
double energy_of_object(shove_world *world, shove_id id);
double top_speed(shove_world *world);

#endif
