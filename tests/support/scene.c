#include "support/scene.h"

#include <stdlib.h>

enum { MOST_REPORTS = 12 };
static int unmet; /* expectations, in the test that is running */

void expect_range(double value, double low, double high, const char *what, const char *file, int line,
                  const char *format, ...) {
    if ((value >= low && value <= high) || ++unmet > MOST_REPORTS)
        return;
    char label[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    print_error("%s:%d: %s: %s is %.9g, not from %.9g to %.9g\n", file, line, label, what, value, low, high);
}

void finish(void) {
    int count = unmet;
    unmet = 0;
    if (count)
        fail_msg("%d expectations were not met", count);
}

/* SplitMix64, by Steele, Lea and Flood. */
double roll(dice *from, double low, double high) {
    uint64_t bits = from->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return low + (high - low) * (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

int roll_index(dice *from, int count) { return (int)roll(from, 0, count); }
double roll_magnitude(dice *from, double low, double high) { return exp(roll(from, log(low), log(high))); }

dvec3 roll_point(dice *from, double half) {
    double x = roll(from, -half, half), y = roll(from, -half, half), z = roll(from, -half, half);
    return (dvec3){x, y, z};
}

dvec3 roll_direction(dice *from) {
    double y = roll(from, -1, 1), around = roll(from, 0, 2 * HALF_TURN), out = sqrt(1 - y * y);
    return (dvec3){out * cos(around), y, out * sin(around)};
}

dquat roll_rotation(dice *from) {
    dvec3 axis = roll_direction(from);
    return turn_about(axis.x, axis.y, axis.z, roll(from, 0, 2 * HALF_TURN));
}

shove_world *awake_world(double gravity) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .sleep = false, .gravity = {0, -gravity, 0}));
    assert_non_null(world);
    return world;
}

shove_world *ground_world(void) {
    shove_world *world = awake_world(GRAVITY);
    FLOOR(world, .name = "floor");
    return world;
}

const shove_shape *grid_mesh(shove_world *world, int columns, int rows, double cell, double (*height)(double, double)) {
    size_t point_count = (size_t)(columns + 1) * (rows + 1), triangle_count = (size_t)columns * rows * 2;
    dvec3 *points = malloc(point_count * sizeof *points);
    uint32_t *triangles = malloc(triangle_count * 3 * sizeof *triangles), *next = triangles;
    if (!points || !triangles)
        abort();
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++) {
            double x = (column - columns / 2.0) * cell, z = (row - rows / 2.0) * cell;
            uint32_t here = row * (columns + 1) + column, ahead = here + columns + 1;
            points[here] = (dvec3){x, height ? height(x, z) : 0, z};
            if (row == rows || column == columns)
                continue;
            memcpy(next, (uint32_t[]){here, ahead, ahead + 1, here, ahead + 1, here + 1}, 6 * sizeof *next);
            next += 6;
        }
    const shove_shape *shape = shove_mesh(world, points, point_count, triangles, triangle_count);
    free(points);
    free(triangles);
    return shape;
}

static const uint32_t CUBE_TRIANGLES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                          0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 2, 6, 7, 2, 7, 3};

static void cube_corners(dvec3 corners[8], double half) {
    for (int i = 0; i < 8; i++)
        corners[i] = (dvec3){i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? half : -half};
}

const shove_shape *cube_mesh(shove_world *world, double side, bool inward) {
    dvec3 corners[8];
    cube_corners(corners, inward ? -side / 2 : side / 2); /* a reflection turns every face over */
    return shove_mesh(world, corners, 8, CUBE_TRIANGLES, 12);
}

/* A cube with a dent in its +Z face. */
static const shove_shape *dented_cube(shove_world *world, double half) {
    static const uint32_t dent[] = {4, 5, 8, 5, 7, 8, 7, 6, 8, 6, 4, 8};
    dvec3 points[9] = {[8] = {0, 0, half / 2}};
    uint32_t triangles[42];
    cube_corners(points, half);
    memcpy(triangles, CUBE_TRIANGLES, 24 * sizeof *triangles);
    memcpy(triangles + 24, CUBE_TRIANGLES + 30, 6 * sizeof *triangles);
    memcpy(triangles + 30, dent, sizeof dent);
    return shove_mesh(world, points, 9, triangles, 14);
}

static const shove_shape *hexagonal_prism(shove_world *world, double half) {
    dvec3 points[12];
    for (int i = 0; i < 12; i++)
        points[i] = (dvec3){half * cos(i * 60 * DEGREES), i < 6 ? -half : half, half * sin(i * 60 * DEGREES)};
    return shove_hull(world, points, 12);
}

static const shove_shape *spool(shove_world *world, double size) {
    const shove_shape *plate = shove_box(world, size, size / 4, size);
    shove_part_def parts[] = {SHOVE_PART(.shape = plate, .position = {0, -size * 3 / 8, 0}),
                              SHOVE_PART(.shape = shove_sphere(world, size / 4)),
                              SHOVE_PART(.shape = plate, .position = {0, size * 3 / 8, 0})};
    return shove_compound(world, parts, COUNT(parts));
}

static const shove_shape *plateau(shove_world *world, double size) {
    double heights[16];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = size / 2;
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = heights, .columns = 4,
                                                  .rows = 4, .size = {size, 1, size}));
}

const char *const SHAPE_NAMES[SHAPE_KINDS] = {"sphere", "capsule", "box",  "wedge",       "cylinder",
                                              "cone",   "hull",    "mesh", "heightfield", "compound"};

