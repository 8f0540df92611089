#include "collide/general/general.h"
#include "collide/pieces/pieces.h"
#include "geometry/fixtures.h"
#include "geometry/pieces/pieces.h"

static const dquat upright = {0, 0, 0, 1};
static const vec3 still = {0, 0, 0};
/* m: how far the slabs of an open mesh of this size may stray from its surface. */
static const double slab_stray = 1e-3;

typedef struct summary {
    uint32_t count;
    float least; /* separation */
    vec3 normal; /* of the deepest point */
    float worst_alignment;
    aabb spread;
} summary;

static void find_points(const shove_shape *a, bool a_is_dynamic, const shove_shape *b, transform pose, vec3 travel,
                        contact_points *found) {
    index_array triangles = {NULL, 0, 0};
    mesh_pair near = {shape_parts(a)->mesh, shape_parts(b), pose, travel, 0.02f, &heap, &triangles};
    piece_pair pair = {collide_kernels_for(SHOVE_SIMD_SCALAR), shape_parts(a), a_is_dynamic, true, &near};
    uint64_t work = 0;
    assert_true((!a_is_dynamic || shape_split_meshes(a)) && shape_split_meshes(b));
    assert_true(has_dynamic_mesh(&pair)
                    ? collide_pieces(&pair, found, &work)
                    : collide_mesh_general(pair.a, near.convex, pose, travel, near.margin, &heap, found, &work));
    ARRAY_RELEASE(&heap, triangles);
}

static summary collide_as(const shove_shape *a, bool a_is_dynamic, const shove_shape *b, transform pose, vec3 travel,
                          vec3 expected_normal) {
    contact_points found = {NULL, 0, 0};
    find_points(a, a_is_dynamic, b, pose, travel, &found);
    summary result = {found.count, 1e9f, still, 1, AABB_EMPTY};
    for (uint32_t i = 0; i < found.count; i++) {
        contact_point contact = found.items[i];
        result.normal = contact.separation < result.least ? contact.normal : result.normal;
        result.least = minf(result.least, contact.separation);
        result.worst_alignment = minf(result.worst_alignment, vec3_dot(contact.normal, expected_normal));
        result.spread = aabb_union(result.spread, (aabb){contact.point, contact.point});
    }
    ARRAY_RELEASE(&heap, found);
    return result;
}

/* With a anchored. */
static summary collide(const shove_shape *a, const shove_shape *b, transform pose, vec3 travel, vec3 expected_normal) {
    return collide_as(a, false, b, pose, travel, expected_normal);
}

static transform resting(const shove_shape *shape, dvec3 position, dquat turn) {
    oracle_body body = oracle_at(shape, placed((dvec3){0, 0, 0}, turn));
    position.y += oracle_extent(&body, (dvec3){0, -1, 0});
    return placed(position, turn);
}

static void a_flat_mesh_is_felt_as_a_plane(void **state) {
    (void)state;
    uint64_t seed = 1;
    shove_shape *floors[] = {make_ground(&seed, 80, 4, 0), make_ground(&seed, 1, 400, 0)};
    for (int round = 0; round < 600; round++) {
        shove_shape *shape =
            round % 5 ? random_convex(&seed, 0.5) : make_cube_mesh((dvec3){0.3, 0.2, 0.4}, 12 - round % 3);
        dvec3 position = random_in_cube(&seed, -1, 1);
        position.y = uniform(&seed, -0.01, 0.015);
        transform pose = resting(shape, position, round % 3 ? random_rotation(&seed) : upright);
        summary result = collide(floors[round % 2], shape, pose, (vec3){0.05f, 0, 0}, (vec3){0, 1, 0});
        assert_near(result.least, position.y, round % 5 || round % 3 == 0 ? 1e-4 : slab_stray);
        assert_near(result.worst_alignment, 1, 1e-6);
        shape_release(shape);
    }
    shape_release(floors[0]);
    shape_release(floors[1]);
}

static void a_mesh_on_a_huge_box_is_pushed_straight_up(void **state) {
    (void)state;
    uint64_t seed = 2;
    shove_shape *floor = make_box(400, 1, 400);
    for (int round = 0; round < 400; round++) {
        shove_shape *prop = make_cube_mesh(random_in_cube(&seed, 0.01, 1), round % 2 ? 12 : 10);
        dvec3 position = random_in_cube(&seed, -100, 100);
        position.y = 0.5 + uniform(&seed, -0.004, 0.015);
        transform pose = resting(prop, position, round % 3 ? random_rotation(&seed) : upright);
        summary result = collide_as(prop, true, floor, transform_relative(pose, TRANSFORM_IDENTITY), still,
                                    quat_unrotate(pose.rotation, (vec3){0, -1, 0}));
        assert_near(result.least, position.y - 0.5, round % 2 ? 1e-4 : slab_stray);
        assert_near(result.worst_alignment, 1, 1e-5);
        assert_true(result.count >= (round % 3 ? 1 : 4));
        shape_release(prop);
    }
    shape_release(floor);
}

