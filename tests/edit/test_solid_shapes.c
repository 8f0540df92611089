/* Solid geometry against volumes that are known, and against seeded random operations. */
#include "edit/cutting.h"

#ifdef SHOVE_SANITIZED
enum { EFFORT = 1 };
#else
enum { EFFORT = 3 };
#endif

static const shove_shape *combined(shove_world *world, shove_solid_operation operation, const shove_shape *a,
                                   shove_part_def b) {
    const shove_shape *result = NULL;
    if (shove_combine_shapes(world, operation, a, &b, &result) != SHOVE_OK)
        fail_msg("%s", shove_error(world));
    return result;
}

static shove_id place(shove_world *world, shove_pose frame, dvec3 size, dvec3 offset) {
    return SPAWN(world, .shape = shove_box(world, size.x, size.y, size.z), .position = pose_point(frame, offset),
                 .rotation = frame.rotation);
}

TEST(flush_faces_leave_no_skin_at_any_pose) {
    shove_world *world = awake_world(0);
    dice luck = {1};
    for (int i = 0; i < 100; i++) {
        shove_pose frame = {roll_point(&luck, i % 2 ? 10 : 1e4), roll_rotation(&luck)};
        const dvec3 unit = {1, 1, 1}, middle = {0, 0, 0};
        shove_id a = place(world, frame, unit, middle);
        assert_int_equal(DONE(world, shove_unite(world, a, place(world, frame, unit, (dvec3){1, 0, 0})))->count, 1);
        expect_near(volume_of(world, a), 2, 2e-6, "union %d", i);
        expect_near(checked_area(world, shape_of(world, a), "union"), 10, 1e-5, "union %d", i);
        assert_int_equal(shove_shape_complexity(world, shape_of(world, a)), 1);

        a = place(world, frame, unit, middle);
        assert_int_equal(DONE(world, shove_subtract(world, a, place(world, frame, unit, middle)))->count, 0);
        assert_false(shove_exists(world, a));

        a = place(world, frame, (dvec3){2, 2, 2}, middle);
        dvec3 offset =
            i % 3 ? (dvec3){0.5 * (i % 3 - 1), 0.5, 0} : middle; /* through it, along a face, along an edge */
        assert_int_equal(DONE(world, shove_subtract(world, a, place(world, frame, (dvec3){1, 1, 2}, offset)))->count,
                         1);
        expect_near(volume_of(world, a), 6, 2e-6, "bar %d", i);
        expect_near(checked_area(world, shape_of(world, a), "bar"), 30 - 4 * (i % 3), 1e-5, "bar %d", i);
    }
    shove_world_destroy(world);
    finish();
}

TEST(a_slanted_split_does_not_change_what_later_cuts_take) {
    shove_world *world = awake_world(0);
    dice luck = {2};
    const shove_shape *cube = shove_box(world, 4, 4, 4);
    dquat slant = roll_rotation(&luck);
    shove_part_def knife = SHOVE_PART(.shape = shove_box(world, 20, 20, 20), .rotation = slant,
                                      .position = dquat_rotate(slant, (dvec3){0, 10.2, 0}));
    const shove_shape *shapes[3] = {cube, combined(world, SHOVE_SUBTRACT, cube, knife),
                                    combined(world, SHOVE_INTERSECT, cube, knife)};
    for (int i = 0; i < 100; i++) {
        dvec3 size = {roll(&luck, 0.2, 1), roll(&luck, 0.2, 1), roll(&luck, 0.2, 1)};
        shove_part_def box = SHOVE_PART(.shape = shove_box(world, size.x, size.y, size.z),
                                        .position = roll_point(&luck, 2), .rotation = roll_rotation(&luck));
        for (int k = 0; k < 3; k++)
            shapes[k] = combined(world, SHOVE_SUBTRACT, shapes[k], box);
    }
    double whole = shape_volume(world, shapes[0]);
    assert_between(whole, 40, 60);
    assert_near(shape_volume(world, shapes[1]) + shape_volume(world, shapes[2]), whole, 1e-6 * whole);
    checked_area(world, shapes[0], "whole");
    shove_world_destroy(world);
    finish();
}

