/* A mesh's convex pieces, against what the shapes are known to be. */
#include "geometry/fixtures.h"
#include "geometry/lathe.h"
#include "geometry/mesh/inside.h"
#include "geometry/pieces/pieces.h"

static shove_shape *make_turned(lathe_outline line, uint32_t around) {
    turned_mesh made = turn_outline(&line, around);
    shove_shape *shape = make_mesh(made.points, made.point_count, made.triangles, made.triangle_count);
    free(made.points);
    free(made.triangles);
    return shape;
}

static const mesh_pieces *pieces_of(const shove_shape *shape) {
    assert_true(shape_split_meshes(shape));
    return shape_parts(shape)->mesh->pieces;
}

/* Negative within a piece. Outside, it is no more than the distance to the nearest. */
static double height_over_pieces(const shove_shape *shape, dvec3 point) {
    const mesh_pieces *pieces = pieces_of(shape);
    double least = 1e300;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const hull *solid = pieces->items[i].part.hull;
        double height = -1e300;
        for (uint32_t face = 0; face < solid->face_count; face++)
            height = fmax(height, dvec3_dot(dvec3_from(column_at(solid->normals, face)), point) - solid->offsets[face]);
        least = fmin(least, height);
    }
    return least;
}

static void assert_surface_is_covered(const shove_shape *shape, double slack) {
    const mesh *surface = shape_parts(shape)->mesh;
    for (uint32_t i = 0; i < surface->triangle_count; i += 1 + surface->triangle_count / 200) {
        const vec3 *c = surface->triangles[i].corners;
        assert_below(height_over_pieces(shape, dvec3_from(c[0])), slack);
        assert_below(height_over_pieces(shape, dvec3_from(vec3_scale(vec3_add(c[0], vec3_add(c[1], c[2])), 1 / 3.0f))),
                     slack);
    }
}

static void a_mesh_is_split_only_when_asked_and_only_once(void **state) {
    (void)state;
    shove_shape *cube = make_cube_mesh((dvec3){1, 2, 3}, 12);
    assert_null(shape_parts(cube)->mesh->pieces);
    const mesh_pieces *pieces = pieces_of(cube);
    assert_int_equal(pieces->count, 1);
    assert_int_equal(pieces->items[0].part.hull->face_count, 6);
    assert_ptr_equal(pieces_of(cube), pieces);
    shape_release(cube);
}

/* `slack` allows for the facets too. */
static void check_ring(uint32_t around, int across, dvec3 scale, uint32_t most_pieces, double slack) {
    uint64_t seed = around;
    shove_shape *ring = make_scaled(make_turned(ring_outline(1, 0.2, across), around), scale);
    assert_below(pieces_of(ring)->count, most_pieces);
    assert_surface_is_covered(ring, 0.01 * scale.x);
    for (int round = 0; round < 1000; round++) {
        dvec3 p = dvec3_mul(random_in_cube(&seed, -1.3, 1.3), (dvec3){1, 0.25, 1});
        double outside = hypot(hypot(p.x, p.z) - 1, p.y) - 0.2;
        if (fabs(outside) < slack)
            continue;
        assert_int_equal(height_over_pieces(ring, dvec3_mul(p, scale)) > 1e-6 * scale.x, outside > 0);
        assert_int_equal(part_encloses(shape_parts(ring), vec3_from(dvec3_mul(p, scale))), outside < 0);
    }
    shape_release(ring);
}

static void a_ring_is_filled_and_its_hole_is_not(void **state) {
    (void)state;
    check_ring(12, 6, (dvec3){1, 1, 1}, 12, 0.07);
    check_ring(16, 8, (dvec3){0.01, 0.03, 0.02}, 16, 0.04);
    check_ring(40, 12, (dvec3){20, 20, 20}, 40, 0.015);
}

static void a_very_fine_ring_is_coarsened(void **state) {
    (void)state;
    check_ring(180, 48, (dvec3){1, 1, 1}, 200, 0.015);
}

static void a_mug_is_hollow_whether_closed_or_a_sheet(void **state) {
    (void)state;
    for (int closed = 0; closed < 2; closed++) {
        uint64_t seed = 2;
        shove_shape *mug = make_turned(mug_outline(0.5, 1, closed ? 0.05 : 0), 16);
        assert_below(pieces_of(mug)->count, 24);
        assert_surface_is_covered(mug, 1e-3);
        for (int round = 0; round < 500; round++) {
            dvec3 p = random_in_cube(&seed, -0.3, 0.3);
            assert_true(height_over_pieces(mug, (dvec3){p.x, uniform(&seed, 0.06, 1), p.z}) > 0);
            assert_int_equal(height_over_pieces(mug, (dvec3){p.x, 0.025, p.z}) < 1e-6, closed);
        }
        shape_release(mug);
    }
}

static void a_flat_sheet_keeps_its_hole(void **state) {
    (void)state;
    shove_shape *washer = make_turned((lathe_outline){2, {0.2, 0.5}, {0, 0}}, 16);
    assert_surface_is_covered(washer, 1e-5);
    for (int i = 0; i < 100; i++) {
        assert_true(height_over_pieces(washer, (dvec3){0.18 * cos(i), 0, 0.18 * sin(i)}) > 0);
        assert_true(height_over_pieces(washer, (dvec3){0.3 * cos(i), i % 2 ? 0.003 : -0.003, 0.3 * sin(i)}) > 0);
    }
    shape_release(washer);
}