/* A cube of triangles has to touch others as a box does. */
static void the_deepest_contact_matches_the_solid(void **state) {
    (void)state;
    uint64_t seed = 3;
    shove_shape *box = make_box(1, 0.6, 0.8), *outline = make_cube_mesh((dvec3){1, 0.6, 0.8}, 12);
    for (int round = 0; round < ROUNDS; round++) {
        shove_shape *other = round % 2 ? random_convex(&seed, 1) : shape_retain(box);
        dvec3 position = dvec3_scale(random_direction(&seed), 3);
        dquat turn = random_rotation(&seed);
        patch solid;
        collide_convex(shape_parts(box), shape_parts(other), placed(position, turn), 10, &solid);
        double depth = uniform(&seed, 0.0002, 0.008);
        transform pose = placed(dvec3_add_scaled(position, dvec3_from(solid.normal), -depth - solid.gap), turn);
        collide_convex(shape_parts(box), shape_parts(other), pose, 0.02f, &solid);
        summary result = collide_as(outline, true, round % 2 ? other : outline, pose, still, solid.normal);
        /* Against a polyhedron's rim, an overlap of under 2 mm may be a graze. */
        bool may_graze = shape_parts(other)->hull != NULL;
        assert_below(may_graze ? minf(result.least, 0) : result.least, solid.gap + (may_graze ? 2e-3 : 2e-4));
        assert_below(2.5 * solid.gap - 2.5e-3, result.least);
        shape_release(other);
    }
    shape_release(box);
    shape_release(outline);
}

static void stacked_meshes_rest_on_their_overlap(void **state) {
    (void)state;
    const double offsets[] = {0, 0.02, 0.4, 0.9}, gaps[] = {0.001, 0, -0.001, -0.004};
    for (int round = 0; round < 32; round++) {
        shove_shape *below = make_cube_mesh((dvec3){1, 1, 1}, 12);
        shove_shape *above = make_cube_mesh((dvec3){1, 1, 1}, round < 16 ? 12 : 10);
        double offset = offsets[round % 4], gap = gaps[round / 4 % 4];
        summary result = collide_as(below, true, above, placed((dvec3){offset, 1 + gap, offset / 2}, upright), still,
                                    (vec3){0, 1, 0});
        assert_near(result.least, gap, 1e-6);
        /* An open cube is made of slabs. Once it is sunk right through the lowest, its walls meet the other's sides. */
        bool walls_meet = round >= 16 && gap < -0.003 && offset < 0.1;
        assert_near(result.worst_alignment, 1, walls_meet ? 1 : 1e-6);
        assert_near(aabb_half(result.spread).x, (1 - offset) / 2, walls_meet ? 0.01 : 1e-5);
        assert_near(aabb_half(result.spread).z, (1 - offset / 2) / 2, walls_meet ? 0.01 : 1e-5);
        shape_release(below);
        shape_release(above);
    }
}

static void walls_buried_between_tiles_are_not_felt(void **state) {
    (void)state;
    dvec3 corners[16];
    uint32_t triangles[72];
    cube_corners((dvec3){2, 2, 2}, (dvec3){-1, -1, 0}, corners);
    cube_corners((dvec3){2, 2, 2}, (dvec3){1, -1, 0}, corners + 8);
    for (int i = 0; i < 72; i++)
        triangles[i] = cube_triangles[i % 36] + (i < 36 ? 0 : 8);
    shove_shape *tiles = make_mesh(corners, 16, triangles, 24);
    shove_shape *sliders[] = {make_cylinder(0.2, 0.4), make_cube_mesh((dvec3){0.4, 0.4, 0.4}, 12)};
    for (int round = 0; round < 400; round++) {
        dquat turn = round % 4 < 2 ? upright : turn_about((dvec3){1, 0, 0}, PI / 2);
        transform pose = placed((dvec3){-0.3 + 0.0015 * round, 0.199, 0.1}, turn);
        summary result = collide(tiles, sliders[round % 2], pose, (vec3){0.05f, 0, 0}, (vec3){0, 1, 0});
        assert_near(result.least, -0.001, 1e-6);
        assert_near(result.worst_alignment, 1, 1e-6);
    }
    shape_release(tiles);
    shape_release(sliders[0]);
    shape_release(sliders[1]);
}