const shove_shape *sample_shape(shove_world *world, shove_shape_type type, double size) {
    switch (type) {
    case SHOVE_SPHERE:
        return shove_sphere(world, size / 2);
    case SHOVE_CAPSULE:
        return shove_capsule(world, size / 4, size / 2);
    case SHOVE_BOX:
        return shove_box(world, size, size, size);
    case SHOVE_WEDGE:
        return shove_wedge(world, size, size, size);
    case SHOVE_CYLINDER:
        return shove_cylinder(world, size / 2, size);
    case SHOVE_CONE:
        return shove_cone(world, size / 2, size);
    case SHOVE_HULL:
        return hexagonal_prism(world, size / 2);
    case SHOVE_MESH:
        return dented_cube(world, size / 2);
    case SHOVE_HEIGHTFIELD:
        return plateau(world, size);
    default:
        return spool(world, size);
    }
}

void add_busy_bodies(shove_world *world, int count) {
    int across = (int)ceil(cbrt(count));
    double side = 1.5 * across + 1;
    dice random = {7};
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = cube_mesh(world, side, true),
          .position = {0, side / 2 + 0.1, 12 + side / 2}, .restitution = 0.9);
    for (int i = 0; i < count; i++) {
        int column = i % across, row = i / across % across, layer = i / across / across;
        dvec3 velocity = roll_point(&random, 3), spin = roll_point(&random, 3);
        SPAWN(world, .shape = sample_shape(world, (shove_shape_type)(i % 3), 0.4), .restitution = 0.9,
              .position = {1.25 + 1.5 * column - side / 2, 1.25 + 1.5 * layer, 13.25 + 1.5 * row}, .velocity = velocity,
              .angular_velocity = spin);
    }
}

double total_gap(shove_world *world, const shove_id *joints, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += joint_gap(world, joints[i]);
    return sum;
}

shove_id add_chain(shove_world *world, dquat turn, int links, double link, double load, shove_id *joints) {
    dvec3 along = dquat_rotate(turn, (dvec3){0, -1, 0});
    shove_id last = SHOVE_NO_ID;
    for (int i = 0; i <= links; i++) {
        bool end = i == links;
        shove_id next = SPAWN(world, .shape = end ? shove_sphere(world, 0.5) : shove_capsule(world, 0.05, 0.7 * link),
                              .position = dvec3_scale(along, i * link + (end ? 0.5 : link / 2)), .rotation = turn,
                              .mass = end ? load : 1);
        joints[i] = JOIN(world, .type = SHOVE_BALL, .a = last, .b = next, .anchor = dvec3_scale(along, i * link));
        last = next;
    }
    return last;
}

dvec3 center_of(shove_world *world, shove_id id) {
    return pose_point(shove_object_pose(world, id), get(world, id, "center_of_mass").vector);
}

double worst_drift(shove_world *world, shove_id id, int steps) {
    dvec3 start = shove_position(world, id);
    double worst = 0;
    for (int step = 0; step < steps; step++) {
        run(world, 1);
        worst = fmax(worst, distance(shove_position(world, id), start));
    }
    shove_world_destroy(world);
    return worst;
}

double spin_of(shove_world *world, shove_id id) { return dvec3_length(shove_angular_velocity(world, id)); }

double joint_gap(shove_world *world, shove_id joint) {
    shove_pose a, b;
    assert_ok(shove_joint_frames(world, joint, &a, &b));
    return distance(a.position, b.position);
}

dvec3 joint_force(shove_world *world, shove_id joint) {
    dvec3 force;
    assert_ok(shove_joint_load(world, joint, &force, NULL));
    return force;
}

dvec3 joint_torque(shove_world *world, shove_id joint) {
    dvec3 torque;
    assert_ok(shove_joint_load(world, joint, NULL, &torque));
    return torque;
}

double angle_about(dquat rotation, dvec3 axis) {
    return 2 * atan(dvec3_dot((dvec3){rotation.x, rotation.y, rotation.z}, axis) / rotation.w);
}

static dvec3 spin_momentum(shove_world *world, shove_id id) {
    dquat rotation = shove_rotation(world, id);
    dvec3 w = dquat_unrotate(rotation, shove_angular_velocity(world, id));
    shove_value inertia = get(world, id, "inertia");
    double local[3];
    for (int i = 0; i < 3; i++)
        local[i] = inertia.tensor[i][0] * w.x + inertia.tensor[i][1] * w.y + inertia.tensor[i][2] * w.z;
    return dquat_rotate(rotation, (dvec3){local[0], local[1], local[2]});
}

static void add_totals(shove_world *world, shove_id id, totals *sum) {
    double mass = shove_mass(world, id);
    dvec3 center = center_of(world, id), velocity = shove_velocity(world, id), spin = spin_momentum(world, id);
    dvec3 momentum = dvec3_scale(velocity, mass);
    sum->mass += mass;
    sum->kinetic += (dvec3_dot(momentum, velocity) + dvec3_dot(spin, shove_angular_velocity(world, id))) / 2;
    sum->whirl += spin_of(world, id) * dvec3_length(spin);
    sum->potential -= mass * dvec3_dot(get(world, SHOVE_THE_WORLD, "gravity").vector, center);
    sum->momentum = dvec3_add(sum->momentum, momentum);
    sum->angular_momentum = dvec3_add(sum->angular_momentum, dvec3_add(spin, dvec3_cross(center, momentum)));
}

totals totals_of(shove_world *world) {
    totals sum = {0};
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        if (get(world, id, "mobility").choice == SHOVE_RIGID)
            add_totals(world, id, &sum);
    return sum;
}

double energy_of_object(shove_world *world, shove_id id) {
    totals sum = {0};
    add_totals(world, id, &sum);
    return sum.kinetic + sum.potential;
}

double energy_of(shove_world *world) {
    totals sum = totals_of(world);
    return sum.kinetic + sum.potential;
}

double top_speed(shove_world *world) {
    double top = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        top = fmax(top, speed_of(world, id));
    return top;
}
