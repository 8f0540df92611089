/* A seeded player who builds with welded blocks, and changes them in every way while they move. */
#ifndef SHOVE_TESTS_PHYSICS_NATIVE_RANDOM_WELDER_H
#define SHOVE_TESTS_PHYSICS_NATIVE_RANDOM_WELDER_H

#include "support/scene.h"

#define WELDER_BLOCK 0.4

static inline shove_id pick(shove_world *world, dice *random, shove_kind kind) {
    shove_id id = shove_first(world, kind);
    int first = kind == SHOVE_KIND_OBJECT; /* not the floor */
    int count = (int)shove_count(world, kind) - first;
    for (int skipped = count > 0 ? first + roll_index(random, count) : first; id && skipped > 0; skipped--)
        id = shove_next(world, id);
    return id;
}

static inline void weld_at_random(shove_world *world, dice *random, shove_id a, shove_id b, double strength) {
    shove_joint_def def = SHOVE_JOINT(.a = a, .b = b, .break_force = strength);
    if (a && !roll_index(random, 2))
        def.anchor = dvec3_scale(dvec3_add(shove_position(world, a), shove_position(world, b)), 0.5);
    made(world, shove_join(world, &def));
}

/* A lattice of up to 60 blocks, which may have a tree, break, or hang from the world. */
static inline void build_lattice(shove_world *world, dice *random) {
    int sides[3] = {1 + roll_index(random, 5), 1 + roll_index(random, 4), 1 + roll_index(random, 3)};
    shove_pose pose = {dvec3_add(roll_point(random, 3), (dvec3){0, 6, 0}), roll_rotation(random)};
    double strength = roll_index(random, 2) ? roll_magnitude(random, 1e3, 1e6) : SHOVE_UNSET;
    const shove_shape *shape = shove_box(world, WELDER_BLOCK, WELDER_BLOCK, WELDER_BLOCK);
    shove_id blocks[60];
    int count = sides[0] * sides[1] * sides[2];
    for (int i = 0; i < count; i++) {
        int cell[3] = {i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1]};
        dvec3 place = pose_point(pose, dvec3_scale((dvec3){cell[0], cell[1], cell[2]}, WELDER_BLOCK));
        blocks[i] = SPAWN(world, .shape = shape, .position = place, .rotation = pose.rotation);
        for (int axis = 0, stride = 1; axis < 3; stride *= sides[axis++])
            if (cell[axis])
                weld_at_random(world, random, blocks[i - stride], blocks[i], strength);
    }
    if (!roll_index(random, 4))
        weld_at_random(world, random, SHOVE_NO_ID, blocks[0], strength);
}

static inline void add_comb(shove_world *world, dice *random) {
    shove_part_def parts[40];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = SHOVE_PART(.shape = shove_box(world, 0.1, 0.3, 0.3),
                              .position = {0.1 * (double)i, 0.1 * (double)(i % 2), 0});
    SPAWN(world, .shape = shove_compound(world, parts, COUNT(parts)),
          .position = dvec3_add(roll_point(random, 3), (dvec3){0, 6, 0}));
}

static inline void join_at_random(shove_world *world, dice *random, shove_id a, shove_id b) {
    if (a == b || distance(shove_position(world, a), shove_position(world, b)) > 3)
        return;
    if (roll_index(random, 2))
        weld_at_random(world, random, a, b, roll_index(random, 2) ? 2e4 : SHOVE_UNSET);
    else
        JOIN(world, .type = (shove_joint_type)roll_index(random, 4), .a = a, .b = b, .break_force = 1e5);
}

/* What the object's mobility refuses is left undone. */
static inline void change_at_random(shove_world *world, dice *random, shove_id id) {
    static const char *const numbers[] = {"mass", "linear_damping", "gravity_scale", "friction"};
    static const shove_mobility mobilities[] = {SHOVE_RIGID, SHOVE_RIGID, SHOVE_RIGID, SHOVE_ANCHORED, SHOVE_SCRIPTED};
    double size = roll(random, 0.7, 1.3);
    int choice = roll_index(random, 9);
    if (choice < 2)
        shove_set(world, id, numbers[roll_index(random, COUNT(numbers))], shove_number(roll(random, 0.5, 3)));
    else if (choice < 4)
        shove_set(world, id, choice == 2 ? "frozen" : "sensor", shove_boolean(!roll_index(random, 4)));
    else if (choice == 4)
        shove_set(world, id, "scale", shove_vector(size, size, size));
    else if (choice == 5)
        shove_set(world, id, "mobility", shove_choice(mobilities[roll_index(random, COUNT(mobilities))]));
    else if (choice == 6)
        shove_set(world, id, "force", shove_vector(roll(random, -100, 100), 0, 0));
    else if (choice == 7)
        shove_set(world, id, "owner", shove_text("builder"));
    else
        shove_owner_freeze(world, "builder", !roll_index(random, 3));
}

static inline void push_at_random(shove_world *world, dice *random, shove_id id) {
    shove_pose pose = shove_object_pose(world, id);
    pose.position.y += roll(random, 0, 1);
    int choice = roll_index(random, 4);
    if (choice == 0)
        shove_set_pose(world, id, pose);
    else if (choice == 1)
        shove_set_velocity(world, id, roll_point(random, 2));
    else if (choice == 2)
        shove_add_impulse(world, id, roll_point(random, 3 * shove_mass(world, id)));
    else
        shove_add_force(world, id, roll_point(random, 30 * shove_mass(world, id)));
}

static inline void weld_for(shove_world *world, dice *random, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        shove_id a = pick(world, random, SHOVE_KIND_OBJECT), b = pick(world, random, SHOVE_KIND_OBJECT);
        shove_id joint = pick(world, random, SHOVE_KIND_JOINT);
        int choice = a ? roll_index(random, 32) : 0;
        if (choice < 2 && shove_count(world, SHOVE_KIND_OBJECT) < 150)
            (choice == 0 || roll_index(random, 3) ? build_lattice : add_comb)(world, random);
        else if (choice < 6)
            assert_ok(shove_remove(world, choice < 4 || !joint ? a : joint));
        else if (choice < 10)
            join_at_random(world, random, a, b);
        else if (choice < 16)
            change_at_random(world, random, a);
        else if (choice < 20)
            push_at_random(world, random, a);
        else if (choice == 20)
            assert_ok(shove_prepare(world));
        else if (choice == 21 && joint)
            shove_set(world, joint, "break_torque", shove_number(roll_magnitude(random, 10, 1e5)));
        else
            run(world, choice < 28 ? 1 : choice < 31 ? 6 : 40);
    }
}

#endif