static void a_mesh_slides_onto_the_next_tile(void **state) {
    (void)state;
    shove_shape *tile = make_box(2, 2, 2), *crate = make_cube_mesh((dvec3){0.4, 0.4, 0.4}, 12);
    for (int round = 0; round < 1200; round++) {
        dvec3 position = {-1.35 + 0.00025 * round, round % 2 ? 1.1995 : 1.2005, round % 5 ? 0 : 0.9};
        transform pose = placed(position, turn_about((dvec3){0, 1, 0}, round % 3 * 0.4));
        vec3 travel = quat_unrotate(pose.rotation, (vec3){round % 7 ? -0.08f : -0.001f, 0, 0});
        summary result =
            collide_as(crate, true, tile, transform_relative(pose, TRANSFORM_IDENTITY), travel, (vec3){0, -1, 0});
        assert_near(result.worst_alignment, 1, 1e-6);
        assert_true(position.x < -1.1 || result.count >= 3);
    }
    shape_release(tile);
    shape_release(crate);
}

static void a_closed_room_holds_things_in(void **state) {
    (void)state;
    shove_shape *room = make_cube_mesh((dvec3){8, 4, 8}, 12);
    shove_shape *guests[] = {make_cylinder(0.2, 0.4), make_cube_mesh((dvec3){0.4, 0.4, 0.4}, 12)};
    for (int i = 0; i < 2; i++) {
        summary result = collide(room, guests[i], placed((dvec3){1, -1.81, 0}, upright), still, (vec3){0, 1, 0});
        assert_near(result.least, -0.01, 1e-6);
        assert_near(result.worst_alignment, 1, 1e-6);
        result = collide(room, guests[i], placed((dvec3){3, 0, 0}, upright), (vec3){2, 0, 1}, (vec3){-1, 0, 0});
        assert_near(result.least, 0.8, 1e-6);
        assert_near(result.worst_alignment, 1, 1e-6);
        shape_release(guests[i]);
    }
    shape_release(room);
}

static void the_near_side_of_a_thin_wall_is_felt(void **state) {
    (void)state;
    shove_shape *wall = make_cube_mesh((dvec3){4, 0.01, 4}, 12), *can = make_cylinder(0.2, 0.4);
    for (int side = -1; side <= 1; side += 2) {
        transform pose = placed((dvec3){0.5, side * 0.206, -0.9}, upright);
        assert_near(collide(wall, can, pose, still, still).least, 0.001, 1e-6);
    }
    shape_release(wall);
    shape_release(can);
}

static void a_near_miss_gives_no_contact(void **state) {
    (void)state;
    shove_shape *block = make_cube_mesh((dvec3){1, 1, 1}, 12);
    shove_shape *passers[] = {make_cylinder(0.1, 0.2), make_cube_mesh((dvec3){0.2, 0.2, 0.2}, 12)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            collide(block, passers[i], placed((dvec3){-1, 0, 0.61}, upright), (vec3){2, 0, 0}, still).count, 0);
        assert_true(collide(block, passers[i], placed((dvec3){-1, 0, 0.59}, upright), (vec3){2, 0, 0}, still).count >
                    0);
        shape_release(passers[i]);
    }
    shape_release(block);
}

static void a_heightfield_pushes_up_from_below(void **state) {
    (void)state;
    const double heights[9] = {0};
    shove_shape *field = make_shape(
        (shape_def){.kind = SHAPE_HEIGHTFIELD, .heights = heights, .columns = 3, .rows = 3, .size = {9, 0, 9}});
    shove_shape *can = make_cylinder(0.3, 1);
    summary result = collide(field, can, placed((dvec3){0.1, -0.3, 0}, upright), still, (vec3){0, 1, 0});
    assert_near(result.least, -0.8, 1e-6);
    assert_near(result.worst_alignment, 1, 1e-6);
    shape_release(field);
    shape_release(can);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_mesh_is_felt_as_a_plane),
        cmocka_unit_test(a_mesh_on_a_huge_box_is_pushed_straight_up),
        cmocka_unit_test(the_deepest_contact_matches_the_solid),
        cmocka_unit_test(stacked_meshes_rest_on_their_overlap),
        cmocka_unit_test(walls_buried_between_tiles_are_not_felt),
        cmocka_unit_test(a_mesh_slides_onto_the_next_tile),
        cmocka_unit_test(a_closed_room_holds_things_in),
        cmocka_unit_test(the_near_side_of_a_thin_wall_is_felt),
        cmocka_unit_test(a_near_miss_gives_no_contact),
        cmocka_unit_test(a_heightfield_pushes_up_from_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