TEST(every_closed_shape_cuts_its_own_volume) {
    shove_world *world = awake_world(0);
    dice luck = {3};
    const shove_shape *block = shove_box(world, 8, 8, 8);
    for (shove_shape_type type = 0; type <= SHOVE_SOLID; type++) {
        const shove_shape *shape =
            type == SHOVE_HEIGHTFIELD ? torus_mesh(world, 0.4, 0.15, 12, 6)
            : type == SHOVE_SOLID
                ? combined(world, SHOVE_SUBTRACT, shove_box(world, 1, 1, 1),
                           SHOVE_PART(.shape = shove_cylinder(world, 0.3, 3), .rotation = roll_rotation(&luck)))
                : sample_shape(world, type, 1);
        shove_part_def part = SHOVE_PART(.shape = shape, .position = roll_point(&luck, 1),
                                         .rotation = roll_rotation(&luck), .scale = {1, 2, 1.5});
        double volume = 3 * shape_volume(world, shape), slack = type == SHOVE_CAPSULE ? 1e-2 : 1e-5;
        const shove_shape *hollow = combined(world, SHOVE_SUBTRACT, block, part);
        const shove_shape *core = combined(world, SHOVE_INTERSECT, block, part);
        const shove_shape *same = combined(world, SHOVE_INTERSECT, shove_compound(world, &part, 1),
                                           SHOVE_PART(.shape = block, .position = {4, 0, 0}));
        const shove_shape *other = combined(world, SHOVE_SUBTRACT, shove_compound(world, &part, 1),
                                            SHOVE_PART(.shape = block, .position = {4, 0, 0}));
        expect_near((512 - shape_volume(world, hollow)) / volume, 1, slack, "type %d", type);
        expect_near(shape_volume(world, core) / volume, 1, slack, "type %d", type);
        expect_near((shape_volume(world, same) + shape_volume(world, other)) / volume, 1, slack, "type %d", type);
        expect_near(checked_area(world, hollow, "hollow") - checked_area(world, core, "core"), 384, 1e-3, "type %d",
                    type);
        expect_near(shape_volume(world, combined(world, SHOVE_UNITE, hollow, part)), 512, 1e-4, "type %d", type);
    }
    shove_world_destroy(world);
    finish();
}

TEST(tapered_shapes_keep_their_volumes) {
    shove_world *world = awake_world(0);
    for (int i = 0; i < 8; i++) {
        const shove_shape *shape =
            shove_shape_create(world, &SHOVE_SHAPE(.type = i % 2 ? SHOVE_CAPSULE : SHOVE_CYLINDER, .radius = 1,
                                                   .height = 2, .radius_top = (double[]){0, 0.3, 2, 4}[i / 2]));
        const shove_shape *core =
            combined(world, SHOVE_INTERSECT, shove_box(world, 20, 20, 20), SHOVE_PART(.shape = shape));
        expect_near(shape_volume(world, core) / shape_volume(world, shape), 1, i % 2 ? 1e-2 : 1e-6, "case %d", i);
        checked_area(world, core, "tapered");
    }
    shove_world_destroy(world);
    finish();
}

/* A box or a wedge, whose inside is known without the engine. */
typedef struct block {
    bool wedge;
    dvec3 size;
    shove_pose pose;
    shove_solid_operation operation;
} block;

/* Most lie on a grid of half metres, turned by quarter or eighth turns: so faces, edges and corners often coincide. */
static block roll_block(dice *luck, int tilted_share) {
    block made = {roll_index(luck, 4) == 0, .pose.rotation = NO_TURN};
    double *size[3] = {&made.size.x, &made.size.y, &made.size.z};
    double *at[3] = {&made.pose.position.x, &made.pose.position.y, &made.pose.position.z};
    for (int axis = 0; axis < 3; axis++) {
        *size[axis] = 1 + roll_index(luck, 2);
        *at[axis] = 0.5 * (roll_index(luck, 5) - 2);
        double half_angle = HALF_TURN / 8 * (roll_index(luck, 8) ? 2 * roll_index(luck, 4) : 1), s = sin(half_angle);
        made.pose.rotation =
            dquat_mul(made.pose.rotation, (dquat){s * (axis == 0), s * (axis == 1), s * (axis == 2), cos(half_angle)});
    }
    if (roll_index(luck, 100) < tilted_share)
        made.pose.rotation = roll_rotation(luck);
    made.operation = (shove_solid_operation[]){SHOVE_SUBTRACT, SHOVE_UNITE}[roll_index(luck, 2)];
    return made;
}

/* Above 0 outside. */
static double beyond_block(const block *it, dvec3 point) {
    dvec3 p = dquat_unrotate(it->pose.rotation, dvec3_sub(point, it->pose.position));
    double beyond = fmax(fabs(p.x) - it->size.x / 2, fmax(fabs(p.y) - it->size.y / 2, fabs(p.z) - it->size.z / 2));
    return it->wedge ? fmax(beyond, p.y / it->size.y + p.z / it->size.z) : beyond;
}

