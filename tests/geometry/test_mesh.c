#include "geometry/fixtures.h"
#include "geometry/mesh/tree.h"

static void the_tree_finds_what_a_full_scan_finds(void **state) {
    (void)state;
    uint64_t seed = 1;
    index_array found = {NULL, 0, 0};
    for (uint32_t cells = 1; cells < 60; cells = 2 * cells + 1) {
        shove_shape *ground = make_ground(&seed, cells, 10, 1);
        const mesh *surface = shape_parts(ground)->mesh;
        assert_int_equal(surface->triangle_count, 2 * cells * cells);
        for (int round = 0; round < 100; round++) {
            vec3 center = vec3_from(random_in_cube(&seed, -3, 3));
            aabb box = aabb_around(center, round ? vec3_from(random_in_cube(&seed, 0, 3)) : vec3_splat(INFINITY));
            found.count = 0;
            assert_true(mesh_find(surface, box, &heap, &found));
            uint32_t count = 0;
            for (uint32_t i = 0; i < surface->triangle_count; i++)
                if (aabb_overlaps(box, mesh_triangle_bounds(&surface->triangles[i])))
                    assert_true(count < found.count && found.items[count++] == i);
            assert_int_equal(count, found.count);
        }
        shape_release(ground);
    }
    ARRAY_RELEASE(&heap, found);
}

/* The bend of the given triangle's edge that lies along the Z axis. */
static float bend_on_axis(const shove_shape *shape, uint32_t source) {
    const mesh *surface = shape_parts(shape)->mesh;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const mesh_triangle *t = &surface->triangles[i];
        for (int k = 0; k < 3; k++)
            if (t->source == source && t->corners[k].x == 0 && t->corners[(k + 1) % 3].x == 0)
                return t->bends[k];
    }
    return NAN;
}

static void bends_are_the_sine_of_the_fall(void **state) {
    (void)state;
    for (int degrees = -150; degrees <= 150; degrees += 20)
        for (uint32_t flip = 0; flip < 2; flip++) {
            double angle = degrees * PI / 180;
            dvec3 points[] = {{0, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {cos(angle), -sin(angle), 0}};
            shove_shape *fold = make_mesh(points, 4, (const uint32_t[]){1, 0, 2, flip, 1 - flip, 3}, 2);
            double expected = sin(between(angle, -PI / 2, PI / 2));
            assert_near(bend_on_axis(fold, 0), expected, 1e-6);
            assert_near(bend_on_axis(fold, 1), flip ? -expected : expected, 1e-6);
            shape_release(fold);
        }
}

static void junctions_in_a_plane_are_flat(void **state) {
    (void)state;
    const dvec3 points[] = {{0, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}, {0, 0, 0.4}, {0.1, 1, 0}};
    const uint32_t split[] = {1, 0, 2, 0, 4, 3, 4, 1, 3}, crowded[] = {1, 0, 2, 0, 1, 3, 0, 1, 5};
    shove_shape *tee = make_mesh(points, 6, split, 3), *fin = make_mesh(points, 6, crowded, 3);
    shove_shape *half_covered = make_mesh(points, 6, split, 2);
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(bend_on_axis(tee, i), 0, 0);
        assert_near(bend_on_axis(fin, i), 0, 0);
    }
    assert_near(bend_on_axis(half_covered, 0), EDGE_OPEN, 0);
    shape_release(tee);
    shape_release(fin);
    shape_release(half_covered);
}

static void needless_triangles_are_dropped(void **state) {
    (void)state;
    const dvec3 points[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 2}, {1, 0, 1e-7}};
    const uint32_t triangles[] = {0, 0, 1, 0, 1, 3, 0, 1, 2, 2, 1, 0, 1, 4, 0};
    shove_shape *shape = make_mesh(points, 5, triangles, 5);
    assert_int_equal(shape_parts(shape)->mesh->triangle_count, 1);
    assert_int_equal(shape_parts(shape)->mesh->triangles[0].source, 2);
    shape_release(shape);
}

static void a_heightfield_faces_up(void **state) {
    (void)state;
    const double heights[] = {0, 1, 2, 0.5, 1.5, 2.5};
    shove_shape *field = make_shape(
        (shape_def){.kind = SHAPE_HEIGHTFIELD, .heights = heights, .columns = 3, .rows = 2, .size = {4, 0, 2}});
    const mesh *surface = shape_parts(field)->mesh;
    assert_true(surface->solid_below && !surface->closed);
    assert_int_equal(surface->triangle_count, 4);
    for (int i = 0; i < 12; i++) {
        vec3 corner = surface->triangles[i / 3].corners[i % 3];
        assert_near(corner.y, 1.25 + corner.x / 2 + corner.z / 4, 1e-6);
        assert_true(surface->triangles[i / 3].normal.y > 0);
    }
    shape_release(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_finds_what_a_full_scan_finds),
        cmocka_unit_test(bends_are_the_sine_of_the_fall),
        cmocka_unit_test(junctions_in_a_plane_are_flat),
        cmocka_unit_test(needless_triangles_are_dropped),
        cmocka_unit_test(a_heightfield_faces_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
