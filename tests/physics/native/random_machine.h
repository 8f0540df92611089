/* Seeded machines: 1 to 200 parts of 2 cm to 5 m, with every type of joint, loops, redundant joints and motors. */
#ifndef SHOVE_TESTS_PHYSICS_NATIVE_RANDOM_MACHINE_H
#define SHOVE_TESTS_PHYSICS_NATIVE_RANDOM_MACHINE_H

#include "support/scene.h"

enum { MOST_PARTS = 200, MOST_JOINTS = 2 * MOST_PARTS + 1 };

typedef enum machine_kind {
    MACHINE_FREE,    /* nothing drives it, and nothing damps it */
    MACHINE_DAMPED,  /* nothing in it can roll or swing for ever */
    MACHINE_POWERED, /* it has motors */
    MACHINE_KINDS
} machine_kind;

typedef struct machine_spring {
    shove_id joint;
    shove_joint_type type;
    double stiffness, length;
} machine_spring;

typedef struct machine {
    machine_kind kind;
    int part_count, joint_count, pin_count, spring_count;
    shove_id parts[MOST_PARTS], pins[MOST_JOINTS]; /* pins are the joints whose anchors stay together */
    machine_spring springs[MOST_JOINTS];
    dvec3 places[MOST_PARTS];
    double radii[MOST_PARTS];
    double power; /* W: the most that its motors can give */
} machine;

static inline bool machine_has_room(const machine *it, dvec3 place, double radius) {
    for (int i = 0; i < it->part_count; i++)
        if (distance(place, it->places[i]) < radius + it->radii[i])
            return false;
    return place.y > radius;
}

static inline void machine_drive(machine *it, shove_world *world, dice *random, shove_joint_def *def, double lever) {
    double mass = fmin(def->a ? shove_mass(world, def->a) : INFINITY, shove_mass(world, def->b));
    bool turns = def->type == SHOVE_HINGE || def->type == SHOVE_WHEEL;
    if (it->kind == MACHINE_POWERED && roll_index(random, 2)) {
        def->motor.speed = roll(random, -5, 5) * (turns ? 1 : lever);
        def->motor.max_force = roll_magnitude(random, 1, 100) * mass * (turns ? lever : 1);
        it->power += fabs(def->motor.speed) * def->motor.max_force;
    } else if (def->type != SHOVE_HINGE && !roll_index(random, 3)) {
        def->spring.stiffness = roll_magnitude(random, 30, 1e5) * mass;
    }
}

static inline void machine_limit(dice *random, shove_joint_def *def, double span) {
    bool limited = roll_index(random, 2);
    if (def->type == SHOVE_BALL && limited) {
        def->cone = roll(random, 0.1, 2);
        def->twist = (shove_range){-0.5, 0.5};
    } else if (def->type == SHOVE_HINGE && limited) {
        def->limits = (shove_range){roll(random, -4, 0), roll(random, 0, 4)};
    } else if (def->type == SHOVE_SLIDER || (def->type == SHOVE_WHEEL && limited)) {
        def->limits = (shove_range){roll(random, -0.3, 0) * span, roll(random, 0, 0.3) * span};
    } else if (def->type == SHOVE_DISTANCE && limited) {
        def->limits = (shove_range){0, roll(random, 1, 1.3) * span};
    }
    for (int i = 0; def->type == SHOVE_GENERIC && i < 3; i++) {
        def->linear[i].limits = (shove_range){0, roll_index(random, 2) * 0.1 * span};
        def->angular[i].limits = (shove_range){limited ? -0.3 : 0, roll_index(random, 2) * 0.5};
    }
}

/* Part -1 is the world. A redundant joint is made twice. */
static inline void machine_join(machine *it, shove_world *world, dice *random, int a, int b) {
    dvec3 from = a < 0 ? dvec3_add(it->places[b], (dvec3){0, 2 * it->radii[b], 0}) : it->places[a];
    double span = distance(from, it->places[b]), share = a < 0 ? 0 : it->radii[a] / (it->radii[a] + it->radii[b]);
    shove_joint_def def = SHOVE_JOINT(.type = (shove_joint_type)roll_index(random, SHOVE_GENERIC + 1),
                                      .a = a < 0 ? SHOVE_NO_ID : it->parts[a], .b = it->parts[b]);
    def.anchor = dvec3_add_scaled(from, dvec3_sub(it->places[b], from), def.type == SHOVE_DISTANCE ? 0 : share);
    def.axis = roll_direction(random);
    machine_limit(random, &def, span);
    if (def.type >= SHOVE_HINGE && def.type <= SHOVE_WHEEL)
        machine_drive(it, world, random, &def, it->radii[b]);
    for (int copies = def.motor.max_force == 0 && !roll_index(random, 10) ? 2 : 1;
         copies > 0 && it->joint_count < MOST_JOINTS; copies--, it->joint_count++) {
        shove_id joint = made(world, shove_join(world, &def));
        if (def.type <= SHOVE_HINGE)
            it->pins[it->pin_count++] = joint;
        if (def.spring.stiffness > 0)
            it->springs[it->spring_count++] = (machine_spring){joint, def.type, def.spring.stiffness, span};
    }
}