static shove_part_def part_of(shove_world *world, const block *it) {
    return SHOVE_PART(.shape = (it->wedge ? shove_wedge : shove_box)(world, it->size.x, it->size.y, it->size.z),
                      .position = it->pose.position, .rotation = it->pose.rotation);
}

/* 1 inside, 0 outside, and -1 too near to a face to say. */
static int membership(const block *steps, int count, dvec3 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        double beyond = beyond_block(&steps[i], point);
        if (fabs(beyond) < 1e-3)
            return -1;
        inside = beyond < 0 ? steps[i].operation == SHOVE_UNITE : inside;
    }
    return inside;
}

/* By its surface, and by the parts that it collides as. */
static void check_membership(shove_world *world, const shove_shape *shape, const block *steps, int count, dice *luck) {
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    shove_id id = SPAWN(world, .shape = shape, .mobility = SHOVE_ANCHORED);
    const shove_shape *speck = shove_sphere(world, 2e-4);
    for (int i = 0; i < 25; i++) {
        dvec3 point = roll_point(luck, 1.8);
        int inside = membership(steps, count, point);
        if (inside < 0)
            continue;
        size_t hits = 0;
        shove_overlap(world, speck, (shove_pose){point, NO_TURN}, NULL, NULL, 0, &hits);
        expect_near(skin_winding(skin, point), inside, 1e-3, "step %d", count);
        expect_near(hits > 0, inside, 0, "step %d", count);
    }
    shove_remove(world, id);
    shove_skin_release(skin);
}

static bool same_description(const shove_shape_def *a, const shove_shape_def *b) {
    return a->cell_count == b->cell_count && a->face_count == b->face_count &&
           !memcmp(a->cells, b->cells, a->cell_count * sizeof *a->cells) &&
           !memcmp(a->faces, b->faces, a->face_count * sizeof *a->faces);
}

static void check_same_bits(shove_world *world, const shove_shape *a, const shove_shape *b) {
    assert_true(same_description(shove_shape_describe(world, a), shove_shape_describe(world, b)));
    assert_true(shape_volume(world, a) == shape_volume(world, b));
    const shove_skin *first = shove_shape_surface(world, a, 0), *second = shove_shape_surface(world, b, 0);
    assert_int_equal(first->point_count, second->point_count);
    assert_memory_equal(first->points, second->points, first->point_count * sizeof *first->points);
    shove_skin_release(first);
    shove_skin_release(second);
}

static void run_random_operations(uint64_t seed) {
    enum { STEPS = 12 };
    shove_world *world = awake_world(0);
    dice luck = {seed};
    block steps[STEPS] = {{false, {3, 3, 3}, {{0, 0, 0}, NO_TURN}, SHOVE_UNITE}};
    const shove_shape *shape = shove_box(world, 3, 3, 3);
    for (int i = 1; i < STEPS && shape; i++) {
        steps[i] = roll_block(&luck, seed % 3 * 25);
        shove_part_def part = part_of(world, &steps[i]);
        const shove_shape *results[3];
        for (shove_solid_operation operation = 0; operation < 3; operation++)
            results[operation] = combined(world, operation, shape, part);
        double volume = shape_volume(world, shape), common = shape_volume(world, results[SHOVE_INTERSECT]);
        expect_near(shape_volume(world, results[SHOVE_SUBTRACT]) + common, volume, 1e-8, "seed %d", (int)seed);
        expect_near(shape_volume(world, results[SHOVE_UNITE]) + common, volume + shape_volume(world, part.shape), 2e-5,
                    "seed %d", (int)seed);
        if (results[SHOVE_INTERSECT])
            checked_area(world, results[SHOVE_INTERSECT], "intersection");
        if (i % 4 == 3 && results[steps[i].operation]) { /* a solid that is loaded goes on as the first would have */
            const shove_shape *loaded = shove_shape_create(world, shove_shape_describe(world, shape));
            assert_non_null(loaded);
            check_same_bits(world, combined(world, steps[i].operation, loaded, part), results[steps[i].operation]);
        }
        shape = results[steps[i].operation];
        if (shape && i % 2) {
            checked_area(world, shape, "result");
            check_membership(world, shape, steps, i + 1, &luck);
        }
    }
    shove_world_destroy(world);
}

TEST(random_operations_agree_with_their_operands) {
    for (uint64_t seed = 0; seed < 12 * (uint64_t)EFFORT; seed++)
        run_random_operations(seed);
    finish();
}