/* A cube of 2 m, and a second shell of `triangles` that is wound the other way if `reversed`. */
static shove_shape *make_two_shells(dvec3 size, dvec3 center, size_t triangles, bool reversed) {
    dvec3 corners[16];
    uint32_t indices[72];
    cube_corners((dvec3){2, 2, 2}, (dvec3){0, 0, 0}, corners);
    cube_corners(size, center, corners + 8);
    for (int i = 0; i < 36; i++) {
        indices[i] = cube_triangles[i];
        indices[36 + i] = 8 + cube_triangles[reversed ? i / 3 * 3 + 2 - i % 3 : i];
    }
    return make_mesh(corners, 16, indices, 12 + triangles);
}

static void a_cavity_stays_empty(void **state) {
    (void)state;
    uint64_t seed = 3;
    shove_shape *room = make_two_shells((dvec3){1.8, 1.8, 1.8}, (dvec3){0, 0, 0}, 12, true);
    assert_below(pieces_of(room)->count, 8);
    for (int round = 0; round < 1000; round++) {
        dvec3 p = random_in_cube(&seed, -1, 1);
        assert_int_equal(height_over_pieces(room, p) < 1e-6, largest_magnitude(p) > 0.9);
    }
    shape_release(room);
}

/* The cube's last two triangles are its top. */
static void a_leg_whose_open_end_is_buried_is_solid(void **state) {
    (void)state;
    for (int buried = 0; buried < 2; buried++) {
        dvec3 center = {0, buried ? -1.4 : -3, 0};
        shove_shape *stool = make_two_shells((dvec3){0.4, 1, 0.4}, center, 10, false);
        assert_int_equal(height_over_pieces(stool, center) < 0, buried);
        assert_true(height_over_pieces(stool, (dvec3){0, 0, 0}) < 0);
        assert_true(!buried || pieces_of(stool)->count == 2);
        shape_release(stool);
    }
}

static void any_heap_of_triangles_is_covered(void **state) {
    (void)state;
    enum { MOST = 520 };
    static dvec3 points[3 * MOST];
    static uint32_t indices[3 * MOST];
    const size_t counts[] = {1, 2, 3, 7, 30, 1, 5, MOST};
    uint64_t seed = 4;
    for (size_t round = 0; round < sizeof counts / sizeof *counts; round++) {
        double size = round == 5 ? 3e-4 : round == 6 ? 1e4 : 1;
        for (uint32_t i = 0; i < 3 * counts[round]; i++) {
            points[i] = random_in_cube(&seed, -size, size);
            indices[i] = i % 3 == 0 && round == 4 ? i / 6 * 3 : i;
        }
        shove_shape *heap_shape = make_mesh(points, 3 * counts[round], indices, counts[round]);
        assert_below(pieces_of(heap_shape)->count, 1024);
        assert_surface_is_covered(heap_shape, 0.01 * size);
        shape_release(heap_shape);
    }
}

typedef struct ration {
    long left, held;
} ration;

static void *allocate_rationed(void *context, size_t size, size_t alignment) {
    ration *it = context;
    (void)alignment;
    if (it->left-- == 0)
        return NULL;
    it->held++;
    return memory_allocate_unset(&heap, 1, size);
}

static void release_rationed(void *context, void *memory) {
    ((ration *)context)->held--;
    memory_release(&heap, memory);
}

static void a_split_that_runs_out_of_memory_leaves_nothing(void **state) {
    (void)state;
    for (int closed = 0; closed < 2; closed++) {
        ration supply = {0, 0};
        shove_allocator allocator = {allocate_rationed, release_rationed, &supply};
        shove_shape *mug = make_turned(mug_outline(0.5, 1, closed ? 0.1 : 0), 3);
        mesh_pieces *pieces = NULL;
        for (long allowed = 0; !pieces; allowed++) {
            assert_int_equal(supply.held, 0);
            supply.left = allowed;
            pieces = mesh_pieces_make(&allocator, shape_parts(mug));
        }
        assert_true(supply.left >= 0);
        assert_int_equal(pieces->count, pieces_of(mug)->count);
        mesh_pieces_release(&allocator, pieces);
        assert_int_equal(supply.held, 0);
        shape_release(mug);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_is_split_only_when_asked_and_only_once),
        cmocka_unit_test(a_ring_is_filled_and_its_hole_is_not),
        cmocka_unit_test(a_very_fine_ring_is_coarsened),
        cmocka_unit_test(a_mug_is_hollow_whether_closed_or_a_sheet),
        cmocka_unit_test(a_flat_sheet_keeps_its_hole),
        cmocka_unit_test(a_cavity_stays_empty),
        cmocka_unit_test(a_leg_whose_open_end_is_buried_is_solid),
        cmocka_unit_test(any_heap_of_triangles_is_covered),
        cmocka_unit_test(a_split_that_runs_out_of_memory_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