static inline void machine_add_part(machine *it, shove_world *world, dice *random, dvec3 place, double size) {
    static const shove_shape_type types[] = {SHOVE_BOX, SHOVE_BOX, SHOVE_WEDGE, SHOVE_SPHERE, SHOVE_CAPSULE};
    double damping = it->kind == MACHINE_DAMPED ? 1.5 : 0;
    shove_object_def def = SHOVE_OBJECT(.shape = sample_shape(world, types[roll_index(random, COUNT(types))], size),
                                        .position = place, .linear_damping = damping, .angular_damping = damping);
    def.rotation = roll_rotation(random);
    def.density = roll_magnitude(random, 200, 8000);
    def.friction = roll(random, 0.3, 1);
    it->places[it->part_count] = place;
    it->radii[it->part_count] = 0.87 * size;
    it->parts[it->part_count++] = made(world, shove_spawn(world, &def));
}

static inline void machine_close_loops(machine *it, shove_world *world, dice *random) {
    for (int loops = roll_index(random, 2) * roll_index(random, it->part_count / 4 + 2); loops > 0; loops--) {
        int a = roll_index(random, it->part_count), nearest = -1;
        for (int tries = 0; tries < 8; tries++) {
            int b = roll_index(random, it->part_count);
            if (b != a &&
                (nearest < 0 || distance(it->places[a], it->places[b]) < distance(it->places[a], it->places[nearest])))
                nearest = b;
        }
        machine_join(it, world, random, nearest, a);
    }
}

/* It starts at rest, a little above y = 0, with no two parts touching. Each part hangs on an earlier one. */
static inline void machine_build(machine *it, shove_world *world, uint64_t seed, int most_parts, dvec3 origin) {
    dice random = {seed};
    *it = (machine){.kind = (machine_kind)(seed % MACHINE_KINDS)};
    int count = (int)roll_magnitude(&random, 1, most_parts + 1);
    double spread = roll_magnitude(&random, 1, 250), smallest = roll_magnitude(&random, 0.02, 5 / spread);
    double size = roll_magnitude(&random, smallest, smallest * spread);
    machine_add_part(it, world, &random, dvec3_add(origin, (dvec3){0, roll(&random, 1, 3) * size, 0}), size);
    if (count == 1 || !roll_index(&random, 3))
        machine_join(it, world, &random, -1, 0);
    while (it->part_count < count) {
        int parent = roll_index(&random, 2) ? it->part_count - 1 : roll_index(&random, it->part_count);
        size = roll_magnitude(&random, smallest, smallest * spread);
        dvec3 way = roll_direction(&random);
        dvec3 place = dvec3_add_scaled(it->places[parent], way, 1.01 * (it->radii[parent] + 0.87 * size));
        if (!machine_has_room(it, place, 0.87 * size))
            continue;
        machine_add_part(it, world, &random, place, size);
        machine_join(it, world, &random, parent, it->part_count - 1);
    }
    machine_close_loops(it, world, &random);
}

static inline double spring_energy(shove_world *world, const machine_spring *it) {
    shove_pose a, b;
    assert_ok(shove_joint_frames(world, it->joint, &a, &b));
    dvec3 offset = pose_relative(a, b).position;
    double stretch = it->type == SHOVE_DISTANCE ? dvec3_length(offset) - it->length
                     : it->type == SHOVE_WHEEL  ? offset.y
                                                : offset.x;
    return it->stiffness * stretch * stretch / 2;
}

/* Kinetic, in the springs, and by the height above y = 0. */
static inline double machine_energy(const machine *it, shove_world *world) {
    double energy = 0;
    for (int i = 0; i < it->part_count; i++)
        energy += energy_of_object(world, it->parts[i]);
    for (int i = 0; i < it->spring_count; i++)
        energy += spring_energy(world, &it->springs[i]);
    return energy;
}

/* What a machine has done so far. */
typedef struct machine_record {
    double start, lowest; /* J: its energy at first, and the least since, less all that its motors could have given */
    double gain;          /* the most by which that has risen again, as a share of `start` and the motors' work */
    double gap;           /* m: the widest of any pin */
} machine_record;

static inline machine_record machine_record_start(const machine *it, shove_world *world) {
    double energy = machine_energy(it, world);
    return (machine_record){energy, energy};
}

static inline void machine_watch(const machine *it, shove_world *world, machine_record *record) {
    double work = it->power * shove_seconds(world), energy = machine_energy(it, world) - work;
    double gain = (energy - record->lowest) / (record->start + work);
    record->gain = gain <= record->gain ? record->gain : gain; /* a NaN stays */
    record->lowest = fmin(record->lowest, energy);
    for (int i = 0; i < it->pin_count; i++)
        record->gap = fmax(record->gap, joint_gap(world, it->pins[i]));
}

static inline bool machine_sleeps(const machine *it, shove_world *world) {
    for (int i = 0; i < it->part_count; i++)
        if (!shove_is_asleep(world, it->parts[i]))
            return false;
    return true;
}

static inline shove_world *machine_yard(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    assert_non_null(world);
    WALL(world, 4000, 20, 4000, .position = {0, -10, 0});
    return world;
}

#endif