static const shove_shape *random_solid(shove_world *world, dice *luck) {
    const shove_shape *shape = shove_box(world, 3, 3, 3);
    for (int i = 0; i < 4; i++) {
        block step = roll_block(luck, 20);
        shape = combined(world, step.operation, shape, part_of(world, &step));
    }
    return shape;
}

TEST(results_combine_with_each_other) {
    shove_world *world = awake_world(0);
    dice luck = {4};
    for (int i = 0; i < 6 * EFFORT; i++) {
        const shove_shape *a = random_solid(world, &luck);
        block where = roll_block(&luck, 30);
        shove_part_def b = SHOVE_PART(.shape = random_solid(world, &luck), .position = where.pose.position,
                                      .rotation = where.pose.rotation);
        double volumes[3];
        for (shove_solid_operation operation = 0; operation < 3; operation++) {
            const shove_shape *result = combined(world, operation, a, b);
            volumes[operation] = shape_volume(world, result);
            checked_area(world, result, "of results");
        }
        expect_near(volumes[SHOVE_SUBTRACT] + volumes[SHOVE_INTERSECT], shape_volume(world, a), 1e-6, "case %d", i);
        expect_near(volumes[SHOVE_UNITE] - volumes[SHOVE_SUBTRACT], shape_volume(world, b.shape), 1e-4, "case %d", i);
        expect_near(shape_volume(world, combined(world, SHOVE_SUBTRACT, a, SHOVE_PART(.shape = a))), 0, 0, "case %d",
                    i);
    }
    shove_world_destroy(world);
    finish();
}

static double area_of_color(shove_world *world, const shove_shape *shape, dvec3 color) {
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    double area = 0;
    for (size_t i = 0; i < skin->triangle_count; i++) {
        const shove_skin_triangle *it = &skin->triangles[i];
        dvec3 own = it->colored ? (dvec3){it->color[0], it->color[1], it->color[2]} : (dvec3){-1, 0, 0};
        area += distance(own, color) < 1e-7 ? dvec3_length(skin_area(skin, i)) / 2 : 0;
    }
    shove_skin_release(skin);
    return area;
}

TEST(each_face_keeps_its_colour) {
    shove_world *world = awake_world(0);
    const dvec3 red = {0.9, 0.1, 0.1}, green = {0, 0.7, 0}, blue = {0.123456, 0, 1}, plain = {-1, 0, 0};
    const shove_shape *window = shove_box(world, 1, 1, 3), *wall = shove_box(world, 8, 3, 1);
    wall = combined(world, SHOVE_SUBTRACT, wall, SHOVE_PART(.shape = window, .position = {-2, 0, 0}, .color = red));
    /* Its sill lies in a plane that the first window made; the third overlaps it by half. */
    wall = combined(world, SHOVE_SUBTRACT, wall, SHOVE_PART(.shape = window, .position = {1, 0, 0}, .color = green));
    wall = combined(world, SHOVE_SUBTRACT, wall, SHOVE_PART(.shape = window, .position = {1.5, 0, 0}, .color = blue));
    assert_near(area_of_color(world, wall, red), 4, 1e-6);
    assert_near(area_of_color(world, wall, green), 3, 1e-6);
    assert_near(area_of_color(world, wall, blue), 2, 1e-6);
    assert_near(area_of_color(world, wall, plain), 70 - 5, 1e-6);
    wall = combined(world, SHOVE_UNITE, wall, SHOVE_PART(.shape = window, .position = {3.5, 0, 0}, .color = red));
    assert_near(area_of_color(world, wall, red), 4 + 10, 1e-6);
    /* A cutter with no colour shows that of the matter which it cuts. */
    wall = combined(world, SHOVE_SUBTRACT, wall, SHOVE_PART(.shape = window, .position = {3.5, 0, 2.5}));
    assert_near(area_of_color(world, wall, red), 4 + 8, 1e-6);
    check_same_bits(world, wall, shove_shape_create(world, shove_shape_describe(world, wall)));
    shove_world_destroy(world);
}

TEST(a_copy_is_the_same_solid_and_is_shared) {
    shove_world *from = awake_world(0), *to = awake_world(0);
    dice luck = {5};
    const shove_shape *solid = random_solid(from, &luck);
    shove_part_def parts[] = {SHOVE_PART(.shape = solid, .class_name = "wall"),
                              SHOVE_PART(.shape = cube_mesh(from, 1, false), .position = {5, 0, 0})};
    const shove_shape *copy = shove_shape_copy(to, from, shove_compound(from, parts, 2));
    assert_ptr_equal(shove_shape_copy(to, from, shove_compound(from, parts, 2)), copy);
    const shove_shape *inner = shove_shape_describe(to, copy)->parts[0].shape;
    assert_true(same_description(shove_shape_describe(to, inner), shove_shape_describe(from, solid)));
    parts[1].position.x = 6;
    assert_ptr_not_equal(shove_shape_copy(to, from, shove_compound(from, parts, 2)), copy);
    assert_null(shove_shape_copy(to, from, copy));
    shove_world_destroy(from);
    checked_area(to, copy, "copy");
    shove_world_destroy(to);
    finish();
}

typedef struct two_cubes {
    shove_solid_cell cells[2];
    shove_solid_face faces[12];
} two_cubes;

/* Unit cubes, side by side along X. */
static two_cubes make_two_cubes(void) {
    two_cubes made;
    const dvec3 none = {SHOVE_UNSET, 0, 0};
    for (int i = 0; i < 12; i++) {
        int axis = i % 6 / 2, sign = i % 2 ? -1 : 1, low = axis == 0 ? i / 6 : 0;
        made.cells[i / 6] = (shove_solid_cell){6, SHOVE_UNSET, SHOVE_UNSET, SHOVE_UNSET, none};
        made.faces[i] = (shove_solid_face){.offset = INT64_C(1000000000) * (sign > 0 ? low + 1 : -low), .color = none};
        made.faces[i].normal[axis] = sign * SHOVE_SOLID_NORMAL;
    }
    return made;
}

static const shove_shape *load(shove_world *world, const two_cubes *it) {
    return shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_SOLID, .cells = it->cells, .cell_count = 2,
                                                  .faces = it->faces, .face_count = 12));
}

#define REFUSED(words, change) \
    do { \
        two_cubes it = make_two_cubes(); \
        it.change; \
        assert_null(load(world, &it)); \
        assert_non_null(strstr(shove_error(world), words)); \
    } while (0)

TEST(a_bad_description_is_refused) {
    shove_world *world = awake_world(0);
    two_cubes good = make_two_cubes();
    assert_near(checked_area(world, load(world, &good), "two cubes"), 10, 1e-9);
    REFUSED("\"cells\"[0] and \"cells\"[1] overlap", faces[0].offset++);
    REFUSED("\"cells\"[1] encloses no volume", faces[6].offset = 1000000000);
    REFUSED("\"cells\"[0] is open", faces[2] = it.faces[3]);
    REFUSED("largest component", faces[4].normal[2] = INT32_MIN);
    REFUSED("largest component", faces[4].normal[2] = 0);
    REFUSED("offset", faces[4].offset = INT64_MIN);
    REFUSED("\"color\"", faces[4].color.x = NAN);
    REFUSED("\"cells\"[1]: \"density\"", cells[1].density = -1);
    REFUSED("\"friction\"", cells[1].friction = NAN);
    REFUSED("from 4 to 130", cells[0].face_count = SIZE_MAX);
    REFUSED("too few", cells[1].face_count = 7);
    REFUSED("take 11", cells[1].face_count = 5);
    assert_null(shove_shape_create(world, &SHOVE_SHAPE(.type = SHOVE_SOLID)));
    dice luck = {6};
    for (int i = 0; i < 300 * EFFORT; i++) { /* whatever is accepted must be sound */
        two_cubes it = make_two_cubes();
        for (int k = 0; k < 3; k++) {
            shove_solid_face *face = &it.faces[roll_index(&luck, 12)];
            face->normal[roll_index(&luck, 3)] = (int32_t)(roll_magnitude(&luck, 1, 1e7) * (k % 2 ? -1 : 1));
            face->offset -= (int64_t)(roll_magnitude(&luck, 1, 1e12) * (i % 4 ? 1 : -1));
        }
        const shove_shape *shape = load(world, &it);
        if (shape)
            checked_area(world, shape, "mangled");
    }
    shove_world_destroy(world);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flush_faces_leave_no_skin_at_any_pose),
        cmocka_unit_test(a_slanted_split_does_not_change_what_later_cuts_take),
        cmocka_unit_test(every_closed_shape_cuts_its_own_volume),
        cmocka_unit_test(tapered_shapes_keep_their_volumes),
        cmocka_unit_test(random_operations_agree_with_their_operands),
        cmocka_unit_test(results_combine_with_each_other),
        cmocka_unit_test(each_face_keeps_its_colour),
        cmocka_unit_test(a_copy_is_the_same_solid_and_is_shared),
        cmocka_unit_test(a_bad_description_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
